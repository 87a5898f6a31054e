// What every pass that writes a new program from an old one needs.
#pragma once

#include "ir/builder.h"

typedef struct IrRewrite {
    const IrProgram *from;
    IrBuilder *builder;
    IrValue *renamed; // each old value's new one
} IrRewrite;

// The new program starts with the old one's tables, and no instructions.
IrRewrite ir_rewrite_begin(Arena *arena, Arena *scratch, const IrProgram *from);
IrValue ir_rewrite_value(IrRewrite *rewrite, IrValue old);
void ir_rewrite_args(IrRewrite *rewrite, const IrInst *inst, IrValue *args);
// Returns the copy.
IrValue ir_rewrite_copy(IrRewrite *rewrite, IrValue old);
