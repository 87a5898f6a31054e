// From loose triangles to an indexed mesh, with the normals and tangents that Unity's importer would compute.
#include "scene/mesh.h"

#include "base/map.h"

// Where more faces than this meet at a point, an even sample of them stands for all.
enum { MOST_FACES_COMPARED = 64 };

typedef LIST(uint32_t) IndexList;

static bool is_zero(Vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static const Corner *triangle_of(CornerList corners, size_t index) {
    return &corners.items[index - index % 3];
}

// Its length is twice the triangle's area.
static Vec3 face_normal(const Corner *triangle) {
    return vec3_cross(vec3_subtract(triangle[1].position, triangle[0].position),
                      vec3_subtract(triangle[2].position, triangle[0].position));
}

static float angle_at(CornerList corners, size_t index) {
    const Corner *triangle = triangle_of(corners, index);
    Vec3 at = corners.items[index].position;
    Vec3 next = vec3_normalize(vec3_subtract(triangle[(index + 1) % 3].position, at));
    Vec3 last = vec3_normalize(vec3_subtract(triangle[(index + 2) % 3].position, at));
    return acosf(fmaxf(-1, fminf(vec3_dot(next, last), 1)));
}

// Numbers the corners so that those whose first `size` bytes are equal share a number, and lists the first of each.
// The table holds a first's index plus one. A Map is several times its size, and misses the cache at every corner.
static uint32_t *number_equal_corners(Arena *arena, CornerList corners, size_t size, IndexList *firsts) {
    size_t room = 1;
    while (room < corners.count + corners.count / 2)
        room *= 2;
    uint32_t *numbers = NEW_ARRAY(arena, uint32_t, corners.count), *table = NEW_ARRAY(arena, uint32_t, room);
    for (size_t i = 0; i < corners.count; i++) {
        const Corner *corner = &corners.items[i];
        size_t slot = hash_bytes(corner, size) & (room - 1);
        while (table[slot] && memcmp(&corners.items[table[slot] - 1], corner, size) != 0)
            slot = (slot + 1) & (room - 1);
        if (!table[slot]) {
            table[slot] = i + 1;
            numbers[i] = firsts->count;
            PUSH(arena, *firsts, i);
        }
        numbers[i] = numbers[table[slot] - 1];
    }
    return numbers;
}

static void smooth_normals_at_point(CornerList corners, IndexList meeting, const Vec3 *weighted, float cosine) {
    size_t stride = (meeting.count + MOST_FACES_COMPARED - 1) / MOST_FACES_COMPARED;
    for (size_t i = 0; i < meeting.count; i++) {
        Corner *corner = &corners.items[meeting.items[i]];
        if (!is_zero(corner->normal)) continue;
        Vec3 own = vec3_normalize(weighted[meeting.items[i]]), sum = {0};
        for (size_t k = 0; k < meeting.count; k += stride) {
            Vec3 other = weighted[meeting.items[k]];
            if (vec3_dot(own, other) >= cosine * vec3_length(other)) sum = vec3_add(sum, other);
        }
        corner->normal = is_zero(sum) ? own : vec3_normalize(sum);
    }
}

static void compute_normals(Arena *arena, CornerList corners, Smoothing smoothing) {
    // The margin keeps faces at exactly the angle together.
    float cosine = (float)cos(radians(fmin(smoothing.degrees, 180))) - 1e-4f;
    IndexList points = {0};
    const uint32_t *point_of = number_equal_corners(arena, corners, sizeof(Vec3), &points);
    IndexList *meeting = NEW_ARRAY(arena, IndexList, points.count);
    Vec3 *weighted = NEW_ARRAY(arena, Vec3, corners.count);
    for (size_t i = 0; i < corners.count; i++) {
        PUSH(arena, meeting[point_of[i]], i);
        Vec3 normal = face_normal(triangle_of(corners, i));
        weighted[i] = vec3_scale(smoothing.weighs_area ? normal : vec3_normalize(normal),
                                 smoothing.weighs_angle ? angle_at(corners, i) : 1);
    }
    for (size_t i = 0; i < points.count; i++)
        smooth_normals_at_point(corners, meeting[i], weighted, cosine);
}

static Vec3 flatten(Vec3 v, Vec3 normal) {
    return vec3_normalize(vec3_subtract(v, vec3_scale(normal, vec3_dot(v, normal))));
}

// The way that u grows across the corner's triangle; w says on which side of it v grows.
static Vec4 face_tangent(CornerList corners, size_t index) {
    const Corner *triangle = triangle_of(corners, index);
    Vec3 first = vec3_subtract(triangle[1].position, triangle[0].position);
    Vec3 second = vec3_subtract(triangle[2].position, triangle[0].position);
    float u1 = triangle[1].uv.x - triangle[0].uv.x, v1 = triangle[1].uv.y - triangle[0].uv.y;
    float u2 = triangle[2].uv.x - triangle[0].uv.x, v2 = triangle[2].uv.y - triangle[0].uv.y;
    float side = u1 * v2 - u2 * v1 > 0 ? 1 : -1;
    Vec3 along_u = vec3_scale(vec3_subtract(vec3_scale(first, v2), vec3_scale(second, v1)), side);
    Vec3 normal = corners.items[index].normal;
    if (vec3_dot(normal, face_normal(triangle)) < 0) side = -side;
    return vec4_from(flatten(along_u, normal), side);
}

static Vec3 any_tangent(Vec3 normal) {
    return flatten(fabsf(normal.x) < 0.9f ? (Vec3){1, 0, 0} : (Vec3){0, 0, 1}, normal);
}

// Gives each corner without a tangent its w, so that mirrored halves keep vertices of their own.
// Returns what each corner adds to its vertex's tangent.
static const Vec3 *share_out_tangents(Arena *arena, CornerList corners) {
    Vec3 *shares = NEW_ARRAY(arena, Vec3, corners.count);
    for (size_t i = 0; i < corners.count; i++) {
        if (corners.items[i].tangent.w != 0) continue;
        Vec4 tangent = face_tangent(corners, i);
        shares[i] = vec3_scale(vec4_xyz(tangent), angle_at(corners, i));
        corners.items[i].tangent.w = tangent.w;
    }
    return shares;
}

static const Vec4 *gather_tangents(Arena *arena, CornerList corners, const Vec3 *shares, const uint32_t *indices,
                                   IndexList vertices) {
    Vec4 *tangents = NEW_ARRAY(arena, Vec4, vertices.count);
    for (size_t i = 0; i < corners.count; i++)
        tangents[indices[i]] = vec4_add(tangents[indices[i]], vec4_from(shares[i], 0));
    for (size_t i = 0; i < vertices.count; i++) {
        const Corner *corner = &corners.items[vertices.items[i]];
        Vec3 sum = vec3_normalize(vec4_xyz(vec4_add(corner->tangent, tangents[i])));
        tangents[i] = vec4_from(is_zero(sum) ? any_tangent(corner->normal) : sum, corner->tangent.w);
    }
    return tangents;
}

Bounds bounds_of_points(const Vec3 *points, size_t count) {
    if (!count) return (Bounds){0};
    Vec3 low = points[0], high = low;
    for (size_t i = 1; i < count; i++) {
        low = vec3_min(low, points[i]);
        high = vec3_max(high, points[i]);
    }
    return bounds_between(low, high);
}

static const void *gather_field(Arena *arena, CornerList corners, IndexList vertices, size_t offset, size_t size) {
    char *values = arena_buffer(arena, vertices.count, size);
    for (size_t i = 0; i < vertices.count; i++)
        memcpy(values + i * size, (const char *)&corners.items[vertices.items[i]] + offset, size);
    return values;
}

#define GATHER(field) gather_field(arena, corners, vertices, offsetof(Corner, field), sizeof corners.items->field)

void mesh_finish(Arena *arena, Mesh *mesh, SizeList part_sizes) {
    mesh->bounds = bounds_of_points(mesh->positions, mesh->vertex_count);
    if (part_sizes.count < 2) return;
    Mesh *parts = NEW_ARRAY(arena, Mesh, part_sizes.count);
    for (size_t i = 0, first = 0; i < part_sizes.count; first += part_sizes.items[i++]) {
        parts[i] = *mesh;
        parts[i].indices += first;
        parts[i].index_count = part_sizes.items[i];
    }
    mesh->parts = parts;
    mesh->part_count = part_sizes.count;
}

Mesh mesh_from_recipe(Arena *arena, const MeshRecipe *recipe) {
    CornerList corners = recipe->corners;
    Arena *scratch = arena_create(arena);
    bool lacks_normals = false;
    for (size_t i = 0; i < corners.count; i++) {
        Corner *corner = &corners.items[i];
        // Adding zero turns -0 into 0, so that equal numbers have equal bytes.
        corner->position = vec3_add(corner->position, (Vec3){0});
        corner->normal = vec3_add(vec3_normalize(corner->normal), (Vec3){0});
        lacks_normals |= is_zero(corner->normal);
    }
    if (lacks_normals) compute_normals(scratch, corners, recipe->smoothing);
    const Vec3 *shares = share_out_tangents(scratch, corners);
    IndexList vertices = {0};
    size_t used_size = offsetof(Corner, more_uvs) + recipe->more_uv_sets * sizeof(Vec2);
    const uint32_t *indices = number_equal_corners(scratch, corners, used_size, &vertices);
    Mesh mesh = {.vertex_count = vertices.count,
                 .positions = GATHER(position),
                 .normals = GATHER(normal),
                 .tangents = gather_tangents(arena, corners, shares, indices, vertices),
                 .colors = recipe->has_colors ? GATHER(color) : NULL,
                 .uvs = {GATHER(uv)},
                 .indices = arena_copy(arena, indices, corners.count, sizeof *indices),
                 .index_count = corners.count};
    for (size_t set = 0; set < recipe->more_uv_sets; set++)
        mesh.uvs[set + 1] =
            gather_field(arena, corners, vertices, offsetof(Corner, more_uvs) + set * sizeof(Vec2), sizeof(Vec2));
    if (recipe->points) *recipe->points = GATHER(point);
    mesh_finish(arena, &mesh, recipe->part_sizes);
    arena_destroy(scratch);
    return mesh;
}

Mesh mesh_from_corners(Arena *arena, CornerList corners, bool has_colors) {
    return mesh_from_recipe(arena, &(MeshRecipe){corners, has_colors, .smoothing = DEFAULT_SMOOTHING});
}
