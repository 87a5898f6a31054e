// Holds the SPIR-V of random programs to spirv-val, and the layout to its rules.
#include "base/system.h"
#include "spirv/spirv.h"
#include "support/hlsl.h"
#include "support/random_program.h"
#include "support/tool.h"

static const SpirvLayout *lay_out(Arena *arena, const IrProgram *vertex, const IrProgram *fragment,
                                  SpirvDialect dialect) {
    const IrProgram *stages[IR_STAGE_COUNT] = {[IR_STAGE_VERTEX] = vertex, [IR_STAGE_FRAGMENT] = fragment};
    return spirv_lay_out(arena, stages, dialect);
}

static const IrProgram *optimised(Arena *arena, IrStage stage, const char *text) {
    return ir_optimize(arena, test_hlsl(arena, stage, text));
}

// Makes each port of the random fragment program a real one, with the returned stage before it.
static const IrProgram *connect(Arena *arena, IrProgram *fragment) {
    for (size_t i = 0; i < fragment->outputs.count; i++) {
        fragment->outputs.items[i].semantic = STR("SV_TARGET");
        fragment->outputs.items[i].system = IR_SV_TARGET;
    }
    return optimised(arena, IR_STAGE_VERTEX,
                     "float4 main(inout float4 reals : TEXCOORD0, inout int4 wholes : TEXCOORD1) : SV_Position "
                     "{ return reals; }");
}

static void random_programs_are_valid(void **state) {
    enum { PROGRAMS = 120 };
    Arena *arena = *state;
    Str folder = test_folder(arena), text;
    const SpirvCross *cross = spirv_cross_open(arena, &text);
    assert_non_null(cross);
    for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
        IrProgram *fragment = random_program(arena, &(Dice){seed});
        const IrProgram *vertex = connect(arena, fragment);
        SpirvDialect dialect = seed % 3; // Vulkan, and the two kinds of GLSL
        const SpirvLayout *layout = lay_out(arena, vertex, seed % 2 ? fragment : ir_optimize(arena, fragment), dialect);
        SpirvModule module = spirv_emit(arena, layout, IR_STAGE_FRAGMENT);
        assert_null(module.lack);
        Str bytes = {(const char *)module.words, module.word_count * sizeof *module.words};
        assert_null(system_write_file(arena, str_format(arena, "%s/%u.spv", folder.data, (unsigned)seed).data, bytes));
        if (dialect == SPIRV_VULKAN) continue;
        if (!spirv_translate(cross, arena, layout, IR_STAGE_FRAGMENT, &module, module.level, &text))
            fail_msg("%s", text.data);
        assert_null(system_write_file(arena, str_format(arena, "%s/%u.frag", folder.data, (unsigned)seed).data, text));
    }
    assert_tool_passes(arena, folder, SPIRV_VAL_ON_EACH);
    assert_tool_passes(arena, folder, "glslangValidator *.frag");
}

static void uniforms_follow_std140_and_are_shared(void **state) {
    static const struct {
        const char *name;
        uint32_t offset, stride;
    } expected[] = {{"first", 0, 4},  {"triple", 16, 12}, {"tucked", 28, 4},   {"list", 32, 16},
                    {"wide", 80, 48}, {"pair", 128, 8},   {"lamp_on", 136, 4}, {"tall", 144, 32}};
    Arena *arena = *state;
    const char *declarations = "float first, tucked, list[3]; float3 triple; float2x3 wide; float2 pair;"
                               "struct Lamp { bool on; }; Lamp lamp; float4x2 tall[2]; float unused;";
    const IrProgram *vertex = optimised(
        arena, IR_STAGE_VERTEX,
        str_format(
            arena,
            "%s float4 main() : SV_Position { float x = first; x += triple.y; x += tucked; x += list[2]; x += wide._23;"
            "x += pair.y; return x; }",
            declarations)
            .data);
    const IrProgram *fragment = optimised(
        arena, IR_STAGE_FRAGMENT,
        str_format(arena, "%s float4 main() : SV_Target { float x = lamp.on; x += tall[1]._41; return x + tucked; }",
                   declarations)
            .data);
    const SpirvLayout *layout = lay_out(arena, vertex, fragment, SPIRV_VULKAN);
    assert_int_equal(layout->uniforms.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_string_equal(layout->uniforms.items[i]->name.data, expected[i].name);
        assert_int_equal(layout->uniforms.items[i]->offset, expected[i].offset);
        assert_int_equal(layout->uniforms.items[i]->element_stride, expected[i].stride);
    }
    assert_int_equal(layout->uniform_bytes, 208);
    assert_ptr_equal(layout->stages[IR_STAGE_VERTEX].uniforms[2], layout->stages[IR_STAGE_FRAGMENT].uniforms[2]);
}

static void long_names_stay_apart(void **state) {
    Arena *arena = *state;
    const char *stem = str_format(arena, "a%0300d", 0).data;
    Str text =
        str_format(arena, "float %sx, %sy; float4 main() : SV_Target { return %sx + %sy; }", stem, stem, stem, stem);
    const SpirvLayout *layout = lay_out(arena, NULL, optimised(arena, IR_STAGE_FRAGMENT, text.data), SPIRV_VULKAN);
    assert_int_equal(layout->uniforms.count, 2);
    assert_false(str_equal(layout->uniforms.items[0]->name, layout->uniforms.items[1]->name));
}

static void ports_are_matched_by_semantic(void **state) {
    Arena *arena = *state;
    const IrProgram *vertex = optimised(
        arena, IR_STAGE_VERTEX,
        "float scale; float4 main(float4 place : POSITION, float3 normal : NORMAL, out float3 unread : TEXCOORD0,"
        "out float2 uv : TEXCOORD5, out float4 tint : COLOR) : SV_Position"
        "{ unread = normal * scale; uv = place.xy; tint = 1; return place; }");
    const IrProgram *fragment = optimised(
        arena, IR_STAGE_FRAGMENT,
        "float4 main(nointerpolation float4 color : COLOR, float3 unread : TEXCOORD0, float orphan : TEXCOORD1,"
        "float4 wider : TEXCOORD5) : SV_Target { return color + wider + orphan; }");
    const SpirvLayout *layout = lay_out(arena, vertex, fragment, SPIRV_VULKAN);
    const SpirvStage *writer = &layout->stages[IR_STAGE_VERTEX], *reader = &layout->stages[IR_STAGE_FRAGMENT];
    assert_int_equal(writer->input_slots.count, 1);
    assert_int_equal(layout->uniforms.count, 0);
    assert_int_equal(writer->output_slots.count, 2);
    assert_ptr_equal(reader->inputs[0], writer->output_slots.items[1]);
    assert_int_equal(reader->inputs[0]->port.interpolation, IR_FLAT);
    assert_null(reader->inputs[1]);
    assert_null(reader->inputs[2]);
    assert_string_equal(reader->inputs[3]->name.data, "vs_uv");
    assert_int_equal(reader->inputs[3]->port.components, 2);
}

static void bindings_count_as_the_language_does(void **state) {
    static const char *const expected[] = {
        [SPIRV_VULKAN] = "Uniforms=0 first=1 sampler_point=2 second=3 sampler_linear=4 source=5 sink=6 ",
        [SPIRV_GLSL] = "Uniforms=0 first=0 second=1 first_2=2 source=0 sink=1 ",
        [SPIRV_ESSL] = "Uniforms=0 first=0 second=1 first_2=2 source=0 sink=1 ",
        [SPIRV_METAL] = "Uniforms=0 first=0 sampler_point=0 second=1 sampler_linear=1 source=1 sink=2 ",
        [SPIRV_HLSL] = "Uniforms=0 first=0 sampler_point=0 second=1 sampler_linear=1 source=2 sink=1 "};
    Arena *arena = *state;
    const IrProgram *fragment =
        optimised(arena, IR_STAGE_FRAGMENT,
                  "Texture2D first, second; SamplerState sampler_point, sampler_linear; float2 uv;"
                  "StructuredBuffer<float> source; RWStructuredBuffer<float> sink; float4 main() : SV_Target {"
                  "float4 sum = first.Sample(sampler_point, uv); sum += second.Sample(sampler_point, uv);"
                  "sum += first.Sample(sampler_linear, uv); sink[0] = source[0]; return sum; }");
    for (SpirvDialect dialect = 0; dialect < COUNT_OF(expected); dialect++) {
        const SpirvLayout *layout = lay_out(arena, NULL, fragment, dialect);
        Text text = {.arena = arena};
        for (size_t i = 0; i < layout->resources.count; i++)
            text_printf(&text, "%s=%u ", layout->resources.items[i]->name.data, layout->resources.items[i]->binding);
        assert_string_equal(text_str(&text).data, expected[dialect]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(random_programs_are_valid),
        ARENA_TEST(uniforms_follow_std140_and_are_shared),
        ARENA_TEST(long_names_stay_apart),
        ARENA_TEST(ports_are_matched_by_semantic),
        ARENA_TEST(bindings_count_as_the_language_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
