// What the files that read a Unity scene's components share.
#pragma once

#include "assets/lighting_data.h"
#include "assets/project_settings.h"
#include "assets/unity_scene.h"

typedef struct UnityReader {
    Scene *scene;
    Assets *assets;
    Diags *diags;
    Arena *scratch; // lasts while the scene is read
    UnityScene *unity;
    PlayerSettings player;
    LightingData baked;
    Map loaded; // assets, by their kind and their reference
    Map sprite_meshes, sprite_properties;
    Map sprite_indexes; // for the path of a picture, its sprites by their file IDs
    const Material *error_material;
    uint64_t spent_bytes;
} UnityReader;

static inline int64_t part_integer(const UnityPart *part, const char *path, int64_t fallback) {
    return unity_integer_at(part->fields, path, fallback);
}

static inline float part_float(const UnityPart *part, const char *path, float fallback) {
    return unity_float_at(part->fields, path, fallback);
}

static inline Node *part_node(const UnityPart *part) {
    return part && part->owner ? part->owner->node : NULL;
}

static inline bool part_is_enabled(const UnityPart *part) {
    return part_integer(part, "m_Enabled", 1);
}

// unity_scene.c

// Enabled, on an active game object.
bool part_is_shown(const UnityPart *part);
// Whether its assets are needed.
bool reader_wants(const UnityReader *reader, const UnityPart *part);
UnityPart *reader_follow(const UnityReader *reader, const UnityPart *from, const UnityValue *reference);
// Instances multiply what a prefab asks for, so that is counted first. False past the limit, which is an error.
bool reader_afford(UnityReader *reader, size_t count, size_t size);
BakedComponent reader_baked(const UnityReader *reader, const UnityPart *part);

// One kind of asset: `load` gives NULL after a diagnostic.
typedef struct AssetKind {
    const char *noun;
    const void *(*load)(UnityReader *reader, UnityAsset asset, const char *wanted);
} AssetKind;

// Each asset is loaded, and its faults are told, once. NULL for a reference to nothing, and after a diagnostic.
const void *reader_asset(UnityReader *reader, const UnityPart *from, const UnityValue *reference,
                         const AssetKind *kind);
const Material *reader_material(UnityReader *reader, const UnityPart *from, const UnityValue *reference);
// Its texture is NULL unless the field names one of that shape.
TextureUse reader_texture(UnityReader *reader, const UnityPart *from, const char *field, TextureShape shape);

// unity_hierarchy.c

// Gives each part its owner, and each game object its node. False after an error.
bool unity_read_hierarchy(UnityReader *reader);

// unity_cameras.c

void unity_read_camera(UnityReader *reader, UnityPart *part);
void unity_read_projector(UnityReader *reader, UnityPart *part);
// False if no camera draws into the picture.
bool unity_choose_main_camera(Scene *scene);

// unity_lights.c

// Comes before the components that can be baked.
void unity_read_environment(UnityReader *reader);
void unity_read_light(UnityReader *reader, UnityPart *part);
void unity_read_reflection_probe(UnityReader *reader, UnityPart *part);

// unity_renderers.c

// Adds an object for each of the renderer's materials, like `object` but for what all renderers say of themselves.
void unity_add_renderer(UnityReader *reader, UnityPart *part, Object object);
// All at once, which only saves time.
void unity_import_meshes(UnityReader *reader);
void unity_read_mesh_renderer(UnityReader *reader, UnityPart *part);
void unity_read_skinned_renderer(UnityReader *reader, UnityPart *part);
// Comes after the renderers.
void unity_read_lod_group(UnityReader *reader, UnityPart *part);

// unity_sprites.c

// The first asks for the texture, and the second needs its size.
void unity_request_sprite(UnityReader *reader, UnityPart *part);
void unity_read_sprite_renderer(UnityReader *reader, UnityPart *part);

// unity_lines.c

// Turns the line to the main camera.
void unity_read_line_renderer(UnityReader *reader, UnityPart *part);

// unity_leftovers.c

void unity_read_scripts(UnityReader *reader);
void unity_report_undrawn(UnityReader *reader);
