// Holds the manual's names, numbers and links to the program. docs_examples_test runs its examples.
#include "base/path.h"
#include "base/system.h"
#include "support/manual.h"
#include "support/program.h"

#include <ctype.h>
#include <stdlib.h>

// Each test names all that it finds, and then fails.
typedef struct Faults {
    size_t count;
} Faults;

static PRINTF_LIKE(3, 4) void expect(Faults *faults, bool holds, const char *format, ...) {
    if (holds) return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    faults->count++;
}

static Str file_text(Arena *arena, const char *path) {
    Str text;
    assert_null(system_read_file(arena, path, &text));
    return text;
}

static Str passages_of(Arena *arena, const Page *page, bool is_code) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < page->passages.count; i++)
        if (page->passages.items[i].is_code == is_code) text_append(&text, page->passages.items[i].text);
    return text_str(&text);
}

// What stands in blocks and between backticks, a line for each.
static Str code_of(Arena *arena, const Page *page) {
    Text code = {.arena = arena};
    text_append(&code, passages_of(arena, page, true));
    StrList spans = find_all(arena, passages_of(arena, page, false), "`([^`]+)`");
    for (size_t i = 0; i < spans.count; i++)
        text_printf(&code, "%s\n", spans.items[i].data);
    return text_str(&code);
}

static Str code_of_all(Arena *arena, PageList pages) {
    Text code = {.arena = arena};
    for (size_t i = 0; i < pages.count; i++)
        text_append(&code, code_of(arena, &pages.items[i]));
    return text_str(&code);
}

static void every_diagnostic_has_an_entry(void **state) {
    Str folder = STR("docs/diagnostics");
    StrList names = system_list_folder(*state, folder.data);
    Text pages = {.arena = *state};
    for (size_t i = 0; i < names.count; i++) {
        Str page;
        assert_null(system_read_file(*state, path_join(*state, folder, names.items[i]).data, &page));
        text_append(&pages, page);
    }
    for (DiagCode code = 0; code < DIAG_CODE_COUNT; code++)
        if (!strstr(text_str(&pages).data, str_format(*state, "\n## %s\n", diag_code_name(code)).data))
            fail_msg("docs/diagnostics has no entry for '%s'", diag_code_name(code));
}

// `value` is "N" or "N << M", and then a comma.
static uint64_t evaluate(const char *value) {
    char *end;
    uint64_t number = strtoull(value, &end, 10);
    return str_starts_with(str_from(end), " << ") ? number << strtoull(end + strlen(" << "), NULL, 10) : number;
}

static const char *with_commas(Arena *arena, uint64_t number) {
    if (number < 1000) return str_format(arena, "%d", (int)number).data;
    return str_format(arena, "%s,%03d", with_commas(arena, number / 1000), (int)(number % 1000)).data;
}

static const char *as_in_the_table(Arena *arena, Str name, uint64_t number) {
    bool is_bytes = str_ends_with_nocase(name, "_BYTES") && number >> 20;
    if (!is_bytes && !str_ends_with_nocase(name, "MEBIBYTES"))
        return str_format(arena, " %s", with_commas(arena, number)).data;
    int mebibytes = (int)(is_bytes ? number >> 20 : number);
    return str_format(arena, mebibytes % 1024 ? " %d MiB" : " %d GiB", mebibytes % 1024 ? mebibytes : mebibytes / 1024)
        .data;
}

static void every_limit_is_in_the_table_with_its_value(void **state) {
    Str header, table;
    assert_null(system_read_file(*state, "src/base/limits.h", &header));
    assert_null(system_read_file(*state, "docs/limits.md", &table));
    size_t count = 0;
    for (const char *at = header.data; (at = strstr(at, "\n    LIMIT_")); count++) {
        at += strlen("\n    LIMIT_");
        Str name = {at, strcspn(at, " ")};
        const char *value = as_in_the_table(*state, name, evaluate(strchr(at, '=') + 1));
        const char *quoted = str_format(*state, "`%.*s`", STR_ARG(name)).data;
        if (!strstr(table.data, quoted)) fail_msg("docs/limits.md has no row for %s", quoted);
        for (Str rest = table; rest.length;) {
            const char *row = str_copy(*state, str_take_part(&rest, '\n')).data, *found = strstr(row, "| ");
            if (!found || !strstr(row, quoted)) continue;
            found = strstr(strstr(found + 1, "| "), value);
            if (!found || strchr("0123456789,", found[strlen(value)]))
                fail_msg("the limit is%s, but not in: %s", value, row);
        }
    }
    assert_true(count > 0);
}

// As GitHub makes them from the headings.
static StrList anchors_of(Arena *arena, Str path) {
    Page page = manual_page(arena, path);
    StrList anchors = find_all(arena, passages_of(arena, &page, false), "^#+ (.+)");
    for (Str *anchor = anchors.items; anchor < anchors.items + anchors.count; anchor++) {
        Text text = {.arena = arena};
        for (const char *c = anchor->data; *c; c++)
            if (isalnum((unsigned char)*c) || strchr(" -_", *c))
                text_printf(&text, "%c", *c == ' ' ? '-' : ascii_lower(*c));
        *anchor = text_str(&text);
    }
    return anchors;
}

static StrList links_of(Arena *arena, const Page *page) {
    return find_all(arena, passages_of(arena, page, false), "]\\(([^):]+)\\)");
}

static void links_lead_to_files_and_headings(void **state) {
    PageList pages = manual_pages(*state);
    Faults faults = {0};
    for (const Page *page = pages.items; page < pages.items + pages.count; page++) {
        StrList links = links_of(*state, page);
        for (size_t i = 0; i < links.count; i++) {
            Str anchor = links.items[i], name = str_take_part(&anchor, '#');
            Str path = name.length ? path_join(*state, path_folder(page->path), name) : page->path;
            bool is_there = system_file_kind(path.data) != FILE_MISSING;
            expect(&faults, is_there && (!anchor.length || is_listed(anchors_of(*state, path), anchor)),
                   "%s: '%s' leads nowhere", page->path.data, links.items[i].data);
        }
    }
    assert_int_equal(faults.count, 0);
}

static void the_readme_leads_to_every_page(void **state) {
    PageList pages = manual_pages(*state);
    StrList links = links_of(*state, pages.items);
    Faults faults = {0};
    for (const Page *page = pages.items + 1; page < pages.items + pages.count; page++)
        expect(&faults, is_listed(links, page->path) || is_listed(links, path_folder(page->path)),
               "README.md has no link to %s", page->path.data);
    assert_int_equal(faults.count, 0);
}

#define OPTION_IN_TEXT "[ ,](--[a-z][-a-z]+|-[a-zA-Z])\\b"

static Str help_of(Arena *arena, const char *command) {
    Workplace place = workplace_create(arena);
    Outcome help = workplace_run(&place, str_format(arena, "%s --help", command).data);
    assert_int_equal(help.status, 0);
    return str_from(help.out);
}

static StrList commands_of_the_program(Arena *arena) {
    StrList commands = find_all(arena, help_of(arena, ""), "^  ([a-z]+)  ");
    assert_true(is_listed(commands, STR("render")));
    return commands;
}

// Also for the lines that no test can run, and for commands that stand in a sentence.
static void the_manual_and_the_program_have_the_same_commands_and_options(void **state) {
    Str code = code_of_all(*state, manual_pages(*state));
    Page reference = manual_page(*state, STR("docs/command-line.md"));
    StrList commands = commands_of_the_program(*state), all_options = {0};
    StrList named = find_all(*state, code, "(--[a-z][-a-z]+|\\B-[a-zA-Z]\\b)");
    Faults faults = {0};
    for (const Str *command = commands.items; command < commands.items + commands.count; command++) {
        const char *quoted = str_format(*state, "`(penumbra )?%s[ `]", command->data).data;
        expect(&faults, find_all(*state, reference.text, str_format(*state, "(%s)", quoted).data).count,
               "%s lacks '%s'", reference.path.data, command->data);
        StrList options = find_all(*state, help_of(*state, command->data), OPTION_IN_TEXT);
        for (const Str *option = options.items; option < options.items + options.count; option++) {
            if (!is_listed(all_options, *option))
                expect(&faults, is_listed(named, *option), "no page has %s", option->data);
            PUSH(*state, all_options, *option);
        }
        const char *use = str_format(*state, "((penumbra|slurm-array.sh) %s [^#|]*)", command->data).data;
        StrList lines = find_all(*state, code, use);
        for (const Str *line = lines.items; line < lines.items + lines.count; line++) {
            StrList given = find_all(*state, *line, OPTION_IN_TEXT);
            for (size_t i = 0; i < given.count; i++)
                expect(&faults, is_listed(options, given.items[i]), "'%s' has no %s", line->data, given.items[i].data);
        }
    }
    StrList alone = find_all(*state, code, "^(--[a-z][-a-z]+)");
    for (size_t i = 0; i < alone.count; i++)
        expect(&faults, is_listed(all_options, alone.items[i]), "no command takes %s", alone.items[i].data);
    StrList used = find_all(*state, code, "penumbra ([a-z]+)");
    for (size_t i = 0; i < used.count; i++)
        expect(&faults, is_listed(commands, used.items[i]), "there is no command '%s'", used.items[i].data);
    assert_int_equal(faults.count, 0);
}

static void the_makefile_has_the_targets_that_the_manual_names(void **state) {
    StrList targets = find_all(*state, file_text(*state, "Makefile"), "^([-a-z]+):");
    StrList named = find_all(*state, code_of_all(*state, manual_pages(*state)), "^make ([a-z][-a-z]*)");
    Faults faults = {0};
    for (size_t i = 0; i < named.count; i++)
        expect(&faults, is_listed(targets, named.items[i]), "there is no 'make %s'", named.items[i].data);
    assert_true(named.count > 0);
    assert_int_equal(faults.count, 0);
}

// In the files that read YAML, a string of one word is a key or one of a key's choices.
static void every_key_of_a_yaml_file_is_named(void **state) {
    static const char *const readers[][2] = {{"src/assets", "scene_file"},
                                             {"src/assets", "values"},
                                             {"src/assets", "effect_files"},
                                             {"src/api", "test_settings"}};
    StrList named = find_all(*state, code_of_all(*state, manual_pages(*state)), "([[:alnum:]]+)");
    Faults faults = {0};
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        StrList names = system_list_folder(*state, readers[i][0]);
        size_t key_count = 0;
        for (const Str *name = names.items; name < names.items + names.count; name++) {
            if (!str_starts_with(*name, readers[i][1])) continue;
            Str path = path_join(*state, str_from(readers[i][0]), *name);
            StrList keys = find_all(*state, file_text(*state, path.data), "\"([[:alnum:]]+)\"[,}]");
            for (size_t k = 0; k < keys.count; k++, key_count++)
                expect(&faults, is_listed(named, keys.items[k]), "no page has '%s', of %s", keys.items[k].data,
                       path.data);
        }
        assert_true(key_count > 0);
    }
    assert_int_equal(faults.count, 0);
}

static void every_function_of_the_api_is_named(void **state) {
    StrList named = find_all(*state, code_of_all(*state, manual_pages(*state)), "\\b(pn_[a-z_0-9]+)");
    StrList headers = system_list_folder(*state, "include/penumbra");
    Text all = {.arena = *state};
    for (size_t i = 0; i < headers.count; i++)
        if (str_ends_with_nocase(headers.items[i], ".h"))
            text_append(&all, file_text(*state, path_join(*state, STR("include/penumbra"), headers.items[i]).data));
    StrList functions = find_all(*state, text_str(&all), "^PN_API [^(]*\\b(pn_[a-z_0-9]+)\\(");
    StrList declared = find_all(*state, text_str(&all), "\\b(pn_[a-z_0-9]+)");
    Faults faults = {0};
    for (size_t i = 0; i < functions.count; i++)
        expect(&faults, is_listed(named, functions.items[i]), "no page has %s", functions.items[i].data);
    for (size_t i = 0; i < named.count; i++)
        expect(&faults, is_listed(declared, named.items[i]), "no header has %s", named.items[i].data);
    assert_true(functions.count > 0);
    assert_int_equal(faults.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(every_diagnostic_has_an_entry),
                                       ARENA_TEST(every_limit_is_in_the_table_with_its_value),
                                       ARENA_TEST(links_lead_to_files_and_headings),
                                       ARENA_TEST(the_readme_leads_to_every_page),
                                       ARENA_TEST(the_manual_and_the_program_have_the_same_commands_and_options),
                                       ARENA_TEST(the_makefile_has_the_targets_that_the_manual_names),
                                       ARENA_TEST(every_key_of_a_yaml_file_is_named),
                                       ARENA_TEST(every_function_of_the_api_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
