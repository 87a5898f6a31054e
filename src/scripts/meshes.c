// Meshes cross whole. An asset is never changed: its thing is given a mesh of its own instead.
#include "scripts/run.h"

void command_read_mesh(Run *run, Message *in, Text *out) {
    const Thing *thing = take_thing(run, in, THING_MESH);
    if (!thing) return;
    const Mesh *mesh = thing->mesh;
    size_t count = mesh->vertex_count, part_count = MAX(mesh->part_count, 1);
    put_array(out, mesh->positions, count, sizeof(Vec3));
    put_array(out, mesh->normals, count, sizeof(Vec3));
    put_array(out, mesh->tangents, count, sizeof(Vec4));
    put_array(out, mesh->colors, count, sizeof(Vec4));
    for (size_t set = 0; set < MESH_UV_SETS; set++) {
        put_array(out, mesh->uvs[set], count, sizeof(Vec2));
        put_array(out, mesh->wide_uvs[set], count, sizeof(Vec4));
    }
    put_number(out, part_count);
    for (size_t i = 0; i < part_count; i++) {
        put_number(out, mesh_part(mesh, i)->faces);
        put_array(out, mesh_part(mesh, i)->indices, mesh_part(mesh, i)->index_count, sizeof(uint32_t));
    }
    put_number(out, mesh->shape_count);
    for (size_t i = 0; i < mesh->shape_count; i++)
        put_block(out, mesh->shapes[i].name);
}

// One that is left out is filled with `missing`, unless that is NULL.
static const void *take_channel(Arena *arena, Message *in, size_t count, size_t size, const void *missing) {
    Str block = take_block(in);
    in->is_bad |= block.length && block.length != count * size;
    if (block.length && !in->is_bad) return arena_copy(arena, block.data, count, size);
    char *filled = missing ? arena_buffer(arena, count, size) : NULL;
    for (size_t i = 0; filled && i < count; i++)
        memcpy(filled + i * size, missing, size);
    return filled;
}

static void take_indices(Arena *arena, Message *in, Mesh *part) {
    part->faces = take_choice(in, FACES_QUADS + 1);
    Str block = take_block(in);
    size_t count = block.length / sizeof(uint32_t);
    part->index_count = count - count % indices_of_face(part->faces);
    part->indices = arena_copy(arena, block.data, count, sizeof(uint32_t));
    for (size_t i = 0; i < count; i++)
        in->is_bad |= part->indices[i] >= part->vertex_count;
}

static Mesh take_mesh(Arena *arena, Message *in, uint32_t count) {
    Mesh mesh = {count};
    mesh.positions = take_channel(arena, in, count, sizeof(Vec3), &(Vec3){0});
    mesh.normals = take_channel(arena, in, count, sizeof(Vec3), &MISSING_NORMAL);
    mesh.tangents = take_channel(arena, in, count, sizeof(Vec4), &MISSING_TANGENT);
    mesh.colors = take_channel(arena, in, count, sizeof(Vec4), NULL);
    for (size_t set = 0; set < MESH_UV_SETS; set++) {
        mesh.uvs[set] = take_channel(arena, in, count, sizeof(Vec2), set ? NULL : &(Vec2){0});
        mesh.wide_uvs[set] = take_channel(arena, in, count, sizeof(Vec4), NULL);
    }
    take_into(in, &mesh.bounds, sizeof mesh.bounds);
    return mesh;
}

static void forget(Run *run, const Mesh *mesh) {
    for (size_t i = 0; i < MAX(mesh->part_count, 1); i++)
        resources_forget(&run->pipeline->resources, mesh_part(mesh, i));
}

// The device knows a mesh by its address, so the structs last while what they point to comes and goes.
static void replace(Run *run, Thing *thing, Mesh mesh, const Mesh *parts, size_t part_count) {
    Arena *arena = run->scene->arena;
    Mesh *own = thing->is_own ? (Mesh *)thing->mesh : NEW(arena, Mesh);
    if (thing->is_own) forget(run, own);
    bool has_room = own->part_count >= part_count;
    if (!has_room) run_afford(run, part_count * sizeof(Mesh));
    Mesh *own_parts = has_room ? (Mesh *)own->parts : NEW_ARRAY(arena, Mesh, part_count);
    mesh.revision = own->revision + 1;
    mesh.parts = own_parts;
    mesh.part_count = part_count;
    for (size_t i = 0; i < part_count; i++) {
        own_parts[i] = parts[i];
        own_parts[i].revision = mesh.revision;
    }
    *own = mesh;
    thing->mesh = own;
    thing->is_own = true;
    for (size_t i = 0; thing->is_linked && i < run->renderers.count; i++) {
        Thing *renderer = run->renderers.items[i];
        if (renderer->renderer->mesh != thing) continue;
        renderer->renderer->shared.is_static = false;
        renderer_update(run, renderer);
    }
}

void mesh_release(Run *run, Thing *thing) {
    if (thing_renew_storage(run, thing, 0)) replace(run, thing, (Mesh){0}, NULL, 0);
}

void command_write_mesh(Run *run, Message *in, Text *out) {
    (void)out;
    Thing *thing = take_thing(run, in, THING_MESH);
    uint32_t count = take_choice(in, 4 * (size_t)LIMIT_MODEL_TRIANGLES), part_count = take_choice(in, MOST_LISTED);
    Message body = {take_block(in)};
    if (!thing || in->is_bad) return;
    Arena *arena = thing_renew_storage(run, thing, count * 4 * sizeof(Vec3) + body.rest.length);
    if (!arena) return;
    Mesh mesh = take_mesh(arena, &body, count), *parts = NEW_ARRAY(run->scratch, Mesh, part_count);
    for (size_t i = 0; i < part_count; i++) {
        parts[i] = mesh;
        take_indices(arena, &body, &parts[i]);
    }
    in->is_bad = body.is_bad;
    replace(run, thing, in->is_bad ? (Mesh){0} : mesh, parts, in->is_bad ? 0 : part_count);
}
