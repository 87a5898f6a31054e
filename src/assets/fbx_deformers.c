// The skin and the blend shapes of an FBX mesh.
#include "assets/fbx.h"

// Past the last point where the number is no index.
static size_t point_at(const ModelMesh *mesh, const FbxRecord *indices, size_t index) {
    double number = indices->numbers.items[index];
    return number >= 0 && number < (double)mesh->point_count ? (size_t)number : mesh->point_count;
}

// A cluster's `Transform` leads from the mesh's node to the bone, each without its pivot.
static Mat4 bind_pose_of(const FbxRecord *columns, const FbxObject *node, const FbxObject *bone) {
    Mat4 matrix = MAT4_IDENTITY;
    for (size_t i = 0; i < 4 && columns->numbers.count == 16; i++)
        matrix.rows[i] = vec4_from(fbx_vector(columns, 4 * i, 0), i == 3 ? 1 : 0);
    matrix = mat4_transpose(&matrix);
    Vec3 origin = vec3_subtract(mat4_point(&matrix, node->transform.scaling_pivot), bone->transform.scaling_pivot);
    matrix.rows[0].w = origin.x;
    matrix.rows[1].w = origin.y;
    matrix.rows[2].w = origin.z;
    return matrix;
}

static void read_cluster(Model *model, const FbxObject *node, const FbxObject *cluster, ModelMesh *mesh) {
    FbxObjects bones = fbx_inputs(model, cluster, "Model", NULL);
    if (!bones.count || !bones.items[0]->node) return;
    const FbxRecord *indices = fbx_array(model, cluster->record, "Indexes");
    const FbxRecord *weights = fbx_array(model, cluster->record, "Weights");
    Mat4 bind_pose = bind_pose_of(fbx_array(model, cluster->record, "Transform"), node, bones.items[0]);
    PUSH(model->arena, mesh->bones, (ModelBone){bones.items[0]->node, bind_pose});
    for (size_t i = 0; i < indices->numbers.count; i++)
        model_add_weight(model, mesh, point_at(mesh, indices, i), mesh->bones.count - 1,
                         to_float(fbx_number(weights, i, 0)));
}

static void add_frame(Model *model, const ModelMesh *mesh, const FbxRecord *record, float weight, ModelShape *shape) {
    const FbxRecord *indices = fbx_array(model, record, "Indexes"), *positions = fbx_array(model, record, "Vertices");
    const FbxRecord *normals = fbx_array(model, record, "Normals");
    ShapeOffset *offsets = NEW_ARRAY(model->arena, ShapeOffset, indices->numbers.count);
    size_t count = 0;
    for (size_t i = 0; i < indices->numbers.count; i++) {
        ShapeOffset offset = {point_at(mesh, indices, i), fbx_vector(positions, 3 * i, 0),
                              fbx_vector(normals, 3 * i, 0)};
        if (offset.vertex < mesh->point_count) offsets[count++] = offset;
    }
    PUSH(model->arena, shape->frames, (ShapeFrame){weight, offsets, count});
}

static void read_channel(Model *model, const FbxObject *channel, ModelMesh *mesh) {
    FbxObjects frames = fbx_inputs(model, channel, "Geometry", "Shape");
    const FbxRecord *weights = fbx_array(model, channel->record, "FullWeights");
    ModelShape shape = {channel->name, to_float(fbx_number(fbx_child(channel->record, "DeformPercent"), 0, 0))};
    // Blender puts a weight for each point there instead.
    bool has_weights = weights->numbers.count == frames.count;
    for (size_t i = 0; i < frames.count; i++) {
        double weight = has_weights ? weights->numbers.items[i] : 100.0 * (double)(i + 1) / (double)frames.count;
        add_frame(model, mesh, frames.items[i]->record, to_float(weight), &shape);
    }
    if (frames.count) PUSH(model->arena, mesh->shapes, shape);
}

// Until version 7.1, a mesh held its shapes itself.
static void read_own_shapes(Model *model, const FbxRecord *geometry, ModelMesh *mesh) {
    for (size_t i = 0; i < geometry->children.count; i++) {
        const FbxRecord *record = geometry->children.items[i];
        if (str_is(record->name, "Shape"))
            add_frame(model, mesh, record, 100, PUSH(model->arena, mesh->shapes, (ModelShape){fbx_text(record, 0)}));
    }
}

void fbx_read_deformers(Model *model, const FbxObject *node, const FbxObject *geometry, ModelMesh *mesh) {
    FbxObjects skins = fbx_inputs(model, geometry, "Deformer", "Skin"), clusters = {0};
    if (skins.count) clusters = fbx_inputs(model, skins.items[0], "Deformer", "Cluster");
    for (size_t i = 0; i < clusters.count; i++)
        read_cluster(model, node, clusters.items[i], mesh);
    FbxObjects sets = fbx_inputs(model, geometry, "Deformer", "BlendShape");
    for (size_t i = 0; i < sets.count; i++) {
        FbxObjects channels = fbx_inputs(model, sets.items[i], "Deformer", "BlendShapeChannel");
        for (size_t k = 0; k < channels.count; k++)
            read_channel(model, channels.items[k], mesh);
    }
    read_own_shapes(model, geometry->record, mesh);
}
