// A kernel is one shader stage as machine code: a plain function from streams of words to streams of words.
// It knows nothing of triangles, targets or samplers, so one kernel serves every render state.
#pragma once

#include "ir/ir.h"

enum {
    KERNEL_MOST_LANES = 32, // a kernel runs on to the next multiple of its width, which divides this
    BATCH_LANES = 128,      // the most that a fragment kernel takes at once
};

typedef Word Stream[BATCH_LANES];

typedef struct TextureReader TextureReader;
struct TextureReader {
    // `given` has a bit for each argument that applies. Each four lanes are a quad.
    void (*read)(const TextureReader *reader, const Stream *args, Stream *texel, uint32_t given, uint32_t lanes);
};

// `words` can be read even when there are none.
typedef struct KernelBuffer {
    const Word *words; // changed by the kernels that store to it
    uint32_t count;
} KernelBuffer;

// `inputs` and `outputs` are indexed by 4 * port + component; only those that the program uses are touched. After the
// last output comes a stream that is not zero where a lane was discarded. `textures` has a reader for each access.
// An OUTPUT with a second argument writes to that row of its stream, and rows are KERNEL_MOST_LANES long.
// Each vector that finishes takes its turns from `*turns_left`, once for each lane.
// Returns 0, or which LOOP was stopped, counting from 1, because a vector reached that or LIMIT_LOOP_TURNS.
typedef uint32_t KernelFunction(const Word *const *inputs, Word *const *outputs, const Word *uniforms,
                                const TextureReader *const *textures, const KernelBuffer *buffers, void *scratch,
                                uint32_t lanes, int64_t *turns_left);

typedef struct KernelTarget {
    const char *cpu; // as LLVM names it
    unsigned lanes;  // in one register
    bool has_mask_registers;
} KernelTarget;

typedef struct Kernel {
    const IrProgram *program; // with its formulas written out, and lowered
    KernelFunction *run;
    unsigned width;
    size_t scratch_bytes; // aligned to a cache line
} Kernel;
