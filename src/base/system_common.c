// The parts of system.h that are the same on every operating system.
#include "base/system_parts.h"

#include "base/limits.h"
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

const char *system_refusal_to_read(FileKind kind, uint64_t size) {
    if (kind != FILE_REGULAR) return kind == FILE_FOLDER ? "it is a folder" : "it is not a regular file";
    return size > LIMIT_FILE_BYTES ? "it is larger than the limit of 1 GiB" : NULL;
}

const char *system_read_file(Arena *arena, const char *path, Str *bytes) {
    return system_read_start(arena, path, SIZE_MAX, bytes);
}

const char *system_draft_path(Arena *arena, const char *path, unsigned long process, unsigned attempt) {
    int folder_length = (int)(strlen(path) - path_name(str_from(path)).length);
    return str_format(arena, "%.*s.penumbra-%lu-%u.tmp", folder_length, path, process, attempt).data;
}

const char *system_write_file(Arena *arena, const char *path, Str bytes) {
    if (system_file_kind(path) == FILE_OTHER) return system_write_stream(path, bytes);
    Str real = system_real_path(arena, path);
    return system_replace_file(arena, real.length ? real.data : path, bytes);
}

const char *system_replace_file(Arena *arena, const char *path, Str bytes) {
    return system_put_file(arena, path, bytes, NULL);
}

const char *system_create_file(Arena *arena, const char *path, Str bytes, bool *was_there) {
    *was_there = false;
    return system_put_file(arena, path, bytes, was_there);
}

const char *system_make_folders(Arena *arena, const char *path) {
    Str whole = str_from(path);
    const char *cause = NULL;
    for (size_t end = path_root_length(whole) + 1; end <= whole.length && !cause; end++)
        if (end == whole.length || !path_name(str_slice(whole, end, end + 1)).length)
            cause = system_make_folder(str_copy(arena, str_slice(whole, 0, end)).data);
    return cause;
}

#define OWN_FOLDER "penumbra-" PENUMBRA_VERSION

static Str own_file_near(Arena *arena, Str folder, const char *name) {
    // From the top of the build tree, from the installed libraries, and from the
    // installed program.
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
    // Another's program may have the static library in it. Its link options then
    // put our folder on this list.
    StrList folders = system_library_folders(arena);
    for (size_t i = 0; i < folders.count && !path.length; i++)
        path = own_file_near(arena, folders.items[i], name);
    return path;
}
