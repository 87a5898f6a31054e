// Loads the texels that a plan names, and filters them.
#include "device/cpu/lanes/reading.h"

INLINE Colors compared(const Reading *reading, size_t vector, Colors texel) {
    if (!has_arg(reading, IR_ARG_COMPARE)) return texel;
    Mask passed = passes(reading->sampler.compare, real_arg(reading, IR_ARG_COMPARE, vector), texel.channel[0]);
    Reals result = (Reals)only(passed, (Ints)reals(1));
    return (Colors){{result, result, result, result}};
}

INLINE Colors decoded(const Reading *reading, Ints words) {
    return reading->format == FORMAT_DEPTH_STENCIL ? (Colors){{(Reals)words, reals(0), reals(0), reals(1)}}
                                                   : unpack_colors(words, reading->format);
}

INLINE Colors read_texels(const Reading *reading, const Word *words, Ints index) {
    return words_per_texel(reading->format) == 4 ? gather_reals(words, index)
                                                 : decoded(reading, gather_words(words, index));
}

// Two channels at a time, in 16 bits each.
INLINE Colors filter_bytes(const Ints corners[4], const Tap *tap) {
    Halves right = lowest_bytes(tap->across, 0), left = 256 - right, lower = lowest_bytes(tap->down, 8);
    Colors colors;
    UNROLLED
    for (int odd = 0; odd < 2; odd++) {
        Halves bytes[4];
        UNROLLED
        for (int i = 0; i < 4; i++)
            bytes[i] = (Halves)corners[i] >> (odd ? 8 : 0) & 255;
        Halves top = bytes[0] * left + bytes[1] * right, bottom = bytes[2] * left + bytes[3] * right;
        Bits both = (Bits)(top - high_product(top, lower) + high_product(bottom, lower));
        colors.channel[odd] = to_reals((Ints)(both & 0xFFFF)) * (1.0f / (255 * 256));
        colors.channel[odd + 2] = to_reals((Ints)(both >> 16)) * (1.0f / (255 * 256));
    }
    return colors;
}

// Each texel is filtered whole, so only the results are transposed into channels.
INLINE Colors filter_reals(const Word *words, const Tap *tap) {
    Reals across = share_of(tap->across & 255), down = share_of(tap->down & 255);
    const Reals acrosses[] = {SPREAD(across, 0), SPREAD(across, 1), SPREAD(across, 2), SPREAD(across, 3)},
                downs[] = {SPREAD(down, 0), SPREAD(down, 1), SPREAD(down, 2), SPREAD(down, 3)};
    Ints texels[4];
    UNROLLED
    for (int i = 0; i < 4; i++) {
        Reals rows[2];
        UNROLLED
        for (int row = 0; row < 2; row++)
            rows[row] = mixed((Reals)gather_texel_of_quads(words, &tap->rows[row], i),
                              (Reals)gather_texel_of_quads(words + 4, &tap->rows[row], i), acrosses[i]);
        texels[i] = (Ints)mixed(rows[0], rows[1], downs[i]);
    }
    return channels_of(texels);
}

INLINE Ints corner_of(const Tap *tap, bool wraps, int corner) {
    return tap->rows[corner / 2].vector + ((wraps ? tap->to_right : ints(1)) & -(corner % 2));
}

INLINE void gather_corners(const Word *words, const Tap *tap, bool wraps, Ints corners[4]) {
    UNROLLED
    for (int i = 0; i < 2; i++)
        gather_neighbours(words, &tap->rows[i], &corners[2 * i], &corners[2 * i + 1]);
    if (__builtin_expect(!wraps, 1)) return;
    UNROLLED
    for (int i = 1; i < 4; i += 2)
        corners[i] = gather_words(words, corner_of(tap, true, i));
}

INLINE Colors filter_tap(const Reading *reading, const Word *words, const Tap *tap, bool wraps, size_t vector) {
    bool is_plain = reading->kind != IR_GATHER && !has_arg(reading, IR_ARG_COMPARE);
    Colors texels[4];
    if (words_per_texel(reading->format) == 1) {
        Ints corners[4];
        gather_corners(words, tap, wraps, corners);
        if (reading->format == FORMAT_RGBA8 && is_plain) return filter_bytes(corners, tap);
        UNROLLED
        for (int i = 0; i < 4; i++)
            texels[i] = compared(reading, vector, decoded(reading, corners[i]));
    } else {
        if (is_plain && !wraps) return filter_reals(words, tap);
        for (int i = 0; i < 4; i++)
            texels[i] = compared(reading, vector, gather_reals(words, corner_of(tap, wraps, i)));
    }
    uint32_t c = reading->component;
    if (reading->kind == IR_GATHER)
        return (Colors){{texels[2].channel[c], texels[3].channel[c], texels[1].channel[c], texels[0].channel[c]}};
    return mixed_colors(mixed_colors(texels[0], texels[1], tap->across & 255),
                        mixed_colors(texels[2], texels[3], tap->across & 255), tap->down & 255);
}

INLINE void filter_all(const Reading *reading, const Plan *plan, Stream *texel) {
    const Word *words = reading->texture->words;
    if (reading->sampler.filter == FILTER_POINT) {
        for (size_t vector = 0; vector < reading->vectors; vector++)
            deliver(texel, vector,
                    compared(reading, vector, read_texels(reading, words, plan->taps[vector].rows[0].vector)));
        return;
    }
    uint32_t wrapping = plan->wrapping;
    for (size_t vector = 0; vector < reading->vectors; vector++, wrapping >>= 1)
        deliver(texel, vector, filter_tap(reading, words, &plan->taps[vector], wrapping & 1, vector));
}

// A copy of the loops for what is known here.
INLINE void filter_as(const Reading *reading, PixelFormat format, Compare compare, const Plan *plan, Stream *texel) {
    Reading known = {reading->texture,
                     IR_SAMPLE,
                     .format = format,
                     .sampler = {reading->sampler.filter, .compare = compare},
                     .given = (compare != COMPARE_ALWAYS) << IR_ARG_COMPARE,
                     .vectors = reading->vectors,
                     .args = reading->args};
    filter_all(&known, plan, texel);
}

__attribute__((noinline)) static void filter_any(const Reading *reading, const Plan *plan, Stream *texel) {
    filter_all(reading, plan, texel);
}

void filter_taps(const Reading *reading, const Plan *plan, Stream *texel) {
    bool compares = has_arg(reading, IR_ARG_COMPARE);
    bool is_shadow =
        compares && reading->format == FORMAT_DEPTH_STENCIL && reading->sampler.compare == COMPARE_GREATER_EQUAL;
    if (reading->kind == IR_GATHER || (compares && !is_shadow))
        filter_any(reading, plan, texel);
    else if (is_shadow)
        filter_as(reading, FORMAT_DEPTH_STENCIL, COMPARE_GREATER_EQUAL, plan, texel);
    else if (reading->format == FORMAT_RGBA8)
        filter_as(reading, FORMAT_RGBA8, COMPARE_ALWAYS, plan, texel);
    else if (reading->format == FORMAT_RGBA8_SRGB)
        filter_as(reading, FORMAT_RGBA8_SRGB, COMPARE_ALWAYS, plan, texel);
    else if (reading->format == FORMAT_RGB10A2)
        filter_as(reading, FORMAT_RGB10A2, COMPARE_ALWAYS, plan, texel);
    else if (reading->format == FORMAT_DEPTH_STENCIL)
        filter_as(reading, FORMAT_DEPTH_STENCIL, COMPARE_ALWAYS, plan, texel);
    else
        filter_as(reading, FORMAT_RGBA32F, COMPARE_ALWAYS, plan, texel);
}
