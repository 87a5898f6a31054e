// Meshes, and the buffers that shaders read and write.
#pragma once

#include "device/vulkan/gpu.h"

typedef struct GpuBuffer {
    Resource resource;
    VkBuffer handle; // none if it is empty
} GpuBuffer;

// How a vertex input is fetched: its components, and this bit unless it has one value for all vertices.
enum { FETCH_COMPONENTS = 7, FETCH_EACH_VERTEX = 8 };

typedef struct Attribute {
    uint64_t name; // see attribute_name
    VkDeviceSize offset;
    uint8_t fetch;
} Attribute;

typedef struct Indices {
    VkBuffer buffer;
    VkDeviceSize offset;
    uint32_t count;
} Indices;

enum { MOST_CORNERS = 6 };

typedef struct GpuMesh {
    Resource resource;
    VkBuffer buffer;
    Attribute *attributes; // one more follows the last, for the inputs that none matches
    size_t attribute_count;
    Topology topology;
    const uint32_t *host_indices;
    Indices as_given, by_corners[MOST_CORNERS + 1];
} GpuMesh;

DeviceBuffer *gpu_create_buffer(Device *device, Arena *arena, const Word *words, uint32_t count);
DeviceMesh *gpu_create_mesh(Device *device, Arena *arena, const MeshDesc *desc);

// A hash, so that a draw compares no text.
uint64_t attribute_name(Str semantic, uint32_t index);
const Attribute *find_attribute(const GpuMesh *mesh, uint64_t name);
// Of each point, line or triangle.
uint32_t mesh_corners(const GpuMesh *mesh);
// With that many corners for each. It may record an upload.
const Indices *mesh_primitives(GpuMesh *mesh, uint32_t corners);
