// Cuts polygons into triangles: as a fan where that will do, and else one ear after another.
#include "assets/model.h"

#include "base/limits.h"

// The corners of a polygon that have not been cut off yet.
typedef struct Ring {
    const Corner *corners;
    Vec3 normal;
    uint16_t next[LIMIT_CONCAVE_CORNERS];
} Ring;

static Vec3 polygon_normal(CornerList polygon) {
    Vec3 sum = {0}, first = polygon.items[0].position;
    for (size_t i = 2; i < polygon.count; i++)
        sum = vec3_add(sum, vec3_cross(vec3_subtract(polygon.items[i - 1].position, first),
                                       vec3_subtract(polygon.items[i].position, first)));
    return sum;
}

// Above zero where the way through the three corners turns as the polygon does.
static float turn(const Ring *ring, size_t a, size_t b, size_t c) {
    Vec3 from = ring->corners[a].position;
    return vec3_dot(ring->normal, vec3_cross(vec3_subtract(ring->corners[b].position, from),
                                             vec3_subtract(ring->corners[c].position, from)));
}

static bool is_fan(const Ring *ring, size_t count) {
    for (size_t i = 2; i < count; i++)
        if (turn(ring, 0, i - 1, i) < 0) return false;
    return true;
}

static bool is_ear(const Ring *ring, size_t a, size_t b, size_t c) {
    if (turn(ring, a, b, c) < 0) return false;
    for (size_t i = ring->next[c]; i != a; i = ring->next[i])
        if (turn(ring, a, b, i) > 0 && turn(ring, b, c, i) > 0 && turn(ring, c, a, i) >= 0) return false;
    return true;
}

static void add_triangle(Model *model, ModelMesh *mesh, const Ring *ring, size_t a, size_t b, size_t c) {
    PUSH(model->arena, mesh->corners, ring->corners[a]);
    PUSH(model->arena, mesh->corners, ring->corners[b]);
    PUSH(model->arena, mesh->corners, ring->corners[c]);
}

// A polygon that crosses itself may have no ear, so after enough misses any corner is cut off.
static void cut_ears(Model *model, ModelMesh *mesh, Ring *ring, size_t count) {
    enum { MISSES_PER_CORNER = 16, TESTS_PER_NUMBER = 4 };
    for (size_t i = 0; i < count; i++)
        ring->next[i] = (i + 1) % count;
    for (size_t a = 0, misses_left = MISSES_PER_CORNER * count;
         count >= 3 && model_spend(model, count / TESTS_PER_NUMBER);) {
        size_t b = ring->next[a], c = ring->next[b];
        if (count > 3 && misses_left && !is_ear(ring, a, b, c)) {
            misses_left--;
            a = b;
            continue;
        }
        add_triangle(model, mesh, ring, a, b, c);
        ring->next[a] = c;
        a = c;
        count--;
    }
}

void model_add_polygon(Model *model, ModelMesh *mesh, CornerList polygon, const ModelMaterial *material) {
    if (polygon.count < 3) return;
    for (const Corner *corner = polygon.items; corner < polygon.items + polygon.count; corner++)
        if (!isfinite(corner->position.x + corner->position.y + corner->position.z))
            model_refuse(model, DIAG_BAD_MESH, "a vertex's position is not a finite number");
    if (model->has_failed) return;
    RESERVE(model->arena, mesh->corners, 3 * mesh->expected_triangles);
    RESERVE(model->arena, mesh->materials, mesh->expected_triangles);
    Ring ring;
    ring.corners = polygon.items;
    ring.normal = polygon_normal(polygon);
    if (is_fan(&ring, polygon.count))
        for (size_t i = 2; i < polygon.count; i++)
            add_triangle(model, mesh, &ring, 0, i - 1, i);
    else if (polygon.count <= LIMIT_CONCAVE_CORNERS)
        cut_ears(model, mesh, &ring, polygon.count);
    else
        model_refuse(model, DIAG_LIMIT, "a concave polygon has more than the limit of %d corners",
                     LIMIT_CONCAVE_CORNERS);
    while (mesh->materials.count < mesh->corners.count / 3)
        PUSH(model->arena, mesh->materials, material);
}
