// Lays textures out, keeps the borders of cubes true, and moves pixels in and out.
#include "device/cpu/cpu.h"

typedef struct Level {
    int32_t width, height, layers;
    size_t row, layer; // strides, in texels
} Level;

static Level level_of(const DeviceTexture *texture, uint32_t index) {
    Level level = {MAX(texture->width >> index, 1), MAX(texture->height >> index, 1),
                   texture->layers * texture->samples};
    if (texture->dimension == IR_TEXTURE_3D) level.layers = MAX(texture->layers >> index, 1);
    level.row = level.width + 2 * texture->border;
    level.layer = level.row * (level.height + 2 * texture->border);
    return level;
}

static Word *texel_at(const DeviceTexture *texture, uint32_t index, int32_t layer, int32_t x, int32_t y) {
    Level level = level_of(texture, index);
    ptrdiff_t texel = texture->level_starts[index] + layer * (ptrdiff_t)level.layer + y * (ptrdiff_t)level.row + x;
    return texture->words + texel * words_per_texel(texture->format);
}

// For each face, the axes that it faces along and that its x and y run along: 1 to 3, negative for backwards.
static const int face_axes[6][3] = {{1, -3, -2}, {-1, 3, -2}, {2, 1, 3}, {-2, 1, -3}, {3, 1, -2}, {-3, -1, -2}};

static float along(const float direction[3], int axis) {
    return axis > 0 ? direction[axis - 1] : -direction[-axis - 1];
}

static int32_t texel_of(float coordinate, int32_t size) {
    return CLAMP((int32_t)((coordinate + 1) * 0.5f * size), 0, size - 1);
}

// Folds a texel just outside a face over the cube's edge.
static void fill_border_texel(DeviceTexture *texture, uint32_t index, int32_t layer, int32_t x, int32_t y) {
    int32_t size = level_of(texture, index).width, face = layer % 6;
    float s = (2 * x + 1.0f) / size - 1, t = (2 * y + 1.0f) / size - 1;
    float on_face[3] = {1 - 1.0f / size, CLAMP(s, -1, 1), CLAMP(t, -1, 1)}, direction[3] = {0};
    for (int i = 0; i < 3; i++) {
        int axis = face_axes[face][i];
        direction[(axis > 0 ? axis : -axis) - 1] = axis > 0 ? on_face[i] : -on_face[i];
    }
    int32_t neighbour = 0;
    while (neighbour < 5 && along(direction, face_axes[neighbour][0]) < 1)
        neighbour++;
    const Word *from =
        texel_at(texture, index, layer - face + neighbour, texel_of(along(direction, face_axes[neighbour][1]), size),
                 texel_of(along(direction, face_axes[neighbour][2]), size));
    memcpy(texel_at(texture, index, layer, x, y), from, words_per_texel(texture->format) * sizeof(Word));
}

static void fill_borders(DeviceTexture *texture, uint32_t index) {
    Level level = level_of(texture, index);
    for (int32_t layer = 0; layer < level.layers; layer++) {
        for (int32_t i = -1; i <= level.width; i++) {
            fill_border_texel(texture, index, layer, i, -1);
            fill_border_texel(texture, index, layer, i, level.width);
            fill_border_texel(texture, index, layer, -1, i);
            fill_border_texel(texture, index, layer, level.width, i);
        }
    }
}

void texture_mark_changed(DeviceTexture *texture, uint32_t level) {
    texture->is_one_color = false;
    texture->stale_borders |= texture->border << level;
}

void texture_refresh_borders(DeviceTexture *texture) {
    for (; texture->stale_borders; texture->stale_borders &= texture->stale_borders - 1)
        fill_borders(texture, __builtin_ctz(texture->stale_borders));
}

Surface texture_surface(const DeviceTexture *texture, uint32_t level, uint32_t layer, Area area) {
    Level whole = level_of(texture, level);
    uint32_t width = whole.width, height = whole.height;
    if (!area.width) area = (Area){0, 0, width, height};
    uint32_t x = MIN(area.x, width - 1), y = MIN(area.y, height - 1);
    Word *words = texel_at(texture, level, layer, x, y);
    return (Surface){words,
                     texture->stencil ? texture->stencil + (words - texture->words) : NULL,
                     texture->format,
                     x == area.x ? MIN(area.width, width - x) : 0,
                     y == area.y ? MIN(area.height, height - y) : 0,
                     texture->samples,
                     whole.row,
                     whole.layer,
                     texture->split ? texture->split + y * whole.row + x : NULL};
}

static size_t tiles_in_layer(const DeviceTexture *texture) {
    return (size_t)tiles_along(texture->width) * tiles_along(texture->height);
}

static void forget_contents(DeviceTexture *texture) {
    if (texture->contents) memset(texture->contents, HOLDS_ANYTHING, tiles_in_layer(texture) * texture->layers);
}

static bool is_whole_tiles(uint32_t start, uint32_t length, uint32_t size) {
    return start < size && start % TILE_SIDE == 0 && (length % TILE_SIDE == 0 || length >= size - start);
}

Contents *texture_contents(DeviceTexture *texture, uint32_t layer, Area area) {
    if (!area.width) area = (Area){0, 0, texture->width, texture->height};
    if (texture->contents && is_whole_tiles(area.x, area.width, texture->width) &&
        is_whole_tiles(area.y, area.height, texture->height))
        return texture->contents + layer * tiles_in_layer(texture) + area.y / TILE_SIDE * tiles_along(texture->width) +
               area.x / TILE_SIDE;
    forget_contents(texture);
    return NULL;
}

static Surface whole_surface(const DeviceTexture *texture, uint32_t level, uint32_t layer) {
    return texture_surface(texture, level, layer, (Area){0});
}

// Copying, converting and shrinking, in bands of rows

enum { BAND_ROWS = 16 };

typedef struct Transfer {
    RowTransfer *row;
    Surface to, from;
} Transfer;

static void transfer_band(void *data, size_t band, unsigned thread) {
    (void)thread;
    const Transfer *transfer = data;
    for (uint32_t y = band * BAND_ROWS; y < MIN((band + 1) * BAND_ROWS, (size_t)transfer->to.height); y++)
        transfer->row(&transfer->to, &transfer->from, y);
}

static void run_transfer(const CpuDevice *cpu, Transfer transfer) {
    pool_run(cpu->pool, (transfer.to.height + BAND_ROWS - 1) / BAND_ROWS, transfer_band, &transfer);
}

static void copy_row(const Surface *to, const Surface *from, uint32_t y) {
    size_t words = words_per_texel(to->format);
    for (uint32_t sample = 0; sample < to->samples; sample++) {
        size_t ours = sample * to->sample + y * to->row, theirs = sample * from->sample + y * from->row;
        memcpy(to->words + ours * words, from->words + theirs * words, to->width * words * sizeof(Word));
        if (to->stencil && from->stencil) memcpy(to->stencil + ours, from->stencil + theirs, to->width);
    }
    if (to->split && from->split) memcpy(to->split + y * to->row, from->split + y * from->row, to->width);
}

static Transfer copying(const CpuDevice *cpu, Surface to, Surface from) {
    bool is_plain = to.format == from.format && (to.samples == from.samples || to.format == FORMAT_DEPTH_STENCIL);
    return (Transfer){is_plain ? copy_row : cpu->routines->resolve_row, to, from};
}

// The same texels as they are uploaded and read back.
static Surface in_upload_layout(Surface stored, const void *pixels) {
    return (Surface){(Word *)pixels, NULL,          stored.format == FORMAT_RGB10A2 ? FORMAT_RGBA32F : stored.format,
                     stored.width,   stored.height, 1,
                     stored.width};
}

static void upload(const CpuDevice *cpu, DeviceTexture *texture, const Word *pixels) {
    for (uint32_t level = 0; level < texture->levels; level++) {
        for (int32_t layer = 0; layer < level_of(texture, level).layers; layer++) {
            Surface to = whole_surface(texture, level, layer), from = in_upload_layout(to, pixels);
            Transfer transfer = copying(cpu, to, from);
            for (uint32_t y = 0; y < to.height; y++)
                transfer.row(&to, &from, y);
            pixels += from.row * from.height * words_per_texel(from.format);
        }
        if (texture->border) fill_borders(texture, level);
    }
}

const void *cpu_read_texture(Device *device, const DeviceTexture *texture, uint32_t layer) {
    CpuDevice *cpu = (CpuDevice *)device;
    Surface stored = whole_surface(texture, 0, layer);
    if (!texture->read_back) return stored.words;
    run_transfer(cpu, copying(cpu, in_upload_layout(stored, texture->read_back), stored));
    return texture->read_back;
}

void cpu_copy_texture(Device *device, DeviceTexture *to, const DeviceTexture *from) {
    CpuDevice *cpu = (CpuDevice *)device;
    texture_mark_changed(to, 0);
    forget_contents(to);
    run_transfer(cpu, copying(cpu, whole_surface(to, 0, 0), whole_surface(from, 0, 0)));
}

void cpu_fill_levels(Device *device, DeviceTexture *texture) {
    CpuDevice *cpu = (CpuDevice *)device;
    for (uint32_t level = 1; level < texture->levels; level++) {
        texture_mark_changed(texture, level);
        for (int32_t layer = 0; layer < level_of(texture, level).layers; layer++)
            run_transfer(cpu, (Transfer){cpu->routines->shrink_row, whole_surface(texture, level, layer),
                                         whole_surface(texture, level - 1, layer)});
    }
}

DeviceTexture *cpu_create_texture(Device *device, Arena *arena, const TextureDesc *desc) {
    DeviceTexture *texture = arena_buffer(arena, 1, sizeof *texture);
    bool is_cube = desc->dimension == IR_TEXTURE_CUBE;
    *texture = (DeviceTexture){.dimension = desc->dimension,
                               .format = desc->format,
                               .width = desc->width,
                               .height = desc->height,
                               .layers = MAX(desc->layers, is_cube ? 6u : 1u),
                               .levels = CLAMP(desc->levels, 1u, (uint32_t)MOST_LEVELS),
                               .samples = MAX(desc->samples, 1u),
                               .border = is_cube};
    size_t texels = 0;
    for (uint32_t index = 0; index < texture->levels; index++) {
        Level level = level_of(texture, index);
        texture->level_starts[index] = texels + texture->border * (level.row + 1);
        texels += level.layer * level.layers;
        if (texels > INT32_MAX) out_of_memory();
    }
    // The sampler reads texels in pairs, so one more follows the last.
    texture->words = arena_zeroed_pages(arena, (texels + 1) * words_per_texel(desc->format) * sizeof(Word));
    if (desc->format == FORMAT_DEPTH_STENCIL) {
        texture->stencil = arena_zeroed_pages(arena, texels);
        if (!desc->pixels) texture->contents = NEW_ARRAY(arena, Contents, tiles_in_layer(texture) * texture->layers);
    } else if (texture->samples > 1) {
        texture->split = arena_zeroed_pages(arena, (size_t)desc->width * desc->height);
    }
    if (is_cube || desc->format == FORMAT_RGB10A2)
        texture->read_back = arena_zeroed_pages(arena, (size_t)desc->width * desc->height * sizeof(Word[4]));
    if (!desc->pixels) return texture;
    upload((CpuDevice *)device, texture, desc->pixels);
    texture->is_one_color = (desc->format == FORMAT_RGBA8 || desc->format == FORMAT_RGBA8_SRGB) &&
                            memcmp(texture->words, texture->words + 1, (texels - 1) * sizeof(Word)) == 0;
    return texture;
}
