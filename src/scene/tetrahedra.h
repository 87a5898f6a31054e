// Delaunay's tetrahedra over points with whole coordinates. Every test is exact, so grids need no special care.
#pragma once

#include "scene/grid.h"

// The corner that all the cells outside the hull share; each has one of the hull's faces opposite it.
#define FAR_CORNER UINT32_MAX

typedef struct Tetrahedron {
    uint32_t corners[4];
    uint32_t neighbours[4]; // opposite each corner
} Tetrahedron;

typedef struct Tetrahedra {
    const GridPoint *points;
    LIST(Tetrahedron) cells;
    size_t left_out; // points that were not reached within the limit on work
} Tetrahedra;

// The first four points do not lie in a plane. Of equal points, one is used.
Tetrahedra tetrahedra_create(Arena *arena, const GridPoint *points, size_t count);
// Which of its corners is the far one; 4 for a cell inside the hull.
size_t tetrahedron_far_corner(const Tetrahedron *cell);
// Walks from a cell to one that holds the point, or to one outside the hull whose face the point is beyond.
uint32_t tetrahedra_find(const Tetrahedra *mesh, uint32_t start, GridPoint point);
// Six times the volume that a cell inside the hull would have with the point in place of one corner.
double tetrahedra_volume_with(const Tetrahedra *mesh, const Tetrahedron *cell, size_t corner, GridPoint point);
