// Scene files in memory, and pictures and damage for the tests of readers.
#pragma once

#include "assets/picture.h"
#include "scene/scene.h"
#include "support/test.h"

typedef struct LoadedScene {
    Scene *scene;
    bool can_be_drawn;
    const char *messages;
} LoadedScene;

// As in/s.yaml, beside paint.shader, a.png, tri.obj, rock.obj, and the unusable text.png, empty.obj and model.blend.
LoadedScene load_scene_text(Arena *arena, Str text);

Picture gradient_picture(Arena *arena, uint32_t width, uint32_t height, uint32_t channels);
Str encoded_picture(Arena *arena, Picture picture, PictureFormat format);
// With a few bytes replaced, from `alphabet` unless it is NULL.
Str damaged_copy(Arena *arena, Dice *dice, Str bytes, const char *alphabet);
