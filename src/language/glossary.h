// What the words of ShaderLab and HLSL mean, from library/language/glossary.txt.
#pragma once

#include "base/str.h"

typedef struct GlossaryWord {
    Str name;
    Str usage; // may be empty
    Str meaning;
} GlossaryWord;

typedef LIST(GlossaryWord) Words;

// All the words under the headings that have `topic`, in any letter case.
Words glossary_section(Arena *arena, Str topic);
// NULL if there is none.
const GlossaryWord *words_find(const Words *words, Str name, bool ignores_case);
const GlossaryWord *glossary_find(Arena *arena, Str topic, Str name, bool ignores_case);
