// penumbra blit: applies an image effect to a picture.
#include "cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_effect(const pn_effect_info *effect, void *user_data) {
    (void)user_data;
    printf("%s\n    %s%s\n   ", effect->name, effect->summary, effect->needs_depth ? " (needs a scene's depth)" : "");
    for (size_t i = 0; i < effect->parameter_count; i++)
        printf(" %s=%s", effect->parameters[i].name, effect->parameters[i].value);
    putchar('\n');
}

static void print_effect_as_json(const pn_effect_info *effect, void *user_data) {
    (void)user_data;
    json_t *parameters = json_object();
    for (size_t i = 0; i < effect->parameter_count; i++)
        json_object_set_new(parameters, effect->parameters[i].name, json_string(effect->parameters[i].value));
    print_json(json_pack("{ss ss sb so}", "name", effect->name, "summary", effect->summary, "needs_depth",
                         effect->needs_depth, "parameters", parameters));
}

static pn_status list_effects(Arguments *arguments) {
    pn_context *context;
    pn_status status = open_context(arguments, NULL, NULL, &context);
    if (status == PN_OK)
        status = pn_list_effects(context, wants_json(arguments) ? print_effect_as_json : print_effect, NULL);
    pn_context_destroy(context);
    return status;
}

static bool is_effect_file(const char *word) {
    return has_extension(word, ".yaml") || has_extension(word, ".yml") || has_extension(word, ".json");
}

// A shader's name has a slash, and a built-in effect's has neither that nor a dot.
static bool names_effect(const char *word) {
    return is_effect_file(word) || !strpbrk(word, "./");
}

static pn_status add_named_effect(Arguments *arguments, pn_scene *scene, pn_effect_desc desc) {
    const Words *sets = &arguments->options[OPTION_SET];
    pn_parameter *parameters = allocate(sets->count, sizeof *parameters);
    for (size_t i = 0; i < sets->count; i++)
        parameters[i] = (pn_parameter){sets->items[i], assigned_value(sets->items[i])};
    desc.parameters = parameters;
    desc.parameter_count = sets->count;
    pn_status status = pn_scene_add_effect(scene, PN_MAIN_CAMERA, &desc);
    free(parameters);
    return status;
}

static pn_status add_material_effect(Arguments *arguments, pn_scene *scene, const char *word, pn_effect_desc desc) {
    pn_material *material;
    pn_status status = (has_extension(word, ".mat") ? pn_material_load : pn_material_create)(scene, word, &material);
    if (status == PN_OK) status = apply_properties(arguments, scene, material);
    desc.material = material;
    return status == PN_OK ? pn_scene_add_effect(scene, PN_MAIN_CAMERA, &desc) : status;
}

static OpenScene open_picture(Arguments *arguments, Output *output) {
    const char *word = arguments->inputs.items[0], *picture = arguments->inputs.items[1];
    bool is_file = is_effect_file(word) || has_extension(word, ".shader") || has_extension(word, ".mat"),
         has_alpha = false;
    OpenScene open = {0};
    // Once before loading, so that wrong usage is told first.
    read_settings(arguments, &open.settings);
    open.status = open_context(arguments, NULL, NULL, &open.context);
    if (open.status == PN_OK)
        open.status = pn_scene_load_picture(open.context, picture, is_file ? word : NULL, &open.scene, &has_alpha);
    if (open.status == PN_OK) open.status = apply_globals(arguments, open.scene);
    pn_effect_desc desc = {names_effect(word) ? word : NULL, .pass = option_text(arguments, OPTION_PASS)};
    if (open.status == PN_OK)
        open.status = desc.name ? add_named_effect(arguments, open.scene, desc)
                                : add_material_effect(arguments, open.scene, word, desc);
    if (open.status != PN_OK) return (OpenScene){open.context, .status = open.status};
    pn_scene_get_settings(open.scene, &open.settings);
    read_settings(arguments, &open.settings);
    open.settings.camera.hdr |= has_extension(output->path, ".exr");
    output->keeps_alpha |= has_alpha;
    return open;
}

static pn_status run(Arguments *arguments) {
    if (option_text(arguments, OPTION_LIST)) return list_effects(arguments);
    if (arguments->inputs.count != 2) {
        usage_error(arguments, "give a shader, a material or an effect's name, and then a picture");
        return PN_BAD_ARGUMENT;
    }
    Output output;
    pn_status status = read_output(arguments, &output);
    if (status != PN_OK) return status;
    OpenScene open = open_picture(arguments, &output);
    return write_output(&open, &output);
}

const Command blit_command = {"blit",
                              "EFFECT IMAGE -o PICTURE",
                              "Apply a .shader, a .mat or a built-in effect to a picture",
                              COMPILER_OPTIONS | OUTPUT_OPTIONS | TAKES(LIST) | TAKES(PASS) | TAKES(SET) |
                                  TAKES(GLOBAL) | TAKES(KEYWORD) | TAKES(TIME) | TAKES(FRAMES) | TAKES(FPS) |
                                  TAKES(COLOR_SPACE) | TAKES(HDR) | TAKES(DEVICE),
                              .takes_many_inputs = true,
                              .run = run};
