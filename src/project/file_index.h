// Finds files under a folder by what they declare: assets by the GUID in their `.meta`, and shaders by name.
// What it learns is kept in the cache folder, and never believed without a look at the disk.
#pragma once

#include "base/files.h"

typedef enum IndexKind { INDEX_GUIDS, INDEX_SHADER_NAMES, INDEX_KIND_COUNT } IndexKind;

typedef struct IndexedFolder {
    Str path;        // of a folder or a .unitypackage
    bool is_shallow; // leaves out the folders in it
} IndexedFolder;

typedef struct IndexedFile {
    Str key, path;
} IndexedFile;

typedef LIST(IndexedFile) IndexedFiles;

// Any thread may use one.
typedef struct FileIndex FileIndex;

// `cache_folder` may be empty.
FileIndex *file_index_create(Arena *arena, Files *files, Str cache_folder, IndexedFolder folder, IndexKind kind);
// The file that declared `key` in an earlier run, if it still does; otherwise empty. This searches nothing.
Str file_index_recall(FileIndex *index, Arena *arena, Str key);
// The first file that declares `key`, or that has that name; empty if there is none. Give either in lower case.
Str file_index_find(FileIndex *index, Str key);
Str file_index_find_named(FileIndex *index, Str name);
// Sorted within each folder.
IndexedFiles file_index_all(FileIndex *index);
// The first folder that its search was not allowed into; empty if none.
Str file_index_refused_folder(const FileIndex *index);
// Whether it has searched, and a new search would find other files or keys.
bool file_index_is_outdated(const FileIndex *index, Arena *scratch);

static inline Str asset_of_meta(Str meta_path) {
    return str_slice(meta_path, 0, meta_path.length - strlen(".meta"));
}
