// What cameras draw. One of Unity's renderers is an object for each of its materials.
#pragma once

#include "scene/material.h"
#include "scene/skin.h"

typedef enum Casting { CASTS_SHADOWS, CASTS_NONE, CASTS_TWO_SIDED, CASTS_AND_IS_UNSEEN } Casting;
typedef enum Reflecting { REFLECTS_PROBES, REFLECTS_SKY, REFLECTS_PROBES_AND_SKY, REFLECTS_ONE_PROBE } Reflecting;

enum { MOST_LOD_LEVELS = 8 };

typedef struct LodGroup {
    const Node *node; // or NULL, for a centre and a size in world space
    Vec3 center;
    float size;
    uint32_t level_count;
    float heights[MOST_LOD_LEVELS]; // the share of the picture's height below which each level gives way
} LodGroup;

// Zero is the default, but for the first three members.
typedef struct Object {
    const Mesh *mesh;
    const Material *material;
    Mat4 to_world;
    const Node *node;  // if it has one, that sets `to_world`
    Sheet *properties; // a MaterialPropertyBlock, or NULL
    bool is_disabled;
    bool keeps_matrix; // though it has a node
    bool is_static;    // it never moves: it may be batched, and baked probes see it
    bool ignores_shadows, ignores_light_probes;
    uint8_t casting;    // a Casting
    uint8_t reflecting; // a Reflecting
    uint8_t lod_levels; // a bit for each level of `lod_group` that shows it
    int32_t sorting;    // 65536 times the sorting layer's rank, plus the order in the layer
    const LodGroup *lod_group;
    const Node *probe_anchor; // where probes are read; NULL for the centre of its bounds
    uint32_t lightmap;        // counted from 1
    Vec4 lightmap_placement;  // unity_LightmapST
    const Skin *skin;         // if it has one, that sets `to_world`, and `mesh` is a part of its mesh
} Object;

// Sorting scatters objects over more memory than the cache holds, so a loop over them asks for each this far ahead.
enum { OBJECTS_FETCHED_AHEAD = 8 };

// GCC drops a call that only prefetches, unless it is inlined first.
__attribute__((always_inline)) static inline void object_prefetch(const Object *object) {
    for (size_t offset = 0; offset < sizeof *object + 63; offset += 64)
        __builtin_prefetch((const char *)object + MIN(offset, sizeof *object - 1));
}

static inline bool object_is_shown(const Object *object) {
    return !object->is_disabled && node_is_shown(object->node);
}

static inline Bounds object_bounds(const Object *object) {
    return bounds_transform(&object->mesh->bounds, &object->to_world);
}

// Draws its material again over every object in its frustum.
typedef struct Projector {
    const Material *material;
    const Node *node; // if it has one, that sets the position and the rotation
    bool is_disabled;
    Vec3 position, rotation;
    float field_of_view, orthographic_size, aspect, near, far; // as a camera's
    uint32_t ignored_layers;
} Projector;

#define DEFAULT_PROJECTOR ((Projector){.field_of_view = 60, .aspect = 1, .near = 0.1f, .far = 100})
