// The protocol's places in a text: lines and characters, both from 0.
#pragma once

#include "base/str.h"

typedef struct LinePlace {
    uint32_t line, character;
} LinePlace;

// Lines end at LF, CR LF or a lone CR. A character is a unit of UTF-16, or a byte where the client `counts_bytes`. A
// byte that is no part of a UTF-8 character counts as one.

// A place past the end of its line or of the text means that end, and one inside a character its start.
size_t place_offset(Str text, LinePlace place, bool counts_bytes);

typedef struct LineMark {
    uint32_t offset;
    LinePlace place;
} LineMark;

// For finding many places in one text.
typedef struct Lines {
    Str text;
    bool counts_bytes;
    LIST(LineMark) marks; // at even steps, so that a long line costs no more than short ones
} Lines;

Lines lines_index(Arena *arena, Str text, bool counts_bytes);
LinePlace lines_place(const Lines *lines, size_t offset);

// A text that takes many edits. It has a gap near the last one, so an edit costs only the way from there.
typedef struct Draft {
    char *bytes;
    size_t gap_start, gap_end, room;
    uint32_t line; // that starts after the gap
    bool counts_bytes;
} Draft;

// `growth` is the most that all edits together insert.
Draft draft_start(Arena *arena, Str text, size_t growth, bool counts_bytes);
// False, with the text as it was, if `last` comes before `first`.
bool draft_replace(Draft *draft, LinePlace first, LinePlace last, Str inserted);
Str draft_finish(Draft *draft);
