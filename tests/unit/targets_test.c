// Attachments: areas, layers, levels, formats, copies, and several samples to a pixel.
#include "support/drawing.h"

#include <math.h>

static const float white[4] = {1, 1, 1, 1};
static const BlendEquation add = {BLEND_ONE, BLEND_ONE};

static const void *read_layer(Rig rig, const DeviceTexture *texture, uint32_t layer) {
    return rig.device->read_texture(rig.device, texture, layer);
}

static Area random_area(Dice *dice, uint32_t width, uint32_t height) {
    Area area = {dice_below(dice, width)};
    area.y = dice_below(dice, height);
    area.width = 1 + dice_below(dice, width - area.x);
    area.height = 1 + dice_below(dice, height - area.y);
    return area;
}

// Each pass clears or not, and adds its pixels' own coordinates where the stencil has not reached 3.
static void a_pass_changes_only_its_area_of_its_layer(Rig rig) {
    enum { WIDTH = 150, HEIGHT = 71, LAYERS = 2, PIXELS = WIDTH * HEIGHT };
    TextureDesc desc = {.format = FORMAT_RGBA32F, .width = WIDTH, .height = HEIGHT, .layers = LAYERS};
    DeviceTexture *color = rig_texture(rig, desc);
    desc.format = FORMAT_DEPTH_STENCIL;
    DeviceTexture *depth = rig_texture(rig, desc);
    const StencilFace count_to_three = {COMPARE_GREATER, STENCIL_INCREMENT_WRAP};
    DrawState state = {.depth_write = true,
                       .stencil = {true, 3, 255, 255, count_to_three, count_to_three},
                       .targets = {{true, add, add}}};
    Draw draw = {rig_program(rig, (StageTexts){.fragment = "float4 main(V i) : SV_Target { return i.position; }"}),
                 rig_cover(rig, 0.25f, white), &state};
    struct {
        float x, y, depth, count;
    } *expected = arena_alloc(rig.arena, LAYERS * PIXELS, sizeof *expected);
    uint64_t fragments = 0;
    Dice dice = {5};
    for (uint32_t turn = 0; turn < 40; turn++) {
        Area area = random_area(&dice, WIDTH, HEIGHT);
        uint32_t layer = turn % LAYERS;
        bool clears = turn % 7 == 0;
        rig_run(rig, (RenderPass){{{color, clears, .layer = layer}}, {depth, clears, .layer = layer}, &draw, 1, area});
        for (uint32_t i = 0; i < area.width * area.height; i++) {
            uint32_t x = area.x + i % area.width, y = area.y + i / area.width, at = layer * PIXELS + y * WIDTH + x;
            if (clears) memset(&expected[at], 0, sizeof *expected);
            if (expected[at].count == 3) continue;
            expected[at].x += x + 0.5f, expected[at].y += y + 0.5f, expected[at].depth = 0.25f, expected[at].count++;
            fragments++;
        }
    }
    test_finish(rig.arena, rig.device);
    assert_int_equal(rig.device->times.accounts[0].fragments, fragments);
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        const float *colors = read_layer(rig, color, layer), *depths = read_layer(rig, depth, layer);
        for (uint32_t i = 0; i < PIXELS; i++) {
            assert_memory_equal(&colors[4 * i], &expected[layer * PIXELS + i], sizeof(float[2]));
            assert_true(depths[i] == expected[layer * PIXELS + i].depth);
        }
    }
}

// The CPU device skips the tiles that it knows to be empty, which only areas of whole tiles let it know.
static void clears_reach_whatever_was_drawn_or_copied_before(Rig rig) {
    enum { WIDTH = 200, HEIGHT = 130, TILE = 64 };
    TextureDesc desc = {.format = FORMAT_DEPTH_STENCIL, .width = WIDTH, .height = HEIGHT};
    DeviceTexture *depth = rig_texture(rig, desc), *full = rig_texture(rig, desc);
    rig_run(rig, (RenderPass){.depth = {full, true, 0.75f}});
    const StencilFace once = {COMPARE_EQUAL, STENCIL_INCREMENT_WRAP};
    Draw draw = {rig_program(rig, (StageTexts){0}), rig_cover(rig, 0.25f, white),
                 &(DrawState){.depth_write = true, .stencil = {true, 0, 255, 255, once, once}}};
    float *expected = NEW_ARRAY(rig.arena, float, WIDTH *HEIGHT);
    bool *is_marked = NEW_ARRAY(rig.arena, bool, WIDTH *HEIGHT);
    Dice dice = {9};
    for (uint32_t turn = 0; turn < 48; turn++) {
        Area area = random_area(&dice, WIDTH, HEIGHT);
        area = turn % 12 == 5 ? area : (Area){area.x / TILE * TILE, area.y / TILE * TILE, TILE, TILE};
        area = (Area){area.x, area.y, MIN(area.width, WIDTH - area.x), MIN(area.height, HEIGHT - area.y)};
        if (turn % 6 == 0 || turn == 19) area = (Area){0, 0, WIDTH, HEIGHT};
        bool draws = turn % 6 && dice_below(&dice, 4), clears = !draws || dice_below(&dice, 2);
        DepthAttachment attachment = {depth, clears, turn % 8 == 3 ? 0.5f : 0, turn % 8 == 1};
        if (turn == 19) {
            rig.device->copy_texture(rig.device, depth, full);
            attachment = (DepthAttachment){depth, true, 0.75f}, clears = true, draws = false;
        } else {
            rig_run(rig, (RenderPass){.depth = attachment, &draw, draws, area});
        }
        for (uint32_t i = 0; i < area.width * area.height; i++) {
            uint32_t at = (area.y + i / area.width) * WIDTH + area.x + i % area.width;
            if (clears) expected[at] = attachment.clear_depth, is_marked[at] = attachment.clear_stencil;
            if (draws && !is_marked[at]) expected[at] = 0.25f, is_marked[at] = true;
        }
        assert_int_equal(memcmp(read_layer(rig, depth, 0), (void *)expected, sizeof(float[HEIGHT][WIDTH])), 0);
    }
}

static void cube_faces_that_were_drawn_are_filtered_across_their_edges(Rig rig) {
    DeviceTexture *cube = rig_texture(rig, (TextureDesc){IR_TEXTURE_CUBE, FORMAT_RGBA16F, 8, 8, 6, 2});
    for (uint32_t i = 0; i < 12; i++)
        rig_run(rig, (RenderPass){{{cube, true, {i}, .layer = i % 6, .level = i / 6}}});
    assert_true(((const float *)read_layer(rig, cube, 3))[4 * 63] == 3);
    const float *pixels = rig_show(rig,
                                   "TextureCube t; SamplerState s; float4 main(V i) : SV_Target"
                                   "{ return t.SampleLevel(s, float3(1, 0, 1), floor(i.position.x)); }",
                                   (TextureBinding){cube}, 2, 1);
    // Halfway between +x and +z.
    assert_float_equal(pixels[0], (0 + 4) / 2.0f, 0.01f);
    assert_float_equal(pixels[4], (6 + 10) / 2.0f, 0.01f);
}

static void a_slice_of_a_smaller_level_is_drawn(Rig rig) {
    DeviceTexture *volume = rig_texture(rig, (TextureDesc){IR_TEXTURE_3D, FORMAT_RGBA8, 4, 4, 4, 2});
    Draw draw = {rig_program(rig, (StageTexts){0}), rig_cover(rig, 0, white), &(DrawState){0}};
    rig_run(rig, (RenderPass){{{volume, .layer = 1, .level = 1}}, .draws = &draw, .draw_count = 1});
    const float *pixels =
        rig_show(rig, "Texture3D t; float4 main(V i) : SV_Target { return t.Load(int4(1, 1, i.position.xy)); }",
                 (TextureBinding){volume}, 2, 2);
    for (int i = 0; i < 4; i++)
        assert_true(pixels[4 * i] == (i == 3));
}

static void shadow_maps_are_compared_and_then_filtered(Rig rig) {
    Draw draw = {rig_program(rig, (StageTexts){0}), rig_cover(rig, 0.75f, white),
                 &(DrawState){.depth_compare = COMPARE_GREATER_EQUAL, .depth_write = true}};
    TextureDesc desc = {.format = FORMAT_DEPTH_STENCIL, .width = 2, .height = 2};
    DeviceTexture *drawn = rig_texture(rig, desc), *map = rig_texture(rig, desc);
    rig_run(rig, (RenderPass){.depth = {drawn, true, 0.25f}});
    rig_run(rig, (RenderPass){.depth = {drawn}, &draw, 1, {1, 0, 1, 2}});
    rig.device->copy_texture(rig.device, map, drawn);
    Sampler sampler = {FILTER_BILINEAR, {WRAP_CLAMP, WRAP_CLAMP}, COMPARE_GREATER_EQUAL};
    const float *pixels = rig_show(rig,
                                   "Texture2D t; SamplerComparisonState s; float4 main(V i) : SV_Target"
                                   "{ return t.SampleCmpLevelZero(s, i.position.xy / 4, 0.5); }",
                                   (TextureBinding){map, sampler}, 4, 1);
    for (int x = 0; x < 4; x++)
        assert_float_equal(pixels[4 * x], ((float[]){1, 0.75f, 0.25f, 0})[x], 1e-6f);

    DeviceTexture *cube = rig_texture(rig, (TextureDesc){IR_TEXTURE_CUBE, FORMAT_DEPTH_STENCIL, 4, 4, 6});
    rig_run(rig, (RenderPass){.depth = {cube, true, .layer = 4}, &draw, 1});
    pixels = rig_show(rig,
                      "TextureCube t; SamplerComparisonState s; float4 main(V i) : SV_Target"
                      "{ return t.SampleCmpLevelZero(s, float3(2.5 - i.position.x, 0, i.position.x - 0.5), 0.5); }",
                      (TextureBinding){cube, sampler}, 3, 1);
    for (int x = 0; x < 3; x++)
        assert_float_equal(pixels[4 * x], 1 - x / 2.0f, 0.01f);
}

static void ten_bit_colors_are_rounded_blended_and_masked(Rig rig) {
    DeviceTexture *target =
        rig_texture(rig, (TextureDesc){.format = FORMAT_RGB10A2, 1, 1, .pixels = (float[]){0.1f, 0.2f, 0.9f, 0.3f}});
    Draw draw = {rig_program(rig, (StageTexts){0}), rig_cover(rig, 0, (float[]){0.3f, 0.3f, 0.3f, 0.3f}),
                 &(DrawState){.targets = {{true, add, add, 2}}}};
    rig_run(rig, (RenderPass){{{target}}, .draws = &draw, .draw_count = 1});
    const float expected[] = {(102 + 307) / 1023.0f, 205 / 1023.0f, 1, 2 / 3.0f};
    float within = rig.is_vulkan ? 1.01f / 1023 : 1e-6f; // Vulkan may round either way
    const float *read = read_layer(rig, target, 0);
    for (int c = 0; c < 4; c++)
        assert_float_equal(read[c], expected[c], within);
    const float *sampled = rig_show(rig, "sampler2D t; float4 main(V i) : SV_Target { return tex2D(t, 0.5); }",
                                    (TextureBinding){target, {FILTER_POINT, {WRAP_CLAMP, WRAP_CLAMP}}}, 1, 1);
    for (int c = 0; c < 4; c++)
        assert_float_equal(sampled[c], expected[c], within);
}

static void levels_are_filled_in_linear_light(Rig rig) {
    DeviceTexture *texture = rig_texture(rig, (TextureDesc){.format = FORMAT_RGBA8_SRGB, 40, 4, .levels = 3});
    rig_run(rig, (RenderPass){{{texture, true, {1}}}, .area = {0, 0, 37, 3}});
    rig.device->fill_levels(rig.device, texture);
    const float *pixels =
        rig_show(rig, "Texture2D t; float4 main(V i) : SV_Target { return t.Load(int3(i.position.xy, 2)); }",
                 (TextureBinding){texture}, 10, 1);
    for (int x = 0; x < 10; x++)
        assert_float_equal(pixels[4 * x], x < 9 ? 0.75f : 0.1875f, 0.006f);
}

// Several samples

// In sixteenths of a pixel from its corner.
static const int *sample_place(uint32_t samples, uint32_t sample) {
    static const int two[][2] = {{12, 12}, {4, 4}}, four[][2] = {{6, 2}, {14, 6}, {2, 10}, {10, 14}};
    static const int eight[][2] = {{9, 5}, {7, 11}, {13, 9}, {5, 3}, {3, 13}, {1, 7}, {11, 15}, {15, 1}};
    return (samples == 2 ? two : samples == 4 ? four : eight)[sample];
}

static DeviceTexture *draw_multisampled(Rig rig, TextureDesc desc, const Draw *draws, size_t count) {
    DeviceTexture *color = rig_texture(rig, desc);
    desc.format = FORMAT_DEPTH_STENCIL;
    DeviceTexture *depth = rig_texture(rig, desc);
    rig_run(rig, (RenderPass){{{color, true}}, {depth, true}, draws, count / 2});
    rig_run(rig, (RenderPass){{{color}}, {depth}, draws + count / 2, count - count / 2});
    return color;
}

// The samples of each pixel lie side by side.
static const float *samples_of(Rig rig, const DeviceTexture *texture, TextureDesc desc) {
    Str text = str_format(rig.arena,
                          "Texture2DMS<float4> t; float4 main(V i) : SV_Target"
                          "{ uint2 p = i.position.xy; return t.Load(int2(p.x / %u, p.y), p.x %% %u); }",
                          desc.samples, desc.samples);
    return rig_show(rig, text.data, (TextureBinding){texture}, desc.width * desc.samples, desc.height);
}

static const void *resolved(Rig rig, const DeviceTexture *texture, TextureDesc desc) {
    desc.samples = 1;
    DeviceTexture *plain = rig_texture(rig, desc);
    rig.device->copy_texture(rig.device, plain, texture);
    return read_layer(rig, plain, 0);
}

enum { WIDE = 128, HIGH = 16 };

typedef struct Sample {
    float red, depth;
} Sample;

// Corners are in sixteenths of a pixel, so many edges run through samples.
static void paint_samples(Sample *canvas, uint32_t samples, const int x[3], const int y[3], Sample paint, bool adds) {
    int area = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]);
    for (uint32_t i = 0; i < WIDE * HIGH * samples && area; i++) {
        const int *place = sample_place(samples, i % samples);
        int at_x = (int)(i / samples % WIDE) * 16 + place[0], at_y = (int)(i / samples / WIDE) * 16 + place[1];
        if (!test_triangle_covers(x, y, area > 0 ? 1 : -1, at_x, at_y) || paint.depth < canvas[i].depth) continue;
        canvas[i] = (Sample){paint.red + (adds ? canvas[i].red : 0), paint.depth};
    }
}

static Draw random_draw(Rig rig, Dice *dice, DeviceProgram *const programs[2], Sample *canvas, uint32_t samples) {
    enum { TRIANGLES = 12 };
    bool adds = dice_below(dice, 3) == 0, discards = dice_below(dice, 3) == 0;
    TestVertex vertices[3 * TRIANGLES];
    for (int triangle = 0; triangle < TRIANGLES; triangle++) {
        int x[3], y[3], size = 8 << dice_below(dice, 8), left = dice_below(dice, 16 * WIDE),
                        top = dice_below(dice, 16 * HIGH);
        Sample paint = {dice_below(dice, 100)};
        paint.depth = dice_below(dice, 16) / 16.0f;
        for (int i = 0; i < 3; i++) {
            x[i] = left + (int)dice_below(dice, size) - size / 2;
            y[i] = top + (int)dice_below(dice, size) - size / 2;
            vertices[3 * triangle + i] =
                (TestVertex){{x[i] / (8.0f * WIDE) - 1, 1 - y[i] / (8.0f * HIGH), paint.depth, 1}, {paint.red}};
        }
        if (!discards || paint.red >= 30) paint_samples(canvas, samples, x, y, paint, adds);
    }
    DrawState state = {.depth_compare = COMPARE_GREATER_EQUAL, .depth_write = true, .targets = {{adds, add, add}}};
    return (Draw){programs[discards], rig_mesh(rig, TOPOLOGY_TRIANGLES, vertices, COUNT_OF(vertices)),
                  arena_copy(rig.arena, &state, 1, sizeof state)};
}

static void random_draws_cover_the_standard_samples(Rig rig) {
    DeviceProgram *programs[] = {
        rig_program(rig, (StageTexts){0}),
        rig_program(
            rig, (StageTexts){.fragment = "float4 main(V i) : SV_Target { clip(i.value.r - 29.5); return i.value; }"})};
    Dice dice = {11};
    for (uint32_t samples = 2; samples <= 8; samples *= 2) {
        if (!(rig.device->sample_counts & samples)) continue;
        Sample *canvas = NEW_ARRAY(rig.arena, Sample, WIDE * HIGH * samples);
        Draw draws[16];
        for (size_t i = 0; i < COUNT_OF(draws); i++)
            draws[i] = random_draw(rig, &dice, programs, canvas, samples);
        TextureDesc desc = {.format = FORMAT_RGBA32F, WIDE, HIGH, .samples = samples};
        const DeviceTexture *color = draw_multisampled(rig, desc, draws, COUNT_OF(draws));
        const float *each = samples_of(rig, color, desc), *means = resolved(rig, color, desc);
        for (uint32_t pixel = 0; pixel < WIDE * HIGH; pixel++) {
            float sum = 0;
            for (uint32_t i = pixel * samples; i < (pixel + 1) * samples; sum += canvas[i++].red)
                assert_float_equal(each[4 * i], canvas[i].red, 1e-3f);
            assert_float_equal(means[4 * pixel], sum / samples, 1e-3f);
        }
    }
}

// It covers the left pixel of two, and a quarter of the right one, which holds only sample 2 of 4. `value.x` is x.
static DeviceMesh *pixel_and_a_quarter(Rig rig) {
    static const TestVertex corners[] = {
        {{0.25f, 9, 0, 1}, {1.25f}}, {{0.25f, -9, 0, 1}, {1.25f}}, {{-5, 0, 0, 1}, {-4}}};
    return rig_mesh(rig, TOPOLOGY_TRIANGLES, corners, COUNT_OF(corners));
}

static void shaders_see_and_choose_samples(Rig rig) {
    static const struct {
        const char *fragment;
        float samples[8];
        bool covers_by_alpha;
    } cases[] = {
        {"float4 main(float4 v : VALUE) : SV_Target { return v.x; }", {0.5f, 0.5f, 0.5f, 0.5f, 0, 0, 1.5f}},
        {"float4 main(centroid float4 v : VALUE) : SV_Target { return v.x; }", {0.5f, 0.5f, 0.5f, 0.5f, 0, 0, 1.125f}},
        {"float4 main(sample float4 v : VALUE) : SV_Target { return v.x; }",
         {0.375f, 0.875f, 0.125f, 0.625f, 0, 0, 1.125f}},
        {"float4 main(uint i : SV_SampleIndex) : SV_Target { return i + 1; }", {1, 2, 3, 4, 0, 0, 3}},
        {"float4 main(uint c : SV_Coverage) : SV_Target { return c; }", {15, 15, 15, 15, 0, 0, 4}},
        {"float4 main(out uint c : SV_Coverage) : SV_Target { c = 9; return 1; }", {1, 0, 0, 1}},
        {"float4 main() : SV_Target { return float4(1, 1, 1, 0.5); }", {1, 1}, true},
        {"float4 main() : SV_Target { return float4(1, 1, 1, 0.75); }", {1, 1, 1, 0, 0, 0, 1}, true},
    };
    TextureDesc desc = {.format = FORMAT_RGBA32F, 2, 1, .samples = 4};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        // Vulkan leaves these places and patterns to the driver, and Mesa 22 tells a shader the wrong coverage.
        if (rig.is_vulkan && strstr(cases[i].fragment, "(uint c : SV_Coverage")) continue;
        if (rig.is_vulkan && (cases[i].covers_by_alpha || strstr(cases[i].fragment, "centroid"))) continue;
        Draw draw = {rig_program(rig, (StageTexts){.fragment = cases[i].fragment}), pixel_and_a_quarter(rig),
                     &(DrawState){.alpha_to_coverage = cases[i].covers_by_alpha}};
        const float *samples = samples_of(rig, draw_multisampled(rig, desc, &draw, 1), desc);
        for (int k = 0; k < 8; k++)
            if (fabsf(samples[4 * k] - cases[i].samples[k]) > 1e-3f)
                fail_msg("%s: sample %d is %g", cases[i].fragment, k, samples[4 * k]);
    }
}

static void srgb_samples_are_resolved_in_linear_light(Rig rig) {
    Draw draw = {rig_program(rig, (StageTexts){.fragment = "float4 main() : SV_Target { return 1; }"}),
                 pixel_and_a_quarter(rig), &(DrawState){0}};
    TextureDesc desc = {.format = FORMAT_RGBA8_SRGB, 2, 1, .samples = 4};
    // A quarter is 0.537 in sRGB.
    assert_memory_equal(resolved(rig, draw_multisampled(rig, desc, &draw, 1), desc),
                        ((uint8_t[]){255, 255, 255, 255, 137, 137, 137, 64}), 8);
}

// The plane's depth differs at each sample, and the late test must find the same as the early one did.
static void a_second_pass_finds_each_sample_at_an_equal_depth(Rig rig) {
    static const TestVertex slope[] = {{{-1, 1, 0.1f, 1}, {1}}, {{3, 1, 0.9f, 1}, {1}}, {{-1, -3, 0.6f, 1}, {1}}};
    DeviceMesh *mesh = rig_mesh(rig, TOPOLOGY_TRIANGLES, slope, COUNT_OF(slope));
    Draw draws[] = {
        {rig_program(rig, (StageTexts){0}), mesh, &(DrawState){.depth_write = true}},
        {rig_program(rig, (StageTexts){.fragment = "float4 main(V i) : SV_Target { clip(i.value.r); return 2; }"}),
         mesh, &(DrawState){.depth_compare = COMPARE_EQUAL}}};
    TextureDesc desc = {.format = FORMAT_RGBA16F, 70, 9, .samples = 4};
    const float *means = resolved(rig, draw_multisampled(rig, desc, draws, 2), desc);
    for (int i = 0; i < 70 * 9; i++)
        assert_true(means[4 * i] == 2);
}

// A device may leave out a depth or a stencil that cannot matter. Each draw adds its own bit where it passes.
static void few_draws_meet_the_depth_and_stencil_that_they_should(Rig rig) {
    static const Compare compares[] = {COMPARE_ALWAYS, COMPARE_GREATER_EQUAL, COMPARE_LESS_EQUAL};
    enum { DRAWS = 3 };
    DeviceProgram *program = rig_program(rig, (StageTexts){0});
    DeviceTexture *color = rig_texture(rig, (TextureDesc){.format = FORMAT_RGBA32F, 1, 1});
    DeviceTexture *depth = rig_texture(rig, (TextureDesc){.format = FORMAT_DEPTH_STENCIL, 1, 1});
    Dice dice = {12};
    DepthAttachment attached = {depth, .discard = true};
    float stored = 0;
    for (size_t round = 0; round < test_rounds(300); round++) {
        attached.clear = attached.discard || dice_below(&dice, 2);
        attached.discard = dice_below(&dice, 2);
        if (attached.clear) {
            stored = attached.clear_depth = dice_below(&dice, 3) * 0.5f;
            attached.clear_stencil = dice_below(&dice, 2);
        }
        DrawState states[DRAWS];
        Draw draws[DRAWS];
        uint32_t count = 1 + dice_below(&dice, DRAWS), expected = 0;
        for (uint32_t i = 0; i < count; i++) {
            float z = 0.25f * (1 + dice_below(&dice, 3));
            DrawState *state = &states[i];
            *state = (DrawState){.depth_compare = compares[dice_below(&dice, 3)], .targets = {{true, add, add}}};
            state->depth_write = !dice_below(&dice, 3);
            state->stencil = (StencilState){!dice_below(&dice, 6), 1, 255, 0, {COMPARE_EQUAL}, {COMPARE_EQUAL}};
            draws[i] = (Draw){program, rig_cover(rig, z, (float[4]){1 << i}), state};
            if (state->stencil.enabled && !attached.clear_stencil) continue;
            if (state->depth_compare && (state->depth_compare == COMPARE_LESS_EQUAL ? z > stored : z < stored))
                continue;
            expected |= 1 << i;
            if (state->depth_write) stored = z;
        }
        rig_run(rig, (RenderPass){{{color, true}}, attached, draws, count});
        assert_int_equal(*(const float *)read_layer(rig, color, 0), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_pass_changes_only_its_area_of_its_layer),
        RIG_TEST(few_draws_meet_the_depth_and_stencil_that_they_should),
        RIG_TEST(clears_reach_whatever_was_drawn_or_copied_before),
        RIG_TEST(cube_faces_that_were_drawn_are_filtered_across_their_edges),
        RIG_TEST(a_slice_of_a_smaller_level_is_drawn),
        RIG_TEST(shadow_maps_are_compared_and_then_filtered),
        RIG_TEST(ten_bit_colors_are_rounded_blended_and_masked),
        RIG_TEST(levels_are_filled_in_linear_light),
        RIG_TEST(random_draws_cover_the_standard_samples),
        RIG_TEST(shaders_see_and_choose_samples),
        RIG_TEST(srgb_samples_are_resolved_in_linear_light),
        RIG_TEST(a_second_pass_finds_each_sample_at_an_equal_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
