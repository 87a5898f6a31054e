// Frames are encoded and written by tasks that take turns in a ring. From a GPU, a frame is read back while the next
// is drawn, and its task starts after that.
#include "api/scene.h"

#include "api/output.h"
#include "assets/picture_webp.h"
#include "base/limits.h"
#include "penumbra/frames.h"

// Encoding a frame can take several times as long as drawing it.
enum { MOST_IN_FLIGHT = 8, MOST_BYTES_IN_FLIGHT = 1 << 30 };

typedef struct Encoding {
    const pn_recorder *recorder;
    Arena *holder, *arena; // the task, which is waited for before the arena that it works in goes
    Task *task;            // NULL while it is idle
    DrawnPicture drawn;    // has pixels where the task is to convert them
    Picture picture;
    Str path, bytes;
    double seconds;
    const char *cause;
} Encoding;

struct pn_recorder {
    pn_scene *scene;
    Arena *arena;
    Str animation;
    bool keeps_alpha, has_failed;
    uint32_t quality;
    Encoding ring[MOST_IN_FLIGHT];
    size_t ring_size, added;
    Encoding *in_transit;
    WebpFrames frames;
    size_t animation_size;
};

typedef struct RecorderRequest {
    pn_scene *scene;
    pn_recorder_desc desc;
    pn_recorder *recorder;
    Str path;
} RecorderRequest;

static void create(Call *call, void *arguments) {
    RecorderRequest *request = arguments;
    const pn_recorder_desc *desc = &request->desc;
    Str animation = str_from(desc->animation);
    if (!call_require(call, !desc->animation || picture_format_of_path(animation) == PICTURE_WEBP,
                      "an animation's name ends in .webp") ||
        !call_require(call, desc->quality <= 100, "the quality is from 1 to 100"))
        return;
    Arena *arena = arena_create(request->scene->arena);
    const Scene *scene = request->scene->scene;
    size_t that_fit = MOST_BYTES_IN_FLIGHT / ((size_t)scene->width * scene->height * sizeof(Vec4));
    pn_recorder *recorder = request->recorder = NEW(arena, pn_recorder);
    *recorder =
        (pn_recorder){request->scene,
                      arena,
                      str_copy(arena, animation),
                      desc->keep_alpha,
                      .quality = desc->quality,
                      .ring_size = CLAMP(MIN(pool_thread_count(call->context->pool), that_fit), 1, MOST_IN_FLIGHT)};
    for (size_t i = 0; i < recorder->ring_size; i++)
        recorder->ring[i] = (Encoding){recorder, arena_create(arena)};
}

pn_status pn_recorder_create(pn_scene *scene, const pn_recorder_desc *desc, pn_recorder **recorder) {
    RecorderRequest request = {scene, desc ? *desc : (pn_recorder_desc){0}};
    pn_status status = call_run(scene->context, create, &request);
    *recorder = request.recorder;
    return status;
}

static void encode(void *data) {
    Encoding *encoding = data;
    const Picture *picture = &encoding->picture;
    if (encoding->drawn.pixels)
        picture_read_back(encoding->arena, &encoding->drawn, picture->channels, picture->is_float, picture->pixels);
    PictureFormat format = picture_format_of_path(encoding->path);
    encoding->cause =
        format == PICTURE_WEBP
            ? webp_encode(encoding->arena, &encoding->picture, encoding->recorder->quality, &encoding->bytes)
            : picture_encode(encoding->arena, &encoding->picture, format, &encoding->bytes);
    if (!encoding->cause && !encoding->recorder->animation.length)
        encoding->cause = system_write_file(encoding->arena, encoding->path.data, encoding->bytes);
}

static void keep_frame(Call *call, pn_recorder *recorder, const Encoding *encoding) {
    recorder->animation_size += encoding->bytes.length;
    recorder->has_failed = recorder->animation_size > LIMIT_FILE_BYTES;
    if (recorder->has_failed)
        diag_report(&call->diags, DIAG_LIMIT, (Span){0},
                    "the animation is past the limit of 1 GiB; lower its quality, or write numbered pictures");
    else
        PUSH(recorder->arena, recorder->frames,
             (WebpFrame){str_copy(recorder->arena, encoding->bytes), encoding->seconds});
}

// Only the first failure is told, as the frames after it usually fail alike.
static void collect(Call *call, pn_recorder *recorder, Encoding *encoding) {
    if (!encoding->task) return;
    task_wait(encoding->task);
    if (!recorder->has_failed) recorder->has_failed = !output_succeeded(call, encoding->path, encoding->cause);
    if (!recorder->has_failed && recorder->animation.length) keep_frame(call, recorder, encoding);
    encoding->task = NULL;
    arena_reset(encoding->holder);
}

static void receive(Call *call, pn_recorder *recorder) {
    Encoding *encoding = recorder->in_transit;
    Device *device = recorder->scene->context->device;
    recorder->in_transit = NULL;
    if (!encoding) return;
    recorder->has_failed |= !device->finish(device, &call->diags);
    if (!recorder->has_failed) encoding->task = task_start(encoding->holder, encode, encoding);
}

static void start_encoding(Call *call, pn_recorder *recorder, Encoding *encoding) {
    pn_scene *scene = recorder->scene;
    Arena *arena = encoding->arena;
    bool reads_later = recorder->ring_size > 1 && scene->context->device && scene->context->device->start_read;
    if (!(reads_later ? allocate_for_file : read_for_file)(call, scene, arena, encoding->path, recorder->keeps_alpha,
                                                           &encoding->picture))
        return;
    encoding->drawn = reads_later ? renderer_start_read(scene->renderer, arena) : (DrawnPicture){0};
    if (reads_later)
        recorder->in_transit = encoding;
    else
        encoding->task = task_start(encoding->holder, encode, encoding);
    recorder->added++;
}

static void add(Call *call, void *arguments) {
    const RecorderRequest *request = arguments;
    pn_recorder *recorder = request->recorder;
    Str path = request->path.length ? request->path : recorder->animation;
    if (!call_require(call, !request->path.length != !recorder->animation.length,
                      "a frame has a path unless it is an animation's") ||
        !call_require(call, !recorder->has_failed, "an earlier frame could not be written") ||
        !output_is_allowed(call, path))
        return;
    receive(call, recorder);
    Encoding *encoding = &recorder->ring[recorder->added % recorder->ring_size];
    collect(call, recorder, encoding);
    if (recorder->has_failed) return;
    encoding->arena = arena_create(encoding->holder);
    encoding->path = str_copy(encoding->arena, path);
    encoding->seconds = recorder->scene->scene->frame_time;
    start_encoding(call, recorder, encoding);
    if (recorder->ring_size == 1) collect(call, recorder, encoding);
}

pn_status pn_recorder_add(pn_recorder *recorder, const char *path) {
    return call_run(recorder->scene->context, add, &(RecorderRequest){.recorder = recorder, .path = str_from(path)});
}

static void finish(Call *call, void *arguments) {
    pn_recorder *recorder = arguments;
    receive(call, recorder);
    for (size_t i = 0; i < recorder->ring_size; i++)
        collect(call, recorder, &recorder->ring[(recorder->added + i) % recorder->ring_size]);
    if (recorder->has_failed) call->least_status = PN_BAD_INPUT;
    if (recorder->has_failed || !recorder->animation.length ||
        !call_require(call, recorder->frames.count, "the animation has no frames"))
        return;
    Str bytes;
    const char *cause = webp_animate(call->arena, recorder->frames, &bytes);
    if (output_succeeded(call, recorder->animation, cause)) output_write(call, recorder->animation, bytes);
}

pn_status pn_recorder_finish(pn_recorder *recorder) {
    return call_run(recorder->scene->context, finish, recorder);
}

bool pn_scene_has_history(const pn_scene *scene) {
    return scene->scripts || scene_has_history(scene->scene);
}
