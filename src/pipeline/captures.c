#include "pipeline/captures.h"

#include "base/limits.h"
#include "pipeline/reflections.h"

// Each face is read back from one flat target, since drawing into a cube would take another program to be compiled.
static bool capture_face(Pipeline *pipeline, const Scene *scene, CameraJob job, size_t face, Vec4 *texels) {
    Camera camera = camera_facing(job.camera, face);
    camera.is_hdr = true;
    job.camera = &camera;
    if (!camera_draw(pipeline, scene, &job)) return false;
    const Vec4 *drawn = pipeline->device->read_texture(pipeline->device,
                                                       resources_target(&pipeline->resources, job.target, false, 1), 0);
    // A camera's rows run upwards, and a face's downwards.
    for (size_t side = job.target->width, row = side; row--; texels += side)
        memcpy(texels, drawn + row * side, side * sizeof *texels);
    return true;
}

// Returns how many levels there then are.
static uint32_t add_smaller_levels(Vec4 *texels, size_t side) {
    uint32_t levels = 1;
    Vec4 *from = texels, *to = texels + CUBE_FACES * side * side;
    for (size_t width = side; width > 1; width /= 2, levels++)
        for (size_t row = 0; row < CUBE_FACES * width / 2; row++, from += width)
            for (size_t x = 0; x < width; x += 2, from += 2)
                *to++ = vec4_scale(vec4_add(vec4_add(from[0], from[1]), vec4_add(from[width], from[width + 1])), 0.25f);
    return levels;
}

TextureDesc capture_cube(Arena *arena, Pipeline *pipeline, const Scene *scene, CameraJob job, uint32_t side) {
    size_t face_size = (size_t)side * side;
    Vec4 *texels = arena_buffer(arena, CUBE_FACES * face_size * 4 / 3, sizeof *texels);
    job.target =
        targets_get(&pipeline->targets, (TargetKey){"capture", .width = side, .height = side, RENDER_ARGB_FLOAT});
    // The frame's cameras see nothing of it, and its draws are not counted as theirs.
    Sheet screen_textures = pipeline->screen_textures;
    FrameReport report = pipeline->report;
    pipeline->screen_textures = (Sheet){0};
    pipeline->targets.nesting++;
    bool is_drawn = !camera_fault(job.camera);
    for (size_t face = 0; face < CUBE_FACES && is_drawn; face++)
        is_drawn = capture_face(pipeline, scene, job, face, texels + face * face_size);
    pipeline->targets.nesting--;
    pipeline->screen_textures = screen_textures;
    report.compile = pipeline->report.compile;
    pipeline->report = report;
    if (!is_drawn) return (TextureDesc){0};
    uint32_t levels = add_smaller_levels(texels, side);
    return (TextureDesc){IR_TEXTURE_CUBE, FORMAT_RGBA32F, side, side, CUBE_FACES, levels, texels};
}

static uint32_t side_of(const ReflectionProbe *probe) {
    return CLAMP(nearest_power_of_two(probe->resolution), 16, 2048);
}

static Capture capture_probe(Pipeline *pipeline, const Scene *scene, const ReflectionProbe *probe) {
    Camera camera = DEFAULT_CAMERA;
    camera.position = probe->position;
    camera.near = probe->near > 0 ? probe->near : 0.01f; // the least that Unity's editor takes
    camera.far = probe->far;
    camera.clearing = probe->shows_sky ? CLEAR_TO_SKY : CLEAR_TO_COLOR;
    camera.background = probe->background;
    camera.culling_mask = probe->culling_mask;
    Capture capture = {arena_create(pipeline->arena), .is_linear = scene->is_linear};
    Arena *scratch = arena_create(pipeline->frame_arena);
    // No probe sees another, or what it saw itself before.
    Scene unreflected = *scene;
    unreflected.reflection_probes.count = 0;
    TextureDesc cube =
        capture_cube(scratch, pipeline, &unreflected,
                     (CameraJob){&camera, .sees_only_static = probe->sees_only_static, .purpose = "Reflection probe"},
                     side_of(probe));
    if (cube.pixels) capture.cube = filter_glossy(&pipeline->filters, capture.arena, &cube, pipeline->diags);
    arena_destroy(scratch);
    return capture;
}

// Six cameras draw each, which even for a small one costs as much as a side of 128 does.
static void stay_within_limit(Pipeline *pipeline, const Scene *scene) {
    uint64_t texels = 0;
    for (size_t i = 0; i < scene->reflection_probes.count; i++) {
        const ReflectionProbe *probe = &scene->reflection_probes.items[i];
        uint64_t side = MAX(side_of(probe), 128);
        if (!probe->cube && probe_is_on(probe)) texels += CUBE_FACES * side * side;
    }
    if (texels > LIMIT_CAPTURED_TEXELS)
        allowance_refuse(&pipeline->allowance, LIMIT_CAPTURED_TEXELS, "texels for its reflection probes");
}

void captures_update(Pipeline *pipeline, const Scene *scene) {
    stay_within_limit(pipeline, scene);
    for (size_t i = 0; i < scene->reflection_probes.count; i++) {
        const ReflectionProbe *probe = &scene->reflection_probes.items[i];
        if (i == pipeline->captures.count) PUSH(pipeline->arena, pipeline->captures, (Capture){0});
        Capture *capture = &pipeline->captures.items[i];
        bool is_current = capture->cube && !probe->is_redrawn && capture->is_linear == scene->is_linear;
        if (probe->cube || !probe_is_on(probe) || is_current) continue;
        if (capture->arena) arena_destroy(capture->arena);
        *capture = (Capture){0}; // in case the frame is given up
        *capture = capture_probe(pipeline, scene, probe);
        targets_end_camera(&pipeline->targets, &pipeline->screen_textures);
    }
}
