// The readers of scene files and pictures, on good input and bad.
#include "support/program.h"
#include "support/scene_files.h"

#include <stdlib.h>

#define WITH(properties) "materials: {m: {shader: paint.shader, properties: {" properties "}}}"

static void each_fault_has_its_place_and_cause(void **state) {
    static const struct {
        const char *text, *message;
    } faults[] = {
        {"", "s.yaml: error: expected a mapping of keys to values, but found nothing"},
        {"- a", "s.yaml:1:1: error: expected a mapping"},
        {"size: [1, 2\ntime: 1", "s.yaml:2:5: error: did not find expected ',' or ']' [yaml-syntax]"},
        {"time: 1\ntime: 2", "s.yaml:2:1: error: the key 'time' is given twice"},
        {"time: 1\n---\ntime: 2", "s.yaml:3:1: error: a second document"},
        {"time: *later", "s.yaml:1:7: error: no anchor"},
        {"time: &loop [*loop]", "s.yaml:1:14: error: no anchor"},
        {"camera:\n\tnear: 1", "indented by a tab"},
        {"camera:\n\xC2\xA0\xC2\xA0near: 1", "no-break space"},
        {"size: [1, 1]\ntime:\xC2\xA0 1\ncamera: {}", "line 2 holds a no-break space"},
        {"camera:\n  near:\xC2\xA0"
         "1\n  far: 2",
         "line 2 holds a no-break space"},
        {"colorSpace: \xE2\x80\x9Clinear\xE2\x80\x9D", "curly quotes"},
        {"time: \xD6\xD0\xCE\xC4", "save the file as UTF-8"},
        {"time: 1 # \xD6\xD0\xCE\xC4\x95\x5C\n#\xA5\x5C\nlight: []", "s.yaml:3:1: error: unknown key 'light'"},
        {"# \xE4\xB8\xAD\xE6\x96\x87\r\ncamera: {fieldofview: 1}",
         "s.yaml:2:10: error: unknown key 'fieldofview'; did you mean 'fieldOfView'?"},
        {"light: []", "did you mean 'lights'?"},
        {"size: [0, 4]", "s.yaml:1:8: error: expected a whole number from 1 to 16384, but found '0'"},
        {"size: 64x64", "expected a list of 2 numbers, but found '64x64'"},
        {"time: 1e99", "fits a 32-bit float"},
        {"time: .nan", "expected a number"},
        {"colorSpace: srgb", "expected gamma or linear, but found 'srgb'"},
        {"camera: {near: 5, far: 1}", "the far plane must lie beyond the near plane"},
        {"camera: {fieldOfView: 180}", "between 0 and 180"},
        {"camera: {orthographicSize: 0}", "'orthographicSize' must be above 0"},
        {"camera: {background: '#12345'}", "#rrggbb"},
        {"objects: [{mesh: cube}]", "s.yaml:1:11: error: the key 'material' is needed here"},
        {WITH("") "\nobjects: [{mesh: cueb, material: m}]", "did you mean 'cube'?"},
        {WITH("") "\nobjects: [{mesh: gone.obj, material: m}]", "s.yaml:2:18: error: cannot read 'in/gone.obj'"},
        {"materials: {brick: {shader: paint.shader}}\nobjects: [{mesh: cube, material: brik}]",
         "did you mean 'brick'?"},
        {"materials: {m: paint.shader}", "expected a mapping"},
        {WITH("_Color: 1"), "the property '_Color' takes a colour"},
        {WITH("_Color: a.png"), "the property '_Color' takes a colour"},
        {WITH("_Color: red"), "expected a number, but found 'red'"},
        {WITH("_Color: "), "needs quotes"},
        {WITH("_MainTex: 1"), "the property '_MainTex' takes a 2D texture"},
        {WITH("_MainTex: text.png"), "s.yaml:1:62: error: cannot use 'in/text.png': it does not start as a PNG, JPEG"},
        {WITH("_MainTex: [a.png, a.png]"), "a 2D texture is one picture"},
        {WITH("_MainTex: {texture: a.png, wrap: loop}"), "expected repeat, clamp, mirror or mirrorOnce"},
        {"globals: {_Sky: {texture: [a.png, a.png], shape: cube}}", "a cubemap is six square pictures"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        LoadedScene loaded = load_scene_text(*state, str_from(faults[i].text));
        assert_holds(loaded.messages, faults[i].message);
        assert_false(loaded.can_be_drawn);
        arena_reset(*state);
    }
    assert_holds(load_scene_text(*state, STR("\xFF\xFEt\0i\0")).messages, "UTF-16");
}

static void what_cannot_be_drawn_is_named_and_the_rest_is_kept(void **state) {
    LoadedScene loaded = load_scene_text(*state, STR(WITH("") "\nobjects: [{mesh: model.blend, material: m}]"));
    assert_holds(loaded.messages, "[unsupported]");
    assert_true(loaded.can_be_drawn);
}

static void what_is_named_twice_is_loaded_once(void **state) {
    LoadedScene loaded =
        load_scene_text(*state, STR("\xEF\xBB\xBFmaterials:\r\n"
                                    "  a: {shader: Test/Paint, properties: {_MainTex: a.png}}\r\n"
                                    "  b: {shader: ./paint.shader, properties: {_MainTex: {texture: x/../a.png}}}\r\n"
                                    "objects: [&one {mesh: cube, material: a}, *one, {mesh: Cube, material: b}]\r\n"));
    assert_string_equal(loaded.messages, "");
    assert_int_equal(loaded.scene->objects.count, 3);
    const Object *a = &loaded.scene->objects.items[1], *b = &loaded.scene->objects.items[2];
    assert_ptr_equal(a->mesh, b->mesh);
    assert_ptr_equal(a->material->shader, b->material->shader);
    assert_ptr_equal(sheet_find(&a->material->properties, STR("_MainTex"))->texture.texture,
                     sheet_find(&b->material->properties, STR("_MainTex"))->texture.texture);
}

static void nesting_and_aliases_are_limited(void **state) {
    Text deep = {.arena = *state}, doubling = {.arena = *state};
    for (int i = 0; i < 100000; i++)
        text_append(&deep, STR("["));
    assert_holds(load_scene_text(*state, text_str(&deep)).messages, "[limit]");
    text_append(&doubling, STR("- &a0 [x, x]\n"));
    for (int i = 1; i < 60; i++)
        text_printf(&doubling, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
    assert_holds(load_scene_text(*state, text_str(&doubling)).messages, "[limit]");
    const char *open = test_repeated(*state, "[", 150), *close = test_repeated(*state, "]", 150);
    Str stacked = str_format(*state, "- &a %s%s\n- %s*a%s\n", open, close, open, close);
    assert_holds(load_scene_text(*state, stacked).messages, "s.yaml:2:153: error: values nest deeper");
    Str long_text = str_format(*state, "[&a %0200000d, %s]", 0, test_repeated(*state, "*a, ", 3000));
    assert_holds(load_scene_text(*state, long_text).messages, "aliases stand for more");
}

static void reading_stops_after_many_faults(void **state) {
    Str text = str_format(*state, WITH("") "\nobjects: [%s {mesh: cube, material: m}]",
                          test_repeated(*state, "{name: a, a@: 1},", 60));
    LoadedScene loaded = load_scene_text(*state, text);
    assert_holds(loaded.messages, "unknown key 'a49'");
    assert_true(!strstr(loaded.messages, "key 'a50'") && !loaded.scene->objects.count);
}

static void a_damaged_scene_loads_or_is_explained(void **state) {
    Str good = STR("size: [8, 8]\nglobals: {_M: [[1, 2], [3, 4]]}\ncamera: {background: '#102030'}\n"
                   "lights: [{color: &c [1, 1, 1]}]\nobjects:\n- {mesh: quad, material: m, scale: *c}\n" WITH(
                       "_MainTex: {texture: a.png, wrap: [clamp, mirror]}"));
    Dice dice = {3};
    for (int i = 0; i < 300; i++) {
        LoadedScene loaded = load_scene_text(*state, damaged_copy(*state, &dice, good, "[]{}:,-#&*'\" \n~0x.\xC3"));
        assert_true(loaded.can_be_drawn || strstr(loaded.messages, "error: "));
        arena_reset(*state);
    }
}

static void pictures_come_back_as_they_were_written(void **state) {
    for (uint32_t channels = 3; channels <= 4; channels++) {
        Picture given = gradient_picture(*state, 13, 7, channels), read;
        PictureFormat formats[] = {PICTURE_PNG, channels == 3 ? PICTURE_JPEG : PICTURE_PNG};
        for (size_t k = 0; k < COUNT_OF(formats); k++) {
            assert_null(test_decode_picture(*state, encoded_picture(*state, given, formats[k]), &read));
            assert_true(read.width == 13 && read.height == 7);
            for (size_t i = 0; i < (size_t)13 * 7 * 4; i++) {
                int wanted = i % 4 < channels ? ((uint8_t *)given.pixels)[i / 4 * channels + i % 4] : 255;
                assert_in_range(abs(((uint8_t *)read.pixels)[i] - wanted), 0, formats[k] == PICTURE_JPEG ? 3 : 0);
            }
        }
    }
}

static void a_picture_that_is_cut_short_is_refused(void **state) {
    Dice dice = {4};
    for (PictureFormat format = PICTURE_PNG; format <= PICTURE_JPEG; format++) {
        Str whole = encoded_picture(*state, gradient_picture(*state, 40, 30, 3), format);
        Picture read;
        for (size_t length = 0; length + 24 < whole.length; length += 7)
            assert_non_null(test_decode_picture(*state, str_slice(whole, 0, length), &read));
        for (int i = 0; i < 100; i++) {
            Arena *scratch = arena_create(*state);
            assert_true(test_decode_picture(scratch, damaged_copy(scratch, &dice, whole, NULL), &read) || read.pixels);
            arena_destroy(scratch);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_fault_has_its_place_and_cause),
        ARENA_TEST(what_cannot_be_drawn_is_named_and_the_rest_is_kept),
        ARENA_TEST(what_is_named_twice_is_loaded_once),
        ARENA_TEST(nesting_and_aliases_are_limited),
        ARENA_TEST(reading_stops_after_many_faults),
        ARENA_TEST(a_damaged_scene_loads_or_is_explained),
        ARENA_TEST(pictures_come_back_as_they_were_written),
        ARENA_TEST(a_picture_that_is_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
