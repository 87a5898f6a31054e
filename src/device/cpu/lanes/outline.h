// Lines and points are drawn as the two triangles of a parallelogram around them.
#pragma once

#include "device/cpu/lanes/routines.h"

// Corners in order around it; the first and the last are at a line's start.
typedef struct Outline {
    ScreenVertex corners[4];
    float toward_end[4]; // the weight of the line's end at each corner
} Outline;

#define outline_of_point AT_WIDTH(outline_of_point)
#define outline_of_line AT_WIDTH(outline_of_line)

Outline outline_of_point(ScreenVertex point);
// It has no area if the line covers no pixel.
Outline outline_of_line(ScreenVertex start, ScreenVertex end, bool is_multisampled);
