// Fills a scene from a .unity or .prefab file, and keeps what a runner of its scripts needs.
#pragma once

#include "assets/project_settings.h"
#include "assets/unity_prefabs.h"

struct GameObject {
    Node *node; // NULL if it, or one of its parents, was removed
    UnityPart *part, *transform;
    const UnityPart *mesh_filter, *skybox;
    const UnityPart *sorting_group; // the outermost enabled one, here or on a parent
    GameObject *parent;
    Vec2 size, pivot; // of a RectTransform
    enum { PLACING_NOT_BEGUN, PLACING_BEGUN, PLACING_DONE } placing;
};

struct UnityScene {
    Expansion *expansion;
    PlayerSettings player;
};

typedef struct UnitySceneOptions {
    uint32_t width, height; // 0 for the project's
} UnitySceneOptions;

bool path_is_unity_scene(Str path);
// NULL, after a diagnostic, where there is nothing to draw. The scene has had project_settings_apply.
UnityScene *unity_scene_load(Scene *scene, Assets *assets, Str path, const UnitySceneOptions *options, Diags *diags);

// For scripts to copy: its game objects go under one that is not active. NULL after a diagnostic.
UnityScene *unity_scene_add_prefab(Scene *scene, Assets *assets, Str path, Diags *diags);

// What a reference among the fields of `from` names: a part of the hierarchy, or else an asset, or else nothing.
typedef struct UnityTarget {
    const UnityPart *part;
    UnityAsset asset; // its `file_id` is 0 for none
} UnityTarget;

// `wanted` is for the warning that an asset is missing, as in assets_resolve.
UnityTarget unity_scene_follow(const UnityScene *scene, Assets *assets, const UnityPart *from,
                               const UnityValue *reference, const char *wanted, Diags *diags);
