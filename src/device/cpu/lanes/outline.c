// With one sample, a line lights each pixel whose inner diamond it leaves. That is one pixel in each column, or in
// each row if it is steep, so the rule need only be asked where the line begins and ends.
#include "device/cpu/lanes/outline.h"

enum { HALF_PIXEL = SUBPIXELS / 2 };

static ScreenVertex moved(ScreenVertex vertex, int32_t x, int32_t y) {
    return (ScreenVertex){vertex.x + x, vertex.y + y, vertex.z, vertex.inverse_w};
}

Outline outline_of_point(ScreenVertex point) {
    return (Outline){{moved(point, -HALF_PIXEL, -HALF_PIXEL), moved(point, HALF_PIXEL, -HALF_PIXEL),
                      moved(point, HALF_PIXEL, HALF_PIXEL), moved(point, -HALF_PIXEL, HALF_PIXEL)}};
}

static Outline widened(const ScreenVertex ends[2], const float weights[2], int32_t x, int32_t y) {
    return (Outline){{moved(ends[0], -x, -y), moved(ends[1], -x, -y), moved(ends[1], x, y), moved(ends[0], x, y)},
                     {weights[0], weights[1], weights[1], weights[0]}};
}

// The near side, along the line, of the first pixel whose diamond it has yet to leave at `point`. A diamond holds its
// two lower edges and its bottom corner, and for a steep line its right corner too.
static int32_t first_side_ahead(ScreenVertex point, bool is_steep, bool runs_forward) {
    int32_t x = ((point.x - 1) & (SUBPIXELS - 1)) + 1 - HALF_PIXEL,
            y = ((point.y - 1) & (SUBPIXELS - 1)) + 1 - HALF_PIXEL;
    int32_t distance = __builtin_abs(x) + __builtin_abs(y), past_centre = is_steep ? y : x;
    bool is_inside = distance < HALF_PIXEL || (distance == HALF_PIXEL && (y > 0 || (is_steep && x == HALF_PIXEL)));
    bool has_left = !is_inside && (past_centre > 0) == runs_forward;
    return (is_steep ? point.y : point.x) - past_centre + (has_left == runs_forward ? HALF_PIXEL : -HALF_PIXEL);
}

static double between(double from, double to, double amount) {
    return from + (to - from) * amount;
}

// Values are carried on past the ends, unless the line is so short or so slanted in depth that they would run wild.
static ScreenVertex point_along(ScreenVertex start, ScreenVertex end, double amount, float *weight) {
    ScreenVertex point = {lrint(between(start.x, end.x, amount)), lrint(between(start.y, end.y, amount))};
    if (fabs(amount - 0.5) > 1.5 || between(start.inverse_w, end.inverse_w, amount) <= 0) amount = CLAMP(amount, 0, 1);
    point.z = (float)between(start.z, end.z, amount);
    point.inverse_w = (float)between(start.inverse_w, end.inverse_w, amount);
    *weight = (float)amount * end.inverse_w / point.inverse_w;
    return point;
}

Outline outline_of_line(ScreenVertex start, ScreenVertex end, bool is_multisampled) {
    int32_t across = end.x - start.x, down = end.y - start.y;
    if (!across && !down) return (Outline){0};
    ScreenVertex ends[2] = {start, end};
    float weights[2] = {0, 1};
    if (is_multisampled) {
        double scale = HALF_PIXEL / sqrt((double)across * across + (double)down * down);
        return widened(ends, weights, lrint(-down * scale), lrint(across * scale));
    }
    bool is_steep = __builtin_abs(down) > __builtin_abs(across);
    int32_t length = is_steep ? down : across;
    // A line that passes between two diamonds lights the upper, but the fill rule would take the lower at this slope.
    bool is_raised = !is_steep && (int64_t)across * down > 0;
    for (int i = 0; i < 2; i++) {
        int32_t side = first_side_ahead(ends[i], is_steep, length > 0);
        ends[i] = point_along(start, end, (double)(side - (is_steep ? start.y : start.x)) / length, &weights[i]);
        ends[i].y -= is_raised;
    }
    return widened(ends, weights, is_steep ? HALF_PIXEL : 0, is_steep ? 0 : HALF_PIXEL);
}
