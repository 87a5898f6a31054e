// The ambient and reflection probes that a scene takes from its skybox.
#pragma once

#include "pipeline/recorder.h"

// Drops the probes that the scene has outdated.
void sky_probes_update(Pipeline *pipeline, const Scene *scene);
// Makes those that the recorded draws read and lack. True if it did, and they must be recorded again.
bool sky_probes_provide(Recorder *recorder);
