// Makes a scene of any file that can be drawn.
#pragma once

#include "assets/assets.h"

typedef struct InputOptions {
    Str mesh;               // for a shader or a material; empty for the one that it asks for
    uint32_t width, height; // 0 for the input's own
    bool is_unity_preview;
    bool is_one_of_many; // that share the assets, so it may not change what a shader's name means
    bool runs_scripts;   // as Assets has it
} InputOptions;

// False, after a diagnostic, where there is nothing to draw.
bool input_load(Scene *scene, Assets *assets, Str path, const InputOptions *options, Diags *diags);
