#include "pipeline/depth_textures.h"

#include "pipeline/batches.h"
#include "pipeline/shadows.h"

static const Texture *normals_texture(const Shot *shot) {
    return shot_texture(shot, "depth normals", 0, RENDER_ARGB32, true);
}

void depth_textures_declare(Shot *shot) {
    Pipeline *pipeline = shot->recorder->pipeline;
    if (shot->camera->draws_depth_normals)
        pipeline_publish(pipeline, STR("_CameraDepthNormalsTexture"), normals_texture(shot), TEXTURE_BILINEAR);
    if (!shot->camera->draws_depth && shot->path != PATH_DEFERRED && !shadows_need_depth(shot, false)) return;
    shot->depth_texture = shot_texture(shot, "depth texture", 0, RENDER_DEPTH, true);
    pipeline_publish(pipeline, STR("_CameraDepthTexture"), shot->depth_texture, TEXTURE_POINT);
    pipeline_publish(pipeline, STR("_LastCameraDepthTexture"), shot->depth_texture, TEXTURE_POINT);
    // Soft particles would vanish without one.
    if (shot->scene->has_soft_particles && (shot->camera->draws_depth || shot->path == PATH_DEFERRED))
        shot->view.features |= FEATURE_SOFTPARTICLES_ON;
}

void record_caster(Recorder *recorder, const Subject *subject, uint32_t features) {
    MaterialUse *use = subject->use;
    const Pass *pass = techniques_caster(&recorder->pipeline->techniques, use->technique);
    if (!use->has_cast) diags_merge(recorder->diags, &use->technique->diags);
    use->has_cast = true;
    if (pass) recorder_draw(recorder, subject, pass, features);
}

// The G-buffer's depth is copied first, so only the objects that are drawn forward are left.
static void record_depth(Shot *shot) {
    Recorder *recorder = shot->recorder;
    DepthAttachment target = {recorder_target(recorder, shot->depth_texture, 1), .clear = shot->path != PATH_DEFERRED};
    if (shot->path == PATH_DEFERRED && shot->eye != 1) {
        recorder->steps.phase = PHASE_DEPTH_TEXTURES;
        steps_copy(&recorder->steps, target.texture, recorder_target(recorder, shot->canvas->depth, 1));
    }
    shot_begin_aside(shot, PHASE_DEPTH_TEXTURES, (RenderPass){.depth = target, .name = "Depth texture"});
    for (const QueuedObject *queued = shot->order.items; queued < shot->order.items + shot->opaque_count; queued++) {
        if (queued->use->technique->deferred) continue;
        Subject subject = queued_subject(recorder, queued);
        record_caster(recorder, &subject, FEATURE_SHADOWS_DEPTH);
    }
}

// Where nothing is drawn, the normal faces the camera and the depth is the far plane's.
static void record_normals(Shot *shot) {
    Recorder *recorder = shot->recorder;
    const Texture *depth = shot_texture(shot, "depth of normals", 0, RENDER_DEPTH, true);
    shot_begin_aside(shot, PHASE_DEPTH_TEXTURES,
                     (RenderPass){{recorder_cleared(recorder, normals_texture(shot), 1, (Vec4){0.5f, 0.5f, 1, 1})},
                                  {recorder_target(recorder, depth, 1), .clear = true, .discard = true},
                                  .name = "Depth and normals"});
    if (shot->path == PATH_DEFERRED) {
        Subject screen = recorder_own_subject(recorder, OWN_G_BUFFER_NORMALS, OWN_SCREEN, &MAT4_IDENTITY);
        recorder_draw_pass(recorder, &screen, 0, 0);
    }
    const Shader *shader = pipeline_material(recorder->pipeline, OWN_DEPTH_NORMALS)->shader;
    for (const QueuedObject *queued = shot->order.items; queued < shot->order.items + shot->opaque_count; queued++) {
        if (queued->use->technique->deferred) continue;
        const Technique *technique = shot_replacement(shot, queued->use, shader, STR("RenderType"));
        Subject subject = queued_subject(recorder, queued);
        if (technique && technique->passes.count) recorder_draw(recorder, &subject, technique->passes.items->pass, 0);
    }
}

void depth_textures_record(Shot *shot) {
    bool is_read = shot->camera->draws_depth || (shot->recorder->reads & READS_DEPTH) || shadows_need_depth(shot, true);
    is_read |= shot->path == PATH_DEFERRED && shot->camera->draws_depth_normals;
    if (shot->depth_texture && is_read) record_depth(shot);
    if (shot->camera->draws_depth_normals) record_normals(shot);
}
