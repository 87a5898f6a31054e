// Random, valid IR programs that always end, with inputs to run them on.
#pragma once

#include "ir/interpret.h"
#include "support/test.h"

enum { RANDOM_PORTS = 2, RANDOM_WORDS = 4 * RANDOM_PORTS, RANDOM_UNIFORM_WORDS = 8 };

// A fragment program with a float and an integer port each way. It uses every pure operation, derivatives, arrays,
// uniforms, a texture, a read-only buffer, discards, branches, loops and exits from any depth; it shows no bits of a
// NaN, which processors differ on.
IrProgram *random_program(Arena *arena, Dice *dice);
// Each word has the type that `random_program` reads it as.
void random_inputs(Dice *dice, IrLanes inputs[RANDOM_WORDS]);
// Like `random_inputs`, in the order of `program`, which the optimiser may have changed.
void seeded_uniforms(uint64_t seed, const IrProgram *program, Word uniforms[RANDOM_UNIFORM_WORDS]);
// What its one texture holds.
Word random_texel(unsigned component, Word x, Word y);
// And its one buffer, which many indices miss.
enum { RANDOM_BUFFER_WORDS = 5 };
#define RANDOM_BUFFER ((Word[RANDOM_BUFFER_WORDS]){{3}, {1}, {-2u}, {7}, {4}})

typedef struct Outcome {
    IrLanes outputs[RANDOM_WORDS];
    unsigned discarded;
} Outcome;

// Validates the program too.
Outcome interpret_seeded(Arena *arena, const IrProgram *program, uint64_t uniform_seed, uint64_t input_seed);
// The bits must be equal, except that any NaN stands for any other. `seed` is for the message.
void assert_same_outcome(uint64_t seed, Outcome got, Outcome expected);
