// One camera's whole work: its canvas, its path, its effects, and the copy to its target.
#pragma once

#include "pipeline/pipeline.h"

typedef struct CameraJob {
    const Camera *camera;
    const Texture *target; // a render texture
    uint32_t layer;        // a cube's face is drawn with its rows downwards
    bool is_picture;       // nothing reads the target, so it may be drawn into directly
    bool inherits_depth;   // from the camera before
    bool keeps_depth;      // for the next
    bool sees_only_static;
    bool lacks_sky_probes; // as while they are being made
    const char *purpose;   // where it is not one of the scene's cameras
} CameraJob;

// False if the device gave up. A camera that keys or a script have made unusable draws nothing.
bool camera_draw(Pipeline *pipeline, const Scene *scene, const CameraJob *job);
// The same, or six times for a cube.
bool camera_draw_all_faces(Pipeline *pipeline, const Scene *scene, CameraJob job);
// Its targets, and what its effects keep; see pipeline_reserve.
void camera_reserve(Pipeline *pipeline, const Scene *scene, const CameraJob *job);
// Turned and widened to see one face of a cube around it.
Camera camera_facing(const Camera *camera, size_t face);
// The depth buffer that it draws with, which cameras of one size share. NULL if it has none, or draws nothing.
const Texture *camera_depth(Pipeline *pipeline, const Scene *scene, const CameraJob *job);
// The pixels of its target that a camera draws; none, if the width is 0.
Area camera_area(const Camera *camera, const Texture *target);
