// From the pixels of a device's target to those of a picture.
#pragma once

#include "base/arena.h"

typedef struct DrawnPicture {
    uint32_t width, height;
    uint32_t samples_a_side; // of a pixel of the picture
    bool holds_floats, is_linear;
    const void *pixels; // RGBA, bottom row first
} DrawnPicture;

// Top row first, with 3 or 4 channels.
void picture_read_back(Arena *scratch, const DrawnPicture *target, uint32_t channels, bool as_floats, void *pixels);
