// Moves a tile's pixels between its planes and the pass's textures: only those that its draws may read or change.
#include "device/cpu/lanes/tile.h"

typedef enum Direction { TO_TILE, TO_TEXTURE } Direction;
typedef enum Layout { ONE_WORD, FOUR_WORDS, ONE_BYTE } Layout;

// One sample of one attachment, in the tile and in the texture.
typedef struct Move {
    Word *planes;
    char *texels; // at the tile's corner
    size_t row_bytes;
    PixelBox box;
    const Word *wanted; // a plane; pixels that are zero in it need not move. NULL for all.
} Move;

INLINE size_t texel_bytes(Layout layout) {
    return layout == ONE_BYTE ? 1 : layout == ONE_WORD ? sizeof(Word) : sizeof(Word[4]);
}

INLINE char *texel_at(const Move *move, Layout layout, int32_t column, int32_t row) {
    return move->texels + row * move->row_bytes + column * texel_bytes(layout);
}

INLINE void move_pixel(const Move *move, Layout layout, Direction direction, int32_t column, int32_t row) {
    Word *ours = move->planes + place_of(column & ~1, row & ~1) + row % 2 * 2 + column % 2;
    char *theirs = texel_at(move, layout, column, row);
    if (layout == ONE_BYTE && direction == TO_TILE) ours->u = *(uint8_t *)theirs;
    if (layout == ONE_BYTE && direction == TO_TEXTURE) *(uint8_t *)theirs = ours->u;
    for (size_t word = 0; word < texel_bytes(layout) / sizeof(Word); word++) {
        Word *in_tile = ours + word * PLANE_WORDS, *in_texture = (Word *)theirs + word;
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
    typedef uint16_t Pair __attribute__((may_alias, aligned(1)));
    UNROLLED
    for (int quad = 0; quad < 2; quad++) {
        Pair *top = (Pair *)upper + quad, *bottom = (Pair *)lower + quad;
        Word *ours = plane + 4 * quad;
        if (direction == TO_TILE) {
            *(Four *)ours = ((Four){0} + (int32_t)(*top | (uint32_t)*bottom << 16)) >> (Four){0, 8, 16, 24} & 255;
        } else {
            *top = (ours[0].u & 255) | ours[1].u << 8;
            *bottom = (ours[2].u & 255) | ours[3].u << 8;
        }
    }
}

// A quad's four texels, transposed, are its four channels.
INLINE void move_quad_of_reals(Word *planes, char *upper, char *lower, Direction direction) {
    Four *texels[4] = {(Four *)upper, (Four *)upper + 1, (Four *)lower, (Four *)lower + 1}, *channels[4];
    EACH_CHANNEL (c)
        channels[c] = (Four *)(planes + c * PLANE_WORDS);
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

INLINE bool is_wanted(const Move *move, uint32_t place) {
    if (!move->wanted) return true;
    TwoPairs either = *(const TwoPairs *)(move->wanted + place) | *(const TwoPairs *)(move->wanted + place + 4);
    return either[0] | either[1];
}

// A tile's rows are too short for the processor to see what comes next.
INLINE void fetch_rows(const Move *move, Layout layout, int32_t row) {
    if (move->wanted || row >= move->box.bottom) return;
    const char *end = texel_at(move, layout, move->box.right + 1, row);
    for (const char *line = texel_at(move, layout, move->box.left, row); line < end; line += 64) {
        __builtin_prefetch(line);
        __builtin_prefetch(line + move->row_bytes);
    }
}

// Four pixels by two at a time, and then what is left at the target's edges.
INLINE void move_box(Move move, Layout layout, Direction direction) {
    PixelBox box = move.box;
    int32_t end_column = (box.right + 1) & ~3, end_row = (box.bottom + 1) & ~1;
    for (int32_t row = box.top; row < end_row; row += 2) {
        fetch_rows(&move, layout, row + (layout == FOUR_WORDS ? 2 : 6));
        for (int32_t column = box.left; column < end_column; column += 4) {
            if (!is_wanted(&move, place_of(column, row))) continue;
            Word *ours = move.planes + place_of(column, row);
            char *upper = texel_at(&move, layout, column, row), *lower = upper + move.row_bytes;
            if (layout == ONE_WORD) move_words(ours, upper, lower, direction);
            if (layout == ONE_BYTE) move_bytes(ours, upper, lower, direction);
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

INLINE bool has_split_pixels(const Word *split) {
    Ints any = ints(0);
    for (int place = 0; place < TILE_PIXELS; place += LANES)
        any |= *(const Ints *)(split + place);
    return !is_zero(any);
}

// `split` is NULL where every sample is kept.
INLINE void move_planes(const Tile *tile, Word *planes, const Word *split, const Surface *surface, PixelBox box,
                        Direction direction) {
    size_t words = words_per_texel(surface->format);
    uint32_t samples = split && !has_split_pixels(split) ? 1 : surface->samples;
    for (uint32_t sample = 0; sample < samples; sample++) {
        Move move = {planes + sample * words * PLANE_WORDS,
                     (char *)(surface->words + corner_texel(tile, surface, sample) * words),
                     surface->row * words * sizeof(Word), box, sample ? split : NULL};
        if (words == 1)
            move_box(move, ONE_WORD, direction);
        else
            move_box(move, FOUR_WORDS, direction);
    }
}

// For a stencil, or for what is split.
INLINE void move_byte_planes(const Tile *tile, Word *planes, uint8_t *bytes, uint32_t samples, const Surface *surface,
                             PixelBox box, Direction direction) {
    for (uint32_t sample = 0; sample < samples; sample++)
        move_box((Move){planes + sample * PLANE_WORDS, (char *)bytes + corner_texel(tile, surface, sample),
                        surface->row, box},
                 ONE_BYTE, direction);
}

static void load_planes(const Tile *tile, Word *planes, Word *split, const Surface *surface) {
    if (split) {
        memset(split, 0, sizeof(Word[PLANE_WORDS]));
        move_byte_planes(tile, split, surface->split, 1, surface, tile->touched.box, TO_TILE);
    }
    move_planes(tile, planes, split, surface, tile->touched.box, TO_TILE);
}

static void store_planes(const Tile *tile, Word *planes, Word *split, const Surface *surface, bool is_whole) {
    PixelBox box = is_whole ? (PixelBox){0, 0, tile->last_column, tile->last_row} : tile->touched.box;
    if (split) move_byte_planes(tile, split, surface->split, 1, surface, box, TO_TEXTURE);
    move_planes(tile, planes, split, surface, box, TO_TEXTURE);
}

INLINE void move_stencil(Tile *tile, Direction direction) {
    const Surface *surface = &tile->frame->depth;
    move_byte_planes(tile, tile->stencil, surface->stencil, surface->samples, surface, tile->touched.box, direction);
}

static void fill(Word *planes, uint32_t count, Ints value) {
    for (uint32_t place = 0; place < count * PLANE_WORDS; place += LANES)
        *(Ints *)(planes + place) = value;
}

static void clear_colors(Word *planes, Word *split, PixelFormat format, const float color[4]) {
    Colors colors;
    EACH_CHANNEL (c)
        colors.channel[c] = reals(color[c]);
    Texels texels = encode_texels(colors, format);
    for (unsigned word = 0; word < words_per_texel(format); word++)
        fill(planes + word * PLANE_WORDS, 1, texels.word[word]);
    if (split) fill(split, 1, ints(0));
}

void load_tile(Tile *tile) {
    const Frame *frame = tile->frame;
    for (int i = 0; i < DEVICE_MAX_TARGETS; i++) {
        const ColorAttachment *color = &frame->pass->colors[i];
        if (color->texture && color->clear && frame->is_first_wave)
            clear_colors(tile->colors[i], tile->split[i], frame->colors[i].format, color->clear_color);
        else if (tile->touched.uses >> i & 1)
            load_planes(tile, tile->colors[i], tile->split[i], &frame->colors[i]);
    }
    const DepthAttachment *depth = &frame->pass->depth;
    if (depth->texture && depth->clear && frame->is_first_wave) {
        fill(tile->depth, frame->samples, (Ints)reals(depth->clear_depth));
        if (tile->touched.uses & USES_STENCIL) fill(tile->stencil, frame->samples, ints(depth->clear_stencil));
        return;
    }
    if (tile->touched.uses & USES_DEPTH) load_planes(tile, tile->depth, NULL, &frame->depth);
    if (tile->touched.uses & USES_STENCIL) move_stencil(tile, TO_TILE);
}

static void clear_stored_stencil(const Tile *tile) {
    const Surface *surface = &tile->frame->depth;
    for (uint32_t sample = 0; sample < surface->samples; sample++)
        for (int32_t row = 0; row <= tile->last_row; row++)
            memset(surface->stencil + corner_texel(tile, surface, sample) + row * surface->row,
                   tile->frame->pass->depth.clear_stencil, tile->last_column + 1);
}

static void store_depth(Tile *tile, Uses written) {
    const Frame *frame = tile->frame;
    uint32_t column = tile->left / TILE_SIDE, row = tile->top / TILE_SIDE;
    Contents cleared = contents_to_clear(frame, column, row);
    if (cleared & HOLDS_DEPTH || written & WRITES_DEPTH)
        store_planes(tile, tile->depth, NULL, &frame->depth, cleared & HOLDS_DEPTH);
    if (cleared & HOLDS_STENCIL) clear_stored_stencil(tile);
    if (written & WRITES_STENCIL) move_stencil(tile, TO_TEXTURE);
    Contents *contents = tile_contents(frame, column, row);
    if (!contents) return;
    if (cleared) *contents = contents_of_clear(&frame->pass->depth);
    *contents |= (written & WRITES_DEPTH ? HOLDS_DEPTH : 0) | (written & WRITES_STENCIL ? HOLDS_STENCIL : 0);
}

void store_tile(Tile *tile) {
    const Frame *frame = tile->frame;
    // Only the stencil changes where a test fails.
    Uses written = tile->touched.uses & (tile->passed_pixels ? ~0u : WRITES_STENCIL);
    for (int i = 0; i < DEVICE_MAX_TARGETS; i++) {
        if (!tile->colors[i]) continue;
        bool is_cleared = frame->pass->colors[i].clear && frame->is_first_wave;
        if (is_cleared || written >> i & 1)
            store_planes(tile, tile->colors[i], tile->split[i], &frame->colors[i], is_cleared);
    }
    const DepthAttachment *depth = &frame->pass->depth;
    if (depth->texture && !(depth->discard && frame->is_last_wave)) store_depth(tile, written);
}
