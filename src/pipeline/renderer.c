#include "pipeline/renderer.h"

#include "base/limits.h"
#include "pipeline/built_ins.h"
#include "pipeline/sky_probes.h"
#include "scene/color.h"

typedef struct Target {
    TextureDesc desc;
    DeviceTexture *color, *depth;
    uint32_t samples_a_side; // of a pixel of the picture
    bool is_linear, is_drawn;
} Target;

struct Renderer {
    Arena *frame_arena, *target_arena;
    Device *device;
    PipelineCaches caches;
    SkyProbes probes;
    Target target;
};

Renderer *renderer_create(Arena *arena, Device *device, ThreadPool *pool, const ShaderCompiler *compiler) {
    Renderer *renderer = NEW(arena, Renderer);
    *renderer = (Renderer){.frame_arena = arena_create(arena),
                           .target_arena = arena_create(arena),
                           .device = device,
                           .caches = {.built_ins = built_ins_by_name(arena),
                                      .techniques = {arena, compiler},
                                      .programs = {arena, compiler, pool, device},
                                      .resources = {arena, device, &renderer->caches.filters},
                                      .skybox = {&renderer->caches.programs},
                                      .filters = {&renderer->caches.programs}},
                           .probes = {arena_create(arena)}};
    return renderer;
}

static void prepare_target(Renderer *renderer, const Scene *scene) {
    Target *target = &renderer->target;
    PixelFormat format = scene->camera->is_hdr ? FORMAT_RGBA16F : scene->is_linear ? FORMAT_RGBA8_SRGB : FORMAT_RGBA8;
    if (!target->depth || target->desc.format != format || target->desc.width != scene->width ||
        target->desc.height != scene->height) {
        *target =
            (Target){.desc = {.format = format, .width = scene->width, .height = scene->height, .is_attachment = true}};
        arena_reset(renderer->target_arena);
        renderer->caches.grab_textures = (GrabTextures){renderer->target_arena, renderer->device, target->desc};
        TextureDesc depth = target->desc;
        depth.format = FORMAT_DEPTH_STENCIL;
        target->color = renderer->device->create_texture(renderer->device, renderer->target_arena, &target->desc);
        target->depth = renderer->device->create_texture(renderer->device, renderer->target_arena, &depth);
    }
    target->is_linear = scene->is_linear;
    target->samples_a_side = scene->is_supersampled ? 2 : 1;
    target->is_drawn = false;
}

static bool run_pass(Renderer *renderer, const Scene *scene, const DrawList *list, Diags *diags) {
    Vec4 background = color_in_space(scene->camera->background, scene->is_linear);
    RenderPass pass = {
        .colors = {{renderer->target.color, true, {background.x, background.y, background.z, background.w}}},
        .depth = {renderer->target.depth, .clear = true, .clear_depth = 0, .discard = true},
        .draws = list->draws.items,
        .draw_count = list->draws.count,
    };
    return grabs_run_pass(renderer->device, &list->grabs, pass, diags);
}

// Which probes a frame reads shows only once its programs are compiled.
static DrawList record(Renderer *renderer, const Scene *scene, Diags *diags) {
    SkyProbes *probes = &renderer->probes;
    sky_probes_update(probes, renderer->frame_arena, scene);
    DrawList first = forward_record(renderer->frame_arena, &renderer->caches, scene, &probes->surroundings, diags);
    if (!sky_probes_provide(probes, &renderer->caches, scene, &first, diags)) return first;
    Diags repeated = {.arena = renderer->frame_arena};
    DrawList list = forward_record(renderer->frame_arena, &renderer->caches, scene, &probes->surroundings, &repeated);
    list.compile_seconds += first.compile_seconds;
    return list;
}

static FrameReport draw_frame(Renderer *renderer, const Scene *scene, Diags *diags) {
    double start = system_seconds();
    DeviceTimes before = renderer->device->times;
    if (scene->camera->path == PATH_DEFERRED)
        diag_report(diags, DIAG_UNSUPPORTED, scene->camera->span,
                    "the deferred path is not drawn; the forward path takes its place");
    arena_reset(renderer->frame_arena);
    prepare_target(renderer, scene);
    DrawList list = record(renderer, scene, diags);
    double recorded = system_seconds();
    DeviceTimes between = renderer->device->times;
    double on_probes =
        between.compile + between.geometry + between.pixels - before.compile - before.geometry - before.pixels;
    renderer->target.is_drawn = run_pass(renderer, scene, &list, diags);
    DeviceTimes after = renderer->device->times;
    return (FrameReport){.is_drawn = renderer->target.is_drawn,
                         .has_magenta = list.has_magenta,
                         .object_count = list.object_count,
                         .draw_count = list.draws.count,
                         .triangle_count = list.triangle_count,
                         .total = system_seconds() - start,
                         .compile = list.compile_seconds + after.compile - before.compile,
                         .record = recorded - start - list.compile_seconds - on_probes,
                         .geometry = after.geometry - before.geometry,
                         .pixels = after.pixels - before.pixels};
}

FrameReport renderer_draw(Renderer *renderer, const Scene *scene, Diags *diags) {
    Scene drawn = *scene;
    drawn.is_supersampled &= MAX(scene->width, scene->height) <= LIMIT_PICTURE_SIDE / 2;
    drawn.width <<= drawn.is_supersampled;
    drawn.height <<= drawn.is_supersampled;
    return draw_frame(renderer, &drawn, diags);
}

bool renderer_picture_size(const Renderer *renderer, uint32_t *width, uint32_t *height) {
    const Target *target = &renderer->target;
    if (!target->is_drawn) return false;
    *width = target->desc.width / target->samples_a_side;
    *height = target->desc.height / target->samples_a_side;
    return true;
}

typedef struct RowFormat {
    size_t width, channels;
    const SrgbTable *srgb; // for the colour channels of a linear scene
} RowFormat;

static void bytes_to_bytes(RowFormat format, const uint8_t *in, uint8_t *out) {
    if (format.channels == 4) memcpy(out, in, format.width * 4);
    for (size_t x = 0; format.channels == 3 && x < format.width; x++)
        memcpy(out + x * 3, in + x * 4, 3);
}

static void bytes_to_floats(RowFormat format, const uint8_t *in, float *out) {
    for (size_t x = 0; x < format.width; x++, in += 4)
        for (size_t c = 0; c < format.channels; c++)
            *out++ = format.srgb && c < 3 ? format.srgb->linear[in[c]] : (float)in[c] / 255;
}

static void floats_to_bytes(RowFormat format, const float *in, uint8_t *out) {
    for (size_t x = 0; x < format.width; x++, in += 4)
        for (size_t c = 0; c < format.channels; c++)
            *out++ = format.srgb && c < 3 ? srgb_encode(format.srgb, in[c]) : unit_to_byte(in[c]);
}

static void floats_to_floats(RowFormat format, const float *in, float *out) {
    for (size_t x = 0; x < format.width; x++)
        memcpy(out + x * format.channels, in + x * 4, format.channels * sizeof *out);
}

// Each pixel of the picture's row is the mean of four in the target's two.
static void average_rows(const Target *target, RowFormat format, const void *rows, float weight, float *scratch) {
    RowFormat both = {(size_t)target->desc.width * 2, 4, format.srgb};
    if (target->desc.format == FORMAT_RGBA16F)
        floats_to_floats(both, rows, scratch);
    else
        bytes_to_floats(both, rows, scratch);
    const float *above = scratch + (size_t)target->desc.width * 4;
    for (size_t i = 0; i < format.width * 4; i++) {
        size_t left = i / 4 * 8 + i % 4;
        scratch[i] = (scratch[left] + scratch[left + 4] + above[left] + above[left + 4]) * weight;
    }
}

void renderer_read_picture(Renderer *renderer, uint32_t channels, bool as_floats, void *pixels) {
    const Target *target = &renderer->target;
    SrgbTable srgb;
    if (target->is_linear) srgb_table_fill(&srgb);
    size_t samples = target->samples_a_side, height = target->desc.height / samples;
    RowFormat format = {target->desc.width / samples, channels, target->is_linear ? &srgb : NULL};
    const uint8_t *source = renderer->device->read_texture(renderer->device, target->color, 0);
    size_t row_size = (size_t)target->desc.width * 4 * (target->desc.format == FORMAT_RGBA16F ? sizeof(float) : 1);
    float *means = samples > 1 ? arena_buffer(renderer->frame_arena, target->desc.width, 2 * sizeof(Vec4)) : NULL;
    bool holds_floats = target->desc.format == FORMAT_RGBA16F || means;
    for (size_t y = 0; y < height; y++) {
        const void *row = source + (height - 1 - y) * samples * row_size;
        size_t out = y * format.width * channels;
        if (means) {
            // In Unity's previews, a mean that lies halfway between two bytes is rounded down.
            average_rows(target, format, row, as_floats ? 0.25f : 0.24994f, means);
            row = means;
        }
        if (holds_floats && as_floats)
            floats_to_floats(format, row, (float *)pixels + out);
        else if (holds_floats)
            floats_to_bytes(format, row, (uint8_t *)pixels + out);
        else if (as_floats)
            bytes_to_floats(format, row, (float *)pixels + out);
        else
            bytes_to_bytes(format, row, (uint8_t *)pixels + out);
    }
}
