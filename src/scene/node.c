#include "scene/node.h"

static void place_under_parent(Node *node) {
    const Node *parent = node->parent;
    Mat4 local = mat4_pose(node->position, node->rotation, node->scale);
    node->to_world = parent ? mat4_multiply(&parent->to_world, &local) : local;
    node->world_rotation = parent ? quaternion_multiply(parent->world_rotation, node->rotation) : node->rotation;
    node->is_shown = node->is_active && node_is_shown(parent);
}

void nodes_place(Arena *scratch, NodeList nodes) {
    for (size_t i = 0; i < nodes.count; i++)
        nodes.items[i]->is_placed = false;
    NodeList chain = {0};
    for (size_t i = 0; i < nodes.count; i++) {
        for (Node *node = nodes.items[i]; node && !node->is_placed; node = node->parent) {
            node->is_placed = true;
            PUSH(scratch, chain, node);
        }
        while (chain.count)
            place_under_parent(chain.items[--chain.count]);
    }
}
