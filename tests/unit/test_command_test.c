// `penumbra test` as a user runs it.
#include "penumbra/test.h"
#include "assets/picture.h"
#include "base/path.h"
#include "base/system.h"
#include "support/device.h"
#include "support/program.h"

#include <sys/stat.h>

#define SHADER(color)                                                                                   \
    "Shader \"Paint\" { Properties { [Toggle(RED)] _Red (\"\", Float) = 1\n"                            \
    "[KeywordEnum(Dim, Bright)] _Blue (\"\", Float) = 0 }\n"                                            \
    "SubShader { Pass { CGPROGRAM\n#pragma vertex v\n#pragma fragment f\n#pragma multi_compile _ RED\n" \
    "#pragma multi_compile _BLUE_DIM _BLUE_BRIGHT\n"                                                    \
    "float4 v(float4 p : POSITION) : SV_POSITION { return float4(2 * p.xy, 0.5, 1); }\n"                \
    "float4 f() : SV_Target { float4 c = " color ";\n#if RED\nc.r = 1;\n#endif\n"                       \
    "#if _BLUE_BRIGHT\nc.b = 1;\n#endif\nreturn c; }\nENDCG\nCull Off } } }\n"
#define GREEN_BY_TIME SHADER("float4(0, _Time.y, 0, 1)")
#define SCENE(shader)                                                                                               \
    "size: [10, 10]\ncamera: {background: [0, 0, 0], position: [0, 0, -3]}\nmaterials: {m: {shader: " shader "}}\n" \
    "objects: [{mesh: quad, material: m}]\n"
#define REFERENCE "p/penumbra-references/sub/a.yaml.png"

static Workplace project(Arena *arena) {
    Workplace place = workplace_create(arena);
    workplace_write(&place, ".git/HEAD", STR(""));
    workplace_write(&place, "p/sub/Paint.shader", STR(GREEN_BY_TIME));
    workplace_write(&place, "p/sub/a.yaml", STR(SCENE("Paint.shader")));
    return place;
}

static Picture picture_at(const Workplace *place, const char *name) {
    Picture picture;
    assert_null(test_decode_picture(place->arena, workplace_read(place, name), &picture));
    return picture;
}

static void assert_color(const Workplace *place, const char *name, const uint8_t rgb[3]) {
    assert_memory_equal((uint8_t *)picture_at(place, name).pixels + (size_t)4 * 55, rgb, 3);
}

static ino_t inode_of(const Workplace *place, const char *name) {
    struct stat status;
    assert_int_equal(stat(path_join(place->arena, place->folder, str_from(name)).data, &status), 0);
    return status.st_ino;
}

static void print_and_count(const pn_diagnostic *diagnostic, void *count) {
    print_error("%s", diagnostic->text);
    ++*(size_t *)count;
}

// In this process, which knows what a Vulkan driver leaks by itself.
static void assert_topics_pass(pn_device device) {
    size_t diagnostics = 0;
    pn_context *context;
    assert_int_equal(pn_context_create(&(pn_context_desc){print_and_count, &diagnostics, device, 2}, &context), PN_OK);
    pn_status status = pn_test(context, "examples/topics", NULL);
    pn_context_destroy(context);
    assert_int_equal(status, PN_OK);
    assert_int_equal(diagnostics, 0);
}

static void the_topics_match_their_references_on_both_devices(void **state) {
    (void)state;
    assert_topics_pass(PN_DEVICE_CPU);
    if (test_prepare_vulkan()) assert_topics_pass(PN_DEVICE_VULKAN);
}

static void a_reference_is_stored_only_when_asked_and_found_from_anywhere(void **state) {
    Workplace place = project(*state);
    workplace_expect(&place, "test p", 1, "[no-reference]");
    assert_int_equal(system_list_folder(*state, path_join(*state, place.folder, STR("p")).data).count, 1);
    workplace_expect(&place, "test p --update", 0, "Stored " REFERENCE);
    ino_t inode = inode_of(&place, REFERENCE);
    static const char *const inputs[] = {".", "./p/", "p/sub", "p/sub/a.yaml", "\"$PWD/p/sub/..\""};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        assert_string_equal(workplace_expect(&place, str_format(*state, "test %s --update", inputs[i]).data, 0, "").err,
                            "1 test: 1 passed, 0 failed, 0 stored\n");
    assert_int_equal(inode_of(&place, REFERENCE), inode);
    workplace_expect(&(Workplace){*state, path_join(*state, place.folder, STR("p/sub"))}, "test .", 0, "1 passed");
    workplace_expect(&place, "test p --references elsewhere --update", 0, "Stored elsewhere/sub/a.yaml.png");
    workplace_expect(&place, "test p --time 0.5", 1, "in 100 pixels (100%), by up to 128");
    workplace_expect(&place, "test p --size 8x8", 1, "the picture is 8x8, but");
}

static void tolerances_are_exact(void **state) {
    Workplace place = project(*state);
    workplace_expect(&place, "test p --update", 0, "");
    Picture picture = picture_at(&place, REFERENCE);
    for (size_t i = 0; i < 3; i++)
        ((uint8_t *)picture.pixels)[4 * i + 1] += i ? 5 : 9;
    Str bytes;
    assert_null(picture_encode(*state, &picture, PICTURE_PNG, &bytes));
    workplace_write(&place, REFERENCE, bytes);
    assert_holds(workplace_expect(&place, "test p --format json", 1, "").out,
                 "\"differs\", \"compared_pixels\": 100, \"differing_pixels\": 3, \"largest_difference\": 9");
    workplace_expect(&place, "test p --tolerance 9", 0, "");
    workplace_expect(&place, "test p --tolerance 8", 1, "in 1 pixel (1%)");
    workplace_expect(&place, "test p --max-differing 3", 0, "");
    workplace_write(&place, "penumbra-test.yaml", STR("tolerance: 5\nmaxDiffering: 1\nvulkan: {tolerance: 0}"));
    workplace_expect(&place, "test p", 0, "");
    workplace_expect(&place, "test p --max-differing 0.99", 1, "");
}

static void faults_name_their_cause_and_are_never_stored(void **state) {
    static const char *const references[][2] = {{"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
                                                {"\x89PNG\n\x1A\n", "line ends"},
                                                {"\x89PNG\r\n\x1A\nIHDR", "[bad-reference]"},
                                                {"", "it is empty"}};
    Workplace place = project(*state);
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        workplace_write(&place, REFERENCE, str_from(references[i][0]));
        workplace_expect(&place, "test p", 1, references[i][1]);
    }
    workplace_write(&place, "p/sub/Paint.shader", STR(SHADER("undeclared")));
    workplace_expect(&place, "test p --update", 1, "0 passed, 1 failed, 0 stored");
    assert_int_equal(workplace_read(&place, REFERENCE).length, 0);
    workplace_write(&place, "p/sub/Paint.shader", STR(GREEN_BY_TIME));
    workplace_expect(&place, "test p --update", 0, "1 stored");
    workplace_expect(&place, "test p --set _Red", 2, "NAME=VALUE");
    workplace_expect(&place, "test p --matrix A,../B", 2, "is no keyword");
    workplace_expect(&place, "test p --junit p", 3, "[cannot-write]");
}

static void only_scenes_and_materials_are_tested_unasked(void **state) {
    Workplace place = workplace_create(*state);
    workplace_write(&place, ".git/HEAD", STR(""));
    workplace_write(&place, "p/workflow.yml", STR("on: push\njobs: {}\n"));
    workplace_write(&place, "p/template.yaml", STR("apiVersion: v1\nkind: Template\nobjects: []\n"));
    workplace_write(&place, "p/effect.yaml", STR("shader: Paint.shader\nparameters: {}\n"));
    workplace_write(&place, "p/unity.yaml", STR("%YAML 1.1\n--- !u!21 &1\nMaterial:\n  m_Name: x\n"));
    workplace_expect(&place, "test p", 1, "[nothing-to-test]");
    workplace_write(&place, "p/Paint.shader", STR(GREEN_BY_TIME));
    workplace_expect(&place, "test p --update --size 8x8", 0, "Paint.shader.png");
    workplace_write(&place, "p/Other.shader", STR(GREEN_BY_TIME));
    workplace_write(&place, "p/torn.yaml", STR("camera: {}\nobjects: [{mesh: cube\n"));
    assert_holds(workplace_expect(&place, "test p --size 8x8", 1, "[yaml-syntax]").err, "2 tests: 1 passed, 1 failed");
    workplace_expect(&place, "test p --size 8x8 --shaders", 1, "3 tests");
}

static void a_matrix_overrides_the_materials_keywords(void **state) {
    Workplace place = project(*state);
    workplace_write(&place, "p/Drafts/b.yaml", STR(SCENE("none")));
    workplace_write(
        &place, "p/penumbra-test.yaml",
        STR("exclude: [Drafts/]\nfiles:\n  '*.yaml': {matrix: [RED, [_, _BLUE_BRIGHT]], times: [0, 0.2]}\n"));
    workplace_expect(&place, "test p --update", 0, "8 stored");
    assert_color(&place, "p/penumbra-references/sub/a.yaml@t=0.png", (uint8_t[]){0, 0, 0});
    assert_color(&place, "p/penumbra-references/sub/a.yaml@RED,t=0.2.png", (uint8_t[]){255, 51, 0});
    assert_color(&place, "p/penumbra-references/sub/a.yaml@RED+_BLUE_BRIGHT,t=0.png", (uint8_t[]){255, 0, 255});
    workplace_expect(&place, "test p/sub --set _Red=0", 0, "8 passed");
    workplace_expect(&place, "test p/sub/a.yaml --matrix RED", 0, "@_BLUE_BRIGHT,t=0.png: warning");
    workplace_expect(&place, "test p --matrix READ", 1, "[unused-keyword]");
    workplace_write(&place, "p/penumbra-references/gone.mat.png", STR(""));
    workplace_expect(&place, "test .", 0, "gone.mat.png: warning");
    assert_null(strstr(workplace_expect(&place, "test p/sub", 0, "").err, "warning"));
    workplace_expect(&place, "test p --frames 3 --fps 5 --matrix _ --update --references last", 0, "");
    assert_color(&place, "last/sub/a.yaml@t=0.2.png", (uint8_t[]){255, 153, 0});
}

static void the_last_rule_that_matches_has_the_word(void **state) {
    static const struct {
        const char *files;
        uint32_t width;
    } cases[] = {{"{sub/a.yaml: {size: [1, 1]}, '*': {size: [2, 2]}}", 2},
                 {"{'s*': {size: [2, 2]}, sub/a.yaml: {size: [1, 1]}, ./sub/: {size: [3, 3]}}", 3}};
    Workplace place = project(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workplace_write(&place, "p/penumbra-test.yaml", str_format(*state, "files: %s", cases[i].files));
        workplace_expect(&place, "test p --update", 0, "1 stored");
        assert_int_equal(picture_at(&place, REFERENCE).width, cases[i].width);
    }
}

static void faulty_settings_stop_the_run(void **state) {
    static const char *const cases[][2] = {
        {"tolerence: 1", "did you mean 'tolerance'"},
        {"files: {sub/a.yaml: {exclude: []}}", "[unknown-key]"},
        {"files: {sub/b.yaml: {}}", "no file or folder 'sub/b.yaml'"},
        {"matrix: [[A, B], [B, C]]", "has 'B' twice"},
        {"matrix: [[]]", "a keyword"},
        {"times: [1, 1.0]", "twice"},
        {"maxDiffering: 101", "percentage"},
        {"matrix: [A, B, C, D, E, F, G, H, I, J, K]", "limit of 1024"},
    };
    Workplace place = project(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workplace_write(&place, "p/penumbra-test.yaml", str_from(cases[i][0]));
        assert_null(strstr(workplace_expect(&place, "test p --update", 1, cases[i][1]).err, "Stored"));
    }
}

static void names_stay_text_in_every_format(void **state) {
    Workplace place = project(*state);
    workplace_write(&place, "p/<b>&\"\x01\xEF\xBF\xBF,:%\n.yaml", STR(SCENE("sub/Paint.shader")));
    workplace_expect(&place, "test p --update", 0, "2 stored");
    Outcome outcome = workplace_expect(&place, "test p --time 1 --report out --junit junit.xml --format github", 1, "");
    assert_holds(outcome.out, "::error file=p/<b>&\"?\xEF\xBF\xBF%2C%3A%25%0A.yaml,title=picture-differs::p/<b>");
    assert_holds(outcome.out, ",:%25?.yaml: error");
    const char *page = workplace_read(&place, "out/index.html").data, *xml = workplace_read(&place, "junit.xml").data;
    assert_holds(page, "2 tests: 0 passed, 2 failed");
    assert_holds(xml, "tests=\"2\" failures=\"2\" errors=\"0\"");
    assert_holds(xml, "name=\"&#60;b&#62;&#38;&#34;&#xFFFD;&#xFFFD;,:%");
    assert_false(strstr(page, "<b>") || strstr(xml, "<b>"));
    assert_holds(page, "src=\"pictures/a.difference.png\"");
    assert_color(&place, "out/pictures/a.expected.png", (uint8_t[]){255, 0, 0});
    assert_color(&place, "out/pictures/a.actual.png", (uint8_t[]){255, 255, 0});
    assert_color(&place, "out/pictures/a.difference.png", (uint8_t[]){255, 255, 0});
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(a_reference_is_stored_only_when_asked_and_found_from_anywhere),
                                       ARENA_TEST(tolerances_are_exact),
                                       ARENA_TEST(faults_name_their_cause_and_are_never_stored),
                                       ARENA_TEST(only_scenes_and_materials_are_tested_unasked),
                                       ARENA_TEST(a_matrix_overrides_the_materials_keywords),
                                       ARENA_TEST(the_last_rule_that_matches_has_the_word),
                                       ARENA_TEST(faulty_settings_stop_the_run),
                                       ARENA_TEST(names_stay_text_in_every_format),
                                       cmocka_unit_test(the_topics_match_their_references_on_both_devices)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
