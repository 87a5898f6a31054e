// Measures a stage by its instructions and ports.
#include "device/stages.h"

#include "ir/formulas.h"

enum { MATRIX_WORDS = 16, LONG_OPERATION = 20 };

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

bool is_indexed_access(const IrProgram *stage, const IrInst *inst) {
    if (inst->op != IR_LOAD && inst->op != IR_STORE && inst->op != IR_UNIFORM) return ir_uses_buffer(inst->op);
    return ir_inst(stage, ir_arg(stage, inst, inst->op == IR_UNIFORM ? 0 : 1))->op != IR_CONST;
}

size_t stage_operations(const IrProgram *stage) {
    size_t operations = ir_count_expanded(stage);
    for (IrValue value = 1; value < stage->insts.count; value++) {
        const IrInst *inst = ir_inst(stage, value);
        if (inst->op == IR_TEXTURE || is_indexed_access(stage, inst)) operations += LONG_OPERATION;
    }
    return operations;
}

size_t stage_array_words(const IrProgram *stage) {
    size_t words = 0;
    for (IrValue value = 1; value < stage->insts.count; value++) {
        const IrInst *inst = ir_inst(stage, value);
        if (inst->op == IR_VAR && inst->imm > MATRIX_WORDS) words += inst->imm;
    }
    return words;
}
