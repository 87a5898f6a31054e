// One camera's whole work: its canvas, its path, its effects, and the copy to its target.
#pragma once

#include "pipeline/pipeline.h"

typedef struct CameraJob {
    const Camera *camera;
    const Texture *target; // a render texture
    uint32_t layer;        // a cube's face is drawn with its rows downwards
    bool is_picture;       // nothing reads the target, so it may be drawn into directly
    bool is_first;         // no camera has left it any depth
    bool keeps_depth;      // for a later camera
    bool sees_only_static;
    bool lacks_sky_probes; // as while they are being made
    const char *purpose;   // where it is not one of the scene's cameras
} CameraJob;

// False if the device gave up.
bool camera_draw(Pipeline *pipeline, const Scene *scene, const CameraJob *job);
// The same, or six times for a cube. A camera that a script has made unusable draws nothing.
bool camera_draw_all_faces(Pipeline *pipeline, const Scene *scene, CameraJob job);
// The pixels of its target that a camera draws; none, if the width is 0.
Area camera_area(const Camera *camera, const Texture *target);
