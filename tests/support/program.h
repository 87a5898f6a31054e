// Runs the `penumbra` program, which $PENUMBRA names, in a folder of the test's own.
#pragma once

#include "support/test.h"

typedef struct Workplace {
    Arena *arena;
    Str folder;
} Workplace;

typedef struct Outcome {
    int status;
    const char *out, *err;
} Outcome;

Workplace workplace_create(Arena *arena);
// Makes the folders above the file too.
void workplace_write(const Workplace *place, const char *name, Str bytes);
// `data` is NULL if there is no such file.
Str workplace_read(const Workplace *place, const char *name);
// `arguments` is shell text.
Outcome workplace_run(const Workplace *place, const char *arguments);
// The same, but the test fails unless it gives that status, and `message` somewhere on standard error.
Outcome workplace_expect(const Workplace *place, const char *arguments, int status, const char *message);
// The same, for its status alone. Its streams go to .out and .err in `folder`.
int test_run_program(Arena *arena, Str folder, const char *arguments);

void assert_holds(const char *text, const char *part);
