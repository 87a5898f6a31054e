// Questions about a program as a whole, and the names of its parts.
#include "ir/ir.h"

bool ir_has_op(const IrProgram *program, IrOp op) {
    for (size_t i = 0; i < program->insts.count; i++)
        if (program->insts.items[i].op == op) return true;
    return false;
}

IrValue *ir_find_ends(Arena *arena, const IrProgram *program) {
    IrValue *ends = NEW_ARRAY(arena, IrValue, program->insts.count);
    // Until its end is found, an opener's entry is the opener around it.
    IrValue open = 0;
    for (IrValue value = 1; value < program->insts.count; value++) {
        IrOp op = ir_inst(program, value)->op;
        if (op == IR_ELSE || op == IR_END_IF || op == IR_END_LOOP) {
            IrValue outer = ends[open];
            ends[open] = value;
            open = outer;
        }
        if (op == IR_IF || op == IR_ELSE || op == IR_LOOP) {
            ends[value] = open;
            open = value;
        }
    }
    return ends;
}

const char *ir_stage_name(IrStage stage) {
    static const char *const names[IR_STAGE_COUNT] = {"vertex", "hull", "domain", "geometry", "fragment", "compute"};
    return names[stage];
}

const char *ir_scalar_name(IrScalar scalar) {
    return (const char *[]){"float", "int", "uint", "bool"}[scalar];
}
