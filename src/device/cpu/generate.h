// Runs the whole stages of a program over a few of a mesh's primitives, and bins what they make as new chunks.
#pragma once

#include "device/cpu/frame.h"

// Takes a chunk that was made, and the bytes that it holds in the bins. Returns false to have no more.
typedef bool ChunkTaker(void *data, BinnedChunk *made, size_t bytes);

typedef struct Generation {
    const VectorRoutines *routines;
    Frame *frame;
    Workspace *workspace;
    ChunkTaker *take;
    void *data;
} Generation;

// The patches that one instance gives to a hull stage, or else the primitives that it gives to a geometry stage.
uint32_t count_sources(const Draw *draw);
// How a draw's mesh is shared out among threads. Where the program has hull or geometry stages, these chunks have no
// vertices, and their triangles count patches or primitives.
Chunk *plan_generation(Arena *arena, const Draw *draw, size_t *count);
// `source` has one of those chunks.
void generate_chunks(const Generation *generation, const BinnedChunk *source);
