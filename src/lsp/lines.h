// The protocol's places in a text: lines and characters, both from 0.
#pragma once

#include "base/str.h"

typedef struct LinePlace {
    uint32_t line, character;
} LinePlace;

typedef struct Lines {
    Str text;
    bool counts_bytes; // otherwise a character is a unit of UTF-16
    LIST(uint32_t) starts;
} Lines;

// Lines end at LF, CR LF or a lone CR. A byte that is no part of a UTF-8 character counts as one.
Lines lines_index(Arena *arena, Str text, bool counts_bytes);
// A place past the end of its line or of the text means that end, and one inside a character its start.
size_t lines_offset(const Lines *lines, LinePlace place);
LinePlace lines_place(const Lines *lines, size_t offset);
