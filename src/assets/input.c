#include "assets/input.h"

#include "assets/project_settings.h"
#include "assets/scene_file.h"
#include "assets/unity_material.h"
#include "assets/unity_scene.h"
#include "base/path.h"

static void apply_size(Scene *scene, const InputOptions *options) {
    if (options->width) scene->width = options->width;
    if (options->height) scene->height = options->height;
}

static bool stage(Scene *scene, Assets *assets, const Material *material, const InputOptions *options, Diags *diags) {
    enum { UNITY_PREVIEW_SIDE = 128 };
    if (!material) return false;
    Str mesh_name = options->mesh.length || options->is_unity_preview ? options->mesh : preview_mesh_name(material);
    const Mesh *mesh = mesh_name.length ? assets_mesh(assets, (AssetName){.text = mesh_name}, diags) : NULL;
    assets_finish(assets, diags);
    if (mesh && !mesh->index_count) return false;
    if (options->is_unity_preview) scene->width = scene->height = UNITY_PREVIEW_SIDE;
    apply_size(scene, options);
    if (options->is_unity_preview)
        scene_stage_unity_preview(scene, material, mesh, project_editor_version(assets));
    else
        scene_stage_preview(scene, material, mesh, mesh_name);
    return true;
}

static const Material *load_loose_shader(Scene *scene, Assets *assets, Str path, const InputOptions *options,
                                         Diags *diags) {
    if (!options->is_one_of_many) assets_announce_shader(assets, (AssetName){.text = path});
    const Shader *shader = assets_shader(assets, (AssetName){.text = path}, diags);
    return shader ? scene_add_material(scene, path_name(path), shader) : NULL;
}

static const Material *load_only_material(Scene *scene, Assets *assets, SourceList package, Str path, Diags *diags) {
    enum { MOST_LISTED = 20 };
    SourceList materials = {0};
    for (size_t i = 0; i < package.count; i++)
        if (path_is_material(package.items[i]->path)) PUSH(assets->arena, materials, package.items[i]);
    if (materials.count == 1)
        return unity_material_load(scene, assets, (UnityAsset){materials.items[0]->path}, STR(""), diags);
    Diagnostic *diagnostic = diag_report(
        diags, DIAG_BAD_ARGUMENT, (Span){source_create(assets->arena, str_copy(assets->arena, path), STR(""))},
        "the package holds %zu materials; name a file in it as if it were a folder", materials.count);
    for (size_t i = 0; i < MIN(materials.count, MOST_LISTED); i++)
        diag_note(diags, diagnostic, (Span){materials.items[i]}, "this is one of them");
    return NULL;
}

static bool load_scene_file(Scene *scene, Assets *assets, Str path, const InputOptions *options, Diags *diags) {
    const Source *source = assets_read(assets, (AssetName){.text = path}, diags);
    if (!source) return false;
    if (options->mesh.length || options->is_unity_preview) {
        diag_report(diags, DIAG_BAD_ARGUMENT, (Span){source}, "a scene names its own %s, so none can be given",
                    options->mesh.length ? "meshes" : "camera and lights in place of a preset");
        return false;
    }
    assets->runs_scripts = options->runs_scripts;
    if (path_is_unity_scene(path)) {
        UnitySceneOptions wishes = {options->width, options->height};
        assets->unity_scene = unity_scene_load(scene, assets, path, &wishes, diags);
        return assets->unity_scene;
    }
    if (!scene_file_read(scene, assets, source, diags)) return false;
    apply_size(scene, options);
    return true;
}

bool input_load(Scene *scene, Assets *assets, Str given_path, const InputOptions *options, Diags *diags) {
    Str path = path_join(assets->arena, STR(""), given_path), package_path = files_package_of(path);
    assets->unpacked = (Unpacked){0};
    size_t errors_before = diags->error_count;
    SourceList package = {0};
    if (package_path.length)
        package = files_open_package(project_files(assets->compiler->project), package_path, diags);
    if (diags->error_count != errors_before) return false;
    project_settings_apply(scene, assets, diags);
    if (package_path.length == path.length)
        return stage(scene, assets, load_only_material(scene, assets, package, path, diags), options, diags);
    if (str_ends_with_nocase(path, ".shader"))
        return stage(scene, assets, load_loose_shader(scene, assets, path, options, diags), options, diags);
    if (path_is_material(path))
        return stage(scene, assets, unity_material_load(scene, assets, (UnityAsset){path}, STR(""), diags), options,
                     diags);
    if (path_is_unity_scene(path) || path_is_yaml(path)) return load_scene_file(scene, assets, path, options, diags);
    const Source *source = assets_read(assets, (AssetName){.text = path}, diags);
    if (source)
        diag_report(diags, DIAG_BAD_ARGUMENT, (Span){source},
                    "this is not a .shader, a .mat, a .prefab, a .unity or a .yaml scene");
    return false;
}
