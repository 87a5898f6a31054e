// Expressions: conversions and operators, word by word.
#include "hlsl/glsl_lower.h"
#include "hlsl/lower.h"

#include <math.h>

Value value_new(Lowering *l, const Type *type) {
    l->work += type->words;
    return (Value){type, NEW_ARRAY(l->scratch, IrValue, MAX(type->words, 1u))};
}

Value value_of_word(Lowering *l, Scalar scalar, IrValue word) {
    Value value = value_new(l, scalar_type(scalar));
    value.words[0] = word;
    return value;
}

IrValue word_zero(Lowering *l, Scalar scalar) {
    return scalar == SCALAR_DOUBLE ? double_constant(l, 0) : ir_constant(l->builder, word_type(scalar), (Word){0});
}

Value value_defined(Lowering *l, Value value) {
    for (uint32_t i = 0; i < value.type->words; i++)
        if (!value.words[i]) value.words[i] = word_zero(l, type_scalar_at(value.type, i));
    return value;
}

IrValue word_convert(Lowering *l, IrValue word, Scalar from, Scalar to) {
    if (word && from != to && from == SCALAR_DOUBLE) return double_to(l, word, to);
    if (word && from != to && to == SCALAR_DOUBLE) return double_from(l, word, from);
    IrType source = word_type(from), target = word_type(to);
    if (!word || source == target) return word;
    if (source == IR_BOOL)
        return target == IR_F32 ? op3(l, IR_SELECT, word, real(l, 1), real(l, 0))
                                : op3(l, IR_SELECT, word, integer(l, 1), integer(l, 0));
    if (target == IR_BOOL)
        return source == IR_F32 ? op2(l, IR_FNE, word, real(l, 0)) : op2(l, IR_INE, word, integer(l, 0));
    if (target == IR_F32) return op1(l, scalar_class(from) == IR_SCALAR_UINT ? IR_U_TO_F : IR_S_TO_F, word);
    return op1(l, scalar_class(to) == IR_SCALAR_UINT ? IR_F_TO_U : IR_F_TO_S, word);
}

IrValue word_reinterpret(Lowering *l, IrValue word, Scalar from, IrType to) {
    if (from == SCALAR_BOOL) word = word_convert(l, word, from, SCALAR_INT);
    return stored_type(from) == to ? word : op1(l, to == IR_F32 ? IR_AS_FLOAT : IR_AS_INT, word);
}

Value value_convert(Lowering *l, Value value, const Type *type) {
    const Type *from = value.type;
    if (types_equal(from, type)) return value;
    Value result = value_new(l, type);
    if (!from->words) return result;
    bool are_matrices = from->kind == TYPE_MATRIX && type->kind == TYPE_MATRIX;
    for (uint32_t i = 0; i < type->words; i++) {
        uint32_t word = from->words == 1 ? 0 : are_matrices ? i / type->columns * from->columns + i % type->columns : i;
        Scalar a = type_scalar_at(from, word), b = type_scalar_at(type, i);
        if (b == SCALAR_HANDLE && a != SCALAR_HANDLE) continue;
        bool repeats = i && from->words == 1 && b == type_scalar_at(type, i - 1);
        result.words[i] = repeats ? result.words[i - 1] : word_convert(l, value.words[word], a, b);
    }
    return result;
}

static IrValue divide_floats(Lowering *l, IrValue a, IrValue b) {
    Word divisor;
    bool by_constant = ir_is_constant(l->builder, b, &divisor) && !ir_is_constant(l->builder, a, NULL);
    if (by_constant && !l->is_precise && isnormal(divisor.f) && isnormal(1 / divisor.f))
        return op2(l, IR_FMUL, a, real(l, 1 / divisor.f));
    return op2(l, IR_FDIV, a, b);
}

static IrValue float_binary(Lowering *l, int op, IrValue a, IrValue b) {
    switch (op) {
    case '+': return op2(l, IR_FADD, a, b);
    case '-': return op2(l, IR_FSUB, a, b);
    case '*': return op2(l, IR_FMUL, a, b);
    case '/': return divide_floats(l, a, b);
    case '%': return op2(l, IR_FSUB, a, op2(l, IR_FMUL, b, op1(l, IR_TRUNC, op2(l, IR_FDIV, a, b))));
    case '<': return op2(l, IR_FLT, a, b);
    case TOKEN_LESS_EQUAL: return op2(l, IR_FLE, a, b);
    case TOKEN_EQUAL: return op2(l, IR_FEQ, a, b);
    default: return op2(l, IR_FNE, a, b);
    }
}

static IrOp integer_op(int op, bool is_signed) {
    switch (op) {
    case '+': return IR_IADD;
    case '-': return IR_ISUB;
    case '*': return IR_IMUL;
    case '/': return is_signed ? IR_SDIV : IR_UDIV;
    case '%': return is_signed ? IR_SREM : IR_UREM;
    case '&': return IR_IAND;
    case '|': return IR_IOR;
    case '^': return IR_IXOR;
    case TOKEN_SHL: return IR_SHL;
    case TOKEN_SHR: return is_signed ? IR_SSHR : IR_USHR;
    case '<': return is_signed ? IR_SLT : IR_ULT;
    case TOKEN_LESS_EQUAL: return is_signed ? IR_SLE : IR_ULE;
    case TOKEN_EQUAL: return IR_IEQ;
    default: return IR_INE;
    }
}

IrValue word_binary(Lowering *l, int op, Scalar scalar, IrValue a, IrValue b) {
    if (op == '>') return word_binary(l, '<', scalar, b, a);
    if (op == TOKEN_GREATER_EQUAL) return word_binary(l, TOKEN_LESS_EQUAL, scalar, b, a);
    if (scalar == SCALAR_DOUBLE) return double_binary(l, op, a, b);
    if (scalar_is_float(scalar)) return float_binary(l, op, a, b);
    if (scalar == SCALAR_BOOL) return op2(l, op == '^' ? IR_XOR : op == '&' || op == TOKEN_AND ? IR_AND : IR_OR, a, b);
    return op2(l, integer_op(op, scalar_class(scalar) == IR_SCALAR_INT), a, b);
}

IrValue word_multiply_add(Lowering *l, Scalar scalar, IrValue a, IrValue b, IrValue c) {
    if (scalar == SCALAR_DOUBLE) return double_binary(l, '+', double_binary(l, '*', a, b), c);
    return scalar_is_float(scalar) ? op3(l, IR_FMA, a, b, c) : op2(l, IR_IADD, op2(l, IR_IMUL, a, b), c);
}

// An operand of a sum. Where it is a product of floats, its factors are kept apart so that the two can be fused.
typedef struct Term {
    Value value, factor; // `factor` has no words if it is no product
} Term;

static bool is_single_float(const Type *type) {
    return scalar_is_float(type->scalar) && type->scalar != SCALAR_DOUBLE;
}

static Term lower_term(Lowering *l, const Expr *expr, bool may_fuse) {
    // Between `half` and `float` a conversion changes nothing.
    const Expr *bare = expr->kind == EXPR_CONVERT && expr->operands[0]->type->kind == expr->type->kind &&
                               expr->operands[0]->type->words == expr->type->words
                           ? expr->operands[0]
                           : expr;
    if (!may_fuse || l->is_precise || bare->kind != EXPR_BINARY || bare->op != '*' || !is_single_float(bare->type))
        return (Term){lower_value(l, expr)};
    Value first = lower_value(l, bare->operands[0]);
    Term term = {first, lower_value(l, bare->operands[1])};
    mark_product(l, bare, term.value, term.factor);
    return term;
}

static bool is_float_sum(int op, const Type *type) {
    return (op == '+' || op == '-') && is_single_float(type);
}

static IrValue combine_words(Lowering *l, int op, Scalar scalar, const Term *left, const Term *right, uint32_t i) {
    IrValue a = left->value.words[i], b = right->value.words[i];
    if (right->factor.words) {
        if (left->factor.words) a = op2(l, IR_FMUL, a, left->factor.words[i]);
        return op3(l, IR_FMA, op == '-' ? op1(l, IR_FNEG, b) : b, right->factor.words[i], a);
    }
    if (left->factor.words) return op3(l, IR_FMA, a, left->factor.words[i], op == '-' ? op1(l, IR_FNEG, b) : b);
    return word_binary(l, op, scalar, a, b);
}

static void refuse_zero_divisor(Lowering *l, const Expr *expr, Value divisor) {
    Word word;
    if ((expr->op != '/' && expr->op != '%') || scalar_is_float(divisor.type->scalar) || lowers_glsl(l)) return;
    if (ir_is_constant(l->builder, divisor.words[0], &word) && !word.u &&
        lower_is_written_constant(l, expr->operands[1]))
        lower_report(l, DIAG_BAD_OPERAND, expr->operands[1]->span, "this divides an integer by zero");
}

static Value combine(Lowering *l, const Expr *expr, const Type *type, const Term *left, const Term *right) {
    lower_at(l, expr->span);
    refuse_zero_divisor(l, expr, right->value);
    Value result = value_new(l, type);
    for (uint32_t i = 0; i < type->words; i++)
        result.words[i] = combine_words(l, expr->op, expr->operands[1]->type->scalar, left, right, i);
    return result;
}

static Value lower_binary(Lowering *l, const Expr *expr) {
    bool may_fuse = is_float_sum(expr->op, expr->type);
    Term left = lower_term(l, expr->operands[0], may_fuse), right = lower_term(l, expr->operands[1], may_fuse);
    return combine(l, expr, expr->type, &left, &right);
}

static Value lower_unary(Lowering *l, const Expr *expr) {
    Value value = lower_value(l, expr->operands[0]), result = value_new(l, expr->type);
    lower_at(l, expr->span);
    for (uint32_t i = 0; i < expr->type->words; i++) {
        IrValue word = value.words[i];
        if (expr->op == '!') word = op1(l, IR_NOT, word);
        if (expr->op == '~') word = op2(l, IR_IXOR, word, integer(l, UINT32_MAX));
        if (expr->op == '-' && expr->type->has_doubles)
            word = double_negate(l, word);
        else if (expr->op == '-')
            word = scalar_is_float(expr->type->scalar) ? op1(l, IR_FNEG, word) : op2(l, IR_ISUB, integer(l, 0), word);
        result.words[i] = word;
    }
    return result;
}

static Value lower_assignment(Lowering *l, const Expr *expr) {
    const Type *type = expr->operands[1]->type;
    bool was_precise = l->is_precise;
    l->is_precise |=
        expr->operands[0]->kind == EXPR_VARIABLE && (expr->operands[0]->variable->modifiers & MODIFIER_PRECISE);
    Term right = expr->op ? lower_term(l, expr->operands[1], is_float_sum(expr->op, type))
                          : (Term){lower_copy(l, expr->operands[1])};
    Place place = lower_place(l, expr->operands[0], true);
    Value before = {0}, after = right.value;
    if (expr->op) {
        before = value_convert(l, value_defined(l, place_load(l, &place)), expr->type);
        Term left = {value_convert(l, before, type)};
        after = value_convert(l, combine(l, expr, type, &left, &right), expr->type);
    } else {
        lower_at(l, expr->span);
    }
    l->is_precise = was_precise;
    place_store(l, &place, after);
    mark_assignment(l, expr->span, expr->operands[0], after);
    return expr->kind == EXPR_POSTFIX ? before : after;
}

static Value lower_select(Lowering *l, const Expr *expr) {
    Value condition = lower_value(l, expr->operands[0]), if_true = lower_value(l, expr->operands[1]);
    Value if_false = lower_value(l, expr->operands[2]), result = value_new(l, expr->type);
    lower_at(l, expr->span);
    for (uint32_t i = 0; i < expr->type->words; i++) {
        IrValue chooser = condition.words[condition.type->words > 1 ? i : 0];
        Word constant;
        if (ir_is_constant(l->builder, chooser, &constant))
            result.words[i] = constant.u ? if_true.words[i] : if_false.words[i];
        else if (type_scalar_at(expr->type, i) == SCALAR_DOUBLE)
            result.words[i] = double_select(l, chooser, if_true.words[i], if_false.words[i]);
        else
            result.words[i] = op3(l, IR_SELECT, chooser, if_true.words[i], if_false.words[i]);
    }
    return result;
}

static Value lower_constructor(Lowering *l, const Expr *expr) {
    Value result = value_new(l, expr->type);
    for (uint32_t i = 0, word = 0; i < expr->operand_count && !l->is_exhausted; i++) {
        const Expr *operand = expr->operands[i];
        bool is_exact = operand->kind == EXPR_LITERAL && scalar_is_literal(operand->type->scalar) &&
                        type_scalar_at(expr->type, word) == SCALAR_DOUBLE;
        Value part =
            is_exact ? value_of_word(l, SCALAR_DOUBLE, double_constant(l, operand->number)) : lower_copy(l, operand);
        for (uint32_t k = 0; k < part.type->words; k++, word++)
            result.words[word] =
                word_convert(l, part.words[k], type_scalar_at(part.type, k), type_scalar_at(expr->type, word));
    }
    return result;
}

static IrValue literal_word(Lowering *l, const Expr *expr) {
    if (expr->type->has_doubles) return double_constant(l, expr->number);
    if (scalar_is_float(expr->type->scalar)) return real(l, (float)expr->number);
    return ir_constant(l->builder, word_type(expr->type->scalar), (Word){.u = (uint32_t)(int64_t)expr->number});
}

static Value lower_load(Lowering *l, const Expr *expr) {
    Place place = lower_place(l, expr, false);
    return place_load(l, &place);
}

static Value lower_by_kind(Lowering *l, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_POISON:
    case EXPR_STRING: return value_new(l, expr->type);
    case EXPR_LITERAL: return value_of_word(l, expr->type->scalar, literal_word(l, expr));
    case EXPR_CONVERT: return value_convert(l, lower_copy(l, expr->operands[0]), expr->type);
    case EXPR_CONSTRUCT: return lower_constructor(l, expr);
    case EXPR_UNARY: return lower_unary(l, expr);
    case EXPR_BINARY: return lower_binary(l, expr);
    case EXPR_ASSIGN:
    case EXPR_POSTFIX: return lower_assignment(l, expr);
    case EXPR_SELECT: return lower_select(l, expr);
    case EXPR_COMMA: lower_copy(l, expr->operands[0]); return lower_copy(l, expr->operands[1]);
    case EXPR_CALL: return lower_call(l, expr);
    case EXPR_INTRINSIC: return lower_intrinsic(l, expr);
    case EXPR_METHOD: return lower_method(l, expr);
    case EXPR_GLSL: return glsl_lower_expression(l, expr);
    default: return lower_load(l, expr);
    }
}

Value lower_copy(Lowering *l, const Expr *expr) {
    bool is_beyond_constants = !l->diags && (expr->kind == EXPR_CALL || expr->kind == EXPR_METHOD);
    if (expr->type->kind == TYPE_POISON || is_beyond_constants || !lower_descend(l)) {
        l->has_failed = true;
        return value_new(l, expr->type);
    }
    Value value = lower_by_kind(l, expr);
    mark_expression(l, expr, value);
    l->depth--;
    return value;
}

Value lower_value(Lowering *l, const Expr *expr) {
    return value_defined(l, lower_copy(l, expr));
}
