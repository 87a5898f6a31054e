// Cuts a mesh into chunks in the order of its indices, and turns its attributes into streams.
#include "device/cpu/mesh.h"

const _Alignas(64) Word stream_of_zeros[CHUNK_VERTICES] = {{0}};
const _Alignas(64) Word stream_of_ones[CHUNK_VERTICES] = {[0 ... CHUNK_VERTICES - 1] = {.f = 1}};

typedef LIST(Word) VertexIds;

static void pad_chunk(Arena *scratch, VertexIds *ids) {
    while (ids->count % KERNEL_MOST_LANES)
        PUSH(scratch, *ids, LAST(*ids));
}

static uint32_t face_size(const DeviceMesh *mesh) {
    return topology_corners(mesh->topology);
}

// Indices that make no whole face may yet be part of a patch, so each is kept as a triangle of no size.
static uint32_t spare_indices(const DeviceMesh *mesh) {
    return mesh->index_count % face_size(mesh);
}

static uint32_t index_of_corner(const DeviceMesh *mesh, uint32_t triangle, uint32_t corner) {
    if (triangle >= mesh->triangle_count)
        return mesh->index_count - spare_indices(mesh) + triangle - mesh->triangle_count;
    if (mesh->topology == TOPOLOGY_QUADS) return triangle / 2 * 4 + corner + (corner && triangle % 2);
    return triangle * face_size(mesh) + MIN(corner, face_size(mesh) - 1);
}

uint32_t mesh_place_of_corner(const DeviceMesh *mesh, uint32_t triangle, uint32_t corner) {
    const Chunk *chunk = mesh->chunks.items;
    for (size_t count = mesh->chunks.count; count > 1; count -= count / 2)
        if (chunk[count / 2].first_triangle <= triangle) chunk += count / 2;
    return chunk->first_vertex + chunk->indices[3 * (triangle - chunk->first_triangle) + corner];
}

uint32_t mesh_place_of_index(const DeviceMesh *mesh, uint32_t index) {
    uint32_t face = index / face_size(mesh), corner = index % face_size(mesh);
    if (index >= mesh->index_count - spare_indices(mesh))
        return mesh_place_of_corner(mesh, mesh->triangle_count + corner, 0);
    if (mesh->topology == TOPOLOGY_QUADS) return mesh_place_of_corner(mesh, 2 * face + corner / 3, MIN(corner, 2u));
    return mesh_place_of_corner(mesh, face, corner);
}

// Returns the original vertex for each place in the streams.
static VertexIds cut_into_chunks(Arena *arena, Arena *scratch, DeviceMesh *mesh, const MeshDesc *desc) {
    VertexIds ids = {0};
    uint32_t *newest_copy = NEW_ARRAY(scratch, uint32_t, desc->vertex_count); // its place, plus one
    size_t triangles = mesh->triangle_count + spare_indices(mesh);
    uint16_t *indices = arena_buffer(arena, 3 * triangles + 1, sizeof *indices);
    Chunk *chunk = NULL;
    for (uint32_t triangle = 0; triangle < triangles; triangle++) {
        if (!chunk || chunk->triangle_count == CHUNK_TRIANGLES || chunk->vertex_count + 3 > CHUNK_VERTICES) {
            pad_chunk(scratch, &ids);
            chunk = PUSH(arena, mesh->chunks,
                         (Chunk){triangle, .first_vertex = ids.count, .indices = indices + 3 * (size_t)triangle,
                                 .corners = MIN(face_size(mesh), 3u)});
        }
        chunk->triangle_count++;
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t vertex = desc->indices[index_of_corner(mesh, triangle, corner)];
            if (newest_copy[vertex] <= chunk->first_vertex) {
                PUSH(scratch, ids, (Word){vertex});
                newest_copy[vertex] = ids.count;
                chunk->vertex_count++;
            }
            indices[3 * (size_t)triangle + corner] = newest_copy[vertex] - 1 - chunk->first_vertex;
        }
    }
    pad_chunk(scratch, &ids);
    return ids;
}

static MeshStream default_stream(unsigned component) {
    return (MeshStream){component == 3 ? stream_of_ones : stream_of_zeros, true};
}

static MeshStream make_stream(Arena *arena, const MeshAttribute *attribute, unsigned component, VertexIds ids) {
    if (component >= attribute->components) return default_stream(component);
    size_t count = attribute->is_constant ? MIN(ids.count, (size_t)CHUNK_VERTICES) : ids.count;
    size_t stride = attribute->is_constant ? 0 : attribute->components;
    Word *words = arena_buffer(arena, count, sizeof *words);
    for (size_t i = 0; i < count; i++)
        words[i].f = attribute->values[ids.items[i].u * stride + component];
    return (MeshStream){words, attribute->is_constant};
}

// Attributes that share their values, as uv sets often do, share their streams.
static const MeshChannel *find_twin(const DeviceMesh *mesh, const MeshDesc *desc, const MeshAttribute *attribute) {
    for (const MeshAttribute *other = desc->attributes; other < attribute; other++)
        if (other->values == attribute->values && other->components == attribute->components &&
            other->is_constant == attribute->is_constant)
            return &mesh->channels.items[other - desc->attributes];
    return NULL;
}

DeviceMesh *cpu_create_mesh(Device *device, Arena *arena, const MeshDesc *desc) {
    (void)device;
    Arena *scratch = arena_create(arena);
    DeviceMesh *mesh = NEW(arena, DeviceMesh);
    mesh->topology = desc->topology;
    mesh->index_count = desc->index_count;
    mesh->triangle_count = mesh->index_count / face_size(mesh) * (desc->topology == TOPOLOGY_QUADS ? 2 : 1);
    VertexIds ids = cut_into_chunks(arena, scratch, mesh, desc);
    mesh->vertex_ids.words = arena_copy(arena, ids.items, ids.count, sizeof(Word));
    for (size_t i = 0; i < desc->attribute_count; i++) {
        const MeshAttribute *attribute = &desc->attributes[i];
        const MeshChannel *twin = find_twin(mesh, desc, attribute);
        MeshChannel channel = {str_copy(arena, attribute->semantic), attribute->index};
        for (unsigned component = 0; component < 4; component++)
            channel.streams[component] =
                twin ? twin->streams[component] : make_stream(arena, attribute, component, ids);
        PUSH(arena, mesh->channels, channel);
    }
    arena_destroy(scratch);
    return mesh;
}

MeshStream mesh_stream(const DeviceMesh *mesh, const IrPort *port, unsigned component) {
    if (port->system == IR_SV_VERTEX_ID) return mesh->vertex_ids;
    if (port->system == IR_SV_INSTANCE_ID) return (MeshStream){0};
    for (size_t i = 0; i < mesh->channels.count; i++) {
        const MeshChannel *channel = &mesh->channels.items[i];
        if (channel->index == port->index && str_equal(channel->semantic, port->semantic))
            return channel->streams[component];
    }
    return default_stream(component);
}
