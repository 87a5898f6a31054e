// The shaders, meshes and textures that a scene names. Each is loaded once, however often it is named.
#pragma once

#include "assets/attached_script.h"
#include "base/threads.h"
#include "scene/scene.h"
#include "shaderlab/program.h"

typedef struct PendingTexture PendingTexture;
typedef struct NamedCustomTexture NamedCustomTexture;
typedef struct UnityScene UnityScene;

// What one input's pictures and models have unpacked to so far, which limits.h bounds.
typedef struct Unpacked {
    uint64_t texels, picture_bytes, picture_file_bytes;
    Map picture_files;   // that are counted in `picture_file_bytes`
    size_t model_excess; // the numbers that its models' own sizes do not account for
} Unpacked;

// Start one by setting the first three members.
typedef struct Assets {
    Arena *arena;
    const ShaderCompiler *compiler;
    ThreadPool *pool;
    Map shaders, models, mesh_objects, texture_objects, unity_files, metas; // a Loaded for each
    Map primitives, textures, paths_by_guid;
    Map pictures; // a PendingTexture for the address of its texture
    LIST(PendingTexture *) pending;
    LIST(NamedCustomTexture *) named_custom_textures; // for unity_custom_textures_load
    bool is_loading_custom_textures;
    const UnityScene *unity_scene; // if input_load read one
    bool runs_scripts;             // they may show what is hidden, so all of that is loaded too
    ScriptList scripts;            // if they are to run
    Unpacked unpacked;
} Assets;

// An asset, or the failure to load it. Its faults are told to each that names it, and it is not tried again.
typedef struct Loaded {
    void *asset;
    Diags faults;
    bool is_tried;
} Loaded;

// For a Map, which then points at the variable.
#define ADDRESS_KEY(pointer) ((Str){(const char *)&(pointer), sizeof(void *)})

// The entry in one of the assets' maps, which is added if it is not there. The key is copied.
Loaded *assets_entry(Assets *assets, Map *map, Str key);
// Marks it as tried, and gives its asset. Those of its faults that have no place are told at `named_at`.
void *loaded_take(Loaded *loaded, Span named_at, Diags *diags);

// What something is called, and where.
typedef struct AssetName {
    Str folder; // that a relative path starts at
    Str text;
    Span span;
} AssetName;

// With the letter case of the file that it names, if there is one.
Str assets_path(Assets *assets, AssetName name);
// NULL after a diagnostic.
const Source *assets_read(Assets *assets, AssetName name, Diags *diags);

// Lets shaders that are loaded later find a `.shader` file by the name inside it.
void assets_announce_shader(Assets *assets, AssetName name);
// By a `.shader` file's path or by a shader's name. NULL after a diagnostic.
const Shader *assets_shader(Assets *assets, AssetName name, Diags *diags);

// A primitive's name, or what assets_file_mesh takes. Empty after a diagnostic.
const Mesh *assets_mesh(Assets *assets, AssetName name, Diags *diags);
// Decodes the pictures that have been asked for, on all threads.
void assets_finish(Assets *assets, Diags *diags);
