// The output merger: blends a shaded batch into the targets.
#include "device/cpu/lanes/quads.h"

INLINE const Word *color_stream(const Tile *tile, const DeviceProgram *program, int target, int channel) {
    StreamNumber stream = program->colors[target][channel];
    if (stream == NO_STREAM) return channel == 3 ? stream_of_ones : stream_of_zeros;
    return tile->batch.outputs + stream * BATCH_LANES;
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
    if (!target->state.kept_channels) return texels;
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

// The states that get copies: X(format) replaces every channel, and X(format, equation) blends.
#define REPLACED(X) X(RGBA8) X(RGBA8_SRGB) X(RGB10A2) X(RGBA16F)
#define BLENDED(X) X(RGBA8, over) X(RGBA8, add) X(RGBA8, glow) X(RGBA8, premultiplied) X(RGBA16F, over) X(RGBA16F, add)

static void merge_target(Tile *tile, const Target *target) {
#define X(stored)                                                   \
    if (target->format == FORMAT_##stored && !reads_back(target)) { \
        merge_as(tile, target, FORMAT_##stored, (TargetState){0});  \
        return;                                                     \
    }
    REPLACED(X)
#undef X
#define X(stored, equation)                                                                                            \
    if (target->format == FORMAT_##stored && is_blend(&target->state, equation)) {                                     \
        merge_as(tile, target, FORMAT_##stored, (TargetState){true, equation, equation, target->state.kept_channels}); \
        return;                                                                                                        \
    }
    BLENDED(X)
#undef X
    merge_as(tile, target, target->format, target->state);
}

void merge_batch(Tile *tile, const PreparedDraw *draw) {
    for (unsigned targets = draw->targets; targets; targets &= targets - 1) {
        int i = __builtin_ctz(targets);
        Target target = {tile->colors[i], tile->split[i], .format = tile->frame->pass->colors[i].texture->format,
                         .state = draw->state->targets[i]};
        EACH_CHANNEL (c)
            target.streams[c] = color_stream(tile, draw->program, i, c);
        merge_target(tile, &target);
    }
}
