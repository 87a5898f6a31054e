#include "pipeline/cascades.h"

Vec4 cascade_sphere(const Lens *camera, double distance, double start, double end) {
    double near = camera->near + (distance - camera->near) * start,
           far = camera->near + (distance - camera->near) * end;
    double spread = hypot(camera->right * (1 + fabsf(camera->shift.x)), camera->top * (1 + fabsf(camera->shift.y)));
    // As far from the near corners as from the far ones, unless the far ones alone decide.
    double middle = camera->is_flat ? (near + far) / 2 : fmin((near + far) / 2 * (1 + spread * spread), far);
    double radius = hypot(far - middle, spread * (camera->is_flat ? 1 : far));
    return vec4_from(vec3_add(camera->position, vec3_scale(euler_forward(camera->rotation), to_float(middle))),
                     to_float(radius));
}

Lens cascade_lens(Vec4 sphere, Vec3 light_rotation, uint32_t side) {
    enum { MARGIN = 5 }; // in texels
    double half = (double)sphere.w * side / fmax(side - 2.0 * MARGIN, 1), texel = 2 * half / side;
    Mat4 to_world = mat4_place((Vec3){0}, light_rotation, (Vec3){1, 1, 1}), to_light = mat4_transpose(&to_world);
    Vec3 center = mat4_direction(&to_light, vec4_xyz(sphere));
    center.x = to_float(round(center.x / texel) * texel);
    center.y = to_float(round(center.y / texel) * texel);
    return (Lens){
        mat4_direction(&to_world, center), light_rotation, half, half, .near = -half, .far = half, .is_flat = true};
}

Mat4 cascade_matrix(const Lens *lens, Area area, const Texture *atlas) {
    float width = (float)atlas->width, height = (float)atlas->height;
    Mat4 to_area = {{{(float)area.width / width, 0, 0, (float)area.x / width},
                     {0, (float)area.height / height, 0, (float)area.y / height},
                     {0, 0, 1, 0},
                     {0, 0, 0, 1}}};
    Mat4 to_uv = lens_to_texture(lens);
    return mat4_multiply(&to_area, &to_uv);
}
