// Projectors, each of which draws its material again over the objects in its frustum.
#pragma once

#include "pipeline/shot.h"

// Over those objects of the shot's order, for the projectors whose material's queue is within the two.
void projectors_record(Shot *shot, size_t first, size_t end, int least_queue, int most_queue);
