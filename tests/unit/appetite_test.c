// Small inputs that ask for huge or endless work are refused by name, and the cache survives accidents.
#include "base/system.h"
#include "support/program.h"
#include "support/tool.h"

static Str shader_of(Arena *arena, const char *before_pass, const char *globals, const char *body) {
    return str_format(arena,
                      "Shader \"S\" { SubShader { %s Pass { CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n"
                      "float4 vert(float4 v : POSITION) : SV_POSITION { return UnityObjectToClipPos(v); }\n"
                      "float4 frag(float4 p : SV_POSITION) : SV_Target {\n%s\n%s }\nENDCG } } }\n",
                      before_pass, globals, body);
}

static void assert_refused(const Workplace *place, const char *arguments, const char *message) {
    Outcome outcome = workplace_run(place, arguments);
    assert_holds(outcome.err, message);
    assert_int_equal(outcome.status, 1);
}

static void a_frame_is_refused_before_it_is_drawn(void **state) {
    Arena *arena = *state;
    const struct {
        const char *scene, *message;
    } cases[] = {
        {str_format(arena, "cameras:\n%s", test_repeated(arena, "- {depth: @}\n", 1025)).data, "1024 cameras"},
        {str_format(arena, "reflectionProbes:\n%s", test_repeated(arena, "- {resolution: 2048}\n", 3)).data,
         "texels for its reflection probes"},
        {"renderTextures: {big: {size: [16384, 16384], format: ARGBFloat, antiAliasing: 8}}\n"
         "cameras: [{targetTexture: big}, {}]\n",
         "8192 MiB for its picture, render textures and shadow maps"},
        {"materials: {m: {shader: grab.shader}}\n"
         "objects: [{mesh: quad, material: m, repeat: {count: 4097, step: [0, 0, 0.01]}}]\n",
         "4096 grabs"},
        {str_format(arena, "lights: [&l {type: point, shadows: hard}%s]\n", test_repeated(arena, ", *l", 32768)).data,
         "4194304 draws"},
        {str_format(arena, "renderTextures: {big: {size: [4096, 4096]}}\ncameras:\n- {}\n%s",
                    test_repeated(arena, "- {targetTexture: big, effects: [motion-blur]}\n", 128))
             .data,
         "8192 MiB"},
        {"materials: {m: {shader: Unlit/Color}}\n"
         "objects: [{mesh: {vertexCount: 600000}, material: m, repeat: {count: 22000, step: [0, 0, 0]}}]\n",
         "4096 million triangles"},
    };
    Workplace place = workplace_create(arena);
    workplace_write(&place, "grab.shader", shader_of(arena, "GrabPass {}", "", "return 1;"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workplace_write(&place, "s.yaml", str_from(cases[i].scene));
        assert_refused(&place, "render s.yaml --size 4x4 -o out.png", cases[i].message);
        assert_null(workplace_read(&place, "out.png").data);
    }
}

static void pictures_are_measured_before_any_is_decoded(void **state) {
    Arena *arena = *state;
    Workplace place = workplace_create(arena);
    // The header of a TGA file of 16384 pixels a side.
    workplace_write(&place, "a.tga", STR("\0\0\2\0\0\0\0\0\0\0\0\0\0\x40\0\x40\x18\0"));
    workplace_write(
        &place, "s.yaml",
        str_format(arena, "globals: {_T: {shape: array, texture: [%s]}}\n", test_repeated(arena, "a.tga, ", 9)));
    assert_refused(&place, "render s.yaml -o out.png", "2048 million texels");
}

static void huge_source_text_is_not_lexed(void **state) {
    Workplace place = workplace_create(*state);
    workplace_write(&place, "s.shader", shader_of(*state, "", "#include \"a.cginc\"", "return 1;"));
    assert_tool_passes(*state, place.folder, "truncate -s 33M a.cginc");
    assert_refused(&place, "check s.shader", "32 MiB");
}

static void a_large_program_still_compiles(void **state) {
    Workplace place = workplace_create(*state);
    const char *macros = "#define TEN(x) x x x x x x x x x x\n#define NONE\n#define A TEN(NONE)";
    const char *globals =
        str_format(*state, "%s\n%s", macros, test_repeated(*state, "A A A A A A A A A A\n", 8000)).data;
    workplace_write(&place, "s.shader", shader_of(*state, "", globals, "return unknown;"));
    assert_refused(&place, "check s.shader --variants default", "'unknown'");
}

static void a_loop_without_an_exit_is_stopped_at_its_line(void **state) {
    static const char *const bodies[] = {"float s = 0; while (true) s += 1; return s;", "for (;;) {} return 1;",
                                         "int i = 0; while (i < 9) p += 1; return p;"};
    Workplace place = workplace_create(*state);
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        workplace_write(&place, "s.shader", shader_of(*state, "", "", bodies[i]));
        assert_refused(&place, "render s.shader --size 8x8 --background 0,0,0 -o out.png", "s.shader:7:");
        assert_holds(workplace_read(&place, ".err").data, "[endless-loop]");
    }
}

#define RENDER "\"$PENUMBRA\" render s.shader --size 64x64 --background 0,0,0 -o "

static void a_shared_or_damaged_cache_changes_no_picture(void **state) {
    Workplace place = workplace_create(*state);
    workplace_write(&place, "s.shader", shader_of(*state, "", "", "return frac(p * 0.37);"));
    assert_tool_passes(*state, place.folder,
                       "export XDG_CACHE_HOME=\"$PWD/cache\"; " RENDER "a.png & " RENDER "b.png && wait $! && "
                       "cmp a.png b.png && set -- cache/penumbra/*.kernel && cp \"$1\" whole && "
                       "printf damage | dd of=\"$1\" bs=1 seek=80 conv=notrunc && " RENDER "c.png && "
                       "cmp a.png c.png && cmp \"$1\" whole");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_frame_is_refused_before_it_is_drawn),
        ARENA_TEST(pictures_are_measured_before_any_is_decoded),
        ARENA_TEST(huge_source_text_is_not_lexed),
        ARENA_TEST(a_large_program_still_compiles),
        ARENA_TEST(a_loop_without_an_exit_is_stopped_at_its_line),
        ARENA_TEST(a_shared_or_damaged_cache_changes_no_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
