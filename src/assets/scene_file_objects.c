// A scene file's objects: their hierarchy, their copies, their levels of detail and what draws them.
#include "assets/scene_file_reader.h"

#include "assets/model_assets.h"
#include "base/limits.h"

// What an object takes from those above it.
typedef struct Lineage {
    Node *parent;
    bool is_static, is_repeated;
    LodGroup *lod_group;
    uint8_t lod_levels;
} Lineage;

// Copies along x, y and z; or a row of them, each a whole step further.
typedef struct Repeat {
    int counts[3];
    Vec3 step;
    bool is_row;
} Repeat;

static void read_object(SceneReader *reader, const YamlNode *map, Lineage lineage);

static Repeat read_repeat(const SceneReader *reader, const YamlNode *map) {
    static const char *const keys[] = {"count", "step", NULL};
    Repeat repeat = {{1, 1, 1}};
    if (!yaml_check_keys(reader->diags, map, keys)) return repeat;
    const YamlNode *count = read_needed(reader, map, "count");
    if (!count) return repeat;
    repeat.is_row = count->kind != YAML_LIST || count->count != 3;
    repeat.step = repeat.is_row ? (Vec3){1, 0, 0} : (Vec3){1, 1, 1};
    for (size_t i = 0; i < (repeat.is_row ? 1 : 3); i++)
        yaml_read_integer(reader->diags, repeat.is_row ? count : &count->items[i], 1, INT32_MAX, &repeat.counts[i]);
    read_vec3(reader, map, "step", &repeat.step);
    return repeat;
}

static double copy_count(const Repeat *repeat) {
    return (double)repeat->counts[0] * repeat->counts[1] * repeat->counts[2];
}

static Vec3 copy_offset(const Repeat *repeat, int copy) {
    if (repeat->is_row) return vec3_scale(repeat->step, (float)copy);
    int x = copy % repeat->counts[0], y = copy / repeat->counts[0] % repeat->counts[1];
    int z = copy / repeat->counts[0] / repeat->counts[1];
    return (Vec3){repeat->step.x * (float)x, repeat->step.y * (float)y, repeat->step.z * (float)z};
}

static void report_too_many(const SceneReader *reader, Span span) {
    diag_report(reader->diags, DIAG_LIMIT, span, "there are more objects than the limit of %d",
                LIMIT_SCENE_FILE_OBJECTS);
}

// Before any is made, so that nested repeats are refused at once.
static double count_objects(const SceneReader *reader, const YamlNode *list) {
    double count = 0;
    for (size_t i = 0; list && list->kind == YAML_LIST && i < list->count; i++) {
        const YamlNode *map = &list->items[i], *materials = yaml_find(map, "materials");
        Repeat repeat = read_repeat(reader, yaml_find(map, "repeat"));
        double own = materials && materials->kind == YAML_LIST ? MAX(materials->count, 1) : 1;
        count += copy_count(&repeat) * (own + count_objects(reader, yaml_find(map, "children")) +
                                        count_objects(reader, yaml_find(map, "lods")));
    }
    return count;
}

static void read_casting(const SceneReader *reader, const YamlNode *node, Object *object) {
    static const char *const names[] = {"on", "off", "twoSided", "shadowsOnly", "true", "false", NULL};
    enum { MODE_COUNT = 4 };
    object->casting = yaml_read_choice(reader->diags, node, names, object->casting) % MODE_COUNT;
}

// The keys of Unity's Renderer.
static void read_renderer(SceneReader *reader, const YamlNode *map, Object *object) {
    static const char *const reflecting[] = {"blendProbes", "off", "blendProbesAndSkybox", "simple", NULL};
    Diags *diags = reader->diags;
    read_negated(reader, map, "enabled", &object->is_disabled);
    read_casting(reader, yaml_find(map, "castShadows"), object);
    read_negated(reader, map, "receiveShadows", &object->ignores_shadows);
    read_negated(reader, map, "useLightProbes", &object->ignores_light_probes);
    object->reflecting =
        yaml_read_choice(diags, yaml_find(map, "reflectionProbeUsage"), reflecting, object->reflecting);
    yaml_read_integer(diags, yaml_find(map, "sortingOrder"), INT16_MIN, INT16_MAX, &object->sorting);
    const YamlNode *lightmap = yaml_find(map, "lightmapIndex");
    if (lightmap && !reader->scene->lightmaps.count)
        yaml_report(diags, DIAG_BAD_VALUE, lightmap->span, "the scene has no 'lightmaps'");
    else if (read_count(reader, map, "lightmapIndex", 0, (int)reader->scene->lightmaps.count - 1, &object->lightmap))
        object->lightmap++;
    float placement[4] = {1, 1, 0, 0};
    yaml_read_floats(diags, yaml_find(map, "lightmapScaleOffset"), 4, 4, placement);
    if (lightmap) memcpy(&object->lightmap_placement, placement, sizeof placement);
}

static Sheet *read_property_block(SceneReader *reader, const YamlNode *map, const Material *material) {
    if (!yaml_expect(reader->diags, map, YAML_MAP, "a mapping of names to values")) return NULL;
    Sheet *sheet = *made_from(reader, map, material);
    if (sheet) return sheet;
    sheet = NEW(reader->scene->arena, Sheet);
    read_sheet(reader, map, sheet, material);
    return *made_from(reader, map, material) = sheet;
}

static void finish_object(SceneReader *reader, const YamlNode *map, size_t index) {
    Object *object = &reader->scene->objects.items[index];
    read_renderer(reader, map, object);
    if (!object->properties)
        object->properties = read_property_block(reader, yaml_find(map, "properties"), object->material);
    PendingAnchor anchor = {index, yaml_find(map, "probeAnchor")};
    if (anchor.name) PUSH(reader->values.scratch, reader->anchors, anchor);
}

static void add_object(SceneReader *reader, const YamlNode *map, Object object) {
    if (!object.mesh || !object.material) return;
    PUSH(reader->scene->arena, reader->scene->objects, object);
    finish_object(reader, map, reader->scene->objects.count - 1);
}

static void add_model(SceneReader *reader, const YamlNode *map, Lineage lineage) {
    ModelInstance model = read_model(reader, map, lineage.parent);
    for (size_t i = model.first_object; i < model.first_object + model.object_count; i++) {
        Object *object = &reader->scene->objects.items[i];
        object->is_static = lineage.is_static && !object->skin;
        // Otherwise the model keeps the levels that its parts' names make.
        if (lineage.lod_group) {
            object->lod_group = lineage.lod_group;
            object->lod_levels = lineage.lod_levels;
        }
        finish_object(reader, map, i);
    }
    for (size_t i = model.first_skin; i < model.first_skin + model.skin_count; i++)
        reader->skin_bytes += cost_of_skin(reader->scene->skins.items[i]->rest);
    if (reader->skin_bytes >> 20 > LIMIT_RENDERER_MEBIBYTES)
        diag_report(reader->diags, DIAG_LIMIT, map->span, "the skins need more than the limit of %d MiB",
                    LIMIT_RENDERER_MEBIBYTES);
    if (MAX(reader->scene->objects.count, reader->scene->nodes.count) > LIMIT_SCENE_FILE_OBJECTS)
        report_too_many(reader, map->span);
}

static void add_sprite(SceneReader *reader, const YamlNode *map, Object object) {
    read_sprite(reader, map, &object);
    add_object(reader, map, object);
}

static void add_mesh(SceneReader *reader, const YamlNode *map, Object object) {
    const Mesh *mesh = object.mesh = read_mesh(reader, read_needed(reader, map, "mesh"));
    const YamlNode *materials = yaml_find(map, "materials");
    if (!materials) {
        object.material = find_material(reader, read_needed(reader, map, "material"));
        add_object(reader, map, object);
        return;
    }
    if (!check_either(reader, map, "material", "materials") ||
        !yaml_expect(reader->diags, materials, YAML_LIST, "a list with a material for each sub-mesh"))
        return;
    for (size_t i = 0; i < materials->count; i++) {
        object.mesh = mesh ? mesh_part(mesh, i) : NULL;
        object.material = find_material(reader, &materials->items[i]);
        add_object(reader, map, object);
    }
}

static Bounds bounds_under(const Object *object, const Node *ancestor) {
    Mat4 to_ancestor = MAT4_IDENTITY;
    for (const Node *node = object->node; node && node != ancestor; node = node->parent) {
        Mat4 local = mat4_pose(node->position, node->rotation, node->scale);
        to_ancestor = mat4_multiply(&local, &to_ancestor);
    }
    return bounds_transform(&object->mesh->bounds, &to_ancestor);
}

// As LODGroup.RecalculateBounds does, around the objects from `first` on.
static void measure_lod_group(const Scene *scene, LodGroup *group, size_t first) {
    if (first == scene->objects.count) return;
    Bounds all = bounds_under(&scene->objects.items[first], group->node);
    for (size_t i = first + 1; i < scene->objects.count; i++)
        all = bounds_join(all, bounds_under(&scene->objects.items[i], group->node));
    group->center = all.center;
    group->size = 2 * fmaxf(all.extents.x, fmaxf(all.extents.y, all.extents.z));
}

static void read_lods(SceneReader *reader, const YamlNode *list, Lineage lineage) {
    if (!list || !yaml_expect(reader->diags, list, YAML_LIST, "a list of levels of detail")) return;
    if (!list->count || list->count > MOST_LOD_LEVELS) {
        yaml_report(reader->diags, DIAG_BAD_VALUE, list->span, "there must be from 1 to %d levels", MOST_LOD_LEVELS);
        return;
    }
    size_t first = reader->scene->objects.count;
    LodGroup *group = lineage.lod_group = NEW(reader->scene->arena, LodGroup);
    *group = (LodGroup){lineage.parent, .level_count = list->count};
    for (size_t i = 0; i < list->count; i++) {
        const YamlNode *level = &list->items[i];
        Range range = i ? (Range){0, group->heights[i - 1], "from 0 to that of the level before"} : ZERO_TO_ONE;
        if (level->kind == YAML_MAP && read_needed(reader, level, "screenHeight"))
            read_number(reader, level, "screenHeight", range, &group->heights[i]);
        lineage.lod_levels = 1 << i;
        read_object(reader, level, lineage);
    }
    measure_lod_group(reader->scene, group, first);
}

static void read_children(SceneReader *reader, const YamlNode *list, Lineage lineage) {
    if (!list || !yaml_expect(reader->diags, list, YAML_LIST, "a list")) return;
    for (size_t i = 0; i < list->count && !yaml_has_given_up(reader->diags); i++)
        read_object(reader, &list->items[i], lineage);
}

static void read_identity(SceneReader *reader, const YamlNode *map, Node *node) {
    uint32_t layer = node->parent ? node->parent->layer : 0;
    read_count(reader, map, "layer", 0, LAYER_COUNT - 1, &layer);
    node->layer = layer;
    const YamlNode *name = yaml_find(map, "name");
    if (!yaml_expect(reader->diags, name, YAML_TEXT, "a name")) return;
    node->name = str_copy(reader->scene->arena, yaml_text(name));
    announce_node(reader, node);
}

// Keys would overwrite an offset that was added to the position, so a parent carries it.
static Node *add_offset_node(Scene *scene, Node *parent, Vec3 offset) {
    Node *node = scene_add_node(scene, STR(""), parent);
    node->position = offset;
    node->layer = parent ? parent->layer : 0;
    return node;
}

static Placement place_copy(SceneReader *reader, const YamlNode *map, Node *parent, bool is_group, Vec3 offset) {
    bool is_carried = yaml_find(map, "repeat") && value_is_keyed(yaml_find(map, "position"));
    Placement placement = {.scale = {1, 1, 1}};
    read_placement(reader, map, is_carried ? add_offset_node(reader->scene, parent, offset) : parent,
                   is_group || yaml_find(map, "layer"), &placement);
    Vec3 *position = placement.node ? &placement.node->position : &placement.position;
    if (!is_carried) *position = vec3_add(*position, offset);
    if (placement.node) read_identity(reader, map, placement.node);
    return placement;
}

static void read_copy(SceneReader *reader, const YamlNode *map, Lineage lineage, Vec3 offset) {
    const YamlNode *children = yaml_find(map, "children"), *lods = yaml_find(map, "lods");
    bool is_group = children || lods || yaml_find(map, "name") || yaml_find(map, "model") || yaml_find(map, "scripts");
    Placement placement = place_copy(reader, map, lineage.parent, is_group, offset);
    read_flag(reader, map, "static", &lineage.is_static);
    Object object = {.to_world = mat4_place(placement.position, placement.rotation, placement.scale),
                     .node = placement.node,
                     .is_static = lineage.is_static,
                     .lod_levels = lineage.lod_levels,
                     .lod_group = lineage.lod_group};
    lineage.parent = placement.node;
    if (yaml_find(map, "blendShapes") || yaml_find(map, "bones") || yaml_find(map, "clip"))
        read_needed(reader, map, "model");
    if (yaml_find(map, "model"))
        add_model(reader, map, lineage);
    else if (yaml_find(map, "sprite"))
        add_sprite(reader, map, object);
    else if (!is_group || yaml_find(map, "mesh") || yaml_find(map, "material") || yaml_find(map, "materials"))
        add_mesh(reader, map, object);
    read_scripts(reader, map, placement.node);
    read_lods(reader, lods, lineage);
    read_children(reader, children, lineage);
}

// Of what each copy reads anew, beyond one short value for each key. Copies share the rest.
static size_t weight_of_copy(const YamlNode *map) {
    static const char *const keys[] = {"name",  "material",    "materials",   "model",  "clip",
                                       "bones", "blendShapes", "probeAnchor", "scripts"};
    const YamlNode *mesh = yaml_find(map, "mesh");
    size_t weight = yaml_text(mesh).length ? yaml_weight(mesh) - 1 : 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const YamlNode *value = yaml_find(map, keys[i]);
        if (value) weight += yaml_weight(value) - 1;
    }
    return weight;
}

static void read_object(SceneReader *reader, const YamlNode *map, Lineage lineage) {
    // The first is only for a level of detail.
    static const char *const keys[] = {"screenHeight",
                                       "mesh",
                                       "material",
                                       "materials",
                                       "position",
                                       "rotation",
                                       "lookAt",
                                       "scale",
                                       "name",
                                       "active",
                                       "layer",
                                       "static",
                                       "children",
                                       "repeat",
                                       "lods",
                                       "enabled",
                                       "properties",
                                       "castShadows",
                                       "receiveShadows",
                                       "useLightProbes",
                                       "reflectionProbeUsage",
                                       "probeAnchor",
                                       "lightmapIndex",
                                       "lightmapScaleOffset",
                                       "sortingOrder",
                                       "model",
                                       "blendShapes",
                                       "bones",
                                       "clip",
                                       "sprite",
                                       "scripts",
                                       NULL};
    bool is_level = lineage.lod_group && lineage.lod_group->node == lineage.parent;
    size_t faults_before = reader->diags->error_count;
    if (!yaml_check_keys(reader->diags, map, keys + !is_level)) return;
    Repeat repeat = read_repeat(reader, yaml_find(map, "repeat"));
    lineage.is_repeated |= copy_count(&repeat) > 1;
    if (lineage.is_repeated && !afford_values(reader, copy_count(&repeat) * (double)weight_of_copy(map), map->span))
        return;
    for (int copy = 0; copy < copy_count(&repeat) && (!copy || reader->diags->error_count == faults_before); copy++)
        read_copy(reader, map, lineage, copy_offset(&repeat, copy));
}

void read_objects(SceneReader *reader, const YamlNode *list) {
    Scene *scene = reader->scene;
    double count = count_objects(reader, list);
    if (count > LIMIT_SCENE_FILE_OBJECTS) {
        report_too_many(reader, list->span);
        return;
    }
    RESERVE(scene->arena, scene->objects, scene->objects.count + (size_t)count);
    request_sprites(reader, list);
    assets_finish(reader->values.assets, reader->diags);
    read_children(reader, list, (Lineage){0});
    for (size_t i = 0; i < reader->anchors.count; i++)
        scene->objects.items[reader->anchors.items[i].object].probe_anchor =
            find_node(reader, reader->anchors.items[i].name);
}

void read_projector(SceneReader *reader, const YamlNode *map) {
    static const char *const keys[] = {
        "material",         "position",    "rotation", "lookAt", "parent",       "active", "fieldOfView",
        "orthographicSize", "aspectRatio", "near",     "far",    "ignoreLayers", NULL};
    if (!yaml_check_keys(reader->diags, map, keys)) return;
    Projector projector = DEFAULT_PROJECTOR;
    projector.material = find_material(reader, read_needed(reader, map, "material"));
    projector.node = read_mounting(reader, map, &projector.position, &projector.rotation);
    read_number(reader, map, "fieldOfView", OPENING_ANGLE, &projector.field_of_view);
    read_number(reader, map, "orthographicSize", ABOVE_ZERO, &projector.orthographic_size);
    read_number(reader, map, "aspectRatio", ABOVE_ZERO, &projector.aspect);
    read_number(reader, map, "near", ANY_NUMBER, &projector.near);
    read_number(reader, map, "far", ANY_NUMBER, &projector.far);
    read_layers(reader, map, "ignoreLayers", &projector.ignored_layers);
    const char *fault = camera_fault(&(Camera){.field_of_view = projector.field_of_view,
                                               .orthographic_size = projector.orthographic_size,
                                               .near = projector.near,
                                               .far = projector.far});
    if (fault) yaml_report(reader->diags, DIAG_BAD_VALUE, map->span, "%s", fault);
    if (projector.material) PUSH(reader->scene->arena, reader->scene->projectors, projector);
}
