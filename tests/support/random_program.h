// Random, valid IR programs that always end, with inputs to run them on.
#pragma once

#include "ir/interpret.h"
#include "support/test.h"

enum { RANDOM_PORTS = 2, RANDOM_WORDS = 4 * RANDOM_PORTS, RANDOM_UNIFORM_WORDS = 8 };

// A fragment program with a float and an integer port each way. It uses every pure operation, derivatives, arrays,
// uniforms, a texture, a read-only and a writable buffer, atomics, discards, branches, loops and exits from any depth.
// Many of its indices are out of range, and many of its divisors zero. It shows no bits of a NaN, which processors
// differ on. Each lane writes only to words of its own, so the order of the lanes does not matter.
IrProgram *random_program(Arena *arena, Dice *dice);
// Each word has the type that `random_program` reads it as. Quads that share a buffer must differ in `quad`.
void random_inputs(Dice *dice, unsigned quad, IrLanes inputs[RANDOM_WORDS]);
// Like `random_inputs`, in the order of `program`, which the optimiser may have changed.
void seeded_uniforms(uint64_t seed, const IrProgram *program, Word uniforms[RANDOM_UNIFORM_WORDS]);

// Its texture has one level of this many texels a side. It is sampled at the nearest texel, and repeats.
enum { RANDOM_TEXTURE_SIDE = 4 };
float random_texel(unsigned x, unsigned y, unsigned component);
Word random_read(IrAccessKind kind, unsigned component, Word x, Word y, Word level);
// An IrRun's `texture`, where its `host` is the program.
void random_read_quad(IrRun *run, uint32_t access, const IrLanes *const *args, IrLanes texel[4]);

enum { RANDOM_MOST_QUADS = 16, RANDOM_BUFFERS = 2 };
// One for each of the program's, as they are before a run. What lies after the words of each must stay zero.
IrMemory *random_buffers(Arena *arena, const IrProgram *program);
void assert_nothing_written_past(const IrMemory *buffer);

typedef struct QuadOutcome {
    IrLanes outputs[RANDOM_WORDS];
    unsigned discarded;
} QuadOutcome;

// Validates the program too.
QuadOutcome interpret_seeded(Arena *arena, const IrProgram *program, uint64_t uniform_seed, uint64_t input_seed);
// The bits must be equal, except that any NaN stands for any other. `seed` is for the message.
void assert_same_outcome(uint64_t seed, QuadOutcome got, QuadOutcome expected);
