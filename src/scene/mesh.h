// Meshes. A triangle's front is where its corners run clockwise.
#pragma once

#include "base/str.h"
#include "scene/geometry.h"

enum { MESH_UV_SETS = 8 };

typedef enum Faces { FACES_TRIANGLES, FACES_LINES, FACES_POINTS, FACES_QUADS } Faces;

static inline size_t indices_of_face(Faces faces) {
    return faces == FACES_QUADS ? 4 : 3 - (size_t)faces;
}

enum { BONES_PER_VERTEX = 4 };

// The heaviest comes first, and they add up to 1. Every index is below the mesh's count of bones.
typedef struct BoneWeights {
    float weights[BONES_PER_VERTEX];
    uint32_t bones[BONES_PER_VERTEX];
} BoneWeights;

// Keeps the heaviest.
void bone_weights_add(BoneWeights *weights, uint32_t bone, float weight);
// As in Unity, a vertex without any weight follows the first bone.
BoneWeights bone_weights_normalize(BoneWeights weights);

// What a blend shape adds to one vertex.
typedef struct ShapeOffset {
    uint32_t vertex;
    Vec3 position, normal, tangent;
} ShapeOffset;

typedef struct ShapeFrame {
    float weight; // at which the shape looks like this
    const ShapeOffset *offsets;
    size_t offset_count;
} ShapeFrame;

typedef struct BlendShape {
    Str name;
    const ShapeFrame *frames; // by rising weight
    size_t frame_count;
} BlendShape;

typedef struct Mesh {
    uint32_t vertex_count;
    const Vec3 *positions, *normals;
    const Vec4 *tangents;               // the bitangent is w * cross(normal, tangent)
    const Vec4 *colors;                 // or NULL
    const Vec2 *uvs[MESH_UV_SETS];      // NULL for a set that it lacks, but never the first
    const Vec4 *wide_uvs[MESH_UV_SETS]; // beside `uvs`, for a set that has more than two components
    const uint32_t *indices;
    size_t index_count;
    Bounds bounds;
    const struct Mesh *parts; // its sub-meshes, if it has several: they share its vertices and bounds
    size_t part_count;
    Faces faces;
    uint32_t revision;       // whoever changes a mesh counts this up, in its parts too
    bool lacks_lightmap_uvs; // in Unity it has a second uv set for them, which only Unity can lay out
    // Only a Skin heeds these.
    const BoneWeights *bone_weights; // for each vertex, if it has bones
    const Mat4 *bind_poses;          // from the mesh's space to each bone's
    const BlendShape *shapes;
    size_t bone_count, shape_count;
} Mesh;

// What a mesh that has none is given.
#define MISSING_NORMAL ((Vec3){0, 0, 1})
#define MISSING_TANGENT ((Vec4){1, 0, 0, 1})

// What a renderer's material of that index draws. As in Unity, those past the last sub-mesh draw it again.
static inline const Mesh *mesh_part(const Mesh *mesh, size_t index) {
    return mesh->part_count ? &mesh->parts[MIN(index, mesh->part_count - 1)] : mesh;
}

// A corner of a triangle. A normal or a tangent of zero asks for one to be computed.
typedef struct Corner {
    Vec3 position, normal;
    Vec2 uv;
    Vec4 tangent, color;
    uint32_t point; // corners whose points differ stay apart, as bones or blend shapes may part them
    Vec2 more_uvs[MESH_UV_SETS - 1];
} Corner;

typedef LIST(Corner) CornerList;

typedef LIST(size_t) SizeList;

// Faces that meet at up to `degrees` share their computed normals.
typedef struct Smoothing {
    float degrees;
    bool weighs_area, weighs_angle;
} Smoothing;

#define DEFAULT_SMOOTHING ((Smoothing){60, true, true})

typedef struct MeshRecipe {
    CornerList corners; // three for each triangle
    bool has_colors;
    uint32_t more_uv_sets;
    Smoothing smoothing;
    SizeList part_sizes;     // the corners of each sub-mesh
    const uint32_t **points; // if not NULL, is given the point of each vertex
} MeshRecipe;

Bounds bounds_of_points(const Vec3 *points, size_t count);
// Works out the bounds and the sub-meshes of a mesh whose vertices and indices are set.
void mesh_finish(Arena *arena, Mesh *mesh, SizeList part_sizes);
// These change the corners, and make one vertex of those that are equal.
Mesh mesh_from_recipe(Arena *arena, const MeshRecipe *recipe);
Mesh mesh_from_corners(Arena *arena, CornerList corners, bool has_colors);

// The names are "quad", "plane", "cube", "sphere", "capsule" and "cylinder". False for any other.
bool mesh_primitive(Arena *arena, Str name, Mesh *mesh);
void mesh_suggest_primitive(Suggestion *suggestion);
