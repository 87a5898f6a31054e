// A model's file as the prefab that Unity's importer makes of it. One thread at a time may call these.
#pragma once

#include "assets/unity_assets.h"

// As if Unity had saved it as a .prefab, under the file IDs that scenes know its objects by: GameObject, Transform,
// MeshFilter, MeshRenderer and SkinnedMeshRenderer, each with the fields that a scene's reader heeds. The source has
// the model's path, so assets_resolve, assets_unity_mesh and unity_material_load follow its references as any others.
// Each model is converted once. NULL after a diagnostic.
const UnityFile *assets_model_prefab(Assets *assets, AssetName name, Diags *diags);

// What a model added to its scene: a run of the nodes, of which the first is its root, and a run of the objects.
typedef struct ModelInstance {
    Node *root; // NULL after a diagnostic
    size_t first_node, node_count;
    size_t first_object, object_count; // one for each sub-mesh of each renderer
    size_t first_skin, skin_count;
    const Source *source;
} ModelInstance;

// Adds the model's hierarchy under `parent`, which may be NULL, with `material` on every part. If that is NULL, they
// get the materials that Unity would give them, which the instances of one model share.
ModelInstance scene_add_model(Scene *scene, Assets *assets, AssetName name, Node *parent, const Material *material,
                              Diags *diags);
// Plays a clip on it again and again: one of the model's own by name, or "Other.fbx#Name", or the first of "Other.fbx".
void scene_animate_model(Scene *scene, Assets *assets, const ModelInstance *instance, AssetName clip_name,
                         Diags *diags);
