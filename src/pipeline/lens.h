// Where a camera, a light or a projector looks, and the matrices that follow. Depth runs from 1 at the near plane to 0,
// and unless a lens is upright it draws upside down, as Unity does into a texture on Direct3D.
#pragma once

#include "pipeline/built_ins.h"

typedef struct Lens {
    Vec3 position, rotation;
    double right, top; // half of what it sees: at a distance of 1, unless it is flat
    Vec2 shift;        // of a perspective lens's middle, in those halves
    double near, far;
    bool is_flat, is_upright;
} Lens;

enum { NO_EYE = -1 };

// `eye` is 0 for the left one, 1 for the right one, or NO_EYE.
Lens lens_of_camera(const Camera *camera, double aspect, int eye);
// Through one face of a cube, whose rows run downwards: so it is upright.
Lens lens_of_cube_face(Vec3 position, size_t face, double near, double far);
// From the world to clip space.
Mat4 lens_matrix(const Lens *lens);
// From the world to the uv of what the lens drew, with depth beside it. All are still to be divided by w.
Mat4 lens_to_texture(const Lens *lens);

// Around all that it sees, if it is not shifted.
Bounds lens_bounds(const Lens *lens);

Frustum frustum_of(const Mat4 *to_clip);
// One that is not finite does not.
bool frustum_touches(const Frustum *frustum, const Bounds *bounds);

FrameUniforms frame_uniforms(const Scene *scene, const Lens *lens, uint32_t width, uint32_t height);
// Changes where things are drawn, but not what shaders know of the camera.
void frame_look_through(FrameUniforms *frame, const Lens *lens);
void frame_set_projection(FrameUniforms *frame, const Mat4 *projection);
// Sets that eye's part of the stereo values from `seen`.
void frame_set_eye(FrameUniforms *frame, int eye, const FrameUniforms *seen);
