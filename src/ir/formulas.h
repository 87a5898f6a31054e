// Operations that processors do not agree on, or lack, written as arithmetic that they all do alike.
#pragma once

#include "ir/ir.h"

// Whoever needs a formula says what a value is: a word for the interpreter, a name for a code generator.
typedef struct IrArithmetic IrArithmetic;
struct IrArithmetic {
    uint32_t (*constant)(IrArithmetic *self, IrType type, Word word);
    uint32_t (*apply)(IrArithmetic *self, IrOp op, uint32_t a, uint32_t b, uint32_t c);
};

// For an operation whose traits are IR_FORMULA. It applies only operations whose traits are not.
uint32_t ir_formula(IrArithmetic *m, IrOp op, uint32_t a, uint32_t b);

// The same program, optimised or not, with every formula written out.
IrProgram *ir_expand_formulas(Arena *arena, const IrProgram *program);
// How many operations that would have, with constants not counted.
size_t ir_count_expanded(const IrProgram *program);
