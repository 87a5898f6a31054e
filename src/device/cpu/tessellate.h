// Direct3D 11's tessellator: from the factors of a patch to points of its domain, and the faces between them.
#pragma once

#include "ir/ir.h"

enum {
    MOST_SEGMENTS = 64,
    MOST_PATCH_POINTS = (MOST_SEGMENTS + 1) * (MOST_SEGMENTS + 1),
    MOST_PATCH_FACES = 2 * MOST_SEGMENTS * MOST_SEGMENTS,
};

typedef struct PatchFactors {
    float edges[4], insides[2]; // those that the domain lacks are ignored
} PatchFactors;

typedef struct DomainPoint {
    float u, v; // multiples of 2^-16, so that 1 - u - v is exact
} DomainPoint;

typedef struct Tessellation {
    DomainPoint points[MOST_PATCH_POINTS];
    uint16_t faces[MOST_PATCH_FACES][3]; // a line or a point repeats its last corner
    uint32_t point_count, face_count;
} Tessellation;

// `layout` is a hull stage's. A patch with an edge factor that is not above zero has no faces.
void tessellate(const IrLayout *layout, const PatchFactors *factors, Tessellation *out);
