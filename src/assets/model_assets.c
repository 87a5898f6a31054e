// Finds a mesh by path, name or fileID, and imports each model once, as its `.meta` says.
#include "assets/model_assets.h"

#include "assets/built_in_resources.h"
#include "assets/model_import.h"
#include "base/limits.h"
#include "base/path.h"

static const struct {
    const char *ending;
    bool (*read)(Model *model); // NULL for those that only Unity reads
} formats[] = {{".fbx", model_read_fbx},
               {".obj", model_read_obj},
               {".gltf", model_read_gltf},
               {".glb", model_read_gltf},
               {".dae"},
               {".3ds"},
               {".dxf"},
               {".blend"},
               {".max"},
               {".ma"},
               {".mb"},
               {".c4d"},
               {".skp"}};

static size_t format_of(Str path) {
    size_t format = 0;
    while (format < COUNT_OF(formats) && !str_ends_with_nocase(path, formats[format].ending))
        format++;
    return format;
}

bool path_is_model(Str path) {
    return format_of(path) < COUNT_OF(formats);
}

static Vectors vectors_setting(const UnityValue *importer, const char *path, Vectors fallback) {
    int64_t mode = unity_integer_at(importer, path, fallback);
    return mode == VECTORS_IMPORTED || mode == VECTORS_NONE ? (Vectors)mode : VECTORS_COMPUTED;
}

static ModelSettings settings_of(const UnityValue *importer) {
    enum { BY_AREA = 2, BY_ANGLE = 3, BY_BOTH = 4, SHORT_INDICES = 1 };
    // A `.meta` that is older than a setting keeps the way from before it.
    bool has_settings = unity_field(importer, "meshes");
    int64_t weights = unity_integer_at(importer, "tangentSpace/normalCalculationMode", has_settings ? 0 : BY_BOTH);
    return (ModelSettings){
        .importer = importer,
        .scale = unity_float_at(importer, "meshes/globalScale", 1),
        .uses_file_scale = unity_integer_at(importer, "meshes/useFileScale", !has_settings),
        .swaps_uvs = unity_integer_at(importer, "meshes/swapUVChannels", 0),
        .bakes_axes = unity_integer_at(importer, "meshes/bakeAxisConversion", 0),
        .has_bones = unity_integer_at(importer, "animationType", 1),
        .has_shapes = unity_integer_at(importer, "meshes/importBlendShapes", 1),
        .has_visibility = unity_integer_at(importer, "meshes/importVisibility", !has_settings),
        .keeps_root = unity_integer_at(importer, "meshes/preserveHierarchy", 0),
        .has_short_indices = unity_integer_at(importer, "meshes/indexFormat", SHORT_INDICES) == SHORT_INDICES,
        .makes_lightmap_uvs = unity_integer_at(importer, "meshes/generateSecondaryUV", 0),
        .normals = vectors_setting(importer, "tangentSpace/normalImportMode", VECTORS_IMPORTED),
        .tangents = vectors_setting(importer, "tangentSpace/tangentImportMode", VECTORS_COMPUTED),
        .shape_normals = vectors_setting(importer, "tangentSpace/blendShapeNormalImportMode", VECTORS_COMPUTED),
        .smoothing = {unity_float_at(importer, "tangentSpace/normalSmoothAngle", DEFAULT_SMOOTHING.degrees),
                      weights == BY_AREA || weights == BY_BOTH, weights == BY_ANGLE || weights == BY_BOTH}};
}

static bool read_model(Model *model) {
    size_t format = format_of(model->source->path);
    if (format == COUNT_OF(formats) || !formats[format].read)
        return model_refuse(model, DIAG_UNSUPPORTED, "only FBX, OBJ and glTF are read; export it as one of those");
    if (source_is_utf16(model->source)) return model_refuse(model, DIAG_BAD_MESH, UTF16_FAULT);
    return formats[format].read(model);
}

static void *import_parts(Arena *arena, Model *model, const ModelSettings *settings) {
    return model_import(arena, model, settings);
}

static void *import_whole(Arena *arena, Model *model, const ModelSettings *settings) {
    bool has_faces = false;
    for (size_t i = 0; i < model->meshes.count; i++)
        has_faces |= model->meshes.items[i]->corners.count > 0;
    if (!has_faces) {
        model_refuse(model, DIAG_BAD_MESH, "it has no faces; it may hold only bones or animation");
        return NULL;
    }
    Mesh mesh = model_import_whole(arena, model, settings);
    return arena_copy(arena, &mesh, 1, sizeof mesh);
}

static Loaded *model_entry(Assets *assets, const char *kind, Str path) {
    return assets_entry(assets, &assets->models, str_format(assets->arena, "%s:%s", kind, path.data));
}

static void *import_file(Assets *assets, const Source *source, ModelTake take, ModelImport *import, Diags *diags) {
    size_t *excess = &assets->unpacked.model_excess;
    Model model = {arena_create(assets->arena),
                   project_files(assets->compiler->project),
                   source,
                   diags,
                   assets->arena,
                   LIMIT_SMALL_MODELS_NUMBERS - *excess,
                   .unit = 1,
                   .axes = MAT4_IDENTITY,
                   .take = take};
    void *imported = NULL;
    if (read_model(&model)) {
        ModelSettings settings = settings_of(unity_field(assets_meta(assets, source->path, diags), "ModelImporter"));
        imported = import(assets->arena, &model, &settings);
    }
    *excess += MIN(model_excess(&model), model.allowed_excess);
    arena_destroy(model.arena);
    return imported;
}

void *assets_import_once(Assets *assets, AssetName name, const char *kind, ModelTake take, ModelImport *import,
                         Diags *diags) {
    const Source *source = assets_read(assets, name, diags);
    if (!source) return NULL;
    Loaded *loaded = model_entry(assets, kind, source->path);
    if (!loaded->is_tried) loaded->asset = import_file(assets, source, take, import, &loaded->faults);
    return loaded_take(loaded, name.span, diags);
}

ImportedModel *assets_model(Assets *assets, AssetName name, Diags *diags) {
    return assets_import_once(assets, name, "parts", (ModelTake){0}, import_parts, diags);
}

// One thread's import, with assets of its own.
typedef struct Errand {
    Assets assets;
    Str path;
    Diags diags;
    ImportedModel *model;
} Errand;

static void run_errand(void *errands, size_t index, unsigned thread) {
    (void)thread;
    Errand *errand = (Errand *)errands + index;
    errand->model = assets_model(&errand->assets, (AssetName){.text = errand->path}, &errand->diags);
}

void assets_import_models(Assets *assets, const ModelWishes *wishes) {
    LIST(Errand) errands = {0};
    for (size_t i = 0; i < wishes->guids.count && pool_thread_count(assets->pool) > 1; i++) {
        Str path = project_find_asset(assets->compiler->project, assets->arena, guid_parse(wishes->guids.items[i]));
        if (!path_is_model(path) || model_entry(assets, "parts", path)->is_tried) continue;
        Arena *arena = arena_create(assets->arena);
        // An errand may unpack no more than its own size accounts for, so the order of threads decides nothing.
        Assets own = {arena, assets->compiler, .unpacked.model_excess = LIMIT_SMALL_MODELS_NUMBERS};
        PUSH(assets->arena, errands, (Errand){own, path, {.arena = arena}});
    }
    if (errands.count > 1) pool_run(assets->pool, errands.count, run_errand, errands.items);
    for (size_t i = 0; i < errands.count; i++) {
        const Errand *errand = &errands.items[i];
        // One that failed is imported again when it is named, with what the scene then has left to spend.
        if (!errand->model || errand->diags.list.count) {
            arena_destroy(errand->diags.arena);
            continue;
        }
        Loaded *loaded = model_entry(assets, "parts", errand->model->source->path);
        loaded->asset = errand->model;
        loaded->is_tried = true;
    }
}

void model_wishes_add(Arena *arena, ModelWishes *wishes, const UnityValue *reference) {
    Str guid = unity_text_at(reference, "guid");
    if (!guid.length || map_get(&wishes->seen, guid)) return;
    map_set(arena, &wishes->seen, guid, wishes);
    Guid parsed = guid_parse(guid);
    if (*parsed.digits && !guid_is_built_in(parsed)) PUSH(arena, wishes->guids, guid);
}

static const Mesh *model_mesh(Assets *assets, AssetName name, int64_t file_id, const char *wanted, Diags *diags) {
    const ImportedModel *imported = assets_model(assets, name, diags);
    if (!imported) return NULL;
    const Mesh *mesh = map_get(&imported->meshes_by_id, file_id_key(&file_id));
    if (!mesh)
        diag_report(diags, DIAG_MISSING_ASSET, name.span, "%s is missing: '%s' has no mesh %lld", wanted,
                    imported->source->path.data, (long long)file_id);
    return mesh;
}

// Until Unity 3 the built-in sphere had a radius of 1.
static const Mesh *old_sphere(Assets *assets, Diags *diags) {
    Mesh *mesh =
        arena_copy(assets->arena, assets_mesh(assets, (AssetName){.text = STR("sphere")}, diags), 1, sizeof *mesh);
    mesh->positions = mesh->normals;
    mesh_finish(assets->arena, mesh, (SizeList){0});
    return mesh;
}

const Mesh *assets_unity_mesh(Assets *assets, UnityAsset asset, const char *wanted, Diags *diags) {
    AssetName name = {.text = asset.path, .span = asset.named_at};
    if (path_is_model(asset.path)) return model_mesh(assets, name, asset.file_id, wanted, diags);
    if (asset.path.length) {
        const UnityFile *file = NULL;
        const UnityObject *object = assets_unity_object(assets, asset, wanted, diags, &file);
        return object ? assets_object_mesh(assets, file, object, diags) : NULL;
    }
    enum { OLD_SPHERE = 10200 };
    if (asset.file_id == OLD_SPHERE) return old_sphere(assets, diags);
    name.text = built_in_mesh_name(asset.file_id);
    if (name.text.length) return assets_mesh(assets, name, diags);
    diag_report(diags, DIAG_UNSUPPORTED, name.span, "%s is Unity's built-in mesh %lld, which Penumbra lacks", wanted,
                (long long)asset.file_id);
    return NULL;
}

static void report_no_such_mesh(AssetName name, Str wanted, StrList names, Diags *diags) {
    Suggestion nearest = {.word = wanted, .however_far = true};
    for (size_t i = 0; i < names.count; i++)
        suggestion_offer(&nearest, names.items[i]);
    diag_suggest(diags,
                 diag_report(diags, DIAG_BAD_MESH, name.span, "'%.*s' has no mesh%s%.*s%s", STR_ARG(name.text),
                             wanted.length ? " named '" : "", STR_ARG(wanted), wanted.length ? "'" : ""),
                 &nearest);
}

static const Mesh *serialized_mesh(Assets *assets, AssetName name, Str wanted, Diags *diags) {
    const UnityFile *file = assets_unity_file(assets, name, diags);
    if (!file) return NULL;
    Arena *scratch = arena_create(assets->arena);
    StrList names = {0};
    const UnityObject *found = NULL;
    for (size_t i = 0; i < file->objects.count && !found; i++) {
        const UnityObject *object = &file->objects.items[i];
        if (!str_is(object->class_name, "Mesh")) continue;
        PUSH(scratch, names, unity_text_at(object->fields, "m_Name"));
        if (!wanted.length || str_equal(LAST(names), wanted)) found = object;
    }
    if (!found) report_no_such_mesh(name, wanted, names, diags);
    arena_destroy(scratch);
    return found ? assets_object_mesh(assets, file, found, diags) : NULL;
}

static bool path_is_serialized(Str path) {
    return path_ends_with_any(path, (const char *[]){".asset", ".mesh", ".prefab", ".unity", NULL});
}

// Folders and meshes may have a '#' in their names too.
Str take_name_in_file(Str *path) {
    for (size_t i = 0; i < path->length; i++) {
        Str before = str_slice(*path, 0, i), after = str_slice(*path, i + 1, path->length);
        if (path->data[i] != '#' || !(path_is_model(before) || path_is_serialized(before))) continue;
        *path = before;
        return after;
    }
    return STR("");
}

const Mesh *assets_file_mesh(Assets *assets, AssetName name, Diags *diags) {
    Str wanted = take_name_in_file(&name.text);
    if (path_is_serialized(name.text)) return serialized_mesh(assets, name, wanted, diags);
    if (!wanted.length) return assets_import_once(assets, name, "whole", (ModelTake){0}, import_whole, diags);
    const ImportedModel *imported = assets_model(assets, name, diags);
    if (!imported) return NULL;
    const Mesh *mesh = map_get(&imported->meshes_by_name, wanted);
    if (mesh) return mesh;
    StrList names = {0};
    for (size_t i = 0; i < imported->nodes.count; i++)
        if (imported->nodes.items[i].mesh) PUSH(assets->arena, names, imported->nodes.items[i].mesh_name);
    report_no_such_mesh(name, wanted, names, diags);
    return NULL;
}

size_t cost_of_skin(const Mesh *mesh) {
    size_t posed_vertex = 2 * sizeof(Vec3) + sizeof(Vec4);
    return mesh->vertex_count * posed_vertex + mesh->bone_count * sizeof(Mat4) + mesh->shape_count * sizeof(BlendShape);
}
