// Unity's SkinnedMeshRenderer: a mesh that bones and blend shapes move. Its objects draw the parts of `mesh`.
#pragma once

#include "scene/mesh.h"
#include "scene/node.h"

typedef struct SkinPose SkinPose;

typedef struct Skin {
    const Mesh *rest;
    const Node *node;          // the renderer's own
    const Node **bones;        // rest->bone_count of them. While all are NULL, the mesh is drawn without bones
    float *shape_weights;      // rest->shape_count of them; 100 is the whole shape
    const Node *root_bone;     // or NULL for `node`
    Bounds bounds;             // in the root bone's space; zero for those of the posed vertices
    uint32_t bones_per_vertex; // 1 to 4

    // These follow from the above, as of the last skin_pose.
    Mesh mesh;
    Mat4 to_world; // with bones, the root bone's position and rotation: its scale is in the vertices
    SkinPose *pose;
} Skin;

// Without bones, and with every weight 0.
Skin *skin_create(Arena *arena, const Mesh *rest, const Node *node);
// Follows nodes that have been placed. The mesh's revision counts up only if its vertices change.
void skin_pose(Skin *skin);
// The weight of the blend shape of that name; NULL if there is none.
float *skin_shape_weight(const Skin *skin, Str name);
