// Unity's scenes and prefabs, from small files of each age to the scene model.
#include "assets/input.h"
#include "assets/picture.h"
#include "assets/unity_scene.h"
#include "base/limits.h"
#include "base/path.h"
#include "pipeline/lens.h"
#include "support/program.h"

#define GUID(digit) "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa" #digit
#define HEAD "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
#define OBJECT(class, id, name, fields) "--- !u!" #class " &" #id "\n" #name ": {" fields "}\n"
#define REF(id) "{fileID: " #id "}"
#define IN(digit, id) "{fileID: " #id ", guid: " GUID(digit) "}"
#define BUILT_IN(id) "{fileID: " #id ", guid: 0000000000000000f000000000000000}"
#define ON(owner, class, id, name, fields) OBJECT(class, id, name, "m_GameObject: " REF(owner) ", " fields)
// Its transform's ID is its own with a 4 after it, and so on.
#define THING(id, fields, place) OBJECT(1, id, GameObject, fields) ON(id, 4, id##4, Transform, place)
#define CUBE(id, fields)                                      \
    ON(id, 33, id##3, MeshFilter, "m_Mesh: " BUILT_IN(10202)) \
    ON(id, 23, id##2, MeshRenderer, fields "m_Materials: [" BUILT_IN(10302) "]")
#define CAMERA(id, own, fields) THING(id, own, "") ON(id, 20, id##0, Camera, fields)
#define LIGHT(id, fields) THING(id, "", "") ON(id, 108, id##8, Light, fields)
#define SPRITE(id, fields) \
    THING(id, "", "") ON(id, 212, id##2, SpriteRenderer, "m_Materials: [" BUILT_IN(10754) "], " fields)
#define INSTANCE(id, digit, changes) \
    OBJECT(1001, id, PrefabInstance, "m_SourcePrefab: " IN(digit, 100100000) ", m_Modification: {" changes "}")
#define SET(target, path, value) \
    "{target: " REF(target) ", propertyPath: '" path "', value: " value ", objectReference: " REF(0) "},"
#define POINT(target, path, reference) \
    "{target: " REF(target) ", propertyPath: '" path "', value: , objectReference: " reference "},"
#define STRIPPED(class, id, name, source, instance) \
    "--- !u!" #class " &" #id " stripped\n" #name   \
                     ": {m_CorrespondingSourceObject: " REF(source) ", m_PrefabInstance: " REF(instance) "}\n"
#define AT(x, y, z) "m_LocalPosition: {x: " #x ", y: " #y ", z: " #z "}, "
#define UNDER(transform) "m_Father: " REF(transform) ", "
#define assert_near(value, expected) assert_float_equal(value, expected, 2e-3)

// A cube with a script, and a lamp under it.
#define CRATE                                                                                             \
    HEAD THING(1, "m_Name: Crate", AT(1, 0, 0)) CUBE(1, "")                                               \
        ON(1, 114, 15, MonoBehaviour,                                                                     \
           "m_Script: " IN(7, 11500000) ", friend: " REF(28) ", steps: [{a: 1}], ints: 0500000006000000") \
            THING(2, "m_Name: Lamp", AT(0, 2, 0) UNDER(14))                                               \
                ON(2, 108, 28, Light, "serializedVersion: 10, m_Lightmapping: 2, m_Intensity: 3")

typedef struct World {
    Arena *arena;
    Workplace place;
    Scene *scene;
    Assets assets;
    Diags diags;
    bool is_loaded;
    const char *messages;
} World;

static void add_asset(World *world, const char *name, const char *guid, Str bytes, const char *settings) {
    workplace_write(&world->place, str_format(world->arena, "Assets/%s", name).data, bytes);
    workplace_write(&world->place, str_format(world->arena, "Assets/%s.meta", name).data,
                    str_format(world->arena, "guid: %s\n%s", guid, settings));
}

static World *with_project(Arena *arena) {
    World *world = NEW(arena, World);
    *world = (World){arena, workplace_create(arena)};
    add_asset(world, "Crate.prefab", GUID(1), STR(CRATE), "");
    add_asset(world, "Spin.cs", GUID(7), STR(""), "");
    return world;
}

static const UnityPart *script_part(const World *world, int number) {
    const UnityPart *part = world->assets.unity_scene->expansion->parts.items;
    while (part->object->class_id != CLASS_SCRIPT || number--)
        part++;
    return part;
}

static Scene *load_as(World *world, const char *name, const char *text, InputOptions options) {
    Arena *arena = world->arena;
    workplace_write(&world->place, name, str_format(arena, "%s%s", HEAD, text));
    Str path = path_join(arena, world->place.folder, str_from(name));
    world->assets = (Assets){arena, shader_compiler_create(arena, project_open(arena, files_create(arena), path, NULL)),
                             pool_create(arena, 2)};
    world->diags = (Diags){.arena = arena};
    world->scene = scene_create(arena);
    world->is_loaded = input_load(world->scene, &world->assets, path, &options, &world->diags);
    world->messages = test_diags_text(arena, &world->diags);
    return world->scene;
}

static Scene *load(World *world, const char *text) {
    load_as(world, "Assets/Level.unity", text, (InputOptions){0});
    if (!world->is_loaded || world->diags.error_count) fail_msg("%s", world->messages);
    return world->scene;
}

static void assert_refused(World *world, const char *text, const char *message) {
    load_as(world, "Assets/Level.unity", text, (InputOptions){0});
    assert_false(world->is_loaded);
    assert_holds(world->messages, message);
}

static const Node *named(const Scene *scene, const char *name) {
    for (size_t i = 0; i < scene->nodes.count; i++)
        if (str_is(scene->nodes.items[i]->name, name)) return scene->nodes.items[i];
    return NULL;
}

static void assert_vector(Vec3 vector, float x, float y, float z) {
    assert_near(vector.x, x);
    assert_near(vector.y, y);
    assert_near(vector.z, z);
}

// clang-format off

static void the_hierarchy_places_and_hides(void **state) {
    World *world = with_project(*state);
    const char *text =
        THING(2, "m_Name: Child, m_Layer: 9, m_TagString: Player", AT(0, 0, 1) UNDER(14)) CUBE(2, "")
        THING(1, "m_Name: Top", AT(1, 2, 3) "m_LocalRotation: {x: 0, y: .70710678, z: 0, w: .70710678}, m_LocalScale: {x: 2, y: 2, z: 2}")
        THING(3, "m_IsActive: 0", "") THING(5, "m_Name: Hidden", UNDER(34)) CUBE(5, "")
        OBJECT(1, 6, GameObject, "") ON(6, 224, 64, RectTransform, "m_SizeDelta: {x: 100, y: 50}, m_Pivot: {x: .5, y: .5}")
        OBJECT(1, 7, GameObject, "m_Name: Corner")
        ON(7, 224, 74, RectTransform, UNDER(64) "m_AnchorMin: {x: 1, y: 0}, m_AnchorMax: {x: 1, y: 0}, m_AnchoredPosition: {x: -5, y: 5}");
    const Scene *scene = load(world, text);
    const Node *child = named(scene, "Child");
    assert_vector(node_world_position(child), 3, 2, 3);
    assert_true(child->layer == 9 && str_is(child->tag, "Player") && !named(scene, "Hidden")->is_shown);
    assert_vector(node_world_position(named(scene, "Corner")), 45, -20, 0);
    assert_int_equal(scene->objects.count, 1);
    assert_int_equal(load_as(world, "Assets/Level.unity", text, (InputOptions){.runs_scripts = true})->objects.count, 2);
    assert_refused(world, THING(1, "m_Name: A", UNDER(24)) THING(2, "m_Name: B", UNDER(14)), "'B' is among its own parents");
}

static void overrides_change_one_instance_alone(void **state) {
    World *world = with_project(*state);
    const Scene *scene = load(world,
        THING(5, "", AT(0, 0, 10))
        INSTANCE(100, 1, "m_TransformParent: " REF(54) ", m_Modifications: ["
            SET(1, "m_Name", "Moved") SET(14, "m_LocalPosition.y", "4") SET(28, "m_Intensity", "7")
            POINT(12, "m_Materials.Array.data[2]", REF(0)) SET(12, "m_Materials.Array.size", "3")
            POINT(12, "m_Materials.Array.data[9]", REF(0)) SET(999, "m_Name", "Gone") "]")
        INSTANCE(200, 1, ""));
    assert_vector(node_world_position(named(scene, "Moved")), 1, 4, 10);
    assert_vector(node_world_position(named(scene, "Crate")), 1, 0, 0);
    assert_true(scene->lights.items[0].intensity == 7 && scene->lights.items[1].intensity == 3);
    assert_int_equal(scene->objects.count, 4);
    assert_ptr_equal(scene->objects.items[1].material, scene->objects.items[3].material);
    assert_string_equal(scene->objects.items[2].material->name.data, "Hidden/InternalErrorShader");
}

static void instances_gain_and_lose_parts(void **state) {
    World *world = with_project(*state);
    const Scene *scene = load(world,
        INSTANCE(100, 1, "m_RemovedComponents: [" IN(1, 12) "], m_RemovedGameObjects: [" IN(1, 2) "]")
        STRIPPED(1, 101, GameObject, 1, 100) STRIPPED(4, 102, Transform, 14, 100) STRIPPED(4, 103, Transform, 24, 100)
        ON(101, 20, 104, Camera, "") THING(5, "m_Name: Added", AT(0, 0, 1) UNDER(102)) THING(6, "m_Name: Orphan", UNDER(103)));
    assert_int_equal(scene->objects.count + scene->lights.count, 0);
    assert_true(str_is(scene->camera->name, "Crate") && !named(scene, "Lamp") && !named(scene, "Orphan"));
    assert_vector(node_world_position(named(scene, "Added")), 1, 0, 1);
}

// 64 ^ 28 is 92, and 256 ^ 92 is 348.
static void nested_prefabs_and_variants_derive_their_ids(void **state) {
    World *world = with_project(*state);
    add_asset(world, "Variant.prefab", GUID(2), STR(HEAD INSTANCE(64, 1, "m_Modifications: ["
        SET(28, "m_Intensity", "4") SET(28, "m_Range", "2") "]") STRIPPED(1, 777, GameObject, 2, 64)), "");
    add_asset(world, "Room.prefab", GUID(3), STR(HEAD THING(1, "", AT(0, 0, 5))
        INSTANCE(256, 2, "m_TransformParent: " REF(14) ", m_Modifications: [" SET(777, "m_Name", "Bulb") "]")), "");
    const Scene *scene = load(world, INSTANCE(9, 3, "m_Modifications: [" SET(348, "m_Intensity", "5") "]"));
    assert_true(scene->lights.count == 1 && scene->lights.items[0].intensity == 5 && scene->lights.items[0].range == 2);
    assert_vector(node_world_position(named(scene, "Bulb")), 1, 2, 5);
}

static void old_instances_are_stripped_or_whole(void **state) {
#define OLD_INSTANCE OBJECT(1001, 100, Prefab, "m_ParentPrefab: " IN(1, 100100000))
#define FROM(source) "m_PrefabParentObject: " IN(1, source) ", m_PrefabInternal: " REF(100) ", "
    World *world = with_project(*state);
    const Scene *scene = load(world, OLD_INSTANCE OBJECT(4, 101, Transform, FROM(24)) THING(5, "m_Name: Added", UNDER(101)));
    assert_vector(node_world_position(named(scene, "Added")), 1, 2, 0);
    scene = load(world, OLD_INSTANCE THING(5, FROM(1) "m_Name: Whole", FROM(14) AT(7, 0, 0)));
    assert_int_equal(scene->nodes.count, 1);
    assert_vector(node_world_position(named(scene, "Whole")), 7, 0, 0);
}

static void scripts_are_kept_with_their_fields(void **state) {
    World *world = with_project(*state);
    const Scene *scene = load(world,
        THING(2, "m_Name: Outside", "") ON(2, 198, 28, ParticleSystem, "") ON(2, 199, 29, ParticleSystemRenderer, "")
        ON(2, 65, 25, BoxCollider, "") ON(2, 218, 26, Terrain, "m_Enabled: 0")
        INSTANCE(100, 1, "")
        INSTANCE(200, 1, "m_Modifications: [" POINT(15, "friend", REF(28)) SET(15, "steps.Array.size", "2")
            SET(15, "steps.Array.data[1].a", "2") SET(15, "ints.Array.data[0]", "9") POINT(15, "model", IN(1, 1)) "]")
        ON(2, 114, 27, MonoBehaviour, "m_Script: " IN(9, 11500000)));
    assert_holds(world->messages, "these scripts were not run: Spin.cs (2) [");
    assert_holds(world->messages, "these components are not drawn: ParticleSystemRenderer (1) [");
    assert_holds(world->messages, GUID(9) " (1) [missing-asset]");
    const UnityScene *unity = world->assets.unity_scene;
    const UnityPart *plain = script_part(world, 0), *changed = script_part(world, 1);
#define FOLLOW(part, name) unity_scene_follow(unity, &world->assets, part, unity_field((part)->fields, name), "it", &world->diags)
    assert_ptr_equal(FOLLOW(plain, "friend").part->owner->node, scene->lights.items[0].node);
    assert_ptr_equal(FOLLOW(changed, "friend").part->owner->node, named(scene, "Outside"));
    assert_true(str_ends_with_nocase(FOLLOW(changed, "model").asset.path, "Crate.prefab"));
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(unity_integer(unity_field(unity_item(unity_field(changed->fields, "steps"), i), "a"), 0), i + 1);
        assert_int_equal(unity_integer(unity_item(unity_field(changed->fields, "ints"), i), 0), i ? 6 : 9);
    }
}

static void features_that_are_left_out_are_named(void **state) {
    World *world = with_project(*state);
    workplace_write(&world->place, "ProjectSettings/GraphicsSettings.asset",
                    STR(OBJECT(30, 1, GraphicsSettings, "m_Deferred: {m_Mode: 2}")));
    add_asset(world, "LightingData.asset", GUID(2), STR(HEAD OBJECT(1120, 1, LightingDataAsset,
        "m_Lightmaps: [{m_ShadowMask: {fileID: 5}}], m_LightmappedRendererData: [{lightmapIndexDynamic: 0}],"
        "m_Lights: [{targetObject: 38}],"
        "m_LightBakingOutputs: [{lightmapBakeMode: {lightmapBakeType: 1, mixedLightingMode: 1}}]")), "");
    load(world, CAMERA(1, "", "") ON(1, 95, 15, Animator, "m_Controller: " REF(0)) ON(1, 205, 16, LODGroup, "m_FadeMode: 0")
        LIGHT(3, "m_Type: 1, m_Shadows: {m_Type: 2}"));
    assert_string_equal(world->messages, "");
    load(world, OBJECT(157, 9, LightmapSettings, "m_LightingDataAsset: " IN(2, 1))
        CAMERA(1, "", "m_RenderingPath: 3") ON(1, 95, 15, Animator, "m_Controller: " IN(9, 1))
        ON(1, 111, 17, Animation, "m_PlayAutomatically: 1, m_Animation: " IN(9, 2)) ON(1, 205, 16, LODGroup, "m_FadeMode: 1")
        ON(1, 120, 18, LineRenderer, "m_Parameters: {numCapVertices: 3}") LIGHT(3, "m_Type: 1, m_Shadows: {m_Type: 2}"));
    assert_holds(world->messages, "left out: animation (2), LOD cross-fading (1), a line's round corners and caps (1), "
        "a subtractive light's shadows on lightmaps (1), the project's own deferred shader (1) [not-drawn]");
    assert_holds(world->messages, "the baked shadow masks are left out");
    assert_holds(world->messages, "the realtime global illumination is left out");
}

// A sensor twice as wide as its lens is long sees 90 degrees, whatever the picture's shape.
static void a_camera_without_a_gate_fit_sees_its_whole_sensor(void **state) {
    const Scene *scene = load(with_project(*state),
        CAMERA(1, "", "m_projectionMatrixMode: 2, m_FocalLength: 18, m_GateFitMode: 0, m_SensorSize: {x: 36, y: 9}"));
    Lens lens = lens_of_camera(scene->camera, (double)scene->width / scene->height, NO_EYE);
    assert_near(lens.right, 1);
    assert_near(lens.top, 0.25f);
}

static void what_is_missing_is_a_warning(void **state) {
    World *world = with_project(*state);
    const Scene *scene = load(world,
        INSTANCE(100, 9, "") INSTANCE(101, 9, "")
        INSTANCE(200, 1, "m_Modifications: [" POINT(13, "m_Mesh", IN(8, 4300000)) "]")
        INSTANCE(300, 1, "m_Modifications: [" POINT(12, "m_Materials.Array.data[0]", IN(6, 2100000)) "]"));
    assert_holds(world->messages, "a prefab is missing: no asset has the GUID " GUID(9));
    assert_holds(world->messages, "the mesh of 'Crate' is missing");
    assert_holds(world->messages, "the material of 'Crate' is missing");
    assert_int_equal(world->diags.list.count, 4);
    assert_true(scene->objects.count == 1 && str_is(scene->objects.items[0].material->name, "Hidden/InternalErrorShader"));
}

static void cameras_are_read_and_chosen(void **state) {
    World *world = with_project(*state);
    const Scene *scene = load(world,
        CAMERA(1, "m_TagString: MainCamera", "m_Enabled: 0")
        CAMERA(2, "", "m_Depth: 3, m_ClearFlags: 3, orthographic: 1, orthographic size: 4, m_CullingMask: {m_Bits: 5},"
            "m_NormalizedViewPortRect: {serializedVersion: 2, x: .5, y: .25, width: .5, height: .75}, m_RenderingPath: 0")
        CAMERA(3, "m_TagString: MainCamera", "m_HDR: 1, m_projectionMatrixMode: 2, m_FocalLength: 18, m_GateFitMode: 2,"
            "m_SensorSize: {x: 36, y: 24}, m_LensShift: {x: .1, y: .27}")
        ON(3, 45, 35, Skybox, "m_CustomSkybox: " BUILT_IN(10304))
        CAMERA(5, "m_Name: Flat", "near clip plane: 5, far clip plane: 5"));
    const Camera *overlay = scene->cameras.items[1], *lens = scene->camera;
    assert_true(scene->width == 960 && scene->height == 540 && scene->cameras.count == 4 && lens == scene->cameras.items[2]);
    assert_true(overlay->depth == 3 && overlay->clearing == CLEAR_DEPTH_ONLY && overlay->orthographic_size == 4);
    assert_true(overlay->culling_mask == 5 && overlay->viewport.y == 0.25f && overlay->path == PATH_VERTEX_LIT);
    assert_vector((Vec3){tan(radians(lens->field_of_view / 2)), lens->lens_shift.x, lens->lens_shift.y}, 9 / 16.0f, 0.1f, 0.32f);
    assert_true(lens->is_hdr && lens->skybox && scene->cameras.items[3]->is_disabled);
    assert_holds(world->messages, "the camera 'Flat' is turned off");
}

static void a_prefab_is_framed_and_lit(void **state) {
    World *world = with_project(*state);
    const Scene *scene = load_as(world, "Assets/Far.prefab", THING(1, "", AT(100, 0, 0)) CUBE(1, "") CAMERA(2, "", ""), (InputOptions){0});
    Vec3 to_cube = vec3_subtract((Vec3){100, 0, 0}, scene->camera->position);
    assert_near(vec3_dot(vec3_normalize(to_cube), euler_forward(scene->camera->rotation)), 1);
    assert_true(vec3_length(to_cube) > 2 && vec3_length(to_cube) < 5);
    assert_true(scene->cameras.items[0]->is_disabled && scene->has_sky && scene_sun(scene));
}

static void project_settings_reach_a_scene(void **state) {
    static const char *const files[][2] = {
        {"ProjectSettings", "defaultScreenWidth: 300, defaultScreenHeight: 200,"
            "m_BuildTargetBatching: [{m_BuildTarget: Standalone, m_StaticBatching: 0, m_DynamicBatching: 1}]"},
        {"QualitySettings", "m_CurrentQuality: 1, m_QualitySettings: [{}, {shadows: 1, shadowCascades: 2, shadowCascade2Split: .25,"
            "shadowDistance: 40, antiAliasing: 4, lodBias: 2, maximumLODLevel: 1, softParticles: 1}]"},
        {"GraphicsSettings", "m_LightsUseLinearIntensity: 1, m_LightsUseColorTemperature: 1,"
            "m_TierSettings: [{m_BuildTarget: 1, m_Tier: 2, m_Settings: {renderingPath: 3, useHDR: 0}}]"},
        {"TagManager", "m_SortingLayers: [{uniqueID: 4294967294}, {uniqueID: 0}]"}};
    World *world = with_project(*state);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        workplace_write(&world->place, str_format(*state, "ProjectSettings/%s.asset", files[i][0]).data,
                        str_format(*state, OBJECT(1, 1, Settings, "%s"), files[i][1]));
    const Scene *scene = load(world,
        CAMERA(1, "", "m_RenderingPath: -1, m_HDR: 1") LIGHT(2, "m_UseColorTemperature: 1, m_ColorTemperature: 3000")
        THING(3, "m_StaticEditorFlags: 4", "") CUBE(3, "m_SortingLayerID: -2, m_SortingOrder: 5, m_CastShadows: 3, ")
        THING(5, "", "") CUBE(5, "m_ReceiveShadows: 0, m_ReflectionProbeUsage: 0, m_ProbeAnchor: " REF(14) ", ")
        ON(5, 205, 55, LODGroup, "m_Size: 3, m_LODs: [{screenRelativeHeight: .5, renderers: [{renderer: " REF(32) "}]},"
            "{screenRelativeHeight: .1, renderers: [{renderer: " REF(52) "}]}]"));
    assert_true(scene->width == 300 && !scene->batches_static && scene->batches_dynamic && scene->samples == 4);
    assert_true(scene->shadows.best == SHADOWS_HARD && scene->shadows.splits[0] == 0.25f && scene->shadows.distance == 40);
    assert_true(scene->lod_bias == 2 && scene->has_soft_particles && scene->camera->path == PATH_DEFERRED && !scene->camera->is_hdr);
    // Tables of black bodies give 255, 184, 109 for 3000 K.
    assert_float_equal(scene->lights.items[0].color.y, 184 / 255.0, 0.02);
    assert_float_equal(scene->lights.items[0].color.z, 109 / 255.0, 0.02);
    const Object *fine = &scene->objects.items[0], *coarse = fine + 1;
    assert_true(fine->sorting == 5 - 65536 && fine->is_static && fine->casting == CASTS_AND_IS_UNSEEN);
    assert_true(coarse->ignores_shadows && coarse->reflecting == REFLECTS_SKY && coarse->probe_anchor == scene->camera->node);
    assert_true(fine->lod_levels == 0 && coarse->lod_levels == 3 && coarse->lod_group->heights[1] == 0.1f);
}

static void lighting_follows_each_version(void **state) {
    World *world = with_project(*state);
    const Scene *scene = load(world,
        OBJECT(104, 9, RenderSettings, "m_Fog: 1, m_FogMode: 1, m_LinearFogEnd: 20, m_AmbientLight: {r: .2, g: .2, b: .2, a: 1}")
        LIGHT(1, "serializedVersion: 3, m_Type: 1, m_Intensity: .5") LIGHT(2, "m_Type: 3")
        LIGHT(3, "serializedVersion: 8, m_Type: 0, m_SpotAngle: 50, m_RenderMode: 2, m_Shadows: {m_Type: 2, m_Resolution: 1, m_Strength: .5}"));
    assert_true(!scene->has_sky && !scene->ambient.follows_sky && scene->ambient.ground.x == 0.2f);
    assert_true(scene->fog.mode == FOG_LINEAR && scene->fog.end == 20 && scene->lights.count == 2);
    const Light *sun = scene->lights.items, *spot = sun + 1;
    assert_true(sun->type == LIGHT_DIRECTIONAL && sun->intensity == 1 && spot->type == LIGHT_SPOT && spot->intensity == 1);
    assert_true(spot->importance == IMPORTANCE_LOW && spot->shadows == SHADOWS_SOFT && spot->shadow_resolution == 512);
    scene = load(world,
        OBJECT(104, 9, RenderSettings, "m_AmbientMode: 0, m_AmbientIntensity: 2, m_SkyboxMaterial: " BUILT_IN(10304) ", m_Sun: " REF(18))
        LIGHT(1, "m_Type: 1") ON(1, 215, 15, ReflectionProbe, "m_Mode: 1, m_RefreshMode: 1, m_BoxSize: {x: 2, y: 4, z: 6}")
        ON(1, 215, 16, ReflectionProbe, "m_Mode: 2") ON(1, 119, 17, Projector, "m_Orthographic: 1, m_OrthographicSize: 3, m_Material: " BUILT_IN(10302)));
    assert_true(scene->has_sky && !scene->skybox && scene->ambient.follows_sky && scene->ambient.intensity == 2);
    assert_true(scene->sun == scene->lights.items[0].node && scene->projectors.items[0].orthographic_size == 3);
    assert_true(scene->reflection_probes.count == 1 && scene->reflection_probes.items[0].is_redrawn);
    assert_vector(scene->reflection_probes.items[0].box.extents, 1, 2, 3);
}

// 64 ^ 28 is 92.
static void baked_lights_are_found_in_instances(void **state) {
#define BAKED "{isBaked: 1, lightmapBakeMode: {lightmapBakeType: 2}}"
    World *world = with_project(*state);
    add_asset(world, "LightingData.asset", GUID(2), STR(HEAD OBJECT(1120, 1, LightingDataAsset,
        "m_Lights: [{targetObject: 28, targetPrefab: 32}, {targetObject: 92, targetPrefab: 0}],"
        "m_LightBakingOutputs: [" BAKED ", " BAKED "]")), "");
    const Light *lights = load(world, OBJECT(157, 9, LightmapSettings, "m_LightingDataAsset: " IN(2, 1))
        INSTANCE(32, 1, "") INSTANCE(64, 1, "") INSTANCE(128, 1, ""))->lights.items;
    assert_true(lights[0].baking == BAKED_WHOLLY && lights[1].baking == BAKED_WHOLLY && lights[2].baking == BAKED_NOT);
}

// The picture is 64x32, and is imported at half of that.
static void sprites_are_cut_from_their_picture(void **state) {
    World *world = with_project(*state);
    Str png;
    assert_null(picture_encode(*state, &(Picture){64, 32, 3, false, arena_alloc(*state, 64, 96)}, PICTURE_PNG, &png));
#define IMPORTER "TextureImporter:\n  textureType: 8\n  maxTextureSize: 32\n  spritePixelsToUnits: 16\n"
    add_asset(world, "one.png", GUID(4), png, IMPORTER "  spriteMode: 1\n  alignment: 6\n  spriteBorder: {x: 8, y: 0, z: 8, w: 0}\n");
    add_asset(world, "sheet.png", GUID(5), png, IMPORTER "  spriteMode: 2\n  fileIDToRecycleName: {21300006: b}\n"
        "  spriteSheet: {sprites: [{name: a}, {name: b, rect: {x: 48, y: 0, width: 16, height: 8}}]}\n");
    const Scene *scene = load(world,
        SPRITE(1, "m_Sprite: " IN(4, 21300000) ", m_FlipX: 1, m_Color: {r: 1, g: .5, b: 0, a: 1}")
        SPRITE(2, "m_Sprite: " IN(5, 21300006))
        SPRITE(3, "m_Sprite: " IN(4, 21300000) ", m_DrawMode: 1, m_Size: {x: 8, y: 2}")
        SPRITE(5, "m_Sprite: " IN(4, 21300000) ", m_DrawMode: 2, m_Size: {x: 8, y: 3}")
        SPRITE(6, "m_Sprite: " BUILT_IN(10913)));
    const Object *objects = scene->objects.items;
    assert_vector(objects[0].mesh->bounds.center, -2, 1, 0);
    assert_true(objects[0].mesh->colors[0].y == 0.5f && objects[0].properties == objects[2].properties);
    assert_int_equal(sheet_find(objects[0].properties, STR("_MainTex"))->texture.texture->width, 32);
    assert_vector(objects[1].mesh->bounds.extents, 0.5f, 0.25f, 0);
    assert_near(objects[1].mesh->uvs[0][0].x, 0.75f);
    assert_int_equal(objects[2].mesh->index_count, 6 * 3);
    assert_int_equal(objects[3].mesh->index_count, 6 * 5 * 2);
    assert_vector(objects[3].mesh->bounds.extents, 4, 1.5f, 0);
    assert_vector(objects[4].mesh->bounds.extents, 0.1f, 0.1f, 0);
    load_as(world, "Assets/Level.unity", SPRITE(1, "m_Sprite: " IN(4, 21300000) ", m_DrawMode: 2, m_Size: {x: 1e9, y: 1e9}"), (InputOptions){0});
    assert_holds(world->messages, "tiles [limit]");
}

static void a_saved_sprite_names_its_texture(void **state) {
    World *world = with_project(*state);
    const Scene *scene = load(world,
        OBJECT(213, 9, Sprite, "m_Rect: {x: 0, y: 0, width: 8, height: 4}, m_Offset: {x: 4, y: 0}, m_PixelsToUnits: 4,"
            "m_RD: {texture: " BUILT_IN(10305) "}")
        SPRITE(1, "m_Sprite: " REF(9)) SPRITE(2, "m_Sprite: " BUILT_IN(1)) SPRITE(3, "m_Sprite: " IN(7, 1)));
    assert_int_equal(scene->objects.count, 1);
    assert_vector(scene->objects.items[0].mesh->bounds.center, -1, 0, 0);
    assert_holds(world->messages, "no stand-in for Unity's built-in sprite 1");
    assert_holds(world->messages, "only Unity can make it from");
}

static void a_line_faces_the_camera(void **state) {
    const Scene *scene = load(with_project(*state),
        CAMERA(1, "", "") THING(2, "", AT(9, 9, 9))
        ON(2, 120, 25, LineRenderer, "m_Materials: [" BUILT_IN(10306) "], m_Positions: [{x: -1, y: 0, z: 5}, {x: 1, y: 0, z: 5}],"
            "m_Parameters: {widthMultiplier: 3, widthCurve: {m_Curve: [{time: 0, value: 0}, {time: 2, value: 1}]},"
            "colorGradient: {key0: {r: 1, g: 0, b: 0, a: 1}, key1: {rgba: 16711680}, ctime1: 65535, m_NumColorKeys: 2, m_NumAlphaKeys: 1}}"));
    const Mesh *mesh = scene->objects.items[0].mesh;
    assert_vector(object_bounds(scene->objects.items).center, 0, 0, 5);
    assert_vector(mesh->bounds.extents, 1, 0.75f, 0);
    assert_vector(mesh->normals[0], 0, 0, -1);
    Vec4 end = mesh->colors[mesh->vertex_count - 1];
    assert_vector((Vec3){end.x, end.z, end.w}, 0, 1, 1);
}

// clang-format on

// The first prefab is `seed`, and each other holds `copies` of the one before it. Gives a scene with the last.
static const char *nest_around(World *world, const char *seed, int depth, int copies) {
    Text text = {.arena = world->arena};
    text_append(&text, str_from(seed));
    for (int level = 1; level <= depth; level++) {
        const char *guid = str_format(world->arena, "%032d", level).data;
        add_asset(world, str_format(world->arena, "%d.prefab", level).data, guid, text_str(&text), "");
        text = (Text){.arena = world->arena};
        for (int i = 0; i < copies; i++)
            text_printf(&text, "--- !u!1001 &%d\nPrefabInstance: {m_SourcePrefab: {fileID: 1, guid: %s}}\n", i + 1,
                        guid);
    }
    return text_str(&text).data;
}

static const char *nest(World *world, int depth, int copies) {
    return nest_around(world, THING(1, "", ""), depth, copies);
}

static void expansion_has_limits(void **state) {
    World *world = with_project(*state);
    assert_int_equal(load(world, nest(world, LIMIT_PREFAB_DEPTH, 1))->nodes.count, 1);
    assert_refused(world, nest(world, LIMIT_PREFAB_DEPTH + 1, 1), "prefabs nest deeper than the limit");
    assert_int_equal(load(world, nest(world, 3, 4))->nodes.count, 64);
    assert_refused(world, nest(world, 3, 150), "objects and components [limit]");
    assert_refused(world, INSTANCE(9, 1, "m_Modifications: [" SET(15, "steps.Array.size", "2000000000") "]"),
                   "values [limit]");
    const char *wide = str_format(*state, THING(1, "%s", ""), test_repeated(*state, "a@: 0, ", 20000)).data;
    assert_refused(world, nest_around(world, wide, 2, 100), "its prefab instances hold more than the limit");
    add_asset(world, "Loop.prefab", GUID(2), STR(HEAD INSTANCE(1, 2, "")), "");
    assert_refused(world, INSTANCE(9, 2, ""), "holds an instance of itself");
}

// Instances of a prefab move it and resize its list at random, and none may feel another's changes.
static void random_overrides_stay_apart(void **state) {
    enum { INSTANCES = 60 };
    World *world = with_project(*state);
    Dice dice = {5};
    Text text = {.arena = *state};
    uint32_t heights[INSTANCES] = {0}, sizes[INSTANCES];
    for (int i = 0; i < INSTANCES; i++) {
        text_printf(
            &text,
            "--- !u!1001 &%d\nPrefabInstance: {m_SourcePrefab: " IN(1, 1) ", m_Modification: {m_Modifications: [",
            i + 1);
        sizes[i] = 1;
        for (uint32_t left = dice_below(&dice, 4); left; left--) {
            if (dice_below(&dice, 2))
                text_printf(&text, SET(14, "m_LocalPosition.y", "%u"), heights[i] = dice_below(&dice, 9));
            else
                text_printf(&text, SET(15, "steps.Array.size", "%u"), sizes[i] = dice_below(&dice, 5));
        }
        text_printf(&text, "]}}\n");
    }
    load(world, text_str(&text).data);
    for (int i = 0; i < INSTANCES; i++) {
        const UnityPart *script = script_part(world, i);
        assert_vector(script->owner->node->position, 1, (float)heights[i], 0);
        assert_int_equal(unity_count(unity_field(script->fields, "steps")), sizes[i]);
    }
}

// Its .meta is of Unity 3, which listed only meshes.
static void a_model_is_a_prefab(void **state) {
    World *world = with_project(*state);
    Str triangle = STR("g top\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    add_asset(world, "tile.obj", GUID(2), triangle, "ModelImporter:\n  fileIDToRecycleName: {4300000: top}\n");
    add_asset(world, "other.obj", GUID(3), triangle, "");
    const Scene *scene =
        load(world, INSTANCE(9, 2, "m_Modifications: [" SET(400000, "m_LocalPosition.z", "3") "]") INSTANCE(8, 3, ""));
    assert_int_equal(scene->objects.count, 2);
    assert_vector(object_bounds(scene->objects.items).center, -0.5f, 0.5f, 3);
}

static void the_old_sphere_is_twice_the_size(void **state) {
    const Scene *scene =
        load(with_project(*state), INSTANCE(9, 1, "m_Modifications: [" POINT(13, "m_Mesh", BUILT_IN(10200)) "]"));
    assert_vector(scene->objects.items[0].mesh->bounds.extents, 1, 1, 1);
}

static void a_large_file_keeps_its_order_and_places(void **state) {
    enum { OBJECTS = 8000 };
    World *world = with_project(*state);
    Text text = {.arena = *state};
    for (int i = 1; i <= OBJECTS; i++)
        text_printf(&text, "--- !u!1 &%d\nGameObject: {m_Name: \xC3\xA9%d, m_TagString: %040d}\n", i, i, 0);
    const Scene *scene = load(world, text_str(&text).data);
    assert_int_equal(scene->nodes.count, OBJECTS);
    assert_ptr_equal(named(scene, "\xC3\xA9"
                                  "7000"),
                     scene->nodes.items[6999]);
    text_printf(&text, "--- !u!1 &0\nGameObject: {a: ]}\n");
    assert_refused(world, text_str(&text).data, "Level.unity:16004:17: error");
}

static void the_command_draws_a_missing_material_magenta(void **state) {
    World *world = with_project(*state);
    workplace_write(&world->place, "Assets/Level.unity",
                    STR(HEAD INSTANCE(9, 1, "m_Modifications: [" POINT(12, "m_Materials.Array.data[0]", REF(0)) "]")));
    assert_int_equal(workplace_run(&world->place, "render Assets/Level.unity -o out.png --size 9x9").status, 0);
    Picture picture;
    assert_null(test_decode_picture(*state, workplace_read(&world->place, "out.png"), &picture));
    assert_memory_equal((uint32_t *)picture.pixels + 40, "\xFF\x00\xFF", 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_hierarchy_places_and_hides),
        ARENA_TEST(overrides_change_one_instance_alone),
        ARENA_TEST(instances_gain_and_lose_parts),
        ARENA_TEST(nested_prefabs_and_variants_derive_their_ids),
        ARENA_TEST(old_instances_are_stripped_or_whole),
        ARENA_TEST(scripts_are_kept_with_their_fields),
        ARENA_TEST(features_that_are_left_out_are_named),
        ARENA_TEST(a_camera_without_a_gate_fit_sees_its_whole_sensor),
        ARENA_TEST(what_is_missing_is_a_warning),
        ARENA_TEST(cameras_are_read_and_chosen),
        ARENA_TEST(a_prefab_is_framed_and_lit),
        ARENA_TEST(project_settings_reach_a_scene),
        ARENA_TEST(lighting_follows_each_version),
        ARENA_TEST(baked_lights_are_found_in_instances),
        ARENA_TEST(sprites_are_cut_from_their_picture),
        ARENA_TEST(a_saved_sprite_names_its_texture),
        ARENA_TEST(a_line_faces_the_camera),
        ARENA_TEST(expansion_has_limits),
        ARENA_TEST(random_overrides_stay_apart),
        ARENA_TEST(a_model_is_a_prefab),
        ARENA_TEST(the_old_sphere_is_twice_the_size),
        ARENA_TEST(a_large_file_keeps_its_order_and_places),
        ARENA_TEST(the_command_draws_a_missing_material_magenta),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
