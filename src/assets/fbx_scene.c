// An FBX file's units and axes, and its nodes, which version 6 connects by name and version 7 by number.
#include "assets/fbx.h"
#include "base/limits.h"

static Vec3 vector_property(const FbxRecord *object, const char *name, double fallback) {
    return fbx_vector(fbx_property(object, name), 0, fallback);
}

static Mat4 product(const Mat4 *factors, size_t count) {
    Mat4 result = MAT4_IDENTITY;
    for (size_t i = 0; i < count; i++)
        result = mat4_multiply(&result, &factors[i]);
    return result;
}

// `order` names the axes as they are turned about.
static Mat4 turn_by(Vec3 degrees, const char *order) {
    const Vec3 about[] = {{.x = degrees.x}, {.y = degrees.y}, {.z = degrees.z}};
    Mat4 turns[3];
    for (int i = 0; i < 3; i++)
        turns[2 - i] = mat4_place((Vec3){0}, about[order[i] - 'x'], (Vec3){1, 1, 1});
    return product(turns, 3);
}

// Below `count`, or else `fallback`.
static size_t choice_property(const FbxRecord *object, const char *name, size_t count, size_t fallback) {
    double number = fbx_number(fbx_property(object, name), 0, -1);
    return number >= 0 && number < (double)count ? (size_t)number : fallback;
}

static FbxTransform transform_of(const FbxRecord *node) {
    static const char *const orders[] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    FbxTransform transform = {vector_property(node, "Lcl Translation", 0),
                              vector_property(node, "Lcl Rotation", 0),
                              vector_property(node, "Lcl Scaling", 1),
                              vector_property(node, "RotationOffset", 0),
                              vector_property(node, "RotationPivot", 0),
                              vector_property(node, "ScalingOffset", 0),
                              vector_property(node, "ScalingPivot", 0),
                              MAT4_IDENTITY,
                              MAT4_IDENTITY,
                              orders[0]};
    if (!choice_property(node, "RotationActive", 2, 1)) return transform;
    Mat4 undone = turn_by(vector_property(node, "PostRotation", 0), "xyz");
    transform.before = turn_by(vector_property(node, "PreRotation", 0), "xyz");
    transform.after = mat4_transpose(&undone);
    transform.order = orders[choice_property(node, "RotationOrder", COUNT_OF(orders), 0)];
    return transform;
}

Pose fbx_pose(const FbxObject *node, const FbxTransform *transform) {
    Mat4 turn =
        product((Mat4[]){transform->before, turn_by(transform->rotation, transform->order), transform->after}, 3);
    Vec3 arm = vec3_subtract(vec3_add(transform->scaling_offset, transform->scaling_pivot), transform->rotation_pivot);
    Vec3 position = vec3_add(vec3_add(transform->translation, transform->rotation_offset),
                             vec3_add(transform->rotation_pivot, mat4_direction(&turn, arm)));
    if (node->parent) position = vec3_subtract(position, node->parent->transform.scaling_pivot);
    return (Pose){position, pose_from_matrix(&turn).rotation, transform->scaling};
}

// "Model::Teapot" in the text form, and "Teapot\0\1Model" in the binary one.
static Str plain_name(Str name) {
    const char *colons =
        name.length && !memchr(name.data, 0, name.length) ? memmem(name.data, name.length, "::", 2) : NULL;
    return colons ? str_slice(name, colons + 2 - name.data, name.length) : str_take_part(&name, 0);
}

// Many objects may share an input, whose children the caller will search, so each use counts against the limit.
FbxObjects fbx_inputs(Model *model, const FbxObject *object, const char *kind, const char *type) {
    enum { COST_OF_A_USE = 64 };
    FbxObjects found = {0};
    for (size_t i = 0; i < object->inputs.count; i++) {
        FbxObject *input = object->inputs.items[i].object;
        if (!model_spend(model, COST_OF_A_USE + input->record->children.count)) break;
        if (str_is(input->record->name, kind) && (!type || str_is(fbx_text(input->record, 1), type)))
            PUSH(model->arena, found, input);
    }
    return found;
}

static bool has_polygons(const FbxObject *object) {
    return fbx_child(object->record, "PolygonVertexIndex")->name.length;
}

// NULL where the node has no polygons.
static const FbxObject *geometry_of(Model *model, const FbxObject *node) {
    FbxObjects geometries = fbx_inputs(model, node, "Geometry", NULL);
    const FbxObject *geometry = geometries.count ? geometries.items[0] : node;
    return has_polygons(geometry) ? geometry : NULL;
}

static void announce_mesh(Model *model, FbxObject *node) {
    node->geometry = geometry_of(model, node);
    if (!node->geometry) return;
    node->mesh = model_add_mesh(model, node->node);
    model_expect_triangles(model, node->mesh, fbx_triangle_count(model, node->geometry->record));
}

static void read_mesh(Model *model, const FbxObject *node, const ModelMaterial *unnamed) {
    const FbxObject *geometry = node->geometry;
    ModelMesh *mesh = node->mesh;
    Mat4 turn = turn_by(vector_property(node->record, "GeometricRotation", 0), "xyz");
    mesh->to_pivot = mat4_pose(
        vec3_subtract(vector_property(node->record, "GeometricTranslation", 0), node->transform.scaling_pivot),
        pose_from_matrix(&turn).rotation, vector_property(node->record, "GeometricScaling", 1));
    fbx_read_geometry(model, geometry->record, fbx_read_materials(model, node, unnamed), mesh);
    fbx_read_deformers(model, node, geometry, mesh);
}

static void add_node(Model *model, FbxObject *object, FbxObjects *added) {
    object->transform = transform_of(object->record);
    ModelNode *node = model_add_node(model, object->name, object->parent ? object->parent->node : NULL,
                                     fbx_pose(object, &object->transform));
    node->is_hidden =
        fbx_number(fbx_property(object->record, "Visibility"), 0, 1) == 0 || (node->parent && node->parent->is_hidden);
    object->node = node;
    PUSH(model->arena, *added, object);
    for (size_t i = 0; i < object->children.count && !model->has_failed; i++)
        add_node(model, object->children.items[i], added);
}

typedef struct Graph {
    Model *model;
    uint32_t version;
    FbxObject *objects;
    size_t count;
    FbxObjects placed; // the nodes, in the order of their connections
    Map by_key;
} Graph;

static Str key_of(const Graph *graph, const FbxRecord *record, size_t text_index, size_t id_index) {
    if (graph->version < FBX_VERSION_7) return fbx_text(record, text_index);
    if (id_index >= record->numbers.count) model_fail_at(graph->model, record->offset, "an id is not a number");
    return (Str){(const char *)&record->ids[id_index], sizeof *record->ids};
}

static bool is_node(const FbxObject *object) {
    return str_is(object->record->name, "Model");
}

static void connect(Graph *graph, const FbxRecord *connection) {
    Arena *arena = graph->model->arena;
    Str kind = fbx_text(connection, 0), property = fbx_text(connection, graph->version < FBX_VERSION_7 ? 3 : 1);
    if (!str_is(kind, "OO") && !str_is(kind, "OP")) return;
    FbxObject *child = map_get(&graph->by_key, key_of(graph, connection, 1, 0));
    FbxObject *parent = map_get(&graph->by_key, key_of(graph, connection, 2, 1));
    if (!child) return;
    if (!is_node(child) || property.length || (parent && !is_node(parent))) {
        if (parent) PUSH(arena, parent->inputs, (FbxLink){child, property});
    } else if (parent || !connection->ids[1]) {
        if (!child->is_placed)
            PUSH(arena, graph->placed, child);
        else if (graph->version >= FBX_VERSION_7)
            model_fail_at(graph->model, connection->offset, "a node has two parents");
        child->is_placed = true;
        if (parent) child->parent = parent;
    }
}

static bool build_graph(Graph *graph, const FbxRecord *objects, const FbxRecord *connections) {
    Model *model = graph->model;
    graph->count = objects->children.count;
    graph->objects = NEW_ARRAY(model->arena, FbxObject, graph->count);
    for (size_t i = 0; i < graph->count; i++) {
        const FbxRecord *record = objects->children.items[i];
        FbxObject *object = &graph->objects[i];
        *object = (FbxObject){record, plain_name(fbx_text(record, 0))};
        // In version 7, 0 stands for the root.
        if (graph->version >= FBX_VERSION_7 && is_node(object) && !record->ids[0])
            model_fail_at(model, record->offset, "a node has no id");
        void **slot = map_slot(model->arena, &graph->by_key, key_of(graph, record, 0, 0));
        if (!*slot || is_node(object)) *slot = object;
    }
    for (size_t i = 0; i < connections->children.count; i++)
        connect(graph, connections->children.items[i]);
    for (size_t i = 0; i < graph->count && !model->has_failed; i++) {
        FbxObject *object = &graph->objects[i];
        const FbxObject *above = object->parent;
        for (int depth = 1; above && depth < LIMIT_MODEL_DEPTH; depth++)
            above = above->parent;
        if (above) model_refuse_depth(model);
        // Version 6 need not connect a node to the scene.
        if (graph->version < FBX_VERSION_7 && is_node(object) && !object->is_placed && has_polygons(object))
            PUSH(model->arena, graph->placed, object);
    }
    return !model->has_failed;
}

// All the nodes come before any mesh, whose bones may be anywhere.
static FbxObjects read_nodes(const Graph *graph) {
    Model *model = graph->model;
    FbxObjects added = {0};
    for (size_t i = 0; i < graph->placed.count; i++)
        if (graph->placed.items[i]->parent)
            PUSH(model->arena, graph->placed.items[i]->parent->children, graph->placed.items[i]);
    for (size_t i = 0; i < graph->placed.count; i++)
        if (!graph->placed.items[i]->parent) add_node(model, graph->placed.items[i], &added);
    const ModelMaterial *unnamed = model_add_material(model, STR("No Name"));
    for (size_t i = 0; i < added.count && !model->has_failed && !model->take.is_wanted; i++)
        announce_mesh(model, added.items[i]);
    for (size_t i = 0; i < added.count && !model->has_failed; i++)
        if (added.items[i]->mesh) read_mesh(model, added.items[i], unnamed);
    return added;
}

static void read_units_and_axes(Model *model, const FbxRecord *settings) {
    static const char *const names[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    model->unit = to_float(fbx_number(fbx_property(settings, "UnitScaleFactor"), 0, 1) / 100);
    Mat4 axes = MAT4_IDENTITY;
    unsigned seen = 0;
    for (size_t row = 0; row < 3; row++) {
        size_t axis = choice_property(settings, names[row][0], 3, row);
        axes.rows[row] =
            vec4_scale(MAT4_IDENTITY.rows[axis], fbx_number(fbx_property(settings, names[row][1]), 0, 1) < 0 ? -1 : 1);
        seen |= 1u << axis;
    }
    if (seen == 7) model->axes = axes;
}

bool model_read_fbx(Model *model) {
    enum { FIRST_READ_VERSION = 6000 };
    FbxRecord root = {0};
    uint32_t version = 0;
    if (!fbx_parse(model, &root, &version)) return false;
    if (version && version < FIRST_READ_VERSION)
        return model_refuse(model, DIAG_UNSUPPORTED, "FBX version %u is too old; export it again", version);
    const FbxRecord *objects = fbx_child(&root, "Objects"), *connections = fbx_child(&root, "Connections");
    if (!objects->name.length || !connections->name.length)
        return model_fail_at(model, model->source->text.length, "the file ends without its objects or connections");
    if (model->take.is_wanted && version < FBX_VERSION_7)
        return model_refuse(model, DIAG_UNSUPPORTED, "the animations of FBX 6 are not read; export it again");
    const FbxRecord *settings = fbx_child(version < FBX_VERSION_7 ? objects : &root, "GlobalSettings");
    read_units_and_axes(model, settings);
    Graph graph = {model, version};
    if (!build_graph(&graph, objects, connections)) return false;
    FbxObjects nodes = read_nodes(&graph);
    for (size_t i = 0; i < graph.count; i++)
        if (str_is(graph.objects[i].record->name, "AnimationStack"))
            fbx_read_take(model, settings, &graph.objects[i], nodes);
    return !model->has_failed;
}
