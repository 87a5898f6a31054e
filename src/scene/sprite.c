// Each axis is cut into strips on its own, and the mesh has a quad where two strips cross.
#include "scene/sprite.h"

#include "base/limits.h"

typedef struct Strip {
    float places[2], coordinates[2];
} Strip;

typedef LIST(Strip) StripList;

// One axis of a sprite and of its look.
typedef struct Axis {
    float picture_size, start, length, low_border, high_border; // in pixels
    float pivot, size, mirror;
} Axis;

// Both ranges count from the low edge.
static void add_strip(Arena *arena, StripList *strips, const Axis *axis, Vec2 units, Vec2 pixels) {
    if (!(units.y > units.x)) return;
    float origin = axis->pivot * axis->size;
    PUSH(arena, *strips,
         (Strip){{(units.x - origin) * axis->mirror, (units.y - origin) * axis->mirror},
                 {(axis->start + pixels.x) / axis->picture_size, (axis->start + pixels.y) / axis->picture_size}});
}

static void add_tiles(Arena *arena, StripList *strips, const Axis *axis, const SpriteLook *look, Vec2 room,
                      float tile) {
    float length = room.y - room.x, middle = axis->length - axis->low_border - axis->high_border;
    if (look->mode == SPRITE_SLICED || !(tile > 0)) tile = length;
    if (look->mode == SPRITE_TILED_ADAPTIVELY) tile = length / fmaxf(ceilf(length / tile - look->most_stretch), 1);
    for (int i = 0; i <= LIMIT_SPRITE_TILES && (float)i * tile < length * (1 - 1e-6f); i++) {
        float from = room.x + (float)i * tile, to = fminf(from + tile, room.y);
        add_strip(arena, strips, axis, (Vec2){from, to},
                  (Vec2){axis->low_border, axis->low_border + middle * (to - from) / tile});
    }
}

static StripList cut(Arena *arena, Axis axis, const SpriteLook *look, float pixels_per_unit) {
    StripList strips = {0};
    if (look->mode == SPRITE_SIMPLE) {
        axis.size = axis.length / pixels_per_unit;
        add_strip(arena, &strips, &axis, (Vec2){0, axis.size}, (Vec2){0, axis.length});
        return strips;
    }
    axis.mirror *= copysignf(1, axis.size);
    axis.size = fabsf(axis.size);
    // Borders that do not fit shrink.
    float borders = axis.low_border + axis.high_border;
    float scale = borders > axis.size * pixels_per_unit ? axis.size / borders : 1 / pixels_per_unit;
    Vec2 room = {axis.low_border * scale, axis.size - axis.high_border * scale};
    add_strip(arena, &strips, &axis, (Vec2){0, room.x}, (Vec2){0, axis.low_border});
    add_tiles(arena, &strips, &axis, look, room, (axis.length - borders) / pixels_per_unit);
    add_strip(arena, &strips, &axis, (Vec2){room.y, axis.size}, (Vec2){axis.length - axis.high_border, axis.length});
    return strips;
}

static void add_quad(Arena *arena, CornerList *corners, const Strip *column, const Strip *row, Vec4 color) {
    static const struct { int right, up; } steps[] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        PUSH(arena, *corners,
             (Corner){{column->places[steps[i].right], row->places[steps[i].up]},
                      {0, 0, -1},
                      {column->coordinates[steps[i].right], row->coordinates[steps[i].up]},
                      {1, 0, 0, -1},
                      color});
}

bool sprite_mesh(Arena *arena, const Sprite *sprite, const SpriteLook *look, Mesh *mesh) {
    Arena *scratch = arena_create(arena);
    Axis across = {sprite->picture_size.x, sprite->corner.x, sprite->size.x, sprite->border.x,
                   sprite->border.z,       sprite->pivot.x,  look->size.x,   look->mirror.x};
    Axis upward = {sprite->picture_size.y, sprite->corner.y, sprite->size.y, sprite->border.y,
                   sprite->border.w,       sprite->pivot.y,  look->size.y,   look->mirror.y};
    StripList columns = cut(scratch, across, look, sprite->pixels_per_unit);
    StripList rows = cut(scratch, upward, look, sprite->pixels_per_unit);
    bool fits = columns.count * rows.count <= LIMIT_SPRITE_TILES;
    CornerList corners = {0};
    for (size_t y = 0; fits && y < rows.count; y++)
        for (size_t x = 0; x < columns.count; x++)
            add_quad(scratch, &corners, &columns.items[x], &rows.items[y], look->color);
    *mesh = corners.count ? mesh_from_corners(arena, corners, true) : (Mesh){0};
    arena_destroy(scratch);
    return fits;
}
