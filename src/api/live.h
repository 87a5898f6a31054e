// What a pn_live is.
#pragma once

#include "api/json.h"
#include "api/scene.h"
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
    bool has_sun, is_camera_placed, is_sun_set;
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
// Notes the scene's own camera and sun, and what the camera looks at.
void live_note_view(pn_live *live, Arena *scratch);
