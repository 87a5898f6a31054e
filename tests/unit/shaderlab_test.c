// ShaderLab's grammar, its faults, and what loading makes of a shader.
#include "support/shaders.h"

#include "shaderlab/print.h"
#include "shaderlab/target.h"

static const char everything[] =
    "\xEF\xBB\xBF/* a /* nested */ comment */ CGINCLUDE float early; ENDCG\n"
    "SHADER \"All/Of It\" {\n"
    "properties { [Header(Glow (RGB))] [HDR] _C (\"\xE8\x89\xB2\", COLOR) = (1, .5, -2e-1)\n"
    "  _R (\"r\", range(-1, 2.)) = +1 _R (\"again\", Int) = 3 _N (\"n\", Integer) = 4\n"
    "  _T (\"t\", 2DArray) = \"bump\" {} _U (\"u\", Rect) = \"\" }\n"
    "Category { Tags { Queue = Overlay \"Kept\" = \"1\" } Cull Front LOD 200 Blend SrcAlpha One, Zero [_R]\n"
    "  SubShader { ZWrite Off\n"
    "    Pass { Name \"first\" Tags { \"LightMode\" = \"Always\" } ZTest GEqual Offset - 1, [_N] ColorMask GA\n"
    "      Blend 2 Off BlendOp 1 Max, RevSub ColorMask 0 3 AlphaToMask True\n"
    "      Stencil { Ref 7 ReadMask [_N] Comp Equal Pass IncrWrap ZFailBack Invert } }\n"
    "    GrabPass { \"_Behind\" } UsePass \"Other/PASS\"\n"
    "    Pass { CGPROGRAM // ENDCG\n /* ENDCG */ xENDCG ENDCG }\n"
    "    Tags { \"QUEUE\" = \"Transparent - 5\" } } }\n"
    "HLSLINCLUDE other ENDHLSL CGINCLUDE float late; ENDCG\n"
    "FallBack \"Diffuse\" CustomEditor \"E\" Dependency \"A\" = \"B\" }\n";

static const Shader *parse_cleanly(Arena *arena, const char *text) {
    Diags diags = {.arena = arena};
    const Shader *shader = shader_parse(arena, source_create(arena, STR("a.shader"), str_from(text)), &diags);
    assert_string_equal(test_diags_text(arena, &diags), "");
    return shader;
}

static void reads_properties(void **state) {
    const Shader *shader = parse_cleanly(*state, everything);
    assert_true(str_is(shader->name, "All/Of It") && str_is(shader->fallback, "Diffuse"));
    const Property *color = shader_find_property(shader, STR("_C")), *range = shader_find_property(shader, STR("_R"));
    assert_memory_equal(color->value, ((float[]){1, 0.5f, -0.2f, 1}), sizeof color->value);
    assert_true(str_is(color->attributes.items[0].arguments, "Glow (RGB)") &&
                str_is(color->attributes.items[1].name, "HDR"));
    assert_true(range->type == PROPERTY_RANGE && range->range[0] == -1 && range->range[1] == 2 && range->value[0] == 1);
    assert_int_equal(shader_find_property(shader, STR("_N"))->type, PROPERTY_INTEGER);
    assert_true(str_is(shader_find_property(shader, STR("_T"))->default_texture, "bump"));
    assert_int_equal(shader_find_property(shader, STR("_U"))->type, PROPERTY_2D);
}

static void hands_state_and_tags_down(void **state) {
    const SubShader *subshader = parse_cleanly(*state, everything)->subshaders.items;
    const Pass *passes = subshader->passes.items;
    const RenderState *first = &passes[0].state, *last = &passes[3].state;
    const float expected[][2] = {
        {subshader->lod, 200},
        {tags_queue(&passes[0].tags), 2995},
        {first->cull.number, 1},
        {first->depth_write.number, 0},
        {first->depth_test.number, 7},
        {last->depth_test.number, 4},
        {first->offset_factor.number, -1},
        {first->alpha_to_mask.number, 1},
        {first->blend[0].source.number, 5},
        {first->blend[0].alpha_source.number, 0},
        {first->blend[2].source.number, 1},
        {first->blend[2].alpha_destination.number, 0},
        {first->blend[0].op.number, 0},
        {first->blend[1].op.number, 4},
        {first->blend[1].alpha_op.number, 2},
        {first->blend[0].color_mask.number, 5},
        {first->blend[3].color_mask.number, 0},
        {last->blend[0].color_mask.number, 15},
        {first->stencil_reference.number, 7},
        {first->stencil_write_mask.number, 255},
        {first->stencil_back.compare.number, 3},
        {first->stencil_front.pass.number, 6},
        {first->stencil_front.depth_fail.number, 0},
        {first->stencil_back.depth_fail.number, 5},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        if (expected[i][0] != expected[i][1]) fail_msg("value %zu is %g", i, expected[i][0]);
    assert_true(str_is(last->blend[7].alpha_destination.property, "_R") && str_is(first->offset_units.property, "_N"));
    assert_true(str_is(passes[0].name, "FIRST") && tags_find(&passes[3].tags, "kept") &&
                !tags_find(&passes[3].tags, "LightMode"));
    assert_true(passes[1].kind == PASS_GRAB && str_is(passes[1].target, "_Behind") && passes[2].kind == PASS_USE);
    assert_int_equal(passes[3].program.pieces.count, 3);
    assert_true(str_is(span_text(passes[3].program.pieces.items[1]), " float late; "));
    assert_true(str_ends_with_nocase(span_text(passes[3].program.pieces.items[2]), "xENDCG "));
}

#define IN_PASS(text) "Shader \"A\" { SubShader { Pass {\n" text "\n} } }"
#define IN_PROPERTIES(text) "Shader \"A\" { Properties {\n" text "\n} SubShader { } }"

static void reports_each_fault_and_no_more(void **state) {
    static const char *const cases[][3] = {
        {IN_PASS("ZWrit Off\nCull Of\nBlend One\nZTest Less"), "2 unknown-command;3 bad-state-value;4 bad-state-value;",
         "did you mean 'ZWrite'?"},
        {IN_PASS("Stencl\n{\nRef 1\n}\nColorMask RGX"), "2 unknown-command;6 shaderlab-syntax;",
         "did you mean 'Stencil'?"},
        {IN_PASS("Cull Off;\nBlend 8 Off"), "2 shaderlab-syntax;3 bad-state-value;", "unexpected ';'"},
        {IN_PASS("SetTexture [unity_Lightmap] { combine textur }"), "2 bad-state-value;", "did you mean 'texture'?"},
        {IN_PASS("Tags { \"Queue\" = \"Transparant\" \"LightMode\" = \"FowardBase\" }"),
         "2 unknown-tag-value;2 unknown-tag-value;", "'ForwardBase'?"},
        {IN_PASS("Tags { \"A\" = \"1\", \"B\" = \"2\" }"), "2 shaderlab-syntax;", "unexpected ','"},
        {IN_PASS("Cull\xC2\xA0Off\nZTest\xC2\xA0Less"), "2 bad-character;", "no-break space"},
        {IN_PASS("Name \xE2\x80\x9CX\xE2\x80\x9D"), "2 bad-character;", "curly quote"},
        {IN_PASS("Name \"X\nCull Off"), "2 unterminated;", "string is never closed"},
        {IN_PASS("/* /* */"), "2 unterminated;", "comment is never closed"},
        {IN_PASS("CGPROGRAM"), "2 unterminated;", "no 'ENDCG'"},
        {IN_PASS("CGPROGRAM\n#pragma surface s Lambert\nENDCG"), "3 misplaced-program;", "out of the Pass"},
        {IN_PASS("CGPROGRAM\n#pragma vertex v\n#pragma fragmnet f\nENDCG"), "4 bad-pragma;2 missing-stage;",
         "did you mean 'fragment'?"},
        {IN_PASS("SeperateSpecular On\n#warning old"), "2 old-spelling;3 warning-directive;", "'SeparateSpecular'"},
        {IN_PASS("SetTexture [_] { matrix [_M] combine primary }"), "2 removed-feature;", "'matrix'"},
        {IN_PASS("CGPROGRAM\n} Pass {\nCGPROGRAM\nENDCG"), "2 unterminated;", "no 'ENDCG'"},
        {IN_PASS("CGPROGAM\n#pragma vertex v\nfloat a;\nENDCG\nCull Of"), "2 unknown-command;6 bad-state-value;",
         "did you mean 'CGPROGRAM'?"},
        {IN_PASS("Stencil\nRef 1\n}\nTags { A = B\nCull Off"), "2 shaderlab-syntax;5 shaderlab-syntax;",
         "expected '}' after 'B'"},
        {IN_PASS("Program \"vp\" { SubProgram \"d3d9\" { } }"), "2 unsupported;", "compiled code"},
        {IN_PROPERTIES(
             "_A (\"a\", Flaot) = 1\n_B (\"b\", Float) = 1.0f\n_C (\"c\", Color) = 1\n_D (\"d\", 2D) = \"\" {};"),
         "2 bad-state-value;3 shaderlab-syntax;4 shaderlab-syntax;5 shaderlab-syntax;", "without a suffix"},
        {IN_PROPERTIES("_A (\"a\", 2D) = \"\" { TexGen SphereMap }"), "2 removed-feature;", "Unity 5"},
        {"Shader \"A\" { Properties { _Glow (\"\", Color) = (1,1,1) _T (\"\", 2D) = \"\" } SubShader { Pass {\n"
         "Color [_GlowColor]\nCull [_GlowColor] ZTest [unity_GUIZTestMode]\nAlphaTest Less [_T] } } }",
         "2 undefined-property;4 property-type;", "did you mean '_Glow'?"},
        {"Shader \"A\" { SubShader { Pass {\nPass { }\n} }", "2 shaderlab-syntax;", "is a '}' missing"},
        {"Shader \"A\" { SubShader {\nPass {\n", "2 shaderlab-syntax;", "never closed"},
        {"Shader \"A\" { SubShader { } }\n}", "2 shaderlab-syntax;", "a '}' too many"},
        {"Shader \"A\" { SubShader {\nCGPROGRAM\n" VERTEX_AND_FRAGMENT "ENDCG } }", "2 misplaced-program;",
         "belongs in a Pass"},
        {"Shader \"A\" { SubShader {\nUsePass \"A/X\" } }", "2 shader-cycle;", "leads back"},
        {"Shader \"A\" { SubShader {\nUsePass \"Legacy Shaders/Difuse/X\"\nUsePass \"Diffuse/FORWART\" } }",
         "2 pass-not-found;3 pass-not-found;", "did you mean 'FORWARD'?"},
        {IN_PASS("CGPROGRAM\n\xC2\xAD#pragma vertex v\n#pragma fragment f\nENDCG"), "3 bad-character;", "soft hyphen"},
        {IN_PASS("Name \"X\rCull Off\rName \"Y\""), "2 unterminated;", "string is never closed"},
        {IN_PASS("CGPROGRAM\n#pragma target 9\n#pragma multi_compile A 2B\n#pragma hull\n" VERTEX_AND_FRAGMENT "ENDCG"),
         "3 bad-pragma;4 bad-pragma;5 bad-pragma;", "'2B' cannot be a keyword"},
        {"Shader \xE2\x80\x9C"
         "A\xE2\x80\x9D { SubShader { } }",
         "1 bad-character;", "curly quote"},
        {"Shader \"A\" {\nCGPROGRAM ENDCG SubShader { } }", "2 misplaced-program;", "belongs in a Pass"},
        {"Shader \"A\" { }", "1 shaderlab-syntax;", "neither a SubShader nor a Fallback"},
        {"", "1 shaderlab-syntax;", "empty"},
        {"\xFF\xFES", "1 bad-encoding;", "UTF-16"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TestProject project = test_project(*state);
        const Shader *shader = test_project_load(&project, cases[i][0]);
        const char *said = test_diags_text(*state, &project.diags);
        if (strcmp(test_diags_summary(&project.diags), cases[i][1]) != 0 || !strstr(said, cases[i][2]))
            fail_msg("%s\ngave\n%s", cases[i][0], said);
        assert_int_equal(shader->has_errors, project.diags.error_count > 0);
    }
}

static void follows_use_pass_and_fallback(void **state) {
    TestProject project = test_project(*state);
    test_project_add(
        &project, "b.shader",
        "Shader \"Lib/B\" { SubShader { Pass { Name \"X\" CGPROGRAM\n#pragma only_renderers gles\nENDCG } }\n"
        "SubShader { Pass { Name \"x\" Cull Off } Pass { Name \"Y\" } Pass { Name \"X\" Cull Front } } Fallback \"C\" "
        "}");
    test_project_add(&project, "c.shader", "Shader \"C\" { SubShader { Pass { Name \"Z\" } }\nFallback \"a\" }");
    const Shader *shader = test_project_load(
        &project, "Shader \"A\" { SubShader { UsePass \"Lib/B/X\" UsePass \"Lib/B/z\" } Fallback \"lib/b\" }");
    const PassList *passes = &shader->subshaders.items[0].passes;
    assert_int_equal(passes->count, 3);
    assert_true(passes->items[0].state.cull.number == 0 && passes->items[1].state.cull.number == 1 &&
                str_is(passes->items[2].name, "Z"));

    shader = shader_load_fallback(project.compiler, *state, shader, &project.diags);
    assert_true(!subshader_is_supported(&shader->subshaders.items[0]) &&
                subshader_is_supported(&shader->subshaders.items[1]));
    shader = shader_load_fallback(project.compiler, *state, shader, &project.diags);
    assert_string_equal(test_diags_summary(&project.diags), "");
    assert_null(shader_load_fallback(project.compiler, *state, shader, &project.diags));
    assert_string_equal(test_diags_summary(&project.diags), "2 shader-cycle;");
}

// Each '@' is a word in some script, and each '$' a line end.
static const char saved[] =
    "// @$Shader \"Lib/@\" { /* @*/ Properties { [Header(@)] _C (\"@\", Color) = (1, 0, 0, 1) // @$"
    "_F (\"two$lines\", Float) = 2 }$SubShader { Tags { \"Note\" = \"@\" } // @$Cull Off$Pass { Name \"@\" CGPROGRAM$"
    "#pragma vertex vert$#pragma fragment frag$#define TWO \\$2$ENDCG } }$"
    "SubShader { UsePass \"Lib/@/@\" }$Fallback \"Diffuse\" }$";

static Str replace_all(Arena *arena, Str text, const char *old, const char *replacement) {
    Text out = {.arena = arena};
    const char *rest = text.data;
    for (const char *at; (at = strstr(rest, old)); rest = at + strlen(old))
        text_printf(&out, "%.*s%s", (int)(at - rest), rest, replacement);
    text_append(&out, str_from(rest));
    return text_str(&out);
}

static Str printed(Arena *arena, const char *mark, const char *word, const char *line_end) {
    TestProject project = test_project(arena);
    Str text = replace_all(arena, replace_all(arena, str_from(saved), "$", line_end), "@", word);
    const Shader *shader = test_project_load(&project, str_format(arena, "%s%s", mark, text.data).data);
    Str result = shader_print(project.compiler, arena, shader, (StrList){0}, &project.diags);
    assert_string_equal(test_diags_text(arena, &project.diags), "");
    return replace_all(arena, replace_all(arena, result, word, "WORD"), line_end, "\n");
}

static void reads_a_file_as_people_save_it(void **state) {
    static const char *const forms[][3] = {
        {"\xEF\xBB\xBF", "\xE8\xA1\xA8", "\r\n"},        // UTF-8
        {"\xEF\xBB\xBF\xEF\xBB\xBF", "\xC2\xA0X", "\r"}, // with two marks, and a no-break space where it may stand
        {"", "\x83\x5D\x95\x5C", "\r\n"},                // Shift-JIS, whose second bytes here are ']' and '\'
        {"", "\xB3\x7B\xA5\x5C", "\n"},                  // Big5: '{' and '\'
        {"", "\xB1\xED\xD5\x5C", "\r"},                  // GBK
    };
    Str clean = printed(*state, "", "WORD", "\n");
    assert_non_null(strstr(clean.data, "[Header(WORD)] _C (\"WORD\", Color)"));
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_string_equal(printed(*state, forms[i][0], forms[i][1], forms[i][2]).data, clean.data);
}

static void drops_what_lacks_its_packages(void **state) {
    TestProject project = test_project(*state);
    const Shader *shader = test_project_load(
        &project, "Shader \"A\" { SubShader { PackageRequirements { \"com.absent\" : \"1.0\" } LOD 1 }\n"
                  "SubShader { PackageRequirements { \"unity\" : \"2021.2\" } LOD 2 Pass { PackageRequirements { "
                  "\"com.absent\" } } Pass { } } }");
    assert_true(shader->subshaders.count == 1 && shader->subshaders.items[0].lod == 2 &&
                shader->subshaders.items[0].passes.count == 1);
    static const char *const met[] = {"2022.3.1", "[2022.3]", "[2020.1, 2023.1)", "[2019.1,2020.1];6000.0;2022.1"};
    static const char *const unmet[] = {"2023.1", "[2021.3]", "[2020.1,2022.3)", "(2022.3,2023.1]"};
    for (size_t i = 0; i < COUNT_OF(met); i++)
        assert_true(target_is_in_versions(str_from(met[i])) && !target_is_in_versions(str_from(unmet[i])));
}

static const Pass *load_pass(TestProject *project, const char *code) {
    return test_project_load(project, test_pass_shader(project->arena, code))->subshaders.items[0].passes.items;
}

static void chooses_variants_as_unity_does(void **state) {
    static const struct {
        const char *pragmas, *enabled, *chosen;
        double count;
    } cases[] = {
        {"#pragma multi_compile A B C", "", "A", 3},
        {"#pragma multi_compile A B C", "C B Z", "B", 3},
        {"#pragma multi_compile A __\n#pragma multi_compile_local ONLY", "", "ONLY", 2},
        {"#pragma shader_feature A\n#pragma shader_feature_local_fragment B C", "A", "A B", 4},
        {"#pragma dynamic_branch _ A", "A", "", 1},
        {"#pragma multi_compile_fwdadd_fullshadows", "SHADOWS_DEPTH SPOT", "SPOT SHADOWS_DEPTH", 52},
        {"#pragma multi_compile_fwdadd", "DIRECTIONAL SHADOWS_SCREEN", "DIRECTIONAL", 5},
        {"#pragma multi_compile_fog\n#pragma skip_variants FOG_EXP FOG_EXP2\n#pragma multi_compile_fog", "FOG_EXP", "",
         2},
        {"#pragma multi_compile_instancing\n#pragma instancing_options procedural:f", "INSTANCING_ON", "INSTANCING_ON",
         3},
        {"#if UNITY_VERSION < 201900\n#pragma multi_compile A B\n#else\n#pragma multi_compile C D E\n#endif", "B", "C",
         3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TestProject project = test_project(*state);
        const Pragmas *pragmas = load_pass(&project, cases[i].pragmas)->pragmas;
        StrList enabled = {0};
        for (Str words = str_from(cases[i].enabled); words.length;)
            PUSH(*state, enabled, str_take_part(&words, ' '));
        StrList keywords = variant_choose(*state, pragmas, enabled.items, enabled.count).keywords;
        Text chosen = {.arena = *state};
        for (size_t k = 0; k < keywords.count; k++)
            text_printf(&chosen, "%s%.*s", k ? " " : "", STR_ARG(keywords.items[k]));
        assert_string_equal(text_str(&chosen).data, cases[i].chosen);
        assert_true(variant_count(pragmas) == cases[i].count);
    }
}

static void gives_each_stage_its_own_macros(void **state) {
    TestProject project = test_project(*state);
    const Pass *pass =
        load_pass(&project, "#pragma multi_compile_fragment _ A\n#pragma target 4.5 A\n#pragma dynamic_branch B\n"
                            "#if defined(SHADER_STAGE_FRAGMENT) != defined(A) || SHADER_TARGET != (A ? 45 : 25) || "
                            "!SHADER_API_D3D11\n#error\n#endif\n"
                            "float4 frag() : SV_Target { return B; }");
    Variant variant = variant_choose(*state, pass->pragmas, &STR("A"), 1);
    const CompiledVariant *compiled = pass_compile(project.compiler, *state, pass, &variant, &project.diags);
    assert_string_equal(test_diags_text(*state, &project.diags), "");
    assert_true(str_is(compiled->stages[IR_STAGE_FRAGMENT]->uniforms.items[0].name, "B"));
    variant = variant_choose(*state, pass->pragmas, NULL, 0);
    assert_null(pass_compile(project.compiler, *state, pass, &variant, &project.diags));
}

static void survives_damaged_files(void **state) {
    static const char fixed[] =
        "Shader \"A\" { Properties { _T (\"\", Cube) = \"\" {} } SubShader { Pass { Lighting On\n"
        "Material { Diffuse (1, [_X], 0) Shininess 1 } Fog { Mode Exp Range 1, 2 } AlphaTest Less 1\n"
        "BindChannels { Bind \"Color\", color } SetTexture [_T] { combine one - texture lerp (previous) constant Quad, "
        "primary alpha } } } }";
    static const char noise[] = "{}[](),=\"\n/*-1 #\xC2";
    Dice dice = {7};
    TestProject shared = test_project(*state);
    for (int round = 0; round < 1500; round++) {
        TestProject project = {arena_create(*state), shared.compiler};
        project.diags.arena = project.arena;
        Str text = str_copy(project.arena, str_from(round % 2 ? everything : fixed));
        for (uint32_t edits = dice_below(&dice, 4); edits; edits--)
            ((char *)text.data)[dice_below(&dice, text.length)] = noise[dice_below(&dice, sizeof noise)];
        if (round % 5 == 0) text = str_copy(project.arena, str_slice(text, 0, dice_below(&dice, text.length)));
        const Shader *shader = shader_load(project.compiler, project.arena,
                                           source_create(project.arena, STR("a.shader"), text), &project.diags);
        assert_int_equal(shader->has_errors, strstr(test_diags_text(project.arena, &project.diags), "error: ") != NULL);
        arena_destroy(project.arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(reads_properties),
        ARENA_TEST(hands_state_and_tags_down),
        ARENA_TEST(reports_each_fault_and_no_more),
        ARENA_TEST(follows_use_pass_and_fallback),
        ARENA_TEST(reads_a_file_as_people_save_it),
        ARENA_TEST(drops_what_lacks_its_packages),
        ARENA_TEST(chooses_variants_as_unity_does),
        ARENA_TEST(gives_each_stage_its_own_macros),
        ARENA_TEST(survives_damaged_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
