// A short round of every target that needs no libFuzzer: its findings, and then the same mutated seeds each time.
#include "fuzz/mutate.h"
#include "fuzz/seeds.h"

static void try_target(void **state) {
    const FuzzTarget *target = *state;
    Arena *arena = arena_create(NULL);
    Workshop *workshop = workshop_create(arena);
    StrList findings = findings_of(arena, target);
    for (size_t i = 0; i < findings.count; i++)
        fuzz_try(workshop, target, findings.items[i]);
    Mutator mutator = mutator_create(arena, target);
    assert_true(mutator.seeds.count);
    // After a crash it holds the input.
    const char *latest = system_environment("PENUMBRA_FUZZ_LATEST");
    Dice dice = {1};
    for (size_t i = 0; i < test_rounds(target->rounds); i++) {
        Str input = mutate(arena, &mutator, &dice, mutator.seeds.items[dice_below(&dice, mutator.seeds.count)]);
        if (latest) assert_null(system_write_file(arena, latest, input));
        fuzz_try(workshop, target, input);
    }
    arena_destroy(arena);
}

int main(void) {
    int failures = 0;
    for (size_t i = 0; i < fuzz_target_count; i++) {
        struct CMUnitTest tests[] = {{fuzz_targets[i].name, try_target, .initial_state = (void *)&fuzz_targets[i]}};
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures;
}
