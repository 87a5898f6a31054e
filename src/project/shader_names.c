// Finds a shader by its name, in any letter case: among those that were added, the project's, and the built-in ones.
#include "project/project_parts.h"

#include "project/survey.h"

#define LEGACY_PREFIX "Legacy Shaders/"

// Of each index. Every shader of a project may miss a name, so the cost of a miss must not grow with their number.
enum { MOST_SUGGESTED = 300 };

static const char *const unity_shaders[] = {
#include "project/unity_shaders.inc"
};

static void add_shader(Project *project, Map *shaders, Str name, Str path) {
    if (!name.length) return;
    void **slot = map_slot(project->arena, shaders, str_lower(project->arena, name));
    if (*slot) return;
    IndexedFile shader = {str_copy(project->arena, name), str_copy(project->arena, path)};
    *slot = arena_copy(project->arena, &shader, 1, sizeof shader);
}

static void add_shader_locked(void *argument) {
    Request *request = argument;
    add_shader(request->project, &request->project->added_shaders, request->name, request->path);
}

void project_add_shader(Project *project, const Source *source) {
    Request request = {project, .name = shaderlab_declared_name(source->text), .path = source->path};
    project_run_locked(add_shader_locked, request);
}

static const Map *built_in_shaders(Project *project) {
    if (project->built_in_shaders.count) return &project->built_in_shaders;
    for (const EmbeddedFile *file = library_files; file < library_files + library_file_count; file++)
        if (str_ends_with_nocase(str_from(file->path), ".shader"))
            add_shader(project, &project->built_in_shaders,
                       shaderlab_declared_name((Str){(const char *)file->bytes, file->size}), str_from(file->path));
    return &project->built_in_shaders;
}

// Gives the shader's path, or an empty one. `name` is in lower case.
typedef Str ShaderSearch(Project *project, Str name);

static Str path_in(const Map *shaders, Str name) {
    const IndexedFile *shader = map_get(shaders, name);
    return shader ? shader->path : STR("");
}

static Str among_added(Project *project, Str name) {
    return path_in(&project->added_shaders, name);
}

static Str among_built_in(Project *project, Str name) {
    return path_in(built_in_shaders(project), name);
}

static Str among_own(Project *project, Str name) {
    IndexList indexes = project_indexes(project, INDEX_SHADER_NAMES);
    Str path = STR("");
    for (size_t i = 0; i < indexes.count && !path.length; i++)
        path = file_index_find(indexes.items[i], name);
    return path;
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
    static ShaderSearch *const in_project[] = {among_added, among_own, among_built_in};
    // A loose file's neighbours are no project, so they replace none of Unity's shaders.
    static ShaderSearch *const outside[] = {among_added, among_built_in, among_own};
    Request *request = argument;
    Project *project = request->project;
    Str name = str_lower(request->arena, request->name);
    Str later = str_lower(request->arena, later_name(request->arena, name));
    for (size_t i = 0; i < COUNT_OF(in_project) && !request->path.length; i++) {
        ShaderSearch *search = (project->root.length ? in_project : outside)[i];
        request->path = search(project, name);
        if (!request->path.length) request->path = search(project, later);
    }
    project->has_missed |= !request->path.length;
}

static void find_built_in_locked(void *argument) {
    Request *request = argument;
    request->path = among_built_in(request->project, str_lower(request->arena, request->name));
}

static const Source *find_and_read(Project *project, void (*find_locked)(void *), Str name) {
    Arena *scratch = arena_create(project->arena);
    Str path = project_run_locked(find_locked, (Request){project, scratch, name});
    arena_destroy(scratch);
    return path.length ? files_read(project->files, path, NULL) : NULL;
}

const Source *project_find_shader(Project *project, Str name) {
    return find_and_read(project, find_shader_locked, name);
}

const Source *project_find_built_in_shader(Project *project, Str name) {
    return find_and_read(project, find_built_in_locked, name);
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

typedef struct NameList {
    Project *project;
    Arena *arena;
    size_t most_of_an_index;
    StrList names;
} NameList;

static void list_map(NameList *list, const Map *shaders) {
    for (size_t i = 0; i < shaders->count; i++)
        PUSH(list->arena, list->names, ((const IndexedFile *)shaders->entries[i].value)->key);
}

static void list_shaders_locked(void *argument) {
    NameList *list = argument;
    list_map(list, &list->project->added_shaders);
    IndexList indexes = project_indexes(list->project, INDEX_SHADER_NAMES);
    for (size_t i = 0; i < indexes.count; i++) {
        IndexedFiles shaders = file_index_all(indexes.items[i]);
        for (size_t k = 0; k < MIN(shaders.count, list->most_of_an_index); k++)
            PUSH(list->arena, list->names, shaders.items[k].key);
    }
    list_map(list, built_in_shaders(list->project));
}

StrList project_shader_names(Project *project, Arena *arena) {
    NameList list = {project, arena, SIZE_MAX};
    mutex_run(project->mutex, list_shaders_locked, &list);
    StrList distinct = {0};
    Map seen = {0};
    for (size_t i = 0; i < list.names.count; i++) {
        void **slot = map_slot(arena, &seen, list.names.items[i]);
        if (!*slot) *slot = PUSH(arena, distinct, list.names.items[i]);
    }
    return distinct;
}

void project_suggest_shader(Project *project, Suggestion *suggestion) {
    for (size_t i = 0; i < COUNT_OF(unity_shaders); i++) {
        suggestion_offer(suggestion, str_from(unity_shaders[i]));
        suggestion_offer(suggestion, without_legacy_prefix(str_from(unity_shaders[i])));
    }
    NameList list = {project, arena_create(project->arena), MOST_SUGGESTED};
    mutex_run(project->mutex, list_shaders_locked, &list);
    for (size_t i = 0; i < list.names.count; i++)
        suggestion_offer(suggestion, list.names.items[i]);
    arena_destroy(list.arena);
}
