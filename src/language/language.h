// What an editor asks of a snapshot's source. Offsets are bytes of its text, and results live in the snapshot's arena.
#pragma once

#include "language/meaning.h"

// hover.c: the questions about one word.
typedef struct Hover {
    Span at; // nowhere if there is nothing to say
    Str code, help;
    bool is_shaderlab;
} Hover;

typedef LIST(Span) Spans;

Hover language_hover(Snapshot *snapshot, size_t offset);
Spans language_definition(Snapshot *snapshot, size_t offset);

typedef struct CallHelp {
    Signatures signatures;
    size_t signature, argument; // those at the cursor
} CallHelp;

CallHelp language_call_help(Snapshot *snapshot, size_t offset);

// complete.c
typedef struct Completion {
    MeaningKind kind;
    Str label, detail, help;
    Str text; // to insert, where that is not the label
} Completion;

typedef struct Completions {
    LIST(Completion) list; // the likeliest first
    Span replaced;
    bool replaces_more; // than the letters before the cursor
} Completions;

Completions language_complete(Snapshot *snapshot, size_t offset);

typedef struct Reference {
    Span span;
    bool declares;
} Reference;

typedef LIST(Reference) References;

References language_references(Snapshot *snapshot, size_t offset);

// rename.c
typedef struct Edit {
    Span span;
    Str text;
} Edit;

typedef LIST(Edit) Edits;

typedef struct Renaming {
    Str refusal; // why it cannot be done; empty if it can
    Span old;    // what the user replaces: `_MainTex`, in `_MainTex_ST` too
    Edits edits;
} Renaming;

Renaming language_prepare_rename(Snapshot *snapshot, size_t offset);
Renaming language_rename(Snapshot *snapshot, size_t offset, Str name);

// symbols.c
typedef struct OutlineSymbol {
    MeaningKind kind;
    Str name, detail;
    Span at, whole;
    LIST(struct OutlineSymbol *) children;
} OutlineSymbol;

// The file itself, whose children are its symbols.
const OutlineSymbol *language_symbols(Snapshot *snapshot);

// findings.c
typedef struct Fix {
    Str title;
    Edits edits;
} Fix;

typedef struct Finding {
    Span span;                    // in the source, wherever the fault is
    const Diagnostic *diagnostic; // NULL where there is only a fix to offer
    Severity severity;
    Str message;
    LIST(Fix) fixes;
} Finding;

typedef struct Findings {
    LIST(Finding) list;
    Spans inactive; // whole lines that no variant compiles
    SourceList dependencies, named_shaders;
    StrList inactive_branches;
} Findings;

// A quick check compiles each pass once, and takes from an earlier one which branches other variants do not reach
// either.
Findings language_check(Snapshot *snapshot, const Map *inactive_before, bool is_thorough);

// fixes.c
void findings_add_fixes(Snapshot *snapshot, Findings *findings);
