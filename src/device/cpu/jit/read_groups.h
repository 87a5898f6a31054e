// Inside a branch or a loop, a kernel calls a reader for one vector at a time, which is slow. So the reads of a filter,
// which do not depend on each other, are moved side by side, and one call then serves them all.
#pragma once

#include "ir/ir.h"

const IrProgram *group_reads(Arena *arena, const IrProgram *program);
// Whether both are TEXTUREs that one call could serve.
bool reads_alike(const IrProgram *program, IrValue first, IrValue second);
