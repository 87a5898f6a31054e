// Each device's rasteriser, against a plain one that takes a pixel at a time.
#include "support/drawing.h"

#include <math.h>

// Not whole tiles. Halves of these are powers of two times small numbers, so corners land exactly where they are put.
enum { WIDTH = 160, HEIGHT = 80, PIXELS = WIDTH * HEIGHT };

static DeviceProgram *show_value(Arena *arena, Device *device, IrInterpolation interpolation, bool discards_odd_red) {
    IrBuilder *builder = test_fragment_stage(arena, interpolation, 1);
    for (uint32_t i = 0; i < 4; i++)
        ir_output(builder, 0, i, ir_input(builder, 0, i, 0));
    if (discards_odd_red) {
        IrValue low_bit =
            ir_op2(builder, IR_IAND, ir_op1(builder, IR_F_TO_S, ir_input(builder, 0, 0, 0)), ir_int(builder, 1));
        ir_discard(builder, ir_op2(builder, IR_IEQ, low_bit, ir_int(builder, 1)));
    }
    return test_program(arena, device, builder);
}

typedef struct FlatTriangle {
    int x[3], y[3]; // in half pixels, so that many edges run through pixel centres
    float z, color[4];
} FlatTriangle;

typedef struct Canvas {
    float colors[PIXELS][4], depth[PIXELS];
    uint8_t stencil[PIXELS];
} Canvas;

static bool holds(Compare compare, float a, float b) {
    return (bool[]){true, false, (a < b), a == b, a <= b, (a > b), a != b, a >= b}[compare];
}

static bool test_pixel(Canvas *canvas, int pixel, const DrawState *state, bool is_front, float z) {
    const StencilState *stencil = &state->stencil;
    const StencilFace *face = is_front ? &stencil->front : &stencil->back;
    bool depth_passes = holds(state->depth_compare, z, canvas->depth[pixel]);
    if (!stencil->enabled) return depth_passes;
    int old = canvas->stencil[pixel];
    bool matches = holds(face->compare, stencil->reference & stencil->read_mask, old & stencil->read_mask);
    int results[] = {old, 0, stencil->reference, MIN(old + 1, 255), MAX(old - 1, 0), ~old, old + 1, old - 1};
    int result = results[!matches ? face->fail : depth_passes ? face->pass : face->depth_fail];
    canvas->stencil[pixel] = (result & stencil->write_mask) | (old & ~stencil->write_mask);
    return matches && depth_passes;
}

static void paint(Canvas *canvas, const DrawState *state, const FlatTriangle *t) {
    int area = (t->x[1] - t->x[0]) * (t->y[2] - t->y[0]) - (t->x[2] - t->x[0]) * (t->y[1] - t->y[0]);
    bool is_front = state->front_is_counter_clockwise ? area < 0 : area > 0;
    if (!area || state->cull == (is_front ? CULL_FRONT : CULL_BACK)) return;
    int top = MAX(MIN(MIN(t->y[0], t->y[1]), t->y[2]) / 2, 0),
        bottom = MIN(MAX(MAX(t->y[0], t->y[1]), t->y[2]) / 2, HEIGHT - 1);
    for (int pixel = top * WIDTH; pixel < (bottom + 1) * WIDTH; pixel++) {
        if (!test_triangle_covers(t->x, t->y, area > 0 ? 1 : -1, pixel % WIDTH * 2 + 1, pixel / WIDTH * 2 + 1) ||
            !test_pixel(canvas, pixel, state, is_front, t->z))
            continue;
        if (state->depth_write) canvas->depth[pixel] = t->z;
        for (int c = 0; c < 4; c++)
            if (!(state->targets[0].kept_channels >> c & 1))
                canvas->colors[pixel][c] = t->color[c] - (state->targets[0].blend ? canvas->colors[pixel][c] : 0);
    }
}

static StencilFace random_face(Dice *dice) {
    StencilFace face;
    face.compare = dice_below(dice, 8);
    face.pass = dice_below(dice, 8);
    face.fail = dice_below(dice, 8);
    face.depth_fail = dice_below(dice, 8);
    return face;
}

// Subtracting what is stored makes the order of blending show.
static DrawState random_state(Dice *dice) {
    const BlendEquation subtract = {BLEND_ONE, BLEND_ONE, BLEND_OP_SUBTRACT};
    uint32_t bits = dice_bits(dice);
    DrawState state = {
        .cull = bits % 3,
        .front_is_counter_clockwise = bits >> 4 & 1,
        .depth_write = bits >> 5 & 3,
        .depth_compare = bits >> 7 & 1 ? COMPARE_GREATER_EQUAL : bits >> 8 & 7,
        .targets = {{(bits >> 11 & 3) == 0, subtract, subtract, (int[]){0, 0, 0, 0, 0, 0, 5, 15}[bits >> 13 & 7]}},
        .stencil = {(bits >> 16 & 3) == 0, bits >> 18 & 3, bits >> 20 | 1, bits >> 24 | 1}};
    state.stencil.front = random_face(dice);
    state.stencil.back = random_face(dice);
    return state;
}

// A driver without a guard band clips at the target's edges, and so moves the edges of what crosses them.
static FlatTriangle random_triangle(Dice *dice, int size, bool stays_inside, TestVertex *vertices) {
    FlatTriangle triangle = {.z = dice_below(dice, 9) / 8.0f};
    int x = dice_below(dice, 2 * WIDTH), y = dice_below(dice, 2 * HEIGHT);
    for (int c = 0; c < 4; c++)
        triangle.color[c] = dice_below(dice, 100);
    for (int i = 0; i < 3; i++) {
        triangle.x[i] = x + (int)dice_below(dice, 2 * size) - size;
        triangle.y[i] = y + (int)dice_below(dice, 2 * size) - size;
        if (stays_inside) triangle.x[i] = CLAMP(triangle.x[i], 0, 2 * WIDTH);
        if (stays_inside) triangle.y[i] = CLAMP(triangle.y[i], 0, 2 * HEIGHT);
        vertices[i] =
            (TestVertex){{(float)triangle.x[i] / WIDTH - 1, 1 - (float)triangle.y[i] / HEIGHT, triangle.z, 1}};
        memcpy(vertices[i].value, triangle.color, sizeof triangle.color);
    }
    return triangle;
}

static void random_draws_match_a_plain_rasteriser(Rig rig) {
    enum { DRAWS = 12, TRIANGLES = 40 };
    Device *device = rig.device;
    DeviceProgram *programs[] = {show_value(rig.arena, device, IR_PERSPECTIVE, false),
                                 show_value(rig.arena, device, IR_FLAT, true)};
    for (uint64_t seed = 400; seed < 416; seed++) {
        Arena *arena = arena_create(rig.arena);
        Dice dice = {seed};
        Canvas *canvas = NEW(arena, Canvas);
        Draw draws[DRAWS];
        DrawState states[DRAWS];
        for (int i = 0; i < DRAWS; i++) {
            TestVertex vertices[3 * TRIANGLES];
            bool discards = dice_below(&dice, 4) == 0;
            int size = (int[]){6, 30, 300}[dice_below(&dice, 3)];
            states[i] = random_state(&dice);
            for (int k = 0; k < TRIANGLES; k++) {
                FlatTriangle triangle = random_triangle(&dice, size, rig.is_vulkan, vertices + 3 * k);
                if (!discards || (int)triangle.color[0] % 2 == 0) paint(canvas, &states[i], &triangle);
            }
            draws[i] = (Draw){programs[discards], test_mesh(arena, device, vertices, COUNT_OF(vertices)), &states[i]};
        }
        const float *pixels = test_draw(arena, device, WIDTH, HEIGHT, draws, DRAWS);
        for (int i = 0; i < 4 * PIXELS; i++)
            if (pixels[i] != canvas->colors[i / 4][i % 4])
                fail_msg("seed %d: pixel (%d, %d) has %g, not %g", (int)seed, i / 4 % WIDTH, i / 4 / WIDTH, pixels[i],
                         canvas->colors[i / 4][i % 4]);
        arena_destroy(arena);
    }
}

// A lopsided octahedron around the eye, whose VALUE is the position seen from there, and 1.
static DeviceMesh *mesh_around_the_eye(Arena *arena, Device *device, Dice *dice, float near) {
    TestVertex tips[6], vertices[24];
    for (int tip = 0; tip < 6; tip++) {
        float p[3];
        for (int axis = 0; axis < 3; axis++)
            p[axis] = dice_between(dice, -2, 2) + (axis != tip / 2 ? 0 : tip % 2 ? 10 : -10);
        tips[tip] = (TestVertex){{p[0], p[1], near, p[2]}, {p[0], p[1], p[2], 1}};
    }
    for (int i = 0; i < 24; i++)
        vertices[i] = tips[2 * (i % 3) + (i / 3 >> i % 3 & 1)];
    return test_mesh(arena, device, vertices, COUNT_OF(vertices));
}

static void clipped_triangles_leave_no_cracks_and_keep_perspective(Rig rig) {
    Device *device = rig.device;
    DeviceProgram *program = show_value(rig.arena, device, IR_PERSPECTIVE, false);
    const BlendEquation add = {BLEND_ONE, BLEND_ONE};
    for (uint64_t seed = 0; seed < 30; seed++) {
        DrawState adding = {.depth_clamp = seed % 3 == 2, .targets = {{true, add, add}}};
        Draw draw = {program, mesh_around_the_eye(rig.arena, device, &(Dice){seed}, seed % 3 ? 1e-4f : 0.3f), &adding};
        const float *pixel = test_draw(rig.arena, device, WIDTH, HEIGHT, &draw, 1);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++, pixel += 4) {
                assert_float_equal(pixel[3], 1, (rig.is_vulkan ? 1e-3f : 0));
                assert_float_equal((pixel[0] / pixel[2] + 1) * WIDTH / 2, x + 0.5f, 0.02f);
                assert_float_equal((1 - pixel[1] / pixel[2]) * HEIGHT / 2, y + 0.5f, 0.02f);
            }
        }
    }
}

static void screen_linear_values_ignore_w_even_when_clipped(Rig rig) {
    Device *device = rig.device;
    TestVertex vertices[] = {{{-1, 1, 0.5f, 1}, {0}}, {{12, 4, 5, 4}, {2 * WIDTH}}, {{-2, -6, 0.5f, 2}, {0}}};
    Draw draw = {show_value(rig.arena, device, IR_SCREEN_LINEAR, false), test_mesh(rig.arena, device, vertices, 3),
                 &(DrawState){0}};
    const float *pixels = test_draw(rig.arena, device, WIDTH, HEIGHT, &draw, 1);
    for (int x = 0; x < WIDTH; x++)
        assert_float_equal(pixels[4 * x], x + 0.5f, 0.01f);
}

static void wild_positions_draw_nothing_or_what_they_cover(Rig rig) {
    if (rig.is_vulkan) return; // which leaves them undefined
    Device *device = rig.device;
    TestVertex vertices[] = {{{-1e9f, -1e9f, 0, 1}, {1}},
                             {{1e9f, -1e9f, 0, 1}, {1}},
                             {{0, 1e9f, 0, 1}, {1}},
                             {{NAN, 0, 0, 1}, {2}},
                             {{1, 1, 0, 1}, {2}},
                             {{1, -1, 0, 1}, {2}},
                             {{0, INFINITY, 0, 1}, {3}},
                             {{1, 1, 0, 1}, {3}},
                             {{1, -1, 0, 1}, {3}},
                             {{0}, {4}},
                             {{0}, {4}},
                             {{1, -1, 0, 1}, {4}}};
    Draw draw = {show_value(rig.arena, device, IR_FLAT, false),
                 test_mesh(rig.arena, device, vertices, COUNT_OF(vertices)), &(DrawState){0}};
    const float *pixels = test_draw(rig.arena, device, WIDTH, HEIGHT, &draw, 1);
    for (int i = 0; i < PIXELS; i++)
        assert_true(pixels[4 * i] == 1);
}

static const TestVertex whole_screen[] = {
    {{-1, 1, 0.5f, 1}, {1, 0.5f}}, {{3, 1, 0.5f, 1}, {1, 0.5f}}, {{-1, -3, 0.5f, 1}, {1, 0.5f}}};

static void a_pass_too_large_for_the_bins_keeps_its_depth_and_stencil(Rig rig) {
    enum { FILLERS = 3000, FILLER_VERTICES = 1200 };
    Device *device = rig.device;
    DeviceProgram *program = show_value(rig.arena, device, IR_FLAT, false);
    DeviceMesh *screen = test_mesh(rig.arena, device, whole_screen, 3);
    DeviceMesh *filler =
        test_mesh(rig.arena, device, NEW_ARRAY(rig.arena, TestVertex, FILLER_VERTICES), FILLER_VERTICES);
    const BlendEquation add = {BLEND_ONE, BLEND_ONE};
    DrawState first = {.depth_write = true, .stencil = {true, 5, 255, 255, {.pass = STENCIL_REPLACE}}};
    DrawState last = {
        .depth_compare = COMPARE_EQUAL, .stencil = {true, 5, 255, 255, {COMPARE_EQUAL}}, .targets = {{true, add, add}}};
    Draw *draws = NEW_ARRAY(rig.arena, Draw, FILLERS + 2);
    for (int i = 0; i < FILLERS + 2; i++)
        draws[i] = (Draw){program, i == 0 || i > FILLERS ? screen : filler, i ? &last : &first};
    const float *pixels = test_draw(rig.arena, device, WIDTH, HEIGHT, draws, FILLERS + 2);
    for (int i = 0; i < PIXELS; i++)
        assert_true(pixels[4 * i] == 2);
}

static void each_target_has_its_own_format_and_state(Rig rig) {
    Device *device = rig.device;
    IrBuilder *builder = test_fragment_stage(rig.arena, IR_FLAT, 3);
    for (uint32_t i = 0; i < 12; i++)
        ir_output(builder, i / 4, i % 4, i < 8 ? ir_input(builder, 0, i % 4, 0) : ir_float(builder, 1000.3f));
    DrawState masked = {.targets = {{.kept_channels = 1}}};
    Draw draw = {test_program(rig.arena, device, builder), test_mesh(rig.arena, device, whole_screen, 3), &masked};
    RenderPass pass = {.draws = &draw, .draw_count = 1};
    const uint8_t before[4] = {7, 7, 7, 7};
    for (int i = 0; i < 3; i++)
        pass.colors[i].texture = device->create_texture(
            device, rig.arena,
            &(TextureDesc){.format = FORMAT_RGBA8 + i, 1, 1, .pixels = i ? NULL : before, .is_attachment = true});
    assert_true(device->run_pass(device, &pass, &(Diags){.arena = rig.arena}));
    const uint8_t *plain = device->read_texture(device, pass.colors[0].texture, 0);
    assert_true(plain[0] == 7 && !plain[2] && !plain[3]);
    assert_in_range(plain[1], 128 - rig.is_vulkan, 128); // 127.5
    const uint8_t *encoded = device->read_texture(device, pass.colors[1].texture, 0);
    assert_true(encoded[0] == 255 && !encoded[2] && !encoded[3]);
    assert_in_range(encoded[1], 188 - rig.is_vulkan, 188); // 187.52, which Vulkan may round either way
    float half = *(const float *)device->read_texture(device, pass.colors[2].texture, 0);
    assert_true(half == 1000.5f || (rig.is_vulkan && half == 1000));
}

static IrBuilder *show_red(Arena *arena, IrValue (*red)(IrBuilder *, IrValue value)) {
    IrBuilder *builder = test_fragment_stage(arena, IR_FLAT, 1);
    ir_output(builder, 0, 0, red(builder, ir_input(builder, 0, 0, 0)));
    return builder;
}

static IrValue unchanged(IrBuilder *builder, IrValue value) {
    (void)builder;
    return value;
}

static void clip_distances_cut_and_cull_distances_drop_whole_triangles(Rig rig) {
    Device *device = rig.device;
    for (int variant = 0; variant < 3; variant++) {
        IrBuilder *builder = test_vertex_stage(rig.arena);
        IrSystemValue kind = variant ? IR_SV_CULL_DISTANCE : IR_SV_CLIP_DISTANCE;
        PUSH(rig.arena, ir_program(builder)->outputs, (IrPort){STR("D"), .system = kind, .components = 2});
        ir_output(builder, 2, 0, ir_input(builder, 0, 0, 0));
        ir_output(builder, 2, 1,
                  ir_op2(builder, IR_FSUB, ir_input(builder, 0, 1, 0), ir_float(builder, variant == 2 ? 2 : 0)));
        Draw draw = {test_link(rig.arena, device, builder, show_red(rig.arena, unchanged)),
                     test_mesh(rig.arena, device, whole_screen, 3), &(DrawState){0}};
        const float *pixels = test_draw(rig.arena, device, WIDTH, HEIGHT, &draw, 1);
        for (int i = 0; i < PIXELS; i++) {
            bool is_upper_right = i % WIDTH >= WIDTH / 2 && i / WIDTH < HEIGHT / 2;
            assert_int_equal((int)pixels[4 * i], variant == 0 ? is_upper_right : variant == 1);
        }
    }
}

static IrValue word_of_buffer_plus_its_size(IrBuilder *builder, IrValue index) {
    IrProgram *program = ir_program(builder);
    PUSH(program->arena, program->buffers, (IrBuffer){STR("words"), IR_BUFFER_READ_ONLY, 1});
    index = ir_op1(builder, IR_F_TO_S, index);
    IrValue word = ir_emit(builder, IR_BUFFER_LOAD, IR_I32, 0, &index, 1);
    return ir_op1(builder, IR_S_TO_F,
                  ir_op2(builder, IR_IADD, word, ir_emit(builder, IR_BUFFER_SIZE, IR_I32, 0, NULL, 0)));
}

static void each_instance_reads_its_word_of_a_buffer(Rig rig) {
    Device *device = rig.device;
    IrBuilder *builder = test_vertex_stage(rig.arena);
    PUSH(rig.arena, ir_program(builder)->inputs, (IrPort){STR("I"), 0, IR_SV_INSTANCE_ID, IR_SCALAR_UINT, 1});
    ir_output(builder, 1, 0, ir_op1(builder, IR_U_TO_F, ir_input(builder, 2, 0, 0)));
    const BlendEquation add = {BLEND_ONE, BLEND_ONE};
    const DeviceBuffer *buffer = device->create_buffer(device, rig.arena, (Word[]){{100}, {2000}}, 2);
    Draw draw = {test_link(rig.arena, device, builder, show_red(rig.arena, word_of_buffer_plus_its_size)),
                 test_mesh(rig.arena, device, whole_screen, 3), &(DrawState){.targets = {{true, add, add}}},
                 .instances = 3};
    assert_true(test_draw(rig.arena, device, 4, 4, &draw, 1)[0] == 0);
    draw.stages[IR_STAGE_FRAGMENT].buffers = &buffer;
    assert_true(test_draw(rig.arena, device, 4, 4, &draw, 1)[0] == 102 + 2002 + 2);
}

static void more_triangles_than_a_tile_holds_are_all_drawn(Rig rig) {
    enum { TRIANGLES = 40000 };
    Device *device = rig.device;
    TestVertex *vertices = NEW_ARRAY(rig.arena, TestVertex, 3 * TRIANGLES);
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        int triangle = i / 3, pixel = triangle / (TRIANGLES / 4);
        vertices[i] = (TestVertex){{(pixel + (i % 3 == 1) * 1.4f) / 2 - 1, i % 3 == 2 ? -3 : 1, 0, 1}, {triangle}};
    }
    Draw draw = {show_value(rig.arena, device, IR_FLAT, false), test_mesh(rig.arena, device, vertices, 3 * TRIANGLES),
                 &(DrawState){0}};
    const float *pixels = test_draw(rig.arena, device, 4, 1, &draw, 1);
    for (int pixel = 0; pixel < 4; pixel++)
        assert_int_equal((int)pixels[4 * pixel], (pixel + 1) * (TRIANGLES / 4) - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(random_draws_match_a_plain_rasteriser),
        RIG_TEST(clipped_triangles_leave_no_cracks_and_keep_perspective),
        RIG_TEST(screen_linear_values_ignore_w_even_when_clipped),
        RIG_TEST(wild_positions_draw_nothing_or_what_they_cover),
        RIG_TEST(a_pass_too_large_for_the_bins_keeps_its_depth_and_stencil),
        RIG_TEST(each_target_has_its_own_format_and_state),
        RIG_TEST(clip_distances_cut_and_cull_distances_drop_whole_triangles),
        RIG_TEST(each_instance_reads_its_word_of_a_buffer),
        RIG_TEST(more_triangles_than_a_tile_holds_are_all_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
