// Baked lighting, from a LightingData.asset in the text form.
#include "assets/lighting_data.h"
#include "scene/light_probes.h"
#include "support/shelf.h"

// The numbers count up from `first`.
static const char *harmonics(Arena *arena, int first) {
    Text text = {.arena = arena};
    for (int i = 0; i < 27; i++)
        text_printf(&text, "'sh[%2d]': %d, ", i, first + i);
    return text_str(&text).data;
}

#define TEXTURE \
    "m_Width: 1, m_TextureFormat: 4, image data: 24, _typelessdata: 010203040102030401020304010203040102030401020304"
#define LIGHT(type, mode) "{isBaked: 1, lightmapBakeMode: {lightmapBakeType: " type ", mixedLightingMode: " mode "}}"

static Str data_text(Arena *arena) {
    return str_format(
        arena,
        "%%YAML 1.1\n--- !u!28 &1\nTexture2D: {" TEXTURE "}\n--- !u!89 &2\nCubemap: {" TEXTURE "}\n"
        "--- !u!258 &3\nLightProbes:\n  m_Data: {m_Positions: [{x: 0, y: 0, z: 0}, {x: 2, y: 0, z: 0}]}\n"
        "  m_BakedCoefficients: [{%s}, {%s}]\n"
        "--- !u!1120 &4\nLightingDataAsset:\n  m_LightProbes: {fileID: 3}\n  m_BakedAmbientProbeInLinear: {%s}\n"
        "  m_Lightmaps: [{m_Lightmap: {fileID: 0}}, {m_Lightmap: {fileID: 1}, m_DirLightmap: {fileID: 1}}]\n"
        "  m_LightmappedRendererData: [{lightmapIndex: 1, lightmapST: {x: .5, y: .5, z: .25, w: 0}}, {lightmapIndex: "
        "0}, {lightmapIndex: 65535}]\n"
        "  m_LightmappedRendererDataIDs: [{targetObject: 10, targetPrefab: 7}, {targetObject: 11}, {targetObject: "
        "12}]\n"
        "  m_Lights: [{targetObject: 20}, {targetObject: 21}, {targetObject: 22}]\n"
        "  m_LightBakingOutputs: [" LIGHT("1", "2") ", " LIGHT("1", "1") ", " LIGHT(
            "2",
            "0") "]\n"
                 "  m_BakedReflectionProbes: [{targetObject: 30}]\n  m_BakedReflectionProbeCubemaps: [{fileID: 2}]\n",
        harmonics(arena, 0), harmonics(arena, 100), harmonics(arena, 1));
}

static LightingData load(Shelf *shelf, Scene *scene) {
    return lighting_data_load(scene, &shelf->assets, (UnityAsset){STR("L.asset")}, &shelf->diags);
}

static void each_component_finds_what_was_baked_for_it(void **state) {
    Shelf *shelf = shelf_with(*state, "L.asset", data_text(*state));
    Scene *scene = scene_create(*state);
    LightingData data = load(shelf, scene);
    assert_string_equal(shelf_messages(shelf), "");
    BakedComponent floor = lighting_data_find(&data, (SceneObjectId){10, 7});
    assert_true(floor.lightmap == 2 && floor.lightmap_placement.z == 0.25f && scene->lightmaps.items[1].direction);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(lighting_data_find(&data, (SceneObjectId){10 + i}).lightmap, 0);
        assert_int_equal(lighting_data_find(&data, (SceneObjectId){20 + i}).baking,
                         ((Baking[]){BAKED_NOT, BAKED_FOR_LIGHTMAPS, BAKED_WHOLLY})[i]);
    }
    assert_non_null(lighting_data_find(&data, (SceneObjectId){30}).cube);
    assert_near(light_probes_at(&scene->light_probes, (Vec3){0.5f, 3, 0}).terms[2], (Vec3){27, 36, 45});
}

static void the_baked_ambient_light_replaces_only_the_skys(void **state) {
    Scene *scenes[] = {scene_create(*state), scene_create(*state), scene_create(*state)};
    scenes[1]->ambient = ambient_flat((Vec4){1, 1, 1});
    for (size_t i = 0; i < 2; i++)
        load(shelf_with(*state, "L.asset", data_text(*state)), scenes[i]);
    load(shelf_with(*state, "L.asset", replaced(*state, data_text(*state), "0]': 1,", "0]': 1e30,")), scenes[2]);
    assert_near(scenes[0]->ambient.probe.terms[1], (Vec3){2, 11, 20});
    assert_near(scenes[1]->ambient.probe.terms[0], (Vec3){1, 1, 1});
    assert_true(!scenes[0]->ambient.follows_sky && scenes[2]->ambient.follows_sky);
}

static void a_damaged_file_is_only_a_warning(void **state) {
    Shelf *shelf = shelf_with(*state, "L.asset", STR("rubbish"));
    load(shelf, scene_create(*state));
    assert_holds(shelf_messages(shelf), "warning: the baked lighting in 'L.asset' is left out");
    assert_int_equal(shelf->diags.error_count, 0);
}

static void primitives_have_lightmap_uvs_or_are_lit_evenly(void **state) {
    Shelf *shelf = shelf_with(*state, "none", STR(""));
    Scene *scene = scene_create(*state);
    static const char *const names[] = {"cube", "sphere", "capsule"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        PUSH(*state, scene->objects,
             (Object){assets_mesh(&shelf->assets, (AssetName){.text = str_from(names[i])}, &shelf->diags),
                      .lightmap = 1, .lightmap_placement = {0.5f, 0.5f, 0.5f, 0}});
    lightmaps_fit_objects(scene, (Span){0}, &shelf->diags);
    assert_holds(shelf_messages(shelf), "is even on 1 of the objects");
    const Object *objects = scene->objects.items;
    assert_true(objects[1].lightmap_placement.x == 0.5f && objects[2].lightmap_placement.z == 0.75f);
    assert_float_equal(objects[0].mesh->uvs[1][0].x, 0.691, 1e-3);
    assert_float_equal(objects[1].mesh->uvs[1][0].y, 4 / 13.0, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_component_finds_what_was_baked_for_it),
        ARENA_TEST(the_baked_ambient_light_replaces_only_the_skys),
        ARENA_TEST(a_damaged_file_is_only_a_warning),
        ARENA_TEST(primitives_have_lightmap_uvs_or_are_lit_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
