// Sprites: rectangles of a texture, and the meshes that show them whole, sliced or tiled.
#pragma once

#include "scene/mesh.h"

typedef struct Sprite {
    Vec2 picture_size; // this and the next three are in the picture's pixels, from its bottom left
    Vec2 corner, size;
    Vec4 border; // left, bottom, right and top
    Vec2 pivot;  // in shares of the size
    float pixels_per_unit;
} Sprite;

typedef enum SpriteMode { SPRITE_SIMPLE, SPRITE_SLICED, SPRITE_TILED, SPRITE_TILED_ADAPTIVELY } SpriteMode;

// It has no padding, so its bytes can be a key.
typedef struct SpriteLook {
    SpriteMode mode;
    Vec2 size;          // unless it is simple
    float most_stretch; // of adaptive tiles, before another is added
    Vec2 mirror;        // 1 or -1
    Vec4 color;         // as shaders see it
} SpriteLook;

// Faces -z. False if it would have more than LIMIT_SPRITE_TILES.
bool sprite_mesh(Arena *arena, const Sprite *sprite, const SpriteLook *look, Mesh *mesh);
