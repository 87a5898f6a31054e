// All starts out the same in every lane, and sweeps over the program mark what differs until nothing changes.
#include "device/cpu/jit/variance.h"

// Each sweep follows values once more around the loops. Few programs need a fourth.
enum { MOST_SWEEPS = 32, LARGEST_REGISTER_VARIABLE = 16 };

// The innermost constructs around an instruction.
typedef struct Nest {
    IrValue opener, uniform_branch, varying_branch;
    IrValue loop, varying_loop, loop_around_varying_loop;
} Nest;

typedef struct Sweep {
    const IrProgram *program;
    Variance *variance;
    const IrValue *ends;
    IrValue *last_load; // of each variable
    Nest *nests;
    bool changed;
} Sweep;

static void mark_varying(Sweep *sweep, IrValue value) {
    sweep->changed |= !sweep->variance[value].varies;
    sweep->variance[value].varies = true;
}

// Lanes that have left a loop need no protection from stores that are never loaded after it.
static bool store_needs_mask(const Sweep *sweep, const Nest *nest, IrValue variable) {
    if (nest->varying_branch > variable) return true;
    return nest->varying_loop > variable &&
           (nest->loop_around_varying_loop > variable || sweep->last_load[variable] > sweep->ends[nest->varying_loop]);
}

static Nest *open_branch(Sweep *sweep, Nest *nest, IrValue value) {
    sweep->variance[value].in_varying_if = nest->varying_branch > nest->loop;
    nest[1] = *nest;
    nest[1].opener = value;
    *(sweep->variance[value].varies ? &nest[1].varying_branch : &nest[1].uniform_branch) = value;
    return nest + 1;
}

static Nest *open_loop(Sweep *sweep, Nest *nest, IrValue value) {
    nest[1] = *nest;
    nest[1].opener = nest[1].loop = value;
    if (sweep->variance[value].varies) {
        nest[1].varying_loop = value;
        nest[1].loop_around_varying_loop = nest->loop;
    }
    return nest + 1;
}

static void follow_break(Sweep *sweep, const Nest *nest, IrValue value) {
    Variance *variance = &sweep->variance[value];
    variance->in_varying_if = nest->varying_branch > nest->loop;
    variance->varies |= variance->in_varying_if;
    if (variance->varies) mark_varying(sweep, nest->loop);
    for (; nest->opener != nest->loop && !sweep->variance[nest->opener].holds_break; nest--)
        sweep->variance[nest->opener].holds_break = true;
}

static void run_sweep(Sweep *sweep) {
    const IrProgram *program = sweep->program;
    Nest *nest = sweep->nests;
    for (IrValue value = 1; value < program->insts.count; value++) {
        const IrInst *inst = ir_inst(program, value);
        Variance *variance = &sweep->variance[value];
        bool args_vary = false, args_hoisted = true;
        for (unsigned i = 0; i < inst->arg_count; i++) {
            args_vary |= sweep->variance[ir_arg(program, inst, i)].varies;
            args_hoisted &= sweep->variance[ir_arg(program, inst, i)].is_hoisted;
        }
        switch (inst->op) {
        case IR_CONST: variance->is_hoisted = true; break;
        case IR_INPUT:
        case IR_TEXTURE:
        case IR_DDX:
        case IR_DDY: variance->varies = true; break;
        case IR_STORE:
            variance->varies = store_needs_mask(sweep, nest, ir_arg(program, inst, 0));
            if (args_vary || variance->varies) mark_varying(sweep, ir_arg(program, inst, 0));
            break;
        case IR_OUTPUT:
        case IR_DISCARD: variance->varies = nest->varying_branch || nest->varying_loop; break;
        case IR_LOOP: nest = open_loop(sweep, nest, value); break;
        case IR_END_IF:
        case IR_END_LOOP: nest--; break;
        default:
            variance->varies |= args_vary;
            variance->is_hoisted =
                (ir_is_pure(inst->op) || inst->op == IR_UNIFORM) && args_hoisted && !nest->uniform_branch;
            if (inst->op == IR_IF) nest = open_branch(sweep, nest, value);
            if (inst->op == IR_BREAK) follow_break(sweep, nest, value);
        }
    }
}

static void survey_variables(Sweep *sweep) {
    const IrProgram *program = sweep->program;
    for (IrValue value = 1; value < program->insts.count; value++) {
        const IrInst *inst = ir_inst(program, value);
        if (inst->op == IR_VAR) sweep->variance[value].is_indexed = inst->imm > LARGEST_REGISTER_VARIABLE;
        if (inst->op != IR_LOAD && inst->op != IR_STORE) continue;
        IrValue variable = ir_arg(program, inst, 0);
        const IrInst *index = ir_inst(program, ir_arg(program, inst, 1));
        sweep->variance[variable].is_indexed |= index->op != IR_CONST || index->imm >= ir_inst(program, variable)->imm;
        if (inst->op == IR_LOAD) sweep->last_load[variable] = value;
    }
}

Variance *find_variance(Arena *arena, const IrProgram *program) {
    size_t count = program->insts.count;
    Sweep sweep = {program,
                   NEW_ARRAY(arena, Variance, count),
                   ir_find_ends(arena, program),
                   NEW_ARRAY(arena, IrValue, count),
                   NEW_ARRAY(arena, Nest, program->depth + 1),
                   true};
    survey_variables(&sweep);
    for (unsigned sweeps = 0; sweep.changed; sweeps++) {
        for (IrValue value = 1; value < count && sweeps == MOST_SWEEPS; value++)
            sweep.variance[value].varies |= ir_inst(program, value)->op == IR_VAR;
        sweep.changed = false;
        run_sweep(&sweep);
    }
    return sweep.variance;
}
