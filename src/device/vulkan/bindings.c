// A set is written once for each combination of a program and what is bound to it, and then serves every frame.
#include "device/vulkan/bindings.h"

#include "device/vulkan/mesh.h"
#include "device/vulkan/texture.h"

enum { SETS_IN_A_POOL = 64 };

struct SetCache {
    Arena *arena; // of the sets' keys
    Map sets, samplers;
    Owned *pools;
    LIST(void *) key;
};

// A pool has room for so many sets of one program, and so cannot run out sooner.
typedef struct ProgramPool {
    VkDescriptorPool handle;
    uint32_t room, last_size;
} ProgramPool;

SetCache *create_set_cache(Gpu *gpu) {
    SetCache *cache = NEW(gpu->arena, SetCache);
    cache->arena = arena_create(gpu->arena);
    return cache;
}

void forget_sets(Gpu *gpu) {
    SetCache *cache = gpu->sets;
    if (!cache || !cache->pools) return;
    batch_discard(gpu, &cache->pools);
    arena_reset(cache->arena);
    cache->sets = (Map){0};
}

VkCompareOp vulkan_compare(Compare compare) {
    _Static_assert((int)COMPARE_GREATER_EQUAL - 1 == VK_COMPARE_OP_GREATER_OR_EQUAL, "the rest are in Vulkan's order");
    return compare == COMPARE_ALWAYS ? VK_COMPARE_OP_ALWAYS : (VkCompareOp)(compare - 1);
}

// The anisotropic filter of older lavapipes reads a pixel's whole footprint, which can take minutes.
static bool has_sound_anisotropy(const Hardware *hardware) {
    return !is_lavapipe(hardware) || hardware->properties.apiVersion >= VK_MAKE_API_VERSION(0, 1, 4, 0);
}

static VkSampler create_sampler(Gpu *gpu, const Sampler *sampler, bool compares) {
    static const VkSamplerAddressMode wraps[] = {[WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                                 [WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                                 [WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
                                                 [WRAP_MIRROR_ONCE] = VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE};
    VkFilter filter = sampler->filter == FILTER_POINT ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    VkSamplerCreateInfo info = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = filter,
                                .minFilter = filter,
                                .mipmapMode = sampler->filter == FILTER_TRILINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                                  : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                .addressModeU = wraps[sampler->wrap[0]],
                                .addressModeV = wraps[sampler->wrap[1]],
                                .addressModeW = wraps[sampler->wrap[2]],
                                .anisotropyEnable = sampler->anisotropy > 1 && sampler->filter != FILTER_POINT &&
                                                    !compares && has_sound_anisotropy(gpu->hardware),
                                .compareEnable = compares,
                                .compareOp = vulkan_compare(sampler->compare),
                                .maxLod = VK_LOD_CLAMP_NONE};
    if (info.anisotropyEnable) info.maxAnisotropy = MIN((float)sampler->anisotropy, gpu->limits->maxSamplerAnisotropy);
    VkSampler *made = &own(gpu, &gpu->owned, VK_OBJECT_TYPE_SAMPLER)->sampler;
    gpu_check(gpu, gpu->vk.CreateSampler(gpu->handle, &info, NULL, made), "make a sampler");
    return *made;
}

static VkSampler find_sampler(Gpu *gpu, const TextureBinding *binding, bool compares) {
    Sampler sampler = binding->sampler;
    if (!gpu->hardware->filters_depth && !compares && binding->texture && is_depth(gpu_texture(binding->texture)))
        sampler.filter = FILTER_POINT;
    uint32_t fields = sampler.filter | sampler.wrap[0] << 2 | sampler.wrap[1] << 4 | sampler.wrap[2] << 6 |
                      MIN(sampler.anisotropy, 16u) << 8 | (compares ? sampler.compare + 1 : 0) << 16;
    Str key = {(const char *)&fields, sizeof fields};
    VkSampler found = map_get(&gpu->sets->samplers, key);
    if (found) return found;
    found = create_sampler(gpu, &sampler, compares);
    map_set(gpu->arena, &gpu->sets->samplers, str_copy(gpu->arena, key), found);
    return found;
}

// Any other pair is undefined in Vulkan, so reads as zeros here.
static bool can_read(const SpirvResource *resource, const GpuTexture *texture) {
    const IrTexture *declared = resource->texture;
    return texture && !texture->is_attached && texture->desc.dimension == declared->dimension &&
           declared->is_multisampled == (texture->desc.samples > 1) &&
           (resource->is_comparison ? is_depth(texture) : declared->scalar == IR_SCALAR_FLOAT);
}

static VkImageView view_for(const SpirvResource *resource, const TextureBinding *binding) {
    GpuTexture *texture = gpu_texture(binding->texture);
    if (!can_read(resource, texture)) return VK_NULL_HANDLE;
    use_texture(texture, USE_SAMPLED);
    return sampled_view(texture, resource->texture->is_array);
}

// The buffer, view or sampler that the draw binds to a resource. None reads as zeros.
static void *find_handle(Gpu *gpu, const Draw *draw, const SpirvResource *resource, BindingSource source) {
    static const TextureBinding unbound = {0};
    const StageBindings *stage = &draw->stages[source.stage];
    switch (source.kind) {
    case FROM_UNIFORMS: return gpu->batch->chunks->buffer.handle;
    case FROM_ALARM: return gpu->loops->alarms[source.stage].handle;
    case FROM_TEXTURE: return view_for(resource, stage->textures ? &stage->textures[source.index] : &unbound);
    case FROM_SAMPLER:
        return find_sampler(gpu, stage->textures ? &stage->textures[source.index] : &unbound, resource->is_comparison);
    case FROM_BUFFER:
        if (stage->buffers && stage->buffers[source.index])
            return ((const GpuBuffer *)stage->buffers[source.index])->handle;
        break;
    case FROM_NOWHERE: break;
    }
    return NULL;
}

// Each pool of a program is twice as large as the one before, up to a point.
static void add_pool(Gpu *gpu, const GpuProgram *program, ProgramPool *pool) {
    uint32_t count = program->layout.resources.count;
    pool->room = pool->last_size = CLAMP(2 * pool->last_size, 4u, (uint32_t)SETS_IN_A_POOL);
    VkDescriptorPoolSize *sizes = NEW_ARRAY(gpu->pass_arena, VkDescriptorPoolSize, count);
    for (uint32_t i = 0; i < count; i++)
        sizes[i] = (VkDescriptorPoolSize){descriptor_type(program, program->layout.resources.items[i]), pool->room};
    VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = pool->room,
                                       .poolSizeCount = count, .pPoolSizes = sizes};
    VkDescriptorPool *made = &own(gpu, &gpu->sets->pools, VK_OBJECT_TYPE_DESCRIPTOR_POOL)->sets;
    gpu_check(gpu, gpu->vk.CreateDescriptorPool(gpu->handle, &info, NULL, made), "bind a draw");
    pool->handle = *made;
}

// `key` starts with the program, which alone is the key of its pool.
static VkDescriptorSet allocate_set(Gpu *gpu, const GpuProgram *program, Str key) {
    SetCache *cache = gpu->sets;
    void **slot = map_slot(cache->arena, &cache->sets, str_slice(key, 0, sizeof program));
    if (!*slot) *slot = NEW(cache->arena, ProgramPool);
    ProgramPool *pool = *slot;
    if (!pool->room) add_pool(gpu, program, pool);
    pool->room--;
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, pool->handle, 1,
                                        &program->set_layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    if (!gpu->failure) gpu_check(gpu, gpu->vk.AllocateDescriptorSets(gpu->handle, &info, &set), "bind a draw");
    return set;
}

static void write_descriptor(Gpu *gpu, VkDescriptorSet set, const GpuProgram *program, size_t number, void *handle) {
    const SpirvResource *resource = program->layout.resources.items[number];
    VkDescriptorBufferInfo buffer = {
        handle, 0, resource->kind == SPIRV_UNIFORM_BLOCK ? program->layout.uniform_bytes : VK_WHOLE_SIZE};
    VkDescriptorImageInfo image = {
        resource->kind == SPIRV_SAMPLER ? handle : NULL, resource->kind == SPIRV_TEXTURE ? handle : NULL,
        resource->kind == SPIRV_IMAGE ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = set,
                                  .dstBinding = resource->binding,
                                  .descriptorCount = 1,
                                  .descriptorType = descriptor_type(program, resource),
                                  .pImageInfo = &image,
                                  .pBufferInfo = &buffer};
    gpu->vk.UpdateDescriptorSets(gpu->handle, 1, &write, 0, NULL);
}

// `words` are the program, and then a handle for each of its resources.
static VkDescriptorSet find_set(Gpu *gpu, const GpuProgram *program, void *const *words) {
    SetCache *cache = gpu->sets;
    Str key = {(const char *)words, (program->layout.resources.count + 1) * sizeof *words};
    VkDescriptorSet set = map_get(&cache->sets, key);
    if (set || gpu->failure) return set;
    key = str_copy(cache->arena, key);
    set = allocate_set(gpu, program, key);
    for (size_t i = 0; !gpu->failure && i < program->layout.resources.count; i++)
        write_descriptor(gpu, set, program, i, words[i + 1]);
    map_set(cache->arena, &cache->sets, key, set);
    return set;
}

// The block is put together at home, since memory that a GPU reads is fast only when written in order.
static uint32_t write_uniforms(Gpu *gpu, const GpuProgram *program, const Draw *draw) {
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++) {
        const WordCopies copies = program->copies[stage];
        const Word *words = draw->stages[stage].uniforms;
        for (size_t i = 0; i < copies.count; i++)
            program->block[copies.items[i].to] = words[copies.items[i].from];
    }
    uint32_t offset = batch_place_uniforms(gpu, program->layout.uniform_bytes);
    if (!gpu->failure)
        memcpy(gpu->batch->chunks->buffer.mapped + offset, program->block, program->layout.uniform_bytes);
    return offset;
}

Bindings bind_draw(Gpu *gpu, const Draw *draw) {
    GpuProgram *program = (GpuProgram *)draw->program;
    SetCache *cache = gpu->sets;
    size_t count = program->layout.resources.count;
    if (!count) return (Bindings){0};
    Bindings bindings = {.uniform_offset = program->layout.uniform_bytes ? write_uniforms(gpu, program, draw) : 0};
    if (program->loops.count) watch_loops(gpu, &program->loops, &program->loop_round);
    RESERVE(gpu->arena, cache->key, count + 1);
    cache->key.items[0] = program;
    for (size_t i = 0; i < count; i++) {
        const SpirvResource *resource = program->layout.resources.items[i];
        void *handle = cache->key.items[i + 1] = find_handle(gpu, draw, resource, program->sources[i]);
        bindings.writes_buffers |= handle && resource->uses & SPIRV_WRITTEN && program->sources[i].kind == FROM_BUFFER;
    }
    bindings.set = find_set(gpu, program, cache->key.items);
    return bindings;
}
