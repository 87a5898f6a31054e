#include "pipeline/render_formats.h"

static const struct {
    PixelFormat held_as;
    unsigned channels;
} formats[RENDER_FORMAT_COUNT] = {
    [RENDER_ARGB32] = {FORMAT_RGBA8, 4},
    [RENDER_RG16] = {FORMAT_RGBA8, 2},
    [RENDER_R8] = {FORMAT_RGBA8, 1},
    [RENDER_RGB565] = {FORMAT_RGBA8, 3},
    [RENDER_ARGB2101010] = {FORMAT_RGB10A2, 4},
    [RENDER_ARGB_HALF] = {FORMAT_RGBA16F, 4},
    [RENDER_RGB111110_FLOAT] = {FORMAT_RGBA16F, 3},
    [RENDER_RG_HALF] = {FORMAT_RGBA16F, 2},
    [RENDER_R_HALF] = {FORMAT_RGBA16F, 1},
    [RENDER_ARGB_FLOAT] = {FORMAT_RGBA32F, 4},
    [RENDER_RG_FLOAT] = {FORMAT_RGBA32F, 2},
    [RENDER_R_FLOAT] = {FORMAT_RGBA32F, 1},
    [RENDER_DEPTH] = {FORMAT_DEPTH_STENCIL, 4},
};

PixelFormat render_pixel_format(const Texture *texture, bool is_linear) {
    bool is_srgb = texture->render_format == RENDER_ARGB32 && is_linear && !texture->import.is_data;
    return is_srgb ? FORMAT_RGBA8_SRGB : formats[texture->render_format].held_as;
}

uint8_t render_lacking_channels(const Texture *texture) {
    return 0xf << formats[texture->render_format].channels & 0xf;
}

bool render_holds_floats(RenderFormat format) {
    return formats[format].held_as == FORMAT_RGBA16F || formats[format].held_as == FORMAT_RGBA32F;
}

bool render_has_levels(const Texture *texture) {
    bool can_have = texture->import.shape == SHAPE_2D || texture->import.shape == SHAPE_CUBE;
    return can_have && !texture->import.no_mipmaps && texture->render_format != RENDER_DEPTH;
}
