// Cycles of shaders, and input that is past a limit of ShaderLab's: each is one error, at a line.
#include "support/shaders.h"

#define PROGRAM "HLSLPROGRAM\n" VERTEX_AND_FRAGMENT "float4 frag() : SV_Target { return 0; }\nENDHLSL"

static CheckCounts check_added(TestProject *project, const char *path, const char *text, VariantPolicy policy) {
    return check_file(project->compiler, project->arena, test_project_add(project, path, text), policy,
                      &project->diags);
}

static void assert_one_error(const TestProject *project, DiagCode code, const char *place, const char *words) {
    const char *said = test_diags_text(project->arena, &project->diags);
    if (project->diags.list.count != 1 || project->diags.list.items[0]->code != code ||
        !str_starts_with(str_from(said), place) || !strstr(said, words))
        fail_msg("expected '%s' at %s, not:\n%.2000s", words, place, said);
}

static void a_list_may_reach_its_limit_and_no_further(void **state) {
    static const struct {
        const char *before, *item, *after;
        size_t most;
        const char *words;
    } lists[] = {
        {"", "SubShader { }", "", LIMIT_PASSES, "4096 SubShaders"},
        {"SubShader {", "GrabPass { }", "}", LIMIT_PASSES, "4096 passes"},
        {"SubShader { Tags {", "a=b ", "} }", LIMIT_TAGS, "1024 tags"},
        {"SubShader { Tags { a=b } GrabPass { Tags {", "a=b ", "} } }", LIMIT_TAGS - 1, "that it inherits"},
        {"SubShader { PackageRequirements {", "\"unity\" ", "} }", LIMIT_TAGS, "package requirements"},
        {"SubShader { }", " CGINCLUDE ENDCG", "", LIMIT_INCLUDE_BLOCKS, "1024 include blocks"},
        {"SubShader { Pass {", "SetTexture [_] ", "} }", 8, "8 SetTexture"},
        {"Properties {", "[]", "_A (\"\", Float) = 0 } SubShader { }", LIMIT_PROPERTIES - 1,
         "properties and attributes"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(lists); i++) {
        Arena *arena = arena_create(*state);
        TestProject project = test_project(arena);
        size_t row = i / 2, excess = i % 2;
        const char *items = test_repeated(arena, lists[row].item, lists[row].most + excess);
        test_project_load(
            &project,
            str_format(arena, "Shader \"A\" { %s\n%s\n%s }", lists[row].before, items, lists[row].after).data);
        if (excess)
            assert_one_error(&project, DIAG_LIMIT, "a.shader:", lists[row].words);
        else
            assert_string_equal(test_diags_text(arena, &project.diags), "");
        arena_destroy(arena);
    }
}

static void one_file_is_refused_at_its_line(void **state) {
    Arena *arena = *state;
    const char *keywords = test_repeated(arena, "#pragma shader_feature K\n", 16);
    const struct {
        const char *path;
        Str text;
        VariantPolicy policy;
        const char *place, *words;
    } files[] = {
        {"a.shader",
         str_format(arena, "Shader \"A\" {\n%s", test_repeated(arena, "Category {", LIMIT_CATEGORY_DEPTH + 1)),
         VARIANTS_DEFAULT, "a.shader:2:", "8 Categories"},
        {"a.compute", str_from(test_repeated(arena, "#pragma kernel K\n", LIMIT_PASSES + 1)), VARIANTS_DEFAULT,
         "a.compute:4097:", "4096 kernels"},
        {"a.compute",
         str_format(arena, "#pragma kernel K\n#pragma a%s", test_repeated(arena, " a", LIMIT_PRAGMA_WORDS)),
         VARIANTS_DEFAULT, "a.compute:2:", "262144 words"},
        // Each pass is just within the limit of one.
        {"a.shader",
         str_format(arena, "Shader \"A\" { HLSLINCLUDE\n%sENDHLSL SubShader {\n%s } }", keywords,
                    test_repeated(arena, "Pass { " PROGRAM " }\n", 20)),
         VARIANTS_ALL, "a.shader:31:", "those before it have 196608 variants"},
        {"a.shader",
         str_format(arena, "Shader \"A\" { HLSLINCLUDE /*%s*/ ENDHLSL SubShader {\n%s } }",
                    test_repeated(arena, "12345678", 1 << 17), test_repeated(arena, "Pass { " PROGRAM " }\n", 1100)),
         VARIANTS_COVER, "a.shader:", "steps to load"},
        {"a.shader",
         str_format(arena, "Shader \"A\" { SubShader { Tags { a = \"%s\" }\n%s } }",
                    test_repeated(arena, "12345678", 1 << 17), test_repeated(arena, "GrabPass { }", 1000)),
         VARIANTS_COVER, "a.shader:2:", "steps to load"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        TestProject project = test_project(arena);
        CheckCounts counts = check_added(&project, files[i].path, files[i].text.data, files[i].policy);
        assert_one_error(&project, DIAG_LIMIT, files[i].place, files[i].words);
        assert_true(counts.variants <= 20);
    }
}

// The preprocessor counts a step for each word of an #ifdef, though it reads only the first, so these steps come cheap.
static const char *costly_shader(TestProject *project, int keyword_count, size_t pass_count) {
    Arena *arena = project->arena;
    test_project_add(project, "long.cginc",
                     str_format(arena, "#ifdef A%s\n#endif", test_repeated(arena, " a", 100000)).data);
    Text text = {.arena = arena};
    text_printf(&text, "Shader \"A\" { HLSLINCLUDE\n#pragma multi_compile _");
    for (int i = 0; i < keyword_count; i++)
        text_printf(&text, " K%d", i);
    text_printf(&text, "\n%sENDHLSL SubShader {\n%s } }", test_repeated(arena, "#include \"long.cginc\"\n", 70),
                test_repeated(arena, "Pass { Name \"P\" " PROGRAM " }\n", pass_count));
    return text_str(&text).data;
}

static void slow_passes_are_refused_early(void **state) {
    TestProject project = test_project(*state);
    check_added(&project, "a.shader", costly_shader(&project, 50, 1), VARIANTS_COVER);
    assert_one_error(&project, DIAG_LIMIT, "a.shader:74:", "checking this pass takes more");

    project = test_project(*state);
    CheckCounts counts = check_added(&project, "a.shader", costly_shader(&project, 4, 20), VARIANTS_COVER);
    assert_one_error(&project, DIAG_LIMIT, "a.shader:", "at the rate of this pass");
    assert_true(counts.passes <= 2);
}

// One program that is loaded once, and compiled for each UsePass.
static void passes_are_compiled_within_one_limit(void **state) {
    TestProject project = test_project(*state);
    test_project_add(&project, "b.shader", costly_shader(&project, 0, 1));
    const char *uses = test_repeated(*state, "UsePass \"A/P\" ", 60);
    const Shader *shader =
        test_project_load(&project, str_format(*state, "Shader \"U\" { SubShader { %s } }", uses).data);
    const PassList *passes = &shader->subshaders.items[0].passes;
    Variant variant = variant_from_choices(*state, passes->items[0].pragmas, NULL);
    for (size_t i = 0; i < passes->count; i++)
        pass_compile(project.compiler, *state, &passes->items[i], &variant, &project.diags);
    assert_one_error(&project, DIAG_LIMIT, "b.shader:74:", "steps to compile");
    assert_non_null(pass_compile(project.compiler, *state, passes->items, &variant, &project.diags));
}

// Shaders "1" to "N" in files of those names, each with `body`, in which '@' is the next number. The last is plain.
static TestProject project_with_chain(Arena *arena, const char *body, int length) {
    TestProject project = test_project(arena);
    for (int i = 1; i <= length; i++) {
        Text text = {.arena = arena};
        text_printf(&text, "Shader \"%d\" {\n", i);
        for (const char *at = i < length ? body : "SubShader { GrabPass { Name \"P\" } }"; *at; at++)
            text_append(&text, *at == '@' ? str_format(arena, "%d", i + 1) : (Str){at, 1});
        text_append(&text, STR(" }"));
        test_project_add(&project, str_format(arena, "%d.shader", i).data, text_str(&text).data);
    }
    return project;
}

static void chains_of_shaders_end(void **state) {
    static const struct {
        const char *body;
        int length;
        const char *place, *words; // NULL where it is sound
    } chains[] = {
        {"SubShader { UsePass \"@/P\" }", LIMIT_SHADER_CHAIN + 1},
        {"SubShader { UsePass \"@/P\" }", LIMIT_SHADER_CHAIN + 2, "65.shader:2:", "UsePass leads through more than 64"},
        {"Fallback \"@\"", LIMIT_SHADER_CHAIN + 1},
        {"Fallback \"@\"", LIMIT_SHADER_CHAIN + 2, "65.shader:2:", "Fallback leads through more than 64"},
        {"SubShader { UsePass \"@/P\" UsePass \"@/P\" }", 11},
        {"SubShader { UsePass \"@/P\" UsePass \"@/P\" }", 60, "49.shader:2:", "more than 4096 passes"},
    };
    for (size_t i = 0; i < COUNT_OF(chains); i++) {
        TestProject project = project_with_chain(*state, chains[i].body, chains[i].length);
        check_file(project.compiler, *state, project_find_shader(project.compiler->project, STR("1")), VARIANTS_COVER,
                   &project.diags);
        if (chains[i].words)
            assert_one_error(&project, DIAG_LIMIT, chains[i].place, chains[i].words);
        else
            assert_string_equal(test_diags_text(*state, &project.diags), "");
    }
}

static void a_cycle_is_an_error_where_it_closes(void **state) {
    static const char *const cycles[][4] = {
        {"\nFallback \"a\"", "SubShader { }", "a.shader:2:", "Fallback leads back to 'A'"},
        {"Fallback \"B\"", "\n\nFallback \"A\"", "b.shader:3:", "Fallback leads back to 'A'"},
        {"Fallback \"B\"", "\nFallback \"B\"", "b.shader:2:", "Fallback leads back to 'B'"},
        {"SubShader {\nUsePass \"a/P\" }", "SubShader { }", "a.shader:2:", "UsePass leads back to 'A'"},
        {"SubShader { UsePass \"B/P\" }", "SubShader {\n\nUsePass \"A/P\" }",
         "b.shader:3:", "UsePass leads back to 'A'"},
        {"SubShader {\nUsePass \"B/P\" }", "Fallback \"A\"", "a.shader:2:", "UsePass leads back to 'A'"},
        {"SubShader {\nUsePass \"B/P\" }", "\n\nFallback \"B\"", "b.shader:3:", "Fallback leads back to 'B'"},
    };
    for (size_t i = 0; i < COUNT_OF(cycles); i++) {
        TestProject project = test_project(*state);
        test_project_add(&project, "b.shader", str_format(*state, "Shader \"B\" { %s }", cycles[i][1]).data);
        check_added(&project, "a.shader", str_format(*state, "Shader \"A\" { %s }", cycles[i][0]).data, VARIANTS_COVER);
        assert_one_error(&project, DIAG_SHADER_CYCLE, cycles[i][2], cycles[i][3]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_list_may_reach_its_limit_and_no_further),
        ARENA_TEST(one_file_is_refused_at_its_line),
        ARENA_TEST(slow_passes_are_refused_early),
        ARENA_TEST(passes_are_compiled_within_one_limit),
        ARENA_TEST(chains_of_shaders_end),
        ARENA_TEST(a_cycle_is_an_error_where_it_closes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
