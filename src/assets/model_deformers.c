// Bone weights and blend shapes, from the points of a model's mesh to the vertices that Unity makes of them.
#include "assets/model_import.h"

// For each point, the items that have it: those from starts[point] to starts[point + 1].
typedef struct Users {
    uint32_t *starts, *items;
} Users;

static Users users_of(Arena *arena, const uint32_t *points, size_t count, size_t point_count) {
    Users users = {NEW_ARRAY(arena, uint32_t, point_count + 1), NEW_ARRAY(arena, uint32_t, count)};
    for (size_t i = 0; i < count; i++)
        users.starts[points[i]]++;
    for (size_t i = 1; i <= point_count; i++)
        users.starts[i] += users.starts[i - 1];
    for (size_t i = count; i--;)
        users.items[--users.starts[points[i]]] = i;
    return users;
}

static void import_bones(Arena *arena, const Mat4 *to_unity, const ModelMesh *source, const uint32_t *points,
                         Mesh *mesh) {
    BoneWeights *weights = NEW_ARRAY(arena, BoneWeights, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        weights[i] = bone_weights_normalize(source->weights[points[i]]);
    Mat4 *bind_poses = NEW_ARRAY(arena, Mat4, source->bones.count), from_unity = mat4_inverse_affine(to_unity);
    for (size_t i = 0; i < source->bones.count; i++) {
        Mat4 to_bone = mat4_multiply(&source->bones.items[i].bind_pose, &from_unity);
        bind_poses[i] = mat4_multiply(to_unity, &to_bone);
    }
    mesh->bone_weights = weights;
    mesh->bind_poses = bind_poses;
    mesh->bone_count = source->bones.count;
}

// What the frame in hand does to a point.
typedef struct Change {
    Vec3 position, normal;
    Vec3 facing; // is added to the sum of the normals of the faces around it
    bool is_listed;
} Change;

// A frame costs as much as the points that it moves, however large the mesh is.
typedef struct Shaper {
    Arena *scratch;
    const Mesh *mesh;
    const uint32_t *points;
    Mat4 to_positions, to_normals;
    Users vertices, corners;
    Vec3 *facings; // for each point, the sum of the normals of the faces around it
    Change *changes;
    LIST(uint32_t) changed;
    uint32_t *turned_in; // for each triangle, the number of the last frame that turned it
    uint32_t frame_number;
    size_t corners_visited; // for the frame in hand
    LIST(ShapeOffset) offsets;
} Shaper;

static Change *change_of(Shaper *shaper, uint32_t point) {
    Change *change = &shaper->changes[point];
    if (!change->is_listed) PUSH(shaper->scratch, shaper->changed, point);
    change->is_listed = true;
    return change;
}

static Vec3 facing_of(const Shaper *shaper, size_t triangle, float share) {
    Vec3 corners[3];
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = shaper->mesh->indices[3 * triangle + i];
        corners[i] = vec3_add(shaper->mesh->positions[vertex],
                              vec3_scale(shaper->changes[shaper->points[vertex]].position, share));
    }
    return vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
}

static void turn_triangle(Shaper *shaper, size_t triangle) {
    shaper->corners_visited++;
    if (shaper->turned_in[triangle] == shaper->frame_number) return;
    shaper->turned_in[triangle] = shaper->frame_number;
    Vec3 turn = vec3_subtract(facing_of(shaper, triangle, 1), facing_of(shaper, triangle, 0));
    for (size_t i = 0; i < 3; i++) {
        Change *change = change_of(shaper, shaper->points[shaper->mesh->indices[3 * triangle + i]]);
        change->facing = vec3_add(change->facing, turn);
    }
}

static void compute_normals(Shaper *shaper) {
    shaper->frame_number++;
    for (size_t i = 0, moved = shaper->changed.count; i < moved; i++) {
        uint32_t point = shaper->changed.items[i];
        for (size_t k = shaper->corners.starts[point]; k < shaper->corners.starts[point + 1]; k++)
            turn_triangle(shaper, shaper->corners.items[k] / 3);
    }
    for (size_t i = 0; i < shaper->changed.count; i++) {
        Change *change = &shaper->changes[shaper->changed.items[i]];
        Vec3 before = shaper->facings[shaper->changed.items[i]];
        change->normal = vec3_subtract(vec3_normalize(vec3_add(before, change->facing)), vec3_normalize(before));
    }
}

// The tangent follows the normal, and stays square to it.
static ShapeOffset offset_of(const Mesh *mesh, uint32_t vertex, const Change *change) {
    Vec3 normal = vec3_normalize(vec3_add(mesh->normals[vertex], change->normal));
    Vec3 tangent = vec4_xyz(mesh->tangents[vertex]);
    Vec3 turned = vec3_normalize(vec3_subtract(tangent, vec3_scale(normal, vec3_dot(tangent, normal))));
    return (ShapeOffset){vertex, change->position, change->normal, vec3_subtract(turned, tangent)};
}

static ShapeFrame import_frame(Arena *arena, Shaper *shaper, const ShapeFrame *frame, Vectors normals) {
    shaper->changed.count = shaper->offsets.count = shaper->corners_visited = 0;
    for (size_t i = 0; i < frame->offset_count; i++) {
        const ShapeOffset *offset = &frame->offsets[i];
        float size = vec3_length(offset->position) + vec3_length(offset->normal);
        if (size == 0 || !isfinite(size)) continue;
        Change *change = change_of(shaper, offset->vertex);
        change->position = mat4_direction(&shaper->to_positions, offset->position);
        if (normals == VECTORS_IMPORTED)
            change->normal = vec3_scale(vec3_normalize(mat4_direction(&shaper->to_normals, offset->normal)),
                                        vec3_length(offset->normal));
    }
    if (normals == VECTORS_COMPUTED) compute_normals(shaper);
    for (size_t i = 0; i < shaper->changed.count; i++) {
        uint32_t point = shaper->changed.items[i];
        for (size_t k = shaper->vertices.starts[point]; k < shaper->vertices.starts[point + 1]; k++)
            PUSH(shaper->scratch, shaper->offsets,
                 offset_of(shaper->mesh, shaper->vertices.items[k], &shaper->changes[point]));
        shaper->changes[point] = (Change){0};
    }
    return (ShapeFrame){frame->weight,
                        arena_copy(arena, shaper->offsets.items, shaper->offsets.count, sizeof(ShapeOffset)),
                        shaper->offsets.count};
}

static Shaper shaper_create(Arena *scratch, const Mat4 *to_unity, const ModelMesh *source, const uint32_t *points,
                            const Mesh *mesh) {
    Shaper shaper = {scratch,
                     mesh,
                     points,
                     mat4_multiply(to_unity, &source->to_pivot),
                     .vertices = users_of(scratch, points, mesh->vertex_count, source->point_count),
                     .facings = NEW_ARRAY(scratch, Vec3, source->point_count),
                     .changes = NEW_ARRAY(scratch, Change, source->point_count),
                     .turned_in = NEW_ARRAY(scratch, uint32_t, mesh->index_count / 3)};
    Mat4 inverse = mat4_inverse_affine(&shaper.to_positions);
    shaper.to_normals = mat4_transpose(&inverse);
    uint32_t *corner_points = NEW_ARRAY(scratch, uint32_t, mesh->index_count);
    for (size_t i = 0; i < mesh->index_count; i++) {
        corner_points[i] = points[mesh->indices[i]];
        shaper.facings[corner_points[i]] = vec3_add(shaper.facings[corner_points[i]], facing_of(&shaper, i / 3, 0));
    }
    shaper.corners = users_of(scratch, corner_points, mesh->index_count, source->point_count);
    return shaper;
}

void model_import_deformers(Arena *arena, Model *model, const ModelSettings *settings, const ModelMesh *source,
                            const uint32_t *points, Mesh *mesh) {
    Mat4 to_unity = model_to_unity(model, settings);
    if (settings->has_bones && source->weights) import_bones(arena, &to_unity, source, points, mesh);
    if (!settings->has_shapes || !source->shapes.count) return;
    Shaper shaper = shaper_create(arena_create(arena), &to_unity, source, points, mesh);
    BlendShape *shapes = NEW_ARRAY(arena, BlendShape, source->shapes.count);
    for (size_t i = 0; i < source->shapes.count; i++) {
        const ModelShape *shape = &source->shapes.items[i];
        ShapeFrame *frames = NEW_ARRAY(arena, ShapeFrame, shape->frames.count);
        for (size_t k = 0; k < shape->frames.count && !model->has_failed; k++) {
            frames[k] = import_frame(arena, &shaper, &shape->frames.items[k], settings->shape_normals);
            model_spend(model, shaper.corners_visited + frames[k].offset_count * sizeof(ShapeOffset) / sizeof(float));
        }
        shapes[i] = (BlendShape){str_copy(arena, shape->name), frames, shape->frames.count};
    }
    mesh->shapes = shapes;
    mesh->shape_count = source->shapes.count;
    arena_destroy(shaper.scratch);
}
