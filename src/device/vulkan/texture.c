// Each image remembers its last use, from which follows the barrier before the next.
#include "device/vulkan/texture.h"

void create_image(Gpu *gpu, GpuTexture *texture, Owned **list) {
    const TextureDesc *desc = &texture->desc;
    bool is_3d = desc->dimension == IR_TEXTURE_3D;
    VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = is_3d ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                              .format = vulkan_format(desc->format),
                              .extent = level_extent(desc, 0),
                              .mipLevels = desc->levels,
                              .arrayLayers = is_3d ? 1 : desc->layers,
                              .samples = desc->samples,
                              .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                       VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    if (desc->dimension == IR_TEXTURE_CUBE) info.flags |= VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    if (desc->is_attachment && is_3d) info.flags |= VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT;
    if (desc->is_attachment)
        info.usage |=
            is_depth(texture) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    texture->resource.gpu = gpu;
    texture->image = create_image_in(gpu, list, &info);
}

VkImageSubresourceRange whole_image(const GpuTexture *texture) {
    return (VkImageSubresourceRange){is_depth(texture) ? VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT
                                                       : VK_IMAGE_ASPECT_COLOR_BIT,
                                     0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

typedef struct Access {
    VkImageLayout layout;
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 reads, writes;
} Access;

static Access access_of(const GpuTexture *texture, TextureUse use) {
    const VkPipelineStageFlags2 transfer = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
    Access drawing = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                      VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT, VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT};
    switch (use) {
    case USE_NONE: return (Access){VK_IMAGE_LAYOUT_UNDEFINED};
    case USE_SAMPLED:
        return (Access){VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT,
                        VK_ACCESS_2_SHADER_READ_BIT};
    case USE_SOURCE: return (Access){VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, transfer, VK_ACCESS_2_TRANSFER_READ_BIT};
    case USE_DESTINATION:
        return (Access){VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, transfer, 0, VK_ACCESS_2_TRANSFER_WRITE_BIT};
    case USE_ATTACHMENT: break;
    }
    if (!is_depth(texture)) return drawing;
    // Depth is resolved in the stage of colours, and with their accesses.
    drawing.layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    drawing.stages |= VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT;
    drawing.reads |= VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
    drawing.writes |= VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    return drawing;
}

static void change_use(const GpuTexture *texture, VkImageSubresourceRange range, TextureUse from, TextureUse to) {
    Gpu *gpu = texture->resource.gpu;
    Access before = access_of(texture, from), after = access_of(texture, to);
    VkImageMemoryBarrier2 barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                     .srcStageMask = before.stages,
                                     .srcAccessMask = before.writes,
                                     .dstStageMask = after.stages,
                                     .dstAccessMask = after.reads | after.writes,
                                     .oldLayout = before.layout,
                                     .newLayout = after.layout,
                                     .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .image = texture->image,
                                     .subresourceRange = range};
    VkDependencyInfo info = {VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1,
                             .pImageMemoryBarriers = &barrier};
    if (batch_commands(gpu)) gpu->vk.CmdPipelineBarrier2(gpu->batch->commands, &info);
}

void use_texture(GpuTexture *texture, TextureUse use) {
    if (use == texture->use && (use == USE_SAMPLED || use == USE_SOURCE)) return;
    change_use(texture, whole_image(texture), texture->use, use);
    texture->use = use;
}

void change_level_use(const GpuTexture *texture, uint32_t level, TextureUse from, TextureUse to) {
    VkImageSubresourceRange range = whole_image(texture);
    range.baseMipLevel = level;
    range.levelCount = 1;
    change_use(texture, range, from, to);
}

static VkImageView create_view(GpuTexture *texture, VkImageViewType type, VkImageSubresourceRange range) {
    Gpu *gpu = texture->resource.gpu;
    VkImageViewCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = texture->image, .viewType = type,
                                  .format = vulkan_format(texture->desc.format), .subresourceRange = range};
    VkImageView *view = &own(gpu, &texture->resource.owned, VK_OBJECT_TYPE_IMAGE_VIEW)->view;
    if (!gpu->failure) gpu_check(gpu, gpu->vk.CreateImageView(gpu->handle, &info, NULL, view), "make a texture");
    return *view;
}

VkImageView sampled_view(GpuTexture *texture, bool is_array) {
    static const VkImageViewType types[][2] = {
        [IR_TEXTURE_2D] = {VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY},
        [IR_TEXTURE_3D] = {VK_IMAGE_VIEW_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D},
        [IR_TEXTURE_CUBE] = {VK_IMAGE_VIEW_TYPE_CUBE, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY}};
    if (texture->sampled_views[is_array]) return texture->sampled_views[is_array];
    VkImageSubresourceRange range = whole_image(texture);
    range.aspectMask &= ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT;
    if (!is_array) range.layerCount = texture->desc.dimension == IR_TEXTURE_CUBE ? 6 : 1;
    return texture->sampled_views[is_array] = create_view(texture, types[texture->desc.dimension][is_array], range);
}

VkRenderingAttachmentInfo attach_texture(GpuTexture *texture, uint32_t layer, uint32_t level) {
    const TextureDesc *desc = &texture->desc;
    if (!texture->attachment_views)
        texture->attachment_views = NEW_ARRAY(texture->resource.arena, VkImageView, desc->layers * desc->levels);
    VkImageView *view = &texture->attachment_views[level * desc->layers + layer];
    if (!*view)
        *view = create_view(texture, VK_IMAGE_VIEW_TYPE_2D,
                            (VkImageSubresourceRange){whole_image(texture).aspectMask, level, 1, layer, 1});
    use_texture(texture, USE_ATTACHMENT);
    return (VkRenderingAttachmentInfo){VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, .imageView = *view,
                                       .imageLayout = access_of(texture, USE_ATTACHMENT).layout,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD, .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
}
