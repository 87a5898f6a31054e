// What a word stands for, and how that is put to a reader.
#pragma once

#include "language/glossary.h"
#include "language/view.h"

typedef enum MeaningKind {
    MEANS_NOTHING,
    MEANS_VARIABLE,
    MEANS_MEMBER,
    MEANS_FUNCTION,
    MEANS_TYPE,
    MEANS_NAMESPACE,
    MEANS_MACRO,
    MEANS_PROPERTY,
    MEANS_KEYWORD,   // of a variant
    MEANS_BUILT_IN,  // a function of HLSL's
    MEANS_METHOD,    // of a texture, buffer or stream
    MEANS_COMPONENT, // a swizzle, or a length
    MEANS_FILE,
    MEANS_WORD,  // of the language
    MEANS_VALUE, // of a command, tag or pragma
    MEANS_BLOCK, // of ShaderLab
} MeaningKind;

typedef struct Meaning {
    MeaningKind kind;
    Str name;
    Span at;       // where it is mentioned
    Span declared; // nowhere for what the language brings
    const Variable *variable;
    const Function *function;
    const Macro *macro;
    const Property *property; // of a uniform too
    const GlossaryWord *word;
    const Type *type;  // that it names, or else of its value
    const Type *owner; // of a member, method or component
} Meaning;

typedef LIST(Meaning) Meanings;

// meaning.c
Meaning meaning_of_mention(const View *view, const Mention *mention);
Meaning meaning_of_symbol(const View *view, const Symbol *symbol);
Meaning meaning_of_macro(const Macro *macro);
Meaning meaning_of_property(const Property *property);
// What the name would mean if it were written at the view's place.
Meaning meaning_of_name(const View *view, Str name);
// The locals that are visible at the view's place, innermost first.
Meanings view_locals(const View *view);
// The keywords of a program's pragmas.
Meanings view_keywords(const View *view);
// Sets `*view` too, to NULL in ShaderLab.
Meaning meaning_at(Snapshot *snapshot, const Spot *spot, const View **view);

// describe.c
typedef struct Signature {
    Str label;
    LIST(Span) parameters; // stretches of the label, with no source
    Str help;
} Signature;

typedef LIST(Signature) Signatures;

// Each way to call it; the one that is meant comes first. None for what cannot be called.
Signatures meaning_signatures(Arena *arena, const View *view, const Meaning *meaning);
// As it would be declared. A struct has its members only `in_full`.
Str meaning_declaration(Arena *arena, const Meaning *meaning, bool in_full);
// Plain text: the comments at its declaration, or the glossary's words.
Str meaning_help(Arena *arena, const Meaning *meaning);

// selection.c
// The type of what stands before the '.' that the spot follows, in the spot's view; NULL if it has none.
const Type *selection_owner(const View *view, const Spot *spot);
