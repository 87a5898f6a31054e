// The foundations: maps, arenas, threads, paths, files, places in text and diagnostics.
#include "base/files.h"
#include "base/path.h"
#include "base/threads.h"
#include "base/utf8.h"
#include "support/test.h"

#include <jansson.h>
#include <stdatomic.h>

static void a_map_holds_what_an_array_would(void **state) {
    enum { KEYS = 500 };
    Map map = {0};
    void *expected[KEYS] = {0};
    Dice dice = {1};
    for (int i = 0; i < 5000; i++) {
        uint32_t number = dice_below(&dice, KEYS);
        Str key = str_format(*state, "%u", number);
        assert_ptr_equal(map_get(&map, key), expected[number]);
        expected[number] = dice_below(&dice, 4) ? NEW(*state, int) : NULL;
        map_set(*state, &map, key, expected[number]);
    }
}

static void a_map_keeps_its_entries_in_order(void **state) {
    Map map = {0};
    for (int i = 0; i < 200; i++)
        map_set(*state, &map, str_format(*state, "%d", i % 100), &map);
    assert_int_equal(map.count, 100);
    for (int i = 0; i < 100; i++)
        assert_string_equal(map.entries[i].key.data, str_format(*state, "%d", i).data);
}

static void a_reset_arena_gives_zeroed_aligned_memory_again(void **state) {
    Arena *arena = arena_create(*state);
    Dice dice = {2};
    for (int i = 0; i < 2000; i++) {
        size_t size = 1 + dice_below(&dice, i % 50 ? 100 : 100000);
        char *bytes = arena_alloc(arena, size, 1);
        assert_true(bytes[0] == 0 && bytes[size - 1] == 0 && (uintptr_t)bytes % 16 == 0);
        memset(bytes, 1, size);
        assert_int_equal((uintptr_t)arena_buffer(arena, size, 1) % 64, 0);
        if (i % 300 == 0) arena_reset(arena);
    }
}

static void ask_for_too_much(void *data, size_t index, unsigned thread) {
    (void)thread;
    if (index == 5) arena_alloc(data, SIZE_MAX, 2);
}

static void run_greedy_jobs(void *arena) {
    pool_run(pool_create(arena, 3), 10, ask_for_too_much, arena);
}

static void running_out_of_memory_on_any_thread_reaches_the_guard(void **state) {
    assert_false(guard_run(run_greedy_jobs, *state));
}

static void count_job(void *data, size_t index, unsigned thread) {
    (void)thread;
    ((atomic_int *)data)[index]++;
}

static void a_pool_runs_each_job_once(void **state) {
    atomic_int counts[100] = {0};
    ThreadPool *pool = pool_create(*state, 7);
    for (size_t jobs = 0; jobs <= COUNT_OF(counts); jobs++)
        pool_run(pool, jobs, count_job, counts);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_int_equal(counts[i], COUNT_OF(counts) - i);
}

static void paths_join(void **state) {
    static const char *const cases[][3] = {{"a/b", "../c", "a/c"},     {"", "./x", "x"},
                                           {"a", "..\\..\\x", "../x"}, {"a", "/x//y", "/x/y"},
                                           {"..", "../x", "../../x"},  {"/a/", "../x", "/x"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(path_join(*state, str_from(cases[i][0]), str_from(cases[i][1])).data, cases[i][2]);
}

static void files_are_found_in_any_case_and_written_whole(void **state) {
    Str folder = test_folder(*state), inner = path_join(*state, folder, STR("Inner"));
    Str path = path_join(*state, inner, STR("File.cginc"));
    assert_non_null(system_write_file(*state, path.data, STR("x")));
    assert_null(system_make_folders(*state, inner.data));
    assert_null(system_write_file(*state, path.data, STR("\xEF\xBB\xBFtext")));
    assert_non_null(system_write_file(*state, inner.data, STR("x")));
    assert_int_equal(system_list_folder(*state, folder.data).count, 1);

    Files *files = files_create(*state);
    assert_string_equal(files_find(files, *state, path_join(*state, folder, STR("inner/FILE.CGINC"))).data, path.data);
    assert_string_equal(files_read(files, path, NULL)->text.data, "text");
    assert_int_equal(files_read_so_far(files, *state).count, 1);
    const char *cause;
    assert_null(files_read(files, inner, &cause));
    assert_string_equal(cause, "it is a folder");

    Str later = path_join(*state, inner, STR("Later")), asked = path_join(*state, inner, STR("LATER"));
    assert_int_equal(files_find(files, *state, asked).length, 0);
    assert_null(system_write_file(*state, later.data, STR("")));
    assert_string_equal(files_find(files, *state, asked).data, later.data);
}

static void a_diagnostic_shows_its_line_once_with_a_caret(void **state) {
    const Source *source = source_create(*state, STR("a.shader"), STR("one\r\ntwo\r\t\xC3\xA9\x1B colr;\n"));
    Diags diags = {.arena = *state};
    Suggestion suggestion = {STR("colr")};
    suggestion_offer(&suggestion, STR("normal"));
    suggestion_offer(&suggestion, STR("color"));
    for (int i = 0; i < 2; i++)
        diag_suggest(&diags, diag_report(&diags, DIAG_LIMIT, (Span){source, 14, 4}, "bad"), &suggestion);
    assert_string_equal(test_diags_text(*state, &diags), "a.shader:3:5: error: bad; did you mean 'color'? [limit]\n"
                                                         "    3 | \t\xC3\xA9? colr;\n"
                                                         "      | \t   ^~~~\n");
}

// Its lines are short in some rounds and far longer than the way between milestones in others.
static void places_are_those_that_a_walk_through_the_text_finds(void **state) {
    static const char *const line_ends[] = {"\n", "\r\n", "\r"}, *const letters[] = {"a", "\xC3\xA9", "\xE6\xB0\xB4"};
    Dice dice = {3};
    for (size_t round = 0; round < test_rounds(30); round++) {
        Text text = {.arena = *state};
        LIST(Position) expected = {0};
        LIST(size_t) offsets = {0};
        for (uint32_t line = 1; text.bytes.count < 3000; line++) {
            size_t start = text.bytes.count;
            // No line is empty, since one after a lone CR could make that a CR LF.
            for (uint32_t column = 1, last = 1 + dice_below(&dice, round % 2 ? 9 : 900); column <= last; column++) {
                PUSH(*state, offsets, text.bytes.count);
                PUSH(*state, expected, (Position){line, column, .line_offset = text.bytes.count - start});
                text_append(&text, str_from(letters[dice_below(&dice, 3)]));
            }
            text_append(&text, str_from(line_ends[dice_below(&dice, 3)]));
        }
        const Source *source = source_create(*state, STR("a"), text_str(&text));
        for (size_t i = 0; i < offsets.count; i++) {
            Position found = span_position((Span){source, offsets.items[i]}), wanted = expected.items[i];
            assert_true(found.line == wanted.line && found.column == wanted.column);
            assert_ptr_equal(found.line_text.data, source->text.data + offsets.items[i] - wanted.line_offset);
            assert_int_equal(found.line_text.length, strcspn(found.line_text.data, "\r\n"));
        }
    }
}

static void text_is_valid_exactly_where_jansson_says_so(void **state) {
    static const char bytes[] = "a\x80\x8F\x90\x9F\xA0\xBF\xC0\xC2\xDF\xE0\xED\xEF\xF0\xF4\xF5\xFF";
    Dice dice = {4};
    for (size_t round = 0; round < test_rounds(20000); round++) {
        char letters[4];
        Str text = {letters, 1 + dice_below(&dice, sizeof letters)};
        for (size_t i = 0; i < text.length; i++)
            letters[i] = bytes[dice_below(&dice, sizeof bytes - 1)];
        json_t *string = json_stringn(text.data, text.length);
        assert_int_equal(str_equal(utf8_valid(*state, text), text), string != NULL);
        json_decref(string);
    }
}

static void commands_are_not_printable(void **state) {
    static const char *const cases[][2] = {{"a\tb\x7F\xC2\x85\xC2\xA0", "a\tb??\xC2\xA0"},
                                           {" \xE3\x80\x80:::a::b", " \xE3\x80\x80?::a::b"},
                                           {"a[##[b]##VSO[", "a[##?b]##VSO?"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(utf8_printable(*state, str_from(cases[i][0])).data, cases[i][1]);
}

static void a_flood_of_diagnostics_is_cut_but_hides_no_failure(void **state) {
    Diags diags = {.arena = *state};
    assert_true(diag_report(&diags, DIAG_LIMIT, (Span){0}, "%100000s", "")->message.length < 10000);
    for (int i = 0; i < 2000; i++)
        diag_report(&diags, DIAG_LIMIT, (Span){0}, "%d", i);
    diag_report(&diags, DIAG_CANNOT_WRITE, (Span){0}, "full");
    assert_int_equal(diags.list.count, 1002);
    assert_int_equal(diags_worst(&diags), SEVERITY_FAILURE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_map_holds_what_an_array_would),
        ARENA_TEST(a_map_keeps_its_entries_in_order),
        ARENA_TEST(a_reset_arena_gives_zeroed_aligned_memory_again),
        ARENA_TEST(running_out_of_memory_on_any_thread_reaches_the_guard),
        ARENA_TEST(a_pool_runs_each_job_once),
        ARENA_TEST(paths_join),
        ARENA_TEST(files_are_found_in_any_case_and_written_whole),
        ARENA_TEST(a_diagnostic_shows_its_line_once_with_a_caret),
        ARENA_TEST(places_are_those_that_a_walk_through_the_text_finds),
        ARENA_TEST(text_is_valid_exactly_where_jansson_says_so),
        ARENA_TEST(commands_are_not_printable),
        ARENA_TEST(a_flood_of_diagnostics_is_cut_but_hides_no_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
