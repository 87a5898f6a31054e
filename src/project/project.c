// Opening a project costs a few system calls. Its packages and its shaders' names are found when first asked for.
#include "project/project.h"

#include "base/map.h"
#include "base/path.h"
#include "base/threads.h"
#include "project/file_index.h"
#include "project/survey.h"

#define LEGACY_PREFIX "Legacy Shaders/"

typedef struct NamedShader {
    Str name, path;
} NamedShader;

// From a name in lower case to a NamedShader.
typedef struct ShaderIndex {
    Map by_name;
    bool is_built;
} ShaderIndex;

typedef enum ShaderOrigin { SHADERS_ADDED, SHADERS_OF_PROJECT, SHADERS_BUILT_IN, SHADER_ORIGIN_COUNT } ShaderOrigin;

typedef LIST(FileIndex *) IndexList;

struct Project {
    Files *files;
    ProjectOptions options;
    StrList enclosing_folders;
    Str root;
    bool has_meta;     // the file that it was opened with has a .meta beside it
    bool is_of_folder; // it was opened with a folder's path

    Mutex *mutex; // over all that follows
    Arena *arena;
    bool has_packages;
    PackageList packages;
    ShaderIndex shaders[SHADER_ORIGIN_COUNT];
    IndexList guid_indexes, all_indexes;
    Map metas_by_asset_name; // in lower case, to the path
    bool has_missed;         // a GUID or a shader's name
};

// The arguments and results of a step taken under the lock.
typedef struct Request {
    Project *project;
    Arena *scratch;
    Str name, path;
    StrList names;
} Request;

static const char *const unity_shaders[] = {
#include "project/unity_shaders.inc"
};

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

Project *project_open(Arena *arena, Files *files, Str path, const ProjectOptions *options) {
    Project *project = NEW(arena, Project);
    *project = (Project){.files = files, .mutex = mutex_create(arena), .arena = arena_create(arena)};
    if (options) project->options = *options;
    project->enclosing_folders = survey_enclosing_folders(arena, path);
    project->root = project_find_root(arena, path);
    project->has_meta = has_meta(arena, path);
    project->is_of_folder = system_file_kind(str_copy(arena, path).data) == FILE_FOLDER;
    return project;
}

Files *project_files(const Project *project) {
    return project->files;
}

Str project_root(const Project *project) {
    return project->root;
}

static void add_package(Project *project, Str folder, Str usual_name) {
    Str name = survey_package_name(project->arena, folder);
    if (!name.length) name = usual_name;
    if (name.length) PUSH(project->arena, project->packages, (Package){name, folder});
}

static void add_packages_in(Project *project, const char *place) {
    Str folder = path_join(project->arena, project->root, str_from(place));
    StrList names = system_list_folder(project->arena, folder.data);
    for (size_t i = 0; i < names.count; i++) {
        Str name = names.items[i], path = path_join(project->arena, folder, name);
        if (system_file_kind(path.data) == FILE_FOLDER) add_package(project, path, str_take_part(&name, '@'));
    }
}

static void find_packages(Project *project) {
    if (project->has_packages) return;
    for (size_t i = 0; i < project->options.packages.count; i++)
        PUSH(project->arena, project->packages, project->options.packages.items[i]);
    if (project->root.length) {
        add_packages_in(project, "Packages");
        survey_manifest(project->arena, project->root, &project->packages);
        add_packages_in(project, "Library/PackageCache");
        add_packages_in(project, "Assets");
    }
    // A package's own repository is usually no project.
    size_t named_count = project->packages.count;
    for (size_t i = 0;
         !project->root.length && project->packages.count == named_count && i < project->enclosing_folders.count; i++)
        add_package(project, project->enclosing_folders.items[i], STR(""));
    project->has_packages = true;
}

static void find_package_locked(void *argument) {
    Request *request = argument;
    find_packages(request->project);
    const PackageList *packages = &request->project->packages;
    for (size_t i = 0; i < packages->count && !request->path.length; i++)
        if (str_equal_nocase(packages->items[i].name, request->name)) request->path = packages->items[i].folder;
}

bool project_has_package(Project *project, Str name) {
    Request request = {.project = project, .name = name};
    mutex_run(project->mutex, find_package_locked, &request);
    return request.path.length;
}

static Str find_in(Project *project, Arena *arena, Str folder, Str name) {
    // No file may lead to another drive or machine.
    if (path_root_length(name) > 1) return STR("");
    Str path = path_join(arena, str_is(folder, ".") ? STR("") : folder, name);
    if (str_starts_with(folder, LIBRARY_FOLDER) && !str_starts_with(path, LIBRARY_FOLDER)) return STR("");
    return files_find(project->files, arena, path);
}

static Str after_first_name(Str path) {
    str_take_part(&path, '/');
    return path;
}

static Str find_in_package(Project *project, Arena *arena, Str name, const Source *includer) {
    Str in_package = after_first_name(name);
    Request request = {.project = project, .name = str_take_part(&in_package, '/')};
    mutex_run(project->mutex, find_package_locked, &request);
    if (request.path.length) return find_in(project, arena, request.path, in_package);
    StrList folders = survey_enclosing_folders(arena, includer->path);
    for (size_t i = 0; i < folders.count; i++)
        if (str_equal_nocase(survey_package_name(arena, folders.items[i]), request.name))
            return find_in(project, arena, folders.items[i], in_package);
    return STR("");
}

// Outside a project, any folder above the file may be the one that its author drops into Assets, or Assets itself.
static Str find_in_loose_assets(Project *project, Arena *arena, Str name, const Source *includer) {
    StrList folders = survey_enclosing_folders(arena, includer->path);
    Str found = STR("");
    for (size_t i = 0; i < folders.count && !found.length; i++)
        found = find_in(project, arena, folders.items[i], after_first_name(name));
    return found;
}

static Str find_from_root(Project *project, Arena *arena, Str name, const Source *includer) {
    name = path_join(arena, STR(""), name);
    if (str_starts_with(name, "/")) name = after_first_name(name);
    Str found = str_starts_with_nocase(name, "Packages/") ? find_in_package(project, arena, name, includer) : STR("");
    if (found.length) return found;
    if (project->root.length) return find_in(project, arena, project->root, name);
    return str_starts_with_nocase(name, "Assets/") ? find_in_loose_assets(project, arena, name, includer) : found;
}

static Str find_users_include(Project *project, Arena *arena, Str name, const Source *includer, const Source *shader) {
    // A leading slash means the project's root, and never the machine's.
    bool is_rooted = str_starts_with(name, "/") || str_starts_with(name, "\\");
    Str found = is_rooted ? STR("") : find_in(project, arena, path_folder(includer->path), name);
    if (!found.length && !is_rooted && shader) found = find_in(project, arena, path_folder(shader->path), name);
    if (!found.length) found = find_from_root(project, arena, name, includer);
    for (size_t i = 0; !found.length && !is_rooted && i < project->options.include_folders.count; i++)
        found = find_in(project, arena, project->options.include_folders.items[i], name);
    return found;
}

static Str find_include(Project *project, Arena *arena, Str name, const Source *includer, const Source *shader) {
    // Penumbra's own text and Unity's mean each other's files, whatever the user has named alike.
    Str unity = project->options.unity_includes;
    bool is_ours = includer->built_in || includer->origin.source ||
                   (unity.length && str_equal(path_join(arena, unity, path_name(includer->path)), includer->path));
    Str found = is_ours ? STR("") : find_users_include(project, arena, name, includer, shader);
    if (found.length || str_starts_with(name, "/") || str_starts_with(name, "\\")) return found;
    if (unity.length) found = find_in(project, arena, unity, name);
    if (!found.length && includer->built_in) found = find_in(project, arena, path_folder(includer->path), name);
    return found.length ? found : find_in(project, arena, STR(LIBRARY_INCLUDE_FOLDER), name);
}

// A file in a .unitypackage may climb only to another in the same one.
Str project_find_include(Project *project, Arena *arena, Str name, const Source *includer, const Source *shader) {
    Str found = find_include(project, arena, name, includer, shader);
    bool climbs = name.length && memmem(name.data, name.length, "..", 2);
    Str package = climbs ? files_package_of(includer->path) : STR("");
    return package.length && !str_equal(package, files_package_of(found)) ? STR("") : found;
}

static void index_shader(Project *project, ShaderIndex *index, Str name, Str path) {
    if (!name.length) return;
    void **slot = map_slot(project->arena, &index->by_name, str_lower(project->arena, name));
    if (*slot) return;
    NamedShader shader = {str_copy(project->arena, name), str_copy(project->arena, path)};
    *slot = arena_copy(project->arena, &shader, 1, sizeof shader);
}

static bool is_shader_file(Str name) {
    return str_ends_with_nocase(name, ".shader");
}

static void add_index(Project *project, IndexList *indexes, IndexedFolder folder, IndexKind kind) {
    PUSH(project->arena, *indexes,
         file_index_create(project->arena, project->files, project->options.cache_folder, folder, kind));
    PUSH(project->arena, project->all_indexes, LAST(*indexes));
}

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

// People set folders aside by moving them out of Assets, with their .meta files.
static bool is_set_aside(const Project *project, Arena *scratch) {
    if (!project->root.length || !project->has_meta) return false;
    Str assets = system_real_path(scratch, path_join(scratch, project->root, STR("Assets")).data);
    return !str_starts_with(system_real_path(scratch, project->enclosing_folders.items[0].data), assets.data);
}

static IndexList open_indexes(Project *project, Arena *scratch, IndexKind kind) {
    IndexList indexes = {0};
    find_packages(project);
    if (files_package_of(project->root).length)
        add_index(project, &indexes, (IndexedFolder){project->root}, kind);
    else if (project->root.length)
        add_index(project, &indexes, (IndexedFolder){path_join(project->arena, project->root, STR("Assets"))}, kind);
    else if (project->enclosing_folders.count)
        add_index(project, &indexes, loose_folder(project, scratch, kind), kind);
    for (size_t i = 0; i < project->packages.count; i++)
        if (!str_is(path_name(path_folder(project->packages.items[i].folder)), "Assets"))
            add_index(project, &indexes, (IndexedFolder){project->packages.items[i].folder}, kind);
    if (kind == INDEX_GUIDS && is_set_aside(project, scratch))
        add_index(project, &indexes, loose_folder(project, scratch, kind), kind);
    return indexes;
}

static void index_project(Project *project, Arena *scratch) {
    IndexList indexes = open_indexes(project, scratch, INDEX_SHADER_NAMES);
    for (size_t i = 0; i < indexes.count; i++) {
        IndexedFiles shaders = file_index_all(indexes.items[i]);
        for (size_t k = 0; k < shaders.count; k++)
            index_shader(project, &project->shaders[SHADERS_OF_PROJECT], shaders.items[k].key, shaders.items[k].path);
    }
}

static const Map *shaders_by_name(const Request *request, ShaderOrigin origin) {
    ShaderIndex *index = &request->project->shaders[origin];
    if (!index->is_built && origin == SHADERS_OF_PROJECT) index_project(request->project, request->scratch);
    for (size_t i = 0; !index->is_built && origin == SHADERS_BUILT_IN && i < library_file_count; i++) {
        const EmbeddedFile *file = &library_files[i];
        if (!is_shader_file(str_from(file->path))) continue;
        Str name = shaderlab_declared_name((Str){(const char *)file->bytes, file->size});
        index_shader(request->project, index, name, str_from(file->path));
    }
    index->is_built = true;
    return &index->by_name;
}

static void add_shader_locked(void *argument) {
    Request *request = argument;
    index_shader(request->project, &request->project->shaders[SHADERS_ADDED], request->name, request->path);
}

void project_add_shader(Project *project, const Source *source) {
    Request request = {.project = project, .name = shaderlab_declared_name(source->text), .path = source->path};
    mutex_run(project->mutex, add_shader_locked, &request);
}

// What Unity now calls a shader that once had this name.
static Str later_name(Arena *arena, Str name) {
    static const char *const renamed[][2] = {
        {"Mobile/Bumped Specular (1 Directional Light)", "Mobile/Bumped Specular (1 Directional Realtime Light)"},
        {"Standard (Roughness setup)", "Autodesk Interactive"},
    };
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        if (str_is_nocase(name, renamed[i][0])) return str_from(renamed[i][1]);
    return str_format(arena, LEGACY_PREFIX "%.*s", STR_ARG(name));
}

static void find_shader_locked(void *argument) {
    static const ShaderOrigin in_project[] = {SHADERS_ADDED, SHADERS_OF_PROJECT, SHADERS_BUILT_IN};
    // A loose file's neighbours are no project, so they replace none of Unity's shaders.
    static const ShaderOrigin outside[] = {SHADERS_ADDED, SHADERS_BUILT_IN, SHADERS_OF_PROJECT};
    Request *request = argument;
    Str name = str_lower(request->scratch, request->name);
    Str later = str_lower(request->scratch, later_name(request->scratch, name));
    const NamedShader *shader = NULL;
    for (size_t i = 0; i < SHADER_ORIGIN_COUNT && !shader; i++) {
        ShaderOrigin origin = (request->project->root.length ? in_project : outside)[i];
        const Map *by_name = shaders_by_name(request, origin);
        shader = map_get(by_name, name);
        if (!shader) shader = map_get(by_name, later);
    }
    request->project->has_missed |= !shader;
    if (shader) request->path = shader->path;
}

static void run_with_scratch(void (*step)(void *), Request *request) {
    request->scratch = arena_create(request->project->arena);
    mutex_run(request->project->mutex, step, request);
    arena_destroy(request->scratch);
}

const Source *project_find_shader(Project *project, Str name) {
    Request request = {.project = project, .name = name};
    run_with_scratch(find_shader_locked, &request);
    return request.path.length ? files_read(project->files, request.path, NULL) : NULL;
}

static void find_built_in_locked(void *argument) {
    Request *request = argument;
    const NamedShader *shader =
        map_get(shaders_by_name(request, SHADERS_BUILT_IN), str_lower(request->scratch, request->name));
    if (shader) request->path = shader->path;
}

const Source *project_find_built_in_shader(Project *project, Str name) {
    Request request = {.project = project, .name = name};
    run_with_scratch(find_built_in_locked, &request);
    return request.path.length ? files_read(project->files, request.path, NULL) : NULL;
}

static void find_meta_locked(void *argument) {
    Request *request = argument;
    IndexList *indexes = &request->project->guid_indexes;
    if (!indexes->count) *indexes = open_indexes(request->project, request->scratch, INDEX_GUIDS);
    for (size_t i = 0; i < indexes->count && !request->path.length; i++)
        request->path = file_index_recall(indexes->items[i], request->name);
    for (size_t i = 0; i < indexes->count && !request->path.length; i++)
        request->path = file_index_find(indexes->items[i], request->name);
    request->project->has_missed |= !request->path.length;
}

bool project_may_find_more(const Project *project, Arena *scratch) {
    for (size_t i = 0; project->has_missed && i < project->all_indexes.count; i++)
        if (file_index_is_outdated(project->all_indexes.items[i], scratch)) return true;
    return false;
}

Str project_find_asset(Project *project, Arena *arena, Guid guid) {
    Request request = {.project = project, .name = str_from(guid.digits)};
    if (request.name.length) run_with_scratch(find_meta_locked, &request);
    return request.path.length ? str_copy(arena, asset_of_meta(request.path)) : STR("");
}

static void find_refused_locked(void *argument) {
    Request *request = argument;
    const IndexList *indexes = &request->project->guid_indexes;
    for (size_t i = 0; i < indexes->count && !request->path.length; i++)
        request->path = file_index_refused_folder(indexes->items[i]);
}

void project_note_refused_folder(Project *project, Diags *diags, Diagnostic *diagnostic) {
    Request request = {.project = project};
    mutex_run(project->mutex, find_refused_locked, &request);
    const char *refusal = request.path.length ? files_refusal(project->files, request.path) : NULL;
    if (refusal) diag_note(diags, diagnostic, (Span){0}, "'%s' was not searched: %s", request.path.data, refusal);
}

static void find_named_locked(void *argument) {
    Request *request = argument;
    Project *project = request->project;
    if (!project->guid_indexes.count) project->guid_indexes = open_indexes(project, request->scratch, INDEX_GUIDS);
    for (size_t i = 0; i < project->guid_indexes.count && !project->metas_by_asset_name.count; i++) {
        IndexedFiles metas = file_index_all(project->guid_indexes.items[i]);
        for (size_t k = metas.count; k--;)
            map_set(project->arena, &project->metas_by_asset_name,
                    str_lower(project->arena, path_name(asset_of_meta(metas.items[k].path))), &metas.items[k].path);
    }
    const Str *found = map_get(&project->metas_by_asset_name, str_lower(request->scratch, request->name));
    if (found) request->path = *found;
}

Str project_find_asset_named(Project *project, Arena *arena, Str name) {
    Request request = {.project = project, .name = name};
    run_with_scratch(find_named_locked, &request);
    return request.path.length ? files_find(project->files, arena, str_copy(arena, asset_of_meta(request.path)))
                               : STR("");
}

static Str without_legacy_prefix(Str name) {
    return str_starts_with_nocase(name, LEGACY_PREFIX) ? after_first_name(name) : name;
}

bool project_is_unity_shader(Str name) {
    for (size_t i = 0; i < COUNT_OF(unity_shaders); i++) {
        Str known = str_from(unity_shaders[i]);
        if (str_equal_nocase(name, known) || str_equal_nocase(name, without_legacy_prefix(known))) return true;
    }
    return false;
}

static void list_shaders_locked(void *argument) {
    Request *request = argument;
    for (ShaderOrigin origin = 0; origin < SHADER_ORIGIN_COUNT; origin++) {
        const Map *by_name = shaders_by_name(request, origin);
        for (size_t i = 0; i < by_name->room; i++) {
            const NamedShader *shader = by_name->entries[i].value;
            if (shader) PUSH(request->scratch, request->names, shader->name);
        }
    }
}

StrList project_shader_names(Project *project, Arena *arena) {
    Request request = {.project = project, .scratch = arena};
    mutex_run(project->mutex, list_shaders_locked, &request);
    return request.names;
}

void project_suggest_shader(Project *project, Suggestion *suggestion) {
    for (size_t i = 0; i < COUNT_OF(unity_shaders); i++) {
        suggestion_offer(suggestion, str_from(unity_shaders[i]));
        suggestion_offer(suggestion, without_legacy_prefix(str_from(unity_shaders[i])));
    }
    Arena *scratch = arena_create(project->arena);
    StrList names = project_shader_names(project, scratch);
    for (size_t i = 0; i < names.count; i++)
        suggestion_offer(suggestion, names.items[i]);
    arena_destroy(scratch);
}
