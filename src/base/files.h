// The one way to read input: from disk, from inside a .unitypackage, from Penumbra's library or from buffers that were
// never saved. It remembers what was read, and any thread may call it.
#pragma once

#include "base/fence.h"
#include "base/system.h"
#include "base/unity_package.h"

// Paths under this folder are the files of `library/`.
#define LIBRARY_FOLDER "<library>"

typedef struct EmbeddedFile {
    const char *path; // under LIBRARY_FOLDER
    const unsigned char *bytes;
    size_t size;
} EmbeddedFile;

extern const EmbeddedFile library_files[];
extern const size_t library_file_count;

typedef struct Files Files;

Files *files_create(Arena *arena);
// What it reads from disk goes with `arena`. Packages, and files that `shared` already holds, are taken from there.
Files *files_create_over(Arena *arena, Files *shared);
// From now on, reads from disk only what `outer` gives, which may be NULL, and what is added to files_fence. Files
// that are made over these are confined likewise.
void files_confine(Files *files, const Fence *outer);
// NULL unless they are confined.
Fence *files_fence(Files *files);
// NULL, or in words why the file or folder on disk may not be read.
const char *files_refusal(Files *files, Str path);

// Stands in for whatever is on disk at `path`. Both are copied.
const Source *files_add_buffer(Files *files, Str path, Str bytes);

// The same path gives the same source, which lives as long as `files`. On failure, NULL and the cause in words.
const Source *files_read(Files *files, Str path, const char **cause);
// The path of the file that `path` names when letter case is ignored, as on Windows; empty if there is none.
Str files_find(Files *files, Arena *arena, Str path);
// The paths on disk that have been read, in order.
StrList files_read_so_far(Files *files, Arena *arena);

// From now on, notes what is read from disk or looked for in vain, for files_have_changed.
void files_watch(Files *files);
// Whether reading or looking again would give something else.
bool files_have_changed(Files *files, Arena *scratch);

// A package is read as if it were a project's folder: "Water.unitypackage/Assets/Water.mat".
// The start of `path` that names a package's file; empty if none does.
Str files_package_of(Str path);
// All that the package holds. Its faults are added to `diags`, which may be NULL.
SourceList files_open_package(Files *files, Str package, Diags *diags);
