// A path is tried as a file in a package, then among the buffers and the files read before, and last on disk.
#include "base/files.h"

#include "base/file_watch.h"
#include "base/map.h"
#include "base/path.h"
#include "base/threads.h"

enum { LONGEST_PATH = 4096 };

typedef struct OpenPackage {
    SourceList sources;
    Map by_lower_case_path;
    Diags diags;
} OpenPackage;

struct Files {
    Arena *arena;
    Mutex *mutex;
    Map sources, packages;
    StrList from_disk;
    CaseFinder *finder;
    Files *shared;    // may be NULL
    FileWatch *watch; // likewise
    Fence *fence;     // likewise
};

// The arguments and results of a step taken under the lock.
typedef struct Request {
    Files *files;
    Arena *arena;
    Str path, bytes;
    const Source *source;
    const char *cause;
    StrList paths;
    const OpenPackage *package;
} Request;

static Source *keep(Files *files, Str path, Str bytes) {
    Source *source = source_create(files->arena, path, bytes);
    map_set(files->arena, &files->sources, path, source);
    return source;
}

Files *files_create_over(Arena *arena, Files *shared) {
    Files *files = NEW(arena, Files);
    *files = (Files){.arena = arena_create(arena), .mutex = mutex_create(arena), .shared = shared};
    files->finder = shared ? shared->finder : case_finder_create(arena);
    if (shared && shared->fence) files_confine(files, shared->fence);
    return files;
}

Files *files_create(Arena *arena) {
    Files *files = files_create_over(arena, NULL);
    for (size_t i = 0; i < library_file_count; i++) {
        const EmbeddedFile *file = &library_files[i];
        keep(files, str_from(file->path), (Str){(const char *)file->bytes, file->size})->built_in = true;
    }
    return files;
}

void files_confine(Files *files, const Fence *outer) {
    files->fence = fence_create(files->arena, outer);
}

Fence *files_fence(Files *files) {
    return files->fence;
}

const char *files_refusal(Files *files, Str path) {
    return files->fence ? fence_refusal(files->fence, files->arena, path) : NULL;
}

static void add_locked(void *argument) {
    Request *request = argument;
    Arena *arena = request->files->arena;
    request->source = keep(request->files, str_copy(arena, request->path), str_copy(arena, request->bytes));
}

const Source *files_add_buffer(Files *files, Str path, Str bytes) {
    Request request = {.files = files, .path = path, .bytes = bytes};
    mutex_run(files->mutex, add_locked, &request);
    return request.source;
}

static void look_up_locked(void *argument) {
    Request *request = argument;
    Request shared = {.files = request->files->shared, .path = request->path};
    request->source = map_get(&request->files->sources, request->path);
    if (request->source || !shared.files) return;
    mutex_run(shared.files->mutex, look_up_locked, &shared);
    request->source = shared.source;
}

Str files_package_of(Str path) {
    for (size_t end = 1; end <= path.length && end < LONGEST_PATH; end++) {
        Str start = str_slice(path, 0, end);
        if ((end < path.length && path.data[end] != '/') || !str_ends_with_nocase(start, ".unitypackage")) continue;
        char name[LONGEST_PATH] = {0};
        memcpy(name, start.data, start.length);
        if (system_file_kind(name) == FILE_REGULAR) return start;
    }
    return STR("");
}

static void open_package_locked(void *argument) {
    Request *request = argument;
    Files *files = request->files;
    request->package = map_get(&files->packages, request->path);
    if (request->package) return;
    Str path = str_copy(files->arena, request->path);
    OpenPackage *package = NEW(files->arena, OpenPackage);
    package->diags.arena = files->arena;
    file_watch_add(files->watch, path, WATCH_STAMP);
    package->sources = unity_package_read(files->arena, path, &package->diags);
    for (size_t i = 0; i < package->sources.count; i++) {
        Source *source = package->sources.items[i];
        map_set(files->arena, &package->by_lower_case_path, str_lower(files->arena, source->path), source);
    }
    map_set(files->arena, &files->packages, path, package);
    PUSH(files->arena, files->from_disk, path);
    request->package = package;
}

static const OpenPackage *open_package(Files *files, Str path) {
    if (files->shared) return open_package(files->shared, path);
    Request request = {.files = files, .path = path};
    mutex_run(files->mutex, open_package_locked, &request);
    return request.package;
}

SourceList files_open_package(Files *files, Str package, Diags *diags) {
    const char *refusal = files_refusal(files, package);
    if (refusal && diags)
        diag_report(diags, DIAG_CANNOT_READ, (Span){0}, "cannot read '%.*s': %s", STR_ARG(package), refusal);
    if (refusal) return (SourceList){0};
    const OpenPackage *open = open_package(files, package);
    if (diags) diags_merge(diags, &open->diags);
    return open->sources;
}

// Whether `path` leads into a package. Then `*source` is the file, or NULL.
static bool look_in_package(Files *files, Str path, const Source **source) {
    Str package = files_package_of(path);
    if (!package.length || package.length == path.length || files_refusal(files, package)) return false;
    Arena *scratch = arena_create(files->arena);
    *source = map_get(&open_package(files, package)->by_lower_case_path, str_lower(scratch, path));
    arena_destroy(scratch);
    return true;
}

static void read_locked(void *argument) {
    Request *request = argument;
    Files *files = request->files;
    look_up_locked(request);
    if (request->source) return;
    Str path = str_copy(files->arena, request->path), bytes = {0};
    request->cause = files_refusal(files, path);
    WatchedFile *watched = file_watch_add(files->watch, path, request->cause ? WATCH_STAMP : WATCH_BYTES);
    if (!request->cause) request->cause = system_read_file(files->arena, path.data, &bytes);
    if (request->cause) return;
    if (watched) watched->bytes = bytes;
    request->source = keep(files, path, bytes);
    PUSH(files->arena, files->from_disk, path);
}

const Source *files_read(Files *files, Str path, const char **cause) {
    Request request = {.files = files, .path = path};
    if (!look_in_package(files, path, &request.source))
        mutex_run(files->mutex, read_locked, &request);
    else if (!request.source)
        request.cause = "the package holds no such file";
    if (cause) *cause = request.cause;
    return request.source;
}

static void watch_absence_locked(void *argument) {
    Request *request = argument;
    file_watch_add(request->files->watch, request->path, WATCH_ABSENCE);
}

Str files_find(Files *files, Arena *arena, Str path) {
    Request request = {.files = files, .path = path};
    mutex_run(files->mutex, look_up_locked, &request);
    if (request.source || look_in_package(files, path, &request.source))
        return request.source ? request.source->path : STR("");
    if (str_starts_with(path, LIBRARY_FOLDER)) {
        for (size_t i = 0; i < library_file_count; i++)
            if (str_is_nocase(path, library_files[i].path)) return str_from(library_files[i].path);
        return STR("");
    }
    if (path.length >= LONGEST_PATH) return STR("");
    Str found = find_file_in_any_case(files->finder, arena, path);
    if (!found.length && files->watch) mutex_run(files->mutex, watch_absence_locked, &request);
    return found;
}

void files_watch(Files *files) {
    files->watch = file_watch_create(files->arena, files->finder);
}

bool files_have_changed(Files *files, Arena *scratch) {
    return file_watch_sees_change(files->watch, scratch);
}

static void list_locked(void *argument) {
    Request *request = argument;
    for (size_t i = 0; i < request->files->from_disk.count; i++)
        PUSH(request->arena, request->paths, request->files->from_disk.items[i]);
}

StrList files_read_so_far(Files *files, Arena *arena) {
    Request request = {.files = files, .arena = arena};
    mutex_run(files->mutex, list_locked, &request);
    return request.paths;
}
