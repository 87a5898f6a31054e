// Loads the input of a command that draws, and applies the options that change it.
#include "cli.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const path_names[] = {"forward", "vertexlit", "deferred", NULL};

pn_load_desc read_load_options(Arguments *arguments) {
    pn_load_desc desc = {.mesh = option_text(arguments, OPTION_MESH),
                         .run_scripts = option_text(arguments, OPTION_RUN_SCRIPTS)};
    desc.preset =
        option_choice(arguments, OPTION_PRESET, (const char *[]){"none", "unity-preview", NULL}, PN_PRESET_NONE);
    const char *size = option_text(arguments, OPTION_SIZE);
    if (!size) return desc;
    char *end;
    long width = strtol(size, &end, 10), height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > PN_MAX_PICTURE_SIDE || height > PN_MAX_PICTURE_SIDE)
        option_error(arguments, OPTION_SIZE, size, "WIDTHxHEIGHT, each from 1 to 16384");
    desc.width = (uint32_t)width;
    desc.height = (uint32_t)height;
    return desc;
}

static void read_background(Arguments *arguments, float color[4]) {
    const char *text = option_text(arguments, OPTION_BACKGROUND), *at = text;
    if (!text) return;
    color[3] = 1;
    for (int i = 0; i < 4; i++) {
        char *end;
        color[i] = strtof(at, &end);
        if (end == at || !isfinite(color[i])) break;
        if (!*end && i >= 2) return;
        if (*end != ',') break;
        at = end + 1;
    }
    option_error(arguments, OPTION_BACKGROUND, text, "three or four numbers from 0 to 1");
}

void read_settings(Arguments *arguments, pn_settings *settings) {
    settings->color_space = option_choice(arguments, OPTION_COLOR_SPACE, color_space_names, (int)settings->color_space);
    settings->camera.path = option_choice(arguments, OPTION_PATH, path_names, (int)settings->camera.path);
    settings->camera.hdr |= arguments->options[OPTION_HDR].count > 0;
    settings->time = option_number(arguments, OPTION_TIME, -1e9, 1e9, settings->time);
    settings->frame_time = 1 / option_number(arguments, OPTION_FPS, 0.001, 1e6, 60);
    read_background(arguments, settings->camera.background);
    settings->camera.shows_sky &= !option_text(arguments, OPTION_BACKGROUND);
}

// On the materials that declare the property; on all of them if none does.
static pn_status set_property(pn_scene *scene, const char *name, const char *value) {
    bool is_declared = false;
    pn_material *material;
    for (size_t i = 0; (material = pn_scene_material(scene, i)); i++)
        is_declared |= pn_material_has_property(material, name);
    pn_status status = PN_OK;
    for (size_t i = 0; status == PN_OK && (material = pn_scene_material(scene, i)); i++)
        if (!is_declared || pn_material_has_property(material, name))
            status = pn_set_text(scene, material, name, value);
    return status;
}

pn_status apply_properties(Arguments *arguments, pn_scene *scene, pn_material *material) {
    const Words *sets = &arguments->options[OPTION_SET];
    pn_status status = PN_OK;
    for (size_t i = 0; i < sets->count; i++) {
        const char *name = sets->items[i], *value = assigned_value(name);
        status = worse(status, material ? pn_set_text(scene, material, name, value) : set_property(scene, name, value));
    }
    return status;
}

pn_status apply_globals(Arguments *arguments, pn_scene *scene) {
    const Words *globals = &arguments->options[OPTION_GLOBAL], *keywords = &arguments->options[OPTION_KEYWORD];
    pn_status status = PN_OK;
    for (size_t i = 0; i < globals->count; i++)
        status = worse(status, pn_set_text(scene, NULL, globals->items[i], assigned_value(globals->items[i])));
    for (size_t i = 0; i < keywords->count; i++)
        status = worse(status, pn_set_keyword(scene, NULL, keywords->items[i], true));
    return status;
}

static void read_quality(Arguments *arguments, pn_quality *quality) {
    int power = option_choice(arguments, OPTION_MSAA, (const char *[]){"1", "2", "4", "8", NULL}, -1);
    if (power >= 0) quality->samples = 1u << power;
    if (option_text(arguments, OPTION_NO_CULLING)) quality->culling = false;
    if (option_text(arguments, OPTION_NO_BATCHING))
        quality->static_batching = quality->dynamic_batching = quality->instancing = false;
}

static pn_status apply_quality(Arguments *arguments, pn_scene *scene) {
    pn_quality quality;
    pn_scene_get_quality(scene, &quality);
    read_quality(arguments, &quality);
    return pn_scene_set_quality(scene, &quality);
}

static pn_status apply_path_to_all(pn_scene *scene, pn_path path) {
    pn_status status = PN_OK;
    for (size_t i = 0; status == PN_OK && i < pn_scene_camera_count(scene); i++) {
        pn_camera_settings camera;
        status = pn_scene_get_camera(scene, i, &camera);
        camera.view.path = path;
        if (status == PN_OK) status = pn_scene_set_camera(scene, i, &camera);
    }
    return status;
}

pn_status apply_values(Arguments *arguments, pn_scene *scene) {
    const char *camera = option_text(arguments, OPTION_CAMERA);
    pn_status status = camera ? pn_scene_select_camera(scene, camera) : PN_OK;
    int path = option_choice(arguments, OPTION_PATH, path_names, -1);
    if (path >= 0) status = worse(status, apply_path_to_all(scene, path));
    status = worse(status, apply_quality(arguments, scene));
    status = worse(status, apply_properties(arguments, scene, NULL));
    return worse(status, apply_globals(arguments, scene));
}

void check_scene_options(Arguments *arguments) {
    read_settings(arguments, &(pn_settings){0});
    read_quality(arguments, &(pn_quality){0});
}

OpenScene open_scene(Arguments *arguments, pn_diagnostic_callback *callback) {
    OpenScene open = {0};
    pn_load_desc load = read_load_options(arguments);
    check_scene_options(arguments);
    open.status = open_context(arguments, callback, NULL, &open.context);
    if (open.status == PN_OK) open.status = pn_scene_load(open.context, arguments->inputs.items[0], &load, &open.scene);
    if (!open.scene) return open;
    pn_status of_values = apply_values(arguments, open.scene);
    pn_scene_get_settings(open.scene, &open.settings);
    read_settings(arguments, &open.settings);
    open.status = worse(open.status, of_values);
    if (of_values != PN_OK || open.status == PN_MACHINE_FAILURE) open.scene = NULL;
    return open;
}

bool draw_frame(OpenScene *open, uint32_t number, pn_frame *frame) {
    pn_settings settings = open->settings;
    settings.time += number * settings.frame_time;
    *frame = (pn_frame){0};
    pn_status status = pn_scene_set_settings(open->scene, &settings);
    if (status == PN_OK) status = pn_scene_draw(open->scene, frame);
    open->status = worse(open->status, status);
    return frame->is_drawn && status != PN_MACHINE_FAILURE;
}
