// An array that is filled with constants and then only read, such as a noise function's permutation, would be filled
// again for every vector. So it becomes one more uniform, whose words lie in the kernel itself.
#pragma once

#include "ir/ir.h"

typedef struct ConstantTables {
    const IrProgram *program;
    LIST(Word) words; // of the uniforms that were added, which follow the given program's `uniform_words`
} ConstantTables;

ConstantTables extract_constant_tables(Arena *arena, const IrProgram *program);
