// The lexer reads bytes, never characters, so comments may be in any encoding. It cannot fail: what is no token
// becomes a stray lexeme, which is harmless where the preprocessor skips it.
#include "hlsl/lexer.h"

#include "base/limits.h"
#include "base/utf8.h"

typedef struct Cursor {
    const char *at, *end;
} Cursor;

static char peek(const Cursor *cursor, size_t ahead) {
    return ahead < (size_t)(cursor->end - cursor->at) ? cursor->at[ahead] : '\0';
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\v' || c == '\f';
}

static bool looking_at(const Cursor *cursor, const char *text) {
    return str_starts_with((Str){cursor->at, cursor->end - cursor->at}, text);
}

// A backslash joins two lines even if blanks follow it.
static bool skip_line_splice(Cursor *cursor) {
    size_t length = 1;
    while (is_blank(peek(cursor, length)))
        length++;
    if (!is_line_end(peek(cursor, length))) return false;
    // Line ends that were converted twice are CR CR LF.
    size_t returns = 0;
    while (returns < 2 && peek(cursor, length + returns) == '\r')
        returns++;
    cursor->at += length + 1 + (peek(cursor, length + returns) == '\n' ? returns : 0);
    return true;
}

// In Shift-JIS, GBK and Big5 a character's second byte can be that of a backslash, and then what comes before it
// is no UTF-8. `start` is where the text began.
static bool at_second_byte(const Cursor *cursor, const char *start) {
    if (peek(cursor, 0) != '\\') return false;
    const char *first = cursor->at;
    while (first > start && !is_ascii(first[-1]))
        first--;
    Str before = {first, cursor->at - first};
    for (size_t i = 0; i < before.length; i += utf8_character_at(before, i).length)
        if (!utf8_character_at(before, i).is_valid) return true;
    return false;
}

static void skip_line_comment(Cursor *cursor) {
    for (const char *start = cursor->at; cursor->at < cursor->end && !is_line_end(*cursor->at);)
        if (*cursor->at != '\\' || at_second_byte(cursor, start) || !skip_line_splice(cursor)) cursor->at++;
}

static bool skip_block_comment(Cursor *cursor) {
    for (const char *at = cursor->at + 2; at + 1 < cursor->end; at++) {
        if (at[0] != '*' || at[1] != '/') continue;
        cursor->at = at + 2;
        return true;
    }
    return false;
}

// Returns the flags of the lexeme that follows.
static unsigned skip_space(Cursor *cursor) {
    unsigned flags = 0;
    for (; cursor->at < cursor->end; flags |= FLAG_AFTER_SPACE) {
        char c = *cursor->at;
        if (is_blank(c) || c == '\x1A' || !c) { // some tools end or pad a file with these
            cursor->at++;
        } else if (is_line_end(c)) {
            cursor->at++;
            flags |= FLAG_STARTS_LINE;
        } else if (c == '/' && peek(cursor, 1) == '/') {
            skip_line_comment(cursor);
        } else if (c == '/' && peek(cursor, 1) == '*') {
            if (!skip_block_comment(cursor)) break;
        } else if (c == '\xEF' && looking_at(cursor, "\xEF\xBB\xBF")) {
            cursor->at += 3;
        } else if (c != '\\' || !skip_line_splice(cursor)) {
            break;
        }
    }
    return flags;
}

static void skip_digits(Cursor *cursor) {
    while (cursor->at < cursor->end && is_digit(*cursor->at))
        cursor->at++;
}

static void skip_name(Cursor *cursor) {
    while (cursor->at < cursor->end && continues_name(*cursor->at))
        cursor->at++;
}

static bool skip_exponent(Cursor *cursor) {
    size_t sign = peek(cursor, 1) == '+' || peek(cursor, 1) == '-';
    if (ascii_lower(peek(cursor, 0)) != 'e' || !is_digit(peek(cursor, 1 + sign))) return false;
    cursor->at += 1 + sign;
    skip_digits(cursor);
    return true;
}

// The point of `1.f` belongs to the number, and that of `1.xxx` does not.
static bool point_starts_swizzle(const Cursor *cursor) {
    char next = peek(cursor, 1);
    return next && strchr("xyzwrgba", next);
}

static void skip_number(Cursor *cursor) {
    skip_digits(cursor);
    if (peek(cursor, 0) == '.' && !point_starts_swizzle(cursor)) {
        cursor->at++;
        if (looking_at(cursor, "#INF")) cursor->at++;
        skip_digits(cursor);
    }
    skip_exponent(cursor);
    skip_name(cursor);
}

static unsigned lex_string(Cursor *cursor) {
    for (const char *start = cursor->at++; cursor->at < cursor->end && !is_line_end(*cursor->at); cursor->at++) {
        if (*cursor->at == '"') {
            cursor->at++;
            return TOKEN_STRING;
        }
        bool escapes = *cursor->at == '\\' && (peek(cursor, 1) == '"' || peek(cursor, 1) == '\\');
        if (escapes && !at_second_byte(cursor, start)) cursor->at++;
    }
    return LEXEME_STRAY;
}

static unsigned lex_character(Cursor *cursor) {
    size_t length = peek(cursor, 1) == '\\' ? 4 : 3;
    bool is_whole = peek(cursor, length - 1) == '\'' && !is_line_end(peek(cursor, length - 2));
    cursor->at += is_whole ? length : 1;
    return is_whole ? LEXEME_CHARACTER : LEXEME_STRAY;
}

static unsigned lex_punctuator(Cursor *cursor) {
    static const struct {
        uint16_t kind;
        char spelling[4];
    } long_ones[] = {
#define X(name, spelling) {TOKEN_##name, spelling},
        HLSL_LONG_PUNCTUATORS(X)
#undef X
    };
    char first = *cursor->at, second = peek(cursor, 1);
    for (size_t i = 0; (second == '=' || second == first) && i < COUNT_OF(long_ones); i++) {
        const char *spelling = long_ones[i].spelling;
        if (spelling[0] != first || spelling[1] != second || (spelling[2] && spelling[2] != peek(cursor, 2))) continue;
        cursor->at += strlen(spelling);
        return long_ones[i].kind;
    }
    cursor->at++;
    return first < ' ' || first == '\\' || first == '`' || first == '@' || first == '$' || first == '\x7F'
               ? LEXEME_STRAY
               : (unsigned)first;
}

static unsigned lex_one(Cursor *cursor) {
    const char *start = cursor->at;
    char c = *start;
    if (starts_name(c)) {
        skip_name(cursor);
        return cursor->at - start > LIMIT_WORD_BYTES ? LEXEME_STRAY : TOKEN_NAME;
    }
    if (is_digit(c) || (c == '.' && is_digit(peek(cursor, 1)))) {
        skip_number(cursor);
        return cursor->at - start > LIMIT_WORD_BYTES ? LEXEME_STRAY : TOKEN_NUMBER;
    }
    if (c == '"') return lex_string(cursor);
    if (c == '\'') return lex_character(cursor);
    if (c == '/' && peek(cursor, 1) == '*') {
        cursor->at = cursor->end;
        return LEXEME_STRAY;
    }
    if (is_ascii(c)) return lex_punctuator(cursor);
    while (!is_ascii(peek(cursor, 0)))
        cursor->at++;
    cursor->at += at_second_byte(cursor, start);
    return LEXEME_STRAY;
}

LexemeList lex_bytes(Arena *arena, Str text, size_t start, size_t end) {
    enum { USUAL_BYTES_A_LEXEME = 4, MOST_RESERVED = 1 << 20 };
    LexemeList lexemes = {0};
    RESERVE(arena, lexemes, MIN((end - start) / USUAL_BYTES_A_LEXEME + 2, (size_t)MOST_RESERVED));
    Cursor cursor = {text.data + start, text.data + end};
    for (unsigned flags = skip_space(&cursor) | FLAG_STARTS_LINE; cursor.at < cursor.end;) {
        const char *first = cursor.at;
        unsigned kind = lex_one(&cursor);
        uint32_t length = cursor.at - first, hash = kind == TOKEN_NAME ? (uint32_t)hash_key((Str){first, length}) : 0;
        PUSH(arena, lexemes, (Lexeme){kind, flags, hash, first - text.data, length});
        // A directive that is indented with these is still one, so that they get the only message.
        bool indents = kind == LEXEME_STRAY && is_wide_space((Str){first, length});
        flags = skip_space(&cursor) | (indents ? flags & FLAG_STARTS_LINE : 0);
    }
    PUSH(arena, lexemes, (Lexeme){.kind = TOKEN_END, .flags = FLAG_STARTS_LINE, .offset = end});
    return lexemes;
}

int character_value(Str quoted) {
    static const char letters[] = "0abtnvfr", meanings[] = "\0\a\b\t\n\v\f\r";
    char c = quoted.data[quoted.length - 2];
    const char *escape = quoted.data[1] == '\\' ? memchr(letters, c, sizeof letters - 1) : NULL;
    return (unsigned char)(escape ? meanings[escape - letters] : c);
}
