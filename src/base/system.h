// The operating system: every system call that Penumbra makes is behind this header and threads.h.
// system_posix.c and system_windows.c each carry it out, with system_common.c.
#pragma once

#include "base/str.h"

#include <stdio.h>

typedef enum FileKind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_OTHER } FileKind;

FileKind system_file_kind(const char *path);
// Whether a file or folder is there, and, where other users could have made it, is the user's and not open to all.
bool system_file_is_own(const char *path);
// 0 if there is no such file.
uint64_t system_file_size(const char *path);
// `*stamp` is text that differs after any change to a file, or to the names in a folder. It is empty where the last
// change is so recent that another could have the same time.
FileKind system_file_stamp(Arena *arena, const char *path, Str *stamp);
// The names in a folder, sorted; none if it cannot be read.
StrList system_list_folder(Arena *arena, const char *path);
// The path of a file that exists, with each name in the letter case that it has on disk.
Str system_true_spelling(Arena *arena, Str path);
// Absolute, with links resolved; empty if there is no such file.
Str system_real_path(Arena *arena, const char *path);

// For a library that reads a file itself. It is closed when the arena goes. NULL if it cannot be opened.
FILE *system_open_stream(Arena *arena, const char *path);

// These return NULL, or the cause of failure in words.
// Reads a regular file of at most LIMIT_FILE_BYTES. The bytes are followed by a NUL.
const char *system_read_file(Arena *arena, const char *path, Str *bytes);
// The same, but no more than its first `most` bytes.
const char *system_read_start(Arena *arena, const char *path, size_t most, Str *bytes);
// After each of the next three, whatever happens meanwhile, the file is either as it was or whole.
// For a path that the user gave: it follows a link, and writes into a pipe or a device.
const char *system_write_file(Arena *arena, const char *path, Str bytes);
// For a name of Penumbra's choosing: the file takes the place of a link or a pipe too.
const char *system_replace_file(Arena *arena, const char *path, Str bytes);
// Writes only where nothing is yet, not even a broken link.
const char *system_create_file(Arena *arena, const char *path, Str bytes, bool *was_there);
const char *system_make_read_only(const char *path);
const char *system_make_folders(Arena *arena, const char *path);

// Takes the bytes that have come on standard input, and returns how many; -1 at its end. Unless it `waits`, 0 if none
// has.
ptrdiff_t system_read_input(void *buffer, size_t size, bool waits);
// Makes main's arguments UTF-8 and the standard streams binary, and has a terminal show UTF-8 and escape sequences.
// A write past the limit on the size of files then fails, as on a full disk, and does not end the program.
void system_start_program(int *count, char ***words);
// `stream` is 1 for standard output and 2 for standard error.
bool system_is_terminal(int stream);
// False where there is no desktop, or no browser could be started.
bool system_open_in_browser(const char *address);
// At most 256, fit for a secret.
bool system_random_bytes(void *bytes, size_t size);

// `$XDG_CACHE_HOME/penumbra` or its default; empty if there is no home.
Str system_cache_folder(Arena *arena);
// The absolute path of a file or folder that is installed with Penumbra; empty if it is not there. system_common.c says
// where it looks, and the CMake variable PENUMBRA_OWN_FOLDER where to install it.
Str system_own_file(Arena *arena, const char *name);
// How many the process may use.
unsigned system_core_count(void);
// NULL if unset or empty.
const char *system_environment(const char *name);
double system_seconds(void);
bool system_parse_double(const char *text, double *value);

// A shared library stays loaded. Returns NULL, and sets `*cause` unless `arena` is NULL, if it cannot be.
void *system_open_library(Arena *arena, const char *name, Str *cause);
typedef void (*AnyFunction)(void);
AnyFunction system_library_function(void *library, const char *name);
// The same, with the type that the library's header declares.
#define LIBRARY_FUNCTION(library, function) ((__typeof__(&(function)))system_library_function(library, #function))

// A copy of machine code that can be run but not written, until the arena goes; NULL if the system refuses.
const void *system_executable_copy(Arena *arena, Str code);
