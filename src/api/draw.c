// Drawing a frame, and handing it over in memory or in a file.
#include "api/scene.h"

#include "api/output.h"
#include "assets/picture.h"

static Renderer *renderer_of(pn_scene *scene) {
    pn_context *context = scene->context;
    if (!scene->renderer)
        scene->renderer = renderer_create(scene->arena, context->device, context->pool, scene->assets.compiler);
    return scene->renderer;
}

void scene_tell_of_frame(pn_scene *scene, Call *call, const Diags *diags, bool has_magenta) {
    size_t told = scene->told_of_frames.list.count;
    diags_merge(&scene->told_of_frames, diags);
    call_deliver(call, &scene->told_of_frames, told);
    call->least_status = MAX(status_of(diags), has_magenta ? PN_BAD_INPUT : PN_OK);
}

typedef struct Drawing {
    pn_scene *scene;
    FrameReport report;
} Drawing;

static void draw(Call *call, void *arguments) {
    Drawing *drawing = arguments;
    pn_scene *scene = drawing->scene;
    Diags diags = {.arena = call->arena};
    call->input = scene->input;
    if (!context_device(call)) return;
    if (scene->scripts) {
        drawing->report = scripts_draw(scene->scripts, renderer_of(scene), &diags);
    } else {
        scene_place(scene->scene, call->arena);
        drawing->report = renderer_draw(renderer_of(scene), scene->scene, &diags);
    }
    scene_tell_of_frame(scene, call, &diags, drawing->report.has_magenta);
}

pn_status pn_scene_draw(pn_scene *scene, pn_frame *frame) {
    Drawing drawing = {scene};
    pn_status status = call_run(scene->context, draw, &drawing);
    const FrameReport *report = &drawing.report;
    const PassCost *phases = report->phases;
    if (frame)
        *frame =
            (pn_frame){.is_drawn = report->is_drawn,
                       .width = scene->scene->width,
                       .height = scene->scene->height,
                       .objects = report->counts.objects,
                       .draws = report->counts.draws,
                       .triangles = report->counts.triangles,
                       .total_ms = report->total * 1000,
                       .compile_ms = report->compile * 1000,
                       .record_ms = report->record * 1000,
                       .geometry_ms = report->geometry * 1000,
                       .pixels_ms = report->pixels * 1000,
                       .batches = report->counts.batches,
                       .overdraw = report->overdraw,
                       .shadows_ms = (phases[PHASE_SHADOW_MAPS].seconds + phases[PHASE_SCREEN_SHADOWS].seconds) * 1000,
                       .depth_ms = phases[PHASE_DEPTH_TEXTURES].seconds * 1000,
                       .g_buffer_ms = phases[PHASE_G_BUFFER].seconds * 1000,
                       .color_ms = (phases[PHASE_START].seconds + phases[PHASE_COLOR].seconds) * 1000,
                       .effects_ms = phases[PHASE_EFFECTS].seconds * 1000};
    return status;
}

typedef struct Reading {
    pn_scene *scene;
    Picture picture;
    size_t room;
    Str path;
    pn_pixel_format format;
} Reading;

// In bytes; 0 after a diagnostic.
static size_t measure(Call *call, Reading *reading) {
    Picture *picture = &reading->picture;
    const Renderer *renderer = reading->scene->renderer;
    if (!call_require(call, renderer && renderer_picture_size(renderer, &picture->width, &picture->height),
                      "no frame has been drawn"))
        return 0;
    return (size_t)picture->width * picture->height * picture->channels * (picture->is_float ? sizeof(float) : 1);
}

// A device may fail while it hands the picture over.
static bool read_picture(Call *call, pn_scene *scene, const Picture *picture) {
    Device *device = scene->context->device;
    renderer_read_picture(scene->renderer, picture->channels, picture->is_float, picture->pixels);
    return device->finish(device, &call->diags);
}

static void read_pixels(Call *call, void *arguments) {
    Reading *reading = arguments;
    const Picture *picture = &reading->picture;
    if (!call_require(call, (unsigned)reading->format <= PN_PIXELS_RGBA32F, "there is no such pixel format")) return;
    size_t size = measure(call, reading);
    if (size && call_require(call, picture->pixels && size <= reading->room, "the frame does not fit the buffer"))
        read_picture(call, reading->scene, picture);
}

pn_status pn_scene_read_pixels(pn_scene *scene, pn_pixel_format format, void *pixels, size_t size) {
    Picture picture = {.channels = format == PN_PIXELS_RGBA8 || format == PN_PIXELS_RGBA32F ? 4 : 3,
                       .is_float = format == PN_PIXELS_RGB32F || format == PN_PIXELS_RGBA32F,
                       .pixels = pixels};
    return call_run(scene->context, read_pixels, &(Reading){scene, picture, size, .format = format});
}

bool pn_can_save_as(const char *path) {
    return picture_format_of_path(str_from(path)) != PICTURE_UNKNOWN;
}

bool allocate_for_file(Call *call, pn_scene *scene, Arena *arena, Str path, bool keeps_alpha, Picture *picture) {
    PictureFormat format = picture_format_of_path(path);
    Reading reading = {scene,
                       {.channels = keeps_alpha && format != PICTURE_JPEG ? 4 : 3, .is_float = format == PICTURE_EXR}};
    size_t size = measure(call, &reading);
    if (!size || !call_require(call, format != PICTURE_UNKNOWN, "a picture's name ends in .png, .jpg, .webp or .exr"))
        return false;
    *picture = reading.picture;
    picture->pixels = arena_buffer(arena, size, 1);
    return true;
}

bool read_for_file(Call *call, pn_scene *scene, Arena *arena, Str path, bool keeps_alpha, Picture *picture) {
    return allocate_for_file(call, scene, arena, path, keeps_alpha, picture) && read_picture(call, scene, picture);
}

static void save_picture(Call *call, void *arguments) {
    Reading *reading = arguments;
    Picture *picture = &reading->picture;
    if (!read_for_file(call, reading->scene, call->arena, reading->path, picture->channels == 4, picture)) return;
    Str bytes;
    const char *cause = picture_encode(call->arena, picture, picture_format_of_path(reading->path), &bytes);
    if (output_succeeded(call, reading->path, cause)) output_write(call, reading->path, bytes);
}

pn_status pn_scene_save_picture(pn_scene *scene, const char *path, const pn_save_desc *desc) {
    Reading reading = {scene, {.channels = desc && desc->keep_alpha ? 4 : 3}, .path = str_from(path)};
    return call_run(scene->context, save_picture, &reading);
}
