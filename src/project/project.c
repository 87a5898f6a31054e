// A project's root, its packages, and its assets by GUID. Opening one costs a few system calls; the rest is found when
// it is first asked for.
#include "project/project_parts.h"

#include "base/path.h"
#include "project/survey.h"

static bool holds_folder(Arena *arena, Str folder, const char *name) {
    return system_file_kind(path_join(arena, folder, str_from(name)).data) == FILE_FOLDER;
}

static bool has_meta(Arena *arena, Str path) {
    Str real = system_real_path(arena, str_copy(arena, path).data);
    return real.length && system_file_kind(str_format(arena, "%s.meta", real.data).data) == FILE_REGULAR;
}

// A project may have a folder called Assets further down, so the one beside ProjectSettings counts first.
static Str choose_root(Arena *arena, StrList folders) {
    Str root = STR("");
    for (size_t i = 0; i < folders.count; i++) {
        if (!holds_folder(arena, folders.items[i], "Assets")) continue;
        if (holds_folder(arena, folders.items[i], "ProjectSettings")) return folders.items[i];
        if (!root.length || str_is(path_name(root), "Assets")) root = folders.items[i];
    }
    return root;
}

Str project_find_root(Arena *arena, Str path) {
    Str package = files_package_of(path_join(arena, STR(""), path));
    return package.length ? str_copy(arena, package) : choose_root(arena, survey_enclosing_folders(arena, path));
}

// Whether the root of what lies in `folder` is plainly that of what lies beside it.
static bool has_root_of_parent(Arena *arena, Str folder) {
    return folder.length > path_root_length(folder) && !str_is(path_name(folder), "..") &&
           !files_package_of(folder).length && !holds_folder(arena, folder, "Assets");
}

Str project_find_root_of_file(Arena *arena, Map *known, Str path) {
    Str folder = path_folder(path);
    const Str *root = map_get(known, folder);
    if (root) return *root;
    Arena *scratch = arena_create(arena);
    Str found = has_root_of_parent(scratch, folder) ? project_find_root_of_file(arena, known, folder)
                                                    : str_copy(arena, project_find_root(scratch, folder));
    arena_destroy(scratch);
    map_set(arena, known, folder, arena_copy(arena, &found, 1, sizeof found));
    return found;
}

bool project_has_set_aside(Arena *arena, Str root, Str path) {
    static const char *const homes[] = {"Assets", "Packages", "Library"};
    if (!root.length || !has_meta(arena, path)) return false;
    Str real = system_real_path(arena, str_copy(arena, path).data);
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        Str home = system_real_path(arena, path_join(arena, root, str_from(homes[i])).data);
        if (home.length && path_is_under(real, home)) return false;
    }
    return true;
}

Project *project_open(Arena *arena, Files *files, Str path, const ProjectOptions *options) {
    Project *project = NEW(arena, Project);
    *project = (Project){.files = files, .mutex = mutex_create(arena), .arena = arena_create(arena)};
    if (options) project->options = *options;
    if (!project->options.catalog)
        project->options.catalog = catalog_create(arena, files, project->options.cache_folder);
    project->enclosing_folders = survey_enclosing_folders(arena, path);
    project->root = project_find_root(arena, path);
    project->has_meta = has_meta(arena, path);
    project->is_set_aside = project_has_set_aside(arena, project->root, path);
    project->is_of_folder = system_file_kind(str_copy(arena, path).data) == FILE_FOLDER;
    return project;
}

Files *project_files(const Project *project) {
    return project->files;
}

Str project_root(const Project *project) {
    return project->root;
}

Str project_run_locked(void (*step)(void *), Request request) {
    mutex_run(request.project->mutex, step, &request);
    return request.path;
}

// ---- Packages

// A package's own repository is usually no project.
static void add_enclosing_package(Project *project) {
    for (size_t i = 0; i < project->enclosing_folders.count; i++) {
        Str folder = project->enclosing_folders.items[i], name = survey_package_name(project->arena, folder);
        if (!name.length) continue;
        PUSH(project->arena, project->packages, (Package){name, folder});
        return;
    }
}

static PackageList packages_of(Project *project) {
    if (project->has_packages) return project->packages;
    PackageList lists[] = {project->options.packages, project->root.length
                                                          ? catalog_packages(project->options.catalog, project->root)
                                                          : (PackageList){0}};
    for (const PackageList *list = lists; list < lists + COUNT_OF(lists); list++)
        for (size_t i = 0; i < list->count; i++)
            PUSH(project->arena, project->packages, list->items[i]);
    if (!project->root.length) add_enclosing_package(project);
    project->has_packages = true;
    return project->packages;
}

static void find_package_locked(void *argument) {
    Request *request = argument;
    PackageList packages = packages_of(request->project);
    for (size_t i = 0; i < packages.count && !request->path.length; i++)
        if (str_equal_nocase(packages.items[i].name, request->name)) request->path = packages.items[i].folder;
}

Str project_package_folder(Project *project, Str name) {
    return project_run_locked(find_package_locked, (Request){project, .name = name});
}

bool project_has_package(Project *project, Str name) {
    return project_package_folder(project, name).length;
}

// ---- The folders that are searched

// A loose file may lie in a home folder, so only its neighbours count. But where it was taken out of a project with
// its .meta, the folders that have one show how much came with it.
static IndexedFolder loose_folder(const Project *project, Arena *scratch, IndexKind kind) {
    const StrList *folders = &project->enclosing_folders;
    bool follows_metas = kind == INDEX_GUIDS && project->has_meta;
    size_t top = 0;
    while (follows_metas && top + 1 < folders->count && has_meta(scratch, folders->items[top]))
        top++;
    return (IndexedFolder){folders->items[top], .is_shallow = !project->is_of_folder && !follows_metas};
}

static void add_index(Project *project, IndexedFolder folder, IndexKind kind) {
    PUSH(project->arena, project->indexes[kind], catalog_index(project->options.catalog, folder, kind));
}

// Those in Assets are searched with it, and many names may lead to one folder.
static void add_package_indexes(Project *project, Arena *scratch, IndexKind kind) {
    PackageList packages = packages_of(project);
    Map added = {0};
    for (Package *package = packages.items; package < packages.items + packages.count; package++) {
        if (str_is(path_name(path_folder(package->folder)), "Assets")) continue;
        void **slot = map_slot(scratch, &added, system_real_path(scratch, str_copy(scratch, package->folder).data));
        if (!*slot) add_index(project, (IndexedFolder){package->folder}, kind);
        *slot = package;
    }
}

IndexList project_indexes(Project *project, IndexKind kind) {
    if (project->has_indexes[kind]) return project->indexes[kind];
    Arena *scratch = arena_create(project->arena);
    if (files_package_of(project->root).length)
        add_index(project, (IndexedFolder){project->root}, kind);
    else if (project->root.length)
        add_index(project, (IndexedFolder){path_join(scratch, project->root, STR("Assets"))}, kind);
    else if (project->enclosing_folders.count)
        add_index(project, loose_folder(project, scratch, kind), kind);
    add_package_indexes(project, scratch, kind);
    if (kind == INDEX_GUIDS && project->is_set_aside) add_index(project, loose_folder(project, scratch, kind), kind);
    arena_destroy(scratch);
    project->has_indexes[kind] = true;
    return project->indexes[kind];
}

bool project_may_find_more(const Project *project, Arena *scratch) {
    for (IndexKind kind = 0; project->has_missed && kind < INDEX_KIND_COUNT; kind++)
        for (size_t i = 0; i < project->indexes[kind].count; i++)
            if (file_index_is_outdated(project->indexes[kind].items[i], scratch)) return true;
    return false;
}

// ---- Assets

static void find_meta_locked(void *argument) {
    Request *request = argument;
    IndexList indexes = project_indexes(request->project, INDEX_GUIDS);
    for (size_t i = 0; i < indexes.count && !request->path.length; i++)
        request->path = file_index_recall(indexes.items[i], request->arena, request->name);
    for (size_t i = 0; i < indexes.count && !request->path.length; i++)
        request->path = file_index_find(indexes.items[i], request->name);
    request->project->has_missed |= !request->path.length;
}

Str project_find_asset(Project *project, Arena *arena, Guid guid) {
    if (!*guid.digits) return STR("");
    Str meta = project_run_locked(find_meta_locked, (Request){project, arena, str_from(guid.digits)});
    return meta.length ? str_copy(arena, asset_of_meta(meta)) : STR("");
}

static void find_refused_locked(void *argument) {
    Request *request = argument;
    IndexList indexes = request->project->indexes[INDEX_GUIDS];
    for (size_t i = 0; i < indexes.count && !request->path.length; i++)
        request->path = file_index_refused_folder(indexes.items[i]);
}

void project_note_refused_folder(Project *project, Diags *diags, Diagnostic *diagnostic) {
    Str folder = project_run_locked(find_refused_locked, (Request){project});
    const char *refusal = folder.length ? files_refusal(project->files, folder) : NULL;
    if (refusal) diag_note(diags, diagnostic, (Span){0}, "'%s' was not searched: %s", folder.data, refusal);
}

// Its own assets are in the first index that has any.
static void find_named_locked(void *argument) {
    Request *request = argument;
    IndexList indexes = project_indexes(request->project, INDEX_GUIDS);
    for (size_t i = 0; i < indexes.count; i++) {
        if (!file_index_all(indexes.items[i]).count) continue;
        request->path = file_index_find_named(indexes.items[i], request->name);
        return;
    }
}

Str project_find_asset_named(Project *project, Arena *arena, Str name) {
    Str meta_name = str_lower(arena, str_format(arena, "%.*s.meta", STR_ARG(name)));
    Str meta = project_run_locked(find_named_locked, (Request){project, .name = meta_name});
    return meta.length ? files_find(project->files, arena, str_copy(arena, asset_of_meta(meta))) : STR("");
}
