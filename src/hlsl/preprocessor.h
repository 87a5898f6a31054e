// One run of the preprocessor, as its parts see it.
#pragma once

#include "hlsl/directives.h"

enum { BYTES_A_WORK = 16 }; // reading so much text costs about as much as one token

typedef struct Symbol {
    Str name;
    const Macro *macro; // NULL while it is not defined
    enum { SYMBOL_PLAIN, SYMBOL_STAGE, SYMBOL_LINE, SYMBOL_FILE } role;
    bool is_expanding;
} Symbol;

typedef struct SymbolSlot {
    uint32_t hash;
    Symbol *symbol;
} SymbolSlot;

// A place in one text.
typedef struct Reader {
    const LexedText *text;
    size_t next_line;
    const Lexeme *at, *end; // what is left of the code before that line
    const Trail *trail;
    bool keeps_pragmas;
} Reader;

typedef struct Preprocessor {
    Arena *arena;
    Arena *scratch; // emptied between one use of a macro and the next
    Diags *diags;
    const PreprocessInput *input;
    Preprocessed result;

    SymbolSlot *slots;
    size_t symbol_count, slot_mask;

    Reader reader;
    LIST(Reader) includers;
    Map included_once;
    uint16_t packing;    // the flag of the last `#pragma pack_matrix`
    size_t packing_from; // the first token after it

    size_t work, most_work; // tokens and directives
    Span stopped_at;        // where the work ran out
    size_t earlier_errors;  // that `diags` had counted before this run
    unsigned depth;
    bool has_stopped, has_odd_lexemes;
} Preprocessor;

static inline Symbol *symbol_find(const Preprocessor *pp, Str name, uint32_t hash) {
    for (size_t i = hash;; i++) {
        const SymbolSlot *slot = &pp->slots[i & pp->slot_mask];
        if (!slot->symbol || (slot->hash == hash && str_equal(slot->symbol->name, name))) return slot->symbol;
    }
}

// preprocess.c
// Adds to the work done. Past the limit it stops the run and returns false.
bool preprocessor_spend(Preprocessor *pp, size_t work, Span where);
// Of a line of the text that is being read, with the trail that led there.
Span directive_place(const Preprocessor *pp, const Line *line);
// Where a directive is at fault, a character that is not ASCII is the likely cause. False if it has none to report.
bool directive_report_stray(const Preprocessor *pp, const Line *line);
// The next token of this text, after any directives before it; false at its end.
bool preprocessor_take(Preprocessor *pp, Token *token);

// macros.c
void macros_start(Preprocessor *pp);
void macro_define(Preprocessor *pp, const Macro *macro);
bool macro_is_defined(Preprocessor *pp, Str name, uint32_t hash);
// Appends to the result what a name in the code stands for. Its arguments are read from the code.
void expand_use(Preprocessor *pp, Token name);
// What follows a directive's word, in the scratch arena, with each `defined X` replaced by 1 or 0.
TokenList expand_directive(Preprocessor *pp, const Line *line);

// condition.c
bool condition_holds(Preprocessor *pp, const Line *line);

// headers.c
// NULL, with a diagnostic, if there is no such file or it cannot be read.
const LexedText *headers_include(Preprocessor *pp, Str name, Span named_at);
// Only one thread at a time calls `run`, which returns false past the limit. After that the shader gets no more runs.
void headers_run_large(Headers *headers, const Source *shader, bool (*run)(void *data), void *data);
