#include "scene/texture.h"

#include "base/limits.h"
#include "scene/color.h"
#include "scene/mipmaps.h"

#include <string.h>

const char *texture_size_fault(TextureShape shape, size_t width, size_t height, size_t layers) {
    if (!width || !height || !layers || MAX(width, height) > LIMIT_PICTURE_SIDE)
        return "a texture is from 1 to 16384 pixels a side";
    if (shape == SHAPE_2D && layers != 1) return "a 2D texture is one picture";
    if (shape_is_cube(shape) && (width != height || (shape == SHAPE_CUBE ? layers != CUBE_FACES : layers % CUBE_FACES)))
        return "a cubemap is six square pictures, or one that holds them all";
    if (width * height * layers > (size_t)LIMIT_PICTURE_SIDE * LIMIT_PICTURE_SIDE)
        return "its layers together are past the limit of 16384x16384 pixels";
    return NULL;
}

uint32_t nearest_power_of_two(uint32_t value) {
    uint32_t power = 1;
    while (power <= UINT32_MAX / 2 && 2 * (uint64_t)value >= 3 * (uint64_t)power)
        power *= 2;
    return power;
}

uint32_t texture_full_level_count(const Texture *texture) {
    uint32_t longest = MAX(texture->width, texture->height);
    if (texture->import.shape == SHAPE_3D) longest = MAX(longest, texture->layers);
    return 32 - __builtin_clz(longest);
}

TextureLevel texture_level(const Texture *texture, uint32_t index) {
    return (TextureLevel){MAX(texture->width >> index, 1), MAX(texture->height >> index, 1),
                          texture->import.shape == SHAPE_3D ? MAX(texture->layers >> index, 1) : texture->layers};
}

size_t texture_level_start(const Texture *texture, uint32_t index) {
    size_t count = 0;
    for (uint32_t i = 0; i < index; i++) {
        TextureLevel level = texture_level(texture, i);
        count += (size_t)level.width * level.height * level.layers;
    }
    return count * texture_texel_size(texture);
}

static void pack_normals(const Texture *texture, uint8_t *texels) {
    uint8_t *end = texels + texture_level_start(texture, 1);
    for (uint8_t *texel = texels; !texture->is_float && texel < end; texel += 4)
        memcpy(texel, (uint8_t[]){255, texel[1], texel[1], texel[0]}, 4);
    for (float *texel = (float *)texels; texture->is_float && texel < (float *)end; texel += 4)
        memcpy(texel, (float[]){1, texel[1], texel[1], texel[0]}, 4 * sizeof *texel);
}

Texture texture_create(Arena *arena, Texture texture, const uint8_t *const *layer_pixels) {
    TextureImport *import = &texture.import;
    import->is_data |= import->is_normal_map;
    // Levels that are the same in either colour space are made here, where each texture has a thread of its own.
    bool has_levels = import->no_mipmaps || import->is_data || import->averages_light || texture.is_float;
    texture.level_count = !has_levels ? 0 : import->no_mipmaps ? 1 : texture_full_level_count(&texture);
    uint8_t *texels = arena_buffer(arena, texture_level_start(&texture, MAX(texture.level_count, 1)), 1);
    size_t row_bytes = texture.width * texture_texel_size(&texture), height = texture.height;
    for (size_t row = 0; row < height * texture.layers; row++) {
        size_t from = shape_is_cube(import->shape) ? row % height : height - 1 - row % height;
        memcpy(texels + row * row_bytes, layer_pixels[row / height] + from * row_bytes, row_bytes);
    }
    if (import->is_normal_map) pack_normals(&texture, texels);
    mipmaps_fill(&texture, !import->is_data, texels);
    texture.texels = texels;
    return texture;
}

Texture texture_in_space(Arena *arena, const Texture *texture, bool is_linear) {
    Texture ready = *texture;
    bool needs_gamma = texture->is_float && !texture->import.is_data && !is_linear;
    if (texture->level_count && !needs_gamma) return ready;
    if (!texture->level_count) ready.level_count = texture_full_level_count(texture);
    size_t size = texture_level_start(&ready, ready.level_count);
    uint8_t *texels = arena_buffer(arena, size, 1);
    ready.texels = memcpy(texels, texture->texels, texture_level_start(texture, MAX(texture->level_count, 1)));
    if (!texture->level_count) mipmaps_fill(&ready, is_linear && !texture->import.is_data, texels);
    for (size_t i = 0; needs_gamma && i < size / sizeof(float); i++)
        if (i % 4 < 3) ((float *)texels)[i] = linear_to_gamma(((float *)texels)[i]);
    return ready;
}
