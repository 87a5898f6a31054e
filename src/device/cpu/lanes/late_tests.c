// The stencil test, and the tests that follow a shader which has a say in them.
#include "device/cpu/lanes/quads.h"

static Ints stencil_result(StencilOp op, Ints stored, Ints reference) {
    switch (op) {
    case STENCIL_ZERO: return ints(0);
    case STENCIL_REPLACE: return reference;
    case STENCIL_INCREMENT_SATURATE: return least_ints(stored + 1, ints(255));
    case STENCIL_DECREMENT_SATURATE: return most_ints(stored - 1, ints(0));
    case STENCIL_INVERT: return ~stored;
    case STENCIL_INCREMENT_WRAP: return stored + 1;
    case STENCIL_DECREMENT_WRAP: return stored - 1;
    default: return stored;
    }
}

Mask test_with_stencil(const PreparedDraw *draw, Mask covered, Mask is_front, Mask depth_passes, Ints reference,
                       Ints *stencil) {
    const StencilState *state = &draw->state->stencil;
    Ints stored = *stencil;
    Mask passed = mask_of(0);
    for (int back = 0; back < 2; back++) {
        const StencilFace *face = back ? &state->back : &state->front;
        Mask facing = covered & (back ? (Mask)~is_front : is_front);
        if (!lanes_of(facing)) continue;
        Mask matches =
            passes(face->compare, to_reals(reference & state->read_mask), to_reals(stored & state->read_mask));
        Ints result = pick(matches,
                           pick(depth_passes, stencil_result(face->pass, stored, reference),
                                stencil_result(face->depth_fail, stored, reference)),
                           stencil_result(face->fail, stored, reference));
        *stencil = pick(facing, (result & state->write_mask) | (stored & ~state->write_mask), *stencil);
        passed |= facing & matches & depth_passes;
    }
    return passed;
}

INLINE Reals output_at(const Tile *tile, StreamNumber stream, const Quads *quads) {
    return *(const Reals *)(tile->batch.outputs + stream * BATCH_LANES + quads->lane);
}

// Of one sample, the covered lanes that the shader keeps.
INLINE Mask kept_by_shader(const Tile *tile, const PreparedDraw *draw, const Quads *quads, uint32_t sample) {
    const DeviceProgram *program = draw->program;
    Mask kept = quads->covered;
    if (program->discarded != NO_STREAM) kept &= ints_equal((Ints)output_at(tile, program->discarded, quads), ints(0));
    if (program->coverage != NO_STREAM) kept &= has_bit((Ints)output_at(tile, program->coverage, quads), sample);
    // Alpha covers the nearest whole number of samples, without dithering.
    if (covers_by_alpha(draw))
        kept &=
            at_most(reals(sample + 0.5f), output_at(tile, program->colors[0][3], quads) * (float)tile->frame->samples);
    return kept;
}

INLINE Mask test_late(Tile *tile, const PreparedDraw *draw, const Quads *quads, uint32_t sample) {
    const DeviceProgram *program = draw->program;
    Mask covered = kept_by_shader(tile, draw, quads, sample);
    if (draw->path != PATH_LATE) return covered;
    Word *depths = tile->depth + sample * PLANE_WORDS, *stencils = tile->stencil + sample * PLANE_WORDS;
    const Word *interpolated =
        tile->frame->samples > 1 ? tile->batch.sample_depths[sample] : tile->batch.given[GIVEN_Z];
    Reals z = program->depth == NO_STREAM ? *(const Reals *)(interpolated + quads->lane)
                                          : clamped(output_at(tile, program->depth, quads), 0, 1);
    Mask passed = covered & passes(draw->depth_compare, z, (Reals)load_quads(depths, quads));
    if (draw->uses_stencil) {
        Ints stencil = load_quads(stencils, quads),
             is_front = *(const Ints *)&tile->batch.given[GIVEN_FRONT_FACE][quads->lane];
        Ints reference = program->stencil_reference == NO_STREAM
                             ? ints(draw->state->stencil.reference)
                             : (Ints)output_at(tile, program->stencil_reference, quads);
        passed = test_with_stencil(draw, covered, ints_equal(is_front, ints(1)), passed, reference, &stencil);
        store_quads(stencils, quads, covered, stencil);
    }
    if (draw->depth_write) store_quads(depths, quads, passed, (Ints)z);
    return passed;
}

// Takes the samples that fail out of one vector's fragments, or out of its masks.
INLINE void test_vector(Tile *tile, const PreparedDraw *draw, uint32_t first, uint32_t samples, uint32_t *coverage) {
    Quads quads = quads_at(&tile->batch, first, true);
    int steps = count_steps(&tile->batch, &quads);
    Ints by_lane = samples_of_lanes(coverage + first);
    for (uint32_t sample = 0; sample < samples; sample++) {
        unsigned passed = 0;
        for (int step = 0; step < steps; step++) {
            quads.covered = covered_in_step(has_bit(by_lane, 4 * sample), step, steps);
            passed |= lanes_of(test_late(tile, draw, &quads, sample));
        }
        keep_only(coverage + first, passed, sample);
    }
}

// The commonest late test: the shader discards, and depth is tested and written in the usual way.
static bool only_discards(const PreparedDraw *draw) {
    const DeviceProgram *program = draw->program;
    return draw->path == PATH_LATE && draw->depth_compare == COMPARE_GREATER_EQUAL && draw->depth_write &&
           !draw->uses_stencil && !covers_by_alpha(draw) && program->discarded != NO_STREAM &&
           program->coverage == NO_STREAM && program->depth == NO_STREAM;
}

static void test_pixels(Tile *tile, const PreparedDraw *draw) {
    Batch *batch = &tile->batch;
    const Word *discarded = only_discards(draw) ? batch->outputs + draw->program->discarded * BATCH_LANES : NULL;
    for (uint32_t first = 0, count = batch->count; first < count; first += QUADS) {
        Quads quads = quads_at(batch, first, false);
        if (!discarded || count_steps(batch, &quads) > 1) {
            test_vector(tile, draw, first, 1, batch->fragments);
            continue;
        }
        Reals z = *(const Reals *)&batch->given[GIVEN_Z][quads.lane];
        Mask passed = quads.covered & ints_equal(*(const Ints *)(discarded + quads.lane), ints(0)) &
                      passes(COMPARE_GREATER_EQUAL, z, (Reals)load_quads(tile->depth, &quads));
        store_quads(tile->depth, &quads, passed, (Ints)z);
        keep_only(batch->fragments + first, lanes_of(passed), 0);
    }
}

static void test_samples(Tile *tile, const PreparedDraw *draw) {
    for (uint32_t first = 0; first < tile->batch.count; first += QUADS)
        test_vector(tile, draw, first, tile->frame->samples, tile->batch.masks);
}

void test_batch(Tile *tile, const PreparedDraw *draw) {
    if (tile->frame->samples > 1)
        test_samples(tile, draw);
    else
        test_pixels(tile, draw);
}
