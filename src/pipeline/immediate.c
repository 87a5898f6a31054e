#include "pipeline/immediate.h"

#include "pipeline/cameras.h"
#include "pipeline/lens.h"
#include "pipeline/render_formats.h"
#include "scene/color.h"

typedef struct Order {
    const Surface *to;
    TextureUse from;
    const Blit *blit;
    const LooseDraw *draw;
    const Vec4 *color;
    bool clears_depth;
} Order;

static View *view_for(const Recorder *recorder, const Surface *surface) {
    return surface->view ? recorder_copy_view(recorder, surface->view) : recorder_main_view(recorder);
}

static void record_ordered_blit(Recorder *recorder, const void *data) {
    const Order *order = data;
    const View *view = view_for(recorder, order->to);
    Destination to = {order->to->color, order->to->samples};
    Sheet values = {0};
    if (order->from.texture) recorder_set_texture(recorder, &values, STR("_MainTex"), order->from);
    recorder->steps.phase = PHASE_EFFECTS;
    if (order->blit->material)
        record_blit(recorder, view, order->blit, &values, to);
    else
        record_copy(recorder, view, order->from, to);
    recorder_fill_levels(recorder, to.texture);
}

static void open_surface(Recorder *recorder, const Order *order, const char *name) {
    const Surface *to = order->to;
    const Texture *depth = to->color->render_format == RENDER_DEPTH ? to->color : to->depth;
    uint32_t samples = MAX(to->samples, 1);
    if (!depth && !to->color->lacks_depth)
        depth = targets_get(&recorder->pipeline->targets, (TargetKey){"immediate depth", to->color, 0, to->color->width,
                                                                      to->color->height, RENDER_DEPTH});
    RenderPass pass = {.name = name};
    if (depth != to->color) {
        Vec4 color = order->color ? color_in_space(*order->color, recorder->scene->is_linear) : (Vec4){0};
        pass.colors[0] = recorder_cleared(recorder, to->color, samples, color);
        pass.colors[0].clear = order->color;
    }
    if (depth) pass.depth = (DepthAttachment){recorder_target(recorder, depth, samples), order->clears_depth};
    recorder->steps.phase = PHASE_EFFECTS;
    steps_begin_pass(&recorder->steps, &pass);
}

static void record_clearing(Recorder *recorder, const void *data) {
    const Order *order = data;
    open_surface(recorder, order, "Clear");
    recorder_fill_levels(recorder, order->to->color);
}

static void record_loose_draw(Recorder *recorder, const void *data) {
    static const Mat4 to_device = {{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -0.5f, 0.5f}, {0, 0, 0, 1}}};
    const Order *order = data;
    const LooseDraw *draw = order->draw;
    View *view = view_for(recorder, order->to);
    Mat4 projection = mat4_multiply(&to_device, &draw->projection);
    view->frame.view = draw->view;
    view->frame.inverse_view = mat4_inverse_affine(&draw->view);
    frame_set_projection(&view->frame, &projection);
    view->features &= ~FEATURE_UNITY_SINGLE_PASS_STEREO;
    view->occlusion_pixels = 0;
    view->lacking_channels = render_lacking_channels(order->to->color);
    recorder->view = view;
    open_surface(recorder, order, "Immediate");
    Subject subject = {recorder_use(recorder, draw->material, PATH_FORWARD),
                       resources_mesh(&recorder->pipeline->resources, draw->mesh), object_uniforms(&draw->to_world)};
    const SubShader *subshader = subject.use->technique->subshader;
    uint32_t pass = subject.use->is_broken ? 0 : draw->pass;
    if (subshader && pass < subshader->passes.count && subshader->passes.items[pass].kind != PASS_GRAB)
        recorder_draw_pass(recorder, &subject, pass, 0);
    recorder_fill_levels(recorder, order->to->color);
}

static void carry_out(Pipeline *pipeline, const Scene *scene, Recording *recording, Order order) {
    recorder_submit(recorder_record(pipeline, scene, recording, &order));
}

void immediate_blit(Pipeline *pipeline, const Scene *scene, const Surface *to, TextureUse from, const Blit *blit) {
    carry_out(pipeline, scene, record_ordered_blit, (Order){to, from, blit});
}

void immediate_draw(Pipeline *pipeline, const Scene *scene, const Surface *to, const LooseDraw *draw) {
    carry_out(pipeline, scene, record_loose_draw, (Order){to, .draw = draw});
}

void immediate_clear(Pipeline *pipeline, const Scene *scene, const Surface *to, const Vec4 *color, bool clears_depth) {
    carry_out(pipeline, scene, record_clearing, (Order){to, .color = color, .clears_depth = clears_depth});
}

void immediate_camera(Pipeline *pipeline, const Scene *scene, const Camera *camera) {
    Sheet screen_textures = pipeline->screen_textures;
    pipeline->screen_textures = (Sheet){0};
    pipeline->targets.nesting++;
    camera_draw_all_faces(pipeline, scene, (CameraJob){camera, camera->target});
    pipeline->targets.nesting--;
    pipeline->screen_textures = screen_textures;
}

Str immediate_read(Pipeline *pipeline, const Scene *scene, const Surface *from, uint32_t layer) {
    const Texture *texture = from->color;
    if (texture->render_format == RENDER_DEPTH || texture->render_format == RENDER_ARGB2101010) return (Str){0};
    Device *device = pipeline->device;
    DeviceTexture *resolved = resources_target(&pipeline->resources, texture, scene->is_linear, 1);
    if (from->samples > 1)
        device->copy_texture(device, resolved,
                             resources_target(&pipeline->resources, texture, scene->is_linear, from->samples));
    size_t texel_size = render_holds_floats(texture->render_format) ? sizeof(Vec4) : 4;
    return (Str){device->read_texture(device, resolved, layer), (size_t)texture->width * texture->height * texel_size};
}
