// Which lights reach an object, and whether each is drawn per pixel, per vertex or as spherical harmonics.
#pragma once

#include "pipeline/built_ins.h"
#include "pipeline/keywords.h"
#include "pipeline/resources.h"

// A light that shines on something in view.
typedef struct FrameLight {
    const Light *light;
    LightUniforms uniforms;
    Vec4 sphere; // around what a point or a spot lights
    Vec3 axis, linear_color;
    float slope;              // of a spot's cone
    uint32_t features;        // for its kind
    uint32_t shadow_features; // for what receives its shadows; 0 if it casts none
    uint32_t shadow_side;     // of its shadow map
    bool has_readers;         // of its shadows
} FrameLight;

typedef struct Illumination {
    uint32_t layer_bit;
    bool is_lightmapped;
    FrameLight *main;       // for all passes but ForwardAdd; or NULL
    AmbientUniforms base;   // for ForwardBase
    AmbientUniforms vertex; // for Vertex passes and those with no LightMode
    bool has_vertex_lights;
    LIST(FrameLight *) added;
} Illumination;

// What a shader does with the lights other than the main one.
typedef struct LightNeeds {
    bool adds_lights;        // per pixel; otherwise all of them are left over
    bool ignores_left_overs; // otherwise they are lit per vertex or as harmonics
} LightNeeds;

typedef struct Candidate Candidate;

typedef struct Lighting {
    struct Recorder *recorder;
    const Scene *scene;
    const FrameUniforms *frame;
    const Harmonics *ambient;
    LIST(FrameLight) lights;
    struct BoxTree *reaches; // of each of them
    LightUniforms sun;       // all that a skybox is told of the lights
    bool varies_by_place;
    Candidate *candidates;
    Illumination latest[2][2]; // by the two flags of LightNeeds
} Lighting;

Lighting lighting_create(struct Recorder *recorder, const FrameUniforms *frame);
// Lasts until the next call.
const Illumination *lighting_illuminate(Lighting *lighting, const Object *object, const Bounds *bounds,
                                        LightNeeds needs);
// Sets only the harmonics, and leaves the lights out of them.
void lighting_surround(const Lighting *lighting, const Object *object, const Bounds *bounds, AmbientUniforms *uniforms);

// The tangent of half its angle.
float spot_slope(const Light *light);
bool light_admits(const Light *light, uint32_t layer_bit, bool is_lightmapped);
// A point light's strength where (distance / range) squared is `reach`.
float point_light_attenuation(float reach);
