// The order in which a Unity scene is read, and the way from its references to assets.
#include "assets/unity_scene_reader.h"

#include "assets/unity_custom_textures.h"
#include "assets/unity_material.h"
#include "base/limits.h"
#include "base/path.h"
#include "scene/framing.h"

bool path_is_unity_scene(Str path) {
    return path_ends_with_any(path, (const char *[]){".unity", ".prefab", NULL});
}

bool part_is_shown(const UnityPart *part) {
    return part_node(part) && part_node(part)->is_shown && part_is_enabled(part);
}

bool reader_wants(const UnityReader *reader, const UnityPart *part) {
    return reader->assets->runs_scripts || part_is_shown(part);
}

UnityPart *reader_follow(const UnityReader *reader, const UnityPart *from, const UnityValue *reference) {
    return expansion_follow(reader->unity->expansion, from, reference);
}

static bool is_within_limit(const UnityReader *reader) {
    return reader->spent_bytes <= (uint64_t)LIMIT_RENDERER_MEBIBYTES << 20;
}

bool reader_afford(UnityReader *reader, size_t count, size_t size) {
    reader->spent_bytes += (uint64_t)count * size;
    if (is_within_limit(reader)) return true;
    diag_report(reader->diags, DIAG_LIMIT, (Span){reader->unity->expansion->file->source},
                "the renderers need more than the limit of %d MiB", LIMIT_RENDERER_MEBIBYTES);
    return false;
}

BakedComponent reader_baked(const UnityReader *reader, const UnityPart *part) {
    BakedComponent baked = lighting_data_find(&reader->baked, (SceneObjectId){part->source_id, part->instance_id});
    if (baked.lightmap || baked.baking || baked.cube) return baked;
    // What was made into a prefab after the bake keeps its ID in the scene.
    return lighting_data_find(&reader->baked, (SceneObjectId){part->file_id});
}

UnityTarget unity_scene_follow(const UnityScene *scene, Assets *assets, const UnityPart *from,
                               const UnityValue *reference, const char *wanted, Diags *diags) {
    const UnityPart *part = expansion_follow(scene->expansion, from, reference);
    if (part && part->owner) return (UnityTarget){part_node(part) ? part : NULL};
    const UnityFile *file = expansion_file_of(scene->expansion, from, reference);
    UnityReference target = unity_reference(reference);
    const UnityObject *object = *target.guid.digits ? NULL : unity_file_object(file, target.file_id);
    bool was_removed = !part && object && (object->is_stripped || unity_field(object->fields, "m_GameObject"));
    UnityAsset asset;
    if (was_removed || !assets_resolve(assets, file->source, target, wanted, diags, &asset)) return (UnityTarget){0};
    return (UnityTarget){.asset = asset};
}

typedef struct AssetKey {
    const AssetKind *kind;
    const UnityFile *file; // for a reference within one
    int64_t file_id;
    char guid[GUID_DIGITS];
} AssetKey;

typedef struct LoadedAsset {
    AssetKey key;
    const void *asset;
} LoadedAsset;

const void *reader_asset(UnityReader *reader, const UnityPart *from, const UnityValue *reference,
                         const AssetKind *kind) {
    UnityReference target = unity_reference(reference);
    if (!target.file_id) return NULL;
    const UnityFile *file = expansion_file_of(reader->unity->expansion, from, reference);
    AssetKey key = {kind, *target.guid.digits ? NULL : file, target.file_id};
    memcpy(key.guid, target.guid.digits, sizeof key.guid);
    LoadedAsset *loaded = map_get(&reader->loaded, (Str){(const char *)&key, sizeof key});
    if (loaded) return loaded->asset;
    loaded = arena_copy(reader->scratch, &(LoadedAsset){key}, 1, sizeof *loaded);
    map_set(reader->scratch, &reader->loaded, (Str){(const char *)&loaded->key, sizeof key}, loaded);
    Str owner = part_node(from) ? part_node(from)->name : from->object->class_name;
    const char *wanted = str_format(reader->scratch, "the %s of '%.*s'", kind->noun, STR_ARG(owner)).data;
    UnityAsset asset = unity_scene_follow(reader->unity, reader->assets, from, reference, wanted, reader->diags).asset;
    if (asset.file_id) loaded->asset = kind->load(reader, asset, wanted);
    return loaded->asset;
}

static const void *load_material(UnityReader *reader, UnityAsset asset, const char *wanted) {
    const UnityFile *file;
    // Any other material of a scene's file is not the one that was meant.
    if (path_is_unity_scene(asset.path) && !assets_unity_object(reader->assets, asset, wanted, reader->diags, &file))
        return NULL;
    return unity_material_load(reader->scene, reader->assets, asset, STR(""), reader->diags);
}

const Material *reader_material(UnityReader *reader, const UnityPart *from, const UnityValue *reference) {
    static const AssetKind kind = {"material", load_material};
    return reader_asset(reader, from, reference, &kind);
}

static const void *load_texture(UnityReader *reader, UnityAsset asset, const char *wanted) {
    TextureUse use = assets_unity_texture(reader->assets, asset, wanted, reader->diags);
    return use.texture ? arena_copy(reader->scratch, &use, 1, sizeof use) : NULL;
}

TextureUse reader_texture(UnityReader *reader, const UnityPart *from, const char *field, TextureShape shape) {
    static const AssetKind kind = {"texture", load_texture};
    const TextureUse *use = reader_asset(reader, from, unity_field(from->fields, field), &kind);
    return use && use->texture->import.shape == shape ? *use : DEFAULT_TEXTURE_USE;
}

static void read_each(UnityReader *reader, UnityClass class_id, void (*read)(UnityReader *, UnityPart *)) {
    const Expansion *expansion = reader->unity->expansion;
    for (size_t i = 0; i < expansion->parts.count && is_within_limit(reader); i++) {
        UnityPart *part = &expansion->parts.items[i];
        if (part->object->class_id == (int)class_id && part_node(part)) read(reader, part);
    }
}

static void read_components(UnityReader *reader) {
    read_each(reader, CLASS_CAMERA, unity_read_camera);
    read_each(reader, CLASS_LIGHT, unity_read_light);
    read_each(reader, CLASS_REFLECTION_PROBE, unity_read_reflection_probe);
    read_each(reader, CLASS_PROJECTOR, unity_read_projector);
    unity_import_meshes(reader);
    read_each(reader, CLASS_MESH_RENDERER, unity_read_mesh_renderer);
    read_each(reader, CLASS_SKINNED_MESH_RENDERER, unity_read_skinned_renderer);
    read_each(reader, CLASS_SPRITE_RENDERER, unity_request_sprite);
    assets_finish(reader->assets, reader->diags);
    read_each(reader, CLASS_SPRITE_RENDERER, unity_read_sprite_renderer);
}

// A prefab is shown from outside, so its own cameras draw only into their textures.
static void stage_prefab(Scene *scene) {
    PUSH(scene->arena, scene->lights, DEFAULT_SUN);
    for (size_t i = 0; i < scene->cameras.count; i++)
        scene->cameras.items[i]->is_disabled |= !scene->cameras.items[i]->target;
}

static void add_framing_camera(UnityReader *reader) {
    Scene *scene = reader->scene;
    float depth = 0;
    for (size_t i = 0; i < scene->cameras.count; i++)
        depth = fmaxf(depth, scene->cameras.items[i]->depth + 1);
    Camera *camera = scene->camera = scene_add_camera(scene);
    camera->depth = depth;
    camera->path = reader->player.path;
    camera_frame_scene(camera, scene, reader->scratch);
}

static bool read_scene(UnityReader *reader, bool is_prefab) {
    Scene *scene = reader->scene;
    if (!unity_read_hierarchy(reader)) return false;
    unity_read_environment(reader);
    scene->cameras.count = 0;
    read_components(reader);
    if (!is_within_limit(reader)) return false;
    if (is_prefab) stage_prefab(scene);
    scene_place(scene, reader->scratch);
    if (!unity_choose_main_camera(scene)) add_framing_camera(reader);
    read_each(reader, CLASS_LINE_RENDERER, unity_read_line_renderer);
    read_each(reader, CLASS_LOD_GROUP, unity_read_lod_group);
    unity_custom_textures_load(scene, reader->assets, reader->diags);
    assets_finish(reader->assets, reader->diags);
    unity_read_scripts(reader);
    unity_report_undrawn(reader);
    return is_within_limit(reader);
}

static UnityScene *expand_file(Assets *assets, Str path, Diags *diags) {
    const UnityFile *file = assets_unity_file(assets, (AssetName){.text = path}, diags);
    UnityScene *unity = NEW(assets->arena, UnityScene);
    unity->expansion = file ? unity_expand(assets, file, diags) : NULL;
    return unity->expansion ? unity : NULL;
}

UnityScene *unity_scene_load(Scene *scene, Assets *assets, Str path, const UnitySceneOptions *options, Diags *diags) {
    UnityScene *unity = expand_file(assets, path, diags);
    if (!unity) return NULL;
    UnityReader reader = {scene, assets, diags, arena_create(assets->arena), unity};
    reader.player = unity->player = project_settings_play(scene, assets, diags);
    bool is_prefab = str_ends_with_nocase(path, ".prefab");
    scene->width = options->width ? options->width : is_prefab ? scene->width : reader.player.width;
    scene->height = options->height ? options->height : is_prefab ? scene->height : reader.player.height;
    bool is_read = read_scene(&reader, is_prefab);
    lightmaps_fit_objects(scene, (Span){unity->expansion->file->source}, diags);
    arena_destroy(reader.scratch);
    return is_read ? unity : NULL;
}

UnityScene *unity_scene_add_prefab(Scene *scene, Assets *assets, Str path, Diags *diags) {
    UnityScene *unity = expand_file(assets, path, diags);
    if (!unity) return NULL;
    UnityReader reader = {scene, assets, diags, arena_create(assets->arena), unity};
    reader.player =
        assets->unity_scene ? assets->unity_scene->player : (PlayerSettings){.bones_per_vertex = BONES_PER_VERTEX};
    Node *shelf = scene_add_node(scene, STR("Prefabs"), NULL);
    shelf->is_active = false;
    size_t first = scene->nodes.count;
    bool is_read = unity_read_hierarchy(&reader);
    for (size_t i = first; i < scene->nodes.count; i++)
        if (!scene->nodes.items[i]->parent) scene->nodes.items[i]->parent = shelf;
    if (is_read) {
        read_components(&reader);
        unity_read_scripts(&reader);
        unity_report_undrawn(&reader);
    }
    arena_destroy(reader.scratch);
    return is_read && is_within_limit(&reader) ? unity : NULL;
}
