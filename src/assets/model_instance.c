// Adds an imported model to a scene.
#include "assets/model_import.h"
#include "assets/model_prefab.h"

typedef struct Placer {
    Scene *scene;
    Assets *assets;
    Diags *diags;
    const ImportedModel *model;
    size_t first_node;
    const LodGroup *lod_group;
    const Material *material; // for every part, or NULL
} Placer;

static Node *node_at(const Placer *placer, size_t index) {
    return placer->scene->nodes.items[placer->first_node + index];
}

static const Material *material_in_scene(const Placer *placer, const ImportedMaterial *material) {
    if (placer->material) return placer->material;
    Str key =
        str_format(placer->scene->arena, "%s#%s", placer->model->source->path.data, material->described.name.data);
    Material *loaded = map_get(&placer->scene->materials_by_name, key);
    if (!loaded) loaded = model_load_material(placer->scene, placer->assets, placer->model, material, placer->diags);
    map_set(placer->scene->arena, &placer->scene->materials_by_name, key, loaded);
    return loaded;
}

static const Skin *add_skin(const Placer *placer, const ImportedNode *source, const Node *node) {
    Skin *skin = scene_add_skin(placer->scene, source->mesh, node);
    for (size_t i = 0; i < source->mesh->bone_count; i++)
        skin->bones[i] = node_at(placer, source->bones[i]);
    if (source->mesh->bone_count) skin->root_bone = node_at(placer, source->root_bone);
    memcpy(skin->shape_weights, source->shape_weights, source->mesh->shape_count * sizeof(float));
    return skin;
}

static void add_objects(const Placer *placer, const ImportedNode *source, const Node *node) {
    const Skin *skin = source->is_skinned ? add_skin(placer, source, node) : NULL;
    for (size_t i = 0; i < source->materials.count; i++) {
        const Material *material = material_in_scene(placer, source->materials.items[i]);
        if (!material) continue;
        PUSH(placer->scene->arena, placer->scene->objects,
             (Object){mesh_part(skin ? &skin->mesh : source->mesh, i), material, MAT4_IDENTITY, node,
                      .is_disabled = source->is_hidden, .lod_levels = source->lod_levels,
                      .lod_group = source->lod_levels ? placer->lod_group : NULL, .skin = skin});
    }
}

ModelInstance scene_add_model(Scene *scene, Assets *assets, AssetName name, Node *parent, const Material *material,
                              Diags *diags) {
    const ImportedModel *model = assets_model(assets, name, diags);
    if (!model) return (ModelInstance){0};
    ModelInstance instance = {.first_node = scene->nodes.count,
                              .node_count = model->nodes.count,
                              .first_object = scene->objects.count,
                              .first_skin = scene->skins.count,
                              .source = model->source};
    LodGroup *lod_group = arena_copy(scene->arena, &model->lod_group, 1, sizeof *lod_group);
    Placer placer = {scene, assets, diags, model, instance.first_node, lod_group, material};
    for (size_t i = 0; i < model->nodes.count; i++) {
        const ImportedNode *source = &model->nodes.items[i];
        Node *node = scene_add_node(scene, source->name, i ? node_at(&placer, source->parent) : parent);
        node->position = source->pose.position;
        node->rotation = source->pose.rotation;
        node->scale = source->pose.scale;
    }
    lod_group->node = instance.root = node_at(&placer, 0);
    for (size_t i = 0; i < model->nodes.count; i++)
        add_objects(&placer, &model->nodes.items[i], node_at(&placer, i));
    instance.object_count = scene->objects.count - instance.first_object;
    instance.skin_count = scene->skins.count - instance.first_skin;
    return instance;
}
