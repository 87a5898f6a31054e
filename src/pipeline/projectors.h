// Projectors, each of which draws its material again over the objects in its frustum.
#pragma once

#include "pipeline/shot.h"

// Finds those that the camera draws. The shot's order must be filled in.
void projectors_aim(Shot *shot);
// Over all opaque objects, one projector after the other: those of the opaque queues, or else the rest.
void projectors_record_over_opaque(Shot *shot, bool of_opaque_queues);
// Over one transparent object, whatever their queues.
void projectors_record_over(Shot *shot, const QueuedObject *queued);
