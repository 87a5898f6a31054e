// Pictures of what a frame does not show by itself.
#pragma once

#include "debug/capture.h"

typedef struct Viewing {
    Capture *capture;
    Arena *arena;
    Diags *diags;
} Viewing;

// Rows run downwards.
typedef struct View {
    uint32_t width, height;
    Vec4 *values;
    const Vec4 *coverage; // its red is 0 where there is no value; NULL where all have one
    PixelFormat format;   // of the texture that it shows
} View;

// As it is just after `draw`, or for NULL at the end of the frame.
View view_texture(const Viewing *viewing, CapturedTexture *texture, uint32_t layer, const CapturedDraw *draw);
// The depth that the frame's objects leave.
View view_depth(const Viewing *viewing);
// The frame's objects drawn with a probe: PROBE_PRESENCE counts fragments, and PROBE_FAULTS takes every draw.
View view_probe(const Viewing *viewing, Probe probe);
// A mark's value over its draw alone.
View view_mark(const Viewing *viewing, const CapturedDraw *draw, IrStage stage, uint32_t mark);
