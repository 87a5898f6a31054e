// All that happened at one pixel. It is worked out from what the traced shaders give, and not read from the frame.
#pragma once

#include "debug/invocation.h"

// A fragment's is the last of these that any of its samples reached.
typedef enum Verdict {
    VERDICT_CULLED,
    VERDICT_DISCARDED,
    VERDICT_COVERAGE,
    VERDICT_STENCIL,
    VERDICT_DEPTH,
    VERDICT_MASKED,
    VERDICT_KEPT,
} Verdict;

// Where a pixel has several samples, these are their means.
typedef struct ColorChange {
    const CapturedTexture *texture;
    bool has_output;
    Vec4 output, before, after;
} ColorChange;

typedef struct PixelEvent {
    const Command *command;
    LIST(ColorChange) colors;
    const PixelFragment *fragment; // NULL for a copy, or for a pass's clearing
    uint32_t number;               // among its draw's
    Verdict verdict;
    float depth, depth_before; // these four are of the sample that decided the verdict
    uint8_t stencil_before, stencil_after;
    Span discard;
    const Fault *fault;
} PixelEvent;

typedef struct History {
    LIST(PixelEvent) events;
    Vec4 color;
    bool is_cut_short;
} History;

// `search` names the pixel.
History pixel_history(PixelSearch *search, const CapturedTexture *texture, uint32_t layer);
