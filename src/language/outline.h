// A file as it is written, before any macro or #if: its ShaderLab tokens and its blocks of code. It says what kind of
// place the cursor is in; what a name there means is for the compiler to say.
#pragma once

#include "hlsl/lexer.h"
#include "language/workspace.h"
#include "shaderlab/scanner.h"

typedef struct CodeBlock {
    Span keyword, code; // a file of code alone has no keyword
    ProgramLanguage language;
    LexemeList lexemes;
} CodeBlock;

// What a pair of braces in ShaderLab holds.
typedef struct LabBlock {
    const struct LabBlock *outer;
    Span word; // "Pass", "Stencil" and so on; it has no length for a texture's options
    Str name;  // of a shader or a pass; may be empty
    uint32_t end;
} LabBlock;

typedef struct LabWord {
    LabToken token;
    const LabBlock *block; // that is open after it; NULL outside the shader
} LabWord;

typedef struct Outline {
    const Source *source;
    LIST(LabWord) words;
    LIST(CodeBlock) blocks;
} Outline;

const Outline *outline_of(Snapshot *snapshot, const Source *source);
bool lab_block_is(const LabBlock *block, const char *word);
// Whether it is the name where a property is declared, or stands in a command's `[_Name]`.
bool lab_word_declares_property(const Outline *outline, const LabWord *word);
bool lab_word_refers_to_property(const Outline *outline, const LabWord *word);

// NULL if the place is in no block of code.
const CodeBlock *outline_block_at(const Outline *outline, Span place);
// The '#' of the directive that a lexeme is part of; NULL if it is code.
const Lexeme *block_directive_of(const CodeBlock *block, const Lexeme *lexeme);
// The word after a directive's '#'; empty for NULL.
Str directive_word(const Source *source, const Lexeme *directive);
// Whether `directive`, which may be NULL, is a #define that has the name in it as a parameter.
bool is_macro_parameter(const Source *source, const Lexeme *directive, const Lexeme *name);
// The '(' or '[' that `closer` closes; NULL if its statement has none.
const Lexeme *block_opener_of(const CodeBlock *block, const Lexeme *closer);

// The surroundings of the cursor.
typedef struct Spot {
    const Outline *outline;
    Span cursor;
    Span word; // the letters and digits that touch the cursor
    bool is_in_comment;
    bool starts_line; // nothing stands before the word in its line

    const CodeBlock *block;  // NULL in ShaderLab
    const Lexeme *before;    // the last that starts before the word, so a string if the word is in one; may be NULL
    const Lexeme *directive; // its '#', or NULL

    const LabWord *word_before; // as `before`, in ShaderLab
} Spot;

Spot spot_at(Snapshot *snapshot, size_t offset);

static inline bool spot_follows(const Spot *spot, unsigned kind) {
    return spot->before && spot->before->kind == kind;
}

// Whether the word is inside the token before it.
bool spot_is_in_string(const Spot *spot);
// The glossary's sections for the word at this spot, the likelier first; either may be empty.
typedef struct Topics {
    Str values;   // such as "Cull" or "pragma:target"
    Str commands; // such as "{Pass}"
} Topics;

Topics spot_topics(Arena *arena, const Spot *spot);
