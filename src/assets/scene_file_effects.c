// A camera's image effects. Each becomes a flat list of blits between numbered images.
#include "assets/scene_file_reader.h"

#include "assets/effect_files.h"
#include "base/limits.h"
#include "base/path.h"

typedef struct EffectReader {
    SceneReader *file;
    Effect effect;
    Map images;                 // from names to their numbers
    const Material *material;   // of the blits that name none
    const YamlNode *properties; // of all its blits
} EffectReader;

static void name_image(EffectReader *reader, Str name, uint32_t number) {
    Arena *scratch = reader->file->values.scratch;
    map_set(scratch, &reader->images, name, arena_copy(scratch, &number, 1, sizeof number));
}

static void read_image(EffectReader *reader, const YamlNode *name, const YamlNode *map) {
    static const char *const keys[] = {"downsample", "format", "filter", "keep", NULL};
    SceneReader *file = reader->file;
    EffectImage image = {str_copy(file->scene->arena, yaml_text(name))};
    if (map_get(&reader->images, image.name))
        yaml_report(file->diags, DIAG_BAD_VALUE, name->span, "every effect has an image named '%s'", image.name.data);
    if (map->kind != YAML_NOTHING) yaml_check_keys(file->diags, map, keys);
    read_count(file, map, "downsample", 1, LIMIT_PICTURE_SIDE, &image.divisor);
    image.format = read_render_format(file, map, RENDER_NONE);
    if (image.format == RENDER_DEPTH)
        yaml_report(file->diags, DIAG_BAD_VALUE, map->span, "an effect's image holds colours, not depth");
    TextureUse use = {0};
    read_sampling(file->diags, map, &use);
    image.filter = use.filter;
    read_flag(file, map, "keep", &image.is_kept);
    name_image(reader, image.name, IMAGE_FIRST_OWN + reader->effect.images.count);
    PUSH(file->scene->arena, reader->effect.images, image);
}

static void read_images(EffectReader *reader, const YamlNode *map) {
    name_image(reader, STR("source"), IMAGE_SOURCE);
    name_image(reader, STR("destination"), IMAGE_RESULT);
    if (!yaml_expect(reader->file->diags, map, YAML_MAP, "a mapping of names to images")) return;
    if (map->count > LIMIT_EFFECT_IMAGES)
        diag_report(reader->file->diags, DIAG_LIMIT, map->span, "the effect has more images than the limit of %d",
                    LIMIT_EFFECT_IMAGES);
    for (size_t i = 0; i < MIN(map->count, LIMIT_EFFECT_IMAGES); i++)
        read_image(reader, &map->items[2 * i], &map->items[2 * i + 1]);
}

static uint32_t find_image(const EffectReader *reader, const YamlNode *name, uint32_t fallback) {
    if (!yaml_expect(reader->file->diags, name, YAML_TEXT, "an image's name")) return fallback;
    const uint32_t *number = map_get(&reader->images, yaml_text(name));
    if (!number) yaml_report_unknown_name(reader->file->diags, name, "image of this effect", &reader->images);
    return number ? *number : fallback;
}

// False after a diagnostic, where the blit reads what it draws into.
static bool read_inputs(const EffectReader *reader, const YamlNode *map, Blit *blit) {
    Arena *arena = reader->file->scene->arena;
    bool reads_target = blit->from == blit->to;
    bool has_inputs = yaml_expect(reader->file->diags, map, YAML_MAP, "a mapping of textures' names to images");
    for (size_t i = 0; has_inputs && i < map->count; i++) {
        BlitInput input = {str_copy(arena, yaml_text(&map->items[2 * i])),
                           find_image(reader, &map->items[2 * i + 1], blit->from)};
        reads_target |= input.image == blit->to;
        PUSH(arena, blit->inputs, input);
    }
    if (reads_target)
        yaml_report(reader->file->diags, DIAG_BAD_VALUE, blit->span, "a blit cannot read the image that it draws into");
    return !reads_target;
}

// By its number or by its Name. Which SubShader draws is not known yet, so it may be any one's.
static int read_pass(const SceneReader *file, const YamlNode *node, const Material *material) {
    int number = EVERY_PASS;
    bool is_name = yaml_text(node).length && !str_to_double(yaml_text(node), &(double){0});
    if (!is_name) yaml_read_integer(file->diags, node, EVERY_PASS, LIMIT_PASSES - 1, &number);
    const Shader *shader = material ? material->shader : NULL;
    if ((!is_name && number == EVERY_PASS) || !shader || shader->has_errors) return number;
    for (size_t i = 0; i < shader->subshaders.count; i++) {
        const SubShader *subshader = &shader->subshaders.items[i];
        for (int k = 0; k < (int)subshader->passes.count; k++)
            if (is_name ? str_equal_nocase(subshader->passes.items[k].name, yaml_text(node)) : k == number) return k;
    }
    yaml_report(file->diags, DIAG_BAD_VALUE, node->span,
                is_name ? "the shader has no pass named '%.*s'"
                        : "the shader has no pass %.*s; they are numbered from 0",
                STR_ARG(yaml_text(node)));
    return EVERY_PASS;
}

// False after a diagnostic.
static bool add_blit(EffectReader *reader, Blit blit) {
    SceneReader *file = reader->file;
    if (file->blit_count++ == LIMIT_SCENE_FILE_BLITS)
        diag_report(file->diags, DIAG_LIMIT, blit.span, "the effects have more blits than the limit of %d",
                    LIMIT_SCENE_FILE_BLITS);
    if (file->blit_count > LIMIT_SCENE_FILE_BLITS) return false;
    PUSH(file->scene->arena, reader->effect.blits, blit);
    return true;
}

static Blit start_blit(EffectReader *reader, const YamlNode *map, const Material *material) {
    Blit blit = {material, read_pass(reader->file, yaml_find(map, "pass"), material), IMAGE_SOURCE, IMAGE_RESULT,
                 .span = map->span};
    if (material && reader->properties &&
        afford_values(reader->file, (double)yaml_weight(reader->properties), map->span))
        read_sheet(reader->file, reader->properties, &blit.properties, material);
    return blit;
}

static void read_blit(EffectReader *reader, const YamlNode *map) {
    static const char *const keys[] = {"from",   "to",         "material", "pass",  "copy",
                                       "inputs", "properties", "repeat",   "blits", NULL};
    SceneReader *file = reader->file;
    if (!yaml_check_keys(file->diags, map, keys)) return;
    const YamlNode *name = yaml_find(map, "material");
    bool copies = false;
    read_flag(file, map, "copy", &copies);
    if (!copies && !reader->material &&
        (yaml_find(map, "pass") || yaml_find(map, "inputs") || yaml_find(map, "properties")))
        read_needed(file, map, "material");
    Blit blit = start_blit(reader, map, copies ? NULL : name ? find_material(file, name) : reader->material);
    blit.from = find_image(reader, yaml_find(map, "from"), IMAGE_SOURCE);
    blit.to = find_image(reader, yaml_find(map, "to"), IMAGE_RESULT);
    read_sheet(file, yaml_find(map, "properties"), &blit.properties, blit.material);
    if (read_inputs(reader, yaml_find(map, "inputs"), &blit)) add_blit(reader, blit);
}

static void read_steps(EffectReader *reader, const YamlNode *list);

// A blit or a list of them, as often as it says.
static void read_step(EffectReader *reader, const YamlNode *map) {
    static const char *const group_keys[] = {"repeat", "blits", NULL};
    uint32_t turns = 1;
    read_count(reader->file, map, "repeat", 0, LIMIT_SCENE_FILE_BLITS, &turns);
    size_t first = reader->effect.blits.count;
    if (!yaml_find(map, "blits"))
        read_blit(reader, map);
    else if (yaml_check_keys(reader->file->diags, map, group_keys))
        read_steps(reader, yaml_find(map, "blits"));
    size_t end = first + (reader->effect.blits.count - first) * turns;
    for (size_t i = first; reader->effect.blits.count < end; i++)
        if (!add_blit(reader, reader->effect.blits.items[i])) return;
    reader->effect.blits.count = end;
}

static void read_steps(EffectReader *reader, const YamlNode *list) {
    if (!yaml_expect(reader->file->diags, list, YAML_LIST, "a list of blits")) return;
    for (size_t i = 0; i < list->count && reader->file->values_left; i++)
        read_step(reader, &list->items[i]);
}

static bool has_result(const Effect *effect) {
    for (size_t i = 0; i < effect->blits.count; i++)
        if (effect->blits.items[i].to == IMAGE_RESULT) return true;
    return false;
}

static void read_effect_material(EffectReader *reader, const YamlNode *map) {
    SceneReader *file = reader->file;
    check_either(file, map, "shader", "material");
    if (yaml_find(map, "shader")) {
        reader->material = read_own_material(file, map);
        return;
    }
    if (yaml_find(map, "keywords")) read_needed(file, map, "shader");
    reader->properties = yaml_find(map, "properties");
    if (!reader->material)
        reader->material = find_material(file, yaml_find(map, "blits") ? yaml_find(map, "material")
                                                                       : read_needed(file, map, "material"));
}

#define EFFECT_KEYS \
    "material", "shader", "keywords", "properties", "pass", "afterOpaque", "images", "blits", "depthTexture", "hdr"

static void read_spelt_out(SceneReader *file, const YamlNode *map, const Material *material, Camera *camera) {
    size_t faults_before = file->diags->error_count;
    EffectReader reader = {file, .material = material};
    read_camera_buffers(file, map, camera);
    read_flag(file, map, "afterOpaque", &reader.effect.follows_opaque);
    read_effect_material(&reader, map);
    read_images(&reader, yaml_find(map, "images"));
    check_either(file, map, "pass", "blits");
    if (yaml_find(map, "blits"))
        read_steps(&reader, yaml_find(map, "blits"));
    else
        add_blit(&reader, start_blit(&reader, map, reader.material));
    if (file->diags->error_count == faults_before && !has_result(&reader.effect))
        yaml_report(file->diags, DIAG_BAD_VALUE, map->span, "no blit of the effect draws into 'destination'");
    PUSH(file->scene->arena, camera->effects, reader.effect);
}

// NULL after a diagnostic.
static const Source *find_effect_file(const SceneReader *reader, const YamlNode *node) {
    Assets *assets = reader->values.assets;
    AssetName name = read_name(reader, node);
    if (!name.text.data) return NULL;
    if (!path_is_yaml(name.text)) {
        name.folder = STR("");
        name.text =
            built_in_effect_path(reader->values.scratch, project_files(assets->compiler->project), node, reader->diags);
    }
    return name.text.length ? assets_read(assets, name, reader->diags) : NULL;
}

static void read_named(SceneReader *reader, const YamlNode *name, const YamlNode *arguments, Camera *camera) {
    static const char *const keys[] = {EFFECT_KEYS, "parameters", "summary", "aliases", NULL};
    static const char *const other_keys[] = {"effect", "afterOpaque", NULL};
    Arena *scratch = reader->values.scratch;
    const Source *source = reader->values_left ? find_effect_file(reader, name) : NULL;
    if (!source) return;
    void **tree = map_slot(scratch, &reader->effect_trees, source->path);
    if (!*tree) *tree = (void *)yaml_tree_parse(scratch, source, reader->diags);
    const YamlNode *map = *tree;
    if (!yaml_check_keys(reader->diags, map, keys)) return;
    map = effect_with_arguments(scratch, map, arguments, other_keys, &reader->values_left, reader->diags);
    if (!map) return;
    Str own_folder = reader->values.folder;
    reader->values.folder = path_folder(source->path);
    read_spelt_out(reader, map, NULL, camera);
    reader->values.folder = own_folder;
    read_flag(reader, arguments, "afterOpaque", &LAST(camera->effects).follows_opaque);
}

void read_effect(SceneReader *reader, const YamlNode *node, const Material *material, Camera *camera) {
    static const char *const keys[] = {EFFECT_KEYS, "effect", NULL};
    if (reader->blit_count > LIMIT_SCENE_FILE_BLITS || yaml_has_given_up(reader->diags)) return;
    // A bare name is one of the scene's materials before it is a built-in effect.
    const Material *named =
        node->kind == YAML_TEXT ? map_get(&reader->scene->materials_by_name, yaml_text(node)) : NULL;
    if (named)
        read_spelt_out(reader, node, named, camera);
    else if (node->kind == YAML_TEXT)
        read_named(reader, node, NULL, camera);
    else if (yaml_find(node, "effect"))
        read_named(reader, yaml_find(node, "effect"), node, camera);
    else if (yaml_check_keys(reader->diags, node, keys))
        read_spelt_out(reader, node, material, camera);
}
