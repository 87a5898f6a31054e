// The scanner takes each program, from CGPROGRAM to ENDCG, as one token. Recovery from a fault goes by lines and
// braces, because ShaderLab has nothing that ends a command.
#include "shaderlab/scanner.h"

#include "base/limits.h"
#include "hlsl/lexer.h"
#include "project/survey.h"

#include <float.h>

const Choice boolean_choices[] = {{"On", 1}, {"Off", 0}, {"True", 1}, {"False", 0}, {0}};

const Choice comparison_choices[] = {{"Never", LAB_NEVER},          {"Less", LAB_LESS},
                                     {"Equal", LAB_EQUAL},          {"LEqual", LAB_LESS_EQUAL},
                                     {"Greater", LAB_GREATER},      {"NotEqual", LAB_NOT_EQUAL},
                                     {"GEqual", LAB_GREATER_EQUAL}, {"Always", LAB_ALWAYS},
                                     {"Off", LAB_ALWAYS},           {"False", LAB_ALWAYS},
                                     {"Disabled", LAB_ALWAYS},      {"On", LAB_LESS_EQUAL},
                                     {"True", LAB_LESS_EQUAL},      {0}};

static const struct {
    const char *program, *include, *end;
} block_words[] = {
    [LANGUAGE_CG] = {"CGPROGRAM", "CGINCLUDE", "ENDCG"},
    [LANGUAGE_HLSL] = {"HLSLPROGRAM", "HLSLINCLUDE", "ENDHLSL"},
    [LANGUAGE_GLSL] = {"GLSLPROGRAM", "GLSLINCLUDE", "ENDGLSL"},
};

static Span span_between(const Scanner *scanner, size_t start, size_t end) {
    return (Span){scanner->source, start, end - start};
}

// The source's final NUL ends this and the loops like it.
static size_t skip_word(const char *text, size_t at) {
    while (continues_name(text[at]))
        at++;
    return at;
}

static size_t skip_digits(const char *text, size_t at) {
    while (is_digit(text[at]))
        at++;
    return at;
}

static size_t skip_number(const char *text, size_t at) {
    at = skip_digits(text, at);
    if (text[at] == '.') at = skip_digits(text, at + 1);
    if (ascii_lower(text[at]) != 'e') return at;
    size_t exponent = at + 1 + (text[at + 1] == '-' || text[at + 1] == '+');
    return is_digit(text[exponent]) ? skip_digits(text, exponent) : at;
}

static bool ends_program(Str word) {
    for (size_t i = 0; ascii_lower(word.data[0]) == 'e' && i < COUNT_OF(block_words); i++)
        if (str_is_nocase(word, block_words[i].end)) return true;
    return false;
}

// In code, only a word in capitals that starts its line counts.
static bool starts_program(Str text, size_t start, size_t end) {
    Str word = str_slice(text, start, end);
    if (word.length < strlen("CGPROGRAM") || word.data[0] < 'C' || word.data[0] > 'H') return false;
    while (start && (text.data[start - 1] == ' ' || text.data[start - 1] == '\t'))
        start--;
    for (size_t i = 0; start && is_line_end(text.data[start - 1]) && i < COUNT_OF(block_words); i++)
        if (str_is(word, block_words[i].program) || str_is(word, block_words[i].include)) return true;
    return false;
}

// Where the next ENDCG outside a comment starts. The end of the text if there is none before the next program.
static size_t find_program_end(Scanner *scanner) {
    Str text = scanner->source->text;
    const char *bytes = text.data;
    size_t at = scanner->offset;
    while (at < text.length) {
        size_t next = MAX(skip_word(bytes, at), at + 1);
        if (ends_program(str_slice(text, at, next))) break;
        if (starts_program(text, at, next)) return text.length;
        if (bytes[at] == '/' && bytes[at + 1] == '/') next = at + strcspn(bytes + at, "\r\n");
        if (bytes[at] == '/' && bytes[at + 1] == '*' && !scanner->has_no_comment_end) {
            const char *close = memmem(bytes + at + 2, text.length - at - 2, "*/", 2);
            scanner->has_no_comment_end = !close;
            if (close) next = close + 2 - bytes;
        }
        at = next;
    }
    return at;
}

static void scan_word(Scanner *scanner, LabToken *token) {
    Str text = scanner->source->text;
    token->kind = LAB_WORD;
    for (size_t i = 0; i < COUNT_OF(block_words); i++) {
        bool is_program = str_is_nocase(token->text, block_words[i].program);
        if (!is_program && !str_is_nocase(token->text, block_words[i].include)) continue;
        size_t end = find_program_end(scanner);
        token->kind = is_program ? LAB_PROGRAM : LAB_INCLUDE;
        token->language = i;
        token->code = span_between(scanner, scanner->offset, end);
        scanner->offset = skip_word(text.data, end);
        if (end < text.length) return;
        diag_report(scanner->diags, DIAG_UNTERMINATED, token->span, "this program has no '%s'", block_words[i].end);
        scanner->has_reported_end = true;
        token->kind = LAB_END;
    }
}

// A string has no escapes. It runs past its line only as a property's label, which a comma follows.
static bool scan_string(Scanner *scanner, LabToken *token) {
    Str text = scanner->source->text;
    size_t start = scanner->offset + 1;
    const char *close = memchr(text.data + start, '"', text.length - start);
    if (!close) return false;
    size_t end = close - text.data;
    token->text = str_slice(text, start, end);
    bool is_one_line = !memchr(text.data + start, '\n', end - start) && !memchr(text.data + start, '\r', end - start);
    if (!is_one_line && close[1 + strspn(close + 1, " \t\r\n")] != ',') return false;
    token->kind = LAB_STRING;
    token->span = span_between(scanner, start - 1, end + 1);
    scanner->offset = end + 1;
    return true;
}

// The same stray character is reported only once, because a pasted listing has it on every line.
static void skip_stray_text(Scanner *scanner) {
    Str text = scanner->source->text;
    size_t start = scanner->offset, end = start + 1;
    bool is_comment = text.data[start] == '/', is_string = text.data[start] == '"';
    if (is_comment) end = text.length;
    if (is_string) end = start + strcspn(text.data + start, "\r\n");
    while ((unsigned char)text.data[end] >= 0x80)
        end++;
    void **reported = map_slot(scanner->arena, &scanner->reported_strays, stray_kind(str_slice(text, start, end)));
    if (!*reported) report_stray_text(scanner->diags, span_between(scanner, start, end));
    *reported = scanner;
    scanner->has_reported_end |= is_comment || is_string;
    scanner->is_recovering = true;
    scanner->offset = end;
}

// Unity's importer leaves `#warning` lines where it has commented out a SubShader.
static bool skip_directive(Scanner *scanner) {
    Str text = scanner->source->text, rest = str_slice(text, scanner->offset, text.length);
    bool is_warning = str_starts_with_nocase(rest, "#warning");
    if (!is_warning && !str_starts_with_nocase(rest, "#line")) return false;
    Str line = {rest.data, strcspn(rest.data, "\r\n")};
    if (is_warning)
        diag_report(scanner->diags, DIAG_WARNING_DIRECTIVE,
                    (Span){scanner->source, scanner->offset, strlen("#warning")}, "%.*s", STR_ARG(line));
    scanner->offset += line.length;
    return true;
}

static void stop_at_limit(Scanner *scanner, Span span, int limit, const char *what) {
    diag_report(scanner->diags, DIAG_LIMIT, span, "the shader has more than %d %s", limit, what);
    scanner->has_reported_end = true;
    scanner->offset = scanner->source->text.length;
}

static void set_include_aside(Scanner *scanner, LabToken *token) {
    if (scanner->includes.count < LIMIT_INCLUDE_BLOCKS)
        PUSH(scanner->arena, scanner->includes, *token);
    else
        stop_at_limit(scanner, token->span, LIMIT_INCLUDE_BLOCKS, "include blocks");
    token->kind = LAB_END;
}

// False where it has only passed over text.
static bool scan_token(Scanner *scanner, LabToken *token) {
    Str text = scanner->source->text;
    size_t start = scanner->offset, end = start + 1;
    char c = text.data[start];
    if (c == '"' && scan_string(scanner, token)) return true;
    if (c == '#' && skip_directive(scanner)) return false;
    if (c == '"' || c < ' ' || c > '~' || (c == '/' && text.data[end] == '*')) {
        skip_stray_text(scanner);
        return false;
    }
    bool is_number = is_digit(c) || (c == '.' && is_digit(text.data[end]));
    if (is_number) end = skip_number(text.data, start);
    bool is_word = starts_name(c) || (is_number && starts_name(text.data[end]));
    if (is_word) end = skip_word(text.data, is_number ? end : start);
    token->kind = is_number ? LAB_NUMBER : (unsigned)c;
    token->span = span_between(scanner, start, end);
    token->text = span_text(token->span);
    scanner->offset = end;
    if (is_word) scan_word(scanner, token);
    if (token->kind != LAB_INCLUDE) return true;
    set_include_aside(scanner, token);
    return false;
}

LabToken scanner_next(Scanner *scanner) {
    Str text = scanner->source->text;
    LabToken taken = scanner->token, *token = &scanner->token;
    scanner->previous = taken.span;
    *token = (LabToken){.span = taken.span};
    do {
        size_t start = shaderlab_skip_space(text, scanner->offset);
        for (; scanner->offset < start; scanner->offset++)
            token->starts_line |= is_line_end(text.data[scanner->offset]);
    } while (scanner->offset < text.length && !scan_token(scanner, token));
    if (token->kind == LAB_END) token->text = STR("");
    return taken;
}

void scanner_jump(Scanner *scanner, size_t offset) {
    scanner->offset = offset;
    scanner_next(scanner);
}

bool scanner_has_room(Scanner *scanner, size_t count, int limit, const char *what) {
    if (count < (size_t)limit) return true;
    stop_at_limit(scanner, scanner->previous, limit, what);
    scanner_next(scanner);
    return false;
}

Scanner scanner_start(Arena *arena, const Source *source, Diags *diags) {
    Scanner scanner = {.arena = arena, .diags = diags, .source = source, .token.span.source = source};
    scanner_next(&scanner);
    return scanner;
}

bool scanner_is_word(const Scanner *scanner, const char *word) {
    return scanner->token.kind == LAB_WORD && str_is_nocase(scanner->token.text, word);
}

char scanner_peek(const Scanner *scanner) {
    return scanner->source->text.data[shaderlab_skip_space(scanner->source->text, scanner->offset)];
}

bool scanner_accept(Scanner *scanner, unsigned kind) {
    if (scanner->token.kind != kind) return false;
    scanner_next(scanner);
    return true;
}

bool scanner_accept_word(Scanner *scanner, const char *word) {
    return scanner_is_word(scanner, word) && scanner_accept(scanner, LAB_WORD);
}

bool scanner_accept_choice(Scanner *scanner, const Choice *choices, int *value) {
    for (; choices && choices->word; choices++) {
        if (!scanner_accept_word(scanner, choices->word)) continue;
        *value = choices->value;
        return true;
    }
    return false;
}

const char *choice_word(const Choice *choices, float number) {
    for (; choices && choices->word; choices++)
        if ((float)choices->value == number) return choices->word;
    return NULL;
}

void choices_offer(const Choice *choices, Suggestion *suggestion) {
    for (; choices && choices->word; choices++)
        suggestion_offer(suggestion, str_from(choices->word));
}

Diagnostic *scanner_fail(Scanner *scanner, DiagCode code, Span span, const char *format, ...) {
    bool at_end = scanner->token.kind == LAB_END;
    bool is_silent = scanner->is_recovering || (at_end && scanner->has_reported_end);
    scanner->is_recovering = true;
    scanner->has_reported_end |= at_end;
    if (is_silent) return NULL;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = diag_vreport(scanner->diags, code, span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

// What is lacking at the end of a line is the fault of that line.
static Diagnostic *report_expected(Scanner *scanner, DiagCode code, const char *what) {
    const LabToken *token = &scanner->token;
    if (!scanner->previous.length && token->kind == LAB_END)
        return scanner_fail(scanner, code, token->span, "expected %s, but the file is empty", what);
    if (scanner->previous.length && (token->starts_line || token->kind == LAB_END))
        return scanner_fail(scanner, code, scanner->previous, "expected %s after '%.*s'", what,
                            STR_ARG(span_text(scanner->previous)));
    return scanner_fail(scanner, code, token->span, "expected %s, not '%.*s'", what, STR_ARG(span_text(token->span)));
}

Diagnostic *scanner_expected(Scanner *scanner, const char *what) {
    return report_expected(scanner, DIAG_SHADERLAB_SYNTAX, what);
}

bool scanner_expect(Scanner *scanner, char punctuator) {
    if (scanner_accept(scanner, punctuator)) return true;
    scanner_expected(scanner, (char[]){'\'', punctuator, '\'', '\0'});
    return false;
}

LabToken scanner_string(Scanner *scanner, const char *what) {
    if (scanner->token.kind == LAB_STRING) return scanner_next(scanner);
    scanner_expected(scanner, str_format(scanner->arena, "%s in quotes", what).data);
    return (LabToken){.span = scanner->previous, .text = STR("")};
}

int scanner_choice(Scanner *scanner, const Choice *choices, const char *what) {
    int value = choices[0].value;
    if (scanner_accept_choice(scanner, choices, &value)) return value;
    Suggestion suggestion = {.word = scanner->token.text};
    if (!scanner->token.starts_line) choices_offer(choices, &suggestion);
    diag_suggest(scanner->diags, report_expected(scanner, DIAG_BAD_STATE_VALUE, what), &suggestion);
    return value;
}

float scanner_number(Scanner *scanner) {
    bool is_negative = scanner_accept(scanner, '-');
    if (!is_negative) scanner_accept(scanner, '+');
    double value = 0;
    if (scanner->token.kind == LAB_NUMBER) {
        if (!str_to_double(scanner_next(scanner).text, &value))
            scanner_fail(scanner, DIAG_SHADERLAB_SYNTAX, scanner->previous, "this number has too many digits");
    } else {
        bool has_suffix = scanner->token.kind == LAB_WORD && !starts_name(scanner->token.text.data[0]);
        scanner_expected(scanner, has_suffix ? "a number without a suffix" : "a number");
    }
    value = MIN(value, FLT_MAX);
    return is_negative ? -value : value;
}

StateValue scanner_reference(Scanner *scanner) {
    StateValue value = {.span = scanner->token.span};
    if (!scanner_expect(scanner, '[')) return value;
    if (scanner->token.kind != LAB_WORD || !starts_name(scanner->token.text.data[0])) {
        scanner_expected(scanner, "a property's name");
        return value;
    }
    LabToken name = scanner_next(scanner);
    value = (StateValue){.property = name.text, .span = name.span};
    if (scanner_expect(scanner, ']')) PUSH(scanner->arena, scanner->references, value);
    return value;
}

StateValue scanner_value(Scanner *scanner, const Choice *choices, const char *what) {
    if (scanner->token.kind == '[') return scanner_reference(scanner);
    StateValue value = {.span = scanner->token.span};
    value.number = choices && scanner->token.kind != LAB_NUMBER ? (float)scanner_choice(scanner, choices, what)
                                                                : scanner_number(scanner);
    return value;
}

Span block_open(Scanner *scanner) {
    if (scanner_expect(scanner, '{')) return scanner->previous;
    // Where a new line follows, most likely only the brace is missing.
    scanner->has_reported_end = true;
    return scanner->token.starts_line ? scanner->previous : (Span){0};
}

// Passes over the rest of the line, and over any block that the faulty command seems to have.
static void recover(Scanner *scanner) {
    for (size_t depth = 0; scanner->token.kind != LAB_END; scanner_next(scanner)) {
        unsigned kind = scanner->token.kind;
        bool is_fresh_start = kind == '}' || kind == LAB_PROGRAM || (scanner->token.starts_line && kind != '{');
        if (!depth && is_fresh_start) break;
        depth += (kind == '{') - (kind == '}');
    }
    scanner->is_recovering = false;
}

bool block_continues(Scanner *scanner, Span open) {
    if (!open.source) return false;
    if (scanner->is_recovering) recover(scanner);
    if (scanner->token.kind != LAB_END) return !scanner_accept(scanner, '}');
    scanner_fail(scanner, DIAG_SHADERLAB_SYNTAX, open, "this '{' is never closed");
    return false;
}

// Directives in ShaderLab, and then an ENDCG, mean that CGPROGRAM is missing or misspelt.
static void skip_unopened_program(Scanner *scanner) {
    Str text = scanner->source->text;
    size_t end = scanner->has_no_stray_end ? text.length : find_program_end(scanner);
    scanner->has_no_stray_end = end == text.length;
    if (end < text.length) scanner_jump(scanner, skip_word(text.data, end));
}

void scanner_unknown_command(Scanner *scanner, const Suggestion *suggestion, const char *block_name) {
    const LabToken *token = &scanner->token;
    Str text = span_text(token->span);
    if (token->kind == LAB_WORD)
        diag_suggest(scanner->diags,
                     scanner_fail(scanner, DIAG_UNKNOWN_COMMAND, token->span, "'%.*s' is no command of a %s block",
                                  STR_ARG(text), block_name),
                     suggestion);
    else
        scanner_fail(scanner, DIAG_SHADERLAB_SYNTAX, token->span, "unexpected '%.*s' in a %s block%s", STR_ARG(text),
                     block_name, token->kind == '#' ? "; directives belong between CGPROGRAM and ENDCG" : "");
    bool is_directive = token->kind == '#';
    if (token->kind != '{') scanner_next(scanner);
    if (is_directive || token->kind == '#') skip_unopened_program(scanner);
}

int block_command(Scanner *scanner, const Choice *commands, const char *block_name) {
    int command = -1;
    if (scanner_accept_choice(scanner, commands, &command)) return command;
    Suggestion suggestion = {.word = scanner->token.text};
    choices_offer(commands, &suggestion);
    scanner_unknown_command(scanner, &suggestion, block_name);
    return -1;
}
