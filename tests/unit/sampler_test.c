// The CPU device's texture readers, against Direct3D's formulas in doubles.
#include "support/device.h"

#include <math.h>

enum { LANES = BATCH_LANES, XY = 1 << IR_ARG_X | 1 << IR_ARG_Y, XYZ = XY | 1 << IR_ARG_Z };

typedef struct Subject {
    TextureDesc desc;
    const DeviceTexture *texture;
    Sampler sampler;
    IrAccess access;
    Stream args[IR_TEXTURE_ARG_COUNT], texel[4];
} Subject;

static int side_at(uint32_t side, int level) {
    return MAX(side >> level, 1);
}

static size_t texels_before(const TextureDesc *desc, int level) {
    size_t count = 0;
    for (int i = 0; i < level; i++)
        count += side_at(desc->width, i) * side_at(desc->height, i) *
                 side_at(desc->layers, desc->dimension == IR_TEXTURE_3D ? i : 0);
    return count;
}

static void fill_randomly(Arena *arena, Subject *subject, Dice *dice) {
    size_t count = 4 * texels_before(&subject->desc, subject->desc.levels);
    float *reals = NEW_ARRAY(arena, float, count);
    uint8_t *bytes = NEW_ARRAY(arena, uint8_t, count);
    for (size_t i = 0; i < count; i++)
        reals[i] = (bytes[i] = dice_bits(dice)) / 255.0f;
    subject->desc.pixels = subject->desc.format == FORMAT_RGBA32F ? (void *)reals : bytes;
    subject->texture = cpu_create_texture(NULL, arena, &subject->desc);
}

// Reads at every width, which must agree.
static void read_texture(Arena *arena, Subject *subject, uint32_t given) {
    Word narrower[4][LANES];
    for (unsigned lanes = 4; lanes <= 16; lanes *= 2) {
        BoundTexture bound = {.texture = subject->texture, .sampler = subject->sampler, .access = &subject->access};
        test_cpu_device(arena, lanes, 1)->routines->choose_reader(&bound);
        bound.reader.read(&bound.reader, subject->args, subject->texel, given, LANES);
        if (lanes > 4) assert_memory_equal(narrower, subject->texel, sizeof narrower);
        memcpy(narrower, subject->texel, sizeof narrower);
    }
}

static int wrapped(Wrap wrap, int at, int size) {
    if (wrap == WRAP_REPEAT) return (at % size + size) % size;
    if (wrap != WRAP_CLAMP && at < 0) at = -1 - at;
    if (wrap == WRAP_MIRROR) at = at % (2 * size) < size ? at % size : size - 1 - at % size;
    return CLAMP(at, 0, size - 1);
}

static double stored(const TextureDesc *desc, int level, const int at[3], int channel) {
    size_t index = 4 * (texels_before(desc, level) +
                        (at[2] * side_at(desc->height, level) + at[1]) * side_at(desc->width, level) + at[0]) +
                   channel;
    if (desc->format == FORMAT_RGBA32F) return ((const float *)desc->pixels)[index];
    double value = ((const uint8_t *)desc->pixels)[index] / 255.0;
    if (desc->format == FORMAT_RGBA8 || channel == 3) return value;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double filtered(const Subject *subject, int lane, int level, int channel) {
    const TextureDesc *desc = &subject->desc;
    int sizes[3] = {side_at(desc->width, level), side_at(desc->height, level), side_at(desc->layers, level)};
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        int at[3];
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            double place = (double)subject->args[axis][lane].f * sizes[axis];
            place = subject->sampler.filter == FILTER_POINT ? floor(place) : place - 0.5;
            weight *= corner >> axis & 1 ? place - floor(place) : 1 - (place - floor(place));
            at[axis] = wrapped(subject->sampler.wrap[axis], (int)floor(place) + (corner >> axis & 1), sizes[axis]);
        }
        sum += weight * stored(desc, level, at, channel);
    }
    return sum;
}

static void expect_sampled(const Subject *subject, int lane, double detail) {
    detail = CLAMP(detail, 0, subject->desc.levels - 1);
    if (subject->sampler.filter != FILTER_TRILINEAR) detail = round(detail);
    for (int channel = 0; channel < 4; channel++) {
        double finer = filtered(subject, lane, (int)detail, channel),
               coarser = filtered(subject, lane, (int)ceil(detail), channel);
        assert_float_equal(subject->texel[channel][lane].f, finer + (coarser - finer) * (detail - floor(detail)),
                           0.008);
    }
}

static void random_reads_follow_the_formulas(void **state) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        Arena *arena = arena_create(*state);
        Dice dice = {seed};
        bool is_3d = seed % 5 == 0, is_explicit = seed % 2;
        Subject subject = {
            .desc = {is_3d ? IR_TEXTURE_3D : IR_TEXTURE_2D, .width = seed % 3 ? 16 : 11, 9, is_3d ? 6 : 1, 4},
            .access = {is_explicit ? IR_SAMPLE_LOD : IR_SAMPLE}};
        subject.desc.format = (PixelFormat[]){FORMAT_RGBA8, FORMAT_RGBA8_SRGB, FORMAT_RGBA32F}[dice_below(&dice, 3)];
        subject.sampler.filter = dice_below(&dice, 3);
        for (int axis = 0; axis < 3; axis++)
            subject.sampler.wrap[axis] = seed % 4 ? dice_below(&dice, 4) : WRAP_REPEAT;
        fill_randomly(arena, &subject, &dice);
        // Steps of whole or one and a quarter powers of two keep clear of the places where rounding decides.
        double details[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            double step = ldexp(lane / 4 % 2 ? 1.25 : 1, (int)dice_below(&dice, 6) - 2);
            details[lane] = lane % 4 && !is_explicit ? details[lane - 1] : log2(step);
            subject.args[IR_ARG_LEVEL][lane].f = (float)details[lane];
            for (int axis = 0; axis < 3; axis++) {
                Word *at = &subject.args[axis][lane];
                at->f = lane % 4 ? at[-(lane % 4)].f : (dice_below(&dice, 96) + 0.5f) / 16 - 3;
                if (axis == 0 && lane % 2) at->f += (float)exp2(details[lane]) / subject.desc.width;
            }
        }
        read_texture(arena, &subject, (is_3d ? XYZ : XY) | is_explicit << IR_ARG_LEVEL);
        // The second column of each quad may lie on a texel's edge, where a point sample could go either way.
        for (int lane = 0; lane < LANES; lane += subject.sampler.filter == FILTER_POINT ? 2 : 1)
            expect_sampled(&subject, lane, details[lane]);
        arena_destroy(arena);
    }
}

// Columns are black and white in turn, and every eighth row is green. The smaller levels are black.
static void anisotropy_blurs_only_along_the_slant(void **state) {
    enum { SIDE = 64, LEVELS = 4 };
    Subject subject = {.desc = {IR_TEXTURE_2D, FORMAT_RGBA32F, SIDE, SIDE, 1, LEVELS},
                       .sampler = {FILTER_TRILINEAR, .anisotropy = 8}};
    float(*texels)[4] = arena_alloc(*state, texels_before(&subject.desc, LEVELS), sizeof *texels);
    for (int i = 0; i < SIDE * SIDE; i++) {
        texels[i][0] = i % 2;
        texels[i][1] = i / SIDE % 8 == 0;
    }
    subject.desc.pixels = texels;
    subject.texture = cpu_create_texture(NULL, *state, &subject.desc);
    for (int lane = 0; lane < LANES; lane++) {
        subject.args[IR_ARG_X][lane].f = (lane % 2 + 0.5f) / SIDE;
        subject.args[IR_ARG_Y][lane].f = (lane & 2 ? 8.0f : 0.0f) / SIDE;
    }
    read_texture(*state, &subject, XY);
    for (int lane = 0; lane < LANES; lane++) {
        assert_float_equal(subject.texel[0][lane].f, (lane % 2), 0.01);
        assert_float_equal(subject.texel[1][lane].f, 0.125, 0.01);
    }
}

static void a_cube_is_smooth_across_its_edges(void **state) {
    enum { SIDE = 16 };
    float(*texels)[4] = arena_alloc(*state, 6 * SIDE * SIDE, sizeof *texels);
    for (int i = 0; i < 6 * SIDE * SIDE; i++) {
        int column = i % SIDE, row = i / SIDE % SIDE;
        float s = (column + 0.5f) / SIDE * 2 - 1, t = (row + 0.5f) / SIDE * 2 - 1;
        float directions[6][3] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
        for (int axis = 0; axis < 3; axis++)
            texels[i][axis] = directions[i / (SIDE * SIDE)][axis] / sqrtf(1 + s * s + t * t);
    }
    Subject subject = {.desc = {IR_TEXTURE_CUBE, FORMAT_RGBA32F, SIDE, SIDE, .pixels = texels}};
    subject.texture = cpu_create_texture(NULL, *state, &subject.desc);
    Dice dice = {1};
    for (int round = 0; round < 30; round++) {
        Word(*args)[LANES] = subject.args;
        for (int i = 0; i < 3 * LANES; i++)
            args[i % 3][i / 3].f = i % 3 == 1 && round % 2 ? args[0][i / 3].f * 1.001f : dice_between(&dice, -1, 1);
        read_texture(*state, &subject, XYZ);
        for (int i = 0; i < 3 * LANES; i++) {
            int lane = i / 3;
            float length = hypotf(hypotf(args[0][lane].f, args[1][lane].f), args[2][lane].f);
            assert_float_equal(subject.texel[i % 3][lane].f, args[i % 3][lane].f / length, 0.015);
        }
    }
}

static void fetches_outside_read_zero(void **state) {
    Subject subject = {.desc = {IR_TEXTURE_2D, FORMAT_RGBA8, 4, 4, 1, 2}, .access = {IR_FETCH}};
    fill_randomly(*state, &subject, &(Dice){1});
    const int32_t places[][3] = {
        {3, 2, 0}, {1, 1, 1}, {4, 0, 0}, {-1, 0, 0}, {2, 0, 1}, {0, 0, 2}, {INT32_MIN, INT32_MAX, -1}};
    for (size_t i = 0; i < 3 * COUNT_OF(places); i++)
        subject.args[i % 3 == 2 ? IR_ARG_LEVEL : i % 3][i / 3].i = places[i / 3][i % 3];
    read_texture(*state, &subject, XY | 1 << IR_ARG_LEVEL);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        double expected = i < 2 ? stored(&subject.desc, places[i][2], (int[]){places[i][0], places[i][1], 0}, 3) : 0;
        assert_float_equal(subject.texel[3][i].f, expected, 1e-6);
    }
}

static Word wild_word(Dice *dice) {
    static const float floats[] = {NAN, -NAN, INFINITY, -INFINITY, 1e30f, -1e-30f, -3e9f, 0x1p23f, 1, 0, 0.3f, -1};
    static const int32_t ints[] = {INT32_MIN, INT32_MAX, -1, 0, 1, 2, 3};
    switch (dice_below(dice, 4)) {
    case 0: return (Word){dice_bits(dice)};
    case 1: return (Word){.i = ints[dice_below(dice, COUNT_OF(ints))]};
    default: return (Word){.f = floats[dice_below(dice, COUNT_OF(floats))]};
    }
}

// Red is near a half in every texel, so a read from anywhere else shows.
static void fill_with_grays(Arena *arena, Subject *subject) {
    size_t count = 4 * texels_before(&subject->desc, subject->desc.levels);
    float *reals = NEW_ARRAY(arena, float, count);
    uint8_t *bytes = NEW_ARRAY(arena, uint8_t, count);
    for (size_t i = 0; i < count; i++)
        reals[i] = (bytes[i] = 120 + i % 7) / 255.0f;
    subject->desc.pixels = subject->desc.format == FORMAT_RGBA8 ? (void *)bytes : reals;
    subject->texture = cpu_create_texture(NULL, arena, &subject->desc);
}

static void wild_arguments_read_only_the_textures_own_texels(void **state) {
    static const IrAccessKind kinds[] = {IR_SAMPLE, IR_SAMPLE_LOD, IR_SAMPLE_GRAD, IR_GATHER, IR_FETCH};
    static const PixelFormat formats[] = {FORMAT_RGBA8, FORMAT_RGBA32F, FORMAT_DEPTH_STENCIL};
    for (uint64_t seed = 0; seed < test_rounds(300); seed++) {
        Arena *arena = arena_create(*state);
        Dice dice = {seed};
        Subject subject = {.desc = {seed % 3, formats[seed / 3 % 3], 1 + dice_below(&dice, 9)},
                           .access = {kinds[seed % 5]}};
        bool is_cube = subject.desc.dimension == IR_TEXTURE_CUBE;
        if (is_cube && subject.access.kind == IR_FETCH) subject.access.kind = IR_SAMPLE; // HLSL has no such read
        subject.desc.height = is_cube ? subject.desc.width : 1 + dice_below(&dice, 9);
        subject.desc.layers = (1 + dice_below(&dice, 3)) * (is_cube ? 6 : 1);
        subject.desc.levels = 1 + dice_below(&dice, 4);
        fill_with_grays(arena, &subject);
        uint32_t bits = dice_bits(&dice);
        subject.sampler = (Sampler){
            bits % 3, {bits >> 4 & 3, bits >> (bits & 256 ? 4 : 6) & 3, bits >> 9 & 3}, .anisotropy = bits >> 11 & 16};
        for (int i = 0; i < IR_TEXTURE_ARG_COUNT * LANES; i++)
            subject.args[i / LANES][i % LANES] = wild_word(&dice);
        uint32_t others = seed % 2 ? dice_bits(&dice) % (1 << IR_TEXTURE_ARG_COUNT) & ~(1 << IR_ARG_COMPARE) : 0;
        read_texture(arena, &subject, XY | others);
        for (int lane = 0; lane < LANES; lane++) {
            float red = subject.texel[0][lane].f;
            if (!(fabsf(red - 0.48f) < 0.02f) && !(subject.access.kind == IR_FETCH && red == 0))
                fail_msg("seed %d: lane %d reads %g", (int)seed, lane, red);
        }
        arena_destroy(arena);
    }
}

static void sizes_and_levels_of_detail_are_told(void **state) {
    Subject subject = {.desc = {IR_TEXTURE_3D, FORMAT_RGBA8, 16, 8, 4, 3}, .access = {IR_SIZE}};
    fill_with_grays(*state, &subject);
    const int32_t sizes[][4] = {{16, 8, 4, 3}, {8, 4, 2, 3}, {4, 2, 1, 3}, {0, 0, 0, 3}};
    for (int lane = 0; lane < LANES; lane++)
        subject.args[IR_ARG_LEVEL][lane].i = lane;
    read_texture(*state, &subject, 1 << IR_ARG_LEVEL);
    for (int i = 0; i < 16; i++)
        assert_int_equal(subject.texel[i % 4][i / 4].i, sizes[i / 4][i % 4]);

    // A step of eight texels is level 3, which the texture lacks.
    subject.access.kind = IR_QUERY_LOD;
    subject.args[IR_ARG_X][1].f = 0.5f;
    read_texture(*state, &subject, XYZ);
    assert_float_equal(subject.texel[0][0].f, 2, 1e-3f);
    assert_float_equal(subject.texel[1][0].f, 3, 1e-3f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(random_reads_follow_the_formulas),
        ARENA_TEST(anisotropy_blurs_only_along_the_slant),
        ARENA_TEST(a_cube_is_smooth_across_its_edges),
        ARENA_TEST(fetches_outside_read_zero),
        ARENA_TEST(wild_arguments_read_only_the_textures_own_texels),
        ARENA_TEST(sizes_and_levels_of_detail_are_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
