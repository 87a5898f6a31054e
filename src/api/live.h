// What a pn_live is.
#pragma once

#include "api/scene.h"
#include "base/json.h"
#include "penumbra/tooling/inspect.h"

struct pn_live {
    pn_context *context;
    Arena *arena, *scenes_arena;
    Arena *answer_arena; // until the next call
    Str input;
    Files *files;
    pn_scene *scene;    // may be NULL
    double next_search; // the time before which the project is not searched again
    pn_focus focus;
    Camera own_camera;
    Node camera_mount, sun_mount; // what they hang on while they are borrowed, which overrides their keys too
    bool has_sun;
    size_t sun; // among the lights
    Light own_sun;
};

// What a question about a live scene, or a change to it, is given.
typedef struct LiveCall {
    pn_live *live;
    size_t material;
    const char *name, *path;
    const float *numbers;
    Str answer;
} LiveCall;

// Runs `work` on a LiveCall, and sets `*json` to its answer unless `json` is NULL.
pn_status live_run(CallWork *work, LiveCall *arguments, const char **json);
// Makes `root` the answer.
void live_answer(LiveCall *arguments, const json_t *root);
