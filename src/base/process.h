// A child process that is not trusted to answer or to end, and a channel to it.
#pragma once

#include "base/str.h"

typedef struct Process Process;

enum { PROCESS_SHARED_BYTES = 4096 };

// The path of a program on the PATH; empty if there is none.
Str process_find_program(Arena *arena, const char *name);
// The child has the channel as descriptor 3 and the shared page as 4; its standard streams lead nowhere. Both lists end
// in NULL, and `settings` adds to the environment. When `arena` goes, so does the child, with all that it started.
// NULL, with the cause in words, if it cannot be started.
Process *process_start(Arena *arena, const char *const *arguments, const char *const *settings, const char **cause);
// PROCESS_SHARED_BYTES of zeros, which the child may change at any moment. They outlast it.
const volatile void *process_shared_page(const Process *process);
// These return how many bytes passed: 0 if none could within the time, and -1 once the child has gone.
ptrdiff_t process_read(Process *process, void *bytes, size_t size, int milliseconds);
ptrdiff_t process_write(Process *process, const void *bytes, size_t size, int milliseconds);
