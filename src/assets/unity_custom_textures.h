// The materials and zones of Unity's Custom Render Textures, which may name each other and themselves.
#pragma once

#include "assets/assets.h"

// Adds to the scene those that have been named since the last call, and all that their materials name in turn.
void unity_custom_textures_load(Scene *scene, Assets *assets, Diags *diags);
