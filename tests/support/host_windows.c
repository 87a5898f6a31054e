// What the tests need of the operating system, where it is Windows.
#include "base/path.h"
#include "base/system.h"
#include "support/program.h"

#include <process.h>
#include <stdlib.h>
#include <windows.h>

// `command` is UTF-8 text for cmd.exe.
static int run(Str command) {
    wchar_t wide[4096];
    assert_true(MultiByteToWideChar(CP_UTF8, 0, command.data, -1, wide, COUNT_OF(wide)));
    return _wsystem(wide);
}

static const char *replaced(Arena *arena, Str text, char old, char new) {
    char *copy = (char *)str_copy(arena, text).data;
    for (char *at = copy; (at = strchr(at, old));)
        *at = new;
    return copy;
}

// No code page has all the letters of its name. It stays until `make clean` takes the build's Wine: given a long path,
// Wine's `rmdir /s` empties the working folder instead.
Str test_folder(Arena *arena) {
    Str temporary = system_real_path(arena, system_environment("TEMP"));
    uint64_t number = 0;
    assert_true(temporary.length && system_random_bytes(&number, sizeof number));
    Str path = str_format(arena, "%s/penumbra é色😀 %llx", temporary.data, number);
    assert_null(system_make_folders(arena, path.data));
    return path;
}

int test_run_program(Arena *arena, Str folder, const char *arguments) {
    return run(str_format(arena, "cd /d \"%s\" && \"%s\" >.out 2>.err %s", replaced(arena, folder, '/', '\\'),
                          replaced(arena, str_from(system_environment("PENUMBRA")), '/', '\\'),
                          replaced(arena, str_from(arguments), '\'', '"')));
}
