// A GPU cannot be interrupted, so each shader counts its own turns. One that runs out leaves its loops and writes the
// culprit's tag to its stage's alarm, a buffer of one word. Those that start after that take no turns at all.
#pragma once

#include "device/vulkan/gpu.h"

#define ALARM_PREFIX "loop.alarm."

typedef struct LoopSite {
    uint32_t tag; // the same in every run, so that cached pipelines serve
    Span span;
} LoopSite;

typedef LIST(LoopSite) LoopSites;

struct LoopWatch {
    uint32_t most_turns;
    Buffer alarms[IR_STAGE_COUNT], read_back; // stages that shared one would need barriers between draws
    bool is_armed;
    LoopSites sites; // of the programs that were drawn with since it was armed
    uint64_t round;  // counts the times that it was armed
};

// The program with its loops bounded and the alarm as its last buffer; or itself, if it has no loop that needs it.
const IrProgram *bound_loops(Arena *arena, const IrProgram *program, uint32_t most_turns, LoopSites *sites);

LoopWatch *create_loop_watch(Gpu *gpu);
// Before a draw with these loops. `*round` is kept for it between calls.
void watch_loops(Gpu *gpu, const LoopSites *sites, uint64_t *round);
// Waits for all work. False, with a diagnostic, if a loop was stopped.
bool wait_and_check_loops(Gpu *gpu, Diags *diags);
