// A program as text: an instruction a line, indented by its constructs, with constants in the place of their use.
#include "ir/print.h"

static void print_value(Text *out, const IrProgram *program, IrValue value) {
    const IrInst *inst = value < program->insts.count ? ir_inst(program, value) : NULL;
    if (!value)
        text_append(out, STR(" _"));
    else if (!inst || inst->op != IR_CONST)
        text_printf(out, " %%%u", value);
    else if (inst->type == IR_F32)
        text_printf(out, " %.9gf", (Word){inst->imm}.f);
    else if (inst->type == IR_BOOL)
        text_append(out, inst->imm ? STR(" true") : STR(" false"));
    else
        text_printf(out, " %d", (Word){inst->imm}.i);
}

static void print_port(Text *out, const IrPort *ports, size_t count, uint32_t imm) {
    if (imm / 4 < count)
        text_printf(out, " %.*s%u.%c", STR_ARG(ports[imm / 4].semantic), ports[imm / 4].index, "xyzw"[imm % 4]);
}

static void print_subject(Text *out, const IrProgram *program, const IrInst *inst) {
    switch (inst->op) {
    case IR_VAR: text_printf(out, " %.*s[%u]", STR_ARG(inst->origin ? inst->origin->name : STR("")), inst->imm); break;
    case IR_UNIFORM:
        if (inst->imm < program->uniforms.count)
            text_printf(out, " %.*s", STR_ARG(program->uniforms.items[inst->imm].name));
        break;
    case IR_INPUT: print_port(out, program->inputs.items, program->inputs.count, inst->imm); break;
    case IR_OUTPUT: print_port(out, program->outputs.items, program->outputs.count, inst->imm); break;
    case IR_TEXTURE:
        if (inst->imm < program->accesses.count) {
            const IrAccess *access = &program->accesses.items[inst->imm];
            text_printf(out, " %.*s#%d", STR_ARG(program->textures.items[access->texture].name), access->kind);
        }
        break;
    default:
        if (ir_uses_buffer(inst->op) && inst->imm < program->buffers.count)
            text_printf(out, " %.*s", STR_ARG(program->buffers.items[inst->imm].name));
        else if (ir_uses_image(inst->op) && inst->imm < program->images.count)
            text_printf(out, " %.*s", STR_ARG(program->images.items[inst->imm].name));
        else if (inst->imm || inst->op == IR_EXTRACT)
            text_printf(out, " #%u", inst->imm);
    }
}

void ir_print_marked(Text *out, const IrProgram *program, IrValue marked, const char *fault) {
    static const char *const types[] = {"", "bool", "i32", "f32", "texel", "var", "any"};
    int depth = 0;
    for (IrValue value = 1; value < program->insts.count; value++) {
        const IrInst *inst = ir_inst(program, value);
        if ((inst->op == IR_NOP || inst->op == IR_CONST) && value != marked) continue;
        depth -= depth && (inst->op == IR_ELSE || inst->op == IR_END_IF || inst->op == IR_END_LOOP);
        text_printf(out, "%*s", 2 * depth, "");
        depth += inst->op == IR_IF || inst->op == IR_ELSE || inst->op == IR_LOOP;
        if (inst->type != IR_VOID) text_printf(out, "%%%u:%s = ", value, types[inst->type]);
        text_append(out, str_from(ir_op_info(inst->op)->name));
        print_subject(out, program, inst);
        unsigned count = inst->arg_count;
        while (count && !ir_arg(program, inst, count - 1))
            count--;
        for (unsigned i = 0; i < count; i++)
            print_value(out, program, ir_arg(program, inst, i));
        text_append(out, STR("\n"));
        if (fault && value == marked) text_printf(out, "^^^ %s\n", fault);
    }
}

void ir_print(Text *out, const IrProgram *program) {
    ir_print_marked(out, program, 0, NULL);
}
