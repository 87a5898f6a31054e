// What the file IDs of the resources that come with Unity stand for.
#pragma once

#include "base/str.h"
#include "scene/sprite.h"
#include "scene/texture.h"

// Each is empty for an ID that names no such thing.
Str built_in_shader_name(int64_t file_id);
Str built_in_mesh_name(int64_t file_id);
// 0 for a name that no such shader has.
int64_t built_in_shader_id(Str name);

typedef struct BuiltInMaterial {
    int64_t file_id;
    const char *name;
    int64_t shader, main_texture;
} BuiltInMaterial;

// NULL for an ID that names none.
const BuiltInMaterial *built_in_material(int64_t file_id);
// A stand-in, as Unity's own pictures are not published. The texture is NULL where there is none.
TextureUse built_in_texture(Arena *arena, int64_t file_id);
// Likewise, for the sprites of its user interface.
TextureUse built_in_sprite(Arena *arena, int64_t file_id, Sprite *sprite);
