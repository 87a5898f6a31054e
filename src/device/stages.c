// Measures a stage by its instructions and ports.
#include "device/stages.h"

enum { MATRIX_WORDS = 16 };

Span stage_span(const IrProgram *stage) {
    for (IrValue value = stage->insts.count; value-- > 1;) {
        Span span = ir_origin_span(ir_inst(stage, value)->origin);
        if (span.source) return span;
    }
    return (Span){0};
}

uint32_t stage_distances(const IrProgram *stage) {
    uint32_t distances = 0;
    for (size_t i = 0; i < stage->outputs.count; i++) {
        const IrPort *port = &stage->outputs.items[i];
        if (port->system == IR_SV_CLIP_DISTANCE || port->system == IR_SV_CULL_DISTANCE) distances += port->components;
    }
    return distances;
}

size_t stage_array_words(const IrProgram *stage) {
    size_t words = 0;
    for (IrValue value = 1; value < stage->insts.count; value++) {
        const IrInst *inst = ir_inst(stage, value);
        if (inst->op == IR_VAR && inst->imm > MATRIX_WORDS) words += inst->imm;
    }
    return words;
}
