// Effects with names and parameters. The built-in ones are the YAML files of library/effects, and users write the same.
#pragma once

#include "assets/yaml_tree.h"
#include "base/files.h"

#define LIBRARY_EFFECT_FOLDER LIBRARY_FOLDER "/effects"

typedef struct BuiltInEffect {
    Str name, path;
    const YamlNode *description;
} BuiltInEffect;

typedef LIST(BuiltInEffect) BuiltInEffects;

BuiltInEffects built_in_effects(Arena *arena, Files *files);
// By its name or an alias, whatever their letter case and punctuation. Empty after a diagnostic.
Str built_in_effect_path(Arena *arena, Files *files, const YamlNode *name, Diags *diags);

// What the file gives a parameter that is left out.
const YamlNode *effect_parameter_default(const YamlNode *declaration);
// The description with a value in place of each `$parameter`. `arguments` is NULL, or a mapping whose keys are
// parameters or among `other_keys`. Each value that results is taken from `*room`. NULL after a diagnostic.
const YamlNode *effect_with_arguments(Arena *arena, const YamlNode *description, const YamlNode *arguments,
                                      const char *const *other_keys, size_t *room, Diags *diags);
