// What both devices ask of a stage before they take it on.
#pragma once

#include "ir/ir.h"

// Where a fault of the stage as a whole is reported.
Span stage_span(const IrProgram *stage);
// Its clip and cull distances together.
uint32_t stage_distances(const IrProgram *stage);
// Whether it reads or writes an array or a buffer at a place that is known only when it runs.
bool is_indexed_access(const IrProgram *stage, const IrInst *inst);
// With its formulas written out, and with what takes many machine instructions counted as many.
size_t stage_operations(const IrProgram *stage);
// Of all its variables that are larger than a matrix.
size_t stage_array_words(const IrProgram *stage);
