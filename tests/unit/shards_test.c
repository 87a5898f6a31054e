// Whatever the files and the number of shards, their results join into those of one run.
#include "penumbra/shard.h"
#include "support/program.h"
#include "support/tool.h"

#define SHADER                                                                                  \
    "Shader \"S%u\" { SubShader { Pass { CGPROGRAM\n#pragma vertex v\n#pragma fragment f\n%s\n" \
    "float4 v(float4 p : POSITION) : SV_POSITION { return mul(UNITY_MATRIX_VP, p); }\n"         \
    "float4 f() : SV_Target { return %s; }\nENDCG } } }\n"
#define SMALL " --size 8x8 --background 0,0,0"

enum { SEEDS = 3 };

typedef struct Trial {
    Workplace place;
    Dice dice;
    uint32_t shard_count;
} Trial;

// Names repeat between folders, and some faults are shared. The first seed leaves a shard empty.
static Trial random_trial(Arena *arena, uint32_t seed) {
    static const char *const folders[] = {"a", "a-b", "a/c", "B"}, *const colors[] = {"1", "_Time.y", "lost", "0.5"};
    Trial trial = {workplace_create(arena), {seed}};
    uint32_t count = seed ? 5 + dice_below(&trial.dice, 4) : 2;
    trial.shard_count = seed ? 2 + dice_below(&trial.dice, 3) : 3;
    workplace_write(&trial.place, ".git/HEAD", STR(""));
    workplace_write(&trial.place, "p/Bad.cginc", STR("static float shared_fault = gone;"));
    for (uint32_t i = 0; i < count; i++) {
        const char *include = i % 3 == 1 ? "#include \"Bad.cginc\"" : "";
        workplace_write(&trial.place, str_format(arena, "p/%s/%u.shader", folders[i % 4], i / 4).data,
                        str_format(arena, SHADER, i, include, colors[dice_below(&trial.dice, 4)]));
    }
    return trial;
}

// All at once, with one cache. `command` may use $i, the shard's number.
static void run_shards(const Trial *trial, const char *command) {
    Arena *arena = trial->place.arena;
    assert_tool_passes(arena, trial->place.folder,
                       str_format(arena,
                                  "for i in $(seq %u); do (\"$PENUMBRA\" %s -I p --shard $i/%u --threads $i 2>$i.err;"
                                  "test $? -le 1 || touch failed) & done; wait; cat *.err; test ! -e failed",
                                  trial->shard_count, command, trial->shard_count)
                           .data);
}

static void assert_passes(const Trial *trial, const char *command) {
    assert_tool_passes(trial->place.arena, trial->place.folder, command);
}

static void stretches_are_even_and_cover_everything(void **state) {
    (void)state;
    Dice dice = {1};
    for (int round = 0; round < 1000; round++) {
        uint32_t count = 1 + dice_below(&dice, 40), total = dice_below(&dice, 200);
        size_t end = 0;
        for (pn_shard shard = {0, count}; shard.index < count; shard.index++) {
            assert_int_equal(pn_shard_start(shard, total), end);
            assert_in_range(pn_shard_end(shard, total) - end, total / count, total / count + 1);
            end = pn_shard_end(shard, total);
        }
        assert_int_equal(end, total);
    }
}

static void checks_join(void **state) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        Trial trial = random_trial(*state, seed);
        assert_int_equal(workplace_run(&trial.place, "check p -I p --format json >whole").status, 1);
        run_shards(&trial, "check ./p/ --format json >$i.json");
        assert_passes(&trial, "cat *.json | cmp - whole");
        run_shards(&trial, "check $(find p -name '*.shader' | sort -r) --format json >$i.reversed");
        assert_passes(&trial,
                      "for f in *.json; do test \"$(sort $f)\" = \"$(sort ${f%json}reversed)\" || exit 1; done");
        workplace_run(&trial.place, "check p -I p --format sarif >whole");
        run_shards(&trial, "check p --format sarif >$i.sarif");
        assert_passes(&trial, "\"$PENUMBRA\" join *.sarif | cmp - whole");
    }
}

static void tests_join(void **state) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        Trial trial = random_trial(*state, seed);
        workplace_run(&trial.place, "test p -I p --update --references whole" SMALL);
        run_shards(&trial, "test p --update" SMALL);
        assert_passes(&trial, "diff -r whole p/penumbra-references");
        workplace_run(&trial.place, "test p -I p --time 1 --report one" SMALL);
        run_shards(&trial, "test p --time 1 --report many" SMALL);
        assert_passes(&trial, "diff -r -x shards one many");
    }
}

static void galleries_join_from_several_folders(void **state) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        Trial trial = random_trial(*state, seed);
        workplace_run(&trial.place, "gallery p -I p -o one" SMALL);
        run_shards(&trial, "gallery p -o part$i" SMALL);
        assert_null(workplace_read(&trial.place, "part1/index.html").data);
        assert_holds(workplace_run(&trial.place, "join part1").err, "cannot join 'part1/shards/2-of-");
        assert_passes(&trial, "mkdir all && cp -r part*/* all && \"$PENUMBRA\" join all && diff -r -x shards one all");
    }
}

static void parts_of_different_runs_do_not_join(void **state) {
    Trial trial = random_trial(*state, 0);
    workplace_run(&trial.place, "gallery p -o out --shard 1/2" SMALL);
    workplace_run(&trial.place, "gallery p/a -o out --shard 2/2" SMALL);
    assert_null(workplace_read(&trial.place, "out/index.html").data);
    assert_holds(workplace_run(&trial.place, "join out").err, "other files");
    workplace_write(&trial.place, "out/shards/2-of-2.json", STR("{"));
    assert_holds(workplace_run(&trial.place, "join out").err, "damaged");
    assert_int_equal(workplace_run(&trial.place, "join out/shards/1-of-2.json none.sarif").status, 1);
    workplace_write(&trial.place, "out/shards/1-of-3.json", STR(""));
    assert_holds(workplace_run(&trial.place, "join out").err, "mixes");
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(stretches_are_even_and_cover_everything), ARENA_TEST(checks_join),
                                       ARENA_TEST(tests_join), ARENA_TEST(galleries_join_from_several_folders),
                                       ARENA_TEST(parts_of_different_runs_do_not_join)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
