// Unity's deferred path: opaque objects fill a G-buffer, which reflections and then each light are worked out from.
#pragma once

#include "pipeline/shot.h"

// Leaves the lit objects and their depth on the canvas, for the forward ones to be drawn over.
void deferred_record(Shot *shot);
