// The deferred path's plain point lights. Each tile of the screen is drawn once with all those that reach into it, so
// that the G-buffer is read and the target blended once, however many they are.
#pragma once

#include "pipeline/shot.h"

typedef LIST(const FrameLight *) FrameLights;

// `screen` is the subject of a pass over the whole screen.
void light_tiles_record(const Shot *shot, Subject screen, size_t pass, FrameLights lights);
