// ShaderLab's tokens, read one at a time, and the small steps that every part of its parser takes.
#pragma once

#include "shaderlab/shader.h"

// A punctuator has its character as its kind.
enum {
    LAB_END = 0,
    LAB_WORD = 128, // `2D` too
    LAB_NUMBER,     // without a sign
    LAB_STRING,
    LAB_PROGRAM, // from CGPROGRAM to ENDCG
    LAB_INCLUDE, // from CGINCLUDE to ENDCG; it may stand anywhere, so the scanner sets it aside
};

typedef struct LabToken {
    unsigned kind;
    Span span; // of a program: its first word
    Str text;  // of a string: without its quotes
    bool starts_line;
    ProgramLanguage language;
    Span code; // of a program: what stands between its first word and its last
} LabToken;

typedef struct Scanner {
    Arena *arena;
    Diags *diags;
    const Source *source;
    size_t offset;
    LabToken token; // the next one
    Span previous;
    bool is_recovering;      // a fault has been reported in this command, so what follows from it is not
    bool has_reported_end;   // or anything else after which the braces may not add up
    bool has_no_stray_end;   // a search for an ENDCG without a start has failed
    bool has_no_comment_end; // and likewise one for a "*/" after a program's "/*"
    size_t attribute_count;  // of all properties
    Map reported_strays;
    LIST(LabToken) includes;
    LIST(StateValue) references; // each `[_Name]`
} Scanner;

// Words of any letter case, and their numbers. The last has no word.
typedef struct Choice {
    const char *word;
    int value;
} Choice;

extern const Choice boolean_choices[], comparison_choices[];

// The first word that means the number; NULL if there is none, or no `choices`.
const char *choice_word(const Choice *choices, float number);
void choices_offer(const Choice *choices, Suggestion *suggestion);

// Those numbers of Unity's CullMode, BlendMode and ColorWriteMask that the code needs by name.
enum { LAB_CULL_OFF, LAB_CULL_FRONT, LAB_CULL_BACK };
enum { LAB_ZERO, LAB_ONE, LAB_SOURCE_ALPHA = 5, LAB_ONE_MINUS_SOURCE_ALPHA = 10 };
enum { LAB_MASK_RGB = 14, LAB_MASK_RGBA };
// Unity's CompareFunction.
enum { LAB_NEVER = 1, LAB_LESS, LAB_EQUAL, LAB_LESS_EQUAL, LAB_GREATER, LAB_NOT_EQUAL, LAB_GREATER_EQUAL, LAB_ALWAYS };

Scanner scanner_start(Arena *arena, const Source *source, Diags *diags);
LabToken scanner_next(Scanner *scanner);
// Goes on from another place in the text.
void scanner_jump(Scanner *scanner, size_t offset);
// Whether one more of `what` is within the limit. If not, that is reported and nothing more is read.
bool scanner_has_room(Scanner *scanner, size_t count, int limit, const char *what);

bool scanner_is_word(const Scanner *scanner, const char *word);
// The first character after the next token.
char scanner_peek(const Scanner *scanner);
bool scanner_accept(Scanner *scanner, unsigned kind);
bool scanner_accept_word(Scanner *scanner, const char *word);
bool scanner_accept_choice(Scanner *scanner, const Choice *choices, int *value);

// Each of these reports what is amiss, unless the scanner is recovering, and then leaves it recovering.
Diagnostic *scanner_fail(Scanner *scanner, DiagCode code, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
Diagnostic *scanner_expected(Scanner *scanner, const char *what);
bool scanner_expect(Scanner *scanner, char punctuator);
LabToken scanner_string(Scanner *scanner, const char *what);
int scanner_choice(Scanner *scanner, const Choice *choices, const char *what);
float scanner_number(Scanner *scanner);
// '[' name ']'
StateValue scanner_reference(Scanner *scanner);
// A number, a reference, or one of `choices`, which may be NULL.
StateValue scanner_value(Scanner *scanner, const Choice *choices, const char *what);

// Read a block as `for (Span open = block_open(s); block_continues(s, open);) item();`. After a fault in one item
// it goes on with the next line.
Span block_open(Scanner *scanner);
bool block_continues(Scanner *scanner, Span open);
// In a block of commands, takes the next one's word; -1 if it is none of `commands`.
int block_command(Scanner *scanner, const Choice *commands, const char *block_name);
// Reports the next token as no command here, and passes over it.
void scanner_unknown_command(Scanner *scanner, const Suggestion *suggestion, const char *block_name);
