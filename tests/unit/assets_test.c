// The readers of scene files and pictures, on good input and bad.
#include "assets/picture.h"
#include "assets/scene_file.h"
#include "support/program.h"

#include <stdlib.h>

static const char shader_text[] = "Shader \"Test/Paint\" {\n"
                                  "Properties { _Color (\"\", Color) = (1, 1, 1, 1) _MainTex (\"\", 2D) = \"\" {} }\n"
                                  "SubShader { Pass { Color [_Color] SetTexture [_MainTex] {} } } }";

typedef struct Loaded {
    Scene *scene;
    bool can_be_drawn;
    const char *messages;
} Loaded;

static Picture gradient(Arena *arena, uint32_t width, uint32_t height, uint32_t channels) {
    uint8_t *pixels = arena_buffer(arena, (size_t)width * height, channels);
    for (size_t i = 0; i < (size_t)width * height * channels; i++)
        pixels[i] = i / channels % width * 3 + i / channels / width * 2 + i % channels * 40;
    return (Picture){width, height, channels, false, pixels};
}

static Str encoded(Arena *arena, Picture picture, PictureFormat format) {
    Str bytes;
    assert_null(picture_encode(arena, &picture, format, &bytes));
    return bytes;
}

static Loaded load(Arena *arena, Str text) {
    Files *files = files_create(arena);
    files_add_buffer(files, STR("in/paint.shader"), str_from(shader_text));
    files_add_buffer(files, STR("in/a.png"), encoded(arena, gradient(arena, 4, 4, 4), PICTURE_PNG));
    files_add_buffer(files, STR("in/text.png"), STR("not a picture"));
    files_add_buffer(files, STR("in/model.blend"), STR("BLENDER"));
    const Source *source = files_add_buffer(files, STR("in/s.yaml"), text);
    Assets assets = {arena, shader_compiler_create(arena, project_open(arena, files, source->path, NULL)),
                     pool_create(arena, 1)};
    Diags diags = {.arena = arena};
    Scene *scene = scene_create(arena);
    bool can_be_drawn = scene_file_read(scene, &assets, source, &diags);
    return (Loaded){scene, can_be_drawn, test_diags_text(arena, &diags)};
}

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
        {"colorSpace: \xE2\x80\x9Clinear\xE2\x80\x9D", "curly quotes"},
        {"time: 1 # \xD6\xD0\xCE\xC4", "save the file as UTF-8"},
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
        Loaded loaded = load(*state, str_from(faults[i].text));
        assert_holds(loaded.messages, faults[i].message);
        assert_false(loaded.can_be_drawn);
        arena_reset(*state);
    }
    assert_holds(load(*state, STR("\xFF\xFEt\0i\0")).messages, "UTF-16");
}

static void what_cannot_be_drawn_is_named_and_the_rest_is_kept(void **state) {
    Loaded loaded = load(*state, STR(WITH("") "\nobjects: [{mesh: model.blend, material: m}]"));
    assert_holds(loaded.messages, "[unsupported]");
    assert_true(loaded.can_be_drawn);
}

static void what_is_named_twice_is_loaded_once(void **state) {
    Loaded loaded = load(*state, STR("\xEF\xBB\xBFmaterials:\r\n"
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
    assert_holds(load(*state, text_str(&deep)).messages, "[limit]");
    text_append(&doubling, STR("- &a0 [x, x]\n"));
    for (int i = 1; i < 60; i++)
        text_printf(&doubling, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
    assert_holds(load(*state, text_str(&doubling)).messages, "[limit]");
}

static Str damaged(Arena *arena, Dice *dice, Str bytes, const char *alphabet) {
    Str copy = str_copy(arena, bytes);
    for (uint32_t edits = 1 + dice_below(dice, 3); edits; edits--)
        ((char *)copy.data)[dice_below(dice, copy.length)] =
            (char)(alphabet ? alphabet[dice_below(dice, strlen(alphabet))] : (int)dice_below(dice, 256));
    return copy;
}

static void a_damaged_scene_loads_or_is_explained(void **state) {
    Str good = STR("size: [8, 8]\nglobals: {_M: [[1, 2], [3, 4]]}\ncamera: {background: '#102030'}\n"
                   "lights: [{color: &c [1, 1, 1]}]\nobjects:\n- {mesh: quad, material: m, scale: *c}\n" WITH(
                       "_MainTex: {texture: a.png, wrap: [clamp, mirror]}"));
    Dice dice = {3};
    for (int i = 0; i < 300; i++) {
        Loaded loaded = load(*state, damaged(*state, &dice, good, "[]{}:,-#&*'\" \n~0x.\xC3"));
        assert_true(loaded.can_be_drawn || strstr(loaded.messages, "error: "));
        arena_reset(*state);
    }
}

static void pictures_come_back_as_they_were_written(void **state) {
    for (uint32_t channels = 3; channels <= 4; channels++) {
        Picture given = gradient(*state, 13, 7, channels), read;
        PictureFormat formats[] = {PICTURE_PNG, channels == 3 ? PICTURE_JPEG : PICTURE_PNG};
        for (size_t k = 0; k < COUNT_OF(formats); k++) {
            assert_null(picture_decode(*state, encoded(*state, given, formats[k]), &read));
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
        Str whole = encoded(*state, gradient(*state, 40, 30, 3), format);
        Picture read;
        for (size_t length = 0; length + 24 < whole.length; length += 7)
            assert_non_null(picture_decode(*state, str_slice(whole, 0, length), &read));
        for (int i = 0; i < 100; i++) {
            Arena *scratch = arena_create(*state);
            assert_true(picture_decode(scratch, damaged(scratch, &dice, whole, NULL), &read) || read.pixels);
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
        ARENA_TEST(a_damaged_scene_loads_or_is_explained),
        ARENA_TEST(pictures_come_back_as_they_were_written),
        ARENA_TEST(a_picture_that_is_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
