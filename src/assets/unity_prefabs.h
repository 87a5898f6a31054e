// A scene or a prefab with every prefab instance in it expanded: a flat list of game objects and components, each with
// its fields after overrides.
#pragma once

#include "assets/unity_assets.h"

typedef struct GameObject GameObject;

// A game object, a component, or any other object of the files.
typedef struct UnityPart {
    const UnityObject *object; // as its own file has it
    const UnityValue *fields;
    int64_t file_id;                // by which a file that instantiates this one would know it
    int64_t source_id, instance_id; // its ID in the prefab that brought it, and that instance's; or its own and 0
    uint32_t scope;
    bool is_removed;
    // These are for the reader of the scene to fill in.
    GameObject *owner;     // NULL for what is not in the hierarchy
    uint32_t first, count; // what it became among the scene's objects, lights, cameras, probes or projectors
} UnityPart;

typedef struct Expansion Expansion;

// One use of a file, within which that file's IDs hold. The first is the expanded file itself.
typedef struct UnityScope {
    const Expansion *expansion;
    uint32_t first_part, parent;
} UnityScope;

struct Expansion {
    const UnityFile *file;
    LIST(UnityPart) parts;
    LIST(UnityScope) scopes;
    UnityPart **by_object; // for each of the file's objects; a stripped one has the part that it stands for
    Map by_derived_id;     // the parts that instances bring
    size_t weight;         // of a prefab's values, as yaml_weight counts them
    int depth;
};

// NULL after an error. A prefab that is missing is left out, with a warning.
Expansion *unity_expand(Assets *assets, const UnityFile *file, Diags *diags);

// An override's reference counts from the file that holds the override. These take any value among `from`'s fields.
const UnityFile *expansion_file_of(const Expansion *expansion, const UnityPart *from, const UnityValue *reference);
// NULL for a reference to nothing, to another file or to what was removed.
UnityPart *expansion_follow(const Expansion *expansion, const UnityPart *from, const UnityValue *reference);

static inline bool class_is_transform(int class_id) {
    return class_id == CLASS_TRANSFORM || class_id == CLASS_RECT_TRANSFORM;
}
