// What is particular to Windows: drives, backslashes, long and wide names, wildcards, binary streams and held files.
#include "base/path.h"
#include "base/system.h"
#include "support/program.h"

static Outcome expect(const Workplace *place, int status, const char *arguments) {
    Outcome outcome = workplace_run(place, arguments);
    if (outcome.status != status) fail_msg("%s gave %d:\n%s", arguments, outcome.status, outcome.err);
    return outcome;
}

static void write_including(const Workplace *place, const char *name, const char *included) {
    workplace_write(
        place, name,
        str_format(place->arena, "#include \"%s\"\r\n#pragma kernel K\r\n[numthreads(1,1,1)] void K() {}", included));
}

static void paths_have_drives_and_shares(void **state) {
    static const char *const cases[][4] = {
        // A folder, a path in it, the two joined, and the folder of that.
        {"a", "C:\\b\\..\\c", "C:/c", "C:/"}, {"C:\\a\\", "b\\c", "C:/a/b/c", "C:/a/b"},
        {"C:/a", "../..", "C:/", "C:/"},      {"a", "\\\\host\\share\\b\\..\\..\\c", "//host/share/c", "//host/share/"},
        {"a\\b", "..\\c", "a/c", "a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str joined = path_join(*state, str_from(cases[i][0]), str_from(cases[i][1]));
        assert_string_equal(joined.data, cases[i][2]);
        assert_string_equal(str_copy(*state, path_folder(joined)).data, cases[i][3]);
    }
}

static void commands_take_any_spelling(void **state) {
    Workplace place = workplace_create(*state);
    expect(&place, 0, "new surface 'Ассеты\\影😀\\Été.shader'");
    assert_holds(workplace_read(&place, "Ассеты/影😀/Été.shader").data, "\"Custom/Été\"");
    Str whole = str_format(*state, "'C%s\\Ассеты\\影😀\\Été.shader'", place.folder.data + 1);
    expect(&place, 0, str_format(*state, "check %s --variants default", whole.data).data);
    assert_holds(expect(&place, 0, str_format(*state, "variants %s", whole.data).data).out, "Total: ");
    assert_holds(expect(&place, 0, "check Ассеты\\影😀\\*.shader --variants default").err, "1 of 1 file clean");

    write_including(&place, "Ассеты/a.compute", "ü.hlsl");
    workplace_write(&place, "Ассеты/影😀/ü.hlsl", STR("\r\nint a = b;"));
    assert_holds(expect(&place, 1, "check .\\Ассеты\\a.compute -I Ассеты\\影😀\\ --format json").out,
                 "\"file\": \"Ассеты/影😀/ü.hlsl\", \"line\": 2");
    Str sarif = str_format(*state, "check '%s/Absent.shader' --format sarif", place.folder.data);
    assert_holds(expect(&place, 1, sarif.data).out, "\"file:///c%3A/");
}

static void every_target_is_written(void **state) {
    static const char *const targets[][2] = {
        {"spirv", "spv"}, {"glsl", "glsl"}, {"essl", "glsl"}, {"msl", "metal"}, {"hlsl", "hlsl"}};
    Workplace place = workplace_create(*state);
    expect(&place, 0, "new unlit 色\\A.shader");
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        Str arguments = str_format(*state, "compile 色\\A.shader --target %s -o 出\\力\\", targets[i][0]);
        Str listed = str_from(expect(&place, 0, arguments.data).out), first = str_take_part(&listed, '\n');
        assert_true(str_starts_with(first, "出/力/A.") && str_ends_with_nocase(first, targets[i][1]));
        assert_true(workplace_read(&place, str_copy(*state, first).data).length > 100);
    }
}

static void long_paths_and_packages_are_read(void **state) {
    Workplace place = workplace_create(*state);
    const char *deep = str_format(*state, "%0150d/%0150d", 1, 2).data;
    expect(&place, 0, str_format(*state, "new unlit %s/A.shader", deep).data);
    Str package;
    assert_null(system_read_file(*state, "tests/windows/One.unitypackage", &package));
    workplace_write(&place, "水.unitypackage", package);
    assert_holds(expect(&place, 0, "check . 水.unitypackage --variants default").err, "2 of 2 files clean");
}

static void an_include_stays_off_other_drives(void **state) {
    Workplace place = workplace_create(*state);
    workplace_write(&place, "b.hlsl", STR(""));
    write_including(&place, "a.compute", str_format(*state, "%s/b.hlsl", place.folder.data).data);
    assert_holds(expect(&place, 1, "check a.compute").err, "[include-not-found]");
    write_including(&place, "a.compute", "NUL");
    assert_holds(expect(&place, 1, "check a.compute").err, "cannot read 'NUL'");
}

// In text mode a stream would lose each \r, and end at the Ctrl+Z.
static void streams_are_binary(void **state) {
    Workplace place = workplace_create(*state);
    workplace_write(&place, "input",
                    STR("Content-Length: 1\r\n\r\n\x1A"
                        "Content-Length: 23\r\n\r\n{\"id\":7,\r\n\"method\":\"a\"}"));
    const char *out = workplace_run(&place, "lsp <input").out;
    assert_holds(out, "\r\n\r\n{");
    assert_null(strstr(out, "\r\r"));
    assert_holds(out, "\"id\":7");
}

static void a_file_is_replaced_whole_or_not_at_all(void **state) {
    Workplace place = workplace_create(*state);
    workplace_write(&place, "é.txt", STR("first"));
    workplace_write(&place, "é.txt", STR("second\n"));
    Str path = path_join(*state, place.folder, STR("é.txt"));
    Arena *holder = arena_create(*state);
    assert_non_null(system_open_stream(holder, path.data));
    assert_non_null(system_write_file(*state, path.data, STR("third")));
    arena_destroy(holder);
    assert_string_equal(workplace_read(&place, "é.txt").data, "second\n");
    assert_int_equal(system_list_folder(*state, place.folder.data).count, 1);
}

static void other_commands_say_that_they_are_lacking(void **state) {
    Workplace place = workplace_create(*state);
    assert_holds(expect(&place, 3, "render a.shader -o a.png").err, "this build does not draw");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(paths_have_drives_and_shares),
        ARENA_TEST(commands_take_any_spelling),
        ARENA_TEST(every_target_is_written),
        ARENA_TEST(long_paths_and_packages_are_read),
        ARENA_TEST(an_include_stays_off_other_drives),
        ARENA_TEST(streams_are_binary),
        ARENA_TEST(a_file_is_replaced_whole_or_not_at_all),
        ARENA_TEST(other_commands_say_that_they_are_lacking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
