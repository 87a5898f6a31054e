#include "scene/geometry.h"

#include <string.h>

Mat4 mat4_place(Vec3 position, Vec3 degrees, Vec3 scale) {
    double sx = sin(radians(degrees.x)), cx = cos(radians(degrees.x));
    double sy = sin(radians(degrees.y)), cy = cos(radians(degrees.y));
    double sz = sin(radians(degrees.z)), cz = cos(radians(degrees.z));
    return (Mat4){{
        {(cy * cz + sy * sx * sz) * scale.x, (sy * sx * cz - cy * sz) * scale.y, sy * cx * scale.z, position.x},
        {cx * sz * scale.x, cx * cz * scale.y, -sx * scale.z, position.y},
        {(cy * sx * sz - sy * cz) * scale.x, (sy * sz + cy * sx * cz) * scale.y, cy * cx * scale.z, position.z},
        {0, 0, 0, 1},
    }};
}

static void rotation_of(Quaternion q, double m[3][3]) {
    double x = q.x, y = q.y, z = q.z, w = q.w, squared = x * x + y * y + z * z + w * w;
    double s = squared > 0 ? 2 / squared : 0;
    double rows[3][3] = {{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
                         {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
                         {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}};
    memcpy(m, rows, sizeof rows);
}

Mat4 mat4_pose(Vec3 position, Quaternion rotation, Vec3 scale) {
    double m[3][3];
    rotation_of(rotation, m);
    return (Mat4){{{m[0][0] * scale.x, m[0][1] * scale.y, m[0][2] * scale.z, position.x},
                   {m[1][0] * scale.x, m[1][1] * scale.y, m[1][2] * scale.z, position.y},
                   {m[2][0] * scale.x, m[2][1] * scale.y, m[2][2] * scale.z, position.z},
                   {0, 0, 0, 1}}};
}

Quaternion quaternion_multiply(Quaternion left, Quaternion right) {
    Vec3 a = {left.x, left.y, left.z}, b = {right.x, right.y, right.z};
    Vec3 axis = vec3_add(vec3_add(vec3_scale(b, left.w), vec3_scale(a, right.w)), vec3_cross(a, b));
    return (Quaternion){axis.x, axis.y, axis.z, left.w * right.w - vec3_dot(a, b)};
}

Quaternion quaternion_from_euler(Vec3 degrees) {
    double x = radians(degrees.x) / 2, y = radians(degrees.y) / 2, z = radians(degrees.z) / 2;
    double sx = sin(x), cx = cos(x), sy = sin(y), cy = cos(y), sz = sin(z), cz = cos(z);
    return (Quaternion){cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz,
                        cy * cx * cz + sy * sx * sz};
}

Vec3 quaternion_to_euler(Quaternion rotation) {
    double m[3][3], degree = radians(1);
    rotation_of(rotation, m);
    double level = hypot(m[1][0], m[1][1]), x = atan2(-m[1][2], level) / degree;
    // Straight up or down, y and z turn about one axis.
    if (level < 1e-9) return (Vec3){x, atan2(-m[2][0], m[0][0]) / degree, 0};
    return (Vec3){x, atan2(m[0][2], m[2][2]) / degree, atan2(m[1][0], m[1][1]) / degree};
}

Mat4 mat4_multiply(const Mat4 *left, const Mat4 *right) {
    Mat4 product;
    for (int i = 0; i < 4; i++) {
        Vec4 row = left->rows[i];
        product.rows[i] = vec4_add(vec4_add(vec4_scale(right->rows[0], row.x), vec4_scale(right->rows[1], row.y)),
                                   vec4_add(vec4_scale(right->rows[2], row.z), vec4_scale(right->rows[3], row.w)));
    }
    return product;
}

Mat4 mat4_transpose(const Mat4 *matrix) {
    Vec4 a = matrix->rows[0], b = matrix->rows[1], c = matrix->rows[2], d = matrix->rows[3];
    return (Mat4){{{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}, {a.w, b.w, c.w, d.w}}};
}

static Vec3 row_of(const Mat4 *matrix, int index) {
    return vec4_xyz(matrix->rows[index]);
}

static Vec3 translation_of(const Mat4 *matrix) {
    return (Vec3){matrix->rows[0].w, matrix->rows[1].w, matrix->rows[2].w};
}

Vec3 mat4_direction(const Mat4 *matrix, Vec3 direction) {
    return (Vec3){vec3_dot(row_of(matrix, 0), direction), vec3_dot(row_of(matrix, 1), direction),
                  vec3_dot(row_of(matrix, 2), direction)};
}

Vec3 mat4_point(const Mat4 *matrix, Vec3 point) {
    return vec3_add(mat4_direction(matrix, point), translation_of(matrix));
}

static float determinant(const Mat4 *matrix) {
    return vec3_dot(row_of(matrix, 0), vec3_cross(row_of(matrix, 1), row_of(matrix, 2)));
}

Mat4 mat4_inverse_affine(const Mat4 *matrix) {
    float volume = determinant(matrix), factor = volume != 0 ? 1 / volume : 0;
    Mat4 columns = {.rows[3].w = 1};
    for (int i = 0; i < 3; i++) {
        Vec3 cofactors = vec3_cross(row_of(matrix, (i + 1) % 3), row_of(matrix, (i + 2) % 3));
        columns.rows[i] = vec4_from(vec3_scale(cofactors, factor), 0);
        columns.rows[3] = vec4_add(columns.rows[3], vec4_scale(columns.rows[i], -matrix->rows[i].w));
    }
    return mat4_transpose(&columns);
}

bool mat4_mirrors(const Mat4 *matrix) {
    return determinant(matrix) < 0;
}

Bounds bounds_transform(const Bounds *bounds, const Mat4 *matrix) {
    return (Bounds){mat4_point(matrix, bounds->center),
                    {vec3_dot(vec3_abs(row_of(matrix, 0)), bounds->extents),
                     vec3_dot(vec3_abs(row_of(matrix, 1)), bounds->extents),
                     vec3_dot(vec3_abs(row_of(matrix, 2)), bounds->extents)}};
}

Bounds bounds_join(Bounds a, Bounds b) {
    if (!bounds_are_finite(a) || !bounds_are_finite(b)) return bounds_are_finite(a) ? a : b;
    return bounds_between(vec3_min(bounds_low(a), bounds_low(b)), vec3_max(bounds_high(a), bounds_high(b)));
}

Vec3 euler_forward(Vec3 degrees) {
    Mat4 turn = mat4_place((Vec3){0}, degrees, (Vec3){1, 1, 1});
    return mat4_direction(&turn, (Vec3){0, 0, 1});
}
