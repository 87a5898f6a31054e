// Lines, points, the geometry and tessellation stages, and stages that write to buffers.
#include "support/drawing.h"
#include "support/program.h"

#include <math.h>

enum { SIDE = 16, PIXELS = SIDE * SIDE };

static const DrawState replace = {0}, add_up = {.targets = {{true, {BLEND_ONE, BLEND_ONE}, {BLEND_ONE, BLEND_ONE}}}};

// In shaders: the centre of a pixel, by its number, and a value to show there.
#define AT_PIXEL                                                                                                 \
    "V at(uint n, float4 value) { V o = {float4((n % 16 + 0.5) / 8 - 1, 1 - (n / 16 + 0.5) / 8, 0, 1), value}; " \
    "return o; }"

static const float *picture_of(Rig rig, Draw draw) {
    return test_draw(rig.arena, rig.device, SIDE, SIDE, &draw, 1);
}

static TestVertex vertex_at(float x, float y, float value) {
    return (TestVertex){{2 * x / SIDE - 1, 1 - 2 * y / SIDE, 0, 1}, {value}};
}

// Each vertex's value is its number, and it lies at the centre of the pixel of that number.
static DeviceMesh *numbered_mesh(Rig rig, Topology topology, uint32_t count) {
    TestVertex *vertices = NEW_ARRAY(rig.arena, TestVertex, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / SIDE % SIDE;
        vertices[i] = vertex_at(i % SIDE + 0.5f, row + 0.5f, i);
    }
    return rig_mesh(rig, topology, vertices, count);
}

static void assert_reds(const float *pixels, const float *expected, size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_float_equal(pixels[4 * i], expected[i], 1e-3f);
}

// Lines and points

// Whether the line is ever in the diamond, by the distance from its centre at the ends and where that has a kink.
// Returns -1 if it is too near to call.
static int leaves_diamond(const double from[2], const double to[2], const double centre[2]) {
    double least = 9, at_end = 0;
    for (int i = 0; i < 4; i++) {
        double t = i < 2 ? (centre[i] - from[i]) / (to[i] - from[i]) : i - 2;
        if (!(t >= 0 && t <= 1)) continue;
        at_end = fabs(from[0] + t * (to[0] - from[0]) - centre[0]) + fabs(from[1] + t * (to[1] - from[1]) - centre[1]);
        least = MIN(least, at_end);
    }
    return fabs(least - 0.5) < 0.01 || at_end == 0.5 ? -1 : least < 0.5 && at_end > 0.5;
}

static void a_line_lights_the_diamonds_that_it_leaves(Rig rig) {
    DeviceProgram *program = rig_program(rig, (StageTexts){0});
    Dice dice = {7};
    for (int turn = 0; turn < 300; turn++) {
        double ends[2][2];
        for (int i = 0; i < 4; i++)
            ends[i / 2][i % 2] =
                turn % 3 ? dice_below(&dice, 20 * 256) / 256.0 - 2 : dice_below(&dice, 2 * 256) / 256.0;
        TestVertex line[] = {vertex_at((float)ends[0][0], (float)ends[0][1], 1),
                             vertex_at((float)ends[1][0], (float)ends[1][1], 1)};
        DrawState state = add_up;
        state.cull = turn % 2 ? CULL_BACK : CULL_FRONT;
        const float *pixels = picture_of(rig, (Draw){program, rig_mesh(rig, TOPOLOGY_LINES, line, 2), &state});
        for (int i = 0; i < PIXELS; i++) {
            int row = i / SIDE, lit = leaves_diamond(ends[0], ends[1], (double[]){i % SIDE + 0.5, row + 0.5});
            if (lit >= 0) assert_float_equal(pixels[4 * i], lit, 1e-3f);
        }
    }
}

static void a_line_is_clipped_and_interpolated_in_perspective(Rig rig) {
    // Along the top of row 1, which lights row 0. w goes from 1 to 3, and z reaches 0 at 3/4 of the way: x = 14.4.
    const TestVertex line[] = {{{-1, 0.875f, 0.75f, 1}, {0}}, {{3, 2.625f, -0.25f, 3}, {1}}};
    const float *pixels =
        picture_of(rig, (Draw){rig_program(rig, (StageTexts){0}), rig_mesh(rig, TOPOLOGY_LINES, line, 2), &replace});
    for (int x = 0; x < SIDE; x++) {
        float on_screen = (x + 0.5f) / SIDE;
        assert_float_equal(pixels[4 * x], x < 14 ? on_screen / (3 - 2 * on_screen) : 0, 2e-3f);
        assert_true(pixels[4 * (SIDE + x)] == 0);
    }
}

static void points_and_quads_have_their_pixels_and_numbers(Rig rig) {
    DeviceProgram *program =
        rig_program(rig, (StageTexts){.fragment = "float4 main(uint id : SV_PrimitiveID, bool front : SV_IsFrontFace) "
                                                  ": SV_Target { return front * (id + 1); }"});
    const TestVertex points[] = {vertex_at(2.9f, 0.1f, 0), vertex_at(1, 1, 0), {{-0.8f, 0.95f, -0.1f, 1}}};
    assert_reds(picture_of(rig, (Draw){program, rig_mesh(rig, TOPOLOGY_POINTS, points, 3), &add_up}),
                (float[PIXELS]){2, 0, 1}, PIXELS);
    const TestVertex quad[] = {vertex_at(0, 0, 0), vertex_at(4, 0, 0), vertex_at(4, 1, 0), vertex_at(0, 1, 0)};
    assert_reds(picture_of(rig, (Draw){program, rig_mesh(rig, TOPOLOGY_QUADS, quad, 4), &add_up}),
                (float[PIXELS]){2, 2, 1, 1}, PIXELS);
}

// The geometry stage

static void geometry_instances_emit_their_own_counts_up_to_the_most(Rig rig) {
    DeviceProgram *program =
        rig_program(rig, (StageTexts){.geometry = AT_PIXEL "[maxvertexcount(3)] [instance(2)]"
                                                           "void main(triangle V v[3], uint id : SV_PrimitiveID, uint "
                                                           "instance : SV_GSInstanceID, inout PointStream<V> s) {"
                                                           "    for (uint i = 0; i < id % 5; i++) s.Append(at(id % 32 "
                                                           "* 8 + instance * 4 + i, v[(id + i) % 3].value + instance));"
                                                           "}"});
    enum { TRIANGLES = 1000 };
    float expected[PIXELS] = {0};
    for (uint32_t id = 0; id < TRIANGLES; id++)
        for (uint32_t instance = 0; instance < 2; instance++)
            for (uint32_t i = 0; i < MIN(id % 5, 3u); i++)
                expected[id % 32 * 8 + instance * 4 + i] = 3 * id + (id + i) % 3 + instance;
    assert_reds(picture_of(rig, (Draw){program, numbered_mesh(rig, TOPOLOGY_TRIANGLES, 3 * TRIANGLES), &replace}),
                expected, PIXELS);
}

static void strips_keep_their_facing_and_restart(Rig rig) {
    const char *geometry =
        "struct O { float4 position : SV_Position; uint id : SV_PrimitiveID, layer : SV_RenderTargetArrayIndex; };"
        "[maxvertexcount(10)] void main(point V v[1], inout TriangleStream<O> s) {"
        "    for (uint i = 0; i < 10; i++) {"
        "        O o = {float4(i / 2 * 0.25 - 1, i % 2 ? 1 : 0.875, 0, 1), i + 1, 5};"
        "        s.Append(o);"
        "        if (i == 5) s.RestartStrip();"
        "    }"
        "}";
    DeviceProgram *program =
        rig_program(rig, (StageTexts){.geometry = geometry,
                                      .fragment = "float4 main(uint id : SV_PrimitiveID) : SV_Target { return id; }"});
    assert_reds(picture_of(rig, (Draw){program, numbered_mesh(rig, TOPOLOGY_POINTS, 1), &(DrawState){CULL_BACK}}),
                (float[PIXELS]){1, 2, 3, 4, 0, 0, 7, 8}, PIXELS);
}

static void adjacency_repeats_a_faces_last_vertex(Rig rig) {
    DeviceProgram *program = rig_program(
        rig,
        (StageTexts){.geometry = AT_PIXEL
                     "[maxvertexcount(4)] void main(lineadj V v[4], uint id : SV_PrimitiveID, inout LineStream<V> s) {"
                     "    for (uint i = 0; i < 4; i++) s.Append(at(id * 4 + i, v[i].value));"
                     "}"});
    // A line leaves out the pixel that it ends in.
    assert_reds(picture_of(rig, (Draw){program, numbered_mesh(rig, TOPOLOGY_LINES, 4), &add_up}),
                (float[PIXELS]){0, 1, 1, 0, 2, 3, 3}, PIXELS);
}

// Tessellation

#define QUAD_PATCH "struct P { float edges[4] : SV_TessFactor, insides[2] : SV_InsideTessFactor, id : VALUE1; };"

// Each control point's `value.x` is the factor of the edge that starts at it, and the first's `value.y` the inside one.
static const char *quad_hull(Rig rig, const char *spacing) {
    return str_format(
               rig.arena,
               QUAD_PATCH
               "P patch(InputPatch<V, 4> v, uint id : SV_PrimitiveID) {"
               "    P p = {v[3].value.x, v[0].value.x, v[1].value.x, v[2].value.x, v[0].value.yy, id}; return p;"
               "}"
               "[domain(\"quad\")] [partitioning(\"%s\")] [outputtopology(\"triangle_cw\")] [outputcontrolpoints(4)]"
               "[patchconstantfunc(\"patch\")] V main(InputPatch<V, 4> v, uint i : SV_OutputControlPointID) { return "
               "v[i]; }",
               spacing)
        .data;
}

static const char quad_domain[] =
    QUAD_PATCH "[domain(\"quad\")] V main(P p, OutputPatch<V, 4> v, float2 at : SV_DomainLocation) {"
               "    float4 position = lerp(lerp(v[0].position, v[1].position, at.x), lerp(v[3].position, "
               "v[2].position, at.x), at.y);"
               "    position.x += sin(position.y * 9) * (1 - abs(position.x)) * 0.2;"
               "    V o = {position, float4(1, p.id, 0, 0)}; return o;"
               "}";

// Two patches side by side, which agree on the edge between them. They are a mesh of triangles with two indices over.
static DeviceMesh *two_patches(Rig rig, Dice *dice, float least, float most) {
    TestVertex vertices[8];
    for (int i = 0; i < 8; i++) {
        vertices[i] = vertex_at((i < 4 ? 0 : 8) + (i % 4 == 1 || i % 4 == 2 ? 8 : 0), i % 4 < 2 ? 0 : SIDE,
                                dice_between(dice, least, most));
        vertices[i].value[1] = dice_between(dice, least, most);
    }
    vertices[7].value[0] = vertices[1].value[0];
    return rig_mesh(rig, TOPOLOGY_TRIANGLES, vertices, COUNT_OF(vertices));
}

// Bending turns some slivers over, and those count against the two that then overlap.
static void bent_patches_cover_each_pixel_once(Rig rig) {
    static const char *const spacings[] = {"integer", "fractional_even", "fractional_odd"};
    const char *fragment = "float4 main(V i, float facing : VFACE) : SV_Target { return i.value * facing; }";
    enum { LARGE = 128 };
    Dice dice = {2};
    for (size_t i = 0; i < COUNT_OF(spacings); i++) {
        DeviceProgram *program = rig_program(
            rig, (StageTexts){.hull = quad_hull(rig, spacings[i]), .domain = quad_domain, .fragment = fragment});
        for (int turn = 0; turn < 4; turn++) {
            Draw draw = {program, two_patches(rig, &dice, 1, 70), &add_up};
            const float *pixels = test_draw(rig.arena, rig.device, LARGE, LARGE, &draw, 1);
            for (int k = 0; k < LARGE * LARGE; k++)
                assert_float_equal(pixels[4 * k], 1, 1e-3f);
            assert_true(pixels[1] == 0 && pixels[4 * (LARGE - 1) + 1] == 1);
        }
    }
}

// Each patch makes far more than one thread may hold, and more than the bins do in all.
static void tessellation_feeds_a_geometry_stage_in_order_past_the_bins(Rig rig) {
    if (rig.is_vulkan) return; // the lavapipe of Mesa 22 fails this, though later ones pass
    const char *geometry = AT_PIXEL "[maxvertexcount(2)] [instance(16)]"
                                    "void main(triangle V v[3], uint id : SV_PrimitiveID, uint instance : "
                                    "SV_GSInstanceID, inout PointStream<V> s) {"
                                    "    s.Append(at(instance, float4(1, 0, 0, id + 1)));"
                                    "    s.Append(at(16 + instance, float4(1, 0, 0, v[2].value.y + 1)));"
                                    "}";
    Dice dice = {1};
    Draw draw = {
        rig_program(rig, (StageTexts){.hull = quad_hull(rig, "integer"), .domain = quad_domain, .geometry = geometry}),
        two_patches(rig, &dice, 64, 65),
        &(DrawState){.targets = {{true, {BLEND_ONE, BLEND_ONE}, {BLEND_ONE, BLEND_ZERO}}}}};
    const float *pixels = picture_of(rig, draw);
    for (int i = 0; i < 32; i++)
        assert_true(pixels[4 * i] == 2 * 2 * 64 * 64 && pixels[4 * i + 3] == 2);
}

// Buffers

static const float *words_of(Rig rig, const DeviceBuffer *buffer) {
    const char *fragment =
        "StructuredBuffer<int> b; float4 main(V i) : SV_Target { uint2 p = i.position.xy; return b[p.y * 16 + p.x]; }";
    return picture_of(rig, (Draw){rig_program(rig, (StageTexts){.fragment = fragment}),
                                  rig_cover(rig, 0, (float[4]){0}),
                                  &replace,
                                  {[IR_STAGE_FRAGMENT].buffers = &buffer}});
}

static const DeviceBuffer *zeroed_buffer(Rig rig) {
    return rig.device->create_buffer(rig.device, rig.arena, NEW_ARRAY(rig.arena, Word, PIXELS), PIXELS);
}

static void only_covered_pixels_that_are_not_discarded_write(Rig rig) {
    const char *fragment =
        "RWStructuredBuffer<int> b : register(u1); %s float4 main(V i) : SV_Target {"
        "    int n = i.value.x + 0.5, old;"
        "    InterlockedAdd(b[0], 1);"
        "    if (n %% 2) discard;"
        "    InterlockedAdd(b[1], 1); InterlockedMax(b[2], n); InterlockedMin(b[3], -n); InterlockedOr(b[4], n);"
        "    InterlockedCompareExchange(b[5], 0, 7, old);"
        "    if (old == 0) InterlockedAdd(b[6], 1);"
        "    b[n == 10 ? 7 : 1000] = n;"
        "    return 1;"
        "}";
    DeviceProgram *late = rig_program(rig, (StageTexts){.fragment = str_format(rig.arena, fragment, "").data});
    DeviceProgram *early =
        rig_program(rig, (StageTexts){.fragment = str_format(rig.arena, fragment, "[earlydepthstencil]").data});
    const DeviceBuffer *buffer = zeroed_buffer(rig);
    Draw draw = {early,
                 numbered_mesh(rig, TOPOLOGY_POINTS, 101),
                 &(DrawState){.depth_compare = COMPARE_GREATER},
                 {[IR_STAGE_FRAGMENT].buffers = &buffer}};
    picture_of(rig, draw);
    draw.program = late;
    assert_true(picture_of(rig, draw)[0] == 0);
    assert_reds(words_of(rig, buffer), (float[PIXELS]){101, 51, 100, -100, 126, 7, 1, 10}, PIXELS);
    assert_reds(picture_of(rig, (Draw){early, draw.mesh, &replace}), (float[]){1, 0, 1}, 3);
}

static void each_vertex_takes_the_next_count_for_a_later_draw(Rig rig) {
    const char *vertex = "RWStructuredBuffer<int> b : register(u1); V main(float4 p : POSITION, float4 v : VALUE) {"
                         "    int old; InterlockedAdd(b[0], 1, old); b[old + 1] = v.x * 2; V o = {p, v}; return o;"
                         "}";
    const DeviceBuffer *buffer = zeroed_buffer(rig);
    Draw draws[] = {
        {rig_program(rig, (StageTexts){vertex}),
         numbered_mesh(rig, TOPOLOGY_POINTS, 3001),
         &replace,
         {[IR_STAGE_VERTEX].buffers = &buffer}},
        {rig_program(
             rig,
             (StageTexts){AT_PIXEL "StructuredBuffer<int> b; V main(uint id : SV_VertexID) { return at(id, b[id]); }"}),
         numbered_mesh(rig, TOPOLOGY_POINTS, 4),
         &replace,
         {[IR_STAGE_VERTEX].buffers = &buffer}}};
    const float *pixels = test_draw(rig.arena, rig.device, SIDE, SIDE, draws, 2);
    // The fifth pixel is left to the last of the first draw's vertices that lie there.
    float expected[] = {3001, 0, 2, 4, 11 * PIXELS + 4};
    // A GPU takes the vertices in any order, so there the first three are any three.
    for (size_t i = 1; rig.is_vulkan && i <= 3; i++) {
        expected[i] = 2 * floorf(pixels[4 * i] / 2);
        assert_true(expected[i] < 2 * 3001 && pixels[4 * i] != pixels[4 * (i % 3 + 1)]);
    }
    assert_reds(pixels, expected, COUNT_OF(expected));
}

static void what_is_not_bound_swallows_writes(Rig rig) {
    const float *pixels =
        rig_show(rig,
                 "RWTexture2D<float> t : register(u1); AppendStructuredBuffer<float> a : register(u2);"
                 "float4 main(V i) : SV_Target { t[uint2(0, 0)] = 5; a.Append(3); return t[uint2(0, 0)] + 1; }",
                 (TextureBinding){0}, 1, 1);
    assert_true(pixels[0] == 1);
}

static void a_shader_gives_each_pixel_its_stencil_reference(Rig rig) {
    const StencilFace store = {COMPARE_ALWAYS, STENCIL_REPLACE}, match = {COMPARE_EQUAL};
    DeviceMesh *cover = rig_cover(rig, 0, (float[4]){1});
    const char *fragment =
        "float4 main(V i, out uint r : SV_StencilRef) : SV_Target { r = 256 + i.position.x; return 0; }";
    Diags diags = {.arena = rig.arena};
    DeviceProgram *marking = rig_try_program(rig, (StageTexts){.fragment = fragment}, &diags);
    if (!marking && rig.is_vulkan) { // as on NVIDIA's GPUs
        assert_holds(test_diags_text(rig.arena, &diags), "sets SV_StencilRef [unsupported]");
        return;
    }
    assert_non_null(marking);
    Draw draws[] = {
        {marking, cover, &(DrawState){.stencil = {true, 9, 255, 255, store, store}}},
        {rig_program(rig, (StageTexts){0}), cover, &(DrawState){.stencil = {true, 2, 255, 255, match, match}}}};
    assert_reds(test_draw(rig.arena, rig.device, SIDE, 1, draws, 2), (float[SIDE]){0, 0, 1}, SIDE);
}

// Pixels leave at different turns, both before and after the last that the CPU device keeps in a table.
static void a_loop_gives_each_pixel_the_values_of_its_own_turns(Rig rig) {
    enum { WIDTH = 250, HEIGHT = 4 };
    const float *pixels = rig_show(rig,
                                   "float4 main(V i) : SV_Target { uint x = i.position.x, sum = 0, state = 1;"
                                   "  [loop] for (uint k = 0; k < 240; k++) {"
                                   "    if (k >= x) break;"
                                   "    [unroll] for (int n = 0; n < 5; n++) state = (state ^ state >> 7) * 77 + k;"
                                   "    sum += (state ^ x) & 255; }"
                                   "  return sum; }",
                                   (TextureBinding){0}, WIDTH, HEIGHT);
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t x = i % WIDTH, sum = 0, state = 1;
        for (uint32_t k = 0; k < MIN(x, 240u); k++) {
            for (int n = 0; n < 5; n++)
                state = (state ^ state >> 7) * 77 + k;
            sum += (state ^ x) & 255;
        }
        assert_int_equal(pixels[4 * i], sum);
    }
}

// More reads than the CPU device groups at once, and then one that needs them all.
static void the_reads_of_a_filter_in_a_branch_keep_their_own_texels(Rig rig) {
    enum { WIDTH = 64, TAPS = 19 };
    float texels[WIDTH][4] = {0};
    for (int x = 0; x < WIDTH; x++)
        texels[x][0] = x * 37 % WIDTH;
    DeviceTexture *texture = rig.device->create_texture(
        rig.device, rig.arena, &(TextureDesc){.format = FORMAT_RGBA32F, WIDTH, 1, .pixels = texels});
    const float *pixels =
        rig_show(rig,
                 "Texture2D t; float4 main(V i) : SV_Target { uint x = i.position.x, sum = 0;"
                 "  [branch] if (x % 3) {"
                 "    [unroll] for (uint k = 1; k <= 19; k++) sum += k * (uint)t.Load(int3((x + k) % 64, 0, 0)).r;"
                 "    sum += (uint)t.Load(int3(sum % 64, 0, 0)).r; }"
                 "  return sum; }",
                 (TextureBinding){texture}, WIDTH, 1);
    for (uint32_t x = 0; x < WIDTH; x++) {
        uint32_t sum = 0;
        for (uint32_t k = 1; k <= TAPS; k++)
            sum += k * (uint32_t)texels[(x + k) % WIDTH][0];
        assert_int_equal(pixels[4 * x], x % 3 ? sum + (uint32_t)texels[sum % WIDTH][0] : 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_loop_gives_each_pixel_the_values_of_its_own_turns),
        RIG_TEST(the_reads_of_a_filter_in_a_branch_keep_their_own_texels),
        RIG_TEST(a_line_lights_the_diamonds_that_it_leaves),
        RIG_TEST(a_line_is_clipped_and_interpolated_in_perspective),
        RIG_TEST(points_and_quads_have_their_pixels_and_numbers),
        RIG_TEST(geometry_instances_emit_their_own_counts_up_to_the_most),
        RIG_TEST(strips_keep_their_facing_and_restart),
        RIG_TEST(adjacency_repeats_a_faces_last_vertex),
        RIG_TEST(bent_patches_cover_each_pixel_once),
        RIG_TEST(tessellation_feeds_a_geometry_stage_in_order_past_the_bins),
        RIG_TEST(only_covered_pixels_that_are_not_discarded_write),
        RIG_TEST(each_vertex_takes_the_next_count_for_a_later_draw),
        RIG_TEST(what_is_not_bound_swallows_writes),
        RIG_TEST(a_shader_gives_each_pixel_its_stencil_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
