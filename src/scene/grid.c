#include "scene/grid.h"

#include <stdlib.h>

static int32_t nearest_on_grid(float value) {
    return (int32_t)lrintf(fmaxf(-2 * GRID_REACH, fminf(value, 2 * GRID_REACH - 1)));
}

GridPoint grid_point(Vec3 v) {
    return (GridPoint){{nearest_on_grid(v.x), nearest_on_grid(v.y), nearest_on_grid(v.z)}};
}

uint64_t curve_place_of(GridPoint point) {
    enum { FIRST_BIT = 6, END_BIT = 22 };
    uint64_t place = 0;
    for (int bit = END_BIT; bit-- > FIRST_BIT;)
        for (size_t axis = 0; axis < 3; axis++)
            place = place << 1 | ((uint32_t)(point.at[axis] + 2 * GRID_REACH) >> bit & 1);
    return place;
}

static int compare_places(const void *first, const void *second) {
    const CurvePlace *a = first, *b = second;
    return a->place != b->place ? (a->place > b->place) - (a->place < b->place)
                                : (a->index > b->index) - (a->index < b->index);
}

void curve_places_sort(CurvePlace *places, size_t count) {
    qsort(places, count, sizeof *places, compare_places);
}
