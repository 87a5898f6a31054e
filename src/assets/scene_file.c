// The top level of a scene file, in the order in which its parts name one another.
#include "assets/scene_file.h"

#include "assets/scene_file_reader.h"
#include "assets/unity_custom_textures.h"
#include "base/limits.h"
#include "base/path.h"

#include <limits.h>

static void read_cascades(const SceneReader *reader, const YamlNode *map, ShadowQuality *shadows) {
    uint32_t cascades;
    if (read_power_of_two(reader, map, "shadowCascades", 1, MOST_CASCADES, &cascades))
        shadows_set_cascades(shadows, cascades);
    const YamlNode *splits = yaml_find(map, "shadowCascadeSplits");
    size_t count = shadows->cascade_count - 1;
    if (!yaml_read_floats(reader->diags, splits, count, count, shadows->splits)) return;
    for (size_t i = 0; i < count; i++)
        if (shadows->splits[i] <= (i ? shadows->splits[i - 1] : 0) || shadows->splits[i] >= 1)
            yaml_report(reader->diags, DIAG_BAD_VALUE, splits->span, "the splits must rise, between 0 and 1");
}

static void read_shadow_quality(const SceneReader *reader, const YamlNode *map) {
    static const char *const kinds[] = {"none", "hard", "soft", NULL};
    static const char *const resolutions[] = {"low", "medium", "high", "veryHigh", NULL};
    ShadowQuality *shadows = &reader->scene->shadows;
    shadows->best = yaml_read_choice(reader->diags, yaml_find(map, "shadows"), kinds, shadows->best);
    shadows->resolution =
        yaml_read_choice(reader->diags, yaml_find(map, "shadowResolution"), resolutions, (int)shadows->resolution);
    read_number(reader, map, "shadowDistance", FROM_ZERO, &shadows->distance);
    read_number(reader, map, "shadowNearPlaneOffset", FROM_ZERO, &shadows->near_offset);
    read_cascades(reader, map, shadows);
}

static void read_quality(const SceneReader *reader, const YamlNode *map) {
    static const char *const anisotropies[] = {"enable", "disable", "forceEnable", NULL};
    Diags *diags = reader->diags;
    Scene *scene = reader->scene;
    yaml_read_integer(diags, yaml_find(map, "maximumLOD"), 0, INT_MAX, &scene->maximum_lod);
    yaml_read_integer(diags, yaml_find(map, "pixelLightCount"), 0, INT_MAX, &scene->pixel_light_count);
    if (read_power_of_two(reader, map, "antiAliasing", 0, MOST_ANTI_ALIASING, &scene->samples))
        scene->samples = MAX(scene->samples, 1);
    scene->anisotropy =
        yaml_read_choice(diags, yaml_find(map, "anisotropicFiltering"), anisotropies, scene->anisotropy);
    read_flag(reader, map, "softParticles", &scene->has_soft_particles);
    read_number(reader, map, "lodBias", ABOVE_ZERO, &scene->lod_bias);
    read_flag(reader, map, "lightsUseLinearIntensity", &scene->has_linear_intensity);
    read_flag(reader, map, "culling", &scene->culls);
    read_flag(reader, map, "staticBatching", &scene->batches_static);
    read_flag(reader, map, "dynamicBatching", &scene->batches_dynamic);
    read_shadow_quality(reader, map);
}

static const char *const scene_keys[] = {"size",
                                         "colorSpace",
                                         "time",
                                         "globals",
                                         "keywords",
                                         "camera",
                                         "cameras",
                                         "lights",
                                         "objects",
                                         "materials",
                                         "renderTextures",
                                         "projectors",
                                         "scripts",
                                         "skybox",
                                         "ambient",
                                         "ambientIntensity",
                                         "fog",
                                         "customReflection",
                                         "reflectionIntensity",
                                         "reflectionProbes",
                                         "lightProbes",
                                         "lightmaps",
                                         "maximumLOD",
                                         "pixelLightCount",
                                         "antiAliasing",
                                         "anisotropicFiltering",
                                         "softParticles",
                                         "lodBias",
                                         "lightsUseLinearIntensity",
                                         "culling",
                                         "staticBatching",
                                         "dynamicBatching",
                                         "shadows",
                                         "shadowResolution",
                                         "shadowDistance",
                                         "shadowNearPlaneOffset",
                                         "shadowCascades",
                                         "shadowCascadeSplits",
                                         NULL};

static void read_scene(SceneReader *reader, const YamlNode *map) {
    static const char *const color_spaces[] = {"gamma", "linear", NULL};
    Diags *diags = reader->diags;
    Scene *scene = reader->scene;
    if (!yaml_check_keys(diags, map, scene_keys)) return;
    yaml_read_size(reader->diags, yaml_find(map, "size"), &scene->width, &scene->height);
    scene->is_linear = yaml_read_choice(diags, yaml_find(map, "colorSpace"), color_spaces, scene->is_linear);
    yaml_read_double(diags, yaml_find(map, "time"), &scene->time);
    read_quality(reader, map);
    read_render_textures(reader, yaml_find(map, "renderTextures"));
    read_sheet(reader, yaml_find(map, "globals"), &scene->globals, NULL);
    read_keywords(reader, yaml_find(map, "keywords"), &scene->keywords);
    read_materials(reader, yaml_find(map, "materials"));
    read_custom_textures(reader, yaml_find(map, "renderTextures"));
    read_each(reader, yaml_find(map, "lightmaps"), read_lightmap);
    read_objects(reader, yaml_find(map, "objects"));
    read_each(reader, yaml_find(map, "projectors"), read_projector);
    read_cameras(reader, map);
    read_lighting(reader, map);
    read_scripts(reader, map, NULL);
    report_scripts_passed_over(reader);
}

static bool is_among(Str word, const char *const *names) {
    while (*names && !str_is(word, *names))
        names++;
    return *names;
}

// Where the text is no YAML, what stands before a colon at the start of a line.
static StrList top_keys(Arena *arena, const Source *source) {
    StrList keys = {0};
    const YamlNode *root = yaml_tree_parse(arena, source, &(Diags){.arena = arena, .is_unheard = true});
    for (size_t i = 0; root && root->kind == YAML_MAP && i < root->count; i++)
        PUSH(arena, keys, yaml_text(&root->items[2 * i]));
    for (Str rest = source->text; !root && rest.length;) {
        Str line = str_take_part(&rest, '\n'), key = str_take_part(&line, ':');
        if (key.length && !strchr(" \t\r#-", key.data[0])) PUSH(arena, keys, key);
    }
    return keys;
}

bool scene_file_is_likely(Arena *scratch, const Source *source) {
    static const char *const contents[] = {"objects", "camera", "cameras", "materials", "lights", "skybox", NULL};
    StrList keys = top_keys(scratch, source);
    size_t known = 0;
    bool has_contents = false;
    for (size_t i = 0; i < keys.count; i++) {
        known += is_among(keys.items[i], scene_keys);
        has_contents |= is_among(keys.items[i], contents);
    }
    return has_contents && 2 * known >= keys.count;
}

typedef struct Reading {
    SceneReader reader;
    Diags own, of_shaders;
} Reading;

static SceneReader *start_reading(Reading *reading, Scene *scene, Assets *assets, const Source *source) {
    Arena *scratch = arena_create(scene->arena);
    *reading =
        (Reading){{scene,
                   {assets, scratch, source ? path_folder(source->path) : STR(""), &reading->own, &scene->tracks},
                   &reading->own,
                   &reading->of_shaders,
                   source,
                   .values_left = LIMIT_YAML_ALIASED_NODES},
                  {.arena = scratch},
                  {.arena = scratch}};
    return &reading->reader;
}

static bool finish_reading(Reading *reading, Diags *diags) {
    unity_custom_textures_load(reading->reader.scene, reading->reader.values.assets, &reading->of_shaders);
    assets_finish(reading->reader.values.assets, &reading->own);
    bool can_be_drawn = diags_worst(&reading->own) < SEVERITY_ERROR;
    diags_merge(diags, &reading->own);
    diags_merge(diags, &reading->of_shaders);
    // Scripts come back to the tree and the reader for what their fields name.
    if (!reading->reader.source || !reading->reader.values.assets->scripts.count)
        arena_destroy(reading->reader.values.scratch);
    return can_be_drawn;
}

bool scene_file_read(Scene *scene, Assets *assets, const Source *source, Diags *diags) {
    Reading *reading = NEW(scene->arena, Reading);
    SceneReader *reader = start_reading(reading, scene, assets, source);
    read_scene(reader, yaml_tree_parse(reader->values.scratch, source, reader->diags));
    // Posing the skins of a file that is past a limit would take the memory that the limit is there to spare.
    if (!diags_have_code(reader->diags, DIAG_LIMIT)) scene_place(scene, reader->values.scratch);
    return finish_reading(reading, diags);
}

bool scene_file_read_effect(Scene *scene, Assets *assets, const YamlNode *node, const Material *material,
                            Camera *camera, Diags *diags) {
    Reading reading;
    Camera changed = *camera;
    read_effect(start_reading(&reading, scene, assets, NULL), node, material, &changed);
    bool is_sound = finish_reading(&reading, diags);
    if (is_sound) *camera = changed;
    return is_sound;
}
