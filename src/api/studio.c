// A studio is a context and a pn_scene whose contents are replaced for each tile, while its assets and its renderer
// stay. So its tiles share shaders, compiled programs, textures and the sky's probes. Those caches know things by their
// addresses, so nothing is freed until everything is. A tile that shares nothing has a scene of its own, and keeps
// only the device.
#include "api/studio.h"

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

static void open_context(Studio *studio) {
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
    studio->context->project_options.catalog = studio->catalog;
}

void studio_clear(Studio *studio) {
    pn_context_destroy(studio->context);
    studio->context = NULL;
    studio->shared = studio->scene = NULL;
}

void studio_begin(Studio *studio, Tile *tile) {
    studio->tile = tile;
    if (studio->shared && tile->project.length && !str_equal(studio->project, tile->project)) studio_clear(studio);
    if (!studio->context) open_context(studio);
}

typedef struct Loading {
    Studio *studio;
    InputOptions options;
    uint32_t side;
} Loading;

static void load_into_shared(Call *call, void *arguments) {
    Loading *loading = arguments;
    Studio *studio = loading->studio;
    if (!studio->shared) studio->shared = create_scene(studio->context, studio->tile->project);
    studio->project = studio->tile->project;
    pn_scene *scene = studio->shared;
    scene->scene = scene_create(scene->arena);
    if (loading->side) scene->scene->width = scene->scene->height = loading->side;
    scene->told_of_frames = (Diags){.arena = scene->arena};
    loading->options.is_one_of_many = true;
    if (input_load(scene->scene, &scene->assets, studio->tile->path, &loading->options, &call->diags))
        studio->scene = scene;
}

bool studio_load(Studio *studio, const pn_load_desc *desc, uint32_t side) {
    Tile *tile = studio->tile;
    tile_note_status(tile,
                     tile->project.length && !desc->run_scripts
                         ? call_run(studio->context, load_into_shared, &(Loading){studio, input_options_of(desc), side})
                         : pn_scene_load(studio->context, tile->path.data, desc, &studio->scene));
    return studio->scene && tile->status != PN_MACHINE_FAILURE;
}

void studio_end(Studio *studio) {
    if (studio->scene != studio->shared) pn_scene_destroy(studio->scene);
    studio->scene = NULL;
}
