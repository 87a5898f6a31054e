// Rows of one surface made from those of another: resolved, converted or shrunk, all in linear light.
#include "device/cpu/lanes/gather.h"
#include "device/cpu/lanes/routines.h"

INLINE Word *row_start(const Surface *surface, uint32_t sample, uint32_t y) {
    return surface->words + (sample * surface->sample + y * surface->row) * words_per_texel(surface->format);
}

// The lanes past the row's end repeat its last texel.
INLINE Ints columns_from(const Surface *surface, uint32_t x) {
    return least_ints(LANE_NUMBERS + (int32_t)x, ints(surface->width - 1));
}

static void store_colors(const Surface *to, uint32_t x, uint32_t y, const Colors *colors) {
    unsigned words = words_per_texel(to->format);
    Texels texels = encode_texels(*colors, to->format);
    Word in_order[4 * LANES];
    if (words == 1)
        *(Ints *)in_order = texels.word[0];
    else
        store_rows(in_order, 4, texels.word);
    memcpy(row_start(to, 0, y) + x * words, in_order, MIN(to->width - x, (uint32_t)LANES) * words * sizeof(Word));
}

// Of each lane's texel, from the start of the row of the first sample.
INLINE Ints texels_of_sample(const Surface *from, uint32_t sample, Ints columns, Ints split) {
    return columns + only(ints_below(ints(0), split), ints(sample * from->sample));
}

// Copies the pixels from `x` on that are not split, in whole vectors. Returns where it stopped.
static uint32_t copy_until_split(const Surface *to, const Surface *from, uint32_t x, uint32_t y) {
    if (to->format != from->format || !from->split) return x;
    const uint8_t *row = from->split + y * from->row, *found = memchr(row + x, 1, to->width - x);
    uint32_t end = found ? (uint32_t)(found - row) & -LANES : to->width, words = words_per_texel(to->format);
    memcpy(row_start(to, 0, y) + x * words, row_start(from, 0, y) + x * words, (end - x) * words * sizeof(Word));
    return end;
}

void resolve_row(const Surface *to, const Surface *from, uint32_t y) {
    for (uint32_t x = 0; x < to->width && (x = copy_until_split(to, from, x, y)) < to->width; x += LANES) {
        Ints columns = columns_from(to, x), split = ints(0);
        for (int lane = 0; lane < LANES && from->split; lane++)
            split[lane] = from->split[y * from->row + columns[lane]];
        Colors means[MOST_SAMPLES];
        for (uint32_t sample = 0; sample < from->samples; sample++)
            means[sample] =
                gather_colors(row_start(from, 0, y), from->format, texels_of_sample(from, sample, columns, split));
        // In pairs, so that equal samples give their own value exactly, as they do when they are copied.
        for (uint32_t half = from->samples / 2; half; half /= 2)
            for (uint32_t i = 0; i < half; i++)
                EACH_CHANNEL (c)
                    means[i].channel[c] = (means[i].channel[c] + means[i + half].channel[c]) * 0.5f;
        store_colors(to, x, y, &means[0]);
    }
}

// The centres of these texels of the smaller surface, in 256ths of a texel from the larger's first centre.
INLINE Ints centres_in_larger(Ints at, uint32_t smaller, uint32_t larger) {
    return nearest((to_reals(at) + 0.5f) * (256.0f * larger / smaller)) - 128;
}

void shrink_row(const Surface *to, const Surface *from, uint32_t y) {
    Ints down = centres_in_larger(ints(y), to->height, from->height);
    for (uint32_t x = 0; x < to->width; x += LANES) {
        Ints across = centres_in_larger(columns_from(to, x), to->width, from->width);
        Ints left = across >> 8, right = least_ints(left + 1, ints(from->width - 1));
        Colors rows[2];
        for (uint32_t i = 0; i < 2; i++) {
            const Word *row = row_start(from, 0, MIN((down[0] >> 8) + i, from->height - 1));
            rows[i] = mixed_colors(gather_colors(row, from->format, left), gather_colors(row, from->format, right),
                                   across & 255);
        }
        Colors colors = mixed_colors(rows[0], rows[1], down & 255);
        store_colors(to, x, y, &colors);
    }
}
