// Vectors, matrices and boxes in Unity's space: left-handed, with y up. A matrix multiplies a column on its right.
#pragma once

#include <float.h>
#include <math.h>
#include <stdbool.h>

typedef struct Vec2 {
    float x, y;
} Vec2;

typedef struct Vec3 {
    float x, y, z;
} Vec3;

typedef struct Vec4 {
    float x, y, z, w;
} Vec4;

typedef struct Quaternion {
    float x, y, z, w;
} Quaternion;

typedef struct Mat4 {
    Vec4 rows[4];
} Mat4;

#define MAT4_IDENTITY ((Mat4){{{.x = 1}, {.y = 1}, {.z = 1}, {.w = 1}}})

typedef struct Bounds {
    Vec3 center, extents; // the extents are half the size
} Bounds;

enum { BOX_CORNERS = 8 };

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_subtract(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 v, float factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline float vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline Vec3 vec3_abs(Vec3 v) {
    return (Vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static inline Vec3 vec3_min(Vec3 a, Vec3 b) {
    return (Vec3){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline Vec3 vec3_max(Vec3 a, Vec3 b) {
    return (Vec3){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static inline float vec3_length(Vec3 v) {
    return sqrtf(vec3_dot(v, v));
}

// Zero stays zero.
static inline Vec3 vec3_normalize(Vec3 v) {
    float length = vec3_length(v);
    return length > 0 ? (Vec3){v.x / length, v.y / length, v.z / length} : (Vec3){0};
}

static inline Vec4 vec4_from(Vec3 v, float w) {
    return (Vec4){v.x, v.y, v.z, w};
}

static inline Vec3 vec4_xyz(Vec4 v) {
    return (Vec3){v.x, v.y, v.z};
}

static inline Vec4 vec4_add(Vec4 a, Vec4 b) {
    return (Vec4){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

static inline Vec4 vec4_scale(Vec4 v, float factor) {
    return (Vec4){v.x * factor, v.y * factor, v.z * factor, v.w * factor};
}

static inline Vec4 vec4_mix(Vec4 from, Vec4 to, float share) {
    return vec4_add(vec4_scale(from, 1 - share), vec4_scale(to, share));
}

static inline Vec3 bounds_low(Bounds bounds) {
    return vec3_subtract(bounds.center, bounds.extents);
}

static inline Vec3 bounds_high(Bounds bounds) {
    return vec3_add(bounds.center, bounds.extents);
}

static inline Bounds bounds_between(Vec3 low, Vec3 high) {
    return (Bounds){vec3_scale(vec3_add(low, high), 0.5f), vec3_scale(vec3_subtract(high, low), 0.5f)};
}

static inline bool bounds_are_finite(Bounds bounds) {
    return isfinite(vec3_dot(bounds_high(bounds), (Vec3){1, 1, 1}));
}

// Around a sphere whose radius is in w.
static inline Bounds bounds_of_sphere(Vec4 sphere) {
    return (Bounds){vec4_xyz(sphere), {sphere.w, sphere.w, sphere.w}};
}

static inline Vec3 bounds_corner(Bounds bounds, int number) {
    Vec3 reach = bounds.extents;
    return vec3_add(bounds.center, (Vec3){number & 1 ? reach.x : -reach.x, number & 2 ? reach.y : -reach.y,
                                          number & 4 ? reach.z : -reach.z});
}

// How far outside them the point lies along each axis.
static inline Vec3 bounds_gap(Bounds bounds, Vec3 point) {
    return vec3_max(vec3_subtract(vec3_abs(vec3_subtract(point, bounds.center)), bounds.extents), (Vec3){0});
}

// A plain cast of a number that is too large is undefined.
static inline float to_float(double number) {
    return (float)(fabs(number) > FLT_MAX ? number * INFINITY : number);
}

static inline double radians(double degrees) {
    return degrees * (M_PI / 180);
}

// Scales, turns about z, then x, then y, by `degrees`, and moves.
Mat4 mat4_place(Vec3 position, Vec3 degrees, Vec3 scale);
Mat4 mat4_pose(Vec3 position, Quaternion rotation, Vec3 scale);
Mat4 mat4_multiply(const Mat4 *left, const Mat4 *right);
Mat4 mat4_transpose(const Mat4 *matrix);
Vec3 mat4_point(const Mat4 *matrix, Vec3 point);
Vec3 mat4_direction(const Mat4 *matrix, Vec3 direction);

// These take a matrix whose last row is (0, 0, 0, 1). One that flattens space has zero for its inverse.
Mat4 mat4_inverse_affine(const Mat4 *matrix);
bool mat4_mirrors(const Mat4 *matrix);
Bounds bounds_transform(const Bounds *bounds, const Mat4 *matrix);
// The smallest that holds both, or the one that is finite.
Bounds bounds_join(Bounds a, Bounds b);

// Where something turned by Euler angles looks: its z axis.
Vec3 euler_forward(Vec3 degrees);

// A quaternion need not have length 1, and zero turns nothing.
Quaternion quaternion_from_euler(Vec3 degrees);
Vec3 quaternion_to_euler(Quaternion rotation);
// Turns by `right`, and then by `left`.
Quaternion quaternion_multiply(Quaternion left, Quaternion right);
