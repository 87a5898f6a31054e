// Reading tokens, saying what is wrong with them, and finding a way on after a syntax error.
#include "hlsl/parser.h"

#include "base/limits.h"
#include "hlsl/glsl_dialect.h"
#include "hlsl/lexer.h"

Name *parser_name(Parser *p, const Token *token) {
    if (token == p->token && p->name) return p->name;
    return token->kind == TOKEN_NAME ? scope_name(p->unit, token->text) : NULL;
}

void parser_seek(Parser *p, const Token *token) {
    p->token = token;
    p->name = token->kind == TOKEN_NAME ? scope_name(p->unit, token->text) : NULL;
}

Diagnostic *parser_report(Parser *p, DiagCode code, Span span, const char *format, ...) {
    if (p->is_lost) return NULL;
    p->unit->has_errors |= diag_severity(code) != SEVERITY_WARNING;
    p->unit->faults += diag_severity(code) != SEVERITY_WARNING;
    p->unit->has_syntax_errors |= code == DIAG_HLSL_SYNTAX;
    if (code == DIAG_HLSL_SYNTAX && p->unit->is_glsl) code = DIAG_GLSL_SYNTAX;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = diag_vreport(p->diags, code, span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

static bool starts_a_line(const Token *token) {
    Span before = span_outside_macros(token[-1].span), here = span_outside_macros(token->span);
    if (token->kind == TOKEN_END || before.source != here.source || !here.source) return true;
    for (uint32_t i = here.offset; i > before.offset; i--)
        if (is_line_end(here.source->text.data[i - 1])) return true;
    return false;
}

void parser_expected(Parser *p, const char *what) {
    if (p->token->kind == TOKEN_END)
        parser_report(p, DIAG_HLSL_SYNTAX, p->token[-1].span, "expected %s, but the program ends here", what);
    else
        parser_report(p, DIAG_HLSL_SYNTAX, p->token->span, "expected %s, not '%.*s'", what, STR_ARG(p->token->text));
    p->is_lost = true;
}

bool parser_expect(Parser *p, char kind) {
    if (take(p, kind)) return true;
    if (p->is_lost) return false;
    // What is missing at the end of a line is reported there, and not at whatever follows.
    bool ends_line = kind != '{' && kind != '(' && starts_a_line(p->token);
    if (!ends_line) {
        parser_expected(p, (char[]){'\'', kind, '\'', 0});
        return false;
    }
    const Token *last = p->token - 1;
    bool is_in_macro = last->span.trail && last->span.trail->kind == TRAIL_MACRO;
    Span span = is_in_macro ? span_outside_macros(last->span) : last->span;
    parser_report(p, DIAG_HLSL_SYNTAX, span, "expected '%c' after '%.*s'", kind,
                  STR_ARG(is_in_macro ? span_text(span) : last->text));
    p->is_lost = kind != ';';
    return !p->is_lost;
}

const Token *parser_expect_name(Parser *p, const char *what) {
    if (!parser_may_go_on(p) || !looking_at(p, TOKEN_NAME)) {
        parser_expected(p, what);
        return NULL;
    }
    if (p->name->is_reserved) {
        parser_report(p, DIAG_HLSL_SYNTAX, p->token->span, "'%.*s' is a reserved word in %s, so it cannot be %s",
                      STR_ARG(p->token->text), unit_language(p->unit), what);
        p->name->was_missed = true;
    }
    return advance(p);
}

// Until its '}' is found, the entry of a '{' is the number of the one around it, plus one.
static uint32_t *match_braces(Arena *arena, const TokenList *tokens) {
    uint32_t *closers = NEW_ARRAY(arena, uint32_t, tokens->count), open = 0;
    for (uint32_t i = 0; i < tokens->count; i++) {
        unsigned kind = tokens->items[i].kind;
        if (kind == '{') {
            closers[i] = open;
            open = i + 1;
        } else if (kind == '}' && open) {
            uint32_t outer = closers[open - 1];
            closers[open - 1] = i;
            open = outer;
        }
    }
    while (open) {
        uint32_t outer = closers[open - 1];
        closers[open - 1] = 0;
        open = outer;
    }
    return closers;
}

const Token *parser_after_braces(const HlslUnit *unit, const Token *open) {
    uint32_t closer = unit->closers[open - unit->start];
    return closer ? unit->start + closer + 1 : NULL;
}

bool parser_skip_braces(Parser *p) {
    const Token *open = p->token, *after = parser_after_braces(p->unit, open);
    if (!after) parser_report(p, DIAG_HLSL_SYNTAX, open->span, "this '{' is never closed");
    parser_seek(p, after ? after : p->unit->end);
    return after;
}

static bool continues_statement(Parser *p, const Token *token) {
    const Name *name = parser_name(p, token);
    return name ? name->keyword == KEYWORD_ELSE : token->kind == ',' || token->kind == ';' || token->kind == ')';
}

// What is skipped may declare names, and their uses are then no faults of their own.
static void forgive_declared_name(Parser *p, const Token *token) {
    Name *name = parser_name(p, token);
    bool follows_type = token[-1].kind == TOKEN_NAME || token[-1].kind == '>' || token[-1].kind == ',';
    if (name && follows_type && !name_is_declared(name) && !name->is_reserved && !name->numeric && !name->intrinsic &&
        !name->function)
        name->was_missed = true;
}

void parser_recover(Parser *p, const Token *start) {
    if (!p->is_lost) return;
    // Not every loss comes with a report of its own.
    p->unit->faults++;
    const Name *first = parser_name(p, start);
    unsigned header_semicolons = first && first->keyword == KEYWORD_FOR ? 2 : 0;
    // Nothing that follows the end of the text can be judged, so there the parser stays lost.
    if (p->token->kind == TOKEN_END) return;
    const Token *token = start;
    int brackets = 0;
    while (token->kind != TOKEN_END && (token->kind != '}' || token < p->token)) {
        if (token > start) forgive_declared_name(p, token);
        bool may_end = token->kind == '{' || (token->kind == ';' && !header_semicolons);
        if (token->kind == ';' && header_semicolons) header_semicolons--;
        brackets += (token->kind == '(') - (token->kind == ')');
        if (token->kind == '{' || (token->kind == ')' && !brackets)) header_semicolons = 0;
        token = token->kind == '{' ? parser_after_braces(p->unit, token) : token + 1;
        if (!token) token = p->unit->end;
        if (may_end && token > p->token && !continues_statement(p, token)) break;
    }
    if (token == start && token->kind != TOKEN_END) token++;
    parser_seek(p, token);
    p->is_lost = token->kind == TOKEN_END;
}

const Token *parser_stray_brace(Parser *p) {
    enum { FURTHEST = 4000 };
    for (const Token *token = p->token; token && token->kind != TOKEN_END && token - p->token < FURTHEST;) {
        if (token->kind == '}') return token;
        bool starts_function = token->kind == TOKEN_NAME && token[1].kind == TOKEN_NAME && token[2].kind == '(';
        if (starts_function && !parser_name(p, token)->keyword) return NULL;
        token = token->kind == '{' ? parser_after_braces(p->unit, token) : token + 1;
    }
    return NULL;
}

static bool give_up(Parser *p) {
    p->unit->has_syntax_errors = p->is_lost = true;
    parser_seek(p, p->unit->end);
    return false;
}

bool parser_may_go_on(Parser *p) {
    if (p->is_lost) return false;
    if (p->unit->steps > LIMIT_CHECKING_STEPS)
        parser_report(p, DIAG_LIMIT, p->token->span, "checking this program takes more than the limit of %d steps",
                      LIMIT_CHECKING_STEPS);
    else if (p->unit->faults > LIMIT_PROGRAM_FAULTS)
        parser_report(p, DIAG_LIMIT, p->token->span, "this program has too many errors, so the rest is not read");
    else
        return true;
    return give_up(p);
}

bool parser_descend(Parser *p, unsigned weight) {
    if (!parser_may_go_on(p)) return false;
    if (p->depth + weight <= LIMIT_NESTING * WEIGHT_NESTING) {
        p->depth += weight;
        return true;
    }
    parser_report(p, DIAG_LIMIT, p->token->span,
                  "this code is nested more than %d deep, or is a chain of more than %d links", LIMIT_NESTING,
                  LIMIT_NESTING * WEIGHT_NESTING);
    return give_up(p);
}

Evaluation parser_evaluate(Parser *p, const Expr *expr) {
    Evaluation evaluation = hlsl_evaluate(p->arena, expr);
    parser_spend(p, evaluation.steps);
    return evaluation;
}

void parser_read_unit(HlslUnit *unit, const TokenList *tokens, Diags *diags) {
    unit->start = tokens->items;
    unit->end = &LAST(*tokens);
    unit->closers = match_braces(unit->arena, tokens);
    (unit->is_glsl ? glsl_add_built_ins : scope_add_built_ins)(unit);
    Parser parser = {.unit = unit, .arena = unit->arena, .diags = diags, .space = &unit->root};
    parser_seek(&parser, tokens->items);
    parse_declarations(&parser, TOKEN_END);
}

HlslUnit *hlsl_parse(Arena *arena, const TokenList *tokens, Diags *diags) {
    HlslUnit *unit = NEW(arena, HlslUnit);
    unit->arena = arena;
    parser_read_unit(unit, tokens, diags);
    return unit;
}

void hlsl_check_body(HlslUnit *unit, Function *function, Diags *diags) {
    Parser parser = {.unit = unit, .arena = unit->arena, .diags = diags};
    parser_seek(&parser, function->body_start);
    parse_function_body(&parser, function);
}
