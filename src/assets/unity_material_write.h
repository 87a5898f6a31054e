// Saves materials as text files that Unity opens.
#pragma once

#include "assets/unity_assets.h"

// NULL, or why the material has no file of its own that can be updated.
const char *unity_material_obstacle(const Material *material);
// With an empty `path`, writes what has been set since loading into the material's own file, as that is now on disk.
// Otherwise writes all of it to a new file. What it must name and has no `.meta` is given one.
void unity_material_save(Assets *assets, Arena *scratch, const Material *material, Str path, Diags *diags);
