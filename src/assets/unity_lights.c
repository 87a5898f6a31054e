// What lights a Unity scene: its render and lightmap settings, its lights and its reflection probes.
#include "assets/unity_scene_reader.h"

#include "scene/color.h"

static Vec4 part_color(const UnityPart *part, const char *path, Vec4 fallback) {
    return unity_color(unity_field(part->fields, path), fallback);
}

static void read_fog(Fog *fog, const UnityPart *settings) {
    int64_t mode = part_integer(settings, "m_FogMode", FOG_EXPONENTIAL_SQUARED);
    if (part_integer(settings, "m_Fog", 0)) fog->mode = (FogMode)CLAMP(mode, FOG_LINEAR, FOG_EXPONENTIAL_SQUARED);
    fog->color = part_color(settings, "m_FogColor", fog->color);
    fog->density = part_float(settings, "m_FogDensity", fog->density);
    fog->start = part_float(settings, "m_LinearFogStart", fog->start);
    fog->end = part_float(settings, "m_LinearFogEnd", fog->end);
}

static void read_sky(UnityReader *reader, const UnityPart *settings) {
    enum { DEFAULT_SKYBOX = 10304 };
    const UnityValue *value = unity_field(settings->fields, "m_SkyboxMaterial");
    UnityReference reference = unity_reference(value);
    bool is_default = guid_is_built_in(reference.guid) && reference.file_id == DEFAULT_SKYBOX;
    if (!is_default) reader->scene->skybox = reader_material(reader, settings, value);
    reader->scene->has_sky = is_default || reader->scene->skybox;
    reader->scene->sun = part_node(reader_follow(reader, settings, unity_field(settings->fields, "m_Sun")));
}

// Unity 4 had one colour. Without a sky to take the light from, the sky's colour stands in for it.
static void read_ambient(Scene *scene, const UnityPart *settings) {
    enum { FROM_SKY = 0, THREE_COLORS = 1, FLAT = 3 };
    Ambient *ambient = &scene->ambient;
    ambient->sky = part_color(settings, "m_AmbientSkyColor", part_color(settings, "m_AmbientLight", ambient->sky));
    ambient->equator = part_color(settings, "m_AmbientEquatorColor", ambient->equator);
    ambient->ground = part_color(settings, "m_AmbientGroundColor", ambient->ground);
    int64_t mode = part_integer(settings, "m_AmbientMode", FLAT);
    if (mode == FROM_SKY && scene->has_sky)
        ambient->intensity = part_float(settings, "m_AmbientIntensity", 1);
    else if (mode == THREE_COLORS)
        *ambient = ambient_three_colors(ambient->sky, ambient->equator, ambient->ground);
    else
        *ambient = ambient_flat(ambient->sky);
}

static void read_reflections(UnityReader *reader, const UnityPart *settings) {
    Reflections *reflections = &reader->scene->reflections;
    reflections->intensity = part_float(settings, "m_ReflectionIntensity", 1);
    if (!part_integer(settings, "m_DefaultReflectionMode", 0)) return;
    reflections->cube = reader_texture(reader, settings, "m_CustomReflection", SHAPE_CUBE).texture;
    if (!reflections->cube) reflections->intensity = 0;
}

static void read_lightmaps(UnityReader *reader, const UnityFile *file, const UnityValue *settings) {
    lightmaps_load(reader->scene, reader->assets, file, settings, reader->diags);
    const UnityValue *data = unity_either_field(settings, "m_LightingDataAsset", "m_LightmapSnapshot");
    UnityAsset asset;
    // The data that comes with Unity is that of its default sky.
    if (assets_resolve(reader->assets, file->source, unity_reference(data), "the baked lighting", reader->diags,
                       &asset) &&
        asset.path.length)
        reader->baked = lighting_data_load(reader->scene, reader->assets, asset, reader->diags);
}

void unity_read_environment(UnityReader *reader) {
    const UnityFile *file = reader->unity->expansion->file;
    const UnityObject *render = unity_file_first(file, "RenderSettings");
    if (render) {
        UnityPart settings = {render, render->fields};
        read_fog(&reader->scene->fog, &settings);
        read_sky(reader, &settings);
        read_ambient(reader->scene, &settings);
        read_reflections(reader, &settings);
    }
    const UnityObject *lightmaps = unity_file_first(file, "LightmapSettings");
    if (lightmaps) read_lightmaps(reader, file, lightmaps->fields);
}

// The linear colour of a black body, whose brightest channel is 1, by Krystek's fit of the Planckian locus.
static Vec3 black_body_color(float kelvin) {
    double t = fminf(fmaxf(kelvin, 1000), 40000);
    double u =
        (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) / (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
    double v =
        (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) / (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
    double x = 1.5 * u / v, z = (4 - u - 10 * v) / (2 * v); // of CIE XYZ, with a y of 1
    Vec3 color = {fmax(3.2406 * x - 1.5372 - 0.4986 * z, 0), fmax(-0.9689 * x + 1.8758 + 0.0415 * z, 0),
                  fmax(0.0557 * x - 0.2040 + 1.0570 * z, 0)};
    return vec3_scale(color, 1 / fmaxf(color.x, fmaxf(color.y, color.z)));
}

static void read_light_color(const UnityReader *reader, Light *light, const UnityPart *part) {
    enum { LAST_OF_UNITY_4 = 3 };
    light->color = part_color(part, "m_Color", light->color);
    light->intensity = part_float(part, "m_Intensity", 1);
    // Its shaders doubled all light. Unity 5's do not, so the upgrade doubles the lights.
    if (part_integer(part, "serializedVersion", 1) <= LAST_OF_UNITY_4) light->intensity *= 2;
    if (!reader->player.uses_color_temperature || !part_integer(part, "m_UseColorTemperature", 0)) return;
    Vec3 glow = black_body_color(part_float(part, "m_ColorTemperature", 6570));
    Vec4 filter = color_to_linear(light->color);
    light->color = (Vec4){linear_to_gamma(filter.x * glow.x), linear_to_gamma(filter.y * glow.y),
                          linear_to_gamma(filter.z * glow.z), filter.w};
}

static void read_shadows(Light *light, const UnityPart *part) {
    enum { VERY_HIGH = 3, LARGEST_SIDE = 8192 };
    static const uint32_t low_sides[] = {[LIGHT_DIRECTIONAL] = 512, [LIGHT_SPOT] = 256, [LIGHT_POINT] = 128};
    int64_t type = part_integer(part, "m_Shadows/m_Type", SHADOWS_NONE);
    light->shadows = (Shadows)CLAMP(type, SHADOWS_NONE, SHADOWS_SOFT);
    light->shadow_strength = part_float(part, "m_Shadows/m_Strength", light->shadow_strength);
    light->shadow_bias = part_float(part, "m_Shadows/m_Bias", light->shadow_bias);
    light->shadow_normal_bias = part_float(part, "m_Shadows/m_NormalBias", light->shadow_normal_bias);
    light->shadow_near = part_float(part, "m_Shadows/m_NearPlane", light->shadow_near);
    int64_t side = part_integer(part, "m_Shadows/m_CustomResolution", -1);
    int64_t quality = part_integer(part, "m_Shadows/m_Resolution", -1);
    if (side > 0)
        light->shadow_resolution = nearest_power_of_two(MIN(side, LARGEST_SIDE));
    else if (quality >= 0)
        light->shadow_resolution = low_sides[light->type] << MIN(quality, VERY_HIGH);
}

// A light that is set to be baked shines as any other until it has been.
static Baking baking_of(const UnityReader *reader, const UnityPart *part) {
    enum { BAKED_ONLY = 2 };
    Baking baking = reader_baked(reader, part).baking;
    bool was_baked = part_integer(part, "m_ActuallyLightmapped", 0) && reader->scene->lightmaps.count;
    if (!was_baked && baking != BAKED_WHOLLY) return baking;
    return part_integer(part, "m_Lightmapping", 1) == BAKED_ONLY ? BAKED_WHOLLY : BAKED_FOR_LIGHTMAPS;
}

void unity_read_light(UnityReader *reader, UnityPart *part) {
    static const LightType types[] = {LIGHT_SPOT, LIGHT_DIRECTIONAL, LIGHT_POINT};
    uint64_t type = part_integer(part, "m_Type", 2);
    if (type >= COUNT_OF(types)) return; // an area light is only ever baked
    Light light = DEFAULT_LIGHT;
    light.type = types[type];
    light.node = part_node(part);
    light.is_disabled = !part_is_enabled(part);
    int64_t importance = part_integer(part, "m_RenderMode", IMPORTANCE_AUTO);
    light.importance = (LightImportance)CLAMP(importance, IMPORTANCE_AUTO, IMPORTANCE_LOW);
    light.range = part_float(part, "m_Range", light.range);
    light.spot_angle = fminf(fmaxf(part_float(part, "m_SpotAngle", light.spot_angle), 1), 179);
    light.cookie_size = part_float(part, "m_CookieSize", part_float(part, "m_CookieSize2D/x", light.cookie_size));
    if (reader_wants(reader, part))
        light.cookie = reader_texture(reader, part, "m_Cookie", light.type == LIGHT_POINT ? SHAPE_CUBE : SHAPE_2D);
    light.culling_mask = part_integer(part, "m_CullingMask/m_Bits", UINT32_MAX);
    light.baking = baking_of(reader, part);
    read_light_color(reader, &light, part);
    read_shadows(&light, part);
    part->first = reader->scene->lights.count;
    part->count = 1;
    PUSH(reader->scene->arena, reader->scene->lights, light);
}

static void read_capture(ReflectionProbe *probe, const UnityPart *part) {
    enum { CLEARS_TO_SKY = 1, SMALLEST_SIDE = 16, LARGEST_SIDE = 2048 };
    int64_t side = part_integer(part, "m_Resolution", probe->resolution);
    probe->resolution = nearest_power_of_two(CLAMP(side, SMALLEST_SIDE, LARGEST_SIDE));
    probe->shows_sky = part_integer(part, "m_ClearFlags", CLEARS_TO_SKY) == CLEARS_TO_SKY;
    probe->background = part_color(part, "m_BackGroundColor", probe->background);
    probe->culling_mask = part_integer(part, "m_CullingMask/m_Bits", UINT32_MAX);
    probe->near = fmaxf(part_float(part, "m_NearClip", probe->near), 0.01f);
    probe->far = fmaxf(part_float(part, "m_FarClip", probe->far), 2 * probe->near);
}

void unity_read_reflection_probe(UnityReader *reader, UnityPart *part) {
    enum { BAKED, REALTIME, CUSTOM, EVERY_FRAME = 1 };
    if (!reader_wants(reader, part)) return;
    int64_t mode = part_integer(part, "m_Mode", BAKED);
    ReflectionProbe probe = DEFAULT_REFLECTION_PROBE;
    if (mode == BAKED) probe.cube = reader_baked(reader, part).cube;
    if (mode == CUSTOM) probe.cube = reader_texture(reader, part, "m_CustomBakedTexture", SHAPE_CUBE).texture;
    if ((mode == CUSTOM && !probe.cube) || (mode == REALTIME && !reader->player.has_realtime_probes)) return;
    probe.node = part_node(part);
    probe.is_disabled = !part_is_enabled(part);
    probe.box.center = unity_vec3(unity_field(part->fields, "m_BoxOffset"), (Vec3){0});
    probe.box.extents = vec3_scale(unity_vec3(unity_field(part->fields, "m_BoxSize"), (Vec3){10, 10, 10}), 0.5f);
    probe.intensity = part_float(part, "m_IntensityMultiplier", probe.intensity);
    probe.blend_distance = part_float(part, "m_BlendDistance", probe.blend_distance);
    probe.importance = (int16_t)part_integer(part, "m_Importance", probe.importance);
    probe.projects_on_box = part_integer(part, "m_BoxProjection", 0);
    probe.sees_only_static = mode == BAKED;
    probe.is_redrawn = mode == REALTIME && part_integer(part, "m_RefreshMode", 0) == EVERY_FRAME;
    read_capture(&probe, part);
    part->first = reader->scene->reflection_probes.count;
    part->count = 1;
    PUSH(reader->scene->arena, reader->scene->reflection_probes, probe);
}
