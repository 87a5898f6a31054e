// What the parser, the checker and the lowering hand over to where a unit `is_glsl`.
//
// The tree is HLSL's. A GLSL matrix is the HLSL matrix whose rows are its columns, so constructors and indices need no
// change, products swap their operands, and a uniform is transposed as it is read. A stage's inputs and outputs are
// static globals that have MODIFIER_IN or MODIFIER_OUT.
#pragma once

#include "hlsl/check.h"

// The `op` of an EXPR_GLSL.
enum {
    GLSL_BRANCH, // (condition, if true, if false), of which only one is run
    GLSL_EQUAL,  // (left, right), compared as wholes
    GLSL_MATRIX, // (a scalar for the diagonal, or a matrix for the corner of an identity)
};

static inline bool glsl_is_librarys(const Parser *p, Span span) {
    return p->unit->is_glsl && is_librarys(span);
}

// glsl_names.c
void glsl_add_built_ins(HlslUnit *unit);
const char *glsl_type_name(Arena *arena, const Type *type);
// Reports a name that GLSL has and Penumbra lacks; false for any other.
bool glsl_report_unsupported(Parser *p, const Token *name);

// glsl_declaration.c
// Reads a uniform, an input or an output; false, having read nothing, at any other declaration.
bool glsl_parse_interface(Parser *p);
// At the '(' of `while (bool more = ...)`, reports it and is lost.
void glsl_refuse_declared_condition(Parser *p);

// glsl_expression.c
bool glsl_converts(const Type *from, const Type *to);
const Expr *glsl_unary(Parser *p, const Token *op, const Expr *value);
const Expr *glsl_binary(Parser *p, const Token *op, const Expr *left, const Expr *right);
const Expr *glsl_assignment(Parser *p, const Token *op, const Expr *target, const Expr *value);
const Expr *glsl_select(Parser *p, const Expr *condition, const Expr *if_true, const Expr *if_false);
const Expr *glsl_constructor(Parser *p, const Type *type, const Exprs *values, Span span);
// What follows the '.' after `base`.
const Expr *glsl_parse_selection(Parser *p, const Expr *base);

// glsl_function.c
void glsl_add_functions(HlslUnit *unit);
const Expr *glsl_call_built_in(Parser *p, const Name *name, const Call *call);

// The two questions about types whose answers depend on the language.
static inline bool parser_converts(Parser *p, const Type *from, const Type *to) {
    parser_spend(p, from != to && from->words == to->words ? 1 + to->words : 1);
    return p->unit->is_glsl ? glsl_converts(from, to) : type_converts_implicitly(from, to);
}

static inline const char *parser_type_name(Parser *p, const Type *type) {
    return p->unit->is_glsl ? glsl_type_name(p->arena, type) : type_name(p->arena, type);
}
