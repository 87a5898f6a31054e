// The copies are at library/HASH/ under the cache folder.
#include "lsp/library_copies.h"

#include "base/files.h"
#include "base/map.h"
#include "base/path.h"
#include "lsp/uri.h"

// A folder for each text, so that two versions of Penumbra can share the cache.
Str library_copy_path(Arena *arena, Str cache_folder, const Source *source) {
    if (!cache_folder.length) return STR("");
    unsigned long long hash = hash_bytes(source->bytes.data, source->bytes.length);
    Str path =
        str_format(arena, "%s/library/%016llx%s", cache_folder.data, hash, source->path.data + strlen(LIBRARY_FOLDER));
    Str there = {0};
    if (!system_read_file(arena, path.data, &there) && str_equal(there, source->bytes)) return path;
    bool has_failed = system_make_folders(arena, str_copy(arena, path_folder(path)).data) ||
                      system_write_file(arena, path.data, source->bytes) || system_make_read_only(path.data);
    return has_failed ? STR("") : path;
}

Str library_original_path(Arena *arena, Str cache_folder, Str path) {
    Str copies = path_join(arena, uri_to_path(arena, uri_from_path(arena, cache_folder)), STR("library"));
    if (!cache_folder.length || !path_is_under(path, copies)) return path;
    Str rest = str_slice(path, copies.length + 1, path.length);
    str_take_part(&rest, '/');
    return str_format(arena, LIBRARY_FOLDER "/%.*s", STR_ARG(rest));
}
