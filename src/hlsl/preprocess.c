// Runs lexed texts line by line: obeys directives, and copies code to the result with its macros expanded.
#include "base/limits.h"
#include "hlsl/preprocessor.h"

static Span with_trail(const Preprocessor *pp, Span span) {
    span.trail = pp->reader.trail;
    return span;
}

Span directive_place(const Preprocessor *pp, const Line *line) {
    return with_trail(pp, directive_span(pp->reader.text->source, line));
}

bool directive_report_stray(const Preprocessor *pp, const Line *line) {
    for (const Lexeme *at = line->first - 1; at < line->end; at++) {
        Token token = lexeme_token(pp->reader.text->source, at, pp->reader.trail);
        if (at->kind != LEXEME_STRAY || is_ascii(token.text.data[0])) continue;
        report_stray_text(pp->diags, token.span);
        return true;
    }
    return false;
}

bool preprocessor_spend(Preprocessor *pp, size_t work, Span where) {
    pp->work += work;
    if (pp->work > pp->most_work && !pp->has_stopped) {
        pp->stopped_at = where;
        pp->has_stopped = true;
    }
    return !pp->has_stopped;
}

static void enter(Preprocessor *pp, Reader reader) {
    pp->reader = reader;
    pp->has_odd_lexemes |= reader.text->has_odd_lexemes;
    if (reader.text->unclosed_if.source) {
        Span span = with_trail(pp, reader.text->unclosed_if);
        diag_report(pp->diags, DIAG_UNTERMINATED, span, "this '%.*s' has no '#endif'", STR_ARG(span_text(span)));
    }
}

static Span branch_body(const LexedText *text, const Line *line) {
    uint32_t start = line->end[-1].offset + line->end[-1].length, end = text->end.offset;
    if (line->next_branch < text->lines.count)
        end = directive_span(text->source, &text->lines.items[line->next_branch]).offset;
    return (Span){text->source, start, end - start};
}

// Tells the watcher of each branch, and returns the one that it forces, or else `chosen`.
static const Line *watch_branches(const Preprocessor *pp, const Line *line, const Line *chosen) {
    const PreprocessWatcher *watcher = pp->input->watcher;
    const LexedText *text = pp->reader.text;
    const Line *first = text->lines.items, *end = first + text->lines.count, *taken = chosen;
    Branch branch = {.condition = directive_rest(text->source, line)};
    for (; line < end && line->kind != LINE_ENDIF; line = first + line->next_branch, branch.number++) {
        branch.body = branch_body(text, line);
        branch.is_taken = line == chosen;
        if (watcher->on_branch) watcher->on_branch(watcher->data, &branch);
        if (span_holds(branch.body, watcher->forced)) taken = line;
    }
    return taken;
}

// Goes on after the first branch, from `opening` on, that is to be taken.
static void choose_branch(Preprocessor *pp, const Line *opening) {
    const Line *first = pp->reader.text->lines.items, *end = first + pp->reader.text->lines.count, *line = opening;
    while (line < end && line->kind != LINE_ENDIF && line->kind != LINE_ELSE &&
           preprocessor_spend(pp, line->end - line->first, pp->reader.text->end) && !condition_holds(pp, line))
        line = first + line->next_branch;
    if (pp->input->watcher) line = watch_branches(pp, opening, line);
    pp->reader.next_line = line - first + 1;
}

static void skip_other_branches(Preprocessor *pp, const Line *line) {
    const Line *first = pp->reader.text->lines.items, *end = first + pp->reader.text->lines.count;
    for (; line < end && line->kind != LINE_ENDIF; pp->work++)
        line = first + line->next_branch;
    pp->reader.next_line = line - first + 1;
}

// The text between "quotes" or <brackets>, where a backslash is no escape; empty if there is none.
static Str quoted_name(Str text) {
    if (text.length < 2 || (text.data[0] != '"' && text.data[0] != '<')) return STR("");
    const char *close = memchr(text.data + 1, text.data[0] == '<' ? '>' : '"', text.length - 1);
    return close ? str_trim(str_slice(text, 1, close - text.data)) : STR("");
}

// Blames the innermost include of a file that was open already, which need not be the deepest one.
static void report_deep_includes(const Preprocessor *pp, Span deepest) {
    const Reader *open = pp->includers.items;
    for (size_t inner = pp->includers.count; inner--;)
        for (size_t outer = 0; outer < inner; outer++) {
            if (open[outer].text->source != open[inner].text->source) continue;
            diag_report(pp->diags, DIAG_LIMIT, open[inner].trail->at,
                        "'%s' includes itself, past the limit of %d nested includes",
                        open[inner].text->source->path.data, LIMIT_INCLUDE_DEPTH);
            return;
        }
    diag_report(pp->diags, DIAG_LIMIT, deepest, "includes nest deeper than the limit of %d", LIMIT_INCLUDE_DEPTH);
}

static void include(Preprocessor *pp, const Line *line) {
    Span rest = with_trail(pp, directive_rest(pp->reader.text->source, line));
    Str name = quoted_name(span_text(rest));
    if (!name.length) {
        TokenList expanded = expand_directive(pp, line);
        if (expanded.count) name = quoted_name(expanded.items[0].text);
    }
    if (!name.length) {
        if (line->first < line->end && line->first->kind == LEXEME_STRAY)
            report_stray_text(pp->diags, rest);
        else
            diag_report(pp->diags, DIAG_BAD_DIRECTIVE, directive_place(pp, line), "expected a file's name in quotes");
        return;
    }
    const LexedText *text = headers_include(pp, name, rest);
    const PreprocessWatcher *watcher = pp->input->watcher;
    if (text && watcher && watcher->on_include) watcher->on_include(watcher->data, rest, text->source);
    if (!text || map_get(&pp->included_once, text->source->path)) return;
    if (pp->includers.count == LIMIT_INCLUDE_DEPTH) {
        report_deep_includes(pp, rest);
        pp->has_stopped = true;
        return;
    }
    PUSH(pp->arena, pp->includers, pp->reader);
    enter(pp, (Reader){.text = text,
                       .trail = arena_copy(pp->arena, &(Trail){TRAIL_INCLUDE, rest}, 1, sizeof(Trail)),
                       .keeps_pragmas = pp->reader.keeps_pragmas && line->kind == LINE_INCLUDE_WITH_PRAGMAS});
}

// Marks the tokens that came under the last `#pragma pack_matrix`.
static void end_packing(Preprocessor *pp) {
    for (size_t i = pp->packing_from; pp->packing && i < pp->result.tokens.count; i++)
        pp->result.tokens.items[i].flags |= pp->packing;
    pp->packing_from = pp->result.tokens.count;
}

static void take_packing(Preprocessor *pp, const Pragma *pragma) {
    Text text = {.arena = pp->scratch};
    for (size_t i = 0; i < pragma->words.count; i++)
        text_append(&text, pragma->words.items[i]);
    end_packing(pp);
    if (str_is(text_str(&text), "pack_matrix(row_major)")) pp->packing = TOKEN_PACKS_ROWS;
    if (str_is(text_str(&text), "pack_matrix(column_major)")) pp->packing = TOKEN_PACKS_COLUMNS;
}

static void take_pragma(Preprocessor *pp, const Pragma *pragma) {
    if (!pragma->words.count) return;
    if (str_is(pragma->words.items[0], "once"))
        map_set(pp->arena, &pp->included_once, pragma->span.source->path, pp);
    else if (str_starts_with(pragma->words.items[0], "pack_matrix"))
        take_packing(pp, pragma);
    else if (pp->reader.keeps_pragmas)
        PUSH(pp->arena, pp->result.pragmas, *pragma);
}

static void undefine(Preprocessor *pp, const Lexeme *name) {
    Symbol *symbol = symbol_find(pp, lexeme_text(pp->reader.text->source, name), name->hash);
    if (symbol) symbol->macro = NULL;
}

static void report_message(Preprocessor *pp, const Line *line, DiagCode code) {
    Span directive = directive_place(pp, line);
    Str message = span_text(directive_rest(directive.source, line));
    diag_report(pp->diags, code, directive, "%.*s %.*s", STR_ARG(span_text(directive)), STR_ARG(message));
}

static void report_malformed(Preprocessor *pp, const Line *line) {
    if (!directive_report_stray(pp, line))
        diag_report(pp->diags, DIAG_BAD_DIRECTIVE, directive_place(pp, line), "%s", line->fault);
}

static void report_unknown(Preprocessor *pp, const Line *line) {
    if (line->first[-1].kind == LEXEME_STRAY && directive_report_stray(pp, line)) return;
    Suggestion suggestion = {.word = lexeme_text(pp->reader.text->source, line->first - 1)};
    directive_suggest(&suggestion);
    Diagnostic *diagnostic = diag_report(pp->diags, DIAG_BAD_DIRECTIVE, directive_place(pp, line),
                                         "unknown directive '#%.*s'", STR_ARG(suggestion.word));
    diag_suggest(pp->diags, diagnostic, &suggestion);
}

static void obey(Preprocessor *pp, const Line *line) {
    switch (line->kind) {
    case LINE_CODE:
        if (pp->input->directives_only) break;
        pp->reader.at = line->first;
        pp->reader.end = line->end;
        pp->work += line->end - line->first;
        break;
    case LINE_IF:
    case LINE_IFDEF:
    case LINE_IFNDEF: choose_branch(pp, line); break;
    case LINE_ELIF:
    case LINE_ELSE: skip_other_branches(pp, line); break;
    case LINE_DEFINE: macro_define(pp, line->macro); break;
    case LINE_UNDEF: undefine(pp, line->first); break;
    case LINE_INCLUDE:
    case LINE_INCLUDE_WITH_PRAGMAS: include(pp, line); break;
    case LINE_PRAGMA: take_pragma(pp, line->pragma); break;
    case LINE_ERROR: report_message(pp, line, DIAG_ERROR_DIRECTIVE); break;
    case LINE_WARNING: report_message(pp, line, DIAG_WARNING_DIRECTIVE); break;
    case LINE_UNKNOWN: report_unknown(pp, line); break;
    case LINE_MALFORMED: report_malformed(pp, line); break;
    case LINE_TOO_MANY_PARAMETERS:
        diag_report(pp->diags, DIAG_LIMIT, directive_place(pp, line), "a macro may have at most %d parameters",
                    LIMIT_MACRO_PARAMETERS);
        break;
    case LINE_ENDIF:
    case LINE_IGNORED: break;
    }
}

// Those from #include on read their own text each time that they are reached.
static size_t work_of_line(const Line *line) {
    return 1 + (line->kind >= LINE_INCLUDE
                    ? (line->end[-1].offset + line->end[-1].length - line->first[-1].offset) / BYTES_A_WORK
                    : 0);
}

static void stop_after_many_faults(Preprocessor *pp, const Line *line) {
    if (pp->diags->error_count - pp->earlier_errors <= LIMIT_PROGRAM_FAULTS) return;
    diag_report(pp->diags, DIAG_LIMIT, lexeme_span(pp->reader.text->source, line->end - 1),
                "this program has too many errors, so the rest is not read");
    pp->has_stopped = true;
}

// Moves on by one line, or back to the including file; false at the end of the outermost text.
static bool step(Preprocessor *pp) {
    Reader *reader = &pp->reader;
    if (reader->next_line < reader->text->lines.count) {
        const Line *line = &reader->text->lines.items[reader->next_line++];
        stop_after_many_faults(pp, line);
        obey(pp, line);
        return preprocessor_spend(pp, work_of_line(line), reader->text->end);
    }
    if (!pp->includers.count) return false;
    *reader = pp->includers.items[--pp->includers.count];
    return true;
}

bool preprocessor_take(Preprocessor *pp, Token *token) {
    while (pp->reader.at == pp->reader.end)
        if (!step(pp)) return false;
    *token = lexeme_token(pp->reader.text->source, pp->reader.at++, pp->reader.trail);
    return true;
}

// Nearly all tokens pass through this loop, which copies them up to the next name that may be a macro.
static void copy_code(Preprocessor *pp) {
    Reader *reader = &pp->reader;
    const Source *source = reader->text->source;
    const Trail *trail = reader->trail;
    const Lexeme *at = reader->at, *end = reader->end;
    TokenList *tokens = &pp->result.tokens;
    if (tokens->count + (end - at) > pp->most_work &&
        !preprocessor_spend(pp, pp->most_work + 1, lexeme_token(source, at, trail).span))
        return;
    RESERVE(pp->arena, *tokens, tokens->count + (end - at));
    Token *out = tokens->items + tokens->count;
    for (; at < end && (at->kind != TOKEN_NAME || !symbol_find(pp, lexeme_text(source, at), at->hash)); at++)
        *out++ = lexeme_token(source, at, trail);
    tokens->count = out - tokens->items;
    reader->at = at + (at < end);
    if (at < end) expand_use(pp, lexeme_token(source, at, trail));
}

static void run(Preprocessor *pp, const LexedText *text) {
    enter(pp, (Reader){.text = text, .keeps_pragmas = true});
    while (!pp->has_stopped) {
        if (pp->reader.at < pp->reader.end)
            copy_code(pp);
        else if (!step(pp))
            break;
        arena_reset(pp->scratch);
    }
}

// Turns characters into numbers, and drops stray text.
static void settle_odd_tokens(Preprocessor *pp) {
    TokenList *tokens = &pp->result.tokens;
    Map reported = {0};
    size_t kept = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        Token token = tokens->items[i];
        if (token.kind == LEXEME_CHARACTER) {
            token.kind = TOKEN_NUMBER;
            token.text = str_format(pp->arena, "%d", character_value(token.text));
        }
        if (token.kind != LEXEME_STRAY) {
            tokens->items[kept++] = token;
            continue;
        }
        void **seen = map_slot(pp->scratch, &reported, stray_kind(token.text));
        if (!*seen) report_stray_text(pp->diags, token.span);
        *seen = pp;
    }
    tokens->count = kept;
}

typedef struct Attempt {
    Arena *arena;
    const PreprocessInput *input;
    Diags *diags;
    Preprocessed result;
    bool is_done; // or else the work ran out
    Span stopped_at;
} Attempt;

static void attempt_run(Attempt *attempt, size_t most_work) {
    enum { USUAL_TOKEN_COUNT = 20000 };
    Arena *arena = attempt->arena;
    const PreprocessInput *input = attempt->input;
    Preprocessor pp = {arena, arena_create(arena),    attempt->diags,
                       input, .most_work = most_work, .earlier_errors = attempt->diags->error_count};
    if (input->headers && !input->directives_only) RESERVE(arena, pp.result.tokens, (size_t)USUAL_TOKEN_COUNT);
    macros_start(&pp);
    for (size_t i = 0; i < input->text_count && !pp.has_stopped; i++)
        run(&pp, input->texts[i]);
    if (pp.has_stopped) pp.result.tokens.count = 0;
    end_packing(&pp);
    if (pp.has_odd_lexemes) settle_odd_tokens(&pp);
    arena_destroy(pp.scratch);
    if (input->steps) *input->steps += pp.work;
    attempt->result = pp.result;
    attempt->stopped_at = pp.stopped_at;
    attempt->is_done = pp.work <= most_work;
}

static bool attempt_large_run(void *data) {
    Attempt *attempt = data;
    Arena *arena = arena_create(attempt->arena);
    Diags diags = {.arena = arena, .is_unheard = attempt->diags->is_unheard};
    Attempt large = {arena, attempt->input, &diags};
    attempt_run(&large, LIMIT_TOKENS);
    if (!large.is_done) {
        arena_destroy(arena);
        return false;
    }
    diags_merge(attempt->diags, &diags);
    attempt->result = large.result;
    return attempt->is_done = true;
}

// A run that is far larger than usual starts again by itself, so that a macro bomb takes its memory once, and not on
// each thread or for each variant.
Preprocessed preprocess(Arena *arena, const PreprocessInput *input, Diags *diags) {
    enum { USUAL_WORK = 3 << 18 };
    Attempt attempt = {arena, input, diags};
    bool may_start_again = input->headers && input->shader && !input->trace && !input->watcher;
    attempt_run(&attempt, may_start_again ? USUAL_WORK : LIMIT_TOKENS);
    if (!attempt.is_done && may_start_again)
        headers_run_large(input->headers, input->shader, attempt_large_run, &attempt);
    if (!attempt.is_done)
        diag_report(diags, DIAG_LIMIT, attempt.stopped_at, "the program expands to more than the limit of %d tokens",
                    LIMIT_TOKENS);
    Span end = input->text_count ? input->texts[input->text_count - 1]->end : (Span){0};
    PUSH(arena, attempt.result.tokens, (Token){.kind = TOKEN_END, .text = STR(""), .span = end});
    return attempt.result;
}

TokenList preprocess_source(Arena *arena, Headers *headers, const Source *source, Diags *diags) {
    const LexedText *text =
        lex_text(arena, (Span){source, 0, require_plain_source(source, diags) ? source->text.length : 0});
    PreprocessInput input = {.headers = headers, .shader = source, .texts = &text, .text_count = 1};
    return preprocess(arena, &input, diags).tokens;
}
