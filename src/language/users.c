// Finds the shaders that use a file, by following every #include and UsePass of the shaders around it.
#include "base/path.h"
#include "hlsl/lexer.h"
#include "language/workspace.h"
#include "project/survey.h"
#include "shaderlab/check.h"

typedef struct Search {
    Snapshot *snapshot;
    Map wanted; // by path
    size_t most;
    Map tried; // shaders, by path
    SourceList users;
} Search;

// The rest of the next line that has `word`, from the quote after it; false if there is no such line.
static bool take_quoted_after(Str *rest, const char *word, Str *quoted) {
    const char *at = memmem(rest->data, rest->length, word, strlen(word));
    if (!at) return false;
    *rest = str_slice(*rest, at + strlen(word) - rest->data, rest->length);
    size_t open = strcspn(rest->data, "\"<\r\n");
    bool has_quote = rest->data[open] == '"' || rest->data[open] == '<';
    *quoted = has_quote ? (Str){rest->data + open + 1, strcspn(rest->data + open + 1, "\">\r\n")} : STR("");
    return true;
}

// A '#' stands shortly before it on its line.
static bool is_in_directive(Str text, const char *name) {
    enum { LONGEST_LEAD = 128 };
    for (const char *at = name; at > text.data && name - at < LONGEST_LEAD && !is_line_end(at[-1]); at--)
        if (at[-1] == '#') return true;
    return false;
}

// A project can hold a hundred megabytes of shaders, so they are searched and not lexed. A link too many costs only
// time.
static const SourceList *links_of(Snapshot *snapshot, const Source *source, const Source *shader) {
    SourceList *links = map_get(&snapshot->links, source->path);
    if (links) return links;
    links = NEW(snapshot->arena, SourceList);
    Project *project = snapshot->compiler->project;
    Arena *scratch = arena_create(snapshot->arena);
    Map named = {0};
    for (Str rest = source->text, name; take_quoted_after(&rest, "include", &name);) {
        if (!name.length || map_get(&named, name) || !is_in_directive(source->text, name.data)) continue;
        map_set(scratch, &named, name, links);
        Str path = project_find_include(project, scratch, name, source, shader);
        if (path.length) sources_add(snapshot->arena, links, files_read(snapshot->files, path, NULL));
    }
    for (Str rest = source->text, name; take_quoted_after(&rest, "UsePass", &name);)
        if (name.length)
            sources_add(snapshot->arena, links, project_find_shader(project, used_pass_named(name).shader));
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
            if (map_get(&search->wanted, links->items[k]->path)) return true;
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
    StrList below = is_deep && search->users.count < search->most
                        ? survey_files(arena, search->snapshot->files, folder, is_checkable, NULL)
                        : (StrList){0};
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
SourceList snapshot_users(Snapshot *snapshot, const SourceList *used, size_t most) {
    enum { LOOSE_LEVELS = 3 };
    Search search = {snapshot, .most = most};
    for (size_t i = 0; i < used->count; i++)
        map_set(snapshot->arena, &search.wanted, used->items[i]->path, used->items[i]);
    for (size_t i = 0; i < snapshot->buffers.count; i++)
        try_file(&search, snapshot->buffers.items[i]->path);
    Str root = project_root(snapshot->compiler->project);
    StrList folders = survey_enclosing_folders(snapshot->arena, snapshot->source->path);
    for (size_t i = 0; i < folders.count; i++) {
        Str folder = folders.items[i];
        bool is_deep = root.length ? path_is_under(folder, root) : is_in_workspace(snapshot, folder);
        if (!is_deep && i >= LOOSE_LEVELS) break;
        try_folder(&search, folder, is_deep);
    }
    if (root.length) try_folder(&search, path_join(snapshot->arena, root, STR("Assets")), true);
    return search.users;
}
