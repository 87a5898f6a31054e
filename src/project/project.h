// Where a Unity project keeps things: its root, its packages, its include files and its shaders by name.
// Any thread may call these functions.
#pragma once

#include "base/files.h"
#include "project/guid.h"

// Penumbra's own CGIncludes, and its built-in shaders.
#define LIBRARY_INCLUDE_FOLDER LIBRARY_FOLDER "/include"
#define LIBRARY_SHADER_FOLDER LIBRARY_FOLDER "/shaders"

typedef struct Package {
    Str name, folder;
} Package;

typedef LIST(Package) PackageList;

typedef struct Catalog Catalog;

// Zero is the default. What it points to must outlive the project.
typedef struct ProjectOptions {
    StrList include_folders; // -I
    PackageList packages;    // --package
    Str unity_includes;      // --unity-includes
    Str cache_folder;        // for the indexes of GUIDs and shader names; empty for none
    Catalog *catalog; // of catalog.h, for projects that are to search the disk once between them; default: its own
} ProjectOptions;

typedef struct Project Project;

// The nearest folder at or above `path` that holds `Assets/`, spelt so that it opens as `path` does; empty if none.
// A .unitypackage is the root of what it holds.
Str project_find_root(Arena *arena, Str path);
// The same for each of many files. `known` keeps the answers by folder, and `path` must outlive it.
Str project_find_root_of_file(Arena *arena, Map *known, Str path);
// Whether the file was moved out of Assets with its .meta, as people set folders aside. Its GUIDs lie around it.
bool project_has_set_aside(Arena *arena, Str root, Str path);

// The project that the file or folder `path` is in. Outside any, the files beside `path` stand in for one.
// `options` may be NULL.
Project *project_open(Arena *arena, Files *files, Str path, const ProjectOptions *options);
Files *project_files(const Project *project);
// Empty outside a Unity project.
Str project_root(const Project *project);

// The path of the file that `#include "name"` means in the file `includer` of the file `shader`; empty if none.
Str project_find_include(Project *project, Arena *arena, Str name, const Source *includer, const Source *shader);

// Whether a package of this name is installed, or was given with --package.
bool project_has_package(Project *project, Str name);

// Makes a shader known by its name, ahead of the project's and the built-in ones.
void project_add_shader(Project *project, const Source *source);
// Among the added shaders, the project's and the built-in ones, where "Diffuse" means "Legacy Shaders/Diffuse".
// NULL if there is none.
const Source *project_find_shader(Project *project, Str name);
// Among the built-in ones alone, by its present name.
const Source *project_find_built_in_shader(Project *project, Str name);
// Whether Unity ships a shader of this name, be it in Penumbra's library or not.
bool project_is_unity_shader(Str name);
// Of the added shaders, the project's and the built-in ones.
StrList project_shader_names(Project *project, Arena *arena);
// Offers the name of every shader that project_find_shader can find.
void project_suggest_shader(Project *project, Suggestion *suggestion);

// The path of the asset whose `.meta` has this GUID; empty if there is none. The `.meta` may have outlived it.
Str project_find_asset(Project *project, Arena *arena, Guid guid);
// Adds a note where that search was kept out of a folder.
void project_note_refused_folder(Project *project, Diags *diags, Diagnostic *diagnostic);

// Whether a GUID or a shader's name was missed, and the files that were searched have changed since. It looks through
// the whole project, and no other thread may use that meanwhile.
bool project_may_find_more(const Project *project, Arena *scratch);
// The first of its own assets with this file name, in any letter case; empty if there is none. A name that starts with
// a slash is the end of a path.
Str project_find_asset_named(Project *project, Arena *arena, Str name);
