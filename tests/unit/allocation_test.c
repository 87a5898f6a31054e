// Fails each allocation in turn while one input of each kind is drawn and saved. The result must be the right picture,
// or `out-of-memory` and status 3; the sanitizers watch for crashes and leaks.
#include "assets/picture.h"
#include "base/path.h"
#include "base/system.h"
#include "penumbra/penumbra.h"
#include "support/fbx_files.h"
#include "support/program.h"
#include "support/unity_files.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unwind.h>

// ---- The allocator that the libraries get too

#ifdef __SANITIZE_ADDRESS__
#define REAL(name) __asm__("__interceptor_" #name)
#else
#define REAL(name) __asm__("__libc_" #name)
#endif
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))
#define OVERRIDE __attribute__((visibility("default"))) UNCHECKED

void *real_malloc(size_t size) REAL(malloc);
void *real_calloc(size_t count, size_t size) REAL(calloc);
void *real_realloc(void *block, size_t size) REAL(realloc);

static atomic_long allocations, doomed = -1;

// `name` is a function's, or a part of a library's.
static bool is_in(const void *code, const char *name) {
    Dl_info about;
    return dladdr(code, &about) && (strstr(about.dli_fname, name) || str_is(str_from(about.dli_sname), name));
}

static _Unwind_Reason_Code stop_in(struct _Unwind_Context *frame, void *name) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives addresses as numbers
    return is_in((const void *)_Unwind_GetIP(frame), name) ? _URC_NORMAL_STOP : _URC_NO_REASON;
}

static bool is_under(const char *name) {
    return _Unwind_Backtrace(stop_in, (void *)name) != _URC_END_OF_STACK;
}

// Those are spared that their libraries do not survive; docs/security.md lists them.
UNCHECKED static bool is_doomed(const void *caller, bool grows) {
    if (allocations++ != doomed) return false;
    if (is_under("libtinyexr") || is_under("TIFFReadDirectory")) return false;
    if (is_in(caller, "libassimp") || is_in(caller, "libstdc++") || (grows && is_in(caller, "libarchive")))
        return false;
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
OVERRIDE void *malloc(size_t size) {
    return is_doomed(__builtin_return_address(0), false) ? NULL : real_malloc(size);
}

OVERRIDE void *calloc(size_t count, size_t size) {
    return is_doomed(__builtin_return_address(0), false) ? NULL : real_calloc(count, size);
}

OVERRIDE void *realloc(void *block, size_t size) {
    return is_doomed(__builtin_return_address(0), true) ? NULL : real_realloc(block, size);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// The leak check knows the loader's blocks for thread-local data by their callers, which a quick unwinding loses above.
OVERRIDE const char *sanitizer_options(void) __asm__("__asan_default_options");
const char *sanitizer_options(void) {
    return "fast_unwind_on_malloc=0";
}

// ---- The inputs

#define MATERIAL_GUID "11111111111111111111111111111111"
#define PICTURE_GUID "22222222222222222222222222222222"
#define PREFAB_GUID "33333333333333333333333333333333"
#define UNITY_TEXT "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"

static const char shader[] =
    "Shader \"Paint\" { Properties { _T (\"\", 2D) = \"grey\" {} } SubShader { Pass { CGPROGRAM\n"
    "#pragma vertex vert\n#pragma fragment frag\n#include \"Packages/com.tint/Tint.cginc\"\nsampler2D _T;\n"
    "float4 vert(float4 v : POSITION) : SV_POSITION { return UnityObjectToClipPos(v); }\n"
    "float4 frag() : SV_Target { return tex2D(_T, 0.5) * TINT; }\nENDCG } } }\n";
static const char material[] =
    UNITY_TEXT "--- !u!21 &2100000\nMaterial:\n  m_Name: Wall\n"
               "  m_Shader: {fileID: 4800000, guid: " TEST_SHADER_GUID ", type: 3}\n  m_SavedProperties:\n"
               "    m_TexEnvs:\n    - _T:\n        m_Texture: {fileID: 2800000, guid: " PICTURE_GUID ", type: 3}\n";
static const char prefab[] = UNITY_TEXT "--- !u!1 &1\nGameObject:\n  m_Name: Box\n  m_IsActive: 1\n"
                                        "--- !u!4 &2\nTransform:\n  m_GameObject: {fileID: 1}\n"
                                        "--- !u!33 &3\nMeshFilter:\n  m_GameObject: {fileID: 1}\n"
                                        "  m_Mesh: {fileID: 10202, guid: 0000000000000000e000000000000000, type: 0}\n"
                                        "--- !u!23 &4\nMeshRenderer:\n  m_GameObject: {fileID: 1}\n  m_Enabled: 1\n"
                                        "  m_Materials:\n  - {fileID: 2100000, guid: " MATERIAL_GUID ", type: 2}\n";
static const char unity_scene[] =
    UNITY_TEXT "--- !u!1 &1\nGameObject:\n  m_Name: Eye\n  m_IsActive: 1\n"
               "--- !u!4 &2\nTransform:\n  m_GameObject: {fileID: 1}\n  m_LocalPosition: {x: 0, y: 0, z: -2}\n"
               "--- !u!20 &3\nCamera:\n  m_GameObject: {fileID: 1}\n  m_Enabled: 1\n  m_ClearFlags: 2\n"
               "--- !u!1001 &4\nPrefabInstance:\n  m_SourcePrefab: {fileID: 100100000, guid: " PREFAB_GUID "}\n";
#define SCENE_FILE                                            \
    "camera: {position: [0, 0, -2], background: [0, 0, 1]}\n" \
    "materials: {m: {shader: Paint, properties: {_T: %s}}}\n" \
    "objects: [{mesh: quad, material: m}, {model: %s, material: m}]\n"
static const char packed_material[] =
    UNITY_TEXT "--- !u!21 &2100000\nMaterial:\n  m_Name: Plain\n  m_SavedProperties: {m_Floats: []}\n"
               "  m_Shader: {fileID: 10755, guid: 0000000000000000f000000000000000, type: 0}\n";

static void write_asset(const Workplace *place, const char *name, Str bytes, const char *guid) {
    workplace_write(place, str_format(place->arena, "Assets/%s", name).data, bytes);
    if (guid)
        workplace_write(place, str_format(place->arena, "Assets/%s.meta", name).data,
                        str_format(place->arena, "guid: %s\n", guid));
}

static void copy_assets(const Workplace *place, const char *folder) {
    StrList names = system_list_folder(place->arena, folder);
    for (size_t i = 0; i < names.count; i++) {
        Str bytes;
        assert_null(
            system_read_file(place->arena, path_join(place->arena, str_from(folder), names.items[i]).data, &bytes));
        write_asset(place, names.items[i].data, bytes, NULL);
    }
}

static Workplace with_inputs(Arena *arena) {
    Workplace place = workplace_create(arena);
    Picture green = {1, 1, 3, false, (uint8_t[]){0, 200, 0}};
    Str png, jpeg, exr;
    assert_null(picture_encode(arena, &(Picture){1, 1, 3, true, (float[]){0, 0.5f, 0}}, PICTURE_EXR, &exr));
    assert_null(picture_encode(arena, &green, PICTURE_PNG, &png));
    assert_null(picture_encode(arena, &green, PICTURE_JPEG, &jpeg));
    workplace_write(&place, "Packages/tint/package.json", STR("{\"name\": \"com.tint\"}"));
    workplace_write(&place, "Packages/tint/Tint.cginc", STR("#define TINT 0.75\n"));
    write_asset(&place, "Green.png", png, PICTURE_GUID);
    write_asset(&place, "Green.jpg", jpeg, NULL);
    write_asset(&place, "Green.exr", exr, NULL);
    copy_assets(&place, "tests/formats");
    copy_assets(&place, "tests/models");
    write_asset(&place, "Old.fbx", binary_fbx(arena, fbx_6, false), NULL);
    write_asset(&place, "New.fbx", binary_fbx(arena, fbx_7, false), NULL);
    write_asset(&place, "Binary.mat", test_binary_material(arena, 17, false), NULL);
    write_asset(&place, "Wedge.obj", STR("v 0 0 0\nv 0 1 0\nv 1 0 0\nf 1 2 3\nf 3 2 1\n"), NULL);
    write_asset(&place, "Paint.shader", str_from(shader), TEST_SHADER_GUID);
    write_asset(&place, "Wall.mat", str_from(material), MATERIAL_GUID);
    write_asset(&place, "Box.prefab", str_from(prefab), PREFAB_GUID);
    write_asset(&place, "Room.unity", str_from(unity_scene), NULL);
    write_asset(&place, "Plain.unitypackage",
                test_package(arena, (PackedFile[]){{MATERIAL_GUID "/pathname", "Assets/Plain.mat"},
                                                   {MATERIAL_GUID "/asset", packed_material},
                                                   {NULL}}),
                NULL);
    return place;
}

// ---- The runs

typedef struct Told {
    bool lack_of_memory;
    char other[300];
} Told;

static void hear(const pn_diagnostic *diagnostic, void *user_data) {
    Told *told = user_data;
    if (!strcmp(diagnostic->code, "out-of-memory"))
        told->lack_of_memory = true;
    else
        strncpy(told->other, diagnostic->text, sizeof told->other - 1);
}

static pn_status render(const char *input, const char *output, Told *told) {
    pn_context *context;
    pn_scene *scene = NULL;
    pn_status status = pn_context_create(&(pn_context_desc){hear, told, .threads = 1}, &context);
    if (status == PN_OK) status = pn_scene_load(context, input, &(pn_load_desc){.width = 8, .height = 8}, &scene);
    if (status == PN_OK) status = pn_scene_draw(scene, &(pn_frame){0});
    if (status == PN_OK) status = pn_scene_save_picture(scene, output, NULL);
    pn_context_destroy(context);
    return status;
}

// Returns how many of the runs went wrong.
static long fail_in_turn(const Workplace *place, const char *name, const char *picture) {
    const char *input = str_format(place->arena, "%s/Assets/%s", place->folder.data, name).data;
    const char *output = str_format(place->arena, "%s/%s", place->folder.data, picture).data;
    // The first run fills the cache of compiled code, since LLVM ends the process when its own memory runs out.
    for (int run = 0; run < 2; run++) {
        Told told = {0};
        allocations = 0;
        if (render(input, output, &told) != PN_OK) fail_msg("%s", told.other);
    }
    long count = allocations, refusals = 0, faults = 0;
    Str expected = workplace_read(place, picture);
    for (long chosen = 0; chosen < count; chosen++) {
        Told told = {0};
        allocations = 0;
        doomed = chosen;
        pn_status status = render(input, output, &told);
        doomed = -1;
        refusals += status != PN_OK;
        if ((status != PN_OK && (status != PN_MACHINE_FAILURE || !told.lack_of_memory)) ||
            !str_equal(workplace_read(place, picture), expected)) {
            print_error("%s gave status %d or another picture without allocation %ld: %s\n", name, status, chosen,
                        told.other);
            faults++;
        }
    }
    assert_true(refusals > 0);
    print_message("%s makes %ld allocations\n", name, count);
    return faults;
}

static void a_failed_allocation_is_an_error_with_each_input_and_output(void **state) {
    static const char *const runs[][2] = {{"Paint.shader", "out.png"}, {"Wall.mat", "out.jpg"},
                                          {"Binary.mat", "out.webp"},  {"Box.prefab", "out.exr"},
                                          {"Room.unity", "out.png"},   {"Plain.unitypackage", "out.png"}};
    Workplace place = with_inputs(*state);
    long faults = 0;
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        faults += fail_in_turn(&place, runs[i][0], runs[i][1]);
    assert_int_equal(faults, 0);
}

static void a_failed_allocation_is_an_error_with_each_picture_and_model(void **state) {
    static const char *const assets[][2] = {
        {"Green.jpg", "Wedge.obj"}, {"Green.exr", "Arm.fbx"}, {"Dot.tga", "Old.fbx"},   {"Dot.tif", "New.fbx"},
        {"Dot.psd", "Arm.gltf"},    {"Dot.hdr", "Sail.glb"},  {"Dot.bmp", "Wedge.obj"}, {"Dot.gif", "Wedge.obj"}};
    Workplace place = with_inputs(*state);
    long faults = 0;
    for (size_t i = 0; i < COUNT_OF(assets); i++) {
        const char *name = str_format(*state, "%s+%s.yaml", assets[i][0], assets[i][1]).data;
        write_asset(&place, name, str_format(*state, SCENE_FILE, assets[i][0], assets[i][1]), NULL);
        faults += fail_in_turn(&place, name, "out.png");
    }
    assert_int_equal(faults, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(a_failed_allocation_is_an_error_with_each_input_and_output),
                                       ARENA_TEST(a_failed_allocation_is_an_error_with_each_picture_and_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
