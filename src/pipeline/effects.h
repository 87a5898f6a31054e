// A camera's image effects, each of which reads what the one before left.
#pragma once

#include "pipeline/blits.h"

// The images that they keep from frame to frame; see pipeline_reserve.
void effects_reserve(Pipeline *pipeline, const Scene *scene, const Camera *camera, const Texture *canvas);
// Runs those that follow the opaque queues, or the others. Returns the render texture that holds what they made of
// `source`, which is `source` itself if there are none.
const Texture *effects_record(Recorder *recorder, const View *view, const Texture *source, bool follow_opaque);
bool camera_has_effects(const Camera *camera, bool follow_opaque);
