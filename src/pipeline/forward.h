// Unity's forward and vertex-lit paths: each object in view with its passes and lights, and the sky.
#pragma once

#include "pipeline/shot.h"

// Lets all that is recorded from now on read the textures that the objects in view grab.
void forward_declare_grabs(Shot *shot);
// The opaque queues, but for what is in the G-buffer, and then the sky, whatever its own queue is.
void forward_record_opaque(Shot *shot);
void forward_record_transparent(Shot *shot);
