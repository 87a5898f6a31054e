// The IR can leave only the innermost loop, so that it maps straight onto SPIR-V and onto lane masks. Any other exit
// sets a flag, and each construct on the way out is followed by a test of that flag: a BREAK where a loop lies between
// here and the label, and otherwise a guard, an `if` around all that remains of the enclosing construct.
#include "ir/builder.h"

#include "ir/access_index.h"

typedef struct Frame {
    enum { FRAME_IF, FRAME_LOOP, FRAME_BLOCK } kind;
    IrValue flag;          // of a loop or block: a NOP until it is needed as a variable
    uint32_t guards;       // open in this frame
    LIST(IrLabel) passing; // the labels that exits through this frame's end are bound for
} Frame;

struct IrBuilder {
    Arena *scratch;
    IrProgram *program;
    const IrOrigin *origin;
    LIST(Frame) frames; // a label is an index here
    uint32_t depth;
    IrValue *constants; // open addressing
    uint32_t constant_count, constant_room;
    IrAccessIndex accesses;
};

IrBuilder *ir_builder_create(Arena *arena, Arena *scratch, IrStage stage) {
    IrBuilder *builder = NEW(scratch, IrBuilder);
    *builder = (IrBuilder){.scratch = scratch, .program = NEW(arena, IrProgram)};
    *builder->program = (IrProgram){.arena = arena, .stage = stage};
    ir_emit(builder, IR_NOP, IR_VOID, 0, NULL, 0);
    return builder;
}

IrProgram *ir_program(IrBuilder *builder) {
    return builder->program;
}

void ir_set_origin(IrBuilder *builder, const IrOrigin *origin) {
    builder->origin = origin;
}

IrValue ir_emit(IrBuilder *builder, IrOp op, IrType type, uint32_t imm, const IrValue *args, unsigned arg_count) {
    IrProgram *program = builder->program;
    IrInst inst = {op, type, arg_count, imm, program->args.count, builder->origin};
    RESERVE(program->arena, program->args, program->args.count + arg_count);
    for (unsigned i = 0; i < arg_count; i++)
        program->args.items[program->args.count++] = args[i];
    PUSH(program->arena, program->insts, inst);
    builder->depth += ir_depth_change(op);
    program->depth = MAX(program->depth, builder->depth);
    return program->insts.count - 1;
}

static IrValue *constant_slot(IrBuilder *builder, IrType type, uint32_t bits) {
    for (uint32_t i = ((bits + (uint64_t)type) * 0x9E3779B97F4A7C15u) >> 32;; i++) {
        IrValue *slot = &builder->constants[i & (builder->constant_room - 1)];
        const IrInst *inst = ir_inst(builder->program, *slot);
        if (!*slot || (inst->imm == bits && inst->type == type)) return slot;
    }
}

static void grow_constants(IrBuilder *builder) {
    const IrValue *old = builder->constants;
    uint32_t old_room = builder->constant_room;
    builder->constant_room = MAX(old_room * 4, 128);
    builder->constants = NEW_ARRAY(builder->scratch, IrValue, builder->constant_room);
    for (uint32_t i = 0; i < old_room; i++) {
        const IrInst *inst = ir_inst(builder->program, old[i]);
        if (old[i]) *constant_slot(builder, inst->type, inst->imm) = old[i];
    }
}

IrValue ir_constant(IrBuilder *builder, IrType type, Word word) {
    if (builder->constant_count * 2 >= builder->constant_room) grow_constants(builder);
    IrValue *slot = constant_slot(builder, type, word.u);
    if (!*slot) {
        *slot = ir_emit(builder, IR_CONST, type, word.u, NULL, 0);
        builder->constant_count++;
    }
    return *slot;
}

IrValue ir_float(IrBuilder *builder, float value) {
    return ir_constant(builder, IR_F32, (Word){.f = value});
}

IrValue ir_int(IrBuilder *builder, int32_t value) {
    return ir_constant(builder, IR_I32, (Word){.i = value});
}

IrValue ir_bool(IrBuilder *builder, bool value) {
    return ir_constant(builder, IR_BOOL, (Word){value});
}

bool ir_is_constant(const IrBuilder *builder, IrValue value, Word *word) {
    const IrInst *inst = ir_inst(builder->program, value);
    if (word) word->u = inst->op == IR_CONST ? inst->imm : 0;
    return inst->op == IR_CONST;
}

IrType ir_type_of(const IrBuilder *builder, IrValue value) {
    return ir_inst(builder->program, value)->type;
}

IrValue ir_op3(IrBuilder *builder, IrOp op, IrValue a, IrValue b, IrValue c) {
    IrType type = op == IR_SELECT ? ir_type_of(builder, b) : ir_op_info(op)->result;
    IrValue args[] = {a, b, c};
    Word words[3] = {{0}};
    unsigned count = ir_operand_count(op), known = 0;
    while (known < count && ir_is_constant(builder, args[known], &words[known]))
        known++;
    if (op == IR_SELECT && known) return words[0].u ? b : c;
    if (known == count) return ir_constant(builder, type, ir_evaluate(op, words[0], words[1], words[2]));
    return ir_emit(builder, op, type, 0, args, count);
}

IrValue ir_op2(IrBuilder *builder, IrOp op, IrValue a, IrValue b) {
    return ir_op3(builder, op, a, b, 0);
}

IrValue ir_op1(IrBuilder *builder, IrOp op, IrValue a) {
    return ir_op3(builder, op, a, 0, 0);
}

IrValue ir_variable(IrBuilder *builder, uint32_t words) {
    return ir_emit(builder, IR_VAR, IR_VARIABLE, words, NULL, 0);
}

IrValue ir_load(IrBuilder *builder, IrType type, IrValue variable, IrValue index) {
    return ir_emit(builder, IR_LOAD, type, 0, (IrValue[]){variable, index}, 2);
}

void ir_store(IrBuilder *builder, IrValue variable, IrValue index, IrValue value) {
    ir_emit(builder, IR_STORE, IR_VOID, 0, (IrValue[]){variable, index, value}, 3);
}

uint32_t ir_add_uniform(IrBuilder *builder, IrUniform uniform) {
    IrProgram *program = builder->program;
    uniform.offset = program->uniform_words;
    program->uniform_words += ir_uniform_words(&uniform);
    PUSH(program->arena, program->uniforms, uniform);
    return program->uniforms.count - 1;
}

static IrType type_of_scalar(IrScalar scalar) {
    return scalar == IR_SCALAR_FLOAT ? IR_F32 : IR_I32;
}

IrValue ir_uniform(IrBuilder *builder, uint32_t uniform, IrValue word_index) {
    IrType type = type_of_scalar(builder->program->uniforms.items[uniform].scalar);
    return ir_emit(builder, IR_UNIFORM, type, uniform, &word_index, 1);
}

IrValue ir_input(IrBuilder *builder, uint32_t input, uint32_t component, IrValue vertex) {
    const IrPort *port = &builder->program->inputs.items[input];
    IrType type = port->system == IR_SV_FRONT_FACE ? IR_I32 : type_of_scalar(port->scalar);
    return ir_emit(builder, IR_INPUT, type, 4 * input + component, &vertex, 1);
}

void ir_output(IrBuilder *builder, uint32_t output, uint32_t component, IrValue value) {
    ir_emit(builder, IR_OUTPUT, IR_VOID, 4 * output + component, &value, 1);
}

IrValue ir_texture(IrBuilder *builder, IrAccess access, const IrValue args[IR_TEXTURE_ARG_COUNT]) {
    uint32_t number = ir_access_number(builder->scratch, &builder->accesses, builder->program, access);
    return ir_emit(builder, IR_TEXTURE, IR_TEXEL, number, args, IR_TEXTURE_ARG_COUNT);
}

IrValue ir_extract(IrBuilder *builder, IrType type, IrValue texel, uint32_t component) {
    return ir_emit(builder, IR_EXTRACT, type, component, &texel, 1);
}

IrValue ir_derivative(IrBuilder *builder, IrOp ddx_or_ddy, bool fine, IrValue value) {
    return ir_emit(builder, ddx_or_ddy, IR_F32, fine, &value, 1);
}

static void emit_mark(IrBuilder *builder, IrOp op) {
    ir_emit(builder, op, IR_VOID, 0, NULL, 0);
}

static void emit_conditional(IrBuilder *builder, IrOp op, IrValue condition) {
    ir_emit(builder, op, IR_VOID, 0, &condition, 1);
}

void ir_discard(IrBuilder *builder, IrValue condition) {
    emit_conditional(builder, IR_DISCARD, condition);
}

static void note_passing(IrBuilder *builder, IrLabel through, IrLabel label) {
    Frame *frame = &builder->frames.items[through];
    for (size_t i = 0; i < frame->passing.count; i++)
        if (frame->passing.items[i] == label) return;
    PUSH(builder->scratch, frame->passing, label);
}

// The frame that an exit bound for `label` leaves in one step.
static IrLabel first_to_leave(const IrBuilder *builder, IrLabel label) {
    for (IrLabel i = builder->frames.count; i-- > label;)
        if (builder->frames.items[i].kind == FRAME_LOOP) return i;
    return builder->frames.count - 1;
}

static void step_toward(IrBuilder *builder, IrLabel label, IrValue condition) {
    IrLabel left = first_to_leave(builder, label);
    if (builder->frames.items[left].kind == FRAME_LOOP) {
        emit_conditional(builder, IR_BREAK, condition);
    } else {
        emit_conditional(builder, IR_IF, ir_op1(builder, IR_NOT, condition));
        builder->frames.items[left].guards++;
    }
    if (left != label) note_passing(builder, left, label);
}

void ir_leave(IrBuilder *builder, IrLabel label) {
    if (first_to_leave(builder, label) != label) {
        IrValue flag = builder->frames.items[label].flag;
        builder->program->insts.items[flag] = (IrInst){.op = IR_VAR, .type = IR_VARIABLE, .imm = 1};
        ir_store(builder, flag, ir_int(builder, 0), ir_bool(builder, true));
    }
    step_toward(builder, label, ir_bool(builder, true));
}

static void close_guards(IrBuilder *builder) {
    IrProgram *program = builder->program;
    for (Frame *frame = &LAST(builder->frames); frame->guards; frame->guards--) {
        if (LAST(program->insts).op == IR_IF) {
            program->insts.count--;
            builder->depth--;
        } else {
            emit_mark(builder, IR_END_IF);
        }
    }
}

static void close_frame(IrBuilder *builder) {
    close_guards(builder);
    Frame frame = builder->frames.items[--builder->frames.count];
    if (frame.kind != FRAME_BLOCK) emit_mark(builder, frame.kind == FRAME_IF ? IR_END_IF : IR_END_LOOP);
    for (size_t i = 0; i < frame.passing.count; i++) {
        IrLabel label = frame.passing.items[i];
        step_toward(builder, label, ir_load(builder, IR_BOOL, builder->frames.items[label].flag, ir_int(builder, 0)));
    }
}

void ir_if(IrBuilder *builder, IrValue condition) {
    emit_conditional(builder, IR_IF, condition);
    PUSH(builder->scratch, builder->frames, (Frame){.kind = FRAME_IF});
}

void ir_else(IrBuilder *builder) {
    close_guards(builder);
    emit_mark(builder, IR_ELSE);
}

void ir_end_if(IrBuilder *builder) {
    close_frame(builder);
}

IrLabel ir_begin_block(IrBuilder *builder) {
    IrValue flag = ir_emit(builder, IR_NOP, IR_VOID, 0, NULL, 0);
    PUSH(builder->scratch, builder->frames, (Frame){.kind = FRAME_BLOCK, .flag = flag});
    return builder->frames.count - 1;
}

IrLabel ir_begin_loop(IrBuilder *builder, IrLoopHint hint) {
    IrLabel label = ir_begin_block(builder);
    builder->frames.items[label].kind = FRAME_LOOP;
    ir_emit(builder, IR_LOOP, IR_VOID, hint, NULL, 0);
    return label;
}

void ir_end(IrBuilder *builder) {
    close_frame(builder);
}
