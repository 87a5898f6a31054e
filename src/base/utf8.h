// Text that claims to be UTF-8, on its way to a page, to JSON, or to a terminal or the log of a CI job.
#pragma once

#include "base/str.h"

typedef struct Character {
    uint32_t code, length; // a byte that starts no character is U+FFFD, of length 1
    bool is_valid;
    bool is_printable; // where it stands, neither a terminal nor a CI runner takes it for part of a command
} Character;

// `at` is below the text's length.
Character utf8_character_at(Str text, size_t at);

// These give a copy with '?' for each byte that is not valid, or for each character that is not printable.
Str utf8_valid(Arena *arena, Str text);
Str utf8_printable(Arena *arena, Str text);

static inline bool utf8_continues(char byte) {
    return (byte & 0xC0) == 0x80;
}
