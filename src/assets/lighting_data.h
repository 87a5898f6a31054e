// What Unity baked for a scene, from the LightingData.asset or LightmapSnapshot.asset that its LightmapSettings name
// in m_LightingDataAsset or m_LightmapSnapshot. One thread at a time may call these.
#pragma once

#include "assets/unity_assets.h"

// A component of the scene. One that stands in the scene's file is {its file ID, 0}; one that a prefab instance brings
// is {its file ID in the prefab, the instance's file ID}.
typedef struct SceneObjectId {
    int64_t object, prefab;
} SceneObjectId;

// Zero where nothing was baked for it.
typedef struct BakedComponent {
    uint32_t lightmap;       // a renderer's, as Object has it
    Vec4 lightmap_placement; // likewise
    Baking baking;           // a light's
    const Texture *cube;     // a reflection probe's
} BakedComponent;

typedef struct LightingData {
    Map components;
} LightingData;

// Gives the scene its lightmaps, its light probes and, where its ambient light follows the sky, the baked ambient
// probe; so call it after the render settings are read. What is missing or faulty is left out, with a warning.
LightingData lighting_data_load(Scene *scene, Assets *assets, UnityAsset asset, Diags *diags);
BakedComponent lighting_data_find(const LightingData *data, SceneObjectId id);

// Makes them the scene's, and tells at `span` if a limit leaves some out.
void light_probes_join(Scene *scene, const Vec3 *positions, const Harmonics *harmonics, size_t count, Span span,
                       Diags *diags);

// Gives each lightmapped object whose mesh lacks its lightmap uvs the middle of its area, and warns of them at `span`.
void lightmaps_fit_objects(Scene *scene, Span span, Diags *diags);

// Before Unity 5 the scene's own LightmapSettings list the lightmaps, and each renderer has its m_LightmapIndex and
// m_LightmapTilingOffset. Adds those of `settings`, the fields of an object in `file`, if it lists any.
void lightmaps_load(Scene *scene, Assets *assets, const UnityFile *file, const UnityValue *settings, Diags *diags);
