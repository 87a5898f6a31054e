// Shaders cannot escape or hang. Sanitizers do not see into generated code, so these tests look at what it gives.
#include "support/drawing.h"
#include "support/program.h"

// Wild indices and operands

// Z is a zero that the compiler cannot know. `a` holds 1 to 20, `u` holds 1 to 4, `b` holds 7 and 8, and `t` is white.
static const char *const truths[] = {
    "a[Z + 19] == 20 && a[Z + 20] == 0 && a[Z - 1] == 0 && a[Z + 0x40000000] == 0 && a[Z + LEAST] == 0",
    "sum_after_storing(Z + 19) == 190 && sum_after_storing(Z + 20) == 210 && sum_after_storing(Z - 1) == 210",
    "u[Z + 3] == 4 && u[Z + 4] == 0 && u[Z - 1] == 0 && u[Z + 0x40000000] == 0",
    "float4(1, 2, 3, 4)[Z + 4] == 0 && float2x2(1, 2, 3, 4)[Z + 2].x == 0 && float2x2(1, 2, 3, 4)[Z - 1].y == 0",
    "b[Z + 1] == 8 && b[Z + 2] == 0 && b[Z - 1] == 0 && b[Z + LEAST] == 0",
    "7u / (uint)Z == ~0u && 7u % (uint)Z == ~0u",
    "(Z + LEAST) / (Z - 1) == LEAST && (Z + LEAST) % (Z - 1) == 0",
    "1 << (Z + 33) == 2 && -8 >> (Z + 34) == -2 && 8u >> (Z - 31) == 4",
    "(int)NAN == 0 && (int)INF == 0x7FFFFFFF && (int)-INF == LEAST",
    "(uint)NAN == 0 && (uint)INF == ~0u && (uint)(Z - 5.0) == 0",
    "a[NAN] == 1 && a[INF] == 0",
    "t.Load(int3(Z + 1, 0, 0)).r == 1 && t.Load(int3(Z + 2, 0, 0)).r == 0 && t.Load(int3(0, Z + LEAST, 0)).r == 0",
    "t.Load(int3(0, 0, Z + 1)).r == 0 && t.Load(int3(0, 0, Z - 1)).r == 0",
};

static const char *shader_of_truths(Arena *arena, const char *zero) {
    Text text = {.arena = arena};
    text_printf(&text, "#define Z %s\n", zero);
    text_append(&text, STR("#define LEAST asint(0x80000000)\n"
                           "#define NAN asfloat(Z + 0x7FC00000)\n"
                           "#define INF asfloat(Z + 0x7F800000)\n"
                           "#define FILLED float a[20]; for (int k = 0; k < 20; k++) a[k] = k + 1\n"
                           "float u[4]; StructuredBuffer<int> b; Texture2D t;"
                           "float sum_after_storing(int at) {"
                           "    FILLED; a[at] = 0;"
                           "    float sum = 0; for (int n = 0; n < 20; n++) sum += a[n]; return sum;"
                           "}"
                           "float4 main(V i) : SV_Target { FILLED; int wrong = 0;"));
    for (size_t i = 0; i < COUNT_OF(truths); i++)
        text_printf(&text, "if (!(%s)) wrong |= 1 << %zu;\n", truths[i], i);
    text_append(&text, STR("return float4(wrong, 1, 1, 1); }"));
    return text_str(&text).data;
}

// What is the same in all lanes gets other code than what differs.
static void wild_indices_and_operands_give_direct3ds_results(Rig rig) {
    static const char *const zeros[] = {"(int)i.value.x", "((int)u[0] - 1)"};
    static const Word uniforms[] = {{.f = 1}, {.f = 2}, {.f = 3}, {.f = 4}};
    const DeviceBuffer *buffer = rig.device->create_buffer(rig.device, rig.arena, (Word[]){{7}, {8}}, 2);
    TextureBinding white = {rig_texture(rig, (TextureDesc){.width = 2, 1, .pixels = (uint32_t[]){~0u, ~0u}})};
    for (size_t i = 0; i < COUNT_OF(zeros); i++) {
        Draw draw = {rig_program(rig, (StageTexts){.fragment = shader_of_truths(rig.arena, zeros[i])}),
                     rig_cover(rig, 0, (float[4]){0}),
                     &(DrawState){0},
                     {[IR_STAGE_FRAGMENT] = {uniforms, &white, &buffer}}};
        const float *pixel = test_draw(rig.arena, rig.device, 1, 1, &draw, 1);
        assert_true(pixel[1] == 1);
        if (pixel[0] != 0) fail_msg("where Z is %s, not: %s", zeros[i], truths[__builtin_ctz((unsigned)pixel[0])]);
    }
}

static void a_texture_of_another_dimension_reads_as_zeros(Rig rig) {
    TextureBinding white = {rig_texture(rig, (TextureDesc){.width = 1, 1, .pixels = &(uint32_t){~0u}})};
    const char *fragment = "samplerCUBE t; float4 main(V i) : SV_Target { return texCUBE(t, i.position.xyz).r + 2; }";
    assert_true(rig_show(rig, fragment, white, 1, 1)[0] == 2);
}

// Work without end

// What the device says of the draw, on a square target; empty if it is drawn.
static const char *complaint_about(Rig rig, Draw draw, uint32_t side) {
    RenderPass pass = {{{rig_texture(rig, (TextureDesc){.width = side, side})}}, .draws = &draw, .draw_count = 1};
    Diags diags = {.arena = rig.arena};
    draw.state = &(DrawState){0};
    bool is_drawn = rig.device->run_pass(rig.device, &pass, &diags) && rig.device->finish(rig.device, &diags);
    assert_int_equal(is_drawn, !diags.error_count);
    return is_drawn ? "" : test_diags_text(rig.arena, &diags);
}

static Draw covering_draw(Rig rig, StageTexts texts, float value) {
    return (Draw){rig_program(rig, texts), rig_cover(rig, 0, (float[4]){value})};
}

// The loop is on line 3.
#define SPIN(v) "\nwhile (" v ".value.x < 1) " v ".value.y += 1;"

#define PATCH "struct P { float edges[3] : SV_TessFactor, inside : SV_InsideTessFactor; };"
#define HULL(factor, work)                                                                  \
    PATCH "P patch() { P p = {(float4)" factor "}; return p; }"                             \
          "[domain(\"tri\")] [partitioning(\"integer\")] [outputtopology(\"triangle_cw\")]" \
          "[outputcontrolpoints(3)] [patchconstantfunc(\"patch\")]"                         \
          "V main(InputPatch<V, 3> v, uint i : SV_OutputControlPointID) { V o = v[i];" work " return o; }"
#define DOMAIN(work)                                                                                                   \
    PATCH "[domain(\"tri\")] V main(P p, OutputPatch<V, 3> v) { V o = v[0];" work " o.position += o.value; return o; " \
          "}"

static void an_endless_loop_in_any_stage_is_stopped_at_its_line(Rig rig) {
    static const StageTexts cases[] = {
        {"V main(float4 p : POSITION, float4 v : VALUE) { V o = {p, v};" SPIN("o") " return o; }"},
        {.hull = HULL("1", SPIN("o")), DOMAIN("")},
        {.hull = HULL("1", ""), DOMAIN(SPIN("o"))},
        {.geometry = "[maxvertexcount(1)] void main(triangle V v[3], inout PointStream<V> s) {"
                     "V o = v[0];" SPIN("o") " o.position += o.value; s.Append(o); }"},
        {.fragment = "float4 main(V i) : SV_Target {" SPIN("i") " return i.value; }"},
        // Each loop ends, but not within a lifetime.
        {.fragment = "float4 main(V i) : SV_Target {\nfor (int a = 0; a < 9999; a++) for (int b = 0; b < 9999; b++)"
                     "for (int c = 0; c < 9999; c++) i.value.x = i.value.x * 0.5 + 1; return i.value.x; }"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *complaint = complaint_about(rig, covering_draw(rig, cases[i], 0), 200);
        assert_holds(complaint, "test.hlsl:3:");
        assert_holds(complaint, "[endless-loop]");
    }
}

// The rest are the CPU device's.

// Each turn counts as a thousand, for an array that is never declared.
static const char costly_loop[] =
    "float4 main(V i) : SV_Target {\n[loop] for (int k = 0; k < i.value.x; k++) {"
    "    [branch] if (i.value.y < 0) { float a[64000]; a[k] = 1; i.value.y = a[i.value.z]; }"
    "} return i.value; }";

static void long_loops_are_for_few_pixels_and_heavy_ones_for_all(Rig rig) {
    if (rig.is_vulkan) return;
    Draw draw = covering_draw(rig, (StageTexts){.fragment = costly_loop}, 4000);
    assert_string_equal(complaint_about(rig, draw, 32), "");
    const char *complaint = complaint_about(rig, draw, 200);
    assert_holds(complaint, "test.hlsl:3:");
    assert_holds(complaint, "262144 short turns [limit]");
    draw.mesh = rig_cover(rig, 0, (float[4]){250});
    assert_string_equal(complaint_about(rig, draw, 200), "");
}

// As a ray marcher shades what it hits.
static void a_long_branch_counts_only_when_it_is_taken(Rig rig) {
    if (rig.is_vulkan) return;
    const char *fragment = "float4 main(V i) : SV_Target { [loop] for (int k = 0; k < 5000; k++) {"
                           "    [branch] if (k < i.value.x) {"
                           "        [unroll] for (int n = 0; n < 150; n++) i.value.w = i.value.w * 0.5 + n;"
                           "        [branch] if (i.value.y < 0) { float a[64000]; a[k] = 1; i.value.y = a[i.value.z]; }"
                           "    }"
                           "} return i.value; }";
    Draw draw = covering_draw(rig, (StageTexts){.fragment = fragment}, 1);
    assert_string_equal(complaint_about(rig, draw, 4), "");
    draw.mesh = rig_cover(rig, 0, (float[4]){5000});
    assert_holds(complaint_about(rig, draw, 4), "[endless-loop]");
}

static void huge_stages_are_refused(Rig rig) {
    static const char *const cases[][2] = {
        {"float f(float x) { float a[60000]; a[x] = x; return a[x * 2]; }"
         "float4 main(V i) : SV_Target { return f(f(f(f(f(f(f(f(f(i.value.x))))))))); }",
         "arrays"},
        {"#define TEN(g, x) g(g(g(g(g(g(g(g(g(g(x))))))))))\n"
         "sampler2D t; float a(float x) { return sin(tex2D(t, x).r); } float b(float x) { return TEN(a, x); }"
         "float c(float x) { return TEN(b, x); } float d(float x) { return TEN(c, x); }"
         "float4 main(V i) : SV_Target { return TEN(d, i.value.x); }",
         "operations"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diags diags = {.arena = rig.arena};
        assert_null(rig_try_program(rig, (StageTexts){.fragment = cases[i][0]}, &diags));
        const char *complaint = test_diags_text(rig.arena, &diags);
        assert_holds(complaint, "test.hlsl:");
        assert_holds(complaint, cases[i][1]);
        assert_true(diags_have_code(&diags, DIAG_LIMIT));
    }
}

static void too_much_geometry_is_refused_before_it_is_drawn(void **state) {
    Rig rig = {*state, &test_cpu_device(*state, 16, 2)->device};
    Draw patches = covering_draw(rig, (StageTexts){.hull = HULL("0", ""), DOMAIN("")}, 0);
    patches.instances = LIMIT_MADE_TRIANGLES + 1;
    assert_holds(complaint_about(rig, patches, 4), "triangles in one pass [limit]");

    enum { SIDE = 8192, LAYERS = MOST_BOXED_PIXELS / SIDE / SIDE + 1 };
    static const TestVertex cover[] = {{{-1, 1, 0, 1}}, {{1, 1, 0, 1}}, {{-1, -1, 0, 1}}};
    TestVertex *vertices = NEW_ARRAY(rig.arena, TestVertex, 3 * LAYERS);
    for (size_t i = 0; i < 3 * LAYERS; i++)
        vertices[i] = cover[i % 3];
    Draw layers = {rig_program(rig, (StageTexts){0}), rig_mesh(rig, TOPOLOGY_TRIANGLES, vertices, 3 * LAYERS)};
    assert_holds(complaint_about(rig, layers, SIDE), "million pixels [limit]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(wild_indices_and_operands_give_direct3ds_results),
        RIG_TEST(a_texture_of_another_dimension_reads_as_zeros),
        RIG_TEST(an_endless_loop_in_any_stage_is_stopped_at_its_line),
        RIG_TEST(long_loops_are_for_few_pixels_and_heavy_ones_for_all),
        RIG_TEST(a_long_branch_counts_only_when_it_is_taken),
        RIG_TEST(huge_stages_are_refused),
        ARENA_TEST(too_much_geometry_is_refused_before_it_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
