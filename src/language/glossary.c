// Reads the glossary's text anew for each question: headings name topics, and each row gives words their meaning.
#include "language/glossary.h"

#include "base/files.h"

static Str glossary_text(void) {
    const EmbeddedFile *file = library_files;
    while (strcmp(file->path, LIBRARY_FOLDER "/language/glossary.txt") != 0)
        file++;
    return (Str){(const char *)file->bytes, file->size};
}

static bool heading_has(Str heading, Str topic) {
    while (heading.length)
        if (str_equal_nocase(str_take_part(&heading, ' '), topic)) return true;
    return false;
}

static Str with_name(Arena *arena, Str usage, Str name) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < usage.length; i++)
        text_append(&text, usage.data[i] == '$' ? name : str_slice(usage, i, i + 1));
    return text_str(&text);
}

// row: name {name} '|' usage '|' meaning
static void add_row(Arena *arena, Words *words, Str row) {
    Str names = str_trim(str_take_part(&row, '|')), usage = str_trim(str_take_part(&row, '|'));
    while (names.length) {
        Str name = str_take_part(&names, ' ');
        PUSH(arena, *words, (GlossaryWord){name, with_name(arena, usage, name), str_trim(row)});
    }
}

Words glossary_section(Arena *arena, Str topic) {
    Words words = {0};
    bool is_wanted = false;
    for (Str rest = topic.length ? glossary_text() : STR(""); rest.length;) {
        Str line = str_trim(str_take_part(&rest, '\n'));
        if (str_starts_with(line, "# "))
            is_wanted = heading_has(line, topic);
        else if (is_wanted)
            add_row(arena, &words, line);
    }
    return words;
}

const GlossaryWord *words_find(const Words *words, Str name, bool ignores_case) {
    for (size_t i = 0; i < words->count; i++)
        if ((ignores_case ? str_equal_nocase : str_equal)(words->items[i].name, name)) return &words->items[i];
    return NULL;
}

const GlossaryWord *glossary_find(Arena *arena, Str topic, Str name, bool ignores_case) {
    Words words = glossary_section(arena, topic);
    return words_find(&words, name, ignores_case);
}
