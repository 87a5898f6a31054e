// Graphics.Blit: a material drawn over the whole of a target, and plain copies.
#pragma once

#include "pipeline/recorder.h"

typedef struct Destination {
    const Texture *texture; // a render texture
    uint32_t samples;       // 0 is 1
    uint32_t layer;
    Area area;    // default: all
    bool clears;  // to zeros, first
    OwnMesh mesh; // that a material is drawn on
} Destination;

// `camera` gives all but where things are drawn. `values` has _MainTex, and whatever else stands in for the material's.
void record_blit(Recorder *recorder, const View *camera, const Blit *blit, Sheet *values, Destination to);
// Of the part of a texture that its tiling and offset pick. Depth is copied only to depth.
void record_copy(Recorder *recorder, const View *camera, TextureUse from, Destination to);
