// The two readers of Unity's serialized files.
#include "assets/unity_file.h"
#include "support/program.h"
#include "support/unity_files.h"

#define HEADER "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"

static const uint32_t formats[] = {6, 7, 8, 9, 14, 15, 16, 17, 19, 21, 22};

static const UnityFile *parse(Arena *arena, Str bytes, Diags *diags) {
    *diags = (Diags){.arena = arena};
    return unity_file_parse(arena, source_create(arena, STR("a.asset"), str_copy(arena, bytes)), diags);
}

static const UnityValue *fields_of(Arena *arena, const char *body) {
    Diags diags;
    const UnityFile *file = parse(arena, str_format(arena, "%s--- !u!21 &1\nThing:\n%s", HEADER, body), &diags);
    assert_string_equal(test_diags_text(arena, &diags), "");
    return file->objects.items[0].fields;
}

static void assert_is_the_wall(Arena *arena, Str bytes) {
    Diags diags;
    const UnityObject *wall = unity_file_object(parse(arena, bytes, &diags), 2100000);
    assert_string_equal(test_diags_text(arena, &diags), "");
    assert_true(wall->class_id == 21 && str_is(wall->class_name, "Material"));
    assert_true(str_is(unity_text(unity_field(wall->fields, "m_Name")), "Wall"));
    UnityReference shader = unity_reference(unity_field(wall->fields, "m_Shader"));
    assert_int_equal(shader.file_id, 4800000);
    assert_string_equal(shader.guid.digits, TEST_SHADER_GUID);
    assert_int_equal(unity_integer(unity_field(wall->fields, "m_CustomRenderQueue"), 0), -7);
    assert_true(str_is(unity_bytes(arena, unity_field(wall->fields, "m_Block")), "xyz"));
    UnityPair gloss = unity_pair(unity_field(wall->fields, "m_SavedProperties/m_Floats"), 0);
    assert_true(str_is(unity_text(gloss.key), "_Gloss") && unity_float(gloss.value, 0) == 0.25f);
    float color[4] = {0};
    unity_floats(unity_pair(unity_field(wall->fields, "m_SavedProperties/m_Colors"), 0).value, 4, color);
    assert_memory_equal(color, ((float[]){0, 0.4f, 1, 1}), sizeof color);
}

static void every_form_gives_the_same_values(void **state) {
    assert_is_the_wall(*state, STR(HEADER "--- !u!21 &2100000\nMaterial:\n  m_Name: Wall\n"
                                          "  m_Shader: {fileID: 4800000, guid: " TEST_SHADER_GUID ",\n    type: 3}\n"
                                          "  m_CustomRenderQueue: -7\n  m_Block: 78797A\n  m_SavedProperties:\n"
                                          "    m_Floats:\n    - _Gloss: .25\n"
                                          "    m_Colors:\n    - _Color: {r: 0, g: .400000006, b: 1, a: 1}\n"));
    for (size_t i = 0; i < 2 * COUNT_OF(formats); i++)
        assert_is_the_wall(*state, test_binary_material(*state, formats[i / 2], i % 2));
}

static void maps_are_read_in_every_layout(void **state) {
    static const char *const layouts[] = {
        "  m:\n  - _A: 1\n  - _B: 2\n",
        "  m:\n    _A: 1\n    _B: 2\n",
        "  m:\n  - : 1\n  - _B: 2\n",
        "  m:\n  - first:\n      name: _A\n    second: 1\n  - first:\n      name: _B\n    second: 2\n",
        "  m:\n  - first:\n      : Any\n    second: 1\n  - first: _B\n    second: 2\n",
        ("  m:\n    data:\n      first:\n        name: _A\n      second: 1\n"
         "    data:\n      first:\n        name: _B\n      second: 2\n"),
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const UnityValue *map = unity_field(fields_of(*state, layouts[i]), "m");
        assert_int_equal(unity_count(map), 2);
        assert_true(str_is(unity_text(unity_pair(map, 1).key), "_B"));
        assert_int_equal(unity_integer(unity_pair(map, 1).value, 0), 2);
    }
}

static void text_that_is_not_yaml_is_read(void **state) {
    const UnityValue *fields = fields_of(*state, "  gbk: \xB2\xC4\xD6\xCA\r\n  emoji: \"\\uD83D\\uDE00\"\r\n"
                                                 "  id: -8237531132635854685\r\n  far: -Infinity\r\n"
                                                 "  image data: 2\r\n  _typelessdata: 4142\r\n");
    assert_true(unity_integer(unity_field(fields, "id"), 0) == -8237531132635854685);
    assert_true(unity_float(unity_field(fields, "far"), 0) < -1e38f);
    assert_true(str_is(unity_typeless_data(*state, fields, "image data"), "AB"));
    Position position = span_position(unity_span(unity_field(fields, "far")));
    assert_true(position.line == 8 && position.column == 8);
    assert_int_equal(unity_integer(unity_field(fields, "id/absent"), 5), 5);
}

static void objects_are_found_by_id(void **state) {
    Diags diags;
    const UnityFile *file = parse(
        *state,
        STR("\xEF\xBB\xBF" HEADER "--- !u!1 &-5\nGameObject:\n  a: 1\n--- !u!4 &7 stripped\nTransform:\n  a: 2\n"),
        &diags);
    assert_false(unity_file_object(file, -5)->is_stripped);
    assert_true(unity_file_object(file, 7)->is_stripped);
    assert_ptr_equal(unity_file_first(file, "Transform"), unity_file_object(file, 7));
    assert_null(unity_file_object(file, 8));
}

static void a_scene_leaves_out_bookkeeping_and_shares_what_repeats(void **state) {
#define LINES "  m_Icon: {fileID: 0}\n  a: {x: 1, y: 2}\n  b: {x: 1, y: 2}\n  m_PrefabInstance: {fileID: 5}\n"
    Diags diags;
    const UnityFile *file =
        parse(*state, STR(HEADER "--- !u!1 &1\nGameObject:\n" LINES "--- !u!114 &2\nMonoBehaviour:\n" LINES), &diags);
    const UnityValue *fields = file->objects.items[0].fields;
    assert_true(unity_count(fields) == 3 && unity_count(file->objects.items[1].fields) == 4);
    assert_ptr_equal(unity_field(fields, "a/y"), unity_field(fields, "b/y"));
    assert_int_equal(span_position(unity_span(unity_field(fields, "b"))).line, 7);
    assert_int_equal(unity_integer_at(fields, "m_PrefabInstance/fileID", 0), 5);
}

static void faults_are_named(void **state) {
    static const struct {
        const char *text, *message;
    } faults[] = {
        {"", "is empty"},
        {"\xFF\xFE%", "UTF-16"},
        {"<html>", "at offset 0"},
        {HEADER "--- !u!21 &1\nMaterial:\n<<<<<<< HEAD\n  a: 1\n", "a.asset:5:1: error: a merge conflict"},
        {HEADER "--- !u!21 &1\nMater", "offset 41 is cut short"},
        {HEADER "--- !u!21 &1\nMaterial:\n  m_Shader: {fileID: 4", "offset 86"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Diags diags;
        assert_null(parse(*state, str_from(faults[i].text), &diags));
        assert_holds(test_diags_text(*state, &diags), faults[i].message);
    }
}

static void a_binary_file_that_is_cut_anywhere_names_the_offset(void **state) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Str whole = test_binary_material(*state, formats[i], false);
        for (size_t length = 48; length < whole.length; length += 37) {
            Diags diags;
            assert_null(parse(*state, str_slice(whole, 0, length), &diags));
            assert_holds(test_diags_text(*state, &diags), str_format(*state, "at offset %zu:", length).data);
        }
    }
}

static void a_damaged_file_is_read_or_refused(void **state) {
    Dice dice = {4};
    for (size_t i = 0; i < 2000; i++) {
        Arena *arena = arena_create(*state);
        Str bytes = test_binary_material(arena, formats[i % COUNT_OF(formats)], false);
        for (uint32_t left = 1 + dice_below(&dice, 4); left; left--)
            ((char *)bytes.data)[dice_below(&dice, bytes.length)] = (char)dice_bits(&dice);
        Diags diags;
        const UnityFile *file = parse(arena, bytes, &diags);
        assert_int_equal(diags.error_count, !file);
        arena_destroy(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_form_gives_the_same_values),
        ARENA_TEST(maps_are_read_in_every_layout),
        ARENA_TEST(text_that_is_not_yaml_is_read),
        ARENA_TEST(objects_are_found_by_id),
        ARENA_TEST(a_scene_leaves_out_bookkeeping_and_shares_what_repeats),
        ARENA_TEST(faults_are_named),
        ARENA_TEST(a_binary_file_that_is_cut_anywhere_names_the_offset),
        ARENA_TEST(a_damaged_file_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
