// What holds for a whole scene: its quality settings, fog and ambient light.
#include "api/scene.h"

_Static_assert((int)PN_SHADOWS_SOFT == SHADOWS_SOFT && (int)PN_FOG_EXPONENTIAL_SQUARED == FOG_EXPONENTIAL_SQUARED,
               "the public enums have the scene's numbers");

typedef struct Change {
    Scene *scene;
    const void *desc;
} Change;

void pn_scene_get_quality(const pn_scene *scene, pn_quality *quality) {
    const Scene *own = scene->scene;
    *quality = (pn_quality){own->samples,          (pn_shadows)own->shadows.best,
                            own->shadows.distance, own->shadows.cascade_count,
                            own->lod_bias,         own->culls,
                            own->batches_static,   own->batches_dynamic,
                            own->instances};
}

static void set_quality(Call *call, void *arguments) {
    Scene *scene = ((Change *)arguments)->scene;
    const pn_quality *quality = ((Change *)arguments)->desc;
    if (!call_require(call, is_power_of_two_up_to(quality->samples, MOST_ANTI_ALIASING),
                      "there are 1, 2, 4 or 8 samples") ||
        !call_require(call, is_power_of_two_up_to(quality->shadow_cascades, MOST_CASCADES),
                      "there are 1, 2 or 4 cascades") ||
        !call_require(call,
                      (unsigned)quality->shadows <= PN_SHADOWS_SOFT && quality->shadow_distance >= 0 &&
                          quality->lod_bias >= 0,
                      "shadows need a known kind, and their distance and the LOD bias may not be negative"))
        return;
    scene->samples = quality->samples;
    scene->shadows.best = (Shadows)quality->shadows;
    scene->shadows.distance = quality->shadow_distance;
    shadows_set_cascades(&scene->shadows, quality->shadow_cascades);
    scene->lod_bias = quality->lod_bias;
    scene->culls = quality->culling;
    scene->batches_static = quality->static_batching;
    scene->batches_dynamic = quality->dynamic_batching;
    scene->instances = quality->instancing;
}

pn_status pn_scene_set_quality(pn_scene *scene, const pn_quality *quality) {
    return call_run(scene->context, set_quality, &(Change){scene->scene, quality});
}

static void set_fog(Call *call, void *arguments) {
    const pn_fog_desc *desc = ((Change *)arguments)->desc;
    if (call_require(call, (unsigned)desc->mode <= PN_FOG_EXPONENTIAL_SQUARED && desc->density >= 0,
                     "fog needs a known mode, and a density that is not negative"))
        ((Change *)arguments)->scene->fog =
            (Fog){(FogMode)desc->mode, opaque_color_of(desc->color), or_default(desc->density, 0.01f), desc->start,
                  or_default(desc->end, 300)};
}

pn_status pn_scene_set_fog(pn_scene *scene, const pn_fog_desc *desc) {
    return call_run(scene->context, set_fog, &(Change){scene->scene, desc ? desc : &(pn_fog_desc){0}});
}

void pn_scene_set_ambient(pn_scene *scene, const float rgb[3]) {
    scene->scene->ambient = ambient_flat(opaque_color_of(rgb));
}

void pn_scene_set_ambient_colors(pn_scene *scene, const float sky[3], const float equator[3], const float ground[3]) {
    scene->scene->ambient =
        ambient_three_colors(opaque_color_of(sky), opaque_color_of(equator), opaque_color_of(ground));
}
