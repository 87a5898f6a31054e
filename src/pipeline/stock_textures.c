#include "pipeline/stock_textures.h"

#include "pipeline/lighting.h"

// The last texel is 0, for all that lies beyond the range.
static float falloff_at(uint32_t x, uint32_t y, uint32_t z, uint32_t side) {
    (void)y, (void)z;
    return x < side - 1 ? point_light_attenuation(((float)x + 0.5f) / (float)side) : 0;
}

// Full within 46/64 of the radius, and fading smoothly from there to the rim.
static float spot_at(uint32_t x, uint32_t y, uint32_t z, uint32_t side) {
    (void)z;
    float middle = ((float)side - 1) / 2, radius = hypotf((float)x - middle, (float)y - middle) / middle;
    float inside = CLAMP((1 - radius) * 64 / 18, 0, 1);
    return inside * inside * (3 - 2 * inside);
}

static const uint8_t bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

static float dither_at(uint32_t x, uint32_t y, uint32_t z, uint32_t side) {
    (void)z;
    return ((float)bayer[y][x] + 0.5f) / (float)(side * side);
}

// From nothing in the first slice to everything in the last.
static float dither_volume_at(uint32_t x, uint32_t y, uint32_t z, uint32_t side) {
    return bayer[y][x] < z || z == side * side - 1;
}

static const struct {
    TextureDesc desc;
    Sampler sampler;
    float (*value_at)(uint32_t x, uint32_t y, uint32_t z, uint32_t side);
} stock[STOCK_COUNT] = {
    [STOCK_FALLOFF] = {{IR_TEXTURE_2D, FORMAT_RGBA32F, 1024, 1, 1}, {.wrap = {WRAP_CLAMP, WRAP_CLAMP}}, falloff_at},
    [STOCK_SPOT] = {{IR_TEXTURE_2D, FORMAT_RGBA32F, 128, 128, 1}, {.wrap = {WRAP_CLAMP, WRAP_CLAMP}}, spot_at},
    [STOCK_DITHER] = {{IR_TEXTURE_2D, FORMAT_RGBA32F, 4, 4, 1}, {FILTER_POINT}, dither_at},
    [STOCK_DITHER_VOLUME] = {{IR_TEXTURE_3D, FORMAT_RGBA32F, 4, 4, 16}, {FILTER_POINT}, dither_volume_at},
};

static const DeviceTexture *upload(Resources *resources, StockTexture which) {
    Arena *scratch = arena_create(resources->arena);
    TextureDesc desc = stock[which].desc;
    Vec4 *texels = arena_buffer(scratch, (size_t)desc.width * desc.height * desc.layers, sizeof *texels);
    desc.pixels = texels;
    for (uint32_t row = 0; row < desc.height * desc.layers; row++)
        for (uint32_t x = 0; x < desc.width; x++)
            *texels++ = vec4_scale((Vec4){1, 1, 1, 1},
                                   stock[which].value_at(x, row % desc.height, row / desc.height, desc.width));
    const DeviceTexture *texture = resources->device->create_texture(resources->device, resources->arena, &desc);
    arena_destroy(scratch);
    return texture;
}

TextureBinding stock_binding(Resources *resources, StockTexture which) {
    if (!resources->stock[which]) resources->stock[which] = upload(resources, which);
    return (TextureBinding){resources->stock[which], stock[which].sampler};
}

#define SIX(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
static const uint8_t white[] = {255, 255, 255, 255}, red[] = {255, 0, 0, 0}, bump[] = {128, 128, 255, 255};
static const uint8_t grey[] = {SIX(128, 128, 128, 128)}, black[] = {SIX(0, 0, 0, 0)};

const Texture *default_texture(Str name, TextureShape shape) {
    static const struct {
        const char *name;
        Texture texture;
    } named[] = {
        {"white", {{0}, 1, 1, 1, white}},
        {"black", {{0}, 1, 1, 1, black}},
        {"red", {{0}, 1, 1, 1, red}},
        {"bump", {{.is_data = true}, 1, 1, 1, bump}},
        {"linearGray", {{.is_data = true}, 1, 1, 1, grey}},
        {"linearGrey", {{.is_data = true}, 1, 1, 1, grey}},
    };
    static const Texture greys[SHAPE_COUNT] = {
        {{SHAPE_2D}, 1, 1, 1, grey},       {{SHAPE_CUBE}, 1, 1, CUBE_FACES, grey},       {{SHAPE_3D}, 1, 1, 1, grey},
        {{SHAPE_2D_ARRAY}, 1, 1, 1, grey}, {{SHAPE_CUBE_ARRAY}, 1, 1, CUBE_FACES, grey},
    };
    // Unity heeds the name only for a 2D texture.
    for (size_t i = 0; shape == SHAPE_2D && i < COUNT_OF(named); i++)
        if (str_is_nocase(name, named[i].name)) return &named[i].texture;
    return &greys[shape];
}

const Texture *black_cube_texture(void) {
    static const Texture cube = {{SHAPE_CUBE}, 1, 1, CUBE_FACES, black};
    return &cube;
}
