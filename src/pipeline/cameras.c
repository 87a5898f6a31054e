#include "pipeline/cameras.h"

#include "pipeline/deferred.h"
#include "pipeline/depth_textures.h"
#include "pipeline/effects.h"
#include "pipeline/forward.h"
#include "pipeline/projectors.h"
#include "pipeline/reflections.h"
#include "pipeline/render_formats.h"
#include "pipeline/shadows.h"
#include "pipeline/sky_probes.h"
#include "scene/color.h"

static uint32_t edge_at(float share, uint32_t size) {
    return (uint32_t)lroundf(fminf(fmaxf(share, 0), 1) * (float)size);
}

Area camera_area(const Camera *camera, const Texture *target) {
    Viewport port = camera->viewport;
    uint32_t left = edge_at(port.x, target->width), right = edge_at(port.x + port.width, target->width);
    uint32_t bottom = edge_at(port.y, target->height), top = edge_at(port.y + port.height, target->height);
    return right > left && top > bottom ? (Area){left, bottom, right - left, top - bottom} : (Area){0};
}

// As in Unity, an orthographic camera cannot be deferred, and a replacement shader is drawn forward.
static RenderingPath path_of(const Camera *camera) {
    bool must_be_forward = camera->orthographic_size > 0 || camera->replacement || camera->more_targets.count;
    return camera->path == PATH_DEFERRED && must_be_forward ? PATH_FORWARD : camera->path;
}

// The nearest number that the device has, as Unity takes too.
static uint32_t samples_of(const Pipeline *pipeline, const Scene *scene, const CameraJob *job) {
    uint32_t wanted = job->is_picture ? scene->samples : job->target->samples;
    uint32_t counts = pipeline->device->sample_counts;
    if (wanted < 2 || !job->camera->allows_msaa || path_of(job->camera) == PATH_DEFERRED) return 1;
    for (uint32_t more = wanted; more <= counts; more *= 2)
        if (counts & more) return more;
    while (!(counts & wanted))
        wanted /= 2;
    return wanted;
}

static bool draws_anything(const CameraJob *job) {
    return camera_area(job->camera, job->target).width && !camera_fault(job->camera);
}

static size_t target_count(const CameraJob *job) {
    return 1 + MIN(job->camera->more_targets.count, DEVICE_MAX_TARGETS - 1);
}

static const Texture *target_of(const CameraJob *job, size_t number) {
    return number ? job->camera->more_targets.items[number - 1] : job->target;
}

// The deferred path and image effects need a buffer of the camera's own, and that always has depth.
static bool lacks_depth(const CameraJob *job) {
    return job->target->lacks_depth && job->target->render_format != RENDER_DEPTH &&
           path_of(job->camera) != PATH_DEFERRED && !job->camera->effects.count;
}

const Texture *camera_depth(Pipeline *pipeline, const Scene *scene, const CameraJob *job) {
    Area area = camera_area(job->camera, job->target);
    if (!draws_anything(job) || lacks_depth(job)) return NULL;
    return targets_get(&pipeline->targets, (TargetKey){"depth", .number = samples_of(pipeline, scene, job), area.width,
                                                       area.height, RENDER_DEPTH});
}

typedef struct Work {
    Recorder *recorder;
    const CameraJob *job;
    const Camera *camera;
    Area area;
    Canvas canvas;
    Shot shots[EYES];
    size_t shot_count;
} Work;

static const Texture *canvas_for(Pipeline *pipeline, const CameraJob *job, size_t number) {
    const Texture *target = target_of(job, number);
    Area area = camera_area(job->camera, job->target);
    RenderFormat format = target->render_format == RENDER_DEPTH ? RENDER_ARGB32 : target->render_format;
    if (job->is_picture) format = job->camera->is_hdr ? RENDER_ARGB_HALF : RENDER_ARGB32;
    bool is_whole = area.width == target->width && area.height == target->height;
    if (job->is_picture && is_whole && format == target->render_format) return target;
    return targets_get(&pipeline->targets,
                       (TargetKey){"canvas", NULL, number, area.width, area.height, format, target->import.is_data});
}

void camera_reserve(Pipeline *pipeline, const Scene *scene, const CameraJob *job) {
    if (!draws_anything(job)) return;
    for (size_t i = 0; i < target_count(job); i++)
        pipeline_reserve(pipeline, scene, target_of(job, i));
    effects_reserve(pipeline, scene, job->camera, canvas_for(pipeline, job, 0));
}

static void prepare_canvas(Work *work) {
    const Camera *camera = work->camera;
    Canvas *canvas = &work->canvas;
    canvas->colors[0] = canvas_for(work->recorder->pipeline, work->job, 0);
    for (size_t i = 1; i < target_count(work->job); i++)
        canvas->colors[i] = canvas_for(work->recorder->pipeline, work->job, i);
    canvas->samples = samples_of(work->recorder->pipeline, work->recorder->scene, work->job);
    canvas->depth = camera_depth(work->recorder->pipeline, work->recorder->scene, work->job);
    canvas->clears_color = camera->clearing <= CLEAR_TO_COLOR;
    canvas->clears_depth = camera->clearing != CLEAR_NOTHING || !work->job->inherits_depth;
}

// A camera that clears no colour draws over what its target holds.
static void take_over_targets(Work *work) {
    work->recorder->steps.phase = PHASE_START;
    for (size_t i = 0; i < DEVICE_MAX_TARGETS && work->canvas.colors[i] && !work->canvas.clears_color; i++) {
        const Texture *target = target_of(work->job, i);
        if (target == work->canvas.colors[i] && work->canvas.samples == 1) continue;
        float width = (float)target->width, height = (float)target->height;
        TextureUse held = clamped_use(target, TEXTURE_POINT);
        memcpy(held.tiling, (float[]){(float)work->area.width / width, (float)work->area.height / height},
               sizeof held.tiling);
        memcpy(held.offset, (float[]){(float)work->area.x / width, (float)work->area.y / height}, sizeof held.offset);
        record_copy(work->recorder, &work->shots->view, held,
                    (Destination){work->canvas.colors[i], work->canvas.samples});
    }
}

static uint32_t features_of(const Work *work) {
    static const Feature fogs[] = {[FOG_LINEAR] = FEATURE_FOG_LINEAR,
                                   [FOG_EXPONENTIAL] = FEATURE_FOG_EXP,
                                   [FOG_EXPONENTIAL_SQUARED] = FEATURE_FOG_EXP2};
    bool is_hdr = work->camera->is_hdr && render_holds_floats(work->canvas.colors[0]->render_format);
    return fogs[work->recorder->scene->fog.mode] | (is_hdr ? FEATURE_UNITY_HDR_ON : 0) |
           (work->shot_count == EYES ? FEATURE_UNITY_SINGLE_PASS_STEREO : 0);
}

static Vec4 mean_reflection(const Recorder *recorder) {
    const Scene *scene = recorder->scene;
    Vec3 mean = vec3_scale(recorder->pipeline->sky.ambient.terms[0], scene->has_sky ? scene->reflections.intensity : 0);
    return scene->is_linear ? vec4_from(mean, 1)
                            : (Vec4){linear_to_gamma(mean.x), linear_to_gamma(mean.y), linear_to_gamma(mean.z), 1};
}

static View view_through(const Work *work, const Lens *lens, uint32_t width, size_t shot_number) {
    const Scene *scene = work->recorder->scene;
    uint32_t height = work->area.height;
    bool culls_occluded =
        scene->culls && work->camera->culls_occluded && work->canvas.depth && scene->objects.count > 1;
    View view = {frame_uniforms(scene, lens, width, height), work->camera, features_of(work),
                 .lacking_channels = render_lacking_channels(work->canvas.colors[0]),
                 .occlusion_pixels = culls_occluded ? MIN(width, height) : 0};
    view.frame.sample_count.x = (float)work->canvas.samples;
    view.frame.stereo.eye.x = (float)shot_number;
    view.frame.mean_reflection = mean_reflection(work->recorder);
    return view;
}

static void aim_shot(Work *work, size_t number) {
    uint32_t eye_width = work->area.width / work->shot_count, height = work->area.height;
    int eye = work->shot_count == EYES ? (int)number : NO_EYE;
    Lens lens = lens_of_camera(work->camera, (double)eye_width / height, eye);
    work->shots[number] =
        (Shot){.recorder = work->recorder,
               .scene = work->recorder->scene,
               .camera = work->camera,
               .canvas = &work->canvas,
               .path = path_of(work->camera),
               .eye = eye,
               .area = {number * eye_width, 0, number ? work->area.width - eye_width : eye_width, height},
               .lens = lens,
               .view = view_through(work, &lens, eye_width, number),
               .sees_only_static = work->job->sees_only_static};
}

static void prepare_shot(const Work *work, Shot *shot) {
    Recorder *recorder = work->recorder;
    for (size_t eye = 0; eye < work->shot_count; eye++)
        frame_set_eye(&shot->view.frame, (int)eye, &work->shots[eye].view.frame);
    shot->lighting = lighting_create(recorder, &shot->view.frame);
    shot->reflector = reflector_create(recorder);
    shadows_plan(shot);
    shot_cull(shot);
    depth_textures_declare(shot);
    forward_declare_grabs(shot);
    projectors_aim(shot);
}

// Makes the canvas's texture hold the mean of its samples.
static const Texture *resolve(const Work *work, const Texture *texture) {
    Recorder *recorder = work->recorder;
    if (work->canvas.samples > 1)
        steps_copy(&recorder->steps, recorder_target(recorder, texture, 1),
                   recorder_target(recorder, texture, work->canvas.samples));
    return texture;
}

static void record_opaque_effects(const Work *work) {
    if (!camera_has_effects(work->camera, true)) return;
    const View *view = &work->shots->view;
    const Texture *result = effects_record(work->recorder, view, resolve(work, work->canvas.colors[0]), true);
    record_copy(work->recorder, view, clamped_use(result, TEXTURE_POINT),
                (Destination){work->canvas.colors[0], work->canvas.samples});
}

static void present(const Work *work, const Texture *result, const Texture *target) {
    Recorder *recorder = work->recorder;
    TextureUse use = clamped_use(result, TEXTURE_POINT);
    if (shape_is_cube(target->import.shape)) {
        use.tiling[1] = -1;
        use.offset[1] = 1;
    }
    if (result != target)
        record_copy(recorder, &work->shots->view, use, (Destination){target, 1, work->job->layer, work->area});
    recorder_fill_levels(recorder, target);
}

static void call_after_objects(void *data) {
    const Work *work = data;
    const Hooks *hooks = work->recorder->pipeline->hooks;
    const Canvas *canvas = &work->canvas;
    if (hooks->after_objects)
        hooks->after_objects(hooks->data, work->camera,
                             &(Surface){&work->shots->view, canvas->colors[0], canvas->depth, canvas->samples});
}

static void record_ending(const Work *work) {
    Recorder *recorder = work->recorder;
    const Canvas *canvas = &work->canvas;
    bool wants_depth = work->job->target->render_format == RENDER_DEPTH;
    const Hooks *hooks = recorder->pipeline->hooks;
    bool calls_out = hooks && hooks->after_objects && work->camera->script_id;
    recorder->steps.open->pass.depth.discard = !wants_depth && !work->job->keeps_depth && !calls_out;
    recorder->steps.phase = PHASE_EFFECTS;
    if (calls_out) steps_call(&recorder->steps, call_after_objects, (void *)work);
    const Texture *result = effects_record(recorder, &work->shots->view, resolve(work, canvas->colors[0]), false);
    present(work, wants_depth ? resolve(work, canvas->depth) : result, work->job->target);
    for (size_t i = 1; i < DEVICE_MAX_TARGETS && canvas->colors[i]; i++)
        present(work, resolve(work, canvas->colors[i]), target_of(work->job, i));
}

static void record_camera(Recorder *recorder, const void *data) {
    const CameraJob *job = data;
    Work *work = NEW(recorder->arena, Work);
    *work = (Work){recorder, job, job->camera, camera_area(job->camera, job->target)};
    work->shot_count = job->camera->eye_separation > 0 && work->area.width >= EYES ? EYES : 1;
    recorder->reports_unused = job->is_picture && !job->camera->replacement;
    recorder->steps.purpose = job->purpose;
    prepare_canvas(work);
    Shot *end = work->shots + work->shot_count;
    for (size_t i = 0; i < work->shot_count; i++)
        aim_shot(work, i);
    for (Shot *shot = work->shots; shot < end; shot++)
        prepare_shot(work, shot);
    take_over_targets(work);
    for (Shot *shot = work->shots; shot < end; shot++) {
        if (shot->path == PATH_DEFERRED) deferred_record(shot);
        forward_record_opaque(shot);
    }
    record_opaque_effects(work);
    for (Shot *shot = work->shots; shot < end; shot++)
        forward_record_transparent(shot);
    record_ending(work);
    for (Shot *shot = work->shots; shot < end; shot++) {
        depth_textures_record(shot);
        shadows_record(shot);
    }
}

// Which probes a camera reads shows only once its programs are compiled.
bool camera_draw(Pipeline *pipeline, const Scene *scene, const CameraJob *job) {
    if (!draws_anything(job)) return true;
    Recorder *recorder = recorder_record(pipeline, scene, record_camera, job);
    if (!job->lacks_sky_probes && sky_probes_provide(recorder)) {
        recorder_discard(recorder);
        recorder = recorder_record(pipeline, scene, record_camera, job);
    }
    return recorder_submit(recorder);
}

Camera camera_facing(const Camera *camera, size_t face) {
    Camera turned = *camera;
    turned.field_of_view = 90;
    turned.rotation = lens_of_cube_face(camera->position, face, camera->near, camera->far).rotation;
    return turned;
}

bool camera_draw_all_faces(Pipeline *pipeline, const Scene *scene, CameraJob job) {
    if (!job.target->render_format) return true;
    if (job.target->import.shape != SHAPE_CUBE) return camera_draw(pipeline, scene, &job);
    const Camera *camera = job.camera;
    // A shared depth buffer holds only one face's.
    job.inherits_depth = false;
    for (job.layer = 0; job.layer < CUBE_FACES; job.layer++) {
        Camera turned = camera_facing(camera, job.layer);
        job.camera = &turned;
        if (!camera_draw(pipeline, scene, &job)) return false;
    }
    return true;
}
