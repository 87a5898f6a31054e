// One read of a texture, for a batch of lanes. It goes in steps, each a short loop over all the lanes: find the places
// and levels, plan which texels to tap, and filter them. So the loads of many vectors overlap, and each step needs
// copies only for the states that concern it.
#pragma once

#include "device/cpu/lanes/gather.h"
#include "device/cpu/lanes/routines.h"

enum { BATCH_VECTORS = BATCH_LANES / LANES, XY = 1 << IR_ARG_X | 1 << IR_ARG_Y };

typedef struct Reading {
    const DeviceTexture *texture;
    IrAccessKind kind;
    IrDimension dimension;
    PixelFormat format;
    Sampler sampler;
    uint32_t given, component, vectors;
    const Ints *args;
} Reading;

INLINE bool has_arg(const Reading *reading, unsigned arg) {
    return reading->given >> arg & 1;
}

INLINE Ints int_arg(const Reading *reading, unsigned arg, size_t vector) {
    return has_arg(reading, arg) ? reading->args[arg * BATCH_VECTORS + vector] : ints(0);
}

INLINE Reals real_arg(const Reading *reading, unsigned arg, size_t vector) {
    return (Reals)int_arg(reading, arg, vector);
}

INLINE Ints size_at(uint32_t size, Ints level) {
    return most_ints(ints(size) >> level, ints(1));
}

INLINE void deliver(Stream *texel, size_t vector, Colors colors) {
    EACH_CHANNEL (c)
        ((Reals *)texel[c])[vector] = colors.channel[c];
}

typedef struct Places {
    _Alignas(64) Ints levels[BATCH_VECTORS]; // in 256ths
    Ints layers[BATCH_VECTORS];              // of an array or a cube
    Reals on_face[2][BATCH_VECTORS];         // of a cube
    bool has_one_level;                      // then only the first of `levels` is sure to be set
} Places;

// Where one vector reads in one slice of one level. The weights are 256ths, in the lowest byte.
typedef struct Tap {
    Spilled rows[2]; // the left texel in the upper row, and in the lower
    Ints to_right;   // from either; set only where the tap wraps
    Ints across, down;
} Tap;

typedef struct Plan {
    _Alignas(64) Tap taps[BATCH_VECTORS];
    Ints toward_next_slice[BATCH_VECTORS];
    uint32_t wrapping; // a bit for each tap in which some right texel does not follow its left one
} Plan;

#define find_places AT_WIDTH(find_places)
#define query_detail AT_WIDTH(query_detail)
#define plan_taps AT_WIDTH(plan_taps)
#define filter_taps AT_WIDTH(filter_taps)

void find_places(const Reading *reading, Places *places);
void query_detail(const Reading *reading, Stream *texel);
// For the first or second of the levels, and of a 3D texture's slices, that a read lies between.
void plan_taps(const Reading *reading, const Places *places, int level, int slice, Plan *plan);
void filter_taps(const Reading *reading, const Plan *plan, Stream *texel);
