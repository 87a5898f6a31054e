// A read waits, with all that depends on it, until something comes that it cannot be moved past.
#include "device/cpu/jit/read_groups.h"

#include "ir/rewrite.h"

enum { MOST_READS_IN_A_GROUP = 16 };

typedef struct Grouper {
    Arena *arena;
    IrRewrite rewrite;
    LIST(IrValue) reads, followers; // that wait; the second depend on the first
    bool *waits;
} Grouper;

bool reads_alike(const IrProgram *program, IrValue first, IrValue second) {
    const IrInst *a = ir_inst(program, first), *b = ir_inst(program, second);
    bool are_alike = a->op == IR_TEXTURE && b->op == IR_TEXTURE && a->imm == b->imm;
    for (unsigned i = 0; i < IR_TEXTURE_ARG_COUNT && are_alike; i++)
        are_alike = !ir_arg(program, a, i) == !ir_arg(program, b, i);
    return are_alike;
}

static void write_waiting(Grouper *grouper) {
    IrValue args[IR_MOST_ARGS];
    // This writes their constants, which would otherwise come between them.
    for (size_t i = 0; i < grouper->reads.count; i++)
        ir_rewrite_args(&grouper->rewrite, ir_inst(grouper->rewrite.from, grouper->reads.items[i]), args);
    for (size_t i = 0, reads = grouper->reads.count; i < reads + grouper->followers.count; i++) {
        IrValue value = i < reads ? grouper->reads.items[i] : grouper->followers.items[i - reads];
        ir_rewrite_copy(&grouper->rewrite, value);
        grouper->waits[value] = false;
    }
    grouper->reads.count = grouper->followers.count = 0;
}

static void place(Grouper *grouper, IrValue value) {
    const IrProgram *program = grouper->rewrite.from;
    const IrInst *inst = ir_inst(program, value);
    bool follows = false;
    for (unsigned i = 0; i < inst->arg_count; i++)
        follows |= grouper->waits[ir_arg(program, inst, i)];
    if (inst->op == IR_TEXTURE) {
        if (follows || grouper->reads.count == MOST_READS_IN_A_GROUP ||
            (grouper->reads.count && !reads_alike(program, LAST(grouper->reads), value)))
            write_waiting(grouper);
        grouper->waits[*PUSH(grouper->arena, grouper->reads, value)] = true;
    } else if (ir_is_repeatable(inst->op) && follows) {
        grouper->waits[*PUSH(grouper->arena, grouper->followers, value)] = true;
    } else {
        if (!ir_is_repeatable(inst->op)) write_waiting(grouper);
        ir_rewrite_copy(&grouper->rewrite, value);
    }
}

const IrProgram *group_reads(Arena *arena, const IrProgram *program) {
    if (!program->depth || !program->accesses.count) return program;
    Grouper grouper = {arena, ir_rewrite_begin(arena, arena, program),
                       .waits = NEW_ARRAY(arena, bool, program->insts.count)};
    int depth = 0;
    for (IrValue value = 1; value < program->insts.count; value++) {
        IrOp op = ir_inst(program, value)->op;
        if (op == IR_NOP || op == IR_CONST) continue;
        if (depth)
            place(&grouper, value);
        else
            ir_rewrite_copy(&grouper.rewrite, value);
        depth += ir_depth_change(op);
    }
    return ir_program(grouper.rewrite.builder);
}
