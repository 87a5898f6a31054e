// The reference for what a program computes. It runs one 2x2 quad in step, so that derivatives exist:
// lanes 0 and 1 are the upper row, and 2 and 3 the lower.
#pragma once

#include "ir/ir.h"

enum { IR_QUAD = 4 };

typedef struct IrLanes {
    Word lane[IR_QUAD];
} IrLanes;

// What is bound to a buffer, whose `size` is {words}, or to an image, with four words a texel.
typedef struct IrMemory {
    Word *words;
    uint32_t size[3];
} IrMemory;

typedef struct IrRun IrRun;
struct IrRun {
    const Word *uniforms;
    const IrLanes *inputs; // at 4 * input + component; then all again for each further vertex
    IrLanes *outputs;      // likewise
    // One for each of the program's, shared buffers too: the quad is a whole group. Lanes write in their order.
    const IrMemory *buffers, *images;
    // Reads a texture; without it, texels are zero. An argument that does not apply is NULL.
    void (*texture)(IrRun *run, uint32_t access, const IrLanes *const *args, IrLanes texel[4]);
    // Sees each mark, and each instruction once it has run, with a bit in `active` for each lane that it ran for. May
    // be NULL.
    void (*observe)(IrRun *run, IrValue value, const IrLanes *result, unsigned active);
    // Takes a geometry stage's IR_EMIT_VERTEX or IR_END_PRIMITIVE, for the `active` lanes. May be NULL.
    void (*emit)(IrRun *run, IrOp op, unsigned active);
    void *host;

    const IrLanes *values; // of every instruction so far, for `observe`
    unsigned discarded;    // a bit for each lane
    IrValue endless_loop;  // the LOOP that was stopped at LIMIT_LOOP_TURNS, if any
};

void ir_interpret(Arena *arena, const IrProgram *program, IrRun *run);
