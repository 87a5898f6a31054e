// Bytes to lexemes: the compact form in which tokens are kept until the preprocessor reads them.
#pragma once

#include "base/diag.h"
#include "hlsl/token.h"

// Kinds that never leave the preprocessor.
enum {
    LEXEME_STRAY = 1, // what report_stray_text explains
    LEXEME_CHARACTER, // 'a', which leaves as a number
    LEXEME_PARAMETER, // in a macro's body; `hash` is its number
};

enum {
    FLAG_STARTS_LINE = 1,
    FLAG_AFTER_SPACE = 2,
    FLAG_NEVER_EXPANDS = 4, // a macro's name that was met inside that macro
};

typedef struct Lexeme {
    uint16_t kind, flags;
    uint32_t hash;
    uint32_t offset, length;
} Lexeme;

typedef LIST(Lexeme) LexemeList;

// Lexes `text` from `start` to `end`; offsets count from its first byte. The last lexeme is a TOKEN_END that starts
// a line.
LexemeList lex_bytes(Arena *arena, Str text, size_t start, size_t end);

static inline Span lexeme_span(const Source *source, const Lexeme *lexeme) {
    return (Span){source, lexeme->offset, lexeme->length};
}

static inline Str lexeme_text(const Source *source, const Lexeme *lexeme) {
    return (Str){source->text.data + lexeme->offset, lexeme->length};
}

static inline Token lexeme_token(const Source *source, const Lexeme *lexeme, const Trail *trail) {
    return (Token){lexeme->kind, lexeme->flags, lexeme->hash, lexeme_text(source, lexeme),
                   (Span){source, lexeme->offset, lexeme->length, trail}};
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_ascii(char c) {
    return (unsigned char)c < 0x80;
}

static inline bool starts_name(char c) {
    return (unsigned char)((c | 0x20) - 'a') < 26 || c == '_';
}

static inline bool continues_name(char c) {
    return starts_name(c) || is_digit(c);
}

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

// The number that a LEXEME_CHARACTER stands for.
int character_value(Str quoted);

// odd_text.c
// Whether it starts with a no-break space or one of its kin.
bool is_wide_space(Str text);
// Stray text of one kind needs only one report, since a pasted listing has it on every line.
Str stray_kind(Str text);
// Names the cause of text that is no token: a pasted no-break space, a curly quote, a comment that never ends.
void report_stray_text(Diags *diags, Span span);
// False, with a diagnostic, for a file saved as UTF-16 or past the limit of size.
bool require_plain_source(const Source *source, Diags *diags);
