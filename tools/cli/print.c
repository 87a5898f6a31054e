// Names and messages hold a stranger's text. It reaches a terminal or the log of a CI job only through here, or as the
// `text` of a diagnostic, which the library has made printable.
#include "cli.h"

#include <penumbra/tooling/host.h>
#include <stdlib.h>
#include <string.h>

int print_plain_part(FILE *out, const char *text, size_t size) {
    int count = 0;
    for (size_t at = 0; at < size; count++) {
        pn_character character = pn_character_at(text, size, at);
        if (character.is_printable && character.code != '\t')
            fwrite(text + at, 1, character.length, out);
        else
            fputc(character.code == '\t' ? ' ' : '?', out);
        at += character.length;
    }
    return count;
}

void print_plain(FILE *out, const char *before, const char *text, const char *after) {
    fputs(before, out);
    print_plain_part(out, text, strlen(text));
    fputs(after, out);
}

json_t *json_text(const char *text) {
    if (!text) return json_null();
    size_t size = strlen(text);
    char *valid = memcpy(allocate(size + 1, 1), text, size);
    for (size_t at = 0; at < size;) {
        pn_character character = pn_character_at(text, size, at);
        if (!character.is_valid) valid[at] = '?';
        at += character.length;
    }
    json_t *string = json_string(valid);
    free(valid);
    return string;
}

// What is not printable can only stand inside a string, where an escape means the same. All of it is below U+10000.
void print_json_to_digits(json_t *value, int digits) {
    char *text = json_dumps(value, JSON_REAL_PRECISION(digits));
    for (size_t at = 0, size = text ? strlen(text) : 0; at < size;) {
        pn_character character = pn_character_at(text, size, at);
        if (character.is_printable)
            fwrite(text + at, 1, character.length, stdout);
        else
            printf("\\u%04X", character.code);
        at += character.length;
    }
    putchar('\n');
    free(text);
    json_decref(value);
}

void print_json(json_t *value) {
    enum { USUAL_DIGITS = 6 };
    print_json_to_digits(value, USUAL_DIGITS);
}
