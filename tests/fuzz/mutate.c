#include "fuzz/mutate.h"

#include "fuzz/seeds.h"

#include <ctype.h>

static const char *const numbers[] = {
    "0",          "1",           "2",          "3",
    "4",          "5",           "8",          "-1",
    "-2",         "17",          "32",         "64",
    "256",        "1000",        "65536",      "2147483647",
    "2147483648", "-2147483648", "4294967295", "0.5",
    "1e-30",      "1e9",         "1e30",       "-1e30",
    "3e38",       "1e300",       "1e999",      "9223372036854775807",
    "NaN",        "Infinity",    "-Infinity",  "-9223372036854775808",
};
static const char *const marks[] = {"(", ")",  "{",  "}",  "[",  "]",  "{}", "[]", "()", "\"\"", "\"", ",", ";",  ":",
                                    ".", "=",  "#",  "##", "\n", "\\", "<",  ">",  "?",  "*",    "&",  "-", "++", "/*",
                                    "%", "<<", "&&", "!",  "/",  "é",  "\r", "+=", "~",  "[0]",  ".x", "'"};
static const uint32_t words_of_bits[] = {0, 1, 0x7F, 0xFFFF, 0x10000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x7FC00000};

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

// Adds the words inside the file's strings, so that a dictionary never falls behind its reader.
static void add_words(Arena *arena, Map *seen, StrList *words, Str code) {
    for (str_take_part(&code, '"'); code.length; str_take_part(&code, '"')) {
        Str string = str_take_part(&code, '"');
        if (!string.length || memchr(string.data, ' ', string.length) || str_ends_with_nocase(string, ".h")) continue;
        while (string.length) {
            Str word = str_take_part(&string, '/');
            if (word.length && !map_get(seen, word)) map_set(arena, seen, *PUSH(arena, *words, word), seen);
        }
    }
}

Mutator mutator_create(Arena *arena, const FuzzTarget *target) {
    Mutator mutator = {seeds_of(arena, target)};
    Map seen = {0};
    StrList paths = paths_matching(arena, target->readers);
    for (size_t i = 0; i < paths.count; i++)
        for (Str rest = file_bytes(arena, paths.items[i]); rest.length;)
            add_words(arena, &seen, &mutator.words, str_take_part(&rest, '\n'));
    return mutator;
}

static Str any_of(Dice *dice, StrList list) {
    return list.count ? list.items[dice_below(dice, list.count)] : STR("");
}

static bool is_in_line(char c) {
    return c != '\n';
}

static bool is_in_number(char c) {
    return isdigit((unsigned char)c) || c == '.' || c == '-';
}

static bool is_in_phrase(char c) {
    return !strchr(",;(){}[]=:\n", c);
}

// A longest run of such characters, at a random place.
static Str any_run(Dice *dice, Str text, bool (*belongs)(char)) {
    size_t start = dice_below(dice, text.length);
    while (start < text.length && !belongs(text.data[start]))
        start++;
    size_t end = start;
    while (start && belongs(text.data[start - 1]))
        start--;
    while (end < text.length && belongs(text.data[end]))
        end++;
    return (Str){text.data + start, end - start};
}

// `old` is a part of `text`.
static Str splice(Arena *arena, Str text, Str old, Str new) {
    Text result = {.arena = arena};
    text_append(&result, str_slice(text, 0, old.data - text.data));
    text_append(&result, new);
    text_append(&result, str_slice(text, old.data - text.data + old.length, text.length));
    return text_str(&result);
}

static Str mutate_bytes(Arena *arena, Dice *dice, Str input) {
    Str rest = str_slice(input, dice_below(dice, input.length), input.length);
    uint32_t bits = dice_below(dice, 2) ? dice_bits(dice) : words_of_bits[dice_below(dice, COUNT_OF(words_of_bits))];
    size_t size = dice_below(dice, 2) ? 1 : MIN(rest.length, sizeof bits);
    if (!dice_below(dice, 16)) return splice(arena, input, rest, STR(""));
    return splice(arena, input, str_slice(rest, 0, MIN(size, rest.length)), (Str){(const char *)&bits, size});
}

static Str mutate_text(Arena *arena, const Mutator *mutator, Dice *dice, Str input) {
    Str donor = dice_below(dice, 2) ? input : any_of(dice, mutator->seeds);
    Str word = any_run(dice, input, is_in_word), line = any_run(dice, input, is_in_line);
    Str phrase = any_run(dice, input, is_in_phrase), before_word = {word.data};
    Str number = str_from(numbers[dice_below(dice, COUNT_OF(numbers))]);
    Str mark = str_from(marks[dice_below(dice, COUNT_OF(marks))]), known = any_of(dice, mutator->words);
    switch (dice_below(dice, 14)) {
    case 0:
    case 1: return splice(arena, input, word, any_run(dice, donor, is_in_word));
    case 2: return splice(arena, input, word, known);
    case 3: return splice(arena, input, before_word, str_format(arena, "%.*s ", STR_ARG(known)));
    case 4: return splice(arena, input, word, dice_below(dice, 2) ? mark : number);
    case 5: return splice(arena, input, (Str){word.data + word.length}, mark);
    case 6:
    case 7: return splice(arena, input, phrase, any_run(dice, donor, is_in_phrase));
    case 8: return splice(arena, input, dice_below(dice, 2) ? line : phrase, STR(""));
    case 9:
    case 10: {
        Str added = any_run(dice, donor, is_in_line);
        return splice(arena, input, (Str){line.data}, str_format(arena, "%.*s\n", STR_ARG(added)));
    }
    default: return splice(arena, input, any_run(dice, input, is_in_number), number);
    }
}

Str mutate(Arena *arena, const Mutator *mutator, Dice *dice, Str input) {
    bool is_binary = memchr(input.data, 0, input.length);
    for (uint32_t count = 1 + dice_below(dice, 1 + dice_below(dice, 4)); count; count--)
        input = is_binary || !dice_below(dice, 16) ? mutate_bytes(arena, dice, input)
                                                   : mutate_text(arena, mutator, dice, input);
    return input;
}
