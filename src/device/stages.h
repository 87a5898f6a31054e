// What both devices ask of a stage before they take it on.
#pragma once

#include "ir/ir.h"

// Where a fault of the stage as a whole is reported.
Span stage_span(const IrProgram *stage);
// Its clip and cull distances together.
uint32_t stage_distances(const IrProgram *stage);
// Of all its variables that are larger than a matrix.
size_t stage_array_words(const IrProgram *stage);
