// Puts the targets under libFuzzer, which passes over the options that start with "--":
//   fuzzer --list
//   fuzzer --target=NAME --write-seeds=FOLDER
//   fuzzer --target=NAME [libFuzzer's options] FOLDER or FILE...
#include "fuzz/mutate.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(const int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

// libFuzzer's callbacks take no argument of ours.
static const FuzzTarget *target;
static Workshop *workshop;
static Mutator mutator;

static const char *option(char **words, const char *name) {
    for (; *words; words++)
        if (str_starts_with(str_from(*words), name)) return *words + strlen(name);
    return NULL;
}

static void write_seeds(Arena *arena, const char *folder) {
    fuzz_forbid(system_make_folders(arena, folder));
    for (size_t i = 0; i < mutator.seeds.count; i++)
        fuzz_forbid(system_write_file(arena, str_format(arena, "%s/seed-%zu", folder, i).data, mutator.seeds.items[i]));
}

int LLVMFuzzerInitialize(const int *count, char ***words) {
    (void)count;
    const char *name = option(*words, "--target="), *folder = option(*words, "--write-seeds=");
    for (size_t i = 0; i < fuzz_target_count; i++) {
        if (!name) puts(fuzz_targets[i].name);
        if (name && !strcmp(name, fuzz_targets[i].name)) target = &fuzz_targets[i];
    }
    if (!target) exit(option(*words, "--list") ? EXIT_SUCCESS : EXIT_FAILURE);
    workshop = workshop_create(arena_create(NULL));
    mutator = mutator_create(workshop->arena, target);
    if (!folder) return 0;
    write_seeds(workshop->arena, folder);
    exit(EXIT_SUCCESS);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_try(workshop, target, (Str){(const char *)bytes, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    Dice dice = {seed};
    if (!dice_below(&dice, 8)) return LLVMFuzzerMutate(bytes, size, room);
    Arena *arena = arena_create(NULL);
    Str mutated = mutate(arena, &mutator, &dice, (Str){(const char *)bytes, size});
    size = MIN(mutated.length, room);
    memcpy(bytes, mutated.data, size);
    arena_destroy(arena);
    return size;
}
