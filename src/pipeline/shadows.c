#include "pipeline/shadows.h"

#include "base/limits.h"
#include "pipeline/batches.h"
#include "pipeline/cascades.h"
#include "pipeline/depth_textures.h"

enum { LEAST_MAP_SIDE = 16, MOST_MAP_SIDE = 8192 };

static float shadow_distance(const Shot *shot) {
    return fminf(shot->scene->shadows.distance, (float)shot->lens.far);
}

// Unity's sizes, by how large the light's reach looks; but never so small that a thumbnail loses its shadows.
static uint32_t map_side(const Shot *shot, const FrameLight *lit) {
    static const struct {
        float factor;
        uint32_t least, most;
    } kinds[] = {
        [LIGHT_DIRECTIONAL] = {3.8f, 1024, 4096}, [LIGHT_POINT] = {1, 256, 1024}, [LIGHT_SPOT] = {2, 512, 2048}};
    const Light *light = lit->light;
    if (light->shadow_resolution)
        return CLAMP(nearest_power_of_two(light->shadow_resolution), LEAST_MAP_SIDE, MOST_MAP_SIDE);
    double pixels = MAX(shot->area.width, shot->area.height);
    double distance = vec3_length(vec3_subtract(vec4_xyz(lit->sphere), shot->lens.position)) - lit->sphere.w;
    if (light->type != LIGHT_DIRECTIONAL && distance > 0)
        pixels =
            fmin(pixels, lit->sphere.w / (shot->lens.top * (shot->lens.is_flat ? 1 : distance)) * shot->area.height);
    double wanted = pixels * kinds[light->type].factor * (1u << MIN(shot->scene->shadows.resolution, 3)) / 8;
    uint32_t side = kinds[light->type].least;
    while (side < wanted && side < kinds[light->type].most)
        side *= 2;
    return side;
}

// What differs between lights and between eyes.
static size_t number_of(const Shot *shot, const FrameLight *lit) {
    return (size_t)(lit - shot->lighting.lights.items) * EYES + (shot->eye == 1);
}

// Cascades are drawn side by side, in one or two rows.
static const Texture *map_of(const Shot *shot, const FrameLight *lit) {
    uint32_t side = lit->shadow_side;
    bool is_one_row = lit->light->type == LIGHT_DIRECTIONAL && shot->scene->shadows.cascade_count == 2;
    return targets_get(&shot->recorder->pipeline->targets,
                       (TargetKey){"shadow map", NULL, number_of(shot, lit), side, is_one_row ? side / 2 : side,
                                   RENDER_DEPTH, .is_cube = lit->light->type == LIGHT_POINT});
}

static const Texture *collection_of(const Shot *shot, const FrameLight *lit) {
    return shot_texture(shot, "screen shadows", number_of(shot, lit) / EYES, RENDER_ARGB32, true);
}

static void bind_map(const Shot *shot, LightUniforms *uniforms, const Texture *map, Filter filter) {
    Sampler sampler = {filter, {WRAP_CLAMP, WRAP_CLAMP, WRAP_CLAMP}, COMPARE_GREATER_EQUAL};
    uniforms->shadow_map = (TextureBinding){recorder_target(shot->recorder, map, 1), sampler};
    uniforms->shadow_texel_size = texel_size_of(map);
}

static double near_of(const Light *light) {
    return CLAMP(light->shadow_near, light->range * 1e-3, light->range * 0.5);
}

static Lens spot_lens(const Light *light) {
    double slope = spot_slope(light);
    return (Lens){light->position, light->rotation, slope, slope, .near = near_of(light), .far = light->range};
}

static bool is_soft(const Shot *shot, const Light *light) {
    return MIN(light->shadows, shot->scene->shadows.best) == SHADOWS_SOFT;
}

// Shadows fade over the last fifth of their distance: for a perspective camera, in a sphere that is centred ahead.
static Vec2 plan_fading(Shot *shot) {
    float distance = shadow_distance(shot), breadth = (float)(atan(shot->lens.top) * 4 / M_PI);
    if (shot->lens.is_flat) return (Vec2){5 / distance, -4};
    Vec3 ahead = vec3_scale(euler_forward(shot->lens.rotation), distance * (2 - breadth) / 5);
    shot->view.frame.shadow_fade_center = vec4_from(vec3_add(shot->lens.position, ahead), 1);
    return (Vec2){5 / distance, -2 - breadth};
}

static void plan_light(const Shot *shot, FrameLight *lit, Vec2 fading) {
    const Light *light = lit->light;
    LightUniforms *uniforms = &lit->uniforms;
    uniforms->shadow_data = (Vec4){1 - CLAMP(light->shadow_strength, 0, 1),
                                   (float)shot->lens.far / shadow_distance(shot), fading.x, fading.y};
    if (light->type == LIGHT_DIRECTIONAL) {
        lit->shadow_features = FEATURE_SHADOWS_SCREEN;
        bind_map(shot, uniforms, collection_of(shot, lit), FILTER_POINT);
        return;
    }
    lit->shadow_features = (light->type == LIGHT_SPOT ? FEATURE_SHADOWS_DEPTH : FEATURE_SHADOWS_CUBE) |
                           (is_soft(shot, light) ? FEATURE_SHADOWS_SOFT : 0);
    bind_map(shot, uniforms, map_of(shot, lit), FILTER_BILINEAR);
    Lens lens = spot_lens(light);
    double depth = lens.near - lens.far;
    uniforms->world_to_shadow[0] = lens_to_texture(&lens);
    uniforms->cube_projection = (Vec4){lens.far / depth, lens.near * lens.far / depth, light->shadow_bias, 0.97f};
}

static bool casts_into_view(const Shot *shot, const FrameLight *lit) {
    if (lit->light->shadows == SHADOWS_NONE) return false;
    Vec3 offset = vec3_subtract(vec4_xyz(lit->sphere), shot->lens.position);
    return lit->light->type == LIGHT_DIRECTIONAL ||
           vec3_dot(offset, euler_forward(shot->lens.rotation)) - lit->sphere.w < shadow_distance(shot);
}

static uint64_t bytes_of_maps(const Lighting *lighting, uint32_t longest_side) {
    uint64_t texels = 0;
    for (size_t i = 0; i < lighting->lights.count; i++) {
        const FrameLight *lit = &lighting->lights.items[i];
        uint64_t side = MIN(lit->shadow_side, longest_side);
        texels += side * side * (lit->light->type == LIGHT_POINT ? CUBE_FACES : 1);
    }
    return texels * sizeof(float);
}

// The forward path needs all its maps at once. Where they would not fit, the largest are halved until they do.
static void size_maps(Shot *shot) {
    Lighting *lighting = &shot->lighting;
    for (size_t i = 0; i < lighting->lights.count; i++) {
        FrameLight *lit = &lighting->lights.items[i];
        if (!casts_into_view(shot, lit)) continue;
        recorder_spend(shot->recorder, EXPENSE_DRAWS, DRAWS_OF_A_SHADOW_MAP);
        lit->shadow_side = map_side(shot, lit);
    }
    uint64_t room = ((uint64_t)LIMIT_SHADOW_MEBIBYTES << 20) / (shot->eye == NO_EYE ? 1 : EYES);
    uint32_t longest_side = MOST_MAP_SIDE;
    while (longest_side > LEAST_MAP_SIDE && bytes_of_maps(lighting, longest_side) > room)
        longest_side /= 2;
    if (longest_side < MOST_MAP_SIDE)
        diag_report(shot->recorder->diags, DIAG_SHADOWS_REDUCED, shot->camera->span,
                    "shadow maps are cut to %u texels a side, to fit the limit of %d MiB", longest_side,
                    LIMIT_SHADOW_MEBIBYTES);
    for (size_t i = 0; i < lighting->lights.count; i++)
        lighting->lights.items[i].shadow_side = MIN(lighting->lights.items[i].shadow_side, longest_side);
}

void shadows_plan(Shot *shot) {
    if (shot->path == PATH_VERTEX_LIT || shot->scene->shadows.best == SHADOWS_NONE ||
        !(shadow_distance(shot) > shot->lens.near && shadow_distance(shot) > 0))
        return;
    size_maps(shot);
    Vec2 fading = plan_fading(shot);
    for (size_t i = 0; i < shot->lighting.lights.count; i++)
        if (shot->lighting.lights.items[i].shadow_side) plan_light(shot, &shot->lighting.lights.items[i], fading);
}

bool shadows_need_depth(const Shot *shot, bool are_read) {
    for (size_t i = 0; i < shot->lighting.lights.count; i++) {
        const FrameLight *lit = &shot->lighting.lights.items[i];
        if ((lit->shadow_features & FEATURE_SHADOWS_SCREEN) && (lit->has_readers || !are_read)) return true;
    }
    return false;
}

typedef struct Caster {
    const Object *object;
    Bounds bounds;
} Caster;

typedef LIST(Caster) Casters;

static Casters gather_casters(const Shot *shot) {
    Casters casters = {0};
    recorder_spend(shot->recorder, EXPENSE_TESTS, shot->scene->objects.count);
    RESERVE(shot->recorder->arena, casters, shot->scene->objects.count);
    for (size_t i = 0; i < shot->scene->objects.count; i++) {
        const Object *object = &shot->scene->objects.items[i];
        if (object->casting != CASTS_NONE && shot_admits(shot, object))
            PUSH(shot->recorder->arena, casters, (Caster){object, object_bounds(object)});
    }
    return casters;
}

// One picture of a shadow map.
typedef struct Slice {
    Lens lens;
    Vec4 bias;
    DepthAttachment target;
    Area area;
} Slice;

static void record_slice(const Shot *shot, const FrameLight *lit, Casters casters, const Slice *slice) {
    Recorder *recorder = shot->recorder;
    const Light *light = lit->light;
    View *view = recorder_copy_view(recorder, &shot->view);
    frame_look_through(&view->frame, &slice->lens);
    view->frame.shadow_bias = slice->bias;
    view->occlusion_pixels = 0;
    // A wide filter would otherwise let a slanted surface shade itself.
    view->slope_bias = light->type != LIGHT_DIRECTIONAL ? 0 : is_soft(shot, light) ? -2.5f : -1;
    view->is_upright = slice->lens.is_upright;
    view->features = light->type == LIGHT_POINT ? FEATURE_SHADOWS_CUBE : FEATURE_SHADOWS_DEPTH;
    recorder->view = view;
    recorder->steps.phase = PHASE_SHADOW_MAPS;
    steps_begin_pass(&recorder->steps,
                     &(RenderPass){.depth = slice->target, .area = slice->area, .name = "Shadow map"});
    Frustum frustum = frustum_of(&view->frame.view_projection);
    DrawOrder order = {0};
    recorder_spend(recorder, EXPENSE_TESTS, casters.count);
    for (const Caster *caster = casters.items; caster < casters.items + casters.count; caster++) {
        const Object *object = caster->object;
        if (!(light->culling_mask & node_layer_bit(object->node))) continue;
        if (shot->scene->culls && !frustum_touches(&frustum, &caster->bounds)) continue;
        PUSH(recorder->arena, order, (QueuedObject){0, object, recorder_use(recorder, object->material, shot->path)});
    }
    recorder_spend(recorder, EXPENSE_TESTS, order.count * (TESTS_OF_A_MATCH - 1));
    batches_form(recorder, &order, NULL, NULL);
    for (const QueuedObject *queued = order.items; queued < order.items + order.count; queued++) {
        Subject subject = queued_subject(recorder, queued);
        subject.values.blocks[BLOCK_LIGHT] = &lit->uniforms;
        subject.light = light;
        subject.is_two_sided = queued->object->casting == CASTS_TWO_SIDED;
        record_caster(recorder, &subject, 0);
    }
}

// Moves the near plane back until nothing that could shade the cascade lies before it.
static void reach_casters(Lens *lens, Casters casters) {
    Mat4 to_clip = lens_matrix(lens);
    Frustum column = frustum_of(&to_clip);
    column.planes[NEAR_PLANE] = column.planes[FAR_PLANE];
    Vec3 along = euler_forward(lens->rotation);
    double farthest = lens->near - 1000 * lens->top; // beyond which depth would lose its precision
    for (const Caster *caster = casters.items; caster < casters.items + casters.count; caster++) {
        double start = vec3_dot(along, vec3_subtract(caster->bounds.center, lens->position)) -
                       vec3_dot(vec3_abs(along), caster->bounds.extents);
        if (start < lens->near && frustum_touches(&column, &caster->bounds)) lens->near = fmax(start, farthest);
    }
}

static void collect(const Shot *shot, const FrameLight *lit, const LightUniforms *uniforms) {
    Recorder *recorder = shot->recorder;
    ColorAttachment target = recorder_cleared(recorder, collection_of(shot, lit), 1, (Vec4){1, 1, 1, 1});
    shot_begin_aside(shot, PHASE_SCREEN_SHADOWS, (RenderPass){{target}, .name = "Screen shadows"});
    Subject subject = recorder_own_subject(recorder, OWN_SCREEN_SHADOWS, OWN_SCREEN, &MAT4_IDENTITY);
    subject.values.blocks[BLOCK_LIGHT] = uniforms;
    subject.light = lit->light;
    recorder_draw_pass(recorder, &subject, 0, is_soft(shot, lit->light) ? FEATURE_SHADOWS_SOFT : 0);
}

static void record_cascades(const Shot *shot, const FrameLight *lit, Casters casters) {
    const float filter_radius = 3.65f; // in texels
    const ShadowQuality *quality = &shot->scene->shadows;
    const Light *light = lit->light;
    const Texture *map = map_of(shot, lit);
    uint32_t count = CLAMP(quality->cascade_count, 1, MOST_CASCADES), side = count > 1 ? map->width / 2 : map->width;
    LightUniforms uniforms = lit->uniforms;
    bind_map(shot, &uniforms, map, FILTER_BILINEAR);
    float radii_squared[MOST_CASCADES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        Vec4 sphere = cascade_sphere(&shot->lens, shadow_distance(shot), i ? quality->splits[i - 1] : 0,
                                     i + 1 < count ? quality->splits[i] : 1);
        Slice slice = {cascade_lens(sphere, light->rotation, side),
                       .target = {recorder_target(shot->recorder, map, 1), .clear = true},
                       .area = {i % 2 * side, i / 2 * side, side, side}};
        reach_casters(&slice.lens, casters);
        slice.lens.near -= quality->near_offset;
        slice.bias = (Vec4){to_float(-2 * light->shadow_bias / (slice.lens.far - slice.lens.near)), 1,
                            to_float(light->shadow_normal_bias * filter_radius * 2 * slice.lens.top / side), 0};
        record_slice(shot, lit, casters, &slice);
        uniforms.world_to_shadow[i] = cascade_matrix(&slice.lens, slice.area, map);
        uniforms.split_spheres[i] = vec4_from(vec4_xyz(sphere), radii_squared[i] = sphere.w * sphere.w);
    }
    memcpy(&uniforms.split_radii_squared, radii_squared, sizeof radii_squared);
    collect(shot, lit, &uniforms);
}

static void record_local_map(const Shot *shot, const FrameLight *lit, Casters casters) {
    const Light *light = lit->light;
    Slice slice = {spot_lens(light), .bias = {-light->shadow_bias},
                   .target = {recorder_target(shot->recorder, map_of(shot, lit), 1), .clear = true}};
    if (light->type == LIGHT_SPOT) record_slice(shot, lit, casters, &slice);
    for (uint32_t face = 0; light->type == LIGHT_POINT && face < CUBE_FACES; face++) {
        slice.lens = lens_of_cube_face(light->position, face, near_of(light), light->range);
        slice.bias = (Vec4){0};
        slice.target.layer = face;
        record_slice(shot, lit, casters, &slice);
    }
}

// Picks for each point or spot light the casters that lie near it.
typedef struct Neighbourhood {
    Casters all, picked;
    BoxTree *boxes; // NULL until a light asks
} Neighbourhood;

static Casters casters_near(const Shot *shot, Neighbourhood *around, const Light *light) {
    Arena *arena = shot->recorder->arena;
    if (!shot->scene->culls) return around->all;
    if (!around->boxes) {
        around->boxes = box_tree_create(arena, around->all.count);
        for (size_t i = 0; i < around->all.count; i++)
            box_tree_add(around->boxes, around->all.items[i].bounds);
    }
    Lens lens = spot_lens(light);
    Bounds reach =
        light->type == LIGHT_SPOT ? lens_bounds(&lens) : bounds_of_sphere(vec4_from(light->position, light->range));
    FoundBoxes near = recorder_search(shot->recorder, around->boxes, reach);
    around->picked.count = 0;
    for (size_t i = 0; i < near.count; i++)
        PUSH(arena, around->picked, around->all.items[near.numbers[i]]);
    return around->picked;
}

void shadows_record(Shot *shot) {
    Neighbourhood around = {0};
    for (size_t i = 0; i < shot->lighting.lights.count; i++) {
        const FrameLight *lit = &shot->lighting.lights.items[i];
        if (!lit->has_readers) continue;
        if (!around.all.items) around.all = gather_casters(shot);
        if (lit->light->type == LIGHT_DIRECTIONAL)
            record_cascades(shot, lit, around.all);
        else
            record_local_map(shot, lit, casters_near(shot, &around, lit->light));
    }
}
