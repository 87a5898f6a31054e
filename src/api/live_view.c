// The camera and the sun of a live scene, which a viewer borrows and gives back.
#include "api/live.h"

// On the object in front whose centre is nearest to the camera's axis.
static void find_focus(pn_focus *focus, const Scene *scene) {
    const Camera *camera = scene->camera;
    Vec3 forward = euler_forward(camera->rotation);
    float best_cosine = 0;
    for (size_t i = 0; i < scene->objects.count; i++) {
        const Object *object = &scene->objects.items[i];
        if (object->is_disabled || !node_is_shown(object->node)) continue;
        Bounds bounds = object_bounds(object);
        Vec3 offset = vec3_subtract(bounds.center, camera->position);
        float cosine = vec3_dot(vec3_normalize(offset), forward);
        if (!(cosine > best_cosine) || !isfinite(vec3_length(bounds.extents))) continue;
        best_cosine = cosine;
        focus->distance = vec3_dot(offset, forward);
        memcpy(focus->center, &bounds.center, sizeof focus->center);
        memcpy(focus->extents, &bounds.extents, sizeof focus->extents);
    }
}

static void mark_view(Call *call, void *arguments) {
    pn_live *live = arguments;
    Scene *scene = live->scene->scene;
    scene_place(scene, call->arena);
    live->own_camera = *scene->camera;
    live->focus = (pn_focus){0};
    memcpy(live->focus.position, &scene->camera->position, sizeof live->focus.position);
    memcpy(live->focus.rotation, &scene->camera->rotation, sizeof live->focus.rotation);
    find_focus(&live->focus, scene);
    const Light *sun = scene_sun(scene);
    live->has_sun = sun;
    if (!sun) return;
    live->sun = sun - scene->lights.items;
    live->own_sun = *sun;
}

pn_status pn_live_mark_view(pn_live *live) {
    return call_run(live->context, mark_view, live);
}

void pn_live_get_focus(const pn_live *live, pn_focus *focus) {
    *focus = live->focus;
}

static const Node *place_mount(Node *mount, Vec3 position, Vec3 rotation) {
    *mount = (Node){.is_shown = true,
                    .to_world = mat4_place(position, rotation, (Vec3){1, 1, 1}),
                    .world_rotation = quaternion_from_euler(rotation)};
    return mount;
}

void pn_live_place_camera(pn_live *live, const pn_transform *place) {
    Camera *camera = live->scene->scene->camera;
    if (place) {
        camera->node = place_mount(&live->camera_mount, vec3_of(place->position), vec3_of(place->rotation));
    } else if (camera->node == &live->camera_mount) {
        camera->node = live->own_camera.node;
        camera->position = live->own_camera.position;
        camera->rotation = live->own_camera.rotation;
    }
}

bool pn_live_get_sun(const pn_live *live, pn_sun *sun) {
    const Light *own = &live->own_sun;
    *sun = (pn_sun){.intensity = own->intensity, .casts_shadows = own->shadows != SHADOWS_NONE};
    memcpy(sun->rotation, &own->rotation, sizeof sun->rotation);
    memcpy(sun->color, &own->color, sizeof sun->color);
    return live->has_sun;
}

void pn_live_set_sun(pn_live *live, const pn_sun *sun) {
    if (!live->has_sun) return;
    Light *light = &live->scene->scene->lights.items[live->sun];
    if (light->node == &live->sun_mount) *light = live->own_sun;
    if (!sun) return;
    light->node = place_mount(&live->sun_mount, light->position, vec3_of(sun->rotation));
    light->color = vec4_from(vec3_of(sun->color), 1);
    light->intensity = sun->intensity;
    if (!sun->casts_shadows || light->shadows == SHADOWS_NONE)
        light->shadows = sun->casts_shadows ? SHADOWS_SOFT : SHADOWS_NONE;
}

void pn_live_darken(pn_live *live, bool keeps_sun) {
    Scene *scene = live->scene->scene;
    live->has_sun &= keeps_sun;
    for (size_t i = 0; i < scene->lights.count; i++)
        scene->lights.items[i].is_disabled |= !live->has_sun || i != live->sun;
}
