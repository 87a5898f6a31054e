// Unity's stable fit: each cascade of a directional light's shadows is a sphere around a slice of the camera's frustum,
// so that it neither changes size nor shimmers when the camera turns.
#pragma once

#include "pipeline/lens.h"

// `start` and `end` are shares of the way from the near plane to `distance`. The radius is in w.
Vec4 cascade_sphere(const Lens *camera, double distance, double start, double end);
// Sees the sphere from the light in a square of `side` texels, with room for filtering, and moves by whole texels.
Lens cascade_lens(Vec4 sphere, Vec3 light_rotation, uint32_t side);
// From the world to the atlas's uv and depth.
Mat4 cascade_matrix(const Lens *lens, Area area, const Texture *atlas);
