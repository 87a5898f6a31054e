#include "pipeline/occlusion.h"

#include "base/map.h"

enum { MOST_OCCLUDERS = 32, MOST_OCCLUDER_TRIANGLES = 1024, LEAST_OCCLUDER_CELLS = 128 };

Occlusion *occlusion_create(Arena *arena, const Mat4 *to_clip, uint32_t pixels) {
    Occlusion *occlusion = NEW(arena, Occlusion);
    occlusion->arena = arena;
    occlusion->to_clip = *to_clip;
    occlusion->margin = 1.5f * OCCLUSION_CELLS / (float)pixels;
    return occlusion;
}

// In cells, with its depth in z. False unless it lies between the near and far planes, and not too far aside to be
// placed exactly.
static bool project(const Mat4 *to_clip, Vec3 point, Vec3 *result) {
    Vec3 clip = mat4_point(to_clip, point);
    float w = vec3_dot(vec4_xyz(to_clip->rows[3]), point) + to_clip->rows[3].w, scale = 0.5f * OCCLUSION_CELLS / w;
    *result = (Vec3){(w + clip.x) * scale, (w - clip.y) * scale, clip.z / w};
    return clip.z > 0 && clip.z < w && fabsf(clip.x) + fabsf(clip.y) < 64 * w;
}

typedef struct Cells {
    int left, top, right, bottom; // the last two lie past the end
} Cells;

static int cell_at(float place) {
    return (int)CLAMP(place, 0, OCCLUSION_CELLS);
}

static Cells cells_between(Vec3 low, Vec3 high, float margin) {
    return (Cells){cell_at(low.x - margin), cell_at(low.y - margin), cell_at(high.x + margin + 1),
                   cell_at(high.y + margin + 1)};
}

// Those that the box may touch, and its nearest depth. All of them, at the near plane, if that cannot be told.
static Cells cells_of_box(const Occlusion *occlusion, const Mat4 *to_clip, const Bounds *box, float *nearest) {
    Vec3 low = {FLT_MAX, FLT_MAX, FLT_MAX}, high = vec3_scale(low, -1), corner;
    *nearest = 1;
    for (int i = 0; i < BOX_CORNERS; i++) {
        if (!project(to_clip, bounds_corner(*box, i), &corner)) return (Cells){0, 0, OCCLUSION_CELLS, OCCLUSION_CELLS};
        low = vec3_min(low, corner);
        high = vec3_max(high, corner);
    }
    *nearest = high.z;
    return cells_between(low, high, occlusion->margin);
}

static bool hides(const Occlusion *occlusion, Cells cells, float nearest) {
    for (int y = cells.top; y < cells.bottom; y++)
        for (int x = cells.left; x < cells.right; x++)
            if (!(nearest * 1.001f < occlusion->depths[y][x])) return false;
    return true;
}

// Positive to the right of the line from `a` to `b`, as rows run downwards.
static float side_of(Vec3 a, Vec3 b, float x, float y) {
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

// The most that side_of differs between a cell's middle and any point of it or its margin.
static float slack_of(Vec3 a, Vec3 b, float margin) {
    return (fabsf(b.x - a.x) + fabsf(b.y - a.y)) * (0.5f + margin);
}

// One mesh's share of the grid. It fills a cell if it covers the middle and none of its outline passes through.
typedef struct Footprint {
    float margin;
    float farthest[OCCLUSION_CELLS][OCCLUSION_CELLS];
    bool is_covered[OCCLUSION_CELLS][OCCLUSION_CELLS];
    Map open_edges; // by their two ends, those that no neighbouring triangle has closed
} Footprint;

static void cover(Footprint *footprint, const Vec3 corners[3], float area) {
    Vec3 low = vec3_min(vec3_min(corners[0], corners[1]), corners[2]),
         high = vec3_max(vec3_max(corners[0], corners[1]), corners[2]);
    Vec3 normal = vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
    Vec2 slope = {-normal.x / area, -normal.y / area};
    float drop = (fabsf(slope.x) + fabsf(slope.y)) * (0.5f + footprint->margin);
    Cells cells = cells_between(low, high, footprint->margin);
    for (int y = cells.top; y < cells.bottom; y++) {
        for (int x = cells.left; x < cells.right; x++) {
            Vec2 middle = {(float)x + 0.5f, (float)y + 0.5f};
            bool touches = true, holds_middle = true;
            for (int i = 0; i < 3; i++) {
                float side = side_of(corners[i], corners[(i + 1) % 3], middle.x, middle.y);
                touches &= side >= -slack_of(corners[i], corners[(i + 1) % 3], footprint->margin);
                holds_middle &= side >= 0;
            }
            if (!touches) continue;
            float depth =
                corners[0].z + slope.x * (middle.x - corners[0].x) + slope.y * (middle.y - corners[0].y) - drop;
            footprint->farthest[y][x] = fminf(footprint->farthest[y][x], fmaxf(depth, low.z));
            footprint->is_covered[y][x] |= holds_middle;
        }
    }
}

static void add_edge(Arena *arena, Footprint *footprint, Vec3 from, Vec3 to) {
    Vec3 opposite[] = {to, from}, *edge = arena_copy(arena, (Vec3[]){from, to}, 2, sizeof from);
    Str key = {(const char *)opposite, sizeof opposite};
    size_t *waiting = map_get(&footprint->open_edges, key);
    if (waiting && *waiting) {
        --*waiting;
        return;
    }
    size_t **count = (size_t **)map_slot(arena, &footprint->open_edges, (Str){(const char *)edge, sizeof opposite});
    if (!*count) *count = NEW(arena, size_t);
    ++**count;
}

static void cut_outline(Footprint *footprint) {
    for (const MapEntry *entry = footprint->open_edges.entries;
         entry < footprint->open_edges.entries + footprint->open_edges.room; entry++) {
        if (!entry->value || !*(const size_t *)entry->value) continue;
        const Vec3 *ends = (const void *)entry->key.data;
        Cells cells = cells_between(vec3_min(ends[0], ends[1]), vec3_max(ends[0], ends[1]), footprint->margin);
        float slack = slack_of(ends[0], ends[1], footprint->margin);
        for (int y = cells.top; y < cells.bottom; y++)
            for (int x = cells.left; x < cells.right; x++)
                footprint->is_covered[y][x] &=
                    fabsf(side_of(ends[0], ends[1], (float)x + 0.5f, (float)y + 0.5f)) > slack;
    }
}

static void add_triangle(Arena *arena, Footprint *footprint, const DrawState *state, Vec3 corners[3]) {
    float area = side_of(corners[0], corners[1], corners[2].x, corners[2].y);
    bool is_front = (area < 0) == state->front_is_counter_clockwise;
    if (area == 0 || state->cull == (is_front ? CULL_FRONT : CULL_BACK)) return;
    Vec3 clockwise[] = {corners[0], corners[area > 0 ? 1 : 2], corners[area > 0 ? 2 : 1]};
    cover(footprint, clockwise, fabsf(area));
    for (int i = 0; i < 3; i++)
        add_edge(arena, footprint, clockwise[i], clockwise[(i + 1) % 3]);
}

static void add_occluder(Occlusion *occlusion, const Mesh *mesh, const Mat4 *to_clip, const DrawState *state) {
    Arena *scratch = arena_create(occlusion->arena);
    Footprint *footprint = NEW(scratch, Footprint);
    footprint->margin = occlusion->margin;
    for (int i = 0; i < OCCLUSION_CELLS * OCCLUSION_CELLS; i++)
        footprint->farthest[i / OCCLUSION_CELLS][i % OCCLUSION_CELLS] = 1;
    for (size_t first = 0; first + 3 <= mesh->index_count; first += 3) {
        Vec3 corners[3];
        bool is_placed = true;
        for (size_t i = 0; i < 3; i++)
            is_placed &= project(to_clip, mesh->positions[mesh->indices[first + i]], &corners[i]);
        if (is_placed) add_triangle(scratch, footprint, state, corners);
    }
    cut_outline(footprint);
    for (int y = 0; y < OCCLUSION_CELLS; y++)
        for (int x = 0; x < OCCLUSION_CELLS; x++)
            if (footprint->is_covered[y][x])
                occlusion->depths[y][x] = fmaxf(occlusion->depths[y][x], footprint->farthest[y][x]);
    occlusion->occluder_count++;
    arena_destroy(scratch);
}

static bool is_large(const Occlusion *occlusion, const Mat4 *to_clip, const Bounds *box) {
    // A quick bound on its size spares small objects the corners.
    Vec3 towards = vec4_xyz(to_clip->rows[3]);
    float w = vec3_dot(towards, box->center) + to_clip->rows[3].w - vec3_dot(vec3_abs(towards), box->extents);
    float width = vec3_dot(vec3_abs(vec4_xyz(to_clip->rows[0])), box->extents);
    float height = vec3_dot(vec3_abs(vec4_xyz(to_clip->rows[1])), box->extents), nearest;
    if (w > 0 && width * height * OCCLUSION_CELLS * OCCLUSION_CELLS < LEAST_OCCLUDER_CELLS * w * w) return false;
    Cells cells = cells_of_box(occlusion, to_clip, box, &nearest);
    return (cells.right - cells.left) * (cells.bottom - cells.top) >= LEAST_OCCLUDER_CELLS;
}

bool occlusion_drops(Occlusion *occlusion, Traits traits, const DrawState *state, const DrawnMesh *mesh,
                     const Mat4 *to_world) {
    Compare compare = state->depth_compare;
    bool wants_nearer = compare == COMPARE_GREATER || compare == COMPARE_GREATER_EQUAL;
    if (!wants_nearer && compare != COMPARE_EQUAL) {
        // It may put back a depth that is farther.
        if (state->depth_write && occlusion->occluder_count) memset(occlusion->depths, 0, sizeof occlusion->depths);
        return false;
    }
    if (!traits.is_rigid || !mesh->source || state->depth_bias != 0 || state->depth_slope_bias != 0) return false;
    Mat4 to_clip = mat4_multiply(&occlusion->to_clip, to_world);
    const StencilState *stencil = &state->stencil;
    bool is_idle_behind = !stencil->enabled || (!stencil->front.fail && !stencil->front.depth_fail &&
                                                !stencil->back.fail && !stencil->back.depth_fail);
    if (occlusion->occluder_count && is_idle_behind) {
        float nearest;
        Cells cells = cells_of_box(occlusion, &to_clip, &mesh->bounds, &nearest);
        if (hides(occlusion, cells, nearest)) return true;
    }
    bool is_solid = traits.is_whole && wants_nearer && state->depth_write && !state->alpha_to_coverage &&
                    (!stencil->enabled || (!stencil->front.compare && !stencil->back.compare));
    if (is_solid && mesh->source->faces == FACES_TRIANGLES && mesh->triangle_count <= MOST_OCCLUDER_TRIANGLES &&
        occlusion->occluder_count < MOST_OCCLUDERS && is_large(occlusion, &to_clip, &mesh->bounds))
        add_occluder(occlusion, mesh->source, &to_clip, state);
    return false;
}
