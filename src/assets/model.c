// What the readers of models share: their faults, their nodes, and the cutting of polygons into triangles.
#include "assets/model.h"

#include "base/limits.h"
#include "base/path.h"

bool model_refuse(Model *model, DiagCode code, const char *format, ...) {
    if (model->has_failed) return false;
    model->has_failed = true;
    Text cause = {.arena = model->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&cause, format, arguments);
    va_end(arguments);
    diag_report(model->diags, code, model->named_at, "cannot use the model '%s': %s", model->source->path.data,
                text_str(&cause).data);
    return false;
}

bool model_fail_at(Model *model, size_t offset, const char *cause) {
    return model_refuse(model, DIAG_BAD_MESH, "at offset %zu, %s", offset, cause);
}

bool model_refuse_depth(Model *model) {
    return model_refuse(model, DIAG_LIMIT, "its nodes form a loop or nest over %d deep", LIMIT_MODEL_DEPTH);
}

bool model_spend(Model *model, size_t number_count) {
    model->number_count += number_count;
    if (model->number_count > LIMIT_MODEL_NUMBERS)
        model_refuse(model, DIAG_LIMIT, "it unpacks to more than %d numbers", LIMIT_MODEL_NUMBERS);
    return !model->has_failed;
}

// Of the four products of the quaternion with one of its own parts, the largest is the most exact.
static Quaternion quaternion_from_axes(Vec3 x, Vec3 y, Vec3 z) {
    const float products[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                  {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                  {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                  {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    size_t best = 3;
    for (size_t i = 0; i < 3; i++)
        if (products[i][i] > products[best][best]) best = i;
    const float *q = products[best];
    float length = copysignf(sqrtf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]), q[3]);
    return (Quaternion){q[0] / length, q[1] / length, q[2] / length, q[3] / length};
}

Pose pose_from_matrix(const Mat4 *matrix) {
    Mat4 columns = mat4_transpose(matrix);
    Vec3 x = vec4_xyz(columns.rows[0]), y = vec4_xyz(columns.rows[1]), z = vec4_xyz(columns.rows[2]);
    float sign = mat4_mirrors(matrix) ? -1 : 1;
    return (Pose){vec4_xyz(columns.rows[3]),
                  quaternion_from_axes(vec3_scale(vec3_normalize(x), sign), vec3_normalize(y), vec3_normalize(z)),
                  {sign * vec3_length(x), vec3_length(y), vec3_length(z)}};
}

// A node costs as much as its path, which its file IDs are made from.
ModelNode *model_add_node(Model *model, Str name, const ModelNode *parent, Pose pose) {
    ModelNode *node = NEW(model->arena, ModelNode);
    *node = (ModelNode){str_copy(model->arena, name), parent, pose, model->nodes.count, pose_matrix(pose)};
    if (parent) node->to_model = mat4_multiply(&parent->to_model, &node->to_model);
    for (const ModelNode *above = node; above; above = above->parent)
        model_spend(model, above->name.length + 1);
    return *PUSH(model->arena, model->nodes, node);
}

ModelMesh *model_add_mesh(Model *model, const ModelNode *node) {
    ModelMesh *mesh = NEW(model->arena, ModelMesh);
    *mesh = (ModelMesh){node, MAT4_IDENTITY};
    return *PUSH(model->arena, model->meshes, mesh);
}

ModelMaterial *model_add_material(Model *model, Str name) {
    ModelMaterial *material = NEW(model->arena, ModelMaterial);
    *material = (ModelMaterial){str_copy(model->arena, name), {1, 1, 1, 1}};
    return material;
}

void model_add_weight(Model *model, ModelMesh *mesh, size_t point, size_t bone, float weight) {
    if (point >= mesh->point_count) return;
    if (!mesh->weights) mesh->weights = NEW_ARRAY(model->arena, BoneWeights, mesh->point_count);
    bone_weights_add(&mesh->weights[point], bone, weight);
}

Str model_neighbour_path(Arena *arena, Str model_path, Str name) {
    Str relative = path_join(arena, STR(""), name);
    if (str_starts_with(relative, "/") || str_starts_with(relative, "../") || strlen(relative.data) < relative.length)
        return STR("");
    return path_join(arena, path_folder(model_path), relative);
}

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
    enum { MISSES_PER_CORNER = 16 };
    for (size_t i = 0; i < count; i++)
        ring->next[i] = (i + 1) % count;
    for (size_t a = 0, misses_left = MISSES_PER_CORNER * count; count >= 3;) {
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
    model->triangle_count += polygon.count - 2;
    if (model->triangle_count > LIMIT_MODEL_TRIANGLES)
        model_refuse(model, DIAG_LIMIT, "it has more than %d triangles", LIMIT_MODEL_TRIANGLES);
    for (const Corner *corner = polygon.items; corner < polygon.items + polygon.count; corner++)
        if (!isfinite(corner->position.x + corner->position.y + corner->position.z))
            model_refuse(model, DIAG_BAD_MESH, "a vertex's position is not a finite number");
    if (model->has_failed) return;
    Ring ring;
    ring.corners = polygon.items;
    ring.normal = polygon_normal(polygon);
    if (is_fan(&ring, polygon.count))
        for (size_t i = 2; i < polygon.count; i++)
            add_triangle(model, mesh, &ring, 0, i - 1, i);
    else if (polygon.count <= LIMIT_CONCAVE_CORNERS)
        cut_ears(model, mesh, &ring, polygon.count);
    else
        model_refuse(model, DIAG_LIMIT, "a concave polygon has more than %d corners", LIMIT_CONCAVE_CORNERS);
    while (mesh->materials.count < mesh->corners.count / 3)
        PUSH(model->arena, mesh->materials, material);
}
