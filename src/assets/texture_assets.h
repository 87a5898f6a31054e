// The textures that scenes and Unity's files name. One thread at a time may call these.
// A texture is NULL after a diagnostic. A picture's texels arrive with assets_finish, unless that reports a fault.
#pragma once

#include "assets/assets.h"
#include "assets/texture_import.h"
#include "assets/unity_file.h"

struct NamedCustomTexture {
    TextureUse use;
    const Source *source;
    const UnityValue *fields;
};

// Whether the name ends as the pictures that Unity imports do.
bool path_is_picture(Str path);
// What the `.meta` beside a picture says, if there is one. Sets the filter, wrap and anisotropy of `use`.
PictureSettings assets_picture_settings(Assets *assets, AssetName name, Diags *diags, TextureUse *use);
// A picture for each layer, or one that holds them all.
const Texture *assets_texture(Assets *assets, const AssetName *names, size_t count, const PictureSettings *settings,
                              Diags *diags);
// Both of those in one.
TextureUse assets_picture_texture(Assets *assets, AssetName name, Diags *diags);
// The one picture that a texture was imported from; empty for any other texture.
Str assets_picture_path(const Assets *assets, const Texture *texture);
// A Texture2D, Texture3D, Texture2DArray, Cubemap, CubemapArray or RenderTexture that stands in `file`.
TextureUse assets_object_texture(Assets *assets, const UnityFile *file, const UnityObject *object, Diags *diags);
