// Textures, and the ways that a material uses one.
#pragma once

#include "base/arena.h"

typedef enum TextureShape {
    SHAPE_2D,
    SHAPE_CUBE,
    SHAPE_3D,
    SHAPE_2D_ARRAY,
    SHAPE_CUBE_ARRAY,
    SHAPE_COUNT
} TextureShape;

enum { CUBE_FACES = 6, MOST_ANISOTROPY = 16 };

// How a picture becomes a texture; zero is the default.
typedef struct TextureImport {
    TextureShape shape;
    bool is_data;       // not sRGB: its numbers are read as they are in either colour space
    bool is_normal_map; // data too, with x moved to alpha as on desktop platforms
    bool no_mipmaps;
    bool averages_light;          // its mipmaps are made in linear light even for the gamma colour space
    bool is_glossy;               // a cube whose smaller levels are blurred for rougher surfaces
    uint8_t fade_start, fade_end; // the last level that is not faded to grey, and the first that wholly is; or zeros
    float kept_coverage;          // an alpha test against this passes the same share of each level; or 0
} TextureImport;

// What a render texture holds. The channels that it lacks read as (0, 0, 0, 1).
typedef enum RenderFormat {
    RENDER_NONE,
    RENDER_ARGB32,
    RENDER_RG16,
    RENDER_R8,
    RENDER_RGB565, // with 8 bits a channel
    RENDER_ARGB2101010,
    RENDER_ARGB_HALF,
    RENDER_RGB111110_FLOAT, // with 16 bits a channel
    RENDER_RG_HALF,
    RENDER_R_HALF,
    RENDER_ARGB_FLOAT,
    RENDER_RG_FLOAT,
    RENDER_R_FLOAT,
    RENDER_DEPTH,
    RENDER_FORMAT_COUNT,
} RenderFormat;

typedef struct Texture {
    TextureImport import;
    uint32_t width, height, layers; // a cube's layers are +x -x +y -y +z -z
    // RGBA, layer after layer. Rows run upwards, but downwards in a cube's faces. NULL if it could not be loaded.
    const uint8_t *texels;
    bool is_float;        // a channel is a float, and linear light unless it is data
    uint32_t level_count; // in `texels`, one after the other; 0 for one, where the rest depend on the colour space
    uint32_t revision;    // whoever changes a texture counts this up
    // A render texture has no texels: it starts as zeros, and keeps what is drawn into it from frame to frame. Its
    // shape, `is_data` and `no_mipmaps` count.
    RenderFormat render_format;
    uint32_t samples;                       // for MSAA; 0 is 1
    bool lacks_depth;                       // so what is drawn straight into it has no depth or stencil test
    uint32_t picture_width, picture_height; // before the importer resized it; 0 if it was not a picture
} Texture;

static inline bool texture_is_usable(const Texture *texture) {
    return texture && (texture->texels || texture->render_format);
}

typedef enum TextureFilter { TEXTURE_BILINEAR, TEXTURE_POINT, TEXTURE_TRILINEAR } TextureFilter;
typedef enum TextureWrap { TEXTURE_REPEAT, TEXTURE_CLAMP, TEXTURE_MIRROR, TEXTURE_MIRROR_ONCE } TextureWrap;

typedef struct TextureUse {
    const Texture *texture; // NULL for the shader's default
    TextureFilter filter;
    TextureWrap wrap[2]; // the first serves a third axis too
    float tiling[2], offset[2];
    uint32_t anisotropy; // 1 is none unless the quality settings force it, and 0 is none even then
} TextureUse;

#define DEFAULT_TEXTURE_USE ((TextureUse){.tiling = {1, 1}})

static inline bool shape_is_cube(TextureShape shape) {
    return shape == SHAPE_CUBE || shape == SHAPE_CUBE_ARRAY;
}

// NULL, or why no texture of the shape has that size.
const char *texture_size_fault(TextureShape shape, size_t width, size_t height, size_t layers);
// Halfway goes up.
uint32_t nearest_power_of_two(uint32_t value);

// Gives texels to a texture that has all else, from RGBA layers whose rows run downwards, as in a picture.
Texture texture_create(Arena *arena, Texture texture, const uint8_t *const *layer_pixels);
// With all its levels, as a scene in that colour space samples it.
Texture texture_in_space(Arena *arena, const Texture *texture, bool is_linear);

typedef struct TextureLevel {
    uint32_t width, height, layers;
} TextureLevel;

// Down to one texel.
uint32_t texture_full_level_count(const Texture *texture);
TextureLevel texture_level(const Texture *texture, uint32_t index);
// In bytes.
size_t texture_level_start(const Texture *texture, uint32_t index);

static inline size_t texture_texel_size(const Texture *texture) {
    return texture->is_float ? 4 * sizeof(float) : 4;
}
