// The hierarchy: Unity's game objects, each placed relative to its parent. Cameras, lights and objects hang on nodes.
#pragma once

#include "base/str.h"
#include "scene/geometry.h"

enum { LAYER_COUNT = 32 };

typedef struct Node {
    Str name, tag;
    struct Node *parent; // NULL at the top; never a loop
    Vec3 position, scale;
    Quaternion rotation;
    bool is_active;
    uint8_t layer;
    // These follow from the above and from the parent's, as of the last nodes_place.
    bool is_placed;
    bool is_shown; // it and all its parents are active
    Mat4 to_world;
    Quaternion world_rotation;
} Node;

typedef LIST(Node *) NodeList;

// In linear time, whatever their order and depth.
void nodes_place(Arena *scratch, NodeList nodes);

static inline Vec3 node_world_position(const Node *node) {
    return mat4_point(&node->to_world, (Vec3){0});
}

// A component without a node is on the first layer, and always shown.
static inline bool node_is_shown(const Node *node) {
    return !node || node->is_shown;
}

static inline uint32_t node_layer_bit(const Node *node) {
    return 1u << (node ? node->layer : 0);
}
