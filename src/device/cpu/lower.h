// Rewrites a stage so that a kernel can run it, with nothing but streams for what it takes and gives.
#pragma once

#include "ir/ir.h"

// After a vertex's own input streams comes one that is zero in the lanes that must write to no buffer.
static inline uint32_t liveness_stream(const IrProgram *stage) {
    return 4 * stage->inputs.count;
}

// From an input stream to the same one of the primitive's next vertex.
static inline uint32_t vertex_stride(const IrProgram *stage) {
    return liveness_stream(stage) + 1;
}

// A geometry stage writes each vertex to a row of its output streams, and has two more after them: the first is not
// zero in a row that starts a strip, and the second counts the rows.
static inline uint32_t strip_start_stream(const IrProgram *stage) {
    return 4 * stage->outputs.count;
}

static inline uint32_t row_count_stream(const IrProgram *stage) {
    return strip_start_stream(stage) + 1;
}

bool stage_writes_buffers(const IrProgram *stage);
// May return `stage` itself. No image can be bound, so images read as zero and swallow what is written.
const IrProgram *lower_for_kernel(Arena *arena, const IrProgram *stage);
