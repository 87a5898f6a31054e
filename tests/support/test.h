// What every test program starts with.
#pragma once

#include "assets/picture.h"
#include "base/diag.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

// A test whose `*state` is an Arena of its own.
#define ARENA_TEST(function) cmocka_unit_test_setup_teardown(function, test_create_arena, test_destroy_arena)
int test_create_arena(void **state);
int test_destroy_arena(void **state);

// Seeded random numbers, the same on every machine.
typedef struct Dice {
    uint64_t state;
} Dice;

uint32_t dice_bits(Dice *dice);
uint32_t dice_below(Dice *dice, uint32_t bound);
float dice_between(Dice *dice, float low, float high);
// How many seeds a property test tries: `usual` times PENUMBRA_TEST_EFFORT, which is 1 unless it is set.
size_t test_rounds(size_t usual);

// A new empty folder, which on Linux is removed with all that it holds when the arena goes.
Str test_folder(Arena *arena);
// Every diagnostic, as the command line prints it.
const char *test_diags_text(Arena *arena, const Diags *diags);
// NULL, or the cause of failure in words.
const char *test_decode_picture(Arena *arena, Str bytes, Picture *picture);
// `count` copies of the text, each with its number in place of every '@'.
const char *test_repeated(Arena *arena, const char *format, size_t count);
