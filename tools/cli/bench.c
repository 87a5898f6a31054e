// penumbra bench: times frames, after one that compiles and uploads.
#include "cli.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_FRAMES = 20 };

static const struct {
    const char *key, *label;
    size_t offset;
} timings[] = {
    {"frame_ms", "frame", offsetof(pn_frame, total_ms)},
    {"record_ms", "  cull, sort and bind", offsetof(pn_frame, record_ms)},
    {"geometry_ms", "  geometry", offsetof(pn_frame, geometry_ms)},
    {"pixels_ms", "  pixels", offsetof(pn_frame, pixels_ms)},
    {"shadows_ms", "of those two, shadows", offsetof(pn_frame, shadows_ms)},
    {"depth_ms", "  depth textures", offsetof(pn_frame, depth_ms)},
    {"g_buffer_ms", "  G-buffer", offsetof(pn_frame, g_buffer_ms)},
    {"color_ms", "  colour and light", offsetof(pn_frame, color_ms)},
    {"effects_ms", "  image effects", offsetof(pn_frame, effects_ms)},
};

typedef struct Spread {
    double least, median, most;
} Spread;

static int by_value(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static Spread spread_of(const pn_frame *frames, size_t count, size_t offset) {
    double *values = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = *(const double *)((const char *)&frames[i] + offset);
    qsort(values, count, sizeof *values, by_value);
    Spread spread = {values[0], (values[(count - 1) / 2] + values[count / 2]) / 2, values[count - 1]};
    free(values);
    return spread;
}

static void print_as_json(const pn_frame *first, const pn_frame *frames, size_t count) {
    json_t *result = json_object();
    for (size_t i = 0; i < COUNT_OF(timings); i++)
        json_object_set_new(result, timings[i].key, json_real(spread_of(frames, count, timings[i].offset).median));
    Spread whole = spread_of(frames, count, timings[0].offset);
    json_object_update_new(result,
                           json_pack("{sf sf sf sf sI si si sI sI sI sI sf}", "fastest_ms", whole.least, "slowest_ms",
                                     whole.most, "first_frame_ms", first->total_ms, "compile_ms", first->compile_ms,
                                     "frames", (json_int_t)count, "width", (int)first->width, "height",
                                     (int)first->height, "objects", (json_int_t)first->objects, "draws",
                                     (json_int_t)first->draws, "triangles", (json_int_t)first->triangles, "batches",
                                     (json_int_t)first->batches, "overdraw", first->overdraw));
    print_json(result);
}

static void print_as_table(const pn_frame *first, const pn_frame *frames, size_t count) {
    printf("%ux%u; objects: %zu, draws: %zu, batches: %zu, triangles: %zu, overdraw: %.2f\n", first->width,
           first->height, first->objects, first->draws, first->batches, first->triangles, first->overdraw);
    printf("first frame: %.2f ms, of which %.2f ms compiling\n\n", first->total_ms, first->compile_ms);
    printf("ms, over %-13zu %9s %9s %9s\n", count, "median", "fastest", "slowest");
    for (size_t i = 0; i < COUNT_OF(timings); i++) {
        Spread spread = spread_of(frames, count, timings[i].offset);
        printf("%-22s %9.2f %9.2f %9.2f\n", timings[i].label, spread.median, spread.least, spread.most);
    }
}

static pn_status run(Arguments *arguments) {
    uint32_t count = option_count(arguments, OPTION_FRAMES, MOST_FRAMES, DEFAULT_FRAMES), drawn = 0;
    bool as_json = wants_json(arguments);
    // Standard output holds the result alone.
    OpenScene open = open_scene(arguments, print_diagnostic);
    pn_frame *frames = allocate(count + 1, sizeof *frames);
    while (open.scene && drawn <= count && draw_frame(&open, drawn, &frames[drawn]))
        drawn++;
    if (drawn > count) (as_json ? print_as_json : print_as_table)(frames, frames + 1, count);
    free(frames);
    pn_context_destroy(open.context);
    return open.status;
}

const Command bench_command = {"bench", "INPUT", "Time frames and their stages", SCENE_OPTIONS, .run = run};
