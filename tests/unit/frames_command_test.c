// `penumbra blit`, and the frames, shards and cameras of `penumbra render`, as a user runs them.
#include "support/program.h"
#include "support/scene_files.h"

static const char passes_shader[] =
    "Shader \"Test/Passes\" { Properties { _MainTex (\"\", 2D) = \"\" {} _Tint (\"\", Color) = (1, 1, 1, 1) }\n"
    "CGINCLUDE\n#include \"UnityCG.cginc\"\nsampler2D _MainTex; float4 _Tint;\n"
    "float4 same(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv) * _Tint; }\n"
    "float4 place(v2f_img i) : SV_Target { return float4(0, 0, i.uv.y > 0.5, 0) + _Time.y; }\nENDCG\n"
    "SubShader { Cull Off ZTest Always\n"
    "Pass { Name \"Same\" CGPROGRAM\n#pragma vertex vert_img\n#pragma fragment same\nENDCG }\n"
    "Pass { ColorMask B CGPROGRAM\n#pragma vertex vert_img\n#pragma fragment place\nENDCG } } }\n";

#define STAGE                                                                                                  \
    "size: [8, 8]\nmaterials: {m: {shader: Unlit/Color, properties: {_Color: {keys: {0: [0, 0, 0], 1: [1, 0, " \
    "0]}}}}}\n"
#define VIEW "position: [0, 0, -5], orthographicSize: 4, background: [0, 0, 1]"

static Workplace with_inputs(Arena *arena) {
    Workplace place = workplace_create(arena);
    workplace_write(&place, "in.png", encoded_picture(arena, gradient_picture(arena, 37, 11, 4), PICTURE_PNG));
    workplace_write(&place, "passes.shader", str_from(passes_shader));
    workplace_write(&place, "dim.yaml",
                    STR("parameters: {tint: [1, 1, 1]}\nshader: passes.shader\npass: 0\nproperties: {_Tint: $tint}"));
    workplace_write(&place, "fade.yaml",
                    STR(STAGE "objects: [{mesh: cube, material: m, scale: [4, 4, 4]}]\ncamera: {" VIEW "}"));
    workplace_write(&place, "trail.yaml",
                    STR(STAGE "objects: [{mesh: cube, material: m, scale: [4, 4, 4]}]\ncamera: {" VIEW
                              ", effects: [motion-blur]}"));
    workplace_write(&place, "two.yaml",
                    STR(STAGE "objects: [{mesh: quad, material: m, scale: [4, 4, 4]}]\n"
                              "cameras: [{" VIEW "}, {name: Side, background: {keys: {0: [0, 0, 0], 1: [0, 1, 0]}}, "
                              "position: [9, 9, 9], rect: [0, 0, 0.1, 0.1]}]"));
    return place;
}

static void run_well(const Workplace *place, const char *arguments) {
    Outcome outcome = workplace_run(place, arguments);
    assert_string_equal(outcome.err, "");
    assert_int_equal(outcome.status, 0);
}

static Picture picture_in(const Workplace *place, const char *name) {
    Picture picture;
    assert_null(test_decode_picture(place->arena, workplace_read(place, name), &picture));
    return picture;
}

static void assert_pixel(const Workplace *place, const char *name, size_t x, size_t y, const uint8_t rgb[3]) {
    Picture picture = picture_in(place, name);
    assert_memory_equal((uint8_t *)picture.pixels + (y * picture.width + x) * 4, rgb, 3);
}

static void assert_same_picture(const Workplace *place, const char *name, const char *other) {
    Picture a = picture_in(place, name), b = picture_in(place, other);
    assert_true(a.width == b.width && a.height == b.height && a.is_float == b.is_float);
    assert_memory_equal(a.pixels, b.pixels, (size_t)a.width * a.height * 4 * (a.is_float ? sizeof(float) : 1));
}

static void an_identity_gives_the_picture_back(void **state) {
    Workplace place = with_inputs(*state);
    run_well(&place, "blit passes.shader in.png --pass same -o out.png");
    assert_same_picture(&place, "in.png", "out.png");
    run_well(&place, "blit passes.shader in.png --pass 0 --color-space linear -o out.png");
    assert_same_picture(&place, "in.png", "out.png");
    float light[] = {40, 0.5f, -1, 1, 0.25f, 2, 3, 1};
    workplace_write(&place, "in.exr", encoded_picture(*state, (Picture){1, 2, 4, true, light}, PICTURE_EXR));
    run_well(&place, "blit passes.shader in.exr --pass 0 -o out.exr");
    assert_same_picture(&place, "in.exr", "out.exr");
}

// The picture's top left pixel is (0, 40, 80), and its bottom left (20, 60, 100).
static void passes_values_and_names_reach_the_effect(void **state) {
    Workplace place = with_inputs(*state);
    run_well(&place, "blit passes.shader in.png --set _Tint=1,0.5,1 --time 0.2 -o out.png");
    assert_pixel(&place, "out.png", 0, 0, (uint8_t[]){0, 20, 255});
    assert_pixel(&place, "out.png", 0, 10, (uint8_t[]){20, 30, 51});
    run_well(&place, "blit dim.yaml in.png --set tint=0.5,0.5,0.5 -o out.png");
    assert_pixel(&place, "out.png", 0, 10, (uint8_t[]){10, 30, 50});
    run_well(&place, "blit Brightness in.png --set brightness=2 -o out.png");
    assert_pixel(&place, "out.png", 0, 10, (uint8_t[]){40, 120, 200});
    assert_holds(workplace_run(&place, "blit --list").out, "threshold=0.8");
}

static void shards_write_what_one_run_does(void **state) {
    Workplace place = with_inputs(*state);
    static const char *const scenes[] = {"fade.yaml --turntable", "trail.yaml"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        run_well(&place, str_format(*state, "render %s --frames 5 --fps 5 -o all%%d.png", scenes[i]).data);
        for (int shard = 1; shard <= 3; shard++)
            run_well(&place, str_format(*state, "render %s --frames 5 --fps 5 --shard %d/3 -o %d-%%d.png", scenes[i],
                                        shard, shard)
                                 .data);
        for (int frame = 0; frame < 5; frame++) {
            for (int shard = 1; shard <= 3; shard++) {
                Str own = workplace_read(&place, str_format(*state, "%d-%d.png", shard, frame).data);
                Str whole = workplace_read(&place, str_format(*state, "all%d.png", frame).data);
                assert_true(shard == frame / 2 + 1 ? str_equal(own, whole) : !own.data);
            }
        }
    }
    // Half of 0.4, and half of the frame before: half of 0.2.
    Picture picture = picture_in(&place, "all2.png");
    assert_in_range(((uint8_t *)picture.pixels)[(size_t)(4 * 8 + 4) * 4], 63, 64);
}

static void a_turntable_sees_a_quad_from_behind(void **state) {
    Workplace place = with_inputs(*state);
    run_well(&place, "render two.yaml --turntable --frames 6 --time 1 -o %d.png");
    assert_pixel(&place, "0.png", 2, 4, (uint8_t[]){255, 0, 0});
    // At 60 degrees it is half as wide.
    assert_pixel(&place, "1.png", 2, 4, (uint8_t[]){0, 0, 255});
    assert_pixel(&place, "1.png", 3, 4, (uint8_t[]){255, 0, 0});
    assert_pixel(&place, "3.png", 3, 4, (uint8_t[]){0, 0, 255});
}

static void a_camera_is_picked_by_name_and_keeps_its_keys(void **state) {
    Workplace place = with_inputs(*state);
    run_well(&place, "render two.yaml --camera side --frames 3 --fps 5 -o %d.png");
    assert_pixel(&place, "2.png", 4, 4, (uint8_t[]){0, 102, 0});
}

static void an_animation_has_each_frame_and_its_duration(void **state) {
    enum { DURATION_AT = 20 }; // in an ANMF chunk
    Workplace place = with_inputs(*state);
    run_well(&place, "render fade.yaml --frames 3 --fps 30 -o out.webp");
    Str rest = workplace_read(&place, "out.webp");
    assert_true(str_starts_with(rest, "RIFF"));
    uint8_t durations[4] = {0};
    const char *chunk;
    for (size_t i = 0; i < COUNT_OF(durations) && (chunk = memmem(rest.data, rest.length, "ANMF", 4)); i++) {
        durations[i] = chunk[DURATION_AT];
        rest = str_slice(rest, chunk + 4 - rest.data, rest.length);
    }
    assert_memory_equal(durations, ((uint8_t[]){33, 34, 33, 0}), sizeof durations);
}

static void a_failure_has_its_status_and_writes_nothing(void **state) {
    static const struct {
        const char *arguments;
        int status;
        const char *message;
    } runs[] = {
        {"blit bloom -o out.png", 2, "and then a picture"},
        {"blit blom in.png -o out.png", 1, "did you mean 'bloom'?"},
        {"blit bloom gone.png -o out.png", 1, "cannot read 'gone.png'"},
        {"blit bloom in.png --set sigm=1 -o out.png", 1, "did you mean 'sigma'?"},
        {"blit bloom in.png --pass 1 -o out.png", 2, "pass can be picked"},
        {"blit passes.shader in.png --pass 2 -o out.png", 1, "no pass 2"},
        {"blit depth-of-field in.png -o out.png", 1, "needs depth, which a picture lacks"},
        {"render two.yaml --camera Top -o out.png", 2, "the scene has 'Main Camera', 'Side'"},
        {"render fade.yaml --msaa 3 -o out.png", 2, "1, 2, 4 or 8"},
        {"render fade.yaml --shard 0/2 -o out.png", 2, "I from 1 to N"},
        {"render fade.yaml --frames 2 --shard 1/2 -o out.webp", 2, "with --shard"},
        {"render fade.yaml --frames 9 -o gone/out.webp", 3, "cannot write 'gone/out.webp'"},
        {"render fade.yaml --frames 9 -o gone/%d.png", 3, "cannot write 'gone/0.png'"},
    };
    Workplace place = with_inputs(*state);
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        workplace_expect(&place, runs[i].arguments, runs[i].status, runs[i].message);
        assert_null(workplace_read(&place, "out.png").data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(an_identity_gives_the_picture_back),
        ARENA_TEST(passes_values_and_names_reach_the_effect),
        ARENA_TEST(shards_write_what_one_run_does),
        ARENA_TEST(a_turntable_sees_a_quad_from_behind),
        ARENA_TEST(a_camera_is_picked_by_name_and_keeps_its_keys),
        ARENA_TEST(an_animation_has_each_frame_and_its_duration),
        ARENA_TEST(a_failure_has_its_status_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
