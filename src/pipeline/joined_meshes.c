#include "pipeline/joined_meshes.h"

#include "base/limits.h"

struct JoinedMesh {
    Mesh mesh;
    DrawnMesh drawn;
    Arena *arena; // that it is in
    uint64_t content;
    bool is_used;
};

static uint64_t content_of(ObjectList objects, bool is_static) {
    uint64_t content = is_static;
    for (size_t i = 0; i < objects.count; i++) {
        const Object *object = objects.items[i];
        object_prefetch(objects.items[MIN(i + OBJECTS_FETCHED_AHEAD, objects.count - 1)]);
        uint64_t parts[] = {content, (uintptr_t)object->mesh, hash_bytes(&object->to_world, sizeof(Mat4)),
                            object->lightmap ? hash_bytes(&object->lightmap_placement, sizeof(Vec4)) : 0};
        content = hash_bytes(parts, sizeof parts);
    }
    return content;
}

// A sub-mesh uses only some of its mesh's vertices.
typedef struct Range {
    uint32_t first, count;
} Range;

static Range used_vertices(const Mesh *mesh) {
    uint32_t first = UINT32_MAX, last = 0;
    for (size_t i = 0; i < mesh->index_count; i++) {
        first = MIN(first, mesh->indices[i]);
        last = MAX(last, mesh->indices[i]);
    }
    return (Range){first, last - first + 1};
}

typedef struct Vertices {
    Vec3 *positions, *normals;
    Vec4 *tangents, *colors, *wide_uvs[MESH_UV_SETS];
    Vec2 *uvs[MESH_UV_SETS];
    uint32_t *indices;
} Vertices;

static void move_to_world(const Vertices *to, size_t start, const Object *object, Range range) {
    const Mesh *from = object->mesh;
    Mat4 inverse = mat4_inverse_affine(&object->to_world), for_normals = mat4_transpose(&inverse);
    float handedness = mat4_mirrors(&object->to_world) ? -1 : 1;
    for (size_t i = 0; i < range.count; i++) {
        Vec4 tangent = from->tangents[range.first + i];
        to->positions[start + i] = mat4_point(&object->to_world, from->positions[range.first + i]);
        to->normals[start + i] = vec3_normalize(mat4_direction(&for_normals, from->normals[range.first + i]));
        to->tangents[start + i] =
            vec4_from(vec3_normalize(mat4_direction(&object->to_world, vec4_xyz(tangent))), tangent.w * handedness);
    }
}

static void copy_attributes(const Vertices *to, size_t start, const Object *object, Range range) {
    const Mesh *from = object->mesh;
    if (to->colors) memcpy(to->colors + start, from->colors + range.first, range.count * sizeof(Vec4));
    for (int set = 0; set < MESH_UV_SETS; set++) {
        if (from->uvs[set]) memcpy(to->uvs[set] + start, from->uvs[set] + range.first, range.count * sizeof(Vec2));
        if (to->wide_uvs[set])
            memcpy(to->wide_uvs[set] + start, from->wide_uvs[set] + range.first, range.count * sizeof(Vec4));
    }
    Vec4 placement = object->lightmap_placement;
    const Vec2 *uvs = from->uvs[from->uvs[1] != NULL] + range.first;
    for (size_t i = 0; object->lightmap && i < range.count; i++)
        to->uvs[1][start + i] = (Vec2){uvs[i].x * placement.x + placement.z, uvs[i].y * placement.y + placement.w};
}

static Vertices allocate_like(Arena *arena, const Object *model, Mesh *mesh) {
    size_t count = mesh->vertex_count;
    Vertices vertices = {arena_buffer(arena, count, sizeof(Vec3)), arena_buffer(arena, count, sizeof(Vec3)),
                         arena_buffer(arena, count, sizeof(Vec4)),
                         model->mesh->colors ? arena_buffer(arena, count, sizeof(Vec4)) : NULL,
                         .indices = arena_buffer(arena, mesh->index_count, sizeof(uint32_t))};
    for (int set = 0; set < MESH_UV_SETS; set++) {
        bool holds_lightmap = set == 1 && model->lightmap;
        if (model->mesh->uvs[set] || holds_lightmap)
            mesh->uvs[set] = vertices.uvs[set] = arena_buffer(arena, count, sizeof(Vec2));
        if (model->mesh->wide_uvs[set] && !holds_lightmap)
            mesh->wide_uvs[set] = vertices.wide_uvs[set] = arena_buffer(arena, count, sizeof(Vec4));
    }
    mesh->positions = vertices.positions;
    mesh->normals = vertices.normals;
    mesh->tangents = vertices.tangents;
    mesh->colors = vertices.colors;
    mesh->indices = vertices.indices;
    return vertices;
}

// A closed surface has six indices for each vertex. A mesh with more is counted by them.
static size_t counted_vertices(const Mesh *mesh) {
    return MAX(mesh->vertex_count, mesh->index_count / 6);
}

static bool has_room(const JoinedMeshes *meshes, const Mesh *mesh) {
    return meshes->vertex_count + counted_vertices(mesh) <= LIMIT_BATCHED_VERTICES;
}

// False past the frame's limit.
static bool join(JoinedMeshes *meshes, Arena *arena, ObjectList objects, Mesh *mesh) {
    for (size_t i = 0; i < objects.count; i++)
        mesh->index_count += objects.items[i]->mesh->index_count / 3 * 3;
    if (!has_room(meshes, mesh)) return false; // before any index is read
    Range *ranges = NEW_ARRAY(arena, Range, objects.count);
    for (size_t i = 0; i < objects.count; i++) {
        ranges[i] = used_vertices(objects.items[i]->mesh);
        mesh->vertex_count += ranges[i].count;
    }
    if (!has_room(meshes, mesh)) return false;
    Vertices vertices = allocate_like(arena, objects.items[0], mesh);
    for (size_t i = 0, start = 0; i < objects.count; start += ranges[i++].count) {
        const Object *object = objects.items[i];
        move_to_world(&vertices, start, object, ranges[i]);
        copy_attributes(&vertices, start, object, ranges[i]);
        bool is_mirrored = mat4_mirrors(&object->to_world);
        for (size_t k = 0; k < object->mesh->index_count / 3 * 3; k++)
            *vertices.indices++ =
                start + object->mesh->indices[is_mirrored ? k / 3 * 3 + (3 - k % 3) % 3 : k] - ranges[i].first;
    }
    return true;
}

static Str key_of(const uint64_t *content) {
    return (Str){(const char *)content, sizeof *content};
}

// A dynamic one is in the frame's arena, whose pages are at hand from the frame before.
static JoinedMesh *add(JoinedMeshes *meshes, ObjectList objects, uint64_t content, bool is_static) {
    Arena *lasting = meshes->resources->arena, *arena = is_static ? arena_create(lasting) : meshes->frame_arena;
    JoinedMesh *joined = NEW(arena, JoinedMesh);
    *joined = (JoinedMesh){{.revision = is_static ? 0 : BRIEF_REVISION}, .arena = arena, content};
    if (!join(meshes, arena, objects, &joined->mesh)) {
        if (is_static) arena_destroy(arena);
        return NULL;
    }
    joined->drawn = resources_upload_mesh(meshes->resources, arena, &joined->mesh);
    map_set(meshes->frame_arena, &meshes->by_content, key_of(&joined->content), joined);
    if (is_static) PUSH(lasting, meshes->held, joined);
    return joined;
}

const DrawnMesh *joined_meshes_get(JoinedMeshes *meshes, ObjectList objects, bool is_static) {
    uint64_t content = content_of(objects, is_static);
    JoinedMesh *joined = map_get(&meshes->by_content, key_of(&content));
    if (!joined) joined = add(meshes, objects, content, is_static);
    if (!joined) return NULL;
    if (!joined->is_used) meshes->vertex_count += counted_vertices(&joined->mesh);
    joined->is_used = true;
    return &joined->drawn;
}

void joined_meshes_begin_frame(JoinedMeshes *meshes, Arena *frame_arena) {
    meshes->by_content = (Map){0};
    meshes->frame_arena = frame_arena;
    meshes->vertex_count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < meshes->held.count; i++) {
        JoinedMesh *joined = meshes->held.items[i];
        if (!joined->is_used) {
            arena_destroy(joined->arena);
            continue;
        }
        joined->is_used = false;
        map_set(frame_arena, &meshes->by_content, key_of(&joined->content), joined);
        meshes->held.items[kept++] = joined;
    }
    meshes->held.count = kept;
}
