// What the preprocessor hands to the parser.
#pragma once

#include "base/source.h"

// Every punctuator of more than one character. One of a single character has that character as its kind.
#define HLSL_LONG_PUNCTUATORS(X) \
    X(SHL_ASSIGN, "<<=")         \
    X(SHR_ASSIGN, ">>=")         \
    X(ELLIPSIS, "...")           \
    X(INCREMENT, "++")           \
    X(DECREMENT, "--")           \
    X(SHL, "<<")                 \
    X(SHR, ">>")                 \
    X(LESS_EQUAL, "<=")          \
    X(GREATER_EQUAL, ">=")       \
    X(EQUAL, "==")               \
    X(NOT_EQUAL, "!=")           \
    X(AND, "&&")                 \
    X(OR, "||")                  \
    X(ADD_ASSIGN, "+=")          \
    X(SUB_ASSIGN, "-=")          \
    X(MUL_ASSIGN, "*=")          \
    X(DIV_ASSIGN, "/=")          \
    X(MOD_ASSIGN, "%=")          \
    X(AND_ASSIGN, "&=")          \
    X(OR_ASSIGN, "|=")           \
    X(XOR_ASSIGN, "^=")          \
    X(SCOPE, "::")               \
    X(PASTE, "##")

enum {
    TOKEN_END = 0,
    TOKEN_NAME = 128, // keywords too
    TOKEN_NUMBER,     // with its suffix; `0..xxxx` is "0.", '.', "xxxx", and `1.xxx` is "1", '.', "xxx"
    TOKEN_STRING,     // with its quotes
#define X(name, spelling) TOKEN_##name,
    HLSL_LONG_PUNCTUATORS(X)
#undef X
        TOKEN_LOGICAL_XOR, // GLSL's "^^"
};

// The `#pragma pack_matrix` that a token stands under.
enum { TOKEN_PACKS_ROWS = 1 << 14, TOKEN_PACKS_COLUMNS = 1 << 15 };

typedef struct Token {
    uint16_t kind;
    uint16_t flags; // the two above, and the preprocessor's own
    uint32_t hash;  // of a name: the low half of hash_key
    Str text;
    Span span;
} Token;

// The last is a TOKEN_END.
typedef LIST(Token) TokenList;

enum { PRECEDENCE_LOWEST = 0, PRECEDENCE_SUM = 9 };

// How tightly a binary operator binds, in code and in #if alike; -1 for any other token.
static inline int binary_precedence(unsigned kind) {
    switch (kind) {
    case TOKEN_OR: return PRECEDENCE_LOWEST;
    case TOKEN_LOGICAL_XOR: return 1;
    case TOKEN_AND: return 2;
    case '|': return 3;
    case '^': return 4;
    case '&': return 5;
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL: return 6;
    case '<':
    case '>':
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER_EQUAL: return 7;
    case TOKEN_SHL:
    case TOKEN_SHR: return 8;
    case '+':
    case '-': return PRECEDENCE_SUM;
    case '*':
    case '/':
    case '%': return 10;
    default: return -1;
    }
}
