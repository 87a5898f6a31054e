// A result that is not finite takes the fault of its worst argument, or else starts one of its own.
#include "debug/faults.h"

#include <math.h>

// A long loop may make one at every turn. Past so many, an instruction tells its last one again.
enum { MOST_FAULTS = 1024 };

FaultWatch fault_watch_create(Arena *arena, Arena *scratch, Invocation *invocation) {
    const IrProgram *program = invocation_program(invocation);
    invocation->output_faults = NEW_ARRAY(arena, const Fault *, 4 * program->outputs.count);
    return (FaultWatch){arena,
                        invocation,
                        program,
                        NEW_ARRAY(scratch, const Fault *, program->insts.count),
                        NEW_ARRAY(scratch, const Fault **, program->insts.count),
                        NEW_ARRAY(scratch, const Fault *, program->insts.count)};
}

// An instruction that has just run.
typedef struct Seen {
    FaultWatch *watch;
    const IrLanes *values;
    IrValue value;
    const IrInst *inst;
    Span user_span;
} Seen;

static IrValue arg_of(const Seen *seen, unsigned which) {
    return ir_arg(seen->watch->program, seen->inst, which);
}

static Word word_of(const Seen *seen, IrValue value) {
    return seen->values[value].lane[seen->watch->invocation->lane];
}

static bool is_float(const Seen *seen, IrValue value) {
    return ir_inst(seen->watch->program, value)->type == IR_F32;
}

static const char *shown(const Seen *seen, IrValue value) {
    float number = word_of(seen, value).f;
    if (!isfinite(number)) return isnan(number) ? "NaN" : number < 0 ? "-Infinity" : "Infinity";
    return str_format(seen->watch->arena, "%g", number).data;
}

static Str describe_arithmetic(const Seen *seen) {
    static const char *const signs[IR_OP_COUNT] = {[IR_FADD] = "+", [IR_FSUB] = "-", [IR_FMUL] = "*", [IR_FDIV] = "/"};
    Arena *arena = seen->watch->arena;
    IrOp op = seen->inst->op;
    Str name = str_lower(arena, str_from(ir_op_info(op)->name));
    if (!is_float(seen, arg_of(seen, 0)))
        return str_format(arena, "%s(0x%X)", name.data, word_of(seen, arg_of(seen, 0)).u);
    const char *first = shown(seen, arg_of(seen, 0));
    if (signs[op]) return str_format(arena, "%s %s %s", first, signs[op], shown(seen, arg_of(seen, 1)));
    if (op != IR_FMA) return str_format(arena, "%s(%s)", name.data, first);
    return str_format(arena, "%s * %s + %s", first, shown(seen, arg_of(seen, 1)), shown(seen, arg_of(seen, 2)));
}

static Str describe(const Seen *seen) {
    const IrProgram *program = seen->watch->program;
    const IrInst *inst = seen->inst;
    Arena *arena = seen->watch->arena;
    switch (inst->op) {
    case IR_INPUT: {
        const IrPort *port = &program->inputs.items[inst->imm / 4];
        return str_format(arena, "the input %.*s%u", STR_ARG(port->semantic), port->index);
    }
    case IR_UNIFORM: return str_format(arena, "the uniform %.*s", STR_ARG(program->uniforms.items[inst->imm].name));
    case IR_EXTRACT: {
        const IrInst *read = ir_inst(program, arg_of(seen, 0));
        if (read->op != IR_TEXTURE) return STR("a texel");
        return str_format(arena, "a texel of %.*s",
                          STR_ARG(program->textures.items[program->accesses.items[read->imm].texture].name));
    }
    case IR_DDX:
    case IR_DDY: return STR("a derivative, from the pixel beside this one");
    default: return ir_is_pure(inst->op) ? describe_arithmetic(seen) : STR("arithmetic on doubles");
    }
}

static Fault *new_fault(const Seen *seen, bool is_nan, Str operation, const IrOrigin *origin) {
    const Invocation *invocation = seen->watch->invocation;
    Fault *fault = NEW(seen->watch->arena, Fault);
    Span span = ir_origin_span(origin);
    *fault = (Fault){is_nan,
                     .stage = invocation->stage,
                     invocation->vertex,
                     operation,
                     span,
                     is_users(span.source) ? span : seen->user_span};
    return fault;
}

// Constants never run, and one that was folded keeps the place of the first expression that gave it.
static const Fault *fault_of(const Seen *seen, IrValue value) {
    const IrInst *inst = ir_inst(seen->watch->program, value);
    float number = word_of(seen, value).f;
    if (inst->op == IR_CONST && inst->type == IR_F32 && !isfinite(number) && !seen->watch->of_value[value])
        seen->watch->of_value[value] = new_fault(seen, isnan(number), STR("arithmetic on constants"), inst->origin);
    return seen->watch->of_value[value];
}

// Of the arguments' faults, that of one which is a NaN now, or else infinite now, or else was once a NaN.
static const Fault *worst_argument(const Seen *seen, int *worst) {
    const Fault *found = NULL;
    *worst = 0;
    for (unsigned i = 0; i < seen->inst->arg_count; i++) {
        IrValue arg = arg_of(seen, i);
        const Fault *fault = fault_of(seen, arg);
        if (!fault) continue;
        float number = is_float(seen, arg) ? word_of(seen, arg).f : 0;
        int rank = isnan(number) ? 3 : isinf(number) ? 2 : 1;
        if (rank > *worst) found = fault;
        *worst = MAX(*worst, rank);
    }
    return found;
}

static const Fault *fault_of_result(const Seen *seen) {
    int worst;
    const Fault *inherited = worst_argument(seen, &worst);
    float number = is_float(seen, seen->value) ? word_of(seen, seen->value).f : 0;
    if (isfinite(number)) return inherited && inherited->is_nan && seen->inst->type != IR_BOOL ? inherited : NULL;
    if (worst >= (isnan(number) ? 3 : 2)) return inherited;
    const Fault **last = &seen->watch->last_made[seen->value];
    if (*last && ++seen->watch->repeat_count > MOST_FAULTS) return *last;
    Str operation = describe(seen);
    if (worst == 2)
        operation = str_format(seen->watch->arena, "%s, after %s", operation.data, inherited->operation.data);
    Fault *fault = new_fault(seen, isnan(number), operation, seen->inst->origin);
    *last = fault;
    if (seen->inst->op != IR_INPUT) return fault;
    fault->input = &seen->watch->program->inputs.items[seen->inst->imm / 4];
    fault->component = seen->inst->imm % 4;
    return fault;
}

// NULL when out of range.
static const Fault **addressed_fault(const Seen *seen) {
    IrValue variable = arg_of(seen, 0);
    uint32_t index = word_of(seen, arg_of(seen, 1)).u;
    const Fault **faults = seen->watch->of_variable[variable];
    return faults && index < ir_inst(seen->watch->program, variable)->imm ? faults + index : NULL;
}

static void see_store(const Seen *seen) {
    FaultWatch *watch = seen->watch;
    IrValue variable = arg_of(seen, 0);
    const Fault *fault = fault_of(seen, arg_of(seen, 2));
    if (fault && !watch->of_variable[variable])
        watch->of_variable[variable] = NEW_ARRAY(watch->arena, const Fault *, ir_inst(watch->program, variable)->imm);
    const Fault **slot = addressed_fault(seen);
    if (slot) *slot = fault;
}

void fault_watch_see(FaultWatch *watch, const IrLanes *values, IrValue value, Span user_span) {
    const Seen seen = {watch, values, value, ir_inst(watch->program, value), user_span};
    const Fault **fault = &watch->of_value[value];
    switch (seen.inst->op) {
    case IR_VAR:
        if (watch->of_variable[value]) memset((void *)watch->of_variable[value], 0, seen.inst->imm * sizeof(Fault *));
        break;
    case IR_STORE: see_store(&seen); break;
    case IR_LOAD: *fault = addressed_fault(&seen) ? *addressed_fault(&seen) : NULL; break;
    case IR_SELECT: *fault = fault_of(&seen, arg_of(&seen, word_of(&seen, arg_of(&seen, 0)).u ? 1 : 2)); break;
    case IR_OUTPUT: watch->invocation->output_faults[seen.inst->imm] = fault_of(&seen, arg_of(&seen, 0)); break;
    default: *fault = fault_of_result(&seen);
    }
}

// The library hides NaNs on purpose, so a hidden one counts only where the user's code made it.
void fault_watch_finish(const FaultWatch *watch) {
    Invocation *invocation = watch->invocation;
    int best = 0;
    for (size_t i = 0; i < 4 * watch->program->outputs.count; i++) {
        const Fault *fault = invocation->output_faults[i];
        if (!fault) continue;
        bool is_hidden = watch->program->outputs.items[i / 4].scalar != IR_SCALAR_FLOAT ||
                         isfinite(invocation->outputs[i].lane[invocation->lane].f);
        int rank = is_hidden ? is_users(fault->span.source) || fault->input : 2 + fault->is_nan;
        if (rank <= best) continue;
        Fault *chosen = arena_copy(watch->arena, fault, 1, sizeof *fault);
        chosen->is_hidden = is_hidden;
        invocation->fault = chosen;
        best = rank;
    }
}
