// Divides lexemes into code and directives, and does once all the work on directives that no define can change.
// Each branch of an #if knows where it ends, so skipping one, an include guard too, takes a single step.
#include "hlsl/directives.h"

#include "base/limits.h"

static const struct {
    const char *word;
    LineKind kind;
} directive_words[] = {
    {"define", LINE_DEFINE},
    {"endif", LINE_ENDIF},
    {"if", LINE_IF},
    {"else", LINE_ELSE},
    {"ifdef", LINE_IFDEF},
    {"ifndef", LINE_IFNDEF},
    {"elif", LINE_ELIF},
    {"pragma", LINE_PRAGMA},
    {"include", LINE_INCLUDE},
    {"undef", LINE_UNDEF},
    {"include_with_pragmas", LINE_INCLUDE_WITH_PRAGMAS},
    {"define_for_platform_compiler", LINE_DEFINE},
    {"error", LINE_ERROR},
    {"warning", LINE_WARNING},
    {"line", LINE_IGNORED},
    {"version", LINE_IGNORED},
    {"extension", LINE_IGNORED},
};

typedef struct Divider {
    Arena *arena;
    LexedText *text;
    LIST(size_t) open_branches;
} Divider;

typedef struct Parameters {
    Str names[LIMIT_MACRO_PARAMETERS];
    uint32_t hashes[LIMIT_MACRO_PARAMETERS];
    uint32_t count;
} Parameters;

void directive_suggest(Suggestion *suggestion) {
    for (size_t i = 0; i < COUNT_OF(directive_words); i++)
        suggestion_offer(suggestion, str_from(directive_words[i].word));
}

Span directive_span(const Source *source, const Line *line) {
    return span_join(lexeme_span(source, line->first - 2), lexeme_span(source, line->first - 1));
}

Span directive_rest(const Source *source, const Line *line) {
    const Lexeme *word = line->first - 1;
    if (line->first == line->end) return (Span){source, word->offset + word->length};
    return span_join(lexeme_span(source, line->first), lexeme_span(source, line->end - 1));
}

static void set_fault(Line *line, const char *fault) {
    line->kind = LINE_MALFORMED;
    line->fault = fault;
}

// parameters: '(' [name {',' name}] ['...'] ')'. Returns what follows them, or NULL.
static Lexeme *parse_parameters(Macro *macro, Parameters *parameters, Lexeme *at, const Lexeme *end) {
    if (at + 1 < end && at[1].kind == ')') return at + 2;
    do {
        if (++at == end || parameters->count == LIMIT_MACRO_PARAMETERS) return NULL;
        if (at->kind != TOKEN_NAME && at->kind != TOKEN_ELLIPSIS) return NULL;
        Str name = at->kind == TOKEN_NAME ? lexeme_text(macro->source, at) : STR("__VA_ARGS__");
        parameters->hashes[parameters->count] = (uint32_t)hash_key(name);
        parameters->names[parameters->count++] = name;
        if (at->kind == TOKEN_NAME && at + 1 < end && at[1].kind == TOKEN_ELLIPSIS) at++;
        macro->is_variadic = at->kind == TOKEN_ELLIPSIS;
    } while (++at < end && at->kind == ',' && !macro->is_variadic);
    return at < end && at->kind == ')' ? at + 1 : NULL;
}

static void mark_parameter(const Source *source, const Parameters *parameters, Lexeme *lexeme) {
    for (uint32_t i = 0; lexeme->kind == TOKEN_NAME && i < parameters->count; i++) {
        if (parameters->hashes[i] != lexeme->hash || !str_equal(parameters->names[i], lexeme_text(source, lexeme)))
            continue;
        lexeme->kind = LEXEME_PARAMETER;
        lexeme->hash = i;
    }
}

// define: name [parameters] body
static void parse_define(Divider *divider, Line *line, Lexeme *name) {
    Macro *macro = NEW(divider->arena, Macro);
    Lexeme *body = name + 1;
    *macro = (Macro){.source = divider->text->source, .name = name, .body_end = line->end};
    macro->takes_arguments = body < line->end && body->kind == '(' && !(body->flags & FLAG_AFTER_SPACE);
    Parameters parameters;
    parameters.count = 0;
    if (macro->takes_arguments) body = parse_parameters(macro, &parameters, body, line->end);
    if (!body) {
        set_fault(line, "a macro's parameters are names, with ',' between them and ')' after them");
        if (parameters.count == LIMIT_MACRO_PARAMETERS) line->kind = LINE_TOO_MANY_PARAMETERS;
        return;
    }
    macro->body = body;
    macro->parameter_count = parameters.count;
    for (; body < line->end; body++)
        mark_parameter(macro->source, &parameters, body);
    line->macro = macro;
}

// Text pasted from a web page has wide spaces, and a pragma that they made unknown would be passed over without a word.
static bool divides_words(const Source *source, const Lexeme *lexeme) {
    return lexeme->kind == ';' || is_wide_space(lexeme_text(source, lexeme));
}

static const Pragma *parse_pragma(Divider *divider, const Line *line) {
    const Source *source = divider->text->source;
    Pragma *pragma = NEW(divider->arena, Pragma);
    pragma->span = directive_rest(source, line);
    for (const Lexeme *at = line->first; at < line->end; at++) {
        if (divides_words(source, at)) continue;
        if (pragma->words.count && !(at->flags & FLAG_AFTER_SPACE) && !divides_words(source, at - 1))
            LAST(pragma->words).length += at->length;
        else
            PUSH(divider->arena, pragma->words, lexeme_text(source, at));
    }
    return pragma;
}

// For #elif, #else and #endif, before `line` is added.
static void end_branch(Divider *divider, Line *line) {
    if (!divider->open_branches.count) {
        set_fault(line, "this directive has no '#if' before it");
        return;
    }
    // A branch after '#else' is never taken, and Unity does not object to it.
    divider->text->lines.items[LAST(divider->open_branches)].next_branch = divider->text->lines.count;
    divider->open_branches.count--;
}

static LineKind directive_kind(Str word) {
    for (size_t i = 0; i < COUNT_OF(directive_words); i++)
        if (word.data[0] == directive_words[i].word[0] && str_is(word, directive_words[i].word))
            return directive_words[i].kind;
    return LINE_UNKNOWN;
}

static void add_directive(Divider *divider, Lexeme *word, const Lexeme *end) {
    if (word == end || word->kind == TOKEN_NUMBER) return;
    Line line = {.kind = directive_kind(lexeme_text(divider->text->source, word)), .first = word + 1, .end = end};
    bool has_name = line.first < end && line.first->kind == TOKEN_NAME;
    if ((line.kind == LINE_DEFINE || line.kind == LINE_UNDEF) && !has_name) set_fault(&line, "expected a macro's name");
    if (line.kind == LINE_DEFINE) parse_define(divider, &line, word + 1);
    if (line.kind == LINE_PRAGMA) line.pragma = parse_pragma(divider, &line);
    if (line.kind >= LINE_ELIF && line.kind <= LINE_ENDIF) end_branch(divider, &line);
    if (line.kind >= LINE_IF && line.kind <= LINE_ELSE)
        PUSH(divider->arena, divider->open_branches, divider->text->lines.count);
    PUSH(divider->arena, divider->text->lines, line);
}

static bool starts_directive(const Lexeme *lexeme) {
    return lexeme->kind == '#' && (lexeme->flags & FLAG_STARTS_LINE);
}

const LexedText *lex_text(Arena *arena, Span span) {
    LexedText *text = NEW(arena, LexedText);
    *text = (LexedText){.source = span.source, .end = {span.source, span.offset + span.length}};
    Divider divider = {.arena = arena, .text = text};
    LexemeList lexemes = lex_bytes(arena, span.source->text, span.offset, text->end.offset);
    for (Lexeme *at = lexemes.items; at->kind != TOKEN_END;) {
        Lexeme *first = at;
        bool is_directive = starts_directive(first);
        do {
            text->has_odd_lexemes |= at->kind == LEXEME_STRAY || at->kind == LEXEME_CHARACTER;
            at++;
        } while (is_directive ? !(at->flags & FLAG_STARTS_LINE) : at->kind != TOKEN_END && !starts_directive(at));
        if (is_directive)
            add_directive(&divider, first + 1, at);
        else
            PUSH(arena, text->lines, (Line){.kind = LINE_CODE, .first = first, .end = at});
    }
    for (size_t i = 0; i < divider.open_branches.count; i++) {
        Line *line = &text->lines.items[divider.open_branches.items[i]];
        line->next_branch = text->lines.count;
        text->unclosed_if = directive_span(span.source, line);
    }
    return text;
}
