// Changes an input by whole words and lines, which gets further into a reader than changing bytes does.
#pragma once

#include "fuzz/fuzz.h"

typedef struct Mutator {
    StrList seeds, words;
} Mutator;

Mutator mutator_create(Arena *arena, const FuzzTarget *target);
Str mutate(Arena *arena, const Mutator *mutator, Dice *dice, Str input);
