// The probes are moved onto a grid and joined by tetrahedra. Those that fill only a plane, a line or a point are laid
// along the grid's first axes, and a corner that never gets any weight is added on each axis left.
#include "scene/light_probes.h"

#include "scene/mesh.h"
#include "scene/tetrahedra.h"

struct ProbeCells {
    Vec3 origin, axes[3]; // of the grid; zero for an axis that the probes do not fill
    Vec3 middle;          // on the grid, and well inside the hull
    Tetrahedra mesh;
    uint32_t *probes;   // for each of the mesh's points
    CurvePlace *starts; // every cell
    // The cells outside the hull, as the leaves of a tree in which node n has the children 2n and 2n + 1.
    LIST(CurvePlace) faces;
    Bounds *boxes;
};

static Vec3 vec3_of_grid(GridPoint point) {
    return (Vec3){(float)point.at[0], (float)point.at[1], (float)point.at[2]};
}

static Vec3 to_grid(const ProbeCells *cells, Vec3 point) {
    Vec3 v = vec3_subtract(point, cells->origin);
    v = (Vec3){vec3_dot(v, cells->axes[0]), vec3_dot(v, cells->axes[1]), vec3_dot(v, cells->axes[2])};
    return isfinite(vec3_dot(v, v)) ? v : (Vec3){0};
}

static Vec3 without_axes(Vec3 v, const Vec3 *axes, size_t count) {
    for (size_t i = 0; i < count; i++)
        v = vec3_subtract(v, vec3_scale(axes[i], vec3_dot(v, axes[i])));
    return v;
}

// Each of `corners` is the probe furthest from the space of those before it. Returns how many axes they fill.
static size_t choose_axes(ProbeCells *cells, const LightProbes *probes, uint32_t corners[4]) {
    const float thinnest = 2e-4f; // as a share of the reach; anything thinner is rounding
    while (corners[0] + 1 < probes->count && !isfinite(vec3_length(probes->positions[corners[0]])))
        corners[0]++;
    cells->origin = probes->positions[corners[0]];
    float reach = 0;
    size_t filled = 0;
    for (; filled < 3; filled++) {
        Vec3 furthest = {0};
        for (size_t i = 0; i < probes->count; i++) {
            Vec3 rest = without_axes(vec3_subtract(probes->positions[i], cells->origin), cells->axes, filled);
            if (!isfinite(vec3_length(rest)) || vec3_length(rest) <= vec3_length(furthest)) continue;
            furthest = rest;
            corners[filled + 1] = i;
        }
        reach = fmaxf(reach, vec3_length(furthest));
        if (vec3_length(furthest) <= fmaxf(thinnest * reach, 1e-9f) || reach > 1e12f) break;
        cells->axes[filled] = vec3_normalize(without_axes(furthest, cells->axes, filled));
    }
    // The world's own axes keep the faces of an upright grid exactly flat.
    for (size_t i = 0; i < filled; i++)
        cells->axes[i] = vec3_scale(filled == 3 ? vec4_xyz(MAT4_IDENTITY.rows[i]) : cells->axes[i], GRID_REACH / reach);
    return filled;
}

static void join_probes(Arena *arena, ProbeCells *cells, const LightProbes *probes) {
    uint32_t corners[4] = {0};
    size_t filled = choose_axes(cells, probes, corners), count = 4 + probes->count;
    GridPoint *points = NEW_ARRAY(arena, GridPoint, count);
    cells->probes = NEW_ARRAY(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        cells->probes[i] = i >= 4 ? i - 4 : corners[i <= filled ? i : 0];
        points[i] = grid_point(to_grid(cells, probes->positions[cells->probes[i]]));
        if (i <= filled)
            cells->middle = vec3_add(cells->middle, vec3_scale(vec3_of_grid(points[i]), 1 / (float)(filled + 1)));
        else if (i < 4)
            points[i].at[i - 1] = GRID_REACH;
    }
    cells->mesh = tetrahedra_create(arena, points, count);
}

static void face_of(const ProbeCells *cells, size_t face, Vec3 corners[3]) {
    const Tetrahedron *cell = &cells->mesh.cells.items[cells->faces.items[face].index];
    size_t far = tetrahedron_far_corner(cell);
    for (size_t i = 0; i < 3; i++)
        corners[i] = vec3_of_grid(cells->mesh.points[cell->corners[(far + 1 + i) % 4]]);
}

static void index_cells(Arena *arena, ProbeCells *cells) {
    cells->starts = NEW_ARRAY(arena, CurvePlace, cells->mesh.cells.count);
    for (uint32_t i = 0; i < cells->mesh.cells.count; i++) {
        const Tetrahedron *cell = &cells->mesh.cells.items[i];
        size_t far = tetrahedron_far_corner(cell);
        cells->starts[i] = (CurvePlace){curve_place_of(cells->mesh.points[cell->corners[far == 0]]), i};
        if (far < 4) PUSH(arena, cells->faces, cells->starts[i]);
    }
    curve_places_sort(cells->starts, cells->mesh.cells.count);
    curve_places_sort(cells->faces.items, cells->faces.count);
    cells->boxes = NEW_ARRAY(arena, Bounds, 2 * cells->faces.count);
    for (size_t i = 0; i < cells->faces.count; i++) {
        Vec3 corners[3];
        face_of(cells, i, corners);
        cells->boxes[cells->faces.count + i] = bounds_of_points(corners, 3);
    }
    for (size_t i = cells->faces.count; i-- > 1;)
        cells->boxes[i] = bounds_join(cells->boxes[2 * i], cells->boxes[2 * i + 1]);
}

LightProbes light_probes_create(Arena *arena, const Vec3 *positions, const Harmonics *harmonics, size_t count) {
    if (!count) return (LightProbes){0};
    ProbeCells *cells = NEW(arena, ProbeCells);
    LightProbes probes = {count, positions, harmonics, cells};
    join_probes(arena, cells, &probes);
    index_cells(arena, cells);
    return probes;
}

size_t light_probes_left_out(const LightProbes *probes) {
    return probes->cells ? probes->cells->mesh.left_out : 0;
}

typedef struct Nearest {
    Vec3 from, point;
    double squared_distance;
} Nearest;

static void offer(Nearest *nearest, Vec3 point) {
    double x = (double)point.x - nearest->from.x, y = (double)point.y - nearest->from.y;
    double z = (double)point.z - nearest->from.z, squared = x * x + y * y + z * z;
    if (squared < nearest->squared_distance) *nearest = (Nearest){nearest->from, point, squared};
}

static void offer_triangle(Nearest *nearest, const Vec3 corners[3]) {
    Vec3 normal =
        vec3_normalize(vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0])));
    bool is_over_it = true;
    for (size_t i = 0; i < 3; i++) {
        Vec3 edge = vec3_subtract(corners[(i + 1) % 3], corners[i]), from = vec3_subtract(nearest->from, corners[i]);
        float along = vec3_dot(from, edge) / vec3_dot(edge, edge);
        offer(nearest, vec3_add(corners[i], vec3_scale(edge, CLAMP(along, 0, 1))));
        is_over_it &= vec3_dot(vec3_cross(edge, from), normal) > 0;
    }
    if (is_over_it)
        offer(nearest, vec3_add(corners[0], without_axes(vec3_subtract(nearest->from, corners[0]), &normal, 1)));
}

static double squared_distance_to(const Bounds *box, Vec3 point) {
    Vec3 gap = bounds_gap(*box, point);
    return vec3_dot(gap, gap);
}

static void search_hull(const ProbeCells *cells, size_t node, Nearest *nearest) {
    if (node >= cells->faces.count) {
        Vec3 corners[3];
        face_of(cells, node - cells->faces.count, corners);
        offer_triangle(nearest, corners);
        return;
    }
    double distances[] = {squared_distance_to(&cells->boxes[2 * node], nearest->from),
                          squared_distance_to(&cells->boxes[2 * node + 1], nearest->from)};
    for (size_t i = 0; i < 2; i++) {
        size_t child = i ^ (distances[1] < distances[0]);
        if (distances[child] < nearest->squared_distance) search_hull(cells, 2 * node + child, nearest);
    }
}

// A little inside, since rounding covers the flat side of a turned grid with slivers that skip most of its probes.
static GridPoint nearest_in_hull(const ProbeCells *cells, Vec3 point) {
    Nearest nearest = {point, cells->middle, INFINITY};
    search_hull(cells, 1, &nearest);
    return grid_point(vec3_add(nearest.point, vec3_scale(vec3_subtract(cells->middle, nearest.point), 5e-5f)));
}

static const Tetrahedron *find_cell(const ProbeCells *cells, GridPoint point) {
    uint64_t place = curve_place_of(point);
    size_t low = 0;
    for (size_t high = cells->mesh.cells.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(cells->starts[middle].place <= place ? &low : &high) = middle;
    }
    return &cells->mesh.cells.items[tetrahedra_find(&cells->mesh, cells->starts[low].index, point)];
}

Harmonics light_probes_at(const LightProbes *probes, Vec3 point) {
    const ProbeCells *cells = probes->cells;
    point = to_grid(cells, point);
    GridPoint on_grid = grid_point(point);
    const Tetrahedron *cell = find_cell(cells, on_grid);
    if (tetrahedron_far_corner(cell) < 4) {
        on_grid = nearest_in_hull(cells, point);
        cell = find_cell(cells, on_grid);
    }
    size_t far = tetrahedron_far_corner(cell);
    if (far < 4) cell = &cells->mesh.cells.items[cell->neighbours[far]];
    double weights[4], total = 0;
    for (size_t i = 0; i < 4; i++)
        total += weights[i] = fmax(tetrahedra_volume_with(&cells->mesh, cell, i, on_grid), 0);
    Harmonics sum = {0};
    for (size_t i = 0; i < 4; i++) {
        const Harmonics *probe = &probes->harmonics[cells->probes[cell->corners[i]]];
        for (size_t k = 0; k < COUNT_OF(sum.terms); k++)
            sum.terms[k] = vec3_add(sum.terms[k], vec3_scale(probe->terms[k], (float)(weights[i] / total)));
    }
    return sum;
}
