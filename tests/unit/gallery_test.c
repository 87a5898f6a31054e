// `penumbra gallery` as a user runs it, and the budget that bounds its memory.
#include "base/budget.h"
#include "base/path.h"
#include "base/system.h"
#include "base/threads.h"
#include "support/program.h"
#include "support/unity_files.h"

#include <stdatomic.h>

#define SHADER_GUID "11111111111111111111111111111111"
#define TEXTURE_GUID "22222222222222222222222222222222"
#define META(guid) "fileFormatVersion: 2\nguid: " guid "\n"
#define OWN_SHADER "{fileID: 4800000, guid: " SHADER_GUID ", type: 3}"
#define UNLIT_COLOR "{fileID: 10755, guid: 0000000000000000f000000000000000, type: 0}"
#define UNLIT_TEXTURE "{fileID: 10752, guid: 0000000000000000f000000000000000, type: 0}"
#define MATERIAL(shader)                                                                                  \
    "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n  m_Shader: " shader "\n"  \
    "  m_SavedProperties:\n    m_Colors:\n    - _Color: {r: 0.2, g: 0.4, b: 0.6, a: 1}\n    m_TexEnvs:\n" \
    "    - _MainTex:\n        m_Texture: {fileID: 2800000, guid: " TEXTURE_GUID ", type: 3}\n"
#define SHADER(name, color)                                                                      \
    "Shader \"" name "\" { SubShader { Pass { CGPROGRAM\n#pragma vertex v\n#pragma fragment f\n" \
    "float4 v(float4 p : POSITION) : SV_POSITION { return mul(UNITY_MATRIX_VP, p); }\n"          \
    "float4 f() : SV_Target { return " color "; }\nENDCG } } }\n"
#define SMALL " --size 16x16 --background 0,0,0"

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++)
        count++;
    return count;
}

static const char *page_of(const Workplace *place, const char *folder) {
    Str page = workplace_read(place, str_format(place->arena, "%s/index.html", folder).data);
    assert_non_null(page.data);
    return page.data;
}

// The markup of the tile with that heading.
static const char *tile_of(Arena *arena, const char *page, const char *name) {
    const char *heading = str_format(arena, ">%s</h2>", name).data;
    assert_holds(page, heading);
    const char *start = strstr(page, heading), *end = strstr(start, "</article>");
    while (strncmp(start, "<article", strlen("<article")) != 0)
        start--;
    return str_copy(arena, (Str){start, end - start}).data;
}

static StrList names_in(const Workplace *place, const char *folder) {
    return system_list_folder(place->arena, path_join(place->arena, place->folder, str_from(folder)).data);
}

static void assert_same_files(const Workplace *place, const char *first, const char *second) {
    Str bytes = workplace_read(place, first);
    assert_true(bytes.length);
    if (!str_equal(bytes, workplace_read(place, second))) fail_msg("'%s' differs from '%s'", first, second);
}

static void thumbnails_of_the_examples_are_what_render_draws(void **state) {
    Workplace place = workplace_create(*state);
    const char *examples = system_real_path(*state, "examples/materials").data;
    Outcome outcome =
        workplace_run(&place, str_format(*state, "gallery '%s' -o out --size 32x32 --threads 1", examples).data);
    assert_string_equal(outcome.err, "15 of 15 files clean: 0 errors, 0 warnings\nWrote out/index.html\n");
    // These follow others that have their shader, their texture or a sky of their own.
    static const char *const pairs[][2] = {{"Pool Tiles", "Pool_Tiles"}, {"Soap Bubble", "Soap_Bubble"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        workplace_run(&place,
                      str_format(*state, "render '%s/%s.mat' -o one.png --size 32x32", examples, pairs[i][0]).data);
        assert_same_files(&place, "one.png", str_format(*state, "out/thumbnails/%s.png", pairs[i][1]).data);
    }
}

static void a_folder_that_was_moved_out_of_assets_keeps_its_guids(void **state) {
    Workplace place = workplace_create(*state);
    workplace_write(&place, "Assets/Empty.txt", STR(""));
    workplace_write(&place, "AssetsOld/A.mat", STR(MATERIAL(OWN_SHADER)));
    workplace_write(&place, "AssetsOld/A.mat.meta", STR(META("33333333333333333333333333333333")));
    workplace_write(&place, "AssetsOld/Red.shader", STR(SHADER("Red", "float4(1, 0, 0, 1)")));
    workplace_write(&place, "AssetsOld/Red.shader.meta", STR(META(SHADER_GUID)));
    assert_int_equal(workplace_run(&place, "render AssetsOld/A.mat -o a.png" SMALL).status, 0);
    assert_int_equal(workplace_run(&place, "gallery . -o out" SMALL).status, 0);
}

// Each fault is shared by two materials, of which the second finds the faulty file already loaded.
static Workplace faulty_project(Arena *arena) {
    static const char *const files[][2] = {
        {"p/Assets/Bad.shader", "Shader \"Bad\" { SubShader { Nonsense } }"},
        {"p/Assets/Bad.shader.meta", META(SHADER_GUID)},
        {"p/Assets/torn.png", "\x89PNG\r\n\x1a\n"},
        {"p/Assets/torn.png.meta", META(TEXTURE_GUID)},
        {"p/Assets/a1.mat", MATERIAL(OWN_SHADER)},
        {"p/Assets/a2.mat", MATERIAL(OWN_SHADER)},
        {"p/Assets/b1.mat", MATERIAL(UNLIT_TEXTURE)},
        {"p/Assets/b2.mat", MATERIAL(UNLIT_TEXTURE)},
        {"p/Assets/cut.mat", "%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  m_Shader: {fileID"},
        {"p/Assets/good.mat", MATERIAL(UNLIT_COLOR)},
        {"p/Library/PackageCache/x@1/unitys.mat", MATERIAL(UNLIT_COLOR)},
    };
    Workplace place = workplace_create(arena);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        workplace_write(&place, files[i][0], str_from(files[i][1]));
    return place;
}

static void a_broken_material_has_a_tile_and_stops_nothing(void **state) {
    Workplace place = faulty_project(*state);
    Outcome outcome = workplace_run(&place, "gallery p -o out --threads 1" SMALL);
    assert_int_equal(outcome.status, 1);
    assert_int_equal(count_of(outcome.err, "Bad.shader:1:"), 1);
    const char *page = page_of(&place, "out");
    assert_holds(page, "6 materials, 5 with errors");
    static const char *const expected[][2] = {
        {"a1", "Bad.shader:1:"}, {"a2", "Bad.shader:1:"},    {"a2", "src=\"thumbnails/a2.png\""},
        {"b1", "torn.png"},      {"b2", "torn.png"},         {"cut", "No picture"},
        {"cut", "cut.mat:"},     {"good", "class=\"fine\""}, {"good", ">Unlit/Color<"},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_holds(tile_of(*state, page, expected[i][0]), expected[i][1]);
}

static void any_number_of_threads_gives_the_same_bytes(void **state) {
    Workplace place = faulty_project(*state);
    Outcome first = workplace_run(&place, "gallery p -o out --shaders --format json --threads 1" SMALL);
    assert_holds(first.out, "{\"input\": \"p/Assets/good.mat\", \"shader_name\": \"Unlit/Color\", "
                            "\"thumbnail\": \"out/thumbnails/good.png\", \"status\": 0}\n");
    const char *page = page_of(&place, "out");
    assert_holds(page, "6 materials and 1 shader");
    Str picture = workplace_read(&place, "out/thumbnails/b2.png");
    for (int threads = 3; threads < 20; threads *= 5) {
        Str command = str_format(*state, "gallery p -o out --shaders --format json --threads %d" SMALL, threads);
        assert_string_equal(workplace_run(&place, command.data).out, first.out);
        assert_string_equal(page_of(&place, "out"), page);
        assert_true(str_equal(workplace_read(&place, "out/thumbnails/b2.png"), picture));
    }
}

static void materials_that_share_an_asset_are_drawn_together(void **state) {
    Workplace place = workplace_create(*state);
    workplace_write(&place, "in/a.mat", STR(MATERIAL(UNLIT_COLOR)));
    workplace_write(&place, "in/B.shader", STR(SHADER("B", "1")));
    workplace_write(&place, "in/c.mat", STR(MATERIAL(UNLIT_COLOR)));
    const char *drawn = workplace_run(&place, "gallery in -o out --shaders --format json" SMALL).out;
    assert_holds(strstr(drawn, "c.mat"), "B.shader");
    const char *page = page_of(&place, "out");
    assert_null(strstr(strstr(page, "B.shader"), "a.mat"));
    assert_null(strstr(strstr(page, "c.mat"), "B.shader"));
}

static void names_stay_text_and_steer_no_path(void **state) {
    static const char *const names[] = {"<img src=x onerror='a()'>",
                                        "\"&{{tiles}}",
                                        "a b",
                                        "a#b",
                                        "A?b",
                                        "x/a%b",
                                        "-..",
                                        "\xC4\xE3\x01",
                                        "\xE6\xB0\xB4"};
    Workplace place = workplace_create(*state);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        workplace_write(&place, str_format(*state, "<i>/%s.shader", names[i]).data,
                        STR(SHADER("../../<script>", "</**/1 /* </pre><script> */")));
    assert_int_equal(workplace_run(&place, "gallery '<i>' -o out" SMALL).status, 1);
    const char *page = page_of(&place, "out");
    assert_int_equal(count_of(page, "<script"), 1);
    assert_int_equal(count_of(page, "<img"), COUNT_OF(names));
    assert_int_equal(count_of(page, "</pre>"), COUNT_OF(names));
    assert_holds(page, "<title>&#60;i&#62;</title>");
    assert_holds(page, "title=\"&#34;&#38;{{tiles}}.shader\"");
    assert_holds(page, ">&#xFFFD;&#xFFFD;&#xFFFD;.shader<");
    assert_holds(page, ">\xE6\xB0\xB4.shader<");
    assert_int_equal(names_in(&place, "out").count, 2);
    StrList thumbnails = names_in(&place, "out/thumbnails");
    assert_int_equal(thumbnails.count, COUNT_OF(names));
    for (size_t i = 0; i < thumbnails.count; i++) {
        assert_int_equal(strspn(thumbnails.items[i].data, "Aabcdeghilmnoprstx_.234"), thumbnails.items[i].length);
        assert_holds(page, str_format(*state, "src=\"thumbnails/%s\"", thumbnails.items[i].data).data);
    }
}

static void shows_a_package(void **state) {
    static const PackedFile files[] = {
        {SHADER_GUID "/pathname", "Assets/Shaders/Green.shader"},
        {SHADER_GUID "/asset", SHADER("Packed/Green", "float4(0, 1, 0, 1)")},
        {SHADER_GUID "/asset.meta", META(SHADER_GUID)},
        {TEXTURE_GUID "/pathname", "Assets/Materials/Leaf.mat"},
        {TEXTURE_GUID "/asset", MATERIAL(OWN_SHADER)},
        {0},
    };
    Workplace place = workplace_create(*state);
    Str package = test_package(*state, files);
    workplace_write(&place, "Plants.unitypackage", package);
    workplace_write(&place, "Green.shader", str_from(files[1].text));
    assert_int_equal(workplace_run(&place, "gallery Plants.unitypackage -o out" SMALL).status, 0);
    assert_holds(page_of(&place, "out"), "<p>1 material</p>");
    assert_holds(tile_of(*state, page_of(&place, "out"), "Leaf"), ">Assets/Materials/Leaf.mat<");
    workplace_run(&place, "render Green.shader -o green.png" SMALL);
    assert_same_files(&place, "green.png", "out/thumbnails/Leaf.png");

    workplace_write(&place, "Cut.unitypackage", str_slice(package, 0, package.length / 2));
    assert_int_equal(workplace_run(&place, "gallery Cut.unitypackage -o cut").status, 1);
    assert_int_equal(names_in(&place, "cut").count, 0);
}

static void options_mean_what_they_mean_to_render(void **state) {
    static const char *const options[] = {"--preset unity-preview", "--mesh cube --size 20x12 --background 1,0,0",
                                          "--color-space linear --time 0.25 --size 8x8"};
    Workplace place = workplace_create(*state);
    workplace_write(&place, "in/Clock.shader", STR(SHADER("Clock", "0.25 + _Time.y")));
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        assert_int_equal(workplace_run(&place, str_format(*state, "gallery in -o out %s", options[i]).data).status, 0);
        workplace_run(&place, str_format(*state, "render in/Clock.shader -o one.png %s", options[i]).data);
        assert_same_files(&place, "one.png", "out/thumbnails/Clock.png");
    }
}

static void refuses_with_a_cause(void **state) {
    static const struct {
        const char *arguments;
        int status;
        const char *said;
    } runs[] = {
        {"gallery in", 2, "add -o FOLDER"},
        {"gallery absent -o out", 1, "cannot read 'absent'"},
        {"gallery empty -o out", 2, "no .mat or .shader file"},
        {"gallery empty/notes.txt -o out", 2, "neither a folder nor a .unitypackage"},
        {"gallery in -o out --mesh spere", 1, "did you mean 'sphere'"},
        {"gallery in -o empty/notes.txt", 3, "cannot write"},
        {"gallery in -o out" SMALL, 3, "cannot write 'out/thumbnails/a.png'"},
    };
    Workplace place = workplace_create(*state);
    workplace_write(&place, "in/a.mat", STR(MATERIAL(UNLIT_COLOR)));
    workplace_write(&place, "empty/notes.txt", STR(""));
    workplace_write(&place, "out/thumbnails/a.png/in the way", STR(""));
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        workplace_expect(&place, runs[i].arguments, runs[i].status, runs[i].said);
        assert_null(workplace_read(&place, "out/index.html").data);
    }
}

enum { WORKERS = 8, BLOCK_BYTES = 2 << 20, BUDGET_BLOCKS = 4, JOB_BLOCKS = 6 };

typedef struct Spending {
    Account *accounts[WORKERS];
    atomic_int blocks;
    atomic_bool went_over, missed_overdraft;
} Spending;

static void spend(void *data, size_t job, unsigned thread) {
    (void)job;
    Spending *spending = data;
    Arena *arena = arena_create_charged(NULL, spending->accounts[thread]);
    for (int i = 0; i < JOB_BLOCKS; i++) {
        void *block = arena_buffer(arena_create(arena), BLOCK_BYTES, 1);
        if (++spending->blocks > BUDGET_BLOCKS + JOB_BLOCKS) spending->went_over = true;
        memset(block, 1, BLOCK_BYTES);
    }
    if (!account_is_overdrawn(spending->accounts[thread], SIZE_MAX)) spending->missed_overdraft = true;
    spending->blocks -= JOB_BLOCKS;
    arena_destroy(arena);
    account_settle(spending->accounts[thread]);
}

static void workers_hold_at_most_the_budget_and_one_job(void **state) {
    Spending spending = {0};
    Budget *budget = budget_create(*state, BUDGET_BLOCKS * BLOCK_BYTES);
    for (size_t i = 0; i < WORKERS; i++)
        spending.accounts[i] = account_create(*state, budget);
    pool_run(pool_create(*state, WORKERS), 2 * WORKERS, spend, &spending);
    assert_false(spending.went_over);
    assert_false(spending.missed_overdraft);
    for (size_t i = 0; i < WORKERS; i++)
        assert_false(account_is_overdrawn(spending.accounts[i], 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(thumbnails_of_the_examples_are_what_render_draws),
        ARENA_TEST(a_broken_material_has_a_tile_and_stops_nothing),
        ARENA_TEST(any_number_of_threads_gives_the_same_bytes),
        ARENA_TEST(materials_that_share_an_asset_are_drawn_together),
        ARENA_TEST(names_stay_text_and_steer_no_path),
        ARENA_TEST(a_folder_that_was_moved_out_of_assets_keeps_its_guids),
        ARENA_TEST(shows_a_package),
        ARENA_TEST(options_mean_what_they_mean_to_render),
        ARENA_TEST(refuses_with_a_cause),
        ARENA_TEST(workers_hold_at_most_the_budget_and_one_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
