// Where an #include leads: beside the file, beside its shader, from the project's root, along -I, and last to Unity's
// own headers or ours.
#include "project/project_parts.h"

#include "base/path.h"
#include "project/survey.h"

static Str find_in(Project *project, Arena *arena, Str folder, Str name) {
    // No file may lead to another drive or machine.
    if (path_root_length(name) > 1) return STR("");
    Str path = path_join(arena, str_is(folder, ".") ? STR("") : folder, name);
    if (str_starts_with(folder, LIBRARY_FOLDER) && !str_starts_with(path, LIBRARY_FOLDER)) return STR("");
    return files_find(project->files, arena, path);
}

static Str find_in_package(Project *project, Arena *arena, Str name, const Source *includer) {
    Str in_package = after_first_name(name);
    Str package = str_take_part(&in_package, '/'), folder = project_package_folder(project, package);
    if (folder.length) return find_in(project, arena, folder, in_package);
    StrList folders = survey_enclosing_folders(arena, includer->path);
    for (size_t i = 0; i < folders.count; i++)
        if (str_equal_nocase(survey_package_name(arena, folders.items[i]), package))
            return find_in(project, arena, folders.items[i], in_package);
    return STR("");
}

// Outside a project, any folder above the file may be the one that its author drops into Assets, or Assets itself.
static Str find_in_loose_assets(Project *project, Arena *arena, Str name, const Source *includer) {
    StrList folders = survey_enclosing_folders(arena, includer->path);
    Str found = STR("");
    for (size_t i = 0; i < folders.count && !found.length; i++)
        found = find_in(project, arena, folders.items[i], after_first_name(name));
    return found;
}

static Str find_from_root(Project *project, Arena *arena, Str name, const Source *includer) {
    name = path_join(arena, STR(""), name);
    if (str_starts_with(name, "/")) name = after_first_name(name);
    Str found = str_starts_with_nocase(name, "Packages/") ? find_in_package(project, arena, name, includer) : STR("");
    if (found.length) return found;
    if (project->root.length) return find_in(project, arena, project->root, name);
    return str_starts_with_nocase(name, "Assets/") ? find_in_loose_assets(project, arena, name, includer) : found;
}

// A leading slash means the project's root, and never the machine's.
static bool starts_at_root(Str name) {
    return str_starts_with(name, "/") || str_starts_with(name, "\\");
}

static Str find_users_include(Project *project, Arena *arena, Str name, const Source *includer, const Source *shader) {
    bool is_rooted = starts_at_root(name);
    Str found = is_rooted ? STR("") : find_in(project, arena, path_folder(includer->path), name);
    if (!found.length && !is_rooted && shader) found = find_in(project, arena, path_folder(shader->path), name);
    if (!found.length) found = find_from_root(project, arena, name, includer);
    for (size_t i = 0; !found.length && !is_rooted && i < project->options.include_folders.count; i++)
        found = find_in(project, arena, project->options.include_folders.items[i], name);
    return found;
}

static Str find_include(Project *project, Arena *arena, Str name, const Source *includer, const Source *shader) {
    // Penumbra's own text and Unity's mean each other's files, whatever the user has named alike.
    Str unity = project->options.unity_includes;
    bool is_ours = includer->built_in || includer->origin.source ||
                   (unity.length && str_equal(path_join(arena, unity, path_name(includer->path)), includer->path));
    Str found = is_ours ? STR("") : find_users_include(project, arena, name, includer, shader);
    if (found.length || starts_at_root(name)) return found;
    if (unity.length) found = find_in(project, arena, unity, name);
    if (!found.length && includer->built_in) found = find_in(project, arena, path_folder(includer->path), name);
    return found.length ? found : find_in(project, arena, STR(LIBRARY_INCLUDE_FOLDER), name);
}

// A file in a .unitypackage may climb only to another in the same one.
Str project_find_include(Project *project, Arena *arena, Str name, const Source *includer, const Source *shader) {
    Str found = find_include(project, arena, name, includer, shader);
    bool climbs = name.length && memmem(name.data, name.length, "..", 2);
    Str package = climbs ? files_package_of(includer->path) : STR("");
    return package.length && !str_equal(package, files_package_of(found)) ? STR("") : found;
}
