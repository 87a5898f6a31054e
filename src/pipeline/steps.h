// What a device is to do for one camera. Steps are recorded in any order of phases, and run phase by phase: so shadow
// maps and depth textures can be added once the draws that read them are known.
#pragma once

#include "device/device.h"
#include "pipeline/phases.h"

typedef struct Step {
    enum { STEP_PASS, STEP_COPY, STEP_FILL_LEVELS, STEP_CALL } kind;
    RenderPass pass;
    LIST(Draw) draws;
    DeviceTexture *to;
    const DeviceTexture *from;
    void (*call)(void *data);
    void *data;
} Step;

// Start one by setting the first member.
typedef struct Steps {
    Arena *arena;
    LIST(Step *) phases[PHASE_COUNT];
    Phase phase;         // that new steps go to
    const char *purpose; // what the passes' names start with, where they are not a camera's own
    Step *open;          // the pass that draws go to
} Steps;

void steps_begin_pass(Steps *steps, const RenderPass *pass);
void steps_copy(Steps *steps, DeviceTexture *to, const DeviceTexture *from);
void steps_fill_levels(Steps *steps, DeviceTexture *texture);
// The function may run steps of its own.
void steps_call(Steps *steps, void (*call)(void *data), void *data);
// Copies the open pass's first target as it is by now, and carries on with the pass.
void steps_grab(Steps *steps, DeviceTexture *to);
// Each phase is an account of the device.
bool steps_run(const Steps *steps, Device *device, Diags *diags);
