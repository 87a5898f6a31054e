// Looking at stamps, unlike asking to be told of changes, works on every file system and however an editor saves.
#include "base/file_watch.h"

#include "base/map.h"
#include "base/path.h"

struct FileWatch {
    Arena *arena;
    CaseFinder *finder;
    Map by_path[WATCH_KIND_COUNT];
    LIST(WatchedFile *) files;
};

FileWatch *file_watch_create(Arena *arena, CaseFinder *finder) {
    FileWatch *watch = NEW(arena, FileWatch);
    *watch = (FileWatch){arena, finder};
    return watch;
}

// A hash of the stamp; 0 where a later change might not show in it.
static uint64_t stamp_of(Arena *arena, const char *path) {
    enum { OF_NO_FILE = 1 };
    Str stamp;
    if (system_file_stamp(arena, path, &stamp) == FILE_MISSING) return OF_NO_FILE;
    return stamp.length ? hash_bytes(stamp.data, stamp.length) : 0;
}

WatchedFile *file_watch_add(FileWatch *watch, Str path, WatchKind kind) {
    if (!watch || map_get(&watch->by_path[kind], path)) return NULL;
    WatchedFile *file = NEW(watch->arena, WatchedFile);
    *file = (WatchedFile){kind, str_copy(watch->arena, path)};
    // An absent file was looked for before this, so its folder's stamp could already hide its coming.
    if (kind != WATCH_ABSENCE) file->stamp = stamp_of(watch->arena, file->path.data);
    map_set(watch->arena, &watch->by_path[kind], file->path, file);
    return *PUSH(watch->arena, watch->files, file);
}

static bool has_other_bytes(const WatchedFile *file, Arena *scratch) {
    Str bytes;
    if (system_read_file(scratch, file->path.data, &bytes)) return file->bytes.data;
    return !file->bytes.data || !str_equal(bytes, file->bytes);
}

static bool has_changed(const FileWatch *watch, WatchedFile *file, Arena *scratch) {
    Str stamped = file->kind == WATCH_ABSENCE ? path_folder(file->path) : file->path;
    uint64_t stamp = stamp_of(scratch, stamped.length ? str_copy(scratch, stamped).data : ".");
    if (stamp && stamp == file->stamp) return false;
    if (file->kind == WATCH_STAMP) return stamp;
    if (file->kind == WATCH_BYTES && has_other_bytes(file, scratch)) return true;
    if (file->kind == WATCH_ABSENCE && find_file_in_any_case(watch->finder, scratch, file->path).length) return true;
    file->stamp = stamp;
    return false;
}

bool file_watch_sees_change(FileWatch *watch, Arena *scratch) {
    for (size_t i = 0; i < watch->files.count; i++)
        if (has_changed(watch, watch->files.items[i], scratch)) return true;
    return false;
}
