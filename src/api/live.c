// A live scene has files of its own, which it watches, and which go when it does.
#include "api/live.h"

#include "assets/texture_assets.h"
#include "assets/unity_material.h"
#include "assets/unity_material_write.h"
#include "base/path.h"
#include "project/survey.h"

static void create(Call *call, void *arguments) {
    LiveCall *opening = arguments;
    Arena *arena = arena_create(call->context->scenes_arena);
    pn_live *live = NEW(arena, pn_live);
    *live = (pn_live){call->context,
                      arena,
                      arena_create(arena),
                      arena_create(arena),
                      path_join(arena, STR(""), str_from(opening->path)),
                      files_create(arena)};
    files_confine(live->files, files_fence(call->context->files));
    files_watch(live->files);
    opening->live = live;
}

pn_status pn_live_open(pn_context *context, const char *path, const pn_load_desc *desc, pn_live **opened) {
    LiveCall opening = {.path = path};
    pn_status status = call_run(context, create, &opening);
    pn_live *live = *opened = opening.live;
    if (!live) return status;
    Files *files = context->files;
    Arena *scenes_arena = context->scenes_arena;
    context->files = live->files;
    context->scenes_arena = live->scenes_arena;
    status = pn_scene_load(context, path, desc, &live->scene);
    context->files = files;
    context->scenes_arena = scenes_arena;
    pn_status of_view = live->scene ? pn_live_mark_view(live) : PN_OK;
    return MAX(status, of_view);
}

void pn_live_close(pn_live *live) {
    if (!live) return;
    arena_destroy(live->scenes_arena);
    arena_destroy(live->arena);
}

pn_scene *pn_live_scene(pn_live *live) {
    return live->scene;
}

typedef struct Look {
    pn_live *live;
    bool is_stale;
} Look;

static void look_at_disk(Call *call, void *arguments) {
    enum { REST_PER_SEARCH = 50 }; // times as long as a search of the project took
    Look *look = arguments;
    pn_live *live = look->live;
    look->is_stale = files_have_changed(live->files, call->arena);
    double start = system_seconds();
    if (look->is_stale || !live->scene || start < live->next_search) return;
    look->is_stale = project_may_find_more(live->scene->assets.compiler->project, call->arena);
    if (!look->is_stale) live->next_search = start + (system_seconds() - start) * REST_PER_SEARCH;
}

bool pn_live_is_stale(pn_live *live) {
    Look look = {live};
    call_run(live->context, look_at_disk, &look);
    return look.is_stale;
}

pn_status live_run(CallWork *work, LiveCall *arguments, const char **json) {
    arena_reset(arguments->live->answer_arena);
    pn_status status = call_run(arguments->live->context, work, arguments);
    if (json) *json = arguments->answer.data;
    return status;
}

void live_answer(LiveCall *arguments, const json_t *root) {
    arguments->answer = str_from(json_write(arguments->live->answer_arena, root, JSON_COMPACT));
}

static void list_material(Arena *arena, json_t *object, const Material *material) {
    json_put(object, "name", json_of_text(arena, material->name));
    if (material->shader) json_put(object, "shader", json_of_text(arena, material->shader->name));
    if (material->origin.source) json_put(object, "path", json_of_text(arena, material->origin.source->path));
    const char *obstacle = unity_material_obstacle(material);
    if (obstacle) json_put(object, "obstacle", json_string(obstacle));
}

static void describe(Call *call, void *arguments) {
    pn_live *live = ((LiveCall *)arguments)->live;
    json_t *root = json_owned(call->arena, json_object());
    json_put_texts(call->arena, root, "files", files_read_so_far(live->files, call->arena));
    bool is_staged = path_is_material(live->input) ||
                     path_ends_with_any(live->input, (const char *[]){".shader", ".unitypackage", NULL});
    json_put(root, "is_staged", json_boolean(is_staged));
    json_t *materials = json_child(root, "materials", json_array());
    for (size_t i = 0; live->scene && i < live->scene->scene->materials.count; i++)
        list_material(call->arena, json_push(materials, json_object()), live->scene->scene->materials.items[i]);
    live_answer(arguments, root);
}

pn_status pn_live_describe(pn_live *live, const char **json) {
    return live_run(describe, &(LiveCall){live}, json);
}

// A loose file may lie in a home folder, so only its neighbours count.
static StrList pictures_beside(Arena *arena, Str input) {
    Str folder = str_copy(arena, path_folder(input));
    StrList names = system_list_folder(arena, folder.length ? folder.data : "."), paths = {0};
    for (size_t i = 0; i < names.count; i++)
        if (path_is_picture(names.items[i])) PUSH(arena, paths, path_join(arena, folder, names.items[i]));
    return paths;
}

// Those that the scene has read come first.
static void list_pictures(Call *call, void *arguments) {
    pn_live *live = ((LiveCall *)arguments)->live;
    Arena *arena = call->arena;
    Str root = project_find_root(arena, live->input);
    StrList lists[] = {
        files_read_so_far(live->files, arena),
        files_package_of(root).length ? survey_package(arena, live->files, root, path_is_picture, &call->diags)
        : root.length ? survey_files(arena, live->files, path_join(arena, root, STR("Assets")), path_is_picture, NULL)
                      : pictures_beside(arena, live->input)};
    json_t *paths = json_owned(arena, json_array());
    Map seen = {0};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            Str path = lists[list].items[i];
            if (path_is_picture(path) && !map_get(&seen, path)) json_push(paths, json_of_text(arena, path));
            map_set(arena, &seen, path, live);
        }
    }
    live_answer(arguments, paths);
}

pn_status pn_live_list_pictures(pn_live *live, const char **json) {
    return live_run(list_pictures, &(LiveCall){live}, json);
}
