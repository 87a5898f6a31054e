#include "assets/project_settings.h"

#include "assets/unity_assets.h"
#include "base/limits.h"
#include "base/path.h"

#include <limits.h>
#include <stdlib.h>

static Str settings_path(Assets *assets, const char *name) {
    Project *project = assets->compiler->project;
    if (!project_root(project).length) return STR("");
    Str folder = path_join(assets->arena, project_root(project), STR("ProjectSettings"));
    return files_find(project_files(project), assets->arena, path_join(assets->arena, folder, str_from(name)));
}

// NULL if the project has no such file, and after a warning.
static const UnityValue *read_settings(Assets *assets, const char *name, Diags *diags) {
    Str path = settings_path(assets, name);
    if (!path.length) return NULL;
    Diags faults = {.arena = assets->arena};
    const UnityFile *file = assets_unity_file(assets, (AssetName){.text = path}, &faults);
    for (size_t i = 0; i < faults.list.count; i++)
        diag_report(diags, DIAG_PROJECT_SETTINGS, faults.list.items[i]->span,
                    "Unity's defaults take the place of '%s': %s", name, faults.list.items[i]->message.data);
    return file && file->objects.count ? file->objects.items[0].fields : NULL;
}

static const UnityValue *current_quality(const UnityValue *settings) {
    return unity_item(unity_field(settings, "m_QualitySettings"),
                      (size_t)unity_integer_at(settings, "m_CurrentQuality", 0));
}

static void apply_quality(Scene *scene, const UnityValue *level) {
    int64_t pixel_lights = unity_integer_at(level, "pixelLightCount", scene->pixel_light_count);
    scene->pixel_light_count = (int)CLAMP(pixel_lights, 0, INT_MAX);
    int64_t anisotropy = unity_integer_at(level, "anisotropicTextures", 1);
    scene->anisotropy = anisotropy == 0 ? ANISOTROPY_OFF : anisotropy == 2 ? ANISOTROPY_FORCED : ANISOTROPY_PER_TEXTURE;
}

void project_settings_apply(Scene *scene, Assets *assets, Diags *diags) {
    const UnityValue *player = read_settings(assets, "ProjectSettings.asset", diags);
    scene->is_linear = unity_integer_at(player, "m_ActiveColorSpace", 0) == 1;
    const UnityValue *quality = current_quality(read_settings(assets, "QualitySettings.asset", diags));
    apply_quality(scene, quality);
    const UnityValue *graphics = read_settings(assets, "GraphicsSettings.asset", diags);
    scene->has_linear_intensity = unity_integer_at(graphics, "m_LightsUseLinearIntensity", 0);
    UnityReference pipeline = unity_reference(unity_field(quality, "customRenderPipeline"));
    if (!pipeline.file_id) pipeline = unity_reference(unity_field(graphics, "m_CustomRenderPipeline"));
    if (pipeline.file_id)
        diag_report(diags, DIAG_PROJECT_SETTINGS, pipeline.span,
                    "the project uses a scriptable render pipeline, such as URP, but is drawn with the built-in one");
}

RenderingPath unity_rendering_path(const UnityValue *value, RenderingPath fallback) {
    // The light pre-pass is gone from Unity, and deferred shading has taken its place.
    static const RenderingPath paths[] = {PATH_VERTEX_LIT, PATH_FORWARD, PATH_DEFERRED, PATH_DEFERRED};
    uint64_t number = unity_integer(value, -1);
    return number < COUNT_OF(paths) ? paths[number] : fallback;
}

static int64_t bounded(const UnityValue *map, const char *path, int64_t least, int64_t most, int64_t fallback) {
    int64_t number = unity_integer_at(map, path, fallback);
    return CLAMP(number, least, most);
}

static void read_shadow_quality(ShadowQuality *shadows, const UnityValue *level) {
    enum { VERY_HIGH = 3 };
    shadows->best = (Shadows)bounded(level, "shadows", SHADOWS_NONE, SHADOWS_SOFT, shadows->best);
    shadows->distance = unity_float_at(level, "shadowDistance", shadows->distance);
    shadows->resolution = bounded(level, "shadowResolution", 0, VERY_HIGH, shadows->resolution);
    shadows->near_offset = unity_float_at(level, "shadowNearPlaneOffset", shadows->near_offset);
    shadows->cascade_count = nearest_power_of_two(bounded(level, "shadowCascades", 1, MOST_CASCADES, MOST_CASCADES));
    unity_floats(unity_field(level, "shadowCascade4Split"), COUNT_OF(shadows->splits), shadows->splits);
    if (shadows->cascade_count == 2) shadows->splits[0] = unity_float_at(level, "shadowCascade2Split", 1 / 3.0f);
}

static void read_play_quality(Scene *scene, PlayerSettings *settings, const UnityValue *level) {
    read_shadow_quality(&scene->shadows, level);
    scene->samples = nearest_power_of_two(bounded(level, "antiAliasing", 1, MOST_ANTI_ALIASING, 1));
    scene->has_soft_particles = unity_integer_at(level, "softParticles", 0);
    scene->lod_bias = unity_float_at(level, "lodBias", scene->lod_bias);
    settings->finest_lod = bounded(level, "maximumLODLevel", 0, MOST_LOD_LEVELS, 0);
    settings->has_realtime_probes = unity_integer_at(level, "realtimeReflectionProbes", 1);
    settings->bones_per_vertex = bounded(level, "skinWeights", 1, BONES_PER_VERTEX,
                                         bounded(level, "blendWeights", 1, BONES_PER_VERTEX, BONES_PER_VERTEX));
}

static void read_batching(Scene *scene, const UnityValue *player) {
    const UnityValue *targets = unity_field(player, "m_BuildTargetBatching"), *desktop = NULL;
    for (size_t i = 0; i < unity_count(targets); i++)
        if (str_is(unity_text_at(unity_item(targets, i), "m_BuildTarget"), "Standalone"))
            desktop = unity_item(targets, i);
    scene->batches_static = unity_integer_at(desktop, "m_StaticBatching", 1);
    scene->batches_dynamic = unity_integer_at(desktop, "m_DynamicBatching", 1);
}

// The desktop's highest tier, where the project has set it up.
static const UnityValue *tier_of(const UnityValue *graphics) {
    enum { STANDALONE = 1, THIRD = 2 };
    const UnityValue *tiers = unity_field(graphics, "m_TierSettings");
    for (size_t i = 0; i < unity_count(tiers); i++) {
        const UnityValue *tier = unity_item(tiers, i);
        if (unity_integer_at(tier, "m_BuildTarget", 0) == STANDALONE && unity_integer_at(tier, "m_Tier", 0) == THIRD &&
            !unity_integer_at(tier, "m_Automatic", 0))
            return unity_field(tier, "m_Settings");
    }
    return unity_field(graphics, "m_TierSettings_Tier3");
}

static void read_graphics(Scene *scene, PlayerSettings *settings, const UnityValue *graphics) {
    enum { CUSTOM_SHADER = 2 };
    const UnityValue *tier = tier_of(graphics);
    settings->has_own_deferred_shader = unity_integer(unity_field(graphics, "m_Deferred/m_Mode"), 0) == CUSTOM_SHADER;
    settings->path = unity_rendering_path(unity_field(graphics, "m_DefaultRenderingPath"), settings->path);
    settings->path = unity_rendering_path(unity_field(tier, "renderingPath"), settings->path);
    settings->allows_hdr = unity_integer_at(tier, "useHDR", 1);
    if (!unity_integer_at(tier, "useCascadedShadowMaps", 1)) scene->shadows.cascade_count = 1;
    settings->uses_color_temperature =
        scene->has_linear_intensity && unity_integer_at(graphics, "m_LightsUseColorTemperature", 0);
}

// Files spell a layer's ID with a sign or without.
typedef struct SortingLayer {
    uint32_t id;
    int rank;
} SortingLayer;

static Map read_sorting_layers(Arena *arena, const UnityValue *list) {
    size_t count = MIN(unity_count(list), INT16_MAX), default_index = 0;
    SortingLayer *layers = NEW_ARRAY(arena, SortingLayer, count);
    for (size_t i = count; i--;) {
        layers[i].id = unity_integer_at(unity_item(list, i), "uniqueID", 0);
        if (!layers[i].id) default_index = i;
    }
    Map ranks = {0};
    for (size_t i = 0; i < count; i++) {
        layers[i].rank = (int)i - (int)default_index;
        map_set(arena, &ranks, (Str){(const char *)&layers[i].id, sizeof layers[i].id}, &layers[i]);
    }
    return ranks;
}

int sorting_layer_rank(const PlayerSettings *player, int64_t id) {
    uint32_t key = id;
    const SortingLayer *layer = map_get(&player->sorting_ranks, (Str){(const char *)&key, sizeof key});
    return layer ? layer->rank : 0;
}

PlayerSettings project_settings_play(Scene *scene, Assets *assets, Diags *diags) {
    enum { WIDTH = 960, HEIGHT = 540 };
    const UnityValue *player = read_settings(assets, "ProjectSettings.asset", diags);
    PlayerSettings settings = {bounded(player, "defaultScreenWidth", 1, LIMIT_PICTURE_SIDE, WIDTH),
                               bounded(player, "defaultScreenHeight", 1, LIMIT_PICTURE_SIDE, HEIGHT),
                               unity_rendering_path(unity_field(player, "m_RenderingPath"), PATH_FORWARD)};
    read_batching(scene, player);
    read_play_quality(scene, &settings, current_quality(read_settings(assets, "QualitySettings.asset", diags)));
    read_graphics(scene, &settings, read_settings(assets, "GraphicsSettings.asset", diags));
    const UnityValue *tags = read_settings(assets, "TagManager.asset", diags);
    settings.sorting_ranks = read_sorting_layers(assets->arena, unity_field(tags, "m_SortingLayers"));
    return settings;
}

int project_editor_version(Assets *assets) {
    enum { LAST_YEAR = 9999, LAST_MINOR = 99 };
    Str path = settings_path(assets, "ProjectVersion.txt");
    const Source *source = path.length ? files_read(project_files(assets->compiler->project), path, NULL) : NULL;
    const char *colon = source ? strchr(source->text.data, ':') : NULL;
    if (!colon) return 0;
    char *end;
    long major = strtol(colon + 1, &end, 10), minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    return (int)(CLAMP(major, 0, LAST_YEAR) * 100 + CLAMP(minor, 0, LAST_MINOR));
}
