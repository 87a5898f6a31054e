// `penumbra render` and `penumbra bench`, as a user runs them.
#include "assets/picture.h"
#include "base/system.h"
#include "support/program.h"

#include <stdlib.h>

static const char paint_shader[] = "Shader \"Test/Paint\" {\n"
                                   "Properties { _Color (\"\", Color) = (1, 0, 0, .2) _T (\"\", 2D) = \"white\" {} }\n"
                                   "SubShader { Pass { CGPROGRAM\n"
                                   "#pragma vertex vert_img\n"
                                   "#pragma fragment frag\n"
                                   "#pragma multi_compile _ DARK\n"
                                   "#include \"UnityCG.cginc\"\n"
                                   "float4 _Color, _Added; sampler2D _T;\n"
                                   "float4 frag(v2f_img i) : SV_Target {\n"
                                   "#if DARK\n"
                                   "return darkness;\n"
                                   "#endif\n"
                                   "return _Color * tex2D(_T, i.uv) + _Added + float4(0, 0, _Time.y, 0); }\n"
                                   "ENDCG } } }\n";

static Workplace with_inputs(Arena *arena) {
    Workplace place = workplace_create(arena);
    Str green;
    assert_null(picture_encode(arena, &(Picture){1, 1, 3, false, (uint8_t[]){0, 102, 0}}, PICTURE_PNG, &green));
    workplace_write(&place, "a,b.png", green);
    workplace_write(&place, "paint.shader", str_from(paint_shader));
    workplace_write(&place, "bad.yaml", STR("size: [8, 8]\ncamra: {}\n"));
    workplace_write(&place, "wall.mat", STR("%YAML 1.1\n"));
    workplace_write(&place, "scenes/one.yaml",
                    STR("size: [12, 8]\ncamera: {position: [0, 0, -1]}\nmaterials: {m: {shader: ../Paint.shader}}\n"
                        "objects: [{mesh: quad, material: m}]\n"));
    return place;
}

// As 0xRRGGBBAA.
static uint32_t middle_pixel(const Workplace *place, const char *name) {
    Picture picture;
    assert_null(test_decode_picture(place->arena, workplace_read(place, name), &picture));
    const uint8_t *at =
        (uint8_t *)picture.pixels + ((size_t)picture.height / 2 * picture.width + picture.width / 2) * 4;
    return (uint32_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
}

static void options_reach_the_picture(void **state) {
    static const struct {
        const char *arguments;
        uint32_t pixel;
    } runs[] = {
        {"paint.shader", 0xFF0000FF},
        {"scenes/one.yaml --alpha", 0xFF000033},
        {"scenes/one.yaml --set '_Color=#336699' --threads=3", 0x336699FF},
        {"paint.shader --size 9x5 --mesh cube --set _Color=1,1,1 --set _T=a,b.png", 0x006600FF},
        {"scenes/one.yaml --global _Added=0,0.4,0,0 --time 0.2", 0xFF6633FF},
        {"scenes/one.yaml --color-space linear --time 0.2159", 0xFF0080FF},
        {"scenes/one.yaml --set _Color=0,0,0 --device cpu --path vertexlit", 0x000000FF},
    };
    Workplace place = with_inputs(*state);
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Outcome outcome = workplace_run(&place, str_format(*state, "render %s -o out.png", runs[i].arguments).data);
        assert_string_equal(outcome.err, "");
        assert_int_equal(outcome.status, 0);
        assert_int_equal(middle_pixel(&place, "out.png"), runs[i].pixel);
    }
}

static void every_format_and_numbered_frames_are_written(void **state) {
    Workplace place = with_inputs(*state);
    assert_int_equal(workplace_run(&place, "render scenes/one.yaml -o out.JPG").status, 0);
    assert_true(str_starts_with(workplace_read(&place, "out.JPG"), "\xFF\xD8"));
    assert_int_equal(workplace_run(&place, "render scenes/one.yaml -o out.exr").status, 0);
    assert_true(str_starts_with(workplace_read(&place, "out.exr"), "v/1\x01"));
    assert_int_equal(workplace_run(&place, "render scenes/one.yaml --frames 3 --fps 5 -o %s%02d.png").status, 0);
    assert_int_equal(middle_pixel(&place, "%s00.png"), 0xFF0000FF);
    assert_int_equal(middle_pixel(&place, "%s02.png"), 0xFF0066FF);
    assert_null(workplace_read(&place, "%s03.png").data);
}

static void a_broken_shader_is_magenta_with_status_1(void **state) {
    Workplace place = with_inputs(*state);
    Outcome outcome = workplace_run(&place, "render paint.shader --size 8x8 --keyword DARK -o out.png");
    assert_int_equal(outcome.status, 1);
    assert_holds(outcome.err, "paint.shader:11:8: error: ");
    assert_holds(outcome.err, "| return darkness;\n      |        ^~~~~~~~\n");
    assert_int_equal(middle_pixel(&place, "out.png"), 0xFF00FFFF);
    outcome = workplace_run(&place, "render paint.shader --size 8x8 --keyword DARK -o out.png --format json");
    assert_holds(outcome.out, "\"file\": \"paint.shader\", \"line\": 11, \"column\": 8, \"severity\": \"error\"");
    assert_holds(outcome.out, "\"keywords\": [\"DARK\"]");
}

static void a_failure_has_its_status_and_leaves_the_old_picture(void **state) {
    static const struct {
        const char *arguments;
        int status;
        const char *message;
    } runs[] = {
        {"", 2, "Usage: penumbra COMMAND"},
        {"rendre paint.shader", 2, "unknown command 'rendre'"},
        {"render paint.shader", 2, "no output"},
        {"render -o out.png", 2, "no input"},
        {"render paint.shader bad.yaml -o out.png", 2, "'bad.yaml' is a second"},
        {"render paint.shader -o", 2, "-o needs a value"},
        {"render paint.shader -o out.bmp", 2, ".png, .jpg or .exr"},
        {"render paint.shader -o out.png --sise 4x4", 2, "unknown option '--sise'"},
        {"render paint.shader -o out.png --size 4", 2, "WIDTHxHEIGHT"},
        {"render paint.shader -o out.png --size 99999x1", 2, "16384"},
        {"render paint.shader -o out.png --threads 0", 2, "whole number"},
        {"render paint.shader -o out.png --time nan", 2, "--time takes a number"},
        {"render paint.shader -o out.png --background nan,0,0", 2, "three or four numbers"},
        {"render paint.shader -o out.png --color-space srgb", 2, "gamma or linear"},
        {"render paint.shader -o out.png --set _Color", 2, "NAME=VALUE"},
        {"render paint.shader -o out.png --frames 2", 2, "frame%04d.png"},
        {"render paint.shader -o out.png -I nowhere", 2, "'nowhere' is not a folder"},
        {"render scenes/one.yaml -o out.png --mesh cube", 2, "names its own meshes"},
        {"render gone.shader -o out.png", 1, "cannot read 'gone.shader'"},
        {"render bad.yaml -o out.png", 1, "bad.yaml:2:1: error: unknown key 'camra'; did you mean 'camera'?"},
        {"render paint.shader -o out.png --mesh shpere", 1, "did you mean 'sphere'?"},
        {"render paint.shader -o out.png --set _Color=0.5", 1, "takes a colour"},
        {"render paint.shader -o out.png --set _T=gone.png", 1, "cannot read 'gone.png'"},
        {"render wall.mat -o out.png", 1, "[bad-unity-file]"},
        {"render paint.shader -o out.png --preset unity", 2, "unity-preview"},
        {"render paint.shader -o out.png --device metal", 2, "cpu or vulkan"},
        {"render scenes/one.yaml -o gone/out.png", 3, "cannot write 'gone/out.png'"},
        {"bench scenes/one.yaml --frames 1 >/dev/full", 3, "cannot write to standard output"},
    };
    Workplace place = with_inputs(*state);
    workplace_write(&place, "out.png", STR("old"));
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        workplace_expect(&place, runs[i].arguments, runs[i].status, runs[i].message);
        assert_string_equal(workplace_read(&place, "out.png").data, "old");
    }
}

static void help_and_version_go_to_standard_output(void **state) {
    Workplace place = workplace_create(*state);
    assert_holds(workplace_run(&place, "--help").out, "  bench ");
    assert_holds(workplace_run(&place, "help bench").out, "--frames N");
    Outcome help = workplace_run(&place, "render --help"), version = workplace_run(&place, "--version");
    assert_holds(help.out, "--set NAME=VALUE");
    assert_string_equal(version.out, "penumbra " PENUMBRA_VERSION "\n");
    assert_true(help.status == 0 && version.status == 0);
}

static void bench_prints_one_object(void **state) {
    Workplace place = with_inputs(*state);
    Outcome outcome =
        workplace_run(&place, "bench scenes/one.yaml --frames 3 --format json --set _Colour=1 --background 0,0,0");
    assert_int_equal(outcome.status, 0);
    assert_holds(outcome.err, "did you mean '_Color'? [unused-value]");
    assert_true(str_starts_with(str_from(outcome.out), "{\"frame_ms\": "));
    assert_true(strtod(strchr(outcome.out, ' '), NULL) > 0);
    assert_holds(outcome.out,
                 "\"frames\": 3, \"width\": 12, \"height\": 8, \"objects\": 1, \"draws\": 1, \"triangles\": 2, ");
    // The quad covers 6 by 6 of the 96 pixels.
    assert_holds(outcome.out, "\"batches\": 0, \"overdraw\": 0.375}\n");
    assert_holds(workplace_run(&place, "bench scenes/one.yaml").out, "median");
}

static void the_examples_draw_without_a_message(void **state) {
    Workplace place = workplace_create(*state);
    Str examples = system_real_path(*state, "examples");
    static const char *const names[] = {"demo/scene.yaml", "materials/Glass.mat"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Str input = str_format(*state, "%s/%s", examples.data, names[i]);
        Outcome outcome =
            workplace_run(&place, str_format(*state, "render '%s' --size 64x36 -o out.png", input.data).data);
        assert_string_equal(outcome.err, "");
        assert_int_equal(outcome.status, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(options_reach_the_picture),
        ARENA_TEST(every_format_and_numbered_frames_are_written),
        ARENA_TEST(a_broken_shader_is_magenta_with_status_1),
        ARENA_TEST(a_failure_has_its_status_and_leaves_the_old_picture),
        ARENA_TEST(help_and_version_go_to_standard_output),
        ARENA_TEST(bench_prints_one_object),
        ARENA_TEST(the_examples_draw_without_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
