// Ways of drawing that must give one picture, on random scenes.
#include "penumbra/pipeline.h"
#include "support/test.h"

#include <stdlib.h>

enum { SIDE = 192, VALUES = SIDE * SIDE * 3 };

typedef struct Drawn {
    pn_frame frame;
    uint8_t pixels[VALUES];
} Drawn;

static void fail_on(const pn_diagnostic *diagnostic, void *data) {
    (void)data;
    fail_msg("%s", diagnostic->text);
}

static int create_context(void **state) {
    return pn_context_create(&(pn_context_desc){fail_on}, (pn_context **)state);
}

static int destroy_context(void **state) {
    pn_context_destroy(*state);
    return 0;
}

static void add_objects(Text *text, Dice *dice, int count, float least, float most) {
    static const char *const meshes[] = {"cube", "cube", "quad", "plane", "cylinder", "sphere"};
    for (int i = 0; i < count; i++) {
        uint32_t mesh = dice_below(dice, COUNT_OF(meshes)), material = dice_below(dice, 3),
                 is_static = dice_below(dice, 2);
        float numbers[9], unit = mesh == 3 ? 0.1f : 1;
        for (int k = 0; k < 9; k++)
            numbers[k] = k < 3   ? dice_between(dice, -6, 6)
                         : k < 6 ? dice_between(dice, -40, 40)
                                 : dice_between(dice, least, most) * unit;
        text_printf(text,
                    "  - {mesh: %s, material: m%u, static: %s, position: [%f, %f, %f], rotation: [%f, %f, %f], scale: "
                    "[%f, %f, %f]}\n",
                    meshes[mesh], material, is_static ? "true" : "false", numbers[0], numbers[1],
                    numbers[2] + (most > 2 ? -2 : 6), numbers[3] - (mesh == 3 ? 90.0f : 0.0f), numbers[4], numbers[5],
                    i % 5 ? numbers[6] : -numbers[6], numbers[7], mesh == 3 ? numbers[8] : numbers[8] / 4);
    }
}

static pn_scene *random_scene(pn_context *context, uint64_t seed) {
    Arena *arena = arena_create(NULL);
    Dice dice = {seed};
    Text text = {.arena = arena};
    text_printf(&text,
                "size: [%d, %d]\npixelLightCount: 8\ndynamicBatching: true\nshadowDistance: 30\ncolorSpace: linear\n"
                "camera: {position: [0, 0, -12], far: 60, hdr: true}\n"
                "lights: [{rotation: [30, 20, 0], shadows: hard, shadowResolution: 256, intensity: 0.7},\n"
                "  {type: point, position: [2, 1, -7], range: 7}, {type: spot, position: [-3, 0, -9], range: 14, "
                "spotAngle: 50}]\n"
                "materials:\n  m0: {shader: Standard, properties: {_Color: [0.8, 0.5, 0.3], _Glossiness: 0.3}}\n"
                "  m1: {shader: Standard, properties: {_Color: [0.3, 0.5, 0.8], _Metallic: 0.7, _Glossiness: 0.4}}\n"
                "  m2: {shader: Standard, enableInstancing: true, properties: {_Glossiness: 0.2}}\nobjects:\n",
                SIDE, SIDE);
    add_objects(&text, &dice, 5, 3, 7);
    add_objects(&text, &dice, 80, 0.3f, 1.5f);
    const char *path = str_format(arena, "scene%d.yaml", (int)seed).data;
    pn_scene *scene;
    assert_int_equal(pn_context_add_file(context, path, text_str(&text).data, text_str(&text).length), PN_OK);
    assert_int_equal(pn_scene_load(context, path, NULL, &scene), PN_OK);
    arena_destroy(arena);
    return scene;
}

typedef struct Way {
    bool culls, batches;
    pn_path path;
} Way;

static void draw(pn_scene *scene, Way way, Drawn *drawn) {
    pn_quality quality;
    pn_settings settings;
    pn_scene_get_quality(scene, &quality);
    pn_scene_get_settings(scene, &settings);
    quality.culling = way.culls;
    quality.static_batching = quality.dynamic_batching = quality.instancing = way.batches;
    settings.camera.path = way.path;
    assert_int_equal(pn_scene_set_quality(scene, &quality), PN_OK);
    assert_int_equal(pn_scene_set_settings(scene, &settings), PN_OK);
    assert_int_equal(pn_scene_draw(scene, &drawn->frame), PN_OK);
    assert_int_equal(pn_scene_read_pixels(scene, PN_PIXELS_RGB8, drawn->pixels, VALUES), PN_OK);
}

static size_t count_unlike(const Drawn *a, const Drawn *b, int tolerance) {
    size_t count = 0;
    for (size_t i = 0; i < VALUES; i += 3) {
        bool differs = false;
        for (size_t c = i; c < i + 3; c++)
            differs |= abs(a->pixels[c] - b->pixels[c]) > tolerance;
        count += differs;
    }
    return count;
}

static void culling_batching_and_the_path_keep_the_picture(void **state) {
    static Drawn plain, other;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        pn_scene *scene = random_scene(*state, seed);
        draw(scene, (Way){0}, &plain);
        draw(scene, (Way){.culls = true}, &other);
        assert_int_equal(count_unlike(&plain, &other, 0), 0);
        assert_true(other.frame.draws < plain.frame.draws);

        draw(scene, (Way){.batches = true}, &other);
        assert_in_range(count_unlike(&plain, &other, 1), 0, SIDE * SIDE / 1000);
        assert_true(other.frame.draws < plain.frame.draws / 2 && other.frame.batches > 0);
        assert_int_equal(other.frame.triangles, plain.frame.triangles);

        draw(scene, (Way){.path = PN_PATH_DEFERRED}, &plain);
        assert_in_range(count_unlike(&plain, &other, 3), 0, SIDE * SIDE / 1000);
        draw(scene, (Way){.culls = true, .path = PN_PATH_DEFERRED}, &other);
        assert_int_equal(count_unlike(&plain, &other, 0), 0);
        pn_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(culling_batching_and_the_path_keep_the_picture)};
    return cmocka_run_group_tests(tests, create_context, destroy_context);
}
