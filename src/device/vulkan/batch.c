// Commands gather in a batch until someone waits for them, so a frame is one submission. A batch that holds many
// uploads is started early, and runs while the next is recorded.
#include "device/vulkan/gpu.h"

#include "base/system.h"

enum { FULL_BATCH_BYTES = 16 << 20, WATCHED_MILLISECONDS = 5 };

static void create_batch(Gpu *gpu, Batch *batch) {
    const VulkanFunctions *vk = &gpu->vk;
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = gpu->hardware->queue_family};
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    Owned *record = own(gpu, &gpu->owned, VK_OBJECT_TYPE_FENCE);
    gpu_check(gpu, vk->CreateFence(gpu->handle, &fence, NULL, &record->fence), "start");
    batch->fence = record->fence;
    create_meter(gpu, &batch->meter);
    record = own(gpu, &gpu->owned, VK_OBJECT_TYPE_COMMAND_POOL);
    if (!gpu_check(gpu, vk->CreateCommandPool(gpu->handle, &pool, NULL, &record->commands), "start")) return;
    batch->pool = record->commands;
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = batch->pool,
                                            .commandBufferCount = 1};
    gpu_check(gpu, vk->AllocateCommandBuffers(gpu->handle, &commands, &batch->commands), "start");
}

void create_batches(Gpu *gpu) {
    for (size_t i = 0; i < BATCH_COUNT; i++)
        create_batch(gpu, &gpu->batches[i]);
}

VkCommandBuffer batch_commands(Gpu *gpu) {
    Batch *batch = gpu->batch;
    if (batch->state == BATCH_IDLE && !gpu->failure) {
        VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        if (gpu_check(gpu, gpu->vk.ResetCommandPool(gpu->handle, batch->pool, 0), "record") &&
            gpu_check(gpu, gpu->vk.BeginCommandBuffer(batch->commands, &info), "record"))
            batch->state = BATCH_RECORDING;
    }
    return gpu->failure ? VK_NULL_HANDLE : batch->commands;
}

static Batch *batch_after(Gpu *gpu, const Batch *batch, size_t steps) {
    return &gpu->batches[((size_t)(batch - gpu->batches) + steps) % BATCH_COUNT];
}

void batch_discard(Gpu *gpu, Owned **list) {
    Batch *last = gpu->batch->state == BATCH_IDLE ? batch_after(gpu, gpu->batch, BATCH_COUNT - 1) : gpu->batch;
    if (last->state == BATCH_IDLE && !gpu->failure) destroy_owned(gpu, list);
    while (*list) {
        Owned *record = *list;
        *list = record->next;
        record->next = last->garbage;
        last->garbage = record;
    }
}

Buffer batch_stage(Gpu *gpu, VkDeviceSize size) {
    batch_commands(gpu);
    gpu->batch->staged_bytes += size;
    return create_buffer_in(gpu, &gpu->batch->garbage, MEMORY_UPLOAD, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
}

static UniformChunk *take_chunk(Gpu *gpu) {
    UniformChunk *chunk = gpu->spare_chunks;
    if (chunk) {
        gpu->spare_chunks = chunk->next;
        return chunk;
    }
    chunk = NEW(gpu->arena, UniformChunk);
    chunk->buffer = create_buffer_in(gpu, &gpu->owned, MEMORY_STREAM, UNIFORM_CHUNK_BYTES,
                                     VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    return chunk;
}

uint32_t batch_place_uniforms(Gpu *gpu, uint32_t size) {
    Batch *batch = gpu->batch;
    uint32_t alignment =
        MAX(gpu->limits->minUniformBufferOffsetAlignment, gpu->limits->minStorageBufferOffsetAlignment);
    uint32_t offset = (batch->chunk_used + alignment - 1) & ~(alignment - 1);
    if (!batch->chunks || offset + size > UNIFORM_CHUNK_BYTES) {
        UniformChunk *chunk = take_chunk(gpu);
        chunk->next = batch->chunks;
        batch->chunks = chunk;
        offset = 0;
    }
    batch->chunk_used = offset + size;
    batch->staged_bytes += size;
    return offset;
}

void batch_barrier(Gpu *gpu, VkPipelineStageFlags2 before, VkAccessFlags2 written, VkPipelineStageFlags2 after,
                   VkAccessFlags2 access) {
    VkMemoryBarrier2 barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, NULL, before, written, after, access};
    VkDependencyInfo info = {VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};
    if (batch_commands(gpu)) gpu->vk.CmdPipelineBarrier2(gpu->batch->commands, &info);
}

// To sleep and wake takes a good part of a short frame, so the fence is first watched for a while. A driver that draws
// in software needs the core for itself.
static VkResult wait_for_fence(const Gpu *gpu, VkFence fence) {
    double until = system_seconds() + (is_lavapipe(gpu->hardware) ? 0 : WATCHED_MILLISECONDS * 1e-3);
    while (system_seconds() < until) {
        VkResult status = gpu->vk.GetFenceStatus(gpu->handle, fence);
        if (status != VK_NOT_READY) return status;
    }
    return gpu->vk.WaitForFences(gpu->handle, 1, &fence, VK_TRUE, UINT64_MAX);
}

// Waits for the batch, and frees what it held.
static void retire(Gpu *gpu, Batch *batch) {
    if (batch->state != BATCH_SUBMITTED || !gpu_check(gpu, wait_for_fence(gpu, batch->fence), "draw")) return;
    gpu_check(gpu, gpu->vk.ResetFences(gpu->handle, 1, &batch->fence), "draw");
    book_costs(gpu, &batch->meter);
    destroy_owned(gpu, &batch->garbage);
    while (batch->chunks) {
        UniformChunk *chunk = batch->chunks;
        batch->chunks = chunk->next;
        chunk->next = gpu->spare_chunks;
        gpu->spare_chunks = chunk;
    }
    batch->state = BATCH_IDLE;
    batch->staged_bytes = 0;
}

// Then waits for the `count` oldest batches, the first of which is the next to be recorded.
static void submit(Gpu *gpu, size_t count) {
    double start = system_seconds();
    Batch *batch = gpu->batch;
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &batch->commands};
    if (batch->state == BATCH_RECORDING && !gpu->failure &&
        gpu_check(gpu, gpu->vk.EndCommandBuffer(batch->commands), "record") &&
        gpu_check(gpu, gpu->vk.QueueSubmit(gpu->queue, 1, &info, batch->fence), "draw"))
        batch->state = BATCH_SUBMITTED;
    for (size_t i = 1; i <= count && !gpu->failure; i++)
        retire(gpu, batch_after(gpu, batch, i));
    gpu->device.times.pixels += system_seconds() - start;
}

void batch_submit(Gpu *gpu) {
    submit(gpu, 1);
    if (!gpu->failure) gpu->batch = batch_after(gpu, gpu->batch, 1);
}

void batch_submit_if_full(Gpu *gpu) {
    if (gpu->batch->staged_bytes >= FULL_BATCH_BYTES || gpu->batch->meter.count >= BATCH_PASSES) batch_submit(gpu);
}

void batch_wait(Gpu *gpu) {
    submit(gpu, BATCH_COUNT);
}
