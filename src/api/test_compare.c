// Compares two pictures pixel by pixel, and shows where they differ.
#include "api/test.h"

#include <stdlib.h>

static uint32_t difference_at(const Picture *expected, const Picture *actual, size_t pixel) {
    const uint8_t *first = (uint8_t *)expected->pixels + 4 * pixel, *second = (uint8_t *)actual->pixels + 3 * pixel;
    int red = abs(first[0] - second[0]), green = abs(first[1] - second[1]), blue = abs(first[2] - second[2]);
    return MAX(MAX(red, green), blue);
}

void pictures_compare(const Picture *expected, const Picture *actual, uint32_t tolerance, pn_test_result *result) {
    size_t count = (size_t)actual->width * actual->height, differing = 0;
    uint32_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t difference = difference_at(expected, actual, i);
        differing += difference > tolerance;
        largest = MAX(largest, difference);
    }
    result->compared_pixels = count;
    result->differing_pixels = differing;
    result->largest_difference = largest;
}

// The picture in dim grey, and over it what differs: from red for the least to yellow for the most.
Picture pictures_difference(Arena *arena, const Picture *expected, const Picture *actual, uint32_t tolerance) {
    size_t count = (size_t)actual->width * actual->height;
    uint8_t *out = arena_buffer(arena, count, 3);
    const uint8_t *in = actual->pixels;
    for (size_t i = 0; i < count; i++) {
        uint32_t difference = difference_at(expected, actual, i);
        memset(out + 3 * i, (in[3 * i] + 2 * in[3 * i + 1] + in[3 * i + 2]) / 12, 3);
        if (difference > tolerance) memcpy(out + 3 * i, (uint8_t[]){UINT8_MAX, MIN(2 * difference, UINT8_MAX), 0}, 3);
    }
    return (Picture){actual->width, actual->height, 3, false, out};
}
