// penumbra debug: the history of one pixel, and each source line's values.
#include "cli.h"

#include <float.h>
#include <penumbra/tooling/debug.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pn_pixel_desc read_pixel(Arguments *arguments) {
    const char *text = option_text(arguments, OPTION_PIXEL);
    if (!text) {
        usage_error(arguments, "no pixel is given; add --pixel X,Y");
        return (pn_pixel_desc){0};
    }
    char *comma, *end;
    long x = strtol(text, &comma, 10), y = strtol(comma + (*comma == ','), &end, 10);
    if (comma == text || *comma != ',' || end == comma + 1 || *end || x < 0 || y < 0 || x >= PN_MAX_PICTURE_SIDE ||
        y >= PN_MAX_PICTURE_SIDE)
        option_error(arguments, OPTION_PIXEL, text, "X,Y, counted from 0 at the top left");
    return (pn_pixel_desc){(uint32_t)x, (uint32_t)y};
}

static json_t *parsed(const char *answer) {
    return answer ? json_loads(answer, JSON_ALLOW_NUL, NULL) : NULL;
}

// A fragment that a test rejected has no say in the colour.
static bool is_traced(Arguments *arguments, const json_t *event) {
    const char *verdict = json_string_value(json_object_get(event, "verdict"));
    if (!verdict || option_text(arguments, OPTION_ALL_FRAGMENTS)) return verdict;
    return strcmp(verdict, "kept") == 0 || strcmp(verdict, "discarded") == 0 || strcmp(verdict, "coverage") == 0;
}

static pn_status add_traces(Arguments *arguments, pn_capture *capture, pn_pixel_desc pixel, const json_t *history) {
    pn_status status = PN_OK;
    size_t i;
    json_t *event;
    json_array_foreach(json_object_get(history, "events"), i, event) {
        if (!is_traced(arguments, event)) continue;
        pn_trace_desc desc = {pixel, (uint32_t)json_integer_value(json_object_get(event, "draw")),
                              (uint32_t)json_integer_value(json_object_get(event, "fragment")),
                              option_text(arguments, OPTION_LIBRARY)};
        const char *answer;
        status = worse(status, pn_capture_trace(capture, &desc, &answer));
        if (!answer) break;
        json_object_set_new(event, "trace", parsed(answer));
    }
    return status;
}

static pn_status debug_pixel(Arguments *arguments, pn_capture *capture, pn_pixel_desc pixel) {
    const char *answer;
    pn_status status = pn_capture_pixel(capture, &pixel, &answer);
    json_t *history = parsed(answer);
    if (!history) return status;
    status = worse(status, add_traces(arguments, capture, pixel, history));
    if (wants_json(arguments))
        print_json_to_digits(json_incref(history), FLT_DECIMAL_DIG);
    else if (status != PN_MACHINE_FAILURE)
        print_history(capture, history, option_text(arguments, OPTION_VERTICES));
    json_decref(history);
    return status;
}

static pn_status run(Arguments *arguments) {
    pn_pixel_desc pixel = read_pixel(arguments);
    OpenScene open = open_scene(arguments, NULL);
    pn_capture *capture = NULL;
    pn_status status = open.scene ? pn_scene_set_settings(open.scene, &open.settings) : open.status;
    if (open.scene && status == PN_OK) status = pn_capture_create(open.scene, &capture);
    if (capture) status = worse(status, debug_pixel(arguments, capture, pixel));
    pn_capture_destroy(capture);
    pn_context_destroy(open.context);
    return worse(open.status, status);
}

const Command debug_command = {"debug", "INPUT --pixel X,Y",
                               "Show every fragment at a pixel, and each source line's values",
                               (SCENE_OPTIONS & ~(TAKES(FRAMES) | TAKES(DEVICE))) | TAKES(PIXEL) | TAKES(VERTICES) |
                                   TAKES(LIBRARY) | TAKES(ALL_FRAGMENTS),
                               .run = run};
