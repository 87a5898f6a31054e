// Reads penumbra-test.yaml, and keyword matrices from there or from the caller. A file is read whole once, for its
// faults, and then each tested file takes the mappings that concern it.
#include "api/test.h"

#include "base/limits.h"
#include "base/path.h"
#include "project/access.h"

#include <fnmatch.h>
#include <stdlib.h>

#define WILDCARDS "*?["

// Enough for the rounding in which devices differ; docs/testing.md has the measurements.
enum { DEFAULT_TOLERANCE = 4 };
#define DEFAULT_MAX_DIFFERING 0.05

TestSettings test_settings_default(void) {
    return (TestSettings){.frames = 1, .tolerance = DEFAULT_TOLERANCE, .max_differing = DEFAULT_MAX_DIFFERING};
}

typedef struct MatrixReader {
    Call *call;
    DiagCode code;
    Matrix matrix;
    Map seen;
    bool row_has_none;
} MatrixReader;

static void start_row(MatrixReader *reader) {
    PUSH(reader->call->arena, reader->matrix, (StrList){0});
    reader->row_has_none = false;
}

// Keywords become parts of file names, and no two pictures may have one name.
static void add_keyword(MatrixReader *reader, Str word, Span span) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    Call *call = reader->call;
    Str keyword = str_copy(call->arena, word);
    bool is_none = str_is(keyword, NO_KEYWORD);
    if (!keyword.length || strspn(keyword.data, letters) != keyword.length)
        diag_report(&call->diags, reader->code, span, "'%s' is no keyword; write '_' for none", keyword.data);
    else if (is_none ? reader->row_has_none : map_get(&reader->seen, keyword) != NULL)
        diag_report(&call->diags, reader->code, span, "the matrix has '%s' twice", keyword.data);
    reader->row_has_none |= is_none;
    map_set(call->arena, &reader->seen, keyword, call);
    PUSH(call->arena, LAST(reader->matrix), keyword);
}

// A lone keyword is tried off and on.
static void end_row(MatrixReader *reader) {
    if (LAST(reader->matrix).count == 1 && !reader->row_has_none) add_keyword(reader, STR(NO_KEYWORD), (Span){0});
}

Matrix test_matrix_of(Call *call, const pn_test_desc *desc) {
    MatrixReader reader = {call, DIAG_BAD_ARGUMENT};
    for (size_t i = 0; i < desc->matrix_count; i++) {
        Str rest = str_from(desc->matrix ? desc->matrix[i] : NULL);
        start_row(&reader);
        do
            add_keyword(&reader, str_trim(str_take_part(&rest, ',')), (Span){0});
        while (rest.length);
        end_row(&reader);
    }
    return reader.matrix;
}

static Matrix read_matrix(Call *call, const YamlNode *rows) {
    MatrixReader reader = {call, DIAG_BAD_VALUE};
    for (size_t i = 0; i < rows->count; i++) {
        const YamlNode *row = &rows->items[i];
        bool is_list = row->kind == YAML_LIST && row->count;
        start_row(&reader);
        for (size_t k = 0; k < (is_list ? row->count : 1); k++) {
            const YamlNode *word = is_list ? &row->items[k] : row;
            if (yaml_expect(&call->diags, word, YAML_TEXT, "a keyword"))
                add_keyword(&reader, yaml_text(word), word->span);
        }
        end_row(&reader);
    }
    return reader.matrix;
}

static void read_times(Call *call, const YamlNode *list, TestSettings *settings) {
    if (!yaml_expect(&call->diags, list, YAML_LIST, "a list of seconds")) return;
    settings->times.count = settings->times.room = 0;
    Map seen = {0};
    for (size_t i = 0; i < list->count; i++) {
        double time;
        if (!yaml_read_double(&call->diags, &list->items[i], &time)) continue;
        void **known = map_slot(call->arena, &seen, str_from_float(call->arena, (float)time));
        if (*known) yaml_report(&call->diags, DIAG_BAD_VALUE, list->items[i].span, "the list has this time twice");
        *known = call;
        PUSH(call->arena, settings->times, time);
    }
}

static void read_tolerances(Diags *diags, const YamlNode *map, TestSettings *settings) {
    int tolerance;
    if (yaml_read_integer(diags, yaml_find(map, "tolerance"), 0, UINT8_MAX, &tolerance))
        settings->tolerance = tolerance;
    const YamlNode *share = yaml_find(map, "maxDiffering");
    if (yaml_read_double(diags, share, &settings->max_differing) &&
        !(settings->max_differing >= 0 && settings->max_differing <= 100))
        yaml_report(diags, DIAG_BAD_VALUE, share->span, "'maxDiffering' is a percentage, from 0 to 100");
}

static void read_settings(Call *call, Str folder, const YamlNode *map, TestSettings *settings) {
    Diags *diags = &call->diags;
    yaml_read_size(diags, yaml_find(map, "size"), &settings->load.width, &settings->load.height);
    const YamlNode *mesh = yaml_find(map, "mesh"), *matrix = yaml_find(map, "matrix");
    if (yaml_expect(diags, mesh, YAML_TEXT, "a primitive's name or a model's path")) {
        Str name = str_copy(call->arena, yaml_text(mesh));
        settings->load.mesh = (strchr(name.data, '.') ? path_join(call->arena, folder, name) : name).data;
    }
    if (yaml_expect(diags, matrix, YAML_LIST, "a list of keywords, or of lists of them"))
        settings->matrix = read_matrix(call, matrix);
    read_times(call, yaml_find(map, "times"), settings);
    int frames;
    if (yaml_read_integer(diags, yaml_find(map, "frames"), 1, LIMIT_TEST_FRAMES, &frames)) settings->frames = frames;
    read_tolerances(diags, map, settings);
    const YamlNode *of_vulkan = yaml_find(map, "vulkan");
    if (yaml_check_keys(diags, of_vulkan, (const char *[]){"tolerance", "maxDiffering", NULL}))
        read_tolerances(diags, of_vulkan,
                        call->context->device_kind == PN_DEVICE_VULKAN ? settings : &(TestSettings){0});
}

static void check_files(Call *call, Str folder, const YamlNode *files, const char *const *keys) {
    if (!yaml_expect(&call->diags, files, YAML_MAP, "a mapping of paths to settings")) return;
    for (size_t i = 0; i < files->count; i++) {
        const YamlNode *pattern = &files->items[2 * i], *map = pattern + 1;
        Str name = str_copy(call->arena, yaml_text(pattern));
        if (!strpbrk(name.data, WILDCARDS) &&
            system_file_kind(path_join(call->arena, folder, name).data) == FILE_MISSING)
            yaml_report(&call->diags, DIAG_BAD_VALUE, pattern->span, "there is no file or folder '%s'", name.data);
        if (map->kind != YAML_NOTHING && yaml_check_keys(&call->diags, map, keys))
            read_settings(call, folder, map, &(TestSettings){0});
    }
}

static void add_rule(Arena *arena, SettingsFile *file, PathRule rule) {
    rule.pattern = path_join(arena, STR(""), yaml_text(rule.written));
    PathRules *rules = &file->patterns;
    if (!strpbrk(rule.pattern.data, WILDCARDS)) {
        void **slot = map_slot(arena, &file->rules_by_path, rule.pattern);
        if (!*slot) *slot = NEW(arena, PathRules);
        rules = *slot;
    }
    PUSH(arena, *rules, arena_copy(arena, &rule, 1, sizeof rule));
}

static SettingsFile with_rules(Arena *arena, SettingsFile file) {
    const YamlNode *files = yaml_find(file.root, "files"), *excluded = yaml_find(file.root, "exclude");
    for (size_t i = 0; files && i < files->count; i++)
        add_rule(arena, &file, (PathRule){.written = &files->items[2 * i], &files->items[2 * i + 1], i});
    for (size_t i = 0; excluded && i < excluded->count; i++)
        add_rule(arena, &file, (PathRule){.written = &excluded->items[i]});
    return file;
}

SettingsFile test_settings_read(Call *call, Str folder) {
    static const char *const keys[] = {"files",  "exclude",   "size",         "mesh",   "matrix", "times",
                                       "frames", "tolerance", "maxDiffering", "vulkan", NULL};
    const char *const *keys_of_a_file = keys + 2, *cause;
    Diags *diags = &call->diags;
    Str path = path_join(call->arena, folder, STR(SETTINGS_FILE));
    if (system_file_kind(path.data) == FILE_MISSING) return (SettingsFile){0};
    size_t errors_before = diags->error_count;
    access_admit_entry(call->context->files, call->arena, path);
    const Source *source = files_read(call->context->files, path, &cause);
    if (!source) diag_report(diags, DIAG_CANNOT_READ, (Span){0}, "cannot read '%s': %s", path.data, cause);
    const YamlNode *root = source ? yaml_tree_parse(call->arena, source, diags) : NULL;
    if (!root || root->kind == YAML_NOTHING || !yaml_check_keys(diags, root, keys)) return (SettingsFile){0};
    read_settings(call, folder, root, &(TestSettings){0});
    check_files(call, folder, yaml_find(root, "files"), keys_of_a_file);
    const YamlNode *excluded = yaml_find(root, "exclude");
    if (yaml_expect(diags, excluded, YAML_LIST, "a list of paths"))
        for (size_t i = 0; i < excluded->count; i++)
            yaml_expect(diags, &excluded->items[i], YAML_TEXT, "a path");
    return diags->error_count == errors_before ? with_rules(call->arena, (SettingsFile){folder, root})
                                               : (SettingsFile){0};
}

static int by_number(const void *a, const void *b) {
    size_t first = (*(const PathRule *const *)a)->number, second = (*(const PathRule *const *)b)->number;
    return (first > second) - (first < second);
}

// A rule that names a folder holds for all that is under it.
static PathRules rules_for(Arena *arena, const SettingsFile *file, Str relative) {
    PathRules found = {0};
    for (Str path = relative; path.length; path = path_folder(path)) {
        const PathRules *rules = map_get(&file->rules_by_path, path);
        for (size_t i = 0; rules && i < rules->count; i++)
            PUSH(arena, found, rules->items[i]);
    }
    for (size_t i = 0; i < file->patterns.count; i++) {
        Str pattern = file->patterns.items[i]->pattern;
        if (str_equal(pattern, relative) || path_is_under(relative, pattern) ||
            !fnmatch(pattern.data, relative.data, FNM_LEADING_DIR))
            PUSH(arena, found, file->patterns.items[i]);
    }
    if (found.count) qsort(found.items, found.count, sizeof *found.items, by_number);
    return found;
}

void test_settings_apply(Call *call, const SettingsFile *file, Str relative, TestSettings *settings) {
    read_settings(call, file->folder, file->root, settings);
    PathRules rules = rules_for(call->arena, file, relative);
    for (size_t i = 0; i < rules.count; i++) {
        const PathRule *rule = rules.items[i];
        settings->is_excluded |= !rule->settings;
        if (!rule->settings) continue;
        read_settings(call, file->folder, rule->settings, settings);
        settings->is_named |= str_ends_with_nocase(yaml_text(rule->written), strrchr(relative.data, '.'));
    }
}
