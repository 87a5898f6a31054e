#include "support/manual.h"

#include "base/path.h"
#include "base/system.h"

#include <regex.h>

Page manual_page(Arena *arena, Str path) {
    Page page = {path};
    assert_null(system_read_file(arena, path.data, &page.text));
    Passage passage = {.text = {page.text.data}, .line = 1};
    Str rest = page.text;
    for (size_t number = 1; rest.length; number++) {
        Str line = str_take_part(&rest, '\n');
        if (!str_starts_with(line, "```")) {
            passage.text.length += line.length + 1;
            continue;
        }
        passage.text = str_copy(arena, passage.text);
        PUSH(arena, page.passages, passage);
        passage = (Passage){!passage.is_code, str_slice(line, strlen("```"), line.length), {rest.data}, number + 1};
    }
    if (passage.is_code) fail_msg("%s:%zu: the block is never closed", path.data, passage.line);
    PUSH(arena, page.passages, passage);
    return page;
}

static void add_pages(Arena *arena, Str folder, PageList *pages) {
    StrList names = system_list_folder(arena, folder.data);
    for (size_t i = 0; i < names.count; i++) {
        Str path = path_join(arena, folder, names.items[i]);
        if (str_ends_with_nocase(path, ".md")) PUSH(arena, *pages, manual_page(arena, path));
        if (system_file_kind(path.data) == FILE_FOLDER) add_pages(arena, path, pages);
    }
}

PageList manual_pages(Arena *arena) {
    PageList pages = {0};
    PUSH(arena, pages, manual_page(arena, STR("README.md")));
    PUSH(arena, pages, manual_page(arena, STR("CHANGELOG.md")));
    add_pages(arena, STR("docs"), &pages);
    return pages;
}

StrList find_all(Arena *arena, Str text, const char *pattern) {
    regex_t expression;
    assert_int_equal(regcomp(&expression, pattern, REG_EXTENDED), 0);
    StrList found = {0};
    // A line at a time, since each call measures all the text that it is given.
    while (text.length) {
        const char *at = str_copy(arena, str_take_part(&text, '\n')).data;
        regmatch_t match[2];
        for (int flags = 0; regexec(&expression, at, COUNT_OF(match), match, flags) == 0; flags = REG_NOTBOL) {
            PUSH(arena, found, str_copy(arena, str_slice(str_from(at), match[1].rm_so, match[1].rm_eo)));
            at += match[0].rm_eo;
        }
    }
    regfree(&expression);
    return found;
}

bool is_listed(StrList list, Str item) {
    for (size_t i = 0; i < list.count; i++)
        if (str_equal(list.items[i], item)) return true;
    return false;
}
