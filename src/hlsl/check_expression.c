// The types of operators, conversions, constructors, members and indices.
#include "base/limits.h"
#include "hlsl/check.h"
#include "hlsl/glsl_dialect.h"

#include <math.h>

#define OPERANDS(...) (const Expr *[]){__VA_ARGS__}, sizeof((const Expr *[]){__VA_ARGS__}) / sizeof(const Expr *)

Expr *expr_new(Parser *p, ExprKind kind, const Type *type, Span span, const Expr *const *operands, size_t count) {
    Expr *expr = arena_alloc(p->arena, 1, sizeof(Expr) + count * sizeof(Expr *));
    expr->kind = kind;
    expr->type = type;
    expr->span = span;
    expr->operand_count = count;
    for (size_t i = 0; i < count; i++) {
        expr->operands[i] = operands[i];
        if (is_poison(operands[i])) expr->type = &poison_type;
    }
    return expr;
}

const Expr *expr_poison(Parser *p, Span span) {
    return expr_new(p, EXPR_POISON, &poison_type, span, NULL, 0);
}

const Expr *expr_literal(Parser *p, Scalar scalar, double number, Span span) {
    Expr *expr = expr_new(p, EXPR_LITERAL, scalar_type(scalar), span, NULL, 0);
    expr->number = number;
    return expr;
}

const Expr *expr_variable(Parser *p, Variable *variable, Span span) {
    Expr *expr = expr_new(p, EXPR_VARIABLE, variable->type, span, NULL, 0);
    expr->variable = variable;
    if (variable->kind < VARIABLE_UNIFORM)
        p->local_mentions++;
    else if (p->uses)
        PUSH(p->arena, *p->uses, expr);
    return expr;
}

bool exprs_have_poison(const Exprs *exprs) {
    for (size_t i = 0; i < exprs->count; i++)
        if (is_poison(exprs->items[i])) return true;
    return false;
}

const Expr *expr_converted(Parser *p, const Expr *value, const Type *type) {
    if (is_poison(value) || types_equal(value->type, type)) return value;
    // A literal has no width until it meets a type, so 0xFFFFFFFF can become a float.
    if (value->kind == EXPR_LITERAL && type_is_numeric(type) && scalar_is_float(type->scalar) &&
        scalar_is_literal(value->type->scalar)) {
        value = expr_literal(p, type->scalar, value->number, value->span);
        if (type->kind == TYPE_SCALAR) return value;
    }
    return expr_new(p, EXPR_CONVERT, type, value->span, OPERANDS(value));
}

static const char *name_of(Parser *p, const Expr *expr) {
    return parser_type_name(p, expr->type);
}

static const Expr *cannot_convert(Parser *p, const Expr *value, const Type *type, Span span) {
    const char *advice = "";
    if (type_is_numeric(value->type) && type_is_numeric(type) && value->type->words < type->words)
        advice = ", which has more components";
    else if (type_converts_explicitly(value->type, type))
        advice = p->unit->is_glsl ? " without a constructor" : " without a cast";
    parser_report(p, DIAG_TYPE_MISMATCH, span, "cannot convert '%s' to '%s'%s", name_of(p, value),
                  parser_type_name(p, type), advice);
    return expr_poison(p, span);
}

const Expr *check_conversion(Parser *p, const Expr *value, const Type *type) {
    if (!parser_converts(p, value->type, type)) return cannot_convert(p, value, type, value->span);
    return expr_converted(p, value, type);
}

const Expr *check_condition(Parser *p, const Expr *value) {
    if (!type_is_numeric(value->type) || value->type->words == 1)
        return check_conversion(p, value, scalar_type(SCALAR_BOOL));
    parser_report(p, DIAG_TYPE_MISMATCH, value->span, "a condition must be one value, not a '%s'; use any() or all()",
                  name_of(p, value));
    return expr_poison(p, value->span);
}

const Expr *check_cast(Parser *p, const Type *type, const Expr *value, Span span) {
    parser_spend(p, type->words);
    if (!type_converts_explicitly(value->type, type)) return cannot_convert(p, value, type, span);
    if (value->kind == EXPR_LITERAL) return expr_converted(p, value, type);
    return expr_new(p, EXPR_CONVERT, type, span, OPERANDS(value));
}

static bool handles_line_up(Parser *p, const Type *type, const Exprs *values) {
    for (size_t i = 0, word = 0; i < values->count; i++) {
        const Type *given = values->items[i]->type;
        if (given->kind < TYPE_SCALAR || (!type->has_objects && given->has_objects)) return false;
        for (uint32_t k = 0; type->has_objects && k < given->words && word < type->words; k++, word++) {
            parser_spend(p, 1);
            if ((type_scalar_at(given, k) == SCALAR_HANDLE) != (type_scalar_at(type, word) == SCALAR_HANDLE))
                return false;
        }
    }
    return true;
}

const Expr *check_constructor(Parser *p, const Type *type, const Exprs *values, Span span) {
    if (type->kind == TYPE_POISON || exprs_have_poison(values)) return expr_poison(p, span);
    if (!handles_line_up(p, type, values)) {
        parser_report(p, DIAG_TYPE_MISMATCH, span, "a '%s' cannot be made of these values", parser_type_name(p, type));
        return expr_poison(p, span);
    }
    size_t given = 0;
    for (size_t i = 0; i < values->count; i++)
        given += values->items[i]->type->words;
    if (given != type->words) {
        const char *name = parser_type_name(p, type);
        const char *advice = given == 1 ? str_format(p->arena, "; to repeat one value, cast it: (%s)x", name).data : "";
        parser_report(p, DIAG_COMPONENT_COUNT, span, "a '%s' has %u component%s, but %zu %s given%s", name, type->words,
                      type->words == 1 ? "" : "s", given, given == 1 ? "is" : "are", advice);
        return expr_poison(p, span);
    }
    Expr *expr = expr_new(p, EXPR_CONSTRUCT, type, span, values->items, values->count);
    const Type *innermost = type_innermost(type);
    for (size_t i = 0; i < values->count && type_is_numeric(innermost); i++)
        if (values->items[i]->kind == EXPR_LITERAL)
            expr->operands[i] = expr_converted(p, values->items[i], scalar_type(innermost->scalar));
    return expr;
}

static bool is_pure_literal(const Expr *expr) {
    return expr->kind == EXPR_LITERAL && scalar_is_literal(expr->type->scalar);
}

static bool require_numeric(Parser *p, const Token *op, const Expr *value, bool only_integers) {
    if (is_poison(value)) return false;
    if (type_is_numeric(value->type) && !(only_integers && scalar_is_float(value->type->scalar))) return true;
    parser_report(p, DIAG_BAD_OPERAND, op->span, "'%.*s' works on %s, not on a '%s'%s", STR_ARG(op->text),
                  only_integers ? "integers" : "numbers", name_of(p, value),
                  op->kind == '^' ? "; for a power, use pow()" : "");
    return false;
}

static Scalar promoted(Scalar scalar) {
    return scalar == SCALAR_BOOL ? SCALAR_INT : scalar_concrete(scalar);
}

static int opposite_order(int op) {
    switch (op) {
    case '<': return TOKEN_GREATER_EQUAL;
    case '>': return TOKEN_LESS_EQUAL;
    case TOKEN_LESS_EQUAL: return '>';
    case TOKEN_GREATER_EQUAL: return '<';
    default: return 0;
    }
}

const Expr *check_unary(Parser *p, const Token *op, const Expr *value) {
    Span span = span_join(op->span, value->span);
    if (!require_numeric(p, op, value, op->kind == '~')) return expr_poison(p, span);
    if (is_pure_literal(value) && (op->kind == '-' || op->kind == '+')) {
        // An integer has no negative zero.
        bool stays = op->kind == '+' || (value->type->scalar == SCALAR_LITERAL_INT && value->number == 0);
        return expr_literal(p, value->type->scalar, stays ? value->number : -value->number, span);
    }
    // FXC reads !(a < b) as a >= b, which differs for NaN.
    if (op->kind == '!' && value->kind == EXPR_BINARY && opposite_order(value->op)) {
        Expr *opposite = expr_new(p, EXPR_BINARY, value->type, span, value->operands, 2);
        opposite->op = opposite_order(value->op);
        return opposite;
    }
    const Type *type = type_with_scalar(value->type, op->kind == '!' ? SCALAR_BOOL : promoted(value->type->scalar));
    value = expr_converted(p, value, type);
    Expr *expr = expr_new(p, EXPR_UNARY, type, span, OPERANDS(value));
    expr->op = op->kind;
    return expr;
}

static bool is_comparison(int op) {
    return op == '<' || op == '>' || op == TOKEN_LESS_EQUAL || op == TOKEN_GREATER_EQUAL || op == TOKEN_EQUAL ||
           op == TOKEN_NOT_EQUAL;
}

static const Type *common_shape(Parser *p, Span span, const Type *a, const Type *b) {
    const Type *shape = type_common_shape(a, b);
    if (!shape)
        parser_report(p, DIAG_TYPE_MISMATCH, span, "a '%s' and a '%s' cannot be combined component by component%s",
                      parser_type_name(p, a), parser_type_name(p, b),
                      span.source && str_starts_with(span_text(span), "*") ? "; for a matrix product, use mul()" : "");
    return shape;
}

// The type that both operands of `op` are converted to; NULL after an error.
static const Type *operation_type(Parser *p, const Token *token, int op, const Expr *left, const Expr *right) {
    bool is_shift = op == TOKEN_SHL || op == TOKEN_SHR, is_bitwise = op == '&' || op == '|' || op == '^';
    if (is_poison(right) || !require_numeric(p, token, left, is_shift || is_bitwise) ||
        !require_numeric(p, token, right, is_shift || is_bitwise))
        return NULL;
    const Type *shape = common_shape(p, token->span, left->type, right->type);
    if (!shape) return NULL;
    if (op == TOKEN_AND || op == TOKEN_OR) return type_with_scalar(shape, SCALAR_BOOL);
    Scalar scalar = is_shift ? left->type->scalar : MAX(left->type->scalar, right->type->scalar);
    if (op == '%') scalar = MIN(scalar, SCALAR_FLOAT);
    return type_with_scalar(shape, is_bitwise ? scalar_concrete(scalar) : promoted(scalar));
}

// FXC does arithmetic on literals in 64 bits.
static const Expr *fold_literals(Parser *p, int op, const Expr *left, const Expr *right, Span span) {
    Scalar scalar = MAX(left->type->scalar, right->type->scalar);
    double a = left->number, b = right->number, result;
    switch (op) {
    case '+': result = a + b; break;
    case '-': result = a - b; break;
    case '*': result = a * b; break;
    case '/': result = a / b; break;
    default: return NULL;
    }
    if (scalar == SCALAR_LITERAL_FLOAT) return expr_literal(p, scalar, result, span);
    // Below the least int, it saturates.
    if (result < INT32_MIN && op != '/') result = INT32_MIN;
    return fabs(result) < 0x1p53 ? expr_literal(p, scalar, (double)(int64_t)result, span) : NULL;
}

const Expr *check_binary(Parser *p, const Token *op, const Expr *left, const Expr *right) {
    Span span = span_join(left->span, right->span);
    const Expr *folded =
        is_pure_literal(left) && is_pure_literal(right) ? fold_literals(p, op->kind, left, right, span) : NULL;
    if (folded) return folded;
    bool left_decides = op->kind == TOKEN_SHR || is_pure_literal(right);
    if (left_decides && left->type->scalar == SCALAR_LITERAL_INT && left->number > INT32_MAX)
        left = expr_converted(p, left, scalar_type(SCALAR_UINT));
    const Type *type = operation_type(p, op, op->kind, left, right);
    if (!type) return expr_poison(p, span);
    left = expr_converted(p, left, type);
    right = expr_converted(p, right, type);
    Expr *expr = expr_new(p, EXPR_BINARY, is_comparison(op->kind) ? type_with_scalar(type, SCALAR_BOOL) : type, span,
                          OPERANDS(left, right));
    expr->op = op->kind;
    return expr;
}

// As a target, a cast only narrows: what is written takes the scalar of the variable, not that of the cast.
static bool is_narrowing_cast(const Expr *expr) {
    if (expr->kind != EXPR_CONVERT) return false;
    const Type *from = expr->operands[0]->type, *to = expr->type;
    if (from->kind == TYPE_STRUCT && to->kind == TYPE_STRUCT)
        return types_equal(from, to) || (from->structure->base && types_equal(from->structure->base, to));
    if (from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY)
        return types_equal(type_innermost(from), type_innermost(to));
    return type_is_numeric(from) && type_is_numeric(to) && to->words <= from->words;
}

static bool selects_part(const Expr *expr) {
    return expr->kind == EXPR_MEMBER || expr->kind == EXPR_SWIZZLE || expr->kind == EXPR_INDEX ||
           is_narrowing_cast(expr);
}

Variable *expr_root_variable(const Expr *expr) {
    while (selects_part(expr))
        expr = expr->operands[0];
    return expr->kind == EXPR_VARIABLE ? expr->variable : NULL;
}

static bool repeats_a_component(const Expr *swizzle) {
    unsigned seen = 0;
    for (uint32_t i = 0; i < swizzle->type->words; i++)
        seen |= 1u << swizzle->picks[i];
    return (uint32_t)__builtin_popcount(seen) != swizzle->type->words;
}

static const char *why_not_writable(Parser *p, const Expr *part) {
    uint32_t written = part->type->words;
    for (; selects_part(part); part = part->operands[0])
        if (part->kind == EXPR_SWIZZLE && repeats_a_component(part)) return "a swizzle that repeats a component";
    if (part->kind == EXPR_ELEMENT) {
        const ObjectInfo *object = part->operands[0]->type->object;
        if (object->is_writable && (object->kind & (OBJECT_IMAGE | OBJECT_TYPED_BUFFER)) && written < part->type->words)
            return "a part of a texel; write all its components at once";
        return object->is_writable ? NULL : str_format(p->arena, "a '%s', which is read-only", object->name).data;
    }
    if (part->kind != EXPR_VARIABLE) return "this value, which is not a variable";
    if (p->unit->is_glsl && part->variable->kind >= VARIABLE_UNIFORM &&
        (part->variable->modifiers & (MODIFIER_UNIFORM | MODIFIER_IN)))
        return str_format(p->arena, "'%.*s', which is an input of the stage", STR_ARG(part->variable->name)).data;
    if (part->variable->modifiers & MODIFIER_CONST)
        return str_format(p->arena, "'%.*s', which is const", STR_ARG(part->variable->name)).data;
    part->variable->is_written = true;
    return NULL;
}

bool check_writable(Parser *p, const Expr *target) {
    if (is_poison(target)) return false;
    const char *cause = why_not_writable(p, target);
    // A #define is not at fault for being assigned to.
    const Trail *trail = target->span.trail;
    bool is_macro = target->kind == EXPR_LITERAL && trail && trail->kind == TRAIL_MACRO;
    if (cause) parser_report(p, DIAG_NOT_ASSIGNABLE, is_macro ? trail->at : target->span, "cannot write to %s", cause);
    return !cause;
}

static int operator_of_assignment(int kind) {
    switch (kind) {
    case TOKEN_INCREMENT:
    case TOKEN_ADD_ASSIGN: return '+';
    case TOKEN_DECREMENT:
    case TOKEN_SUB_ASSIGN: return '-';
    case TOKEN_MUL_ASSIGN: return '*';
    case TOKEN_DIV_ASSIGN: return '/';
    case TOKEN_MOD_ASSIGN: return '%';
    case TOKEN_AND_ASSIGN: return '&';
    case TOKEN_OR_ASSIGN: return '|';
    case TOKEN_XOR_ASSIGN: return '^';
    case TOKEN_SHL_ASSIGN: return TOKEN_SHL;
    case TOKEN_SHR_ASSIGN: return TOKEN_SHR;
    default: return 0;
    }
}

static const Expr *assignment(Parser *p, ExprKind kind, const Token *token, const Expr *target, const Expr *value) {
    Span span = span_join(target->span, value->span);
    if (!check_writable(p, target)) return expr_poison(p, span);
    int op = operator_of_assignment(token->kind);
    const Type *type = op ? operation_type(p, token, op, target, value) : target->type;
    if (!type) return expr_poison(p, span);
    value = op ? expr_converted(p, value, type) : check_conversion(p, value, type);
    if (!parser_converts(p, type, target->type)) return cannot_convert(p, value, target->type, value->span);
    Expr *expr = expr_new(p, kind, target->type, span, OPERANDS(target, value));
    expr->op = op;
    return expr;
}

const Expr *check_assignment(Parser *p, const Token *op, const Expr *target, const Expr *value) {
    return assignment(p, EXPR_ASSIGN, op, target, value);
}

const Expr *check_increment(Parser *p, const Token *op, const Expr *target, bool is_postfix) {
    return assignment(p, is_postfix ? EXPR_POSTFIX : EXPR_ASSIGN, op, target,
                      expr_literal(p, SCALAR_LITERAL_INT, 1, op->span));
}

const Expr *check_select(Parser *p, const Expr *condition, const Expr *if_true, const Expr *if_false) {
    Span span = span_join(condition->span, if_false->span);
    if (is_poison(condition) || is_poison(if_true) || is_poison(if_false)) return expr_poison(p, span);
    const Type *type = if_true->type;
    if (type_is_numeric(type) && type_is_numeric(if_false->type) && type_is_numeric(condition->type)) {
        const Type *shape = common_shape(p, span, type, if_false->type);
        if (shape && condition->type->words > 1 && condition->type->words < shape->words) {
            parser_report(p, DIAG_TYPE_MISMATCH, condition->span,
                          "a condition of %u components cannot choose between values of %u", condition->type->words,
                          shape->words);
            return expr_poison(p, span);
        }
        if (shape) shape = common_shape(p, span, shape, condition->type);
        if (!shape) return expr_poison(p, span);
        type = type_with_scalar(shape, scalar_concrete(MAX(type->scalar, if_false->type->scalar)));
        condition = expr_converted(
            p, condition, type_with_scalar(condition->type->words > 1 ? shape : scalar_type(SCALAR_BOOL), SCALAR_BOOL));
    } else {
        condition = check_condition(p, condition);
    }
    if_true = check_conversion(p, if_true, type);
    if_false = check_conversion(p, if_false, type);
    return expr_new(p, EXPR_SELECT, type, span, OPERANDS(condition, if_true, if_false));
}

// Each returns the number of components, or 0 if `text` is no swizzle of `type`.
static uint32_t read_vector_swizzle(Str text, uint32_t width, uint8_t picks[4]) {
    const char *letters = strchr("xyzw", text.data[0]) ? "xyzw" : "rgba";
    if (text.length > 4) return 0;
    for (size_t i = 0; i < text.length; i++) {
        const char *letter = strchr(letters, text.data[i]);
        if (!letter || letter - letters >= width) return 0;
        picks[i] = letter - letters;
    }
    return text.length;
}

static uint32_t read_matrix_swizzle(Str text, const Type *type, uint8_t picks[4]) {
    bool from_zero = text.length > 1 && text.data[1] == 'm';
    size_t step = from_zero ? 4 : 3, count = text.length / step;
    if (text.length % step || count > 4) return 0;
    for (size_t i = 0; i < count; i++) {
        const char *part = text.data + i * step;
        unsigned first = from_zero ? '0' : '1', row = part[step - 2] - first, column = part[step - 1] - first;
        if (part[0] != '_' || (from_zero && part[1] != 'm') || row >= type->rows || column >= type->columns) return 0;
        picks[i] = row * type->columns + column;
    }
    return count;
}

static const Expr *check_swizzle(Parser *p, const Expr *base, const Token *name, Span span) {
    const Type *type = base->type;
    uint8_t picks[4] = {0};
    uint32_t count = type->kind == TYPE_MATRIX ? read_matrix_swizzle(name->text, type, picks)
                                               : read_vector_swizzle(name->text, type->columns, picks);
    if (!count) {
        Str components =
            type->kind == TYPE_MATRIX
                ? str_format(p->arena, "_m00 to _m%u%u", type->rows - 1, type->columns - 1)
                : str_format(p->arena, "'%.*s' or '%.*s'", (int)type->columns, "xyzw", (int)type->columns, "rgba");
        parser_report(p, DIAG_NO_SUCH_MEMBER, name->span, "a '%s' has no '%.*s'; a swizzle takes up to four of %s",
                      name_of(p, base), STR_ARG(name->text), components.data);
        return expr_poison(p, span);
    }
    base = expr_converted(p, base, type_with_scalar(type, scalar_concrete(type->scalar)));
    Expr *expr = expr_new(p, EXPR_SWIZZLE, components_type(base->type->scalar, count), span, OPERANDS(base));
    memcpy(expr->picks, picks, sizeof picks);
    return expr;
}

const Expr *check_member(Parser *p, const Expr *base, const Token *name) {
    Span span = span_join(base->span, name->span);
    const Type *type = base->type;
    if (type_is_numeric(type)) return check_swizzle(p, base, name, span);
    if (type->kind == TYPE_ARRAY && str_is(name->text, "Length"))
        return expr_literal(p, SCALAR_UINT, type->length, span);
    if (type->kind == TYPE_OBJECT && type->object->axes && type->element && !type->object->is_cube &&
        type->object->kind != OBJECT_STREAM && str_is(name->text, "Length"))
        return check_object_length(p, base, span);
    Variable *member = type->kind == TYPE_STRUCT ? struct_member_named(type, name->text) : NULL;
    if (member) {
        Expr *expr = expr_new(p, EXPR_MEMBER, member->type, span, OPERANDS(base));
        expr->variable = member;
        return expr;
    }
    if (is_poison(base) || (type->kind == TYPE_STRUCT && type->structure->is_damaged)) return expr_poison(p, span);
    Diagnostic *diagnostic = parser_report(p, DIAG_NO_SUCH_MEMBER, name->span, "'%s' has no member '%.*s'",
                                           name_of(p, base), STR_ARG(name->text));
    Suggestion suggestion = {.word = name->text};
    for (size_t i = 0; diagnostic && type->kind == TYPE_STRUCT && i < type->structure->members.count; i++)
        suggestion_offer(&suggestion, type->structure->members.items[i]->name);
    diag_suggest(p->diags, diagnostic, &suggestion);
    return expr_poison(p, span);
}

const Expr *check_subscript(Parser *p, const Expr *index, const Type *indexed, uint32_t count) {
    if (index->type->kind != TYPE_VECTOR || index->type->words <= count || p->unit->is_glsl)
        return check_conversion(p, index, components_type(SCALAR_INT, count));
    parser_report(p, DIAG_BAD_INDEX, index->span, "a '%s' cannot index a '%s'; take its .%.*s", name_of(p, index),
                  parser_type_name(p, indexed), (int)count, "xyz");
    return expr_poison(p, index->span);
}

const Expr *check_index(Parser *p, const Expr *base, const Expr *index, Span span) {
    const Type *type = base->type, *element = type->element;
    if (is_poison(base) || is_poison(index)) return expr_poison(p, span);
    if (type->kind == TYPE_OBJECT) return check_element(p, base, index, NULL, span);
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_MATRIX && type->kind != TYPE_VECTOR) {
        parser_report(p, DIAG_BAD_INDEX, span, "a '%s' cannot be indexed", name_of(p, base));
        return expr_poison(p, span);
    }
    uint32_t length = type->length;
    if (type->kind != TYPE_ARRAY) {
        length = type->kind == TYPE_MATRIX ? type->rows : type->columns;
        element = type->kind == TYPE_MATRIX ? vector_type(type->scalar, type->columns) : scalar_type(type->scalar);
    }
    if (type->kind != TYPE_ARRAY && index->kind == EXPR_LITERAL && (index->number <= -1 || index->number >= length)) {
        parser_report(p, DIAG_BAD_INDEX, index->span, OUTSIDE_INDEX_MESSAGE, index->number, name_of(p, base),
                      length - 1);
        return expr_poison(p, span);
    }
    index = check_subscript(p, index, type, 1);
    return expr_new(p, EXPR_INDEX, element, span, OPERANDS(base, index));
}

bool check_constant_integer(Parser *p, const Expr *expr, const char *what, int32_t *value) {
    const Expr *converted = check_conversion(p, expr, scalar_type(SCALAR_INT));
    if (is_poison(converted)) return false;
    Evaluation evaluation = parser_evaluate(p, converted);
    if (evaluation.is_constant) {
        *value = evaluation.word.i;
        return true;
    }
    if (evaluation.is_too_large) {
        parser_report(p, DIAG_LIMIT, expr->span,
                      "%s takes more than %d operations to compute, or is nested more than %d deep", what,
                      LIMIT_IR_INSTRUCTIONS, LIMIT_INLINED_DEPTH);
        return false;
    }
    const Variable *variable = expr_root_variable(expr);
    if (variable && variable->initializer && is_poison(variable->initializer)) return false;
    bool lacks_static = variable && variable->kind == VARIABLE_UNIFORM && variable->initializer;
    parser_report(p, DIAG_NOT_CONSTANT, expr->span, "%s must be a constant%s", what,
                  lacks_static ? "; a global is one only if it is 'static const'" : "");
    return false;
}
