// Materials in projects and packages, as a user draws them.
#include "assets/picture.h"
#include "base/path.h"
#include "project/project.h"
#include "support/program.h"
#include "support/unity_files.h"

#include <penumbra/penumbra.h>
#include <stdio.h>
#include <time.h>

#define GUID(digit) "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa" #digit
#define META(guid) "fileFormatVersion: 2\nguid: " guid "\n"
#define OBJECT(name) "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\n" name ":\n"
#define MATERIAL_OF(shader, fields, saved) \
    OBJECT("Material") "  m_Name: Wall\n  m_Shader: " shader "\n" fields "  m_SavedProperties:\n" saved
#define MATERIAL(fields, saved) MATERIAL_OF("{fileID: 4800000, guid: " TEST_SHADER_GUID "}", fields, saved)
#define VARIANT_OF(guid, fields, saved) \
    MATERIAL_OF("{fileID: 0}", "  m_Parent: {fileID: 2100000, guid: " guid "}\n" fields, saved)
#define BUILT_IN(id) "{fileID: " #id ", guid: 0000000000000000f000000000000000}"
#define COLOR(r, g, b) "    m_Colors:\n    - _Color: {r: " #r ", g: " #g ", b: " #b ", a: 1}\n"
#define GLOSS(value) "    m_Floats:\n    - _Gloss: " #value "\n"
#define TEXTURE(guid, offset)                                                                 \
    "    m_TexEnvs:\n    - _MainTex:\n        m_Texture: {fileID: 2800000, guid: " guid "}\n" \
    "        m_Scale: {x: 0, y: 0}\n        m_Offset: {x: " #offset ", y: 0.5}\n"

// Red is _Gloss more, and the second pass adds blue.
#define PAINT_SHADER                                                                                              \
    "Shader \"Test/Paint\" { Properties { _Color (\"\", Color) = (0, 0, 0, 1) _Gloss (\"\", Float) = 0\n"         \
    "_MainTex (\"\", 2D) = \"white\" {} [Toggle(GREEN)] _Green (\"\", Float) = 0 }\n"                             \
    "CGINCLUDE\n#include \"UnityCG.cginc\"\n#include \"tint.cginc\"\nENDCG\n"                                     \
    "SubShader { Pass { Tags { \"LightMode\" = \"ForwardBase\" } CGPROGRAM\n"                                     \
    "#pragma vertex vert_img\n#pragma fragment frag\n#pragma shader_feature GREEN\n"                              \
    "float4 _Color, _MainTex_ST, _Undeclared; float _Gloss; sampler2D _MainTex;\n"                                \
    "float4 frag(v2f_img i) : SV_Target {\n#if GREEN\n_Color.g = 1;\n#endif\n"                                    \
    "return _Color * tex2D(_MainTex, TRANSFORM_TEX(i.uv, _MainTex)) + float4(_Gloss, 0, 0, 0) + _Undeclared; }\n" \
    "ENDCG }\nPass { Blend One One Color (0, 0, .2, 0) } } }\n"

static Workplace with_project(Arena *arena) {
    Workplace place = workplace_create(arena);
    Str png;
    uint8_t grey_and_white[] = {102, 102, 102, 255, 255, 255};
    assert_null(picture_encode(arena, &(Picture){2, 1, 3, false, grey_and_white}, PICTURE_PNG, &png));
    static const char *const files[][2] = {
        {"Assets/Paint.shader", PAINT_SHADER},
        {"Assets/Paint.shader.meta", META(TEST_SHADER_GUID)},
        {"Assets/tint.cginc", ""},
        {"Packages/com.test/two.png.meta", META(GUID(1))},
        {"Assets/Parent.mat", MATERIAL("  m_LockedProperties: _Gloss\n", GLOSS(0.2) COLOR(0, 1, 0))},
        {"Assets/Parent.mat.meta", META(GUID(2))},
        {"Assets/Wall.mat.meta", META(GUID(3))},
        {"Assets/large.png", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"},
        {"Assets/large.png.meta", META(GUID(4))},
        {"Assets/gone.png.meta", META(GUID(6))},
        {"Assets/cut.png", "\x89PNG\r\n"},
        {"Assets/cut.png.meta", META(GUID(8))},
        {"Assets/Rust.sbsar", "closed"},
        {"Assets/Rust.sbsar.meta", META(GUID(5)) "SubstanceImporter:\n  materialInstances:\n  - name: Rust\n"
                                                 "    shader: {fileID: 4800000, guid: " TEST_SHADER_GUID "}\n"
                                                 "    materialProperties:\n      floats:\n      - _Gloss: 0.4\n"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        workplace_write(&place, files[i][0], str_from(files[i][1]));
    workplace_write(&place, "Packages/com.test/two.png", png);
    return place;
}

enum { NO_PICTURE = -1 };

typedef struct Run {
    const char *arguments;
    int status, middle; // the pixel as 0xRRGGBB
    const char *message;
} Run;

static int pixel_of(const Workplace *place, double x, double y) {
    Picture picture;
    Str file = workplace_read(place, "out.png");
    if (!file.data) return NO_PICTURE;
    assert_null(test_decode_picture(place->arena, file, &picture));
    const uint8_t *at =
        (uint8_t *)picture.pixels + ((size_t)(y * picture.height) * picture.width + (size_t)(x * picture.width)) * 4;
    return at[0] << 16 | at[1] << 8 | at[2];
}

static void assert_run(const Workplace *place, Run run) {
    remove(path_join(place->arena, place->folder, STR("out.png")).data);
    Outcome outcome = workplace_run(place, str_format(place->arena, "render -o out.png %s", run.arguments).data);
    int middle = pixel_of(place, 0.5, 0.5);
    if (outcome.status != run.status || middle != run.middle || (!run.message && *outcome.err))
        fail_msg("'%s' gave status %d and %06x, not %06x:\n%s", run.arguments, outcome.status, middle, run.middle,
                 outcome.err);
    if (run.message) assert_holds(outcome.err, run.message);
}

#define WALL "Assets/Wall.mat --size 8x8 --background 0,0,0"

static void saved_values_reach_the_picture(void **state) {
    static const struct {
        const char *text;
        Run run;
    } cases[] = {
        {MATERIAL("", GLOSS(0.4) COLOR(0, 0.6, 0) "    - _Undeclared: {r: 1, g: 1, b: 1, a: 1}\n"),
         {WALL, 0, 0x669933}},
        {MATERIAL("", COLOR(1, 1, 0) TEXTURE(GUID(1), 0.25)), {WALL, 0, 0x666633}},
        {MATERIAL("", COLOR(1, 1, 0) TEXTURE(GUID(1), 0.75)), {WALL, 0, 0xFFFF33}},
        {MATERIAL("  m_ShaderKeywords: A GREEN B\n", ""), {WALL, 0, 0x00FF33}},
        {MATERIAL("  m_ShaderKeywords:\n  - GREEN\n", ""), {WALL, 0, 0x00FF33}},
        {MATERIAL("  m_ValidKeywords:\n  - GREEN\n", ""), {WALL " --set _Green=0", 0, 0x000033}},
        {MATERIAL("", "    m_Floats:\n    - _Green: 1\n"), {WALL, 0, 0x000033}},
        {MATERIAL("", ""), {WALL " --set _Green=1", 0, 0x00FF33}},
        {MATERIAL("  disabledShaderPasses:\n  - ALWAYS\n", GLOSS(1)), {WALL, 0, 0xFF0000}},
        {VARIANT_OF(GUID(2), "", ""), {WALL, 0, 0x33FF33}},
        {VARIANT_OF(GUID(2), "", GLOSS(1) COLOR(0, 0.4, 0)), {WALL, 0, 0x336633}},
        {MATERIAL_OF(BUILT_IN(10755), "", COLOR(0.2, 0.4, 0.6)), {WALL, 0, 0x336699}},
        {"", {"Assets/Rust.sbsar --size 8x8", 0, 0x660033, "bake them"}},

        {MATERIAL("", COLOR(1, 0, 0) TEXTURE(GUID(9), 0)),
         {WALL, 0, 0xFF0033,
          "the texture '_MainTex' of the material 'Wall' is missing: no asset has the GUID " GUID(9)}},
        {MATERIAL("", TEXTURE(GUID(4), 0)), {WALL, 0, 0x000033, "large.png', which is a Git LFS pointer"}},
        {MATERIAL("", TEXTURE(GUID(6), 0)), {WALL, 0, 0x000033, "gone.png', which is gone"}},
        {MATERIAL("", TEXTURE(GUID(8), 0)), {WALL, 1, 0x000033, "cut.png"}},
        {MATERIAL("", TEXTURE(GUID(5), 0)), {WALL, 0, 0x000033, "[substance]"}},
        {MATERIAL_OF("{fileID: 4800000, guid: " GUID(9) "}", "", ""), {WALL, 1, 0xFF00FF, GUID(9)}},
        {MATERIAL_OF(BUILT_IN(99999), "", ""), {WALL, 1, 0xFF00FF, "[unsupported]"}},
        {VARIANT_OF(GUID(3), "", ""), {WALL, 1, NO_PICTURE, "lead in a circle"}},
        {OBJECT("Material") "  m_Name: Wa", {WALL, 1, NO_PICTURE, "Wall.mat: error: the file ends at offset 82"}},
        {"version https://git-lfs.github.com/spec/v1\n", {WALL, 1, NO_PICTURE, "[lfs-pointer]"}},
    };
    Workplace place = with_project(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workplace_write(&place, "Assets/Wall.mat", str_from(cases[i].text));
        assert_run(&place, cases[i].run);
    }
    workplace_write(&place, "Assets/Wall.mat", test_binary_material(*state, 22, false));
    assert_run(&place, (Run){WALL, 0, 0x4066FF});
}

static void save_as_utf16(const Workplace *place, const char *name) {
    Str plain = workplace_read(place, name);
    Text wide = {.arena = place->arena};
    text_append(&wide, STR("\xFF\xFE"));
    for (size_t i = 0; i < plain.length; i++)
        text_append(&wide, (Str){(char[]){plain.data[i], 0}, 2});
    workplace_write(place, name, text_str(&wide));
}

static void a_meta_in_utf16_gives_its_guid_but_no_settings(void **state) {
    Workplace place = with_project(*state);
    workplace_write(&place, "Assets/Wall.mat", STR(MATERIAL("", COLOR(1, 1, 0) TEXTURE(GUID(1), 0.25))));
    save_as_utf16(&place, "Assets/Paint.shader.meta");
    assert_run(&place, (Run){WALL, 0, 0x666633});
    save_as_utf16(&place, "Packages/com.test/two.png.meta");
    assert_run(&place, (Run){WALL, 1, 0x666633, "two.png.meta: error: the file is saved as UTF-16"});
}

static void a_scene_takes_materials_and_their_queues(void **state) {
    Workplace place = with_project(*state);
    workplace_write(&place, "Assets/Wall.mat", STR(MATERIAL("  m_CustomRenderQueue: 2400\n", GLOSS(1))));
    workplace_write(&place, "Assets/Child.mat", STR(VARIANT_OF(GUID(3), "  m_CustomRenderQueue: 100\n", GLOSS(0.4))));
    static const struct {
        const char *materials, *first;
        int middle;
    } cases[] = {
        {"", "Wall.mat", 0xFF0033},
        {"", "Child.mat", 0x660033},
        {"a: Wall.mat", "a", 0xFF0033},
        {"a: {material: Wall.mat, properties: {_Gloss: 0.6}}", "a", 0x990033},
        {"a: {material: Wall.mat, renderQueue: 1}", "a", 0x33FF33},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workplace_write(&place, "Assets/scene.yaml",
                        str_format(*state,
                                   "size: [8, 8]\ncamera: {position: [0, 0, -1], background: [0, 0, 0]}\n"
                                   "materials: {%s}\n"
                                   "objects: [{mesh: quad, material: %s}, {mesh: quad, material: Parent.mat}]\n",
                                   cases[i].materials, cases[i].first));
        assert_run(&place, (Run){"Assets/scene.yaml", 0, cases[i].middle});
    }
}

static void the_project_gives_its_colour_space(void **state) {
    Workplace place = with_project(*state);
    workplace_write(&place, "Assets/Wall.mat", STR(MATERIAL("", GLOSS(0.2))));
    workplace_write(&place, "ProjectSettings/ProjectSettings.asset",
                    STR(OBJECT("PlayerSettings") "  m_ActiveColorSpace: 1\n"));
    assert_run(&place, (Run){WALL, 0, 0x7C007C});
    assert_run(&place, (Run){WALL " --color-space gamma", 0, 0x330033});
    workplace_write(&place, "ProjectSettings/ProjectSettings.asset", STR("damaged"));
    assert_run(&place, (Run){WALL, 0, 0x330033, "[project-settings]"});
    workplace_write(&place, "ProjectSettings/GraphicsSettings.asset",
                    STR(OBJECT("GraphicsSettings") "  m_CustomRenderPipeline: {fileID: 11400000}\n"));
    assert_run(&place, (Run){WALL, 0, 0x330033, "scriptable render pipeline"});
}

static void the_editor_and_the_meta_decide_on_a_matte(void **state) {
    static const struct {
        const char *version, *setting;
        int middle;
    } cases[] = {
        {"5.6.3f1", "", 0xFF9933}, {"2017.4.1f1", "", 0xFF0033}, {"2022.3.1f1", "  pSDRemoveMatte: 0\n", 0xFF9933}};
    Workplace place = with_project(*state);
    // One pixel of red with an alpha of 0.4, over white.
    workplace_write(&place, "Assets/red.psd",
                    STR("8BPS\0\1\0\0\0\0\0\0"
                        "\0\4"
                        "\0\0\0\1"
                        "\0\0\0\1"
                        "\0\10"
                        "\0\3"
                        "\0\0\0\0\0\0\0\0"
                        "\0\0\0\6\0\0\0\2\xFF\xFF"
                        "\0\0"
                        "\xFF\x99\x99\x66"));
    workplace_write(&place, "Assets/Wall.mat", STR(MATERIAL("", COLOR(1, 1, 0) TEXTURE(GUID(7), 0))));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workplace_write(&place, "ProjectSettings/ProjectVersion.txt",
                        str_format(*state, "m_EditorVersion: %s\n", cases[i].version));
        workplace_write(&place, "Assets/red.psd.meta",
                        str_format(*state, META(GUID(7)) "TextureImporter:\n  textureType: 0\n%s", cases[i].setting));
        assert_run(&place, (Run){WALL, 0, cases[i].middle});
    }
}

static void the_api_loads_materials_and_quality(void **state) {
    Workplace place = with_project(*state);
    workplace_write(&place, "ProjectSettings/QualitySettings.asset",
                    STR(OBJECT("QualitySettings") "  m_CurrentQuality: 1\n  m_QualitySettings:\n"
                                                  "  - pixelLightCount: 0\n  - pixelLightCount: 7\n"));
    pn_context *context;
    pn_scene *scene;
    pn_material *material;
    pn_settings settings;
    assert_int_equal(pn_context_create(&(pn_context_desc){.cache_folder = ""}, &context), PN_OK);
    assert_int_equal(pn_scene_create(context, place.folder.data, &scene), PN_OK);
    pn_scene_get_settings(scene, &settings);
    assert_int_equal(settings.pixel_light_count, 7);
    assert_int_equal(pn_material_load(scene, path_join(*state, place.folder, STR("Assets/Parent.mat")).data, &material),
                     PN_OK);
    assert_true(pn_material_has_property(material, "_Gloss"));
    assert_int_equal(pn_material_load(scene, "absent.mat", &material), PN_BAD_INPUT);
    assert_null(material);
    pn_context_destroy(context);
}

// The sphere's radius is 0.459 of the picture and the quad's half side 0.38, so only the quad covers a point at
// 0.36 on the diagonal, and only the sphere one at 0.44 on an axis.
static void the_preview_has_unitys_rig(void **state) {
    Workplace place = with_project(*state);
    workplace_write(&place, "Assets/Wall.mat", STR(MATERIAL("", GLOSS(1))));
    assert_run(&place, (Run){"Assets/Wall.mat --preset unity-preview", 0, 0xFF0033});
    assert_int_equal(pixel_of(&place, 0.86, 0.86), 0x525252);
    assert_int_equal(pixel_of(&place, 0.94, 0.5), 0xFF0033);
    workplace_write(&place, "Assets/Wall.mat", STR(MATERIAL("  stringTagMap:\n    PreviewType: Plane\n", GLOSS(1))));
    assert_run(&place, (Run){"Assets/Wall.mat --preset unity-preview", 0, 0xFF0033});
    assert_int_equal(pixel_of(&place, 0.86, 0.86), 0xFF0033);
    assert_int_equal(pixel_of(&place, 0.94, 0.5), 0x525252);

    // Facing the camera, the first light gives 0.769 * 0.6502 and the second nothing.
    workplace_write(&place, "Assets/Wall.mat", STR(MATERIAL_OF(BUILT_IN(7), "", COLOR(1, 0, 0))));
    assert_int_equal(
        workplace_run(&place, "render Assets/Wall.mat --preset unity-preview --size 129x129 -o out.png").status, 0);
    assert_in_range(pixel_of(&place, 0.5, 0.5) >> 16, 126, 128);

    // A mirror shows nothing, for the rig has no sky.
    workplace_write(&place, "Assets/Wall.mat", STR(MATERIAL_OF(BUILT_IN(46), "", "")));
    const char *mirror =
        "render Assets/Wall.mat --preset unity-preview --set _Metallic=1 --set _Glossiness=1 -o out.png";
    assert_int_equal(workplace_run(&place, mirror).status, 0);
    assert_in_range(pixel_of(&place, 0.5, 0.5) & 0xFF, 0, 3);
}

#define PACKED(guid, path, text)      \
    {guid "/asset", text}, {          \
        guid "/pathname", path "\n00" \
    }

static void a_package_is_read_in_place(void **state) {
    Workplace place = workplace_create(*state);
    workplace_write(&place, "secret.cginc", STR(""));
    PackedFile files[] = {PACKED("./" GUID(1), "Assets/Wall.mat", MATERIAL("", GLOSS(0.4))),
                          PACKED(TEST_SHADER_GUID, "Assets/Paint.shader", PAINT_SHADER),
                          {TEST_SHADER_GUID "/asset.meta", META(TEST_SHADER_GUID)},
                          PACKED(GUID(2), "Assets/Tint.cginc", ""),
                          {0},
                          {0},
                          {0}};
    Str package = test_package(*state, files);
    workplace_write(&place, "p.unitypackage", package);
    assert_run(&place, (Run){"p.unitypackage --size 8x8", 0, 0x660033});
    assert_run(&place, (Run){"./p.unitypackage/assets/wall.mat --size 8x8", 0, 0x660033});
    assert_run(&place, (Run){"p.unitypackage/Assets/None.mat", 1, NO_PICTURE, "the package holds no such file"});
    assert_int_equal(workplace_run(&place, "check p.unitypackage").status, 0);

    static const char *const escapes[] = {"../out.mat", "Assets/../../out.mat", "/out.mat", "..\\out.mat",
                                          "C:/out.mat"};
    for (size_t i = 0; i < COUNT_OF(escapes); i++) {
        files[7] = (PackedFile){GUID(3) "/asset", files[0].text};
        files[8] = (PackedFile){GUID(3) "/pathname", escapes[i]};
        workplace_write(&place, "p.unitypackage", test_package(*state, files));
        assert_run(&place, (Run){"p.unitypackage --size 8x8", 0, 0x660033, "[path-outside]"});
    }
    files[8].text = "Assets/Second.mat";
    files[5].text = "#include \"../../secret.cginc\"\n";
    workplace_write(&place, "p.unitypackage", test_package(*state, files));
    assert_run(&place, (Run){"p.unitypackage", 2, NO_PICTURE, "p.unitypackage/Assets/Second.mat"});
    assert_run(&place, (Run){"p.unitypackage/Assets/Second.mat --size 8x8", 1, 0xFF00FF, "[include-not-found]"});

    workplace_write(&place, "p.unitypackage", str_slice(package, 0, package.length / 2));
    assert_run(&place, (Run){"p.unitypackage", 1, NO_PICTURE, "cut short or corrupt near offset"});
    files[0].claimed_size = (size_t)300 << 20;
    workplace_write(&place, "p.unitypackage", test_package(*state, files));
    assert_run(&place, (Run){"p.unitypackage", 1, NO_PICTURE, "[limit]"});
    workplace_write(&place, "p.unitypackage", STR("version https://git-lfs.github.com/spec/v1\n"));
    assert_run(&place, (Run){"p.unitypackage", 1, NO_PICTURE, "[lfs-pointer]"});
}

static Project *open_anew(const Workplace *place, const char *path) {
    ProjectOptions options = {.cache_folder = path_join(place->arena, place->folder, STR("cache"))};
    return project_open(place->arena, files_create(place->arena),
                        path_join(place->arena, place->folder, str_from(path)), &options);
}

static const char *within(const Workplace *place, Str path) {
    return path.length ? path.data + place->folder.length + 1 : "";
}

static void a_loose_material_looks_as_far_as_its_metas_go(void **state) {
    Workplace place = workplace_create(*state);
    static const char *const files[] = {"kit/Materials/a.mat", "kit/Materials/a.mat.meta",
                                        "kit/Materials.meta",  "kit/Art/near.png",
                                        "other/far.png",       "kit/bare.mat"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        workplace_write(&place, files[i], STR(""));
    workplace_write(&place, "kit/Art/near.png.meta", STR(META(GUID(1))));
    workplace_write(&place, "other/far.png.meta", STR(META(GUID(2))));
    Guid near = guid_parse(STR(GUID(1))), far = guid_parse(STR(GUID(2)));
    assert_string_equal(within(&place, project_find_asset(open_anew(&place, files[0]), *state, near)), files[3]);
    assert_int_equal(project_find_asset(open_anew(&place, files[0]), *state, far).length, 0);
    assert_int_equal(project_find_asset(open_anew(&place, files[5]), *state, near).length, 0);
    workplace_write(&place, "Assets/keep", STR(""));
    assert_string_equal(within(&place, project_find_asset(open_anew(&place, files[0]), *state, near)), files[3]);
}

// Shaders come, go, move and are rewritten in place. The pauses let stamps grow old enough to be believed.
static void the_index_is_never_stale(void **state) {
    enum { COUNT = 6 };
    Workplace place = workplace_create(*state);
    Dice dice = {11};
    Str path_of[COUNT] = {0}; // by the number in the shader's name and GUID
    workplace_write(&place, "Assets/keep", STR(""));
    for (int step = 0; step < 60; step++) {
        uint32_t number = dice_below(&dice, COUNT);
        Str name = str_format(*state, "Assets/%u/%u.shader", dice_below(&dice, 3), dice_below(&dice, 2));
        if (path_of[number].length) remove(path_of[number].data);
        path_of[number] = path_join(*state, place.folder, name);
        for (uint32_t i = 0; i < COUNT; i++)
            if (i != number && str_equal(path_of[i], path_of[number])) path_of[i] = (Str){0};
        workplace_write(&place, str_format(*state, "Assets/%c/keep", name.data[strlen("Assets/")]).data, STR(""));
        for (int is_meta = 0; is_meta < 2; is_meta++) {
            FILE *file = fopen(str_format(*state, "%s%s", path_of[number].data, is_meta ? ".meta" : "").data, "w");
            assert_non_null(file);
            fprintf(file, is_meta ? "guid: a%031u\n" : "Shader \"%u\" {}", number);
            fclose(file);
        }
        if (step % 3) nanosleep(&(struct timespec){.tv_nsec = 25000000}, NULL);
        for (uint32_t i = 0; i < COUNT; i++) {
            Project *project = open_anew(&place, "Assets");
            Str by_guid = project_find_asset(project, *state, guid_parse(str_format(*state, "a%031u", i)));
            if (system_file_kind(by_guid.data) == FILE_MISSING) by_guid = STR(""); // its .meta was left behind
            const Source *by_name = project_find_shader(project, str_format(*state, "%u", i));
            assert_string_equal(within(&place, by_guid), within(&place, path_of[i]));
            assert_string_equal(by_name ? within(&place, by_name->path) : "", within(&place, path_of[i]));
        }
    }
    assert_int_equal(system_list_folder(*state, path_join(*state, place.folder, STR("cache/projects")).data).count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(saved_values_reach_the_picture),
        ARENA_TEST(a_meta_in_utf16_gives_its_guid_but_no_settings),
        ARENA_TEST(a_scene_takes_materials_and_their_queues),
        ARENA_TEST(the_project_gives_its_colour_space),
        ARENA_TEST(the_editor_and_the_meta_decide_on_a_matte),
        ARENA_TEST(the_api_loads_materials_and_quality),
        ARENA_TEST(the_preview_has_unitys_rig),
        ARENA_TEST(a_package_is_read_in_place),
        ARENA_TEST(a_loose_material_looks_as_far_as_its_metas_go),
        ARENA_TEST(the_index_is_never_stale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
