// The meshes of batches: several objects' vertices, in world space.
#pragma once

#include "pipeline/resources.h"
#include "scene/object.h"

typedef LIST(const Object *) ObjectList;

typedef struct JoinedMesh JoinedMesh;

// Start one by setting the first member.
typedef struct JoinedMeshes {
    Resources *resources;
    LIST(JoinedMesh *) held; // the static ones
    Map by_content;          // of one frame
    Arena *frame_arena;
    size_t vertex_count; // that this frame has asked for
} JoinedMeshes;

// The objects' meshes have triangles, and the same attributes. A static one has the lightmaps' placements in its second
// uv set, and is kept for as long as every frame asks for it. NULL once the frame has too many vertices in such meshes.
const DrawnMesh *joined_meshes_get(JoinedMeshes *meshes, ObjectList objects, bool is_static);
void joined_meshes_begin_frame(JoinedMeshes *meshes, Arena *frame_arena);
