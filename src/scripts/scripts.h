// Runs a scene's MonoBehaviours on Mono, in a process of their own. docs/scripts.md describes what they can do.
#pragma once

#include "assets/assets.h"
#include "pipeline/renderer.h"

typedef struct Scripts Scripts;

// For the scripts that `assets` has gathered. Nothing is started yet. NULL, after a diagnostic, without Mono.
Scripts *scripts_create(Arena *arena, Scene *scene, Assets *assets, Str cache_folder, Diags *diags);
// Runs them up to the scene's time, and draws the frame. An earlier time starts them afresh.
FrameReport scripts_draw(Scripts *scripts, Renderer *renderer, Diags *diags);
