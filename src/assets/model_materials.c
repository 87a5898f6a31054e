// Finds the materials and textures that a model names where Unity looks for them, or makes Standard ones.
#include "assets/model_assets.h"
#include "assets/model_import.h"
#include "assets/texture_assets.h"
#include "assets/unity_material.h"
#include "base/limits.h"
#include "base/path.h"
#include "scene/color.h"

typedef enum Search { SEARCH_BESIDE, SEARCH_UPWARDS, SEARCH_PROJECT } Search;

static int64_t setting(const ImportedModel *model, const char *name, int64_t fallback) {
    return unity_integer_at(unity_field(model->importer, "materials"), name, fallback);
}

// In a folder of that name beside the model, then in those further up within the project, then anywhere in it.
static Str find_file(Assets *assets, const ImportedModel *model, const char *folder_name, Str name, int64_t search) {
    Project *project = assets->compiler->project;
    Files *files = project_files(project);
    Str relative = str_format(assets->arena, "%s/%.*s", folder_name, STR_ARG(name));
    Str folder = path_folder(model->source->path);
    for (int level = 0; level < LIMIT_NESTING; level++) {
        Str found = files_find(files, assets->arena, path_join(assets->arena, folder, relative));
        if (found.length || search == SEARCH_BESIDE) return found;
        // Each folder under Assets has a .meta.
        if (level && !files_find(files, assets->arena, str_format(assets->arena, "%.*s.meta", STR_ARG(folder))).length)
            break;
        folder = path_join(assets->arena, folder, STR(".."));
    }
    return search == SEARCH_PROJECT ? project_find_asset_named(project, assets->arena, name) : STR("");
}

static Str material_file_name(Arena *arena, Str prefix, Str name) {
    Str file = str_format(arena, "%.*s%s%.*s.mat", STR_ARG(prefix), prefix.length ? "-" : "", STR_ARG(name));
    for (char *c = (char *)file.data; *c; c++)
        if (strchr("/\\?<>:*|\"", *c)) *c = '_';
    return file;
}

static Str picture_name(Arena *arena, const ModelPicture *picture) {
    return path_name(path_join(arena, STR(""), picture->path));
}

static Str find_material_file(Assets *assets, const ImportedModel *model, const ModelMaterial *material) {
    enum { BY_TEXTURE, BY_MATERIAL, BY_MODEL_AND_MATERIAL, BY_TEXTURE_OR_MODEL_AND_MATERIAL };
    int64_t naming = setting(model, "materialName", BY_TEXTURE),
            search = setting(model, "materialSearch", SEARCH_UPWARDS);
    Str texture = path_stem(picture_name(assets->arena, &material->maps[MAP_COLOR])), found = {0};
    if (texture.length && (naming == BY_TEXTURE || naming == BY_TEXTURE_OR_MODEL_AND_MATERIAL))
        found = find_file(assets, model, "Materials", material_file_name(assets->arena, STR(""), texture), search);
    Str prefix = naming >= BY_MODEL_AND_MATERIAL ? path_stem(model->source->path) : STR("");
    return found.length ? found
                        : find_file(assets, model, "Materials",
                                    material_file_name(assets->arena, prefix, material->name), search);
}

MaterialChoice model_choose_material(Assets *assets, const ImportedModel *model, const ImportedMaterial *material) {
    enum { DEFAULT_MATERIAL = 10303, FILES_MATERIAL = CLASS_MATERIAL * IDS_PER_CLASS };
    if (!setting(model, "materialImportMode", setting(model, "importMaterials", 1)))
        return (MaterialChoice){{DEFAULT_MATERIAL, guid_parse(STR("0000000000000000f000000000000000"))}};
    UnityReference remap = unity_reference(map_get(&model->remaps, material->described.name));
    if (remap.file_id && *remap.guid.digits) return (MaterialChoice){remap};
    // Before Unity 2017.2, materials were always files of their own.
    if (setting(model, "materialLocation", !model->importer)) return (MaterialChoice){0};
    Str path = find_material_file(assets, model, &material->described);
    if (!path.length) return (MaterialChoice){0};
    const Source *meta =
        files_read(project_files(assets->compiler->project), str_format(assets->arena, "%s.meta", path.data), NULL);
    Guid guid = meta ? guid_of_meta(meta->text) : (Guid){0};
    return (MaterialChoice){{*guid.digits ? FILES_MATERIAL : 0, guid}, path};
}

// Where the model says, beside it, in a Textures folder, inside it, or else anywhere in the project.
static Str find_picture(Assets *assets, const ImportedModel *model, const ModelPicture *picture) {
    Files *files = project_files(assets->compiler->project);
    Str name = picture_name(assets->arena, picture),
        stated = model_neighbour_path(assets->arena, model->source->path, picture->path);
    Str found = stated.length ? files_find(files, assets->arena, stated) : STR("");
    if (!found.length) found = find_file(assets, model, ".", name, SEARCH_BESIDE);
    if (!found.length)
        found = find_file(assets, model, "Textures", name, picture->bytes.length ? SEARCH_UPWARDS : SEARCH_PROJECT);
    if (found.length || !picture->bytes.length) return found;
    Str inside = str_format(assets->arena, "%s#%.*s", model->source->path.data, STR_ARG(name));
    return files_find(files, assets->arena, inside).length ? inside
                                                           : files_add_buffer(files, inside, picture->bytes)->path;
}

typedef struct Maker {
    Scene *scene;
    Assets *assets;
    const ImportedModel *model;
    const ModelMaterial *described;
    Material *material;
    Diags *diags;
} Maker;

static void set_numbers(const Maker *maker, const char *name, const float *numbers, size_t count) {
    sheet_set_numbers(maker->scene->arena, &maker->material->properties, str_from(name), (Numbers){numbers, count},
                      (Span){0}, maker->diags);
}

static void set_number(const Maker *maker, const char *name, float number) {
    set_numbers(maker, name, &number, 1);
}

static void set_color(const Maker *maker, const char *name, Vec4 color) {
    if (maker->described->is_physical)
        color = (Vec4){linear_to_gamma(color.x), linear_to_gamma(color.y), linear_to_gamma(color.z), color.w};
    set_numbers(maker, name, (float[]){color.x, color.y, color.z, color.w}, 4);
}

static void enable(const Maker *maker, const char *keyword) {
    keywords_set(maker->scene->arena, &maker->material->keywords, str_from(keyword), true);
}

// As in Unity, a texture that is not found is left out without a word: models often name their maker's files.
static bool set_map(const Maker *maker, const char *name, ModelMap map) {
    const ModelPicture *picture = &maker->described->maps[map];
    AssetName file = {.text = picture->path.length ? find_picture(maker->assets, maker->model, picture) : STR("")};
    const Source *source = path_is_picture(file.text)
                               ? files_read(project_files(maker->assets->compiler->project), file.text, NULL)
                               : NULL;
    if (!source || source_is_lfs_pointer(source)) return false;
    TextureUse use = DEFAULT_TEXTURE_USE;
    PictureSettings settings = assets_picture_settings(maker->assets, file, maker->diags, &use);
    settings.import.is_normal_map |= map == MAP_NORMALS && !assets_meta(maker->assets, file.text, maker->diags);
    use.texture = assets_texture(maker->assets, &file, 1, &settings, maker->diags);
    if (!property_takes_texture(shader_find_property(maker->material->shader, str_from(name)), use.texture))
        return false;
    sheet_set_texture(maker->scene->arena, &maker->material->properties, str_from(name), &use, (Span){0}, maker->diags);
    return true;
}

static void set_blending(const Maker *maker) {
    enum { CUTOUT = 1, FADE = 2, TRANSPARENT = 3 };
    enum { ONE = 1, SOURCE_ALPHA = 5, ONE_MINUS_SOURCE_ALPHA = 10 };
    enum { ALPHA_TEST_QUEUE = 2450, TRANSPARENT_QUEUE = 3000 };
    const ModelMaterial *described = maker->described;
    if (!described->is_transparent && described->cutoff <= 0) return;
    bool blends = described->is_transparent, fades = described->is_physical;
    maker->material->queue = blends ? TRANSPARENT_QUEUE : ALPHA_TEST_QUEUE;
    PUSH(maker->scene->arena, maker->material->tags,
         (Tag){STR("RenderType"), blends ? STR("Transparent") : STR("TransparentCutout")});
    enable(maker, !blends ? "_ALPHATEST_ON" : fades ? "_ALPHABLEND_ON" : "_ALPHAPREMULTIPLY_ON");
    set_number(maker, "_Mode", !blends ? CUTOUT : fades ? FADE : TRANSPARENT);
    set_number(maker, "_Cutoff", described->cutoff);
    if (!blends) return;
    set_number(maker, "_SrcBlend", fades ? SOURCE_ALPHA : ONE);
    set_number(maker, "_DstBlend", ONE_MINUS_SOURCE_ALPHA);
    set_number(maker, "_ZWrite", 0);
}

// The newer import mode takes a material's smoothness too, and lets a texture replace its colour.
static void describe_standard(const Maker *maker) {
    enum { BY_DESCRIPTION = 2 };
    const ModelMaterial *described = maker->described;
    bool is_newer =
        setting(maker->model, "materialImportMode", maker->model->importer ? 1 : BY_DESCRIPTION) == BY_DESCRIPTION;
    bool is_white = set_map(maker, "_MainTex", MAP_COLOR) && is_newer && !described->is_physical;
    set_color(maker, "_Color", is_white ? (Vec4){1, 1, 1, described->color.w} : described->color);
    if (is_newer || described->is_physical) set_number(maker, "_Glossiness", described->smoothness);
    set_number(maker, "_Metallic", described->metallic);
    if (set_map(maker, "_BumpMap", MAP_NORMALS)) enable(maker, "_NORMALMAP");
    Vec3 emission =
        set_map(maker, "_EmissionMap", MAP_EMISSION) && !described->is_physical ? (Vec3){1, 1, 1} : described->emission;
    set_color(maker, "_EmissionColor", vec4_from(emission, 1));
    if (vec3_length(emission) > 0) enable(maker, "_EMISSION");
    set_blending(maker);
    material_mark_as_saved(maker->material);
}

Material *model_load_material(Scene *scene, Assets *assets, const ImportedModel *model,
                              const ImportedMaterial *material, Diags *diags) {
    MaterialChoice choice = model_choose_material(assets, model, material);
    const char *wanted =
        str_format(assets->arena, "the material '%s' of '%s'", material->described.name.data, model->source->path.data)
            .data;
    UnityAsset asset = {choice.path};
    // A remap to a model could lead in a circle.
    if (choice.path.length ||
        (assets_resolve(assets, model->source, choice.reference, wanted, diags, &asset) && !path_is_model(asset.path)))
        return unity_material_load(scene, assets, asset, STR(""), diags);
    const Source *standard = project_find_built_in_shader(assets->compiler->project, STR("Standard"));
    Material *made = scene_add_material(scene, material->described.name,
                                        assets_shader(assets, (AssetName){.text = standard->path}, diags));
    if (made->shader) describe_standard(&(Maker){scene, assets, model, &material->described, made, diags});
    return made;
}

Material *assets_model_material(Scene *scene, Assets *assets, UnityAsset asset, Diags *diags) {
    const ImportedModel *model = assets_model(assets, (AssetName){.text = asset.path, .span = asset.named_at}, diags);
    const ImportedMaterial *material = model ? map_get(&model->materials_by_id, file_id_key(&asset.file_id)) : NULL;
    if (model && !material)
        diag_report(diags, DIAG_MISSING_ASSET, asset.named_at, "a material is missing: '%s' has no material %lld",
                    model->source->path.data, (long long)asset.file_id);
    return material ? model_load_material(scene, assets, model, material, diags) : NULL;
}
