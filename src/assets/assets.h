// The shaders, meshes and textures that a scene names. Each is loaded once, however often it is named.
#pragma once

#include "assets/attached_script.h"
#include "base/threads.h"
#include "scene/scene.h"
#include "shaderlab/program.h"

typedef struct PendingTexture PendingTexture;
typedef struct NamedCustomTexture NamedCustomTexture;
typedef struct UnityScene UnityScene;

// Start one by setting the first three members.
typedef struct Assets {
    Arena *arena;
    const ShaderCompiler *compiler;
    ThreadPool *pool;
    Map shaders, meshes, models, textures, unity_files;
    Map pictures; // a PendingTexture for the address of its texture
    LIST(PendingTexture *) pending;
    LIST(NamedCustomTexture *) named_custom_textures; // for unity_custom_textures_load
    bool is_loading_custom_textures;
    const UnityScene *unity_scene; // if input_load read one
    bool runs_scripts;             // they may show what is hidden, so all of that is loaded too
    ScriptList scripts;            // if they are to run
} Assets;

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
