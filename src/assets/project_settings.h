// What a Unity project's ProjectSettings folder says about drawing.
#pragma once

#include "assets/assets.h"
#include "assets/unity_file.h"

// Gives the scene the colour space, quality and graphics settings of the project that `assets` reads from, if any.
// A file of settings that cannot be read is a warning.
void project_settings_apply(Scene *scene, Assets *assets, Diags *diags);

// What the components of Unity's scenes heed.
typedef struct PlayerSettings {
    uint32_t width, height;
    RenderingPath path;
    bool allows_hdr, uses_color_temperature, has_realtime_probes, has_own_deferred_shader;
    uint32_t bones_per_vertex, finest_lod;
    Map sorting_ranks;
} PlayerSettings;

// Adds the settings that hold only for Unity's own scenes, as a desktop player has them: shadows, MSAA, LOD, batching.
PlayerSettings project_settings_play(Scene *scene, Assets *assets, Diags *diags);
// Of the layer with that ID. The default layer's is 0, as is that of a layer that is gone.
int sorting_layer_rank(const PlayerSettings *player, int64_t id);
// By Unity's number for it.
RenderingPath unity_rendering_path(const UnityValue *value, RenderingPath fallback);

// The major and minor numbers of the editor that last saved the project, such as 201704; 0 if it does not say.
int project_editor_version(Assets *assets);
