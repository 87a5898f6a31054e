// Turns what waits in a tile into batches of quads, and runs the fragment kernel.
// The quads in one vector may come from different triangles, so small triangles leave no lanes idle.
#include "device/cpu/lanes/tile.h"

// Some of a tile's fragments, with their masks if it has several samples.
typedef struct FragmentList {
    const Fragment *fragments;
    const SampleMask *masks;
    uint32_t count;
} FragmentList;

// Returns the number of quads, with those that cover nothing and only pad the last vector.
static uint32_t fill_batch(Batch *batch, FragmentList list, uint32_t first, uint32_t width) {
    uint32_t quads = batch->count = MIN(list.count - first, (uint32_t)BATCH_QUADS);
    // In whole vectors, so that the loads which follow can take them straight from the stores.
    UNROLLED
    for (int i = 0; i < BATCH_QUADS; i += LANES)
        *(Ints *)(batch->fragments + i) = *(const Ints *)(list.fragments + first + i);
    if (list.masks) memcpy(batch->masks, list.masks + first, sizeof(SampleMask[BATCH_QUADS]));
    for (; 4 * quads & (width - 1); quads++) {
        batch->fragments[quads] = batch->fragments[quads - 1] & ~FRAGMENT_COVERAGE;
        batch->masks[quads] = 0;
    }
    return quads;
}

static void shade_fragments(Tile *tile, const PreparedDraw *draw, FragmentList list) {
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
    for (size_t i = 0; i <= 4 * program->stages[IR_STAGE_FRAGMENT]->outputs.count; i++)
        outputs[i] = batch->outputs + i * BATCH_LANES;

    uint32_t turns = program->locations >> AT_SAMPLE & 1 ? tile->frame->samples : 1;
    for (uint32_t first = 0; first < list.count; first += BATCH_QUADS) {
        for (uint32_t sample = 0; sample < turns; sample++) {
            uint32_t quads = fill_batch(batch, list, first, program->fragments.width);
            for (uint32_t i = 0; i < quads && turns > 1; i++)
                batch->fragments[i] &= batch->masks[i] >> 4 * sample | ~FRAGMENT_COVERAGE;
            interpolate_batch(tile, draw, quads, sample);
            run_kernel(tile->frame, tile->workspace, &program->fragments, &draw->fragment, inputs, outputs, 4 * quads);
            for (uint32_t i = 0; i < quads && turns > 1; i++)
                batch->masks[i] &= (SampleMask)FRAGMENT_COVERAGE << 4 * sample;
            if (draw->path == PATH_LATE || draw->drops_samples) test_batch(tile, draw);
            merge_batch(tile, draw);
        }
    }
}

// Lists a fragment for each triangle that some pixel of a block shows, and returns how many.
INLINE uint32_t list_block(Fragment *to, uint32_t place, Ints triangle) {
    const Ints earlier_lanes = (1 << (LANE_NUMBERS & 3)) - 1, none = ints(0);
    Ints coverage = only(ints_equal(triangle, SPREAD(triangle, 0)), ints(1)) |
                    only(ints_equal(triangle, SPREAD(triangle, 1)), ints(2)) |
                    only(ints_equal(triangle, SPREAD(triangle, 2)), ints(4)) |
                    only(ints_equal(triangle, SPREAD(triangle, 3)), ints(8));
    Ints quad = (LANE_NUMBERS + (int32_t)place) >> 2;
    return store_chosen(to, triangle << FRAGMENT_TRIANGLE_SHIFT | quad << FRAGMENT_QUAD_SHIFT | coverage,
                        ints_equal(coverage & earlier_lanes, none) & ints_below(none, triangle));
}

// Joins what one sample of a block shows to the block's fragments, which start at `first`. Returns their new end.
INLINE uint32_t join_sample(Tile *tile, uint32_t first, uint32_t end, uint32_t place, Ints triangle,
                            SampleMask samples) {
    Fragment found[2 * LANES];
    for (uint32_t i = 0, count = list_block(found, place, triangle), known = end; i < count; i++) {
        uint32_t at = first;
        while (at < known && (tile->fragments[at] ^ found[i]) > FRAGMENT_COVERAGE)
            at++;
        if (at == known) {
            at = end++;
            tile->fragments[at] = tile->masks[at] = 0;
        }
        tile->fragments[at] |= found[i];
        tile->masks[at] |= (found[i] & FRAGMENT_COVERAGE) * samples;
    }
    return end;
}

// Samples that show the same as the one before are joined along with it, so a block without edges is listed once.
static uint32_t list_samples(Tile *tile, uint32_t first, uint32_t place) {
    uint32_t end = first, samples = tile->frame->samples;
    SampleMask alike = 0;
    for (uint32_t sample = 0; sample < samples; sample++) {
        Ints *visible = (Ints *)&tile->visible[sample * PLANE_WORDS + place], triangle = *visible;
        *visible = ints(0);
        alike |= 1u << 4 * sample;
        if (sample + 1 < samples && lanes_of(ints_equal(triangle, visible[PLANE_WORDS / LANES])) == ALL_LANES) continue;
        end = join_sample(tile, first, end, place, triangle, alike);
        alike = 0;
    }
    return end;
}

// Lists a block whose samples all show one triangle, or none. Returns false for any other.
INLINE bool list_if_even(Tile *tile, uint32_t *count, uint32_t place, uint32_t samples) {
    uint32_t triangle = tile->visible[place].u;
    Ints differences = ints(0);
    for (uint32_t sample = 0; sample < samples; sample++)
        differences |= *(const Ints *)&tile->visible[sample * PLANE_WORDS + place] ^ (int32_t)triangle;
    if (!is_zero(differences)) return false;
    for (uint32_t sample = 0; sample < samples; sample++)
        *(Ints *)&tile->visible[sample * PLANE_WORDS + place] = ints(0);
    UNROLLED
    for (uint32_t i = 0; i < QUADS; i++) {
        tile->fragments[*count + i] =
            triangle << FRAGMENT_TRIANGLE_SHIFT | (place / 4 + i) << FRAGMENT_QUAD_SHIFT | FRAGMENT_COVERAGE;
        if (samples > 1) tile->masks[*count + i] = first_samples(samples) * FRAGMENT_COVERAGE;
    }
    *count += triangle ? QUADS : 0;
    return true;
}

INLINE void list_box(Tile *tile, PixelBox box, uint32_t samples, bool expects_even) {
    uint32_t count = 0;
    for (int32_t row = box.top & -BLOCK_HEIGHT; row <= box.bottom; row += BLOCK_HEIGHT) {
        for (uint32_t place = place_of(box.left & -BLOCK_WIDTH, row); place <= place_of(box.right & -BLOCK_WIDTH, row);
             place += LANES) {
            if (expects_even && list_if_even(tile, &count, place, samples)) continue;
            Ints *visible = (Ints *)&tile->visible[place];
            count = samples > 1 ? list_samples(tile, count, place)
                                : count + list_block(tile->fragments + count, place, *visible);
            *visible = ints(0);
        }
    }
    tile->fragment_count = count;
}

// A fragment for each triangle that is visible in each quad.
static void list_visible(Tile *tile) {
    enum { MOST_TRIANGLES_FOR_EVEN_BLOCKS = 6 };
    if (tile->frame->samples > 1)
        list_box(tile, tile->deferred_box, tile->frame->samples, true);
    else
        list_box(tile, tile->deferred_box, 1, tile->triangle_count <= MOST_TRIANGLES_FOR_EVEN_BLOCKS);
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

// Triangles that wait in order all have fragments. Only sorting needs to know how many, and counting is slower.
static void count_fragments(Tile *tile, uint32_t run_count) {
    uint32_t count = tile->fragment_count;
    if (tile->ordered)
        for (uint32_t i = 1; i <= tile->triangle_count; i++)
            tile->triangles[i].record = 1;
    else if (run_count == 1)
        for (uint32_t i = 0; i < count; i++)
            triangle_of(tile, tile->fragments[i])->record = 1;
    else
        for (uint32_t i = 0; i < count; i++)
            triangle_of(tile, tile->fragments[i])->record++;
}

static FragmentList sort_by_run(Tile *tile, Run *runs, uint32_t run_count) {
    bool has_masks = tile->frame->samples > 1;
    if (run_count == 1) {
        runs[0].end_fragment = tile->fragment_count;
        return (FragmentList){tile->fragments, has_masks ? tile->masks : NULL};
    }
    for (uint32_t run = 0, before = 0; run < run_count; run++) {
        runs[run].end_fragment = before;
        for (uint32_t i = runs[run].first_triangle; i < runs[run + 1].first_triangle; i++)
            before += tile->triangles[i].record;
    }
    for (uint32_t i = 0, count = tile->fragment_count; i < count; i++) {
        Fragment fragment = tile->fragments[i];
        uint32_t to = runs[triangle_of(tile, fragment)->run].end_fragment++;
        tile->sorted_fragments[to] = fragment;
        if (has_masks) tile->sorted_masks[to] = tile->masks[i];
    }
    return (FragmentList){tile->sorted_fragments, has_masks ? tile->sorted_masks : NULL};
}

void shade_waiting(Tile *tile) {
    if (tile->triangle_count) {
        if (!tile->ordered) list_visible(tile);
        Run runs[MOST_TRIANGLES];
        uint32_t run_count = find_runs(tile, runs);
        count_fragments(tile, run_count);
        FragmentList all = sort_by_run(tile, runs, run_count);
        for (uint32_t run = 0, first = 0; run < run_count; first = runs[run++].end_fragment) {
            if (first == runs[run].end_fragment) continue;
            write_records(tile, runs[run].first_triangle, runs[run + 1].first_triangle);
            shade_fragments(tile, tile->triangles[runs[run].first_triangle].binned->draw,
                            (FragmentList){all.fragments + first, all.masks ? all.masks + first : NULL,
                                           runs[run].end_fragment - first});
        }
    }
    tile->triangle_count = tile->fragment_count = 0;
    tile->deferred_box = NO_PIXELS;
    tile->ordered = NULL;
}
