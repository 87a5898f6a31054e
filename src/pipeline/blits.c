#include "pipeline/blits.h"

#include "pipeline/lens.h"
#include "pipeline/render_formats.h"

static void begin(Recorder *recorder, const View *camera, Destination to, const char *name) {
    // GL.LoadOrtho's, which sees from 0 to 1.
    static const Mat4 projection = {{{2, 0, 0, -1}, {0, -2, 0, 1}, {0, 0, 1 / 101.0f, 100 / 101.0f}, {0, 0, 0, 1}}};
    View *view = recorder_copy_view(recorder, camera);
    view->frame.view = view->frame.inverse_view = MAT4_IDENTITY;
    view->frame.projection_params.x = -1;
    view->frame.sample_count.x = (float)to.samples;
    frame_set_projection(&view->frame, &projection);
    view->features &= ~FEATURE_UNITY_SINGLE_PASS_STEREO;
    view->is_upright = false;
    view->occlusion_pixels = 0;
    view->lacking_channels = render_lacking_channels(to.texture);
    recorder->view = view;
    RenderPass pass = {.area = to.area, .name = name};
    ColorAttachment target = recorder_cleared(recorder, to.texture, MAX(to.samples, 1), (Vec4){0});
    target.clear = to.clears;
    target.layer = to.layer;
    if (to.texture->render_format == RENDER_DEPTH)
        pass.depth = (DepthAttachment){target.texture, to.clears, .layer = to.layer};
    else
        pass.colors[0] = target;
    steps_begin_pass(&recorder->steps, &pass);
}

// Adds what the blit has drawn so far to its values.
static void grab(Recorder *recorder, const Pass *pass, Sheet *values, const Texture *target) {
    Str name = pass_grab_texture(pass);
    TargetKey key = target_like("blit grab", target);
    key.number = hash_bytes(name.data, name.length);
    TextureUse use = clamped_use(targets_get(&recorder->pipeline->targets, key), TEXTURE_BILINEAR);
    recorder_spend(recorder, EXPENSE_DRAWS, DRAWS_OF_A_GRAB);
    steps_grab(&recorder->steps, recorder_target(recorder, use.texture, 1));
    recorder_set_texture(recorder, values, name, use);
}

void record_blit(Recorder *recorder, const View *camera, const Blit *blit, Sheet *values, Destination to) {
    begin(recorder, camera, to, "Blit");
    Subject subject = {recorder_use(recorder, blit->material, PATH_FORWARD), pipeline_mesh(recorder->pipeline, to.mesh),
                       object_uniforms(&MAT4_IDENTITY), .overrides = values};
    const SubShader *subshader = subject.use->technique->subshader;
    size_t count = subshader ? subshader->passes.count : 0;
    bool is_one = blit->pass != EVERY_PASS && !subject.use->is_broken;
    if (is_one && (size_t)blit->pass >= count) {
        diag_report(recorder->diags, DIAG_BAD_VALUE, blit->span,
                    "the shader '%.*s' has no pass %d: it has %zu, counted from 0",
                    STR_ARG(blit->material->shader->name), blit->pass, count);
        recorder_break(recorder, subject.use);
    }
    for (size_t i = 0; i < count; i++) {
        if (is_one && i != (size_t)blit->pass) continue;
        if (subshader->passes.items[i].kind != PASS_GRAB)
            recorder_draw_pass(recorder, &subject, i, 0);
        else if (to.texture->render_format != RENDER_DEPTH && !to.layer)
            grab(recorder, &subshader->passes.items[i], values, to.texture);
    }
}

static bool is_plain_copy(const Recorder *recorder, const TextureUse *from, const Destination *to) {
    const Texture *a = from->texture, *b = to->texture;
    bool is_linear = recorder->scene->is_linear;
    return a->render_format == b->render_format &&
           render_pixel_format(a, is_linear) == render_pixel_format(b, is_linear) && a->width == b->width &&
           a->height == b->height && a->import.shape == SHAPE_2D && b->import.shape == SHAPE_2D && to->samples <= 1 &&
           (!to->area.width || (to->area.width == b->width && to->area.height == b->height)) && from->tiling[0] == 1 &&
           from->tiling[1] == 1 && from->offset[0] == 0 && from->offset[1] == 0;
}

void record_copy(Recorder *recorder, const View *camera, TextureUse from, Destination to) {
    enum { COPY_COLOR, COPY_DEPTH };
    if (from.texture && is_plain_copy(recorder, &from, &to)) {
        steps_copy(&recorder->steps, recorder_target(recorder, to.texture, 1),
                   recorder_target(recorder, from.texture, 1));
        return;
    }
    Sheet values = {0};
    recorder_set_texture(recorder, &values, STR("_MainTex"), from);
    to.clears |= render_lacking_channels(to.texture) != 0;
    begin(recorder, camera, to, "Copy");
    Subject subject = recorder_own_subject(recorder, OWN_COPY, OWN_SCREEN, &MAT4_IDENTITY);
    subject.overrides = &values;
    recorder_draw_pass(recorder, &subject, to.texture->render_format == RENDER_DEPTH ? COPY_DEPTH : COPY_COLOR, 0);
}
