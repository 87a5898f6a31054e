#include "assets/texture_meta.h"

#include "assets/picture_edit.h"
#include "base/limits.h"

// The numbers of Unity's enums.
enum {
    TYPE_NORMAL_MAP = 1,
    TYPE_COOKIE = 4,
    TYPE_SPRITE = 8,
    TYPE_SINGLE_CHANNEL = 10,
    TYPE_DIRECTIONAL_LIGHTMAP = 12
};
enum { META_SHAPE_CUBE = 2, META_SHAPE_ARRAY = 4, META_SHAPE_3D = 8 };
enum { ALPHA_NONE, ALPHA_FROM_INPUT, ALPHA_FROM_GREY };
enum { AS_ALPHA8 = 1, AS_RGB24 = 3, AS_RGB565 = 7, AS_R16 = 9, AS_DXT1 = 10, AS_BC4 = 26, AS_BC5 = 27, AS_R8 = 63 };

// -1, as anything else that is out of range, asks for the default.
static int choice(int64_t value, int last, int fallback) {
    return value >= 0 && value <= last ? (int)value : fallback;
}

typedef struct SamplingKeys {
    const char *filter, *anisotropy, *wrap, *wraps[2];
} SamplingKeys;

static void read_sampling(const UnityValue *map, const SamplingKeys *keys, bool prefers_trilinear, TextureUse *use) {
    static const TextureFilter filters[] = {TEXTURE_POINT, TEXTURE_BILINEAR, TEXTURE_TRILINEAR};
    use->filter = filters[choice(unity_integer_at(map, keys->filter, -1), 2, 1 + prefers_trilinear)];
    use->anisotropy = choice(unity_integer_at(map, keys->anisotropy, -1), MOST_ANISOTROPY, 1);
    for (int axis = 0; axis < 2; axis++)
        use->wrap[axis] = choice(unity_integer_at(map, keys->wraps[axis], unity_integer_at(map, keys->wrap, -1)),
                                 TEXTURE_MIRROR_ONCE, TEXTURE_REPEAT);
}

void texture_sampling_read(const UnityValue *texture, TextureUse *use) {
    static const SamplingKeys keys = {"m_FilterMode", "m_Aniso", "m_WrapMode", {"m_WrapU", "m_WrapV"}};
    read_sampling(unity_field(texture, "m_TextureSettings"), &keys, false, use);
}

// Where the size and the format stand: the desktop's own settings, else the default ones, else the importer's.
static const UnityValue *platform_settings(const UnityValue *importer) {
    const UnityValue *list = unity_field(importer, "platformSettings"), *chosen = importer;
    if (!list) list = unity_field(importer, "buildTargetSettings");
    for (size_t i = 0; i < unity_count(list); i++) {
        const UnityValue *entry = unity_item(list, i);
        Str target = unity_text_at(entry, "buildTarget");
        if (str_is(target, "Standalone") && unity_integer_at(entry, "overridden", 1)) return entry;
        if (str_is(target, "DefaultTexturePlatform")) chosen = entry;
    }
    return chosen;
}

// Before Unity 5.5 there was no shape, and the type was only a preset of the other settings.
static bool is_old(const UnityValue *importer) {
    return !unity_field(importer, "textureShape");
}

static void read_shape(const UnityValue *importer, PictureSettings *settings) {
    static const CubeMapping mappings[] = {MAPPING_BY_SHAPE,    MAPPING_MIRROR_BALL, MAPPING_LATITUDE_LONGITUDE,
                                           MAPPING_MIRROR_BALL, MAPPING_MIRROR_BALL, MAPPING_FRAMES};
    int64_t mapping = unity_integer_at(importer, "generateCubemap", 0);
    settings->cube_mapping = mappings[choice(mapping, COUNT_OF(mappings) - 1, 0)];
    switch (unity_integer_at(importer, "textureShape", mapping ? META_SHAPE_CUBE : 0)) {
    case META_SHAPE_CUBE: settings->import.shape = SHAPE_CUBE; break;
    case META_SHAPE_ARRAY: settings->import.shape = SHAPE_2D_ARRAY; break;
    case META_SHAPE_3D: settings->import.shape = SHAPE_3D; break;
    default: break;
    }
    settings->import.is_glossy = unity_integer_at(importer, "cubemapConvolution", 0) == 1;
    settings->columns = choice(unity_integer_at(importer, "flipbookColumns", 0), LIMIT_PICTURE_SIDE, 0);
    settings->rows = choice(unity_integer_at(importer, "flipbookRows", 0), LIMIT_PICTURE_SIDE, 0);
}

static void read_mipmaps(const UnityValue *mipmaps, TextureImport *import) {
    enum { LAST_LEVEL = 14 };
    import->no_mipmaps = !unity_integer_at(mipmaps, "enableMipMap", 1);
    import->averages_light = true;
    if (unity_integer_at(mipmaps, "mipMapsPreserveCoverage", 0))
        import->kept_coverage = unity_float_at(mipmaps, "alphaTestReferenceValue", 0.5f);
    if (!unity_integer_at(mipmaps, "fadeOut", 0)) return;
    import->fade_start = choice(unity_integer_at(mipmaps, "mipMapFadeDistanceStart", 1), LAST_LEVEL, 1);
    import->fade_end = choice(unity_integer_at(mipmaps, "mipMapFadeDistanceEnd", 3), LAST_LEVEL, 3);
    import->fade_end = MAX(import->fade_end, import->fade_start + 1);
}

static void read_normals(const UnityValue *bumps, bool is_normal_map, PictureSettings *settings) {
    settings->import.is_normal_map = is_normal_map;
    settings->normals_from_heights = is_normal_map && unity_integer_at(bumps, "convertToNormalMap", 0);
    settings->bumpiness = unity_float_at(bumps, "heightScale", 0.25f);
    settings->has_smooth_normals = unity_integer_at(bumps, "normalMapFilter", 0) == 1;
    if (is_normal_map && unity_integer_at(bumps, "flipGreenChannel", 0)) settings->swizzle[1] = FROM_INVERSE_GREEN;
}

static void read_swizzle(const UnityValue *importer, uint8_t swizzle[4]) {
    enum { UNCHANGED = 0x03020100 };
    uint64_t packed = unity_integer_at(importer, "swizzle", UNCHANGED);
    for (int c = 0; c < 4; c++)
        swizzle[c] = choice((uint8_t)(packed >> 8 * c), FROM_ONE, c);
}

static int64_t stored_format(const UnityValue *importer, int64_t type) {
    const UnityValue *platform = platform_settings(importer);
    int64_t format = platform != importer || is_old(importer) ? unity_integer_at(platform, "textureFormat", -1) : -1;
    if (format > 0 || (type != TYPE_SINGLE_CHANNEL && type != TYPE_COOKIE)) return format;
    return type == TYPE_SINGLE_CHANNEL && unity_integer_at(importer, "singleChannelComponent", 0) ? AS_R8 : AS_ALPHA8;
}

// Alpha's source, and then the channels that the format has no room for.
static void read_channels(const UnityValue *importer, int64_t format, uint8_t swizzle[4]) {
    int64_t alpha = unity_integer_at(
        importer, "alphaUsage", unity_integer_at(importer, "grayScaleToAlpha", 0) ? ALPHA_FROM_GREY : ALPHA_FROM_INPUT);
    if (alpha != ALPHA_FROM_INPUT) swizzle[3] = alpha == ALPHA_FROM_GREY ? FROM_GREY : FROM_ONE;
    bool is_red = format == AS_R8 || format == AS_R16 || format == AS_BC4;
    if (format == AS_ALPHA8) memset(swizzle, FROM_ZERO, 3);
    if (is_red) swizzle[1] = FROM_ZERO;
    if (is_red || format == AS_BC5) swizzle[2] = FROM_ZERO;
    if (is_red || format == AS_BC5 || format == AS_RGB24 || format == AS_RGB565 || format == AS_DXT1)
        swizzle[3] = FROM_ONE;
}

PictureSettings texture_meta_read(const UnityValue *importer, TextureUse *use) {
    static const SamplingKeys keys = {"filterMode", "aniso", "wrapMode", {"wrapU", "wrapV"}};
    PictureSettings settings = {0};
    if (!importer) return settings;
    int64_t type = unity_integer_at(importer, "textureType", 0);
    const UnityValue *mipmaps = unity_field(importer, "mipmaps"), *bumps = unity_field(importer, "bumpmap");
    const UnityValue *platform = platform_settings(importer);
    read_shape(importer, &settings);
    read_mipmaps(mipmaps, &settings.import);
    settings.is_swizzled = true;
    read_swizzle(importer, settings.swizzle);
    bool was_normal_map =
        unity_integer_at(bumps, "externalNormalMap", 0) || unity_integer_at(bumps, "convertToNormalMap", 0);
    read_normals(bumps, type == TYPE_NORMAL_MAP || (is_old(importer) && was_normal_map), &settings);
    if (!settings.import.is_normal_map) read_channels(importer, stored_format(importer, type), settings.swizzle);
    settings.import.is_data =
        !unity_integer_at(mipmaps, "sRGBTexture", !unity_integer_at(mipmaps, "linearTexture", 0)) ||
        type == TYPE_SINGLE_CHANNEL || type == TYPE_DIRECTIONAL_LIGHTMAP;
    settings.spreads_colors = unity_integer_at(importer, "alphaIsTransparency", 0) &&
                              settings.swizzle[3] == FROM_ALPHA && !settings.import.is_normal_map;
    settings.largest_side = choice(unity_integer_at(platform, "maxTextureSize", 2048), LIMIT_PICTURE_SIDE, 0);
    settings.resizes_bilinearly = unity_integer_at(platform, "resizeAlgorithm", 0) == 1;
    if (type != TYPE_SPRITE)
        settings.power_of_two = choice(unity_integer_at(importer, "nPOTScale", 1), POWER_SMALLER, 1);
    read_sampling(unity_field(importer, "textureSettings"), &keys, settings.normals_from_heights, use);
    return settings;
}

// Unity marks a bias that is not set with -100, and its older importers with -1.
static bool has_mipmap_bias(const UnityValue *importer) {
    enum { FIRST_TO_ALLOW_MINUS_ONE = 9 };
    float bias = unity_float_at(unity_field(importer, "textureSettings"), "mipBias", 0);
    if (bias == -1) return unity_integer_at(importer, "serializedVersion", 0) >= FIRST_TO_ALLOW_MINUS_ONE;
    return bias != 0 && bias != -100;
}

void texture_meta_report_unapplied(const UnityValue *importer, const PictureSettings *settings, Diags *diags) {
    enum { DIFFUSE_CONVOLUTION = 2 };
    const UnityValue *convolution = unity_field(importer, "cubemapConvolution");
    if (settings->import.shape == SHAPE_CUBE && unity_integer(convolution, 0) == DIFFUSE_CONVOLUTION)
        diag_report(diags, DIAG_UNSUPPORTED, unity_span(convolution), "a cubemap's diffuse convolution is not applied");
    if (settings->import.no_mipmaps) return;
    const UnityValue *mipmaps = unity_field(importer, "mipmaps");
    const UnityValue *filter = unity_field(mipmaps, "mipMapMode"), *border = unity_field(mipmaps, "borderMipMap");
    if (unity_integer(filter, 0))
        diag_report(diags, DIAG_MIPMAP_SETTING, unity_span(filter),
                    "mipmaps are made with the Box filter, which is softer than Kaiser");
    if (unity_integer(border, 0))
        diag_report(diags, DIAG_MIPMAP_SETTING, unity_span(border),
                    "the picture's border is not copied to its mipmaps");
    if (has_mipmap_bias(importer))
        diag_report(diags, DIAG_MIPMAP_SETTING,
                    unity_span(unity_field(unity_field(importer, "textureSettings"), "mipBias")),
                    "the mipmap bias is not applied");
}
