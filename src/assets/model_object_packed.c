// Compressed meshes. Each list is a run of numbers of a few bits, lowest bit first, that span a stated range.
#include "assets/model_object.h"

typedef struct Packed {
    Str bytes;
    size_t count, bits, taken;
    double start, range;
} Packed;

// Empty if its bytes are too few for it.
static Packed packed_list(const MeshReader *reader, const char *name) {
    const UnityValue *list = unity_field(unity_field(reader->fields, "m_CompressedMesh"), name);
    Packed packed = {unity_bytes(reader->scratch, unity_field(list, "m_Data")), size_field(list, "m_NumItems"),
                     size_field(list, "m_BitSize"), .start = unity_float_at(list, "m_Start", 0),
                     .range = unity_float_at(list, "m_Range", 0)};
    return packed.bits <= 32 && packed.count * packed.bits <= 8 * packed.bytes.length ? packed : (Packed){0};
}

// 0 past the end.
static uint32_t take_integer(Packed *packed) {
    if (packed->taken >= packed->count || !packed->bits) return 0;
    size_t at = packed->taken++ * packed->bits;
    uint64_t window = 0;
    memcpy(&window, packed->bytes.data + at / 8, MIN(sizeof window, packed->bytes.length - at / 8));
    return window >> at % 8 & (((uint64_t)1 << packed->bits) - 1);
}

static float take_float(Packed *packed) {
    double steps = ldexp(1, (int)packed->bits) - 1;
    return to_float(packed->start + packed->range * take_integer(packed) / fmax(steps, 1));
}

static float *add_channel(MeshReader *reader, Meaning meaning, size_t dimension) {
    float *floats = NEW_ARRAY(reader->scratch, float, reader->vertex_count *dimension);
    reader->channels[meaning] = (Channel){.dimension = dimension,
                                          .format = {sizeof *floats, REAL},
                                          .first = (const char *)floats,
                                          .stride = dimension * sizeof *floats};
    return floats;
}

static void unpack_floats(MeshReader *reader, Packed *packed, Meaning meaning, size_t dimension) {
    if (packed->count - packed->taken < reader->vertex_count * dimension) return;
    float *floats = add_channel(reader, meaning, dimension);
    for (size_t i = 0; i < reader->vertex_count * dimension; i++)
        floats[i] = take_float(packed);
}

// Only x and y are kept, and the signs of the rest.
static void unpack_directions(MeshReader *reader, Packed packed, Packed signs, Meaning meaning, size_t dimension) {
    if (!packed.count) return;
    float *floats = add_channel(reader, meaning, dimension);
    for (float *v = floats; v < floats + reader->vertex_count * dimension; v += dimension) {
        v[0] = take_float(&packed);
        v[1] = take_float(&packed);
        for (size_t k = 2; k < dimension; k++)
            v[k] = take_integer(&signs) ? 1 : -1;
        v[2] *= sqrtf(fmaxf(1 - v[0] * v[0] - v[1] * v[1], 0));
    }
}

// Since Unity 5, four bits for each set say whether it is there, and how wide.
static void unpack_uvs(MeshReader *reader) {
    enum { IS_THERE = 4, WIDTH_MASK = 3, TWO_PLAIN_SETS = 0x55 };
    Packed packed = packed_list(reader, "m_UV");
    size_t sets = size_field(reader->fields, "m_CompressedMesh/m_UVInfo");
    if (!sets) sets = TWO_PLAIN_SETS;
    for (size_t set = 0; set < MESH_UV_SETS; set++, sets >>= 4)
        if (sets & IS_THERE) unpack_floats(reader, &packed, UV0 + set, (sets & WIDTH_MASK) + 1);
}

// Unity 4 kept a colour's four bytes as one number.
static void unpack_colors(MeshReader *reader) {
    Packed floats = packed_list(reader, "m_FloatColors"), words = packed_list(reader, "m_Colors");
    unpack_floats(reader, &floats, COLOR, 4);
    if (words.count)
        unpack_floats(reader, &(Packed){words.bytes, 4 * words.count, words.bits / 4, .range = 1}, COLOR, 4);
}

// A vertex's weights run until they add up to 31, and a fourth is what three leave.
static void unpack_weights(MeshReader *reader) {
    enum { WHOLE = 31 };
    Packed shares = packed_list(reader, "m_Weights"), indices = packed_list(reader, "m_BoneIndices");
    if (!shares.count) return;
    float *weights = add_channel(reader, BONE_WEIGHTS, BONES_PER_VERTEX),
          *bones = add_channel(reader, BONE_INDICES, BONES_PER_VERTEX);
    for (size_t i = 0; i < reader->vertex_count; i++) {
        for (size_t k = 0, total = 0; k < BONES_PER_VERTEX && total < WHOLE; k++) {
            size_t share = k + 1 < BONES_PER_VERTEX ? take_integer(&shares) : WHOLE - total;
            weights[BONES_PER_VERTEX * i + k] = (float)share / WHOLE;
            bones[BONES_PER_VERTEX * i + k] = (float)take_integer(&indices);
            total += share;
        }
    }
}

static void unpack_indices(MeshReader *reader, Packed packed) {
    size_t size = mesh_index_size(reader);
    char *bytes = NEW_ARRAY(reader->scratch, char, packed.count *size);
    for (size_t i = 0; i < packed.count; i++)
        memcpy(bytes + i * size, &(uint32_t){take_integer(&packed)}, size);
    reader->indices = (Str){bytes, packed.count * size};
}

bool mesh_unpack(MeshReader *reader) {
    Packed positions = packed_list(reader, "m_Vertices"), indices = packed_list(reader, "m_Triangles");
    // Numbers of no bits would let a small file become a large mesh.
    if (positions.count < 3 || !positions.bits || !indices.bits)
        return mesh_refuse(reader, DIAG_BAD_MESH, "m_CompressedMesh", "its compressed data is shorter than it says");
    reader->vertex_count = positions.count / 3;
    unpack_floats(reader, &positions, POSITION, 3);
    unpack_directions(reader, packed_list(reader, "m_Normals"), packed_list(reader, "m_NormalSigns"), NORMAL, 3);
    unpack_directions(reader, packed_list(reader, "m_Tangents"), packed_list(reader, "m_TangentSigns"), TANGENT, 4);
    unpack_uvs(reader);
    unpack_colors(reader);
    unpack_weights(reader);
    unpack_indices(reader, indices);
    return true;
}
