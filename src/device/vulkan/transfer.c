// Pixels on their way to a texture, from one, and between two. The formats that the host sees as 32-bit floats pass
// through a wide twin of the texture, so that the GPU converts them.
#include "device/vulkan/texture.h"

static bool is_narrow(const TextureDesc *desc) {
    return desc->format == FORMAT_RGBA16F || desc->format == FORMAT_RGB10A2;
}

// Of one layer or slice, as the host sees it.
static VkDeviceSize image_bytes(const TextureDesc *desc, uint32_t level) {
    VkExtent3D extent = level_extent(desc, level);
    return (VkDeviceSize)extent.width * extent.height * (is_narrow(desc) || desc->format == FORMAT_RGBA32F ? 16 : 4);
}

// A box of texels in one level, without stencil.
typedef struct Region {
    VkImageSubresourceLayers layers;
    VkOffset3D start;
    VkExtent3D extent;
} Region;

static Region whole_level(const GpuTexture *texture, uint32_t level) {
    const TextureDesc *desc = &texture->desc;
    return (Region){{is_depth(texture) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, level, 0,
                     desc->dimension == IR_TEXTURE_3D ? 1 : desc->layers},
                    .extent = level_extent(desc, level)};
}

static Region one_layer(const GpuTexture *texture, uint32_t layer) {
    Region region = whole_level(texture, 0);
    region.layers.layerCount = region.extent.depth = 1;
    if (texture->desc.dimension == IR_TEXTURE_3D)
        region.start.z = (int32_t)layer;
    else
        region.layers.baseArrayLayer = layer;
    return region;
}

static VkOffset3D end_of(Region region) {
    return (VkOffset3D){(int32_t)region.extent.width, (int32_t)region.extent.height,
                        region.start.z + (int32_t)region.extent.depth};
}

static void blit(Gpu *gpu, const GpuTexture *to, Region to_region, const GpuTexture *from, Region from_region,
                 VkFilter filter) {
    VkImageBlit regions = {from_region.layers,
                           {from_region.start, end_of(from_region)},
                           to_region.layers,
                           {to_region.start, end_of(to_region)}};
    if (!batch_commands(gpu)) return;
    gpu->vk.CmdBlitImage(gpu->batch->commands, from->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, to->image,
                         VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &regions, filter);
}

static void convert(Gpu *gpu, GpuTexture *to, Region to_region, GpuTexture *from, Region from_region) {
    use_texture(from, USE_SOURCE);
    use_texture(to, USE_DESTINATION);
    blit(gpu, to, to_region, from, from_region, VK_FILTER_NEAREST);
}

// It lasts as long as the batch.
static GpuTexture wide_twin(Gpu *gpu, TextureDesc desc) {
    desc.format = FORMAT_RGBA32F;
    desc.is_attachment = false;
    GpuTexture twin = {.desc = desc};
    batch_commands(gpu);
    create_image(gpu, &twin, &gpu->batch->garbage);
    return twin;
}

static void clear(Gpu *gpu, GpuTexture *texture) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkImageSubresourceRange range = whole_image(texture);
    VkClearValue zero = {0};
    use_texture(texture, USE_DESTINATION);
    if (gpu->failure) return;
    if (is_depth(texture))
        gpu->vk.CmdClearDepthStencilImage(gpu->batch->commands, texture->image, layout, &zero.depthStencil, 1, &range);
    else
        gpu->vk.CmdClearColorImage(gpu->batch->commands, texture->image, layout, &zero.color, 1, &range);
}

static void upload(Gpu *gpu, GpuTexture *texture, const void *pixels) {
    const TextureDesc *desc = &texture->desc;
    VkBufferImageCopy copies[32];
    VkDeviceSize size = 0;
    for (uint32_t level = 0; level < desc->levels; level++) {
        Region region = whole_level(texture, level);
        copies[level] = (VkBufferImageCopy){size, .imageSubresource = region.layers, .imageExtent = region.extent};
        size += image_bytes(desc, level) * region.layers.layerCount * region.extent.depth;
    }
    Buffer staged = batch_stage(gpu, size);
    use_texture(texture, USE_DESTINATION);
    if (gpu->failure) return;
    memcpy(staged.mapped, pixels, size);
    gpu->vk.CmdCopyBufferToImage(gpu->batch->commands, staged.handle, texture->image,
                                 VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, desc->levels, copies);
}

static void upload_through_twin(Gpu *gpu, GpuTexture *texture, const void *pixels) {
    GpuTexture twin = wide_twin(gpu, texture->desc);
    upload(gpu, &twin, pixels);
    for (uint32_t level = 0; level < texture->desc.levels; level++)
        convert(gpu, texture, whole_level(texture, level), &twin, whole_level(&twin, level));
}

static TextureDesc with_defaults(TextureDesc desc) {
    desc.layers = MAX(desc.layers, desc.dimension == IR_TEXTURE_CUBE ? 6u : 1u);
    VkExtent3D extent = level_extent(&desc, 0);
    uint32_t most_levels = 32 - __builtin_clz(extent.width | extent.height | extent.depth);
    desc.levels = CLAMP(desc.levels, 1u, most_levels);
    desc.samples = MAX(desc.samples, 1u);
    desc.pixels = NULL;
    return desc;
}

DeviceTexture *gpu_create_texture(Device *device, Arena *arena, const TextureDesc *desc) {
    Gpu *gpu = (Gpu *)device;
    GpuTexture *texture = create_resource(gpu, arena, sizeof *texture, true);
    texture->desc = with_defaults(*desc);
    create_image(gpu, texture, &texture->resource.owned);
    if (!desc->pixels || is_depth(texture)) clear(gpu, texture);
    if (desc->pixels) (is_narrow(desc) ? upload_through_twin : upload)(gpu, texture, desc->pixels);
    batch_submit_if_full(gpu);
    return (DeviceTexture *)texture;
}

static void download(Gpu *gpu, VkBuffer to, GpuTexture *from, uint32_t layer) {
    Region region = one_layer(from, layer);
    VkBufferImageCopy copy = {0, 0, 0, region.layers, region.start, region.extent};
    use_texture(from, USE_SOURCE);
    if (!batch_commands(gpu)) return;
    gpu->vk.CmdCopyImageToBuffer(gpu->batch->commands, from->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, to, 1, &copy);
    batch_barrier(gpu, VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT,
                  VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT);
}

static Buffer create_read_back(Gpu *gpu, Resource *owner, const GpuTexture *texture) {
    return create_buffer_in(gpu, &owner->owned, MEMORY_READ_BACK, image_bytes(&texture->desc, 0),
                            VK_BUFFER_USAGE_TRANSFER_DST_BIT);
}

static void record_read(Gpu *gpu, VkBuffer to, GpuTexture *texture, uint32_t layer) {
    const TextureDesc *desc = &texture->desc;
    if (!is_narrow(desc)) {
        download(gpu, to, texture, layer);
        return;
    }
    GpuTexture twin = wide_twin(
        gpu, (TextureDesc){.width = desc->width, .height = desc->height, .layers = 1, .levels = 1, .samples = 1});
    convert(gpu, &twin, one_layer(&twin, 0), texture, one_layer(texture, layer));
    download(gpu, to, &twin, 0);
}

const void *gpu_read_texture(Device *device, const DeviceTexture *device_texture, uint32_t layer) {
    Gpu *gpu = (Gpu *)device;
    GpuTexture *texture = gpu_texture(device_texture);
    if (!texture->read_back.mapped) texture->read_back = create_read_back(gpu, &texture->resource, texture);
    record_read(gpu, texture->read_back.handle, texture, layer);
    batch_wait(gpu);
    if (gpu->failure)
        texture->read_back.mapped = arena_zeroed_pages(texture->resource.arena, image_bytes(&texture->desc, 0));
    return texture->read_back.mapped;
}

const void *gpu_start_read(Device *device, Arena *arena, const DeviceTexture *device_texture) {
    Gpu *gpu = (Gpu *)device;
    GpuTexture *texture = gpu_texture(device_texture);
    Buffer buffer = create_read_back(gpu, create_resource(gpu, arena, sizeof(Resource), false), texture);
    record_read(gpu, buffer.handle, texture, 0);
    batch_submit(gpu);
    return buffer.mapped;
}

// By a pass that draws nothing, which is the only way to resolve depth.
static void resolve(Gpu *gpu, GpuTexture *to, GpuTexture *from) {
    VkRenderingAttachmentInfo attachment = attach_texture(from, 0, 0), resolved = attach_texture(to, 0, 0);
    attachment.resolveMode = is_depth(to) ? VK_RESOLVE_MODE_SAMPLE_ZERO_BIT : VK_RESOLVE_MODE_AVERAGE_BIT;
    attachment.resolveImageView = resolved.imageView;
    attachment.resolveImageLayout = resolved.imageLayout;
    VkRenderingInfo info = {VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea.extent = {to->desc.width, to->desc.height},
                            .layerCount = 1, .colorAttachmentCount = !is_depth(to), .pColorAttachments = &attachment};
    if (is_depth(to)) info.pDepthAttachment = info.pStencilAttachment = &attachment;
    if (gpu->failure) return;
    gpu->vk.CmdBeginRendering(gpu->batch->commands, &info);
    gpu->vk.CmdEndRendering(gpu->batch->commands);
}

static void copy(Gpu *gpu, GpuTexture *to, GpuTexture *from) {
    Region region = one_layer(from, 0);
    region.layers.aspectMask = whole_image(from).aspectMask;
    VkImageCopy regions = {.srcSubresource = region.layers, .dstSubresource = region.layers, .extent = region.extent};
    use_texture(from, USE_SOURCE);
    use_texture(to, USE_DESTINATION);
    if (gpu->failure) return;
    gpu->vk.CmdCopyImage(gpu->batch->commands, from->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, to->image,
                         VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &regions);
}

void gpu_copy_texture(Device *device, DeviceTexture *to, const DeviceTexture *from) {
    bool resolves = gpu_texture(to)->desc.samples < gpu_texture(from)->desc.samples;
    if (to != from) (resolves ? resolve : copy)((Gpu *)device, gpu_texture(to), gpu_texture(from));
}

void gpu_fill_levels(Device *device, DeviceTexture *device_texture) {
    GpuTexture *texture = gpu_texture(device_texture);
    use_texture(texture, USE_DESTINATION);
    for (uint32_t level = 0; level < texture->desc.levels; level++) {
        if (level)
            blit((Gpu *)device, texture, whole_level(texture, level), texture, whole_level(texture, level - 1),
                 VK_FILTER_LINEAR);
        change_level_use(texture, level, USE_DESTINATION, USE_SOURCE);
    }
    texture->use = USE_SOURCE;
}
