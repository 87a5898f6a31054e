// The first phase, for one chunk: shade positions, clip, cull, and sort what is left by tile.
#include "device/cpu/lanes/outline.h"
#include "device/cpu/lanes/triangle.h"

enum {
    PLANES = 7, // of the view; the shader's own distances follow
    NEAR_AND_FAR_PLANES = 1 | 2,
    ALL_PLANES = PLANES + MOST_DISTANCES,
    MOST_CORNERS = 3 + ALL_PLANES,
    CORNER_ROOM = 32, // for MOST_CORNERS, in whole vectors
    NOT_A_NUMBER = 1 << ALL_PLANES,
};

typedef struct TileBin {
    Bounds bounds;
    uint32_t count;
    TriangleNumber *next;
} TileBin;

typedef struct Entry {
    uint32_t tile;
    TriangleNumber triangle;
} Entry;

typedef struct Binner {
    _Alignas(64) Word positions[4 + MOST_DISTANCES][CHUNK_VERTICES]; // as DeviceProgram.position_outputs
    int32_t outside[CHUNK_VERTICES];                                 // a bit for each clipping plane
    TileBin *bins;     // for every tile; all counts are zero between chunks
    uint32_t *touched; // the tiles whose counts are not
    uint32_t touched_count;
    uint64_t boxed_pixels;
    LIST(Entry) entries;
    LIST(ClippedTriangle) clipped;

    Arena *arena;
    const Frame *frame;
    const DrawState *state;
    Cull cull;
    int32_t sample_reach;
    float guard[2];  // in units of w
    unsigned planes; // a bit for each that clips
    uint32_t distances;
} Binner;

static Binner *binner_of(const Frame *frame, Workspace *workspace) {
    if (workspace->binner) return workspace->binner;
    Arena *arena = workspace->arena;
    Binner *binner = workspace->binner = arena_buffer(arena, 1, sizeof *binner);
    memset(&binner->bins, 0, sizeof *binner - offsetof(Binner, bins));
    binner->arena = arena;
    binner->frame = frame;
    binner->sample_reach = sample_reach(frame->samples);
    binner->bins = NEW_ARRAY(arena, TileBin, frame->tile_count);
    binner->touched = NEW_ARRAY(arena, uint32_t, frame->tile_count);
    // Corners much farther out than the target is wide would cost interpolation its precision.
    binner->guard[0] = MIN(2.0f * GUARD_BAND / frame->width, 8);
    binner->guard[1] = MIN(2.0f * GUARD_BAND / frame->height, 8);
    return binner;
}

// Positive inside. The first two planes are the near and far ones, and the last keeps w from zero.
#define PLANE_DISTANCES(guard, x, y, z, w)                                                                            \
    {                                                                                                                 \
        z, (w) - (z), (guard)[0] * (w) + (x), (guard)[0] * (w) - (x), (guard)[1] * (w) + (y), (guard)[1] * (w) - (y), \
            (w)-1e-20f                                                                                                \
    }

INLINE Ints planes_crossed(const Binner *binner, const Reals p[4], uint32_t first) {
    Reals distances[PLANES] = PLANE_DISTANCES(binner->guard, p[0], p[1], p[2], p[3]);
    Reals size = magnitude(p[0]) + magnitude(p[1]) + magnitude(p[2]) + magnitude(p[3]);
    Ints outside = pick(below(size, reals(INFINITY)), ints(0), ints(NOT_A_NUMBER));
    UNROLLED
    for (int i = 0; i < PLANES; i++)
        outside = pick(below(distances[i], reals(0)), outside | 1 << i, outside);
    outside &= (int32_t)(binner->planes | NOT_A_NUMBER);
    for (uint32_t i = 0; i < binner->distances; i++) {
        Reals distance = *(const Reals *)&binner->positions[4 + i][first];
        bool clips = binner->planes >> (PLANES + i) & 1;
        outside = pick(at_most(reals(0), distance), outside, outside | 1 << (PLANES + i));
        if (clips) outside = pick(below(magnitude(distance), reals(INFINITY)), outside, outside | NOT_A_NUMBER);
    }
    return outside;
}

INLINE void project(const Binner *binner, const Reals p[4], ScreenVertex *to) {
    Reals inverse_w = 1 / p[3];
    float half_width = binner->frame->width * (SUBPIXELS / 2.0f),
          half_height = binner->frame->height * (SUBPIXELS / 2.0f);
    const float reach = (GUARD_BAND + 1) * SUBPIXELS;
    Ints columns[4] = {nearest(clamped(p[0] * inverse_w * half_width, -reach, reach)) + (int32_t)half_width,
                       nearest(clamped(p[1] * inverse_w * -half_height, -reach, reach)) + (int32_t)half_height,
                       (Ints)(p[2] / p[3]), (Ints)inverse_w};
    store_rows((Word *)to, 4, columns);
}

INLINE void add_entry(Binner *binner, uint32_t tile, TriangleNumber triangle, Bounds bounds) {
    TileBin *bin = &binner->bins[tile];
    if (!bin->count++) {
        binner->touched[binner->touched_count++] = tile;
        bin->bounds = bounds;
    }
    bin->bounds = (Bounds){least_four(bin->bounds.low, bounds.low), most_four(bin->bounds.high, bounds.high)};
    PUSH(binner->arena, binner->entries, (Entry){tile, triangle});
}

INLINE void bin_triangle(Binner *binner, TriangleNumber triangle, Corners corners) {
    const Frame *frame = binner->frame;
    int64_t area = doubled_area(corners);
    if (!area || binner->cull == (faces_front(binner->state, area) ? CULL_FRONT : CULL_BACK)) return;
    Bounds bounds = cut_bounds(bounds_of(corners, binner->sample_reach), frame->width - 1, frame->height - 1);
    Four low = bounds.low, high = bounds.high;
    if (low[0] > high[0] || low[1] > high[1]) return;
    binner->boxed_pixels += (uint64_t)(high[0] - low[0] + 1) * (high[1] - low[1] + 1);
    if (binner->boxed_pixels > MOST_BOXED_PIXELS) return; // the pass will be refused
    for (int32_t y = low[1] >> TILE_SHIFT; y <= high[1] >> TILE_SHIFT; y++)
        for (int32_t x = low[0] >> TILE_SHIFT; x <= high[0] >> TILE_SHIFT; x++)
            add_entry(binner, y * frame->tiles_across + x, triangle, bounds);
}

// Position and distances, then the weights of the triangle's second and third vertices.
enum { FIRST_WEIGHT = 4 + MOST_DISTANCES, CORNER_VALUES = FIRST_WEIGHT + 2 };

typedef struct ClipCorner {
    double value[CORNER_VALUES];
} ClipCorner;

typedef struct Polygon {
    ClipCorner corners[2 * MOST_CORNERS];
    int count;
} Polygon;

static double distance_to(const Binner *binner, int plane, const ClipCorner *corner) {
    const double *p = corner->value;
    if (plane >= PLANES) return p[4 + plane - PLANES];
    return (double[PLANES])PLANE_DISTANCES(binner->guard, p[0], p[1], p[2], p[3])[plane];
}

// An edge is always cut from its inner end, so that the triangles on both sides of it get the same point.
static void cut_polygon(const Binner *binner, Polygon *polygon, int plane) {
    Polygon cut;
    cut.count = 0;
    for (int i = 0; i < polygon->count; i++) {
        const ClipCorner *ends[2] = {&polygon->corners[i], &polygon->corners[(i + 1) % polygon->count]};
        double distances[2] = {distance_to(binner, plane, ends[0]), distance_to(binner, plane, ends[1])};
        if (distances[0] >= 0) cut.corners[cut.count++] = *ends[0];
        if ((distances[0] >= 0) == (distances[1] >= 0)) continue;
        int inner = distances[1] >= 0;
        double amount = distances[inner] / (distances[inner] - distances[!inner]);
        ClipCorner *crossing = &cut.corners[cut.count++];
        for (int k = 0; k < CORNER_VALUES; k++)
            crossing->value[k] = ends[inner]->value[k] + amount * (ends[!inner]->value[k] - ends[inner]->value[k]);
    }
    polygon->count = MIN(cut.count, MOST_CORNERS); // only rounding could make more
    memcpy(polygon->corners, cut.corners, polygon->count * sizeof *cut.corners);
}

// Leaves the part of a face that is inside `planes` in `polygon`, and its corners on the screen in `projected`.
static void clip_face(const Binner *binner, const uint16_t *indices, unsigned planes, Polygon *polygon,
                      ScreenVertex *projected) {
    polygon->count = 3;
    for (int i = 0; i < 3; i++) {
        polygon->corners[i] = (ClipCorner){.value[FIRST_WEIGHT] = i == 1, .value[FIRST_WEIGHT + 1] = i == 2};
        for (uint32_t k = 0; k < 4 + binner->distances; k++)
            polygon->corners[i].value[k] = binner->positions[k][indices[i]].f;
    }
    for (int plane = 0; plane < ALL_PLANES; plane++)
        if (planes >> plane & 1) cut_polygon(binner, polygon, plane);
    for (int first = 0; first < polygon->count; first += LANES) {
        Reals position[4];
        for (int k = 0; k < 4; k++)
            EACH_LANE (lane)
                position[k][lane] = (float)polygon->corners[MIN(first + lane, polygon->count - 1)].value[k];
        project(binner, position, projected + first);
    }
}

static void bin_piece(Binner *binner, const uint16_t *indices, ClippedTriangle piece) {
    for (int i = 0; i < 2; i++)
        piece.whole_w[i] = binner->positions[3][indices[i + 1]].f;
    PUSH(binner->arena, binner->clipped, piece);
    bin_triangle(binner, CHUNK_TRIANGLES + binner->clipped.count - 1,
                 (Corners){{piece.corners, piece.corners + 1, piece.corners + 2}});
}

static void clip_triangle(Binner *binner, TriangleNumber whole, const uint16_t *indices, unsigned planes) {
    Polygon polygon;
    ScreenVertex projected[CORNER_ROOM];
    clip_face(binner, indices, planes, &polygon, projected);
    for (int i = 2; i < polygon.count; i++) {
        ClippedTriangle piece = {.whole = whole};
        for (int k = 0; k < 3; k++) {
            int corner = k ? i - 2 + k : 0;
            piece.corners[k] = projected[corner];
            piece.weights[k][0] = (float)polygon.corners[corner].value[FIRST_WEIGHT];
            piece.weights[k][1] = (float)polygon.corners[corner].value[FIRST_WEIGHT + 1];
        }
        bin_piece(binner, indices, piece);
    }
}

// What is left of a line or a point, and the weight of the line's second vertex at each end.
typedef struct Stroke {
    ScreenVertex ends[2];
    float weights[2];
} Stroke;

// A line is clipped as the flat triangle that holds it, whose outermost corners are then its ends.
static Stroke clip_line(const Binner *binner, const uint16_t *indices, unsigned planes) {
    Polygon polygon;
    ScreenVertex projected[CORNER_ROOM];
    clip_face(binner, indices, planes, &polygon, projected);
    Stroke stroke = {0};
    for (int i = 0; i < polygon.count; i++) {
        float weight = (float)(polygon.corners[i].value[FIRST_WEIGHT] + polygon.corners[i].value[FIRST_WEIGHT + 1]);
        for (int end = 0; end < 2; end++) {
            if (i && (end ? weight <= stroke.weights[1] : weight >= stroke.weights[0])) continue;
            stroke.ends[end] = projected[i];
            stroke.weights[end] = weight;
        }
    }
    return stroke;
}

// Lines and points always face the front.
static void bin_line_or_point(Binner *binner, const BinnedChunk *binned, TriangleNumber whole, unsigned planes) {
    const uint16_t *indices = binned->chunk->indices + 3 * whole;
    Stroke stroke = planes ? clip_line(binner, indices, planes)
                           : (Stroke){{binned->vertices[indices[0]], binned->vertices[indices[1]]}, {0, 1}};
    Outline outline = binned->chunk->corners == 1
                          ? outline_of_point(stroke.ends[0])
                          : outline_of_line(stroke.ends[0], stroke.ends[1], binner->frame->samples > 1);
    const ScreenVertex *corners = outline.corners;
    bool is_front = faces_front(binner->state, doubled_area((Corners){{corners, corners + 1, corners + 2}}));
    for (int half = 0; half < 2; half++) {
        ClippedTriangle piece = {.whole = whole};
        for (int k = 0; k < 3; k++) {
            int corner = k ? half + (is_front ? k : 3 - k) : 0;
            piece.corners[k] = corners[corner];
            piece.weights[k][0] =
                stroke.weights[0] + (stroke.weights[1] - stroke.weights[0]) * outline.toward_end[corner];
        }
        bin_piece(binner, indices, piece);
    }
}

static void shade_positions(Frame *frame, Workspace *workspace, const BinnedChunk *binned, Word *const *shaded) {
    Binner *binner = workspace->binner;
    const DeviceProgram *program = binned->draw->program;
    uint32_t count = binned->chunk->vertex_count;
    const Word *inputs[MOST_STREAMS];
    Word *outputs[MOST_STREAMS];
    for (size_t i = 0; i < program->position_reads.count; i++) {
        StreamNumber stream = program->position_reads.items[i];
        inputs[stream] = vertex_input(workspace, binned, stream);
    }
    for (uint32_t k = 0; k < 4 + binner->distances; k++) {
        StreamNumber stream = program->position_outputs[k];
        if (stream == NO_STREAM)
            memset(binner->positions[k], 0, sizeof binner->positions[k]);
        else if (shaded)
            memcpy(binner->positions[k], shaded[stream], count * sizeof(Word));
        else
            outputs[stream] = binner->positions[k];
    }
    if (!shaded) run_kernel(frame, workspace, &program->positions, &binned->draw->vertex, inputs, outputs, count);
}

// Returns whether any vertex may be outside a plane.
static bool project_vertices(Binner *binner, BinnedChunk *binned) {
    Ints any_outside = ints(0);
    for (uint32_t first = 0; first < binned->chunk->vertex_count; first += LANES) {
        Reals position[4];
        UNROLLED
        for (int k = 0; k < 4; k++)
            position[k] = *(const Reals *)&binner->positions[k][first];
        any_outside |= *(Ints *)&binner->outside[first] = planes_crossed(binner, position, first);
        project(binner, position, binned->vertices + first);
    }
    return lanes_of(~ints_equal(any_outside, ints(0)));
}

static void write_segments(Binner *binner, Arena *bins, BinnedChunk *binned) {
    TriangleNumber *triangles = arena_buffer(bins, binner->entries.count, sizeof *triangles);
    binned->segment_count = binner->touched_count;
    binned->boxed_pixels = binner->boxed_pixels;
    binned->segments = arena_buffer(bins, binner->touched_count, sizeof *binned->segments);
    binned->clipped = arena_copy(bins, binner->clipped.items, binner->clipped.count, sizeof *binned->clipped);
    for (uint32_t i = 0; i < binner->touched_count; i++) {
        TileBin *bin = &binner->bins[binner->touched[i]];
        Four low = bin->bounds.low, high = bin->bounds.high;
        binned->segments[i] = (Segment){binned,
                                        triangles,
                                        bin->count,
                                        binner->touched[i],
                                        {low[0], low[1], high[0], high[1]},
                                        (Word){.i = low[2]}.f,
                                        (Word){.i = high[2]}.f};
        bin->next = triangles;
        triangles += bin->count;
        bin->count = 0;
    }
    for (size_t i = 0; i < binner->entries.count; i++)
        *binner->bins[binner->entries.items[i].tile].next++ = binner->entries.items[i].triangle;
}

size_t bin_chunk(Frame *frame, Workspace *workspace, BinnedChunk *binned, Word *const *shaded) {
    Binner *binner = binner_of(frame, workspace);
    const Chunk *chunk = binned->chunk;
    binner->state = binned->draw->state;
    binner->cull = chunk->corners == 3 ? binner->state->cull : CULL_NONE;
    const DeviceProgram *program = binned->draw->program;
    binner->distances = program->clip_distances + program->cull_distances;
    binner->planes =
        ((1 << (PLANES + program->clip_distances)) - 1) & (binner->state->depth_clamp ? ~NEAR_AND_FAR_PLANES : ~0);
    binner->boxed_pixels = binner->touched_count = binner->entries.count = binner->clipped.count = 0;
    size_t vertex_room = chunk->vertex_count + LANES;
    binned->vertices = arena_buffer(workspace->bins, vertex_room, sizeof *binned->vertices);
    shade_positions(frame, workspace, binned, shaded);
    bool is_plain = !project_vertices(binner, binned) && chunk->corners == 3;

    for (TriangleNumber triangle = 0; triangle < chunk->triangle_count; triangle++) {
        const uint16_t *indices = chunk->indices + 3 * triangle;
        if (!is_plain) {
            unsigned a = binner->outside[indices[0]], b = binner->outside[indices[1]], c = binner->outside[indices[2]];
            unsigned crossed = (a | b | c) & binner->planes;
            if ((a & b & c) || ((a | b | c) & NOT_A_NUMBER)) continue;
            if (chunk->corners < 3) {
                bin_line_or_point(binner, binned, triangle, crossed);
                continue;
            }
            if (crossed) {
                clip_triangle(binner, triangle, indices, crossed);
                continue;
            }
        }
        const ScreenVertex *vertices = binned->vertices;
        bin_triangle(binner, triangle,
                     (Corners){{vertices + indices[0], vertices + indices[1], vertices + indices[2]}});
    }
    write_segments(binner, workspace->bins, binned);
    return vertex_room * sizeof(ScreenVertex) + binner->entries.count * sizeof(TriangleNumber) +
           binner->touched_count * sizeof(Segment) + binner->clipped.count * sizeof(ClippedTriangle);
}
