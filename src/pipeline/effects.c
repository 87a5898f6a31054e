#include "pipeline/effects.h"

#include "pipeline/immediate.h"

typedef struct Image {
    TextureUse use;
    bool is_written; // otherwise it is cleared first, so that nothing of an earlier frame shows
} Image;

static TargetKey image_key(const Effect *effect, size_t index, const Texture *source) {
    const EffectImage *declared = &effect->images.items[index];
    TargetKey key = target_like("effect image", source);
    key.owner = declared->is_kept ? effect : NULL;
    key.number = index;
    key.width = MAX(key.width / MAX(declared->divisor, 1), 1);
    key.height = MAX(key.height / MAX(declared->divisor, 1), 1);
    if (declared->format) key.format = declared->format;
    return key;
}

void effects_reserve(Pipeline *pipeline, const Scene *scene, const Camera *camera, const Texture *canvas) {
    for (size_t i = 0; i < camera->effects.count; i++) {
        const Effect *effect = &camera->effects.items[i];
        for (size_t k = 0; k < effect->images.count; k++)
            if (effect->images.items[k].is_kept)
                pipeline_reserve(pipeline, scene, targets_get(&pipeline->targets, image_key(effect, k, canvas)));
    }
}

static Image own_image(Recorder *recorder, const View *view, const Effect *effect, size_t index,
                       const Texture *source) {
    const EffectImage *declared = &effect->images.items[index];
    Targets *targets = &recorder->pipeline->targets;
    const Texture *texture = targets_get(targets, image_key(effect, index, source));
    if (declared->is_kept && targets_is_new(targets, texture))
        record_copy(recorder, view, clamped_use(source, TEXTURE_BILINEAR), (Destination){texture});
    return (Image){clamped_use(texture, declared->filter), declared->is_kept};
}

static Sheet values_of(Recorder *recorder, const Blit *blit, const Image *images) {
    Sheet values = {0};
    recorder_set_texture(recorder, &values, STR("_MainTex"), images[blit->from].use);
    for (size_t i = 0; i < blit->inputs.count; i++)
        recorder_set_texture(recorder, &values, blit->inputs.items[i].property,
                             images[blit->inputs.items[i].image].use);
    for (size_t i = 0; i < blit->properties.settings.count; i++)
        map_set(recorder->arena, &values.by_name, blit->properties.settings.items[i]->name,
                blit->properties.settings.items[i]);
    return values;
}

static void clear_if_unwritten(Recorder *recorder, Image *image) {
    if (!image->is_written)
        steps_begin_pass(&recorder->steps, &(RenderPass){{recorder_cleared(recorder, image->use.texture, 1, (Vec4){0})},
                                                         .name = "Clear"});
    image->is_written = true;
}

static void record_effect(Recorder *recorder, const View *view, const Effect *effect, const Texture *source,
                          const Texture *result) {
    Image *images = NEW_ARRAY(recorder->arena, Image, IMAGE_FIRST_OWN + effect->images.count);
    images[IMAGE_SOURCE] = (Image){clamped_use(source, TEXTURE_BILINEAR), true};
    images[IMAGE_RESULT] = (Image){clamped_use(result, TEXTURE_BILINEAR)};
    for (size_t i = 0; i < effect->images.count; i++)
        images[IMAGE_FIRST_OWN + i] = own_image(recorder, view, effect, i, source);
    for (const Blit *blit = effect->blits.items; blit < effect->blits.items + effect->blits.count; blit++) {
        clear_if_unwritten(recorder, &images[blit->from]);
        for (size_t i = 0; i < blit->inputs.count; i++)
            clear_if_unwritten(recorder, &images[blit->inputs.items[i].image]);
        Destination to = {images[blit->to].use.texture, .clears = !images[blit->to].is_written};
        images[blit->to].is_written = true;
        Sheet values = values_of(recorder, blit, images);
        if (blit->material)
            record_blit(recorder, view, blit, &values, to);
        else
            record_copy(recorder, view, sheet_find(&values, STR("_MainTex"))->texture, to);
    }
    clear_if_unwritten(recorder, &images[IMAGE_RESULT]);
}

typedef struct ScriptedEffect {
    const Recorder *recorder;
    uint32_t script;
    const Texture *source;
    Surface result;
} ScriptedEffect;

static void call_script(void *data) {
    const ScriptedEffect *effect = data;
    Pipeline *pipeline = effect->recorder->pipeline;
    const Hooks *hooks = pipeline->hooks;
    const Surface *result = &effect->result;
    if (!hooks || !hooks->render_image(hooks->data, result->view->camera, effect->script, effect->source, result))
        immediate_blit(pipeline, effect->recorder->scene, result, clamped_use(effect->source, TEXTURE_POINT),
                       &(Blit){0});
}

static void record_scripted_effect(Recorder *recorder, ScriptedEffect effect) {
    clear_if_unwritten(recorder, &(Image){{effect.result.color}});
    steps_call(&recorder->steps, call_script, arena_copy(recorder->arena, &effect, 1, sizeof effect));
}

const Texture *effects_record(Recorder *recorder, const View *view, const Texture *source, bool follow_opaque) {
    const Camera *camera = view->camera;
    TargetKey key = target_like("effect result", source);
    for (const Effect *effect = camera->effects.items; effect < camera->effects.items + camera->effects.count;
         effect++) {
        if (effect->follows_opaque != follow_opaque) continue;
        key.number ^= 1;
        const Texture *result = targets_get(&recorder->pipeline->targets, key);
        if (effect->script)
            record_scripted_effect(recorder, (ScriptedEffect){recorder, effect->script, source, {view, result}});
        else
            record_effect(recorder, view, effect, source, result);
        source = result;
    }
    return source;
}

bool camera_has_effects(const Camera *camera, bool follow_opaque) {
    for (size_t i = 0; i < camera->effects.count; i++)
        if (camera->effects.items[i].follows_opaque == follow_opaque) return true;
    return false;
}
