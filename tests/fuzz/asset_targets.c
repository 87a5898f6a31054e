// The targets that read scenes and what is in them. A mesh that loads must keep the promises that devices rely on.
#include "assets/input.h"
#include "assets/model_assets.h"
#include "assets/model_prefab.h"
#include "assets/scene_file.h"
#include "assets/unity_material.h"
#include "base/path.h"
#include "fuzz/seeds.h"
#include "pipeline/renderer.h"
#include "support/scene_files.h"

static void check_mesh(const Mesh *mesh) {
    if (!mesh) return;
    for (size_t i = 0; i < mesh->index_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count) fuzz_forbid("an index names no vertex");
    for (size_t i = 0; mesh->bone_count && i < (size_t)mesh->vertex_count * BONES_PER_VERTEX; i++)
        if (mesh->bone_weights[i / BONES_PER_VERTEX].bones[i % BONES_PER_VERTEX] >= mesh->bone_count)
            fuzz_forbid("a weight names no bone");
    for (size_t i = 0; i < mesh->part_count; i++)
        check_mesh(&mesh->parts[i]);
}

static void check_scene(Trial *trial, Assets *assets, Scene *scene) {
    enum { MOST_CHECKED = 100 };
    assets_finish(assets, &trial->diags);
    scene_place(scene, trial->arena);
    for (size_t i = 0; i < MIN(scene->objects.count, MOST_CHECKED); i++)
        check_mesh(scene->objects.items[i].mesh);
}

static void use_model(Trial *trial, Assets *assets, Str path) {
    Scene *scene = scene_create(trial->arena);
    AssetName name = {.text = path};
    ModelInstance model = scene_add_model(scene, assets, name, NULL, NULL, &trial->diags);
    if (!model.root) return;
    scene_animate_model(scene, assets, &model, name, &trial->diags);
    scene->time = 0.5;
    check_scene(trial, assets, scene);
    check_mesh(assets_file_mesh(assets, name, &trial->diags));
}

static void use_objects(Trial *trial, Assets *assets, Str path) {
    const UnityFile *file = assets_unity_file(assets, (AssetName){.text = path}, &trial->diags);
    Scene *scene = scene_create(trial->arena);
    for (size_t i = 0; file && i < file->objects.count; i++) {
        const UnityObject *object = &file->objects.items[i];
        UnityAsset asset = {path, object->file_id};
        if (str_is(object->class_name, "Mesh"))
            check_mesh(assets_unity_mesh(assets, asset, "a mesh", &trial->diags));
        else if (str_is(object->class_name, "Material"))
            unity_material_load(scene, assets, asset, STR(""), &trial->diags);
        else
            assets_unity_texture(assets, asset, "a texture", &trial->diags);
    }
    assets_finish(assets, &trial->diags);
}

static void use_scene(Trial *trial, Assets *assets, Str path) {
    Scene *scene = scene_create(trial->arena);
    if (input_load(scene, assets, path, &(InputOptions){0}, &trial->diags)) check_scene(trial, assets, scene);
}

// The file in `folder` that the input's first line names; empty if there is none.
static Str take_path(Trial *trial, const char *folder) {
    Str path = path_join(trial->arena, str_from(folder), str_take_part(&trial->input, '\n'));
    return str_starts_with(path, folder) && system_file_kind(path.data) == FILE_REGULAR ? path : STR("");
}

void fuzz_unity_text(Trial *trial) {
    Str path = take_path(trial, FUZZ_PROJECT);
    if (!path.length) return;
    Assets *assets = trial_assets(trial, path);
    if (str_ends_with_nocase(path, ".fbx.meta")) {
        use_model(trial, assets, STR(FUZZ_PROJECT "Assets/Leaf.fbx"));
    } else if (str_ends_with_nocase(path, ".png.meta")) {
        assets_unity_texture(assets, (UnityAsset){STR(FUZZ_PROJECT "Assets/Tile.png")}, "a texture", &trial->diags);
        use_scene(trial, assets, STR(FUZZ_PROJECT "Assets/Crate.prefab"));
    } else if (path_ends_with_any(path, (const char *[]){".mat", "Objects.asset", NULL})) {
        use_objects(trial, assets, path);
    } else {
        use_scene(trial, assets, STR(FUZZ_PROJECT "Assets/Level.unity"));
    }
}

void fuzz_unity_binary(Trial *trial) {
    Str path = STR(FUZZ_PROJECT "Assets/input.asset");
    use_objects(trial, trial_assets(trial, path), path);
}

void fuzz_fbx(Trial *trial) {
    Str path = STR(FUZZ_PROJECT "Assets/input.fbx");
    use_model(trial, trial_assets(trial, path), path);
}

void fuzz_obj(Trial *trial) {
    Str path = STR(FUZZ_PROJECT "Assets/input.obj");
    use_model(trial, trial_assets(trial, path), path);
}

void fuzz_psd(Trial *trial) {
    if (!str_starts_with(trial->input, "8BPS")) return;
    PictureFile file = picture_measure(trial->arena, trial->input);
    picture_decode(trial->arena, &file, &(Picture){0});
}

// The first line names the picture test whose files lie beside the scene. NULL if it cannot be drawn.
static Scene *load_scene(Trial *trial, Assets **assets) {
    Arena *arena = trial->arena;
    Str test = take_path(trial, "tests/pictures/"), folder = STR(FUZZ_PROJECT "Assets");
    Str path = path_join(arena, folder, STR("input.yaml"));
    *assets = trial_assets(trial, path);
    Files *files = project_files((*assets)->compiler->project);
    StrList sections = sections_of(arena, test.length ? file_bytes(arena, test) : STR(""), "[");
    for (size_t i = 0; i < sections.count; i++) {
        Str body = sections.items[i], heading = str_take_part(&body, '\n'), kind = str_take_part(&heading, ' ');
        if (str_is(kind, "[picture")) body = encoded_picture(arena, gradient_picture(arena, 4, 4, 4), PICTURE_PNG);
        if (str_is(kind, "[picture") || str_is(kind, "[file"))
            files_add_buffer(files, path_join(arena, folder, str_take_part(&heading, ']')), body);
    }
    Scene *scene = scene_create(arena);
    if (!scene_file_read(scene, *assets, files_read(files, path, NULL), &trial->diags)) return NULL;
    check_scene(trial, *assets, scene);
    return scene;
}

void fuzz_scene_file(Trial *trial) {
    load_scene(trial, &(Assets *){0});
}

// Large scenes are left out: they are slow, and rightly so.
void fuzz_frames(Trial *trial) {
    enum { LONGEST_SIDE = 32, MOST_OBJECTS = 100 };
    Workshop *workshop = trial->workshop;
    if (!workshop->device) {
        DeviceDesc desc = {.pool = workshop->assets.pool, .cache_folder = system_cache_folder(workshop->arena)};
        workshop->device = cpu_device_create(workshop->arena, &desc);
    }
    Assets *assets;
    Scene *scene = load_scene(trial, &assets);
    if (!scene || scene->objects.count > MOST_OBJECTS) return;
    scene->width = MIN(scene->width, LONGEST_SIDE);
    scene->height = MIN(scene->height, LONGEST_SIDE);
    renderer_draw(renderer_create(trial->arena, workshop->device, assets->pool, assets->compiler), scene,
                  &trial->diags);
}
