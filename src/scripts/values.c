// Serialised values, which cross as trees, and the assets that they name, which are loaded when a field asks for one.
#include "scripts/run.h"

#include "assets/model_assets.h"
#include "assets/scene_file_reader.h"
#include "assets/texture_assets.h"
#include "assets/unity_material.h"
#include "assets/unity_scene.h"
#include "base/path.h"

uint32_t value_add(Run *run, const YamlNode *node, ValueHome home) {
    if (!node || !run_afford(run, 2 * sizeof(Value))) return 0;
    PUSH(run->arena, run->values, (Value){node, home});
    return run->values.count;
}

static void put_tree(Run *run, Text *out, const YamlNode *node, ValueHome home) {
    put_number(out, node->kind);
    put_number(out, value_add(run, node, home));
    if (node->kind == YAML_TEXT || node->kind == YAML_BYTES) put_block(out, (Str){node->text, node->count});
    if (node->kind == YAML_INTEGER) put_bytes(out, &node->integer, sizeof node->integer);
    if (node->kind == YAML_REAL) put_double(out, node->real);
    if (node->kind != YAML_LIST && node->kind != YAML_MAP) return;
    put_number(out, yaml_item_count(node));
    for (size_t i = 0; i < yaml_item_count(node) && run->process; i++)
        put_tree(run, out, &node->items[i], home);
}

static Value take_value(Run *run, Message *in) {
    uint32_t index = take_number(in) - 1;
    in->is_bad |= index >= run->values.count;
    return in->is_bad ? (Value){0} : run->values.items[index];
}

void command_read_value(Run *run, Message *in, Text *out) {
    Value value = take_value(run, in);
    if (value.node) put_tree(run, out, value.node, value.home);
}

// What a reference leads to. tools/scripts/Host/Serialized.cs reads what follows each.
enum { FOUND_NOTHING, FOUND_THING, FOUND_PART, FOUND_ASSET, FOUND_UNSUPPORTED };

static void put_thing(Run *run, Text *out, const Thing *thing) {
    assets_finish(run->assets, run->diags);
    put_number(out, thing ? FOUND_THING : FOUND_NOTHING);
    put_number(out, thing_id(thing));
}

// `added` is a prefab that has just been loaded for it, if any.
static void put_part(Run *run, Text *out, const Node *node, const UnityPart *part, const UnityScene *added) {
    put_number(out, FOUND_PART);
    world_describe(run, out, added);
    put_number(out, thing_id(thing_at(run, node)));
    put_number(out, value_add(run, part ? part->fields : NULL, (ValueHome){0}));
    put_bytes(out, &(uint64_t){(uintptr_t)part}, sizeof(uint64_t));
}

static void resolve_in_scene_file(Run *run, Text *out, Value value, ThingKind kind, TextureShape shape) {
    SceneReader *reader = value.home.reader;
    reader->diags = reader->shader_diags = reader->values.diags = run->diags;
    if (kind == THING_NODE) {
        put_part(run, out, find_node(reader, value.node), NULL, NULL);
    } else if (kind == THING_TEXTURE) {
        TextureUse use = read_texture_use(&reader->values, value.node, shape ? &(TextureImport){shape} : NULL);
        put_thing(run, out, thing_of_texture(run, &use));
    } else if (kind == THING_SHADER) {
        AssetName name = read_name(reader, value.node);
        put_thing(run, out, name.text.data ? thing_of_shader(run, assets_shader(run->assets, name, run->diags)) : NULL);
    } else if (kind == THING_MATERIAL || kind == THING_MESH) {
        put_thing(run, out,
                  kind == THING_MESH ? thing_of_mesh(run, read_mesh(reader, value.node))
                                     : thing_of_material(run, find_material(reader, value.node)));
    } else {
        put_number(out, FOUND_UNSUPPORTED);
    }
}

static const UnityPart *part_in_prefab(const UnityScene *prefab, int64_t file_id) {
    const UnityPart *root = NULL;
    for (size_t i = 0; i < prefab->expansion->parts.count; i++) {
        const UnityPart *part = &prefab->expansion->parts.items[i];
        if (!part->owner || !part->owner->node) continue;
        if (part->file_id == file_id) return part;
        if (!root && !part->owner->parent) root = part->owner->part;
    }
    return root;
}

static void resolve_prefab(Run *run, Text *out, UnityAsset asset) {
    const UnityScene *prefab = map_get(&run->prefabs, asset.path), *added = NULL;
    if (!prefab) {
        prefab = added = unity_scene_add_prefab(run->scene, run->assets, asset.path, run->diags);
        map_set(run->arena, &run->prefabs, str_copy(run->arena, asset.path), (void *)prefab);
    }
    const UnityPart *part = prefab ? part_in_prefab(prefab, asset.file_id) : NULL;
    put_part(run, out, part ? part->owner->node : NULL, part, added);
}

static void resolve_scriptable_object(Run *run, Text *out, UnityAsset asset, const char *wanted) {
    const UnityFile *file;
    const UnityObject *object = assets_unity_object(run->assets, asset, wanted, run->diags, &file);
    Guid guid = unity_reference(unity_field(object ? object->fields : NULL, "m_Script")).guid;
    Str path = *guid.digits ? project_find_asset(run->assets->compiler->project, run->scratch, guid) : STR("");
    put_number(out, object && path.length ? FOUND_ASSET : FOUND_NOTHING);
    if (!object || !path.length) return;
    put_block(out, path_stem(path));
    put_bytes(out, &(uint64_t){(uintptr_t)object}, sizeof(uint64_t));
    put_number(out, value_add(run, object->fields, (ValueHome){.asset = file->source}));
}

static void resolve_asset(Run *run, Text *out, UnityAsset asset, ThingKind kind, const char *wanted) {
    Assets *assets = run->assets;
    if (kind == THING_MATERIAL) {
        put_thing(run, out, thing_of_material(run, unity_material_find_or_load(run->scene, assets, asset, run->diags)));
    } else if (kind == THING_MESH) {
        put_thing(run, out, thing_of_mesh(run, assets_unity_mesh(assets, asset, wanted, run->diags)));
    } else if (kind == THING_TEXTURE) {
        TextureUse use = assets_unity_texture(assets, asset, wanted, run->diags);
        put_thing(run, out, thing_of_texture(run, &use));
    } else if (kind == THING_SHADER) {
        put_thing(run, out, thing_of_shader(run, assets_unity_shader(assets, asset, run->diags)));
    } else if (kind == THING_NODE && str_ends_with_nocase(asset.path, ".prefab")) {
        resolve_prefab(run, out, asset);
    } else if (kind == THING_ASSET) {
        resolve_scriptable_object(run, out, asset, wanted);
    } else {
        put_number(out, FOUND_UNSUPPORTED);
    }
}

void command_resolve(Run *run, Message *in, Text *out) {
    static const char wanted[] = "what a script's field names";
    Value value = take_value(run, in);
    ThingKind kind = take_choice(in, THING_KIND_COUNT);
    TextureShape shape = take_choice(in, SHAPE_COUNT);
    if (in->is_bad) return;
    if (value.home.reader) {
        resolve_in_scene_file(run, out, value, kind, shape);
        return;
    }
    UnityTarget target = {0};
    if (value.home.unity)
        target = unity_scene_follow(value.home.unity, run->assets, value.home.part, value.node, wanted, run->diags);
    else if (!value.home.asset || !assets_resolve(run->assets, value.home.asset, unity_reference(value.node), wanted,
                                                  run->diags, &target.asset))
        target.asset.file_id = 0;
    if (target.part)
        put_part(run, out, target.part->owner->node, target.part, NULL);
    else if (target.asset.file_id)
        resolve_asset(run, out, target.asset, kind, wanted);
    else
        put_number(out, FOUND_NOTHING);
}

void command_find_shader(Run *run, Message *in, Text *out) {
    Str name = str_copy(run->assets->arena, take_block(in));
    if (in->is_bad || !run_afford(run, name.length)) return;
    bool is_known = project_find_shader(run->assets->compiler->project, name) || project_is_unity_shader(name);
    const Shader *shader = is_known ? assets_shader(run->assets, (AssetName){.text = name}, run->diags) : NULL;
    put_number(out, thing_id(thing_of_shader(run, shader)));
}

// Resources.Load, which names a file by its path in any folder called Resources, without its ending.
void command_find_resource(Run *run, Message *in, Text *out) {
    static const struct {
        const char *ending;
        ThingKind kind;
        int64_t file_id;
    } types[] = {{".prefab", THING_NODE},          {".mat", THING_MATERIAL},         {".shader", THING_SHADER, 4800000},
                 {".png", THING_TEXTURE, 2800000}, {".jpg", THING_TEXTURE, 2800000}, {".tga", THING_TEXTURE, 2800000},
                 {".psd", THING_TEXTURE, 2800000}, {".asset", THING_ASSET, 11400000}};
    Str name = take_block(in);
    ThingKind kind = take_choice(in, THING_KIND_COUNT);
    for (size_t i = 0; i < COUNT_OF(types) && !in->is_bad; i++) {
        if (kind != THING_SCENE && kind != types[i].kind) continue;
        Str tail = str_format(run->scratch, "/Resources/%.*s%s", STR_ARG(name), types[i].ending);
        Str path = project_find_asset_named(run->assets->compiler->project, run->assets->arena, tail);
        if (!path.length) continue;
        resolve_asset(run, out, (UnityAsset){path, types[i].file_id}, types[i].kind, "a resource");
        return;
    }
    put_number(out, FOUND_NOTHING);
}

void command_primitive(Run *run, Message *in, Text *out) {
    Str name = str_copy(run->scratch, take_block(in));
    Mesh *mesh = NEW(run->scene->arena, Mesh);
    in->is_bad |= !mesh_primitive(run->scene->arena, name, mesh);
    if (in->is_bad || !run_afford(run, mesh->vertex_count * sizeof(Corner))) return;
    put_number(out, thing_of_mesh(run, mesh)->id);
}
