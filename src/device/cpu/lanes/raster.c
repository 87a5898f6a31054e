// The second phase, for one tile: find the pixels of each triangle, and test them before any is shaded.
#include "device/cpu/lanes/tile.h"

// Looking at a segment's depths costs about as much as setting up this many triangles.
enum { LEAST_TRIANGLES_TO_TEST_TOGETHER = 6 };
// In pixels. A narrower triangle has too few empty blocks to pay for finding them.
enum { WIDEST_WITHOUT_SPANS = 4 * BLOCK_WIDTH };

// How a draw's pixels are tested. Common values get a copy of the loop to themselves.
typedef struct Testing {
    int path;
    Compare compare;
    bool writes_depth, uses_stencil, is_multisampled;
} Testing;

// Not negative at the pixels that the edge lets in.
typedef struct Edge {
    int32_t at_start, across, down;
} Edge;

// A pixel on the edge belongs to the triangle if the edge is a top or a left one.
INLINE Edge edge_from(const ScreenVertex *from, const ScreenVertex *to, int32_t sign, int32_t x, int32_t y) {
    int32_t across = (from->y - to->y) * sign, down = (to->x - from->x) * sign;
    int64_t exact = (int64_t)across * (x - from->x) + (int64_t)down * (y - from->y) - (2 * across + (down > 0) <= 0);
    return (Edge){CLAMP(exact >> SUBPIXEL_BITS, -(1 << 30), 1 << 30), across, down};
}

// What one triangle leaves in the tile. Kept apart from it, these stay in registers.
typedef struct Pen {
    Tile *tile;
    const PreparedDraw *draw;
    uint32_t triangle, fragment_count;
    bool is_front;
} Pen;

INLINE void add_fragments(Pen *pen, uint32_t place, unsigned lanes) {
    Fragment first = (pen->triangle << FRAGMENT_TRIANGLE_SHIFT) + (place << (FRAGMENT_QUAD_SHIFT - 2));
    UNROLLED
    for (int quad = 0; quad < QUADS; quad++) {
        unsigned coverage = lanes >> 4 * quad & FRAGMENT_COVERAGE;
        pen->tile->fragments[pen->fragment_count] = first + (quad << FRAGMENT_QUAD_SHIFT) + coverage;
        pen->fragment_count += coverage != 0;
    }
}

// Returns the lanes that pass.
INLINE unsigned draw_block(Pen *pen, Testing testing, uint32_t place, Mask covered, Reals z) {
    Tile *tile = pen->tile;
    Reals *depth = (Reals *)&tile->depth[place];
    Mask passed = passes(testing.compare, z, *depth);
    if (testing.uses_stencil)
        passed = test_with_stencil(pen->draw, covered, mask_of(pen->is_front ? ALL_LANES : 0), passed,
                                   ints(pen->draw->state->stencil.reference), (Ints *)&tile->stencil[place]);
    passed &= covered;
    if (testing.writes_depth) *depth = pick_reals(passed, z, *depth);
    Ints *visible = (Ints *)&tile->visible[place];
    if (testing.path == PATH_DEFERRED)
        *visible = pick(passed, ints(pen->triangle), *visible);
    else if (testing.path == PATH_ORDERED && !testing.is_multisampled)
        add_fragments(pen, place, lanes_of(passed));
    return lanes_of(passed);
}

INLINE Reals depth_at(const DepthPlane *depth, Reals x, Reals y) {
    const Plane *plane = &depth->plane;
    return clamped(plane_at(reals(plane->at_first_corner), reals(plane->across), reals(plane->down), x, y),
                   depth->least, depth->most);
}

// How a triangle's edges differ between a pixel's centre and each of its samples, and by how much at most.
typedef struct SampleEdges {
    int32_t of_sample[MOST_SAMPLES][3], most[3];
} SampleEdges;

INLINE void find_sample_edges(SampleEdges *found, uint32_t samples, Corners corners, int32_t sign, const Edge edges[3],
                              int32_t x, int32_t y) {
    for (int i = 0; i < 3; i++) {
        found->most[i] = INT32_MIN;
        for (uint32_t sample = 0; sample < samples; sample++) {
            Edge edge = edge_from(corners.at[i], corners.at[(i + 1) % 3], sign, x + sample_offset(samples, sample, 0),
                                  y + sample_offset(samples, sample, 1));
            found->of_sample[sample][i] = edge.at_start - edges[i].at_start;
            found->most[i] = MAX(found->most[i], found->of_sample[sample][i]);
        }
    }
}

// One block of a triangle, at the pixels' centres.
typedef struct Block {
    uint32_t place;
    Ints edges[3], to_border; // all not negative inside
    Reals x, y;               // from the first corner
} Block;

INLINE Mask covered_at(const Block *block, const int32_t offsets[3]) {
    Ints all = (block->edges[0] + offsets[0]) | (block->edges[1] + offsets[1]) | (block->edges[2] + offsets[2]);
    return not_negative(all | block->to_border);
}

// Returns the lanes in which some sample passes. A late test is given all the samples that those cover.
INLINE unsigned draw_samples(Pen *pen, Testing testing, const Block *block, const SampleEdges *edges,
                             const DepthPlane *depth) {
    Tile *tile = pen->tile;
    uint32_t samples = tile->frame->samples;
    unsigned kept[MOST_SAMPLES], any_passed = 0, all_kept = ALL_LANES;
    for (uint32_t sample = 0; sample < samples; sample++) {
        Mask covered = covered_at(block, edges->of_sample[sample]);
        Reals z = depth_at(depth, block->x + (float)sample_offset(samples, sample, 0) / SUBPIXELS,
                           block->y + (float)sample_offset(samples, sample, 1) / SUBPIXELS);
        unsigned passed = draw_block(pen, testing, block->place + sample * PLANE_WORDS, covered, z);
        any_passed |= passed;
        all_kept &= kept[sample] = pen->draw->path == PATH_LATE ? lanes_of(covered) : passed;
    }
    if (testing.path != PATH_ORDERED) return any_passed;
    for (uint32_t quad = 0, count = pen->fragment_count; quad < QUADS; quad++) {
        unsigned pixels = any_passed >> 4 * quad & FRAGMENT_COVERAGE;
        SampleMask mask = pixels * first_samples(samples);
        for (uint32_t sample = 0; sample < samples && (any_passed & ~all_kept); sample++)
            mask &= ~((~kept[sample] >> 4 * quad & FRAGMENT_COVERAGE) << 4 * sample);
        tile->masks[count] = mask;
        count += pixels != 0;
    }
    add_fragments(pen, block->place, any_passed);
    return any_passed;
}

// For each row of a triangle's blocks, the columns that it may cover, counted from its first block.
typedef struct Spans {
    int32_t first[TILE_SIDE / BLOCK_HEIGHT], end[TILE_SIDE / BLOCK_HEIGHT];
} Spans;

// A lane is a row of blocks. Rounding only widens a span, and the edges themselves still decide each pixel.
INLINE void find_spans(Spans *spans, const Edge edges[3], const int32_t most_offsets[3], int32_t width, int32_t rows) {
    for (int32_t row = 0; row < rows; row += LANES) {
        Reals first = reals(0), end = reals(width);
        UNROLLED
        for (int i = 0; i < 3; i++) {
            Edge edge = edges[i];
            Bits y = (Bits)(LANE_NUMBERS + row) * BLOCK_HEIGHT + (edge.down > 0 ? BLOCK_HEIGHT - 1 : 0);
            Ints best = (Ints)(y * (uint32_t)edge.down + (uint32_t)edge.at_start + (uint32_t)most_offsets[i]);
            Ints across = ints(edge.across);
            Reals crossing = to_reals(best) / to_reals(-across);
            first = pick_reals(ints_below(ints(0), across), most(first, crossing + 0.99f), first);
            end = pick_reals(ints_below(across, ints(0)), least(end, crossing + 1.01f), end);
        }
        *(Ints *)(spans->first + row) = truncated(least(first, reals(TILE_SIDE))) & -BLOCK_WIDTH;
        *(Ints *)(spans->end + row) = truncated(most(end, reals(0)));
    }
}

// Draws the columns from `first` to before `end` of the row that starts with `block`. Returns how many pixels pass.
INLINE unsigned draw_row(Pen *pen, Testing testing, Block block, int32_t first, int32_t end, const Edge edges[3],
                         const SampleEdges *sample_edges, const DepthPlane *depth) {
    unsigned passed = 0;
    block.place += (uint32_t)first * BLOCK_HEIGHT;
    UNROLLED
    for (int i = 0; i < 3; i++)
        block.edges[i] += ints(edges[i].across) * first;
    block.to_border -= first;
    block.x += to_reals(ints(first));
    for (int32_t column = first; column < end; column += BLOCK_WIDTH, block.place += LANES) {
        Mask covered = covered_at(&block, sample_edges->most);
        if (!testing.is_multisampled)
            passed += count_lanes(draw_block(pen, testing, block.place, covered, depth_at(depth, block.x, block.y)));
        else if (lanes_of(covered))
            passed += count_lanes(draw_samples(pen, testing, &block, sample_edges, depth));
        UNROLLED
        for (int i = 0; i < 3; i++)
            block.edges[i] += edges[i].across * BLOCK_WIDTH;
        block.to_border -= BLOCK_WIDTH;
        block.x += (float)BLOCK_WIDTH;
    }
    return passed;
}

INLINE void draw_triangle(Tile *tile, const BinnedChunk *binned, TriangleNumber number, Testing testing) {
    const PreparedDraw *draw = binned->draw;
    Corners corners = corners_of(binned, number);
    int64_t area = doubled_area(corners);
    Four origin = {tile->left, tile->top};
    Bounds bounds = bounds_of(corners, testing.is_multisampled ? sample_reach(tile->frame->samples) : 0);
    bounds = cut_bounds((Bounds){bounds.low - origin, bounds.high - origin}, tile->last_column, tile->last_row);
    DepthPlane depth = depth_plane_of(binned, corners, gradients_of(corners, area), bounds);
    int32_t left = bounds.low[0] & -BLOCK_WIDTH, top = bounds.low[1] & -BLOCK_HEIGHT, right = bounds.high[0],
            bottom = bounds.high[1];
    int32_t start_x = (tile->left + left) * SUBPIXELS + SUBPIXELS / 2,
            start_y = (tile->top + top) * SUBPIXELS + SUBPIXELS / 2;

    const Ints lane_x = column_of(LANE_NUMBERS, 2), lane_y = row_of(LANE_NUMBERS, 2);
    Edge edges[3];
    Ints at_row[3];
    UNROLLED
    for (int i = 0; i < 3; i++) {
        edges[i] = edge_from(corners.at[i], corners.at[(i + 1) % 3], area < 0 ? -1 : 1, start_x, start_y);
        at_row[i] = edges[i].at_start + lane_x * edges[i].across + lane_y * edges[i].down;
    }
    SampleEdges sample_edges;
    memset(sample_edges.most, 0, sizeof sample_edges.most);
    if (testing.is_multisampled)
        find_sample_edges(&sample_edges, tile->frame->samples, corners, area < 0 ? -1 : 1, edges, start_x, start_y);
    Reals first_x = to_reals(lane_x) + (float)(start_x - corners.at[0]->x) / SUBPIXELS;
    Reals y = to_reals(lane_y) + (float)(start_y - corners.at[0]->y) / SUBPIXELS;
    int32_t width = right - left + 1, rows = (bottom - top + BLOCK_HEIGHT) / BLOCK_HEIGHT;
    bool is_wide = width > WIDEST_WITHOUT_SPANS;
    Spans spans;
    if (is_wide) find_spans(&spans, edges, sample_edges.most, width, rows);
    Pen pen = {tile, draw, tile->triangle_count + 1, tile->fragment_count, faces_front(draw->state, area)};
    unsigned passed = 0;
    for (int32_t i = 0, row = top; i < rows; i++, row += BLOCK_HEIGHT, y += (float)BLOCK_HEIGHT) {
        // A block may hang over the target's border.
        Block block = {place_of(left, row),
                       {at_row[0], at_row[1], at_row[2]},
                       (right - left - lane_x) | (bottom - row - lane_y) >> 31,
                       first_x,
                       y};
        passed += is_wide ? draw_row(&pen, testing, block, spans.first[i], spans.end[i], edges, &sample_edges, &depth)
                          : draw_row(&pen, testing, block, 0, width, edges, &sample_edges, &depth);
        UNROLLED
        for (int k = 0; k < 3; k++)
            at_row[k] += edges[k].down * BLOCK_HEIGHT;
    }
    tile->triangles[pen.triangle] = (TileTriangle){binned, number};
    tile->triangle_count += passed && testing.path != PATH_DEPTH_ONLY;
    tile->fragment_count = pen.fragment_count;
    tile->passed_pixels += passed;
}

INLINE void draw_triangles(Tile *tile, const Segment *segment, PixelBox box, Testing testing) {
    const BinnedChunk *binned = segment->binned;
    bool is_ordered = testing.path == PATH_ORDERED;
    if (is_ordered && !tile->ordered) shade_waiting(tile);
    for (uint32_t i = 0; i < segment->count; i++) {
        bool is_full = tile->triangle_count + 2 >= (testing.is_multisampled ? MOST_FRAGMENTS : MOST_TRIANGLES) ||
                       (is_ordered && tile->fragment_count + TILE_QUADS > MOST_FRAGMENTS);
        if (is_full) shade_waiting(tile);
        if (is_ordered) tile->ordered = binned->draw;
        if (testing.path == PATH_DEFERRED && (i == 0 || is_full))
            tile->deferred_box = joined_boxes(tile->deferred_box, box);
        draw_triangle(tile, binned, segment->triangles[i], testing);
    }
}

static bool is_hidden_in(const Word *depth, const Segment *segment, PixelBox box, Compare compare) {
    bool wants_less = compare == COMPARE_LESS || compare == COMPARE_LESS_EQUAL;
    if (!wants_less && compare != COMPARE_GREATER && compare != COMPARE_GREATER_EQUAL) return false;
    Reals best = reals(wants_less ? segment->least_z : segment->most_z);
    for (int32_t row = box.top & -BLOCK_HEIGHT; row <= box.bottom; row += BLOCK_HEIGHT) {
        Mask open = mask_of(0);
        for (uint32_t place = place_of(box.left & -BLOCK_WIDTH, row); place <= place_of(box.right & -BLOCK_WIDTH, row);
             place += LANES)
            open |= passes(compare, best, *(const Reals *)&depth[place]);
        if (lanes_of(open)) return false;
    }
    return true;
}

static bool is_hidden(const Tile *tile, const Segment *segment, PixelBox box, Compare compare) {
    for (uint32_t sample = 0; sample < tile->frame->samples; sample++)
        if (!is_hidden_in(tile->depth + sample * PLANE_WORDS, segment, box, compare)) return false;
    return true;
}

// A draw that tests late may still drop early what is sure to fail, since waiting fragments only make that surer.
static Testing early_testing(const PreparedDraw *draw) {
    if (draw->path != PATH_LATE)
        return (Testing){draw->path, draw->depth_compare, draw->depth_write, draw->uses_stencil};
    bool is_sure = !draw->uses_stencil && !draw->writes_buffers && draw->program->depth == NO_STREAM &&
                   draw->depth_compare != COMPARE_NOT_EQUAL;
    return (Testing){PATH_ORDERED, is_sure ? draw->depth_compare : COMPARE_ALWAYS};
}

static PixelBox box_in_tile(const Tile *tile, PixelBox box) {
    return (PixelBox){MAX(box.left - tile->left, 0), MAX(box.top - tile->top, 0),
                      MIN(box.right - tile->left, tile->last_column), MIN(box.bottom - tile->top, tile->last_row)};
}

__attribute__((noinline)) static void draw_multisampled(Tile *tile, const Segment *segment, PixelBox box,
                                                        Testing testing) {
    testing.is_multisampled = true;
    if (testing.compare == COMPARE_GREATER_EQUAL && !testing.uses_stencil && testing.path == PATH_DEFERRED &&
        testing.writes_depth)
        draw_triangles(tile, segment, box,
                       (Testing){PATH_DEFERRED, COMPARE_GREATER_EQUAL, true, .is_multisampled = true});
    else
        draw_triangles(tile, segment, box, testing);
}

static void draw_segment(Tile *tile, const Segment *segment) {
    const PreparedDraw *draw = segment->binned->draw;
    PixelBox box = box_in_tile(tile, segment->box);
    Testing testing = early_testing(draw);
    if (tile->ordered != draw && tile->ordered) shade_waiting(tile);
    if (segment->count >= LEAST_TRIANGLES_TO_TEST_TOGETHER && !testing.uses_stencil && !is_biased(draw->state) &&
        is_hidden(tile, segment, box, testing.compare))
        return;
    bool is_usual = testing.compare == COMPARE_GREATER_EQUAL && !testing.uses_stencil;
    if (tile->frame->samples > 1)
        draw_multisampled(tile, segment, box, testing);
    else if (is_usual && testing.path == PATH_DEFERRED && testing.writes_depth)
        draw_triangles(tile, segment, box, (Testing){PATH_DEFERRED, COMPARE_GREATER_EQUAL, true});
    else if (is_usual && testing.path == PATH_DEPTH_ONLY && testing.writes_depth)
        draw_triangles(tile, segment, box, (Testing){PATH_DEPTH_ONLY, COMPARE_GREATER_EQUAL, true});
    else if (is_usual && testing.path == PATH_ORDERED && !testing.writes_depth)
        draw_triangles(tile, segment, box, (Testing){PATH_ORDERED, COMPARE_GREATER_EQUAL});
    else
        draw_triangles(tile, segment, box,
                       (Testing){testing.path, testing.compare, testing.writes_depth, testing.uses_stencil});
}

// With many small objects, each step along a segment's pointers would miss the cache, so each is taken early.
INLINE void fetch_ahead(SegmentList segments, size_t now) {
    size_t last = segments.count - 1;
    __builtin_prefetch(segments.items[MIN(now + 6, last)]);
    const Segment *later = segments.items[MIN(now + 4, last)];
    __builtin_prefetch(later->binned);
    __builtin_prefetch(later->triangles);
    const BinnedChunk *soon = segments.items[MIN(now + 2, last)]->binned;
    __builtin_prefetch(soon->draw);
    __builtin_prefetch(&soon->draw->targets);
    const PreparedDraw *draw = segments.items[now]->binned->draw;
    for (size_t line = 0; line < 6; line++) {
        __builtin_prefetch(soon->vertices + MIN(4 * line, (size_t)soon->chunk->vertex_count));
        if (16 * line < draw->program->stages[IR_STAGE_VERTEX]->uniform_words)
            __builtin_prefetch(draw->vertex.uniforms + 16 * line);
    }
    __builtin_prefetch(draw->fragment.uniforms);
}

static Tile *create_tile(Frame *frame, Workspace *workspace) {
    Arena *arena = workspace->arena;
    Tile *tile = arena_buffer(arena, 1, sizeof *tile);
    size_t link_room = (frame->most_links + 3) & ~(size_t)3;
    for (int i = 0; i < DEVICE_MAX_TARGETS; i++) {
        const DeviceTexture *target = frame->pass->colors[i].texture;
        tile->colors[i] =
            target ? arena_buffer(arena, frame->samples * words_per_texel(target->format), sizeof(Word[PLANE_WORDS]))
                   : NULL;
        tile->split[i] = frame->colors[i].split ? arena_buffer(arena, PLANE_WORDS, sizeof(Word)) : NULL;
    }
    tile->batch.links = arena_buffer(arena, link_room, sizeof(Word[BATCH_LANES]));
    tile->batch.outputs = arena_buffer(arena, frame->most_outputs, sizeof(Word[BATCH_LANES]));
    tile->records = arena_buffer(arena, RECORD_WORDS + 3 * link_room, sizeof(Word[MOST_FRAGMENTS]));
    tile->vertex_inputs = arena_buffer(arena, frame->most_vertex_reads, sizeof(Word[CHUNK_VERTICES]));
    tile->vertex_outputs = arena_buffer(arena, link_room, sizeof(Word[CHUNK_VERTICES]));
    tile->vertex_rows = arena_buffer(arena, link_room, sizeof(Word[CHUNK_VERTICES]));
    tile->frame = frame;
    tile->workspace = workspace;
    tile->ordered = NULL;
    tile->triangle_count = tile->fragment_count = 0;
    tile->deferred_box = NO_PIXELS;
    memset(tile->visible, 0, frame->samples * sizeof(Word[PLANE_WORDS]));
    memset(tile->depth, 0, frame->samples * sizeof(Word[PLANE_WORDS]));
    memset(tile->row_of_vertex, 0, sizeof tile->row_of_vertex);
    return tile;
}

// Among many segments, finding what each does would cost more than it could save.
static Touched find_touched(const Tile *tile, SegmentList segments) {
    enum { MOST_SEGMENTS_TO_SURVEY = 32 };
    const Frame *frame = tile->frame;
    if (segments.count > MOST_SEGMENTS_TO_SURVEY)
        return (Touched){{0, 0, tile->last_column, tile->last_row}, frame->uses};
    Touched touched = {NO_PIXELS};
    for (size_t i = 0; i < segments.count; i++) {
        PixelBox box = segments.items[i]->box;
        box = (PixelBox){box.left & ~3, box.top & ~1, box.right | 3, box.bottom | 1};
        touched.box = joined_boxes(touched.box, box_in_tile(tile, box));
        touched.uses |= segments.items[i]->binned->draw->uses;
    }
    return touched;
}

void draw_tile(Frame *frame, Workspace *workspace, uint32_t tile_number, SegmentList segments) {
    if (!workspace->tile) workspace->tile = create_tile(frame, workspace);
    Tile *tile = workspace->tile;
    tile->left = tile_number % frame->tiles_across * TILE_SIDE;
    tile->top = tile_number / frame->tiles_across * TILE_SIDE;
    tile->last_column = MIN((int32_t)frame->width - tile->left, TILE_SIDE) - 1;
    tile->last_row = MIN((int32_t)frame->height - tile->top, TILE_SIDE) - 1;
    tile->touched = find_touched(tile, segments);
    tile->passed_pixels = 0;
    load_tile(tile);
    for (size_t i = 0; i < segments.count; i++) {
        fetch_ahead(segments, i);
        draw_segment(tile, segments.items[i]);
    }
    shade_waiting(tile);
    store_tile(tile);
    workspace->fragments += tile->passed_pixels;
}
