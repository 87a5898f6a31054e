// Compiling the stages of a GLSL program, and checking that they fit each other.
#include "hlsl/glsl.h"

#include "hlsl/glsl_dialect.h"

static bool is_precision(const Token *token) {
    return token->kind == TOKEN_NAME &&
           (str_is(token->text, "highp") || str_is(token->text, "mediump") || str_is(token->text, "lowp"));
}

// precision-statement: "precision" precision type ";"
static bool at_precision_statement(const Token *at) {
    return str_is(at->text, "precision") && is_precision(at + 1) && at[2].kind == TOKEN_NAME && at[3].kind == ';';
}

// The ')' of a `layout(...)` before a member of a block; NULL if there is none here.
static const Token *end_of_member_layout(const Token *at) {
    enum { LONGEST = 32 };
    if (!str_is(at->text, "layout") || at[1].kind != '(') return NULL;
    for (const Token *end = at; end->kind != TOKEN_END && end - at < LONGEST; end++)
        if (end->kind == ')') return end[1].kind == TOKEN_NAME ? end : NULL;
    return NULL;
}

void glsl_tidy_tokens(TokenList *tokens) {
    ptrdiff_t depth = 0;
    Token *out = tokens->items;
    for (const Token *at = tokens->items; at < tokens->items + tokens->count; at++) {
        depth += (at->kind == '{') - (at->kind == '}');
        const Token *layout_end = depth > 0 ? end_of_member_layout(at) : NULL;
        if (layout_end) {
            at = layout_end;
        } else if (at_precision_statement(at)) {
            at += 3;
        } else if (at->kind == '^' && at[1].kind == '^') {
            *out++ = (Token){.kind = TOKEN_LOGICAL_XOR, .text = STR("^^"), .span = span_join(at->span, at[1].span)};
            at++;
        } else if (!is_precision(at)) {
            *out++ = *at;
        }
    }
    tokens->count = out - tokens->items;
}

static bool has_main(const HlslUnit *unit, Span program, Diags *diags) {
    const Symbol *symbol = hlsl_global_symbol(unit, hlsl_symbols_named(unit, STR("main")), SYMBOL_FUNCTION);
    const Function *entry = symbol ? symbol->function : NULL;
    if (entry && entry->result->kind == TYPE_VOID && !entry->parameters.count) return true;
    if (entry)
        diag_report(diags, DIAG_BAD_ENTRY, entry->span, "in GLSL, 'main' takes nothing and returns nothing");
    else if (!unit->has_syntax_errors)
        diag_report(diags, DIAG_ENTRY_NOT_FOUND, program, "this program has no 'void main()' under '#ifdef %s'",
                    unit->glsl_stage == IR_STAGE_VERTEX ? "VERTEX" : "FRAGMENT");
    return false;
}

IrProgram *glsl_compile(Arena *arena, const TokenList *tokens, const HlslEntry *entry, Diags *diags) {
    Arena *scratch = arena_create(arena);
    HlslUnit unit = {.arena = scratch, .is_glsl = true, .glsl_stage = entry->stage};
    parser_read_unit(&unit, tokens, diags);
    IrProgram *lowered = has_main(&unit, entry->named_at, diags) ? hlsl_lower(arena, &unit, entry, diags) : NULL;
    arena_destroy(scratch);
    return lowered;
}

static const IrPort *matching_output(const IrProgram *vertex, const IrPort *input) {
    for (size_t i = 0; i < vertex->outputs.count; i++) {
        const IrPort *output = &vertex->outputs.items[i];
        if (output->index == input->index && str_equal(output->semantic, input->semantic)) return output;
    }
    return NULL;
}

static void report_unmatched(const IrProgram *vertex, const IrPort *input, Diags *diags) {
    Suggestion suggestion = {.word = input->origin->name};
    for (size_t i = 0; i < vertex->outputs.count; i++)
        if (!str_equal(vertex->outputs.items[i].origin->name, suggestion.word))
            suggestion_offer(&suggestion, vertex->outputs.items[i].origin->name);
    Diagnostic *diagnostic = diag_report(diags, DIAG_VARYING_MISMATCH, input->origin->span,
                                         "the vertex stage has no output that matches '%s'", input->origin->name.data);
    diag_suggest(diags, diagnostic, &suggestion);
}

void glsl_link(const IrProgram *vertex, const IrProgram *fragment, Diags *diags) {
    for (size_t i = 0; i < fragment->inputs.count; i++) {
        const IrPort *input = &fragment->inputs.items[i], *output = matching_output(vertex, input);
        if (input->origin->span.source->built_in) continue;
        if (!output) {
            report_unmatched(vertex, input, diags);
        } else if (output->components != input->components || output->scalar != input->scalar) {
            Diagnostic *diagnostic = diag_report(diags, DIAG_VARYING_MISMATCH, input->origin->span,
                                                 "'%s' has another type in the vertex stage", input->origin->name.data);
            diag_note(diags, diagnostic, output->origin->span, "that is declared here");
        }
    }
}
