// A scene file's materials, and the render textures that they may read.
#include "assets/scene_file_reader.h"

#include "assets/unity_material.h"
#include "base/path.h"
#include "scene/inspector.h"

#include <limits.h>

void read_keywords(SceneReader *reader, const YamlNode *list, StrList *keywords) {
    if (!yaml_expect(reader->diags, list, YAML_LIST, "a list of keywords")) return;
    Arena *arena = reader->scene->arena;
    for (size_t i = 0; i < list->count; i++)
        if (yaml_expect(reader->diags, &list->items[i], YAML_TEXT, "a keyword"))
            PUSH(arena, *keywords, str_copy(arena, yaml_text(&list->items[i])));
}

void read_sheet(SceneReader *reader, const YamlNode *map, Sheet *sheet, const Material *base) {
    if (!yaml_expect(reader->diags, map, YAML_MAP, "a mapping of names to values")) return;
    for (size_t i = 0; i < map->count; i++) {
        Str name = yaml_text(&map->items[2 * i]);
        if (base) sheet_inherit(reader->scene->arena, sheet, &base->properties, name);
        read_value(&reader->values, sheet, name, &map->items[2 * i + 1]);
    }
}

RenderFormat read_render_format(const SceneReader *reader, const YamlNode *map, RenderFormat fallback) {
    static const char *const names[] = {"ARGB32",   "RG16",           "R8",     "RGB565", "ARGB2101010",
                                        "ARGBHalf", "RGB111110Float", "RGHalf", "RHalf",  "ARGBFloat",
                                        "RGFloat",  "RFloat",         "Depth",  NULL};
    _Static_assert(COUNT_OF(names) == RENDER_FORMAT_COUNT, "a name for each format");
    return RENDER_ARGB32 +
           yaml_read_choice(reader->diags, yaml_find(map, "format"), names, (int)fallback - RENDER_ARGB32);
}

static void make_cube(const SceneReader *reader, Texture *texture, const YamlNode *map) {
    texture->import.shape = SHAPE_CUBE;
    texture->layers = CUBE_FACES;
    const char *fault = texture->width != texture->height
                            ? "its width and height differ"
                            : texture_size_fault(SHAPE_CUBE, texture->width, texture->height, CUBE_FACES);
    if (fault) yaml_report(reader->diags, DIAG_BAD_VALUE, map->span, "this cannot be a cube: %s", fault);
}

static void read_render_texture(SceneReader *reader, Str name, const YamlNode *map) {
    static const char *const keys[] = {
        "size",       "format", "depth",    "antiAliasing", "sRGB",   "mipmaps",      "filter",          "wrap",
        "anisotropy", "shape",  "material", "pass",         "update", "initialColor", "initialMaterial", NULL};
    Texture *texture = NEW(reader->scene->arena, Texture);
    *texture =
        (Texture){{.no_mipmaps = true}, 256, 256, 1, .render_format = read_render_format(reader, map, RENDER_ARGB32)};
    TextureUse *use = NEW(reader->values.scratch, TextureUse);
    *use = (TextureUse){texture, .wrap = {TEXTURE_CLAMP, TEXTURE_CLAMP}, .tiling = {1, 1}};
    map_set(reader->values.scratch, &reader->values.render_textures, name, use);
    if (map->kind == YAML_NOTHING || !yaml_check_keys(reader->diags, map, keys)) return;
    yaml_read_size(reader->diags, yaml_find(map, "size"), &texture->width, &texture->height);
    if (yaml_read_choice(reader->diags, yaml_find(map, "shape"), (const char *[]){"2d", "cube", NULL}, 0))
        make_cube(reader, texture, map);
    read_negated(reader, map, "depth", &texture->lacks_depth);
    read_power_of_two(reader, map, "antiAliasing", 0, MOST_ANTI_ALIASING, &texture->samples);
    read_negated(reader, map, "sRGB", &texture->import.is_data);
    read_negated(reader, map, "mipmaps", &texture->import.no_mipmaps);
    read_sampling(reader->diags, map, use);
}

void read_render_textures(SceneReader *reader, const YamlNode *map) {
    if (!yaml_expect(reader->diags, map, YAML_MAP, "a mapping of names to render textures")) return;
    for (size_t i = 0; i < map->count; i++)
        read_render_texture(reader, yaml_text(&map->items[2 * i]), &map->items[2 * i + 1]);
}

// It is magenta where the file cannot be read.
static Material *load_material_file(SceneReader *reader, Str name, AssetName file) {
    Assets *assets = reader->values.assets;
    UnityAsset asset = {path_join(assets->arena, file.folder, file.text), .named_at = file.span};
    Material *material = unity_material_load(reader->scene, assets, asset, name, reader->shader_diags);
    return material ? material : scene_add_material(reader->scene, name, NULL);
}

static Material *start_from_shader(SceneReader *reader, Str name, const YamlNode *shader_name) {
    AssetName origin = read_name(reader, shader_name);
    const Shader *shader = origin.text.data ? assets_shader(reader->values.assets, origin, reader->shader_diags) : NULL;
    return scene_add_material(reader->scene, name, shader);
}

static Material *start_material(SceneReader *reader, Str name, const YamlNode *map) {
    static const char *const keys[] = {"shader",           "material", "keywords",       "properties", "renderQueue",
                                       "enableInstancing", "tags",     "disabledPasses", NULL};
    if (path_is_material(yaml_text(map))) return load_material_file(reader, name, read_name(reader, map));
    if (!yaml_check_keys(reader->diags, map, keys)) return start_from_shader(reader, name, NULL);
    if (!yaml_find(map, "material")) return start_from_shader(reader, name, read_needed(reader, map, "shader"));
    check_either(reader, map, "shader", "material");
    AssetName file = read_name(reader, yaml_find(map, "material"));
    return file.text.data ? load_material_file(reader, name, file) : start_from_shader(reader, name, NULL);
}

static void read_properties(SceneReader *reader, const YamlNode *map, Material *material) {
    if (!yaml_expect(reader->diags, map, YAML_MAP, "a mapping of names to values")) return;
    for (size_t i = 0; i < map->count; i++) {
        Str name = yaml_text(&map->items[2 * i]);
        read_value(&reader->values, &material->properties, name, &map->items[2 * i + 1]);
        inspector_follow_edit(reader->scene->arena, material, name);
    }
}

static void read_tags(SceneReader *reader, const YamlNode *map, Material *material) {
    Arena *arena = reader->scene->arena, *scratch = reader->values.scratch;
    if (!yaml_expect(reader->diags, map, YAML_MAP, "a mapping of tags to values")) return;
    Map by_name = {0};
    RESERVE(arena, material->tags, material->tags.count + map->count);
    for (size_t i = 0; i < material->tags.count; i++)
        map_set(scratch, &by_name, str_lower(scratch, material->tags.items[i].name), &material->tags.items[i]);
    for (size_t i = 0; i < map->count; i++) {
        const YamlNode *value = &map->items[2 * i + 1];
        if (!yaml_expect(reader->diags, value, YAML_TEXT, "a tag's value")) continue;
        Str name = str_copy(arena, yaml_text(value - 1));
        void **tag = map_slot(scratch, &by_name, str_lower(scratch, name));
        if (!*tag) *tag = PUSH(arena, material->tags, (Tag){name});
        ((Tag *)*tag)->value = str_copy(arena, yaml_text(value));
    }
}

static const Material *read_changes(SceneReader *reader, const YamlNode *map, Material *material) {
    read_keywords(reader, yaml_find(map, "keywords"), &material->keywords);
    read_properties(reader, yaml_find(map, "properties"), material);
    yaml_read_integer(reader->diags, yaml_find(map, "renderQueue"), QUEUE_FROM_SHADER, QUEUE_LAST, &material->queue);
    read_flag(reader, map, "enableInstancing", &material->enables_instancing);
    read_tags(reader, yaml_find(map, "tags"), material);
    read_keywords(reader, yaml_find(map, "disabledPasses"), &material->disabled_passes);
    return material;
}

const Material *read_own_material(SceneReader *reader, const YamlNode *map) {
    const YamlNode *shader = yaml_find(map, "shader");
    return read_changes(reader, map, start_from_shader(reader, yaml_text(shader), shader));
}

void read_materials(SceneReader *reader, const YamlNode *map) {
    if (!yaml_expect(reader->diags, map, YAML_MAP, "a mapping of names to materials")) return;
    for (size_t i = 0; i < map->count; i++) {
        const YamlNode *shader = yaml_find(&map->items[2 * i + 1], "shader");
        if (shader)
            assets_announce_shader(reader->values.assets, (AssetName){reader->values.folder, yaml_text(shader)});
    }
    for (size_t i = 0; i < map->count; i++) {
        const YamlNode *value = &map->items[2 * i + 1];
        read_changes(reader, value, start_material(reader, yaml_text(value - 1), value));
    }
}

const Material *find_material(SceneReader *reader, const YamlNode *name_node) {
    const Scene *scene = reader->scene;
    AssetName name = read_name(reader, name_node);
    if (!name.text.data) return NULL;
    const Material *material = map_get(&scene->materials_by_name, name.text);
    if (material) return material;
    if (path_is_material(name.text)) return load_material_file(reader, name.text, name);
    Diagnostic *diagnostic = yaml_report(reader->diags, DIAG_UNKNOWN_MATERIAL, name.span,
                                         "'materials' has none named '%.*s'", STR_ARG(name.text));
    Suggestion nearest = {.word = name.text};
    for (size_t i = 0; diagnostic && i < scene->materials.count; i++)
        suggestion_offer(&nearest, scene->materials.items[i]->name);
    diag_suggest(reader->diags, diagnostic, &nearest);
    return NULL;
}

static void read_custom_texture(SceneReader *reader, const TextureUse *use, const YamlNode *map) {
    static const char *const occasions[] = {"once", "everyFrame", NULL};
    const YamlNode *material = yaml_find(map, "material"), *initial = yaml_find(map, "initialMaterial");
    if (!material && !initial && !yaml_find(map, "initialColor")) return;
    CustomTexture *custom = scene_add_custom_texture(reader->scene, *use, map->span, reader->diags);
    if (!custom) return;
    check_either(reader, map, "initialColor", "initialMaterial");
    read_keyed_color(reader, map, "initialColor", &custom->initial_color);
    if (initial) custom->initial_material = find_material(reader, initial);
    if (material) custom->material = find_material(reader, material);
    custom->updates = yaml_read_choice(reader->diags, yaml_find(map, "update"), occasions, OCCASION_EVERY_FRAME);
    UpdateZone *zone = PUSH(reader->scene->arena, custom->zones, WHOLE_ZONE);
    yaml_read_integer(reader->diags, yaml_find(map, "pass"), 0, INT_MAX, &zone->pass);
}

void read_custom_textures(SceneReader *reader, const YamlNode *map) {
    for (size_t i = 0; map && map->kind == YAML_MAP && i < map->count; i++)
        read_custom_texture(reader, map_get(&reader->values.render_textures, yaml_text(&map->items[2 * i])),
                            &map->items[2 * i + 1]);
}
