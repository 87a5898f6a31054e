// The parts of system.h that are the same on every operating system.
#include "base/system.h"

#include "base/path.h"

#include <stdlib.h>

static int by_name(const void *a, const void *b) {
    return strcmp(((const Str *)a)->data, ((const Str *)b)->data);
}

StrList system_list_folder(Arena *arena, const char *path) {
    StrList names = system_folder_entries(arena, path);
    size_t kept = 0;
    for (size_t i = 0; i < names.count; i++)
        if (!str_is(names.items[i], ".") && !str_is(names.items[i], "..")) names.items[kept++] = names.items[i];
    names.count = kept;
    if (names.count) qsort(names.items, names.count, sizeof *names.items, by_name);
    return names;
}

#define OWN_FOLDER "penumbra-" PENUMBRA_VERSION

static Str own_file_near(Arena *arena, Str folder, const char *name) {
    // From the top of the build tree, from the installed libraries, and from the installed program.
    static const char *const ways[] = {"", OWN_FOLDER "/", PROGRAMS_TO_LIBRARIES "/" OWN_FOLDER "/"};
    // A relative folder would lead to the working folder, whose files are a stranger's.
    for (size_t i = 0; i < COUNT_OF(ways) && path_is_absolute(folder); i++) {
        Str path = str_format(arena, "%.*s/%s%s", STR_ARG(folder), ways[i], name);
        if (system_file_kind(path.data) != FILE_MISSING) return path;
    }
    return STR("");
}

Str system_own_file(Arena *arena, const char *name) {
    Str path = own_file_near(arena, system_code_folder(arena), name);
    if (path.length) return path;
    // Another's program may have the static library in it. Its link options then put our folder on this list.
    StrList folders = system_library_folders(arena);
    for (size_t i = 0; i < folders.count && !path.length; i++)
        path = own_file_near(arena, folders.items[i], name);
    return path;
}
