// Checks what passes and code generators take for granted: nesting, visibility and types.
#include "ir/print.h"

typedef struct Validator {
    const IrProgram *program;
    IrValue *scope_of; // the IF, ELSE or LOOP that holds each instruction
    bool *closed;      // by scope
    IrValue scope;
    unsigned loop_depth;
} Validator;

static IrType arg_type(const Validator *validator, const IrInst *inst, unsigned which) {
    return ir_inst(validator->program, ir_arg(validator->program, inst, which))->type;
}

static bool is_word(IrType type) {
    return type == IR_I32 || type == IR_F32;
}

static bool is_scalar(IrType type) {
    return is_word(type) || type == IR_BOOL;
}

static bool has_args(const Validator *validator, const IrInst *inst, unsigned count, const IrType *types) {
    if (inst->arg_count != count) return false;
    for (unsigned i = 0; i < count; i++) {
        IrType type = arg_type(validator, inst, i);
        if (types[i] == IR_ANY ? !is_scalar(type) : type != types[i]) return false;
    }
    return true;
}

#define TAKES(...) has_args(validator, inst, COUNT_OF(((IrType[]){__VA_ARGS__})), (IrType[]){__VA_ARGS__})

static bool is_port(const IrPort *ports, size_t count, uint32_t imm) {
    return imm / 4 < count && imm % 4 < ports[imm / 4].components;
}

static bool texture_is_sound(const Validator *validator, const IrInst *inst) {
    const IrProgram *program = validator->program;
    if (inst->type != IR_TEXEL || inst->arg_count != IR_TEXTURE_ARG_COUNT || inst->imm >= program->accesses.count)
        return false;
    const IrAccess *access = &program->accesses.items[inst->imm];
    bool in_texels = access->kind == IR_FETCH || access->kind == IR_SIZE;
    for (unsigned i = 0; i < IR_TEXTURE_ARG_COUNT; i++) {
        IrType type = arg_type(validator, inst, i);
        if (type != IR_VOID && type != (in_texels || i >= IR_ARG_OFFSET ? IR_I32 : IR_F32)) return false;
    }
    return access->texture < program->textures.count;
}

static bool atomic_is_sound(const Validator *validator, const IrInst *inst, unsigned coordinates) {
    if (inst->type != IR_I32 || inst->arg_count != coordinates + 3) return false;
    const IrInst *kind = ir_inst(validator->program, ir_arg(validator->program, inst, coordinates + 2));
    for (unsigned i = 0; i < inst->arg_count; i++) {
        bool is_absent = i == coordinates + 1 && kind->imm != IR_ATOMIC_COMPARE_EXCHANGE;
        if (arg_type(validator, inst, i) != (is_absent ? IR_VOID : IR_I32)) return false;
    }
    return kind->op == IR_CONST && kind->imm < IR_ATOMIC_COUNT;
}

static bool buffer_is_sound(const Validator *validator, const IrInst *inst) {
    if (inst->imm >= validator->program->buffers.count) return false;
    if (ir_has_effect(inst->op) && validator->program->buffers.items[inst->imm].kind == IR_BUFFER_READ_ONLY)
        return false;
    switch (inst->op) {
    case IR_BUFFER_LOAD: return inst->type == IR_I32 && TAKES(IR_I32);
    case IR_BUFFER_STORE: return TAKES(IR_I32, IR_I32);
    case IR_BUFFER_ATOMIC: return atomic_is_sound(validator, inst, 1);
    default: return inst->type == IR_I32 && inst->arg_count == 0;
    }
}

static bool image_is_sound(const Validator *validator, const IrInst *inst) {
    if (inst->imm >= validator->program->images.count) return false;
    IrType word = validator->program->images.items[inst->imm].scalar == IR_SCALAR_FLOAT ? IR_F32 : IR_I32;
    switch (inst->op) {
    case IR_IMAGE_LOAD: return inst->type == IR_TEXEL && TAKES(IR_I32, IR_I32, IR_I32);
    case IR_IMAGE_STORE: return TAKES(IR_I32, IR_I32, IR_I32, word, word, word, word);
    case IR_IMAGE_ATOMIC: return word == IR_I32 && atomic_is_sound(validator, inst, 3);
    default: return inst->type == IR_TEXEL && inst->arg_count == 0;
    }
}

static bool pure_is_sound(const Validator *validator, const IrInst *inst) {
    const IrOpInfo *info = ir_op_info(inst->op);
    if (!has_args(validator, inst, ir_operand_count(inst->op), info->operands)) return false;
    if (inst->op != IR_SELECT) return inst->type == info->result;
    return arg_type(validator, inst, 1) == inst->type && arg_type(validator, inst, 2) == inst->type;
}

static bool types_are_sound(const Validator *validator, const IrInst *inst) {
    const IrProgram *program = validator->program;
    if (ir_uses_buffer(inst->op)) return buffer_is_sound(validator, inst);
    if (ir_uses_image(inst->op)) return image_is_sound(validator, inst);
    switch (inst->op) {
    case IR_CONST: return is_word(inst->type) || (inst->type == IR_BOOL && inst->imm <= 1);
    case IR_VAR: return inst->type == IR_VARIABLE;
    case IR_LOAD: return is_scalar(inst->type) && TAKES(IR_VARIABLE, IR_I32);
    case IR_STORE: return TAKES(IR_VARIABLE, IR_I32, IR_ANY);
    case IR_UNIFORM: return is_word(inst->type) && TAKES(IR_I32) && inst->imm < program->uniforms.count;
    case IR_INPUT:
        return is_word(inst->type) && is_port(program->inputs.items, program->inputs.count, inst->imm) &&
               TAKES(program->inputs.items[inst->imm / 4].is_per_vertex ? IR_I32 : IR_VOID);
    case IR_OUTPUT:
        return (TAKES(IR_I32) || TAKES(IR_F32)) && is_port(program->outputs.items, program->outputs.count, inst->imm);
    case IR_TEXTURE: return texture_is_sound(validator, inst);
    case IR_EXTRACT: return is_word(inst->type) && TAKES(IR_TEXEL) && inst->imm < 4;
    case IR_DOUBLE:
        return inst->imm / 2 < IR_DOUBLE_OP_COUNT && inst->type == ir_double_type(inst->imm / 2) &&
               TAKES(IR_I32, IR_I32, IR_I32, IR_I32, IR_I32, IR_I32);
    case IR_DDX:
    case IR_DDY: return inst->type == IR_F32 && TAKES(IR_F32);
    case IR_EMIT_VERTEX:
    case IR_END_PRIMITIVE: return program->stage == IR_STAGE_GEOMETRY && inst->arg_count == 0;
    case IR_DISCARD:
    case IR_IF:
    case IR_BREAK: return TAKES(IR_BOOL);
    default: return ir_is_pure(inst->op) ? pure_is_sound(validator, inst) : inst->arg_count == 0;
    }
}

static const char *follow_nesting(Validator *validator, IrValue value) {
    IrOp op = ir_inst(validator->program, value)->op, opener = ir_inst(validator->program, validator->scope)->op;
    if (op == IR_BREAK && !validator->loop_depth) return "there is no loop to leave";
    if (op == IR_ELSE || op == IR_END_IF || op == IR_END_LOOP) {
        bool matches = op == IR_END_LOOP ? opener == IR_LOOP : opener == IR_IF || (opener == IR_ELSE && op != IR_ELSE);
        if (!matches) return "this closes nothing of its kind";
        validator->closed[validator->scope] = true;
        validator->scope = validator->scope_of[validator->scope];
    }
    validator->scope_of[value] = validator->scope;
    if (op == IR_IF || op == IR_ELSE || op == IR_LOOP) validator->scope = value;
    validator->loop_depth += (op == IR_LOOP) - (op == IR_END_LOOP);
    return NULL;
}

static const char *check(Validator *validator, IrValue value) {
    const IrProgram *program = validator->program;
    const IrInst *inst = ir_inst(program, value);
    for (unsigned i = 0; i < inst->arg_count; i++) {
        IrValue arg = ir_arg(program, inst, i);
        if (arg >= value) return "an argument is not yet defined";
        if (arg && ir_inst(program, arg)->type == IR_VOID) return "an argument has no value";
        if (ir_inst(program, arg)->op != IR_CONST && validator->closed[validator->scope_of[arg]])
            return "an argument is out of scope";
    }
    if (!types_are_sound(validator, inst)) return "the types or the immediate do not fit the operation";
    const char *fault = follow_nesting(validator, value);
    return !fault && value == program->insts.count - 1 && validator->scope ? "a construct is left open" : fault;
}

const char *ir_validate(Arena *arena, const IrProgram *program) {
    Validator validator = {program, NEW_ARRAY(arena, IrValue, program->insts.count),
                           NEW_ARRAY(arena, bool, program->insts.count)};
    for (IrValue value = 1; value < program->insts.count; value++) {
        const char *fault = check(&validator, value);
        if (!fault) continue;
        Text text = {.arena = arena};
        ir_print_marked(&text, program, value, fault);
        return text_str(&text).data;
    }
    return NULL;
}
