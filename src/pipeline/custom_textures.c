// Each layer is drawn on a canvas that lasts, and then copied to the texture. So a material may read the texture that
// it draws, as if it were double-buffered.
#include "pipeline/custom_textures.h"

#include "base/limits.h"
#include "pipeline/blits.h"

typedef struct Update {
    Recorder *recorder;
    const CustomTexture *custom;
    const Texture *texture;
    const View *view;
} Update;

static const Texture *layer_canvas(Pipeline *pipeline, const CustomTexture *custom, uint32_t layer) {
    TargetKey key = target_like("custom texture", custom->use.texture);
    key.owner = custom;
    key.number = layer;
    return targets_get(&pipeline->targets, key);
}

static const Texture *canvas_of(const Update *update, uint32_t layer) {
    return layer_canvas(update->recorder->pipeline, update->custom, layer);
}

static void publish(const Update *update) {
    Recorder *recorder = update->recorder;
    for (uint32_t layer = 0; layer < update->texture->layers; layer++)
        record_copy(recorder, update->view, clamped_use(canvas_of(update, layer), TEXTURE_POINT),
                    (Destination){update->texture, .layer = layer});
    recorder_fill_levels(recorder, update->texture);
}

static void set_vector(const Update *update, Sheet *values, Str name, Vec4 vector) {
    recorder_set_numbers(update->recorder, values, name, (Numbers){&vector.x, 4, 4});
}

// What UnityCustomRenderTexture.cginc declares, but for the zones.
static Sheet *values_of_layer(const Update *update, uint32_t layer) {
    const Texture *texture = update->texture;
    TextureShape shape = texture->import.shape;
    float depth = shape == SHAPE_3D ? (float)texture->layers : 1;
    Sheet *values = NEW(update->recorder->arena, Sheet);
    set_vector(update, values, STR("_CustomRenderTextureInfo"), (Vec4){texture->width, texture->height, depth, layer});
    set_vector(update, values, STR("CustomRenderTextureParameters"),
               (Vec4){update->custom->has_zones_in_texels, shape == SHAPE_3D ? ((float)layer + 0.5f) / depth : 0,
                      shape == SHAPE_3D});
    Str self = shape == SHAPE_3D     ? STR("_SelfTexture3D")
               : shape == SHAPE_CUBE ? STR("_SelfTextureCube")
                                     : STR("_SelfTexture2D");
    recorder_set_texture(update->recorder, values, self, update->custom->use);
    return values;
}

static void initialise(const Update *update) {
    const CustomTexture *custom = update->custom;
    const Texture *picture = custom->initial_texture.texture;
    Recorder *recorder = update->recorder;
    if (picture && picture->import.shape != SHAPE_2D)
        diag_report(recorder->diags, DIAG_UNSUPPORTED, custom->span,
                    "a Custom Render Texture can start from a 2D texture only");
    for (uint32_t layer = 0; layer < update->texture->layers; layer++) {
        Sheet *values = values_of_layer(update, layer);
        Blit blit = {custom->initial_material, 0, .span = custom->span};
        if (!blit.material) {
            blit.material = pipeline_material(recorder->pipeline, OWN_TINT);
            set_vector(update, values, STR("_Color"), custom->initial_color);
            if (picture) recorder_set_texture(recorder, values, STR("_MainTex"), custom->initial_texture);
        }
        record_blit(recorder, update->view, &blit, values, (Destination){canvas_of(update, layer), .clears = true});
    }
    publish(update);
}

static void record_zone(const Update *update, uint32_t number, uint32_t layer) {
    const CustomTexture *custom = update->custom;
    const UpdateZone *zone = &custom->zones.items[number];
    Sheet *values = values_of_layer(update, layer);
    set_vector(update, values, STR("CustomRenderTextureCenters"), vec4_from(zone->center, 0));
    set_vector(update, values, STR("CustomRenderTextureSizesAndRotations"), vec4_from(zone->size, zone->rotation));
    set_vector(update, values, STR("CustomRenderTexturePrimitiveIDs"), (Vec4){(Word){.u = number}.f});
    record_blit(update->recorder, update->view, &(Blit){custom->material, zone->pass, .span = custom->span}, values,
                (Destination){canvas_of(update, layer), .mesh = OWN_ZONE});
}

static void record_zones(const Update *update) {
    const CustomTexture *custom = update->custom;
    bool is_cube = update->texture->import.shape == SHAPE_CUBE;
    for (uint32_t number = 0; number < custom->zones.count; number++) {
        if (number && custom->zones.items[number].sees_earlier_zones) publish(update);
        for (uint32_t layer = 0; layer < update->texture->layers; layer++)
            if (!is_cube || !(custom->kept_faces >> layer & 1)) record_zone(update, number, layer);
    }
    publish(update);
}

static bool is_due(Occasion occasion, bool is_first) {
    return occasion == OCCASION_EVERY_FRAME || (occasion == OCCASION_ONCE && is_first);
}

static bool period_has_passed(const Scene *scene, double period) {
    return !(period > 0) || floor(scene->time / period) != floor((scene->time - scene->frame_time) / period);
}

static void record_texture(Recorder *recorder, const void *data) {
    const CustomTexture *custom = data;
    const Scene *scene = recorder->scene;
    const Texture *texture = custom->use.texture;
    Update update = {recorder, custom, texture, recorder_main_view(recorder)};
    recorder->steps.purpose = "Custom Render Texture";
    bool is_first = false;
    for (uint32_t layer = 0; layer < texture->layers; layer++)
        is_first |= targets_is_new(&recorder->pipeline->targets, canvas_of(&update, layer));
    if (is_due(custom->initialises, is_first)) initialise(&update);
    if (custom->material && is_due(custom->updates, is_first) && (is_first || period_has_passed(scene, custom->period)))
        record_zones(&update);
}

// `is_met` ends cycles, and the limit on their number bounds the depth.
static bool update_after_inputs(Pipeline *pipeline, const Scene *scene, const CustomTexture *custom, bool *is_met) {
    if (!custom || is_met[custom->index]) return true;
    is_met[custom->index] = true;
    const Material *materials[] = {custom->initial_material, custom->material};
    bool is_sound =
        update_after_inputs(pipeline, scene, scene_custom_texture(scene, custom->initial_texture.texture), is_met);
    for (size_t i = 0; i < COUNT_OF(materials); i++)
        for (size_t k = 0; is_sound && materials[i] && k < materials[i]->properties.settings.count; k++) {
            const Texture *input = materials[i]->properties.settings.items[k]->texture.texture;
            is_sound = update_after_inputs(pipeline, scene, scene_custom_texture(scene, input), is_met);
        }
    return is_sound && recorder_submit(recorder_record(pipeline, scene, record_texture, custom));
}

// False, after a diagnostic, for one that would take too many draws.
static bool reserve(Pipeline *pipeline, const Scene *scene, const CustomTexture *custom) {
    const Texture *texture = custom->use.texture;
    if (MAX(custom->zones.count, 1) * texture->layers > LIMIT_CUSTOM_TEXTURE_DRAWS) {
        diag_report(pipeline->diags, DIAG_LIMIT, custom->span,
                    "a Custom Render Texture's zones times its layers may be at most %d", LIMIT_CUSTOM_TEXTURE_DRAWS);
        return false;
    }
    pipeline_reserve(pipeline, scene, texture);
    for (uint32_t layer = 0; layer < texture->layers; layer++)
        pipeline_reserve(pipeline, scene, layer_canvas(pipeline, custom, layer));
    return true;
}

bool custom_textures_update(Pipeline *pipeline, const Scene *scene) {
    bool *is_met = NEW_ARRAY(pipeline->frame_arena, bool, scene->custom_textures.count);
    for (size_t i = 0; i < scene->custom_textures.count; i++)
        is_met[i] = !reserve(pipeline, scene, scene->custom_textures.items[i]);
    for (size_t i = 0; i < scene->custom_textures.count; i++)
        if (!update_after_inputs(pipeline, scene, scene->custom_textures.items[i], is_met)) return false;
    return true;
}
