// The file IDs of a model's objects. The `.meta` lists them by class and name; since Unity 2019 those that it does not
// list are a hash of their class, their name or path, and how many had the same before.
#include "assets/model_import.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct Class {
    int64_t number;
    const char *name;
} Class;

#define GAME_OBJECT ((Class){CLASS_GAME_OBJECT, "GameObject"})
#define TRANSFORM ((Class){CLASS_TRANSFORM, "Transform"})
#define MATERIAL ((Class){CLASS_MATERIAL, "Material"})
#define MESH_RENDERER ((Class){CLASS_MESH_RENDERER, "MeshRenderer"})
#define MESH_FILTER ((Class){CLASS_MESH_FILTER, "MeshFilter"})
#define MESH ((Class){CLASS_MESH, "Mesh"})
#define SKINNED_RENDERER ((Class){CLASS_SKINNED_MESH_RENDERER, "SkinnedMeshRenderer"})
#define LOD_GROUP ((Class){CLASS_LOD_GROUP, "LODGroup"})

typedef struct Namesakes {
    LIST(int64_t) listed;
    size_t taken;
} Namesakes;

typedef struct Registry {
    Arena *scratch;
    bool hashes_paths; // of nodes, and not their names
    Map namesakes;
    Map taken; // by file_id_key
    bool lists_nodes;
    size_t mesh_count; // that are listed
    int64_t last_mesh;
} Registry;

static Namesakes *namesakes_of(Registry *registry, int64_t class_number, Str name) {
    Str key = str_format(registry->scratch, "%lld %.*s", (long long)class_number, STR_ARG(name));
    for (size_t i = 0; i < key.length; i++)
        if ((unsigned char)key.data[i] < ' ') ((char *)key.data)[i] = '_';
    void **slot = map_slot(registry->scratch, &registry->namesakes, key);
    if (!*slot) *slot = NEW(registry->scratch, Namesakes);
    return *slot;
}

static void read_table(Registry *registry, const UnityValue *table) {
    for (size_t i = 0; i < unity_count(table); i++) {
        UnityPair pair = unity_pair(table, i);
        UnityPair typed = unity_count(pair.key) ? unity_pair(pair.key, 0) : (UnityPair){NULL, pair.key};
        int64_t file_id = unity_integer(typed.value, 0);
        int64_t class_number = unity_integer(typed.key, file_id / IDS_PER_CLASS);
        int64_t *kept = arena_copy(registry->scratch, &file_id, 1, sizeof file_id);
        if (!file_id || map_get(&registry->taken, file_id_key(kept))) continue;
        map_set(registry->scratch, &registry->taken, file_id_key(kept), kept);
        Namesakes *namesakes = namesakes_of(registry, class_number, unity_text(pair.value));
        PUSH(registry->scratch, namesakes->listed, file_id);
        registry->lists_nodes |= class_number == GAME_OBJECT.number || class_number == TRANSFORM.number;
        registry->mesh_count += class_number == MESH.number;
        if (class_number == MESH.number) registry->last_mesh = file_id;
    }
}

static int64_t take_id(Registry *registry, Class class, Str name, Str path) {
    Namesakes *namesakes = namesakes_of(registry, class.number, name);
    if (namesakes->taken < namesakes->listed.count) return namesakes->listed.items[namesakes->taken++];
    Str key = str_format(registry->scratch, "Type:%s->%.*s%zu", class.name, STR_ARG(path),
                         namesakes_of(registry, -class.number, path)->taken++);
    return (int64_t)XXH64(key.data, strlen(key.data), 0);
}

static int64_t take_node_id(Registry *registry, Class class, Str name, Str path) {
    if (!registry->hashes_paths) return take_id(registry, class, name, name);
    bool is_component = class.number != GAME_OBJECT.number;
    return take_id(registry, class, name,
                   is_component ? str_format(registry->scratch, "%s/%s", path.data, class.name) : path);
}

// Unity used to number namesakes across the whole model, and not only under one parent.
static Str listed_name(Registry *registry, Str name) {
    size_t earlier = namesakes_of(registry, 0, name)->taken++;
    Str numbered = str_format(registry->scratch, "%s %zu", name.data, earlier);
    return earlier && namesakes_of(registry, GAME_OBJECT.number, numbered)->listed.count ? numbered : name;
}

static void number_nodes(Registry *registry, ImportedModel *model) {
    Str *paths = NEW_ARRAY(registry->scratch, Str, model->nodes.count);
    for (size_t i = 0; i < model->nodes.count; i++) {
        ImportedNode *node = &model->nodes.items[i];
        Str name = i ? listed_name(registry, node->name) : STR("//RootNode");
        paths[i] =
            i ? str_format(registry->scratch, "%s/%s", paths[node->parent].data, name.data) : STR("//RootNode/root");
        node->game_object_id = take_node_id(registry, GAME_OBJECT, name, paths[i]);
        node->transform_id = take_node_id(registry, TRANSFORM, name, paths[i]);
        if (!i) model->lod_group_id = take_node_id(registry, LOD_GROUP, name, paths[i]);
        if (!node->mesh) continue;
        node->mesh_id = take_id(registry, MESH, node->mesh_name, node->mesh_name);
        node->renderer_id = take_node_id(registry, node->is_skinned ? SKINNED_RENDERER : MESH_RENDERER, name, paths[i]);
        if (!node->is_skinned) node->filter_id = take_node_id(registry, MESH_FILTER, name, paths[i]);
    }
}

static int64_t next_old_id(Registry *registry, Class class) {
    return class.number * IDS_PER_CLASS + 2 * (int64_t)namesakes_of(registry, -class.number, STR(""))->taken++;
}

// Unity 3 listed only meshes. It counted the root, and then the other nodes from the last back.
static void number_nodes_as_of_old(Registry *registry, ImportedModel *model) {
    for (size_t i = 0; i < model->nodes.count; i++) {
        ImportedNode *node = &model->nodes.items[i ? model->nodes.count - i : 0];
        node->game_object_id = next_old_id(registry, GAME_OBJECT);
        node->transform_id = next_old_id(registry, TRANSFORM);
        if (node->mesh) node->renderer_id = next_old_id(registry, node->is_skinned ? SKINNED_RENDERER : MESH_RENDERER);
        if (node->mesh && !node->is_skinned) node->filter_id = next_old_id(registry, MESH_FILTER);
    }
}

static void add_mesh_id(Arena *arena, ImportedModel *model, int64_t file_id, const Mesh *mesh) {
    void **slot = map_slot(arena, &model->meshes_by_id, file_id_key(arena_copy(arena, &file_id, 1, sizeof file_id)));
    if (!*slot) *slot = (void *)mesh;
}

// A mesh that was renamed, or whose namesakes went, leaves IDs behind that scenes may still use.
static void index_meshes(Arena *arena, Registry *registry, ImportedModel *model) {
    int64_t old_id = MESH.number * IDS_PER_CLASS;
    for (size_t i = 0; i < model->nodes.count; i++) {
        const ImportedNode *node = &model->nodes.items[i];
        if (!node->mesh) continue;
        add_mesh_id(arena, model, node->mesh_id, node->mesh);
        if (!registry->taken.count) add_mesh_id(arena, model, old_id, node->mesh);
        old_id += 2;
        Namesakes *namesakes = namesakes_of(registry, MESH.number, node->mesh_name);
        while (namesakes->taken < namesakes->listed.count)
            add_mesh_id(arena, model, namesakes->listed.items[namesakes->taken++], node->mesh);
        add_mesh_id(arena, model, take_id(registry, MESH, node->mesh_name, node->mesh_name), node->mesh);
    }
}

void model_assign_file_ids(Arena *arena, ImportedModel *model) {
    Registry registry = {arena_create(arena), unity_integer_at(model->importer, "meshes/fileIdsGeneration", 0) >= 2};
    read_table(&registry, unity_field(model->importer, "fileIDToRecycleName"));
    read_table(&registry, unity_field(model->importer, "internalIDToNameTable"));
    number_nodes(&registry, model);
    if (!registry.lists_nodes && registry.last_mesh / IDS_PER_CLASS == MESH.number)
        number_nodes_as_of_old(&registry, model);
    index_meshes(arena, &registry, model);
    // A name in a legacy encoding is listed in another spelling.
    if (registry.mesh_count == 1 && model->nodes.count == 1)
        add_mesh_id(arena, model, registry.last_mesh, model->nodes.items->mesh);
    for (size_t i = 0; i < model->materials.count; i++) {
        ImportedMaterial *material = model->materials.items[i];
        material->file_id = take_id(&registry, MATERIAL, material->described.name, material->described.name);
        map_set(arena, &model->materials_by_id, file_id_key(&material->file_id), material);
    }
    arena_destroy(registry.scratch);
}
