// Textures in memory: rows of texels, level after level.
#pragma once

#include "device/cpu/jit/kernel.h"
#include "device/device.h"

enum { MOST_LEVELS = 16, MOST_SAMPLES = 8, TILE_SHIFT = 6, TILE_SIDE = 1 << TILE_SHIFT };

// What in one tile of a depth texture may be other than zero. Most of a shadow map stays empty, and so needs no
// clearing.
typedef uint8_t Contents;
enum { HOLDS_DEPTH = 1, HOLDS_STENCIL = 2, HOLDS_ANYTHING = 3 };

struct DeviceTexture {
    // In texels, from the start of `words` to texel (0, 0) of each level's first layer.
    _Alignas(64) int32_t level_starts[MOST_LEVELS];
    IrDimension dimension;
    PixelFormat format;
    uint32_t width, height, layers, levels;
    uint32_t samples; // each is stored as a layer
    // Each face of a cube has a border of one texel from its neighbours, so that filtering needs no seams.
    uint32_t border;
    uint32_t stale_borders; // a bit for each level that was drawn to since its borders were filled
    bool is_one_color;      // of 8-bit texels that were uploaded, and never drawn to
    Word *words;
    uint8_t *stencil;
    // For each pixel of a colour with several samples: 1 if each has its own texel, 0 if the first stands for all.
    uint8_t *split;
    Contents *contents; // of level 0 of a depth texture that was not uploaded: by layer, row of tiles and column
    Word *read_back;    // room for a layer, where `words` are not laid out as an upload is
};

static inline unsigned words_per_texel(PixelFormat format) {
    return format == FORMAT_RGBA16F || format == FORMAT_RGBA32F ? 4 : 1;
}

// A rectangle of one layer of one level.
typedef struct Surface {
    Word *words; // NULL where there is none
    uint8_t *stencil;
    PixelFormat format;
    uint32_t width, height, samples;
    size_t row, sample; // strides, in texels
    uint8_t *split;
} Surface;

// An `area` of no width stands for all; any other is cut to the level.
Surface texture_surface(const DeviceTexture *texture, uint32_t level, uint32_t layer, Area area);
// The first comes before a level is written, and the second before the texture is sampled.
void texture_mark_changed(DeviceTexture *texture, uint32_t level);
void texture_refresh_borders(DeviceTexture *texture);

static inline uint32_t tiles_along(uint32_t pixels) {
    return (pixels + TILE_SIDE - 1) / TILE_SIDE;
}

// Those of an area's first tile, for a pass to keep true. NULL if the area cuts through tiles, which may then hold
// anything.
Contents *texture_contents(DeviceTexture *texture, uint32_t layer, Area area);

DeviceTexture *cpu_create_texture(Device *device, Arena *arena, const TextureDesc *desc);
const void *cpu_read_texture(Device *device, const DeviceTexture *texture, uint32_t layer);
void cpu_copy_texture(Device *device, DeviceTexture *to, const DeviceTexture *from);
void cpu_fill_levels(Device *device, DeviceTexture *texture);

// One access of one draw.
typedef struct BoundTexture {
    TextureReader reader;
    const DeviceTexture *texture; // NULL reads as zeros
    Sampler sampler;
    const IrAccess *access;
} BoundTexture;
