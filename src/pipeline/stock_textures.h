// The textures that the pipeline brings itself.
#pragma once

#include "pipeline/resources.h"

TextureBinding stock_binding(Resources *resources, StockTexture which);
// What a texture property holds until it is given a texture: "white", "bump" and so on.
const Texture *default_texture(Str name, TextureShape shape);
const Texture *black_cube_texture(void);
