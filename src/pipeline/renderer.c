#include "pipeline/renderer.h"

#include "base/limits.h"
#include "pipeline/captures.h"
#include "pipeline/custom_textures.h"
#include "pipeline/read_back.h"
#include "pipeline/sky_probes.h"

struct Renderer {
    Pipeline *pipeline;
    DrawnPicture drawn;
    const DeviceTexture *picture; // NULL unless the last frame was finished
};

Renderer *renderer_create(Arena *arena, Device *device, ThreadPool *pool, const ShaderCompiler *compiler) {
    Renderer *renderer = NEW(arena, Renderer);
    renderer->pipeline = pipeline_create(arena, device, pool, compiler);
    return renderer;
}

typedef LIST(const Camera *) Cameras;

// As in Unity, those that draw into render textures come first.
static bool draws_before(const Camera *camera, const Camera *other) {
    return !camera->target != !other->target ? camera->target != NULL : camera->depth < other->depth;
}

static Cameras cameras_in_order(Pipeline *pipeline, const Scene *scene) {
    Arena *arena = pipeline->frame_arena;
    Cameras cameras = {0};
    for (size_t i = 0; i < scene->cameras.count; i++) {
        const Camera *camera = scene->cameras.items[i];
        if (camera->is_disabled || !node_is_shown(camera->node) || (camera->target && !camera->target->render_format))
            continue;
        if (cameras.count == LIMIT_CAMERAS) allowance_refuse(&pipeline->allowance, LIMIT_CAMERAS, "cameras");
        const Camera **place = PUSH(arena, cameras, camera);
        for (; place > cameras.items && draws_before(camera, place[-1]); place--)
            place[0] = place[-1];
        *place = camera;
    }
    return cameras;
}

static bool covers(const Camera *camera, const Texture *picture) {
    Area area = camera_area(camera, picture);
    return camera->clearing <= CLEAR_TO_COLOR && !camera_fault(camera) && area.width == picture->width &&
           area.height == picture->height;
}

static CameraJob job_for(const Camera *camera, const Texture *picture) {
    return (CameraJob){camera, camera->target ? camera->target : picture, .is_picture = !camera->target};
}

static bool hands_on_depth(Pipeline *pipeline, const Scene *scene, CameraJob job, CameraJob next) {
    return next.camera->clearing == CLEAR_NOTHING && job.target == next.target &&
           camera_depth(pipeline, scene, &job) == camera_depth(pipeline, scene, &next);
}

// No frame shows pixels of the one before, but through a render texture.
static bool draw_cameras(Pipeline *pipeline, const Scene *scene, Cameras cameras, const Texture *picture) {
    size_t first_seen = 0;
    while (first_seen < cameras.count && cameras.items[first_seen]->target)
        first_seen++;
    RenderPass clear = {{{resources_target(&pipeline->resources, picture, scene->is_linear, 1), true}},
                        .name = "Clear"};
    if ((first_seen == cameras.count || !covers(cameras.items[first_seen], picture)) &&
        !pipeline->device->run_pass(pipeline->device, &clear, pipeline->diags))
        return false;
    bool has_depth = false;
    for (size_t i = 0; i < cameras.count; i++) {
        const Camera *camera = cameras.items[i];
        if (pipeline->hooks && camera->script_id) pipeline->hooks->before_camera(pipeline->hooks->data, camera);
        CameraJob job = job_for(camera, picture);
        job.inherits_depth = has_depth;
        job.keeps_depth = has_depth =
            i + 1 < cameras.count && hands_on_depth(pipeline, scene, job, job_for(cameras.items[i + 1], picture));
        if (!camera_draw_all_faces(pipeline, scene, job)) return false;
        targets_end_camera(&pipeline->targets, &pipeline->screen_textures);
    }
    return true;
}

static const Texture *prepare_picture(Renderer *renderer, const Scene *scene) {
    uint32_t samples = scene->is_supersampled && MAX(scene->width, scene->height) <= LIMIT_PICTURE_SIDE / 2 ? 2 : 1;
    DrawnPicture *drawn = &renderer->drawn;
    *drawn = (DrawnPicture){scene->width * samples, scene->height * samples, samples, scene->camera->is_hdr,
                            scene->is_linear};
    return targets_get(&renderer->pipeline->targets,
                       (TargetKey){"picture", renderer, .width = drawn->width, .height = drawn->height,
                                   drawn->holds_floats ? RENDER_ARGB_HALF : RENDER_ARGB32});
}

typedef struct Drawing {
    Pipeline *pipeline;
    const Scene *scene;
    const Texture *picture;
    bool is_drawn;
} Drawing;

static void draw_all(void *data) {
    Drawing *drawing = data;
    Pipeline *pipeline = drawing->pipeline;
    const Scene *scene = drawing->scene;
    Cameras cameras = cameras_in_order(pipeline, scene);
    for (size_t i = 0; i < cameras.count; i++) {
        CameraJob job = job_for(cameras.items[i], drawing->picture);
        camera_reserve(pipeline, scene, &job);
    }
    bool has_textures = custom_textures_update(pipeline, scene);
    sky_probes_update(pipeline, scene);
    captures_update(pipeline, scene);
    drawing->is_drawn = has_textures && draw_cameras(pipeline, scene, cameras, drawing->picture);
}

// No one line is at fault where a frame passes a limit.
static Span file_of(const Scene *scene) {
    const Source *source = scene->camera->span.source;
    for (size_t i = 0; !source && i < scene->cameras.count; i++)
        source = scene->cameras.items[i]->span.source;
    return (Span){source};
}

static bool draw_within_limits(Pipeline *pipeline, const Scene *scene, const Texture *picture) {
    Drawing drawing = {pipeline, scene, picture};
    if (guard_run(draw_all, &drawing)) return drawing.is_drawn;
    if (!allowance_report(&pipeline->allowance, file_of(scene), pipeline->diags)) out_of_memory();
    return false;
}

Pipeline *renderer_begin_frame(Renderer *renderer, Diags *diags) {
    Pipeline *pipeline = renderer->pipeline;
    resources_free_retired(&pipeline->resources);
    arena_reset(pipeline->frame_arena);
    joined_meshes_begin_frame(&pipeline->joined, pipeline->frame_arena);
    pipeline->diags = diags;
    pipeline->allowance = (Allowance){0};
    pipeline->open_recordings = pipeline->targets.nesting = 0; // a frame that was given up left them open
    pipeline->screen_textures = (Sheet){0};
    pipeline->report = (FrameReport){0};
    return pipeline;
}

FrameReport renderer_draw(Renderer *renderer, const Scene *scene, Diags *diags) {
    Pipeline *pipeline = renderer->pipeline;
    Device *device = pipeline->device;
    double start = system_seconds();
    DeviceTimes before = device->times;
    renderer_begin_frame(renderer, diags);
    const Texture *picture = prepare_picture(renderer, scene);
    bool is_drawn = draw_within_limits(pipeline, scene, picture);
    is_drawn &= device->finish(device, diags);
    renderer->picture = is_drawn ? resources_target(&pipeline->resources, picture, scene->is_linear, 1) : NULL;
    targets_end_frame(&pipeline->targets);

    FrameReport report = pipeline->report;
    report.is_drawn = is_drawn;
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        PassCost now = device->times.accounts[phase], then = before.accounts[phase];
        report.phases[phase] = (PassCost){now.seconds - then.seconds, now.fragments - then.fragments};
    }
    report.overdraw = (double)(report.phases[PHASE_G_BUFFER].fragments + report.phases[PHASE_COLOR].fragments) /
                      picture->width / picture->height;
    report.total = system_seconds() - start;
    report.compile += device->times.compile - before.compile;
    report.geometry = device->times.geometry - before.geometry;
    report.pixels = device->times.pixels - before.pixels;
    report.record = fmax(report.total - report.compile - report.geometry - report.pixels, 0);
    return report;
}

bool renderer_picture_size(const Renderer *renderer, uint32_t *width, uint32_t *height) {
    if (!renderer->picture) return false;
    *width = renderer->drawn.width / renderer->drawn.samples_a_side;
    *height = renderer->drawn.height / renderer->drawn.samples_a_side;
    return true;
}

void renderer_read_picture(Renderer *renderer, uint32_t channels, bool as_floats, void *pixels) {
    Device *device = renderer->pipeline->device;
    renderer->drawn.pixels = device->read_texture(device, renderer->picture, 0);
    picture_read_back(renderer->pipeline->frame_arena, &renderer->drawn, channels, as_floats, pixels);
}

DrawnPicture renderer_start_read(Renderer *renderer, Arena *arena) {
    Device *device = renderer->pipeline->device;
    DrawnPicture drawn = renderer->drawn;
    drawn.pixels = device->start_read(device, arena, renderer->picture);
    return drawn;
}
