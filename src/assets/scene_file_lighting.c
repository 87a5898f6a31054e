// A scene file's lights, and the light that comes from all around: ambient, probes, reflections and fog.
#include "assets/scene_file_reader.h"

#include "assets/lighting_data.h"
#include "scene/light_probes.h"

enum { LARGEST_SHADOW_MAP = 8192, LARGEST_PROBE = 2048 };

#define GLOSSY_CUBE ((TextureImport){SHAPE_CUBE, .is_glossy = true})

static void read_light_shadows(SceneReader *reader, const YamlNode *map, Light *light) {
    static const char *const kinds[] = {"none", "hard", "soft", NULL};
    light->shadows = yaml_read_choice(reader->diags, yaml_find(map, "shadows"), kinds, SHADOWS_NONE);
    read_keyed_number(reader, map, "shadowStrength", ZERO_TO_ONE, &light->shadow_strength);
    read_number(reader, map, "shadowBias", ANY_NUMBER, &light->shadow_bias);
    read_number(reader, map, "shadowNormalBias", ANY_NUMBER, &light->shadow_normal_bias);
    read_number(reader, map, "shadowNearPlane", ABOVE_ZERO, &light->shadow_near);
    read_power_of_two(reader, map, "shadowResolution", 16, LARGEST_SHADOW_MAP, &light->shadow_resolution);
}

static TextureUse read_shaped_texture(const SceneReader *reader, const YamlNode *node, TextureImport wanted) {
    TextureUse use = read_texture_use(&reader->values, node, &wanted);
    if (use.texture && use.texture->import.shape != wanted.shape)
        yaml_report(reader->diags, DIAG_BAD_VALUE, node->span, "expected %s",
                    wanted.shape == SHAPE_CUBE ? "a cubemap" : "a 2D texture");
    return use;
}

static void read_cookie(const SceneReader *reader, const YamlNode *map, Light *light) {
    const YamlNode *cookie = yaml_find(map, "cookie");
    light->cookie =
        read_shaped_texture(reader, cookie, (TextureImport){light->type == LIGHT_POINT ? SHAPE_CUBE : SHAPE_2D});
    if (light->type == LIGHT_SPOT && !yaml_find(cookie, "wrap"))
        light->cookie.wrap[0] = light->cookie.wrap[1] = TEXTURE_CLAMP;
    read_number(reader, map, "cookieSize", ABOVE_ZERO, &light->cookie_size);
}

// Those from `first_track` on point into `light`, which is about to be the scene's next.
static void move_tracks_with(Scene *scene, size_t first_track, const Light *light) {
    for (size_t i = first_track; i < scene->tracks.count; i++) {
        Track *track = &scene->tracks.items[i];
        uint32_t offset = (const char *)track->numbers - (const char *)light;
        *track = (Track){track->curve, TRACK_LIGHT, .light = {scene->lights.count, offset}};
    }
}

static void read_light(SceneReader *reader, const YamlNode *map) {
    static const char *const keys[] = {"type",
                                       "position",
                                       "rotation",
                                       "lookAt",
                                       "parent",
                                       "active",
                                       "color",
                                       "intensity",
                                       "range",
                                       "spotAngle",
                                       "cookie",
                                       "cookieSize",
                                       "renderMode",
                                       "cullingMask",
                                       "mode",
                                       "sun",
                                       "shadows",
                                       "shadowStrength",
                                       "shadowBias",
                                       "shadowNormalBias",
                                       "shadowNearPlane",
                                       "shadowResolution",
                                       "scripts",
                                       NULL};
    static const char *const types[] = {"directional", "point", "spot", NULL};
    static const char *const importances[] = {"auto", "important", "notImportant", NULL};
    static const char *const bakings[] = {"realtime", "mixed", "baked", NULL};
    Diags *diags = reader->diags;
    Scene *scene = reader->scene;
    if (!yaml_check_keys(diags, map, keys)) return;
    Light light = DEFAULT_LIGHT;
    light.type = yaml_read_choice(diags, yaml_find(map, "type"), types, LIGHT_DIRECTIONAL);
    light.importance = yaml_read_choice(diags, yaml_find(map, "renderMode"), importances, IMPORTANCE_AUTO);
    light.baking = yaml_read_choice(diags, yaml_find(map, "mode"), bakings, BAKED_NOT);
    light.node = read_mounting(reader, map, &light.position, &light.rotation);
    bool is_sun = false;
    if (read_flag(reader, map, "sun", &is_sun) && is_sun) scene->sun = light.node;
    size_t first_track = scene->tracks.count;
    read_keyed_color(reader, map, "color", &light.color);
    read_keyed_number(reader, map, "intensity", ANY_NUMBER, &light.intensity);
    read_keyed_number(reader, map, "range", ABOVE_ZERO, &light.range);
    read_keyed_number(reader, map, "spotAngle", OPENING_ANGLE, &light.spot_angle);
    read_cookie(reader, map, &light);
    read_layers(reader, map, "cullingMask", &light.culling_mask);
    read_light_shadows(reader, map, &light);
    move_tracks_with(scene, first_track, &light);
    PUSH(scene->arena, scene->lights, light);
}

// One colour, or a mapping with three. False after a diagnostic.
static bool read_ambient_colors(const SceneReader *reader, const YamlNode *node, Ambient *ambient) {
    static const char *const keys[] = {"sky", "equator", "ground", NULL};
    Vec4 colors[3];
    if (node->kind != YAML_MAP) {
        if (!read_color(reader->diags, node, colors)) return false;
        *ambient = ambient_flat(colors[0]);
        return true;
    }
    yaml_check_keys(reader->diags, node, keys);
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        if (!read_color(reader->diags, read_needed(reader, node, keys[i]), &colors[i])) return false;
    *ambient = ambient_three_colors(colors[0], colors[1], colors[2]);
    return true;
}

static void read_ambient(const SceneReader *reader, const YamlNode *map) {
    Scene *scene = reader->scene;
    const YamlNode *node = yaml_find(map, "ambient");
    if (str_is_nocase(yaml_text(node), "skybox"))
        scene->has_sky = true;
    else if (node)
        read_ambient_colors(reader, node, &scene->ambient);
    read_number(reader, map, "ambientIntensity", FROM_ZERO, &scene->ambient.intensity);
}

static void read_fog(SceneReader *reader, const YamlNode *map) {
    static const char *const keys[] = {"mode", "color", "density", "start", "end", NULL};
    static const char *const modes[] = {"none", "linear", "exponential", "exponentialSquared", NULL};
    Fog *fog = &reader->scene->fog;
    if (!yaml_check_keys(reader->diags, map, keys)) return;
    bool has_distances = yaml_find(map, "start") || yaml_find(map, "end");
    fog->mode = yaml_read_choice(reader->diags, yaml_find(map, "mode"), modes,
                                 has_distances ? FOG_LINEAR : FOG_EXPONENTIAL_SQUARED);
    read_keyed_color(reader, map, "color", &fog->color);
    read_keyed_number(reader, map, "density", FROM_ZERO, &fog->density);
    read_keyed_number(reader, map, "start", ANY_NUMBER, &fog->start);
    read_keyed_number(reader, map, "end", ANY_NUMBER, &fog->end);
}

static void read_capture(const SceneReader *reader, const YamlNode *map, ReflectionProbe *probe) {
    static const char *const modes[] = {"once", "baked", "everyFrame", NULL};
    int mode = yaml_read_choice(reader->diags, yaml_find(map, "mode"), modes, 0);
    probe->sees_only_static = mode == 1;
    probe->is_redrawn = mode == 2;
    probe->shows_sky = !read_color(reader->diags, yaml_find(map, "background"), &probe->background);
    read_power_of_two(reader, map, "resolution", 16, LARGEST_PROBE, &probe->resolution);
    read_layers(reader, map, "cullingMask", &probe->culling_mask);
    read_number(reader, map, "near", ABOVE_ZERO, &probe->near);
    read_number(reader, map, "far", ABOVE_ZERO, &probe->far);
    if (probe->far <= probe->near) yaml_report(reader->diags, DIAG_BAD_VALUE, map->span, "'far' must be above 'near'");
}

static void read_reflection_probe(SceneReader *reader, const YamlNode *map) {
    static const char *const keys[] = {"position",      "parent",     "active",     "size",          "center",
                                       "boxProjection", "texture",    "intensity",  "blendDistance", "importance",
                                       "mode",          "background", "resolution", "cullingMask",   "near",
                                       "far",           NULL};
    if (!yaml_check_keys(reader->diags, map, keys)) return;
    ReflectionProbe probe = DEFAULT_REFLECTION_PROBE;
    probe.node = read_mounting(reader, map, &probe.position, NULL);
    read_box(reader, map, &probe.box);
    read_flag(reader, map, "boxProjection", &probe.projects_on_box);
    probe.cube = read_shaped_texture(reader, yaml_find(map, "texture"), GLOSSY_CUBE).texture;
    read_number(reader, map, "intensity", FROM_ZERO, &probe.intensity);
    read_number(reader, map, "blendDistance", FROM_ZERO, &probe.blend_distance);
    yaml_read_integer(reader->diags, yaml_find(map, "importance"), 0, INT32_MAX, &probe.importance);
    read_capture(reader, map, &probe);
    PUSH(reader->scene->arena, reader->scene->reflection_probes, probe);
}

static void read_light_probe(const SceneReader *reader, const YamlNode *map, Vec3 *position, Harmonics *harmonics) {
    static const char *const keys[] = {"position", "color", "coefficients", NULL};
    if (!yaml_check_keys(reader->diags, map, keys) || !check_either(reader, map, "color", "coefficients")) return;
    read_vec3(reader, map, "position", position);
    const YamlNode *list = yaml_find(map, "coefficients"), *color = list ? NULL : read_needed(reader, map, "color");
    Ambient ambient;
    if (color && read_ambient_colors(reader, color, &ambient)) *harmonics = ambient.probe;
    if (!list || !yaml_expect(reader->diags, list, YAML_LIST, "a list of up to nine [r, g, b]")) return;
    if (list->count > COUNT_OF(harmonics->terms))
        yaml_report(reader->diags, DIAG_BAD_VALUE, list->span, "there are at most nine coefficients");
    float terms[COUNT_OF(harmonics->terms)][3] = {0};
    for (size_t i = 0; i < MIN(list->count, COUNT_OF(terms)); i++)
        yaml_read_floats(reader->diags, &list->items[i], 3, 3, terms[i]);
    memcpy(harmonics->terms, terms, sizeof terms);
}

static void read_light_probes(const SceneReader *reader, const YamlNode *list) {
    Arena *arena = reader->scene->arena;
    if (!yaml_expect(reader->diags, list, YAML_LIST, "a list") || !list->count) return;
    Vec3 *positions = NEW_ARRAY(arena, Vec3, list->count);
    Harmonics *harmonics = NEW_ARRAY(arena, Harmonics, list->count);
    for (size_t i = 0; i < list->count; i++)
        read_light_probe(reader, &list->items[i], &positions[i], &harmonics[i]);
    light_probes_join(reader->scene, positions, harmonics, list->count, list->span, reader->diags);
}

void read_lightmap(SceneReader *reader, const YamlNode *node) {
    static const char *const keys[] = {"color", "direction", NULL};
    const YamlNode *color = node, *direction = yaml_find(node, "direction");
    if (node->kind == YAML_MAP && yaml_check_keys(reader->diags, node, keys))
        color = read_needed(reader, node, "color");
    TextureImport as_data = {.is_data = true};
    Lightmap lightmap = {read_shaped_texture(reader, color, (TextureImport){0}).texture,
                         read_shaped_texture(reader, direction, as_data).texture};
    PUSH(reader->scene->arena, reader->scene->lightmaps, lightmap);
}

void read_lighting(SceneReader *reader, const YamlNode *map) {
    Scene *scene = reader->scene;
    read_each(reader, yaml_find(map, "lights"), read_light);
    scene->skybox = find_material(reader, yaml_find(map, "skybox"));
    read_ambient(reader, map);
    read_fog(reader, yaml_find(map, "fog"));
    scene->reflections.cube = read_shaped_texture(reader, yaml_find(map, "customReflection"), GLOSSY_CUBE).texture;
    read_number(reader, map, "reflectionIntensity", FROM_ZERO, &scene->reflections.intensity);
    read_each(reader, yaml_find(map, "reflectionProbes"), read_reflection_probe);
    read_light_probes(reader, yaml_find(map, "lightProbes"));
}
