// Writes an imported model in the text form of a prefab, so that scenes instance and override it as any other.
#include "assets/model_prefab.h"

#include "assets/model_import.h"

typedef struct Writer {
    Text text;
    Assets *assets;
    const ImportedModel *model;
    Map references; // to materials, by their names
} Writer;

static void put_number(Writer *writer, const char *before, float number) {
    text_printf(&writer->text, "%s%s", before, str_from_float(writer->text.arena, number).data);
}

static void put_vector(Writer *writer, const char *key, const float *numbers, size_t count) {
    static const char *const labels[] = {"{x: ", ", y: ", ", z: ", ", w: "};
    text_printf(&writer->text, "  %s: ", key);
    for (size_t i = 0; i < count; i++)
        put_number(writer, labels[i], numbers[i]);
    text_append(&writer->text, STR("}\n"));
}

static void put_vec3(Writer *writer, const char *key, Vec3 v) {
    put_vector(writer, key, (float[]){v.x, v.y, v.z}, 3);
}

static void put_reference(Writer *writer, const char *before, int64_t file_id) {
    text_printf(&writer->text, "  %s {fileID: %lld}\n", before, (long long)file_id);
}

static void put_name(Writer *writer, Str name) {
    text_append(&writer->text, STR("  m_Name: \""));
    for (size_t i = 0; i < name.length; i++) {
        unsigned char c = name.data[i];
        bool is_plain = c >= ' ' && c != '"' && c != '\\';
        text_printf(&writer->text, is_plain ? "%c" : "\\x%02x", c);
    }
    text_append(&writer->text, STR("\"\n"));
}

static void start_component(Writer *writer, UnityClass class_id, const char *class_name, int64_t file_id,
                            const ImportedNode *node) {
    text_printf(&writer->text, "--- !u!%d &%lld\n%s:\n", (int)class_id, (long long)file_id, class_name);
    put_reference(writer, "m_GameObject:", node->game_object_id);
}

static void put_game_object(Writer *writer, const ImportedNode *node) {
    text_printf(&writer->text, "--- !u!%d &%lld\nGameObject:\n", CLASS_GAME_OBJECT, (long long)node->game_object_id);
    put_name(writer, node->name);
    text_append(&writer->text,
                STR("  m_Layer: 0\n  m_TagString: Untagged\n  m_StaticEditorFlags: 0\n  m_IsActive: 1\n"));
}

static void put_transform(Writer *writer, const ImportedNode *node) {
    const ImportedNode *nodes = writer->model->nodes.items;
    Quaternion turn = node->pose.rotation;
    start_component(writer, CLASS_TRANSFORM, "Transform", node->transform_id, node);
    put_vector(writer, "m_LocalRotation", (float[]){turn.x, turn.y, turn.z, turn.w}, 4);
    put_vec3(writer, "m_LocalPosition", node->pose.position);
    put_vec3(writer, "m_LocalScale", node->pose.scale);
    put_reference(writer, "m_Father:", node == nodes ? 0 : nodes[node->parent].transform_id);
}

static const char *material_reference(Writer *writer, const ImportedMaterial *material) {
    Arena *arena = writer->text.arena;
    void **known = map_slot(arena, &writer->references, material->described.name);
    if (*known) return *known;
    UnityReference chosen = model_choose_material(writer->assets, writer->model, material).reference;
    Str text = chosen.file_id ? str_format(arena, "%lld, guid: %s", (long long)chosen.file_id, chosen.guid.digits)
                              : str_format(arena, "%lld", (long long)material->file_id);
    return *known = (void *)text.data;
}

static void put_skin(Writer *writer, const ImportedNode *node) {
    const ImportedNode *nodes = writer->model->nodes.items;
    put_reference(writer, "m_Mesh:", node->mesh_id);
    put_reference(writer, "m_RootBone:", node->mesh->bone_count ? nodes[node->root_bone].transform_id : 0);
    text_printf(&writer->text,
                "  m_Quality: 0\n  m_UpdateWhenOffscreen: 0\n"
                "  m_AABB: {m_Center: {x: 0, y: 0, z: 0}, m_Extent: {x: 0, y: 0, z: 0}}\n  m_Bones:%s\n",
                node->mesh->bone_count ? "" : " []");
    for (size_t i = 0; i < node->mesh->bone_count; i++)
        put_reference(writer, "-", nodes[node->bones[i]].transform_id);
    text_append(&writer->text, STR("  m_BlendShapeWeights: ["));
    for (size_t i = 0; i < node->mesh->shape_count; i++)
        put_number(writer, i ? ", " : "", node->shape_weights[i]);
    text_append(&writer->text, STR("]\n"));
}

static void put_renderer(Writer *writer, const ImportedNode *node) {
    if (node->is_skinned) {
        start_component(writer, CLASS_SKINNED_MESH_RENDERER, "SkinnedMeshRenderer", node->renderer_id, node);
        put_skin(writer, node);
    } else {
        start_component(writer, CLASS_MESH_FILTER, "MeshFilter", node->filter_id, node);
        put_reference(writer, "m_Mesh:", node->mesh_id);
        start_component(writer, CLASS_MESH_RENDERER, "MeshRenderer", node->renderer_id, node);
    }
    text_printf(
        &writer->text,
        "  m_Enabled: %d\n  m_CastShadows: 1\n  m_ReceiveShadows: 1\n  m_LightProbeUsage: 1\n"
        "  m_ReflectionProbeUsage: 1\n  m_ProbeAnchor: {fileID: 0}\n  m_SortingLayerID: 0\n  m_SortingOrder: 0\n"
        "  m_Materials:\n",
        !node->is_hidden);
    for (size_t i = 0; i < node->materials.count; i++)
        text_printf(&writer->text, "  - {fileID: %s}\n", material_reference(writer, node->materials.items[i]));
}

static void put_lod_group(Writer *writer) {
    const ImportedModel *model = writer->model;
    start_component(writer, CLASS_LOD_GROUP, "LODGroup", model->lod_group_id, model->nodes.items);
    put_vec3(writer, "m_LocalReferencePoint", model->lod_group.center);
    put_number(writer, "  m_Size: ", model->lod_group.size);
    text_append(&writer->text, STR("\n  m_Enabled: 1\n  m_LODs:\n"));
    for (size_t level = 0; level < model->lod_group.level_count; level++) {
        put_number(writer, "  - screenRelativeHeight: ", model->lod_group.heights[level]);
        text_append(&writer->text, STR("\n    renderers:\n"));
        for (size_t i = 0; i < model->nodes.count; i++)
            if (model->nodes.items[i].mesh && model->nodes.items[i].lod_levels >> level & 1)
                put_reference(writer, "  - renderer:", model->nodes.items[i].renderer_id);
    }
}

static Str prefab_text(Assets *assets, const ImportedModel *model) {
    Arena *scratch = arena_create(assets->arena);
    Writer writer = {{.arena = scratch}, assets, model};
    text_append(&writer.text, STR("%YAML 1.1\n"));
    for (size_t i = 0; i < model->nodes.count; i++) {
        const ImportedNode *node = &model->nodes.items[i];
        put_game_object(&writer, node);
        put_transform(&writer, node);
        if (node->mesh) put_renderer(&writer, node);
    }
    if (model->lod_group.level_count) put_lod_group(&writer);
    Str text = str_copy(assets->arena, text_str(&writer.text));
    arena_destroy(scratch);
    return text;
}

const UnityFile *assets_model_prefab(Assets *assets, AssetName name, Diags *diags) {
    ImportedModel *model = assets_model(assets, name, diags);
    if (!model || model->prefab) return model ? model->prefab : NULL;
    Source *source = source_create(assets->arena, model->source->path, prefab_text(assets, model));
    source->origin = (Span){model->source};
    return model->prefab = unity_file_parse(assets->arena, source, diags);
}
