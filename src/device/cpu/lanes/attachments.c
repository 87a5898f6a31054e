// Moves a tile's pixels between its planes and the pass's textures: only those that its draws may read or change.
#include "device/cpu/lanes/tile.h"

typedef enum Direction { TO_TILE, TO_TEXTURE } Direction;
typedef enum Layout { ONE_WORD, FOUR_WORDS, STENCIL_BYTES } Layout;

// One sample of one attachment, in the tile and in the texture.
typedef struct Move {
    Word *planes;
    char *texels; // at the tile's corner
    size_t row_bytes;
    PixelBox box;
} Move;

INLINE size_t texel_bytes(Layout layout) {
    return layout == STENCIL_BYTES ? 1 : layout == ONE_WORD ? sizeof(Word) : sizeof(Word[4]);
}

INLINE char *texel_at(const Move *move, Layout layout, int32_t column, int32_t row) {
    return move->texels + row * move->row_bytes + column * texel_bytes(layout);
}

INLINE void move_pixel(const Move *move, Layout layout, Direction direction, int32_t column, int32_t row) {
    Word *ours = move->planes + place_of(column & ~1, row & ~1) + row % 2 * 2 + column % 2;
    char *theirs = texel_at(move, layout, column, row);
    if (layout == STENCIL_BYTES && direction == TO_TILE) ours->u = *(uint8_t *)theirs;
    if (layout == STENCIL_BYTES && direction == TO_TEXTURE) *(uint8_t *)theirs = ours->u;
    for (size_t word = 0; word < texel_bytes(layout) / sizeof(Word); word++) {
        Word *in_tile = ours + word * TILE_PIXELS, *in_texture = (Word *)theirs + word;
        *(direction == TO_TILE ? in_tile : in_texture) = *(direction == TO_TILE ? in_texture : in_tile);
    }
}

// Two quads side by side are two rows of four, and the same shuffle turns either into the other.
INLINE void move_words(Word *plane, char *upper, char *lower, Direction direction) {
    TwoPairs *quads = (TwoPairs *)plane, *rows[2] = {(TwoPairs *)upper, (TwoPairs *)lower};
    TwoPairs a = direction == TO_TILE ? *rows[0] : quads[0], b = direction == TO_TILE ? *rows[1] : quads[1];
    *(direction == TO_TILE ? quads : rows[0]) = __builtin_shufflevector(a, b, 0, 2);
    *(direction == TO_TILE ? quads + 1 : rows[1]) = __builtin_shufflevector(a, b, 1, 3);
}

INLINE void move_bytes(Word *plane, char *upper, char *lower, Direction direction) {
    UNROLLED
    for (int i = 0; i < 8; i++) {
        uint8_t *byte = (uint8_t *)(i & 2 ? lower : upper) + i / 4 * 2 + i % 2;
        if (direction == TO_TILE)
            plane[i].u = *byte;
        else
            *byte = plane[i].u;
    }
}

// A quad's four texels, transposed, are its four channels.
INLINE void move_quad_of_reals(Word *planes, char *upper, char *lower, Direction direction) {
    Four *texels[4] = {(Four *)upper, (Four *)upper + 1, (Four *)lower, (Four *)lower + 1}, *channels[4];
    EACH_CHANNEL (c)
        channels[c] = (Four *)(planes + c * TILE_PIXELS);
    Four **from = direction == TO_TILE ? texels : channels, **to = direction == TO_TILE ? channels : texels;
    Four low01 = __builtin_shufflevector(*from[0], *from[1], 0, 4, 1, 5),
         high01 = __builtin_shufflevector(*from[0], *from[1], 2, 6, 3, 7);
    Four low23 = __builtin_shufflevector(*from[2], *from[3], 0, 4, 1, 5),
         high23 = __builtin_shufflevector(*from[2], *from[3], 2, 6, 3, 7);
    *to[0] = __builtin_shufflevector(low01, low23, 0, 1, 4, 5);
    *to[1] = __builtin_shufflevector(low01, low23, 2, 3, 6, 7);
    *to[2] = __builtin_shufflevector(high01, high23, 0, 1, 4, 5);
    *to[3] = __builtin_shufflevector(high01, high23, 2, 3, 6, 7);
}

// Four pixels by two at a time, and then what is left at the target's edges.
INLINE void move_box(Move move, Layout layout, Direction direction) {
    PixelBox box = move.box;
    int32_t end_column = (box.right + 1) & ~3, end_row = (box.bottom + 1) & ~1;
    for (int32_t row = box.top; row < end_row; row += 2) {
        for (int32_t column = box.left; column < end_column; column += 4) {
            Word *ours = move.planes + place_of(column, row);
            char *upper = texel_at(&move, layout, column, row), *lower = upper + move.row_bytes;
            if (layout == ONE_WORD) move_words(ours, upper, lower, direction);
            if (layout == STENCIL_BYTES) move_bytes(ours, upper, lower, direction);
            for (size_t quad = 0; quad < 2 && layout == FOUR_WORDS; quad++)
                move_quad_of_reals(ours + 4 * quad, upper + quad * sizeof(Four[2]), lower + quad * sizeof(Four[2]),
                                   direction);
        }
    }
    for (int32_t row = end_column > box.right ? end_row : box.top; row <= box.bottom; row++)
        for (int32_t column = row < end_row ? end_column : box.left; column <= box.right; column++)
            move_pixel(&move, layout, direction, column, row);
}

INLINE size_t corner_texel(const Tile *tile, const Surface *surface, uint32_t sample) {
    return sample * surface->sample + tile->top * surface->row + tile->left;
}

INLINE void move_planes(const Tile *tile, Word *planes, const Surface *surface, PixelBox box, Direction direction) {
    size_t words = words_per_texel(surface->format);
    for (uint32_t sample = 0; sample < surface->samples; sample++) {
        Move move = {planes + sample * words * TILE_PIXELS,
                     (char *)(surface->words + corner_texel(tile, surface, sample) * words),
                     surface->row * words * sizeof(Word), box};
        if (words == 1)
            move_box(move, ONE_WORD, direction);
        else
            move_box(move, FOUR_WORDS, direction);
    }
}

static void load_planes(const Tile *tile, Word *planes, const Surface *surface) {
    move_planes(tile, planes, surface, tile->touched.box, TO_TILE);
}

static PixelBox box_to_store(const Tile *tile, bool is_cleared) {
    return is_cleared ? (PixelBox){0, 0, tile->last_column, tile->last_row} : tile->touched.box;
}

static void store_planes(const Tile *tile, Word *planes, const Surface *surface, bool is_cleared) {
    move_planes(tile, planes, surface, box_to_store(tile, is_cleared), TO_TEXTURE);
}

INLINE void move_stencil(Tile *tile, PixelBox box, Direction direction) {
    const Surface *surface = &tile->frame->depth;
    for (uint32_t sample = 0; sample < surface->samples; sample++)
        move_box((Move){tile->stencil + sample * TILE_PIXELS,
                        (char *)surface->stencil + corner_texel(tile, surface, sample), surface->row, box},
                 STENCIL_BYTES, direction);
}

static void fill(Word *planes, const Surface *surface, Texels texels) {
    unsigned words = words_per_texel(surface->format);
    for (uint32_t plane = 0; plane < surface->samples * words; plane++) {
        Ints value = texels.word[plane % words];
        for (int place = 0; place < TILE_PIXELS; place += LANES)
            *(Ints *)(planes + plane * TILE_PIXELS + place) = value;
    }
}

static void clear_colors(Word *planes, const Surface *surface, const float color[4]) {
    Colors colors;
    EACH_CHANNEL (c)
        colors.channel[c] = reals(color[c]);
    fill(planes, surface, encode_texels(colors, surface->format));
}

void load_tile(Tile *tile) {
    const Frame *frame = tile->frame;
    for (int i = 0; i < DEVICE_MAX_TARGETS; i++) {
        const ColorAttachment *color = &frame->pass->colors[i];
        if (color->texture && color->clear && frame->is_first_wave)
            clear_colors(tile->colors[i], &frame->colors[i], color->clear_color);
        else if (tile->touched.uses >> i & 1)
            load_planes(tile, tile->colors[i], &frame->colors[i]);
    }
    const DepthAttachment *depth = &frame->pass->depth;
    if (depth->texture && depth->clear && frame->is_first_wave) {
        fill(tile->depth, &frame->depth, (Texels){{(Ints)reals(depth->clear_depth)}});
        if (tile->touched.uses & USES_STENCIL)
            fill(tile->stencil, &frame->depth, (Texels){{ints(depth->clear_stencil)}});
        return;
    }
    if (tile->touched.uses & USES_DEPTH) load_planes(tile, tile->depth, &frame->depth);
    if (tile->touched.uses & USES_STENCIL) move_stencil(tile, tile->touched.box, TO_TILE);
}

static void clear_stored_stencil(const Tile *tile) {
    const Surface *surface = &tile->frame->depth;
    for (uint32_t sample = 0; sample < surface->samples; sample++)
        for (int32_t row = 0; row <= tile->last_row; row++)
            memset(surface->stencil + corner_texel(tile, surface, sample) + row * surface->row,
                   tile->frame->pass->depth.clear_stencil, tile->last_column + 1);
}

void store_tile(Tile *tile) {
    const Frame *frame = tile->frame;
    for (int i = 0; i < DEVICE_MAX_TARGETS; i++) {
        if (!tile->colors[i]) continue;
        bool is_cleared = frame->pass->colors[i].clear && frame->is_first_wave;
        if (is_cleared || tile->touched.uses >> i & 1)
            store_planes(tile, tile->colors[i], &frame->colors[i], is_cleared);
    }
    const DepthAttachment *depth = &frame->pass->depth;
    if (!depth->texture || (depth->discard && frame->is_last_wave)) return;
    bool is_cleared = depth->clear && frame->is_first_wave;
    if (is_cleared || tile->touched.uses & WRITES_DEPTH) store_planes(tile, tile->depth, &frame->depth, is_cleared);
    if (is_cleared) clear_stored_stencil(tile);
    if (tile->touched.uses & WRITES_STENCIL) move_stencil(tile, tile->touched.box, TO_TEXTURE);
}
