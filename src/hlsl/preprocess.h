// Unity's preprocessor. Text is lexed once, with its directives parsed, and can then be run under any defines.
#pragma once

#include "base/diag.h"
#include "hlsl/token.h"
#include "project/project.h"

// It never changes, so threads may share it. Its faults are reported when a run reaches them.
typedef struct LexedText LexedText;

const LexedText *lex_text(Arena *arena, Span span);

// The include files of one project, each lexed when it is first included. Any thread may use it.
typedef struct Headers Headers;

Headers *headers_create(Arena *arena, Project *project);

// A `#pragma` of the texts themselves, or of a file behind `#include_with_pragmas`. Macros in it are not expanded.
typedef struct Pragma {
    Span span;     // from its first word to its last
    StrList words; // as white space divides them: "surface", "surf", "Lambert", "alpha:fade"
} Pragma;

typedef LIST(Pragma) PragmaList;

// One #if, #ifdef, #ifndef or #elif that a run evaluated.
typedef struct TracedCondition {
    const LexedText *text;
    size_t line; // with `text`, the same in every run
    bool is_built_in, held;
    size_t first_name, name_count; // those that it read, through macros too
} TracedCondition;

typedef struct TracedName {
    Str name;
    const void *meaning; // the same for the same #define; NULL if it was not defined
} TracedName;

// Runs add to it, in their own arena.
typedef struct ConditionTrace {
    LIST(TracedCondition) conditions;
    LIST(TracedName) names;
} ConditionTrace;

// The `line` of its #endif.
size_t condition_end(const TracedCondition *condition);
// What is defined or undefined anywhere between the condition and its #endif.
StrList condition_guarded_macros(Arena *arena, const TracedCondition *condition);

// One of the ways through an #if that a run has reached.
typedef struct Branch {
    Span body;       // all between its directive and the next
    Span condition;  // of the #if
    unsigned number; // from 0
    bool is_taken;
} Branch;

typedef struct Macro Macro;

// An editor's view of a run. Any callback may be NULL.
typedef struct PreprocessWatcher {
    void (*on_branch)(void *data, const Branch *branch);
    void (*on_include)(void *data, Span name, const Source *included);
    void (*on_macro)(void *data, Span name, const Macro *macro); // where it is defined, and where it is expanded
    void *data;
    Span forced; // the branches that hold this place are taken, whatever their conditions
} PreprocessWatcher;

typedef struct PreprocessInput {
    Headers *headers;              // NULL where there are no include files
    const Source *shader;          // its folder is searched for include files too; may be NULL
    const LexedText *const *texts; // read one after the other
    size_t text_count;
    StrList defines;                  // "NAME", which is 1, or "NAME=VALUE"
    bool directives_only;             // quickly: no tokens come out
    ConditionTrace *trace;            // may be NULL
    const PreprocessWatcher *watcher; // may be NULL
    size_t *steps;                    // a run adds the lines and tokens that it went through; may be NULL
} PreprocessInput;

typedef struct Preprocessed {
    TokenList tokens;
    PragmaList pragmas;
    bool consulted_stage; // a name that starts with SHADER_STAGE_ was read, so another stage may get other tokens
} Preprocessed;

// Recovers from errors. The result points into the texts and the headers.
Preprocessed preprocess(Arena *arena, const PreprocessInput *input, Diags *diags);
// One whole file with nothing defined. `headers` may be NULL.
TokenList preprocess_source(Arena *arena, Headers *headers, const Source *source, Diags *diags);
