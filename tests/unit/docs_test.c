// Holds the manual to the program.
#include "base/path.h"
#include "base/system.h"
#include "support/test.h"

#include <stdlib.h>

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
    bool is_bytes = str_ends_with_nocase(name, "_BYTES");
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

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(every_diagnostic_has_an_entry),
                                       ARENA_TEST(every_limit_is_in_the_table_with_its_value)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
