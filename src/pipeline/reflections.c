#include "pipeline/reflections.h"

#include <stdlib.h>

// Never NaN, so that probes can be sorted by it.
static float volume_of(Vec3 size) {
    return fmaxf(fmaxf(size.x, 0) * fmaxf(size.y, 0) * fmaxf(size.z, 0), 0);
}

static int by_rank(const void *left, const void *right) {
    const PlacedProbe *a = left, *b = right;
    if (a->probe->importance != b->probe->importance) return a->probe->importance > b->probe->importance ? -1 : 1;
    float sizes[] = {volume_of(a->box.extents), volume_of(b->box.extents)};
    return sizes[0] != sizes[1] ? (sizes[0] < sizes[1] ? -1 : 1) : (a->probe > b->probe) - (a->probe < b->probe);
}

static ProbeUniforms uniforms_of(const DeviceTexture *cube, float intensity) {
    return (ProbeUniforms){
        .box_min = {1, 1, 1, 1}, .decoding = {intensity, 1, 0, 0}, .cube = {cube, {FILTER_TRILINEAR}}};
}

static const DeviceTexture *given_cube(Recorder *recorder, const Texture *cube) {
    if (!texture_is_usable(cube) || cube->import.shape != SHAPE_CUBE) return NULL;
    return resources_texture(&recorder->pipeline->resources, cube, recorder->scene->is_linear, recorder->diags);
}

Reflector *reflector_create(Recorder *recorder) {
    const Scene *scene = recorder->scene;
    const Pipeline *pipeline = recorder->pipeline;
    Reflector *reflector = NEW(recorder->arena, Reflector);
    reflector->recorder = recorder;
    recorder_spend(recorder, EXPENSE_TESTS, scene->reflection_probes.count * TESTS_OF_A_MATCH);
    const DeviceTexture *sky =
        scene->reflections.cube ? given_cube(recorder, scene->reflections.cube) : pipeline->sky.reflections;
    reflector->sky.probes[0] = uniforms_of(sky, scene->reflections.intensity);
    reflector->sky.probes[1] = uniforms_of(NULL, 1);
    for (size_t i = 0; i < scene->reflection_probes.count; i++) {
        const ReflectionProbe *probe = &scene->reflection_probes.items[i];
        if (!probe_is_on(probe)) continue;
        const DeviceTexture *captured = i < pipeline->captures.count ? pipeline->captures.items[i].cube : NULL;
        PlacedProbe placed = {
            probe,
            {vec3_add(probe->position, probe->box.center), probe->box.extents},
            uniforms_of(probe->cube ? given_cube(recorder, probe->cube) : captured, probe->intensity)};
        placed.uniforms.position = vec4_from(probe->position, probe->projects_on_box);
        if (placed.uniforms.cube.texture) PUSH(recorder->arena, reflector->probes, placed);
    }
    if (reflector->probes.count) qsort(reflector->probes.items, reflector->probes.count, sizeof(PlacedProbe), by_rank);
    reflector->boxes = box_tree_create(recorder->arena, reflector->probes.count);
    for (size_t i = 0; i < reflector->probes.count; i++)
        box_tree_add(reflector->boxes, reflector->probes.items[i].box);
    return reflector;
}

ProbeUniforms probe_around(const PlacedProbe *placed, const Bounds *bounds) {
    ProbeUniforms uniforms = placed->uniforms;
    uniforms.box_min = vec4_from(vec3_min(bounds_low(placed->box), bounds_low(*bounds)), 1);
    uniforms.box_max = vec4_from(vec3_max(bounds_high(placed->box), bounds_high(*bounds)), 1);
    return uniforms;
}

// The share of the bounds that lies in the probe's box.
static float share_inside(const PlacedProbe *placed, const Bounds *bounds) {
    Vec3 low = bounds_low(*bounds), high = bounds_high(*bounds);
    Vec3 shared = vec3_subtract(vec3_min(high, bounds_high(placed->box)), vec3_max(low, bounds_low(placed->box)));
    return volume_of(shared) / volume_of(vec3_subtract(high, low));
}

typedef struct Choice {
    const PlacedProbe *placed;
    float share;
} Choice;

// Of probes that are equally important, those that hold more of the bounds come first.
static void choose_two(const Reflector *reflector, const Bounds *bounds, Choice best[2]) {
    FoundBoxes near = recorder_search(reflector->recorder, reflector->boxes, *bounds);
    for (size_t i = 0; i < near.count; i++) {
        const PlacedProbe *placed = &reflector->probes.items[near.numbers[i]];
        Choice choice = {placed, share_inside(placed, bounds)};
        for (int rank = 0; rank < 2 && choice.share > 0; rank++) {
            Choice held = best[rank];
            if (held.placed &&
                (held.placed->probe->importance > choice.placed->probe->importance || held.share >= choice.share))
                continue;
            best[rank] = choice;
            choice = held;
        }
    }
}

const ReflectionUniforms *reflections_at(Reflector *reflector, const Object *object, const Bounds *bounds) {
    if (!reflector->probes.count || object->reflecting == REFLECTS_SKY) return &reflector->sky;
    // A flat object has no volume to share out.
    Vec3 least = vec3_add(vec3_scale(vec3_abs(bounds->center), 1e-5f), (Vec3){1e-3f, 1e-3f, 1e-3f});
    Bounds probed = {bounds->center, vec3_max(bounds->extents, least)};
    if (object->probe_anchor) probed = (Bounds){node_world_position(object->probe_anchor), least};
    Choice best[2] = {0};
    choose_two(reflector, &probed, best);
    if (!best[0].placed) return &reflector->sky;
    ReflectionUniforms *result = &reflector->latest;
    result->probes[0] = probe_around(best[0].placed, bounds);
    result->probes[1] = best[1].placed ? probe_around(best[1].placed, bounds) : reflector->sky.probes[0];
    float *weight = &result->probes[0].box_min.w;
    if (best[1].placed && object->reflecting != REFLECTS_ONE_PROBE) {
        bool are_equals = best[0].placed->probe->importance == best[1].placed->probe->importance;
        *weight = are_equals && best[0].share < 1 ? best[0].share / (best[0].share + best[1].share) : best[0].share;
    } else if (object->reflecting == REFLECTS_PROBES_AND_SKY) {
        *weight = best[0].share;
    }
    return result;
}
