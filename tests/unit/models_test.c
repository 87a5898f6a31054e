// Models and Mesh objects, in files that the tests write themselves.
#include "assets/fbx.h"
#include "assets/model_assets.h"
#include "assets/scene_file.h"
#include "support/fbx_files.h"
#include "support/shelf.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static const Mesh *load(Arena *arena, const char *path, Str bytes) {
    return good_mesh(shelf_with(arena, path, bytes), path);
}

static const char *refusal(Arena *arena, const char *path, Str bytes) {
    Shelf *shelf = shelf_with(arena, path, bytes);
    assert_null(try_mesh(shelf, path));
    return shelf_messages(shelf);
}

static Shelf *shelf_with_meta(Arena *arena, const char *obj, const char *importer) {
    Shelf *shelf = shelf_with(arena, "m.obj", str_from(obj));
    files_add_buffer(shelf->files, STR("m.obj.meta"), str_format(arena, "ModelImporter: {%s}\n", importer));
    return shelf;
}

// Twice its area, towards its front.
static Vec3 facing(const Mesh *mesh, size_t triangle) {
    const uint32_t *at = mesh->indices + 3 * triangle;
    return vec3_cross(vec3_subtract(mesh->positions[at[1]], mesh->positions[at[0]]),
                      vec3_subtract(mesh->positions[at[2]], mesh->positions[at[0]]));
}

#define SQUARE "v 1 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\n"
#define TWO_GROUPS SQUARE "g Left\nusemtl z\nf 1 2 3\nusemtl a\nf 1 3 4\ng Right\nusemtl z\nf 2 3 4\n"

static void an_obj_is_mirrored_and_keeps_its_front(void **state) {
    static const char *const spellings[] = {
        SQUARE "f 1 2 3 4\n",
        SQUARE "f -4 -3 -2 -1",
        SQUARE "f 1 2\\\r\n 3 4#face\n# a folder\\\n",
        "mtllib gone.mtl\n" SQUARE
        "vn 0 0 2\no a\nusemtl x\nf 1//1 2//1 3//1\no b\nusemtl y\nf 1//1 3//1 4//1\nl 1 2\n",
        "\xEF\xBB\xBFv 1 0 0\r\nv 2 0 0\r\nv 2 1 0\r\nv 1 1 0\r\nf 1 2 3 4\r\n",
        "v 1 0 0\rv 2 0 0\rv 2 1 0\rv 1 1 0\rf 1 2 3 4\r",
        "  v 1 0 0\n\tv\t2 0 0 \nv 2 1 0 # corner\n\n v 1 1 0\n  f 1 2 3 4 # face\n",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const Mesh *mesh = load(*state, "m.obj", str_from(spellings[i]));
        assert_true(mesh->vertex_count == 4 && mesh->index_count == 6 && !mesh->colors);
        assert_true(mesh->bounds.center.x == -1.5f && mesh->normals[0].z == 1 && facing(mesh, 0).z > 0);
    }
}

static void an_obj_has_colours_and_tangents(void **state) {
    const Mesh *mesh =
        load(*state, "m.obj", STR("v 0 0 0 .5 .25 1\nv 1 0 0 1 1 1\nv 0 .5 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3"));
    assert_near(vec4_xyz(mesh->colors[0]), (Vec3){0.5f, 0.25f, 1});
    assert_near(vec4_xyz(mesh->tangents[0]), (Vec3){-1, 0, 0});
    assert_true(mesh->tangents[0].w == -1 && mesh->colors[1].w == 1);
}

static void a_bad_obj_is_refused_at_its_place(void **state) {
    static const char *const faults[][2] = {
        {"", "it has no faces"},
        {"<html>This is not the model that was asked for.</html>", "it has no faces"},
        {SQUARE "f 1 2 9\n", "m.obj:5:7: error: at offset 38, this index is out of range"},
        {SQUARE "f 1 2", "a face needs 3 corners"},
        {"v nan 0 0\n", "m.obj:1:3: error"},
        {"v 1,5 0 0\n", "not a finite number"},
        {"v 1 2\n" SQUARE "f 1 2 3", "m.obj:1:1: error: at offset 0, 'v' takes 3 numbers"},
        {"v1 2 3\n" SQUARE "f 1 2 3", "a plain space must follow"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_holds(refusal(*state, "m.obj", str_from(faults[i][0])), faults[i][1]);
}

static void the_triangles_of_a_concave_polygon_all_face_its_way(void **state) {
    Dice dice = {5};
    for (int round = 0; round < 50; round++) {
        Text star = {.arena = *state}, face = {.arena = *state};
        uint32_t count = 4 + dice_below(&dice, 30);
        for (uint32_t i = 0; i < count; i++) {
            double radius = dice_between(&dice, 0.1f, 1), angle = 2 * M_PI * i / count;
            text_printf(&star, "v %f %f 0\n", radius * cos(angle), radius * sin(angle));
            text_printf(&face, " %u", i + 1);
        }
        text_printf(&star, "f%s", text_str(&face).data);
        const Mesh *mesh = load(*state, "m.obj", text_str(&star));
        assert_int_equal(mesh->index_count, 3 * (count - 2));
        for (size_t i = 0; i < count - 2; i++)
            assert_true(facing(mesh, i).z > -1e-6f);
    }
}

static void the_meta_sets_scale_and_smoothing(void **state) {
    static const char fold[] = "v 0 0 0\nv 0 1 0\nv 1 0 0\nv 0 0 1\nvn 0 1 0\nf 1//1 3//1 2//1\nf 1//1 2//1 4//1\n";
    static const struct {
        const char *importer;
        float size;
        Vec3 normal;
    } cases[] = {
        {"meshes: {globalScale: .5}", 0.5f, {0, 1, 0}},
        {"tangentSpace: {normalImportMode: 1, normalSmoothAngle: 89}", 1, {0, 0, 1}},
        {"tangentSpace: {normalImportMode: 1, normalSmoothAngle: 90}", 1, {-M_SQRT1_2, 0, M_SQRT1_2}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Mesh *mesh = good_mesh(shelf_with_meta(*state, fold, cases[i].importer), "m.obj");
        assert_true(mesh->bounds.extents.y * 2 == cases[i].size);
        assert_near(mesh->normals[0], cases[i].normal);
    }
}

static void a_mesh_is_found_by_name_and_by_each_kind_of_file_id(void **state) {
    const struct {
        const char *importer;
        int64_t file_id;
    } cases[] = {{"fileIDToRecycleName: {100000: Left, 4300000: Right, 4300002: Left}", 4300000},
                 {"internalIDToNameTable: [{first: {43: -77}, second: Right}]", -77},
                 {"", 4300002},
                 {"internalIDToNameTable: []", (int64_t)XXH64("Type:Mesh->Right0", 17, 0)}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Shelf *shelf = shelf_with_meta(*state, TWO_GROUPS, cases[i].importer);
        UnityAsset right = {STR("m.obj"), cases[i].file_id}, absent = {STR("m.obj"), 100000};
        const Mesh *mesh = good_mesh(shelf, "m.obj#Right");
        assert_int_equal(mesh->index_count, 3);
        assert_ptr_equal(assets_unity_mesh(&shelf->assets, right, "a mesh", &shelf->diags), mesh);
        assert_null(assets_unity_mesh(&shelf->assets, absent, "a mesh", &shelf->diags));
        assert_holds(shelf_messages(shelf), "warning: a mesh is missing: 'm.obj' has no mesh 100000");
        assert_null(try_mesh(shelf, "m.obj#Rihgt"));
        assert_holds(shelf_messages(shelf), "did you mean 'Right'?");
    }
}

static void each_material_of_an_object_draws_a_sub_mesh(void **state) {
    Shelf *shelf = shelf_with(*state, "m.obj", STR(TWO_GROUPS));
    // Or the missing GUID would be looked for in the working folder.
    files_confine(shelf->files, fence_create(*state, NULL));
    Str text = STR("materials: {a: {shader: Unlit/Color}, b: {shader: Unlit/Color}}\nobjects:\n"
                   "- {mesh: m.obj, materials: [a, b, a]}\n- {mesh: m.obj, material: a}\n"
                   "- {mesh: {fileID: 10210, guid: 0000000000000000e000000000000000}, materials: [b]}\n"
                   "- {mesh: {fileID: 4300000, guid: 0123456789abcdef0123456789abcdef}, material: a}\n");
    Scene *scene = scene_create(*state);
    assert_true(
        scene_file_read(scene, &shelf->assets, files_add_buffer(shelf->files, STR("s.yaml"), text), &shelf->diags));
    assert_holds(shelf_messages(shelf),
                 "warning: the mesh of this object is missing: no asset has the GUID 0123456789ab");
    static const size_t index_counts[] = {6, 3, 3, 9, 6};
    assert_int_equal(scene->objects.count, COUNT_OF(index_counts));
    for (size_t i = 0; i < COUNT_OF(index_counts); i++)
        assert_int_equal(scene->objects.items[i].mesh->index_count, index_counts[i]);
    assert_true(str_is(scene->objects.items[1].material->name, "b"));
}

static void every_form_of_fbx_gives_the_same_meshes(void **state) {
    Str forms[] = {str_from(fbx_6), str_from(fbx_7), binary_fbx(*state, fbx_6, false), binary_fbx(*state, fbx_6, true),
                   binary_fbx(*state, fbx_7, false)};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Shelf *shelf = shelf_with(*state, "m.FBX", forms[i]);
        const Mesh *whole = good_mesh(shelf, "m.FBX"), *flag = good_mesh(shelf, "m.FBX#Flag");
        assert_near(whole->bounds.center, (Vec3){3, 10, -5});
        assert_near(whole->bounds.extents, (Vec3){1, 0, 3});
        assert_near(whole->normals[0], (Vec3){0, 1, 0});
        assert_near(flag->bounds.center, (Vec3){-1, 3, 0});
        assert_true(flag->part_count == 2 && facing(flag, 0).z > 0 && flag->colors[0].x == 1);
        assert_true(flag->uvs[0][0].y == 0.5f && flag->uvs[1][0].x == 7 && !flag->uvs[2]);
        shelf = shelf_with(*state, "m.fbx", forms[i]);
        files_add_buffer(shelf->files, STR("m.fbx.meta"),
                         STR("ModelImporter: {meshes: {useFileScale: 0, swapUVChannels: 1}}"));
        flag = good_mesh(shelf, "m.fbx#Flag");
        assert_true(flag->bounds.center.y == 1.5f && flag->uvs[0][0].x == 7);
    }
}

static void an_fbx_that_is_cut_short_is_refused_with_an_offset(void **state) {
    Str forms[] = {str_from(fbx_6), str_from(fbx_7), binary_fbx(*state, fbx_6, false)};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        for (size_t length = 0; length < forms[i].length; length += 13)
            assert_holds(refusal(*state, "m.fbx", str_slice(forms[i], 0, length)), "'m.fbx': at offset ");
    assert_holds(refusal(*state, "m.fbx", replaced(*state, forms[0], "Model::Scene", "Model::Flag")), "form a loop");
    assert_holds(refusal(*state, "m.fbx", replaced(*state, forms[1], ",3,2", ",1,2")), "a node has two parents");
    assert_holds(refusal(*state, "m.fbx", replaced(*state, forms[0], "2,-4", "2,-5")), "index is out of range");
}

static const float gltf_data[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0.25f, 1, 0, 0, 1};
static const char gltf[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
    "\"nodes\":[{\"name\":\"Sail\",\"mesh\":0,\"translation\":[4,0,0],\"children\":[]}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1}}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
    "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":3,\"type\":\"VEC2\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":60}],\"buffers\":[{\"uri\":\"a%20b.bin\",\"byteLength\":60}]}";

static Str glb(Arena *arena) {
    Str json = replaced(arena, str_from(gltf), "\"uri\":\"a%20b.bin\",", "");
    size_t padded = (json.length + 3) / 4 * 4;
    uint32_t header[] = {2, 28 + padded + sizeof gltf_data, padded};
    Text file = {.arena = arena};
    text_append(&file, STR("glTF"));
    text_append(&file, (Str){(const char *)header, sizeof header});
    text_printf(&file, "JSON%-*s", (int)padded, json.data);
    append_number(&file, sizeof gltf_data, 4, false);
    text_append(&file, STR("BIN\0"));
    text_append(&file, (Str){(const char *)gltf_data, sizeof gltf_data});
    return text_str(&file);
}

static void gltf_is_read_with_the_files_beside_it(void **state) {
    Shelf *shelf = shelf_with(*state, "in/m.gltf", str_from(gltf));
    files_add_buffer(shelf->files, STR("in/a b.bin"), (Str){(const char *)gltf_data, sizeof gltf_data});
    const Mesh *meshes[] = {good_mesh(shelf, "in/m.gltf"), load(*state, "m.glb", glb(*state))};
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        assert_near(meshes[i]->bounds.center, (Vec3){-4.5f, 0.5f, 0});
        assert_true(meshes[i]->uvs[0][0].y == 0.75f && facing(meshes[i], 0).z > 0);
    }
    assert_near(good_mesh(shelf, "in/m.gltf#Sail")->bounds.center, (Vec3){-0.5f, 0.5f, 0});
    static const char *const faults[][3] = {{"a%20b", "gone", "cannot read 'gone.bin'"},
                                            {"a%20b", "%2E./a", "is outside the model's folder"},
                                            {"a%20b", "/a", "is outside the model's folder"},
                                            {"[]", "[0]", "form a loop"},
                                            {"60}]}", "6", "at offset"},
                                            {"\"scene\":0", "\"nodes\":[]", "duplicate object key"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_holds(refusal(*state, "m.gltf", replaced(*state, str_from(gltf), faults[i][0], faults[i][1])),
                     faults[i][2]);
    assert_holds(refusal(*state, "m.glb", str_slice(glb(*state), 0, 100)), "at offset 100");
}

static void a_gltf_that_claims_too_much_is_refused_unread(void **state) {
#define FIRST_ACCESSOR "\"bufferView\":0,\"componentType\":5126,\"count\":3"
#define SPARSE "\"sparse\":{\"indices\":{\"bufferView\":0,\"componentType\":5121},\"values\":{\"bufferView\":0},"
    static const char *const faults[][3] = {
        {"\"count\":3", "\"count\":6", "an accessor runs past the end"},
        {"\"count\":3", "\"count\":2", "'TEXCOORD_0' does not have a value for each position"},
        {"\"buffer\":0", "\"buffer\":0,\"byteOffset\":4", "a buffer view runs past the end"},
        {"\"buffer\":0", "\"buffer\":0,\"byteStride\":32", "an accessor runs past the end"},
        {"VEC3", "VEC5", "of no known type"},
        {"\"mesh\":0", "\"mesh\":1", "names none of its 'meshes'"},
        {FIRST_ACCESSOR, "\"componentType\":5126,\"count\":2000000000", "numbers [limit]"},
        {FIRST_ACCESSOR, FIRST_ACCESSOR "," SPARSE "\"count\":4}", "changes more values than it has"},
        {"[]}],", "[],\"skin\":0}],\"skins\":[{\"joints\":[0]}],", "no inverse bind matrices"},
        {"\"scene\":0", "\"animations\":[{\"channels\":[{}],\"samplers\":[{\"input\":0}]}]", "lacks a value"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Shelf *shelf = shelf_with(*state, "m.gltf", replaced(*state, str_from(gltf), faults[i][0], faults[i][1]));
        files_add_buffer(shelf->files, STR("a b.bin"), (Str){(const char *)gltf_data, sizeof gltf_data});
        assert_null(try_mesh(shelf, "m.gltf"));
        assert_holds(shelf_messages(shelf), faults[i][2]);
    }
}

// Each node uses the one polygon, of 5,000 triangles.
static Str instanced_fbx(Arena *arena, int node_count) {
    return str_format(arena,
                      "FBXHeaderExtension: {FBXVersion: 7400}\nObjects: {Geometry: 9 {Vertices: 0,0,0\n"
                      "PolygonVertexIndex: %s -1}\n%s}\nConnections: {%s}",
                      test_repeated(arena, "0,", 5001), test_repeated(arena, "Model: 1@\n", node_count),
                      test_repeated(arena, "C: \"OO\",1@,0\nC: \"OO\",9,1@\n", node_count));
}

static void small_models_share_one_allowance(void **state) {
    assert_holds(refusal(*state, "m.fbx", instanced_fbx(*state, 500)), "for each of their bytes [limit]");
    Shelf *shelf = shelf_with(*state, "m.fbx", instanced_fbx(*state, 4));
    assert_int_equal(good_mesh(shelf, "m.fbx")->index_count, 4 * 3 * 5000);
    shelf_add(shelf, "plain.obj", SQUARE "f 1 2 3 4");
    shelf_add(shelf, "large.fbx", instanced_fbx(*state, 500).data);
    shelf_add(shelf, "again.fbx", instanced_fbx(*state, 4).data);
    assert_null(try_mesh(shelf, "large.fbx"));
    shelf->diags = (Diags){.arena = *state};
    good_mesh(shelf, "plain.obj");
    assert_null(try_mesh(shelf, "again.fbx"));
    assert_holds(shelf_messages(shelf), "it and the models before it");
}

static void a_faulty_model_is_read_once_and_told_of_at_each_use(void **state) {
    Shelf *shelf = shelf_with(*state, "m.fbx", STR("Objects: {"));
    const Source *user = files_add_buffer(shelf->files, STR("s.yaml"), STR("a\nb"));
    assets_file_mesh(&shelf->assets, (AssetName){.text = STR("m.fbx"), .span = {user, 0, 1}}, &shelf->diags);
    shelf_add(shelf, "m.fbx", fbx_7);
    assets_file_mesh(&shelf->assets, (AssetName){.text = STR("m.fbx"), .span = {user, 2, 1}}, &shelf->diags);
    assert_holds(shelf_messages(shelf), "s.yaml:1:1: error: cannot use the model 'm.fbx'");
    assert_holds(shelf_messages(shelf), "s.yaml:2:1: error: cannot use the model 'm.fbx'");
}

static void a_model_in_utf16_is_named_as_such(void **state) {
    static const char *const names[] = {"m.obj", "m.fbx", "m.gltf"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_holds(refusal(*state, names[i], STR("v\0 \0")), "UTF-16");
}

// Positions in one stream; in the next a colour of four bytes, and a tangent of four halves.
static Str mesh_asset(Arena *arena, size_t channel_count, size_t color_at, size_t tangent_at) {
    Text text = {.arena = arena};
    text_append(&text,
                STR("%YAML 1.1\n--- !u!43 &4300000\nMesh:\n  m_Name: Tile\n  m_IndexBuffer: 000001000200\n"
                    "  m_SubMeshes: [{firstByte: 0, indexCount: 3, topology: 0}]\n  m_VertexData:\n"
                    "    m_VertexCount: 3\n    m_Channels:\n    - {stream: 0, offset: 0, format: 0, dimension: 3}\n"));
    for (size_t i = 1; i < channel_count; i++)
        text_printf(&text, "    - {stream: 1, offset: %d, format: %d, dimension: %d}\n", i == color_at ? 0 : 4,
                    i == color_at ? 2 : 1,
                    i == color_at && channel_count == 6 ? 1 : 4 * (i == color_at || i == tangent_at));
    text_printf(&text, "    m_DataSize: 84\n    _typelessdata: %024d0000803f%024d00000040%032d", 0, 0, 0);
    for (int i = 0; i < 3; i++)
        text_append(&text, STR("ff3300ff00000038000000bc"));
    return text_str(&text);
}

static void a_mesh_asset_is_read_in_each_layout(void **state) {
    Str layouts[] = {mesh_asset(*state, 6, 2, 5), mesh_asset(*state, 8, 2, 7), mesh_asset(*state, 14, 3, 2)};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const Mesh *mesh = good_mesh(shelf_with(*state, "m.asset", layouts[i]), "m.asset#Tile");
        assert_near(mesh->bounds.center, (Vec3){0.5f, 1, 0});
        assert_near(vec4_xyz(mesh->colors[2]), (Vec3){1, 0.2f, 0});
        assert_true(mesh->tangents[2].y == 0.5f && mesh->tangents[2].w == -1);
    }
    static const char *const faults[][3] = {{"0200\n", "0300\n", "past the last vertex"},
                                            {"m_VertexCount: 3", "m_VertexCount: 4", "data is shorter"},
                                            {"indexCount: 3", "indexCount: 6", "more indices than it has"},
                                            {"topology: 0", "topology: 9", "no known topology"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_holds(refusal(*state, "m.asset", replaced(*state, layouts[2], faults[i][0], faults[i][1])),
                     faults[i][2]);
}

static void each_topology_has_its_faces(void **state) {
    static const struct {
        const char *topology;
        Faces faces;
        size_t index_count;
        uint32_t fourth;
    } cases[] = {{"topology: 1", FACES_TRIANGLES, 6, 2},
                 {"topology: 2", FACES_QUADS, 4, 0},
                 {"topology: 3", FACES_LINES, 4, 0},
                 {"topology: 4", FACES_LINES, 6, 2},
                 {"topology: 5", FACES_POINTS, 4, 0}};
    Str four = replaced(*state, replaced(*state, mesh_asset(*state, 14, 3, 2), "0200\n", "02000000\n"), "indexCount: 3",
                        "indexCount: 4");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Mesh *mesh = load(*state, "m.asset", replaced(*state, four, "topology: 0", cases[i].topology));
        assert_true(mesh->faces == cases[i].faces && mesh->index_count == cases[i].index_count);
        assert_int_equal(mesh->indices[3], cases[i].fourth);
    }
}

#define BIND_POSES "  m_BindPose: [{e00: 1}, {e00: 1, e01: 0, e02: 0, e03: 7}]\n"

// The weights are 31; 10 and 21; and 1, 2, 3 and what is left.
static const char packed_mesh[] =
    "%YAML 1.1\n--- !u!43 &4300000\nMesh:\n  m_SubMeshes: [{firstByte: 0, indexCount: 3}]\n" BIND_POSES
    "  m_Shapes: {vertices: [{vertex: {x: 1, y: 2, z: 3}, normal: {x: 0, y: 1, z: 0}, index: 2}], fullWeights: [80],\n"
    "    shapes: [{firstVertex: 0, vertexCount: 1}], channels: [{name: Smile, frameIndex: 0, frameCount: 1}]}\n"
    "  m_CompressedMesh:\n"
    "    m_Vertices: {m_NumItems: 9, m_Range: 30, m_Start: -2, m_Data: 1032547608, m_BitSize: 4}\n"
    "    m_UV: {m_NumItems: 6, m_Range: 1, m_Start: 0, m_Data: 24, m_BitSize: 1}\n"
    "    m_Normals: {m_NumItems: 6, m_Range: 0.6, m_Start: 0, m_Data: 01, m_BitSize: 1}\n"
    "    m_NormalSigns: {m_NumItems: 3, m_Data: 02, m_BitSize: 1}\n"
    "    m_Weights: {m_NumItems: 6, m_Data: 1f0a15010203, m_BitSize: 8}\n"
    "    m_BoneIndices: {m_NumItems: 7, m_Data: 45, m_BitSize: 1}\n"
    "    m_Triangles: {m_NumItems: 3, m_Data: 18, m_BitSize: 2}\n";

static void a_compressed_mesh_is_unpacked_with_its_bones_and_shapes(void **state) {
    const Mesh *mesh = load(*state, "m.asset", str_from(packed_mesh));
    assert_true(mesh->vertex_count == 3 && mesh->indices[1] == 2 && mesh->uvs[0][1].x == 1 && !mesh->uvs[1]);
    assert_near(mesh->positions[2], (Vec3){10, 12, 14});
    assert_near(mesh->normals[0], (Vec3){0.6f, 0, -0.8f});
    assert_near(mesh->normals[1], (Vec3){0, 0, 1});
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(mesh->bone_weights[i].bones[0], 1);
        assert_float_equal(mesh->bone_weights[i].weights[0] * 31, ((float[]){31, 21, 25})[i], 1e-4);
    }
    assert_true(mesh->bone_count == 2 && mesh->bind_poses[1].rows[0].w == 7);
    assert_true(str_is(mesh->shapes->name, "Smile") && mesh->shapes->frames->weight == 80);
    assert_near(mesh->shapes->frames->offsets->position, (Vec3){1, 2, 3});
    assert_holds(refusal(*state, "m.asset", replaced(*state, str_from(packed_mesh), "index: 2", "index: 3")),
                 "a blend shape names");
    assert_holds(refusal(*state, "m.asset", replaced(*state, str_from(packed_mesh), "Items: 9", "Items: 99")),
                 "is shorter");
}

static void bone_weights_are_read_from_a_list_or_from_channels(void **state) {
    Str listed = replaced(*state, mesh_asset(*state, 8, 2, 7), "  m_Name",
                          BIND_POSES "  m_Skin: [{a: 1, b: 3, c: 0, d: 0, e: 0, f: 1}]\n  m_Name");
    const BoneWeights *weights = load(*state, "m.asset", listed)->bone_weights;
    assert_true(weights[0].bones[0] == 1 && weights[0].weights[0] == 0.75f && weights[2].weights[0] == 1);
    // The colour's bytes, of which the first is now 1, serve as the indices.
    Str channels = replaced(*state, mesh_asset(*state, 14, 13, 2), "  m_Name", BIND_POSES "  m_Name");
    channels = replaced(*state, replaced(*state, channels, "format: 2", "format: 7"), "ff3300", "013300");
    weights = load(*state, "m.asset", channels)->bone_weights;
    assert_true(weights[0].bones[0] == 1 && weights[0].weights[0] == 1 && weights[1].bones[0] == 0);
}

static void a_damaged_model_loads_or_is_explained(void **state) {
    const char *names[] = {"m.obj", "m.fbx", "m.fbx", "m.fbx", "m.glb", "m.asset", "m.fbx", "m.asset"};
    Str files[] = {STR(TWO_GROUPS),
                   str_from(fbx_6),
                   binary_fbx(*state, fbx_6, true),
                   str_from(fbx_7),
                   glb(*state),
                   mesh_asset(*state, 14, 3, 2),
                   binary_fbx(*state, fbx_7, false),
                   str_from(packed_mesh)};
    Dice dice = {7};
    for (size_t round = 0; round < 1200; round++) {
        Arena *arena = arena_create(*state);
        size_t kind = round % COUNT_OF(files);
        char *bytes = arena_copy(arena, files[kind].data, files[kind].length, 1);
        bytes[dice_below(&dice, files[kind].length)] = "0123456789-e,{}\"\n \xFF"[dice_below(&dice, 20)];
        const Mesh *mesh = try_mesh(shelf_with(arena, names[kind], (Str){bytes, files[kind].length}), names[kind]);
        for (size_t i = 0; mesh && i < mesh->index_count; i++)
            assert_true(mesh->indices[i] < mesh->vertex_count);
        arena_destroy(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(an_obj_is_mirrored_and_keeps_its_front),
        ARENA_TEST(an_obj_has_colours_and_tangents),
        ARENA_TEST(a_bad_obj_is_refused_at_its_place),
        ARENA_TEST(the_triangles_of_a_concave_polygon_all_face_its_way),
        ARENA_TEST(the_meta_sets_scale_and_smoothing),
        ARENA_TEST(a_mesh_is_found_by_name_and_by_each_kind_of_file_id),
        ARENA_TEST(each_material_of_an_object_draws_a_sub_mesh),
        ARENA_TEST(every_form_of_fbx_gives_the_same_meshes),
        ARENA_TEST(an_fbx_that_is_cut_short_is_refused_with_an_offset),
        ARENA_TEST(gltf_is_read_with_the_files_beside_it),
        ARENA_TEST(a_gltf_that_claims_too_much_is_refused_unread),
        ARENA_TEST(small_models_share_one_allowance),
        ARENA_TEST(a_faulty_model_is_read_once_and_told_of_at_each_use),
        ARENA_TEST(a_model_in_utf16_is_named_as_such),
        ARENA_TEST(a_mesh_asset_is_read_in_each_layout),
        ARENA_TEST(each_topology_has_its_faces),
        ARENA_TEST(a_compressed_mesh_is_unpacked_with_its_bones_and_shapes),
        ARENA_TEST(bone_weights_are_read_from_a_list_or_from_channels),
        ARENA_TEST(a_damaged_model_loads_or_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
