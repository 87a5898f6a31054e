// What is tested, with which settings, and where each reference is. Both are looked for from a file's folder upwards,
// so the answer does not depend on which folder the user named.
#include "api/test.h"

#include "assets/scene_file.h"
#include "assets/unity_material.h"
#include "assets/unity_scene.h"
#include "base/limits.h"
#include "base/path.h"
#include "project/access.h"
#include "project/survey.h"

typedef struct Folder {
    Str path;                   // empty for the working folder
    Str name;                   // in its parent
    const struct Folder *above; // NULL at the top of a repository or of the disk
    SettingsFile settings;
    bool has_references;
    Str loose_projects[2]; // its first material outside any project, without a .meta and with one
} Folder;

typedef struct Plan {
    Call *call;
    const pn_test_desc *desc;
    Matrix matrix;
    Map folders;    // by path
    Str top;        // the input, or its folder
    Map references; // the paths that belong to a test
    TileList tiles;
} Plan;

static const char *openable(Str folder) {
    return folder.length ? folder.data : ".";
}

static Folder *folder_at(Plan *plan, Str path) {
    Arena *arena = plan->call->arena;
    Folder *folder = map_get(&plan->folders, path);
    if (folder) return folder;
    path = str_copy(arena, path);
    folder = NEW(arena, Folder);
    map_set(arena, &plan->folders, path, folder);
    Str real = system_real_path(arena, openable(path)), name = path_name(path);
    Str references = path_join(arena, path, STR(REFERENCES_FOLDER));
    access_admit_entry(plan->call->context->files, arena, references);
    *folder = (Folder){path, !name.length || str_is(name, "..") ? path_name(real) : name,
                       .settings = test_settings_read(plan->call, path),
                       .has_references = system_file_kind(references.data) == FILE_FOLDER};
    if (folder->name.length && system_file_kind(path_join(arena, path, STR(".git")).data) == FILE_MISSING)
        folder->above = folder_at(plan, path_join(arena, path, STR("..")));
    return folder;
}

// The path from `outer` to what `name` is in `folder`.
static Str path_from(Arena *arena, const Folder *outer, const Folder *folder, Str name) {
    for (; folder && folder != outer; folder = folder->above)
        name = str_format(arena, "%.*s/%.*s", STR_ARG(folder->name), STR_ARG(name));
    return str_copy(arena, name);
}

// With no ending yet. `label` is the path from the input.
static Str reference_of(const Plan *plan, const Folder *folder, Str name, Str label) {
    Arena *arena = plan->call->arena;
    if (plan->desc->references) return path_join(arena, str_from(plan->desc->references), label);
    const Folder *home = folder;
    while (home && !home->has_references)
        home = home->above;
    Str references = path_join(arena, home ? home->path : plan->top, STR(REFERENCES_FOLDER));
    return path_join(arena, references, home ? path_from(arena, home, folder, name) : label);
}

// The nearest folder has the last word.
static void gather_settings(const Plan *plan, const Folder *outer, const Folder *folder, Str name,
                            TestSettings *settings) {
    if (outer->above) gather_settings(plan, outer->above, folder, name, settings);
    if (outer->settings.root)
        test_settings_apply(plan->call, &outer->settings, path_from(plan->call->arena, outer, folder, name), settings);
}

static bool is_yaml(Str name) {
    return path_ends_with_any(name, (const char *[]){".yaml", ".yml", NULL});
}

static bool is_shader(Str name) {
    return str_ends_with_nocase(name, ".shader");
}

static bool is_candidate(Str name) {
    return path_is_material(name) || path_is_unity_scene(name) || is_shader(name) ||
           (is_yaml(name) && !str_is_nocase(path_name(name), SETTINGS_FILE));
}

static const TestSettings *settings_of(const Plan *plan, const Folder *folder, Str name) {
    const pn_test_desc *desc = plan->desc;
    TestSettings *settings = NEW(plan->call->arena, TestSettings);
    *settings = test_settings_default();
    gather_settings(plan, folder, folder, name, settings);
    if (desc->load.width) settings->load.width = desc->load.width;
    if (desc->load.height) settings->load.height = desc->load.height;
    if (desc->load.mesh) settings->load.mesh = desc->load.mesh;
    settings->load.preset = desc->load.preset;
    if (!path_is_material(name) && !is_shader(name))
        settings->load = (pn_load_desc){.width = settings->load.width, .height = settings->load.height};
    settings->load.run_scripts = desc->load.run_scripts;
    if (plan->matrix.count) settings->matrix = plan->matrix;
    if (desc->frames) settings->frames = desc->frames;
    if (desc->tolerance) settings->tolerance = *desc->tolerance;
    if (desc->max_differing) settings->max_differing = *desc->max_differing;
    return settings;
}

// 0 after a diagnostic.
static size_t count_pictures(Call *call, const TestSettings *settings, Str path) {
    size_t count = MAX(settings->times.count, 1);
    for (size_t i = 0; i < settings->matrix.count && count <= LIMIT_TEST_PICTURES; i++)
        count *= settings->matrix.items[i].count;
    if (count <= LIMIT_TEST_PICTURES) return count;
    diag_report(&call->diags, DIAG_LIMIT, (Span){source_create(call->arena, path, STR(""))},
                "its keywords and times make more than the limit of %d pictures", LIMIT_TEST_PICTURES);
    return 0;
}

// Such as "@FOG+RIM,t=0.5", or empty.
static Str suffix_of(Arena *arena, const TestCase *test) {
    enum { LONGEST = 100 }; // as a file's name has at most 255 bytes
    Text text = {.arena = arena};
    for (size_t i = 0; i < test->keywords.count; i++)
        text_printf(&text, "%c%s", i ? '+' : '@', test->keywords.items[i].data);
    if (test->time)
        text_printf(&text, "%ct=%s", test->keywords.count ? ',' : '@', str_from_float(arena, (float)*test->time).data);
    Str suffix = text_str(&text);
    if (suffix.length <= LONGEST) return suffix;
    return str_format(arena, "%.*s~%016llx", LONGEST, suffix.data,
                      (unsigned long long)hash_bytes(suffix.data, suffix.length));
}

static TestCase *make_case(Arena *arena, const Tile *file, const TestSettings *settings, Str reference, size_t index) {
    TestCase *test = NEW(arena, TestCase);
    test->settings = settings;
    if (settings->times.count) {
        test->time = &settings->times.items[index % settings->times.count];
        index /= settings->times.count;
    }
    for (size_t i = 0; i < settings->matrix.count; index /= settings->matrix.items[i++].count) {
        Str keyword = settings->matrix.items[i].items[index % settings->matrix.items[i].count];
        if (!str_is(keyword, NO_KEYWORD)) PUSH(arena, test->keywords, keyword);
    }
    Str suffix = suffix_of(arena, test);
    test->reference = str_format(arena, "%s%.*s.png", reference.data, STR_ARG(suffix));
    test->tile.path = file->path;
    test->tile.label = str_format(arena, "%.*s%.*s", STR_ARG(file->label), STR_ARG(suffix));
    test->tile.project = file->project;
    test->tile.details = test;
    return test;
}

// Materials share a studio's assets. Outside a project, only those do for which `render` would search the same files.
static Str project_of(Arena *arena, Folder *folder, const Tile *file) {
    if (!path_is_material(file->path)) return STR("");
    if (file->project.length) return file->project;
    Str *first =
        &folder->loose_projects[system_file_kind(str_format(arena, "%s.meta", file->path.data).data) == FILE_REGULAR];
    if (!first->length) *first = file->path;
    return *first;
}

static bool is_scene_or_material(Call *call, Str path) {
    if (!is_yaml(path)) return path_is_material(path) || str_ends_with_nocase(path, ".unity");
    Arena *scratch = arena_create(call->arena);
    const Source *source = files_read(files_create_over(scratch, call->context->files), path, NULL);
    bool is_scene = source && scene_file_is_likely(scratch, source);
    arena_destroy(scratch);
    return is_scene;
}

// Any other file is tested once it has a reference, or a settings file names it.
static void add_file(Plan *plan, Tile *file, bool is_wanted, bool is_the_input) {
    Arena *arena = plan->call->arena;
    Folder *folder = folder_at(plan, path_folder(file->path));
    Str name = path_name(file->path), reference = reference_of(plan, folder, name, file->label);
    const TestSettings *settings = settings_of(plan, folder, name);
    if (settings->is_excluded && !is_the_input) return;
    file->project = project_of(arena, folder, file);
    is_wanted |= is_the_input || settings->is_named;
    size_t first = plan->tiles.count, count = count_pictures(plan->call, settings, file->path);
    for (size_t i = 0; i < count; i++) {
        TestCase *test = make_case(arena, file, settings, reference, i);
        PUSH(arena, plan->tiles, &test->tile);
        map_set(arena, &plan->references, test->reference, test);
        is_wanted = is_wanted || system_file_kind(test->reference.data) != FILE_MISSING;
    }
    if (!is_wanted) plan->tiles.count = first;
}

static void add_files(Plan *plan, TileList files, Str input) {
    bool *is_usual = NEW_ARRAY(plan->call->arena, bool, files.count), has_usual = false;
    for (size_t i = 0; i < files.count; i++)
        has_usual |= is_usual[i] = is_scene_or_material(plan->call, files.items[i]->path);
    bool wants_shaders = plan->desc->with_shaders || !has_usual;
    for (size_t i = 0; i < files.count && !plan->call->diags.error_count; i++) {
        Str path = files.items[i]->path;
        add_file(plan, files.items[i], is_usual[i] || (wants_shaders && is_shader(path)), str_equal(path, input));
    }
}

static bool is_png(Str name) {
    return str_ends_with_nocase(name, ".png");
}

// Of the pictures under `folder` whose paths hold `part`.
static void report_stale_in(Plan *plan, Str folder, const char *part) {
    Call *call = plan->call;
    StrList paths = survey_files(call->arena, call->context->files, str_from(openable(str_copy(call->arena, folder))),
                                 is_png, NULL);
    for (size_t i = 0; i < paths.count; i++) {
        Str path = paths.items[i];
        if (!strstr(path.data, part) || map_get(&plan->references, path)) continue;
        map_set(call->arena, &plan->references, path, plan);
        diag_report(&call->diags, DIAG_STALE_REFERENCE, (Span){source_create(call->arena, path, STR(""))},
                    "no test has this reference; delete it if its file, keywords or time are gone");
    }
}

static void report_stale(Plan *plan, Str input, bool is_folder) {
    Str name = is_folder ? STR("") : path_name(input), own = reference_of(plan, folder_at(plan, plan->top), name, name);
    if (!is_folder) {
        report_stale_in(plan, path_folder(own), str_format(plan->call->arena, "%s@", own.data).data);
        return;
    }
    report_stale_in(plan, own, "");
    if (!plan->desc->references) report_stale_in(plan, input, "/" REFERENCES_FOLDER "/");
}

TileList tests_plan(Call *call, Str input, const pn_test_desc *desc) {
    Plan plan = {call, desc, test_matrix_of(call, desc)};
    if (!call_require(call, !files_package_of(input).length, "a .unitypackage has no place for references; unpack it"))
        return plan.tiles;
    TileList files = tiles_find(call, input, is_candidate, "a scene, a material, a prefab or a shader");
    if (call->diags.error_count) return plan.tiles;
    bool is_folder = system_file_kind(input.data) == FILE_FOLDER;
    plan.top = !is_folder ? path_folder(input) : str_is(input, ".") ? STR("") : input;
    add_files(&plan, files, input);
    if (call->diags.error_count) return (TileList){0};
    if (!plan.tiles.count)
        diag_report(&call->diags, DIAG_NOTHING_TO_TEST, (Span){0},
                    "there is no scene, material or shader to test in '%s'", input.data);
    if (!desc->shard.index) report_stale(&plan, input, is_folder);
    return plan.tiles;
}
