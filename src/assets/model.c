// What the readers of models share: their faults, their limits, their nodes and the files beside them.
#include "assets/model.h"

#include "base/limits.h"
#include "base/path.h"

#include <stdlib.h>

bool model_refuse(Model *model, DiagCode code, const char *format, ...) {
    if (model->has_failed) return false;
    model->has_failed = true;
    Text cause = {.arena = model->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&cause, format, arguments);
    va_end(arguments);
    diag_report(model->diags, code, (Span){0}, "cannot use the model '%s': %s", model->source->path.data,
                text_str(&cause).data);
    return false;
}

bool model_fail_at(Model *model, size_t offset, const char *cause) {
    return model_refuse(model, DIAG_BAD_MESH, "at offset %zu, %s", offset, cause);
}

bool model_refuse_depth(Model *model) {
    return model_refuse(model, DIAG_LIMIT, "its nodes form a loop or nest deeper than the limit of %d",
                        LIMIT_MODEL_DEPTH);
}

size_t model_excess(const Model *model) {
    enum { NUMBERS_PER_TRIANGLE = 64 };
    size_t cost = model->number_count + NUMBERS_PER_TRIANGLE * model->triangle_count;
    return cost - MIN(cost, LIMIT_MODEL_RATIO * (model->source->bytes.length + model->neighbour_bytes));
}

bool model_spend(Model *model, size_t number_count) {
    if (model->has_failed) return false;
    model->number_count += MIN(number_count, LIMIT_MODEL_NUMBERS + 1);
    if (model->number_count > LIMIT_MODEL_NUMBERS)
        return model_refuse(model, DIAG_LIMIT, "it unpacks to more than the limit of %d numbers", LIMIT_MODEL_NUMBERS);
    if (model_excess(model) <= model->allowed_excess) return true;
    return model_refuse(
        model, DIAG_LIMIT,
        "it and the models before it unpack past the limit of %d numbers more than %d for each of their bytes",
        LIMIT_SMALL_MODELS_NUMBERS, LIMIT_MODEL_RATIO);
}

bool model_expect_triangles(Model *model, ModelMesh *mesh, size_t count) {
    mesh->expected_triangles += count;
    model->triangle_count += count;
    if (model->triangle_count > LIMIT_MODEL_TRIANGLES)
        return model_refuse(model, DIAG_LIMIT, "it has more than the limit of %d triangles", LIMIT_MODEL_TRIANGLES);
    return model_spend(model, 0);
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

Str without_percent_escapes(Arena *arena, Str uri) {
    Text plain = {.arena = arena};
    for (size_t i = 0; i < uri.length; i++) {
        char c = uri.data[i];
        if (c == '%' && i + 2 < uri.length) {
            c = (char)strtol((char[]){uri.data[i + 1], uri.data[i + 2], 0}, NULL, 16);
            i += 2;
        }
        text_append(&plain, (Str){&c, 1});
    }
    return text_str(&plain);
}

const Source *model_read_neighbour(Model *model, Str name) {
    Str path = model_neighbour_path(model->arena, model->source->path, without_percent_escapes(model->arena, name));
    if (!path.length) {
        model_refuse(model, DIAG_BAD_MESH, "'%.*s' is outside the model's folder", STR_ARG(name));
        return NULL;
    }
    Str found = files_find(model->files, model->arena, path);
    const char *cause = NULL;
    const Source *source = files_read(model->files, found.length ? found : path, &cause);
    if (source && !source_is_lfs_pointer(source)) {
        if (!map_get(&model->neighbours, source->path)) model->neighbour_bytes += source->bytes.length;
        map_set(model->arena, &model->neighbours, source->path, model);
        return source;
    }
    model_refuse(model, DIAG_BAD_MESH, "cannot read '%s': %s", path.data,
                 source ? "it is a Git LFS pointer; run 'git lfs pull'" : cause);
    return NULL;
}
