#include "pipeline/forward.h"

#include "base/limits.h"
#include "pipeline/projectors.h"
#include "pipeline/reflections.h"

static const Texture *grab_texture(const Shot *shot, const Pass *pass) {
    const Setting *setting = sheet_find(&shot->recorder->pipeline->screen_textures, pass_grab_texture(pass));
    return setting ? setting->texture.texture : NULL;
}

// False past the limit.
static bool declare_grab(Shot *shot, const Pass *pass) {
    Recorder *recorder = shot->recorder;
    Str name = pass_grab_texture(pass);
    if (map_get(&shot->grabs, name)) return true;
    if (shot->grabs.count == LIMIT_GRAB_NAMES) {
        diag_report(recorder->diags, DIAG_LIMIT, pass->span, "a camera may grab into at most %d textures",
                    LIMIT_GRAB_NAMES);
        return false;
    }
    const Texture *model = shot->canvas->colors[0];
    const Texture *texture =
        shot_texture(shot, "grab", hash_bytes(name.data, name.length), model->render_format, model->import.is_data);
    pipeline_publish(recorder->pipeline, name, texture, TEXTURE_BILINEAR);
    map_set(recorder->arena, &shot->grabs, name, NEW(recorder->arena, bool));
    return true;
}

static void declare_grabs_of(Shot *shot, MaterialUse *use, const Technique *technique) {
    for (size_t i = 0; technique && i < technique->passes.count; i++) {
        const TechniquePass *step = &technique->passes.items[i];
        if (step->mode == MODE_GRAB && material_draws_pass(use->material, step->pass) &&
            !declare_grab(shot, step->pass))
            recorder_break(shot->recorder, use);
    }
}

void forward_declare_grabs(Shot *shot) {
    for (size_t i = 0; i < shot->recorder->uses.list.count; i++) {
        MaterialUse *use = shot->recorder->uses.list.items[i];
        declare_grabs_of(shot, use, shot_technique(shot, use));
    }
}

// One without a name grabs each time that it is met, and a named one only the first time.
static void record_grab(Shot *shot, const MaterialUse *use, const Pass *pass) {
    bool *is_taken = map_get(&shot->grabs, pass_grab_texture(pass));
    if (!is_taken || (*is_taken && pass->target.length) || !material_draws_pass(use->material, pass)) return;
    *is_taken = pass->target.length;
    if (++shot->recorder->grab_count > LIMIT_GRABS)
        allowance_refuse(&shot->recorder->pipeline->allowance, LIMIT_GRABS, "grabs for one camera; name the GrabPass");
    recorder_spend(shot->recorder, EXPENSE_DRAWS, DRAWS_OF_A_GRAB);
    steps_grab(&shot->recorder->steps, recorder_target(shot->recorder, grab_texture(shot, pass), 1));
    shot->color_pass = shot->recorder->steps.open;
}

static void draw_lit(Shot *shot, Subject *subject, const Pass *pass, FrameLight *light, uint32_t features) {
    subject->values.blocks[BLOCK_LIGHT] = light ? &light->uniforms : NULL;
    subject->light = light ? light->light : NULL;
    unsigned reads = recorder_draw(shot->recorder, subject, pass, features);
    if (light && (features & light->shadow_features) && (reads & READS_SHADOWS)) light->has_readers = true;
}

static uint32_t shadows_on(const QueuedObject *queued, const FrameLight *light) {
    return light && !queued->object->ignores_shadows && queued->queue <= LAST_OPAQUE_QUEUE ? light->shadow_features : 0;
}

static void record_object(Shot *shot, const QueuedObject *queued) {
    const Technique *technique = shot_technique(shot, queued->use);
    if (!technique || (technique->deferred && queued->queue <= LAST_OPAQUE_QUEUE)) return;
    uint32_t baked;
    Subject subject = shot_subject(shot, queued, &baked);
    Bounds bounds = object_bounds(queued->object);
    const Illumination *lit = lighting_illuminate(&shot->lighting, queued->object, &bounds, technique->needs);
    LightMode passed_over =
        lit->is_lightmapped && technique->has_lightmapped_passes ? MODE_VERTEX : MODE_VERTEX_LIGHTMAPPED;
    subject.values.blocks[BLOCK_REFLECTION] = reflections_at(shot->reflector, queued->object, &bounds);
    for (size_t i = 0; i < technique->passes.count; i++) {
        const Pass *pass = technique->passes.items[i].pass;
        LightMode mode = technique->passes.items[i].mode;
        subject.values.blocks[BLOCK_AMBIENT] = mode == MODE_FORWARD_BASE  ? &lit->base
                                               : mode == MODE_FORWARD_ADD ? NULL
                                                                          : &lit->vertex;
        recorder_spend(shot->recorder, EXPENSE_TESTS, 1); // even a pass that draws nothing takes time
        if (mode == MODE_GRAB) {
            record_grab(shot, queued->use, pass);
        } else if (mode == MODE_FORWARD_BASE) {
            uint32_t per_vertex = lit->has_vertex_lights ? FEATURE_VERTEXLIGHT_ON : 0;
            draw_lit(shot, &subject, pass, lit->main,
                     FEATURE_DIRECTIONAL | baked | per_vertex | shadows_on(queued, lit->main));
        } else if (mode == MODE_FORWARD_ADD) {
            for (size_t k = 0; k < lit->added.count; k++) {
                FrameLight *added = lit->added.items[k];
                draw_lit(shot, &subject, pass, added, added->features | shadows_on(queued, added));
            }
        } else if (mode != passed_over) {
            draw_lit(shot, &subject, pass, lit->main, lit->is_lightmapped ? baked : 0);
        }
    }
}

static void record_objects(Shot *shot, size_t first, size_t end) {
    const QueuedObject *queued = shot->order.items;
    Recorder *recorder = shot->recorder;
    RESERVE(recorder->arena, recorder->steps.open->draws, recorder->steps.open->draws.count + end - first + 1);
    for (size_t i = first; i < end; i++) {
        draw_order_prefetch(&shot->order, i);
        record_object(shot, &queued[i]);
        if (i >= shot->opaque_count) projectors_record_over(shot, &queued[i]);
    }
}

static void record_sky(Shot *shot) {
    Recorder *recorder = shot->recorder;
    const Material *material = shot->camera->skybox ? shot->camera->skybox : shot->scene->skybox;
    if (shot->camera->clearing != CLEAR_TO_SKY || !(shot->scene->has_sky || shot->camera->skybox)) return;
    if (!material) material = pipeline_material(recorder->pipeline, OWN_SKY);
    Subject subject = {recorder_use(recorder, material, shot->path), .uniforms = skybox_placement(&shot->lens),
                       .values.blocks[BLOCK_LIGHT] = &shot->lighting.sun};
    const Technique *technique = subject.use->technique;
    declare_grabs_of(shot, subject.use, technique);
    View *view = recorder_copy_view(recorder, &shot->view);
    view->occlusion_pixels = 0;
    skybox_change_frame(&view->frame, &shot->lens);
    recorder->view = view;
    for (size_t i = 0; i < technique->passes.count; i++) {
        const TechniquePass *step = &technique->passes.items[i];
        subject.mesh = skybox_mesh(&recorder->pipeline->skybox, i, technique->passes.count);
        if (step->mode == MODE_GRAB)
            record_grab(shot, subject.use, step->pass);
        else if (step->mode != MODE_FORWARD_ADD && step->mode != MODE_VERTEX_LIGHTMAPPED)
            recorder_draw(recorder, &subject, step->pass,
                          step->mode == MODE_FORWARD_BASE ? FEATURE_DIRECTIONAL | FEATURE_LIGHTPROBE_SH : 0);
    }
}

void forward_record_opaque(Shot *shot) {
    shot_open_canvas(shot);
    record_objects(shot, 0, shot->opaque_count);
    projectors_record_over_opaque(shot, true);
    record_sky(shot);
}

void forward_record_transparent(Shot *shot) {
    shot_open_canvas(shot);
    projectors_record_over_opaque(shot, false);
    record_objects(shot, shot->opaque_count, shot->order.count);
}
