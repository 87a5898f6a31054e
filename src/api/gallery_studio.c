// A studio is a context and a pn_scene whose contents are replaced for each tile, while its assets and its renderer
// stay. So its tiles share shaders, compiled programs, textures and the sky's probes. Those caches know things by their
// addresses, so nothing is freed until everything is.
#include "api/gallery.h"

#include "base/path.h"

enum { THUMBNAIL_SIDE = 256 };

static const char *keep_text(Arena *arena, const char *text) {
    return text ? str_copy(arena, str_from(text)).data : NULL;
}

// What a diagnostic points to may be freed before its tile's turn to be delivered comes.
static void keep_diagnostic(const pn_diagnostic *diagnostic, void *user_data) {
    Tile *tile = ((Studio *)user_data)->tile;
    const char **keywords = NEW_ARRAY(tile->arena, const char *, diagnostic->keyword_count);
    for (size_t i = 0; i < diagnostic->keyword_count; i++)
        keywords[i] = keep_text(tile->arena, diagnostic->keywords[i]);
    pn_diagnostic *kept = PUSH(tile->arena, tile->diagnostics, *diagnostic);
    kept->message = keep_text(tile->arena, diagnostic->message);
    kept->input = tile->path.data;
    kept->file = keep_text(tile->arena, diagnostic->file);
    kept->keywords = keywords;
    kept->text = keep_text(tile->arena, diagnostic->text);
}

static void open_project(Studio *studio, Str project) {
    Arena *arena = arena_create_charged(studio->parent, studio->account);
    studio->context = NEW(arena, pn_context);
    *studio->context = (pn_context){.arena = arena,
                                    .call_arena = arena_create(arena),
                                    .scenes_arena = arena_create(arena),
                                    .on_diagnostic = keep_diagnostic,
                                    .user_data = studio,
                                    .files = files_create_over(arena, studio->owner->files),
                                    .project_options = studio->owner->project_options,
                                    .cache_folder = studio->owner->cache_folder,
                                    .device_kind = studio->owner->device_kind,
                                    .vulkan_choice = studio->owner->vulkan_choice,
                                    .pool = pool_create(arena, studio->threads)};
    studio->project = project;
    studio->scene = create_scene(studio->context, project);
}

void studio_clear(Studio *studio) {
    pn_context_destroy(studio->context);
    studio->context = NULL;
}

static void apply_settings(Scene *scene, const pn_gallery_desc *desc) {
    scene->time = desc->time;
    if (desc->color_space) scene->is_linear = *desc->color_space == PN_COLOR_SPACE_LINEAR;
    if (!desc->background || scene->skybox) return;
    scene->camera->background = vec4_from(vec3_of(desc->background), desc->background[3]);
    scene->has_sky = false;
}

static void load(Call *call, void *arguments) {
    Studio *studio = arguments;
    Tile *tile = studio->tile;
    pn_scene *scene = studio->scene;
    scene->scene = scene_create(scene->arena);
    scene->scene->width = scene->scene->height = THUMBNAIL_SIDE;
    scene->told_of_frames = (Diags){.arena = scene->arena};
    InputOptions options = input_options_of(&studio->desc->load);
    options.is_one_of_many = true;
    tile->has_thumbnail = input_load(scene->scene, &scene->assets, tile->path, &options, &call->diags);
    if (!tile->has_thumbnail) return;
    apply_settings(scene->scene, studio->desc);
    const Shader *shader = scene->scene->materials.items[0]->shader;
    if (shader) tile->shader_name = str_copy(tile->arena, shader->name);
}

static void note_status(Tile *tile, pn_status status) {
    tile->status = MAX(tile->status, status);
    tile->has_thumbnail &= status != PN_MACHINE_FAILURE;
}

void studio_draw(Studio *studio, Tile *tile) {
    studio->tile = tile;
    if (!str_equal(studio->project, tile->project)) studio_clear(studio);
    if (!studio->context) open_project(studio, tile->project);
    note_status(tile, call_run(studio->context, load, studio));
    pn_frame frame = {0};
    if (tile->has_thumbnail) note_status(tile, pn_scene_draw(studio->scene, &frame));
    tile->has_thumbnail &= frame.is_drawn;
    Str path = path_join(tile->arena, str_from(studio->desc->folder), tile->thumbnail);
    if (tile->has_thumbnail) note_status(tile, pn_scene_save_picture(studio->scene, path.data, NULL));
}
