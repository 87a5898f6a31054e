// The Vulkan device's state, and the two things that all its parts use: memory and batches of commands.
//
// The first failure is kept. From then on nothing is recorded, and each run_pass and finish reports it.
#pragma once

#include "device/vulkan/driver.h"

typedef enum MemoryKind {
    MEMORY_DEVICE,
    MEMORY_STREAM, // written once by the host, and read by draws
    MEMORY_UPLOAD,
    MEMORY_READ_BACK,
} MemoryKind;

// A Vulkan object or a piece of memory. A resource keeps a list of its own, and hands it to a batch when it goes.
typedef struct Owned {
    struct Owned *next;
    VkObjectType type; // unknown for a piece of a shared block
    union {
        VkDeviceMemory memory;
        VkBuffer buffer;
        VkImage image;
        VkImageView view;
        VkSampler sampler;
        VkFence fence;
        VkQueryPool queries;
        VkCommandPool commands;
        VkDescriptorPool sets;
        VkDescriptorSetLayout set_layout;
        VkPipelineLayout pipeline_layout;
        VkPipeline pipeline;
    };
    VkDeviceSize offset; // these three are of memory
    char *mapped;
    struct Owned **free_list;
} Owned;

typedef struct Buffer {
    VkBuffer handle; // none after a failure
    char *mapped;    // unless it is MEMORY_DEVICE
} Buffer;

enum { UNIFORM_CHUNK_BYTES = 1 << 20, BATCH_COUNT = 3, BATCH_PASSES = 256 };

typedef struct MeteredPass {
    uint8_t account, samples;
} MeteredPass;

typedef struct Meter {
    VkQueryPool counters, clocks; // no clocks where the queue has none
    MeteredPass passes[BATCH_PASSES];
    uint32_t count;
} Meter;

typedef struct UniformChunk {
    struct UniformChunk *next;
    Buffer buffer;
} UniformChunk;

// The commands of one submission, and what must last until they have run.
typedef struct Batch {
    enum { BATCH_IDLE, BATCH_RECORDING, BATCH_SUBMITTED } state;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    Meter meter;
    UniformChunk *chunks; // the first is being filled
    uint32_t chunk_used;
    size_t staged_bytes;
    Owned *garbage;
} Batch;

typedef struct Heap Heap;
typedef struct SetCache SetCache;
typedef struct LoopWatch LoopWatch;

typedef struct Gpu {
    Device device;
    VulkanFunctions vk;
    Driver *driver;
    const Hardware *hardware;
    const VkPhysicalDeviceLimits *limits;
    Arena *arena, *pass_arena;
    ThreadPool *pool;
    Str cache_folder;
    VkDevice handle;
    VkQueue queue;

    VkResult failure;
    const char *failed_task;

    VkPhysicalDeviceMemoryProperties memory;
    Heap *heaps[VK_MAX_MEMORY_TYPES][2]; // for buffers and for images, which may not share a page
    Owned *owned, *spare_records;

    Batch batches[BATCH_COUNT], *batch;
    UniformChunk *spare_chunks;
    bool has_fresh_buffers; // written since the last barrier

    SetCache *sets;
    LoopWatch *loops;
} Gpu;

// What each texture, buffer, mesh and program starts with.
typedef struct Resource {
    Gpu *gpu;
    Arena *arena;
    Owned *owned;
} Resource;

// Keeps a failure, with what was being done, such as "make a texture". Returns whether there has been none at all.
static inline bool gpu_check(Gpu *gpu, VkResult result, const char *task) {
    if (result < 0 && !gpu->failure) {
        gpu->failure = result;
        gpu->failed_task = task;
    }
    return !gpu->failure;
}

// device.c

// Zeroed, and starting with a Resource. What it owns is destroyed once the arena has gone and the work so far is done.
// `is_bound` says that descriptor sets may hold it.
void *create_resource(Gpu *gpu, Arena *arena, size_t size, bool is_bound);
// False, with a diagnostic, after a failure or a message of the validation layers.
bool gpu_is_sound(Gpu *gpu, Diags *diags);

// memory.c

// A record with no handle yet, at the head of the list.
Owned *own(Gpu *gpu, Owned **list, VkObjectType type);
void destroy_owned(Gpu *gpu, Owned **list);
Buffer create_buffer_in(Gpu *gpu, Owned **list, MemoryKind kind, VkDeviceSize size, VkBufferUsageFlags usage);
VkImage create_image_in(Gpu *gpu, Owned **list, const VkImageCreateInfo *info);

// costs.c

void create_meter(Gpu *gpu, Meter *meter);
// Around the commands of a pass, whose pixels have so many samples.
void start_metering(Gpu *gpu, uint32_t account, uint32_t samples);
void end_metering(Gpu *gpu);
// Once its batch has run.
void book_costs(Gpu *gpu, Meter *meter);

// batch.c

void create_batches(Gpu *gpu);
// The commands that are being recorded; none after a failure.
VkCommandBuffer batch_commands(Gpu *gpu);
// Destroys them once the work so far is done. It allocates nothing.
void batch_discard(Gpu *gpu, Owned **list);
// A buffer for one upload, to be filled and copied from before the next call of batch_submit_if_full.
Buffer batch_stage(Gpu *gpu, VkDeviceSize size);
// Makes room for a block in `batch->chunks`, and returns its offset.
uint32_t batch_place_uniforms(Gpu *gpu, uint32_t size);
void batch_barrier(Gpu *gpu, VkPipelineStageFlags2 before, VkAccessFlags2 written, VkPipelineStageFlags2 after,
                   VkAccessFlags2 access);
// Starts the work so far if there is much of it, and does not wait for it.
void batch_submit_if_full(Gpu *gpu);
// Starts the batch, and goes on to the next.
void batch_submit(Gpu *gpu);
// Starts the work so far, and waits for all.
void batch_wait(Gpu *gpu);
