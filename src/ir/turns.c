// Proves that loops end, by following the counter of each through its turns.
#include "ir/ir.h"

enum { DEEPEST_FORMULA = 4 };

// A loop whose first exit depends on one word of a variable alone, which each turn sets once.
typedef struct CountedLoop {
    const IrProgram *program;
    const IrValue *ends;
    IrValue loop, exit, counter, step; // a LOOP, a BREAK, a VAR and a STORE
} CountedLoop;

static IrValue next_in_block(const IrValue *ends, IrValue value) {
    while (ends[value])
        value = ends[value];
    return value + 1;
}

static bool is_at_first_word(const IrProgram *program, const IrInst *access) {
    const IrInst *index = ir_inst(program, ir_arg(program, access, 1));
    return index->op == IR_CONST && !index->imm;
}

static IrValue find_variable(const IrProgram *program, IrValue value, unsigned depth) {
    const IrInst *inst = ir_inst(program, value);
    if (inst->op == IR_LOAD) return ir_arg(program, inst, 0);
    IrValue found = 0;
    for (unsigned i = 0; depth && !found && inst->op >= IR_FIRST_PURE_OP && i < inst->arg_count; i++)
        found = find_variable(program, ir_arg(program, inst, i), depth - 1);
    return found;
}

static bool sets_counter(const CountedLoop *counted, IrValue value) {
    const IrInst *inst = ir_inst(counted->program, value);
    return inst->op == IR_STORE && ir_arg(counted->program, inst, 0) == counted->counter;
}

static bool find_exit_and_step(CountedLoop *counted) {
    const IrProgram *program = counted->program;
    IrValue end = counted->ends[counted->loop];
    for (IrValue value = counted->loop + 1; value < end && !counted->exit; value = next_in_block(counted->ends, value))
        if (ir_inst(program, value)->op == IR_BREAK) counted->exit = value;
    if (!counted->exit) return false;
    counted->counter = find_variable(program, ir_arg(program, ir_inst(program, counted->exit), 0), DEEPEST_FORMULA);
    for (IrValue value = counted->loop + 1; value < end; value = next_in_block(counted->ends, value))
        if (sets_counter(counted, value)) counted->step = value;
    for (IrValue value = counted->loop + 1; value < end; value++)
        if (sets_counter(counted, value) && value != counted->step) return false;
    return counted->step && is_at_first_word(program, ir_inst(program, counted->step));
}

// False unless it follows from constants and from the counter as the turn found it. Floats are left out, since a GPU
// may round them otherwise.
static bool evaluate(const CountedLoop *counted, IrValue value, Word count, unsigned depth, Word *result) {
    const IrProgram *program = counted->program;
    const IrInst *inst = ir_inst(program, value);
    *result = inst->op == IR_CONST ? (Word){inst->imm} : count;
    if (inst->type == IR_F32) return false;
    if (inst->op == IR_LOAD)
        return value > counted->loop && value < counted->step && ir_arg(program, inst, 0) == counted->counter &&
               is_at_first_word(program, inst);
    if (inst->op < IR_FIRST_PURE_OP || !depth) return inst->op == IR_CONST;
    Word args[3] = {0};
    for (unsigned i = 0; i < inst->arg_count; i++)
        if (!evaluate(counted, ir_arg(program, inst, i), count, depth - 1, &args[i])) return false;
    *result = ir_evaluate(inst->op, args[0], args[1], args[2]);
    return true;
}

// It is sought in the straight code before the loop.
static bool find_first_count(const CountedLoop *counted, Word *count) {
    const IrProgram *program = counted->program;
    *count = (Word){0};
    for (IrValue value = counted->loop - 1; value != counted->counter; value--) {
        const IrInst *inst = ir_inst(program, value);
        if (!value || (inst->op >= IR_IF && inst->op <= IR_END_LOOP)) return false;
        if (sets_counter(counted, value))
            return is_at_first_word(program, inst) && evaluate(counted, ir_arg(program, inst, 2), *count, 0, count);
    }
    return true;
}

// With the turn in which it leaves. Zero if that is unknown, or more than `most`.
static uint32_t count_turns(CountedLoop counted, uint32_t most) {
    const IrProgram *program = counted.program;
    Word count, leaves;
    if (!find_exit_and_step(&counted) || !find_first_count(&counted, &count)) return 0;
    IrValue condition = ir_arg(program, ir_inst(program, counted.exit), 0);
    IrValue next = ir_arg(program, ir_inst(program, counted.step), 2);
    for (uint32_t turn = 1; turn <= most; turn++) {
        if (!evaluate(&counted, condition, count, DEEPEST_FORMULA, &leaves)) return 0;
        if (leaves.u) return turn;
        if (!evaluate(&counted, next, count, DEEPEST_FORMULA, &count)) return 0;
    }
    return 0;
}

bool ir_loops_end_within(Arena *scratch, const IrProgram *program, uint32_t most_turns) {
    const IrValue *ends = ir_find_ends(scratch, program);
    LIST(uint32_t) runs = {0}; // how often the code at each depth may run
    PUSH(scratch, runs, 1);
    for (IrValue value = 1; value < program->insts.count; value++) {
        if (ir_inst(program, value)->op == IR_END_LOOP) runs.count--;
        if (ir_inst(program, value)->op != IR_LOOP) continue;
        uint32_t turns = LAST(runs) * count_turns((CountedLoop){program, ends, value}, most_turns / LAST(runs));
        if (!turns) return false;
        most_turns -= turns;
        PUSH(scratch, runs, turns);
    }
    return true;
}
