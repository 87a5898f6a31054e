// Turns what waits in a tile into batches of quads, interpolates their inputs and runs the fragment kernel.
// The quads in one vector may come from different triangles, so small triangles leave no lanes idle.
#include "device/cpu/lanes/tile.h"

typedef struct Records {
    const Word *of_quad[QUADS];
    bool all_same;
} Records;

// Four words of each quad's record.
typedef struct Group {
    Reals word[4];
} Group;

INLINE Group load_group(const Records *records, size_t word) {
    const Word *first = records->of_quad[0] + word;
    if (records->all_same) return (Group){{reals(first[0].f), reals(first[1].f), reals(first[2].f), reals(first[3].f)}};
    Four quads[QUADS];
    UNROLLED
    for (int quad = 0; quad < QUADS; quad++)
        quads[quad] = *(const Four *)(records->of_quad[quad] + word);
    Reals all = (Reals)join_quads(quads);
    return (Group){{SPREAD(all, 0), SPREAD(all, 1), SPREAD(all, 2), SPREAD(all, 3)}};
}

#define GROUP_AT(member) load_group(records, offsetof(Record, member) / sizeof(Word))

INLINE void give(Tile *tile, Given given, uint32_t lane, Reals value) {
    *(Reals *)&tile->batch.given[given][lane] = value;
}

INLINE void interpolate_vector(Tile *tile, const DeviceProgram *program, const Records *records, uint32_t lane,
                               unsigned givens) {
    Ints place = (load_by_quad(tile->batch.fragments + lane / 4) >> (FRAGMENT_QUAD_SHIFT - 2) & (TILE_PIXELS - 4)) |
                 (LANE_NUMBERS & 3);
    Reals column = to_reals(column_of(place)), row = to_reals(row_of(place));
    Group head = GROUP_AT(first_x), base = GROUP_AT(terms[0]), across = GROUP_AT(terms[1]), down = GROUP_AT(terms[2]);
    Reals x = column - head.word[0], y = row - head.word[1], planes[4];
    UNROLLED
    for (int i = 0; i < 4; i++)
        planes[i] = plane_at(base.word[i], across.word[i], down.word[i], x, y);
    Reals w = 1 / planes[0], second = planes[1] * w, third = planes[2] * w;
    if (givens) {
        Group tail = GROUP_AT(whole_w);
        give(tile, GIVEN_X, lane, column + (tile->frame->pass->area.x + tile->left + 0.5f));
        give(tile, GIVEN_Y, lane, row + (tile->frame->pass->area.y + tile->top + 0.5f));
        give(tile, GIVEN_Z, lane, least(most(planes[3], tail.word[2]), tail.word[3]));
        give(tile, GIVEN_W, lane, w);
        give(tile, GIVEN_FRONT_FACE, lane, head.word[2]);
        give(tile, GIVEN_PRIMITIVE_ID, lane, head.word[3]);
    }
    size_t count = program->links.count;
    Word *to = tile->batch.links + lane;
    for (size_t link = 0; link < count; link += 4) {
        size_t word = RECORD_WORDS + 3 * link;
        Group first = load_group(records, word), to_second = load_group(records, word + 4),
              to_third = load_group(records, word + 8);
        UNROLLED
        for (size_t k = 0; k < 4; k++, to += BATCH_LANES) {
            if (k && link + k >= count) break;
            Reals value = fused(to_third.word[k], third, fused(to_second.word[k], second, first.word[k]));
            IrInterpolation kind =
                program->is_all_perspective ? IR_PERSPECTIVE : program->links.items[link + k].interpolation;
            if (__builtin_expect(kind != IR_PERSPECTIVE, 0)) {
                Group tail = GROUP_AT(whole_w);
                value = kind == IR_FLAT ? first.word[k]
                                        : fused(to_third.word[k], planes[2] * tail.word[1],
                                                fused(to_second.word[k], planes[1] * tail.word[0], first.word[k]));
            }
            *(Reals *)to = value;
        }
    }
}

static void interpolate_batch(Tile *tile, const PreparedDraw *draw, uint32_t quads) {
    unsigned givens = draw->program->givens | (draw->path == PATH_LATE);
    for (uint32_t quad = 0; quad < quads; quad += QUADS) {
        const Fragment *fragments = tile->batch.fragments + quad;
        Records records;
        Fragment differences = 0;
        UNROLLED
        for (int i = 0; i < QUADS; i++) {
            records.of_quad[i] = tile->records + tile->triangles[fragments[i] >> FRAGMENT_TRIANGLE_SHIFT].record;
            differences |= fragments[i] ^ fragments[0];
        }
        if (differences >> FRAGMENT_TRIANGLE_SHIFT) {
            records.all_same = false;
            interpolate_vector(tile, draw->program, &records, 4 * quad, givens);
        } else {
            records.all_same = true;
            interpolate_vector(tile, draw->program, &records, 4 * quad, givens);
        }
    }
}

static void shade_fragments(Tile *tile, const PreparedDraw *draw, const Fragment *fragments, uint32_t count) {
    const DeviceProgram *program = draw->program;
    Batch *batch = &tile->batch;
    const Word *inputs[MOST_STREAMS];
    Word *outputs[MOST_STREAMS];
    for (size_t i = 0; i < program->links.count; i++)
        inputs[program->links.items[i].fragment_input] = batch->links + i * BATCH_LANES;
    for (size_t i = 0; i < program->given_inputs.count; i++) {
        GivenInput input = program->given_inputs.items[i];
        inputs[input.stream] = input.given == GIVEN_ZERO ? stream_of_zeros : batch->given[input.given];
    }
    for (size_t i = 0; i <= 4 * program->fragment_stage->outputs.count; i++)
        outputs[i] = batch->outputs + i * BATCH_LANES;

    for (uint32_t first = 0; first < count; first += BATCH_QUADS) {
        uint32_t quads = batch->count = MIN(count - first, (uint32_t)BATCH_QUADS);
        memcpy(batch->fragments, fragments + first, quads * sizeof *fragments);
        for (; 4 * quads & (program->fragments.width - 1); quads++)
            batch->fragments[quads] = batch->fragments[quads - 1] & ~FRAGMENT_COVERAGE;
        interpolate_batch(tile, draw, quads);
        run_kernel(tile->frame, tile->workspace, &program->fragments, &draw->fragment, inputs, outputs, 4 * quads);
        merge_batch(tile, draw);
    }
}

// A fragment for each triangle that is visible in each quad.
static void list_visible(Tile *tile) {
    PixelBox box = tile->deferred_box;
    const Ints earlier_lanes = (1 << (LANE_NUMBERS & 3)) - 1;
    uint32_t count = 0;
    for (int32_t row = box.top & -BLOCK_HEIGHT; row <= box.bottom; row += BLOCK_HEIGHT) {
        for (uint32_t place = place_of(box.left & -BLOCK_WIDTH, row); place <= place_of(box.right & -BLOCK_WIDTH, row);
             place += LANES) {
            Ints triangle = *(const Ints *)&tile->visible[place], none = ints(0);
            *(Ints *)&tile->visible[place] = none;
            Ints coverage = pick(ints_equal(triangle, SPREAD(triangle, 0)), ints(1), none) |
                            pick(ints_equal(triangle, SPREAD(triangle, 1)), ints(2), none) |
                            pick(ints_equal(triangle, SPREAD(triangle, 2)), ints(4), none) |
                            pick(ints_equal(triangle, SPREAD(triangle, 3)), ints(8), none);
            Ints quad = (LANE_NUMBERS + (int32_t)place) >> 2;
            count += store_chosen(tile->fragments + count,
                                  triangle << FRAGMENT_TRIANGLE_SHIFT | quad << FRAGMENT_QUAD_SHIFT | coverage,
                                  ints_equal(coverage & earlier_lanes, none) & ints_below(none, triangle));
        }
    }
    tile->fragment_count = count;
}

// The waiting triangles of one draw, and where its fragments end once they are sorted.
typedef struct Run {
    uint32_t first_triangle, end_fragment;
} Run;

// Returns how many there are; one more marks the end.
static uint32_t find_runs(Tile *tile, Run *runs) {
    uint32_t count = 0;
    const PreparedDraw *draw = NULL;
    for (uint32_t i = 1; i <= tile->triangle_count; i++) {
        TileTriangle *triangle = &tile->triangles[i];
        if (triangle->binned->draw != draw) runs[count++] = (Run){i};
        draw = triangle->binned->draw;
        triangle->run = count - 1;
    }
    runs[count] = (Run){tile->triangle_count + 1};
    return count;
}

INLINE TileTriangle *triangle_of(Tile *tile, Fragment fragment) {
    return &tile->triangles[fragment >> FRAGMENT_TRIANGLE_SHIFT];
}

static const Fragment *sort_by_run(Tile *tile, Run *runs, uint32_t run_count) {
    if (run_count == 1) {
        runs[0].end_fragment = tile->fragment_count;
        return tile->fragments;
    }
    for (uint32_t i = 0; i < tile->fragment_count; i++)
        runs[triangle_of(tile, tile->fragments[i])->run + 1].end_fragment++;
    for (uint32_t run = 1; run < run_count; run++)
        runs[run].end_fragment += runs[run - 1].end_fragment;
    for (uint32_t i = 0; i < tile->fragment_count; i++)
        tile->sorted_fragments[runs[triangle_of(tile, tile->fragments[i])->run].end_fragment++] = tile->fragments[i];
    return tile->sorted_fragments;
}

void shade_waiting(Tile *tile) {
    if (tile->triangle_count) {
        if (!tile->ordered) list_visible(tile);
        for (uint32_t i = 0; i < tile->fragment_count; i++)
            triangle_of(tile, tile->fragments[i])->record = true;
        Run runs[MOST_TRIANGLES];
        uint32_t run_count = find_runs(tile, runs);
        const Fragment *fragments = sort_by_run(tile, runs, run_count);
        for (uint32_t run = 0, first = 0; run < run_count; first = runs[run++].end_fragment) {
            if (first == runs[run].end_fragment) continue;
            write_records(tile, runs[run].first_triangle, runs[run + 1].first_triangle);
            shade_fragments(tile, tile->triangles[runs[run].first_triangle].binned->draw, fragments + first,
                            runs[run].end_fragment - first);
        }
    }
    tile->triangle_count = tile->fragment_count = 0;
    tile->deferred_box = NO_PIXELS;
    tile->ordered = NULL;
}
