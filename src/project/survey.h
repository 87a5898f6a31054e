// What a folder holds: its files at any depth, the names that its shaders declare, and its packages.
#pragma once

#include "project/project.h"

// Sorted within each folder. Names that start with '.' are passed over, and no folder is entered twice.
// So are a link to a folder that may not be read and an unreachable name, with a warning unless `diags` is NULL.
StrList survey_files(Arena *arena, Files *files, Str folder, bool (*is_wanted)(Str name), Diags *diags);
// The same in a .unitypackage, or in a folder of one, in the package's order.
StrList survey_package(Arena *arena, Files *files, Str folder, bool (*is_wanted)(Str name), Diags *diags);
// The folders that hold the file or folder `path`, nearest first, spelt so that they open as `path` does.
StrList survey_enclosing_folders(Arena *arena, Str path);

// The first offset from `at` on that is not in ShaderLab's white space or comments. Its block comments nest.
// It stops at a comment that is never closed.
size_t shaderlab_skip_space(Str text, size_t at);
// What stands in `Shader "..."`; empty if the text does not start so.
Str shaderlab_declared_name(Str text);

// The name in a folder's package.json; empty if there is none.
Str survey_package_name(Arena *arena, Str folder);
// Those of the project at `root`, in the order that they are searched.
PackageList survey_project_packages(Arena *arena, Str root);

// Whether a name from a folder's listing holds a backslash. In a path it would be read as '/', and lead elsewhere.
static inline bool survey_is_unreachable(Str name) {
    return memchr(name.data, '\\', name.length);
}
