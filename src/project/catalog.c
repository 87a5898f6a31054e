// Makes each index and each list of packages once. An index is empty when it is made, and has a lock of its own.
#include "project/catalog.h"

#include "base/threads.h"
#include "project/survey.h"

struct Catalog {
    Files *files;
    Str cache_folder;
    Mutex *mutex; // over all that follows
    Arena *arena;
    Map deep_indexes[INDEX_KIND_COUNT], shallow_indexes[INDEX_KIND_COUNT]; // by folder
    Map packages;                                                          // by root
};

// The arguments and results of a step taken under the lock.
typedef struct Request {
    Catalog *catalog;
    IndexedFolder folder;
    IndexKind kind;
    void *found;
} Request;

Catalog *catalog_create(Arena *arena, Files *files, Str cache_folder) {
    Catalog *catalog = NEW(arena, Catalog);
    *catalog = (Catalog){files, cache_folder, mutex_create(arena), arena_create(arena)};
    return catalog;
}

static void find_index_locked(void *argument) {
    Request *request = argument;
    Catalog *catalog = request->catalog;
    IndexedFolder folder = request->folder;
    Map *indexes = &(folder.is_shallow ? catalog->shallow_indexes : catalog->deep_indexes)[request->kind];
    request->found = map_get(indexes, folder.path);
    if (request->found) return;
    folder.path = str_copy(catalog->arena, folder.path);
    request->found = file_index_create(catalog->arena, catalog->files, catalog->cache_folder, folder, request->kind);
    map_set(catalog->arena, indexes, folder.path, request->found);
}

FileIndex *catalog_index(Catalog *catalog, IndexedFolder folder, IndexKind kind) {
    Request request = {catalog, folder, kind};
    mutex_run(catalog->mutex, find_index_locked, &request);
    return request.found;
}

static void find_packages_locked(void *argument) {
    Request *request = argument;
    Catalog *catalog = request->catalog;
    request->found = map_get(&catalog->packages, request->folder.path);
    if (request->found) return;
    Str root = str_copy(catalog->arena, request->folder.path);
    PackageList packages = survey_project_packages(catalog->arena, root);
    request->found = arena_copy(catalog->arena, &packages, 1, sizeof packages);
    map_set(catalog->arena, &catalog->packages, root, request->found);
}

PackageList catalog_packages(Catalog *catalog, Str root) {
    Request request = {catalog, {root}};
    mutex_run(catalog->mutex, find_packages_locked, &request);
    return *(PackageList *)request.found;
}
