// The checking of one file: which variants are compiled, and how their faults are reported.
#include "shaderlab/cover.h"
#include "support/shaders.h"

#define RETURN(value) "float4 frag() : SV_Target { return " value "; }\n"

static CheckCounts check_text(TestProject *project, const char *path, const char *text, VariantPolicy policy) {
    Arena *scratch = arena_create(project->arena);
    project->diags = (Diags){.arena = project->arena};
    CheckCounts counts =
        check_file(project->compiler, scratch, test_project_add(project, path, text), policy, &project->diags);
    arena_destroy(scratch);
    return counts;
}

static void finds_each_fault_once_with_its_keywords(void **state) {
    static const char *const cases[][2] = {
        {"#pragma multi_compile _ A\n#pragma multi_compile _ B\n" RETURN("missing"), "3 undeclared;"},
        {"#pragma multi_compile _ A B\n#pragma shader_feature C\n#if B\nint b = x;\n#endif\n#if C\nint c = "
         "y;\n#endif\n" RETURN("0"),
         "7 undeclared C;4 undeclared B;"},
        // Through a macro that an include file defines under another keyword.
        {"#pragma multi_compile _ A\n#pragma multi_compile _ B\n#if A\n#include \"derived.cginc\"\n#endif\n#if DERIVED "
         "&& B\n#error\n#endif\n" RETURN("0"),
         "7 error-directive A B;"},
        // No one branch is at fault.
        {"#pragma shader_feature A\n#pragma shader_feature B\n#pragma shader_feature C\n#if A\nstruct S { int a; "
         "};\n#endif\n"
         "#if B\nint b;\n#endif\n#if C\nstruct S { int c; };\n#endif\n" RETURN("0"),
         "11 redefinition A C;"},
        {"#ifdef UNITY_COLORSPACE_GAMMA\n#error\n#endif\n" RETURN("0"), "2 error-directive UNITY_COLORSPACE_GAMMA;"},
        {"#pragma multi_compile_fwdbase\n#if SHADOWS_SHADOWMASK\n#error\n#endif\n" RETURN("0"),
         "3 fails-with-shadow-mask DIRECTIONAL SHADOWS_SHADOWMASK;"},
        {"#pragma multi_compile_fwdbase\n#if VERTEXLIGHT_ON && (LIGHTMAP_ON || "
         "SHADER_STAGE_FRAGMENT)\n#error\n#endif\n" RETURN("0"),
         ""},
        {"#pragma shader_feature A\nsampler2D maps[17];\nfloat4 sum(float4 v) {\n#if A\n[unroll] for (int i = 0; i < "
         "17; i++) v += tex2D(maps[i], v.xy);\n#endif\nreturn v; }\n" RETURN("sum(0)"),
         "2 no-samplers-left A UNITY_COLORSPACE_GAMMA;"},
        {"#pragma exclude_renderers d3d11\n" RETURN("missing"), "1 pass-excluded;"},
        {"#pragma raytracing a\n#pragma only_renderers d3d11\n" RETURN("missing"), "1 pass-excluded;"},
        {"#pragma require wavebasic\n#pragma only_renderers d3d11\n" RETURN("missing"), "1 pass-excluded;"},
        {"#pragma require wavebasic : A\n#pragma require geometry\n" RETURN("SHADER_AVAILABLE_GEOMETRY"), ""},
        {"uniform float4x4 _Object2World;\nsampler2D unity_Lightmap;\n" RETURN(
             "_World2Object[0] * unity_Scale.w + tex2D(unity_Lightmap, 0)"),
         "1 old-spelling;2 old-spelling;3 old-spelling;3 old-spelling;3 old-spelling;"},
        {"#include \"UnityCG.cginc\"\nUNITY_INSTANCING_CBUFFER_START(P) UNITY_DEFINE_INSTANCED_PROP(float4, _C) "
         "UNITY_INSTANCING_CBUFFER_END\n"
         "#pragma multi_compile_instancing\n#pragma target 3.5\n" RETURN("UNITY_ACCESS_INSTANCED_PROP(_C)"),
         "2 old-spelling;"},
    };
    TestProject project = test_project(*state);
    test_project_add(&project, "derived.cginc", "#define DERIVED 1");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_text(&project, "a.shader", test_pass_shader(*state, cases[i][0]), VARIANTS_COVER);
        assert_string_equal(test_diags_summary(&project.diags), cases[i][1]);
    }
}

static void warns_of_properties_and_fallbacks(void **state) {
    TestProject project = test_project(*state);
    check_text(&project, "a.shader",
               "Shader \"A\" { Properties { _C (\"\", Color) = (1,1,1) _F (\"\", Float) = 0 _T (\"\", Cube) = \"\" _V "
               "(\"\", Vector) = (1,1,1) }\n"
               "SubShader { Pass { CGPROGRAM float2 _V;\nfloat _C;\nfloat4 _F;\nsampler2D _T;\n" RETURN(
                   "_C + _F + tex2D(_T, _V)") VERTEX_AND_FRAGMENT "ENDCG } } Fallback \"Difuse\" }",
               VARIANTS_DEFAULT);
    assert_string_equal(test_diags_summary(&project.diags),
                        "3 property-type;4 property-type;5 property-type;10 fallback-not-found;");
    check_text(&project, "a.shader", "Shader \"B\" { Fallback \"Nature/SpeedTree8\" }", VARIANTS_DEFAULT);
    assert_string_equal(test_diags_summary(&project.diags), "");
    check_text(&project, "a.shader", "Shader \"C\" { SubShader { UsePass \"Hidden/VideoDecode/P\" } }",
               VARIANTS_DEFAULT);
    assert_string_equal(test_diags_summary(&project.diags), "1 built-in-missing;");
}

static void checks_each_kernel(void **state) {
    TestProject project = test_project(*state);
    CheckCounts counts = check_text(&project, "a.compute",
                                    "#pragma kernel Fill SIZE=8\n#pragma kernel Fill SIZE=4 BROKEN\n#pragma kernel "
                                    "Absent SIZE=1\nRWBuffer<float> values;\n"
                                    "[numthreads(SIZE, 1, 1)] void Fill(uint3 id : SV_DispatchThreadID) { values[id.x] "
                                    "= 1;\n#if BROKEN\nmissing = 1;\n#endif\n}",
                                    VARIANTS_COVER);
    assert_int_equal(counts.passes, 3);
    assert_string_equal(test_diags_summary(&project.diags), "7 undeclared;3 entry-not-found;");
}

static void covers_many_keywords_with_few_variants(void **state) {
    Text code = {.arena = *state};
    for (int i = 0; i < 100; i++)
        text_printf(&code, "#pragma shader_feature K%d\n#ifdef K%d\nint k%d;\n#endif\n", i, i, i);
    const char *shader = test_pass_shader(*state, str_format(*state, "%s" RETURN("0"), text_str(&code).data).data);
    TestProject project = test_project(*state);
    assert_int_equal(check_text(&project, "a.shader", shader, VARIANTS_COVER).variants, 2);
    assert_string_equal(test_diags_summary(&project.diags), "");
    check_text(&project, "a.shader", shader, VARIANTS_ALL);
    assert_string_equal(test_diags_summary(&project.diags), "1 limit;");
}

static void finds_a_fault_among_very_many_keywords(void **state) {
    Text code = {.arena = *state};
    for (int i = 0; i < 300; i++)
        text_printf(&code, "#pragma multi_compile _ A%d B%d\n", i, i);
    text_printf(&code, "#if B200 && !B199\n#error\n#endif\n#if A298\n#error\n#endif\n" RETURN("0"));
    TestProject project = test_project(*state);
    check_text(&project, "a.shader", test_pass_shader(*state, text_str(&code).data), VARIANTS_COVER);
    assert_int_equal(project.diags.list.count, 2);
    for (size_t i = 0; i < 2; i++) {
        const Diagnostic *fault = project.diags.list.items[i];
        assert_true(fault->code == DIAG_ERROR_DIRECTIVE && fault->keywords.count <= 3);
    }
}

static void the_search_stops_when_its_steps_are_spent(void **state) {
    size_t steps = LIMIT_SHADER_STEPS - 1000;
    TestProject project = test_project(*state);
    const char *text = test_pass_shader(*state, "#pragma shader_feature A\n#if A\n#endif\n" RETURN("0"));
    const Pass *pass = test_project_load(&project, text)->subshaders.items[0].passes.items;
    ShaderCompiler counting = compiler_counting(project.compiler, &steps);
    assert_int_equal(cover_pass(&counting, *state, pass).count, 0);
    assert_true(compiler_is_spent(&counting));
    steps = 0;
    assert_int_equal(cover_pass(&counting, *state, pass).count, 1);
}

static void write_condition(Text *out, Dice *dice, int depth) {
    static const char *const names[] = {"A", "B", "C", "D", "E", "F", "G", "H", "M0", "M1", "M2"};
    if (!depth || !dice_below(dice, 3)) {
        text_printf(out, "%sdefined(%s)", dice_below(dice, 3) ? "" : "!", names[dice_below(dice, COUNT_OF(names))]);
        return;
    }
    text_printf(out, "(");
    write_condition(out, dice, depth - 1);
    text_printf(out, dice_below(dice, 4) ? " && " : " || ");
    write_condition(out, dice, depth - 1);
    text_printf(out, ")");
}

static void write_branches(Text *out, Dice *dice, int depth) {
    for (uint32_t branch = 0, count = 1 + dice_below(dice, 3); branch < count; branch++) {
        text_printf(out, branch == 0 ? "#if " : branch == 1 ? "#elif " : "#else");
        if (branch < 2) write_condition(out, dice, 2);
        text_printf(out, "\n#warning\n");
        if (!dice_below(dice, 3)) text_printf(out, "#define M%u\n", dice_below(dice, 3));
        if (depth && dice_below(dice, 2)) write_branches(out, dice, depth - 1);
    }
    text_printf(out, "#endif\n");
}

// Each branch holds a #warning, so the number of warnings is the number of branches taken.
static void cover_reaches_what_all_variants_reach(void **state) {
    Dice dice = {3};
    for (int round = 0; round < 300; round++) {
        Arena *arena = arena_create(*state);
        Text code = {.arena = arena};
        text_printf(
            &code,
            "Shader \"A\" { SubShader { Pass { HLSLPROGRAM\n#pragma multi_compile A B C\n#pragma multi_compile _ D E\n"
            "#pragma shader_feature F\n#pragma shader_feature G\n#pragma shader_feature H\n");
        for (int group = 0; group < 4; group++)
            write_branches(&code, &dice, 2);
        text_printf(&code, VERTEX_AND_FRAGMENT RETURN("0") "ENDHLSL } } }");
        TestProject project = test_project(arena);
        assert_int_equal(check_text(&project, "a.shader", text_str(&code).data, VARIANTS_ALL).variants, 72);
        size_t reachable = project.diags.list.count;
        check_text(&project, "a.shader", text_str(&code).data, VARIANTS_COVER);
        if (project.diags.list.count != reachable)
            fail_msg("%zu of %zu branches in round %d", project.diags.list.count, reachable, round);
        arena_destroy(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(finds_each_fault_once_with_its_keywords),
        ARENA_TEST(warns_of_properties_and_fallbacks),
        ARENA_TEST(checks_each_kernel),
        ARENA_TEST(covers_many_keywords_with_few_variants),
        ARENA_TEST(finds_a_fault_among_very_many_keywords),
        ARENA_TEST(the_search_stops_when_its_steps_are_spent),
        ARENA_TEST(cover_reaches_what_all_variants_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
