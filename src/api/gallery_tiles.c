// What a gallery shows, in which order, and what each thumbnail is called.
#include "api/gallery.h"

#include "assets/unity_material.h"
#include "base/path.h"
#include "project/survey.h"

#include <stdlib.h>

typedef struct Finder {
    Call *call;
    Str input;
    bool is_one_file;
    Map roots;       // by folder
    Map stem_counts; // by the stem in lower case, as some file systems ignore case
} Finder;

static bool is_drawable(Str name) {
    return path_is_material(name) || str_ends_with_nocase(name, ".shader");
}

static StrList list_drawable(Finder *finder) {
    Call *call = finder->call;
    Str input = finder->input;
    FileKind kind = system_file_kind(input.data);
    if (kind == FILE_FOLDER) return survey_files(call->arena, input, is_drawable);
    finder->is_one_file = is_drawable(input);
    if (files_package_of(input).length && !finder->is_one_file)
        return survey_package(call->arena, call->context->files, input, is_drawable, &call->diags);
    StrList paths = {0};
    if (!files_find(call->context->files, call->arena, input).length)
        diag_report(&call->diags, DIAG_CANNOT_READ, (Span){0}, "cannot read '%s': there is no such file or folder",
                    input.data);
    else if (finder->is_one_file)
        PUSH(call->arena, paths, input);
    else
        diag_report(&call->diags, DIAG_BAD_ARGUMENT, (Span){0}, "'%s' is neither a folder nor a .unitypackage",
                    input.data);
    return paths;
}

// Empty outside a project.
static Str root_of(Finder *finder, Str path) {
    Arena *arena = finder->call->arena;
    void **root = map_slot(arena, &finder->roots, path_folder(path));
    if (!*root) {
        Arena *scratch = arena_create(arena);
        Str found = str_copy(arena, project_find_root(scratch, path));
        *root = arena_copy(arena, &found, 1, sizeof found);
        arena_destroy(scratch);
    }
    return *(Str *)*root;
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
static Str name_thumbnail(Finder *finder, Str path) {
    enum { LONGEST_STEM = 60 };
    Arena *arena = finder->call->arena;
    Str name = path_name(path);
    size_t length = MIN(path_stem(name).length, LONGEST_STEM);
    char stem[LONGEST_STEM + 1] = "_";
    for (size_t i = 0; i < length; i++) {
        char lower = ascii_lower(name.data[i]);
        bool is_plain = (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9') || (lower == '-' && i);
        stem[i] = is_plain ? name.data[i] : '_';
    }
    void **slot = map_slot(arena, &finder->stem_counts, str_lower(arena, str_from(stem)));
    if (!*slot) *slot = NEW(arena, size_t);
    size_t number = ++*(size_t *)*slot;
    return number == 1 ? str_format(arena, "thumbnails/%s.png", stem)
                       : str_format(arena, "thumbnails/%s.%zu.png", stem, number);
}

static int by_label(const void *a, const void *b) {
    const char *first = (*(Tile *const *)a)->label.data, *second = (*(Tile *const *)b)->label.data;
    for (size_t i = 0; first[i] || second[i]; i++) {
        int difference = (unsigned char)ascii_lower(first[i]) - (unsigned char)ascii_lower(second[i]);
        if (difference) return difference;
    }
    return strcmp(first, second);
}

static void add_tiles(Finder *finder, StrList paths, bool of_materials, TileList *tiles) {
    Arena *arena = finder->call->arena;
    for (size_t i = 0; i < paths.count; i++) {
        Str path = paths.items[i];
        if (path_is_material(path) != of_materials) continue;
        Str root = root_of(finder, path);
        if (is_in_unnamed_library(finder, root, path)) continue;
        Tile *tile = NEW(arena, Tile);
        tile->path = path;
        tile->label = label_of(finder, path);
        tile->project = root.length ? root : finder->input;
        PUSH(arena, *tiles, tile);
    }
}

TileList tiles_find(Call *call, Str input, bool with_shaders) {
    Finder finder = {call, input};
    TileList tiles = {0};
    StrList paths = list_drawable(&finder);
    if (call->diags.error_count) return tiles;
    add_tiles(&finder, paths, true, &tiles);
    if (with_shaders || !tiles.count) add_tiles(&finder, paths, false, &tiles);
    if (tiles.count)
        qsort(tiles.items, tiles.count, sizeof *tiles.items, by_label);
    else
        diag_report(&call->diags, DIAG_BAD_ARGUMENT, (Span){0}, "there is no .mat or .shader file in '%s'", input.data);
    for (size_t i = 0; i < tiles.count; i++)
        tiles.items[i]->thumbnail = name_thumbnail(&finder, tiles.items[i]->path);
    return tiles;
}
