// A lexed text as the preprocessor runs it: stretches of code between directives that are already parsed.
#pragma once

#include "hlsl/lexer.h"
#include "hlsl/preprocess.h"

struct Macro {
    const Source *source;
    const Lexeme *name, *body, *body_end;
    uint32_t parameter_count;
    bool takes_arguments;
    bool is_variadic;   // its last parameter takes the remaining arguments
    bool is_predefined; // by PreprocessInput, so its body is in no file
};

typedef enum LineKind {
    LINE_CODE, // all the lines between two directives
    LINE_IF,
    LINE_IFDEF,
    LINE_IFNDEF,
    LINE_ELIF,
    LINE_ELSE,
    LINE_ENDIF,
    LINE_DEFINE,
    LINE_UNDEF,
    LINE_INCLUDE,
    LINE_INCLUDE_WITH_PRAGMAS,
    LINE_PRAGMA,
    LINE_ERROR,
    LINE_WARNING,
    LINE_IGNORED,
    LINE_UNKNOWN,
    LINE_MALFORMED,
    LINE_TOO_MANY_PARAMETERS,
} LineKind;

typedef struct Line {
    LineKind kind;
    const Lexeme *first, *end; // of a directive: what follows its word
    union {
        size_t next_branch; // of #if, #elif and #else: the number of the line that ends this branch
        const Macro *macro;
        const Pragma *pragma;
        const char *fault; // of LINE_MALFORMED
    };
} Line;

struct LexedText {
    const Source *source;
    LIST(Line) lines;
    Span end;
    Span unclosed_if;     // the innermost #if without an #endif, if there is one
    bool has_odd_lexemes; // stray ones, or characters
};

// From the directive's '#' to the end of its word.
Span directive_span(const Source *source, const Line *line);
// All that follows the word.
Span directive_rest(const Source *source, const Line *line);
void directive_suggest(Suggestion *suggestion);
