// Decodes by the strict rules, which bar overlong forms and surrogates, as Jansson's and browsers' do.
#include "base/utf8.h"

enum { REPLACEMENT = 0xFFFD, FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF, LAST_CODE = 0x10FFFF };

static Character decode(Str text) {
    static const Character invalid = {REPLACEMENT, 1};
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    unsigned char lead = text.data[0];
    if (lead < 0x80) return (Character){lead, 1, true};
    uint32_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2, code = lead & 0x7F >> length;
    if (lead < 0xC0 || lead >= 0xF8 || length > text.length) return invalid;
    for (size_t i = 1; i < length; i++) {
        if (!utf8_continues(text.data[i])) return invalid;
        code = code << 6 | (text.data[i] & 0x3F);
    }
    bool is_barred = code < least[length] || code > LAST_CODE || (code >= FIRST_SURROGATE && code <= LAST_SURROGATE);
    return is_barred ? invalid : (Character){code, length, true};
}

// Both sets of control codes, and Unicode's that end a line or reverse the text after them.
static bool is_control(uint32_t code) {
    return (code < ' ' && code != '\t') || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

// GitHub's runner obeys a line that starts with "::" after any white space, and "##[" anywhere; Azure's "##vso[".
static bool makes_runner_command(Str text, size_t at) {
    Str before = str_slice(text, 0, at);
    if (text.data[at] == '[') return str_ends_with_nocase(before, "##") || str_ends_with_nocase(before, "##vso");
    if (text.data[at] != ':' || at + 1 == text.length || text.data[at + 1] != ':') return false;
    while (at && ((unsigned char)text.data[at - 1] <= ' ' || (unsigned char)text.data[at - 1] > '~'))
        at--;
    return !at;
}

Character utf8_character_at(Str text, size_t at) {
    Character character = decode(str_slice(text, at, text.length));
    character.is_printable = character.is_valid && !is_control(character.code) && !makes_runner_command(text, at);
    return character;
}

static Str mended(Arena *arena, Str text, bool must_be_printable) {
    char *copy = arena_alloc(arena, text.length + 1, 1);
    size_t length = 0;
    for (size_t at = 0; at < text.length;) {
        Character character = utf8_character_at(text, at);
        bool is_kept = must_be_printable ? character.is_printable : character.is_valid;
        Str bytes = is_kept ? str_slice(text, at, at + character.length) : STR("?");
        memcpy(copy + length, bytes.data, bytes.length);
        length += bytes.length;
        at += character.length;
    }
    return (Str){copy, length};
}

Str utf8_valid(Arena *arena, Str text) {
    return mended(arena, text, false);
}

Str utf8_printable(Arena *arena, Str text) {
    return mended(arena, text, true);
}
