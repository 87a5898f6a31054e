#include "assets/assets.h"

#include "assets/model_assets.h"
#include "assets/yaml_tree.h"
#include "base/path.h"

Loaded *assets_entry(Assets *assets, Map *map, Str key) {
    Loaded *loaded = map_get(map, key);
    if (loaded) return loaded;
    loaded = NEW(assets->arena, Loaded);
    loaded->faults.arena = assets->arena;
    map_set(assets->arena, map, str_copy(assets->arena, key), loaded);
    return loaded;
}

void *loaded_take(Loaded *loaded, Span named_at, Diags *diags) {
    loaded->is_tried = true;
    if (!named_at.source) diags_merge(diags, &loaded->faults);
    for (size_t i = 0; named_at.source && i < loaded->faults.list.count; i++) {
        Diagnostic *fault = loaded->faults.list.items[i];
        if (fault->span.source)
            diags_merge(diags,
                        &(Diags){.list = {&fault, 1}, .error_count = diag_severity(fault->code) != SEVERITY_WARNING});
        else
            diag_report(diags, fault->code, named_at, "%s", fault->message.data);
    }
    return loaded->asset;
}

Str assets_path(Assets *assets, AssetName name) {
    Str path = path_join(assets->arena, name.folder, name.text);
    Str found = files_find(project_files(assets->compiler->project), assets->arena, path);
    return found.length ? found : path;
}

const Source *assets_read(Assets *assets, AssetName name, Diags *diags) {
    Str path = assets_path(assets, name);
    const char *cause = NULL;
    const Source *source = files_read(project_files(assets->compiler->project), path, &cause);
    if (!source) yaml_report(diags, DIAG_CANNOT_READ, name.span, "cannot read '%s': %s", path.data, cause);
    if (!source || !source_is_lfs_pointer(source)) return source;
    diag_report_lfs_pointer(diags, name.span.source ? name.span : (Span){source}, source->path);
    return NULL;
}

static bool is_shader_file(AssetName name) {
    return str_ends_with_nocase(name.text, ".shader");
}

void assets_announce_shader(Assets *assets, AssetName name) {
    Diags reported_when_loaded = {.arena = assets->arena};
    const Source *source = is_shader_file(name) ? assets_read(assets, name, &reported_when_loaded) : NULL;
    if (source) project_add_shader(assets->compiler->project, source);
}

static const Source *find_shader_by_name(Assets *assets, AssetName name, Diags *diags) {
    const Source *source = project_find_shader(assets->compiler->project, name.text);
    if (source) return source;
    if (project_is_unity_shader(name.text)) {
        diag_report(diags, DIAG_UNSUPPORTED, name.span, "Unity's shader '%.*s' is not in Penumbra's library",
                    STR_ARG(name.text));
        return NULL;
    }
    Suggestion nearest = {.word = name.text};
    project_suggest_shader(assets->compiler->project, &nearest);
    diag_suggest(diags,
                 yaml_report(diags, DIAG_SHADER_NOT_FOUND, name.span, "no shader is named '%.*s'", STR_ARG(name.text)),
                 &nearest);
    return NULL;
}

const Shader *assets_shader(Assets *assets, AssetName name, Diags *diags) {
    const Source *source =
        is_shader_file(name) ? assets_read(assets, name, diags) : find_shader_by_name(assets, name, diags);
    if (!source) return NULL;
    Loaded *loaded = assets_entry(assets, &assets->shaders, source->path);
    if (!loaded->is_tried)
        loaded->asset = (void *)shader_load(assets->compiler, assets->arena, source, &loaded->faults);
    return loaded_take(loaded, (Span){0}, diags);
}

static const Mesh *find_primitive(Assets *assets, AssetName name, Diags *diags) {
    Str key = str_lower(assets->arena, name.text);
    Mesh made = {0}, *known = map_get(&assets->primitives, key);
    if (known) return known;
    if (mesh_primitive(assets->arena, name.text, &made)) {
        known = arena_copy(assets->arena, &made, 1, sizeof made);
        map_set(assets->arena, &assets->primitives, key, known);
        return known;
    }
    Suggestion nearest = {.word = name.text, .however_far = true};
    mesh_suggest_primitive(&nearest);
    diag_suggest(diags,
                 yaml_report(diags, DIAG_BAD_MESH, name.span, "'%.*s' is neither a primitive nor a model's file",
                             STR_ARG(name.text)),
                 &nearest);
    return NULL;
}

const Mesh *assets_mesh(Assets *assets, AssetName name, Diags *diags) {
    bool is_file = name.text.length && memchr(name.text.data, '.', name.text.length);
    const Mesh *mesh = is_file ? assets_file_mesh(assets, name, diags) : find_primitive(assets, name, diags);
    return mesh ? mesh : NEW(assets->arena, Mesh);
}
