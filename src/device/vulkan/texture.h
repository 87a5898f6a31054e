// Textures: images, their views, and the barriers between one use of them and the next.
#pragma once

#include "device/vulkan/gpu.h"

typedef enum TextureUse {
    USE_NONE,
    USE_SAMPLED,
    USE_ATTACHMENT,
    USE_SOURCE,
    USE_DESTINATION,
} TextureUse;

typedef struct GpuTexture {
    Resource resource;
    TextureDesc desc; // with its defaults filled in
    VkImage image;
    TextureUse use;               // the last, of the whole image
    bool is_attached;             // to the pass that is being recorded
    VkImageView sampled_views[2]; // of the first image, and as an array
    VkImageView *attachment_views;
    Buffer read_back;
} GpuTexture;

// A use changes what the device knows of a texture, though not its pixels.
static inline GpuTexture *gpu_texture(const DeviceTexture *texture) {
    return (GpuTexture *)texture;
}

static inline bool is_depth(const GpuTexture *texture) {
    return texture->desc.format == FORMAT_DEPTH_STENCIL;
}

static inline VkExtent3D level_extent(const TextureDesc *desc, uint32_t level) {
    return (VkExtent3D){MAX(desc->width >> level, 1u), MAX(desc->height >> level, 1u),
                        desc->dimension == IR_TEXTURE_3D ? MAX(desc->layers >> level, 1u) : 1};
}

// texture.c

// Makes the image, whose pixels are still unknown, for the texture's `desc`.
void create_image(Gpu *gpu, GpuTexture *texture, Owned **list);
VkImageSubresourceRange whole_image(const GpuTexture *texture);
// Records a barrier where one is needed.
void use_texture(GpuTexture *texture, TextureUse use);
// Of one level, whose use the caller keeps track of.
void change_level_use(const GpuTexture *texture, uint32_t level, TextureUse from, TextureUse to);
VkImageView sampled_view(GpuTexture *texture, bool is_array);
// Makes the texture ready to be drawn to. The attachment is loaded and stored.
VkRenderingAttachmentInfo attach_texture(GpuTexture *texture, uint32_t layer, uint32_t level);

// transfer.c

DeviceTexture *gpu_create_texture(Device *device, Arena *arena, const TextureDesc *desc);
const void *gpu_start_read(Device *device, Arena *arena, const DeviceTexture *texture);
const void *gpu_read_texture(Device *device, const DeviceTexture *texture, uint32_t layer);
void gpu_copy_texture(Device *device, DeviceTexture *to, const DeviceTexture *from);
void gpu_fill_levels(Device *device, DeviceTexture *texture);
