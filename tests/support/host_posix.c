// What the tests need of the operating system, where it is Linux.
#include "support/program.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

Str test_folder(Arena *arena) {
    char *path = (char *)str_copy(arena, STR(P_tmpdir "/penumbra-test-XXXXXX")).data;
    assert_non_null(mkdtemp(path));
    arena_defer(arena, remove_folder, path);
    return str_from(path);
}

int test_run_program(Arena *arena, Str folder, const char *arguments) {
    int status = system(str_format(arena, "cd %s && \"$PENUMBRA\" >.out 2>.err %s", folder.data, arguments).data);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}
