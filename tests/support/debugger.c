#include "support/debugger.h"

#include "base/json.h"

#include <math.h>
#include <stdlib.h>

json_t *debugger_answer(Arena *arena, pn_status status, const char *const *json) {
    assert_int_equal(status, PN_OK);
    json_t *answer = json_loads(*json, 0, NULL);
    assert_non_null(answer);
    return json_owned(arena, answer);
}

double debugger_number(const json_t *number) {
    return json_is_string(number) ? strtod(json_string_value(number), NULL) : json_number_value(number);
}

// The debugger takes the mean of several samples by itself, and so may round a tie the other way.
static double tolerance_of(const json_t *frame) {
    size_t i;
    const json_t *texture;
    json_array_foreach(json_object_get(frame, "textures"), i, texture) {
        if (json_integer_value(json_object_get(texture, "samples")) > 1) return 0.01;
    }
    return 0;
}

static bool is_color(const json_t *color, const float drawn[4], double tolerance) {
    for (size_t i = 0; i < 4; i++) {
        float worked_out = (float)debugger_number(json_array_get(color, i));
        if (worked_out != drawn[i] && !(isnan(worked_out) && isnan(drawn[i])) &&
            !(fabsf(worked_out - drawn[i]) <= tolerance))
            return false;
    }
    return true;
}

const char *debugger_disagreement(Arena *arena, pn_scene *scene, const pn_frame *frame, Dice *dice, size_t count) {
    size_t size = (size_t)frame->width * frame->height * 4 * sizeof(float);
    float *drawn = arena_buffer(arena, size, 1);
    assert_int_equal(pn_scene_read_pixels(scene, PN_PIXELS_RGBA32F, drawn, size), PN_OK);
    pn_capture *capture;
    pn_capture_create(scene, &capture);
    assert_non_null(capture);
    const char *json, *complaint = NULL;
    double tolerance = tolerance_of(debugger_answer(arena, pn_capture_describe(capture, &json), &json));
    for (size_t i = 0; i < count && !complaint; i++) {
        pn_pixel_desc pixel = {dice_below(dice, frame->width), dice_below(dice, frame->height)};
        const json_t *history = debugger_answer(arena, pn_capture_pixel(capture, &pixel, &json), &json);
        const float *color = drawn + 4 * ((size_t)pixel.y * frame->width + pixel.x);
        if (!is_color(json_object_get(history, "color"), color, tolerance))
            complaint = str_format(arena, "the pixel is %.9g %.9g %.9g %.9g, but its history is %.300s", color[0],
                                   color[1], color[2], color[3], json)
                            .data;
    }
    pn_capture_destroy(capture);
    return complaint;
}
