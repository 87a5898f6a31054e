// Copies instructions from one program to another, under their new numbers.
#include "ir/rewrite.h"

#define COPY_LIST(arena, list) \
    ((list).items = arena_copy(arena, (list).items, (list).count, sizeof *(list).items), (list).room = (list).count)

IrRewrite ir_rewrite_begin(Arena *arena, Arena *scratch, const IrProgram *from) {
    IrBuilder *builder = ir_builder_create(arena, scratch, from->stage);
    IrProgram *to = ir_program(builder), empty = *to;
    *to = *from;
    to->arena = arena;
    to->insts = empty.insts;
    to->args = empty.args;
    to->depth = 0;
    COPY_LIST(arena, to->uniforms);
    COPY_LIST(arena, to->inputs);
    COPY_LIST(arena, to->outputs);
    COPY_LIST(arena, to->textures);
    COPY_LIST(arena, to->accesses);
    COPY_LIST(arena, to->buffers);
    COPY_LIST(arena, to->images);
    return (IrRewrite){from, builder, NEW_ARRAY(scratch, IrValue, from->insts.count)};
}

IrValue ir_rewrite_value(IrRewrite *rewrite, IrValue old) {
    const IrInst *inst = ir_inst(rewrite->from, old);
    // A constant may stand in code that was passed over.
    if (inst->op == IR_CONST && !rewrite->renamed[old])
        rewrite->renamed[old] = ir_constant(rewrite->builder, inst->type, (Word){inst->imm});
    return rewrite->renamed[old];
}

void ir_rewrite_args(IrRewrite *rewrite, const IrInst *inst, IrValue *args) {
    for (unsigned i = 0; i < inst->arg_count; i++)
        args[i] = ir_rewrite_value(rewrite, ir_arg(rewrite->from, inst, i));
}

IrValue ir_rewrite_copy(IrRewrite *rewrite, IrValue old) {
    const IrInst *inst = ir_inst(rewrite->from, old);
    if (inst->op == IR_NOP || inst->op == IR_CONST) return 0;
    IrValue args[IR_MOST_ARGS];
    ir_rewrite_args(rewrite, inst, args);
    ir_set_origin(rewrite->builder, inst->origin);
    return rewrite->renamed[old] = ir_emit(rewrite->builder, inst->op, inst->type, inst->imm, args, inst->arg_count);
}
