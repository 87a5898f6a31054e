// Follows NaNs and infinities through a run: beside each word lies the fault that it came from.
#pragma once

#include "debug/invocation.h"

// Start one with fault_watch_create.
typedef struct FaultWatch {
    Arena *arena;
    Invocation *invocation;
    const IrProgram *program;
    const Fault **of_value;
    const Fault ***of_variable;
    const Fault **last_made; // by each instruction
    size_t repeat_count;
} FaultWatch;

FaultWatch fault_watch_create(Arena *arena, Arena *scratch, Invocation *invocation);
// For each instruction that has run in the watched lane.
void fault_watch_see(FaultWatch *watch, const IrLanes *values, IrValue value, Span user_span);
// Sets the invocation's `fault`.
void fault_watch_finish(const FaultWatch *watch);
