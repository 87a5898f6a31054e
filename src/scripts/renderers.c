// Unity's renderers, each of which the scene holds as one object for each material.
#include "scripts/run.h"

static Thing *add(Run *run, Thing *node, Object shared) {
    Thing *thing = *PUSH(run->arena, run->renderers, world_add_component(run, THING_RENDERER, node));
    thing->renderer = NEW(run->arena, RendererThing);
    thing->renderer->shared = shared;
    return thing;
}

// Objects know only their own part of a mesh, so the whole is put together again.
static Thing *whole_mesh(Run *run, const Object *objects, size_t count) {
    const Mesh *first = objects->mesh;
    if (objects->skin) return thing_of_mesh(run, objects->skin->rest);
    bool is_known = thing_at(run, first);
    Thing *thing = thing_of_mesh(run, first);
    size_t part_count = 1;
    while (part_count < count && objects[part_count].mesh == first + part_count)
        part_count++;
    if (is_known || part_count == 1) return thing;
    Mesh *whole = arena_copy(run->scene->arena, first, 1, sizeof *first);
    whole->parts = first;
    whole->part_count = part_count;
    thing->mesh = whole;
    return thing;
}

Thing *renderer_adopt(Run *run, size_t first) {
    const Object *objects = run->scene->objects.items + first;
    Thing *node = thing_at(run, objects->skin ? objects->skin->node : objects->node);
    if (!node) return NULL;
    Thing *thing = add(run, node, *objects);
    RendererThing *renderer = thing->renderer;
    for (size_t i = 0;
         first + i < run->scene->objects.count && objects[i].node == objects->node && objects[i].skin == objects->skin;
         i++) {
        PUSH(run->arena, renderer->objects, first + i);
        PUSH(run->arena, renderer->materials, thing_of_material(run, objects[i].material));
    }
    renderer->mesh = whole_mesh(run, objects, renderer->objects.count);
    return thing;
}

static const Node *copy_of(const Run *run, const Node *node, uint32_t first_copy) {
    const Thing *thing = thing_at(run, node);
    return thing && thing_id(thing->copy) >= MAX(first_copy, 1) ? thing->copy->place : node;
}

static Skin *copy_skin(Run *run, const Skin *model, const Node *node, uint32_t first_copy) {
    run_afford(run, model->rest->vertex_count * sizeof(Corner));
    Skin *skin = scene_add_skin(run->scene, model->rest, node);
    for (size_t i = 0; i < skin->rest->bone_count; i++)
        skin->bones[i] = copy_of(run, model->bones[i], first_copy);
    for (size_t i = 0; i < skin->rest->shape_count; i++)
        skin->shape_weights[i] = model->shape_weights[i];
    skin->root_bone = copy_of(run, model->root_bone, first_copy);
    skin->bounds = model->bounds;
    skin->bones_per_vertex = model->bones_per_vertex;
    return skin;
}

Thing *renderer_add(Run *run, Thing *node, const Thing *model, uint32_t first_copy) {
    Object shared = model ? model->renderer->shared : (Object){0};
    shared.node = node->place;
    shared.is_static = false;
    shared.properties = NULL;
    shared.lightmap = 0;
    if (shared.skin) shared.skin = copy_skin(run, shared.skin, node->place, first_copy);
    return add(run, node, shared);
}

void renderer_update(Run *run, Thing *thing) {
    Scene *scene = run->scene;
    RendererThing *renderer = thing->renderer;
    const Skin *skin = renderer->shared.skin;
    const Mesh *mesh = skin ? &skin->mesh : renderer->mesh ? renderer->mesh->mesh : NULL;
    size_t used = 0;
    for (size_t i = 0; mesh && i < renderer->materials.count; i++) {
        const Thing *material = renderer->materials.items[i];
        if (!mesh_part(mesh, i)->index_count) continue;
        if (used == renderer->objects.count) {
            if (!run_afford(run, 4 * sizeof(Object))) break;
            PUSH(run->arena, renderer->objects, scene->objects.count);
            PUSH(scene->arena, scene->objects, (Object){0});
            run->told.objects = scene->objects.count;
        }
        Object *object = &scene->objects.items[renderer->objects.items[used++]];
        *object = renderer->shared;
        object->mesh = mesh_part(mesh, i);
        object->material = material ? material->material : pipeline_material(run->pipeline, OWN_ERROR);
    }
    for (; used < renderer->objects.count; used++) {
        Object *spare = &scene->objects.items[renderer->objects.items[used]];
        spare->is_disabled = true;
        spare->mesh = pipeline_mesh(run->pipeline, OWN_BOX).source;
    }
}

void command_set_renderer(Run *run, Message *in, Text *out) {
    (void)out;
    Thing *thing = take_thing(run, in, THING_RENDERER), *mesh = take_optional(run, in, THING_MESH);
    if (!thing) return;
    RendererThing *renderer = thing->renderer;
    if (mesh) mesh->is_linked = true;
    if (mesh != renderer->mesh) renderer->shared.is_static = false;
    renderer->mesh = mesh;
    renderer->materials.count = 0;
    for (uint32_t count = take_choice(in, MOST_LISTED); count; count--)
        PUSH(run->arena, renderer->materials, take_optional(run, in, THING_MATERIAL));
    renderer_update(run, thing);
}

// For Graphics.DrawMesh, whose matrix need not be a pose. The node still gives the layer.
void command_place_renderer(Run *run, Message *in, Text *out) {
    (void)out;
    Thing *thing = take_thing(run, in, THING_RENDERER);
    Mat4 to_world;
    take_into(in, &to_world, sizeof to_world);
    if (!thing) return;
    to_world.rows[3] = (Vec4){.w = 1};
    thing->renderer->shared.to_world = to_world;
    thing->renderer->shared.keeps_matrix = true;
    renderer_update(run, thing);
}

// Of a mesh, or in the world of a skinned renderer.
void command_get_bounds(Run *run, Message *in, Text *out) {
    const Thing *thing = take_any(run, in);
    Bounds bounds = thing->kind == THING_MESH ? thing->mesh->bounds : (Bounds){0};
    const Skin *skin = thing->kind == THING_RENDERER ? thing->renderer->shared.skin : NULL;
    if (skin) {
        scene_place(run->scene, run->scratch);
        bounds = bounds_transform(&skin->mesh.bounds, &skin->to_world);
    }
    put_bytes(out, &bounds, sizeof bounds);
}

// Sets it unless the weight is no number, and answers with what it is.
void command_shape_weight(Run *run, Message *in, Text *out) {
    const Thing *thing = take_thing(run, in, THING_RENDERER);
    uint32_t index = take_number(in);
    float weight;
    take_into(in, &weight, sizeof weight);
    const Skin *skin = thing ? thing->renderer->shared.skin : NULL;
    bool exists = skin && index < skin->rest->shape_count;
    if (exists && isfinite(weight)) skin->shape_weights[index] = weight;
    put_double(out, exists ? skin->shape_weights[index] : 0);
}
