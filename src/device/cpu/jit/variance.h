// Finds what may differ between the lanes of a vector. All else is computed once, as a scalar, and needs no mask.
#pragma once

#include "ir/ir.h"

typedef struct Variance {
    // A value or variable that differs; an IF that lanes take differently; a LOOP that they leave at different turns;
    // a BREAK that only some may take; a STORE, OUTPUT or DISCARD that must spare the lanes that are not active.
    bool varies;
    bool is_hoisted;    // depends on uniforms alone, and is computed before the first lane
    bool holds_break;   // an IF with a BREAK of the loop around it
    bool in_varying_if; // an IF or BREAK under a varying IF of the same loop
    bool is_indexed;    // a variable that is not plain registers
} Variance;

// One for each instruction.
Variance *find_variance(Arena *arena, const IrProgram *program);
