// Unity keeps what it baked in lists, each beside a list of the scene's components that its entries belong to.
#include "assets/lighting_data.h"

#include "assets/texture_assets.h"
#include "base/limits.h"
#include "scene/color.h"
#include "scene/light_probes.h"

typedef struct Loader {
    Scene *scene;
    Assets *assets;
    Diags *diags;
    const UnityFile *file;
    const UnityValue *fields;
    LightingData data;
} Loader;

static Str key_of(const SceneObjectId *id) {
    return (Str){(const char *)id, sizeof *id};
}

BakedComponent lighting_data_find(const LightingData *data, SceneObjectId id) {
    const BakedComponent *found = map_get(&data->components, key_of(&id));
    return found ? *found : (BakedComponent){0};
}

static void add_component(Loader *loader, const UnityValue *entry, BakedComponent component) {
    Arena *arena = loader->assets->arena;
    SceneObjectId id = {unity_integer_at(entry, "targetObject", 0), unity_integer_at(entry, "targetPrefab", 0)};
    map_set(arena, &loader->data.components, key_of(arena_copy(arena, &id, 1, sizeof id)),
            arena_copy(arena, &component, 1, sizeof component));
}

typedef enum Use { USE_LIGHT, USE_DIRECTIONS, USE_REFLECTIONS } Use;

static const Texture *load_texture(const Loader *loader, const UnityValue *reference, Use use, Diags *diags) {
    const char *wanted = use == USE_REFLECTIONS ? "a baked reflection probe" : "a lightmap";
    UnityAsset asset;
    if (!assets_resolve(loader->assets, loader->file->source, unity_reference(reference), wanted, diags, &asset))
        return NULL;
    const Texture *texture = NULL;
    if (use == USE_REFLECTIONS || !path_is_picture(asset.path)) {
        texture = assets_unity_texture(loader->assets, asset, wanted, diags).texture;
    } else {
        AssetName name = {.text = asset.path, .span = asset.named_at};
        PictureSettings settings = assets_picture_settings(loader->assets, name, diags, &DEFAULT_TEXTURE_USE);
        settings.import.is_data = use == USE_DIRECTIONS;
        texture = assets_texture(loader->assets, &name, 1, &settings, diags);
    }
    return texture && texture->import.shape == (use == USE_REFLECTIONS ? SHAPE_CUBE : SHAPE_2D) ? texture : NULL;
}

// Unity 5 kept directions under the name that Unity 4 had used for a second kind of light.
static void read_lightmaps(const Loader *loader, const char *directions_key) {
    const UnityValue *list = unity_field(loader->fields, "m_Lightmaps");
    for (size_t i = 0; i < unity_count(list); i++) {
        const UnityValue *entry = unity_item(list, i), *directions = unity_field(entry, "m_DirLightmap");
        if (!directions && directions_key) directions = unity_field(entry, directions_key);
        Lightmap lightmap = {load_texture(loader, unity_field(entry, "m_Lightmap"), USE_LIGHT, loader->diags),
                             load_texture(loader, directions, USE_DIRECTIONS, loader->diags)};
        PUSH(loader->scene->arena, loader->scene->lightmaps, lightmap);
    }
}

void lightmaps_load(Scene *scene, Assets *assets, const UnityFile *file, const UnityValue *settings, Diags *diags) {
    read_lightmaps(&(Loader){scene, assets, diags, file, settings}, NULL);
}

void lightmaps_fit_objects(Scene *scene, Span span, Diags *diags) {
    size_t count = 0;
    const Node *first = NULL;
    for (size_t i = 0; i < scene->objects.count; i++) {
        Object *object = &scene->objects.items[i];
        if (!object->lightmap || !object->mesh->lacks_lightmap_uvs) continue;
        Vec4 area = object->lightmap_placement;
        object->lightmap_placement = (Vec4){0, 0, area.z + area.x / 2, area.w + area.y / 2};
        if (!count++) first = object->node;
    }
    if (count)
        diag_report(diags, DIAG_LIGHTMAP_UVS, span,
                    "the baked light is even on %zu of the objects, such as '%.*s': only Unity has their lightmap uvs",
                    count, STR_ARG(first ? first->name : STR("")));
}

static void read_renderers(Loader *loader, size_t first_lightmap) {
    const UnityValue *entries = unity_field(loader->fields, "m_LightmappedRendererData");
    const UnityValue *ids = unity_field(loader->fields, "m_LightmappedRendererDataIDs");
    for (size_t i = 0; i < unity_count(entries); i++) {
        const UnityValue *entry = unity_item(entries, i);
        size_t index = first_lightmap + (uint16_t)unity_integer_at(entry, "lightmapIndex", -1);
        if (index >= loader->scene->lightmaps.count || !loader->scene->lightmaps.items[index].color) continue;
        float placement[4] = {1, 1};
        unity_floats(unity_field(entry, "lightmapST"), 4, placement);
        add_component(loader, unity_item(ids, i),
                      (BakedComponent){index + 1, {placement[0], placement[1], placement[2], placement[3]}});
    }
}

// Before Unity 2017.3 the file lists the lights that were baked, but not whether they were mixed.
static Baking baking_of(const UnityValue *output) {
    enum { MIXED = 1, BAKED = 2, SUBTRACTIVE = 1 };
    const UnityValue *mode = unity_field(output, "lightmapBakeMode");
    if (!mode) return BAKED_WHOLLY;
    int64_t type = unity_integer_at(output, "isBaked", 1) ? unity_integer_at(mode, "lightmapBakeType", 0) : 0;
    if (type == MIXED && unity_integer_at(mode, "mixedLightingMode", 0) == SUBTRACTIVE) return BAKED_FOR_LIGHTMAPS;
    return type == BAKED ? BAKED_WHOLLY : BAKED_NOT;
}

static void read_lights(Loader *loader) {
    const UnityValue *ids = unity_field(loader->fields, "m_Lights"),
                     *outputs = unity_field(loader->fields, "m_LightBakingOutputs");
    for (size_t i = 0; i < unity_count(ids); i++)
        add_component(loader, unity_item(ids, i), (BakedComponent){.baking = baking_of(unity_item(outputs, i))});
}

// A last cube may follow those of the probes. It shows the sky, which is drawn anew instead.
static void read_reflections(Loader *loader) {
    const UnityValue *ids = unity_field(loader->fields, "m_BakedReflectionProbes");
    const UnityValue *cubes = unity_field(loader->fields, "m_BakedReflectionProbeCubemaps");
    for (size_t i = 0; i < unity_count(ids); i++)
        add_component(
            loader, unity_item(ids, i),
            (BakedComponent){.cube = load_texture(loader, unity_item(cubes, i), USE_REFLECTIONS, loader->diags)});
}

// Unity's basis is ours, with all of red first. False for the rubbish that some files hold where nothing was baked.
static bool read_harmonics(const UnityValue *value, float scale, Harmonics *harmonics) {
    enum { TERMS = COUNT_OF(harmonics->terms), NUMBERS = 3 * TERMS };
    float numbers[NUMBERS] = {0};
    unity_floats(value, NUMBERS, numbers);
    for (size_t i = 0; i < NUMBERS; i++)
        if (!(fabsf(numbers[i]) < 1e9f) || unity_count(value) != NUMBERS) return false;
    for (size_t i = 0; i < TERMS; i++)
        harmonics->terms[i] = vec3_scale((Vec3){numbers[i], numbers[TERMS + i], numbers[TERMS + TERMS + i]}, scale);
    return true;
}

void light_probes_join(Scene *scene, const Vec3 *positions, const Harmonics *harmonics, size_t count, Span span,
                       Diags *diags) {
    scene->light_probes = light_probes_create(scene->arena, positions, harmonics, count);
    if (light_probes_left_out(&scene->light_probes))
        diag_report(diags, DIAG_LIMIT, span, "joining the light probes takes more than the limit of %d tetrahedra",
                    LIMIT_PROBE_CELLS);
}

static void read_light_probes(const Loader *loader) {
    const UnityObject *object =
        unity_file_object(loader->file, unity_reference(unity_field(loader->fields, "m_LightProbes")).file_id);
    if (!object) return;
    const UnityValue *places = unity_field(object->fields, "m_Data/m_Positions");
    const UnityValue *coefficients = unity_field(object->fields, "m_BakedCoefficients");
    size_t count = MIN(unity_count(places), unity_count(coefficients));
    Arena *arena = loader->scene->arena;
    Vec3 *positions = NEW_ARRAY(arena, Vec3, count);
    Harmonics *harmonics = NEW_ARRAY(arena, Harmonics, count);
    for (size_t i = 0; i < count; i++) {
        positions[i] = unity_vec3(unity_item(places, i), (Vec3){0});
        read_harmonics(unity_item(coefficients, i), 1, &harmonics[i]);
    }
    light_probes_join(loader->scene, positions, harmonics, count, (Span){loader->file->source}, loader->diags);
}

static void report_left_out(const Loader *loader, Span named_at) {
    const UnityValue *lightmaps = unity_field(loader->fields, "m_Lightmaps");
    const UnityValue *renderers = unity_field(loader->fields, "m_LightmappedRendererData");
    enum { FIRST_INDEX_OF_NONE = 0xfffe };
    bool has_masks = false, has_realtime_lightmaps = false;
    for (size_t i = 0; i < unity_count(lightmaps); i++)
        has_masks |= unity_reference(unity_field(unity_item(lightmaps, i), "m_ShadowMask")).file_id != 0;
    for (size_t i = 0; i < unity_count(renderers); i++)
        has_realtime_lightmaps |= (uint16_t)unity_integer(unity_field(unity_item(renderers, i), "lightmapIndexDynamic"),
                                                          -1) < FIRST_INDEX_OF_NONE;
    if (has_masks)
        diag_report(loader->diags, DIAG_NOT_DRAWN, named_at,
                    "the baked shadow masks are left out, so mixed lights cast only realtime shadows");
    if (has_realtime_lightmaps)
        diag_report(loader->diags, DIAG_NOT_DRAWN, named_at, "the realtime global illumination is left out");
}

// Git often damages this file, by changing its line ends as if it were text, and Unity then draws the scene without.
static const UnityObject *open_data(Loader *loader, UnityAsset asset) {
    Diags faults = {.arena = loader->assets->arena};
    loader->file = assets_unity_file(loader->assets, (AssetName){.text = asset.path, .span = asset.named_at}, &faults);
    const UnityObject *object = unity_file_first(loader->file, "LightingDataAsset");
    if (!object) object = unity_file_first(loader->file, "LightmapSnapshot");
    if (!object)
        diag_report(loader->diags, DIAG_MISSING_ASSET, asset.named_at, "the baked lighting in '%.*s' is left out: %s",
                    STR_ARG(asset.path),
                    faults.list.count ? faults.list.items[0]->message.data : "the file holds none");
    return object;
}

LightingData lighting_data_load(Scene *scene, Assets *assets, UnityAsset asset, Diags *diags) {
    Loader loader = {scene, assets, diags};
    // New scenes name a built-in one, which holds only the light of the default sky.
    const UnityObject *object = asset.path.length ? open_data(&loader, asset) : NULL;
    if (!object) return loader.data;
    loader.fields = object->fields;
    size_t first_lightmap = scene->lightmaps.count;
    read_lightmaps(&loader, "m_IndirectLightmap");
    read_renderers(&loader, first_lightmap);
    read_lights(&loader);
    read_reflections(&loader);
    read_light_probes(&loader);
    report_left_out(&loader, asset.named_at);
    Ambient *ambient = &scene->ambient;
    if (ambient->follows_sky && read_harmonics(unity_field(loader.fields, "m_BakedAmbientProbeInLinear"),
                                               gamma_to_linear(ambient->intensity), &ambient->probe))
        ambient->follows_sky = false;
    return loader.data;
}
