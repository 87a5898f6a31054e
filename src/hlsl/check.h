// Builds expressions by HLSL's rules of types. Where an operand is poison the result is too, and nothing is said.
#pragma once

#include "hlsl/parser.h"

static inline bool is_poison(const Expr *expr) {
    return expr->type->kind == TYPE_POISON;
}

// check_expression.c
Expr *expr_new(Parser *p, ExprKind kind, const Type *type, Span span, const Expr *const *operands, size_t count);
const Expr *expr_poison(Parser *p, Span span);
const Expr *expr_literal(Parser *p, Scalar scalar, double number, Span span);
const Expr *expr_variable(Parser *p, Variable *variable, Span span);
// For types that are known to convert.
const Expr *expr_converted(Parser *p, const Expr *value, const Type *type);
bool exprs_have_poison(const Exprs *exprs);

const Expr *check_conversion(Parser *p, const Expr *value, const Type *type);
const Expr *check_condition(Parser *p, const Expr *value);
const Expr *check_cast(Parser *p, const Type *type, const Expr *value, Span span);
const Expr *check_constructor(Parser *p, const Type *type, const Exprs *values, Span span);
const Expr *check_unary(Parser *p, const Token *op, const Expr *value);
const Expr *check_binary(Parser *p, const Token *op, const Expr *left, const Expr *right);
const Expr *check_assignment(Parser *p, const Token *op, const Expr *target, const Expr *value);
const Expr *check_increment(Parser *p, const Token *op, const Expr *target, bool is_postfix);
const Expr *check_select(Parser *p, const Expr *condition, const Expr *if_true, const Expr *if_false);
const Expr *check_member(Parser *p, const Expr *base, const Token *name);
const Expr *check_index(Parser *p, const Expr *base, const Expr *index, Span span);
// As `count` ints. Unlike other values, an index is not cut down.
const Expr *check_subscript(Parser *p, const Expr *index, const Type *indexed, uint32_t count);
// Notes that `target` is written, or reports why it cannot be.
bool check_writable(Parser *p, const Expr *target);
// The variable that `expr` is a part of; NULL if it is part of an object's contents, or of no variable.
Variable *expr_root_variable(const Expr *expr);
// `what` names the value in the message, such as "the length of an array".
bool check_constant_integer(Parser *p, const Expr *expr, const char *what, int32_t *value);

// check_call.c
typedef struct Call {
    const Token *name;
    Exprs arguments;
    Span span;
} Call;

const Expr *check_call(Parser *p, const Call *call, const Namespace *space);
const Expr *check_method_call(Parser *p, const Expr *object, const Call *call);
const Expr *check_argument_count(Parser *p, const Call *call, size_t least, size_t most);
// An argument as `type`, or poison and a message.
const Expr *check_argument(Parser *p, const Call *call, size_t index, const Type *type);
const Expr *check_output_argument(Parser *p, const Call *call, size_t index, const Type *type);

// check_intrinsic.c
const Expr *check_intrinsic(Parser *p, const Intrinsic *intrinsic, const Call *call);

// check_method.c
const Expr *check_object_method(Parser *p, const Expr *object, const Call *call);
const Expr *check_object_length(Parser *p, const Expr *object, Span span);
// tex2D, InterlockedAdd and their kin.
const Expr *check_object_function(Parser *p, const Method *first, const Call *call);
// `object[coordinates]`; with a `level`, `object.mips[level][coordinates]` or `object.sample[level][coordinates]`.
const Expr *check_element(Parser *p, const Expr *object, const Expr *coordinates, const Expr *level, Span span);
