// Strings, the buffer that they are built in, and numbers as text.
#include "base/str.h"

#include "base/system.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum { LONGEST_NUMBER = 400 };

bool str_lists_equal(StrList a, StrList b) {
    for (size_t i = 0; i < a.count && a.count == b.count; i++)
        if (!str_equal(a.items[i], b.items[i])) return false;
    return a.count == b.count;
}

bool str_equal_nocase(Str a, Str b) {
    if (a.length != b.length) return false;
    for (size_t i = 0; i < a.length; i++)
        if (ascii_lower(a.data[i]) != ascii_lower(b.data[i])) return false;
    return true;
}

bool str_is_nocase(Str s, const char *text) {
    return str_equal_nocase(s, str_from(text));
}

bool str_starts_with(Str s, const char *prefix) {
    return str_is(str_slice(s, 0, MIN(s.length, strlen(prefix))), prefix);
}

bool str_starts_with_nocase(Str s, const char *prefix) {
    return str_is_nocase(str_slice(s, 0, MIN(s.length, strlen(prefix))), prefix);
}

bool str_ends_with_nocase(Str s, const char *suffix) {
    return str_is_nocase(str_slice(s, s.length - MIN(s.length, strlen(suffix)), s.length), suffix);
}

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

Str str_take_part(Str *rest, char separator) {
    size_t end = 0;
    while (end < rest->length && rest->data[end] != separator)
        end++;
    Str part = str_slice(*rest, 0, end);
    *rest = str_slice(*rest, end + (end < rest->length), rest->length);
    return part;
}

Str str_trim(Str s) {
    size_t start = 0, end = s.length;
    while (start < end && is_space(s.data[start]))
        start++;
    while (end > start && is_space(s.data[end - 1]))
        end--;
    return str_slice(s, start, end);
}

bool str_to_double(Str s, double *value) {
    char digits[LONGEST_NUMBER + 1];
    if (!s.length || s.length > LONGEST_NUMBER) return false;
    memcpy(digits, s.data, s.length);
    digits[s.length] = 0;
    return strspn(digits, "0123456789+-.eE") == s.length && system_parse_double(digits, value);
}

static char *terminated_copy(Arena *arena, Str s) {
    char *copy = arena_alloc(arena, s.length + 1, 1);
    return s.length ? memcpy(copy, s.data, s.length) : copy;
}

Str str_copy(Arena *arena, Str s) {
    return (Str){terminated_copy(arena, s), s.length};
}

Str str_lower(Arena *arena, Str s) {
    char *copy = terminated_copy(arena, s);
    for (size_t i = 0; i < s.length; i++)
        copy[i] = ascii_lower(copy[i]);
    return (Str){copy, s.length};
}

Str str_upper(Arena *arena, Str s) {
    char *copy = terminated_copy(arena, s);
    for (size_t i = 0; i < s.length; i++)
        if (copy[i] >= 'a' && copy[i] <= 'z') copy[i] -= 'a' - 'A';
    return (Str){copy, s.length};
}

Str str_format(Arena *arena, const char *format, ...) {
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text_str(&text);
}

void text_append(Text *text, Str s) {
    RESERVE(text->arena, text->bytes, text->bytes.count + s.length + 1);
    if (s.length) memcpy(text->bytes.items + text->bytes.count, s.data, s.length);
    text->bytes.count += s.length;
    text->bytes.items[text->bytes.count] = 0;
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    RESERVE(text->arena, text->bytes, text->bytes.count + 64);
    size_t room = text->bytes.room - text->bytes.count;
    va_list trial;
    va_copy(trial, arguments);
    int length = vsnprintf(text->bytes.items + text->bytes.count, room, format, trial);
    va_end(trial);
    if (length < 0) out_of_memory();
    if ((size_t)length >= room) {
        RESERVE(text->arena, text->bytes, text->bytes.count + length + 1);
        vsnprintf(text->bytes.items + text->bytes.count, (size_t)length + 1, format, arguments);
    }
    text->bytes.count += length;
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

Str text_str(const Text *text) {
    return text->bytes.items ? (Str){text->bytes.items, text->bytes.count} : STR("");
}

// The point is put in here, because printf's follows the locale.
static Str with_decimals(Arena *arena, float number, int decimals) {
    Str digits = str_format(arena, "%0*.0f", decimals + 1, fabsf(number) * pow(10, decimals));
    int whole = (int)digits.length - decimals;
    return str_format(arena, "%s%.*s%s%s", number < 0 ? "-" : "", whole, digits.data, decimals ? "." : "",
                      digits.data + whole);
}

Str str_from_float(Arena *arena, float number) {
    enum { MOST_DECIMALS = 54 };
    number = isnan(number) ? 0 : CLAMP(number, -FLT_MAX, FLT_MAX);
    for (int decimals = 0;; decimals++) {
        Str text = with_decimals(arena, number, decimals);
        double read;
        if (decimals == MOST_DECIMALS || (str_to_double(text, &read) && (float)read == number)) return text;
    }
}
