// Finds the files that are to be drawn, sorts them, and names their pictures.
#include "api/studio.h"

#include "base/path.h"
#include "project/survey.h"

#include <stdlib.h>

typedef struct Finder {
    Call *call;
    Str input;
    bool (*is_wanted)(Str name);
    const char *wanted_words;
    bool is_one_file;
} Finder;

static StrList list_wanted(Finder *finder) {
    Call *call = finder->call;
    Str input = finder->input;
    admit_input(call, input);
    FileKind kind = system_file_kind(input.data);
    if (kind == FILE_FOLDER)
        return survey_files(call->arena, call->context->files, input, finder->is_wanted, &call->diags);
    finder->is_one_file = finder->is_wanted(input);
    if (files_package_of(input).length && !finder->is_one_file)
        return survey_package(call->arena, call->context->files, input, finder->is_wanted, &call->diags);
    StrList paths = {0};
    if (!files_find(call->context->files, call->arena, input).length)
        diag_report(&call->diags, DIAG_CANNOT_READ, (Span){0}, "cannot read '%s': there is no such file or folder",
                    input.data);
    else if (finder->is_one_file)
        PUSH(call->arena, paths, input);
    else
        diag_report(&call->diags, DIAG_BAD_ARGUMENT, (Span){0}, "'%s' is neither a folder nor %s", input.data,
                    finder->wanted_words);
    return paths;
}

// A project's Library holds Unity's copies of packages, which only a user who names it wants to see.
static bool is_in_unnamed_library(const Finder *finder, Str root, Str path) {
    Str library = str_format(finder->call->arena, "%s/", path_join(finder->call->arena, root, STR("Library")).data);
    return root.length && str_starts_with(path, library.data) && finder->input.length + 1 < library.length;
}

static Str label_of(const Finder *finder, Str path) {
    if (finder->is_one_file) return path_name(path);
    if (!str_starts_with_nocase(path, finder->input.data) || str_is(finder->input, ".")) return path;
    Str rest = str_slice(path, finder->input.length, path.length);
    return str_slice(rest, str_starts_with(rest, "/"), rest.length);
}

// A stranger's file name gives only its plain letters. No stem holds a dot, so the names cannot collide.
static Str unique_stem(Arena *arena, Map *counts, Str path) {
    enum { LONGEST_STEM = 60 };
    Str stem = path_plain_name(arena, path_stem(path), LONGEST_STEM);
    if (!stem.length) stem = STR("_");
    // Some file systems ignore case.
    void **slot = map_slot(arena, counts, str_lower(arena, stem));
    if (!*slot) *slot = NEW(arena, size_t);
    size_t number = ++*(size_t *)*slot;
    return number == 1 ? stem : str_format(arena, "%s.%zu", stem.data, number);
}

static int by_label(const void *a, const void *b) {
    const char *first = (*(Tile *const *)a)->label.data, *second = (*(Tile *const *)b)->label.data;
    for (size_t i = 0; first[i] || second[i]; i++) {
        int difference = (unsigned char)ascii_lower(first[i]) - (unsigned char)ascii_lower(second[i]);
        if (difference) return difference;
    }
    return strcmp(first, second);
}

TileList tiles_find(Call *call, Str input, bool (*is_wanted)(Str name), const char *wanted_words) {
    Finder finder = {call, input, is_wanted, wanted_words};
    TileList tiles = {0};
    Map roots = {0};
    StrList paths = list_wanted(&finder);
    for (size_t i = 0; i < paths.count && !call->diags.error_count; i++) {
        Str path = paths.items[i], root = project_find_root_of_file(call->arena, &roots, path);
        if (is_in_unnamed_library(&finder, root, path)) continue;
        Tile *tile = *PUSH(call->arena, tiles, NEW(call->arena, Tile));
        tile->path = path;
        tile->label = label_of(&finder, path);
        Arena *scratch = arena_create(call->arena);
        tile->project = project_has_set_aside(scratch, root, path) ? path : root;
        arena_destroy(scratch);
    }
    if (tiles.count) qsort(tiles.items, tiles.count, sizeof *tiles.items, by_label);
    return tiles;
}

void tiles_number(Arena *arena, TileList tiles) {
    Map stem_counts = {0};
    for (size_t i = 0; i < tiles.count; i++) {
        tiles.items[i]->number = i;
        tiles.items[i]->file_stem = unique_stem(arena, &stem_counts, tiles.items[i]->path);
    }
}
