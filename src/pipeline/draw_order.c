#include "pipeline/draw_order.h"

enum { QUEUE_SHIFT = 32, KEY_BYTES = 6 };

// Grows with the distance from a perspective camera, or from an orthographic one's plane.
static float distance_of(const FrameUniforms *frame, Vec3 center) {
    Vec3 offset = vec3_subtract(center, vec4_xyz(frame->camera_position));
    return vec3_dot(offset, frame->ortho_params.w != 0 ? vec4_xyz(frame->world_to_camera.rows[2]) : offset);
}

uint64_t draw_order_key(const FrameUniforms *frame, int queue, Vec3 center) {
    float distance = distance_of(frame, center);
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    // These bits order as the floats do.
    bits = distance < 0 ? ~bits : bits | 1u << 31;
    return (uint64_t)CLAMP(queue, 0, UINT16_MAX) << QUEUE_SHIFT | (queue > LAST_OPAQUE_QUEUE ? ~bits : bits);
}

size_t draw_order_count_opaque(const DrawOrder *order) {
    size_t count = order->count;
    while (count && order->items[count - 1].queue > LAST_OPAQUE_QUEUE)
        count--;
    return count;
}

// A radix sort, from the lowest byte up.
static void sort_by_key(Arena *arena, DrawOrder *order) {
    QueuedObject *from = order->items, *to = arena_buffer(arena, order->count, sizeof *to);
    for (unsigned shift = 0; order->count && shift < KEY_BYTES * 8; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < order->count; i++)
            starts[(from[i].key >> shift & 255) + 1]++;
        if (starts[(from[0].key >> shift & 255) + 1] == order->count) continue;
        for (size_t byte = 1; byte < 256; byte++)
            starts[byte] += starts[byte - 1];
        for (size_t i = 0; i < order->count; i++)
            to[starts[from[i].key >> shift & 255]++] = from[i];
        QueuedObject *sorted = to;
        to = from;
        from = sorted;
    }
    *order = (DrawOrder){from, order->count, order->count};
}

void draw_order_sort(Arena *arena, DrawOrder *order) {
    bool has_layers = false;
    for (size_t i = 0; i < order->count; i++)
        has_layers |= order->items[i].object->sorting != 0;
    sort_by_key(arena, order);
    if (!has_layers) return;
    for (QueuedObject *queued = order->items; queued < order->items + order->count; queued++)
        queued->key = (uint64_t)(queued->queue > LAST_OPAQUE_QUEUE) << QUEUE_SHIFT |
                      ((uint32_t)queued->object->sorting ^ 1u << 31);
    sort_by_key(arena, order);
}
