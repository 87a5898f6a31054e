// Finds the fragments at one pixel, with their inputs, by drawing probes into the one tile that holds it.
#pragma once

#include "debug/capture.h"
#include "ir/interpret.h"

enum { MOST_PIXEL_SAMPLES = 8 };

typedef struct PixelFragment {
    const CapturedDraw *draw;
    uint32_t instance, primitive;
    uint32_t invocation; // of a geometry stage
    float location[3];   // in the patch's domain, of the first corner
    bool is_front, is_culled;
    unsigned samples; // a bit for each that it covers
    float depths[MOST_PIXEL_SAMPLES];
    IrLanes *inputs; // of the fragment stage, for its quad; NULL if it is culled
    unsigned lane;
    uint32_t ordinal; // the most fragments of its draw that come before it at any one sample
} PixelFragment;

typedef LIST(PixelFragment) PixelFragments;
typedef LIST(const CapturedDraw *) CapturedDraws;

// One question about one pixel. Start it by setting the first five members. `y` is a row of the targets.
typedef struct PixelSearch {
    Capture *capture;
    Arena *arena;
    Diags *diags;
    uint32_t x, y;
    RenderPass targets[MOST_PIXEL_SAMPLES + 1]; // by their number of samples
    size_t operations;                          // that the interpreter has run for it
    bool is_cut_short;
} PixelSearch;

bool pass_holds_pixel(const RenderPass *pass, uint32_t x, uint32_t y);
// Those draws of a pass that have a face over the pixel, culled or not.
CapturedDraws search_draws(PixelSearch *search, const Command *command);
// In the order that they were drawn. It leaves the draw's textures as they were for it.
PixelFragments search_fragments(PixelSearch *search, const CapturedDraw *draw);
