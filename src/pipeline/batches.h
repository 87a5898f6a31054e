// Several objects in one draw, by Unity's rules. Static and dynamic batches are meshes in world space, so their shaders
// lose object space; instances keep it.
#pragma once

#include "pipeline/draw_order.h"
#include "pipeline/recorder.h"

// Equal for objects that are lit alike.
typedef uint64_t LightingKey(void *data, const QueuedObject *queued);

// Leaves one entry for each batch, with its first object. `lighting` is NULL where light does not count.
void batches_form(Recorder *recorder, DrawOrder *order, LightingKey *lighting, void *data);
// Of an object, or of the batch that it leads.
Subject queued_subject(Recorder *recorder, const QueuedObject *queued);
