// A mesh is one buffer: the value of an absent attribute, then each attribute, then the indices.
#include "device/vulkan/mesh.h"

static const float absent_value[4] = {0, 0, 0, 1};

// Returns the buffer with an address to write its bytes to, which holds until the batch is submitted.
static Buffer create_filled(Resource *owner, VkDeviceSize size, VkBufferUsageFlags usage, bool is_brief) {
    Gpu *gpu = owner->gpu;
    if (is_brief) return create_buffer_in(gpu, &owner->owned, MEMORY_STREAM, size, usage);
    Buffer buffer = create_buffer_in(gpu, &owner->owned, MEMORY_DEVICE, size, usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    Buffer staged = batch_stage(gpu, size);
    if (gpu->failure) return (Buffer){0};
    gpu->vk.CmdCopyBuffer(gpu->batch->commands, staged.handle, buffer.handle, 1, &(VkBufferCopy){.size = size});
    gpu->has_fresh_buffers = true;
    return (Buffer){buffer.handle, staged.mapped};
}

DeviceBuffer *gpu_create_buffer(Device *device, Arena *arena, const Word *words, uint32_t count) {
    Gpu *gpu = (Gpu *)device;
    GpuBuffer *buffer = create_resource(gpu, arena, sizeof *buffer, true);
    VkDeviceSize size = count * sizeof *words;
    if (size > gpu->limits->maxStorageBufferRange) gpu_check(gpu, VK_ERROR_FORMAT_NOT_SUPPORTED, "make a buffer");
    Buffer filled =
        size ? create_filled(&buffer->resource, size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, false) : (Buffer){0};
    if (filled.mapped) memcpy(filled.mapped, words, size);
    buffer->handle = filled.handle;
    batch_submit_if_full(gpu);
    return (DeviceBuffer *)buffer;
}

uint64_t attribute_name(Str semantic, uint32_t index) {
    return hash_bytes(semantic.data, semantic.length) + index;
}

const Attribute *find_attribute(const GpuMesh *mesh, uint64_t name) {
    size_t i = 0;
    while (i < mesh->attribute_count && mesh->attributes[i].name != name)
        i++;
    return &mesh->attributes[i];
}

static size_t attribute_bytes(const MeshDesc *desc, const MeshAttribute *attribute) {
    return sizeof(float) * attribute->components * (attribute->is_constant ? 1 : desc->vertex_count);
}

// Returns where the indices start.
static VkDeviceSize place_attributes(GpuMesh *mesh, const MeshDesc *desc) {
    enum { ALIGNMENT = 16 };
    mesh->attribute_count = desc->attribute_count;
    mesh->attributes = NEW_ARRAY(mesh->resource.arena, Attribute, desc->attribute_count + 1);
    mesh->attributes[desc->attribute_count].fetch = COUNT_OF(absent_value);
    VkDeviceSize offset = sizeof absent_value;
    for (size_t i = 0; i < desc->attribute_count; i++) {
        const MeshAttribute *attribute = &desc->attributes[i];
        mesh->attributes[i] = (Attribute){attribute_name(attribute->semantic, attribute->index), offset,
                                          attribute->components | (attribute->is_constant ? 0 : FETCH_EACH_VERTEX)};
        offset += (attribute_bytes(desc, attribute) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }
    return offset;
}

DeviceMesh *gpu_create_mesh(Device *device, Arena *arena, const MeshDesc *desc) {
    Gpu *gpu = (Gpu *)device;
    GpuMesh *mesh = create_resource(gpu, arena, sizeof *mesh, false);
    mesh->topology = desc->topology;
    VkDeviceSize index_start = place_attributes(mesh, desc), index_bytes = desc->index_count * sizeof *desc->indices;
    if (!desc->index_count) return (DeviceMesh *)mesh;
    mesh->host_indices = arena_copy(arena, desc->indices, desc->index_count, sizeof *desc->indices);
    Buffer filled = create_filled(&mesh->resource, index_start + index_bytes,
                                  VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT, desc->is_brief);
    if (!filled.mapped) return (DeviceMesh *)mesh;
    memcpy(filled.mapped, absent_value, sizeof absent_value);
    for (size_t i = 0; i < desc->attribute_count; i++)
        memcpy(filled.mapped + mesh->attributes[i].offset, desc->attributes[i].values,
               attribute_bytes(desc, &desc->attributes[i]));
    memcpy(filled.mapped + index_start, desc->indices, index_bytes);
    mesh->buffer = filled.handle;
    mesh->as_given = (Indices){filled.handle, index_start, desc->index_count};
    if (desc->topology != TOPOLOGY_QUADS) mesh->by_corners[mesh_corners(mesh)] = mesh->as_given;
    batch_submit_if_full(gpu);
    return (DeviceMesh *)mesh;
}

uint32_t mesh_corners(const GpuMesh *mesh) {
    return MIN(topology_corners(mesh->topology), 3u);
}

const Indices *mesh_primitives(GpuMesh *mesh, uint32_t corners) {
    static const uint32_t halves[2][3] = {{0, 1, 2}, {0, 2, 3}};
    Indices *made = &mesh->by_corners[corners];
    if (made->buffer) return made;
    uint32_t own_corners = mesh_corners(mesh), parts = mesh->topology == TOPOLOGY_QUADS ? 2 : 1;
    uint32_t face_size = topology_corners(mesh->topology), primitives = mesh->as_given.count / face_size * parts;
    if (!primitives) return made;
    Buffer filled = create_filled(&mesh->resource, sizeof(uint32_t) * primitives * corners,
                                  VK_BUFFER_USAGE_INDEX_BUFFER_BIT, false);
    if (!filled.mapped) return made;
    uint32_t *to = (uint32_t *)filled.mapped;
    for (uint32_t i = 0; i < primitives; i++)
        for (uint32_t corner = 0; corner < corners; corner++)
            *to++ = mesh->host_indices[i / parts * face_size + halves[i % parts][MIN(corner, own_corners - 1)]];
    *made = (Indices){filled.handle, 0, primitives * corners};
    return made;
}
