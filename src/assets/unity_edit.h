// Changes values in one of Unity's text files, and leaves every other byte as it is.
//
// A `value` is a field's value in a mapping. New text follows the field's colon, so it starts with a space or a line
// end. Its lines end in "\n", and are indented as if the field stood at the margin.
#pragma once

#include "assets/unity_file.h"

typedef struct Splice {
    uint32_t start, end;
    size_t order;
    Str text;
} Splice;

// Start one by setting the first two members.
typedef struct UnityEdit {
    Arena *arena;
    const Source *source;
    LIST(Splice) splices;
} UnityEdit;

void unity_edit_replace(UnityEdit *edit, const UnityValue *value, Str text);
// Replaces the field's value, or adds the field to the end of `map`.
void unity_edit_set(UnityEdit *edit, const UnityValue *map, const char *key, Str text);
// Adds lines to the end of a list or a mapping, which may be empty.
void unity_edit_append(UnityEdit *edit, const UnityValue *value, Str lines);
// The whole new file; empty if two changes overlap, as only YAML's aliases can make them.
Str unity_edit_result(UnityEdit *edit);

// A name as a YAML value, in quotes where it needs them.
Str unity_quoted(Arena *arena, Str name);
