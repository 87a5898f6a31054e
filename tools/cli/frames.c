// Draws a scene's frames and writes them, as one picture, as numbered ones or as an animation.
#include "cli.h"

#include <ctype.h>
#include <math.h>
#include <penumbra/frames.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 9, TURNTABLE_FRAMES = 120 };

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    for (; dot && tolower((unsigned char)*dot) == *extension; dot++, extension++)
        if (!*dot) return true;
    return false;
}

static void find_number(Output *output) {
    for (const char *at = strchr(output->path, '%'); at && !output->after_number; at = strchr(at + 1, '%')) {
        size_t width_length = strspn(at + 1, "0123456789");
        long digits = width_length ? strtol(at + 1, NULL, 10) : 0;
        if (at[1 + width_length] != 'd' || digits > MOST_DIGITS) continue;
        output->after_number = at + width_length + 2;
        output->prefix_length = (int)(at - output->path);
        output->digits = (int)digits;
    }
}

pn_status read_output(Arguments *arguments, Output *output) {
    const char *path = option_text(arguments, OPTION_OUTPUT);
    bool turns = option_text(arguments, OPTION_TURNTABLE);
    uint32_t frame_count = option_count(arguments, OPTION_FRAMES, MOST_FRAMES, turns ? TURNTABLE_FRAMES : 0);
    *output = (Output){path,
                       .frame_count = frame_count ? frame_count : 1,
                       .shard = read_shard(arguments),
                       .turns = turns,
                       .keeps_alpha = option_text(arguments, OPTION_ALPHA),
                       .quality = option_count(arguments, OPTION_WEBP_QUALITY, 100, 0)};
    if (!path) {
        usage_error(arguments, "no output is given; add -o picture.png");
        return PN_BAD_ARGUMENT;
    }
    if (frame_count && has_extension(path, ".gif"))
        return report_unsupported(arguments, "GIF cannot be written; use .webp");
    if (frame_count) find_number(output);
    output->is_animation = frame_count > 1 && !output->after_number;
    if (!pn_can_save_as(path))
        option_error(arguments, OPTION_OUTPUT, path, "a .webp, .png, .jpg or .exr file");
    else if (output->is_animation && !has_extension(path, ".webp"))
        option_error(arguments, OPTION_OUTPUT, path, "a .webp file or a name such as frame%04d.png for several frames");
    else if (output->is_animation && output->shard.count > 1)
        option_error(arguments, OPTION_OUTPUT, path, "a name such as frame%04d.png with --shard");
    return arguments->is_wrong ? PN_BAD_ARGUMENT : PN_OK;
}

// The user's text is never a printf format.
static pn_status record(pn_recorder *recorder, const Output *output, uint32_t number) {
    if (!output->after_number) return pn_recorder_add(recorder, output->is_animation ? NULL : output->path);
    size_t size = strlen(output->path) + MOST_DIGITS + 1;
    char *path = allocate(size, 1);
    snprintf(path, size, "%.*s%0*u%s", output->prefix_length, output->path, output->digits, number,
             output->after_number);
    pn_status status = pn_recorder_add(recorder, path);
    free(path);
    return status;
}

typedef struct Turntable {
    pn_camera start;
    float low[3], high[3]; // of the objects, whose centre it turns about
} Turntable;

// To the right, so that the scene seems to turn clockwise from above.
static void turn_camera(const Turntable *table, double share, pn_camera *camera) {
    double angle = -2 * M_PI * share, x = (table->low[0] + table->high[0]) / 2,
           z = (table->low[2] + table->high[2]) / 2;
    double across = table->start.position[0] - x, ahead = table->start.position[2] - z;
    camera->position[0] = (float)(x + across * cos(angle) + ahead * sin(angle));
    camera->position[2] = (float)(z - across * sin(angle) + ahead * cos(angle));
    camera->rotation[1] = (float)(table->start.rotation[1] - 360 * share);
}

static Turntable set_up_turntable(OpenScene *open) {
    Turntable table = {0};
    open->status = worse(open->status, pn_scene_set_settings(open->scene, &open->settings));
    open->status = worse(open->status, pn_scene_get_bounds(open->scene, table.low, table.high));
    pn_scene_get_settings(open->scene, &open->settings);
    table.start = open->settings.camera;
    return table;
}

static void draw_and_record(OpenScene *open, const Output *output, pn_recorder *recorder) {
    uint32_t first = pn_shard_start(output->shard, output->frame_count),
             end = pn_shard_end(output->shard, output->frame_count);
    Turntable table = output->turns ? set_up_turntable(open) : (Turntable){0};
    bool has_history = pn_scene_has_history(open->scene);
    Tally progress = tally_create();
    progress.noun = "frames";
    pn_status status = PN_OK;
    pn_frame frame;
    // Every shard draws frame 0, which may capture probes that the others use.
    for (uint32_t i = 0; first < end && i < end && status == PN_OK; i = has_history || i >= first ? i + 1 : first) {
        if (output->turns) turn_camera(&table, (double)i / output->frame_count, &open->settings.camera);
        if (!draw_frame(open, i, &frame)) break;
        if (i >= first) status = record(recorder, output, i);
        tally_show_bar(&progress, i < first ? 0 : i + 1 - first, end - first);
        // An animation that lacks frames is not written.
        if (i + 1 == end && output->is_animation && status == PN_OK) status = pn_recorder_finish(recorder);
    }
    if (!output->is_animation) status = worse(status, pn_recorder_finish(recorder));
    if (end - first > 1) tally_clear_bar(&progress);
    json_decref(progress.seen);
    open->status = worse(open->status, status);
}

pn_status write_output(OpenScene *open, const Output *output) {
    pn_recorder *recorder = NULL;
    pn_recorder_desc desc = {output->is_animation ? output->path : NULL, output->keeps_alpha, output->quality};
    if (open->scene) open->status = worse(open->status, pn_recorder_create(open->scene, &desc, &recorder));
    if (recorder) draw_and_record(open, output, recorder);
    pn_context_destroy(open->context);
    return open->status;
}
