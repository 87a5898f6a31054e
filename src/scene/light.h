// Lights, and the light that was baked or comes from all around.
#pragma once

#include "scene/node.h"
#include "scene/texture.h"

typedef enum LightType { LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT } LightType;
typedef enum LightImportance { IMPORTANCE_AUTO, IMPORTANCE_HIGH, IMPORTANCE_LOW } LightImportance;
typedef enum Shadows { SHADOWS_NONE, SHADOWS_HARD, SHADOWS_SOFT } Shadows;

typedef enum Baking {
    BAKED_NOT,
    BAKED_FOR_LIGHTMAPS, // its direct light is in the lightmaps, so it lights only objects that have none
    BAKED_WHOLLY,        // it is in the light probes too, and lights nothing
} Baking;

typedef struct Light {
    LightType type;
    LightImportance importance;
    const Node *node; // if it has one, that sets the position and the rotation
    bool is_disabled;
    Vec3 position, rotation;
    Vec4 color;
    float intensity, range;
    float spot_angle;  // of the whole cone, in degrees
    TextureUse cookie; // a cube for a point light; its alpha counts
    float cookie_size; // of a directional light's
    uint32_t culling_mask;
    Baking baking;
    Shadows shadows;
    float shadow_strength, shadow_bias, shadow_normal_bias, shadow_near;
    uint32_t shadow_resolution; // the side of its map; 0 leaves it to the quality settings
} Light;

#define LIGHT_DEFAULTS                                                                            \
    .intensity = 1, .range = 10, .spot_angle = 30, .cookie_size = 10, .culling_mask = UINT32_MAX, \
    .shadow_strength = 1, .shadow_bias = 0.05f, .shadow_normal_bias = 0.4f, .shadow_near = 0.2f
#define DEFAULT_LIGHT ((Light){.color = {1, 1, 1, 1}, LIGHT_DEFAULTS})

// What a new Unity scene is lit by.
#define DEFAULT_SUN ((Light){.rotation = {50, -30, 0}, .color = {1, 0.9569f, 0.8392f, 1}, LIGHT_DEFAULTS})

// What lights are ranked by.
static inline float light_brightness(const Light *light) {
    return vec3_dot(vec4_xyz(light->color), (Vec3){0.3f, 0.59f, 0.11f}) * light->intensity;
}

static inline bool light_shines(const Light *light) {
    return !light->is_disabled && node_is_shown(light->node) && light_brightness(light) > 0;
}

// Linear light from all around, on the basis 1, y, z, x, xy, yz, 3z^2 - 1, xz, x^2 - y^2 of a surface's normal.
typedef struct Harmonics {
    Vec3 terms[9];
} Harmonics;

typedef struct Ambient {
    Vec4 sky, equator, ground; // `sky` is UNITY_LIGHTMODEL_AMBIENT too
    Harmonics probe;
    bool follows_sky; // `probe` is the default sky's, and any other sky replaces it
    float intensity;  // of the light that is taken from the sky
} Ambient;

// What Unity bakes from its default skybox in a new gamma scene.
extern const Ambient default_ambient;

Ambient ambient_flat(Vec4 color);
Ambient ambient_three_colors(Vec4 sky, Vec4 equator, Vec4 ground);

typedef struct ProbeCells ProbeCells;

// Zero is none. light_probes.h makes and reads them.
typedef struct LightProbes {
    size_t count;
    const Vec3 *positions;
    const Harmonics *harmonics;
    const ProbeCells *cells;
} LightProbes;

typedef struct Lightmap {
    const Texture *color;     // linear light, as floats or as sRGB bytes
    const Texture *direction; // or NULL
} Lightmap;

typedef struct ReflectionProbe {
    const Node *node; // if it has one, that sets the position
    bool is_disabled;
    Vec3 position;
    Bounds box;          // along the world's axes, with its centre relative to the position
    const Texture *cube; // NULL to capture the scene from the position, by the members below
    float intensity, blend_distance;
    int importance;
    bool projects_on_box;
    bool sees_only_static; // as a baked probe does
    bool is_redrawn;       // every frame; otherwise once
    bool shows_sky;
    Vec4 background;
    uint32_t resolution, culling_mask;
    float near, far;
} ReflectionProbe;

#define DEFAULT_REFLECTION_PROBE                   \
    ((ReflectionProbe){.box.extents = {5, 5, 5},   \
                       .intensity = 1,             \
                       .blend_distance = 1,        \
                       .importance = 1,            \
                       .shows_sky = true,          \
                       .resolution = 128,          \
                       .culling_mask = UINT32_MAX, \
                       .near = 0.3f,               \
                       .far = 1000})
