// Image effects, and the scene that lets them work on a picture.
#include "api/scene.h"

#include "assets/effect_files.h"
#include "assets/project_settings.h"
#include "assets/scene_file.h"
#include "assets/texture_assets.h"
#include "assets/values.h"
#include "base/path.h"

typedef struct EffectRequest {
    pn_scene *scene;
    size_t camera;
    pn_effect_desc desc;
} EffectRequest;

typedef LIST(YamlNode) YamlNodes;

static YamlNode text_node(const char *text) {
    return (YamlNode){YAML_TEXT, str_from(text).length, .text = text};
}

static void add_pair(Arena *arena, YamlNodes *pairs, const char *key, const YamlNode *value) {
    if (!value) return;
    PUSH(arena, *pairs, text_node(key));
    PUSH(arena, *pairs, *value);
}

static void add_text_pair(Arena *arena, YamlNodes *pairs, const char *key, const char *text) {
    YamlNode value = text_node(text);
    add_pair(arena, pairs, key, text ? &value : NULL);
}

// As a scene file would have it.
static YamlNode describe(Call *call, const EffectRequest *request) {
    const pn_effect_desc *desc = &request->desc;
    ValueReader values = {&request->scene->assets, call->arena, STR(""), &call->diags};
    YamlNodes pairs = {0};
    add_text_pair(call->arena, &pairs, "effect", desc->name);
    add_text_pair(call->arena, &pairs, "pass", desc->pass);
    add_text_pair(call->arena, &pairs, "afterOpaque", desc->after_opaque ? "true" : NULL);
    for (size_t i = 0; i < desc->parameter_count; i++) {
        const pn_parameter *parameter = &desc->parameters[i];
        Str value = str_copy(request->scene->arena, str_from(parameter->value));
        add_pair(call->arena, &pairs, parameter->name, value_from_text(&values, str_from(parameter->name), value));
    }
    return (YamlNode){YAML_MAP, pairs.count / 2, .items = pairs.items};
}

static void warn_of_depth(Call *call, const Material *material) {
    const Source *source = material && material->shader ? material->shader->source : NULL;
    const char *mention = source ? strstr(source->text.data, "_CameraDepth") : NULL;
    if (mention)
        diag_report(&call->diags, DIAG_NO_DEPTH, (Span){source, mention - source->text.data, strlen("_CameraDepth")},
                    "a picture has no depth or normals; put this effect on a scene's camera");
}

// A picture has only colours.
static bool suits_picture(Call *call, const EffectRequest *request, const Camera *camera) {
    const Sheet *globals = &request->scene->scene->globals;
    if (sheet_find(globals, STR("_CameraDepthTexture")) || sheet_find(globals, STR("_CameraDepthNormalsTexture")))
        return true;
    warn_of_depth(call, (const Material *)request->desc.material);
    if (!camera->draws_depth && !camera->draws_depth_normals) return true;
    diag_report(&call->diags, DIAG_BAD_VALUE, (Span){0},
                "'%s' needs depth, which a picture lacks; list it under the 'effects' of a scene's camera",
                request->desc.name);
    return false;
}

static void add_effect(Call *call, void *arguments) {
    const EffectRequest *request = arguments;
    const pn_effect_desc *desc = &request->desc;
    pn_scene *scene = request->scene;
    const Material *material = (const Material *)desc->material;
    Camera *camera = camera_numbered(call, scene->scene, request->camera);
    if (!camera ||
        !call_require(call, desc->name ? !material : scene_owns_material(scene->scene, material),
                      "an effect needs either a name or a material of its scene") ||
        !call_require(call, desc->name ? !desc->pass : !desc->parameter_count,
                      "only a named effect has parameters, and only a shader's or a material's pass can be picked"))
        return;
    if (path_is_yaml(str_from(desc->name))) admit_input(call, str_from(desc->name));
    YamlNode description = describe(call, request);
    Camera changed = *camera;
    if (call->diags.error_count ||
        !scene_file_read_effect(scene->scene, &scene->assets, &description, material, &changed, &call->diags))
        return;
    if (scene->shows_picture && !suits_picture(call, request, &changed)) return;
    if (scene->shows_picture)
        LAST(changed.effects).follows_opaque = changed.draws_depth = changed.draws_depth_normals = false;
    *camera = changed;
}

pn_status pn_scene_add_effect(pn_scene *scene, size_t camera, const pn_effect_desc *desc) {
    return call_run(scene->context, add_effect, &(EffectRequest){scene, camera, desc ? *desc : (pn_effect_desc){0}});
}

typedef struct Listing {
    pn_effect_callback *callback;
    void *user_data;
} Listing;

static const char *as_option_value(Arena *arena, const YamlNode *value) {
    if (value->kind != YAML_LIST) return str_copy(arena, yaml_text(value)).data;
    Text text = {.arena = arena};
    for (size_t i = 0; i < value->count; i++)
        text_printf(&text, "%s%.*s", i ? "," : "", STR_ARG(yaml_text(&value->items[i])));
    return text_str(&text).data;
}

static void list_effects(Call *call, void *arguments) {
    const Listing *listing = arguments;
    if (!call_require(call, listing->callback, "effects are listed to a callback")) return;
    BuiltInEffects effects = built_in_effects(call->arena, call->context->files);
    for (size_t i = 0; i < effects.count; i++) {
        const YamlNode *description = effects.items[i].description, *declared = yaml_find(description, "parameters");
        pn_parameter *parameters = NEW_ARRAY(call->arena, pn_parameter, declared->count);
        for (size_t k = 0; k < declared->count; k++)
            parameters[k] =
                (pn_parameter){as_option_value(call->arena, &declared->items[2 * k]),
                               as_option_value(call->arena, effect_parameter_default(&declared->items[2 * k + 1]))};
        pn_effect_info info = {effects.items[i].name.data,
                               as_option_value(call->arena, yaml_find(description, "summary")), parameters,
                               declared->count, yaml_find(description, "depthTexture")};
        listing->callback(&info, listing->user_data);
    }
}

pn_status pn_list_effects(pn_context *context, pn_effect_callback *callback, void *user_data) {
    return call_run(context, list_effects, &(Listing){callback, user_data});
}

typedef struct PictureRequest {
    Str path, place;
    pn_scene *scene;
    bool has_alpha;
} PictureRequest;

static bool is_transparent_anywhere(const Texture *texture) {
    for (size_t i = 0; i < (size_t)texture->width * texture->height; i++)
        if (texture->is_float ? ((const float *)texture->texels)[4 * i + 3] < 1
                              : texture->texels[4 * i + 3] < UINT8_MAX)
            return true;
    return false;
}

// The camera draws nothing, and its first effect copies the picture in.
static void stage_picture(pn_scene *handle, const Texture *texture, Diags *diags) {
    Scene *scene = handle->scene;
    scene->width = texture->width;
    scene->height = texture->height;
    scene->samples = 1;
    scene->has_sky = false;
    scene->is_linear |= texture->is_float;
    scene->camera->is_hdr = texture->is_float;
    const Shader *shader =
        assets_shader(&handle->assets, (AssetName){STR(LIBRARY_EFFECT_FOLDER), STR("Picture.shader")}, diags);
    Blit *blit = NEW(scene->arena, Blit);
    *blit = (Blit){scene_add_material(scene, STR("picture"), shader), EVERY_PASS, IMAGE_SOURCE, IMAGE_RESULT};
    TextureUse use = {texture, TEXTURE_POINT, {TEXTURE_CLAMP, TEXTURE_CLAMP}, {1, 1}};
    sheet_set_texture(scene->arena, &blit->properties, STR("_Picture"), &use, (Span){0}, diags);
    PUSH(scene->arena, scene->camera->effects, (Effect){.blits = {blit, 1, 1}});
    handle->shows_picture = true;
}

static void load_picture(Call *call, void *arguments) {
    PictureRequest *request = arguments;
    if (!call_require(call, request->path.length, "the picture's path is empty")) return;
    admit_place(call, request->place);
    admit_asset(call, request->path);
    pn_scene *scene = create_scene(call->context, request->place);
    project_settings_apply(scene->scene, &scene->assets, &call->diags);
    // Its .meta could resize it. Floats keep their numbers in either colour space.
    PictureSettings as_it_is = {
        {.no_mipmaps = true, .is_data = path_ends_with_any(request->path, (const char *[]){".exr", ".hdr", NULL})}};
    const Texture *texture =
        assets_texture(&scene->assets, &(AssetName){.text = request->path}, 1, &as_it_is, &call->diags);
    assets_finish(&scene->assets, &call->diags);
    if (!texture_is_usable(texture)) {
        call->least_status = PN_BAD_INPUT;
        discard_after_call(call, scene);
        return;
    }
    stage_picture(scene, texture, &call->diags);
    request->scene = scene;
    request->has_alpha = is_transparent_anywhere(texture);
}

pn_status pn_scene_load_picture(pn_context *context, const char *path, const char *place, pn_scene **scene,
                                bool *has_alpha) {
    PictureRequest request = {str_from(path), str_from(place ? place : ".")};
    pn_status status = call_run(context, load_picture, &request);
    *scene = request.scene;
    if (has_alpha) *has_alpha = request.has_alpha;
    return status;
}
