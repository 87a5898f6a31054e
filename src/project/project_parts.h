// What a Project is, for the files of this folder that carry out project.h.
#pragma once

#include "base/threads.h"
#include "project/catalog.h"

typedef LIST(FileIndex *) IndexList;

struct Project {
    Files *files;
    ProjectOptions options; // its catalog is never NULL
    StrList enclosing_folders;
    Str root;
    bool has_meta;     // the file that it was opened with has a .meta beside it
    bool is_set_aside; // see project_has_set_aside
    bool is_of_folder; // it was opened with a folder's path

    Mutex *mutex; // over all that follows
    Arena *arena;
    bool has_packages, has_indexes[INDEX_KIND_COUNT];
    PackageList packages;
    IndexList indexes[INDEX_KIND_COUNT];
    Map added_shaders, built_in_shaders; // from a name in lower case to an IndexedFile
    bool has_missed;                     // a GUID or a shader's name
};

// The arguments and results of a step taken under the lock.
typedef struct Request {
    Project *project;
    Arena *arena;
    Str name, path;
} Request;

// Returns the `path` that the step has set.
Str project_run_locked(void (*step)(void *), Request request);
// Those that are searched, in order. The lock must be held.
IndexList project_indexes(Project *project, IndexKind kind);
// Empty if there is no such package.
Str project_package_folder(Project *project, Str name);

static inline Str after_first_name(Str path) {
    str_take_part(&path, '/');
    return path;
}
