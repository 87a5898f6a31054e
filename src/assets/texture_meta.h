// The settings of Unity's TextureImporter, from Unity 4 on, as they stand in a `.meta` file.
#pragma once

#include "assets/texture_import.h"
#include "assets/unity_file.h"

// `importer` may be NULL, for a picture without a `.meta`. Sets the filter, wrap and anisotropy of `use`.
PictureSettings texture_meta_read(const UnityValue *importer, TextureUse *use);
// The same three from a serialized texture.
void texture_sampling_read(const UnityValue *texture, TextureUse *use);
// Tells of the settings that `settings` cannot follow.
void texture_meta_report_unapplied(const UnityValue *importer, const PictureSettings *settings, Diags *diags);
