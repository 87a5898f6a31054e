// Materials from Unity's files. Their textures' texels arrive with assets_finish.
#pragma once

#include "assets/unity_assets.h"

// Whether the name ends as a file does whose main object is a material.
bool path_is_material(Str path);

// Adds a material to the scene, of its own even if the asset was loaded before. A `file_id` of 0 means the file's
// first, and an empty `name` the one that it was saved with. NULL after a diagnostic; one whose shader is missing or
// faulty is still returned, and draws magenta.
Material *unity_material_load(Scene *scene, Assets *assets, UnityAsset asset, Str name, Diags *diags);
// The same, unless the scene already has that material.
const Material *unity_material_find_or_load(Scene *scene, Assets *assets, UnityAsset asset, Diags *diags);
// A file or one of Unity's own. NULL after a diagnostic.
const Shader *assets_unity_shader(Assets *assets, UnityAsset asset, Diags *diags);
// Of the project's shader and textures that a material's file names, each once. Any thread may call this.
StrList unity_material_guids(Arena *arena, const Source *source);

// What reading and writing share.
enum { OVERRIDES_QUEUE = 1 << 4 }; // in m_ModifiedSerializedProperties
// The field of m_SavedProperties that holds the property's kind of value.
const char *unity_material_table(const Property *property);
// Names with spaces between them, or a list of names.
StrList unity_names(Arena *arena, const UnityValue *value);
