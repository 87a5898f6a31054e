// The frame and pixel debuggers, on the scenes of tests/debugger.
#include "assets/picture.h"
#include "base/system.h"
#include "support/debugger.h"
#include "support/program.h"

#include <math.h>

#define FOLDER "tests/debugger/"

enum { GHOST_DRAW = 6 };

typedef struct Bench {
    Arena *arena;
    pn_context *context;
    pn_scene *scene;
    pn_capture *capture;
    const char *json;
} Bench;

static void print_diagnostic(const pn_diagnostic *diagnostic, void *user_data) {
    (void)user_data;
    if (strcmp(diagnostic->code, "bad-argument") != 0) print_error("%s", diagnostic->text);
}

static void destroy_context(void *context) {
    pn_context_destroy(context);
}

static Bench bench_create(Arena *arena) {
    Bench bench = {arena};
    assert_int_equal(pn_context_create(&(pn_context_desc){print_diagnostic, .threads = 2}, &bench.context), PN_OK);
    arena_defer(arena, destroy_context, bench.context);
    return bench;
}

static void capture_again(Bench *bench) {
    pn_capture_destroy(bench->capture);
    assert_int_equal(pn_capture_create(bench->scene, &bench->capture), PN_OK);
}

static Bench bench_of(Arena *arena, const char *path) {
    Bench bench = bench_create(arena);
    assert_int_equal(pn_scene_load(bench.context, path, &(pn_load_desc){.width = 16, 16}, &bench.scene), PN_OK);
    capture_again(&bench);
    return bench;
}

static void set_ghost(Bench *bench, const char *name, float value) {
    assert_int_equal(pn_set_numbers(bench->scene, pn_scene_find_material(bench->scene, "ghost"), name, &value, 1),
                     PN_OK);
    capture_again(bench);
}

#define ASK(bench, function, ...) \
    debugger_answer((bench)->arena, function((bench)->capture, __VA_ARGS__, &(bench)->json), &(bench)->json)

// A path such as "events/2/verdict", where -1 is an array's last item. NULL if there is nothing there.
static const json_t *at(const json_t *value, const char *path) {
    for (Str rest = str_from(path); rest.length && value;) {
        Str part = str_take_part(&rest, '/');
        double index;
        if (str_to_double(part, &index))
            value = json_array_get(value, index < 0 ? json_array_size(value) - 1 : (size_t)index);
        else
            value = json_object_getn(value, part.data, part.length);
    }
    return value;
}

#define assert_text(value, path, wanted) assert_string_equal(json_string_value(at(value, path)), wanted)
#define assert_number(value, path, wanted) \
    (assert_non_null(at(value, path)), assert_true(fabs(debugger_number(at(value, path)) - (wanted)) < 1e-5))

// The first, at any depth, whose `key` is `text`.
static const json_t *find(const json_t *value, const char *key, const char *text) {
    const char *own = json_string_value(json_object_get(value, key));
    if (own && strcmp(own, text) == 0) return value;
    const json_t *found = NULL;
    for (size_t i = 0; i < json_array_size(value) && !found; i++)
        found = find(json_array_get(value, i), key, text);
    for (void *item = json_object_iter((json_t *)value); item && !found;
         item = json_object_iter_next((json_t *)value, item))
        found = find(json_object_iter_value(item), key, text);
    return found;
}

static pn_view_picture view_of(const Bench *bench, pn_view_desc desc) {
    pn_view_picture picture;
    assert_int_equal(pn_capture_view(bench->capture, &desc, &picture), PN_OK);
    return picture;
}

static void assert_pixel(pn_view_picture picture, size_t x, size_t y, uint32_t rgba) {
    const uint8_t *pixel = picture.pixels + 4 * (y * picture.width + x);
    assert_int_equal((uint32_t)pixel[0] << 24 | pixel[1] << 16 | pixel[2] << 8 | pixel[3], rgba);
}

static void add_noise(const Bench *bench, Dice *dice) {
    uint32_t texels[16 * 16];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = dice_bits(dice);
    Str png;
    assert_null(png_encode(bench->arena, &(Picture){16, 16, 4, .pixels = texels}, &png));
    pn_context_add_file(bench->context, FOLDER "noise.png", png.data, png.length);
}

static void the_worked_out_color_is_the_drawn_one(void **state) {
    static const struct {
        const char *settings, *camera;
    } cases[] = {
        {"", "depthTexture: depth"},
        {"colorSpace: linear", "hdr: true, effects: [{effect: bloom, iterations: 1}]"},
        {"", "renderingPath: deferred"},
        {"antiAliasing: 4\ncolorSpace: linear", "rect: [0.05, 0.1, 0.9, 0.85]"},
    };
    Bench bench = bench_create(*state);
    Dice dice = {7};
    Str crowd;
    assert_null(system_read_file(bench.arena, FOLDER "crowd.yaml", &crowd));
    add_noise(&bench, &dice);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str text = str_format(bench.arena,
                              "%s%s\nsize: [70, 50]\ncamera: {position: [0, 0.6, -2.6], rotation: [15, 0, 0], "
                              "background: [0.2, 0.3, 0.4], %s}\n",
                              crowd.data, cases[i].settings, cases[i].camera);
        pn_context_add_file(bench.context, FOLDER "case.yaml", text.data, text.length);
        pn_frame frame;
        assert_int_equal(pn_scene_load(bench.context, FOLDER "case.yaml", NULL, &bench.scene), PN_OK);
        assert_int_equal(pn_scene_draw(bench.scene, &frame), PN_OK);
        const char *complaint = debugger_disagreement(bench.arena, bench.scene, &frame, &dice, 24);
        if (complaint) fail_msg("case %zu: %s", i, complaint);
    }
}

static void each_fragment_has_its_verdict(void **state) {
    static const char *const verdicts[] = {"kept", "coverage", "stencil", "masked", "depth", "culled", "kept"};
    Bench bench = bench_of(*state, FOLDER "layers.yaml");
    const json_t *history = ASK(&bench, pn_capture_pixel, &(pn_pixel_desc){11, 8}), *events = at(history, "events");
    assert_int_equal(json_array_size(events), 1 + COUNT_OF(verdicts));
    assert_text(events, "0/kind", "clear");
    for (size_t i = 0; i < COUNT_OF(verdicts); i++)
        assert_text(json_array_get(events, 1 + i), "verdict", verdicts[i]);
    assert_text(events, "1/object", "First");
    assert_number(events, "1/targets/0/before/2", 1);
    assert_number(events, "1/targets/0/after/1", 1);
    assert_number(events, "5/stencil_before", 2);
    assert_number(events, "5/stencil_after", 253);
    assert_number(events, "-1/targets/0/output/0", pow(11.5 / 16 - 0.25, 2.5));
    assert_null(at(events, "-1/fault"));

    history = ASK(&bench, pn_capture_pixel, &(pn_pixel_desc){11, 1});
    assert_text(history, "events/-1/verdict", "discarded");
    assert_number(history, "events/-1/discard/line", 30);
}

static void a_trace_goes_through_calls_and_loops(void **state) {
    Bench bench = bench_of(*state, FOLDER "layers.yaml");
    const json_t *trace = ASK(&bench, pn_capture_trace, &(pn_trace_desc){{11, 8}, GHOST_DRAW});
    const json_t *steps = at(trace, "runs/3/steps"), *loop = find(steps, "kind", "loop");
    assert_number(find(steps, "name", "dead"), "value/0", 15);
    assert_number(find(steps, "text", "_Unused * 2"), "value/0", 14);
    assert_number(find(steps, "text", "_Unused * 2"), "place/column", 26);
    assert_number(find(find(steps, "name", "i"), "name", "uv"), "value/1", 7.5 / 16);
    assert_number(loop, "turn_count", 100);
    assert_int_equal(json_array_size(at(loop, "turns")), 64);
    assert_true(json_is_true(at(find(at(loop, "turns/2"), "name", "condition"), "value/0")));
    assert_null(find(at(loop, "turns/2"), "name", "sum"));
    assert_number(find(at(loop, "turns/3"), "name", "sum"), "value/0", 3.0 / 16 / 64);

    const json_t *facing = find(find(steps, "name", "glow"), "name", "facing");
    const json_t *file = json_array_get(at(trace, "files"), json_integer_value(at(facing, "place/file")));
    assert_number(facing, "value/0", 11.5 / 16 - 0.25);
    assert_int_equal(pn_capture_source(bench.capture, json_integer_value(at(file, "id")), &bench.json), PN_OK);
    assert_holds(bench.json, "float glow(");

    assert_number(find(at(trace, "runs/2"), "name", "o.size"), "value/0", 1);
    assert_null(find(trace, "name", "UnityObjectToClipPos"));
    trace = ASK(&bench, pn_capture_trace, &(pn_trace_desc){{11, 8}, GHOST_DRAW, .opens_library = true});
    assert_non_null(find(trace, "name", "UnityObjectToClipPos"));
}

static void a_surface_shader_shows_its_own_functions(void **state) {
    Bench bench = bench_of(*state, FOLDER "Toon.shader");
    const json_t *events = at(ASK(&bench, pn_capture_pixel, &(pn_pixel_desc){8, 7}), "events");
    const json_t *kept = find(events, "verdict", "kept");
    pn_trace_desc desc = {{8, 7}, json_integer_value(at(kept, "draw")), json_integer_value(at(kept, "fragment"))};
    const json_t *runs = at(ASK(&bench, pn_capture_trace, &desc), "runs");
    assert_non_null(find(find(runs, "stage", "hull"), "name", "factor"));
    const json_t *swollen = find(find(find(runs, "stage", "domain"), "name", "swell"), "name", "v.vertex.xyz");
    assert_true(fabs(debugger_number(at(swollen, "value/2")) + 0.5 * 1.25) < 0.05);
    assert_number(find(find(at(runs, "-1"), "name", "surf"), "name", "o.Albedo"), "value/1", 0.25);
    assert_number(find(find(at(runs, "-1"), "name", "LightingToon"), "name", "band"), "value/0", 1);
}

static void a_nan_is_followed_to_its_line(void **state) {
    Bench bench = bench_of(*state, FOLDER "layers.yaml");
    const json_t *fault = at(ASK(&bench, pn_capture_pixel, &(pn_pixel_desc){1, 8}), "events/-1/fault");
    assert_text(fault, "operation", "log2(-0.15625)");
    assert_text(fault, "expression", "pow(facing, power)");
    assert_number(fault, "place/line", 2);
    assert_true(json_is_false(at(fault, "is_hidden")));

    set_ghost(&bench, "_Size", -4);
    fault = at(ASK(&bench, pn_capture_pixel, &(pn_pixel_desc){11, 8}), "events/-1/fault");
    assert_text(fault, "stage", "vertex");
    assert_text(fault, "operation", "sqrt(-4)");

    set_ghost(&bench, "_Saturates", 1);
    fault = at(ASK(&bench, pn_capture_pixel, &(pn_pixel_desc){11, 8}), "events/-1/fault");
    assert_number(fault, "place/line", 19);
    assert_true(json_is_true(at(fault, "is_hidden")));
}

// A quad over the whole picture, drawn by these passes.
static Bench bench_of_passes(Arena *arena, const char *const (*states_and_programs)[2], size_t count) {
    static const char scene[] = "size: [4, 4]\ncamera: {background: [0, 0, 0]}\nmaterials: {m: {shader: Case.shader}}\n"
                                "objects: [{mesh: quad, material: m}]\n";
    Text shader = {.arena = arena};
    text_append(&shader, STR("Shader \"Case\" { SubShader {"));
    for (size_t i = 0; i < count; i++)
        text_printf(&shader,
                    "Pass { Cull Off %s CGPROGRAM\n#pragma target 5.0\n#pragma vertex vert\n#pragma fragment frag\n"
                    "float4 vert(float4 v : POSITION) : SV_POSITION { return float4(v.xy * 2, 0.5, 1); }\n%s\nENDCG }",
                    states_and_programs[i][0], states_and_programs[i][1]);
    text_append(&shader, STR("} }"));
    Bench bench = bench_create(arena);
    pn_context_add_file(bench.context, FOLDER "Case.shader", text_str(&shader).data, text_str(&shader).length);
    pn_context_add_file(bench.context, FOLDER "case.yaml", scene, strlen(scene));
    assert_int_equal(pn_scene_load(bench.context, FOLDER "case.yaml", NULL, &bench.scene), PN_OK);
    return bench;
}

static void rare_orders_of_the_tests_are_told_as_they_are_drawn(void **state) {
    static const char *const cases[][2][2] = {
        // Depth is written though the pixel is discarded, and hides the second pass.
        {{"", "[earlydepthstencil] float4 frag(float4 p : SV_POSITION) : SV_Target { clip(p.x - 2); return 0.5; }"},
         {"ZTest Less", "float4 frag() : SV_Target { return 1; }"}},
        // SV_Coverage turns AlphaToMask off.
        {{"AlphaToMask On", "float4 frag(out uint c : SV_Coverage) : SV_Target { c = 1; return 0.25; }"},
         {"ZTest Less", "float4 frag() : SV_Target { return 1; }"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bench bench = bench_of_passes(*state, cases[i], COUNT_OF(cases[i]));
        pn_frame frame;
        assert_int_equal(pn_scene_draw(bench.scene, &frame), PN_OK);
        const char *complaint = debugger_disagreement(bench.arena, bench.scene, &frame, &(Dice){1}, 6);
        if (complaint) fail_msg("case %zu: %s", i, complaint);
    }
}

static void a_loop_that_makes_many_nans_still_names_one(void **state) {
    static const char *const pass[][2] = {{"",
                                           "float4 frag(float4 p : SV_POSITION) : SV_Target { float x = 0;"
                                           "[loop] for (int i = 1; i < 3000; i++) x = sqrt(-i * p.x); return x; }"}};
    Bench bench = bench_of_passes(*state, pass, 1);
    capture_again(&bench);
    assert_holds(
        json_string_value(at(ASK(&bench, pn_capture_pixel, &(pn_pixel_desc){1, 1}), "events/-1/fault/operation")),
        "sqrt(-");
}

static void draws_are_described(void **state) {
    Bench bench = bench_of(*state, FOLDER "layers.yaml");
    const json_t *frame = debugger_answer(bench.arena, pn_capture_describe(bench.capture, &bench.json), &bench.json);
    assert_number(frame, "passes/0/draw_count", GHOST_DRAW + 1);
    assert_text(frame, "draws/-1/shader", "Test/Ghost");
    const json_t *draw = ASK(&bench, pn_capture_describe_draw, GHOST_DRAW);
    assert_text(draw, "state/Blend", "SrcAlpha OneMinusSrcAlpha");
    assert_text(draw, "state/ZTest", "LEqual");
    assert_number(draw, "mesh/faces", 2);
    assert_number(find(draw, "name", "_Power"), "value/0", 2.5);
    uint32_t texture = json_integer_value(at(find(draw, "name", "_MainTex"), "texture"));
    assert_pixel(view_of(&bench, (pn_view_desc){.texture = texture}), 0, 0, 0x808080FF);
    assert_text(ASK(&bench, pn_capture_describe_draw, 2), "state/Stencil",
                "Ref 1 ReadMask 255 WriteMask 255 Comp NotEqual Pass IncrSat Fail Keep ZFail Invert");
}

static void views_show_what_the_picture_does_not(void **state) {
    Bench bench = bench_of(*state, FOLDER "layers.yaml");
    const json_t *frame = debugger_answer(bench.arena, pn_capture_describe(bench.capture, &bench.json), &bench.json);
    pn_view_desc whole = {.texture = json_integer_value(at(frame, "picture"))};
    uint64_t before = hash_bytes(view_of(&bench, whole).pixels, (size_t)16 * 16 * 4);
    assert_pixel(view_of(&bench, (pn_view_desc){.texture = whole.texture, .has_draw = true}), 11, 8, 0x00FF00FF);
    assert_int_equal(hash_bytes(view_of(&bench, whole).pixels, (size_t)16 * 16 * 4), before);

    assert_true(view_of(&bench, (pn_view_desc){PN_VIEW_OVERDRAW}).values[0] == 6);
    // The masked quad is 6 from the camera, which sees from 0.3 to 1000, with depth reversed.
    assert_true(fabs(view_of(&bench, (pn_view_desc){PN_VIEW_DEPTH}).most - 994 / 999.7) < 1e-6);
    assert_true(view_of(&bench, (pn_view_desc){PN_VIEW_NORMALS}).values[2] == -1);
    pn_view_picture nans = view_of(&bench, (pn_view_desc){PN_VIEW_NANS});
    assert_pixel(nans, 3, 8, 0xFF00FFFF);
    assert_pixel(nans, 3, 1, 0x333333FF);

    const json_t *trace = ASK(&bench, pn_capture_trace, &(pn_trace_desc){{11, 8}, GHOST_DRAW});
    for (size_t i = 0; i < 2; i++) {
        const json_t *step = find(trace, "text", i ? "i.uv" : "v.texcoord.xy");
        pn_view_picture uv = view_of(
            &bench, (pn_view_desc){PN_VIEW_EXPRESSION, .draw = GHOST_DRAW, json_integer_value(at(step, "site"))});
        assert_pixel(uv, 3, 1, 0x38E700FF);
    }
}

static void instances_are_told_apart(void **state) {
    Bench bench = bench_of(*state, FOLDER "instances.yaml");
    assert_number(ASK(&bench, pn_capture_pixel, &(pn_pixel_desc){12, 8}), "events/1/instance", 1);
    assert_number(find(ASK(&bench, pn_capture_trace, &(pn_trace_desc){{12, 8}}), "name", "instanceID"), "value/0", 1);
    const float *normals = view_of(&bench, (pn_view_desc){PN_VIEW_NORMALS}).values;
    assert_true(fabs(normals[(size_t)4 * 3] + sqrt(0.75)) < 1e-5 && fabs(normals[(size_t)4 * 12] - sqrt(0.75)) < 1e-5);
}

static void wrong_questions_are_refused(void **state) {
    Bench bench = bench_of(*state, FOLDER "layers.yaml");
    pn_view_picture picture;
    const pn_view_desc views[] = {
        {.texture = 99}, {.layer = 1}, {.has_draw = true, 99}, {PN_VIEW_EXPRESSION, .site = 1 << 30}};
    for (size_t i = 0; i < COUNT_OF(views); i++)
        assert_int_equal(pn_capture_view(bench.capture, &views[i], &picture), PN_BAD_ARGUMENT);
    assert_int_equal(pn_capture_pixel(bench.capture, &(pn_pixel_desc){0, 16}, &bench.json), PN_BAD_ARGUMENT);
    assert_int_equal(pn_capture_trace(bench.capture, &(pn_trace_desc){.fragment = 1}, &bench.json), PN_BAD_ARGUMENT);
    assert_int_equal(pn_capture_describe_draw(bench.capture, 99, &bench.json), PN_BAD_ARGUMENT);
    assert_int_equal(pn_capture_source(bench.capture, 0, &bench.json), PN_BAD_ARGUMENT);
    assert_null(bench.json);
}

static void the_command_prints_lines_with_their_values(void **state) {
    static const char *const files[] = {"layers.yaml", "Ghost.shader", "Glow.cginc", "Marker.shader"};
    Workplace place = workplace_create(*state);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Str bytes;
        assert_null(system_read_file(place.arena, str_format(place.arena, FOLDER "%s", files[i]).data, &bytes));
        workplace_write(&place, files[i], bytes);
    }
    Outcome text = workplace_run(&place, "debug layers.yaml --pixel 1,8");
    assert_int_equal(text.status, 0);
    assert_holds(text.out, "NaN first arose at Glow.cginc:2:12, in the fragment stage: log2(-0.15625)");
    assert_holds(text.out, "24  float dead = _Unused * 2 + 1;                                 dead = 15\n");
    assert_holds(text.out, "rejected: It fails ZTest LEqual, being behind what is there.");
    assert_null(strstr(text.out, "o.size"));

    Outcome json = workplace_run(&place, "debug layers.yaml --pixel 1,8 --format json --set _Unused=1");
    assert_number(find(debugger_answer(place.arena, json.status, &json.out), "name", "dead"), "value/0", 3);
    assert_int_equal(workplace_run(&place, "debug layers.yaml --pixel 1").status, 2);
    assert_holds(workplace_run(&place, "debug layers.yaml --pixel 16,0").err, "outside the picture, which is 16x16");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_worked_out_color_is_the_drawn_one),
        ARENA_TEST(each_fragment_has_its_verdict),
        ARENA_TEST(a_trace_goes_through_calls_and_loops),
        ARENA_TEST(a_surface_shader_shows_its_own_functions),
        ARENA_TEST(a_nan_is_followed_to_its_line),
        ARENA_TEST(draws_are_described),
        ARENA_TEST(rare_orders_of_the_tests_are_told_as_they_are_drawn),
        ARENA_TEST(a_loop_that_makes_many_nans_still_names_one),
        ARENA_TEST(views_show_what_the_picture_does_not),
        ARENA_TEST(instances_are_told_apart),
        ARENA_TEST(wrong_questions_are_refused),
        ARENA_TEST(the_command_prints_lines_with_their_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
