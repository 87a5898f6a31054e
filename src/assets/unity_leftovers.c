// The components of a Unity scene that leave no mark on the picture here: scripts, and what Penumbra does not draw.
#include "assets/unity_scene_reader.h"

#include "base/path.h"

#include <stdlib.h>

typedef struct Count {
    Str name;
    size_t count;
} Count;

typedef struct Tally {
    Map by_name;
    LIST(Count *) counts;
} Tally;

static void tally_add(Arena *arena, Tally *tally, Str name) {
    void **count = map_slot(arena, &tally->by_name, name);
    if (!*count) *count = *PUSH(arena, tally->counts, arena_copy(arena, &(Count){name}, 1, sizeof(Count)));
    ((Count *)*count)->count++;
}

static int compare_counts(const void *left, const void *right) {
    const Count *a = *(Count *const *)left, *b = *(Count *const *)right;
    if (a->count != b->count) return a->count > b->count ? -1 : 1;
    int order = memcmp(a->name.data, b->name.data, MIN(a->name.length, b->name.length));
    return order ? order : (a->name.length > b->name.length) - (a->name.length < b->name.length);
}

// As in "Terrain (2), Halo (1)", from the commonest down.
static void report_tally(UnityReader *reader, Tally *tally, DiagCode code, const char *lead) {
    enum { MOST_LISTED = 20 };
    if (!tally->counts.count) return;
    qsort((void *)tally->counts.items, tally->counts.count, sizeof(Count *), compare_counts);
    Text list = {.arena = reader->scratch};
    for (size_t i = 0; i < MIN(tally->counts.count, MOST_LISTED); i++)
        text_printf(&list, "%s%.*s (%zu)", i ? ", " : "", STR_ARG(tally->counts.items[i]->name),
                    tally->counts.items[i]->count);
    if (tally->counts.count > MOST_LISTED) text_printf(&list, " and %zu more", tally->counts.count - MOST_LISTED);
    diag_report(reader->diags, code, (Span){reader->unity->expansion->file->source}, "%s: %s", lead,
                text_str(&list).data);
}

typedef struct ScriptFile {
    Str guid, path;
} ScriptFile;

static const ScriptFile *find_script(UnityReader *reader, Map *known, const UnityPart *part) {
    Guid guid = unity_reference(unity_field(part->fields, "m_Script")).guid;
    ScriptFile *script = map_get(known, str_from(guid.digits));
    if (script) return script;
    script = NEW(reader->scratch, ScriptFile);
    script->guid = str_copy(reader->scratch, str_from(guid.digits));
    if (script->guid.length)
        script->path = project_find_asset(reader->assets->compiler->project, reader->assets->arena, guid);
    map_set(reader->scratch, known, script->guid, script);
    return script;
}

void unity_read_scripts(UnityReader *reader) {
    const Expansion *expansion = reader->unity->expansion;
    Map known = {0};
    Tally found = {0}, missing = {0};
    for (size_t i = 0; i < expansion->parts.count; i++) {
        const UnityPart *part = &expansion->parts.items[i];
        if (part->object->class_id != CLASS_SCRIPT || !part_node(part)) continue;
        const ScriptFile *script = find_script(reader, &known, part);
        if (script->path.length && reader->assets->runs_scripts)
            PUSH(reader->assets->arena, reader->assets->scripts,
                 (AttachedScript){part_node(part), script->path, part_is_enabled(part), part->fields,
                                  .home = {reader->unity, part}});
        if (!part_is_shown(part)) continue;
        if (script->path.length)
            tally_add(reader->scratch, &found, path_name(script->path));
        else
            tally_add(reader->scratch, &missing, script->guid.length ? script->guid : STR("none"));
    }
    report_tally(reader, &missing, DIAG_MISSING_ASSET, "scripts are missing, as no asset has their GUID");
    if (!reader->assets->runs_scripts) report_tally(reader, &found, DIAG_SCRIPTS_NOT_RUN, SCRIPTS_NOT_RUN);
}

// Those that are read, and those that draw nothing in Unity either. Old files name some by a base class.
static bool needs_no_mention(const UnityObject *object) {
    enum { GUI_LAYER = 92, FLARE_LAYER = 124 };
    static const int classes[] = {CLASS_GAME_OBJECT,
                                  CLASS_TRANSFORM,
                                  CLASS_CAMERA,
                                  CLASS_MESH_RENDERER,
                                  CLASS_MESH_FILTER,
                                  CLASS_SKYBOX,
                                  CLASS_LIGHT,
                                  CLASS_SCRIPT,
                                  CLASS_PROJECTOR,
                                  CLASS_LINE_RENDERER,
                                  CLASS_SKINNED_MESH_RENDERER,
                                  CLASS_LOD_GROUP,
                                  CLASS_SORTING_GROUP,
                                  CLASS_SPRITE_RENDERER,
                                  CLASS_REFLECTION_PROBE,
                                  CLASS_RECT_TRANSFORM,
                                  GUI_LAYER,
                                  FLARE_LAYER};
    static const char *const starts[] = {
        "Animat",        "Articulation", "Audio",           "CanvasGroup", "CharacterController",
        "ConstantForce", "Grid",         "LightProbeGroup", "NavMesh",     "NetworkView",
        "Occlusion",     "OffMeshLink",  "Playable",        "Rigidbody",   "StreamingCo",
        "Tree",          "WindZone"};
    static const char *const endings[] = {"Collider",       "Collider2D", "Constraint",      "Effector2D",
                                          "Joint",          "Joint2D",    "ParticleEmitter", "ParticleAnimator",
                                          "ParticleSystem", "ForceField", "Tilemap",         NULL};
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (object->class_id == classes[i]) return true;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (str_starts_with(object->class_name, starts[i])) return true;
    return path_ends_with_any(object->class_name, endings);
}

static bool is_directional_caster(const UnityPart *light) {
    enum { DIRECTIONAL = 1 };
    return part_integer(light, "m_Type", 0) == DIRECTIONAL && part_integer(light, "m_Shadows/m_Type", 0);
}

// What a component asks for that would change Unity's picture and does not change ours; NULL if nothing.
static const char *unheeded_feature(const UnityReader *reader, const UnityPart *part) {
    enum { ANIMATOR = 95, ANIMATION = 111 };
    switch (part->object->class_id) {
    case ANIMATOR: return part_integer(part, "m_Controller/fileID", 0) ? "animation" : NULL;
    case ANIMATION:
        return part_integer(part, "m_PlayAutomatically", 0) && part_integer(part, "m_Animation/fileID", 0) ? "animation"
                                                                                                           : NULL;
    case CLASS_LOD_GROUP: return part_integer(part, "m_FadeMode", 0) ? "LOD cross-fading" : NULL;
    case CLASS_LINE_RENDERER:
        return part_integer(part, "m_Parameters/numCornerVertices", 0) ||
                       part_integer(part, "m_Parameters/numCapVertices", 0)
                   ? "a line's round corners and caps"
                   : NULL;
    case CLASS_LIGHT:
        return reader_baked(reader, part).baking == BAKED_FOR_LIGHTMAPS && is_directional_caster(part)
                   ? "a subtractive light's shadows on lightmaps"
                   : NULL;
    case CLASS_CAMERA:
        return reader->player.has_own_deferred_shader &&
                       reader->scene->cameras.items[part->first]->path == PATH_DEFERRED
                   ? "the project's own deferred shader"
                   : NULL;
    default: return NULL;
    }
}

static void report_unheeded_features(UnityReader *reader) {
    const Expansion *expansion = reader->unity->expansion;
    Tally features = {0};
    for (size_t i = 0; i < expansion->parts.count; i++) {
        const UnityPart *part = &expansion->parts.items[i];
        const char *feature = part_is_shown(part) ? unheeded_feature(reader, part) : NULL;
        if (feature) tally_add(reader->scratch, &features, str_from(feature));
    }
    report_tally(reader, &features, DIAG_NOT_DRAWN, "these features are left out");
}

void unity_report_undrawn(UnityReader *reader) {
    enum { HALO = 122 };
    const Expansion *expansion = reader->unity->expansion;
    Tally undrawn = {0};
    for (size_t i = 0; i < expansion->parts.count; i++) {
        const UnityPart *part = &expansion->parts.items[i];
        int class_id = part->object->class_id;
        if (class_id == CLASS_LIGHT && part_is_shown(part)) {
            if (part_integer(part, "m_DrawHalo", 0)) tally_add(reader->scratch, &undrawn, STR("Halo"));
            if (part_integer(part, "m_Flare/fileID", 0)) tally_add(reader->scratch, &undrawn, STR("LensFlare"));
        } else if (!needs_no_mention(part->object) && part_is_shown(part)) {
            tally_add(reader->scratch, &undrawn, class_id == HALO ? STR("Halo") : part->object->class_name);
        }
    }
    report_tally(reader, &undrawn, DIAG_NOT_DRAWN, "these components are not drawn");
    report_unheeded_features(reader);
}
