// A stranger controls what is inside the input's folder, but nothing above it. So what lies above tells how far the
// input reaches, and the less it tells, the fewer kinds of file may be read there.
#include "project/access.h"

#include "base/path.h"
#include "project/survey.h"

#define SHADER_ENDINGS ".shader", ".compute", ".cginc", ".hlsl", ".hlsli", ".glslinc", ".glsl", ".cg", ".fxh"

enum { CLIMBED_FOLDERS = 4 };

static const char *const shader_endings[] = {SHADER_ENDINGS, NULL};
static const char *const side_file_endings[] = {".bin", ".mtl", NULL};
static const char *const asset_endings[] = {
    SHADER_ENDINGS, ".inc",   ".h",      ".yaml",  ".yml",  ".cs",      ".unitypackage",  ".meta", ".mat",
    ".sbsar",       ".asset", ".prefab", ".unity", ".mesh", ".cubemap", ".renderTexture", ".anim", ".controller",
    ".lighting",    ".png",   ".jpg",    ".jpeg",  ".tga",  ".tif",     ".tiff",          ".psd",  ".exr",
    ".hdr",         ".bmp",   ".gif",    ".fbx",   ".obj",  ".mtl",     ".gltf",          ".ttf",  ".otf",
    ".glb",         ".bin",   NULL};

typedef struct Admission {
    Fence *fence;
    Arena *arena;
} Admission;

static Admission begin(Files *files, Arena *arena) {
    return (Admission){files_fence(files), arena_create(arena)};
}

static Str real_path(const Admission *admission, Str path) {
    return real_destination(admission->arena, path.length ? path : STR("."));
}

// The real path, but that the last name is not followed.
static Str real_entry(const Admission *admission, Str path) {
    path = path_join(admission->arena, STR(""), path);
    Str folder = real_path(admission, path_folder(path)), name = path_name(path);
    if (!name.length || str_is(name, "..")) return real_path(admission, path);
    return folder.length ? path_join(admission->arena, folder, name) : folder;
}

static Str folder_in_variable(const Admission *admission, const char *name) {
    const char *value = system_environment(name);
    return value ? real_path(admission, str_from(value)) : STR("");
}

// The root, a home folder, or one above that.
static bool holds_home(const Admission *admission, Str real) {
    Str homes[] = {folder_in_variable(admission, "HOME"), folder_in_variable(admission, "USERPROFILE")};
    for (size_t i = 0; i < COUNT_OF(homes); i++)
        if (str_equal(homes[i], real) || path_is_under(homes[i], real)) return true;
    return path_root_length(real) == real.length || str_is(real, "/home") || str_is(path_folder(real), "/home");
}

// Whether unrelated things lie together in it.
static bool is_common(const Admission *admission, Str real) {
    return holds_home(admission, real) || str_is(real, "/tmp") || str_is(real, "/var/tmp") ||
           str_equal(real, folder_in_variable(admission, "TMPDIR")) ||
           str_equal(real, folder_in_variable(admission, "TEMP"));
}

static void add_all(const Admission *admission, Str real) {
    fence_add(admission->fence, (Grant){real});
    fence_add(admission->fence, (Grant){real, asset_endings});
}

static void add_surroundings(const Admission *admission, Grant grant) {
    grant.is_shallow = is_common(admission, grant.path);
    fence_add(admission->fence, grant);
}

static bool holds_any(const Admission *admission, Str folder, const char *const *names) {
    while (*names && system_file_kind(path_join(admission->arena, folder, str_from(*names)).data) == FILE_MISSING)
        names++;
    return *names;
}

// One that came as an archive has no .git, but other files show where it starts.
static void add_repository(const Admission *admission, Str real) {
    for (; !is_common(admission, real); real = path_folder(real)) {
        bool is_top = holds_any(admission, real, (const char *[]){".git", ".hg", ".svn", ".plastic", NULL});
        if (is_top ||
            holds_any(admission, real, (const char *[]){".gitignore", ".gitattributes", "package.json", NULL}))
            fence_add(admission->fence, (Grant){real, asset_endings});
        if (is_top) return;
    }
}

static void add_project(const Admission *admission, Str real_root) {
    static const char *const parts[] = {"Assets", "Packages", "ProjectSettings", "Library/PackageCache"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        add_all(admission, path_join(admission->arena, real_root, str_from(parts[i])));
    add_surroundings(admission, (Grant){real_root, asset_endings});
}

static void add_loose_surroundings(const Admission *admission, Str real) {
    Str working = real_path(admission, STR(".")), above = real;
    if (working.length && path_is_under(real, working))
        add_surroundings(admission, (Grant){working, asset_endings, .is_guessed = true});
    for (int i = 0; i < CLIMBED_FOLDERS && !is_common(admission, above); i++) {
        above = path_folder(above);
        add_surroundings(admission, (Grant){above, shader_endings, .is_guessed = true, .has_users_links = true});
    }
    // A piece that was taken out of a project finds its assets as far up as folders have a .meta.
    for (above = real;
         !is_common(admission, above) &&
         system_file_kind(str_format(admission->arena, "%.*s.meta", STR_ARG(above)).data) == FILE_REGULAR;) {
        above = path_folder(above);
        add_surroundings(admission, (Grant){above, asset_endings, .is_guessed = true});
    }
}

static void add_place(const Admission *admission, Str folder) {
    Str real = real_path(admission, folder);
    if (system_file_kind(real.data) != FILE_FOLDER) return;
    if (is_common(admission, real))
        fence_add(admission->fence, (Grant){real, asset_endings, .is_shallow = holds_home(admission, real)});
    else
        add_all(admission, real);
    add_repository(admission, real);
    Str root = project_find_root(admission->arena, folder.length ? folder : STR("."));
    root = root.length ? real_path(admission, root) : root;
    if (root.length) add_project(admission, root);
    if (!root.length || is_common(admission, root)) add_loose_surroundings(admission, real);
}

static void add_entry(const Admission *admission, Str path) {
    add_all(admission, real_entry(admission, path));
}

void access_admit_input(Files *files, Arena *arena, Str path) {
    Admission admission = begin(files, arena);
    path = path_join(admission.arena, STR(""), path);
    if (files_package_of(path).length) path = str_copy(admission.arena, files_package_of(path));
    Str real = real_path(&admission, path);
    if (system_file_kind(real.data) != FILE_FOLDER) {
        add_entry(&admission, path);
        if (!files_package_of(path).length) add_place(&admission, path_folder(path));
    } else {
        fence_add(admission.fence, (Grant){real, asset_endings});
        // The shell's * may have named a stranger's link, so one gives shaders and assets alone.
        if (str_equal(real, real_entry(&admission, path)) || project_find_root(admission.arena, real).length)
            add_place(&admission, path);
    }
    arena_destroy(admission.arena);
}

void access_admit_place(Files *files, Arena *arena, Str folder) {
    Admission admission = begin(files, arena);
    add_place(&admission, folder);
    arena_destroy(admission.arena);
}

void access_admit_asset(Files *files, Arena *arena, Str path) {
    if (!files_fence(files)) return;
    Admission admission = begin(files, arena);
    path = path_join(admission.arena, STR(""), path);
    Str package = files_package_of(path), found = package.length ? package : files_find(files, admission.arena, path);
    if (found.length) {
        add_entry(&admission, found);
        add_entry(&admission, str_format(admission.arena, "%.*s.meta", STR_ARG(found)));
    }
    if (found.length && path_ends_with_any(found, (const char *[]){".gltf", ".glb", ".obj", NULL}))
        fence_add(admission.fence, (Grant){real_path(&admission, path_folder(found)), side_file_endings});
    arena_destroy(admission.arena);
}

void access_admit_entry(Files *files, Arena *arena, Str path) {
    Admission admission = begin(files, arena);
    add_entry(&admission, path);
    arena_destroy(admission.arena);
}

void access_admit_folder(Files *files, Arena *arena, Str folder) {
    Admission admission = begin(files, arena);
    add_all(&admission, real_path(&admission, folder));
    arena_destroy(admission.arena);
}

void access_allow(Files *files, Arena *arena, Str folder) {
    Admission admission = begin(files, arena);
    fence_add(admission.fence, (Grant){real_path(&admission, folder), .gives_hidden = true, .has_users_links = true});
    arena_destroy(admission.arena);
}
