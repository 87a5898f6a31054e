// penumbra new.
#include "support/program.h"

// A shader's name cannot hold a quote, and on Windows neither can a file's.
#ifdef _WIN32
#define QUOTE "_"
#else
#define QUOTE "\""
#endif

static void each_kind_is_sound_and_named_after_its_file(void **state) {
    static const char *const kinds[][2] = {{"surface", "#pragma surface"},   {"unlit", "\"Unlit/My _ unlit\""},
                                           {"fixed-function", "SetTexture"}, {"fixed", "\"Custom/My _ fixed\""},
                                           {"image-effect", "ZTest Always"}, {"effect", "\"Hidden/My _ effect\""}};
    Workplace place = workplace_create(*state);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *name = str_format(*state, "made/My " QUOTE " %s.shader", kinds[i][0]).data;
        assert_int_equal(workplace_run(&place, str_format(*state, "new %s '%s'", kinds[i][0], name).data).status, 0);
        assert_holds(workplace_read(&place, name).data, kinds[i][1]);
    }
    assert_holds(workplace_run(&place, "check made --variants default").err,
                 "6 of 6 files clean: 0 errors, 0 warnings");
}

static void nothing_is_overwritten(void **state) {
    Workplace place = workplace_create(*state);
    workplace_write(&place, "Mine.shader", STR("mine"));
    Outcome outcome = workplace_run(&place, "new unlit Mine.shader");
    assert_int_equal(outcome.status, 1);
    assert_holds(outcome.err, "[file-exists]");
    assert_string_equal(workplace_read(&place, "Mine.shader").data, "mine");
    assert_int_equal(workplace_run(&place, "new unlit Mine.shader/a.shader").status, 3);
}

static void wrong_usage_is_refused(void **state) {
    static const char *const commands[] = {"new", "new unlit", "new toon a.shader", "new unlit a.txt",
                                           "new unlit a.shader b.shader"};
    Workplace place = workplace_create(*state);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_int_equal(workplace_run(&place, commands[i]).status, 2);
    assert_null(workplace_read(&place, "a.shader").data);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(each_kind_is_sound_and_named_after_its_file),
                                       ARENA_TEST(nothing_is_overwritten), ARENA_TEST(wrong_usage_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
