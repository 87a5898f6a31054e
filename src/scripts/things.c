// The table of all that the host has a number for, and the commands that make, describe and destroy its entries.
#include "scripts/run.h"

#include "assets/texture_assets.h"
#include "base/path.h"

Thing *thing_add(Run *run, ThingKind kind, const void *address) {
    Thing *thing = *PUSH(run->arena, run->things, NEW(run->arena, Thing));
    thing->kind = kind;
    thing->id = run->things.count;
    if (address)
        map_set(run->arena, &run->things_by_address, str_copy(run->arena, (Str){(char *)&address, sizeof address}),
                thing);
    return thing;
}

Thing *thing_at(const Run *run, const void *address) {
    return map_get(&run->things_by_address, (Str){(const char *)&address, sizeof address});
}

Thing *thing_numbered(const Run *run, Message *in, uint32_t id, ThingKind kind) {
    Thing *thing = id && id <= run->things.count ? run->things.items[id - 1] : NULL;
    if (thing && thing->kind == kind) return thing;
    in->is_bad |= id != 0;
    return NULL;
}

Thing *take_optional(const Run *run, Message *in, ThingKind kind) {
    return thing_numbered(run, in, take_number(in), kind);
}

Thing *take_thing(const Run *run, Message *in, ThingKind kind) {
    Thing *thing = take_optional(run, in, kind);
    in->is_bad |= !thing;
    return thing;
}

Thing *take_any(const Run *run, Message *in) {
    uint32_t index = take_number(in) - 1;
    in->is_bad |= index >= run->things.count;
    return run->things.items[in->is_bad ? 0 : index];
}

static Thing *find_or_add(Run *run, ThingKind kind, const void *address, Thing model) {
    Thing *thing = thing_at(run, address);
    if (thing || !address) return thing;
    thing = thing_add(run, kind, address);
    model.kind = kind;
    model.id = thing->id;
    model.is_linked = true;
    *thing = model;
    return thing;
}

Thing *thing_of_material(Run *run, const Material *material) {
    return find_or_add(run, THING_MATERIAL, material, (Thing){.material = (Material *)material});
}

Thing *thing_of_shader(Run *run, const Shader *shader) {
    return find_or_add(run, THING_SHADER, shader, (Thing){.shader = shader});
}

Thing *thing_of_mesh(Run *run, const Mesh *mesh) {
    return find_or_add(run, THING_MESH, mesh, (Thing){.mesh = mesh});
}

Thing *thing_of_texture(Run *run, const TextureUse *use) {
    return find_or_add(run, THING_TEXTURE, use->texture, (Thing){.texture = *use});
}

Arena *thing_renew_storage(Run *run, Thing *thing, size_t bytes) {
    run->spent_bytes -= thing->stored_bytes;
    thing->stored_bytes = bytes;
    if (bytes && !run_afford(run, bytes)) return NULL;
    // A draw that is recorded may still read it.
    if (thing->storage) resources_retire(&run->pipeline->resources, thing->storage);
    return thing->storage = arena_create(run->assets->arena);
}

static Thing *create_node(Run *run, Thing *model) {
    Thing *thing = world_add_node(run, scene_add_node(run->scene, STR(""), NULL));
    if (model) model->copy = thing;
    return thing;
}

static Thing *create_camera(Run *run, Thing *node, const Thing *model) {
    Thing *thing = world_add_component(run, THING_CAMERA, node);
    Camera *camera = thing->camera = scene_add_camera(run->scene);
    if (model) *camera = *model->camera;
    camera->effects = DEFAULT_CAMERA.effects;
    camera->node = node->place;
    camera->script_id = thing->id;
    return thing;
}

static Thing *create_light(Run *run, Thing *node, const Thing *model) {
    Scene *scene = run->scene;
    Thing *thing = world_add_component(run, THING_LIGHT, node);
    Light light = model ? scene->lights.items[model->index] : DEFAULT_LIGHT;
    if (!model) light.type = LIGHT_POINT;
    light.node = node->place;
    thing->index = scene->lights.count;
    PUSH(scene->arena, scene->lights, light);
    return thing;
}

static Thing *create_projector(Run *run, Thing *node, const Thing *model) {
    Scene *scene = run->scene;
    Thing *thing = world_add_component(run, THING_PROJECTOR, node);
    Projector projector = scene->projectors.items[model->index];
    projector.node = node->place;
    thing->index = scene->projectors.count;
    PUSH(scene->arena, scene->projectors, projector);
    return thing;
}

static Thing *create_material(Run *run, const Thing *model) {
    Material *material = material_create(run->scene->arena, STR("A script's material"), NULL);
    if (model) *material = material_clone(run->scene->arena, model->material);
    run_afford(run, material->properties.settings.count * 2 * sizeof(Setting));
    return thing_of_material(run, material);
}

static Thing *create(Run *run, ThingKind kind, Thing *node, Thing *model, uint32_t first_copy) {
    switch (kind) {
    case THING_NODE: return create_node(run, model);
    case THING_RENDERER: return node ? renderer_add(run, node, model, first_copy) : NULL;
    case THING_CAMERA: return node ? create_camera(run, node, model) : NULL;
    case THING_LIGHT: return node ? create_light(run, node, model) : NULL;
    case THING_PROJECTOR: return node && model ? create_projector(run, node, model) : NULL;
    case THING_MATERIAL: return create_material(run, model);
    case THING_MESH: return thing_of_mesh(run, NEW(run->scene->arena, Mesh));
    case THING_TEXTURE: return thing_of_texture(run, &(TextureUse){NEW(run->scene->arena, Texture), .tiling = {1, 1}});
    default: return NULL;
    }
}

void command_create(Run *run, Message *in, Text *out) {
    enum { BYTES_OF_A_THING = 2048 }; // with its share of the lists, which double as they grow
    ThingKind kind = take_choice(in, THING_KIND_COUNT);
    Thing *node = take_optional(run, in, THING_NODE), *model = take_optional(run, in, kind);
    uint32_t first_copy = take_number(in);
    if (in->is_bad || !run_afford(run, BYTES_OF_A_THING)) return;
    Thing *thing = create(run, kind, node, model, first_copy);
    in->is_bad |= !thing;
    if (thing && (kind == THING_MESH || kind == THING_TEXTURE)) {
        thing->is_own = true;
        thing->is_linked = false;
    }
    const Scene *scene = run->scene;
    run->told = (Told){scene->nodes.count,  scene->objects.count,    scene->cameras.count,
                       scene->lights.count, scene->projectors.count, run->told.scripts};
    put_number(out, thing_id(thing));
}

static void describe_texture(const Run *run, const TextureUse *use, Text *out) {
    const Texture *texture = use->texture;
    put_block(out, path_stem(assets_picture_path(run->assets, texture)));
    uint32_t numbers[] = {texture->import.shape,
                          texture->render_format,
                          texture->width,
                          texture->height,
                          texture->layers,
                          !texture->import.no_mipmaps,
                          use->filter,
                          use->wrap[0],
                          use->wrap[1],
                          use->anisotropy,
                          texture->import.is_data,
                          !texture->lacks_depth};
    put_bytes(out, numbers, sizeof numbers);
}

void command_describe(Run *run, Message *in, Text *out) {
    const Thing *thing = take_any(run, in);
    put_number(out, thing->kind);
    if (thing->kind == THING_TEXTURE) describe_texture(run, &thing->texture, out);
    if (thing->kind == THING_MATERIAL) put_block(out, thing->material->name);
    if (thing->kind == THING_MESH) put_block(out, STR(""));
    if (thing->kind == THING_SHADER) {
        put_block(out, thing->shader->name);
        put_number(out, !thing->shader->has_errors);
    }
}

void thing_release(Run *run, Thing *thing) {
    if (thing->kind == THING_TEXTURE && thing->is_own) texture_release(run, thing);
    if (thing->kind == THING_MESH && thing->is_own) mesh_release(run, thing);
}

void command_destroy(Run *run, Message *in, Text *out) {
    (void)out;
    thing_release(run, take_any(run, in));
}
