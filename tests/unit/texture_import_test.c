// Picture formats, the settings of a texture's .meta file, and the textures inside Unity's own files.
#include "assets/picture_edit.h"
#include "assets/texel_formats.h"
#include "assets/texture_assets.h"
#include "assets/unity_assets.h"
#include "pipeline/samplers.h"
#include "support/program.h"

#include <stdlib.h>

#define META(settings) "fileFormatVersion: 2\nTextureImporter: {" settings "}\n"

static Str from_hex(Arena *arena, const char *hex) {
    Text bytes = {.arena = arena};
    for (; *hex; hex += *hex == ' ' ? 1 : 2)
        if (*hex != ' ') text_append(&bytes, (Str){&(char){(char)strtoul((char[]){hex[0], hex[1], 0}, NULL, 16)}, 1});
    return text_str(&bytes);
}

static uint32_t rgba_at(const void *texels, size_t index) {
    return cursor_unsigned(&(ByteCursor){{(const char *)texels + index * 4, 4}, .is_big_endian = true}, 4);
}

#define PSD_START(channels) "38425053 0001 000000000000" channels "00000001 00000002 0008 0003 00000000 00000000"

// Each is two pixels.
static const struct {
    const char *hex;
    uint32_t pixels[2];
} samples[] = {
    {"00 00 02 0000000000 00000000 0100 0200 20 08 30201040 03020104", {0x01020304, 0x10203040}}, // TGA, upwards
    {"00 00 0a 0000000000 00000000 0200 0100 18 00 81 302010", {0x102030FF, 0x102030FF}},         // TGA, a run
    {"424d 3e000000 00000000 36000000 28000000 01000000 feffffff 0100 1800 00000000 08000000 00000000 00000000"
     "00000000 00000000 03020100 30201000",
     {0x010203FF, 0x102030FF}}, // BMP, downwards
    {"474946383961 0200 0100 80 00 00 010203 102030 2c 00000000 0200 0100 00 02 02 440a 00", {0x010203FF, 0x102030FF}},
    {PSD_START("0004") "00000000 0000 80ff 80ff ffff 8000", {0x8080FF80, 0xFFFFFF00}},               // with a mask
    {PSD_START("0004") "00000006 00000002 ffff 0000 7fff 7fff ffff 8000", {0x0000FF80, 0xFFFFFF00}}, // over white
    {PSD_START("0003") "00000000 0001 0002 0003 0002 ff10 012021 ff30", {0x102030FF, 0x102130FF}},   // in runs
    {"49492a00 08000000 0800 0001 0300 01000000 02000000 0101 0300 01000000 01000000 0201 0300 01000000 08000000"
     "0601 0300 01000000 02000000 1101 0400 01000000 6e000000 1501 0300 01000000 04000000 1701 0400 01000000 08000000"
     "5201 0300 01000000 02000000 00000000 ff804000 10203080",
     {0xFF804000, 0x10203080}}, // TIFF, whose colours must not be multiplied by alpha
};

static void each_format_gives_its_pixels(void **state) {
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        Picture picture;
        assert_null(test_decode_picture(*state, from_hex(*state, samples[i].hex), &picture));
        assert_int_equal(picture.width * picture.height, 2);
        for (size_t k = 0; k < 2; k++)
            assert_int_equal(rgba_at(picture.pixels, k), samples[i].pixels[k]);
    }
}

static void hdr_formats_keep_what_is_brighter_than_white(void **state) {
    Str files[] = {STR("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x83"), {0}};
    assert_null(picture_encode(*state, &(Picture){1, 1, 3, true, (float[]){4, 2, 1}}, PICTURE_EXR, &files[1]));
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Picture picture;
        assert_null(test_decode_picture(*state, files[i], &picture));
        assert_memory_equal(picture.pixels, ((float[]){4, 2, 1, 1}), sizeof(Pixel));
        assert_holds(test_decode_picture(*state, str_slice(files[i], 0, 47), &picture), "cut short at offset 47");
    }
}

static void every_cut_is_refused_with_an_offset(void **state) {
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        Str whole = from_hex(*state, samples[i].hex);
        for (size_t length = 1; length < whole.length; length++) {
            const char *cause = test_decode_picture(*state, str_slice(whole, 0, length), &(Picture){0});
            assert_non_null(cause);
            if (length + 2 > whole.length) assert_holds(cause, "offset");
        }
    }
}

typedef struct Imported {
    TextureUse use;
    const char *messages;
} Imported;

// `meta` may be NULL.
static Imported import_file(Arena *arena, const char *name, Str bytes, const char *meta) {
    Files *files = files_create(arena);
    AssetName path = {.text = files_add_buffer(files, str_format(arena, "in/%s", name), bytes)->path};
    if (meta) files_add_buffer(files, str_format(arena, "in/%s.meta", name), str_from(meta));
    Assets assets = {arena, shader_compiler_create(arena, project_open(arena, files, path.text, NULL)),
                     pool_create(arena, 1)};
    Diags diags = {.arena = arena};
    const UnityFile *file = path_is_picture(path.text) ? NULL : assets_unity_file(&assets, path, &diags);
    TextureUse use = file ? assets_object_texture(&assets, file, file->objects.items, &diags)
                          : assets_picture_texture(&assets, path, &diags);
    assets_finish(&assets, &diags);
    return (Imported){use, test_diags_text(arena, &diags)};
}

static void a_valid_form_that_is_not_read_is_unsupported(void **state) {
    static const struct {
        const char *name, *hex, *message;
    } files[] = {
        {"a.jpg", "ffd8 ffc0 0014 08 0001 0001 04 011100 021100 031100 041100 ffda 000e 04 0100 0200 0300 0400 003f00",
         "save it as RGB [unsupported]"},
        {"a.psd",
         "38425053 0001 000000000000 0004 00000001 00000001 0008 0004 00000000 00000000 00000000 0000 01020304",
         "save it as one [unsupported]"},
        {"a.tif",
         "49492a00 08000000 0700 0001 0300 01000000 01000000 0101 0300 01000000 01000000 0201 0300 01000000 20000000"
         "0601 0300 01000000 01000000 1101 0400 01000000 62000000 1701 0400 01000000 04000000"
         "5301 0300 01000000 03000000 00000000 0000803f",
         "16 bits a channel [unsupported]"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_holds(import_file(*state, files[i].name, from_hex(*state, files[i].hex), NULL).messages,
                     files[i].message);
}

// The pixels repeat `pattern`.
static TextureUse import_pattern(Arena *arena, uint32_t width, uint32_t height, const char *pattern, const char *meta) {
    Picture picture = picture_blank(arena, width, height, false);
    Str bytes = from_hex(arena, pattern), file;
    for (size_t i = 0; i < (size_t)width * height * 4; i++)
        ((char *)picture.pixels)[i] = bytes.data[i % bytes.length];
    assert_null(picture_encode(arena, &picture, PICTURE_PNG, &file));
    Imported imported = import_file(arena, "a.png", file, meta);
    assert_string_equal(imported.messages, "");
    return imported.use;
}

#define EXR_WINDOW(last) \
    "762f3101 02000000 6461746157696e646f7700 626f78326900 10000000 00000000 00000000" last last "00"

static void a_header_that_claims_too_much_is_refused_unread(void **state) {
    static const struct {
        const char *hex, *meta, *message;
    } cases[] = {
        {"89504e470d0a1a0a 0000000d 49484452 00010000 00000001 0806000000 6b72e3d8", NULL, "65536x1, past the limit"},
        {"474946383961 0040 0040 800000 010203 102030", NULL, "it unpacks past the limit"},
        {EXR_WINDOW("ff3f0000"), NULL, "it unpacks past the limit"},
        {"49492a00 08000000 0700 0001 0300 01000000 00200000 0101 0300 01000000 00200000 0201 0300 01000000 08000000"
         "0301 0300 01000000 08000000 1101 0400 01000000 08000000 1501 0300 01000000 00010000"
         "1701 0400 01000000 08000000 00000000",
         NULL, "it unpacks past the limit"}, // 256 samples a pixel
        {"00 00 0a 0000000000 00000000 0040 0040 18 00", NULL, "cut short at offset 18"},
        {"00 00 0a 0000000000 00000000 0200 0100 18 00 81 302010",
         META("textureShape: 4, flipbookColumns: 64, flipbookRows: 64"), "limit of 2048 cells [limit]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_holds(import_file(*state, "a.png", from_hex(*state, cases[i].hex), cases[i].meta).messages,
                     cases[i].message);
    const char *scan = "ffda 0008 01 0100 013f00";
    Str jpeg = from_hex(
        *state, str_format(*state, "ffd8 ffc2 000b 08 2000 2000 01 011100 %s", test_repeated(*state, scan, 100)).data);
    assert_holds(import_file(*state, "a.jpg", jpeg, NULL).messages, "it unpacks past the limit");
}

static void a_thin_panorama_makes_a_small_cube(void **state) {
    assert_int_equal(import_pattern(*state, 2, 4096, "ff", META("textureShape: 2")).texture->width, 1);
}

static void the_meta_decides_the_size(void **state) {
    static const struct {
        const char *meta;
        uint32_t width, height, layers, levels;
    } cases[] = {
        {NULL, 100, 40, 1, 0},
        {META("nPOTScale: 1"), 128, 32, 1, 8},
        {META("nPOTScale: 2"), 128, 64, 1, 8},
        {META("nPOTScale: 3, mipmaps: {enableMipMap: 0}"), 64, 32, 1, 1},
        {META("nPOTScale: 0, maxTextureSize: 32"), 32, 13, 1, 6},
        {META("textureType: 8"), 100, 40, 1, 7},
        {META("buildTargetSettings: [{buildTarget: Standalone, maxTextureSize: 32}]"), 32, 8, 1, 6},
        {META("platformSettings: [{buildTarget: DefaultTexturePlatform, maxTextureSize: 64},"
              "{buildTarget: Standalone, maxTextureSize: 32, overridden: 0}]"),
         64, 16, 1, 7},
        {META("generateCubemap: 6"), 16, 16, 6, 5},
        {META("generateCubemap: 6, textureShape: 1"), 128, 32, 1, 8},
        {META("textureShape: 4, nPOTScale: 0, flipbookColumns: 5, flipbookRows: 2"), 20, 20, 10, 5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Texture *got = import_pattern(*state, 100, 40, "4080c0ff", cases[i].meta).texture;
        assert_memory_equal(((uint32_t[]){got->width, got->height, got->layers, got->level_count}), &cases[i].width,
                            4 * sizeof(uint32_t));
        assert_int_equal(rgba_at(got->texels, got->width - 1), 0x4080C0FF);
    }
}

static void diffuse_convolution_is_unsupported(void **state) {
    Picture picture = picture_blank(*state, 12, 2, false);
    Str file;
    assert_null(picture_encode(*state, &picture, PICTURE_PNG, &file));
    assert_holds(import_file(*state, "a.png", file, META("textureShape: 2, cubemapConvolution: 2")).messages,
                 "[unsupported]");
    assert_string_equal(import_file(*state, "a.png", file, META("textureShape: 1, cubemapConvolution: 2")).messages,
                        "");
}

static void mipmap_settings_that_are_not_applied_are_told(void **state) {
    static const char *const cases[][2] = {
        {META("mipmaps: {mipMapMode: 1}"), "Kaiser [mipmap-setting]"},
        {META("mipmaps: {borderMipMap: 1}"), "border"},
        {META("textureSettings: {mipBias: 0.5}"), "bias"},
        {META("serializedVersion: 11, textureSettings: {mipBias: -1}"), "bias"},
        {META("serializedVersion: 11, textureSettings: {mipBias: -100}")},
        {META("serializedVersion: 4, textureSettings: {mipBias: -1}")},
        {META("mipmaps: {enableMipMap: 0, mipMapMode: 1, borderMipMap: 1}, textureSettings: {mipBias: 2}")},
    };
    Picture picture = picture_blank(*state, 4, 4, false);
    Str file;
    assert_null(picture_encode(*state, &picture, PICTURE_PNG, &file));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *messages = import_file(*state, "a.png", file, cases[i][0]).messages;
        if (cases[i][1])
            assert_holds(messages, cases[i][1]);
        else
            assert_string_equal(messages, "");
    }
}

static void the_meta_decides_the_texels(void **state) {
    static const char *const stripes = "000000ff ffffffff", *const ramp = "000000ff 404040ff 808080ff c0c0c0ff";
    const struct {
        const char *pattern, *meta;
        size_t index; // 16 is the second level's first
        uint32_t texel;
    } cases[] = {
        {"30609080", META("alphaUsage: 0"), 0, 0x306090FF},
        {"30609080", META("grayScaleToAlpha: 1"), 0, 0x30609060},
        {"30609080", META("textureType: 10"), 0, 0x00000080},
        {"30609080", META("textureFormat: 1"), 0, 0x00000080},
        {"30609080", META("textureFormat: 1, textureShape: 1"), 0, 0x30609080},
        {"30609080", META("swizzle: 151257090"), 0, 0x9030CFFF},
        {"30609080", META("textureType: 1, bumpmap: {flipGreenChannel: 1}"), 0, 0xFF9F9F30},
        {"30609080", META("textureType: 5, bumpmap: {externalNormalMap: 1}"), 0, 0xFF606030},
        {"ffffff00 ffffff00 ffffff00 102030ff", META("alphaIsTransparency: 1"), 0, 0x10203000},
        {ramp, META("textureType: 1, bumpmap: {convertToNormalMap: 1, heightScale: 2.49}"), 1, 0xFF808025},
        {stripes, META(""), 16, 0xBCBCBCFF},
        {stripes, META("mipmaps: {sRGBTexture: 0}"), 16, 0x808080FF},
        {"ffffffff", META("mipmaps: {fadeOut: 1, mipMapFadeDistanceStart: 0, mipMapFadeDistanceEnd: 2}"), 16,
         0xBFBFBFBF},
        {"000000ff 000000ff 000000a0 00000000", META("mipmaps: {mipMapsPreserveCoverage: 1}"), 17, 0x00000050},
        {"000000a0 00000000 000000a0 00000020", META("mipmaps: {mipMapsPreserveCoverage: 1}"), 17, 0x00000080},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Texture *texture = import_pattern(*state, 4, 4, cases[i].pattern, cases[i].meta).texture;
        assert_int_equal(rgba_at(texture->texels, cases[i].index), cases[i].texel);
    }
}

static void the_meta_and_the_quality_decide_the_sampler(void **state) {
    TextureUse use = import_pattern(*state, 1, 1, "ff", META("textureSettings: {filterMode: 0, wrapU: 2, wrapV: -1}"));
    assert_true(use.filter == TEXTURE_POINT && use.wrap[0] == TEXTURE_MIRROR && use.wrap[1] == TEXTURE_REPEAT);
    assert_int_equal(sampler_of_texture(&use, ANISOTROPY_FORCED).anisotropy, 1);
    use = import_pattern(*state, 1, 1, "ff", META("textureSettings: {filterMode: -1, aniso: 4, wrapMode: 1}"));
    assert_true(use.filter == TEXTURE_BILINEAR && use.wrap[1] == TEXTURE_CLAMP);
    assert_int_equal(sampler_of_texture(&use, ANISOTROPY_OFF).anisotropy, 1);
    assert_int_equal(sampler_of_texture(&use, ANISOTROPY_PER_TEXTURE).anisotropy, 4);
    assert_int_equal(sampler_of_texture(&use, ANISOTROPY_FORCED).anisotropy, 9);
    use = import_pattern(*state, 1, 1, "ff", NULL);
    assert_int_equal(sampler_of_texture(&use, ANISOTROPY_FORCED).anisotropy, 1);
}

static void resizing_keeps_a_ramp_in_its_place(void **state) {
    Dice dice = {7};
    for (int round = 0; round < 40; round++) {
        uint32_t from = 20 + dice_below(&dice, 60), to = 2 * (5 + dice_below(&dice, 40)) + 1;
        Picture ramp = picture_blank(*state, from, from, true);
        for (size_t y = 0; y < from; y++)
            for (size_t x = 0; x < from; x++)
                picture_put(&ramp, y * from + x, ((Pixel){(float)x, (float)y} + 0.5f) / (float)from);
        Picture resized = picture_resized(*state, &ramp, to, to, round % 2);
        size_t column = to / 2, row = to / 3;
        Pixel got = picture_get(&resized, row * to + column);
        assert_true(fabsf(got[0] - 0.5f) < 1e-4f && fabsf(got[1] - ((float)row + 0.5f) / (float)to) < 3e-3f);
    }
}

static void a_panorama_has_the_sky_on_top_and_z_in_the_middle(void **state) {
    Picture panorama = picture_blank(*state, 64, 32, true), faces[CUBE_FACES];
    for (size_t y = 0; y < 32; y++)
        for (size_t x = 0; x < 64; x++)
            picture_put(&panorama, y * 64 + x, ((Pixel){(float)x, (float)y} + 0.5f) / (Pixel){64, 32, 1, 1});
    assert_true(cube_faces_of(*state, &panorama, MAPPING_BY_SHAPE, 16, faces));
    Pixel right = picture_get(&faces[0], 136), top = picture_get(&faces[2], 136), front = picture_get(&faces[4], 136);
    assert_true(fabsf(right[0] - 0.75f) < 0.02f && top[1] < 0.05f && fabsf(front[0] - 0.5f) < 0.02f);
    assert_false(cube_faces_of(*state, &panorama, MAPPING_FRAMES, 16, faces));
}

static void the_middle_of_a_mirror_ball_lies_towards_z(void **state) {
    enum { SIDE = 16, FRONT = 4, BACK = 5, MIDDLE_OF_FACE = 4 * (4 * SIDE / 2 + 4) };
    uint8_t ball[SIDE][SIDE][4] = {0};
    for (int y = 5; y < 11; y++)
        memset(ball[y][5], 255, 6 * sizeof ball[y][5]);
    Picture faces[CUBE_FACES];
    assert_true(cube_faces_of(*state, &(Picture){SIDE, SIDE, 4, false, ball}, MAPPING_MIRROR_BALL, SIDE / 2, faces));
    assert_int_equal(((uint8_t *)faces[FRONT].pixels)[MIDDLE_OF_FACE], 255);
    assert_int_equal(((uint8_t *)faces[BACK].pixels)[MIDDLE_OF_FACE], 0);
}

static void packed_texels_and_blocks_are_decoded(void **state) {
    static const struct {
        uint32_t format;
        const char *hex;
        uint32_t texels[2];
    } cases[] = {
        {1, "10 20", {0x00000010, 0x00000020}},
        {5, "01020304 05060708", {0x02030401, 0x06070805}},
        {7, "00f8 1f00", {0xFF0000FF, 0x0000FFFF}},
        {13, "3412 0f00", {0x11223344, 0x000000FF}},
        {10, "00f8 1f00 0e000000", {0xAA0055FF, 0x5500AAFF}},
        {10, "1f00 00f8 0d000000", {0xFF0000FF, 0x00000000}},
        {12, "e000 3a0000000000 1f00 00f8 0c000000", {0x0000FFC0, 0xAA005520}},
        {27, "0010 3e0000000000 2020 000000000000", {0x002000FF, 0xFF2000FF}},
        {25, "40c01f000000fe7f f100000000000000", {0x000000FE, 0xFF0101FF}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint8_t texels[8];
        ByteCursor data = {from_hex(*state, cases[i].hex)};
        texel_format_decode(texture_format(cases[i].format), &data, 2, 1, texels);
        assert_true(!data.ran_out && !cursor_left(&data));
        for (size_t k = 0; k < 2; k++)
            assert_int_equal(rgba_at(texels, k), cases[i].texels[k]);
    }
    float light[8];
    ByteCursor bc6h = {from_hex(*state, "03000000f81f0000 f000000000000000")};
    texel_format_decode(texture_format(24), &bc6h, 2, 1, (uint8_t *)light);
    assert_memory_equal(light, ((float[]){0, 0, 0, 1, 65504, 0, 0, 1}), sizeof light);
}

static Imported import_object(Arena *arena, const char *class_name, const char *fields, const char *hex) {
    return import_file(arena, "a.asset",
                       str_format(arena, "%%YAML 1.1\n--- !u!28 &1\n%s: {%s, image data: %zu, _typelessdata: %s}\n",
                                  class_name, fields, strlen(hex) / 2, hex),
                       NULL);
}

static void a_saved_texture_keeps_its_levels_or_names_its_fault(void **state) {
#define ARRAY "m_ColorSpace: 0, m_Format: 5, m_Width: 2, m_Height: 1, m_Depth: 2, m_MipCount: 2"
    const Texture *array = import_object(*state, "Texture2DArray", ARRAY, "a1a2a3b1b2b3").use.texture;
    for (size_t i = 0; i < 6; i++)
        assert_int_equal(array->texels[i * 4], (uint8_t) "\xa1\xa2\xb1\xb2\xa3\xb3"[i]);
    assert_holds(import_object(*state, "Texture2DArray", ARRAY, "a1a2").messages, "end at offset 2 of 6");
    assert_holds(import_object(*state, "Texture2D", "m_Width: 4, m_TextureFormat: 34", "aa").messages, "[unsupported]");
    assert_holds(import_object(*state, "Texture2D", "m_Width: 99999", "aa").messages, "16384");
    const Texture *target = import_object(*state, "RenderTexture", "m_Width: 8, m_Dimension: 4", "aa").use.texture;
    assert_true(target->import.shape == SHAPE_CUBE && target->width == 8 && target->render_format == RENDER_ARGB32);
    static const struct {
        const char *fields;
        RenderFormat format;
        bool is_data, lacks_depth;
    } targets[] = {{"m_Width: 8, m_ColorFormat: 0, m_SRGB: 1, m_DepthFormat: 0", RENDER_ARGB32, false, true},
                   {"m_Width: 8, m_ColorFormat: 14, m_DepthFormat: 2", RENDER_R_FLOAT, true},
                   {"m_Width: 8, m_ColorFormat: 4, m_EnableCompatibleFormat: 1", RENDER_ARGB32},
                   {"m_Width: 8, m_ColorFormat: 46, m_EnableCompatibleFormat: 1, m_DepthStencilFormat: 0",
                    RENDER_RG_HALF, true, true},
                   {"m_Width: 8, m_ColorFormat: 142, m_EnableCompatibleFormat: 1", RENDER_DEPTH, true}};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        target = import_object(*state, "RenderTexture", targets[i].fields, "aa").use.texture;
        assert_int_equal(target->render_format, targets[i].format);
        assert_true(target->import.is_data == targets[i].is_data && target->lacks_depth == targets[i].lacks_depth);
    }
    assert_int_equal(import_object(*state, "CustomRenderTexture", "m_Width: 8", "aa").use.texture->width, 8);
    assert_holds(import_file(*state, "a.tif", STR("version https://git-lfs.github.com/spec/v1\n"), NULL).messages,
                 "[lfs-pointer]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_format_gives_its_pixels),
        ARENA_TEST(hdr_formats_keep_what_is_brighter_than_white),
        ARENA_TEST(every_cut_is_refused_with_an_offset),
        ARENA_TEST(a_valid_form_that_is_not_read_is_unsupported),
        ARENA_TEST(a_header_that_claims_too_much_is_refused_unread),
        ARENA_TEST(a_thin_panorama_makes_a_small_cube),
        ARENA_TEST(the_meta_decides_the_size),
        ARENA_TEST(diffuse_convolution_is_unsupported),
        ARENA_TEST(mipmap_settings_that_are_not_applied_are_told),
        ARENA_TEST(the_meta_decides_the_texels),
        ARENA_TEST(the_meta_and_the_quality_decide_the_sampler),
        ARENA_TEST(resizing_keeps_a_ramp_in_its_place),
        ARENA_TEST(a_panorama_has_the_sky_on_top_and_z_in_the_middle),
        ARENA_TEST(the_middle_of_a_mirror_ball_lies_towards_z),
        ARENA_TEST(packed_texels_and_blocks_are_decoded),
        ARENA_TEST(a_saved_texture_keeps_its_levels_or_names_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
