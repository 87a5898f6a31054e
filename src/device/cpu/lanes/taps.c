// Which texels each lane reads, and their weights. As in Direct3D, coordinates snap to 1/256 of a texel.
#include "device/cpu/lanes/reading.h"

typedef struct Axis {
    Ints size;
    Reals steps;    // 256 for each texel
    Ints last_step; // at which all that is read is inside the texture
} Axis;

// Of each lane's level.
typedef struct Extent {
    Axis axes[3];
    Ints start, row, layer; // in texels
} Extent;

INLINE bool is_point(const Reading *reading) {
    return reading->sampler.filter == FILTER_POINT;
}

INLINE Extent extent_at(const Reading *reading, Ints level) {
    const DeviceTexture *texture = reading->texture;
    const uint32_t sizes[] = {texture->width, texture->height, texture->layers};
    Extent extent = {.start = look_up(texture->level_starts, level)};
    UNROLLED
    for (int i = 0; i < 3; i++) {
        Ints size = size_at(sizes[i], level), steps = (Ints)((Bits)size << 8);
        extent.axes[i] = (Axis){size, to_reals(steps), steps - (is_point(reading) ? 1 : 257)};
    }
    int32_t borders = reading->dimension == IR_TEXTURE_CUBE ? 2 : 0;
    extent.row = extent.axes[0].size + borders;
    extent.layer = extent.row * (extent.axes[1].size + borders);
    return extent;
}

// From 0 to 1, unless it is to be clamped or is no number.
INLINE Reals folded(const Reading *reading, int axis, const Extent *extent, size_t vector) {
    Reals at = real_arg(reading, IR_ARG_X + axis, vector);
    if (has_arg(reading, IR_ARG_OFFSET + axis))
        at += to_reals(int_arg(reading, IR_ARG_OFFSET + axis, vector)) / to_reals(extent->axes[axis].size);
    switch (reading->sampler.wrap[axis]) {
    case WRAP_REPEAT: return at - floored(at);
    case WRAP_MIRROR: return 1 - magnitude(fused(floored(at * 0.5f), reals(-2), at) - 1);
    case WRAP_MIRROR_ONCE: return magnitude(at);
    default: return at;
    }
}

// In steps from the first texel's centre, or for a point filter from its edge. Far outside, it is only sure to be so.
INLINE Ints snapped(const Reading *reading, const Axis *axis, Reals at) {
    return (Ints)((Bits)nearest_or_far(at * axis->steps) - (is_point(reading) ? 0 : 128));
}

// The two texels around a coordinate, and how far it is toward the second.
typedef struct Between {
    Ints first, second, weight;
} Between;

INLINE Between locate(const Reading *reading, int which, const Extent *extent, Reals at) {
    const Axis *axis = &extent->axes[which];
    bool is_cube = reading->dimension == IR_TEXTURE_CUBE;
    bool repeats = !is_cube && reading->sampler.wrap[which] == WRAP_REPEAT;
    Ints fixed = snapped(reading, axis, clamped(at, 0, 1)), first = fixed >> 8, last = axis->size - 1;
    Between between = {first, first + 1, fixed};
    if (is_point(reading)) {
        between.first = repeats ? pick(ints_equal(first, axis->size), ints(0), first) : least_ints(first, last);
    } else if (repeats) {
        between.first = pick(ints_below(first, ints(0)), last, first);
        between.second = pick(ints_equal(first, last), ints(0), between.second);
    } else if (!is_cube) {
        between.first = most_ints(first, ints(0));
        between.second = least_ints(between.second, last);
    }
    return between;
}

// Returns whether the tap wraps.
INLINE bool plan_anywhere(const Reading *reading, const Extent *extent, Ints start, Reals u, Reals v, Tap *tap) {
    Between x = locate(reading, 0, extent, u), y = locate(reading, 1, extent, v);
    tap->rows[0].vector = start + x.first + y.first * extent->row;
    if (is_point(reading)) return false;
    tap->rows[1].vector = start + x.first + y.second * extent->row;
    tap->to_right = x.second - x.first;
    tap->across = x.weight;
    tap->down = y.weight;
    return reading->dimension != IR_TEXTURE_CUBE && !is_zero(tap->to_right - 1);
}

// Most vectors are clear of the texture's edges. Returns whether this one is.
INLINE bool plan_inside(const Reading *reading, const Extent *extent, Reals u, Reals v, Tap *tap) {
    Ints x = snapped(reading, &extent->axes[0], u), y = snapped(reading, &extent->axes[1], v);
    Bits room = ((Bits)extent->axes[0].last_step - (Bits)x) | ((Bits)extent->axes[1].last_step - (Bits)y);
    if (__builtin_expect(negative_lanes(x | y | (Ints)room) != 0, 0)) return false;
    Ints first = tap->rows[0].vector = extent->start + (x >> 8) + (y >> 8) * extent->row;
    if (is_point(reading)) return true;
    tap->rows[1].vector = first + extent->row;
    tap->across = x;
    tap->down = y;
    return true;
}

INLINE Ints level_of(const Places *places, size_t vector, int level) {
    return (places->levels[places->has_one_level ? 0 : vector] + 255 * level) >> 8;
}

INLINE void plan_flat(const Reading *reading, const Places *places, int level, bool has_one_level, Plan *plan) {
    Extent extent = extent_at(reading, level_of(places, 0, level));
    uint32_t wrapping = 0;
    for (size_t vector = 0; vector < reading->vectors; vector++) {
        if (!has_one_level) extent = extent_at(reading, level_of(places, vector, level));
        Reals u = folded(reading, 0, &extent, vector), v = folded(reading, 1, &extent, vector);
        Tap *tap = &plan->taps[vector];
        if (!plan_inside(reading, &extent, u, v, tap))
            wrapping |= (uint32_t)plan_anywhere(reading, &extent, extent.start, u, v, tap) << vector;
    }
    plan->wrapping = wrapping;
}

INLINE void plan_layered(const Reading *reading, const Places *places, int level, int slice, Plan *plan) {
    bool is_cube = reading->dimension == IR_TEXTURE_CUBE;
    uint32_t wrapping = 0;
    for (size_t vector = 0; vector < reading->vectors; vector++) {
        Extent extent = extent_at(reading, level_of(places, vector, level));
        Ints layer = is_cube || has_arg(reading, IR_ARG_LAYER) ? places->layers[vector] : ints(0);
        if (reading->dimension == IR_TEXTURE_3D) {
            Between z = locate(reading, 2, &extent, folded(reading, 2, &extent, vector));
            plan->toward_next_slice[vector] = z.weight & 255;
            layer = slice ? z.second : z.first;
        }
        Reals u = is_cube ? places->on_face[0][vector] : folded(reading, 0, &extent, vector);
        Reals v = is_cube ? places->on_face[1][vector] : folded(reading, 1, &extent, vector);
        Ints start = extent.start + layer * extent.layer;
        wrapping |= (uint32_t)plan_anywhere(reading, &extent, start, u, v, &plan->taps[vector]) << vector;
    }
    plan->wrapping = wrapping;
}

// A copy for what is known here.
INLINE Reading reading_as(const Reading *reading, IrDimension dimension, Filter filter, Wrap wrap) {
    return (Reading){reading->texture, .dimension = dimension,      .sampler = {filter, {wrap, wrap}},
                     .given = XY,      .vectors = reading->vectors, .args = reading->args};
}

INLINE void plan_flat_as(const Reading *reading, Wrap wrap, const Places *places, int level, Plan *plan) {
    Reading linear = reading_as(reading, IR_TEXTURE_2D, FILTER_BILINEAR, wrap),
            point = reading_as(reading, IR_TEXTURE_2D, FILTER_POINT, wrap);
    if (is_point(reading))
        plan_flat(&point, places, level, places->has_one_level, plan);
    else if (places->has_one_level)
        plan_flat(&linear, places, level, true, plan);
    else
        plan_flat(&linear, places, level, false, plan);
}

void plan_taps(const Reading *reading, const Places *restrict places, int level, int slice, Plan *restrict plan) {
    const Wrap *wraps = reading->sampler.wrap;
    bool is_flat = reading->dimension == IR_TEXTURE_2D && wraps[0] == wraps[1] &&
                   (reading->given & (XY | 1 << IR_ARG_LAYER | 3 << IR_ARG_OFFSET)) == XY;
    if (is_flat && wraps[0] == WRAP_REPEAT) {
        plan_flat_as(reading, WRAP_REPEAT, places, level, plan);
    } else if (is_flat && wraps[0] == WRAP_CLAMP) {
        plan_flat_as(reading, WRAP_CLAMP, places, level, plan);
    } else if (reading->dimension == IR_TEXTURE_CUBE && !is_point(reading)) {
        Reading cube = reading_as(reading, IR_TEXTURE_CUBE, FILTER_BILINEAR, WRAP_CLAMP);
        plan_layered(&cube, places, level, 0, plan);
    } else {
        plan_layered(reading, places, level, slice, plan);
    }
}
