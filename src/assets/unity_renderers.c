// What all of Unity's renderers have in common, those that draw a mesh, and the LOD groups that choose among them.
#include "assets/unity_scene_reader.h"

#include "assets/model_assets.h"

// What Unity draws where a material is missing.
static const Material *error_material(UnityReader *reader) {
    if (!reader->error_material) {
        AssetName name = {.text = STR("Hidden/InternalErrorShader")};
        reader->error_material =
            scene_add_material(reader->scene, name.text, assets_shader(reader->assets, name, reader->diags));
    }
    return reader->error_material;
}

static int64_t order_in_layer(const UnityPart *part) {
    return (int16_t)part_integer(part, "m_SortingOrder", 0);
}

// A sorting group's members take its place, as a whole.
static int32_t sorting_of(const UnityReader *reader, const UnityPart *part) {
    enum { ORDERS_PER_LAYER = 65536 };
    if (part->owner->sorting_group) part = part->owner->sorting_group;
    int rank = sorting_layer_rank(&reader->player, part_integer(part, "m_SortingLayerID", 0));
    return (int32_t)((int64_t)rank * ORDERS_PER_LAYER + order_in_layer(part));
}

static void read_lightmap(const UnityReader *reader, const UnityPart *part, Object *object) {
    BakedComponent baked = reader_baked(reader, part);
    uint64_t old_index = part_integer(part, "m_LightmapIndex", -1);
    if (!baked.lightmap && old_index < reader->scene->lightmaps.count)
        baked = (BakedComponent){old_index + 1,
                                 unity_vector(unity_field(part->fields, "m_LightmapTilingOffset"), (Vec4){1, 1})};
    object->lightmap = baked.lightmap;
    object->lightmap_placement = baked.lightmap_placement;
}

static void read_renderer(const UnityReader *reader, const UnityPart *part, Object *object) {
    enum { BATCHING_STATIC = 4 };
    static const Casting castings[] = {CASTS_NONE, CASTS_SHADOWS, CASTS_TWO_SIDED, CASTS_AND_IS_UNSEEN};
    static const Reflecting reflectings[] = {REFLECTS_SKY, REFLECTS_PROBES, REFLECTS_PROBES_AND_SKY,
                                             REFLECTS_ONE_PROBE};
    const UnityPart *holder = part->owner->part;
    if (!object->node) object->node = part_node(part);
    object->to_world = object->node->to_world;
    object->is_disabled = !part_is_enabled(part);
    object->is_static =
        part->object->class_id == CLASS_MESH_RENDERER &&
        (part_integer(holder, "m_StaticEditorFlags", 0) & BATCHING_STATIC || part_integer(holder, "m_IsStatic", 0));
    object->casting = castings[(uint64_t)part_integer(part, "m_CastShadows", 1) % COUNT_OF(castings)];
    object->ignores_shadows = !part_integer(part, "m_ReceiveShadows", 1);
    object->ignores_light_probes =
        !unity_integer(unity_either_field(part->fields, "m_LightProbeUsage", "m_UseLightProbes"), 1);
    object->reflecting = reflectings[(uint64_t)part_integer(part, "m_ReflectionProbeUsage", 1) % COUNT_OF(reflectings)];
    object->probe_anchor =
        part_node(reader_follow(reader, part, unity_either_field(part->fields, "m_ProbeAnchor", "m_LightProbeAnchor")));
    object->sorting = sorting_of(reader, part);
    read_lightmap(reader, part, object);
}

void unity_add_renderer(UnityReader *reader, UnityPart *part, Object object) {
    Scene *scene = reader->scene;
    const UnityValue *materials = unity_field(part->fields, "m_Materials");
    const Mesh *mesh = object.mesh;
    // The list doubles as it grows.
    if (!reader_afford(reader, unity_count(materials), 4 * sizeof object)) return;
    read_renderer(reader, part, &object);
    part->first = scene->objects.count;
    part->count = unity_count(materials);
    for (size_t i = 0; i < part->count; i++) {
        object.mesh = mesh_part(mesh, i);
        object.material = reader_material(reader, part, unity_item(materials, i));
        if (!object.material) object.material = error_material(reader);
        PUSH(scene->arena, scene->objects, object);
    }
}

static const void *load_mesh(UnityReader *reader, UnityAsset asset, const char *wanted) {
    const Mesh *mesh = assets_unity_mesh(reader->assets, asset, wanted, reader->diags);
    return mesh && mesh->index_count ? mesh : NULL;
}

static const Mesh *mesh_of(UnityReader *reader, const UnityPart *part) {
    static const AssetKind kind = {"mesh", load_mesh};
    return part ? reader_asset(reader, part, unity_field(part->fields, "m_Mesh"), &kind) : NULL;
}

void unity_import_meshes(UnityReader *reader) {
    const Expansion *expansion = reader->unity->expansion;
    ModelWishes models = {0};
    for (size_t i = 0; i < expansion->parts.count; i++) {
        const UnityPart *part = &expansion->parts.items[i], *holder = NULL;
        if (part->object->class_id == CLASS_SKINNED_MESH_RENDERER) holder = part;
        if (part->object->class_id == CLASS_MESH_RENDERER && part->owner) holder = part->owner->mesh_filter;
        if (holder && reader_wants(reader, part))
            model_wishes_add(reader->scratch, &models, unity_field(holder->fields, "m_Mesh"));
    }
    assets_import_models(reader->assets, &models);
}

void unity_read_mesh_renderer(UnityReader *reader, UnityPart *part) {
    const Mesh *mesh = reader_wants(reader, part) ? mesh_of(reader, part->owner->mesh_filter) : NULL;
    if (mesh) unity_add_renderer(reader, part, (Object){mesh});
}

void unity_read_skinned_renderer(UnityReader *reader, UnityPart *part) {
    const Mesh *mesh = reader_wants(reader, part) ? mesh_of(reader, part) : NULL;
    if (!mesh || !reader_afford(reader, 1, cost_of_skin(mesh))) return;
    Skin *skin = scene_add_skin(reader->scene, mesh, part_node(part));
    const UnityValue *bones = unity_field(part->fields, "m_Bones");
    for (size_t i = 0; i < mesh->bone_count; i++)
        skin->bones[i] = part_node(reader_follow(reader, part, unity_item(bones, i)));
    const UnityValue *weights = unity_field(part->fields, "m_BlendShapeWeights");
    for (size_t i = 0; i < mesh->shape_count; i++)
        skin->shape_weights[i] = unity_float(unity_item(weights, i), 0);
    skin->root_bone = part_node(reader_follow(reader, part, unity_field(part->fields, "m_RootBone")));
    if (!part_integer(part, "m_UpdateWhenOffscreen", 0) && !part_integer(part, "m_DirtyAABB", 0))
        skin->bounds = (Bounds){unity_vec3(unity_field(part->fields, "m_AABB/m_Center"), (Vec3){0}),
                                unity_vec3(unity_field(part->fields, "m_AABB/m_Extent"), (Vec3){0})};
    int64_t quality = part_integer(part, "m_Quality", 0);
    skin->bones_per_vertex = quality > 0 ? MIN(quality, BONES_PER_VERTEX) : reader->player.bones_per_vertex;
    unity_add_renderer(reader, part, (Object){&skin->mesh, .skin = skin});
}

static bool class_is_renderer(int class_id) {
    return class_id == CLASS_MESH_RENDERER || class_id == CLASS_SKINNED_MESH_RENDERER ||
           class_id == CLASS_SPRITE_RENDERER || class_id == CLASS_LINE_RENDERER;
}

static void join_group(UnityReader *reader, const UnityPart *part, const UnityValue *renderers, const LodGroup *group,
                       uint8_t levels) {
    for (size_t i = 0; i < unity_count(renderers); i++) {
        const UnityPart *renderer = reader_follow(reader, part, unity_field(unity_item(renderers, i), "renderer"));
        if (!reader_afford(reader, 1 + (renderer ? renderer->count : 0), sizeof *renderers)) return;
        for (size_t k = 0; renderer && class_is_renderer(renderer->object->class_id) && k < renderer->count; k++) {
            Object *object = &reader->scene->objects.items[renderer->first + k];
            object->lod_levels = levels | (object->lod_group == group ? object->lod_levels : 0);
            object->lod_group = group;
        }
    }
}

void unity_read_lod_group(UnityReader *reader, UnityPart *part) {
    const UnityValue *levels = unity_field(part->fields, "m_LODs");
    if (!part_is_enabled(part) || !unity_count(levels)) return;
    LodGroup *group = NEW(reader->scene->arena, LodGroup);
    *group = (LodGroup){part_node(part), unity_vec3(unity_field(part->fields, "m_LocalReferencePoint"), (Vec3){0}),
                        part_float(part, "m_Size", 1), MIN(unity_count(levels), MOST_LOD_LEVELS)};
    // The finest level that the quality settings allow also stands in for those above it.
    uint32_t finest = MIN(reader->player.finest_lod, group->level_count - 1);
    for (uint32_t i = 0; i < group->level_count; i++) {
        const UnityValue *level = unity_item(levels, i);
        group->heights[i] = unity_float_at(level, "screenRelativeHeight", 0);
        uint8_t bits = i < finest ? 0 : i == finest ? (2u << i) - 1 : 1u << i;
        join_group(reader, part, unity_field(level, "renderers"), group, bits);
    }
}
