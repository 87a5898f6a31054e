// Points with whole coordinates, and a curve through all of them that keeps near points near each other: Morton's.
#pragma once

#include "base/arena.h"
#include "scene/geometry.h"

// No coordinate is further from 0 than twice this, so that the exact tests of tetrahedra.c fit 128 bits.
enum { GRID_REACH = 1 << 20 };

typedef struct GridPoint {
    int32_t at[3];
} GridPoint;

// The nearest one, for any numbers at all.
GridPoint grid_point(Vec3 v);

typedef struct CurvePlace {
    uint64_t place;
    uint32_t index; // of what lies there
} CurvePlace;

// Of 48 bits.
uint64_t curve_place_of(GridPoint point);
void curve_places_sort(CurvePlace *places, size_t count);
