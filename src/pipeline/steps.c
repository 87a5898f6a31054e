#include "pipeline/steps.h"

static Step *add_step(Steps *steps, Step step) {
    _Static_assert((int)PHASE_COUNT <= DEVICE_ACCOUNTS, "each phase has an account");
    step.pass.account = steps->phase;
    steps->open = NULL;
    return *PUSH(steps->arena, steps->phases[steps->phase], arena_copy(steps->arena, &step, 1, sizeof step));
}

void steps_begin_pass(Steps *steps, const RenderPass *pass) {
    steps->open = add_step(steps, (Step){STEP_PASS, *pass});
}

void steps_copy(Steps *steps, DeviceTexture *to, const DeviceTexture *from) {
    add_step(steps, (Step){STEP_COPY, .to = to, .from = from});
}

void steps_fill_levels(Steps *steps, DeviceTexture *texture) {
    add_step(steps, (Step){STEP_FILL_LEVELS, .to = texture});
}

void steps_call(Steps *steps, void (*call)(void *data), void *data) {
    add_step(steps, (Step){STEP_CALL, .call = call, .data = data});
}

void steps_grab(Steps *steps, DeviceTexture *to) {
    RenderPass rest = steps->open->pass;
    for (size_t i = 0; i < DEVICE_MAX_TARGETS; i++)
        rest.colors[i].clear = false;
    rest.depth.clear = false;
    steps_copy(steps, to, rest.colors[0].texture);
    steps_begin_pass(steps, &rest);
}

static bool run_step(const Steps *steps, const Step *step, Device *device, Diags *diags) {
    RenderPass pass = step->pass;
    if (steps->purpose && pass.name) pass.name = str_format(steps->arena, "%s: %s", steps->purpose, pass.name).data;
    pass.draws = step->draws.items;
    pass.draw_count = step->draws.count;
    if (step->kind == STEP_COPY) device->copy_texture(device, step->to, step->from);
    if (step->kind == STEP_FILL_LEVELS) device->fill_levels(device, step->to);
    if (step->kind == STEP_CALL) step->call(step->data);
    bool does_something = pass.draw_count || pass.colors[0].clear || pass.depth.clear;
    return !does_something || device->run_pass(device, &pass, diags);
}

bool steps_run(const Steps *steps, Device *device, Diags *diags) {
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        for (size_t i = 0; i < steps->phases[phase].count; i++)
            if (!run_step(steps, steps->phases[phase].items[i], device, diags)) return false;
    return true;
}
