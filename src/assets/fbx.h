// FBX 6 and 7, text or binary: first a tree of records, and then a graph of the objects that they describe.
#pragma once

#include "assets/model.h"

enum { FBX_VERSION_7 = 7000 };

// Its values are kept apart by kind.
typedef struct FbxRecord {
    Str name;
    size_t offset;
    StrList texts;
    LIST(double) numbers;
    uint64_t ids[2]; // the first numbers again, with all the digits that the ids of version 7 need
    struct FbxPackedArray *packed;
    LIST(struct FbxRecord *) children;
} FbxRecord;

// The root's children are the file's top records. False after a diagnostic.
bool fbx_parse(Model *model, FbxRecord *root, uint32_t *version);

// These give an empty record, text or the fallback for what is not there.
const FbxRecord *fbx_child(const FbxRecord *record, const char *name);
// A child whose numbers may be an array, which is unpacked when it is first asked for.
const FbxRecord *fbx_array(Model *model, const FbxRecord *record, const char *name);
const FbxRecord *fbx_property(const FbxRecord *object, const char *name);
Str fbx_text(const FbxRecord *record, size_t index);
double fbx_number(const FbxRecord *record, size_t index, double fallback);
// Three numbers, from the one at `first`.
Vec3 fbx_vector(const FbxRecord *record, size_t first, double fallback);

typedef struct FbxObject FbxObject;

typedef struct FbxLink {
    FbxObject *object;
    Str property; // that it is plugged into, if any
} FbxLink;

// What places a node, in the order of FBX's formula.
typedef struct FbxTransform {
    Vec3 translation, rotation, scaling; // these three can be animated
    Vec3 rotation_offset, rotation_pivot, scaling_offset, scaling_pivot;
    Mat4 before, after; // the rotation
    const char *order;  // of the axes, as they are turned about
} FbxTransform;

struct FbxObject {
    const FbxRecord *record;
    Str name;
    LIST(FbxLink) inputs; // the objects that are connected to it, but for a node's children
    // Of a node.
    FbxObject *parent;
    LIST(FbxObject *) children;
    bool is_placed;
    FbxTransform transform;
    const ModelNode *node;
    const FbxObject *geometry; // that holds its polygons, if it has any
    ModelMesh *mesh;
    // Of a material.
    ModelMaterial *material;
    // Of a node of curves.
    bool is_in_take;
};

typedef LIST(FbxObject *) FbxObjects;

// As in Unity, a node stands at its pivot.
Pose fbx_pose(const FbxObject *node, const FbxTransform *transform);
// Those of its inputs whose record has that name and, unless that is NULL, that type.
FbxObjects fbx_inputs(Model *model, const FbxObject *object, const char *kind, const char *type);

// By the slots that its polygons name. The last one is for polygons that name none of the others.
ModelMaterials fbx_read_materials(Model *model, const FbxObject *node, const ModelMaterial *unnamed);
size_t fbx_triangle_count(Model *model, const FbxRecord *geometry);
// Adds the polygons of a record that has `Vertices`.
void fbx_read_geometry(Model *model, const FbxRecord *geometry, ModelMaterials materials, ModelMesh *mesh);
// Adds the bones and blend shapes of the object that holds the polygons.
void fbx_read_deformers(Model *model, const FbxObject *node, const FbxObject *geometry, ModelMesh *mesh);
// Offers the model an AnimationStack.
void fbx_read_take(Model *model, const FbxRecord *settings, const FbxObject *stack, FbxObjects nodes);
