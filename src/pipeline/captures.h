// Cubemaps of a scene as it is seen from one point, for its reflection probes and for the sky's.
#pragma once

#include "pipeline/cameras.h"

// With box-filtered levels, and no pixels after an error. `job` gives all but the target and where the camera looks.
TextureDesc capture_cube(Arena *arena, Pipeline *pipeline, const Scene *scene, CameraJob job, uint32_t side);
// Captures each of the scene's reflection probes that has no cube of its own, once or in every frame.
void captures_update(Pipeline *pipeline, const Scene *scene);
