// The value of an #if: C's integer expressions in 64 bits, where a name that is no macro is zero.
#include "base/limits.h"
#include "hlsl/preprocessor.h"

#include <limits.h>
#include <stdlib.h>

typedef struct Evaluator {
    Preprocessor *pp;
    const Token *at, *end;
    const Line *line;
    unsigned depth;
    bool has_failed;
} Evaluator;

static int64_t give_up(Evaluator *evaluator) {
    evaluator->has_failed = true;
    evaluator->at = evaluator->end;
    return 0;
}

static int64_t fail(Evaluator *evaluator, const char *message) {
    Span span = evaluator->at < evaluator->end ? evaluator->at->span : directive_place(evaluator->pp, evaluator->line);
    if (!evaluator->has_failed && !evaluator->pp->has_stopped &&
        !directive_report_stray(evaluator->pp, evaluator->line))
        diag_report(evaluator->pp->diags, DIAG_BAD_CONDITION, span, "%s", message);
    return give_up(evaluator);
}

static unsigned next_kind(const Evaluator *evaluator) {
    return evaluator->at < evaluator->end ? evaluator->at->kind : TOKEN_END;
}

static bool accept(Evaluator *evaluator, unsigned kind) {
    bool is_next = next_kind(evaluator) == kind;
    evaluator->at += is_next;
    return is_next;
}

// '?' is 1, below every binary operator, and a token that is no operator is 0.
static int precedence(unsigned kind) {
    int binary = binary_precedence(kind);
    return binary >= PRECEDENCE_LOWEST ? binary + 2 : kind == '?';
}

// Arithmetic wraps around, and division by zero gives zero.
static int64_t apply(unsigned kind, int64_t a, int64_t b) {
    uint64_t left = a, right = b;
    switch (kind) {
    case '*': return (int64_t)(left * right);
    case '/': return b == 0 || b == -1 ? (int64_t)(left * right) : a / b;
    case '%': return b == 0 || b == -1 ? 0 : a % b;
    case '+': return (int64_t)(left + right);
    case '-': return (int64_t)(left - right);
    case TOKEN_SHL: return (int64_t)(left << (right & 63));
    case TOKEN_SHR: return a >> (right & 63);
    case '<': return a < b;
    case '>': return a > b;
    case TOKEN_LESS_EQUAL: return a <= b;
    case TOKEN_GREATER_EQUAL: return a >= b;
    case TOKEN_EQUAL: return a == b;
    case TOKEN_NOT_EQUAL: return a != b;
    case '&': return a & b;
    case '^': return a ^ b;
    case '|': return a | b;
    case TOKEN_AND: return a && b;
    default: return a || b;
    }
}

static int64_t evaluate(Evaluator *evaluator, int least_precedence);

// operand: number | character | name | '(' expression ')' | ('!' | '~' | '-' | '+') operand
static int64_t evaluate_operand(Evaluator *evaluator) {
    enum { TIGHTEST = INT_MAX };
    if (accept(evaluator, '!')) return !evaluate(evaluator, TIGHTEST);
    if (accept(evaluator, '~')) return ~evaluate(evaluator, TIGHTEST);
    if (accept(evaluator, '-')) return apply('-', 0, evaluate(evaluator, TIGHTEST));
    if (accept(evaluator, '+')) return evaluate(evaluator, TIGHTEST);
    if (accept(evaluator, '(')) {
        int64_t value = evaluate(evaluator, 1);
        return accept(evaluator, ')') ? value : fail(evaluator, "expected ')' in the condition");
    }
    const Token *token = evaluator->at;
    if (accept(evaluator, LEXEME_CHARACTER)) return character_value(token->text);
    // A number's text is followed by a byte that is no digit.
    if (accept(evaluator, TOKEN_NUMBER)) return (int64_t)strtoull(token->text.data, NULL, 0);
    if (next_kind(evaluator) != TOKEN_NAME) return fail(evaluator, "expected a value in the condition");
    if (str_is(token->text, "defined")) return fail(evaluator, "expected 'defined(NAME)'");
    if (token + 1 < evaluator->end && token[1].kind == '(')
        return fail(evaluator, "this name is called in a condition, but it is no macro");
    evaluator->at++;
    return 0;
}

static int64_t evaluate(Evaluator *evaluator, int least_precedence) {
    if (evaluator->depth == LIMIT_NESTING) {
        if (!evaluator->has_failed)
            diag_report(evaluator->pp->diags, DIAG_LIMIT, directive_place(evaluator->pp, evaluator->line),
                        "this condition is nested more than %d deep", LIMIT_NESTING);
        return give_up(evaluator);
    }
    evaluator->depth++;
    int64_t value = evaluate_operand(evaluator);
    for (int level; (level = precedence(next_kind(evaluator))) >= least_precedence;) {
        unsigned kind = evaluator->at++->kind;
        if (kind != '?') {
            value = apply(kind, value, evaluate(evaluator, level + 1));
            continue;
        }
        int64_t if_true = evaluate(evaluator, 1);
        int64_t if_false = accept(evaluator, ':') ? evaluate(evaluator, 1) : fail(evaluator, "expected ':' after '?'");
        value = value ? if_true : if_false;
    }
    evaluator->depth--;
    return value;
}

static bool name_is_defined(Preprocessor *pp, const Line *line) {
    const Source *source = pp->reader.text->source;
    if (line->first == line->end || line->first->kind != TOKEN_NAME) {
        if (!directive_report_stray(pp, line))
            diag_report(pp->diags, DIAG_BAD_CONDITION, directive_place(pp, line),
                        "expected a macro's name after '%.*s'", STR_ARG(span_text(directive_place(pp, line))));
        return false;
    }
    const Lexeme *extra = line->first + 1;
    if (extra < line->end && (extra->kind == TOKEN_AND || extra->kind == TOKEN_OR))
        diag_report(pp->diags, DIAG_IGNORED_TEXT, lexeme_span(source, extra),
                    "'%.*s' tests one name and ignores the rest of its line; use '#if' with 'defined'",
                    STR_ARG(span_text(directive_place(pp, line))));
    return macro_is_defined(pp, lexeme_text(source, line->first), line->first->hash);
}

static bool evaluate_line(Preprocessor *pp, const Line *line) {
    if (line->kind == LINE_IFDEF || line->kind == LINE_IFNDEF)
        return name_is_defined(pp, line) == (line->kind == LINE_IFDEF);
    TokenList tokens = expand_directive(pp, line);
    Evaluator evaluator = {pp, tokens.items, tokens.items + tokens.count, line};
    if (!tokens.count) return fail(&evaluator, "the condition is empty; test a macro that has no value with 'defined'");
    int64_t value = evaluate(&evaluator, 1);
    if (evaluator.end - evaluator.at > 1 && is_wide_space(evaluator.at->text))
        report_stray_text(pp->diags, evaluator.at->span);
    else if (evaluator.at < evaluator.end)
        diag_report(pp->diags, DIAG_IGNORED_TEXT, evaluator.at->span, "the condition ends here; the rest is ignored");
    return value && !evaluator.has_failed;
}

bool condition_holds(Preprocessor *pp, const Line *line) {
    ConditionTrace *trace = pp->input->trace;
    size_t first_name = trace ? trace->names.count : 0;
    bool holds = evaluate_line(pp, line);
    const LexedText *text = pp->reader.text;
    if (trace)
        PUSH(pp->arena, trace->conditions,
             (TracedCondition){text, line - text->lines.items, text->source->built_in, holds, first_name,
                               trace->names.count - first_name});
    return holds;
}

size_t condition_end(const TracedCondition *condition) {
    const LexedText *text = condition->text;
    size_t end = condition->line;
    while (end < text->lines.count && text->lines.items[end].kind != LINE_ENDIF)
        end = text->lines.items[end].next_branch;
    return end;
}

StrList condition_guarded_macros(Arena *arena, const TracedCondition *condition) {
    const LexedText *text = condition->text;
    size_t end = condition_end(condition);
    StrList names = {0};
    for (const Line *line = text->lines.items + condition->line; line < text->lines.items + end; line++)
        if (line->kind == LINE_DEFINE || line->kind == LINE_UNDEF)
            PUSH(arena, names, lexeme_text(text->source, line->first));
    return names;
}
