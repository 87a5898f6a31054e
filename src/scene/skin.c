// Poses a mesh in two steps, blend shapes and then bones. Each is done again only when what it depends on has changed.
#include "scene/skin.h"

typedef struct Vertices {
    Vec3 *positions, *normals;
    Vec4 *tangents;
} Vertices;

struct SkinPose {
    Arena *arena;
    Mesh *parts;
    Vertices shaped, skinned; // allocated when first needed
    float *shape_weights;     // that `shaped` was made with
    Mat4 *bone_matrices;      // that `skinned` was made with
    uint32_t bones_per_vertex;
    Bounds tight;
};

void bone_weights_add(BoneWeights *weights, uint32_t bone, float weight) {
    for (size_t i = BONES_PER_VERTEX; i-- && weight > weights->weights[i] && weight < INFINITY;) {
        if (i + 1 < BONES_PER_VERTEX) {
            weights->weights[i + 1] = weights->weights[i];
            weights->bones[i + 1] = weights->bones[i];
        }
        weights->weights[i] = weight;
        weights->bones[i] = bone;
    }
}

BoneWeights bone_weights_normalize(BoneWeights weights) {
    double total = 0;
    for (size_t i = 0; i < BONES_PER_VERTEX; i++)
        total += weights.weights[i];
    if (total == 0) return (BoneWeights){{1}};
    for (size_t i = 0; i < BONES_PER_VERTEX; i++)
        weights.weights[i] = (float)(weights.weights[i] / total);
    return weights;
}

Skin *skin_create(Arena *arena, const Mesh *rest, const Node *node) {
    SkinPose *pose = NEW(arena, SkinPose);
    *pose = (SkinPose){arena, .shape_weights = NEW_ARRAY(arena, float, rest->shape_count),
                       .bone_matrices = NEW_ARRAY(arena, Mat4, rest->bone_count), .tight = rest->bounds};
    Skin *skin = NEW(arena, Skin);
    *skin = (Skin){rest,
                   node,
                   NEW_ARRAY(arena, const Node *, rest->bone_count),
                   NEW_ARRAY(arena, float, rest->shape_count),
                   .bones_per_vertex = BONES_PER_VERTEX,
                   .mesh = *rest,
                   .to_world = MAT4_IDENTITY,
                   .pose = pose};
    if (rest->part_count)
        skin->mesh.parts = pose->parts = arena_copy(arena, rest->parts, rest->part_count, sizeof *rest);
    return skin;
}

float *skin_shape_weight(const Skin *skin, Str name) {
    for (size_t i = 0; i < skin->rest->shape_count; i++)
        if (str_equal(skin->rest->shapes[i].name, name)) return &skin->shape_weights[i];
    return NULL;
}

static void make_room(Arena *arena, Vertices *vertices, size_t count) {
    if (vertices->positions) return;
    *vertices = (Vertices){arena_buffer(arena, count, sizeof(Vec3)), arena_buffer(arena, count, sizeof(Vec3)),
                           arena_buffer(arena, count, sizeof(Vec4))};
}

static void use_vertices(Mesh *mesh, Vertices vertices) {
    mesh->positions = vertices.positions;
    mesh->normals = vertices.normals;
    mesh->tangents = vertices.tangents;
}

// Keeps the new bytes, and says whether they differ.
static bool remember(void *kept, const void *now, size_t size) {
    if (memcmp(kept, now, size) == 0) return false;
    memcpy(kept, now, size);
    return true;
}

static void add_frame(Vertices vertices, const ShapeFrame *frame, float share) {
    for (size_t i = 0; i < frame->offset_count && share != 0; i++) {
        const ShapeOffset *offset = &frame->offsets[i];
        uint32_t at = offset->vertex;
        vertices.positions[at] = vec3_add(vertices.positions[at], vec3_scale(offset->position, share));
        vertices.normals[at] = vec3_add(vertices.normals[at], vec3_scale(offset->normal, share));
        vertices.tangents[at] = vec4_add(vertices.tangents[at], vec4_from(vec3_scale(offset->tangent, share), 0));
    }
}

// Between two frames it is a mix of both. Before the first and past the last, it goes on in a straight line.
static void add_shape(Vertices vertices, const BlendShape *shape, float weight) {
    if (weight == 0 || !isfinite(weight) || !shape->frame_count) return;
    size_t next = 0;
    while (next + 1 < shape->frame_count && shape->frames[next].weight < weight)
        next++;
    float from = next ? shape->frames[next - 1].weight : 0, span = shape->frames[next].weight - from;
    float share = span != 0 ? (weight - from) / span : 1;
    if (next) add_frame(vertices, &shape->frames[next - 1], 1 - share);
    add_frame(vertices, &shape->frames[next], share);
}

static void apply_shapes(const Skin *skin) {
    const Mesh *rest = skin->rest;
    Vertices *shaped = &skin->pose->shaped;
    make_room(skin->pose->arena, shaped, rest->vertex_count);
    memcpy(shaped->positions, rest->positions, rest->vertex_count * sizeof(Vec3));
    memcpy(shaped->normals, rest->normals, rest->vertex_count * sizeof(Vec3));
    memcpy(shaped->tangents, rest->tangents, rest->vertex_count * sizeof(Vec4));
    for (size_t i = 0; i < rest->shape_count; i++)
        add_shape(*shaped, &rest->shapes[i], skin->shape_weights[i]);
}

// The matrices are transposed, so a vertex is a weighted sum of their rows. As in Unity, normals are not made unit.
static void apply_bones(const Mesh *from, const SkinPose *pose) {
    typedef float Lanes __attribute__((vector_size(sizeof(Vec4))));
    for (size_t i = 0; i < from->vertex_count; i++) {
        const BoneWeights *pull = &from->bone_weights[i];
        Lanes axes[4] = {0}, bone[4];
        float total = 0;
        for (size_t k = 0; k < pose->bones_per_vertex && pull->weights[k] > 0; k++) {
            memcpy(bone, &pose->bone_matrices[pull->bones[k]], sizeof bone);
            for (size_t axis = 0; axis < 4; axis++)
                axes[axis] += bone[axis] * pull->weights[k];
            total += pull->weights[k];
        }
        float scale = total > 0 ? 1 / total : 0;
        Vec3 p = from->positions[i], n = from->normals[i];
        Vec4 t = from->tangents[i];
        Lanes position = (axes[0] * p.x + axes[1] * p.y + axes[2] * p.z + axes[3]) * scale;
        Lanes normal = (axes[0] * n.x + axes[1] * n.y + axes[2] * n.z) * scale;
        Lanes tangent = (axes[0] * t.x + axes[1] * t.y + axes[2] * t.z) * scale;
        pose->skinned.positions[i] = (Vec3){position[0], position[1], position[2]};
        pose->skinned.normals[i] = (Vec3){normal[0], normal[1], normal[2]};
        pose->skinned.tangents[i] = (Vec4){tangent[0], tangent[1], tangent[2], t.w};
    }
}

static bool has_bones(const Skin *skin) {
    for (size_t i = 0; i < skin->rest->bone_count; i++)
        if (skin->bones[i]) return true;
    return false;
}

// A bone that is missing leaves its vertices where they rest.
static bool follow_bones(const Skin *skin, const Mat4 *to_object) {
    uint32_t bones_per_vertex = CLAMP(skin->bones_per_vertex, 1, BONES_PER_VERTEX);
    bool has_moved = remember(&skin->pose->bones_per_vertex, &bones_per_vertex, sizeof bones_per_vertex);
    for (size_t i = 0; i < skin->rest->bone_count; i++) {
        const Node *bone = skin->bones[i];
        Mat4 matrix = bone ? mat4_multiply(&bone->to_world, &skin->rest->bind_poses[i]) : skin->node->to_world;
        matrix = mat4_multiply(to_object, &matrix);
        matrix = mat4_transpose(&matrix);
        has_moved |= remember(&skin->pose->bone_matrices[i], &matrix, sizeof matrix);
    }
    return has_moved;
}

// The given bounds keep their centre, which sorting and probes go by, but grow so that no vertex is culled.
static Bounds bounds_of_skin(const Skin *skin, const Mat4 *from_root) {
    Bounds tight = skin->pose->tight;
    if (vec3_length(skin->bounds.extents) == 0) return tight;
    Bounds given = bounds_transform(&skin->bounds, from_root);
    Vec3 reach = vec3_add(vec3_abs(vec3_subtract(tight.center, given.center)), tight.extents);
    return (Bounds){given.center, vec3_max(given.extents, reach)};
}

static void update_parts(const Skin *skin) {
    for (size_t i = 0; i < skin->mesh.part_count; i++) {
        Mesh *part = &skin->pose->parts[i];
        part->positions = skin->mesh.positions;
        part->normals = skin->mesh.normals;
        part->tangents = skin->mesh.tangents;
        part->bounds = skin->mesh.bounds;
        part->revision = skin->mesh.revision;
    }
}

void skin_pose(Skin *skin) {
    SkinPose *pose = skin->pose;
    const Node *root = skin->root_bone ? skin->root_bone : skin->node;
    bool is_boned = has_bones(skin);
    skin->to_world =
        is_boned ? mat4_pose(node_world_position(root), root->world_rotation, (Vec3){1, 1, 1}) : root->to_world;
    if (!skin->node->is_shown || !skin->rest->vertex_count) return;
    Mat4 to_object = mat4_inverse_affine(&skin->to_world);
    bool has_changed = remember(pose->shape_weights, skin->shape_weights, skin->rest->shape_count * sizeof(float));
    if (has_changed) apply_shapes(skin);
    if (is_boned) has_changed |= follow_bones(skin, &to_object);
    if (has_changed) {
        Mesh from = *skin->rest;
        if (pose->shaped.positions) use_vertices(&from, pose->shaped);
        if (is_boned) make_room(pose->arena, &pose->skinned, from.vertex_count);
        if (is_boned) apply_bones(&from, pose);
        use_vertices(&skin->mesh, is_boned ? pose->skinned : pose->shaped);
        pose->tight = bounds_of_points(skin->mesh.positions, from.vertex_count);
        skin->mesh.revision++;
    }
    Mat4 from_root = is_boned ? mat4_multiply(&to_object, &root->to_world) : MAT4_IDENTITY;
    skin->mesh.bounds = bounds_of_skin(skin, &from_root);
    update_parts(skin);
}
