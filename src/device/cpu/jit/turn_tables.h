// What a loop works out from its counter and the uniforms, such as the place of each light, is the same for every
// vector. So the first vector to reach a turn writes it into a table, and the others read it there.
#pragma once

#include "device/cpu/jit/variance.h"

typedef struct TabledProgram {
    const IrProgram *program;
    // In which the tables are hoisted variables: they keep their words from one vector to the next.
    const Variance *variance;
} TabledProgram;

TabledProgram add_turn_tables(Arena *arena, const IrProgram *program);
