// Shadow maps: a cube for a point light, one picture for a spot, and for a directional light an atlas of cascades,
// whose shadows are then collected into a picture of the screen.
#pragma once

#include "pipeline/shot.h"

// Gives each of the shot's lights that casts shadows its features, and what its receivers read.
void shadows_plan(Shot *shot);
// Whether some light collects its shadows from the depth texture; if `are_read`, only for a receiver.
bool shadows_need_depth(const Shot *shot, bool are_read);
// Draws those that have readers.
void shadows_record(Shot *shot);
