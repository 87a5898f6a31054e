// Loading and building scenes.
#include "api/scene.h"

#include "assets/project_settings.h"

pn_scene *create_scene(pn_context *context, Str place) {
    Arena *arena = arena_create(context->scenes_arena);
    Project *project = project_open(arena, context->files, str_copy(arena, place), &context->project_options);
    pn_scene *scene = NEW(arena, pn_scene);
    *scene = (pn_scene){.context = context,
                        .arena = arena,
                        .scene = scene_create(arena),
                        .assets = {arena, shader_compiler_create(arena, project), context->pool},
                        .told_of_frames.arena = arena};
    return scene;
}

typedef struct Opening {
    Str path;
    pn_load_desc desc;
    pn_scene **scene;
} Opening;

static void discard_scene(void *scene) {
    pn_scene_destroy(scene);
}

void discard_after_call(Call *call, pn_scene *scene) {
    arena_defer(call->arena, discard_scene, scene);
}

bool load_desc_is_sound(Call *call, const pn_load_desc *desc) {
    return call_require(call, (unsigned)desc->preset <= PN_PRESET_UNITY_PREVIEW, "there is no such preset") &&
           call_require(call, MAX(desc->width, desc->height) <= PN_MAX_PICTURE_SIDE,
                        "a picture is at most 16384 pixels a side");
}

InputOptions input_options_of(const pn_load_desc *desc) {
    return (InputOptions){str_from(desc->mesh), desc->width, desc->height, desc->preset == PN_PRESET_UNITY_PREVIEW};
}

static bool prepare_scripts(Call *call, pn_scene *scene) {
    if (!scene->assets.scripts.count) return true;
    scene->scripts =
        scripts_create(scene->arena, scene->scene, &scene->assets, call->context->cache_folder, &call->diags);
    return scene->scripts;
}

static void load(Call *call, void *arguments) {
    const Opening *opening = arguments;
    const pn_load_desc *desc = &opening->desc;
    call->input = opening->path.data;
    if (!call_require(call, opening->path.length, "the input's path is empty") || !load_desc_is_sound(call, desc))
        return;
    admit_input(call, opening->path);
    admit_asset(call, str_from(desc->mesh));
    pn_scene *scene = create_scene(call->context, opening->path);
    scene->input = str_copy(scene->arena, opening->path).data;
    InputOptions options = input_options_of(desc);
    options.runs_scripts = desc->run_scripts;
    if (input_load(scene->scene, &scene->assets, opening->path, &options, &call->diags) && prepare_scripts(call, scene))
        *opening->scene = scene;
    else
        discard_after_call(call, scene);
}

pn_status pn_scene_load(pn_context *context, const char *path, const pn_load_desc *desc, pn_scene **scene) {
    *scene = NULL;
    return call_run(context, load, &(Opening){str_from(path), desc ? *desc : (pn_load_desc){0}, scene});
}

static void create(Call *call, void *arguments) {
    const Opening *opening = arguments;
    admit_place(call, opening->path);
    pn_scene *scene = *opening->scene = create_scene(call->context, opening->path);
    project_settings_apply(scene->scene, &scene->assets, &call->diags);
}

pn_status pn_scene_create(pn_context *context, const char *folder, pn_scene **scene) {
    *scene = NULL;
    return call_run(context, create, &(Opening){str_from(folder ? folder : "."), .scene = scene});
}

void pn_scene_destroy(pn_scene *scene) {
    if (scene) arena_destroy(scene->arena);
}

void pn_scene_get_settings(const pn_scene *scene, pn_settings *settings) {
    const Scene *own = scene->scene;
    *settings = (pn_settings){.width = own->width,
                              .height = own->height,
                              .color_space = own->is_linear ? PN_COLOR_SPACE_LINEAR : PN_COLOR_SPACE_GAMMA,
                              .time = own->time,
                              .frame_time = own->frame_time,
                              .maximum_lod = own->maximum_lod,
                              .pixel_light_count = own->pixel_light_count,
                              .camera = view_of(own, own->camera)};
}

static const char *settings_fault(const pn_settings *settings) {
    if (!settings->width || !settings->height || MAX(settings->width, settings->height) > PN_MAX_PICTURE_SIDE)
        return "a picture is from 1 to 16384 pixels a side";
    if (!isfinite((float)settings->time) || !(settings->frame_time > 0))
        return "the time must be finite, and a frame's time above 0";
    if ((unsigned)settings->color_space > PN_COLOR_SPACE_LINEAR) return "there is no such colour space";
    if (settings->maximum_lod < 0 || settings->pixel_light_count < 0)
        return "the maximum LOD and the pixel light count may not be negative";
    return view_fault(&settings->camera);
}

typedef struct Change {
    pn_scene *scene;
    const void *desc;
} Change;

static void set_settings(Call *call, void *arguments) {
    const Change *change = arguments;
    const pn_settings *settings = change->desc;
    Scene *scene = change->scene->scene;
    const char *fault = settings_fault(settings);
    if (!call_require(call, !fault, fault)) return;
    scene->width = settings->width;
    scene->height = settings->height;
    scene->is_linear = settings->color_space == PN_COLOR_SPACE_LINEAR;
    scene->time = settings->time;
    scene->frame_time = settings->frame_time;
    scene->maximum_lod = settings->maximum_lod;
    scene->pixel_light_count = settings->pixel_light_count;
    set_view(change->scene, scene->camera, &settings->camera);
}

pn_status pn_scene_set_settings(pn_scene *scene, const pn_settings *settings) {
    return call_run(scene->context, set_settings, &(Change){scene, settings});
}

static void set_skybox(Call *call, void *arguments) {
    Scene *scene = ((Change *)arguments)->scene->scene;
    const Material *material = ((Change *)arguments)->desc;
    if (call_require(call, !material || scene_owns_material(scene, material), "a skybox needs a material of its scene"))
        scene->skybox = material;
}

pn_status pn_scene_set_skybox(pn_scene *scene, const pn_material *material) {
    return call_run(scene->context, set_skybox, &(Change){scene, material});
}
