#include "scene/scene.h"

#include "base/limits.h"

#include <limits.h>

Scene *scene_create(Arena *arena) {
    Scene *scene = NEW(arena, Scene);
    *scene = (Scene){.arena = arena,
                     .width = 512,
                     .height = 512,
                     .frame_time = 1.0 / 60,
                     .maximum_lod = INT_MAX,
                     .pixel_light_count = 4,
                     .samples = 1,
                     .shadows = {.best = SHADOWS_SOFT, .distance = 150, .resolution = 2, .near_offset = 3},
                     .lod_bias = 1,
                     .culls = true,
                     .batches_static = true,
                     .instances = true,
                     .ambient = default_ambient,
                     .has_sky = true,
                     .reflections.intensity = 1,
                     .fog = {.color = {0.5f, 0.5f, 0.5f, 1}, .density = 0.01f, .end = 300}};
    shadows_set_cascades(&scene->shadows, MOST_CASCADES);
    scene->camera = scene_add_camera(scene);
    return scene;
}

Node *scene_add_node(Scene *scene, Str name, Node *parent) {
    Node *node = NEW(scene->arena, Node);
    *node = (Node){name, .parent = parent, .scale = {1, 1, 1}, .rotation.w = 1, .is_active = true};
    return *PUSH(scene->arena, scene->nodes, node);
}

Camera *scene_add_camera(Scene *scene) {
    Camera *camera = NEW(scene->arena, Camera);
    *camera = DEFAULT_CAMERA;
    return *PUSH(scene->arena, scene->cameras, camera);
}

Skin *scene_add_skin(Scene *scene, const Mesh *rest, const Node *node) {
    return *PUSH(scene->arena, scene->skins, skin_create(scene->arena, rest, node));
}

static void follow(const Node *node, Vec3 *position, Vec3 *rotation) {
    if (!node) return;
    *position = node_world_position(node);
    if (rotation) *rotation = quaternion_to_euler(node->world_rotation);
}

void scene_place(Scene *scene, Arena *scratch) {
    tracks_play(scene->tracks, scene->time, scene->lights.items);
    nodes_place(scratch, scene->nodes);
    for (size_t i = 0; i < scene->skins.count; i++)
        skin_pose(scene->skins.items[i]);
    for (size_t i = 0; i < scene->objects.count; i++) {
        Object *object = &scene->objects.items[i];
        if (object->skin || (object->node && !object->keeps_matrix))
            object->to_world = object->skin ? object->skin->to_world : object->node->to_world;
    }
    for (size_t i = 0; i < scene->cameras.count; i++)
        follow(scene->cameras.items[i]->node, &scene->cameras.items[i]->position, &scene->cameras.items[i]->rotation);
    for (size_t i = 0; i < scene->lights.count; i++)
        follow(scene->lights.items[i].node, &scene->lights.items[i].position, &scene->lights.items[i].rotation);
    for (size_t i = 0; i < scene->projectors.count; i++) {
        Projector *projector = &scene->projectors.items[i];
        follow(projector->node, &projector->position, &projector->rotation);
    }
    for (size_t i = 0; i < scene->reflection_probes.count; i++)
        follow(scene->reflection_probes.items[i].node, &scene->reflection_probes.items[i].position, NULL);
}

Bounds scene_bounds(const Scene *scene) {
    Bounds all = {0};
    for (size_t i = 0, shown = 0; i < scene->objects.count; i++) {
        const Object *object = &scene->objects.items[i];
        if (!object_is_shown(object)) continue;
        all = shown++ ? bounds_join(all, object_bounds(object)) : object_bounds(object);
    }
    return all;
}

static bool keeps_images(const Camera *camera) {
    for (size_t i = 0; i < camera->effects.count; i++)
        for (size_t k = 0; k < camera->effects.items[i].images.count; k++)
            if (camera->effects.items[i].images.items[k].is_kept) return true;
    return false;
}

bool scene_has_history(const Scene *scene) {
    for (size_t i = 0; i < scene->cameras.count; i++) {
        const Camera *camera = scene->cameras.items[i];
        if (!camera->is_disabled && (camera->target || camera->clearing >= CLEAR_DEPTH_ONLY || keeps_images(camera)))
            return true;
    }
    for (size_t i = 0; i < scene->reflection_probes.count; i++)
        if (scene->reflection_probes.items[i].is_redrawn) return true;
    return scene->custom_textures.count;
}

CustomTexture *scene_add_custom_texture(Scene *scene, TextureUse use, Span span, Diags *diags) {
    if (scene->custom_textures.count == LIMIT_CUSTOM_TEXTURES) {
        diag_report(diags, DIAG_LIMIT, span, "a scene may have at most %d Custom Render Textures",
                    LIMIT_CUSTOM_TEXTURES);
        return NULL;
    }
    CustomTexture *custom = NEW(scene->arena, CustomTexture);
    *custom = (CustomTexture){use, scene->custom_textures.count, .span = span};
    return *PUSH(scene->arena, scene->custom_textures, custom);
}

const CustomTexture *scene_custom_texture(const Scene *scene, const Texture *texture) {
    for (size_t i = 0; texture && texture->render_format && i < scene->custom_textures.count; i++)
        if (scene->custom_textures.items[i]->use.texture == texture) return scene->custom_textures.items[i];
    return NULL;
}

void shadows_set_cascades(ShadowQuality *shadows, uint32_t count) {
    if (count == shadows->cascade_count) return;
    const float splits[] = {count == 2 ? 1 / 3.0f : 1 / 15.0f, 3 / 15.0f, 7 / 15.0f};
    memcpy(shadows->splits, splits, sizeof splits);
    shadows->cascade_count = count;
}

Material *scene_add_material(Scene *scene, Str name, const Shader *shader) {
    Material *material = material_create(scene->arena, name, shader);
    material->index = scene->materials.count;
    PUSH(scene->arena, scene->materials, material);
    map_set(scene->arena, &scene->materials_by_name, material->name, material);
    return material;
}

static bool outshines(const Light *light, const Light *other) {
    if (light->importance != other->importance) return light->importance == IMPORTANCE_HIGH;
    return light_brightness(light) > light_brightness(other);
}

const Light *scene_sun(const Scene *scene) {
    const Light *sun = NULL;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        bool can_be = light->type == LIGHT_DIRECTIONAL && light->importance != IMPORTANCE_LOW;
        if (scene->sun && light->node == scene->sun && light_shines(light)) return light;
        if (can_be && light_shines(light) && (!sun || outshines(light, sun))) sun = light;
    }
    return sun;
}

// The default sky depends on nothing but the colour space and where the sun stands.
bool scene_takes_ambient_from_sky(const Scene *scene) {
    if (!scene->ambient.follows_sky || !scene->has_sky) return false;
    const Light *sun = scene_sun(scene);
    return scene->skybox || scene->is_linear || !sun || sun->rotation.x != DEFAULT_SUN.rotation.x ||
           sun->rotation.y != DEFAULT_SUN.rotation.y;
}
