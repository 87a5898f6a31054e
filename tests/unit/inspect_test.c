// Live scenes: saving materials in each of Unity's layouts, and borrowing the camera.
#include "api/scene.h"
#include "base/json.h"
#include "penumbra/tooling/inspect.h"
#include "support/program.h"
#include "support/unity_files.h"

#define PICTURE_GUID "fedcba9876543210fedcba9876543210"
#define HEAD                                                                                     \
    "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n  m_Name: Wall\n" \
    "  m_Shader: {fileID: 4800000, guid: " TEST_SHADER_GUID ", type: 3}\n"
#define TAIL "--- !u!114 &7\nMonoBehaviour:\n  m_Note: \xB5 kept  \n"
#define GONE "{fileID: 2800000, guid: 11111111111111111111111111111111, type: 3}"
#define PICTURE "{fileID: 2800000, guid: " PICTURE_GUID ", type: 3}"

static const char shader[] = "Shader \"Wall\" { Properties {\n"
                             "  _Gloss (\"\", Range(0, 1)) = 0.5  [Toggle] _Wet (\"\", Float) = 0\n"
                             "  [KeywordEnum(Low, High)] _Look (\"\", Float) = 0  _Count (\"\", Integer) = 1\n"
                             "  _Color (\"\", Color) = (1, 1, 1, 1)  _Wind (\"\", Vector) = (0, 0, 0, 0)\n"
                             "  _MainTex (\"\", 2D) = \"\" {}  [Normal] _Bumps (\"\", 2D) = \"\" {}\n"
                             "} SubShader { Pass {} } }";

// Each before and after the edits of edit_wall.
static const char *const layouts[][2] = {
    {HEAD "  m_ShaderKeywords: _LOOK_LOW\n    OWN\n  m_SavedProperties:\n    serializedVersion: 2\n    m_TexEnvs:\n"
          "      data:\n        first:\n          name: _MainTex\n        second:\n          m_Texture: " GONE "\n"
          "          m_Scale: {x: 1, y: 1}\n          m_Offset: {x: .5, y: 0}\n    m_Floats:\n"
          "      data:\n        first:\n          name: _Gloss\n        second: .5\n    m_Colors: {}\n" TAIL,
     HEAD "  m_ShaderKeywords: OWN _LOOK_HIGH\n  m_SavedProperties:\n    serializedVersion: 2\n    m_TexEnvs:\n"
          "      data:\n        first:\n          name: _MainTex\n        second:\n          m_Texture: " GONE "\n"
          "          m_Scale: {x: 2, y: 3}\n          m_Offset: {x: .5, y: 0}\n"
          "      data:\n        first:\n          name: _Bumps\n        second:\n          m_Texture: " PICTURE "\n"
          "          m_Scale: {x: 1, y: 1}\n          m_Offset: {x: 0, y: 0}\n    m_Floats:\n"
          "      data:\n        first:\n          name: _Gloss\n        second: 0.1\n"
          "      data:\n        first:\n          name: _Look\n        second: 1\n    m_Colors:\n"
          "      data:\n        first:\n          name: _Color\n        second: {r: 1, g: 0.5, b: 0, a: 1}\n" TAIL},
    {HEAD "  m_ShaderKeywords: \n  m_SavedProperties:\n    serializedVersion: 2\n    m_TexEnvs: []\n    m_Floats:\n"
          "    - first:\n        name: _Gloss\n      second: 0.10\n    m_Colors:\n"
          "    - first:\n        name: _Color\n      second: {r: 0, g: 0, b: 0, a: 0}",
     HEAD "  m_ShaderKeywords: _LOOK_HIGH\n  m_SavedProperties:\n    serializedVersion: 2\n    m_TexEnvs:\n"
          "    - first:\n        name: _MainTex\n      second:\n        m_Texture: {fileID: 0}\n"
          "        m_Scale: {x: 2, y: 3}\n        m_Offset: {x: 0.5, y: 0}\n"
          "    - first:\n        name: _Bumps\n      second:\n        m_Texture: " PICTURE "\n"
          "        m_Scale: {x: 1, y: 1}\n        m_Offset: {x: 0, y: 0}\n    m_Floats:\n"
          "    - first:\n        name: _Gloss\n      second: 0.10\n    - first:\n        name: _Look\n      second: 1\n"
          "    m_Colors:\n    - first:\n        name: _Color\n      second: {r: 1, g: 0.5, b: 0, a: 1}"},
    {HEAD "  m_ValidKeywords:\n  - _LOOK_LOW\n  m_InvalidKeywords:\n  - OLD\n  m_SavedProperties:\n"
          "    serializedVersion: 3\n    m_TexEnvs:\n    - _Bumps:\n        m_Texture: {fileID: 2800000, guid: "
          "11111111111111111111111111111111,\n          type: 3}\n"
          "        m_Scale: {x: 1, y: 1}\n        m_Offset: {x: 0, y: 0}\n    m_Ints: []\n    m_Floats:\n"
          "    - _Look: 0\n    - _Old: 1e-3 # mine\n    m_Colors: []\n  m_BuildTextureStacks: []\n",
     HEAD "  m_ValidKeywords:\n  - _LOOK_HIGH\n  m_InvalidKeywords:\n  - OLD\n  m_SavedProperties:\n"
          "    serializedVersion: 3\n    m_TexEnvs:\n    - _Bumps:\n        m_Texture: " PICTURE "\n"
          "        m_Scale: {x: 1, y: 1}\n        m_Offset: {x: 0, y: 0}\n"
          "    - _MainTex:\n        m_Texture: {fileID: 0}\n"
          "        m_Scale: {x: 2, y: 3}\n        m_Offset: {x: 0.5, y: 0}\n    m_Ints: []\n    m_Floats:\n"
          "    - _Look: 1\n    - _Old: 1e-3 # mine\n    - _Gloss: 0.1\n    m_Colors:\n"
          "    - _Color: {r: 1, g: 0.5, b: 0, a: 1}\n  m_BuildTextureStacks: []\n"},
};

typedef struct Bench {
    Workplace place;
    pn_context *context;
    Text told;
    pn_live *live;
    pn_scene *scene;
    pn_material *material;
} Bench;

static void tell(const pn_diagnostic *diagnostic, void *bench) {
    text_append(&((Bench *)bench)->told, str_from(diagnostic->text));
}

static void destroy_context(void *context) {
    pn_context_destroy(context);
}

static Bench *create_bench(Arena *arena) {
    Bench *bench = NEW(arena, Bench);
    *bench = (Bench){workplace_create(arena), .told.arena = arena};
    assert_int_equal(pn_context_create(&(pn_context_desc){tell, bench, .threads = 1}, &bench->context), PN_OK);
    arena_defer(arena, destroy_context, bench->context);
    Str picture;
    assert_null(system_read_file(arena, "examples/demo/tile.png", &picture));
    workplace_write(&bench->place, "tile.png", picture);
    workplace_write(&bench->place, "bare.png", picture);
    workplace_write(&bench->place, "tile.png.meta", STR("guid: " PICTURE_GUID "\n"));
    workplace_write(&bench->place, "Wall.shader", str_from(shader));
    workplace_write(&bench->place, "Wall.shader.meta", STR("guid: " TEST_SHADER_GUID "\n"));
    workplace_write(&bench->place, "Loose.shader", str_from(shader));
    return bench;
}

static const char *path_of(const Bench *bench, const char *name) {
    return str_format(bench->place.arena, "%s/%s", bench->place.folder.data, name).data;
}

// Writes the file first, unless `bytes` is empty.
static void open_file(Bench *bench, const char *name, Str bytes) {
    if (bytes.length) workplace_write(&bench->place, name, bytes);
    pn_live_close(bench->live);
    if (pn_live_open(bench->context, path_of(bench, name), &(pn_load_desc){"quad"}, &bench->live))
        fail_msg("%s", text_str(&bench->told).data);
    bench->scene = pn_live_scene(bench->live);
    bench->material = pn_scene_material(bench->scene, 0);
}

static void set(const Bench *bench, const char *name, const char *value) {
    assert_int_equal(pn_set_text(bench->scene, bench->material, name, value), PN_OK);
}

static void save(const Bench *bench, const char *name) {
    if (pn_live_save_material(bench->live, 0, name ? path_of(bench, name) : NULL))
        fail_msg("%s", text_str(&bench->told).data);
}

// Keywords are a set, so they are left out.
static const char *describe(const Bench *bench) {
    const char *text;
    assert_int_equal(pn_live_describe_material(bench->live, 0, &text), PN_OK);
    json_t *root = json_owned(bench->place.arena, json_loads(text, 0, NULL));
    json_object_del(root, "keywords");
    return json_write(bench->place.arena, root, 0);
}

static void edit_wall(const Bench *bench) {
    set(bench, "_Gloss", "0.1");
    set(bench, "_Look", "1");
    set(bench, "_Color", "1, 0.5, 0");
    assert_int_equal(pn_live_set_placement(bench->live, 0, "_MainTex", (float[]){2, 3, 0.5f, 0}), PN_OK);
    assert_int_equal(pn_live_set_picture(bench->live, 0, "_Bumps", path_of(bench, "tile.png")), PN_OK);
}

static Str as_saved(Arena *arena, const char *start, const char *text, const char *line_end) {
    Text file = {.arena = arena};
    text_append(&file, str_from(start));
    for (; *text; text++)
        text_append(&file, *text == '\n' ? str_from(line_end) : (Str){text, 1});
    return text_str(&file);
}

static void saving_changes_only_what_was_edited(void **state) {
    static const char *const styles[][2] = {{"", "\n"}, {"\xEF\xBB\xBF", "\r\n"}, {"", "\r"}};
    Bench *bench = create_bench(*state);
    for (size_t i = 0; i < COUNT_OF(layouts) * COUNT_OF(styles); i++) {
        const char *const *style = styles[i / COUNT_OF(layouts)], *const *layout = layouts[i % COUNT_OF(layouts)];
        Str before = as_saved(*state, style[0], layout[0], style[1]);
        open_file(bench, "Wall.mat", before);
        save(bench, NULL);
        assert_string_equal(workplace_read(&bench->place, "Wall.mat").data, before.data);
        assert_false(pn_live_is_stale(bench->live));
        edit_wall(bench);
        save(bench, NULL);
        assert_string_equal(workplace_read(&bench->place, "Wall.mat").data,
                            as_saved(*state, style[0], layout[1], style[1]).data);
        assert_true(pn_live_is_stale(bench->live));
    }
}

static void edit_at_random(const Bench *bench, Dice *dice) {
    float numbers[4];
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = ldexpf(dice_between(dice, -1, 1), (int)dice_below(dice, 60) - 30);
    const char *texture = dice_below(dice, 2) ? "_MainTex" : "_Bumps";
    float choice = (float)dice_below(dice, 2);
    switch (dice_below(dice, 8)) {
    case 0: pn_set_numbers(bench->scene, bench->material, "_Gloss", numbers, 1); break;
    case 1: pn_set_numbers(bench->scene, bench->material, choice ? "_Color" : "_Wind", numbers, 4); break;
    case 2: pn_set_numbers(bench->scene, bench->material, dice_below(dice, 2) ? "_Wet" : "_Look", &choice, 1); break;
    case 3: pn_set_numbers(bench->scene, bench->material, "_Count", &choice, 1); break;
    case 4: pn_live_set_placement(bench->live, 0, texture, numbers); break;
    case 5: pn_live_set_picture(bench->live, 0, texture, choice ? path_of(bench, "tile.png") : NULL); break;
    case 6: pn_set_keyword(bench->scene, bench->material, "OWN", choice); break;
    default: pn_material_set_queue(bench->scene, bench->material, (int)dice_below(dice, 4000) - 1); break;
    }
}

static unsigned enabled_keywords(const Bench *bench) {
    static const char *const known[] = {"OWN", "OLD", "_WET_ON", "_LOOK_LOW", "_LOOK_HIGH"};
    StrList keywords = material_keywords(bench->place.arena, (const Material *)bench->material, (StrList){0});
    unsigned bits = 0;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        bits |= (unsigned)keywords_have(keywords, str_from(known[i])) << i;
    return bits;
}

static void what_is_saved_is_read_back(void **state) {
    Bench *bench = create_bench(*state);
    Dice dice = {7};
    for (size_t round = 0; round < 60; round++) {
        if (round % 5 == 0) open_file(bench, "Wall.mat", str_from(layouts[round % COUNT_OF(layouts)][0]));
        for (uint32_t count = dice_below(&dice, 6); count--;)
            edit_at_random(bench, &dice);
        const char *expected = describe(bench);
        unsigned keywords = enabled_keywords(bench);
        save(bench, "Copy.mat");
        save(bench, NULL);
        for (int is_copy = 1; is_copy >= 0; is_copy--) {
            open_file(bench, is_copy ? "Copy.mat" : "Wall.mat", STR(""));
            assert_string_equal(describe(bench), expected);
            assert_int_equal(enabled_keywords(bench), keywords);
        }
    }
}

static void a_loose_shader_and_its_pictures_are_given_guids(void **state) {
    Bench *bench = create_bench(*state);
    open_file(bench, "Loose.shader", STR(""));
    pn_live_set_picture(bench->live, 0, "_Bumps", path_of(bench, "bare.png"));
    const char *expected = describe(bench);
    save(bench, "#1: 'new'.mat");
    open_file(bench, "#1: 'new'.mat", STR(""));
    const Material *material = (const Material *)bench->material;
    assert_string_equal(describe(bench), expected);
    assert_string_equal(material->name.data, "#1: 'new'");
    assert_holds(material->shader->source->path.data, "Loose.shader");
    assert_true(sheet_find(&material->properties, STR("_Bumps"))->texture.texture->import.is_normal_map);
}

static void standards_modes_are_saved_with_all_that_follows(void **state) {
    Bench *bench = create_bench(*state);
    Str gold;
    assert_null(system_read_file(*state, "examples/materials/Gold.mat", &gold));
    open_file(bench, "Gold.mat", gold);
    set(bench, "_Mode", "2");
    set(bench, "_EmissionColor", "1, 0, 0");
    save(bench, NULL);
    const char *saved = workplace_read(&bench->place, "Gold.mat").data;
    assert_holds(saved, "  m_ValidKeywords:\n  - _ALPHABLEND_ON\n  - _EMISSION\n  m_InvalidKeywords: []\n"
                        "  m_LightmapFlags: 2\n");
    assert_holds(saved, "  m_CustomRenderQueue: 3000\n  stringTagMap:\n    RenderType: Transparent\n  disabled");
    assert_holds(saved, "    - _ZWrite: 0\n");
    open_file(bench, "Gold.mat", STR(""));
    set(bench, "_Mode", "0");
    save(bench, NULL);
    assert_holds(workplace_read(&bench->place, "Gold.mat").data, "Queue: -1\n  stringTagMap: {}\n  disabled");
    save(bench, "Copy.mat");
    assert_holds(workplace_read(&bench->place, "Copy.mat").data, "{fileID: 46, guid: 0000000000000000f0");
}

static void files_that_cannot_be_edited_are_left_alone(void **state) {
    Bench *bench = create_bench(*state);
    Str binary = test_binary_material(*state, 17, false);
    open_file(bench, "Wall.mat", binary);
    assert_int_equal(pn_live_save_material(bench->live, 0, NULL), PN_BAD_INPUT);
    assert_holds(text_str(&bench->told).data, "binary form");
    assert_true(str_equal(workplace_read(&bench->place, "Wall.mat"), binary));
    save(bench, "Text.mat");
    assert_holds(workplace_read(&bench->place, "Text.mat").data, "- _Gloss: 0.25\n");

    static const char *const odd[] = {HEAD "  m_SavedProperties: {m_Floats: [{_Old: 1}]}\n", HEAD "<<<<<<< ours\n"};
    for (size_t i = 0; i < COUNT_OF(odd); i++) {
        open_file(bench, "Wall.mat", str_from(layouts[2][0]));
        workplace_write(&bench->place, "Wall.mat", str_from(odd[i]));
        set(bench, "_Gloss", "0");
        assert_int_equal(pn_live_save_material(bench->live, 0, NULL), PN_BAD_INPUT);
        assert_string_equal(workplace_read(&bench->place, "Wall.mat").data, odd[i]);
    }
}

static void a_camera_on_a_node_is_borrowed_and_given_back(void **state) {
    Bench *bench = create_bench(*state);
    open_file(bench, "Wall.shader", STR(""));
    Scene *scene = bench->scene->scene;
    Node *node = scene_add_node(scene, STR("Rig"), NULL);
    node->position.z = -7;
    scene->camera->node = node;
    assert_int_equal(pn_live_mark_view(bench->live), PN_OK);
    pn_focus focus;
    pn_live_get_focus(bench->live, &focus);
    assert_float_equal(focus.distance, 7, 1e-5);
    for (int is_placed = 1; is_placed >= 0; is_placed--) {
        pn_live_place_camera(bench->live, is_placed ? &(pn_transform){{0, 0, 3}} : NULL);
        scene_place(scene, *state);
        assert_float_equal(scene->camera->position.z, is_placed ? 3 : -7, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(saving_changes_only_what_was_edited),
        ARENA_TEST(what_is_saved_is_read_back),
        ARENA_TEST(a_loose_shader_and_its_pictures_are_given_guids),
        ARENA_TEST(standards_modes_are_saved_with_all_that_follows),
        ARENA_TEST(files_that_cannot_be_edited_are_left_alone),
        ARENA_TEST(a_camera_on_a_node_is_borrowed_and_given_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
