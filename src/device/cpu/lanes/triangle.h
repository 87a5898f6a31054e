// A triangle on the screen, as binning and drawing both see it.
#pragma once

#include "device/cpu/lanes/routines.h"

typedef struct Corners {
    const ScreenVertex *at[3];
} Corners;

INLINE Corners corners_of(const BinnedChunk *binned, TriangleNumber number) {
    if (number >= CHUNK_TRIANGLES) {
        const ScreenVertex *corners = binned->clipped[number - CHUNK_TRIANGLES].corners;
        return (Corners){{corners, corners + 1, corners + 2}};
    }
    const uint16_t *indices = binned->chunk->indices + 3 * number;
    return (Corners){{binned->vertices + indices[0], binned->vertices + indices[1], binned->vertices + indices[2]}};
}

// Twice the area, in square subpixels; positive if the corners run clockwise.
INLINE int64_t doubled_area(Corners corners) {
    const ScreenVertex *a = corners.at[0], *b = corners.at[1], *c = corners.at[2];
    return (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(c->x - a->x) * (b->y - a->y);
}

INLINE bool faces_front(const DrawState *state, int64_t area) {
    return (area < 0) == state->front_is_counter_clockwise;
}

// The first and last pixels with a sample in reach, then the bits of z, which order as its values do once clamped at
// zero.
typedef struct Bounds {
    Four low, high;
} Bounds;

// Direct3D's standard patterns, in sixteenths of a pixel from its centre. That of N samples starts at N - 1.
static const int8_t sample_patterns[2 * MOST_SAMPLES - 1][2] = {
    {0, 0},  {4, 4}, {-4, -4}, {-2, -6}, {6, -2},  {-6, 2}, {2, 6},  {1, -3},
    {-1, 3}, {5, 1}, {-3, -5}, {-5, 5},  {-7, -1}, {3, 7},  {7, -7},
};

// In subpixels.
INLINE int32_t sample_offset(uint32_t samples, uint32_t sample, int axis) {
    return sample_patterns[samples - 1 + sample][axis] * (SUBPIXELS / 16);
}

// The most that any sample is offset in x or y.
INLINE int32_t sample_reach(uint32_t samples) {
    return SUBPIXELS / 2 - SUBPIXELS / 2 / samples;
}

INLINE Bounds bounds_of(Corners corners, int32_t reach) {
    Four a = *(const Four *)corners.at[0], b = *(const Four *)corners.at[1], c = *(const Four *)corners.at[2];
    const Four shift = {SUBPIXEL_BITS, SUBPIXEL_BITS}, one = {1, 1};
    Four margin = {SUBPIXELS / 2 - reach, SUBPIXELS / 2 - reach};
    return (Bounds){(least_four(least_four(a, b), c) + margin - one) >> shift,
                    (most_four(most_four(a, b), c) - margin) >> shift};
}

// Cuts the bounds to pixels from (0, 0) to `last`, and to depths from 0 to 1.
INLINE Bounds cut_bounds(Bounds bounds, int32_t last_x, int32_t last_y) {
    const int32_t one = (Word){.f = 1}.i;
    return (Bounds){least_four(most_four(bounds.low, (Four){0}), (Four){INT32_MAX, INT32_MAX, one}),
                    most_four(least_four(bounds.high, (Four){last_x, last_y, one}), (Four){INT32_MIN, INT32_MIN})};
}

// How the weights of the second and third corners change from pixel to pixel.
typedef struct Gradients {
    float across[2], down[2];
} Gradients;

INLINE Gradients gradients_of(Corners corners, int64_t area) {
    const ScreenVertex *a = corners.at[0], *b = corners.at[1], *c = corners.at[2];
    float scale = SUBPIXELS / (float)area;
    return (Gradients){{(float)(c->y - a->y) * scale, (float)(a->y - b->y) * scale},
                       {(float)(a->x - c->x) * scale, (float)(b->x - a->x) * scale}};
}

// A value that is linear on the screen.
typedef struct Plane {
    float at_first_corner, across, down;
} Plane;

INLINE Plane plane_through(Gradients gradients, float a, float b, float c) {
    return (Plane){a, (b - a) * gradients.across[0] + (c - a) * gradients.across[1],
                   (b - a) * gradients.down[0] + (c - a) * gradients.down[1]};
}

// Depth stays within the corners' range, where rounding could take it out; hidden segments are skipped on that promise.
typedef struct DepthPlane {
    Plane plane;
    float least, most;
} DepthPlane;

INLINE bool is_biased(const DrawState *state) {
    return state->depth_bias != 0 || state->depth_slope_bias != 0;
}

// Direct3D gives lines and points no bias.
INLINE DepthPlane depth_plane_of(const BinnedChunk *binned, Corners corners, Gradients gradients, Bounds cut) {
    const DrawState *state = binned->draw->state;
    DepthPlane depth = {plane_through(gradients, corners.at[0]->z, corners.at[1]->z, corners.at[2]->z),
                        (Word){.i = cut.low[2]}.f, (Word){.i = cut.high[2]}.f};
    if (__builtin_expect(is_biased(state), 0) && binned->chunk->corners == 3) {
        float last_place = (Word){.i = cut.high[2] & 0x7F800000}.f * 0x1p-23f;
        float slope = MAX(fabsf(depth.plane.across), fabsf(depth.plane.down));
        depth.plane.at_first_corner += state->depth_bias * last_place + state->depth_slope_bias * slope;
        depth.least = 0;
        depth.most = 1;
    }
    return depth;
}

// `x` and `y` are pixel centres less the first corner.
INLINE Reals plane_at(Reals at_first_corner, Reals across, Reals down, Reals x, Reals y) {
    return fused(across, x, fused(down, y, at_first_corner));
}
