// The meshes that Unity's files refer to. One thread at a time may call these, and all return NULL after a diagnostic.
#pragma once

#include "assets/unity_assets.h"

// Whether the name ends as the models that Unity imports do.
bool path_is_model(Str path);
// Takes "#Name" off the end of a path, and gives the name; empty if there is none.
Str take_name_in_file(Str *path);
// A Mesh that stands in `file`.
const Mesh *assets_object_mesh(Assets *assets, const UnityFile *file, const UnityObject *object, Diags *diags);
// A model's mesh by a file ID of the old kind or the new, a serialized one or a built-in one. `wanted` says who wants
// it, as for assets_resolve.
const Mesh *assets_unity_mesh(Assets *assets, UnityAsset asset, const char *wanted, Diags *diags);
// Adds a model's material to the scene. unity_material_load passes those on to this.
Material *assets_model_material(Scene *scene, Assets *assets, UnityAsset asset, Diags *diags);
// A whole model or a serialized file's first mesh; or with "#Name" after the path, the mesh of that name.
const Mesh *assets_file_mesh(Assets *assets, AssetName name, Diags *diags);

// In bytes, of each use of the mesh as a skin, for LIMIT_RENDERER_MEBIBYTES.
size_t cost_of_skin(const Mesh *mesh);

// Assets that will soon be asked for; zero is none.
typedef struct ModelWishes {
    StrList guids;
    Map seen;
} ModelWishes;

void model_wishes_add(Arena *arena, ModelWishes *wishes, const UnityValue *reference);
// Imports those that are models ahead of their use, on all threads. It reports nothing.
void assets_import_models(Assets *assets, const ModelWishes *wishes);
