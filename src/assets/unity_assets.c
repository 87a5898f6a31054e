#include "assets/unity_assets.h"

// NULL, or why the file is as good as missing.
static const char *absence_of(Assets *assets, Str *path) {
    Files *files = project_files(assets->compiler->project);
    Str found = files_find(files, assets->arena, *path);
    if (!found.length) return "is gone, and only its .meta is left";
    *path = found;
    const Source *source = files_read(files, found, NULL);
    const char *refusal = source ? NULL : files_refusal(files, found);
    if (refusal) return str_format(assets->arena, "may not be read: %s", refusal).data;
    return source && source_is_lfs_pointer(source) ? "is a Git LFS pointer; run 'git lfs pull'" : NULL;
}

// The project reads the `.meta` again for each question, and that of a sprite sheet is as long as its questions are
// many.
static Str path_of_guid(Assets *assets, Guid guid) {
    const char *known = map_get(&assets->paths_by_guid, str_from(guid.digits));
    if (known) return str_from(known);
    Str path = project_find_asset(assets->compiler->project, assets->arena, guid);
    if (path.length)
        map_set(assets->arena, &assets->paths_by_guid, str_copy(assets->arena, str_from(guid.digits)),
                (void *)path.data);
    return path;
}

bool assets_resolve(Assets *assets, const Source *from, UnityReference reference, const char *wanted, Diags *diags,
                    UnityAsset *asset) {
    *asset = (UnityAsset){from->path, reference.file_id, reference.span};
    if (!reference.file_id || !*reference.guid.digits) return reference.file_id;
    if (guid_is_built_in(reference.guid)) {
        asset->path = STR("");
        return true;
    }
    asset->path = path_of_guid(assets, reference.guid);
    if (!asset->path.length) {
        project_note_refused_folder(assets->compiler->project, diags,
                                    diag_report(diags, DIAG_MISSING_ASSET, reference.span,
                                                "%s is missing: no asset has the GUID %s", wanted,
                                                reference.guid.digits));
        return false;
    }
    const char *absence = absence_of(assets, &asset->path);
    if (absence)
        diag_report(diags, DIAG_MISSING_ASSET, reference.span, "%s is missing: the GUID %s is that of '%s', which %s",
                    wanted, reference.guid.digits, asset->path.data, absence);
    return !absence;
}

const UnityFile *assets_unity_file(Assets *assets, AssetName name, Diags *diags) {
    const Source *source = assets_read(assets, name, diags);
    if (!source) return NULL;
    Loaded *loaded = assets_entry(assets, &assets->unity_files, source->path);
    if (!loaded->is_tried)
        loaded->asset = (void *)unity_file_parse_on(assets->pool, assets->arena, source, &loaded->faults);
    return loaded_take(loaded, (Span){0}, diags);
}

const UnityValue *assets_meta(Assets *assets, Str path, Diags *diags) {
    Project *project = assets->compiler->project;
    Str meta = str_format(assets->arena, "%.*s.meta", STR_ARG(path));
    // The search lists the folder where there is no such file, which only outside a project is usual.
    Str found = project_root(project).length ? files_find(project_files(project), assets->arena, meta) : meta;
    const Source *source = found.length ? files_read(project_files(project), found, NULL) : NULL;
    if (!source) return NULL;
    Loaded *loaded = assets_entry(assets, &assets->metas, source->path);
    if (!loaded->is_tried) loaded->asset = (void *)unity_meta_parse(assets->arena, source, &loaded->faults);
    return loaded_take(loaded, (Span){0}, diags);
}

const UnityObject *assets_unity_object(Assets *assets, UnityAsset asset, const char *wanted, Diags *diags,
                                       const UnityFile **file) {
    *file = assets_unity_file(assets, (AssetName){.text = asset.path, .span = asset.named_at}, diags);
    const UnityObject *object = unity_file_object(*file, asset.file_id);
    if (*file && !object)
        diag_report(diags, DIAG_MISSING_ASSET, asset.named_at, "%s is missing: '%s' has no object %lld", wanted,
                    (*file)->source->path.data, (long long)asset.file_id);
    return object;
}

bool path_is_substance(Str path) {
    return str_ends_with_nocase(path, ".sbsar");
}

void report_substance(Str path, Span span, Diags *diags) {
    diag_report(diags, DIAG_SUBSTANCE, span,
                "'%.*s' is a Substance, whose format is closed, so the textures that it generates are left out; bake "
                "them with Export Bitmaps in Unity's inspector, or with Substance Player, and assign the pictures",
                STR_ARG(path));
}
