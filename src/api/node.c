// The hierarchy, and the objects and lights that hang on it.
#include "api/scene.h"

#include "assets/model_prefab.h"

_Static_assert((int)PN_LIGHT_SPOT == LIGHT_SPOT && (int)PN_CASTING_SHADOWS_ONLY == CASTS_AND_IS_UNSEEN &&
                   (int)PN_IMPORTANCE_LOW == IMPORTANCE_LOW,
               "the public enums have the scene's numbers");

typedef struct Change {
    pn_scene *scene;
    const void *desc;
    const pn_mesh *mesh;
    const pn_material *material;
    size_t object;
    Node *node;
    float weight;
    Bounds bounds;
} Change;

// For a vector whose default is all ones.
static Vec3 ones_if_zero(const float numbers[3]) {
    return numbers[0] == 0 && numbers[1] == 0 && numbers[2] == 0 ? (Vec3){1, 1, 1} : vec3_of(numbers);
}

void pn_node_move(pn_node *node, const pn_transform *transform) {
    pn_transform given = transform ? *transform : (pn_transform){0};
    Node *own = (Node *)node;
    own->position = vec3_of(given.position);
    own->rotation = quaternion_from_euler(vec3_of(given.rotation));
    own->scale = ones_if_zero(given.scale);
}

void pn_node_set_active(pn_node *node, bool is_active) {
    ((Node *)node)->is_active = is_active;
}

static void create_node(Call *call, void *arguments) {
    Change *change = arguments;
    const pn_node_desc *desc = change->desc;
    Scene *scene = change->scene->scene;
    if (!call_require(call, desc->layer < LAYER_COUNT, "a layer is from 0 to 31")) return;
    size_t first = scene->nodes.count;
    Node *node = scene_add_node(scene, str_copy(scene->arena, str_from(desc->name)), (Node *)desc->parent);
    pn_node_move((pn_node *)node, &desc->transform);
    Assets *assets = &change->scene->assets;
    if (desc->model) admit_input(call, str_from(desc->model));
    if (!desc->model ||
        scene_add_model(scene, assets, (AssetName){.text = str_from(desc->model)}, node, NULL, &call->diags).root)
        change->node = node;
    else
        call->least_status = PN_BAD_INPUT;
    assets_finish(assets, &call->diags);
    for (size_t i = first; i < scene->nodes.count; i++)
        scene->nodes.items[i]->layer = desc->layer;
}

pn_status pn_node_create(pn_scene *scene, const pn_node_desc *desc, pn_node **node) {
    Change change = {scene, desc ? desc : &(pn_node_desc){0}};
    pn_status status = call_run(scene->context, create_node, &change);
    *node = (pn_node *)change.node;
    return status;
}

static bool is_at_or_under(const Node *node, const Node *root) {
    while (node && node != root)
        node = node->parent;
    return node == root;
}

pn_node *pn_scene_find_node(pn_scene *scene, const pn_node *root, const char *name) {
    NodeList nodes = scene->scene->nodes;
    for (size_t i = 0; i < nodes.count; i++)
        if (str_is(nodes.items[i]->name, name) && is_at_or_under(nodes.items[i], (const Node *)root))
            return (pn_node *)nodes.items[i];
    return NULL;
}

static void set_blend_shape(Call *call, void *arguments) {
    const Change *change = arguments;
    Scene *scene = change->scene->scene;
    bool is_known = false;
    for (size_t i = 0; i < scene->skins.count; i++) {
        float *weight = skin_shape_weight(scene->skins.items[i], str_from(change->desc));
        if (!weight || !is_at_or_under(scene->skins.items[i]->node, change->node)) continue;
        tracks_drop(&scene->tracks, weight);
        *weight = change->weight;
        is_known = true;
    }
    call_require(call, is_known, "no mesh under the node has a blend shape of that name");
}

pn_status pn_node_set_blend_shape(pn_scene *scene, const pn_node *node, const char *name, float weight) {
    return call_run(scene->context, set_blend_shape, &(Change){scene, name, .node = (Node *)node, .weight = weight});
}

static const char *light_fault(const pn_light_desc *desc) {
    const Texture *cookie = (const Texture *)desc->cookie;
    if ((unsigned)desc->type > PN_LIGHT_SPOT || !(desc->range >= 0))
        return "a light needs a known type, and a range that is not negative";
    if (!(desc->spot_angle >= 0 && desc->spot_angle < 180)) return "a spot angle is between 0 and 180 degrees";
    if ((unsigned)desc->shadows > PN_SHADOWS_SOFT || !(desc->shadow_strength >= 0 && desc->shadow_strength <= 1))
        return "shadows need a known kind, and a strength from 0 to 1";
    if (cookie && cookie->import.shape != (desc->type == PN_LIGHT_POINT ? SHAPE_CUBE : SHAPE_2D))
        return "a point light's cookie is a cube, and any other's a 2D texture";
    return (unsigned)desc->importance > PN_IMPORTANCE_LOW ? "there is no such importance" : NULL;
}

static Light light_of(const pn_light_desc *desc) {
    Light light = DEFAULT_LIGHT;
    light.type = (LightType)desc->type;
    light.importance = (LightImportance)desc->importance;
    light.node = (const Node *)desc->node;
    light.position = vec3_of(desc->position);
    light.rotation = vec3_of(desc->rotation);
    light.color = vec4_from(ones_if_zero(desc->color), 1);
    light.intensity = or_default(desc->intensity, light.intensity);
    light.range = or_default(desc->range, light.range);
    light.spot_angle = or_default(desc->spot_angle, light.spot_angle);
    TextureWrap wrap = light.type == LIGHT_SPOT ? TEXTURE_CLAMP : TEXTURE_REPEAT;
    light.cookie = (TextureUse){(const Texture *)desc->cookie, .wrap = {wrap, wrap}, .tiling = {1, 1}};
    light.cookie_size = or_default(desc->cookie_size, light.cookie_size);
    light.culling_mask = ~desc->ignored_layers;
    light.shadows = (Shadows)desc->shadows;
    light.shadow_strength = or_default(desc->shadow_strength, light.shadow_strength);
    light.shadow_bias = or_default(desc->shadow_bias, light.shadow_bias);
    light.shadow_normal_bias = or_default(desc->shadow_normal_bias, light.shadow_normal_bias);
    return light;
}

static void add_light(Call *call, void *arguments) {
    const Change *change = arguments;
    const char *fault = light_fault(change->desc);
    if (call_require(call, !fault, fault))
        PUSH(change->scene->arena, change->scene->scene->lights, light_of(change->desc));
}

pn_status pn_scene_add_light(pn_scene *scene, const pn_light_desc *desc) {
    return call_run(scene->context, add_light, &(Change){scene, desc ? desc : &(pn_light_desc){0}});
}

static Mat4 matrix_of(const pn_transform *given) {
    pn_transform transform = given ? *given : (pn_transform){0};
    return mat4_place(vec3_of(transform.position), vec3_of(transform.rotation), ones_if_zero(transform.scale));
}

static void add_object(Call *call, void *arguments) {
    const Change *change = arguments;
    Scene *scene = change->scene->scene;
    const Material *material = (const Material *)change->material;
    if (call_require(call, change->mesh && scene_owns_material(scene, material),
                     "an object needs a mesh and a material of its scene"))
        PUSH(scene->arena, scene->objects, (Object){(const Mesh *)change->mesh, material, matrix_of(change->desc)});
}

pn_status pn_scene_add_object(pn_scene *scene, const pn_mesh *mesh, const pn_material *material,
                              const pn_transform *transform) {
    return call_run(scene->context, add_object, &(Change){scene, transform, mesh, material});
}

// NULL after a diagnostic.
static Object *object_of(Call *call, const Change *change) {
    Scene *scene = change->scene->scene;
    return call_require(call, change->object < scene->objects.count, "the scene has no object of that number")
               ? &scene->objects.items[change->object]
               : NULL;
}

static void move_object(Call *call, void *arguments) {
    const Change *change = arguments;
    Object *object = object_of(call, change);
    if (object) object->to_world = matrix_of(change->desc);
    if (object && object->node) pn_node_move((pn_node *)object->node, change->desc);
}

pn_status pn_scene_move_object(pn_scene *scene, size_t object, const pn_transform *transform) {
    return call_run(scene->context, move_object, &(Change){scene, transform, .object = object});
}

static void set_object(Call *call, void *arguments) {
    const pn_object_desc *desc = ((Change *)arguments)->desc;
    Object *object = object_of(call, arguments);
    if (!object || !call_require(call, (unsigned)desc->casting <= PN_CASTING_SHADOWS_ONLY,
                                 "there is no such way of casting shadows"))
        return;
    if (desc->node) object->node = (const Node *)desc->node;
    object->casting = desc->casting;
    object->ignores_shadows = desc->ignores_shadows;
    object->is_static = desc->is_static;
    object->is_disabled = desc->is_hidden;
}

pn_status pn_scene_set_object(pn_scene *scene, size_t object, const pn_object_desc *desc) {
    return call_run(scene->context, set_object, &(Change){scene, desc ? desc : &(pn_object_desc){0}, .object = object});
}

static void measure(Call *call, void *arguments) {
    Change *change = arguments;
    scene_place(change->scene->scene, call->arena);
    change->bounds = scene_bounds(change->scene->scene);
}

pn_status pn_scene_get_bounds(pn_scene *scene, float low[3], float high[3]) {
    Change change = {scene};
    pn_status status = call_run(scene->context, measure, &change);
    Vec3 corners[] = {vec3_subtract(change.bounds.center, change.bounds.extents),
                      vec3_add(change.bounds.center, change.bounds.extents)};
    memcpy(low, &corners[0], sizeof(Vec3));
    memcpy(high, &corners[1], sizeof(Vec3));
    return status;
}
