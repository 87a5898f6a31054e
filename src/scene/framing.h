// Moves a camera so that things fill its picture.
#pragma once

#include "scene/scene.h"

// Looks at the centre of `bounds` from as near as shows every point, along the camera's present direction.
void camera_frame_points(Camera *camera, const Scene *scene, const Vec3 *points, size_t count, Bounds bounds);
// All objects that are shown, which have been placed. A camera with nothing to show is left as it is.
void camera_frame_scene(Camera *camera, const Scene *scene, Arena *scratch);
