// Makes snapshots, and finds the shader that an include file is read through.
#include "language/workspace.h"

#include "base/path.h"
#include "language/view.h"
#include "project/access.h"
#include "project/survey.h"
#include "shaderlab/check.h"

bool source_is_shaderlab(const Source *source) {
    return str_ends_with_nocase(source->path, ".shader") || shaderlab_declared_name(source->text).length;
}

bool source_stands_alone(const Source *source) {
    return is_checkable(source->path) || source_is_shaderlab(source);
}

bool snapshot_is_read_only(const Snapshot *snapshot, const Source *source) {
    return source->built_in || source->origin.source || strstr(source->path.data, "/Library/PackageCache/") ||
           (snapshot->options->unity_includes.length && path_is_under(source->path, snapshot->options->unity_includes));
}

void sources_add(Arena *arena, SourceList *sources, const Source *source) {
    for (size_t i = 0; i < sources->count; i++)
        if (sources->items[i] == source) return;
    if (source) PUSH(arena, *sources, (Source *)source);
}

const Shader *snapshot_shader(Snapshot *snapshot, const Source *source) {
    if (!source_is_shaderlab(source)) return NULL;
    void **shader = map_slot(snapshot->arena, &snapshot->shaders, source->path);
    if (!*shader) *shader = shader_parse(snapshot->arena, source, &(Diags){snapshot->arena, .is_unheard = true});
    return *shader;
}

const Property *snapshot_property(Snapshot *snapshot, Str name) {
    const Shader *shader = snapshot_shader(snapshot, snapshot->host);
    return shader ? shader_find_property(shader, name) : NULL;
}

SourceList snapshot_used_shaders(Snapshot *snapshot, const Source *source) {
    const Shader *shader = snapshot_shader(snapshot, source);
    SourceList used = {0};
    for (size_t i = 0; shader && i < shader->subshaders.count; i++) {
        const PassList *passes = &shader->subshaders.items[i].passes;
        for (size_t k = 0; k < passes->count; k++)
            if (passes->items[k].kind == PASS_USE)
                sources_add(
                    snapshot->arena, &used,
                    project_find_shader(snapshot->compiler->project, used_pass_named(passes->items[k].target).shader));
    }
    return used;
}

static void open_project(Snapshot *snapshot) {
    Project *project = project_open(snapshot->arena, snapshot->files, snapshot->host->path, snapshot->options);
    snapshot->compiler = shader_compiler_create(snapshot->arena, project);
}

// A shader that includes the file only under some #if comes after one that always does.
static const Source *choose_host(Snapshot *snapshot) {
    enum { MOST_TRIED = 8 };
    SourceList used = {0};
    sources_add(snapshot->arena, &used, snapshot->source);
    for (size_t count = 1;; count++) {
        SourceList users = snapshot_users(snapshot, &used, count);
        if (users.count < count || count > MOST_TRIED) return users.count ? users.items[0] : NULL;
        if (programs_include(snapshot, LAST(users), snapshot->source)) return LAST(users);
    }
}

static void find_host(Snapshot *snapshot, const Recollection *known) {
    if (source_stands_alone(snapshot->source) || snapshot->source->built_in) return;
    const Source *host = !known->knows_host   ? choose_host(snapshot)
                         : known->host.length ? files_read(snapshot->files, known->host, NULL)
                                              : NULL;
    if (!host) return;
    snapshot->host = host;
    open_project(snapshot);
}

static void admit_what_is_open(Snapshot *snapshot, Str path) {
    if (!files_fence(snapshot->files)) return;
    for (size_t i = 0; i < snapshot->folders.count; i++)
        access_admit_input(snapshot->files, snapshot->arena, snapshot->folders.items[i]);
    if (!str_starts_with(path, LIBRARY_FOLDER)) access_admit_input(snapshot->files, snapshot->arena, path);
}

Snapshot *snapshot_create(Arena *arena, const Workspace *workspace, const Buffer *buffer, bool looks_afresh) {
    Snapshot *snapshot = NEW(arena, Snapshot);
    *snapshot = (Snapshot){
        .arena = arena, .files = files_create_over(arena, workspace->library), .options = &workspace->options};
    for (size_t i = 0; i < workspace->folders.count; i++)
        PUSH(arena, snapshot->folders, str_copy(arena, workspace->folders.items[i]));
    admit_what_is_open(snapshot, buffer->path);
    for (size_t i = 0; i < workspace->buffers.count; i++) {
        const Buffer *open = workspace->buffers.items[i];
        const Source *own =
            str_starts_with(open->path, LIBRARY_FOLDER) ? files_read(snapshot->files, open->path, NULL) : NULL;
        PUSH(arena, snapshot->buffers,
             (Source *)(own ? own : files_add_buffer(snapshot->files, open->path, open->bytes)));
    }
    snapshot->source = snapshot->host = files_read(snapshot->files, buffer->path, NULL);
    open_project(snapshot);
    const Recollection *known = &buffer->recollection;
    find_host(snapshot, known);
    for (size_t i = 0; i < snapshot->buffers.count; i++)
        project_add_shader(snapshot->compiler->project, snapshot->buffers.items[i]);
    for (size_t i = 0; !looks_afresh && i < known->named_shaders.count; i++) {
        const Source *named = files_read(snapshot->files, known->named_shaders.items[i], NULL);
        if (named) project_add_shader(snapshot->compiler->project, named);
    }
    return snapshot;
}

Snapshot *snapshot_with_text(const Snapshot *snapshot, Str text) {
    Snapshot *other = NEW(snapshot->arena, Snapshot);
    *other = (Snapshot){.arena = snapshot->arena, .options = snapshot->options};
    other->files = files_create_over(other->arena, snapshot->files);
    other->source = files_add_buffer(other->files, snapshot->source->path, text);
    other->host = snapshot->host == snapshot->source ? other->source : snapshot->host;
    open_project(other);
    return other;
}
