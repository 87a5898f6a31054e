// The macros of the platform, of the shader model and of the pass.
#include "shaderlab/target.h"

#include "hlsl/lexer.h"

enum { UNITY_YEAR = 2022, UNITY_RELEASE = 3 };

static const struct {
    const char *name, *api_define, *class_define;
} platforms[] = {
    [PLATFORM_D3D11] = {"d3d11", "SHADER_API_D3D11", "SHADER_API_DESKTOP"},
    [PLATFORM_VULKAN] = {"vulkan", "SHADER_API_VULKAN", "SHADER_API_DESKTOP"},
    [PLATFORM_GLCORE] = {"glcore", "SHADER_API_GLCORE", "SHADER_API_DESKTOP"},
    [PLATFORM_GLES3] = {"gles3", "SHADER_API_GLES3", "SHADER_API_MOBILE"},
    [PLATFORM_METAL] = {"metal", "SHADER_API_METAL", "SHADER_API_DESKTOP"},
};

const char *platform_name(Platform platform) {
    return platforms[platform].name;
}

static const char *const platform_defines[] = {
    "UNITY_VERSION=202230",
    "UNITY_ENABLE_REFLECTION_BUFFERS",
    "UNITY_USE_DITHER_MASK_FOR_ALPHABLENDED_SHADOWS",
    "UNITY_PBS_USE_BRDF1",
    "UNITY_SPECCUBE_BOX_PROJECTION",
    "UNITY_SPECCUBE_BLENDING",
    "UNITY_ENABLE_DETAIL_NORMALMAP",
    "UNITY_LIGHT_PROBE_PROXY_VOLUME",
    "UNITY_LIGHTMAP_FULL_HDR",
};

// What `#pragma require` can name, and the least target that brings it unasked.
static const struct {
    const char *name, *define;
    int target;
} features[] = {
#define FEATURE(name, target) \
    { #name, "SHADER_AVAILABLE_" #name, target }
    FEATURE(DERIVATIVES, 25),  FEATURE(INTERPOLATORS10, 30), FEATURE(SAMPLELOD, 30),
    FEATURE(FRAGCOORD, 30),    FEATURE(INTERPOLATORS15, 35), FEATURE(MRT4, 35),
    FEATURE(INTEGERS, 35),     FEATURE(2DARRAY, 35),         FEATURE(INSTANCING, 35),
    FEATURE(GEOMETRY, 40),     FEATURE(COMPUTE, 45),         FEATURE(RANDOMWRITE, 45),
    FEATURE(MSAATEX, 45),      FEATURE(CUBEARRAY, 46),       FEATURE(TESSHW, 46),
    FEATURE(TESSELLATION, 46), FEATURE(INTERPOLATORS32, 50), FEATURE(MRT8, 50),
#undef FEATURE
};

static bool holds(StrList words, Str word) {
    for (size_t i = 0; i < words.count; i++)
        if (str_equal_nocase(words.items[i], word)) return true;
    return false;
}

static int target_with_keywords(Arena *arena, const Pragmas *pragmas, StrList keywords) {
    int target = pragmas->target;
    Map index = keywords_index(arena, keywords.items, pragmas->keyword_targets.count ? keywords.count : 0);
    for (size_t i = 0; i < pragmas->keyword_targets.count; i++)
        if (map_get(&index, pragmas->keyword_targets.items[i].keyword))
            target = MAX(target, pragmas->keyword_targets.items[i].target);
    if (holds(keywords, STR("INSTANCING_ON")) || holds(keywords, STR("PROCEDURAL_INSTANCING_ON")))
        target = MAX(target, INSTANCING_TARGET);
    return target;
}

static void add_model_defines(Arena *arena, const Pragmas *pragmas, StrList keywords, StrList *defines) {
    int target = target_with_keywords(arena, pragmas, keywords);
    PUSH(arena, *defines, str_format(arena, "SHADER_TARGET=%d", target));
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (target >= features[i].target || holds(pragmas->required, str_from(features[i].name)))
            PUSH(arena, *defines, str_from(features[i].define));
    for (size_t i = 0; i < pragmas->defines.count; i++)
        PUSH(arena, *defines, pragmas->defines.items[i]);
}

StrList target_defines(Arena *arena, const Pragmas *pragmas, const TagList *tags, StrList keywords) {
    static const char *const light_modes[] = {"FORWARDBASE",  "FORWARDADD", "DEFERRED",
                                              "SHADOWCASTER", "META",       "MOTIONVECTORS"};
    StrList defines = {0};
    for (size_t i = 0; i < COUNT_OF(platform_defines); i++)
        PUSH(arena, defines, str_from(platform_defines[i]));
    Platform platform = pragmas ? pragmas->platform : PLATFORM_D3D11;
    PUSH(arena, defines, str_from(platforms[platform].api_define));
    PUSH(arena, defines, str_from(platforms[platform].class_define));
    if (pragmas && pragmas->target) add_model_defines(arena, pragmas, keywords, &defines);
    const Tag *light_mode = tags ? tags_find(tags, "LightMode") : NULL;
    for (size_t i = 0; light_mode && i < COUNT_OF(light_modes); i++)
        if (str_is_nocase(light_mode->value, light_modes[i]))
            PUSH(arena, defines, str_format(arena, "UNITY_PASS_%s", light_modes[i]));
    for (size_t i = 0; i < keywords.count; i++)
        PUSH(arena, defines, keywords.items[i]);
    return defines;
}

Str target_stage_define(IrStage stage) {
    static const char *const defines[IR_STAGE_COUNT] = {"SHADER_STAGE_VERTEX",   "SHADER_STAGE_HULL",
                                                        "SHADER_STAGE_DOMAIN",   "SHADER_STAGE_GEOMETRY",
                                                        "SHADER_STAGE_FRAGMENT", "SHADER_STAGE_COMPUTE"};
    return str_from(defines[stage]);
}

static int leading_integer(Str text) {
    enum { LARGEST = 99999 };
    int value = 0;
    for (size_t i = 0; i < text.length && is_digit(text.data[i]); i++)
        value = MIN(value * 10 + (text.data[i] - '0'), LARGEST);
    return value;
}

// Negative, zero or positive as the target is older than the version, of its release, or newer.
static int compare_with_version(Str version) {
    int year = leading_integer(str_trim(str_take_part(&version, '.')));
    return year != UNITY_YEAR ? UNITY_YEAR - year : UNITY_RELEASE - leading_integer(version);
}

// range: version | ('[' | '(') version [',' version] (']' | ')'). A version alone means it or any later one.
static bool is_in_range(Str range) {
    bool has_brackets = range.data[0] == '[' || range.data[0] == '(';
    bool excludes_first = range.data[0] == '(', excludes_last = range.data[range.length - 1] == ')';
    Str rest = str_slice(range, has_brackets, range.length);
    int to_first = compare_with_version(str_take_part(&rest, ','));
    int to_last = rest.length ? compare_with_version(rest) : has_brackets ? to_first : -1;
    return (excludes_first ? to_first > 0 : to_first >= 0) && (excludes_last ? to_last < 0 : to_last <= 0);
}

// ranges: range {';' range}
bool target_is_in_versions(Str ranges) {
    for (Str rest = ranges; rest.length;) {
        Str range = str_trim(str_take_part(&rest, ';'));
        if (range.length && is_in_range(range)) return true;
    }
    return !ranges.length;
}
