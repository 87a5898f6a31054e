// The keywords that the pipeline itself sets, as bits.
#pragma once

#define FEATURES(X)         \
    X(DIRECTIONAL)          \
    X(DIRECTIONAL_COOKIE)   \
    X(POINT)                \
    X(POINT_COOKIE)         \
    X(SPOT)                 \
    X(SHADOWS_SCREEN)       \
    X(SHADOWS_DEPTH)        \
    X(SHADOWS_CUBE)         \
    X(SHADOWS_SOFT)         \
    X(LIGHTPROBE_SH)        \
    X(VERTEXLIGHT_ON)       \
    X(LIGHTMAP_ON)          \
    X(DIRLIGHTMAP_COMBINED) \
    X(FOG_LINEAR)           \
    X(FOG_EXP)              \
    X(FOG_EXP2)             \
    X(UNITY_HDR_ON)         \
    X(SOFTPARTICLES_ON)     \
    X(INSTANCING_ON)        \
    X(UNITY_SINGLE_PASS_STEREO)

#define FEATURE_NUMBER(keyword) FEATURE_NUMBER_##keyword,
enum { FEATURES(FEATURE_NUMBER) FEATURE_COUNT };
#undef FEATURE_NUMBER

#define FEATURE_BIT(keyword) FEATURE_##keyword = 1 << FEATURE_NUMBER_##keyword,
typedef enum Feature { FEATURES(FEATURE_BIT) } Feature;
#undef FEATURE_BIT
