// Bowyer and Watson's way: each new point removes the cells whose spheres hold it, and is joined to the hole's walls.
#include "scene/tetrahedra.h"

#include "base/limits.h"
#include "base/map.h"

typedef __int128 Exact;

static Exact determinant(const int64_t *a, const int64_t *b, const int64_t *c) {
    return (Exact)a[0] * (b[1] * c[2] - b[2] * c[1]) + (Exact)a[1] * (b[2] * c[0] - b[0] * c[2]) +
           (Exact)a[2] * (b[0] * c[1] - b[1] * c[0]);
}

// The corners as seen from the point. The far one is left at zero.
static void corners_from(const Tetrahedra *mesh, const Tetrahedron *cell, GridPoint point, int64_t corners[4][3]) {
    for (size_t i = 0; i < 4; i++)
        for (size_t axis = 0; axis < 3; axis++)
            corners[i][axis] =
                cell->corners[i] == FAR_CORNER ? 0 : mesh->points[cell->corners[i]].at[axis] - point.at[axis];
}

static Exact volume_without(int64_t corners[4][3], size_t corner) {
    Exact volume = determinant(corners[(corner + 1) % 4], corners[(corner + 2) % 4], corners[(corner + 3) % 4]);
    return corner % 2 ? -volume : volume;
}

double tetrahedra_volume_with(const Tetrahedra *mesh, const Tetrahedron *cell, size_t corner, GridPoint point) {
    int64_t corners[4][3];
    corners_from(mesh, cell, point, corners);
    return (double)volume_without(corners, corner);
}

size_t tetrahedron_far_corner(const Tetrahedron *cell) {
    size_t corner = 0;
    while (corner < 4 && cell->corners[corner] != FAR_CORNER)
        corner++;
    return corner;
}

// The sphere of a cell outside the hull is all that lies beyond its face, and that face's circle.
static bool sphere_holds(const Tetrahedra *mesh, const Tetrahedron *cell, GridPoint point) {
    int64_t corners[4][3];
    corners_from(mesh, cell, point, corners);
    size_t far = tetrahedron_far_corner(cell);
    if (far < 4) {
        Exact volume = volume_without(corners, far);
        return volume ? volume > 0 : sphere_holds(mesh, &mesh->cells.items[cell->neighbours[far]], point);
    }
    Exact power = 0;
    for (size_t i = 0; i < 4; i++)
        power += volume_without(corners, i) *
                 (corners[i][0] * corners[i][0] + corners[i][1] * corners[i][1] + corners[i][2] * corners[i][2]);
    return power > 0;
}

// Trying the faces in a changing order keeps the walk from going round in circles.
uint32_t tetrahedra_find(const Tetrahedra *mesh, uint32_t start, GridPoint point) {
    size_t far = tetrahedron_far_corner(&mesh->cells.items[start]);
    uint32_t at = far < 4 ? mesh->cells.items[start].neighbours[far] : start;
    for (uint32_t chance = 1;; chance = chance * 1664525 + 1013904223) {
        const Tetrahedron *cell = &mesh->cells.items[at];
        if (tetrahedron_far_corner(cell) < 4) return at;
        int64_t corners[4][3];
        corners_from(mesh, cell, point, corners);
        size_t tried = 0, first = chance >> 30;
        while (tried < 4 && volume_without(corners, (first + tried) % 4) >= 0)
            tried++;
        if (tried == 4) return at;
        at = cell->neighbours[(first + tried) % 4];
    }
}

typedef struct Wall {
    Tetrahedron cell; // the one to be made
    size_t corner;    // that is the new point
    size_t back;      // which neighbour of the cell behind the wall it is
} Wall;

typedef struct Builder {
    Arena *scratch;
    Tetrahedra mesh;
    LIST(uint32_t) removed_by; // for each cell, the point that last removed it
    LIST(uint32_t) hole, unused;
    LIST(Wall) walls;
    LIST(CurvePlace) seams; // a face's two old corners, and four times its cell plus the corner opposite it
    uint32_t newest;
    size_t cells_made;
} Builder;

static uint32_t add_cell(Builder *builder, Tetrahedron cell) {
    if (!builder->unused.count) {
        PUSH(builder->scratch, builder->unused, builder->mesh.cells.count);
        PUSH(builder->scratch, builder->mesh.cells, cell);
        PUSH(builder->scratch, builder->removed_by, 0);
    }
    builder->newest = builder->unused.items[--builder->unused.count];
    builder->mesh.cells.items[builder->newest] = cell;
    builder->removed_by.items[builder->newest] = 0;
    builder->cells_made++;
    return builder->newest;
}

static void note_seams(Builder *builder, uint32_t index, size_t apex) {
    const uint32_t *corners = builder->mesh.cells.items[index].corners;
    for (size_t step = 1; step < 4; step++) {
        uint64_t a = corners[(apex + step % 3 + 1) % 4], b = corners[(apex + (step + 1) % 3 + 1) % 4];
        PUSH(builder->scratch, builder->seams,
             (CurvePlace){MIN(a, b) << 32 | MAX(a, b), 4 * index + (apex + step) % 4});
    }
}

// The new cells meet in pairs at each edge of the walls.
static void build_on_walls(Builder *builder) {
    builder->seams.count = 0;
    for (size_t i = 0; i < builder->walls.count; i++) {
        const Wall *wall = &builder->walls.items[i];
        uint32_t index = add_cell(builder, wall->cell);
        builder->mesh.cells.items[wall->cell.neighbours[wall->corner]].neighbours[wall->back] = index;
        note_seams(builder, index, wall->corner);
    }
    curve_places_sort(builder->seams.items, builder->seams.count);
    for (size_t i = 0; i < builder->seams.count; i++) {
        uint32_t own = builder->seams.items[i].index, other = builder->seams.items[i ^ 1].index;
        builder->mesh.cells.items[own / 4].neighbours[own % 4] = other / 4;
    }
    builder->walls.count = 0;
}

static void add_wall(Builder *builder, uint32_t index, size_t corner, uint32_t point) {
    Wall wall = {builder->mesh.cells.items[index], corner};
    wall.cell.corners[corner] = point;
    while (builder->mesh.cells.items[wall.cell.neighbours[corner]].neighbours[wall.back] != index)
        wall.back++;
    PUSH(builder->scratch, builder->walls, wall);
}

static bool try_to_remove(Builder *builder, uint32_t index, uint32_t point) {
    if (builder->removed_by.items[index] == point) return true;
    if (!sphere_holds(&builder->mesh, &builder->mesh.cells.items[index], builder->mesh.points[point])) return false;
    builder->removed_by.items[index] = point;
    PUSH(builder->scratch, builder->hole, index);
    return true;
}

static void insert(Builder *builder, uint32_t point) {
    builder->hole.count = 0;
    if (!try_to_remove(builder, tetrahedra_find(&builder->mesh, builder->newest, builder->mesh.points[point]), point))
        return;
    for (size_t i = 0; i < builder->hole.count; i++) {
        uint32_t index = builder->hole.items[i];
        for (size_t corner = 0; corner < 4; corner++)
            if (!try_to_remove(builder, builder->mesh.cells.items[index].neighbours[corner], point))
                add_wall(builder, index, corner, point);
        PUSH(builder->scratch, builder->unused, index);
    }
    build_on_walls(builder);
}

// Swapping two corners turns a cell inside out, as those around the first must be.
static void start(Builder *builder) {
    Tetrahedron first = {{0, 1, 2, 3}};
    if (tetrahedra_volume_with(&builder->mesh, &first, 0, builder->mesh.points[0]) < 0)
        first = (Tetrahedron){{1, 0, 2, 3}};
    add_cell(builder, first);
    for (size_t corner = 0; corner < 4; corner++) {
        Wall wall = {first, corner, corner};
        wall.cell.corners[corner] = FAR_CORNER;
        wall.cell.corners[(corner + 1) % 4] = first.corners[(corner + 2) % 4];
        wall.cell.corners[(corner + 2) % 4] = first.corners[(corner + 1) % 4];
        PUSH(builder->scratch, builder->walls, wall);
    }
    build_on_walls(builder);
}

// In rounds that each double the points, which keeps holes small; and along the curve, which keeps walks short.
static const CurvePlace *order_of_insertion(Arena *arena, const GridPoint *points, size_t count) {
    CurvePlace *order = NEW_ARRAY(arena, CurvePlace, count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t round = 32 - __builtin_ctzll(hash_bytes(&points[i], sizeof *points) | (uint64_t)1 << 31);
        order[i] = (CurvePlace){i < 4 ? 0 : round << 48 | curve_place_of(points[i]), i};
    }
    curve_places_sort(order, count);
    return order;
}

static void keep_used_cells(Arena *arena, const Builder *builder, Tetrahedra *kept) {
    uint32_t *new_index = NEW_ARRAY(builder->scratch, uint32_t, builder->mesh.cells.count);
    RESERVE(arena, kept->cells, builder->mesh.cells.count);
    for (size_t i = 0; i < builder->mesh.cells.count; i++) {
        new_index[i] = kept->cells.count;
        if (!builder->removed_by.items[i]) PUSH(arena, kept->cells, builder->mesh.cells.items[i]);
    }
    for (size_t i = 0; i < kept->cells.count; i++)
        for (size_t k = 0; k < 4; k++)
            kept->cells.items[i].neighbours[k] = new_index[kept->cells.items[i].neighbours[k]];
}

Tetrahedra tetrahedra_create(Arena *arena, const GridPoint *points, size_t count) {
    Builder builder = {arena_create(arena), {points}};
    const CurvePlace *order = order_of_insertion(builder.scratch, points, count);
    start(&builder);
    size_t done = 4;
    for (; done < count && builder.cells_made < LIMIT_PROBE_CELLS; done++)
        insert(&builder, order[done].index);
    Tetrahedra mesh = {points, .left_out = count - done};
    keep_used_cells(arena, &builder, &mesh);
    arena_destroy(builder.scratch);
    return mesh;
}
