// What only GLSL needs lowered: three kinds of expression, and ports that are global variables.
#include "hlsl/glsl_lower.h"

#include "hlsl/glsl_dialect.h"
#include "hlsl/lower_ports.h"

static Value lower_branch(Lowering *l, const Expr *expr) {
    IrValue condition = lower_value(l, expr->operands[0]).words[0];
    Word constant;
    if (ir_is_constant(l->builder, condition, &constant)) return lower_copy(l, expr->operands[constant.u ? 1 : 2]);
    Place result = place_of_storage(storage_create(l, expr->type, expr->span, (Str){0}));
    lower_begin_if(l, condition);
    place_store(l, &result, lower_copy(l, expr->operands[1]));
    ir_else(l->builder);
    place_store(l, &result, lower_copy(l, expr->operands[2]));
    lower_end_if(l);
    return place_load(l, &result);
}

static Value lower_equal(Lowering *l, const Expr *expr) {
    Value left = lower_value(l, expr->operands[0]), right = lower_value(l, expr->operands[1]);
    lower_at(l, expr->span);
    IrValue all = 0;
    for (uint32_t i = 0; i < left.type->words; i++) {
        Scalar scalar = type_scalar_at(left.type, i);
        IrValue same = scalar == SCALAR_BOOL ? op1(l, IR_NOT, op2(l, IR_XOR, left.words[i], right.words[i]))
                                             : word_binary(l, TOKEN_EQUAL, scalar, left.words[i], right.words[i]);
        all = all ? op2(l, IR_AND, all, same) : same;
    }
    return value_of_word(l, SCALAR_BOOL, all);
}

static Value lower_matrix(Lowering *l, const Expr *expr) {
    Value given = lower_value(l, expr->operands[0]), result = value_new(l, expr->type);
    bool is_scalar = given.type->words == 1;
    IrValue diagonal = is_scalar ? given.words[0] : real(l, 1);
    for (uint32_t i = 0; i < expr->type->words; i++) {
        uint32_t column = i / expr->type->columns, row = i % expr->type->columns;
        if (column < given.type->rows && row < given.type->columns)
            result.words[i] = given.words[column * given.type->columns + row];
        else
            result.words[i] = row == column ? diagonal : real(l, 0);
    }
    return result;
}

Value glsl_lower_expression(Lowering *l, const Expr *expr) {
    if (expr->op == GLSL_BRANCH) return lower_branch(l, expr);
    return expr->op == GLSL_EQUAL ? lower_equal(l, expr) : lower_matrix(l, expr);
}

IrValue glsl_uniform_word(Lowering *l, const Type *matrix, IrValue index) {
    IrValue height = integer(l, matrix->columns), row = op2(l, IR_UREM, index, height);
    IrValue row_start = op2(l, IR_IMUL, row, integer(l, matrix->rows));
    return op2(l, IR_IADD, row_start, op2(l, IR_UDIV, index, height));
}

bool glsl_start_port(Lowering *l, const Variable *variable) {
    if (!lowers_glsl(l) || !(variable->modifiers & (MODIFIER_IN | MODIFIER_OUT))) return false;
    Place place = place_of_storage(storage_declare(l, variable));
    if (variable->modifiers & MODIFIER_OUT) return true;
    Value value = value_new(l, variable->type);
    if (variable->semantic)
        walk_variable(&(Walk){.l = l}, variable, value);
    else
        lower_report(l, DIAG_UNSUPPORTED, variable->span,
                     "Penumbra knows no channel of a mesh called '%.*s'; there are gl_Vertex, gl_Normal, gl_Color, "
                     "gl_MultiTexCoord0 to 7 and Tangent",
                     STR_ARG(variable->name));
    place_store(l, &place, value);
    return true;
}

// From OpenGL's conventions to the pipeline's: upside down, and with depth from 1 at the near plane to 0.
static void convert_output(Lowering *l, const Variable *variable, Value value) {
    IrValue *words = value.words;
    if (str_is(variable->name, "gl_FragDepth") && words[0]) words[0] = op2(l, IR_FSUB, real(l, 1), words[0]);
    if (!str_is(variable->name, "gl_Position")) return;
    value_defined(l, value);
    words[1] = op1(l, IR_FNEG, words[1]);
    words[2] = op2(l, IR_FMUL, op2(l, IR_FSUB, words[3], words[2]), real(l, 0.5f));
}

// A built-in array, such as gl_FragData, is as long as the program makes it.
static const Type *written_part(Lowering *l, Value value) {
    uint32_t words = value.type->words, each = value.type->element->words;
    while (words && !value.words[words - 1])
        words--;
    return array_type(l->scratch, value.type->element, (words + each - 1) / each);
}

static void write_output(Walk *walk, const Variable *variable) {
    Lowering *l = walk->l;
    Place place = place_of_storage(storage_of(l, variable));
    Value value = place_load(l, &place);
    if (variable->span.source->built_in) {
        convert_output(l, variable, value);
        if (value.type->kind == TYPE_ARRAY) value.type = written_part(l, value);
    }
    walk_variable(walk, variable, value);
}

static bool has_output(const IrProgram *program, IrSystemValue system) {
    for (size_t i = 0; i < program->outputs.count; i++)
        if (program->outputs.items[i].system == system) return true;
    return false;
}

void glsl_write_outputs(Lowering *l, const Function *entry, const Variables *reached) {
    bool *is_reached = NEW_ARRAY(l->scratch, bool, l->unit->variable_count);
    for (size_t i = 0; i < reached->count; i++)
        is_reached[reached->items[i]->id] = true;
    Walk walk = {.l = l, .is_output = true, .checks_writes = true};
    for (size_t i = 0; i < l->unit->globals.count && !l->has_failed; i++) {
        const Variable *variable = l->unit->globals.items[i];
        if (!(variable->modifiers & MODIFIER_OUT)) continue;
        if (is_reached[variable->id])
            write_output(&walk, variable);
        else if (l->program->stage == IR_STAGE_VERTEX && !variable->span.source->built_in)
            walk_variable(&(Walk){.l = l, .is_output = true}, variable, value_new(l, variable->type));
    }
    if (l->program->stage == IR_STAGE_VERTEX && !l->has_failed && !has_output(l->program, IR_SV_POSITION))
        lower_report(l, DIAG_OUTPUT_NOT_WRITTEN, entry->span, "the output 'gl_Position' is never written");
}
