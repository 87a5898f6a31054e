// One vector of a shaded batch, and how its quads are loaded from a tile and stored to it.
#pragma once

#include "device/cpu/lanes/tile.h"

// The quads of one vector of the batch, and where they are in the tile.
typedef struct Quads {
    uint32_t place[QUADS];
    bool are_adjacent, are_whole; // the second: adjacent, and all covered
    uint32_t lane;                // in the batch
    Mask covered;
} Quads;

INLINE Ints load_quads(const Word *plane, const Quads *quads) {
    if (quads->are_adjacent) return *(const Ints *)(plane + quads->place[0]);
    Four each[QUADS];
    UNROLLED
    for (int i = 0; i < QUADS; i++)
        each[i] = *(const Four *)(plane + quads->place[i]);
    return join_quads(each);
}

// One quad after another, since two triangles may share a quad.
INLINE void store_quads(Word *plane, const Quads *quads, Mask chosen, Ints value) {
    if (quads->are_adjacent) {
        Ints *to = (Ints *)(plane + quads->place[0]);
        *to = quads->are_whole ? value : pick(chosen, value, *to);
        return;
    }
    Spilled values = {value}, masks = {only(chosen, ints(-1))};
    UNROLLED
    for (int i = 0; i < QUADS; i++) {
        Four *to = (Four *)(plane + quads->place[i]);
        *to = (values.quads[i] & masks.quads[i]) | (*to & ~masks.quads[i]);
    }
}

INLINE Quads quads_at(const Batch *batch, uint32_t first, bool expects_adjacent) {
    const Fragment *fragments = batch->fragments + first;
    Quads quads = {.are_adjacent = expects_adjacent, .lane = 4 * first};
    UNROLLED
    for (int i = 0; i < QUADS; i++) {
        quads.place[i] = fragment_place(fragments[i]);
        quads.are_adjacent &= quads.place[i] == quads.place[0] + 4 * i;
    }
    quads.covered = ints_below((Ints)((Bits)load_by_quad(fragments) << (Bits)(31 - (LANE_NUMBERS & 3))), ints(0));
    return quads;
}

// Whether two of the vector's fragments cover one pixel, so that each must see what the one before it left.
INLINE bool overlaps(const Batch *batch, const Quads *quads) {
    const Fragment *fragments = batch->fragments + quads->lane / 4;
    bool found = false;
    UNROLLED
    for (int i = 1; i < QUADS; i++) {
        UNROLLED
        for (int k = 0; k < i; k++)
            found |= (quads->place[i] == quads->place[k]) & ((fragments[i] & fragments[k] & FRAGMENT_COVERAGE) != 0);
    }
    return found;
}

INLINE int count_steps(const Batch *batch, const Quads *quads) {
    return !quads->are_adjacent && overlaps(batch, quads) ? QUADS : 1;
}

INLINE Mask covered_in_step(Mask covered, int step, int steps) {
    if (steps > 1) covered &= mask_of(FRAGMENT_COVERAGE << 4 * step);
    return covered;
}

INLINE void keep_only(uint32_t *coverage, unsigned lanes, uint32_t sample) {
    UNROLLED
    for (int i = 0; i < QUADS; i++)
        coverage[i] &= ~((~lanes >> 4 * i & FRAGMENT_COVERAGE) << 4 * sample);
}
