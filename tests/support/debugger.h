// Holds the pixel debugger to the picture.
#pragma once

#include "penumbra/tooling/debug.h"
#include "support/test.h"

#include <jansson.h>

// The answer of a call that must have succeeded. It goes with the arena.
json_t *debugger_answer(Arena *arena, pn_status status, const char *const *json);
// From a NUMBER of the debugger's JSON.
double debugger_number(const json_t *number);

// Works out `count` random pixels of the scene's last frame from their fragments' traced outputs. Returns NULL, or
// words on the first that is not as it was drawn.
const char *debugger_disagreement(Arena *arena, pn_scene *scene, const pn_frame *frame, Dice *dice, size_t count);
