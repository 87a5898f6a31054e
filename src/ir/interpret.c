// Every lane computes every value; only stores, outputs, discards and breaks ask which lanes are active.
#include "ir/interpret.h"

#include "base/limits.h"

enum { ALL_LANES = (1 << IR_QUAD) - 1 };

typedef struct Interpreter {
    Arena *arena;
    const IrProgram *program;
    IrRun *run;
    const IrValue *ends;
    IrLanes *values;
    IrLanes **storage; // the words of each variable and texel
    uint32_t turns;
} Interpreter;

static const IrLanes *arg_lanes(const Interpreter *interpreter, const IrInst *inst, unsigned which) {
    return &interpreter->values[which < inst->arg_count ? ir_arg(interpreter->program, inst, which) : 0];
}

static unsigned true_lanes(const Interpreter *interpreter, const IrInst *inst) {
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < IR_QUAD; lane++)
        lanes |= arg_lanes(interpreter, inst, 0)->lane[lane].u << lane;
    return lanes;
}

static IrLanes *cleared_storage(Interpreter *interpreter, IrValue value, uint32_t words) {
    if (!interpreter->storage[value]) interpreter->storage[value] = NEW_ARRAY(interpreter->arena, IrLanes, words);
    return memset(interpreter->storage[value], 0, words * sizeof(IrLanes));
}

// NULL when out of range.
static Word *addressed_word(const Interpreter *interpreter, const IrInst *inst, unsigned lane) {
    IrValue variable = ir_arg(interpreter->program, inst, 0);
    uint32_t index = arg_lanes(interpreter, inst, 1)->lane[lane].u;
    return index < ir_inst(interpreter->program, variable)->imm ? &interpreter->storage[variable][index].lane[lane]
                                                                : NULL;
}

static Word derivative(const IrLanes *of, unsigned lane, unsigned step, bool fine) {
    unsigned first = fine ? lane & ~step : 0;
    return (Word){.f = of->lane[first + step].f - of->lane[first].f};
}

static Word arg_word(const Interpreter *interpreter, const IrInst *inst, unsigned which, unsigned lane) {
    return arg_lanes(interpreter, inst, which)->lane[lane];
}

// The word of a buffer or the texel of an image that the first arguments name; NULL when out of range.
static Word *addressed_memory(const Interpreter *interpreter, const IrInst *inst, unsigned lane) {
    bool is_image = ir_uses_image(inst->op);
    const IrMemory *memory = &(is_image ? interpreter->run->images : interpreter->run->buffers)[inst->imm];
    size_t index = 0;
    for (unsigned axis = is_image ? 3 : 1; axis-- > 0;) {
        uint32_t coordinate = arg_word(interpreter, inst, axis, lane).u;
        if (coordinate >= memory->size[axis]) return NULL;
        index = index * memory->size[axis] + coordinate;
    }
    return &memory->words[is_image ? 4 * index : index];
}

static Word atomic_result(IrAtomic kind, Word old, Word value, Word comparand) {
    switch (kind) {
    case IR_ATOMIC_ADD: return (Word){old.u + value.u};
    case IR_ATOMIC_AND: return (Word){old.u & value.u};
    case IR_ATOMIC_OR: return (Word){old.u | value.u};
    case IR_ATOMIC_XOR: return (Word){old.u ^ value.u};
    case IR_ATOMIC_SMIN: return value.i < old.i ? value : old;
    case IR_ATOMIC_UMIN: return value.u < old.u ? value : old;
    case IR_ATOMIC_SMAX: return value.i > old.i ? value : old;
    case IR_ATOMIC_UMAX: return value.u > old.u ? value : old;
    case IR_ATOMIC_COMPARE_EXCHANGE: return old.u == comparand.u ? value : old;
    default: return value;
    }
}

// Returns the first word from before, or zero where a write does not happen.
static Word access_memory(Interpreter *interpreter, const IrInst *inst, unsigned lane, bool active) {
    Word *words = addressed_memory(interpreter, inst, lane), old = words ? *words : (Word){0};
    if (inst->op == IR_BUFFER_LOAD) return old;
    if (!words || !active || (interpreter->run->discarded >> lane & 1)) return (Word){0};
    unsigned first = ir_uses_image(inst->op) ? 3 : 1;
    if (inst->op == IR_BUFFER_ATOMIC || inst->op == IR_IMAGE_ATOMIC) {
        *words = atomic_result(arg_word(interpreter, inst, first + 2, lane).u, old,
                               arg_word(interpreter, inst, first, lane), arg_word(interpreter, inst, first + 1, lane));
        return old;
    }
    for (unsigned i = first; i < inst->arg_count; i++)
        words[i - first] = arg_word(interpreter, inst, i, lane);
    return old;
}

static void read_image(Interpreter *interpreter, IrValue value) {
    const IrInst *inst = ir_inst(interpreter->program, value);
    const uint32_t *size = interpreter->run->images[inst->imm].size;
    const Word sizes[4] = {{size[0]}, {size[1]}, {size[2]}};
    IrLanes *texel = cleared_storage(interpreter, value, 4);
    for (unsigned lane = 0; lane < IR_QUAD; lane++) {
        const Word *words = inst->op == IR_IMAGE_SIZE ? sizes : addressed_memory(interpreter, inst, lane);
        for (unsigned i = 0; words && i < 4; i++)
            texel[i].lane[lane] = words[i];
    }
}

static Word run_double(const Interpreter *interpreter, const IrInst *inst, unsigned lane) {
    Word args[IR_DOUBLE_ARG_COUNT];
    for (unsigned i = 0; i < IR_DOUBLE_ARG_COUNT; i++)
        args[i] = arg_word(interpreter, inst, i, lane);
    return ir_evaluate_double(inst->imm, args);
}

static Word run_lane(Interpreter *interpreter, const IrInst *inst, unsigned lane, bool active) {
    const IrProgram *program = interpreter->program;
    IrRun *run = interpreter->run;
    const IrLanes *first = arg_lanes(interpreter, inst, 0);
    const Word zero = {0};
    switch (inst->op) {
    case IR_LOAD: {
        const Word *word = addressed_word(interpreter, inst, lane);
        return word ? *word : zero;
    }
    case IR_STORE: {
        Word *word = addressed_word(interpreter, inst, lane), value = arg_lanes(interpreter, inst, 2)->lane[lane];
        if (word && active) *word = value;
        return value;
    }
    case IR_UNIFORM: {
        const IrUniform *uniform = &program->uniforms.items[inst->imm];
        uint32_t index = first->lane[lane].u;
        return index < ir_uniform_words(uniform) ? run->uniforms[uniform->offset + index] : zero;
    }
    case IR_INPUT: {
        uint32_t vertex = first->lane[lane].u;
        if (vertex >= MAX(program->layout.input_vertices, 1u)) return zero;
        return run->inputs[4 * program->inputs.count * vertex + inst->imm].lane[lane];
    }
    case IR_BUFFER_LOAD:
    case IR_BUFFER_STORE:
    case IR_BUFFER_ATOMIC:
    case IR_IMAGE_STORE:
    case IR_IMAGE_ATOMIC: return access_memory(interpreter, inst, lane, active);
    case IR_BUFFER_SIZE: return (Word){run->buffers[inst->imm].size[0]};
    case IR_BARRIER: return zero;
    case IR_DOUBLE: return run_double(interpreter, inst, lane);
    case IR_OUTPUT:
        if (active) run->outputs[inst->imm].lane[lane] = first->lane[lane];
        return first->lane[lane];
    case IR_EXTRACT: return interpreter->storage[ir_arg(program, inst, 0)][inst->imm].lane[lane];
    case IR_DDX: return derivative(first, lane, 1, inst->imm);
    case IR_DDY: return derivative(first, lane, 2, inst->imm);
    case IR_DISCARD: run->discarded |= (active & first->lane[lane].u) << lane; return first->lane[lane];
    default:
        return ir_evaluate(inst->op, first->lane[lane], arg_lanes(interpreter, inst, 1)->lane[lane],
                           arg_lanes(interpreter, inst, 2)->lane[lane]);
    }
}

static void read_texture(Interpreter *interpreter, IrValue value) {
    const IrInst *inst = ir_inst(interpreter->program, value);
    const IrLanes *args[IR_TEXTURE_ARG_COUNT];
    for (unsigned i = 0; i < IR_TEXTURE_ARG_COUNT; i++)
        args[i] = ir_arg(interpreter->program, inst, i) ? arg_lanes(interpreter, inst, i) : NULL;
    IrLanes *texel = cleared_storage(interpreter, value, 4);
    if (interpreter->run->texture) interpreter->run->texture(interpreter->run, inst->imm, args, texel);
}

static unsigned run_range(Interpreter *interpreter, IrValue first, IrValue end, unsigned active);

static void run_loop(Interpreter *interpreter, IrValue loop, unsigned active) {
    while (active && !interpreter->run->endless_loop) {
        active = run_range(interpreter, loop + 1, interpreter->ends[loop], active);
        if (active && ++interpreter->turns >= LIMIT_LOOP_TURNS && !interpreter->run->endless_loop)
            interpreter->run->endless_loop = loop;
    }
}

// Returns the lanes that did not break.
static unsigned run_range(Interpreter *interpreter, IrValue first, IrValue end, unsigned active) {
    const IrValue *ends = interpreter->ends;
    for (IrValue value = first; value < end && active; value++) {
        const IrInst *inst = ir_inst(interpreter->program, value);
        switch (inst->op) {
        case IR_NOP:
            if (!inst->imm) continue;
            break;
        case IR_CONST: continue;
        case IR_IF: {
            unsigned others = active & ~true_lanes(interpreter, inst);
            active = run_range(interpreter, value + 1, ends[value], active & ~others);
            value = ends[value];
            if (ir_inst(interpreter->program, value)->op == IR_ELSE) {
                others = run_range(interpreter, value + 1, ends[value], others);
                value = ends[value];
            }
            active |= others;
            continue;
        }
        case IR_LOOP:
            run_loop(interpreter, value, active);
            value = ends[value];
            continue;
        case IR_BREAK: active &= ~true_lanes(interpreter, inst); continue;
        case IR_VAR: cleared_storage(interpreter, value, inst->imm); break;
        case IR_TEXTURE: read_texture(interpreter, value); break;
        case IR_IMAGE_LOAD:
        case IR_IMAGE_SIZE: read_image(interpreter, value); break;
        case IR_EMIT_VERTEX:
        case IR_END_PRIMITIVE:
            if (interpreter->run->emit) interpreter->run->emit(interpreter->run, inst->op, active);
            break;
        default:
            for (unsigned lane = 0; lane < IR_QUAD; lane++)
                interpreter->values[value].lane[lane] = run_lane(interpreter, inst, lane, active >> lane & 1);
        }
        if (interpreter->run->observe)
            interpreter->run->observe(interpreter->run, value, &interpreter->values[value], active);
    }
    return active;
}

void ir_interpret(Arena *arena, const IrProgram *program, IrRun *run) {
    Arena *scratch = arena_create(arena);
    size_t count = program->insts.count;
    Interpreter interpreter = {scratch,
                               program,
                               run,
                               ir_find_ends(scratch, program),
                               NEW_ARRAY(scratch, IrLanes, count),
                               NEW_ARRAY(scratch, IrLanes *, count)};
    for (IrValue value = 1; value < count; value++)
        for (unsigned lane = 0; lane < IR_QUAD && ir_inst(program, value)->op == IR_CONST; lane++)
            interpreter.values[value].lane[lane].u = ir_inst(program, value)->imm;
    if (program->outputs.count) memset(run->outputs, 0, 4 * program->outputs.count * sizeof *run->outputs);
    run->values = interpreter.values;
    run->discarded = 0;
    run->endless_loop = 0;
    run_range(&interpreter, 1, count, ALL_LANES);
    arena_destroy(scratch);
}
