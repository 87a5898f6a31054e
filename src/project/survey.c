// Looks through folders without keeping what it reads: only paths and names come back.
#include "project/survey.h"

#include "base/json.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/path.h"

typedef struct Walk {
    Arena *arena, *scratch;
    Files *files;
    Diags *diags;
    bool (*is_wanted)(Str name);
    Map entered;
    StrList found;
} Walk;

static bool enters(Walk *walk, Str folder, unsigned depth) {
    void **entered = map_slot(walk->scratch, &walk->entered, system_real_path(walk->scratch, folder.data));
    if (*entered) return false;
    *entered = walk;
    const char *refusal = files_refusal(walk->files, folder);
    if (refusal)
        diag_report(walk->diags, DIAG_FOLDER_PASSED_OVER, (Span){0}, "'%s' is passed over: %s", folder.data, refusal);
    else if (depth > LIMIT_NESTING)
        diag_report(walk->diags, DIAG_LIMIT, (Span){0}, "'%s' is nested deeper than the limit of %d folders",
                    folder.data, LIMIT_NESTING);
    return !refusal && depth <= LIMIT_NESTING;
}

static void walk_folder(Walk *walk, Str folder, unsigned depth) {
    if (!enters(walk, folder, depth)) return;
    StrList names = system_list_folder(walk->scratch, folder.data);
    for (size_t i = 0; i < names.count; i++) {
        Str name = names.items[i];
        if (str_starts_with(name, ".") || str_ends_with_nocase(name, ".meta")) continue;
        if (survey_is_unreachable(name)) {
            diag_report(walk->diags, DIAG_NAME_PASSED_OVER, (Span){0},
                        "'%s' in '%s' is passed over: its name holds a backslash", name.data, folder.data);
            continue;
        }
        Str path = path_join(walk->scratch, str_is(folder, ".") ? STR("") : folder, name);
        if (system_file_kind(path.data) == FILE_FOLDER)
            walk_folder(walk, path, depth + 1);
        else if (walk->is_wanted(name))
            PUSH(walk->arena, walk->found, str_copy(walk->arena, path));
    }
}

StrList survey_files(Arena *arena, Files *files, Str folder, bool (*is_wanted)(Str name), Diags *diags) {
    Diags unheard = {.is_unheard = true};
    Walk walk = {arena, arena_create(arena), files, diags ? diags : &unheard, is_wanted};
    walk_folder(&walk, str_copy(walk.scratch, folder), 0);
    arena_destroy(walk.scratch);
    return walk.found;
}

StrList survey_package(Arena *arena, Files *files, Str folder, bool (*is_wanted)(Str name), Diags *diags) {
    StrList paths = {0};
    SourceList sources = files_open_package(files, files_package_of(folder), diags);
    const char *start = str_format(arena, "%.*s/", STR_ARG(folder)).data;
    for (size_t i = 0; i < sources.count; i++)
        if (str_starts_with_nocase(sources.items[i]->path, start) && is_wanted(path_name(sources.items[i]->path)))
            PUSH(arena, paths, sources.items[i]->path);
    return paths;
}

StrList survey_enclosing_folders(Arena *arena, Str path) {
    StrList folders = {0};
    if (str_starts_with(path, LIBRARY_FOLDER)) return folders;
    Str folder = path_join(arena, STR(""), path), last_real = {0};
    if (folder.length && system_file_kind(folder.data) != FILE_FOLDER) folder = str_copy(arena, path_folder(folder));
    // While it ends in a name there is more above it, so the disk need not be asked.
    while (folder.length > path_root_length(folder) && !str_is(path_name(folder), "..")) {
        PUSH(arena, folders, folder);
        folder = str_copy(arena, path_folder(folder));
    }
    for (int climbed = 0; climbed < LIMIT_NESTING; climbed++, folder = path_join(arena, folder, STR(".."))) {
        Str spelling = folder.length ? folder : STR("."), real = system_real_path(arena, spelling.data);
        if (real.length && str_equal(real, last_real)) break;
        last_real = real;
        PUSH(arena, folders, spelling);
    }
    return folders;
}

static bool has_pair(Str text, size_t at, const char pair[2]) {
    return at + 1 < text.length && text.data[at] == pair[0] && text.data[at + 1] == pair[1];
}

// Returns `at` if the comment is never closed.
static size_t skip_block_comment(Str text, size_t at) {
    size_t depth = 0;
    for (size_t i = at; i < text.length; i++) {
        bool opens = has_pair(text, i, "/*");
        if (!opens && !has_pair(text, i, "*/")) continue;
        i++;
        depth += opens ? 1 : -1;
        if (!depth) return i + 1;
    }
    return at;
}

size_t shaderlab_skip_space(Str text, size_t at) {
    for (size_t before = SIZE_MAX; at < text.length && at != before;) {
        before = at;
        char c = text.data[at];
        if (c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1A' || !c) {
            at++;
        } else if (has_pair(text, at, "//")) {
            while (at < text.length && text.data[at] != '\n' && text.data[at] != '\r')
                at++;
        } else if (has_pair(text, at, "/*")) {
            at = skip_block_comment(text, at);
        } else if (c == '\xEF' && str_starts_with(str_slice(text, at, text.length), "\xEF\xBB\xBF")) {
            at += 3;
        }
    }
    return at;
}

Str shaderlab_declared_name(Str text) {
    size_t at = shaderlab_skip_space(text, 0);
    if (!str_starts_with_nocase(str_slice(text, at, text.length), "shader")) return STR("");
    at = shaderlab_skip_space(text, at + strlen("shader"));
    const char *close =
        at < text.length && text.data[at] == '"' ? memchr(text.data + at + 1, '"', text.length - at - 1) : NULL;
    return close ? str_slice(text, at + 1, close - text.data) : STR("");
}

// NULL unless it is a file of sound JSON.
static json_t *read_json(Arena *arena, Str folder, const char *name) {
    Str path = path_join(arena, folder, str_from(name)), bytes;
    if (system_read_file(arena, path.data, &bytes)) return NULL;
    return json_parse(arena, source_create(arena, path, bytes)->text, 0, NULL);
}

Str survey_package_name(Arena *arena, Str folder) {
    return str_from(json_string_value(json_object_get(read_json(arena, folder, "package.json"), "name")));
}

// Those that Packages/manifest.json takes from folders elsewhere.
static void add_manifests_packages(Arena *arena, Str root, PackageList *packages) {
    Str folder = path_join(arena, root, STR("Packages"));
    json_t *dependencies = json_object_get(read_json(arena, folder, "manifest.json"), "dependencies"), *value;
    const char *name;
    json_object_foreach(dependencies, name, value) {
        Str place = str_from(json_string_value(value));
        if (!str_starts_with(place, "file:")) continue;
        place = str_slice(place, strlen("file:"), place.length);
        // Windows would offer the user's credentials to the machine that a share names.
        if (path_root_length(place) > strlen("c:/")) continue;
        PUSH(arena, *packages, (Package){str_from(name), path_join(arena, folder, place)});
    }
}

// A folder with no package.json goes by its own name, less any "@version".
static void add_packages_in(Arena *arena, Str root, const char *place, PackageList *packages) {
    Str folder = path_join(arena, root, str_from(place));
    StrList names = system_list_folder(arena, folder.data);
    for (size_t i = 0; i < names.count; i++) {
        Str path = path_join(arena, folder, names.items[i]);
        if (survey_is_unreachable(names.items[i]) || system_file_kind(path.data) != FILE_FOLDER) continue;
        Str name = survey_package_name(arena, path);
        if (!name.length) name = str_take_part(&names.items[i], '@');
        if (name.length) PUSH(arena, *packages, (Package){name, path});
    }
}

PackageList survey_project_packages(Arena *arena, Str root) {
    PackageList packages = {0};
    add_packages_in(arena, root, "Packages", &packages);
    add_manifests_packages(arena, root, &packages);
    add_packages_in(arena, root, "Library/PackageCache", &packages);
    add_packages_in(arena, root, "Assets", &packages);
    return packages;
}
