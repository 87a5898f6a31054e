// Loads a texel for each lane. Plain loads beat the gather instructions of every processor that we have timed.
#pragma once

#include "device/cpu/lanes/color.h"

INLINE Ints gather_words(const Word *words, Ints index) {
    Spilled at;
    spill(&at, index);
    Four quads[QUADS];
    UNROLLED
    for (int quad = 0; quad < QUADS; quad++) {
        const int32_t *lane = at.lanes + 4 * quad;
        quads[quad] = (Four){words[lane[0]].i, words[lane[1]].i, words[lane[2]].i, words[lane[3]].i};
    }
    return join_quads(quads);
}

// The words at `index` and after it.
INLINE void gather_neighbours(const Word *words, const Spilled *index, Ints *first, Ints *second) {
    typedef double Pair __attribute__((may_alias, aligned(4)));
    typedef VECTOR(double, 2) Both;
    Four early[QUADS], late[QUADS];
    UNROLLED
    for (int quad = 0; quad < QUADS; quad++) {
        const int32_t *lane = index->lanes + 4 * quad;
        early[quad] = (Four)(Both){*(const Pair *)(words + lane[0]), *(const Pair *)(words + lane[1])};
        late[quad] = (Four)(Both){*(const Pair *)(words + lane[2]), *(const Pair *)(words + lane[3])};
    }
    Reals a = (Reals)join_quads(early), b = (Reals)join_quads(late);
    *first = (Ints)MIX_QUADS(a, b, 0, 2, LANES, LANES + 2);
    *second = (Ints)MIX_QUADS(a, b, 1, 3, LANES + 1, LANES + 3);
}

INLINE Colors gather_reals(const Word *words, Ints index) {
    Spilled at;
    spill(&at, index);
    Ints rows[4];
    UNROLLED
    for (int i = 0; i < 4; i++) {
        Four quads[QUADS];
        UNROLLED
        for (int quad = 0; quad < QUADS; quad++)
            quads[quad] = ((const Four *)words)[at.lanes[4 * quad + i]];
        rows[i] = join_quads(quads);
    }
    transpose(rows);
    return (Colors){{(Reals)rows[0], (Reals)rows[1], (Reals)rows[2], (Reals)rows[3]}};
}

INLINE Colors gather_colors(const Word *words, PixelFormat format, Ints index) {
    return words_per_texel(format) == 4 ? gather_reals(words, index)
                                        : unpack_colors(gather_words(words, index), format);
}

// `weight` is in 256ths.
INLINE Colors mixed_colors(Colors from, Colors to, Ints weight) {
    Reals amount = to_reals(weight) * (1.0f / 256);
    EACH_CHANNEL (c)
        from.channel[c] = fused(to.channel[c] - from.channel[c], amount, from.channel[c]);
    return from;
}
