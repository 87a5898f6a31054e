// What a model's file holds, whatever its format: nodes and loose triangles, in the file's own right-handed space and
// units. A reader fills one in, and model_import.h makes of it what Unity would.
#pragma once

#include "base/diag.h"
#include "base/files.h"
#include "scene/mesh.h"

typedef struct Pose {
    Vec3 position;
    Quaternion rotation;
    Vec3 scale;
} Pose;

#define REST_POSE ((Pose){.rotation.w = 1, .scale = {1, 1, 1}})

// Shear is lost, and a mirror becomes a negative x.
Pose pose_from_matrix(const Mat4 *matrix);

// The same turn, on the side of `other`, so that a mix of the two goes the short way.
static inline Quaternion quaternion_near(Quaternion turn, Quaternion other) {
    bool is_near = turn.x * other.x + turn.y * other.y + turn.z * other.z + turn.w * other.w >= 0;
    return is_near ? turn : (Quaternion){-turn.x, -turn.y, -turn.z, -turn.w};
}

static inline Mat4 pose_matrix(Pose pose) {
    return mat4_pose(pose.position, pose.rotation, pose.scale);
}

typedef struct ModelNode {
    Str name;
    const struct ModelNode *parent; // NULL at the top
    Pose pose;                      // of its pivot, from its parent's
    size_t index;
    Mat4 to_model;
    bool is_hidden;
} ModelNode;

typedef enum ModelMap { MAP_COLOR, MAP_NORMALS, MAP_EMISSION, MAP_COUNT } ModelMap;

typedef struct ModelPicture {
    Str path;  // as the file spells it
    Str bytes; // if the file holds the picture itself; in the source or in `lasting`
} ModelPicture;

typedef struct ModelMaterial {
    Str name;
    Vec4 color;
    Vec3 emission;
    float smoothness, metallic;
    float cutoff; // of an alpha test, or 0
    bool is_transparent;
    bool is_missing;  // from an OBJ's library; Unity then names it after each mesh that uses it
    bool is_physical; // its colours are linear factors of its maps, as in glTF
    ModelPicture maps[MAP_COUNT];
} ModelMaterial;

typedef LIST(const ModelMaterial *) ModelMaterials;

typedef struct ModelBone {
    const ModelNode *node;
    Mat4 bind_pose; // from the pivot of the mesh's node to the bone's
} ModelBone;

typedef struct ModelShape {
    Str name;
    float weight;
    LIST(ShapeFrame) frames; // whose vertices are the mesh's points
} ModelShape;

typedef struct ModelMesh {
    const ModelNode *node; // that gives it its name
    Mat4 to_pivot;         // what Unity bakes into the vertices
    CornerList corners;
    ModelMaterials materials; // one for each triangle
    size_t expected_triangles;
    uint32_t more_uv_sets;
    bool has_colors;
    size_t point_count;   // that the corners' `point` is below
    BoneWeights *weights; // for each point, not yet adding up to 1; NULL without bones
    LIST(ModelBone) bones;
    LIST(ModelShape) shapes;
} ModelMesh;

typedef struct ModelTrack {
    const ModelNode *node;
    Pose *poses; // one for each frame
} ModelTrack;

// One of the file's animations, which is read only if it is wanted.
typedef struct ModelTake {
    bool is_wanted;
    Str name;                       // empty for the first
    double first_frame, last_frame; // equal for all of it
    // The reader sets the rest.
    StrList names; // of all the takes
    double start, rate;
    size_t frame_count; // 0 if it was not found
    LIST(ModelTrack) tracks;
} ModelTake;

static inline double model_take_time(const ModelTake *take, size_t frame) {
    return take->start + (double)frame / take->rate;
}

// Start one by setting the first six members.
typedef struct Model {
    Arena *arena;
    Files *files;
    const Source *source;
    Diags *diags;          // its faults have no place, unless they are on a line of its file
    Arena *lasting;        // outlives `arena`
    size_t allowed_excess; // of numbers, over what the size of its files accounts for
    bool has_failed;
    float unit;      // in metres
    Mat4 axes;       // turns the file's own up to +y
    bool keeps_root; // even where it has one node at the top
    size_t triangle_count, number_count;
    Map neighbours; // the other files that it has read
    size_t neighbour_bytes;
    LIST(ModelNode *) nodes; // each after its parent
    LIST(ModelMesh *) meshes;
    ModelTake take;
} Model;

// Only a model's first fault is reported. These return false.
bool model_refuse(Model *model, DiagCode code, const char *format, ...) PRINTF_LIKE(3, 4);
bool model_fail_at(Model *model, size_t offset, const char *cause);
bool model_refuse_depth(Model *model);
// Counts numbers that are unpacked or used again, so that a small file cannot become a huge one. False past the limit.
bool model_spend(Model *model, size_t number_count);
// A reader announces the triangles of all meshes before it adds any, so that too many take no memory. False past a
// limit.
bool model_expect_triangles(Model *model, ModelMesh *mesh, size_t count);
// What it has cost so far, less what the size of its files accounts for.
size_t model_excess(const Model *model);

ModelNode *model_add_node(Model *model, Str name, const ModelNode *parent, Pose pose);
ModelMesh *model_add_mesh(Model *model, const ModelNode *node);
ModelMaterial *model_add_material(Model *model, Str name);
static inline Vec4 model_tangent(Vec3 normal, Vec3 tangent, Vec3 bitangent) {
    return vec4_from(tangent, vec3_dot(vec3_cross(normal, tangent), bitangent) < 0 ? -1 : 1);
}

// The polygon may be concave. One of fewer than three corners adds nothing.
void model_add_polygon(Model *model, ModelMesh *mesh, CornerList polygon, const ModelMaterial *material);
// A point keeps its four heaviest bones.
void model_add_weight(Model *model, ModelMesh *mesh, size_t point, size_t bone, float weight);

// A reader offers each take. For the one that is accepted it gives the times, in seconds, and then fills in a track for
// each node that moves, unless that is NULL.
bool model_offer_take(Model *model, Str name);
void model_time_take(Model *model, double start, double stop, double rate);
Pose *model_add_track(Model *model, const ModelNode *node);

// The path of a file that the model names; empty unless it would lie in the model's folder or under it.
Str model_neighbour_path(Arena *arena, Str model_path, Str name);
// By a URI. NULL after a diagnostic.
const Source *model_read_neighbour(Model *model, Str name);
Str without_percent_escapes(Arena *arena, Str uri);

bool model_read_obj(Model *model);
bool model_read_fbx(Model *model);
bool model_read_gltf(Model *model);
// For a file that has been checked. `format` is its usual ending, without the dot.
bool model_read_with_assimp(Model *model, const char *format);
