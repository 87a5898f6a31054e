// Statements and the bodies of functions.
#include "hlsl/check.h"
#include "hlsl/glsl_dialect.h"
#include "hlsl/lexer.h"

static Stmt *parse_statement(Parser *p, Attributes attributes);

Stmt *parser_new_stmt(Parser *p, StmtKind kind, Span span) {
    Stmt *stmt = NEW(p->arena, Stmt);
    stmt->kind = kind;
    stmt->span = span;
    stmt->seems_to_jump = kind >= STMT_RETURN;
    return stmt;
}

static bool at_case(const Parser *p) {
    return keyword_here(p) == KEYWORD_CASE || keyword_here(p) == KEYWORD_DEFAULT;
}

// case: ("case" expression | "default") ":"
static Stmt *parse_case(Parser *p, Map *seen) {
    const Token *first = p->token;
    Stmt *stmt = parser_new_stmt(p, STMT_CASE, first->span);
    Str key = STR("default");
    if (!take_keyword(p, KEYWORD_DEFAULT)) {
        advance(p);
        const Expr *label = parse_assignment(p);
        int32_t *number = NEW(p->arena, int32_t);
        bool is_constant = check_constant_integer(p, label, "the value of a case", number);
        stmt->value = expr_literal(p, SCALAR_INT, *number, label->span);
        key = (Str){(const char *)number, is_constant ? sizeof *number : 0};
    }
    if (key.length && map_get(seen, key))
        parser_report(p, DIAG_REDEFINITION, span_since(p, first), "this switch already has this case");
    map_set(p->arena, seen, key, stmt);
    parser_expect(p, ':');
    return stmt;
}

// What a function's definition looks like, where a statement should be: the '}' of the one before is missing.
static bool at_function_definition(Parser *p) {
    const Token *name = parser_after_type_name(p);
    return name && name->kind == TOKEN_NAME && name[1].kind == '(';
}

// Of the line that the span is on; 0 if it starts far away, as in minified code.
static size_t indentation(Span span) {
    enum { FURTHEST = 200 };
    const char *text = span.source ? span.source->text.data : "";
    for (size_t start = span.offset; span.offset - start < FURTHEST; start--)
        if (!start || is_line_end(text[start - 1])) return strspn(text + start, " \t");
    return 0;
}

// statements: "{" statement* "}". Cases are allowed if `cases` is given.
static void parse_statements(Parser *p, Stmt *owner, Map *cases) {
    const Token *open = p->token;
    if (!parser_expect(p, '{')) return;
    const Stmt **link = &owner->body;
    while (!take(p, '}')) {
        const Token *start = p->token;
        if (start->kind == TOKEN_END || (p->is_unclosed && at_function_definition(p))) {
            if (!p->has_left_body)
                parser_report(p, DIAG_HLSL_SYNTAX, (p->likely_unclosed ? p->likely_unclosed : open)->span,
                              "this '{' is never closed");
            p->has_left_body = owner->seems_to_jump = true;
            return;
        }
        Stmt *stmt = cases && at_case(p) ? parse_case(p, cases) : parse_statement(p, parse_attributes(p));
        // What was skipped may have held a jump.
        stmt->seems_to_jump |= p->is_lost;
        owner->seems_to_jump |= stmt->seems_to_jump;
        *link = stmt;
        link = &stmt->next;
        parser_recover(p, start);
    }
    if (p->is_unclosed && !p->likely_unclosed && indentation(p->token[-1].span) < indentation(open->span))
        p->likely_unclosed = open;
}

static Stmt *parse_block(Parser *p) {
    Stmt *block = parser_new_stmt(p, STMT_BLOCK, p->token->span);
    scope_open(p);
    parse_statements(p, block, NULL);
    scope_close(p);
    return block;
}

static Stmt *parse_scoped_statement(Parser *p, Attributes attributes) {
    scope_open(p);
    Stmt *stmt = parse_statement(p, attributes);
    scope_close(p);
    return stmt;
}

static const Expr *parse_parenthesized(Parser *p) {
    parser_expect(p, '(');
    const Expr *value = parse_expression(p);
    parser_expect(p, ')');
    return value;
}

// if: "if" "(" expression ")" statement ["else" statement]
static Stmt *parse_if(Parser *p) {
    Stmt *stmt = parser_new_stmt(p, STMT_IF, p->token->span);
    if (!parser_descend(p, WEIGHT_LINK)) return stmt;
    advance(p);
    stmt->value = check_condition(p, parse_parenthesized(p));
    stmt->body = parse_scoped_statement(p, parse_attributes(p));
    if (take_keyword(p, KEYWORD_ELSE)) {
        Attributes attributes = parse_attributes(p);
        stmt->otherwise = keyword_here(p) == KEYWORD_IF ? parse_if(p) : parse_scoped_statement(p, attributes);
        stmt->seems_to_jump = stmt->body->seems_to_jump && stmt->otherwise->seems_to_jump;
    }
    const Expr *written = stmt->value->kind == EXPR_CONVERT ? stmt->value->operands[0] : stmt->value;
    if (written->kind == EXPR_LITERAL && written->number != 0) stmt->seems_to_jump = stmt->body->seems_to_jump;
    p->depth -= WEIGHT_LINK;
    return stmt;
}

static bool at_declaration(Parser *p) {
    if (parser_at_modifier(p) || keyword_here(p) == KEYWORD_TYPEDEF) return true;
    const Token *after = parser_after_type_name(p);
    if (after) return after->kind == TOKEN_NAME || (after->kind != '(' && !(p->name && p->name->was_missed));
    // Two names in a row are a declaration with a misspelt type.
    return looking_at(p, TOKEN_NAME) && !p->name->keyword && peek(p, 1)->kind == TOKEN_NAME;
}

// simple: declaration | [expression] ";"
static Stmt *parse_simple(Parser *p, bool starts_loop) {
    if (at_declaration(p)) return parse_local_declaration(p, starts_loop);
    Stmt *stmt = parser_new_stmt(p, looking_at(p, ';') ? STMT_BLOCK : STMT_EXPRESSION, p->token->span);
    if (stmt->kind == STMT_EXPRESSION) stmt->value = parse_expression(p);
    parser_expect(p, ';');
    return stmt;
}

static void apply_loop_attributes(Parser *p, Stmt *loop, const Attributes *attributes) {
    const Attribute *unroll = attribute_named(attributes, "unroll");
    bool is_kept = attribute_named(attributes, "loop") || attribute_named(attributes, "fastopt");
    loop->hint = unroll ? IR_LOOP_UNROLL : is_kept ? IR_LOOP_KEEP : IR_LOOP_PLAIN;
    const Expr *limit = unroll && unroll->arguments.count ? unroll->arguments.items[0] : NULL;
    if (!limit || !type_is_numeric(limit->type)) return;
    Evaluation turns = parser_evaluate(p, expr_converted(p, limit, scalar_type(SCALAR_INT)));
    if (turns.is_constant) loop->most_turns = MAX(turns.word.i, 0);
}

static void parse_loop_body(Parser *p, Stmt *loop) {
    Stmt *outer_loop = p->loop, *outer_breakable = p->breakable;
    uint32_t returns = p->function->return_count;
    p->loop = p->breakable = loop;
    loop->body = parse_scoped_statement(p, parse_attributes(p));
    loop->seems_to_jump = p->function->return_count > returns;
    p->loop = outer_loop;
    p->breakable = outer_breakable;
}

// loop: "for" "(" simple [expression] ";" [expression] ")" statement
//     | "while" "(" expression ")" statement | "do" statement "while" "(" expression ")" ";"
static Stmt *parse_loop(Parser *p, const Attributes *attributes) {
    Keyword keyword = keyword_here(p);
    Stmt *loop = parser_new_stmt(p, STMT_LOOP, advance(p)->span);
    apply_loop_attributes(p, loop, attributes);
    if (p->unit->is_glsl) scope_open(p);
    if (keyword == KEYWORD_WHILE && p->unit->is_glsl) glsl_refuse_declared_condition(p);
    if (keyword == KEYWORD_WHILE) loop->value = check_condition(p, parse_parenthesized(p));
    if (keyword == KEYWORD_FOR && parser_expect(p, '(')) {
        loop->start = parse_simple(p, true);
        if (!looking_at(p, ';')) loop->value = check_condition(p, parse_expression(p));
        parser_expect(p, ';');
        if (!looking_at(p, ')')) loop->step = parse_expression(p);
        parser_expect(p, ')');
    }
    parse_loop_body(p, loop);
    if (keyword == KEYWORD_DO) {
        loop->tests_last = true;
        if (!take_keyword(p, KEYWORD_WHILE)) parser_expected(p, "'while'");
        loop->value = check_condition(p, parse_parenthesized(p));
        parser_expect(p, ';');
    }
    if (p->unit->is_glsl) scope_close(p);
    return loop;
}

static void check_cases(Parser *p, const Stmt *first) {
    if (first && first->kind != STMT_CASE)
        parser_report(p, DIAG_MISPLACED_STATEMENT, first->span, "a switch must start with 'case' or 'default'");
    const Stmt *label = NULL;
    bool jumps = false;
    for (const Stmt *stmt = first; stmt && !p->unit->is_glsl; stmt = stmt->next) {
        if (stmt->kind == STMT_CASE) label = stmt;
        jumps = stmt->kind != STMT_CASE && (jumps || (stmt->seems_to_jump && stmt->kind != STMT_DISCARD));
        if (label && stmt != label && !jumps && (!stmt->next || stmt->next->kind == STMT_CASE))
            parser_report(p, DIAG_CASE_FALLS_THROUGH, label->span,
                          "a case that has statements must end in 'break' or 'return'");
        if (stmt == label && !stmt->next)
            parser_report(p, DIAG_CASE_FALLS_THROUGH, label->span, "the last case must end in 'break' or 'return'");
    }
}

// switch: "switch" "(" expression ")" "{" (case | statement)* "}"
static Stmt *parse_switch(Parser *p) {
    Stmt *stmt = parser_new_stmt(p, STMT_SWITCH, advance(p)->span), *outer = p->breakable;
    stmt->value = check_conversion(p, parse_parenthesized(p), scalar_type(SCALAR_INT));
    size_t first_local = p->locals.count;
    uint32_t returns = p->function->return_count;
    Map cases = {0};
    p->breakable = stmt;
    scope_open(p);
    parse_statements(p, stmt, &cases);
    for (size_t i = first_local; i < p->locals.count; i++) {
        const Symbol *symbol = p->locals.items[i];
        if (symbol->kind != SYMBOL_VARIABLE || symbol->variable->kind != VARIABLE_LOCAL) continue;
        symbol->variable->is_hoisted = true;
        PUSH(p->arena, stmt->hoisted, symbol->variable);
    }
    scope_close(p);
    p->breakable = outer;
    stmt->seems_to_jump = p->function->return_count > returns;
    check_cases(p, stmt->body);
    return stmt;
}

// return: "return" [expression] ";"
static Stmt *parse_return(Parser *p) {
    Stmt *stmt = parser_new_stmt(p, STMT_RETURN, advance(p)->span);
    const Function *function = p->function;
    p->function->return_count++;
    if (!looking_at(p, ';')) stmt->value = parse_expression(p);
    if (stmt->value && function->result->kind == TYPE_VOID && stmt->value->type->kind >= TYPE_VOID)
        parser_report(p, DIAG_TYPE_MISMATCH, stmt->value->span, "'%.*s' is void, so it cannot return a value",
                      STR_ARG(function->name));
    else if (stmt->value)
        stmt->value = check_conversion(p, stmt->value, function->result);
    else if (function->result->kind > TYPE_VOID)
        parser_report(p, DIAG_MISSING_RETURN, stmt->span, "'%.*s' must return a '%s'", STR_ARG(function->name),
                      parser_type_name(p, function->result));
    parser_expect(p, ';');
    return stmt;
}

// jump: ("break" | "continue" | "discard") ";"
static Stmt *parse_jump(Parser *p, StmtKind kind) {
    Stmt *stmt = parser_new_stmt(p, kind, advance(p)->span);
    if (kind == STMT_BREAK && !p->breakable)
        parser_report(p, DIAG_MISPLACED_STATEMENT, stmt->span, "'break' must be inside a loop or a switch");
    if (kind == STMT_CONTINUE && !p->loop)
        parser_report(p, DIAG_MISPLACED_STATEMENT, stmt->span, "'continue' must be inside a loop");
    if (kind == STMT_CONTINUE && p->loop) p->loop->has_continue = true;
    parser_expect(p, ';');
    return stmt;
}

static void check_contradiction(Parser *p, const Attributes *attributes, const char *one, const char *other) {
    const Attribute *second = attribute_named(attributes, other);
    if (second && attribute_named(attributes, one))
        parser_report(p, DIAG_BAD_DECLARATION, second->name->span, "[%s] and [%s] contradict each other", one, other);
}

static Stmt *parse_bare_statement(Parser *p, const Attributes *attributes) {
    check_contradiction(p, attributes, "loop", "unroll");
    check_contradiction(p, attributes, "branch", "flatten");
    switch (keyword_here(p)) {
    case KEYWORD_IF: return parse_if(p);
    case KEYWORD_FOR:
    case KEYWORD_WHILE:
    case KEYWORD_DO: return parse_loop(p, attributes);
    case KEYWORD_ELSE:
        parser_report(p, DIAG_HLSL_SYNTAX, advance(p)->span,
                      "this 'else' follows no 'if'; is there a ';' too many, or are braces missing?");
        return parse_statement(p, parse_attributes(p));
    case KEYWORD_SWITCH: return parse_switch(p);
    case KEYWORD_RETURN: return parse_return(p);
    case KEYWORD_BREAK: return parse_jump(p, STMT_BREAK);
    case KEYWORD_CONTINUE: return parse_jump(p, STMT_CONTINUE);
    case KEYWORD_DISCARD: return parse_jump(p, STMT_DISCARD);
    default: return looking_at(p, '{') ? parse_block(p) : parse_simple(p, false);
    }
}

// statement: attributes (block | if | loop | switch | return | jump | simple). The caller reads the attributes.
static Stmt *parse_statement(Parser *p, Attributes attributes) {
    if (!parser_descend(p, WEIGHT_NESTING)) return parser_new_stmt(p, STMT_BLOCK, p->token->span);
    Stmt *stmt = parse_bare_statement(p, &attributes);
    p->depth -= WEIGHT_NESTING;
    return stmt;
}

void parse_function_body(Parser *p, Function *function) {
    Parser inner = {.unit = p->unit, .arena = p->arena, .diags = p->diags, .depth = p->depth, .level = p->level};
    inner.space = function->space;
    inner.function = function;
    inner.uses = &function->uses;
    inner.is_unclosed = !parser_after_braces(p->unit, function->body_start);
    parser_seek(&inner, function->body_start);
    scope_open(&inner);
    for (size_t i = 0; i < function->parameters.count; i++)
        if (function->parameters.items[i]->name.length) scope_declare_variable(&inner, function->parameters.items[i]);
    Stmt *body = parser_new_stmt(p, STMT_BLOCK, function->body_start->span);
    parse_statements(&inner, body, NULL);
    function->body = body;
    scope_close(&inner);
    if (function->result->kind > TYPE_VOID && !function->return_count && !function->body->seems_to_jump &&
        (p->space != &p->unit->root || !parser_stray_brace(&inner)))
        parser_report(&inner, DIAG_MISSING_RETURN, function->span, "'%.*s' must return a '%s'", STR_ARG(function->name),
                      parser_type_name(p, function->result));
    parser_seek(p, inner.token);
    p->is_lost = inner.is_lost;
}
