// Lays a prefab instance's modifications over the fields of the objects that it brings.
#pragma once

#include "assets/unity_file.h"

// Start one by setting the first three members. Only what lies on the way to a changed value is copied.
typedef struct Overrider {
    Arena *arena, *scratch;
    size_t values_left; // that may yet be copied or added
    bool is_exhausted;
    Map copies; // the lists of items that belong to the present instance, which may be changed in place
} Overrider;

// What was changed before this call is left alone after it.
void overrider_start_instance(Overrider *overrider);
// `path` is as Unity writes it: "m_LocalPosition.x", "m_Materials.Array.size", "m_Materials.Array.data[2]".
// A field that takes a reference gets `reference`, and any other `value`. An item past a list's end is ignored.
void overrider_set(Overrider *overrider, const UnityValue **fields, Str path, const UnityValue *value,
                   const UnityValue *reference);
