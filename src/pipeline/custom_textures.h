// Initialises and updates the scene's Custom Render Textures, each after those that its materials read.
#pragma once

#include "pipeline/pipeline.h"

// False if the device gave up.
bool custom_textures_update(Pipeline *pipeline, const Scene *scene);
