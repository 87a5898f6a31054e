// The hierarchy, of which the host keeps a copy: it is told of it once, and afterwards only poses cross.
#include "scripts/run.h"

#include "assets/unity_scene.h"

static Pose pose_of(const Node *node) {
    return (Pose){node->position, node->rotation, node->scale, node->is_active};
}

Thing *world_add_node(Run *run, Node *node) {
    Thing *thing = *PUSH(run->arena, run->nodes, thing_add(run, THING_NODE, node));
    thing->place = node;
    thing->known = pose_of(node);
    return thing;
}

Thing *world_add_component(Run *run, ThingKind kind, Thing *node) {
    Thing *thing = *PUSH(run->arena, run->components, thing_add(run, kind, NULL));
    thing->node = node;
    return thing;
}

static void put_nodes(Run *run, Text *out) {
    NodeList nodes = run->scene->nodes;
    size_t first = run->nodes.count;
    for (; run->told.nodes < nodes.count; run->told.nodes++)
        world_add_node(run, nodes.items[run->told.nodes]);
    put_number(out, run->nodes.count - first);
    for (size_t i = first; i < run->nodes.count; i++) {
        const Thing *thing = run->nodes.items[i];
        put_number(out, thing->id);
        put_number(out, thing_id(thing_at(run, thing->place->parent)));
        put_block(out, thing->place->name);
        put_block(out, thing->place == run->scene->camera->node && !thing->place->tag.length ? STR("MainCamera")
                                                                                             : thing->place->tag);
        put_number(out, thing->place->layer);
        put_bytes(out, &thing->known, sizeof thing->known);
    }
}

static Thing *adopt(Run *run, ThingKind kind, const Node *node, size_t index) {
    Thing *holder = thing_at(run, node), *thing = holder ? world_add_component(run, kind, holder) : NULL;
    if (thing) thing->index = index;
    return thing;
}

static void adopt_components(Run *run) {
    Scene *scene = run->scene;
    Told *told = &run->told;
    while (told->objects < scene->objects.count) {
        const Thing *thing = renderer_adopt(run, told->objects);
        told->objects += thing ? thing->renderer->objects.count : 1;
    }
    for (; told->cameras < scene->cameras.count; told->cameras++) {
        Camera *camera = scene->cameras.items[told->cameras];
        Thing *thing = adopt(run, THING_CAMERA, camera->node, 0);
        if (thing) thing->camera = camera;
        camera->script_id = thing_id(thing);
    }
    for (; told->lights < scene->lights.count; told->lights++)
        adopt(run, THING_LIGHT, scene->lights.items[told->lights].node, told->lights);
    for (; told->projectors < scene->projectors.count; told->projectors++)
        adopt(run, THING_PROJECTOR, scene->projectors.items[told->projectors].node, told->projectors);
}

static void put_components(Run *run, Text *out) {
    size_t first = run->components.count;
    adopt_components(run);
    put_number(out, run->components.count - first);
    for (size_t i = first; i < run->components.count; i++) {
        const Thing *thing = run->components.items[i];
        put_number(out, thing->kind);
        put_number(out, thing->id);
        put_number(out, thing->node->id);
        if (thing->kind != THING_RENDERER) continue;
        const RendererThing *renderer = thing->renderer;
        put_number(out, renderer->shared.skin != NULL);
        put_number(out, thing_id(renderer->mesh));
        put_number(out, renderer->materials.count);
        for (size_t k = 0; k < renderer->materials.count; k++)
            put_number(out, thing_id(renderer->materials.items[k]));
    }
}

// Every component of a Unity file, for the host to make those that left no mark on the scene. It ends with 0.
static void put_unity_components(Run *run, Text *out, const UnityScene *unity) {
    for (size_t i = 0; unity && i < unity->expansion->parts.count; i++) {
        const UnityPart *part = &unity->expansion->parts.items[i];
        int class_id = part->object->class_id;
        const Thing *node = part->owner ? thing_at(run, part->owner->node) : NULL;
        if (!node || class_id == CLASS_GAME_OBJECT || class_id == CLASS_SCRIPT || class_is_transform(class_id))
            continue;
        put_number(out, node->id);
        put_block(out, part->object->class_name);
        put_number(out, value_add(run, part->fields, (ValueHome){unity, part}));
    }
    put_number(out, 0);
}

static void put_scripts(Run *run, Text *out) {
    ScriptList scripts = run->assets->scripts;
    put_number(out, scripts.count - run->told.scripts);
    for (; run->told.scripts < scripts.count; run->told.scripts++) {
        const AttachedScript *script = &scripts.items[run->told.scripts];
        put_number(out, thing_id(thing_at(run, script->node)));
        put_number(out, source_number(run, script->path));
        put_number(out, script->is_enabled);
        put_number(out, script->home.reader != NULL);
        put_number(out, value_add(run, script->fields, script->home));
        put_number(out, value_add(run, script->calls, script->home));
        put_bytes(out, &(uint64_t){(uintptr_t)script->home.part}, sizeof(uint64_t));
    }
}

void world_describe(Run *run, Text *out, const UnityScene *unity) {
    put_nodes(run, out);
    put_components(run, out);
    put_unity_components(run, out, unity);
    put_scripts(run, out);
}

void command_read_world(Run *run, Message *in, Text *out) {
    (void)in;
    world_describe(run, out, run->assets->unity_scene);
}

// It ends with 0.
void world_put_moves(Run *run, Text *out) {
    for (size_t i = 0; run->scene->tracks.count && i < run->nodes.count; i++) {
        Thing *thing = run->nodes.items[i];
        Pose pose = pose_of(thing->place);
        if (str_equal((Str){(char *)&pose, sizeof pose}, (Str){(char *)&thing->known, sizeof pose})) continue;
        thing->known = pose;
        put_number(out, thing->id);
        put_bytes(out, &pose, sizeof pose);
    }
    put_number(out, 0);
}

static bool is_finite(const Pose *pose) {
    Quaternion turn = pose->rotation;
    return isfinite(vec3_dot(pose->position, (Vec3){1, 1, 1}) + vec3_dot(pose->scale, (Vec3){1, 1, 1}) + turn.x +
                    turn.y + turn.z + turn.w);
}

void command_pose(Run *run, Message *in, Text *out) {
    (void)out;
    Thing *thing = take_thing(run, in, THING_NODE), *parent = take_optional(run, in, THING_NODE);
    uint32_t layer = take_choice(in, LAYER_COUNT);
    Pose pose;
    take_into(in, &pose, sizeof pose);
    if (!thing || in->is_bad) return;
    Node *node = thing->place, *above = parent ? parent->place : NULL;
    for (const Node *ancestor = above; above != node->parent && ancestor; ancestor = ancestor->parent)
        in->is_bad |= ancestor == node;
    if (in->is_bad) return;
    node->parent = above;
    node->layer = layer;
    node->is_active = pose.is_active;
    if (is_finite(&pose)) {
        node->position = pose.position;
        node->rotation = pose.rotation;
        node->scale = pose.scale;
    }
    thing->known = pose_of(node);
}
