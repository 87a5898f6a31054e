// A MonoBehaviour on a node, as a Unity scene or a scene file gives it.
#pragma once

#include "assets/yaml_tree.h"
#include "scene/node.h"

// Where serialised values stand, which decides what their references mean.
typedef struct ValueHome {
    const struct UnityScene *unity; // with `part`, for a value in a scene or a prefab
    const struct UnityPart *part;
    const Source *asset;        // or else the Unity file of a lone asset
    struct SceneReader *reader; // or else the scene file's reader
} ValueHome;

typedef struct AttachedScript {
    const Node *node;
    Str path; // of a source file or a library
    bool is_enabled;
    const YamlNode *fields, *calls; // either may be NULL
    ValueHome home;
} AttachedScript;

typedef LIST(AttachedScript) ScriptList;

#define SCRIPTS_NOT_RUN "these scripts were not run"
