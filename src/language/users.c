// Finds the shaders that use a file, by following every #include and UsePass of the shaders around it.
#include "base/path.h"
#include "language/outline.h"
#include "project/survey.h"
#include "shaderlab/check.h"

typedef struct Search {
    Snapshot *snapshot;
    const Source *wanted;
    size_t most;
    Map tried; // shaders, by path
    SourceList users;
} Search;

static const SourceList *links_of(Snapshot *snapshot, const Source *source, const Source *shader) {
    SourceList *links = map_get(&snapshot->links, source->path);
    if (links) return links;
    links = NEW(snapshot->arena, SourceList);
    *links = snapshot_used_shaders(snapshot, source);
    Arena *scratch = arena_create(snapshot->arena);
    LexemeList lexemes = lex_bytes(scratch, source->text, 0, source->text.length);
    for (const Lexeme *at = lexemes.items; at + 2 < &LAST(lexemes); at++) {
        if (at->kind != '#' || at[2].kind != TOKEN_STRING || !str_starts_with(lexeme_text(source, at + 1), "include"))
            continue;
        Str name = str_slice(lexeme_text(source, at + 2), 1, at[2].length - 1);
        Str path = project_find_include(snapshot->compiler->project, scratch, name, source, shader);
        if (path.length) sources_add(snapshot->arena, links, files_read(snapshot->files, path, NULL));
    }
    arena_destroy(scratch);
    map_set(snapshot->arena, &snapshot->links, source->path, links);
    return links;
}

static bool leads_to_wanted(const Search *search, const Source *shader) {
    SourceList reached = {0};
    sources_add(search->snapshot->arena, &reached, shader);
    for (size_t i = 0; i < reached.count; i++) {
        const SourceList *links = links_of(search->snapshot, reached.items[i], shader);
        for (size_t k = 0; k < links->count; k++) {
            if (links->items[k] == search->wanted) return true;
            if (!links->items[k]->built_in) sources_add(search->snapshot->arena, &reached, links->items[k]);
        }
    }
    return false;
}

static void try_file(Search *search, Str path) {
    if (search->users.count == search->most || map_get(&search->tried, path)) return;
    map_set(search->snapshot->arena, &search->tried, path, search);
    const Source *shader = files_read(search->snapshot->files, path, NULL);
    if (shader && source_stands_alone(shader) && leads_to_wanted(search, shader))
        sources_add(search->snapshot->arena, &search->users, shader);
}

static void try_folder(Search *search, Str folder, bool is_deep) {
    Arena *arena = search->snapshot->arena;
    if (search->users.count == search->most) return;
    StrList names = system_list_folder(arena, str_copy(arena, folder).data);
    for (size_t i = 0; i < names.count; i++)
        if (is_checkable(names.items[i])) try_file(search, path_join(arena, folder, names.items[i]));
    StrList below =
        is_deep && search->users.count < search->most ? survey_files(arena, folder, is_checkable) : (StrList){0};
    for (size_t i = 0; i < below.count; i++)
        try_file(search, below.items[i]);
}

static bool is_in_workspace(const Snapshot *snapshot, Str folder) {
    for (size_t i = 0; i < snapshot->folders.count; i++)
        if (str_equal(folder, snapshot->folders.items[i]) || path_is_under(folder, snapshot->folders.items[i]))
            return true;
    return false;
}

// A loose file may lie in a home folder, so outside the workspace and the project no folder is searched in depth.
SourceList snapshot_users(Snapshot *snapshot, const Source *source, size_t most) {
    enum { LOOSE_LEVELS = 3 };
    Search search = {snapshot, source, most};
    for (size_t i = 0; i < snapshot->buffers.count; i++)
        try_file(&search, snapshot->buffers.items[i]->path);
    Str root = project_root(snapshot->compiler->project);
    StrList folders = survey_enclosing_folders(snapshot->arena, source->path);
    for (size_t i = 0; i < folders.count; i++) {
        Str folder = folders.items[i];
        bool is_deep = root.length ? path_is_under(folder, root) : is_in_workspace(snapshot, folder);
        if (!is_deep && i >= LOOSE_LEVELS) break;
        try_folder(&search, folder, is_deep);
    }
    if (root.length) try_folder(&search, path_join(snapshot->arena, root, STR("Assets")), true);
    return search.users;
}
