#include "pipeline/batches.h"

#include "pipeline/render_state.h"

#include <stdlib.h>

// Unity's limits; and how many neighbours in the scene's list may share a static batch, which bounds what is joined
// anew when one of them comes into view.
enum { DYNAMIC_VERTICES = 300, DYNAMIC_ATTRIBUTES = 900, BATCH_VERTICES = 64000, STATIC_NEIGHBOURS = 1024 };

typedef enum BatchKind { BATCH_NONE, BATCH_STATIC, BATCH_INSTANCED, BATCH_DYNAMIC } BatchKind;

typedef struct Batch {
    BatchKind kind;
    uint64_t key;
    ObjectList members;
    size_t vertex_count;
    const DrawnMesh *joined;
} Batch;

// What a material's passes allow.
typedef struct BatchRules {
    const Technique *technique;
    bool keeps_object_space, is_opaque;
    size_t pass_count; // but for those that add lights
} BatchRules;

// Whether the picture is the same in whatever order such draws come.
static bool only_keeps_nearest(const DrawState *state, LightMode mode) {
    bool wants_nearer = state->depth_compare == COMPARE_GREATER || state->depth_compare == COMPARE_GREATER_EQUAL;
    bool replaces = state->depth_write && !state->targets[0].blend && !state->targets[0].kept_channels;
    return wants_nearer && !state->stencil.enabled && (replaces || mode == MODE_FORWARD_ADD);
}

static const BatchRules *rules_of(Recorder *recorder, MaterialUse *use) {
    const Technique *technique = use->technique;
    if (use->rules && use->rules->technique == technique) return use->rules;
    const Tag *tag = technique->subshader ? material_tag(use->material, technique->subshader, "DisableBatching") : NULL;
    BatchRules *rules = NEW(recorder->arena, BatchRules);
    *rules =
        (BatchRules){technique, tag && str_is_nocase(tag->value, "True"), material_use_queue(use) <= LAST_OPAQUE_QUEUE};
    Scope scope = recorder_scope(recorder, use, NULL);
    Diags ignored = {recorder->arena};
    for (const TechniquePass *step = technique->passes.items; step < technique->passes.items + technique->passes.count;
         step++) {
        DrawState state = render_state_resolve(&step->pass->state, &scope, 1, &ignored);
        rules->is_opaque &= step->mode != MODE_GRAB && only_keeps_nearest(&state, step->mode);
        rules->pass_count += step->mode != MODE_FORWARD_ADD;
    }
    return use->rules = rules;
}

static uint32_t layout_of(const Mesh *mesh) {
    uint32_t layout = mesh->colors != NULL;
    for (int set = 0; set < MESH_UV_SETS; set++)
        layout = layout << 2 | (mesh->uvs[set] != NULL) << 1 | (mesh->wide_uvs[set] != NULL);
    return layout;
}

static bool is_small(const Mesh *mesh) {
    return mesh->vertex_count <= DYNAMIC_VERTICES &&
           mesh->vertex_count * (3 + (mesh->colors != NULL) + (mesh->uvs[1] != NULL)) <= DYNAMIC_ATTRIBUTES;
}

static BatchKind kind_of(Recorder *recorder, const QueuedObject *queued) {
    const Scene *scene = recorder->scene;
    const Object *object = queued->object;
    bool is_static = scene->batches_static && object->is_static,
         is_instance = scene->instances && object->material->enables_instancing;
    if ((!is_static && !is_instance && !scene->batches_dynamic) || object->mesh->revision) return BATCH_NONE;
    const BatchRules *rules = rules_of(recorder, queued->use);
    bool can_join = !rules->keeps_object_space && object->mesh->faces == FACES_TRIANGLES;
    if (is_static && can_join) return BATCH_STATIC;
    if (is_instance) return BATCH_INSTANCED;
    return scene->batches_dynamic && can_join && rules->pass_count == 1 && is_small(object->mesh) &&
                   !object->properties && !object->lightmap && !mat4_mirrors(&object->to_world)
               ? BATCH_DYNAMIC
               : BATCH_NONE;
}

static uint64_t key_of(const Recorder *recorder, const QueuedObject *queued, BatchKind kind, uint64_t lighting) {
    const Object *object = queued->object;
    size_t number = object - recorder->scene->objects.items;
    bool is_instance = kind == BATCH_INSTANCED;
    bool stands_alone = recorder->scene->projectors.count || (object->properties && !is_instance);
    uint64_t identity[] = {kind,
                           lighting,
                           (uintptr_t)object->material,
                           object->lightmap,
                           object->ignores_shadows,
                           object->casting,
                           (uint32_t)object->sorting,
                           node_layer_bit(object->node),
                           is_instance ? (uintptr_t)object->mesh + mat4_mirrors(&object->to_world)
                                       : layout_of(object->mesh),
                           stands_alone           ? number
                           : kind == BATCH_STATIC ? number / STATIC_NEIGHBOURS
                                                  : 0,
                           stands_alone};
    return hash_bytes(identity, sizeof identity);
}

static int by_address(const void *left, const void *right) {
    const Object *a = *(const Object *const *)left, *b = *(const Object *const *)right;
    return (a > b) - (a < b);
}

static bool has_room(const Batch *batch, uint64_t key, const Object *object) {
    return batch && batch->key == key &&
           (batch->kind == BATCH_INSTANCED || batch->vertex_count + object->mesh->vertex_count <= BATCH_VERTICES);
}

// An opaque object may join a batch that is drawn earlier, unless something that minds the order has come between.
// Any other joins only the draw before it, and only if that takes one pass.
void batches_form(Recorder *recorder, DrawOrder *order, LightingKey *lighting, void *data) {
    Arena *arena = recorder->arena;
    Map open = {0};
    size_t kept = 0;
    for (size_t i = 0; i < order->count; i++) {
        draw_order_prefetch(order, i);
        QueuedObject queued = order->items[i];
        BatchKind kind = kind_of(recorder, &queued);
        if (open.count && !rules_of(recorder, queued.use)->is_opaque) open = (Map){0};
        if (kind) {
            const BatchRules *rules = rules_of(recorder, queued.use);
            uint64_t key = key_of(recorder, &queued, kind, lighting ? lighting(data, &queued) : 0);
            Batch *batch = rules->is_opaque                 ? map_get(&open, (Str){(const char *)&key, sizeof key})
                           : kept && rules->pass_count == 1 ? order->items[kept - 1].batch
                                                            : NULL;
            if (!has_room(batch, key, queued.object)) {
                batch = queued.batch = NEW(arena, Batch);
                *batch = (Batch){kind, key};
                if (rules->is_opaque) map_set(arena, &open, (Str){(const char *)&batch->key, sizeof key}, batch);
            }
            PUSH(arena, batch->members, queued.object);
            batch->vertex_count += queued.object->mesh->vertex_count;
            if (!queued.batch) continue;
        }
        order->items[kept++] = queued;
    }
    order->count = kept;
}

// As in Unity, an object that is alone keeps its own space unless it is static.
Subject queued_subject(Recorder *recorder, const QueuedObject *queued) {
    Batch *batch = queued->batch;
    if (!batch || (batch->members.count == 1 && batch->kind != BATCH_STATIC))
        return recorder_subject(recorder, queued->use, queued->object);
    // In the scene's order, a static batch stays the same while the camera moves.
    if (!batch->joined && batch->kind == BATCH_STATIC && rules_of(recorder, queued->use)->is_opaque)
        qsort((void *)batch->members.items, batch->members.count, sizeof(const Object *), by_address);
    if (!batch->joined && batch->kind != BATCH_INSTANCED)
        batch->joined = joined_meshes_get(&recorder->pipeline->joined, batch->members, batch->kind == BATCH_STATIC);
    const Object *first = queued->object;
    Subject subject = batch->joined ? (Subject){queued->use, *batch->joined, object_uniforms(&MAT4_IDENTITY),
                                                .overrides = first->properties, .object = first}
                                    : recorder_subject(recorder, queued->use, first);
    subject.object_count = batch->members.count;
    subject.members = batch->joined ? NULL : batch->members.items;
    subject.may_instance = batch->kind == BATCH_INSTANCED;
    return subject;
}
