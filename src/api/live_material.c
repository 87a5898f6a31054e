// The materials of a live scene, as an inspector shows, changes and saves them.
#include "api/live.h"

#include "api/export.h"
#include "api/output.h"
#include "assets/picture_edit.h"
#include "assets/texture_assets.h"
#include "assets/unity_material_write.h"
#include "scene/color.h"
#include "scene/inspector.h"

// These two give NULL after a diagnostic.
static Material *material_of(Call *call, const LiveCall *request) {
    const pn_scene *scene = request->live->scene;
    bool is_there = scene && request->material < scene->scene->materials.count;
    call_require(call, is_there, "the scene has no material of that number");
    return is_there ? scene->scene->materials.items[request->material] : NULL;
}

static Setting *texture_setting_of(Call *call, const LiveCall *request) {
    Material *material = material_of(call, request);
    if (!material) return NULL;
    Setting *setting = map_get(&material->properties.by_name, str_from(request->name));
    bool is_texture = setting && setting->property && property_is_texture(setting->property);
    return call_require(call, is_texture, "the material has no texture property of that name") ? setting : NULL;
}

static void describe_value(Arena *arena, json_t *object, const Assets *assets, const Setting *setting) {
    const TextureUse *use = &setting->texture;
    if (!property_is_texture(setting->property)) {
        json_put_floats(arena, object, "value", setting->numbers.items, setting->numbers.count);
        return;
    }
    json_put_floats(arena, object, "value", (float[]){use->tiling[0], use->tiling[1], use->offset[0], use->offset[1]},
                    4);
    if (!use->texture) return;
    json_t *texture = json_child(object, "texture", json_object());
    Str path = assets_picture_path(assets, use->texture);
    if (path.length) json_put(texture, "path", json_of_text(arena, path));
    json_put(texture, "width", json_integer(use->texture->width));
    json_put(texture, "height", json_integer(use->texture->height));
}

static void describe(Call *call, void *arguments) {
    LiveCall *request = arguments;
    const Material *material = material_of(call, request);
    if (!material) return;
    Arena *arena = call->arena;
    json_t *root = json_owned(arena, json_object());
    json_put(root, "queue", json_integer(material->queue));
    json_put_texts(arena, root, "keywords", material_keywords(arena, material, (StrList){0}));
    json_put(root, "editor", json_of_text(arena, material->shader ? material->shader->custom_editor : STR("")));
    json_t *properties = json_child(root, "properties", json_array());
    for (size_t i = 0; i < material->properties.settings.count; i++) {
        const Setting *setting = material->properties.settings.items[i];
        if (!setting->property) continue;
        json_t *object = json_push(properties, json_object());
        export_describe_property(arena, object, setting->property);
        describe_value(arena, object, &request->live->scene->assets, setting);
    }
    live_answer(request, root);
}

pn_status pn_live_describe_material(pn_live *live, size_t material, const char **json) {
    return live_run(describe, &(LiveCall){live, material}, json);
}

// As its picture looked: the importer has moved a normal map's x to alpha, and floats are linear light.
static Pixel shown_color(const Texture *texture, Pixel texel) {
    if (texture->import.is_normal_map) return (Pixel){texel[3], texel[1], 1, 1};
    for (int channel = 0; texture->is_float && channel < 3; channel++)
        texel[channel] = linear_to_gamma(texel[channel]);
    return texel;
}

static void draw_thumbnail(Call *call, void *arguments) {
    enum { SIDE = 96 };
    LiveCall *request = arguments;
    const Setting *setting = texture_setting_of(call, request);
    const Texture *texture = setting ? setting->texture.texture : NULL;
    if (!texture || !texture->texels) return;
    uint32_t index = 0;
    while (index + 1 < texture->level_count && texture_level(texture, index + 1).width >= SIDE)
        index++;
    TextureLevel level = texture_level(texture, index);
    Picture layer = {level.width, level.height, 4, texture->is_float,
                     (void *)(texture->texels + texture_level_start(texture, index))};
    Picture small = picture_resized(call->arena, &layer, MIN(level.width, SIDE), MIN(level.height, SIDE), true);
    Picture shown = picture_blank(call->arena, small.width, small.height, false);
    for (size_t y = 0; y < small.height; y++) {
        size_t row = shape_is_cube(texture->import.shape) ? y : small.height - 1 - y;
        for (size_t x = 0; x < small.width; x++)
            picture_put(&shown, y * small.width + x, shown_color(texture, picture_get(&small, row * small.width + x)));
    }
    output_succeeded(call, STR("a thumbnail"), png_encode(request->live->answer_arena, &shown, &request->answer));
}

pn_status pn_live_thumbnail(pn_live *live, size_t material, const char *name, const void **png, size_t *size) {
    LiveCall request = {live, material, name};
    pn_status status = live_run(draw_thumbnail, &request, NULL);
    *png = request.answer.data;
    *size = request.answer.length;
    return status;
}

static TextureUse load_picture(Call *call, Assets *assets, const Property *property, const char *path) {
    TextureUse use = DEFAULT_TEXTURE_USE;
    AssetName name = {.text = str_from(path)};
    admit_asset(call, name.text);
    PictureSettings settings = assets_picture_settings(assets, name, &call->diags, &use);
    if (property->type != PROPERTY_ANY) settings.import.shape = property_shape(property);
    if (!assets_meta(assets, assets_path(assets, name), &call->diags))
        settings.import.is_normal_map =
            property_drawer(property, "Normal") || str_is(property->default_texture, "bump");
    use.texture = assets_texture(assets, &name, 1, &settings, &call->diags);
    assets_finish(assets, &call->diags);
    return use;
}

static void set_picture(Call *call, void *arguments) {
    const LiveCall *request = arguments;
    const Setting *setting = texture_setting_of(call, request);
    if (!setting) return;
    pn_scene *scene = request->live->scene;
    TextureUse use =
        request->path ? load_picture(call, &scene->assets, setting->property, request->path) : DEFAULT_TEXTURE_USE;
    if (call->diags.error_count) return;
    memcpy(use.tiling, setting->texture.tiling, sizeof use.tiling);
    memcpy(use.offset, setting->texture.offset, sizeof use.offset);
    Material *material = material_of(call, request);
    sheet_set_texture(scene->arena, &material->properties, setting->name, &use, (Span){0}, &call->diags);
    inspector_follow_edit(scene->arena, material, setting->name);
}

pn_status pn_live_set_picture(pn_live *live, size_t material, const char *name, const char *path) {
    return live_run(set_picture, &(LiveCall){live, material, name, path}, NULL);
}

static void set_placement(Call *call, void *arguments) {
    const LiveCall *request = arguments;
    Setting *setting = texture_setting_of(call, request);
    if (!setting) return;
    memcpy(setting->texture.tiling, request->numbers, sizeof setting->texture.tiling);
    memcpy(setting->texture.offset, request->numbers + 2, sizeof setting->texture.offset);
    setting->is_moved = true;
}

pn_status pn_live_set_placement(pn_live *live, size_t material, const char *name, const float tiling_and_offset[4]) {
    return live_run(set_placement, &(LiveCall){live, material, name, .numbers = tiling_and_offset}, NULL);
}

static void save(Call *call, void *arguments) {
    const LiveCall *request = arguments;
    const Material *material = material_of(call, request);
    if (material && call_require(call, !request->path || *request->path, "the material's path is empty"))
        unity_material_save(&request->live->scene->assets, call->arena, material, str_from(request->path),
                            &call->diags);
}

pn_status pn_live_save_material(pn_live *live, size_t material, const char *path) {
    return live_run(save, &(LiveCall){live, material, .path = path}, NULL);
}
