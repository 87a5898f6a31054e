// The bones and blend shapes of Unity's Mesh objects.
#include "assets/model_object.h"

static BoneWeights weights_of(const float *weights, const float *bones, size_t bone_count) {
    BoneWeights kept = {0};
    for (size_t k = 0; k < BONES_PER_VERTEX; k++)
        if (bones[k] >= 0 && (double)bones[k] < (double)bone_count)
            bone_weights_add(&kept, (uint32_t)bones[k], weights[k]);
    return bone_weights_normalize(kept);
}

// Until Unity 2018.2 the weights had a list of their own. Since then, a mesh with one bone a vertex has only indices.
static void read_bones(const MeshReader *reader, Mesh *mesh) {
    const UnityValue *poses = unity_field(reader->fields, "m_BindPose"), *list = unity_field(reader->fields, "m_Skin");
    if (!unity_count(poses) || (!unity_count(list) && !reader->channels[BONE_INDICES].dimension)) return;
    mesh->bone_count = unity_count(poses);
    Mat4 *bind_poses = NEW_ARRAY(reader->arena, Mat4, mesh->bone_count);
    for (size_t i = 0; i < mesh->bone_count; i++) {
        float rows[16] = {0};
        unity_floats(unity_item(poses, i), COUNT_OF(rows), rows);
        memcpy(&bind_poses[i], rows, sizeof rows);
    }
    const float *shares = mesh_read_channel(reader->scratch, reader, BONE_WEIGHTS, BONES_PER_VERTEX, (Vec4){1});
    const float *bones = mesh_read_channel(reader->scratch, reader, BONE_INDICES, BONES_PER_VERTEX, (Vec4){0});
    BoneWeights *weights = NEW_ARRAY(reader->arena, BoneWeights, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float listed[2 * BONES_PER_VERTEX] = {0};
        unity_floats(unity_item(list, i), COUNT_OF(listed), listed);
        weights[i] = unity_count(list)
                         ? weights_of(listed, listed + BONES_PER_VERTEX, mesh->bone_count)
                         : weights_of(shares + BONES_PER_VERTEX * i, bones + BONES_PER_VERTEX * i, mesh->bone_count);
    }
    mesh->bind_poses = bind_poses;
    mesh->bone_weights = weights;
}

static bool refuse_shapes(MeshReader *reader) {
    return mesh_refuse(reader, DIAG_BAD_MESH, "m_Shapes", "a blend shape names a vertex or a frame that it lacks");
}

// Shapes are runs of one list of frames, which are runs of one list of offsets. Runs may not overlap, or a small file
// could take long to pose.
static bool read_shapes(MeshReader *reader, Mesh *mesh) {
    const UnityValue *all = unity_field(reader->fields, "m_Shapes"), *vertices = unity_field(all, "vertices");
    const UnityValue *runs = unity_field(all, "shapes"), *channels = unity_field(all, "channels");
    ShapeOffset *offsets = NEW_ARRAY(reader->arena, ShapeOffset, unity_count(vertices));
    for (size_t i = 0; i < unity_count(vertices); i++) {
        const UnityValue *item = unity_item(vertices, i);
        offsets[i] = (ShapeOffset){size_field(item, "index"), unity_vec3(unity_field(item, "vertex"), (Vec3){0}),
                                   unity_vec3(unity_field(item, "normal"), (Vec3){0}),
                                   unity_vec3(unity_field(item, "tangent"), (Vec3){0})};
        if (offsets[i].vertex >= mesh->vertex_count) return refuse_shapes(reader);
    }
    ShapeFrame *frames = NEW_ARRAY(reader->arena, ShapeFrame, unity_count(runs));
    for (size_t i = 0, used = 0; i < unity_count(runs); i++) {
        size_t first = size_field(unity_item(runs, i), "firstVertex"),
               count = size_field(unity_item(runs, i), "vertexCount");
        used += count;
        if (MAX(first + count, used) > unity_count(vertices)) return refuse_shapes(reader);
        frames[i] =
            (ShapeFrame){unity_float(unity_item(unity_field(all, "fullWeights"), i), 100), offsets + first, count};
    }
    BlendShape *shapes = NEW_ARRAY(reader->arena, BlendShape, unity_count(channels));
    for (size_t i = 0, used = 0; i < unity_count(channels); i++) {
        const UnityValue *channel = unity_item(channels, i);
        size_t first = size_field(channel, "frameIndex"), count = size_field(channel, "frameCount");
        used += count;
        if (MAX(first + count, used) > unity_count(runs)) return refuse_shapes(reader);
        shapes[i] = (BlendShape){unity_text_at(channel, "name"), frames + first, count};
    }
    mesh->shapes = shapes;
    mesh->shape_count = unity_count(channels);
    return true;
}

bool mesh_read_deformers(MeshReader *reader, Mesh *mesh) {
    read_bones(reader, mesh);
    return read_shapes(reader, mesh);
}
