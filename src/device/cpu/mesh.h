// Meshes, cut into chunks that are shaded and binned apart, each with its own copy of its vertices.
#pragma once

#include "device/cpu/jit/kernel.h"
#include "device/device.h"

enum { CHUNK_TRIANGLES = 2048, CHUNK_VERTICES = 1280 };

extern const _Alignas(64) Word stream_of_zeros[CHUNK_VERTICES], stream_of_ones[CHUNK_VERTICES];

typedef struct Chunk {
    uint32_t first_triangle, triangle_count;
    uint32_t first_vertex, vertex_count; // in the mesh's streams, where copies of the last pad it for any kernel
    const uint16_t *indices;
    uint32_t corners;           // 3; or 2 or 1, where each triangle is a line or a point and repeats its last corner
    const uint32_t *primitives; // each triangle's number, if they do not count on from the first
} Chunk;

// One component of every vertex.
typedef struct MeshStream {
    const Word *words;
    bool is_constant; // then it is one chunk long
} MeshStream;

typedef struct MeshChannel {
    Str semantic;
    uint32_t index;
    MeshStream streams[4];
} MeshChannel;

struct DeviceMesh {
    LIST(Chunk) chunks;
    LIST(MeshChannel) channels;
    MeshStream vertex_ids;
    Topology topology;
    uint32_t index_count, triangle_count;
};

DeviceMesh *cpu_create_mesh(Device *device, Arena *arena, const MeshDesc *desc);
// Where in the streams a corner of a triangle is, or the vertex of one of the indices that the mesh was made with.
uint32_t mesh_place_of_corner(const DeviceMesh *mesh, uint32_t triangle, uint32_t corner);
uint32_t mesh_place_of_index(const DeviceMesh *mesh, uint32_t index);
// What the vertex stage reads for one component of `port`. The instance's number has no `words`.
MeshStream mesh_stream(const DeviceMesh *mesh, const IrPort *port, unsigned component);
