// A kernel is huge if it weighs too much, has too long a stretch without a branch, or holds too many values at once.
#include "device/cpu/jit/huge.h"

#include "device/stages.h"

enum { HUGE_WEIGHT = 50000, HUGE_STRETCH = 12000, HUGE_CROWD = 1500 };

static size_t most_values_at_once(Arena *arena, const IrProgram *program) {
    bool *is_needed = NEW_ARRAY(arena, bool, program->insts.count);
    size_t count = 0, most = 0;
    for (IrValue value = program->insts.count; --value > 0;) {
        const IrInst *inst = ir_inst(program, value);
        count -= is_needed[value];
        for (unsigned i = 0; i < inst->arg_count; i++) {
            IrValue used = ir_arg(program, inst, i);
            if (!used || is_needed[used] || ir_inst(program, used)->op == IR_CONST) continue;
            is_needed[used] = true;
            count++;
        }
        most = MAX(most, count);
    }
    return most;
}

// What it costs to optimise, in plain operations.
static size_t weight_of(const IrProgram *program, IrValue value, const Phasing *phasing) {
    enum { BRANCH = 20, CALL = 20, INDEXED_ACCESS = 30, LOOP = 80 };
    const IrInst *inst = ir_inst(program, value);
    switch (inst->op) {
    case IR_IF: return BRANCH;
    case IR_LOOP:
    case IR_BUFFER_ATOMIC: return LOOP;
    case IR_TEXTURE: return phasing[value].ends_phase ? LOOP : CALL;
    default: return is_indexed_access(program, inst) ? INDEXED_ACCESS : 1;
    }
}

// Inside a loop, optimising a long stretch earns its time back.
static size_t longest_stretch_outside_loops(const IrProgram *program, const Phasing *phasing) {
    size_t stretch = 0, longest = 0, loops = 0;
    for (IrValue value = 1; value < program->insts.count; value++) {
        IrOp op = ir_inst(program, value)->op;
        loops += (op == IR_LOOP) - (op == IR_END_LOOP);
        stretch = loops || op == IR_IF || phasing[value].ends_phase ? 0 : stretch + 1;
        longest = MAX(longest, stretch);
    }
    return longest;
}

bool is_huge_kernel(Arena *arena, const IrProgram *program, const Phasing *phasing) {
    size_t weight = 0;
    for (IrValue value = 1; value < program->insts.count; value++)
        weight += weight_of(program, value, phasing);
    return weight > HUGE_WEIGHT || longest_stretch_outside_loops(program, phasing) > HUGE_STRETCH ||
           most_values_at_once(arena, program) > HUGE_CROWD;
}
