// Marks say what the source called a value, and where its calls and loops begin, for a debugger that watches the
// interpreter. Each is a NOP whose `imm` is its number in the program's `marks`, from 1, so every pass drops them.
#pragma once

#include "ir/ir.h"

// A value that is no struct.
typedef struct IrField {
    Str name; // within its struct, such as "light.color"
    Str type;
    IrScalar scalar;
    uint32_t count;
    const IrValue *words;   // none where nothing was written
    const IrValue *factors; // of a product that was fused into a sum, and so never computed; otherwise NULL
} IrField;

struct IrMark {
    enum { IR_MARK_VALUE, IR_MARK_CALL, IR_MARK_LOOP, IR_MARK_TURN } kind;
    uint32_t depth; // how many calls, loops and turns are open around it
    Str name;       // of a function, or of what a value was given to
    Str type;
    LIST(IrField) fields;
};

// NULL for any other instruction.
static inline const IrMark *ir_mark_of(const IrProgram *program, const IrInst *inst) {
    return inst->op == IR_NOP && inst->imm ? &program->marks.items[inst->imm - 1] : NULL;
}

// Numbers the uniforms and resources of `program` as `host` does, so that one set of bindings serves both. What `host`
// lacks is added after its own, but for images.
void ir_share_tables(IrProgram *program, IrProgram *host);
