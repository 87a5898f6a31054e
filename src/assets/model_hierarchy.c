// From a model's nodes to the game objects of Unity's prefab.
#include "assets/model_import.h"
#include "base/path.h"

typedef struct Builder {
    Arena *arena;
    Model *model;
    const ModelSettings *settings;
    ImportedModel *imported;
    size_t shift; // from a node's index in the model to its index here: 0 where the top node is the root
    Map materials, names;
} Builder;

bool model_adds_root(const Model *model, const ModelSettings *settings) {
    size_t count = 0;
    for (size_t i = 0; i < model->nodes.count; i++)
        count += !model->nodes.items[i]->parent;
    return model->keeps_root || settings->keeps_root || count != 1;
}

// The same turn in a space whose axes have been swapped or mirrored.
static Quaternion turn_in(const Mat4 *space, Quaternion turn) {
    Vec3 axis = {turn.x, turn.y, turn.z};
    float length = mat4_mirrors(space) ? -vec3_length(axis) : vec3_length(axis);
    axis = vec3_scale(vec3_normalize(mat4_direction(space, axis)), length);
    return (Quaternion){axis.x, axis.y, axis.z, turn.w};
}

Pose model_import_pose(const Model *model, const ModelSettings *settings, const ModelNode *node, Pose pose) {
    if (settings->bakes_axes) {
        Vec3 signs = mat4_direction(&model->axes, (Vec3){1, 1, 1}), scale = mat4_direction(&model->axes, pose.scale);
        pose.scale = (Vec3){scale.x * signs.x, scale.y * signs.y, scale.z * signs.z};
    } else if (!node->parent) {
        Mat4 turn = model->axes;
        float sign = mat4_mirrors(&turn) ? -1 : 1;
        for (size_t i = 0; i < 3; i++)
            turn.rows[i] = vec4_scale(turn.rows[i], sign);
        pose =
            (Pose){mat4_direction(&model->axes, pose.position),
                   quaternion_multiply(pose_from_matrix(&turn).rotation, pose.rotation), vec3_scale(pose.scale, sign)};
    }
    Mat4 to_unity = model_to_unity(model, settings);
    return (Pose){mat4_point(&to_unity, pose.position), turn_in(&to_unity, pose.rotation), pose.scale};
}

// Unity numbers namesakes under one parent from 1.
static Str unique_name(Builder *builder, size_t parent, Str name) {
    Arena *scratch = builder->model->arena;
    void **count = map_slot(scratch, &builder->names, str_format(scratch, "%zu/%.*s", parent, STR_ARG(name)));
    if (*count) return str_format(builder->arena, "%.*s %zu", STR_ARG(name), ++*(size_t *)*count);
    *count = NEW(scratch, size_t);
    return str_copy(builder->arena, name);
}

static void add_nodes(Builder *builder) {
    const Model *model = builder->model;
    ImportedModel *imported = builder->imported;
    Str root_name = str_copy(builder->arena, path_stem(model->source->path));
    if (builder->shift) PUSH(builder->arena, imported->nodes, (ImportedNode){root_name, .pose = REST_POSE});
    for (size_t i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = model->nodes.items[i];
        size_t parent = node->parent ? node->parent->index + builder->shift : 0;
        PUSH(builder->arena, imported->nodes,
             (ImportedNode){i + builder->shift ? unique_name(builder, parent, node->name) : root_name, parent,
                            model_import_pose(model, builder->settings, node, node->pose),
                            .is_hidden = node->is_hidden && builder->settings->has_visibility});
    }
}

// Materials of one name are one.
static ImportedMaterial *import_material(Builder *builder, const ModelMaterial *source, Str mesh_name) {
    Str name = source->is_missing ? str_format(builder->model->arena, "%sMat", mesh_name.data) : source->name;
    void **known = map_slot(builder->model->arena, &builder->materials, name);
    if (*known) return *known;
    ImportedMaterial *material = *known = NEW(builder->arena, ImportedMaterial);
    material->described = *source;
    material->described.name = str_copy(builder->arena, name);
    for (ModelMap map = 0; map < MAP_COUNT; map++)
        material->described.maps[map].path = str_copy(builder->arena, source->maps[map].path);
    return *PUSH(builder->arena, builder->imported->materials, material);
}

static Str node_key(const ModelNode *node) {
    return (Str){(const char *)&node->index, sizeof node->index};
}

// The bone with the most of the mesh's bones under it.
static const ModelNode *root_bone_of(Arena *arena, const ModelMesh *source) {
    Arena *scratch = arena_create(arena);
    Map counts = {0};
    for (size_t i = 0; i < source->bones.count; i++)
        map_set(scratch, &counts, node_key(source->bones.items[i].node), NEW(scratch, size_t));
    const ModelNode *root = NULL;
    for (size_t i = 0, most = 0; i < source->bones.count; i++) {
        for (const ModelNode *above = source->bones.items[i].node; above; above = above->parent) {
            size_t *count = map_get(&counts, node_key(above));
            if (!count || ++*count < most) continue;
            most = *count;
            root = above;
        }
    }
    arena_destroy(scratch);
    return root;
}

static void add_skin(const Builder *builder, const ModelMesh *source, ImportedNode *node) {
    const Mesh *mesh = node->mesh;
    node->is_skinned = mesh->bone_count || mesh->shape_count;
    node->bones = NEW_ARRAY(builder->arena, size_t, mesh->bone_count);
    for (size_t i = 0; i < mesh->bone_count; i++)
        node->bones[i] = source->bones.items[i].node->index + builder->shift;
    const ModelNode *root = root_bone_of(builder->model->arena, source);
    if (root) node->root_bone = root->index + builder->shift;
    node->shape_weights = NEW_ARRAY(builder->arena, float, mesh->shape_count);
    for (size_t i = 0; i < mesh->shape_count; i++)
        node->shape_weights[i] = source->shapes.items[i].weight;
}

static void add_renderer(Builder *builder, const ModelMesh *source) {
    ImportedNode *node = &builder->imported->nodes.items[source->node->index + builder->shift];
    ModelMaterials materials = {0};
    Mesh mesh = model_import_mesh(builder->arena, builder->model, builder->settings, source, &materials);
    node->mesh = arena_copy(builder->arena, &mesh, 1, sizeof mesh);
    node->mesh_name = str_copy(builder->arena, source->node->name);
    for (size_t i = 0; i < materials.count; i++)
        PUSH(builder->arena, node->materials, import_material(builder, materials.items[i], node->mesh_name));
    add_skin(builder, source, node);
}

// The triangles from `first` up to `end`, with the materials that they use.
static ImportedNode piece_of(const Builder *builder, ImportedNode whole, size_t first, size_t end) {
    ImportedNode piece = whole;
    memset(&piece.materials, 0, sizeof piece.materials);
    SizeList sizes = {0};
    for (size_t i = 0, from = 0; i < whole.materials.count; i++) {
        size_t to = from + mesh_part(whole.mesh, i)->index_count / 3;
        if (MIN(to, end) > MAX(from, first)) {
            PUSH(builder->model->arena, sizes, 3 * (MIN(to, end) - MAX(from, first)));
            PUSH(builder->arena, piece.materials, whole.materials.items[i]);
        }
        from = to;
    }
    Mesh *mesh = arena_copy(builder->arena, whole.mesh, 1, sizeof *mesh);
    mesh->indices += 3 * first;
    mesh->index_count = 3 * (end - first);
    mesh->part_count = 0;
    mesh_finish(builder->arena, mesh, sizes);
    piece.mesh = mesh;
    return piece;
}

static Str piece_name(Arena *arena, Str mesh_name, size_t index) {
    return str_format(arena, "%s_MeshPart%zu", mesh_name.data, index);
}

// Unity used to cut a mesh of over 65,534 vertices into children of its node, whose names the `.meta` still lists.
static void split_as_listed(const Builder *builder, const Map *listed, size_t index) {
    enum { MOST_VERTICES = 65534 };
    ImportedModel *imported = builder->imported;
    ImportedNode whole = imported->nodes.items[index];
    size_t count = 0, triangles = whole.mesh ? whole.mesh->index_count / 3 : 0;
    while (count < 3 * triangles / MOST_VERTICES + 1 && triangles &&
           map_get(listed, piece_name(builder->model->arena, whole.mesh_name, count)))
        count++;
    if (count < 2) return;
    imported->nodes.items[index] = (ImportedNode){whole.name, whole.parent, whole.pose};
    for (size_t i = 0; i < count; i++) {
        ImportedNode *piece = PUSH(builder->arena, imported->nodes,
                                   piece_of(builder, whole, triangles * i / count, triangles * (i + 1) / count));
        piece->name = piece->mesh_name = piece_name(builder->arena, whole.mesh_name, i);
        piece->parent = index;
        piece->pose = REST_POSE;
    }
}

static void split_large_meshes(const Builder *builder) {
    const UnityValue *table = unity_field(builder->settings->importer, "fileIDToRecycleName");
    Map listed = {0};
    for (size_t i = 0; i < unity_count(table); i++)
        map_set(builder->model->arena, &listed, unity_text(unity_pair(table, i).value), &listed);
    for (size_t i = 0, count = builder->imported->nodes.count; i < count; i++)
        split_as_listed(builder, &listed, i);
}

// A bit for the level that a name such as "Tree_LOD1" gives.
static uint8_t lod_bit(Str name) {
    unsigned level = name.length ? (unsigned)(name.data[name.length - 1] - '0') : MOST_LOD_LEVELS;
    return level < MOST_LOD_LEVELS && str_ends_with_nocase(str_slice(name, 0, name.length - 1), "_LOD") ? 1 << level
                                                                                                        : 0;
}

static void add_lod_group(Arena *scratch, ImportedModel *imported) {
    LodGroup *group = &imported->lod_group;
    Mat4 *to_root = NEW_ARRAY(scratch, Mat4, imported->nodes.count);
    LIST(Vec3) corners = {0};
    to_root[0] = MAT4_IDENTITY;
    for (size_t i = 1; i < imported->nodes.count; i++) {
        ImportedNode *node = &imported->nodes.items[i];
        Mat4 local = pose_matrix(node->pose);
        to_root[i] = mat4_multiply(&to_root[node->parent], &local);
        node->lod_levels = lod_bit(node->name) ? lod_bit(node->name) : imported->nodes.items[node->parent].lod_levels;
        if (!node->lod_levels || !node->mesh) continue;
        group->level_count = MAX(group->level_count, (uint32_t)__builtin_ctz(node->lod_levels) + 1);
        Bounds bounds = bounds_transform(&node->mesh->bounds, &to_root[i]);
        PUSH(scratch, corners, vec3_add(bounds.center, bounds.extents));
        PUSH(scratch, corners, vec3_subtract(bounds.center, bounds.extents));
    }
    Bounds all = bounds_of_points(corners.items, corners.count);
    group->center = all.center;
    group->size = 2 * fmaxf(all.extents.x, fmaxf(all.extents.y, all.extents.z));
    const UnityValue *heights = unity_field(imported->importer, "meshes/lODScreenPercentages");
    for (uint32_t i = 0; i < group->level_count; i++)
        group->heights[i] =
            unity_float(unity_item(heights, i), i + 1 < group->level_count ? 0.25f / (float)(1 << i) : 0.01f);
}

// The first of each name counts.
static void index_names(Arena *arena, ImportedModel *imported) {
    for (size_t i = imported->nodes.count; i--;) {
        const ImportedNode *node = &imported->nodes.items[i];
        if (node->mesh) map_set(arena, &imported->meshes_by_name, node->mesh_name, (void *)node->mesh);
    }
    const UnityValue *remaps = unity_field(imported->importer, "externalObjects");
    for (size_t i = unity_count(remaps); i--;) {
        UnityPair remap = unity_pair(remaps, i);
        if (str_is(unity_text_at(remap.key, "type"), "UnityEngine:Material"))
            map_set(arena, &imported->remaps, unity_text_at(remap.key, "name"), (void *)remap.value);
    }
}

ImportedModel *model_import(Arena *arena, Model *model, const ModelSettings *settings) {
    ImportedModel *imported = NEW(arena, ImportedModel);
    *imported = (ImportedModel){model->source, settings->importer};
    Builder builder = {arena, model, settings, imported, model_adds_root(model, settings)};
    add_nodes(&builder);
    for (size_t i = 0; i < model->meshes.count; i++)
        if (model->meshes.items[i]->corners.count) add_renderer(&builder, model->meshes.items[i]);
    if (settings->has_short_indices) split_large_meshes(&builder);
    add_lod_group(model->arena, imported);
    model_assign_file_ids(arena, imported);
    index_names(arena, imported);
    return model->has_failed ? NULL : imported;
}
