// Colours as numbers and as the words of each pixel format.
#pragma once

#include "device/cpu/lanes/lanes.h"
#include "device/cpu/texture.h"

typedef struct Colors {
    Reals channel[4];
} Colors;

#define EACH_CHANNEL(c) \
    UNROLLED            \
    for (int c = 0; (c) < 4; (c)++) // NOLINT(bugprone-macro-parentheses): a name

// Both curves are minimax fits, within a fiftieth of an 8-bit step of the standard's.
INLINE Reals srgb_to_linear(Reals x) {
    static const float terms[] = {0.00087161304f, 0.0345012531f, 0.498124452f,  0.77189335f,
                                  -0.541177661f,  0.323435673f,  -0.0876800923f};
    Reals curve = pick_reals(below(x, reals(1)), polynomial(x, terms, COUNT_OF(terms)), reals(1));
    return pick_reals(at_most(x, reals(0.04045f)), x * (1 / 12.92f), curve);
}

INLINE Reals linear_to_srgb(Reals x) {
    static const float terms[] = {-0.064611533f, 0.196135856f, 1.12268159f, -0.335501451f, 0.08132991f};
    return pick_reals(at_most(x, reals(0.0031308f)), x * 12.92f, polynomial(root(root(x)), terms, COUNT_OF(terms)));
}

// Formats of one word have their channels from the lowest bits up.
INLINE int channel_shift(PixelFormat format, int channel) {
    return (format == FORMAT_RGB10A2 ? 10 : 8) * channel;
}

INLINE int32_t channel_most(PixelFormat format, int channel) {
    return format != FORMAT_RGB10A2 ? 255 : channel < 3 ? 1023 : 3;
}

INLINE Colors unpack_colors(Ints words, PixelFormat format) {
    Colors colors;
    EACH_CHANNEL (c) {
        // A power of two in the factor is as exact as a shift. Only the channel that has the sign bit needs one.
        int32_t top = channel_most(format, c), shift = channel_shift(format, c);
        colors.channel[c] = c < 3 ? to_reals(words & top << shift) * (1.0f / (top << shift))
                                  : to_reals((Ints)((Bits)words >> shift)) * (1.0f / top);
        if (format == FORMAT_RGBA8_SRGB && c < 3) colors.channel[c] = srgb_to_linear(colors.channel[c]);
    }
    return colors;
}

INLINE Ints pack_colors(Colors colors, PixelFormat format) {
    Bits words = {0};
    EACH_CHANNEL (c) {
        Reals x = format == FORMAT_RGBA8 ? least(reals(1), colors.channel[c]) : clamped(colors.channel[c], 0, 1);
        colors.channel[c] = format == FORMAT_RGBA8_SRGB && c < 3 ? linear_to_srgb(x) : x;
        if (format == FORMAT_RGB10A2)
            words |= (Bits)nearest(x * (float)channel_most(format, c)) << channel_shift(format, c);
    }
    return format == FORMAT_RGB10A2 ? (Ints)words : packed_bytes(colors.channel);
}

// The nearest value that a 16-bit float holds. As in Direct3D, what is finite stays so.
INLINE Reals rounded_to_half(Reals x) {
    Reals size = least(magnitude(x), reals(65504));
    Reals rounder = (Reals)((Ints)most(size, reals(0x1p-14f)) & 0x7F800000) * 0x1p13f;
    Ints rounded = (Ints)(size + rounder - rounder) | ((Ints)x & INT32_MIN);
    return pick_reals(below(magnitude(x), reals(INFINITY)), (Reals)rounded, x);
}

// The words of a texel: the first only, in a format of one.
typedef struct Texels {
    Ints word[4];
} Texels;

INLINE Texels encode_texels(Colors colors, PixelFormat format) {
    if (words_per_texel(format) == 1) return (Texels){{pack_colors(colors, format)}};
    Texels texels;
    EACH_CHANNEL (c)
        texels.word[c] = (Ints)(format == FORMAT_RGBA16F ? rounded_to_half(colors.channel[c]) : colors.channel[c]);
    return texels;
}

INLINE Mask passes(Compare compare, Reals ours, Reals stored) {
    switch (compare) {
    case COMPARE_ALWAYS: return mask_of(ALL_LANES);
    case COMPARE_LESS: return below(ours, stored);
    case COMPARE_LESS_EQUAL: return at_most(ours, stored);
    case COMPARE_GREATER: return below(stored, ours);
    case COMPARE_GREATER_EQUAL: return at_most(stored, ours);
    case COMPARE_EQUAL: return at_most(ours, stored) & at_most(stored, ours);
    case COMPARE_NOT_EQUAL: return below(ours, stored) | below(stored, ours);
    default: return mask_of(0);
    }
}
