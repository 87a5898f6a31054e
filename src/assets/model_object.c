// Mesh objects in Unity's own files. Their vertices lie in up to four streams, as a list of channels describes, and
// are taken as they are: nothing is welded or computed.
#include "assets/model_object.h"

#include "assets/byte_cursor.h"
#include "assets/model_assets.h"

enum { STREAM_COUNT = 4, STREAM_ALIGNMENT = 16, CHANNELS_OF_UNITY_4 = 6, CHANNELS_OF_UNITY_5 = 8 };

bool mesh_refuse(MeshReader *reader, DiagCode code, const char *field, const char *fault) {
    reader->code = code;
    reader->fault = fault;
    reader->fault_span = unity_span(unity_field(reader->fields, field));
    return false;
}

// Until 2019 a packed colour had a number of its own, ahead of the other bytes.
static Format format_of(const MeshReader *reader, size_t number) {
    static const Format formats[] = {{4, REAL},     {2, REAL},   {1, UNORM},    {1, SNORM},
                                     {2, UNORM},    {2, SNORM},  {1, UNSIGNED}, {1, SIGNED},
                                     {2, UNSIGNED}, {2, SIGNED}, {4, UNSIGNED}, {4, SIGNED}};
    if (number > 2 && !unity_field(reader->fields, "m_BonesAABB")) number--;
    return number < COUNT_OF(formats) ? formats[number] : (Format){0};
}

// Before 2018 the tangent came last.
static size_t meaning_of(size_t index, size_t count) {
    if (count > CHANNELS_OF_UNITY_5 || index < TANGENT) return index;
    return index + 1 == count ? TANGENT : index + 1;
}

static bool read_channels(MeshReader *reader, const UnityValue *list, size_t strides[STREAM_COUNT]) {
    size_t count = unity_count(list);
    for (size_t i = 0; i < count; i++) {
        const UnityValue *item = unity_item(list, i);
        Channel channel = {size_field(item, "stream"), size_field(item, "offset"), size_field(item, "dimension") & 15,
                           format_of(reader, size_field(item, "format"))};
        if (!channel.dimension) continue;
        size_t meaning = meaning_of(i, count);
        if (count == CHANNELS_OF_UNITY_4 && meaning == COLOR && channel.format.size == 1) channel.dimension = 4;
        if (channel.stream >= STREAM_COUNT || channel.dimension > 4 || channel.offset > 255 || !channel.format.size)
            return mesh_refuse(reader, DIAG_BAD_MESH, "m_VertexData/m_Channels", "a vertex channel is not valid");
        size_t end = channel.offset + channel.dimension * channel.format.size;
        strides[channel.stream] = MAX(strides[channel.stream], (end + 3) / 4 * 4);
        if (meaning < MEANING_COUNT) reader->channels[meaning] = channel;
    }
    return reader->channels[POSITION].dimension ||
           mesh_refuse(reader, DIAG_BAD_MESH, "m_VertexData", "its vertices have no positions");
}

// Unity 4 lists where its streams start; later they follow each other.
static bool find_streams(MeshReader *reader, const UnityValue *listed, size_t strides[STREAM_COUNT], Str data) {
    size_t starts[STREAM_COUNT] = {0};
    for (size_t i = 0, end = 0; i < STREAM_COUNT; i++) {
        if (!strides[i]) continue;
        const UnityValue *stream = unity_item(listed, i);
        starts[i] =
            stream ? size_field(stream, "offset") : (end + STREAM_ALIGNMENT - 1) / STREAM_ALIGNMENT * STREAM_ALIGNMENT;
        strides[i] = MAX(strides[i], size_field(stream, "stride") & 255);
        end = starts[i] + strides[i] * reader->vertex_count;
        if (end > data.length)
            return mesh_refuse(reader, DIAG_BAD_MESH, "m_VertexData",
                               "its vertex data is shorter than its vertices need");
    }
    for (Channel *channel = reader->channels; channel < reader->channels + MEANING_COUNT && reader->vertex_count;
         channel++) {
        channel->first = data.data + starts[channel->stream] + channel->offset;
        channel->stride = strides[channel->stream];
    }
    return true;
}

static float decode(const char *bytes, Format format) {
    ByteCursor cursor = {{bytes, format.size}};
    double range = ldexp(1, 8 * format.size);
    switch (format.kind) {
    case REAL: return (float)cursor_real(&cursor, format.size);
    case UNORM: return (float)((double)cursor_unsigned(&cursor, format.size) / (range - 1));
    case SNORM: return (float)fmax((double)cursor_signed(&cursor, format.size) / (range / 2 - 1), -1);
    case UNSIGNED: return (float)cursor_unsigned(&cursor, format.size);
    default: return (float)cursor_signed(&cursor, format.size);
    }
}

const void *mesh_read_channel(Arena *arena, const MeshReader *reader, Meaning meaning, size_t width, Vec4 missing) {
    const Channel *channel = &reader->channels[meaning];
    float *floats = arena_buffer(arena, reader->vertex_count, width * sizeof *floats);
    for (size_t i = 0; i < reader->vertex_count; i++) {
        memcpy(floats + i * width, &missing, width * sizeof *floats);
        for (size_t k = 0; k < MIN(width, channel->dimension); k++)
            floats[i * width + k] =
                decode(channel->first + i * channel->stride + k * channel->format.size, channel->format);
    }
    return floats;
}

static void read_vertices(const MeshReader *reader, Mesh *mesh) {
    mesh->vertex_count = reader->vertex_count;
    mesh->positions = mesh_read_channel(reader->arena, reader, POSITION, 3, (Vec4){0});
    mesh->normals = mesh_read_channel(reader->arena, reader, NORMAL, 3, vec4_from(MISSING_NORMAL, 0));
    mesh->tangents = mesh_read_channel(reader->arena, reader, TANGENT, 4, MISSING_TANGENT);
    if (reader->channels[COLOR].dimension)
        mesh->colors = mesh_read_channel(reader->arena, reader, COLOR, 4, (Vec4){.w = 1});
    for (size_t set = 0; set < MESH_UV_SETS; set++) {
        size_t dimension = reader->channels[UV0 + set].dimension;
        if (dimension || !set) mesh->uvs[set] = mesh_read_channel(reader->arena, reader, UV0 + set, 2, (Vec4){0});
        if (dimension > 2) mesh->wide_uvs[set] = mesh_read_channel(reader->arena, reader, UV0 + set, 4, (Vec4){.w = 1});
    }
}

typedef LIST(uint32_t) Indices;

// Strips become lists.
static bool read_sub_mesh(MeshReader *reader, const UnityValue *part, Indices *indices, Faces *faces) {
    enum { TRIANGLES, STRIP, QUADS, LINES, LINE_STRIP, POINTS };
    static const struct {
        Faces faces;
        uint8_t span, step;
    } topologies[] = {{FACES_TRIANGLES, 3, 3}, {FACES_TRIANGLES, 3, 1}, {FACES_QUADS, 4, 4},
                      {FACES_LINES, 2, 2},     {FACES_LINES, 2, 1},     {FACES_POINTS, 1, 1}};
    size_t topology = size_field(part, "topology"), size = mesh_index_size(reader);
    size_t first = size_field(part, "firstByte"), count = size_field(part, "indexCount");
    size_t base = size_field(part, "baseVertex");
    if (topology > POINTS) return mesh_refuse(reader, DIAG_BAD_MESH, "m_SubMeshes", "a sub-mesh has no known topology");
    // Sub-meshes may overlap, but not so often that a small file becomes a large mesh.
    if (first + count * size > reader->indices.length || indices->count > 8 * reader->indices.length)
        return mesh_refuse(reader, DIAG_BAD_MESH, "m_SubMeshes", "its sub-meshes need more indices than it has");
    *faces = topologies[topology].faces;
    for (size_t at = 0; at + topologies[topology].span <= count; at += topologies[topology].step) {
        for (size_t k = 0; k < topologies[topology].span; k++) {
            size_t corner = topology == STRIP && at % 2 && k < 2 ? 1 - k : k;
            uint32_t index = 0;
            memcpy(&index, reader->indices.data + first + (at + corner) * size, size);
            if (index + base >= reader->vertex_count)
                return mesh_refuse(reader, DIAG_BAD_MESH, "m_SubMeshes", "an index is past the last vertex");
            PUSH(reader->scratch, *indices, index + base);
        }
    }
    return true;
}

// Where the sub-meshes have different faces, the whole is those that come before the first change.
static void set_faces(Mesh *mesh, const Faces *faces) {
    mesh->faces = faces[0];
    for (size_t i = 0; i < mesh->part_count; i++) {
        Mesh *part = (Mesh *)&mesh->parts[i];
        part->faces = faces[i];
        if (part->faces != mesh->faces)
            mesh->index_count = MIN(mesh->index_count, (size_t)(part->indices - mesh->indices));
    }
}

static bool find_vertices(MeshReader *reader) {
    const UnityValue *vertices = unity_field(reader->fields, "m_VertexData");
    if (size_field(reader->fields, "m_CompressedMesh/m_Vertices/m_NumItems")) return mesh_unpack(reader);
    if (size_field(reader->fields, "m_StreamData/size"))
        return mesh_refuse(reader, DIAG_UNSUPPORTED, "m_StreamData",
                           "its vertices are in another file, as in a built game");
    if (!unity_field(vertices, "m_Channels"))
        return mesh_refuse(reader, DIAG_UNSUPPORTED, "m_Name", "it has no vertex channels, which came with Unity 4");
    reader->vertex_count = size_field(vertices, "m_VertexCount");
    reader->indices = unity_bytes(reader->scratch, unity_field(reader->fields, "m_IndexBuffer"));
    size_t strides[STREAM_COUNT] = {0};
    return read_channels(reader, unity_field(vertices, "m_Channels"), strides) &&
           find_streams(reader, unity_field(vertices, "m_Streams"), strides,
                        unity_typeless_data(reader->scratch, vertices, "m_DataSize"));
}

static bool read_mesh(MeshReader *reader, Mesh *mesh) {
    if (!find_vertices(reader)) return false;
    const UnityValue *parts = unity_field(reader->fields, "m_SubMeshes");
    Faces *faces = NEW_ARRAY(reader->scratch, Faces, unity_count(parts));
    Indices indices = {0};
    SizeList part_sizes = {0};
    for (size_t i = 0; i < unity_count(parts); i++) {
        size_t before = indices.count;
        if (!read_sub_mesh(reader, unity_item(parts, i), &indices, &faces[i])) return false;
        PUSH(reader->scratch, part_sizes, indices.count - before);
    }
    if (!indices.count) return mesh_refuse(reader, DIAG_BAD_MESH, "m_SubMeshes", "it has no faces");
    read_vertices(reader, mesh);
    if (!mesh_read_deformers(reader, mesh)) return false;
    mesh->indices = arena_copy(reader->arena, indices.items, indices.count, sizeof *indices.items);
    mesh->index_count = indices.count;
    mesh_finish(reader->arena, mesh, part_sizes);
    set_faces(mesh, faces);
    return true;
}

// NULL after a diagnostic.
static Mesh *mesh_of_object(Arena *arena, const UnityFile *file, const UnityObject *object, Diags *diags) {
    Mesh *mesh = NEW(arena, Mesh);
    MeshReader reader = {arena, arena_create(arena), object->fields};
    bool is_read = str_is(object->class_name, "Mesh")
                       ? read_mesh(&reader, mesh)
                       : mesh_refuse(&reader, DIAG_BAD_MESH, "m_Name", "it is not a Mesh");
    if (!is_read)
        diag_report(diags, reader.code, reader.fault_span.source ? reader.fault_span : (Span){file->source},
                    "cannot use the mesh '%.*s': %s", STR_ARG(unity_text_at(object->fields, "m_Name")), reader.fault);
    arena_destroy(reader.scratch);
    return is_read ? mesh : NULL;
}

const Mesh *assets_object_mesh(Assets *assets, const UnityFile *file, const UnityObject *object, Diags *diags) {
    Loaded *loaded = assets_entry(assets, &assets->mesh_objects, ADDRESS_KEY(object));
    if (!loaded->is_tried) loaded->asset = mesh_of_object(assets->arena, file, object, &loaded->faults);
    return loaded_take(loaded, (Span){0}, diags);
}
