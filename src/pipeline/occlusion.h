// Occlusion culling that needs no baking and changes no pixel. Large, solid draws are also drawn into a coarse grid,
// which holds for each cell a depth that all its pixels have reached. A later draw that lies behind that, and would do
// nothing but fail the depth test, is left out.
#pragma once

#include "pipeline/resources.h"
#include "pipeline/traits.h"

enum { OCCLUSION_CELLS = 64 }; // along each side

typedef struct Occlusion {
    Arena *arena;
    Mat4 to_clip;
    float margin; // in cells: more than a pixel
    size_t occluder_count;
    float depths[OCCLUSION_CELLS][OCCLUSION_CELLS];
} Occlusion;

// Empty, for a viewport whose shorter side has that many pixels.
Occlusion *occlusion_create(Arena *arena, const Mat4 *to_clip, uint32_t pixels);
// Whether the draw can be left out. It is told of every draw into the depth buffer, in order.
bool occlusion_drops(Occlusion *occlusion, Traits traits, const DrawState *state, const DrawnMesh *mesh,
                     const Mat4 *to_world);
