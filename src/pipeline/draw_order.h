// The order that Unity draws objects in.
#pragma once

#include "pipeline/built_ins.h"

enum { LAST_OPAQUE_QUEUE = 2500 };

typedef struct QueuedObject {
    uint64_t key;
    const Object *object;
    struct MaterialUse *use;
    struct Batch *batch; // that it leads, or NULL
    int queue;
} QueuedObject;

typedef LIST(QueuedObject) DrawOrder;

// Orders by queue; then front to back in an opaque queue, and back to front in a transparent one.
uint64_t draw_order_key(const FrameUniforms *frame, int queue, Vec3 center);
// In linear time. The opaque queues come first, then sorting layers count, and then the keys, which are spent.
// Objects that tie keep their order.
void draw_order_sort(Arena *arena, DrawOrder *order);
// Of a sorted order, where they come first.
size_t draw_order_count_opaque(const DrawOrder *order);

// For a loop that has come to `index`.
__attribute__((always_inline)) static inline void draw_order_prefetch(const DrawOrder *order, size_t index) {
    object_prefetch(order->items[MIN(index + 2 * (size_t)OBJECTS_FETCHED_AHEAD, order->count - 1)].object);
    const Node *node = order->items[MIN(index + OBJECTS_FETCHED_AHEAD, order->count - 1)].object->node;
    if (node) __builtin_prefetch(&node->layer);
}
