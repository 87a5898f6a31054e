// The output merger: stencil, late depth, blending and masks.
#include "device/cpu/lanes/tile.h"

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

// The quads of one vector of the batch, and where they are in the tile.
typedef struct Quads {
    uint32_t place[QUADS];
    bool are_adjacent, are_whole; // the second: adjacent, and all covered
    uint32_t lane;                // in the batch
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
        *to = quads->are_whole ? value : pick(chosen, value, *to);
        return;
    }
    Spilled values = {value}, masks = {only(chosen, ints(-1))};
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
    Word *planes, *split;
    const Word *streams[4];
    PixelFormat format;
    TargetState state;
} Target;

static const BlendEquation over = {BLEND_SRC_ALPHA, BLEND_ONE_MINUS_SRC_ALPHA}, add = {BLEND_ONE, BLEND_ONE},
                           glow = {BLEND_SRC_ALPHA, BLEND_ONE}, premultiplied = {BLEND_ONE, BLEND_ONE_MINUS_SRC_ALPHA};

INLINE bool are_same(BlendEquation a, BlendEquation b) {
    return a.source == b.source && a.destination == b.destination && a.op == b.op;
}

INLINE bool is_blend(const TargetState *state, BlendEquation equation) {
    return state->blend && are_same(state->color, equation) && are_same(state->alpha, equation);
}

INLINE bool reads_back(const Target *target) {
    return target->state.blend || target->state.kept_channels;
}

INLINE Texels load_texels(const Target *target, const Word *planes, const Quads *quads) {
    Texels texels = {0};
    EACH_CHANNEL (c)
        if (reads_back(target) && c < (int)words_per_texel(target->format))
            texels.word[c] = load_quads(planes + c * PLANE_WORDS, quads);
    return texels;
}

INLINE void store_texels(const Target *target, Word *planes, const Quads *quads, Mask chosen, const Texels *texels) {
    EACH_CHANNEL (c)
        if (c < (int)words_per_texel(target->format))
            store_quads(planes + c * PLANE_WORDS, quads, chosen, texels->word[c]);
}

INLINE Texels merged_texels(const Target *target, const Quads *quads, const Texels *before) {
    bool is_packed = words_per_texel(target->format) == 1;
    Colors colors;
    EACH_CHANNEL (c)
        colors.channel[c] = *(const Reals *)(target->streams[c] + quads->lane);
    if (target->state.blend) {
        Colors source = colors, stored = unpack_colors(before->word[0], target->format);
        EACH_CHANNEL (c) {
            if (is_packed)
                source.channel[c] = clamped(source.channel[c], 0, 1);
            else
                stored.channel[c] = (Reals)before->word[c];
        }
        EACH_CHANNEL (c)
            colors.channel[c] = blended(c < 3 ? target->state.color : target->state.alpha, c, &source, &stored);
    }
    // Blending two colours of 0 to 1 stays near that range.
    Texels texels = target->format == FORMAT_RGBA8 && target->state.blend ? (Texels){{packed_bytes(colors.channel)}}
                                                                          : encode_texels(colors, target->format);
    uint32_t kept_bits = 0;
    EACH_CHANNEL (c) {
        if (!(target->state.kept_channels >> c & 1)) continue;
        if (is_packed)
            kept_bits |= (uint32_t)channel_most(target->format, c) << channel_shift(target->format, c);
        else
            texels.word[c] = before->word[c];
    }
    texels.word[0] = (texels.word[0] & ~(int32_t)kept_bits) | (before->word[0] & (int32_t)kept_bits);
    return texels;
}

INLINE bool are_alike(const Texels *a, const Texels *b) {
    Ints differences = ints(0);
    EACH_CHANNEL (c)
        differences |= a->word[c] ^ b->word[c];
    return is_zero(differences);
}

// Gives each sample of these pixels a copy of the first.
INLINE void split_pixels(const Tile *tile, const Target *target, const Quads *quads) {
    Mask joined = quads->covered & ints_equal(load_quads(target->split, quads), ints(0));
    if (!lanes_of(joined)) return;
    store_quads(target->split, quads, joined, ints(1));
    unsigned words = words_per_texel(target->format);
    for (unsigned word = 0; word < words; word++) {
        Ints first = load_quads(target->planes + word * PLANE_WORDS, quads);
        for (uint32_t sample = 1; sample < tile->frame->samples; sample++)
            store_quads(target->planes + (sample * words + word) * PLANE_WORDS, quads, joined, first);
    }
}

// A sample that holds what the one before it did gets the same result, without being blended again.
INLINE void merge_samples(const Tile *tile, const Target *target, const Quads *quads) {
    Ints covered = samples_of_lanes(tile->batch.masks + quads->lane / 4);
    Texels earlier = {0}, result = {0};
    for (uint32_t sample = 0; sample < tile->frame->samples; sample++) {
        Word *planes = target->planes + sample * words_per_texel(target->format) * PLANE_WORDS;
        Texels before = load_texels(target, planes, quads);
        if (!sample || (reads_back(target) && !are_alike(&before, &earlier)))
            result = merged_texels(target, quads, &before);
        earlier = before;
        store_texels(target, planes, quads, quads->covered & has_bit(covered, 4 * sample), &result);
    }
}

// Those of one vector, if they lie side by side and cover all their pixels.
INLINE bool are_whole(const Fragment *fragments) {
    Fragment first = fragments[0] | FRAGMENT_COVERAGE, differences = 0;
    UNROLLED
    for (int i = 0; i < QUADS; i++)
        differences |= fragments[i] ^ (first + (i << FRAGMENT_QUAD_SHIFT));
    // Past the last quad, the sum would carry into the triangle.
    return !differences && (first ^ fragments[QUADS - 1]) >> FRAGMENT_TRIANGLE_SHIFT == 0;
}

// Among small triangles, a branch to the faster way for whole vectors would be guessed wrongly too often.
static bool is_mostly_whole(const Batch *batch) {
    uint32_t partial = 0;
    UNROLLED
    for (int first = 0; first < BATCH_QUADS; first += LANES) {
        Ints coverage = *(const Ints *)(batch->fragments + first) & FRAGMENT_COVERAGE;
        partial += count_lanes(lanes_of(ints_below(coverage, ints(FRAGMENT_COVERAGE))));
    }
    return partial <= BATCH_QUADS / 8;
}

INLINE Quads quads_at(const Batch *batch, uint32_t first, bool expects_adjacent) {
    const Fragment *fragments = batch->fragments + first;
    Quads quads = {.are_adjacent = expects_adjacent, .lane = 4 * first};
    UNROLLED
    for (int i = 0; i < QUADS; i++) {
        quads.place[i] = fragment_place(fragments[i]);
        quads.are_adjacent &= quads.place[i] == quads.place[0] + 4 * i;
    }
    quads.covered = ints_below((Ints)((Bits)load_by_quad(fragments) << (Bits)(31 - (LANE_NUMBERS & 3))), ints(0));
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

INLINE int count_steps(const Batch *batch, const Quads *quads) {
    return !quads->are_adjacent && overlaps(batch, quads) ? QUADS : 1;
}

INLINE Mask covered_in_step(Mask covered, int step, int steps) {
    if (steps > 1) covered &= mask_of(FRAGMENT_COVERAGE << 4 * step);
    return covered;
}

INLINE void keep_only(uint32_t *coverage, unsigned lanes, uint32_t sample) {
    UNROLLED
    for (int i = 0; i < QUADS; i++)
        coverage[i] &= ~((~lanes >> 4 * i & FRAGMENT_COVERAGE) << 4 * sample);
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

// Merges one vector sample by sample, unless the first sample can stand for all. Returns whether it did.
INLINE bool merge_split_as(Tile *tile, const Target *target, uint32_t first) {
    Batch *batch = &tile->batch;
    Quads quads = quads_at(batch, first, true);
    Ints samples = samples_of_lanes(batch->masks + first);
    Mask covered = quads.covered &= ints_below(ints(0), samples);
    Ints differences = (samples ^ (int32_t)first_samples(tile->frame->samples)) | load_quads(target->split, &quads);
    if (is_zero(only(covered, differences))) {
        keep_only(batch->fragments + first, lanes_of(covered), 0);
        return false;
    }
    split_pixels(tile, target, &quads);
    for (int step = 0, steps = reads_back(target) ? count_steps(batch, &quads) : 1; step < steps; step++) {
        quads.covered = covered_in_step(covered, step, steps);
        merge_samples(tile, target, &quads);
    }
    return true;
}

static bool merge_if_split(Tile *tile, const Target *target, uint32_t first) {
    if (reads_back(target) || target->format != FORMAT_RGBA16F) return merge_split_as(tile, target, first);
    Target known = *target;
    known.format = FORMAT_RGBA16F;
    known.state = (TargetState){0};
    return merge_split_as(tile, &known, first);
}

// Whether a vector covers all the samples of pixels that lie side by side, and none of them is split.
INLINE bool is_plainly_joined(const Tile *tile, const Word *split, uint32_t first) {
    const Batch *batch = &tile->batch;
    SampleMask all = first_samples(tile->frame->samples) * FRAGMENT_COVERAGE;
    return are_whole(batch->fragments + first) &&
           is_zero((load_by_quad(batch->masks + first) ^ (int32_t)all) |
                   *(const Ints *)(split + fragment_place(batch->fragments[first])));
}

// Whether blending would leave these bytes as they are, as it does around a sprite.
INLINE bool is_invisible(const Target *target, const Quads *quads) {
    return target->format == FORMAT_RGBA8 && is_blend(&target->state, over) &&
           !lanes_of(below(reals(0), *(const Reals *)(target->streams[3] + quads->lane)));
}

INLINE void merge_pixels(const Target *target, const Quads *quads) {
    if (quads->are_whole && is_invisible(target, quads)) return;
    Texels before = load_texels(target, target->planes, quads), result = merged_texels(target, quads, &before);
    store_texels(target, target->planes, quads, quads->covered, &result);
}

// A copy of the loop for a format and a state that are known here.
INLINE void merge_as(Tile *tile, const Target *given, PixelFormat format, TargetState state) {
    const Batch *batch = &tile->batch;
    Target target = *given;
    target.format = format;
    target.state = state;
    bool expects_whole = is_mostly_whole(batch);
    for (uint32_t first = 0, count = batch->count; first < count; first += QUADS) {
        if (target.split && !is_plainly_joined(tile, target.split, first) && merge_if_split(tile, given, first))
            continue;
        if (expects_whole && are_whole(batch->fragments + first)) {
            merge_pixels(&target, &(Quads){{fragment_place(batch->fragments[first])}, true, true, 4 * first});
            continue;
        }
        Quads quads = quads_at(batch, first, false);
        Mask covered = quads.covered;
        for (int step = 0, steps = reads_back(&target) ? count_steps(batch, &quads) : 1; step < steps; step++) {
            quads.covered = covered_in_step(covered, step, steps);
            merge_pixels(&target, &quads);
        }
    }
}

void merge_batch(Tile *tile, const PreparedDraw *draw) {
    bool tests = draw->path == PATH_LATE || draw->drops_samples;
    if (tests && tile->frame->samples > 1) test_samples(tile, draw);
    if (tests && tile->frame->samples == 1) test_pixels(tile, draw);
    for (unsigned targets = draw->targets; targets; targets &= targets - 1) {
        int i = __builtin_ctz(targets);
        Target target = {tile->colors[i], tile->split[i], .format = tile->frame->pass->colors[i].texture->format,
                         .state = draw->state->targets[i]};
        EACH_CHANNEL (c)
            target.streams[c] = color_stream(tile, draw->program, i, c);
        PixelFormat format = target.format;
        uint8_t kept = target.state.kept_channels;
        bool replaces = !target.state.blend && !kept;
        if (format == FORMAT_RGBA8 && replaces)
            merge_as(tile, &target, FORMAT_RGBA8, (TargetState){0});
        else if (format == FORMAT_RGBA8_SRGB && replaces)
            merge_as(tile, &target, FORMAT_RGBA8_SRGB, (TargetState){0});
        else if (format == FORMAT_RGB10A2 && replaces)
            merge_as(tile, &target, FORMAT_RGB10A2, (TargetState){0});
        else if (format == FORMAT_RGBA16F && replaces)
            merge_as(tile, &target, FORMAT_RGBA16F, (TargetState){0});
        else if (format == FORMAT_RGBA8 && is_blend(&target.state, over) && !kept)
            merge_as(tile, &target, FORMAT_RGBA8, (TargetState){true, over, over});
        else if (format == FORMAT_RGBA8 && is_blend(&target.state, over))
            merge_as(tile, &target, FORMAT_RGBA8, (TargetState){true, over, over, kept});
        else if (format == FORMAT_RGBA8 && is_blend(&target.state, add))
            merge_as(tile, &target, FORMAT_RGBA8, (TargetState){true, add, add, kept});
        else if (format == FORMAT_RGBA8 && is_blend(&target.state, glow))
            merge_as(tile, &target, FORMAT_RGBA8, (TargetState){true, glow, glow, kept});
        else if (format == FORMAT_RGBA8 && is_blend(&target.state, premultiplied))
            merge_as(tile, &target, FORMAT_RGBA8, (TargetState){true, premultiplied, premultiplied, kept});
        else if (format == FORMAT_RGBA16F && is_blend(&target.state, add))
            merge_as(tile, &target, FORMAT_RGBA16F, (TargetState){true, add, add, kept});
        else if (format == FORMAT_RGBA16F && is_blend(&target.state, over))
            merge_as(tile, &target, FORMAT_RGBA16F, (TargetState){true, over, over, kept});
        else
            merge_as(tile, &target, format, target.state);
    }
}
