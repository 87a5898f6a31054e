// Memory comes from Vulkan in large blocks, since a driver may allow only 4,096 allocations and each is slow. Sizes
// are rounded up to four classes for each power of two, and a piece that is freed waits for the next of its class.
#include "device/vulkan/gpu.h"

enum { BLOCK_BYTES = 16 << 20, LARGEST_PIECE = BLOCK_BYTES / 4, SMALLEST_PIECE = 256, CLASS_COUNT = 4 * 15 };

struct Heap {
    const Owned *block;
    VkDeviceSize used;
    Owned *free_pieces[CLASS_COUNT];
};

static void push(Owned **list, Owned *record) {
    record->next = *list;
    *list = record;
}

static Owned *pop(Owned **list) {
    Owned *record = *list;
    *list = record->next;
    return record;
}

Owned *own(Gpu *gpu, Owned **list, VkObjectType type) {
    Owned *record = gpu->spare_records ? pop(&gpu->spare_records) : NEW(gpu->arena, Owned);
    *record = (Owned){.type = type};
    push(list, record);
    return record;
}

static void destroy_object(const VulkanFunctions *vk, VkDevice device, const Owned *it) {
    switch (it->type) {
    case VK_OBJECT_TYPE_DEVICE_MEMORY: vk->FreeMemory(device, it->memory, NULL); break;
    case VK_OBJECT_TYPE_BUFFER: vk->DestroyBuffer(device, it->buffer, NULL); break;
    case VK_OBJECT_TYPE_IMAGE: vk->DestroyImage(device, it->image, NULL); break;
    case VK_OBJECT_TYPE_IMAGE_VIEW: vk->DestroyImageView(device, it->view, NULL); break;
    case VK_OBJECT_TYPE_SAMPLER: vk->DestroySampler(device, it->sampler, NULL); break;
    case VK_OBJECT_TYPE_FENCE: vk->DestroyFence(device, it->fence, NULL); break;
    case VK_OBJECT_TYPE_QUERY_POOL: vk->DestroyQueryPool(device, it->queries, NULL); break;
    case VK_OBJECT_TYPE_COMMAND_POOL: vk->DestroyCommandPool(device, it->commands, NULL); break;
    case VK_OBJECT_TYPE_DESCRIPTOR_POOL: vk->DestroyDescriptorPool(device, it->sets, NULL); break;
    case VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT: vk->DestroyDescriptorSetLayout(device, it->set_layout, NULL); break;
    case VK_OBJECT_TYPE_PIPELINE_LAYOUT: vk->DestroyPipelineLayout(device, it->pipeline_layout, NULL); break;
    case VK_OBJECT_TYPE_PIPELINE: vk->DestroyPipeline(device, it->pipeline, NULL); break;
    default: break;
    }
}

void destroy_owned(Gpu *gpu, Owned **list) {
    while (*list) {
        Owned *record = pop(list);
        destroy_object(&gpu->vk, gpu->handle, record);
        push(record->free_list ? record->free_list : &gpu->spare_records, record);
    }
}

// NULL if the heap is full.
static const Owned *allocate_block(Gpu *gpu, Owned **list, uint32_t type, VkDeviceSize size) {
    Owned *block = own(gpu, list, VK_OBJECT_TYPE_DEVICE_MEMORY);
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, size, type};
    VkDeviceMemory memory;
    if (gpu->vk.AllocateMemory(gpu->handle, &info, NULL, &memory) < 0) return NULL;
    block->memory = memory;
    if (!(gpu->memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT)) return block;
    void *mapped;
    if (gpu->vk.MapMemory(gpu->handle, memory, 0, VK_WHOLE_SIZE, 0, &mapped) < 0) return NULL;
    block->mapped = mapped;
    return block;
}

static VkDeviceSize class_size(unsigned size_class) {
    return (VkDeviceSize)SMALLEST_PIECE / 4 * (4 + size_class % 4) << size_class / 4;
}

static const Owned *allocate_piece(Gpu *gpu, Owned **list, uint32_t type, bool is_image, VkMemoryRequirements needs) {
    if (needs.size > LARGEST_PIECE) return allocate_block(gpu, list, type, needs.size);
    if (!gpu->heaps[type][is_image]) gpu->heaps[type][is_image] = NEW(gpu->arena, Heap);
    Heap *heap = gpu->heaps[type][is_image];
    unsigned size_class = 0;
    while (class_size(size_class) < needs.size)
        size_class++;
    Owned **free_list = &heap->free_pieces[size_class];
    if (*free_list && (*free_list)->offset % needs.alignment == 0) {
        push(list, pop(free_list));
        return *list;
    }
    VkDeviceSize offset = (heap->used + needs.alignment - 1) & ~(needs.alignment - 1);
    if (!heap->block || offset + class_size(size_class) > BLOCK_BYTES) {
        heap->block = allocate_block(gpu, &gpu->owned, type, BLOCK_BYTES);
        offset = 0;
    }
    if (!heap->block) return NULL;
    heap->used = offset + class_size(size_class);
    Owned *piece = own(gpu, list, VK_OBJECT_TYPE_UNKNOWN);
    piece->memory = heap->block->memory;
    piece->offset = offset;
    piece->mapped = heap->block->mapped ? heap->block->mapped + offset : NULL;
    piece->free_list = free_list;
    return piece;
}

// Takes the first type with the flags that suit the kind, or else with those that it must have.
static const Owned *allocate(Gpu *gpu, Owned **list, MemoryKind kind, bool is_image, VkMemoryRequirements needs) {
    enum { MAPPED = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT };
    static const VkMemoryPropertyFlags choices[][2] = {
        [MEMORY_DEVICE] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
        [MEMORY_STREAM] = {MAPPED | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, MAPPED},
        [MEMORY_UPLOAD] = {MAPPED, MAPPED},
        [MEMORY_READ_BACK] = {MAPPED | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, MAPPED}};
    for (int choice = 0; choice < 2; choice++) {
        for (uint32_t type = 0; type < gpu->memory.memoryTypeCount; type++) {
            if (!(needs.memoryTypeBits >> type & 1) ||
                choices[kind][choice] & ~gpu->memory.memoryTypes[type].propertyFlags)
                continue;
            const Owned *piece = allocate_piece(gpu, list, type, is_image, needs);
            if (piece) return piece;
            break;
        }
    }
    gpu_check(gpu, VK_ERROR_OUT_OF_DEVICE_MEMORY, is_image ? "make a texture" : "make a buffer");
    return NULL;
}

Buffer create_buffer_in(Gpu *gpu, Owned **list, MemoryKind kind, VkDeviceSize size, VkBufferUsageFlags usage) {
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    VkBuffer *buffer = &own(gpu, list, VK_OBJECT_TYPE_BUFFER)->buffer;
    if (gpu->failure || !gpu_check(gpu, gpu->vk.CreateBuffer(gpu->handle, &info, NULL, buffer), "make a buffer"))
        return (Buffer){0};
    VkMemoryRequirements needs;
    gpu->vk.GetBufferMemoryRequirements(gpu->handle, *buffer, &needs);
    const Owned *piece = allocate(gpu, list, kind, false, needs);
    if (!piece ||
        !gpu_check(gpu, gpu->vk.BindBufferMemory(gpu->handle, *buffer, piece->memory, piece->offset), "make a buffer"))
        return (Buffer){0};
    return (Buffer){*buffer, piece->mapped};
}

static VkResult check_image_limits(const Gpu *gpu, const VkImageCreateInfo *info) {
    VkImageFormatProperties most;
    VkResult result = gpu->vk.GetPhysicalDeviceImageFormatProperties(
        gpu->hardware->handle, info->format, info->imageType, info->tiling, info->usage, info->flags, &most);
    if (result < 0) return result;
    bool fits = info->extent.width <= most.maxExtent.width && info->extent.height <= most.maxExtent.height &&
                info->extent.depth <= most.maxExtent.depth && info->arrayLayers <= most.maxArrayLayers &&
                info->samples & most.sampleCounts;
    return fits ? VK_SUCCESS : VK_ERROR_FORMAT_NOT_SUPPORTED;
}

VkImage create_image_in(Gpu *gpu, Owned **list, const VkImageCreateInfo *info) {
    VkImage *image = &own(gpu, list, VK_OBJECT_TYPE_IMAGE)->image;
    if (!gpu_check(gpu, check_image_limits(gpu, info), "make a texture") ||
        !gpu_check(gpu, gpu->vk.CreateImage(gpu->handle, info, NULL, image), "make a texture"))
        return VK_NULL_HANDLE;
    VkMemoryRequirements needs;
    gpu->vk.GetImageMemoryRequirements(gpu->handle, *image, &needs);
    const Owned *piece = allocate(gpu, list, MEMORY_DEVICE, true, needs);
    if (!piece ||
        !gpu_check(gpu, gpu->vk.BindImageMemory(gpu->handle, *image, piece->memory, piece->offset), "make a texture"))
        return VK_NULL_HANDLE;
    return *image;
}
