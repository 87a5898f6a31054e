// What the parts of the reader of Unity's Mesh objects share.
#pragma once

#include "assets/unity_file.h"
#include "scene/mesh.h"

// In the order of Unity's channels since 2018.
typedef enum Meaning {
    POSITION,
    NORMAL,
    TANGENT,
    COLOR,
    UV0,
    BONE_WEIGHTS = UV0 + MESH_UV_SETS,
    BONE_INDICES,
    MEANING_COUNT
} Meaning;

typedef struct Format {
    uint8_t size;
    enum { REAL, UNORM, SNORM, UNSIGNED, SIGNED } kind;
} Format;

typedef struct Channel {
    size_t stream, offset, dimension;
    Format format;
    const char *first; // vertex's numbers
    size_t stride;
} Channel;

typedef struct MeshReader {
    Arena *arena, *scratch;
    const UnityValue *fields;
    size_t vertex_count;
    Channel channels[MEANING_COUNT];
    Str indices;
    const char *fault;
    DiagCode code;
    Span fault_span;
} MeshReader;

static inline size_t size_field(const UnityValue *map, const char *key) {
    return (uint32_t)unity_integer_at(map, key, 0);
}

static inline size_t mesh_index_size(const MeshReader *reader) {
    return size_field(reader->fields, "m_IndexFormat") ? 4 : 2;
}

// Keeps the fault, at that field of the mesh. Returns false.
bool mesh_refuse(MeshReader *reader, DiagCode code, const char *field, const char *fault);
// Gives `width` floats for each vertex, with those of `missing` where the channel has fewer.
const void *mesh_read_channel(Arena *arena, const MeshReader *reader, Meaning meaning, size_t width, Vec4 missing);
// Sets the vertex count, the channels and the indices from m_CompressedMesh.
bool mesh_unpack(MeshReader *reader);
// Of a mesh whose vertices have been read.
bool mesh_read_deformers(MeshReader *reader, Mesh *mesh);
