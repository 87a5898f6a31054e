#include "pipeline/lighting.h"

#include "pipeline/lens.h"
#include "pipeline/recorder.h"
#include "pipeline/samplers.h"
#include "pipeline/stock_textures.h"
#include "scene/color.h"
#include "scene/light_probes.h"

#include <stdlib.h>

#define QUADRATIC_FALLOFF 25.0f
enum { FORWARD_VERTEX_LIGHTS = 4 };

struct Candidate {
    FrameLight *source;
    float attenuation, brightness; // at the object's centre
};

float point_light_attenuation(float reach) {
    return CLAMP((1 - reach) / 0.36f, 0, 1) / (1 + QUADRATIC_FALLOFF * reach);
}

static Vec4 radiance_of(const Light *light, const Scene *scene, bool as_linear) {
    return scene->has_linear_intensity && scene->is_linear
               ? vec4_scale(color_to_linear(light->color), light->intensity)
               : color_in_space(vec4_scale(light->color, light->intensity), as_linear);
}

float spot_slope(const Light *light) {
    return (float)tan(radians(CLAMP(light->spot_angle, 1, 179)) / 2);
}

// A point's or a spot's range becomes 1, a spot's cone spans xy / w from -0.5 to 0.5, and a cookie xy from 0 to 1.
static Mat4 world_to_light(const Light *light) {
    bool has_pattern = light->type == LIGHT_DIRECTIONAL && texture_is_usable(light->cookie.texture);
    float size = light->type != LIGHT_DIRECTIONAL ? light->range : has_pattern ? light->cookie_size : 1;
    Mat4 to_world = mat4_place(light->position, light->rotation, (Vec3){size, size, size});
    Mat4 matrix = mat4_inverse_affine(&to_world);
    if (light->type == LIGHT_SPOT) matrix.rows[3] = vec4_scale(matrix.rows[2], 2 * spot_slope(light));
    for (int axis = 0; has_pattern && axis < 2; axis++)
        matrix.rows[axis].w += 0.5f;
    return matrix;
}

// The least sphere around what it lights.
static Vec4 sphere_of(const Light *light) {
    if (light->type != LIGHT_SPOT) return vec4_from(light->position, light->range);
    float slope = spot_slope(light), cosine = 1 / sqrtf(1 + slope * slope);
    float along = light->range * (slope < 1 ? 0.5f / cosine : cosine);
    return vec4_from(vec3_add(light->position, vec3_scale(euler_forward(light->rotation), along)),
                     slope < 1 ? along : along * slope);
}

static FrameLight frame_light(const Recorder *recorder, const Light *light) {
    static const Feature kinds[][2] = {[LIGHT_DIRECTIONAL] = {FEATURE_DIRECTIONAL, FEATURE_DIRECTIONAL_COOKIE},
                                       [LIGHT_POINT] = {FEATURE_POINT, FEATURE_POINT_COOKIE},
                                       [LIGHT_SPOT] = {FEATURE_SPOT, FEATURE_SPOT}};
    const Scene *scene = recorder->scene;
    Resources *resources = &recorder->pipeline->resources;
    Vec3 axis = euler_forward(light->rotation);
    const Texture *cookie = light->cookie.texture;
    bool has_cookie =
        texture_is_usable(cookie) && cookie->import.shape == (light->type == LIGHT_POINT ? SHAPE_CUBE : SHAPE_2D);
    LightUniforms uniforms = {.position = light->type == LIGHT_DIRECTIONAL ? vec4_from(vec3_scale(axis, -1), 0)
                                                                           : vec4_from(light->position, 1),
                              .color = radiance_of(light, scene, scene->is_linear),
                              .position_range = vec4_from(light->position, 1 / light->range),
                              .world_to_light = world_to_light(light),
                              .first_texture =
                                  stock_binding(resources, light->type == LIGHT_SPOT ? STOCK_SPOT : STOCK_FALLOFF),
                              .falloff = stock_binding(resources, STOCK_FALLOFF)};
    if (has_cookie)
        uniforms.first_texture =
            (TextureBinding){resources_texture(resources, cookie, scene->is_linear, recorder->diags),
                             sampler_of_texture(&light->cookie, scene->anisotropy)};
    return (FrameLight){light,
                        uniforms,
                        sphere_of(light),
                        axis,
                        .linear_color = vec4_xyz(radiance_of(light, scene, true)),
                        .slope = spot_slope(light),
                        .features = kinds[light->type][has_cookie]};
}

static int rank_of(const Light *light) {
    return light->importance == IMPORTANCE_HIGH ? 2 : light->importance == IMPORTANCE_AUTO;
}

static int by_importance(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    int ranks = rank_of(b->source->light) - rank_of(a->source->light);
    if (ranks) return ranks;
    if (a->brightness != b->brightness) return a->brightness > b->brightness ? -1 : 1;
    return (a->source > b->source) - (a->source < b->source);
}

static Bounds reach_of(const Light *light) {
    return bounds_of_sphere(light->type == LIGHT_DIRECTIONAL ? (Vec4){.w = INFINITY}
                                                             : vec4_from(light->position, light->range));
}

static bool shines_into(const Light *light, const Frustum *frustum) {
    if (!light_shines(light) || light->baking == BAKED_WHOLLY) return false;
    Bounds lit = bounds_of_sphere(sphere_of(light));
    return light->type == LIGHT_DIRECTIONAL || (light->range > 0 && frustum_touches(frustum, &lit));
}

Lighting lighting_create(Recorder *recorder, const FrameUniforms *frame) {
    const Scene *scene = recorder->scene;
    Lighting lighting = {recorder,
                         scene,
                         frame,
                         &recorder->pipeline->sky.ambient,
                         .reaches = box_tree_create(recorder->arena, scene->lights.count),
                         .varies_by_place = scene->light_probes.count > 0,
                         .candidates = NEW_ARRAY(recorder->arena, Candidate, scene->lights.count)};
    const Light *sun = scene_sun(scene);
    // Without a sun, Unity's sky has a white one on the horizon behind -z.
    lighting.sun =
        sun ? frame_light(recorder, sun).uniforms : (LightUniforms){.position = {0, 0, -1, 0}, .color = {1, 1, 1, 1}};
    for (size_t i = 0; i < scene->lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        recorder_spend(recorder, EXPENSE_TESTS, 1);
        if (!shines_into(light, &frame->frustum)) continue;
        recorder_spend(recorder, EXPENSE_TESTS, TESTS_OF_A_MATCH);
        PUSH(recorder->arena, lighting.lights, frame_light(recorder, light));
        box_tree_add(lighting.reaches, reach_of(light));
        lighting.varies_by_place |= light->type != LIGHT_DIRECTIONAL;
    }
    return lighting;
}

static bool touches_cone(const FrameLight *spot, const Bounds *bounds) {
    Vec3 offset = vec3_subtract(bounds->center, spot->light->position);
    float along = vec3_dot(offset, spot->axis), aside = vec3_length(vec3_cross(offset, spot->axis));
    return (aside - along * spot->slope) / sqrtf(1 + spot->slope * spot->slope) <= vec3_length(bounds->extents);
}

static bool light_reaches(const FrameLight *source, const Bounds *bounds) {
    const Light *light = source->light;
    if (light->type == LIGHT_DIRECTIONAL) return true;
    return vec3_length(bounds_gap(*bounds, light->position)) < light->range &&
           (light->type != LIGHT_SPOT || touches_cone(source, bounds));
}

bool light_admits(const Light *light, uint32_t layer_bit, bool is_lightmapped) {
    return (light->culling_mask & layer_bit) && !(is_lightmapped && light->baking == BAKED_FOR_LIGHTMAPS);
}

// Returns how many there are.
static size_t rank_candidates(Lighting *lighting, const Illumination *lit, const Bounds *bounds) {
    FoundBoxes near = recorder_search(lighting->recorder, lighting->reaches, *bounds);
    size_t count = 0;
    for (size_t i = 0; i < near.count; i++) {
        FrameLight *source = &lighting->lights.items[near.numbers[i]];
        const Light *light = source->light;
        if (!light_admits(light, lit->layer_bit, lit->is_lightmapped) || !light_reaches(source, bounds)) continue;
        Vec3 offset = vec3_scale(vec3_subtract(light->position, bounds->center), 1 / light->range);
        float reach = light->type != LIGHT_DIRECTIONAL ? vec3_dot(offset, offset) : 0;
        float brightness = light_brightness(light) / (1 + QUADRATIC_FALLOFF * reach);
        // NaN would have no place in the order.
        lighting->candidates[count++] = (Candidate){source, point_light_attenuation(reach), MAX(brightness, 0)};
    }
    qsort(lighting->candidates, count, sizeof *lighting->candidates, by_importance);
    return count;
}

// The clamped cosine in three bands, scaled so that a surface that faces the light gets exactly its colour.
static void add_to_harmonics(Harmonics *harmonics, const Candidate *candidate, const Bounds *bounds) {
    const Light *light = candidate->source->light;
    Vec3 color = candidate->source->linear_color;
    Vec3 d = light->type != LIGHT_DIRECTIONAL ? vec3_normalize(vec3_subtract(light->position, bounds->center))
                                              : vec4_xyz(candidate->source->uniforms.position);
    float seventeenths[] = {4,
                            8 * d.y,
                            8 * d.z,
                            8 * d.x,
                            15 * d.x * d.y,
                            15 * d.y * d.z,
                            1.25f * (3 * d.z * d.z - 1),
                            15 * d.x * d.z,
                            3.75f * (d.x * d.x - d.y * d.y)};
    for (size_t i = 0; i < COUNT_OF(seventeenths); i++)
        harmonics->terms[i] =
            vec3_add(harmonics->terms[i], vec3_scale(color, candidate->attenuation * seventeenths[i] / 17));
}

// As ShadeSH9 reads them.
static void set_harmonics(AmbientUniforms *uniforms, const Harmonics *harmonics) {
    float terms[9][3];
    memcpy(terms, harmonics->terms, sizeof terms);
    for (int c = 0; c < 3; c++) {
        uniforms->harmonics_a[c] = (Vec4){terms[3][c], terms[1][c], terms[2][c], terms[0][c] - terms[6][c]};
        uniforms->harmonics_b[c] = (Vec4){terms[4][c], terms[5][c], 3 * terms[6][c], terms[7][c]};
    }
    uniforms->harmonics_c = vec4_from(harmonics->terms[8], 1);
}

static float quadratic_attenuation(const Light *light) {
    return QUADRATIC_FALLOFF / (light->range * light->range);
}

static void set_forward_vertex_light(AmbientUniforms *uniforms, size_t slot, const FrameLight *source) {
    uniforms->four_x[slot] = source->light->position.x;
    uniforms->four_y[slot] = source->light->position.y;
    uniforms->four_z[slot] = source->light->position.z;
    uniforms->four_attenuations[slot] = quadratic_attenuation(source->light);
    uniforms->colors[slot] = source->uniforms.color;
}

static FrameLight *main_light(const Lighting *lighting, size_t count) {
    for (size_t i = 0; i < count; i++) {
        FrameLight *source = lighting->candidates[i].source;
        if (source->features == FEATURE_DIRECTIONAL && source->light->importance != IMPORTANCE_LOW) return source;
    }
    return NULL;
}

static Harmonics surrounding_light(const Lighting *lighting, const Object *object, const Bounds *bounds) {
    const LightProbes *probes = &lighting->scene->light_probes;
    if (!probes->count || object->ignores_light_probes) return *lighting->ambient;
    return light_probes_at(probes, object->probe_anchor ? node_world_position(object->probe_anchor) : bounds->center);
}

static void share_out_forward_lights(Lighting *lighting, size_t count, const Object *object, const Bounds *bounds,
                                     LightNeeds needs, Illumination *lit) {
    Harmonics harmonics = lit->is_lightmapped ? (Harmonics){0} : surrounding_light(lighting, object, bounds);
    size_t per_vertex = 0;
    lit->main = main_light(lighting, count);
    lit->base = (AmbientUniforms){0};
    lit->added.count = 0;
    for (const Candidate *candidate = lighting->candidates; candidate < lighting->candidates + count; candidate++) {
        if (candidate->source == lit->main) continue;
        const Light *light = candidate->source->light;
        bool has_room = lit->added.count + (lit->main != NULL) < (size_t)lighting->scene->pixel_light_count;
        if (needs.adds_lights &&
            (light->importance == IMPORTANCE_HIGH || (light->importance == IMPORTANCE_AUTO && has_room)))
            PUSH(lighting->recorder->arena, lit->added, candidate->source);
        else if (needs.ignores_left_overs || lit->is_lightmapped)
            continue;
        else if (light->type != LIGHT_DIRECTIONAL && per_vertex < FORWARD_VERTEX_LIGHTS)
            set_forward_vertex_light(&lit->base, per_vertex++, candidate->source);
        else
            add_to_harmonics(&harmonics, candidate, bounds);
    }
    set_harmonics(&lit->base, &harmonics);
    lit->has_vertex_lights = per_vertex > 0;
}

// The brightest eight, in view space.
static void set_vertex_lights(const Lighting *lighting, size_t count, AmbientUniforms *uniforms) {
    const Mat4 *view = &lighting->frame->view;
    uniforms->vertex_light_params = (Vec4){MIN(count, VERTEX_LIGHTS), 0, 1, 0};
    for (size_t i = 0; i < VERTEX_LIGHTS; i++) {
        uniforms->colors[i] = (Vec4){0};
        uniforms->view_positions[i] = uniforms->spot_directions[i] = (Vec4){0, 0, 1, 0};
        uniforms->attenuations[i] = (Vec4){-1, 1, 0, 0};
        if (i >= count) continue;
        const FrameLight *source = lighting->candidates[i].source;
        const Light *light = source->light;
        uniforms->colors[i] = source->uniforms.color;
        uniforms->view_positions[i] = vec4_from(mat4_direction(view, vec4_xyz(source->uniforms.position)), 0);
        if (light->type == LIGHT_DIRECTIONAL) continue;
        uniforms->view_positions[i] = vec4_from(mat4_point(view, light->position), 1);
        uniforms->attenuations[i] = (Vec4){-1, 1, quadratic_attenuation(light), light->range * light->range};
        if (light->type != LIGHT_SPOT) continue;
        float half_angle = atanf(source->slope);
        uniforms->attenuations[i].x = cosf(half_angle);
        uniforms->attenuations[i].y = 1 / (cosf(half_angle / 2) - cosf(half_angle));
        uniforms->spot_directions[i] = vec4_from(mat4_direction(view, vec3_scale(source->axis, -1)), 0);
    }
}

const Illumination *lighting_illuminate(Lighting *lighting, const Object *object, const Bounds *bounds,
                                        LightNeeds needs) {
    Illumination *lit = &lighting->latest[needs.adds_lights][needs.ignores_left_overs];
    uint32_t layer_bit = node_layer_bit(object->node);
    bool is_lightmapped = scene_lightmap(lighting->scene, object);
    if (!lighting->varies_by_place && lit->layer_bit == layer_bit && lit->is_lightmapped == is_lightmapped) return lit;
    lit->layer_bit = layer_bit;
    lit->is_lightmapped = is_lightmapped;
    size_t count = rank_candidates(lighting, lit, bounds);
    share_out_forward_lights(lighting, count, object, bounds, needs, lit);
    lit->vertex = lit->base;
    set_vertex_lights(lighting, count, &lit->vertex);
    return lit;
}

void lighting_surround(const Lighting *lighting, const Object *object, const Bounds *bounds,
                       AmbientUniforms *uniforms) {
    Harmonics harmonics =
        scene_lightmap(lighting->scene, object) ? (Harmonics){0} : surrounding_light(lighting, object, bounds);
    set_harmonics(uniforms, &harmonics);
}
