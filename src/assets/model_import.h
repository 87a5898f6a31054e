// A model as Unity imports it with the settings of its `.meta`: meshes, a hierarchy and materials, each with its file
// ID.
#pragma once

#include "assets/model.h"
#include "assets/unity_assets.h"

// These have the numbers of a `.meta`.
typedef enum Vectors { VECTORS_IMPORTED, VECTORS_COMPUTED, VECTORS_NONE } Vectors;

typedef struct ModelSettings {
    const UnityValue *importer;
    float scale;
    bool uses_file_scale, swaps_uvs, bakes_axes;
    bool has_bones, has_shapes, has_visibility, keeps_root, has_short_indices, makes_lightmap_uvs;
    Vectors normals, tangents, shape_normals;
    Smoothing smoothing;
} ModelSettings;

// From the file's space to Unity's, for what hangs under a node: x is mirrored, and the scale applied.
Mat4 model_to_unity(const Model *model, const ModelSettings *settings);

// With the winding reversed. Each material gets a sub-mesh, in the order of first use, and `materials` lists them.
Mesh model_import_mesh(Arena *arena, Model *model, const ModelSettings *settings, const ModelMesh *source,
                       ModelMaterials *materials);
// All the meshes as one, each where its node puts it.
Mesh model_import_whole(Arena *arena, const Model *model, const ModelSettings *settings);
// Gives the mesh its bones and blend shapes. `points` has the source's point for each vertex.
void model_import_deformers(Arena *arena, Model *model, const ModelSettings *settings, const ModelMesh *source,
                            const uint32_t *points, Mesh *mesh);

typedef struct ImportedMaterial {
    ModelMaterial described;
    int64_t file_id;
} ImportedMaterial;

typedef struct ImportedNode {
    Str name;
    size_t parent; // the root is first, and its own parent
    Pose pose;
    int64_t game_object_id, transform_id, filter_id, renderer_id, mesh_id;
    const Mesh *mesh; // NULL where it has no renderer
    Str mesh_name;
    LIST(ImportedMaterial *) materials;
    bool is_hidden, is_skinned;
    size_t *bones; // a node for each of the mesh's
    size_t root_bone;
    float *shape_weights;
    uint8_t lod_levels; // as an Object's
} ImportedNode;

typedef struct ImportedModel {
    const Source *source;
    const UnityValue *importer;
    LIST(ImportedNode) nodes; // each after its parent
    LIST(ImportedMaterial *) materials;
    LodGroup lod_group; // on the root, if it has levels
    int64_t lod_group_id;
    Map meshes_by_id, materials_by_id; // by file_id_key
    Map meshes_by_name;
    Map remaps;              // from a material's name to the reference that the `.meta` puts in its place
    const UnityFile *prefab; // once it has been asked for
} ImportedModel;

// Otherwise the one node at the model's top is the prefab's root.
bool model_adds_root(const Model *model, const ModelSettings *settings);
// A pose of the node, as its game object has it.
Pose model_import_pose(const Model *model, const ModelSettings *settings, const ModelNode *node, Pose pose);
// NULL after a diagnostic.
ImportedModel *model_import(Arena *arena, Model *model, const ModelSettings *settings);
void model_assign_file_ids(Arena *arena, ImportedModel *model);

typedef void *ModelImport(Arena *arena, Model *model, const ModelSettings *settings);

// Reads the model, and keeps what `import` makes of it under `kind`. These two give NULL after a diagnostic.
void *assets_import_once(Assets *assets, AssetName name, const char *kind, ModelTake take, ModelImport *import,
                         Diags *diags);
ImportedModel *assets_model(Assets *assets, AssetName name, Diags *diags);

// What stands in for a model's material: a reference, a `.mat` file without a `.meta`, or neither for the model's own.
typedef struct MaterialChoice {
    UnityReference reference;
    Str path;
} MaterialChoice;

MaterialChoice model_choose_material(Assets *assets, const ImportedModel *model, const ImportedMaterial *material);
// Adds the chosen one to the scene. NULL after a diagnostic.
Material *model_load_material(Scene *scene, Assets *assets, const ImportedModel *model,
                              const ImportedMaterial *material, Diags *diags);
