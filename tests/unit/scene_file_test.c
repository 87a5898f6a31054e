// What a scene file makes of cameras, hierarchy, effects and keys, and what it says of their faults.
#include "assets/effect_files.h"
#include "support/program.h"
#include "support/scene_files.h"

#define MATERIAL "materials: {m: {shader: paint.shader}}\n"
#define OBJECT(keys) MATERIAL "objects: [{mesh: cube, material: m, " keys "}]"
#define MESH(keys) MATERIAL "objects: [{material: m, mesh: {" keys "}}]"
#define EFFECT(item) MATERIAL "camera: {effects: [" item "]}"

static Scene *load_well(Arena *arena, const char *text) {
    LoadedScene loaded = load_scene_text(arena, str_from(text));
    assert_string_equal(loaded.messages, "");
    return loaded.scene;
}

static void assert_near(Vec3 got, Vec3 wanted) {
    assert_float_equal(vec3_length(vec3_subtract(got, wanted)), 0, 1e-4f);
}

static void each_fault_has_its_cause(void **state) {
    static const struct {
        const char *text, *message;
    } faults[] = {
        {"antiAliasing: 3", "must be a power of two"},
        {"shadowCascades: 2\nshadowCascadeSplits: [1.5]", "the splits must rise"},
        {"fog: {mode: thick}", "linear, exponential or exponentialSquared"},
        {"ambient: {sky: [1, 1, 1]}", "the key 'equator' is needed"},
        {"lights: [{spotAngle: 180}]", "between 0 and 180"},
        {"lights: [{cullingMask: [32]}]", "from 0 to 31"},
        {"lightProbes: [{position: [0, 0, 0]}]", "the key 'color' is needed"},
        {"objects: [{name: arm}]\nlights: [{parent: arn}]", "no object is named 'arn'; did you mean 'arm'?"},
        {"camera: {targetTexture: a.png}", "only into a render texture"},
        {"renderTextures: {mirror: {}}\ncamera: {targetTexture: miror}", "did you mean 'mirror'?"},
        {"camera: {rect: [0, 0, 0, 1]}", "must be above 0"},
        {"camera: {rotation: [0, 0, 0], lookAt: [0, 0, 0]}", "not both"},
        {OBJECT("lightmapIndex: 0"), "no 'lightmaps'"},
        {OBJECT("properties: {_Color: 1}"), "takes a colour"},
        {OBJECT("screenHeight: 1"), "unknown key 'screenHeight'"},
        {OBJECT("lods: [{screenHeight: 0.1, name: a}, {screenHeight: 0.2, name: b}]"), "that of the level before"},
        {OBJECT("blendShapes: {a: 1}"), "the key 'model' is needed"},
        {OBJECT("repeat: {count: 2000}, children: [{name: a, repeat: {count: [2000, 2000, 2000]}}]"), "[limit]"},
        {MESH("vertices: [[0, 0, 0]]"), "each face takes 3 vertices, but there are 1"},
        {MESH("vertices: [[0, 0, 0]], topology: points, indices: [1]"), "from 0 to 0"},
        {MESH("vertices: [[0, 0, 0]], topology: points, uv: []"), "'uv' has 0 values for 1 vertices"},
        {MESH("vertexCount: 9000000"), "[limit]"},
        {OBJECT("repeat: {count: 2000000}, scripts: [a.cs, b.cs, c.cs, d.cs, e.cs]"),
         "repeats and effects stand for more"},
        {"objects: [{model: tri.obj, materials: {defaultMta: m}}]", "did you mean 'defaultMat'?"},
        {"objects: [{model: tri.obj, bones: {tir: {}}}]", "no part of the model is named 'tir'"},
        {"objects: [{model: empty.obj}]", "has neither faces nor parts"},
        {"objects: [{model: tri.obj, blendShapes: {Smile: 1}}]", "no blend shape of the model is named 'Smile'"},
        {"objects: [{name: a, children: [{sprite: text.png}]}]", "s.yaml:1:41: error: cannot use 'in/text.png'"},
        {OBJECT("position: &a {keys: {0: [0, 0, 0]}}, properties: *a"), "unknown key '0'"},
        {"globals: {_B: {buffer: [1, 2, 3], layout: float2}}", "an element takes 2"},
        {"globals: {_B: {buffer: [-1], layout: uint}}", "the layout has a uint here"},
        {"globals: {_B: {buffer: [1], layout: half}}", "expected a type"},
        {"globals: {_K: {keys: {}}}", "at least one key"},
        {"globals: {_K: {keys: {1: 0, 0.5: 1}}}", "later than the one before"},
        {"globals: {_K: {keys: {0: 0, 1: [1, 2]}}}", "this key has 2 numbers, but the first has 1"},
        {"globals: {_K: {keys: {0: []}}}", "expected a number"},
        {OBJECT("position: {keys: {0: 1}}"), "each key of 'position' takes three numbers"},
        {"camera: {fieldOfView: {keys: {0: 60, 1: 200}}}", "between 0 and 180"},
        {EFFECT("gausian blur"), "did you mean 'gaussian-blur'? [unknown-effect]"},
        {EFFECT("{effect: bloom, treshold: 1}"),
         "s.yaml:2:36: error: the effect has no parameter 'treshold'; did you mean 'threshold'?"},
        {EFFECT("{effect: median, radius: 9}"), "'radius' must be from 1 to 3"},
        {EFFECT("{effect: bloom, threshold: high}"), "s.yaml:2:47: error: expected a number"},
        {EFFECT("{effect: tone-mapping, curve: hable}"), "aces, reinhard or exponential"},
        {EFFECT("{material: m, pass: Gone}"), "no pass named 'Gone'"},
        {EFFECT("{blits: [{to: half}]}"), "no image of this effect is named 'half'"},
        {EFFECT("{images: {a: {}}, blits: [{to: a}]}"), "draws into 'destination'"},
        {EFFECT("{material: m, blits: [{inputs: {_T: destination}}]}"), "cannot read the image that it draws into"},
        {EFFECT("{blits: [{repeat: 4000, blits: [{repeat: 4000}]}]}"), "[limit]"},
        {EFFECT("s.yaml"), "unknown key 'camera'"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        LoadedScene loaded = load_scene_text(*state, str_from(faults[i].text));
        assert_holds(loaded.messages, faults[i].message);
        assert_false(loaded.can_be_drawn);
        arena_reset(*state);
    }
}

static void children_and_copies_are_placed_under_their_parents(void **state) {
    Scene *scene = load_well(
        *state, MATERIAL
        "objects:\n"
        "- {name: arm, position: [1, 0, 0], rotation: [0, 90, 0], layer: 3, static: true, children: [\n"
        "   {mesh: cube, material: m, castShadows: false, probeAnchor: tip, repeat: {count: [2, 1, 3], step: [2, 0, "
        "5]}}]}\n"
        "- {name: tip, scale: [2, 2, 2], lods: [{screenHeight: 0.5, mesh: cube, material: m},\n"
        "                                       {screenHeight: 0.1, mesh: cube, material: m, position: [2, 0, 0]}]}\n"
        "lights: [{parent: arm, position: [0, 0, 1]}]\n"
        "camera: {position: [0, 1, -1], lookAt: [0, 0, 0]}");
    assert_int_equal(scene->objects.count, 8);
    const Object *last_copy = &scene->objects.items[5], *far_level = &scene->objects.items[7];
    assert_near(object_bounds(last_copy).center, (Vec3){11, 0, -2});
    assert_true(last_copy->is_static && last_copy->node->layer == 3 && last_copy->casting == CASTS_NONE);
    assert_ptr_equal(last_copy->probe_anchor, far_level->lod_group->node);
    assert_true(far_level->lod_levels == 2 && far_level->lod_group->size == 3 && far_level->lod_group->center.x == 1);
    assert_near(scene->lights.items[0].position, (Vec3){2, 0, 0});
    assert_near(scene->camera->rotation, (Vec3){45, 0, 0});
}

static void the_main_camera_is_the_first_that_draws_the_picture(void **state) {
    Scene *scene = load_well(*state, "renderTextures: {mirror: {size: [8, 4], format: RFloat}}\n"
                                     "globals: {_Mirror: mirror}\n"
                                     "cameras: [{targetTexture: mirror, cullingMask: [0, 4]}, {background: [0, 0, 0], "
                                     "depthTexture: [depth, depthNormals]}]");
    assert_int_equal(scene->cameras.count, 2);
    const Camera *first = scene->cameras.items[0];
    assert_ptr_equal(scene->camera, scene->cameras.items[1]);
    assert_ptr_equal(first->target, sheet_find(&scene->globals, STR("_Mirror"))->texture.texture);
    assert_true(first->target->render_format == RENDER_R_FLOAT && first->culling_mask == 17);
    assert_true(scene->has_sky && scene->camera->draws_depth && scene->camera->draws_depth_normals);
}

static void a_buffer_holds_floats_and_integers(void **state) {
    Scene *scene =
        load_well(*state, "globals: {_B: {buffer: [[1, -2, 4000000000], 0, 0, 7], layout: [float, int, uint]}}");
    const Setting *setting = sheet_find(&scene->globals, STR("_B"));
    const uint32_t words[] = {0x3F800000, 0xFFFFFFFE, 4000000000, 0, 0, 7};
    assert_int_equal(setting->numbers.count, COUNT_OF(words));
    assert_memory_equal(setting->numbers.items, words, sizeof words);
}

static void repeated_blits_are_spelt_out(void **state) {
    Scene *scene = load_well(
        *state, EFFECT("m, {material: m, images: {a: , b: {downsample: 2}}, blits: [{copy: true, to: a},"
                       "{repeat: 2, blits: [{from: a, to: b}, {from: b, to: a}]}, {repeat: 0}, {inputs: {_T: a}}]}"));
    const Effect *effect = &scene->camera->effects.items[1];
    const uint32_t targets[] = {2, 3, 2, 3, 2, IMAGE_RESULT};
    assert_int_equal(effect->blits.count, COUNT_OF(targets));
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        assert_true(effect->blits.items[i].to == targets[i] && !effect->blits.items[i].material == !i);
}

static void a_model_takes_other_materials_and_poses(void **state) {
    Scene *scene = load_well(
        *state, MATERIAL
        "objects: [{model: tri.obj, material: m, layer: 2, position: [0, 5, 0], bones: {tri: {scale: [2, 2, 2]}}}]");
    assert_int_equal(scene->objects.count, 1);
    assert_ptr_equal(scene->objects.items->material, scene->materials.items[0]);
    assert_int_equal(scene->objects.items->node->layer, 2);
    assert_near(object_bounds(scene->objects.items).center, (Vec3){-1, 6, 0});
}

static void a_model_keeps_its_levels_and_swaps_materials_by_name(void **state) {
    Scene *scene = load_well(*state, MATERIAL "objects: [{model: rock.obj, materials: {Rock_LOD1Mat: m}}]");
    const Object *fine = scene->objects.items, *coarse = fine + 1;
    assert_true(fine->lod_levels == 1 && coarse->lod_levels == 2 && fine->lod_group->level_count == 2);
    assert_true(coarse->material == scene->materials.items[0] && fine->material != coarse->material);
}

static void a_later_tag_replaces_one_of_its_name(void **state) {
    Scene *scene = load_well(*state, "materials: {m: {shader: paint.shader, tags: {Kind: a, Other: b, KIND: c}}}");
    const TagList *tags = &scene->materials.items[0]->tags;
    assert_true(tags->count == 2 && str_is(tags->items[0].value, "c"));
}

static void a_sprite_has_the_size_of_its_pixels(void **state) {
    Scene *scene = load_well(
        *state,
        "objects: [{sprite: {texture: a.png, rect: [0, 0, 4, 2], pixelsPerUnit: 2, pivot: [0, 0], flipX: true}}]");
    assert_near(scene->objects.items->mesh->bounds.center, (Vec3){-1, 0.5f, 0});
    assert_non_null(sheet_find(scene->objects.items->properties, STR("_MainTex"))->texture.texture);
}

static void a_smooth_curve_stays_between_its_keys(void **state) {
    (void)state;
    enum { KEYS = 6 };
    Dice dice = {5};
    for (int round = 0; round < 200; round++) {
        float times[KEYS], values[KEYS], got;
        for (size_t i = 0; i < KEYS; i++) {
            times[i] = (i ? times[i - 1] : -1) + dice_between(&dice, 0.01f, 2);
            values[i] = dice_between(&dice, -5, 5);
        }
        Curve curve = {KEYS, 1, times, values, INTERPOLATION_SMOOTH};
        size_t key = dice_below(&dice, KEYS - 1);
        curve_evaluate(&curve, dice_between(&dice, times[key], times[key + 1]), &got);
        assert_true(got >= fminf(values[key], values[key + 1]) && got <= fmaxf(values[key], values[key + 1]));
        curve_evaluate(&curve, times[key], &got);
        assert_true(got == values[key]);
    }
}

static void a_frame_on_a_key_shows_that_key_in_every_loop(void **state) {
    (void)state;
    Curve curve = {4, 1, (float[]){0, 0.1f, 0.2f, 0.3f}, (float[]){0, 1, 2, 3}, INTERPOLATION_STEP, LOOPING_REPEAT};
    for (int frame = 0; frame < 3000; frame++) {
        float got;
        curve_evaluate(&curve, frame * (1 / 10.0), &got);
        assert_int_equal((int)got, frame % 3);
    }
}

static void a_damaged_scene_loads_or_is_explained(void **state) {
    Str good = STR(MATERIAL "renderTextures: {r: {size: [2, 2]}}\nfog: {end: {keys: {0: 1, 1: 2}}}\n"
                            "lightProbes: [{coefficients: [[1, 1, 1]]}]\nreflectionProbes: [{size: [1, 1, 1]}]\n"
                            "objects: [{name: a, repeat: {count: 2}, position: {keys: {0: [0, 0, 0]}}, lods: "
                            "[{screenHeight: 0, material: m,\n"
                            " mesh: {vertices: [[0, 0, 0]], topology: points, indices: [0]}, properties: {_B: {buffer: "
                            "[1], layout: int}}}]}]\n"
                            "cameras: [{parent: a, targetTexture: r, effects: [{material: m, images: {a: {}}, blits: "
                            "[{to: a, repeat: 2}, {from: a}]}]}]");
    Dice dice = {9};
    assert_true(load_scene_text(*state, good).can_be_drawn);
    for (int round = 0; round < 500; round++) {
        arena_reset(*state);
        LoadedScene loaded = load_scene_text(*state, damaged_copy(*state, &dice, good, "019-. ,ar#"));
        assert_true(loaded.can_be_drawn || strstr(loaded.messages, "error: "));
    }
}

static void the_manual_names_every_built_in_effect_and_parameter(void **state) {
    Str manual;
    assert_null(system_read_file(*state, "docs/effects.md", &manual));
    BuiltInEffects effects = built_in_effects(*state, files_create(*state));
    assert_true(effects.count > 0);
    for (size_t i = 0; i < effects.count; i++) {
        const YamlNode *parameters = yaml_find(effects.items[i].description, "parameters");
        assert_holds(manual.data, str_format(*state, "`%s`", effects.items[i].name.data).data);
        for (size_t k = 0; k < parameters->count; k++)
            assert_holds(manual.data, str_format(*state, "`%.*s`", STR_ARG(yaml_text(&parameters->items[2 * k]))).data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_fault_has_its_cause),
        ARENA_TEST(children_and_copies_are_placed_under_their_parents),
        ARENA_TEST(the_main_camera_is_the_first_that_draws_the_picture),
        ARENA_TEST(a_buffer_holds_floats_and_integers),
        ARENA_TEST(repeated_blits_are_spelt_out),
        ARENA_TEST(a_model_takes_other_materials_and_poses),
        ARENA_TEST(a_model_keeps_its_levels_and_swaps_materials_by_name),
        ARENA_TEST(a_later_tag_replaces_one_of_its_name),
        ARENA_TEST(a_sprite_has_the_size_of_its_pixels),
        cmocka_unit_test(a_smooth_curve_stays_between_its_keys),
        cmocka_unit_test(a_frame_on_a_key_shows_that_key_in_every_loop),
        ARENA_TEST(a_damaged_scene_loads_or_is_explained),
        ARENA_TEST(the_manual_names_every_built_in_effect_and_parameter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
