// Each function reads one mapping of the file, and goes on after a fault so that one run shows them all.
#include "assets/scene_file.h"

#include "assets/model_assets.h"
#include "assets/unity_material.h"
#include "assets/values.h"
#include "base/limits.h"
#include "base/path.h"
#include "scene/inspector.h"

#include <limits.h>

typedef struct SceneReader {
    Scene *scene;
    ValueReader values;
    Diags *diags, *shader_diags;
    const Source *source;
} SceneReader;

static void read_vec3(Diags *diags, const YamlNode *map, const char *key, Vec3 *vector) {
    float numbers[3];
    if (yaml_read_floats(diags, yaml_find(map, key), 3, 3, numbers)) memcpy(vector, numbers, sizeof numbers);
}

static void read_positive(Diags *diags, const YamlNode *map, const char *key, float *value) {
    const YamlNode *node = yaml_find(map, key);
    if (yaml_read_float(diags, node, value) && *value <= 0)
        yaml_report(diags, DIAG_BAD_VALUE, node->span, "'%s' must be above 0", key);
}

// Has no text after a diagnostic.
static AssetName read_name(const SceneReader *reader, const YamlNode *map, const char *key) {
    const YamlNode *node = yaml_find(map, key);
    if (!node) yaml_report(reader->diags, DIAG_MISSING_KEY, map->span, "the key '%s' is needed here", key);
    if (!node || !yaml_expect(reader->diags, node, YAML_TEXT, "a name or a path")) return (AssetName){0};
    return (AssetName){reader->values.folder, yaml_text(node), node->span};
}

static void read_each(SceneReader *reader, const YamlNode *list, void (*read)(SceneReader *, const YamlNode *)) {
    if (!yaml_expect(reader->diags, list, YAML_LIST, "a list")) return;
    for (size_t i = 0; i < list->count; i++)
        read(reader, &list->items[i]);
}

static void read_keywords(SceneReader *reader, const YamlNode *list, StrList *keywords) {
    if (!yaml_expect(reader->diags, list, YAML_LIST, "a list of keywords")) return;
    Arena *arena = reader->scene->arena;
    for (size_t i = 0; i < list->count; i++)
        if (yaml_expect(reader->diags, &list->items[i], YAML_TEXT, "a keyword"))
            PUSH(arena, *keywords, str_copy(arena, yaml_text(&list->items[i])));
}

// Of the material, or else the globals.
static void read_sheet(SceneReader *reader, const YamlNode *map, Material *material) {
    if (!yaml_expect(reader->diags, map, YAML_MAP, "a mapping of names to values")) return;
    for (size_t i = 0; i < map->count; i++) {
        Str name = yaml_text(&map->items[2 * i]);
        read_value(&reader->values, material ? &material->properties : &reader->scene->globals, name,
                   &map->items[2 * i + 1]);
        inspector_follow_edit(reader->scene->arena, material, name);
    }
}

// For a choice whose first name is the only one that can be drawn.
static void refuse_unless_none(Diags *diags, const YamlNode *node, const char *const *names, const char *feature) {
    if (yaml_read_choice(diags, node, names, 0))
        diag_report(diags, DIAG_UNSUPPORTED, node->span, "%s are not drawn", feature);
}

static void read_camera(SceneReader *reader, const YamlNode *map) {
    static const char *const keys[] = {"position",     "rotation", "fieldOfView", "orthographicSize",
                                       "near",         "far",      "background",  "renderingPath",
                                       "depthTexture", "hdr",      "effects",     NULL};
    static const char *const paths[] = {"forward", "vertexlit", "deferred", NULL};
    static const char *const depth_textures[] = {"none", "depth", "depthNormals", NULL};
    Diags *diags = reader->diags;
    Camera *camera = reader->scene->camera;
    if (!yaml_check_keys(diags, map, keys)) return;
    read_vec3(diags, map, "position", &camera->position);
    read_vec3(diags, map, "rotation", &camera->rotation);
    yaml_read_float(diags, yaml_find(map, "fieldOfView"), &camera->field_of_view);
    read_positive(diags, map, "orthographicSize", &camera->orthographic_size);
    yaml_read_float(diags, yaml_find(map, "near"), &camera->near);
    yaml_read_float(diags, yaml_find(map, "far"), &camera->far);
    const char *fault = camera->orthographic_size >= 0 ? camera_fault(camera) : NULL;
    if (fault) yaml_report(diags, DIAG_BAD_VALUE, map->span, "%s", fault);
    reader->scene->has_sky = !read_color(diags, yaml_find(map, "background"), &camera->background);
    yaml_read_bool(diags, yaml_find(map, "hdr"), &camera->is_hdr);
    const YamlNode *path = yaml_find(map, "renderingPath"), *effects = yaml_find(map, "effects");
    camera->path = yaml_read_choice(diags, path, paths, PATH_FORWARD);
    if (path) camera->span = path->span;
    refuse_unless_none(diags, yaml_find(map, "depthTexture"), depth_textures, "depth textures");
    if (yaml_expect(diags, effects, YAML_LIST, "a list") && effects->count)
        diag_report(diags, DIAG_UNSUPPORTED, effects->span, "image effects are not drawn");
}

static void read_light(SceneReader *reader, const YamlNode *map) {
    static const char *const keys[] = {"type",      "position",   "rotation", "color",          "intensity", "range",
                                       "spotAngle", "renderMode", "shadows",  "shadowStrength", NULL};
    static const char *const types[] = {"directional", "point", "spot", NULL};
    static const char *const modes[] = {"auto", "important", "notImportant", NULL};
    static const char *const shadows[] = {"none", "hard", "soft", NULL};
    Diags *diags = reader->diags;
    if (!yaml_check_keys(diags, map, keys)) return;
    Light light = DEFAULT_LIGHT;
    const YamlNode *type = yaml_find(map, "type");
    int type_index = yaml_read_choice(diags, type, types, LIGHT_DIRECTIONAL);
    light.type = type_index == LIGHT_POINT ? LIGHT_POINT : LIGHT_DIRECTIONAL;
    light.importance = yaml_read_choice(diags, yaml_find(map, "renderMode"), modes, IMPORTANCE_AUTO);
    read_vec3(diags, map, "position", &light.position);
    read_vec3(diags, map, "rotation", &light.rotation);
    read_color(diags, yaml_find(map, "color"), &light.color);
    yaml_read_float(diags, yaml_find(map, "intensity"), &light.intensity);
    read_positive(diags, map, "range", &light.range);
    refuse_unless_none(diags, yaml_find(map, "shadows"), shadows, "shadows");
    if (type_index > LIGHT_POINT)
        diag_report(diags, DIAG_UNSUPPORTED, type->span, "spot lights are not drawn");
    else
        PUSH(reader->scene->arena, reader->scene->lights, light);
}

// It is magenta where the file cannot be read.
static Material *load_material_file(SceneReader *reader, Str name, AssetName file) {
    Assets *assets = reader->values.assets;
    UnityAsset asset = {path_join(assets->arena, file.folder, file.text), .named_at = file.span};
    Material *material = unity_material_load(reader->scene, assets, asset, name, reader->shader_diags);
    return material ? material : scene_add_material(reader->scene, name, NULL);
}

static Material *start_material(SceneReader *reader, Str name, const YamlNode *map) {
    static const char *const keys[] = {"shader", "material", "keywords", "properties", "renderQueue", NULL};
    if (path_is_material(yaml_text(map)))
        return load_material_file(reader, name, (AssetName){reader->values.folder, yaml_text(map), map->span});
    bool is_from_file = yaml_find(map, "material");
    AssetName origin = {0};
    if (yaml_check_keys(reader->diags, map, keys))
        origin = read_name(reader, map, is_from_file ? "material" : "shader");
    if (is_from_file && yaml_find(map, "shader"))
        yaml_report(reader->diags, DIAG_BAD_VALUE, map->span, "give either 'shader' or 'material', not both");
    if (is_from_file && origin.text.data) return load_material_file(reader, name, origin);
    const Shader *shader = origin.text.data ? assets_shader(reader->values.assets, origin, reader->shader_diags) : NULL;
    return scene_add_material(reader->scene, name, shader);
}

static void read_material(SceneReader *reader, Str name, const YamlNode *map) {
    Material *material = start_material(reader, name, map);
    read_keywords(reader, yaml_find(map, "keywords"), &material->keywords);
    read_sheet(reader, yaml_find(map, "properties"), material);
    yaml_read_integer(reader->diags, yaml_find(map, "renderQueue"), QUEUE_FROM_SHADER, QUEUE_LAST, &material->queue);
}

static void read_materials(SceneReader *reader, const YamlNode *map) {
    if (!yaml_expect(reader->diags, map, YAML_MAP, "a mapping of names to materials")) return;
    for (size_t i = 0; i < map->count; i++) {
        const YamlNode *shader = yaml_find(&map->items[2 * i + 1], "shader");
        if (shader)
            assets_announce_shader(reader->values.assets, (AssetName){reader->values.folder, yaml_text(shader)});
    }
    for (size_t i = 0; i < map->count; i++)
        read_material(reader, yaml_text(&map->items[2 * i]), &map->items[2 * i + 1]);
}

static const Material *find_material(SceneReader *reader, AssetName name) {
    const Scene *scene = reader->scene;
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

// NULL after a diagnostic.
static const Mesh *read_mesh(SceneReader *reader, const YamlNode *object) {
    static const char *const keys[] = {"fileID", "guid", "type", NULL};
    static const char wanted[] = "the mesh of this object";
    Assets *assets = reader->values.assets;
    const YamlNode *reference = yaml_find(object, "mesh");
    if (!reference || reference->kind != YAML_MAP) {
        AssetName name = read_name(reader, object, "mesh");
        return name.text.data ? assets_mesh(assets, name, reader->diags) : NULL;
    }
    UnityAsset asset;
    if (!yaml_check_keys(reader->diags, reference, keys) || !read_name(reader, reference, "guid").text.data ||
        !read_name(reader, reference, "fileID").text.data ||
        !assets_resolve(assets, reader->source, unity_reference(reference), wanted, reader->diags, &asset))
        return NULL;
    return assets_unity_mesh(assets, asset, wanted, reader->diags);
}

static void add_object(SceneReader *reader, const Mesh *mesh, AssetName material, const Mat4 *to_world) {
    Object object = {mesh, material.text.data ? find_material(reader, material) : NULL, *to_world};
    if (object.mesh && object.material) PUSH(reader->scene->arena, reader->scene->objects, object);
}

static void add_sub_meshes(SceneReader *reader, const Mesh *mesh, const YamlNode *materials, const Mat4 *to_world) {
    if (!yaml_expect(reader->diags, materials, YAML_LIST, "a list with a material for each sub-mesh")) return;
    for (size_t i = 0; i < materials->count; i++) {
        const YamlNode *name = &materials->items[i];
        if (yaml_expect(reader->diags, name, YAML_TEXT, "a name or a path"))
            add_object(reader, mesh ? mesh_part(mesh, i) : NULL,
                       (AssetName){reader->values.folder, yaml_text(name), name->span}, to_world);
    }
}

static void read_object(SceneReader *reader, const YamlNode *map) {
    static const char *const keys[] = {"mesh", "material", "materials", "position", "rotation", "scale", NULL};
    Diags *diags = reader->diags;
    if (!yaml_check_keys(diags, map, keys)) return;
    const Mesh *mesh = read_mesh(reader, map);
    Vec3 position = {0}, rotation = {0}, scale = {1, 1, 1};
    read_vec3(diags, map, "position", &position);
    read_vec3(diags, map, "rotation", &rotation);
    read_vec3(diags, map, "scale", &scale);
    Mat4 to_world = mat4_place(position, rotation, scale);
    const YamlNode *materials = yaml_find(map, "materials");
    if (!materials)
        add_object(reader, mesh, read_name(reader, map, "material"), &to_world);
    else if (yaml_find(map, "material"))
        yaml_report(diags, DIAG_BAD_VALUE, map->span, "give either 'material' or 'materials', not both");
    else
        add_sub_meshes(reader, mesh, materials, &to_world);
}

static void read_size(SceneReader *reader, const YamlNode *list) {
    float numbers[2];
    int width, height;
    if (yaml_read_floats(reader->diags, list, 2, 2, numbers) &&
        yaml_read_integer(reader->diags, &list->items[0], 1, LIMIT_PICTURE_SIDE, &width) &&
        yaml_read_integer(reader->diags, &list->items[1], 1, LIMIT_PICTURE_SIDE, &height)) {
        reader->scene->width = width;
        reader->scene->height = height;
    }
}

static void read_scene(SceneReader *reader, const YamlNode *map) {
    static const char *const keys[] = {"size",    "colorSpace", "time",    "maximumLOD", "pixelLightCount",
                                       "globals", "keywords",   "ambient", "camera",     "lights",
                                       "objects", "materials",  "skybox",  NULL};
    static const char *const color_spaces[] = {"gamma", "linear", NULL};
    Diags *diags = reader->diags;
    Scene *scene = reader->scene;
    if (!yaml_check_keys(diags, map, keys)) return;
    read_size(reader, yaml_find(map, "size"));
    scene->is_linear = yaml_read_choice(diags, yaml_find(map, "colorSpace"), color_spaces, scene->is_linear);
    yaml_read_double(diags, yaml_find(map, "time"), &scene->time);
    yaml_read_integer(diags, yaml_find(map, "maximumLOD"), 0, INT_MAX, &scene->maximum_lod);
    yaml_read_integer(diags, yaml_find(map, "pixelLightCount"), 0, INT_MAX, &scene->pixel_light_count);
    read_sheet(reader, yaml_find(map, "globals"), NULL);
    read_keywords(reader, yaml_find(map, "keywords"), &scene->keywords);
    Vec4 ambient;
    if (read_color(diags, yaml_find(map, "ambient"), &ambient)) scene->ambient = ambient_flat(ambient);
    read_camera(reader, yaml_find(map, "camera"));
    read_each(reader, yaml_find(map, "lights"), read_light);
    read_materials(reader, yaml_find(map, "materials"));
    AssetName skybox = yaml_find(map, "skybox") ? read_name(reader, map, "skybox") : (AssetName){0};
    if (skybox.text.data) scene->skybox = find_material(reader, skybox);
    read_each(reader, yaml_find(map, "objects"), read_object);
}

bool scene_file_read(Scene *scene, Assets *assets, const Source *source, Diags *diags) {
    Arena *scratch = arena_create(scene->arena);
    Diags own = {.arena = scratch}, of_shaders = {.arena = scratch};
    SceneReader reader = {scene, {assets, scratch, path_folder(source->path), &own}, &own, &of_shaders, source};
    read_scene(&reader, yaml_tree_parse(scratch, source, &own));
    assets_finish(assets, &own);
    bool can_be_drawn = diags_worst(&own) < SEVERITY_ERROR;
    diags_merge(diags, &own);
    diags_merge(diags, &of_shaders);
    arena_destroy(scratch);
    return can_be_drawn;
}
