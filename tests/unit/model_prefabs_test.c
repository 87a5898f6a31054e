// Models as hierarchies: their file IDs, materials, skins and clips. Arm.gltf holds what Arm.fbx describes.
#include "assets/model_prefab.h"
#include "assets/picture.h"
#include "support/shelf.h"

static Str arm_text(Arena *arena, const char *ending) {
    const Source *source = files_read(files_create(arena), str_format(arena, "tests/models/Arm%s", ending), NULL);
    assert_non_null(source);
    return source ? source->text : STR("");
}

typedef struct Stage {
    Shelf *shelf;
    Scene *scene;
    ModelInstance model;
} Stage;

static Stage stage_model(Shelf *shelf, const char *path) {
    Stage stage = {shelf, scene_create(shelf->assets.arena)};
    stage.model =
        scene_add_model(stage.scene, &shelf->assets, (AssetName){.text = str_from(path)}, NULL, NULL, &shelf->diags);
    scene_place(stage.scene, shelf->assets.arena);
    return stage;
}

static Stage stage_arm(Arena *arena, const char *ending) {
    const char *path = str_format(arena, "Arm%s", ending).data;
    Stage stage = stage_model(shelf_with(arena, path, arm_text(arena, ending)), path);
    assert_string_equal(shelf_messages(stage.shelf), "");
    return stage;
}

static void animate(Stage *stage, const char *clip) {
    scene_animate_model(stage->scene, &stage->shelf->assets, &stage->model, (AssetName){.text = str_from(clip)},
                        &stage->shelf->diags);
}

// Where the corner is that rests at (-0.5, 1, 0).
static Vec3 fingertip(const Stage *stage, double time) {
    stage->scene->time = time;
    scene_place(stage->scene, stage->scene->arena);
    const Object *object = stage->scene->objects.items;
    return mat4_point(&object->to_world, object->mesh->positions[object->mesh->indices[1]]);
}

static const char *const endings[] = {".fbx", ".gltf"};

static void bones_move_a_skin_and_only_then_is_it_posed(void **state) {
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        Stage stage = stage_arm(*state, endings[i]);
        const Skin *skin = stage.scene->skins.items[0];
        assert_true(stage.model.node_count == 4 && str_is(stage.model.root->name, "Arm") &&
                    str_is(skin->root_bone->name, "Shoulder"));
        uint32_t revision = skin->mesh.revision;
        assert_near(fingertip(&stage, 0), (Vec3){-0.5f, 1, 0});
        assert_int_equal(skin->mesh.revision, revision);
        LAST(stage.scene->nodes)->rotation = quaternion_from_euler((Vec3){0, 0, -90});
        stage.model.root->scale = (Vec3){2, 2, 2};
        stage.model.root->position.z = 3;
        assert_near(fingertip(&stage, 0), (Vec3){1, 2, 3});
        assert_true(skin->mesh.revision > revision && skin->to_world.rows[0].x == 1 && skin->to_world.rows[2].w == 3);
    }
}

static void a_gltf_bone_may_have_the_name_of_a_mesh(void **state) {
    Str text = replaced(*state, replaced(*state, arm_text(*state, ".gltf"), "Skin", "Elbow"), "[0, 1]", "[1, 0]");
    Stage stage = stage_model(shelf_with(*state, "Arm.gltf", text), "Arm.gltf");
    assert_true(str_is(stage.scene->skins.items[0]->bones[0]->parent->name, "Shoulder"));
}

static void a_blend_shape_passes_through_its_frames(void **state) {
    static const float depths[][2] = {{25, 0.5f}, {50, 1}, {75, 2}, {100, 3}, {125, 4}, {-50, -1}, {0, 0}};
    Stage stage = stage_arm(*state, ".fbx");
    const Skin *skin = stage.scene->skins.items[0];
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        *skin_shape_weight(skin, STR("Lean")) = depths[i][0];
        assert_near(fingertip(&stage, 0), (Vec3){-0.5f, 1, depths[i][1]});
        if (depths[i][0] == 50) assert_near(skin->mesh.normals[0], (Vec3){0, -M_SQRT1_2, M_SQRT1_2});
    }
    assert_null(skin_shape_weight(skin, STR("Smile")));
    stage = stage_arm(*state, ".gltf");
    *skin_shape_weight(stage.scene->skins.items[0], STR("Lean")) = 50;
    assert_near(fingertip(&stage, 0), (Vec3){-0.5f, 1, 1});
}

static Vec3 fingertip_turned(double degrees) {
    double angle = radians(45 + degrees);
    return (Vec3){-M_SQRT1_2 * cos(angle), 0.5 + M_SQRT1_2 * sin(angle), 0};
}

static void a_clip_plays_again_and_again(void **state) {
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        Stage stage = stage_arm(*state, endings[i]);
        animate(&stage, "Wave");
        assert_near(fingertip(&stage, 0.5), fingertip_turned(45));
        assert_near(fingertip(&stage, 1.2), fingertip_turned(18));
        animate(&stage, "Waev");
        assert_holds(shelf_messages(stage.shelf), "has no animation named 'Waev'; did you mean 'Wave'?");
    }
}

static void a_clip_may_be_cut_from_another_file_and_be_curved(void **state) {
    Stage stage = stage_arm(*state, ".gltf");
    shelf_add(stage.shelf, "Arm@Wave.fbx", replaced(*state, arm_text(*state, ".fbx"), "{ a: 4 }", "{ a: 8 }").data);
    shelf_add(
        stage.shelf, "Arm@Wave.fbx.meta",
        "ModelImporter: {animations: {clipAnimations: [{name: Late, takeName: Wave, firstFrame: 15, lastFrame: 30}]}}");
    animate(&stage, "Arm@Wave.fbx#Late");
    assert_near(fingertip(&stage, 0.3), fingertip_turned(90 * 0.8 * 0.8 * (3 - 2 * 0.8)));
}

static const UnityFile *prefab_of(Arena *arena, const char *path, Str text, const char *importer) {
    Shelf *shelf = shelf_with(arena, path, text);
    shelf_add(shelf, str_format(arena, "%s.meta", path).data, str_format(arena, "ModelImporter: {%s}", importer).data);
    const UnityFile *file = assets_model_prefab(&shelf->assets, (AssetName){.text = str_from(path)}, &shelf->diags);
    assert_string_equal(shelf_messages(shelf), "");
    return file;
}

// "Class:Name", by the name of its game object; empty if there is no such object.
static const char *described(Arena *arena, const UnityFile *file, int64_t file_id) {
    const UnityObject *object = unity_file_object(file, file_id);
    if (!object) return "";
    const UnityObject *owner =
        unity_file_object(file, unity_reference(unity_field(object->fields, "m_GameObject")).file_id);
    return str_format(arena, "%.*s:%.*s", STR_ARG(object->class_name),
                      STR_ARG(unity_text(unity_field((owner ? owner : object)->fields, "m_Name"))))
        .data;
}

// The hashed IDs are those that Unity gives the root of every model.
static void objects_have_the_file_ids_of_each_version(void **state) {
    static const struct {
        const char *importer;
        bool has_one_top;
        int64_t file_id;
        const char *object;
    } cases[] = {
        {"fileIDToRecycleName: {100002: //RootNode, 400004: Elbow}", false, 100002, "GameObject:Arm"},
        {"fileIDToRecycleName: {100002: //RootNode, 400004: Elbow}", false, 400004, "Transform:Elbow"},
        {"internalIDToNameTable: [{first: {137: -5}, second: Skin}]", false, -5, "SkinnedMeshRenderer:Skin"},
        {"animationType: 0, meshes: {importBlendShapes: 0}, fileIDToRecycleName: {3300000: Skin}", false, 3300000,
         "MeshFilter:Skin"},
        {"", false, -927199367670048503, "GameObject:Arm"},
        {"", false, -4216859302048453862, "Transform:Arm"},
        {"meshes: {fileIdsGeneration: 2}", false, 919132149155446097, "GameObject:Arm"},
        {"meshes: {fileIdsGeneration: 2}", false, -8679921383154817045, "Transform:Arm"},
        {"animationType: 0, meshes: {fileIdsGeneration: 2, importBlendShapes: 0}", true, -7511558181221131132,
         "MeshRenderer:Arm"},
        {"animationType: 0, meshes: {fileIdsGeneration: 2, importBlendShapes: 0, preserveHierarchy: 1}", true,
         -7511558181221131132, ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str text = replaced(*state, arm_text(*state, ".fbx"), "\",2,0", cases[i].has_one_top ? "\",2,1" : "\",2,0");
        const UnityFile *file = prefab_of(*state, "Arm.fbx", text, cases[i].importer);
        assert_string_equal(described(*state, file, cases[i].file_id), cases[i].object);
    }
}

static void namesakes_are_numbered(void **state) {
    Str text = replaced(*state, arm_text(*state, ".fbx"), "::Elbow", "::Skin");
    const UnityFile *file =
        prefab_of(*state, "Arm.fbx", text, "fileIDToRecycleName: {100000: Skin, 100002: Skin 1, 400000: Skin 1}");
    const UnityObject *elbow = unity_file_object(file, 400000);
    assert_near(unity_vec3(unity_field(elbow ? elbow->fields : NULL, "m_LocalPosition"), (Vec3){0}),
                (Vec3){0, 0.5f, 0});
    file = prefab_of(*state, "Arm.fbx", replaced(*state, text, "::Shoulder", "::Skin"),
                     "fileIDToRecycleName: {100002: Skin 1}");
    assert_string_equal(described(*state, file, 100002), "GameObject:Skin 1");
}

static void a_mesh_that_unity_once_split_is_split_again(void **state) {
    Text obj = {.arena = *state};
    text_append(&obj, STR("v 0 0 0\nv 1 0 0\nv 0 1 0\n"));
    for (int i = 0; i < 22000; i++)
        text_append(&obj, STR("f 1 2 3\n"));
    Shelf *shelf = shelf_with(*state, "m.obj", text_str(&obj));
    shelf_add(shelf, "m.obj.meta",
              "ModelImporter: {fileIDToRecycleName: {4300000: default_MeshPart0, 4300002: default_MeshPart1}}");
    Stage stage = stage_model(shelf, "m.obj");
    assert_true(stage.model.object_count == 2 && str_is(LAST(stage.scene->nodes)->parent->name, "default"));
    const Mesh *second =
        assets_unity_mesh(&shelf->assets, (UnityAsset){STR("m.obj"), 4300002}, "a mesh", &shelf->diags);
    assert_true(second == LAST(stage.scene->objects).mesh && second->index_count == 33000);
}

static void names_make_levels_of_detail(void **state) {
    Str obj = STR("v 0 0 0\nv 4 0 0\nv 0 1 0\ng Rock_LOD0\nf 1 2 3\ng Rock_LOD1\nf 1 2 3\ng Moss\nf 1 2 3\n");
    const Object *objects = stage_model(shelf_with(*state, "m.obj", obj), "m.obj").scene->objects.items;
    assert_true(objects[1].lod_levels == 2 && objects[1].lod_group->size == 4 && !objects[2].lod_group);
    const UnityObject *group =
        unity_file_first(prefab_of(*state, "m.obj", obj, "meshes: {lODScreenPercentages: [0.5, 0.125]}"), "LODGroup");
    const UnityValue *level = unity_item(unity_field(group ? group->fields : NULL, "m_LODs"), 1);
    assert_true(unity_float(unity_field(level, "screenRelativeHeight"), 0) == 0.125f &&
                unity_count(unity_field(level, "renderers")) == 1);
}

static const Setting *first_setting(const Stage *stage, const char *name) {
    return sheet_find(&stage->scene->objects.items->material->properties, str_from(name));
}

static Vec3 first_color(const Stage *stage) {
    const float *numbers = first_setting(stage, "_Color")->numbers.items;
    return (Vec3){numbers[0], numbers[1], numbers[2]};
}

static void a_models_own_material_is_standard(void **state) {
    Shelf *shelf =
        shelf_with(*state, "in/m.obj",
                   STR("mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Glass\nf 1 2 3\nusemtl Gone\nf 1 2 3"));
    shelf_add(shelf, "in/m.mtl", "\xEF\xBB\xBFnewmtl Glass\r\n\tKd\t1\t0.5  0.25#warm\r\nd 0.5\r\n");
    Stage stages[] = {stage_arm(*state, ".fbx"), stage_arm(*state, ".gltf"), stage_model(shelf, "in/m.obj")};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        assert_near(first_color(&stages[i]), (Vec3){1, 0.5f, 0.25f});
        assert_int_equal(stages[i].scene->objects.items->material->queue, ((int[]){QUEUE_FROM_SHADER, 2450, 3000})[i]);
    }
    assert_true(first_setting(&stages[1], "_Glossiness")->numbers.items[0] == 0.75f);
    assert_true(str_is(LAST(stages[2].scene->objects).material->name, "defaultMat"));
    Str png = {0};
    assert_null(picture_encode(*state, &(Picture){1, 1, 3, .pixels = (uint8_t[]){1, 2, 3}}, PICTURE_PNG, &png));
    shelf = shelf_with(*state, "in/Arm.fbx", arm_text(*state, ".fbx"));
    files_add_buffer(shelf->files, STR("Textures/Cloth.png"), png);
    Stage textured = stage_model(shelf, "in/Arm.fbx");
    assets_finish(&shelf->assets, &shelf->diags);
    assert_int_equal(first_setting(&textured, "_MainTex")->texture.texture->texels[2], 3);
}

static void a_material_is_found_where_the_meta_says(void **state) {
    static const char *const cases[][2] = {
        {"materials: {importMaterials: 0}", "Default-Material"},
        {"materials: {materialName: 0}", "in/Materials/Cloth.mat"},
        {"materials: {materialName: 1}", "Materials/Sleeve.mat"},
        {"materials: {materialName: 1, materialSearch: 0}", "Sleeve"},
        {"materials: {materialName: 2}", "in/Materials/Arm-Sleeve.mat"},
        {"materials: {materialLocation: 1}", "Sleeve"},
        {"externalObjects: [{first: {type: 'UnityEngine:Material', name: Sleeve}, second: {fileID: 10754, guid: "
         "0000000000000000f000000000000000}}]",
         "Sprites-Default"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Shelf *shelf = shelf_with(*state, "in/Arm.fbx", arm_text(*state, ".fbx"));
        shelf_add(shelf, "in/Arm.fbx.meta", str_format(*state, "ModelImporter: {%s}", cases[i][0]).data);
        for (size_t k = 0; k < COUNT_OF(cases); k++)
            shelf_add(shelf, cases[k][1],
                      str_format(*state,
                                 "%%YAML 1.1\n--- !u!21 &2100000\nMaterial: {m_Name: %s, m_SavedProperties: {a: 0}, "
                                 "m_Shader: {fileID: 10755, guid: 0000000000000000f000000000000000}}",
                                 cases[k][1])
                          .data);
        Str name = stage_model(shelf, "in/Arm.fbx").scene->objects.items->material->name;
        assert_string_equal(str_copy(*state, name).data, cases[i][1]);
    }
}

static void a_damaged_rig_is_posed_or_explained(void **state) {
    Dice dice = {9};
    Shelf *shelf = shelf_with(*state, "none", STR(""));
    for (int round = 0; round < 600; round++) {
        const char *ending = endings[round % 4 == 0], *path = str_format(*state, "%d%s", round, ending).data;
        Str text = arm_text(*state, ending);
        char *bytes = arena_copy(*state, text.data, text.length + 1, 1);
        char *digit = strpbrk(bytes + dice_below(&dice, text.length), "0123456789");
        if (digit) *digit = "0123456789-"[dice_below(&dice, 11)];
        shelf_add(shelf, path, bytes);
        shelf->diags = (Diags){.arena = *state};
        Stage stage = stage_model(shelf, path);
        assert_int_equal(!stage.model.root, shelf->diags.error_count > 0);
        animate(&stage, "Wave");
        scene_place(stage.scene, *state);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(bones_move_a_skin_and_only_then_is_it_posed),
        ARENA_TEST(a_gltf_bone_may_have_the_name_of_a_mesh),
        ARENA_TEST(a_blend_shape_passes_through_its_frames),
        ARENA_TEST(a_clip_plays_again_and_again),
        ARENA_TEST(a_clip_may_be_cut_from_another_file_and_be_curved),
        ARENA_TEST(objects_have_the_file_ids_of_each_version),
        ARENA_TEST(namesakes_are_numbered),
        ARENA_TEST(a_mesh_that_unity_once_split_is_split_again),
        ARENA_TEST(names_make_levels_of_detail),
        ARENA_TEST(a_models_own_material_is_standard),
        ARENA_TEST(a_material_is_found_where_the_meta_says),
        ARENA_TEST(a_damaged_rig_is_posed_or_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
