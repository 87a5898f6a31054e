// Makes a node of each game object. Only m_GameObject and m_Father count: the lists of components and of children lack
// what was added to a prefab instance.
#include "assets/unity_scene_reader.h"

typedef LIST(GameObject *) GameObjectList;

static void attach(UnityReader *reader, UnityPart *part) {
    const UnityPart *holder = reader_follow(reader, part, unity_field(part->fields, "m_GameObject"));
    if (!holder || holder->object->class_id != CLASS_GAME_OBJECT) return;
    GameObject *owner = part->owner = holder->owner;
    int class_id = part->object->class_id;
    if (class_is_transform(class_id)) owner->transform = part;
    if (class_id == CLASS_MESH_FILTER) owner->mesh_filter = part;
    if (class_id == CLASS_SKYBOX && part_is_enabled(part)) owner->skybox = part;
    if (class_id == CLASS_SORTING_GROUP && part_is_enabled(part)) owner->sorting_group = part;
}

static Vec2 read_vec2(const UnityPart *part, const char *path) {
    Vec4 vector = unity_vector(unity_field(part->fields, path), (Vec4){0});
    return (Vec2){vector.x, vector.y};
}

// Unity derives x and y from the anchors, and may save them as zeros.
static void lay_out_rectangle(GameObject *object) {
    const UnityPart *rectangle = object->transform;
    Vec2 room = object->parent ? object->parent->size : (Vec2){0};
    Vec2 origin = object->parent ? object->parent->pivot : (Vec2){0};
    Vec2 low = read_vec2(rectangle, "m_AnchorMin"), high = read_vec2(rectangle, "m_AnchorMax");
    Vec2 offset = read_vec2(rectangle, "m_AnchoredPosition"), extra = read_vec2(rectangle, "m_SizeDelta");
    Vec2 pivot = object->pivot = read_vec2(rectangle, "m_Pivot");
    object->size = (Vec2){room.x * (high.x - low.x) + extra.x, room.y * (high.y - low.y) + extra.y};
    object->node->position.x = room.x * (low.x + (high.x - low.x) * pivot.x - origin.x) + offset.x;
    object->node->position.y = room.y * (low.y + (high.y - low.y) * pivot.y - origin.y) + offset.y;
}

static void read_transform(GameObject *object) {
    const UnityValue *fields = object->transform->fields;
    Node *node = object->node;
    node->position = unity_vec3(unity_field(fields, "m_LocalPosition"), node->position);
    node->scale = unity_vec3(unity_field(fields, "m_LocalScale"), node->scale);
    Vec4 rotation = unity_vector(unity_field(fields, "m_LocalRotation"), (Vec4){.w = 1});
    if (rotation.x || rotation.y || rotation.z || rotation.w)
        node->rotation = (Quaternion){rotation.x, rotation.y, rotation.z, rotation.w};
    if (object->transform->object->class_id == CLASS_RECT_TRANSFORM) lay_out_rectangle(object);
}

// Its parent has been placed.
static void place(Scene *scene, GameObject *object) {
    enum { OLD_MAIN_CAMERA_TAG = 5 };
    const UnityPart *part = object->part;
    const GameObject *parent = object->parent;
    object->placing = PLACING_DONE;
    if (part->is_removed || (parent && !parent->node)) return;
    Node *node = object->node =
        scene_add_node(scene, unity_text_at(part->fields, "m_Name"), parent ? parent->node : NULL);
    node->tag = part_integer(part, "m_Tag", 0) == OLD_MAIN_CAMERA_TAG ? STR("MainCamera")
                                                                      : unity_text_at(part->fields, "m_TagString");
    node->is_active = part_integer(part, "m_IsActive", 1);
    node->layer = (uint64_t)part_integer(part, "m_Layer", 0) % LAYER_COUNT;
    if (parent && parent->sorting_group) object->sorting_group = parent->sorting_group;
    if (object->transform) read_transform(object);
}

static bool place_with_parents(UnityReader *reader, GameObject *object, GameObjectList *chain) {
    for (; object && object->placing == PLACING_NOT_BEGUN; object = object->parent) {
        object->placing = PLACING_BEGUN;
        PUSH(reader->scratch, *chain, object);
        const UnityPart *transform = object->transform;
        const UnityValue *father = transform ? unity_field(transform->fields, "m_Father") : NULL;
        const UnityPart *parent = father ? reader_follow(reader, transform, father) : NULL;
        object->parent = parent ? parent->owner : NULL;
        if (object->parent && object->parent->placing == PLACING_BEGUN) {
            diag_report(reader->diags, DIAG_BAD_UNITY_FILE, unity_span(father), "'%.*s' is among its own parents",
                        STR_ARG(unity_text_at(object->part->fields, "m_Name")));
            return false;
        }
    }
    while (chain->count)
        place(reader->scene, chain->items[--chain->count]);
    return true;
}

bool unity_read_hierarchy(UnityReader *reader) {
    UnityPart *parts = reader->unity->expansion->parts.items;
    size_t count = reader->unity->expansion->parts.count;
    GameObjectList objects = {0}, removed = {0}, chain = {0};
    for (size_t i = 0; i < count; i++) {
        if (parts[i].object->class_id != CLASS_GAME_OBJECT) continue;
        parts[i].owner = *PUSH(reader->scratch, objects, NEW(reader->assets->arena, GameObject));
        parts[i].owner->part = &parts[i];
        if (parts[i].is_removed) PUSH(reader->scratch, removed, parts[i].owner);
        // For now it keeps its transform, by which its children are found to be gone too.
        parts[i].is_removed = false;
    }
    for (size_t i = 0; i < count; i++)
        if (!parts[i].owner && !parts[i].is_removed) attach(reader, &parts[i]);
    for (size_t i = 0; i < removed.count; i++)
        removed.items[i]->part->is_removed = true;
    for (size_t i = 0; i < objects.count; i++)
        if (!place_with_parents(reader, objects.items[i], &chain)) return false;
    nodes_place(reader->scratch, reader->scene->nodes);
    return true;
}
