// Tells whether the disk still gives the answers that it gave. One thread at a time may use a watch.
#pragma once

#include "base/letter_case.h"
#include "base/system.h"

typedef enum WatchKind {
    WATCH_BYTES,   // it was read, or could not be
    WATCH_STAMP,   // it is too large to read again and compare
    WATCH_ABSENCE, // no file had the path, in any letter case
    WATCH_KIND_COUNT,
} WatchKind;

typedef struct WatchedFile {
    WatchKind kind;
    Str path;
    Str bytes; // for the reader to set; `data` stays NULL where it failed
    uint64_t stamp;
} WatchedFile;

typedef struct FileWatch FileWatch;

FileWatch *file_watch_create(Arena *arena, CaseFinder *finder);
// Call it before reading. NULL if `watch` is, or already has the path.
WatchedFile *file_watch_add(FileWatch *watch, Str path, WatchKind kind);
bool file_watch_sees_change(FileWatch *watch, Arena *scratch);
