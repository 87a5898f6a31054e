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

// In each quad, the four words of the texel that its lane `lane` names.
INLINE Ints gather_texel_of_quads(const Word *words, const Spilled *index, int lane) {
    Four quads[QUADS];
    UNROLLED
    for (int quad = 0; quad < QUADS; quad++)
        quads[quad] = ((const Four *)words)[index->lanes[4 * quad + lane]];
    return join_quads(quads);
}

INLINE Colors channels_of(Ints texels[4]) {
    transpose(texels);
    return (Colors){{(Reals)texels[0], (Reals)texels[1], (Reals)texels[2], (Reals)texels[3]}};
}

INLINE Colors gather_reals(const Word *words, Ints index) {
    Spilled at;
    spill(&at, index);
    Ints texels[4];
    UNROLLED
    for (int i = 0; i < 4; i++)
        texels[i] = gather_texel_of_quads(words, &at, i);
    return channels_of(texels);
}

INLINE Colors gather_colors(const Word *words, PixelFormat format, Ints index) {
    return words_per_texel(format) == 4 ? gather_reals(words, index)
                                        : unpack_colors(gather_words(words, index), format);
}

// Weights are in 256ths.
INLINE Reals share_of(Ints weight) {
    return to_reals(weight) * (1.0f / 256);
}

INLINE Reals mixed(Reals from, Reals to, Reals share) {
    return fused(to - from, share, from);
}

INLINE Colors mixed_colors(Colors from, Colors to, Ints weight) {
    EACH_CHANNEL (c)
        from.channel[c] = mixed(from.channel[c], to.channel[c], share_of(weight));
    return from;
}
