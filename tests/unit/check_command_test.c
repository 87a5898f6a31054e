// `penumbra check` and `penumbra variants`, as a user runs them, and how they find a project's files.
#include "support/program.h"
#include "support/shaders.h"

#include <jansson.h>

static void write_shader(const Workplace *place, const char *name, const char *code) {
    const char *whole = str_format(place->arena, "%s\nfloat4 frag() : SV_Target { return 0; }", code).data;
    workplace_write(place, name, str_from(test_pass_shader(place->arena, whole)));
}

static Workplace with_shared_fault(Arena *arena) {
    Workplace place = workplace_create(arena);
    workplace_write(&place, "my shaders/b.cginc", STR("#if B\nint b = \tmissing;\n#endif\n"));
    write_shader(&place, "my shaders/one.shader",
                 "#pragma multi_compile _ A B\n#pragma shader_feature C\n#include \"b.cginc\"");
    write_shader(&place, "my shaders/sub/TWO.SHADER", "#pragma multi_compile _ B\n#include \"../b.cginc\"");
    write_shader(&place, "my shaders/.hidden/broken.shader", "#error");
    write_shader(&place, "clean.shader", "");
    workplace_write(&place, "empty/notes.txt", STR(""));
    return place;
}

static void exits_and_sums_up(void **state) {
    static const struct {
        const char *arguments;
        int status;
        const char *said;
    } runs[] = {
        {"check clean.shader ./clean.shader", 0, "1 of 1 file clean: 0 errors, 0 warnings"},
        {"check .", 1, "1 of 3 files clean: 1 error, 0 warnings"},
        {"check . --variants default", 0, "(3 variants of 3 passes)"},
        {"check . --variants all", 1, "(9 variants of 3 passes)"},
        {"check 'my shaders/'", 1, "= with keywords B"},
        {"check absent.shader", 1, "absent.shader: error: cannot read"},
        {"check empty", 2, "no .shader or .compute file"},
        {"check 'my shaders/b.cginc'", 2, "through the shaders that use it"},
        {"check . --variants some", 2, "cover, default or all"},
        {"variants empty", 2, "a .shader or a .compute file"},
    };
    Workplace place = with_shared_fault(*state);
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        workplace_expect(&place, runs[i].arguments, runs[i].status, runs[i].said);
}

static void prints_json_in_one_order(void **state) {
#define FAULT(shader)                                                                              \
    "{\"shader\": \"my shaders/" shader                                                            \
    "\", \"file\": \"my shaders/b.cginc\", \"line\": 2, \"column\": 10, \"severity\": \"error\", " \
    "\"code\": \"undeclared\", \"message\": \"'missing' is not declared\", \"keywords\": [\"B\"]}\n"
    Workplace place = with_shared_fault(*state);
    assert_string_equal(workplace_run(&place, "check . --format json --threads 1").out,
                        FAULT("one.shader") FAULT("sub/TWO.SHADER"));
    assert_string_equal(workplace_run(&place, "check . --format json --threads 7").out,
                        FAULT("one.shader") FAULT("sub/TWO.SHADER"));
}

static void prints_sarif(void **state) {
    Workplace place = with_shared_fault(*state);
    json_t *log = json_loads(workplace_run(&place, "check . --format sarif").out, 0, NULL);
    const char *version = "", *rule = "", *uri = "";
    int line = 0;
    assert_int_equal(json_unpack(log, "{ss s[{s[{ss s[{s{s{ss} s{si}}}]}!]}]}", "version", &version, "runs", "results",
                                 "ruleId", &rule, "locations", "physicalLocation", "artifactLocation", "uri", &uri,
                                 "region", "startLine", &line),
                     0);
    assert_string_equal(str_format(*state, "%s %s %s %d", version, rule, uri, line).data,
                        "2.1.0 undeclared my%20shaders/b.cginc 2");
    json_decref(log);
}

static void json_is_utf8_whatever_the_file_is(void **state) {
    static const char *const runs[] = {"check a.shader --format json", "check a.shader --format sarif",
                                       "variants a.shader --format json"};
    Workplace place = workplace_create(*state);
    workplace_write(
        &place, "a.shader",
        STR("Shader \"\x95\x5C\" { SubShader { Pass { Name \"\x95\x5C\" } } Fallback \"\xB1\xED\xD5\x5C\" }"));
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const char *out = workplace_run(&place, runs[i]).out;
        json_t *value = json_loads(out, 0, NULL);
        if (!value) fail_msg("'%s' gave: %s", runs[i], out);
        json_decref(value);
    }
}

static void counts_variants(void **state) {
    Workplace place = with_shared_fault(*state);
    assert_string_equal(workplace_run(&place, "variants 'my shaders/one.shader'").out,
                        "SubShader 0, pass 0: 6 variants\n"
                        "  x 3    multi_compile _ A B  (my shaders/one.shader:1)\n"
                        "  x 2    shader_feature C  (my shaders/one.shader:2)\n"
                        "Total: 6, or 3 for each combination of shader_feature keywords in use\n");
    assert_holds(workplace_run(&place, "variants 'my shaders/one.shader' --format json").out,
                 "\"factor\": 3, \"keywords\": [\"A\", \"B\"]");
}

static void finds_includes_outside_a_project(void **state) {
    Workplace place = workplace_create(*state);
    workplace_write(&place, "kit/package.json", STR("{\"name\": \"com.kit\"}"));
    workplace_write(&place, "kit/Lib/a.cginc", STR(""));
    workplace_write(&place, "kit/Inner/package.json", STR("{\"name\": \"com.inner\"}"));
    write_shader(&place, "kit/Inner/a.shader",
                 "#include \"Packages/com.kit/Lib/a.cginc\"\n#include \"Assets/Lib/a.cginc\"");
    workplace_expect(&place, "check kit/Inner", 0, "1 of 1 file clean");
}

static void finds_includes_and_shaders_in_a_project(void **state) {
    static const char *const files[][2] = {
        {"game/ProjectSettings/ProjectVersion.txt", ""},
        {"game/Assets/Deep/Assets/decoy.txt", ""},
        {"game/Assets/Lib/Root.cginc", "#include \"BesideShader.cginc\""},
        {"game/Assets/Deep/BesideShader.cginc", ""},
        {"game/Assets/Deep/UnityCG.cginc", "#define OWN_COPY 1"},
        {"game/Assets/Lib/Base.shader", "// Shader \"No\"\nShader \"Game/Base\" { SubShader { Pass { Name \"P\" } } }"},
        {"game/Assets/Deep/User.shader", "Shader \"U\" { SubShader { UsePass \"Game/Base/P\" } Fallback \"Cached\" }"},
        {"game/Packages/folder/package.json", "\xEF\xBB\xBF{\"name\": \"com.embedded\"}"},
        {"game/Packages/folder/e.hlsl", ""},
        {"game/Packages/manifest.json", "{\"dependencies\": {\"com.linked\": \"file:../../linked\"}}"},
        {"game/Library/PackageCache/com.cached@1.2.3/c.hlsl", ""},
        {"game/Library/PackageCache/com.cached@1.2.3/c.shader", "Shader \"Cached\" { SubShader { } }"},
        {"linked/l.hlsl", ""},
        {".git/HEAD", ""},
        {"given/g.hlsl", ""},
        {"extra/x.cginc", ""},
    };
    Workplace place = workplace_create(*state);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        workplace_write(&place, files[i][0], str_from(files[i][1]));
    write_shader(
        &place, "game/Assets/Deep/a.shader",
        "#include \"Assets/Lib/Root.cginc\"\n#include \"/assets/LIB/root.cginc\"\n#include \"..\\Lib\\Root.cginc\"\n"
        "#include \"Packages/com.embedded/e.hlsl\"\n#include \"Packages/com.linked/l.hlsl\"\n#include "
        "\"Packages/com.cached/c.hlsl\"\n"
        "#include \"Packages/com.given/g.hlsl\"\n#include \"x.cginc\"\n#include \"autolight.cginc\"\n"
        "#include \"UnityCG.cginc\"\n#if !OWN_COPY\n#error\n#endif");
    assert_holds(workplace_run(&place, "check game/Assets/Deep -I extra --package com.given=given").err,
                 "2 of 2 files clean: 0 errors, 0 warnings");
    assert_holds(workplace_run(&place, "check game/Assets/Deep").err, "1 of 2 files clean: 2 errors");

    write_shader(&place, "absolute.shader",
                 str_format(*state, "#include \"%s/extra/x.cginc\"", place.folder.data).data);
    assert_holds(workplace_run(&place, "check absolute.shader").err, "[include-not-found]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(exits_and_sums_up),
        ARENA_TEST(prints_json_in_one_order),
        ARENA_TEST(prints_sarif),
        ARENA_TEST(json_is_utf8_whatever_the_file_is),
        ARENA_TEST(counts_variants),
        ARENA_TEST(finds_includes_outside_a_project),
        ARENA_TEST(finds_includes_and_shaders_in_a_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
