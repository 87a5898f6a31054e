#include "pipeline/read_back.h"

#include "scene/color.h"

#include <string.h>

typedef struct RowFormat {
    size_t width, channels;
    const SrgbTable *srgb; // for the colour channels of a linear scene
} RowFormat;

static void bytes_to_bytes(RowFormat format, const uint8_t *in, uint8_t *out) {
    if (format.channels == 4) memcpy(out, in, format.width * 4);
    for (size_t x = 0; format.channels == 3 && x < format.width; x++)
        memcpy(out + x * 3, in + x * 4, 3);
}

static void bytes_to_floats(RowFormat format, const uint8_t *in, float *out) {
    for (size_t x = 0; x < format.width; x++, in += 4)
        for (size_t c = 0; c < format.channels; c++)
            *out++ = format.srgb && c < 3 ? format.srgb->linear[in[c]] : (float)in[c] / 255;
}

static void floats_to_bytes(RowFormat format, const float *in, uint8_t *out) {
    for (size_t x = 0; x < format.width; x++, in += 4)
        for (size_t c = 0; c < format.channels; c++)
            *out++ = format.srgb && c < 3 ? srgb_encode(format.srgb, in[c]) : unit_to_byte(in[c]);
}

static void floats_to_floats(RowFormat format, const float *in, float *out) {
    for (size_t x = 0; x < format.width; x++)
        memcpy(out + x * format.channels, in + x * 4, format.channels * sizeof *out);
}

// Each pixel of the picture's row is the mean of four in the target's two.
static void average_rows(const DrawnPicture *target, RowFormat format, const void *rows, float weight, float *scratch) {
    RowFormat both = {(size_t)target->width * 2, 4, format.srgb};
    if (target->holds_floats)
        floats_to_floats(both, rows, scratch);
    else
        bytes_to_floats(both, rows, scratch);
    const float *above = scratch + (size_t)target->width * 4;
    for (size_t i = 0; i < format.width * 4; i++) {
        size_t left = i / 4 * 8 + i % 4;
        scratch[i] = (scratch[left] + scratch[left + 4] + above[left] + above[left + 4]) * weight;
    }
}

void picture_read_back(Arena *scratch, const DrawnPicture *target, uint32_t channels, bool as_floats, void *pixels) {
    SrgbTable srgb;
    if (target->is_linear) srgb_table_fill(&srgb);
    size_t samples = target->samples_a_side, height = target->height / samples;
    RowFormat format = {target->width / samples, channels, target->is_linear ? &srgb : NULL};
    const uint8_t *source = target->pixels;
    size_t row_size = (size_t)target->width * 4 * (target->holds_floats ? sizeof(float) : 1);
    float *means = samples > 1 ? arena_buffer(scratch, target->width, 2 * sizeof(Vec4)) : NULL;
    bool holds_floats = target->holds_floats || means;
    for (size_t y = 0; y < height; y++) {
        const void *row = source + (height - 1 - y) * samples * row_size;
        size_t out = y * format.width * channels;
        if (means) {
            // In Unity's previews, a mean that lies halfway between two bytes is rounded down.
            average_rows(target, format, row, as_floats ? 0.25f : 0.24994f, means);
            row = means;
        }
        if (holds_floats && as_floats)
            floats_to_floats(format, row, (float *)pixels + out);
        else if (holds_floats)
            floats_to_bytes(format, row, (uint8_t *)pixels + out);
        else if (as_floats)
            bytes_to_floats(format, row, (float *)pixels + out);
        else
            bytes_to_bytes(format, row, (uint8_t *)pixels + out);
    }
}
