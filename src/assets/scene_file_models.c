// A whole model in a scene file: its hierarchy, with other materials, posed bones and blend shapes.
#include "assets/scene_file_reader.h"

static void replace_by_name(SceneReader *reader, const YamlNode *map, Object *objects, size_t count) {
    Map names = {0}, replacements = {0};
    for (size_t i = 0; i < count; i++)
        map_set(reader->values.scratch, &names, objects[i].material->name, &objects[i]);
    for (size_t i = 0; i < map->count; i++) {
        const YamlNode *name = &map->items[2 * i];
        if (!map_get(&names, yaml_text(name)))
            yaml_report_unknown_name(reader->diags, name, "material of the model", &names);
        map_set(reader->values.scratch, &replacements, yaml_text(name), (void *)find_material(reader, name + 1));
    }
    for (size_t i = 0; i < count; i++) {
        const Material *replacement = map_get(&replacements, objects[i].material->name);
        if (replacement) objects[i].material = replacement;
    }
}

static void replace_materials(SceneReader *reader, const YamlNode *map, const ModelInstance *model) {
    if (!model->object_count) return;
    Object *objects = reader->scene->objects.items + model->first_object;
    const YamlNode *by_name = yaml_find(map, "materials");
    if (check_either(reader, map, "material", "materials") &&
        yaml_expect(reader->diags, by_name, YAML_MAP, "a mapping of the model's materials to the scene's"))
        replace_by_name(reader, by_name, objects, model->object_count);
}

static void pose_bones(SceneReader *reader, const YamlNode *map, const ModelInstance *model) {
    static const char *const keys[] = {"position", "rotation", "scale", "active", NULL};
    if (!yaml_expect(reader->diags, map, YAML_MAP, "a mapping of bones' names to poses")) return;
    Map nodes = {0};
    for (size_t i = model->node_count; i--;) {
        Node *node = reader->scene->nodes.items[model->first_node + i];
        map_set(reader->values.scratch, &nodes, node->name, node);
    }
    for (size_t i = 0; i < map->count; i++) {
        const YamlNode *name = &map->items[2 * i];
        Node *node = map_get(&nodes, yaml_text(name));
        if (!node)
            yaml_report_unknown_name(reader->diags, name, "part of the model", &nodes);
        else if (yaml_check_keys(reader->diags, name + 1, keys))
            read_pose(reader, name + 1, node);
    }
}

static void report_unknown_shape(const SceneReader *reader, const YamlNode *name, const ModelInstance *model) {
    Map known = {0};
    for (size_t i = 0; i < model->skin_count; i++) {
        Skin *skin = reader->scene->skins.items[model->first_skin + i];
        for (size_t k = 0; k < skin->rest->shape_count; k++)
            map_set(reader->values.scratch, &known, skin->rest->shapes[k].name, skin);
    }
    yaml_report_unknown_name(reader->diags, name, "blend shape of the model", &known);
}

// Each mesh that has a shape of the name takes its weight.
static void weigh_shapes(SceneReader *reader, const YamlNode *map, const ModelInstance *model) {
    if (!yaml_expect(reader->diags, map, YAML_MAP, "a mapping of blend shapes' names to weights")) return;
    for (size_t i = 0; i < map->count; i++) {
        YamlNode pair = {YAML_MAP, 1, .items = &map->items[2 * i], map->span};
        Str name = str_copy(reader->values.scratch, yaml_text(pair.items));
        bool is_known = false;
        for (size_t k = 0; k < model->skin_count; k++) {
            float *weight = skin_shape_weight(reader->scene->skins.items[model->first_skin + k], name);
            if (weight) read_keyed_number(reader, &pair, name.data, ANY_NUMBER, weight);
            is_known |= weight != NULL;
        }
        if (!is_known) report_unknown_shape(reader, pair.items, model);
    }
}

ModelInstance read_model(SceneReader *reader, const YamlNode *map, Node *parent) {
    AssetName name = read_name(reader, yaml_find(map, "model"));
    if (!name.text.data || !check_either(reader, map, "mesh", "model") || !check_either(reader, map, "sprite", "model"))
        return (ModelInstance){0};
    const Material *for_all = find_material(reader, yaml_find(map, "material"));
    ModelInstance model = scene_add_model(reader->scene, reader->values.assets, name, parent, for_all, reader->diags);
    if (!model.root) return (ModelInstance){0};
    if (model.node_count == 1 && !model.object_count)
        yaml_report(reader->diags, DIAG_BAD_MESH, name.span, "'%s' has neither faces nor parts",
                    model.source->path.data);
    for (size_t i = 0; i < model.node_count; i++) {
        Node *node = reader->scene->nodes.items[model.first_node + i];
        node->layer = parent->layer;
        announce_node(reader, node);
    }
    replace_materials(reader, map, &model);
    AssetName clip = read_name(reader, yaml_find(map, "clip"));
    if (clip.text.data) scene_animate_model(reader->scene, reader->values.assets, &model, clip, reader->diags);
    pose_bones(reader, yaml_find(map, "bones"), &model);
    weigh_shapes(reader, yaml_find(map, "blendShapes"), &model);
    return model;
}
