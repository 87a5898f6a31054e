// The output merger: stencil, late depth, blending and masks.
#include "device/cpu/lanes/tile.h"

static Ints stencil_result(StencilOp op, Ints stored, int32_t reference) {
    switch (op) {
    case STENCIL_ZERO: return ints(0);
    case STENCIL_REPLACE: return ints(reference);
    case STENCIL_INCREMENT_SATURATE: return least_ints(stored + 1, ints(255));
    case STENCIL_DECREMENT_SATURATE: return most_ints(stored - 1, ints(0));
    case STENCIL_INVERT: return ~stored;
    case STENCIL_INCREMENT_WRAP: return stored + 1;
    case STENCIL_DECREMENT_WRAP: return stored - 1;
    default: return stored;
    }
}

Mask test_with_stencil(const PreparedDraw *draw, Mask covered, Mask is_front, Mask depth_passes, Ints *stencil) {
    const StencilState *state = &draw->state->stencil;
    Ints stored = *stencil;
    Mask passed = mask_of(0);
    for (int back = 0; back < 2; back++) {
        const StencilFace *face = back ? &state->back : &state->front;
        Mask facing = covered & (back ? (Mask)~is_front : is_front);
        if (!lanes_of(facing)) continue;
        Mask matches =
            passes(face->compare, reals(state->reference & state->read_mask), to_reals(stored & state->read_mask));
        Ints result = pick(matches,
                           pick(depth_passes, stencil_result(face->pass, stored, state->reference),
                                stencil_result(face->depth_fail, stored, state->reference)),
                           stencil_result(face->fail, stored, state->reference));
        *stencil = pick(facing, (result & state->write_mask) | (stored & ~state->write_mask), *stencil);
        passed |= facing & matches & depth_passes;
    }
    return passed;
}

// The quads of one vector of the batch, and where they are in the tile.
typedef struct Quads {
    uint32_t place[QUADS];
    bool are_adjacent;
    uint32_t lane; // in the batch
    Mask covered;
} Quads;

INLINE Ints load_quads(const Word *plane, const Quads *quads) {
    if (quads->are_adjacent) return *(const Ints *)(plane + quads->place[0]);
    Four each[QUADS];
    UNROLLED
    for (int i = 0; i < QUADS; i++)
        each[i] = *(const Four *)(plane + quads->place[i]);
    return join_quads(each);
}

// One quad after another, since two triangles may share a quad.
INLINE void store_quads(Word *plane, const Quads *quads, Mask chosen, Ints value) {
    if (quads->are_adjacent) {
        Ints *to = (Ints *)(plane + quads->place[0]);
        *to = pick(chosen, value, *to);
        return;
    }
    Spilled values = {value}, masks = {pick(chosen, ints(-1), ints(0))};
    UNROLLED
    for (int i = 0; i < QUADS; i++) {
        Four *to = (Four *)(plane + quads->place[i]);
        *to = (values.quads[i] & masks.quads[i]) | (*to & ~masks.quads[i]);
    }
}

INLINE const Word *color_stream(const Tile *tile, const DeviceProgram *program, int target, int channel) {
    StreamNumber stream = program->colors[target][channel];
    if (stream == NO_STREAM) return channel == 3 ? stream_of_ones : stream_of_zeros;
    return tile->batch.outputs + stream * BATCH_LANES;
}

INLINE Reals output_at(const Tile *tile, StreamNumber stream, const Quads *quads) {
    return *(const Reals *)(tile->batch.outputs + stream * BATCH_LANES + quads->lane);
}

static Mask test_late(Tile *tile, const PreparedDraw *draw, const Quads *quads) {
    const DeviceProgram *program = draw->program;
    Mask covered = quads->covered;
    if (program->discarded != NO_STREAM)
        covered &= ints_equal((Ints)output_at(tile, program->discarded, quads), ints(0));
    // With one sample to a pixel, coverage is all or nothing.
    if (draw->state->alpha_to_coverage && program->colors[0][3] != NO_STREAM)
        covered &= at_most(reals(0.5f), output_at(tile, program->colors[0][3], quads));
    Reals z = program->depth == NO_STREAM ? *(const Reals *)&tile->batch.given[GIVEN_Z][quads->lane]
                                          : clamped(output_at(tile, program->depth, quads), 0, 1);
    Mask passed = covered & passes(draw->depth_compare, z, (Reals)load_quads(tile->depth, quads));
    if (draw->uses_stencil) {
        Ints stencil = load_quads(tile->stencil, quads),
             is_front = *(const Ints *)&tile->batch.given[GIVEN_FRONT_FACE][quads->lane];
        passed = test_with_stencil(draw, covered, ints_equal(is_front, ints(1)), passed, &stencil);
        store_quads(tile->stencil, quads, covered, stencil);
    }
    if (draw->depth_write) store_quads(tile->depth, quads, passed, (Ints)z);
    return passed;
}

INLINE Reals weighted(BlendFactor factor, Reals value, int channel, const Colors *source, const Colors *stored) {
    switch (factor) {
    case BLEND_ZERO: return reals(0);
    case BLEND_SRC_COLOR: return value * source->channel[channel];
    case BLEND_ONE_MINUS_SRC_COLOR: return value * (1 - source->channel[channel]);
    case BLEND_SRC_ALPHA: return value * source->channel[3];
    case BLEND_ONE_MINUS_SRC_ALPHA: return value * (1 - source->channel[3]);
    case BLEND_DST_COLOR: return value * stored->channel[channel];
    case BLEND_ONE_MINUS_DST_COLOR: return value * (1 - stored->channel[channel]);
    case BLEND_DST_ALPHA: return value * stored->channel[3];
    case BLEND_ONE_MINUS_DST_ALPHA: return value * (1 - stored->channel[3]);
    case BLEND_SRC_ALPHA_SATURATE:
        return value * (channel == 3 ? reals(1) : least(source->channel[3], 1 - stored->channel[3]));
    default: return value;
    }
}

INLINE Reals blended(BlendEquation equation, int channel, const Colors *source, const Colors *stored) {
    Reals ours = source->channel[channel], theirs = stored->channel[channel];
    if (equation.op == BLEND_OP_MIN) return least(ours, theirs);
    if (equation.op == BLEND_OP_MAX) return most(ours, theirs);
    ours = weighted(equation.source, ours, channel, source, stored);
    theirs = weighted(equation.destination, theirs, channel, source, stored);
    return equation.op == BLEND_OP_ADD        ? ours + theirs
           : equation.op == BLEND_OP_SUBTRACT ? ours - theirs
                                              : theirs - ours;
}

typedef struct Target {
    Word *planes;
    const Word *streams[4];
    PixelFormat format;
    TargetState state;
} Target;

INLINE void merge_colors(const Target *target, const Quads *quads) {
    bool is_bytes = words_per_texel(target->format) == 1;
    Colors colors;
    EACH_CHANNEL (c)
        colors.channel[c] = *(const Reals *)(target->streams[c] + quads->lane);
    Ints stored_bytes =
        is_bytes && (target->state.blend || target->state.kept_channels) ? load_quads(target->planes, quads) : ints(0);
    if (target->state.blend) {
        Colors source = colors, stored = unpack_colors(stored_bytes, target->format);
        EACH_CHANNEL (c) {
            if (is_bytes)
                source.channel[c] = clamped(source.channel[c], 0, 1);
            else
                stored.channel[c] = (Reals)load_quads(target->planes + c * TILE_PIXELS, quads);
        }
        EACH_CHANNEL (c)
            colors.channel[c] = blended(c < 3 ? target->state.color : target->state.alpha, c, &source, &stored);
    }
    uint32_t kept_bits = 0;
    EACH_CHANNEL (c) {
        Reals value = target->format == FORMAT_RGBA16F ? rounded_to_half(colors.channel[c]) : colors.channel[c];
        if (target->state.kept_channels >> c & 1)
            kept_bits |= (uint32_t)channel_most(target->format, c) << channel_shift(target->format, c);
        else if (!is_bytes)
            store_quads(target->planes + c * TILE_PIXELS, quads, quads->covered, (Ints)value);
    }
    if (is_bytes)
        store_quads(target->planes, quads, quads->covered,
                    (pack_colors(colors, target->format) & ~(int32_t)kept_bits) | (stored_bytes & (int32_t)kept_bits));
}

INLINE Quads quads_at(const Batch *batch, uint32_t first) {
    const Fragment *fragments = batch->fragments + first;
    Quads quads = {.are_adjacent = true, .lane = 4 * first};
    unsigned covered = 0;
    UNROLLED
    for (int i = 0; i < QUADS; i++) {
        quads.place[i] = fragment_place(fragments[i]);
        quads.are_adjacent &= quads.place[i] == quads.place[0] + 4 * i;
        covered |= (fragments[i] & FRAGMENT_COVERAGE) << 4 * i;
    }
    quads.covered = mask_of(covered);
    return quads;
}

// Whether two of the vector's fragments cover one pixel, so that each must see what the one before it left.
INLINE bool overlaps(const Batch *batch, const Quads *quads) {
    const Fragment *fragments = batch->fragments + quads->lane / 4;
    bool found = false;
    UNROLLED
    for (int i = 1; i < QUADS; i++) {
        UNROLLED
        for (int k = 0; k < i; k++)
            found |= (quads->place[i] == quads->place[k]) & ((fragments[i] & fragments[k] & FRAGMENT_COVERAGE) != 0);
    }
    return found;
}

// Tests the batch, without `target`, and takes what fails out of its fragments; or merges it into `target`.
INLINE void walk_batch(Tile *tile, const PreparedDraw *draw, const Target *target) {
    Batch *batch = &tile->batch;
    bool reads_back = !target || target->state.blend || target->state.kept_channels;
    for (uint32_t first = 0; first < batch->count; first += QUADS) {
        Quads quads = quads_at(batch, first);
        Mask covered = quads.covered;
        int steps = reads_back && !quads.are_adjacent && overlaps(batch, &quads) ? QUADS : 1;
        unsigned passed = 0;
        for (int step = 0; step < steps; step++) {
            if (steps > 1) quads.covered = covered & mask_of(FRAGMENT_COVERAGE << 4 * step);
            if (target)
                merge_colors(target, &quads);
            else
                passed |= lanes_of(test_late(tile, draw, &quads));
        }
        for (int i = 0; i < QUADS && !target; i++)
            batch->fragments[first + i] &= passed >> 4 * i | ~FRAGMENT_COVERAGE;
    }
}

static bool is_blend(const TargetState *state, BlendEquation equation) {
    return state->blend && memcmp(&state->color, &equation, sizeof equation) == 0 &&
           memcmp(&state->alpha, &equation, sizeof equation) == 0;
}

// A copy of the loop for a state that is known here.
INLINE void merge_as(Tile *tile, const PreparedDraw *draw, Target target, PixelFormat format, TargetState state) {
    target.format = format;
    target.state = state;
    walk_batch(tile, draw, &target);
}

void merge_batch(Tile *tile, const PreparedDraw *draw) {
    static const BlendEquation over = {BLEND_SRC_ALPHA, BLEND_ONE_MINUS_SRC_ALPHA}, add = {BLEND_ONE, BLEND_ONE};
    if (draw->path == PATH_LATE) walk_batch(tile, draw, NULL);
    for (unsigned targets = draw->targets; targets; targets &= targets - 1) {
        int i = __builtin_ctz(targets);
        Target target = {tile->colors[i], .format = tile->frame->pass->colors[i].texture->format,
                         .state = draw->state->targets[i]};
        EACH_CHANNEL (c)
            target.streams[c] = color_stream(tile, draw->program, i, c);
        PixelFormat format = target.format;
        uint8_t kept = target.state.kept_channels;
        bool replaces = !target.state.blend && !kept;
        if (format == FORMAT_RGBA8 && replaces)
            merge_as(tile, draw, target, FORMAT_RGBA8, (TargetState){0});
        else if (format == FORMAT_RGBA8_SRGB && replaces)
            merge_as(tile, draw, target, FORMAT_RGBA8_SRGB, (TargetState){0});
        else if (format == FORMAT_RGB10A2 && replaces)
            merge_as(tile, draw, target, FORMAT_RGB10A2, (TargetState){0});
        else if (format == FORMAT_RGBA16F && replaces)
            merge_as(tile, draw, target, FORMAT_RGBA16F, (TargetState){0});
        else if (format == FORMAT_RGBA8 && is_blend(&target.state, over))
            merge_as(tile, draw, target, FORMAT_RGBA8, (TargetState){true, over, over, kept});
        else if (format == FORMAT_RGBA8 && is_blend(&target.state, add))
            merge_as(tile, draw, target, FORMAT_RGBA8, (TargetState){true, add, add, kept});
        else if (format == FORMAT_RGBA16F && is_blend(&target.state, add))
            merge_as(tile, draw, target, FORMAT_RGBA16F, (TargetState){true, add, add, kept});
        else
            walk_batch(tile, draw, &target);
    }
}
