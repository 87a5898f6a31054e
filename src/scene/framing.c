#include "scene/framing.h"

#define FIELD_OF_VIEW 30.0f
#define SHARE_OF_PICTURE 0.84f // that the object spans, which leaves room for outlines and moved vertices

void camera_frame_points(Camera *camera, const Scene *scene, const Vec3 *points, size_t count, Bounds bounds) {
    Mat4 camera_to_world = mat4_place(bounds.center, camera->rotation, (Vec3){1, 1, 1});
    Mat4 to_camera = mat4_inverse_affine(&camera_to_world);
    float rise = (float)tan(radians(FIELD_OF_VIEW / 2)) * SHARE_OF_PICTURE;
    float run = rise * (float)scene->width / (float)scene->height, distance = 0;
    for (size_t i = 0; i < count; i++) {
        Vec3 at = mat4_point(&to_camera, points[i]);
        distance = fmaxf(distance, fmaxf(fabsf(at.x) / run, fabsf(at.y) / rise) - at.z);
    }
    if (!(distance > 0)) distance = 1;
    camera->field_of_view = FIELD_OF_VIEW;
    camera->position = vec3_subtract(bounds.center, vec3_scale(euler_forward(camera->rotation), distance));
    camera->near = fminf(camera->near, distance / 8);
    camera->far = fmaxf(camera->far, distance + 4 * vec3_length(bounds.extents));
}

void camera_frame_scene(Camera *camera, const Scene *scene, Arena *scratch) {
    LIST(Vec3) points = {0};
    for (size_t i = 0; i < scene->objects.count; i++) {
        const Object *object = &scene->objects.items[i];
        if (!object_is_shown(object)) continue;
        for (int k = 0; k < BOX_CORNERS; k++) {
            Vec3 corner = mat4_point(&object->to_world, bounds_corner(object->mesh->bounds, k));
            if (isfinite(vec3_length(corner))) PUSH(scratch, points, corner);
        }
    }
    if (!points.count) return;
    Bounds bounds = bounds_of_points(points.items, points.count);
    // Sprites and quads face -z. Models face +z, and a new scene's sun lights them from +x.
    bool is_flat = bounds.extents.z < 0.02f * fmaxf(bounds.extents.x, bounds.extents.y);
    camera->rotation = is_flat ? (Vec3){0} : (Vec3){20, -120, 0};
    camera_frame_points(camera, scene, points.items, points.count, bounds);
}
