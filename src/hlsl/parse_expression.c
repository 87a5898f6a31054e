// Expressions, by precedence climbing.
#include "hlsl/check.h"
#include "hlsl/glsl_dialect.h"
#include "hlsl/index.h"

#include <math.h>

static const Expr *parse_unary(Parser *p);

static unsigned digit_value(char c) {
    c = ascii_lower(c);
    if (c >= '0' && c <= '9') return c - '0';
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : UINT8_MAX;
}

static bool read_integer(Str text, Scalar *scalar, double *number) {
    bool is_hex = str_starts_with_nocase(text, "0x");
    unsigned base = is_hex ? 16 : text.data[0] == '0' ? 8 : 10;
    size_t i = is_hex ? 2 : 0, first = i;
    uint64_t value = 0;
    for (; i < text.length && digit_value(text.data[i]) < base; i++)
        value = value * base + digit_value(text.data[i]);
    if (i == first) return false;
    *scalar = SCALAR_LITERAL_INT;
    for (; i < text.length; i++) {
        char suffix = ascii_lower(text.data[i]);
        if (suffix != 'u' && suffix != 'l') return false;
        if (*scalar != SCALAR_UINT) *scalar = suffix == 'u' ? SCALAR_UINT : SCALAR_INT;
    }
    *number = *scalar == SCALAR_LITERAL_INT && value < 1ull << 53 ? (double)value : (uint32_t)value;
    // Without a suffix, a decimal number is signed even if it needs all 32 bits.
    if (base == 10 && *scalar == SCALAR_LITERAL_INT && value <= UINT32_MAX) *number = (int32_t)value;
    return true;
}

static bool read_float(Str text, Scalar *scalar, double *number) {
    if (str_is(text, "1.#INF")) {
        *scalar = SCALAR_FLOAT;
        *number = INFINITY;
        return true;
    }
    switch (ascii_lower(text.data[text.length - 1])) {
    case 'f': *scalar = SCALAR_FLOAT; break;
    case 'h': *scalar = SCALAR_HALF; break;
    case 'l': *scalar = SCALAR_DOUBLE; break;
    default: *scalar = SCALAR_LITERAL_FLOAT;
    }
    return str_to_double(str_slice(text, 0, text.length - (*scalar != SCALAR_LITERAL_FLOAT)), number);
}

static const Expr *parse_number(Parser *p) {
    const Token *token = advance(p);
    Scalar scalar;
    double number;
    if (read_integer(token->text, &scalar, &number) || read_float(token->text, &scalar, &number))
        return expr_literal(p, scalar, number, token->span);
    parser_report(p, DIAG_HLSL_SYNTAX, token->span, "'%.*s' is not a number", STR_ARG(token->text));
    return expr_poison(p, token->span);
}

// arguments: "(" [assignment ("," assignment)*] ")"
static Exprs parse_arguments(Parser *p) {
    Exprs arguments = {0};
    if (!parser_expect(p, '(') || take(p, ')')) return arguments;
    do {
        const Expr *argument = parse_assignment(p);
        PUSH(p->arena, arguments, argument);
    } while (take(p, ','));
    parser_expect(p, ')');
    return arguments;
}

static Call parse_call(Parser *p, const Token *name) {
    Call call = {.name = name, .arguments = parse_arguments(p)};
    call.span = span_since(p, name);
    return call;
}

// constructor: type arguments
static const Expr *parse_constructor(Parser *p) {
    const Token *first = p->token;
    unsigned modifiers = 0;
    const Type *type = parse_type(p, &modifiers);
    Exprs values = parse_arguments(p);
    Span span = span_since(p, first);
    if (p->unit->is_glsl) return glsl_constructor(p, type, &values, span);
    if (type_is_numeric(type) || type->kind == TYPE_POISON) return check_constructor(p, type, &values, span);
    parser_report(p, DIAG_TYPE_MISMATCH, span, "'%s' has no constructor: only scalars, vectors and matrices do",
                  type_name(p->arena, type));
    return expr_poison(p, span);
}

static const Expr *parse_variable(Parser *p, const Name *name, const Namespace *space) {
    const Symbol *symbol = scope_find(p, name, SYMBOL_VARIABLE, space);
    const Token *token = advance(p);
    Variable *self = p->function ? p->function->self : NULL;
    if (self && (!symbol || symbol->space) && (!space || space->structure)) {
        if (str_is(token->text, "this")) return expr_variable(p, self, token->span);
        const Variable *member = struct_member_named(self->type, token->text);
        if (member) {
            index_mention(p, (Mention){token, .variable = member});
            return check_member(p, expr_variable(p, self, token->span), token);
        }
    }
    if (symbol) index_mention(p, (Mention){token, .variable = symbol->variable});
    if (symbol) return expr_variable(p, symbol->variable, token->span);
    scope_report_missing(p, token, SYMBOL_VARIABLE);
    return expr_poison(p, token->span);
}

static const Expr *parse_named(Parser *p) {
    Keyword keyword = keyword_here(p);
    if (keyword == KEYWORD_TRUE || keyword == KEYWORD_FALSE)
        return expr_literal(p, SCALAR_BOOL, keyword == KEYWORD_TRUE, advance(p)->span);
    const Token *after_type = parser_after_type_name(p);
    bool is_function = p->name && scope_find(p, p->name, SYMBOL_FUNCTION, NULL);
    // GLSL's texture() is a type here.
    if (after_type && after_type->kind == '(' && p->name && p->name->object && !p->unit->is_glsl &&
        !name_is_declared(p->name))
        is_function = true;
    if (!p->unit->is_glsl && str_is(p->token->text, "new") && peek(p, 1)->kind == TOKEN_NAME && !p->is_lost) {
        parser_report(p, DIAG_HLSL_SYNTAX, advance(p)->span, "HLSL has no 'new'; leave it out");
        return parse_unary(p);
    }
    if (after_type && !is_function &&
        (after_type->kind == '(' || after_type->kind == (p->unit->is_glsl ? '[' : '<') || keyword == KEYWORD_UNSIGNED))
        return parse_constructor(p);
    const Namespace *space = parse_qualifier(p);
    bool is_misused = p->name && (after_type || p->name->keyword) && !p->name->was_missed && !is_function;
    if (!looking_at(p, TOKEN_NAME) || is_misused) {
        parser_expected(p, "an expression");
        return expr_poison(p, p->token->span);
    }
    if (peek(p, 1)->kind != '(') return parse_variable(p, p->name, space);
    Call call = parse_call(p, advance(p));
    const Expr *expr = check_call(p, &call, space);
    index_call(p, call.name, space, expr);
    return expr;
}

static bool has_effect(const Expr *expr) {
    return expr->kind == EXPR_ASSIGN || expr->kind == EXPR_POSTFIX || expr->kind == EXPR_CALL ||
           expr->kind == EXPR_COMMA || expr->type->kind <= TYPE_VOID;
}

static void warn_of_dropped_values(Parser *p, const Expr *expr, Span span) {
    uint32_t words = expr->operands[1]->type->words;
    for (const Expr *rest = expr; rest->kind == EXPR_COMMA; rest = rest->operands[0]) {
        const Expr *dropped =
            rest->operands[0]->kind == EXPR_COMMA ? rest->operands[0]->operands[1] : rest->operands[0];
        if (has_effect(dropped)) return;
        words += dropped->type->words;
    }
    const char *meant = words >= 2 && words <= 4 ? parser_type_name(p, vector_type(SCALAR_FLOAT, words)) : "a name";
    parser_report(p, DIAG_COMMA_EXPRESSION, span,
                  "only the last of these values is used; is %s missing before the '('?", meant);
}

// primary: number | string | "(" expression ")" | constructor | name | name arguments
static const Expr *parse_primary(Parser *p) {
    const Token *first = p->token;
    if (looking_at(p, TOKEN_NUMBER)) return parse_number(p);
    if (take(p, TOKEN_STRING)) {
        Expr *expr = expr_new(p, EXPR_STRING, &string_type, first->span, NULL, 0);
        expr->text = str_slice(first->text, 1, MAX(first->text.length, (size_t)2) - 1);
        return expr;
    }
    if (!take(p, '(')) return parse_named(p);
    const Expr *expr = parse_expression(p);
    parser_expect(p, ')');
    if (expr->kind == EXPR_COMMA && !is_poison(expr)) warn_of_dropped_values(p, expr, span_since(p, first));
    return expr;
}

static const Expr *parse_subscript(Parser *p) {
    parser_expect(p, '[');
    const Expr *index = parse_expression(p);
    parser_expect(p, ']');
    return index;
}

static const Expr *parse_selection(Parser *p, const Expr *base, const Token *first) {
    if (!looking_at(p, TOKEN_NAME)) {
        parser_expected(p, "the name of a member");
        return expr_poison(p, base->span);
    }
    if (p->unit->is_glsl) return glsl_parse_selection(p, base);
    const Token *name = advance(p);
    if (looking_at(p, '(')) {
        Call call = parse_call(p, name);
        call.span = span_since(p, first);
        return check_method_call(p, base, &call);
    }
    if ((type_is_object(base->type, OBJECT_TEXTURE) && str_is(name->text, "mips")) ||
        (type_is_object(base->type, OBJECT_MULTISAMPLED) && str_is(name->text, "sample"))) {
        const Expr *level = parse_subscript(p), *coordinates = parse_subscript(p);
        return check_element(p, base, coordinates, level, span_since(p, first));
    }
    return check_member(p, base, name);
}

// postfix: primary ("[" expression "]" | "." name [arguments] | "++" | "--")*
static const Expr *parse_postfix(Parser *p) {
    const Token *first = p->token;
    const Expr *expr = parse_primary(p);
    while (parser_may_go_on(p)) {
        if (looking_at(p, '[')) {
            const Expr *index = parse_subscript(p);
            expr = check_index(p, expr, index, span_since(p, first));
        } else if (take(p, '.')) {
            const Token *name = p->token;
            const Expr *base = expr;
            expr = parse_selection(p, base, first);
            index_selection(p, name, base, expr);
        } else if (looking_at(p, TOKEN_INCREMENT) || looking_at(p, TOKEN_DECREMENT)) {
            expr = check_increment(p, advance(p), expr, true);
        } else {
            break;
        }
    }
    return expr;
}

// Whether the '(' here opens a cast rather than an expression, which may itself start with a constructor.
static bool at_cast(Parser *p) {
    const Token *open = advance(p);
    const Token *after = parser_at_modifier(p) ? open : parser_after_type_name(p);
    if (after && after->kind == '<') {
        for (; after->kind != '>' && after->kind != ')' && after->kind != TOKEN_END; after++)
            parser_spend(p, 1);
        after += after->kind == '>';
    }
    parser_seek(p, open);
    return after && (after == open || after->kind == ')' || after->kind == '[' || after->kind == TOKEN_NAME);
}

// cast: "(" type array-suffix ")" unary
static const Expr *parse_cast(Parser *p) {
    const Token *first = advance(p);
    unsigned modifiers = 0;
    const Type *type = parse_type(p, &modifiers);
    type = parse_array_suffix(p, type);
    parser_expect(p, ')');
    const Expr *value = parse_unary(p);
    if (type->kind != TYPE_ARRAY || type->length) return check_cast(p, type, value, span_since(p, first));
    parser_report(p, DIAG_TYPE_MISMATCH, span_since(p, first), "a cast to an array needs its length");
    return expr_poison(p, first->span);
}

// unary: ("+" | "-" | "!" | "~" | "++" | "--") unary | cast | postfix
static const Expr *parse_unary(Parser *p) {
    const Token *op = p->token;
    if (!parser_descend(p, WEIGHT_NESTING)) return expr_poison(p, op->span);
    const Expr *expr;
    if (take(p, '+') || take(p, '-') || take(p, '!') || take(p, '~'))
        expr = (p->unit->is_glsl ? glsl_unary : check_unary)(p, op, parse_unary(p));
    else if (take(p, TOKEN_INCREMENT) || take(p, TOKEN_DECREMENT))
        expr = check_increment(p, op, parse_unary(p), false);
    else
        expr = looking_at(p, '(') && !p->unit->is_glsl && at_cast(p) ? parse_cast(p) : parse_postfix(p);
    p->depth -= WEIGHT_NESTING;
    return expr;
}

// binary: unary (operator unary)*
static const Expr *parse_binary(Parser *p, int least) {
    const Expr *left = parse_unary(p);
    while (!p->is_lost && binary_precedence(p->token->kind) >= least) {
        const Token *op = advance(p);
        left = (p->unit->is_glsl ? glsl_binary : check_binary)(p, op, left,
                                                               parse_binary(p, binary_precedence(op->kind) + 1));
    }
    return left;
}

const Expr *parse_template_argument(Parser *p) {
    return parse_binary(p, PRECEDENCE_SUM);
}

static bool is_assignment(int kind) {
    return kind == '=' || kind == TOKEN_SHL_ASSIGN || kind == TOKEN_SHR_ASSIGN ||
           (kind >= TOKEN_ADD_ASSIGN && kind <= TOKEN_XOR_ASSIGN);
}

// assignment: binary ["?" expression ":" assignment | assignment-operator assignment]
const Expr *parse_assignment(Parser *p) {
    const Expr *expr = parse_binary(p, PRECEDENCE_LOWEST);
    const Token *op = p->token;
    if ((op->kind != '?' && !is_assignment(op->kind)) || !parser_descend(p, WEIGHT_LINK)) return expr;
    advance(p);
    if (op->kind == '?') {
        const Expr *if_true = parse_expression(p);
        parser_expect(p, ':');
        expr = (p->unit->is_glsl ? glsl_select : check_select)(p, expr, if_true, parse_assignment(p));
    } else {
        expr = (p->unit->is_glsl ? glsl_assignment : check_assignment)(p, op, expr, parse_assignment(p));
    }
    p->depth -= WEIGHT_LINK;
    return expr;
}

// expression: assignment ("," assignment)*
const Expr *parse_expression(Parser *p) {
    const Expr *expr = parse_assignment(p);
    while (take(p, ',')) {
        const Expr *operands[] = {expr, parse_assignment(p)};
        const Type *type = operands[1]->type;
        if (type_is_numeric(type))
            operands[1] = expr_converted(p, operands[1], type_with_scalar(type, scalar_concrete(type->scalar)));
        expr = expr_new(p, EXPR_COMMA, operands[1]->type, span_join(expr->span, operands[1]->span), operands, 2);
    }
    return expr;
}

// list: "{" [(list | assignment) ("," (list | assignment))* [","]] "}". Inner braces mean nothing.
static void parse_list(Parser *p, Exprs *values) {
    if (!parser_descend(p, WEIGHT_NESTING)) return;
    advance(p);
    while (!looking_at(p, '}')) {
        if (looking_at(p, '{')) {
            parse_list(p, values);
        } else {
            const Expr *value = parse_assignment(p);
            PUSH(p->arena, *values, value);
        }
        if (!take(p, ',')) break;
    }
    parser_expect(p, '}');
    p->depth -= WEIGHT_NESTING;
}

static const Type *array_that_holds(Parser *p, const Type *element, const Exprs *values, Span span) {
    if (exprs_have_poison(values)) return &poison_type;
    size_t words = 0, each = MAX(element->words, 1u);
    for (size_t i = 0; i < values->count; i++)
        words += values->items[i]->type->words;
    return parser_array_of(p, element, CLAMP((words + each - 1) / each, (size_t)1, (size_t)UINT32_MAX), span);
}

const Expr *parse_initializer(Parser *p, const Type **type) {
    const Token *first = p->token;
    bool is_list = looking_at(p, '{');
    Exprs values = {0};
    if (is_list) {
        parse_list(p, &values);
    } else {
        const Expr *value = parse_assignment(p);
        PUSH(p->arena, values, value);
    }
    Span span = span_since(p, first);
    if ((*type)->kind == TYPE_ARRAY && !(*type)->length) *type = array_that_holds(p, (*type)->element, &values, span);
    return is_list ? check_constructor(p, *type, &values, span) : check_conversion(p, values.items[0], *type);
}
