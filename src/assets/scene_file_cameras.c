// A scene file's cameras.
#include "assets/scene_file_reader.h"

static void read_lens(SceneReader *reader, const YamlNode *map, Camera *camera) {
    float shift[2];
    bool is_keyed = value_is_keyed(yaml_find(map, "fieldOfView"));
    read_keyed_number(reader, map, "fieldOfView", is_keyed ? OPENING_ANGLE : ANY_NUMBER, &camera->field_of_view);
    read_keyed_number(reader, map, "orthographicSize", ABOVE_ZERO, &camera->orthographic_size);
    read_number(reader, map, "near", ANY_NUMBER, &camera->near);
    read_number(reader, map, "far", ANY_NUMBER, &camera->far);
    if (yaml_read_floats(reader->diags, yaml_find(map, "lensShift"), 2, 2, shift))
        camera->lens_shift = (Vec2){shift[0], shift[1]};
    const char *fault = camera_fault(camera);
    if (fault) yaml_report(reader->diags, DIAG_BAD_VALUE, map->span, "%s", fault);
}

static void read_stereo(const SceneReader *reader, const YamlNode *map, Camera *camera) {
    bool is_stereo = yaml_find(map, "stereoSeparation") || yaml_find(map, "stereoConvergence");
    read_flag(reader, map, "stereo", &is_stereo);
    float separation = 0.064f;
    read_number(reader, map, "stereoSeparation", ABOVE_ZERO, &separation);
    read_number(reader, map, "stereoConvergence", FROM_ZERO, &camera->convergence);
    camera->eye_separation = is_stereo ? separation : 0;
}

// `first` is NULL for the first of a camera's targets.
static const Texture *read_one_target(SceneReader *reader, const YamlNode *node, const Texture *first) {
    if (!node) return NULL;
    const Texture *target = read_texture_use(&reader->values, node, NULL).texture;
    const char *fault = !target                  ? NULL
                        : !target->render_format ? "a camera draws only into a render texture"
                        : first && (target == first || target->width != first->width ||
                                    target->height != first->height || target->render_format == RENDER_DEPTH)
                            ? "a camera's other targets must be other colour textures of the first one's size"
                            : NULL;
    if (fault) yaml_report(reader->diags, DIAG_BAD_VALUE, node->span, "%s", fault);
    return fault ? NULL : target;
}

static void read_target(SceneReader *reader, const YamlNode *map, Camera *camera) {
    const YamlNode *rect = yaml_find(map, "rect"), *target = yaml_find(map, "targetTexture");
    float numbers[4];
    if (yaml_read_floats(reader->diags, rect, 4, 4, numbers)) memcpy(&camera->viewport, numbers, sizeof numbers);
    if (!(camera->viewport.width > 0 && camera->viewport.height > 0))
        yaml_report(reader->diags, DIAG_BAD_VALUE, map->span, "the width and height of 'rect' must be above 0");
    bool is_list = target && target->kind == YAML_LIST && target->count;
    camera->target = read_one_target(reader, is_list ? target->items : target, NULL);
    if (is_list && target->count > SHADER_MAX_TARGETS)
        yaml_report(reader->diags, DIAG_BAD_VALUE, target->span, "a camera has at most %d targets", SHADER_MAX_TARGETS);
    for (size_t i = 1; is_list && camera->target && i < MIN(target->count, SHADER_MAX_TARGETS); i++) {
        const Texture *more = read_one_target(reader, &target->items[i], camera->target);
        if (more) PUSH(reader->scene->arena, camera->more_targets, more);
    }
}

static void read_clearing(SceneReader *reader, const YamlNode *map, Camera *camera) {
    static const char *const flags[] = {"skybox", "solidColor", "depth", "nothing", NULL};
    bool has_color = read_keyed_color(reader, map, "background", &camera->background);
    camera->clearing =
        yaml_read_choice(reader->diags, yaml_find(map, "clearFlags"), flags, has_color ? CLEAR_TO_COLOR : CLEAR_TO_SKY);
    camera->skybox = find_material(reader, yaml_find(map, "skybox"));
}

void read_camera_buffers(const SceneReader *reader, const YamlNode *map, Camera *camera) {
    static const char *const modes[] = {"none", "depth", "depthNormals", NULL};
    bool is_hdr = false;
    read_flag(reader, map, "hdr", &is_hdr);
    camera->is_hdr |= is_hdr;
    const YamlNode *node = yaml_find(map, "depthTexture");
    bool is_list = node && node->kind == YAML_LIST;
    for (size_t i = 0; i < (is_list ? node->count : 1); i++) {
        int mode = yaml_read_choice(reader->diags, is_list ? &node->items[i] : node, modes, 0);
        camera->draws_depth |= mode == 1;
        camera->draws_depth_normals |= mode == 2;
    }
}

static void read_replacement(SceneReader *reader, const YamlNode *map, Camera *camera) {
    AssetName shader = read_name(reader, yaml_find(map, "replacementShader"));
    if (shader.text.data) camera->replacement = assets_shader(reader->values.assets, shader, reader->shader_diags);
    camera->replacement_tag = str_copy(reader->scene->arena, read_name(reader, yaml_find(map, "replacementTag")).text);
    if (yaml_find(map, "replacementTag")) read_needed(reader, map, "replacementShader");
}

static void read_camera(SceneReader *reader, const YamlNode *map, Camera *camera) {
    static const char *const keys[] = {"name",
                                       "position",
                                       "rotation",
                                       "lookAt",
                                       "parent",
                                       "active",
                                       "enabled",
                                       "fieldOfView",
                                       "orthographicSize",
                                       "near",
                                       "far",
                                       "lensShift",
                                       "background",
                                       "clearFlags",
                                       "skybox",
                                       "depth",
                                       "rect",
                                       "cullingMask",
                                       "targetTexture",
                                       "renderingPath",
                                       "depthTexture",
                                       "hdr",
                                       "allowMSAA",
                                       "useOcclusionCulling",
                                       "replacementShader",
                                       "replacementTag",
                                       "stereo",
                                       "stereoSeparation",
                                       "stereoConvergence",
                                       "effects",
                                       "scripts",
                                       NULL};
    static const char *const paths[] = {"forward", "vertexlit", "deferred", NULL};
    if (!yaml_check_keys(reader->diags, map, keys)) return;
    const YamlNode *path = yaml_find(map, "renderingPath"), *effects = yaml_find(map, "effects");
    camera->span = (path ? path : map)->span;
    Str name = read_name(reader, yaml_find(map, "name")).text;
    if (name.length) camera->name = str_copy(reader->scene->arena, name);
    camera->node = read_mounting(reader, map, &camera->position, &camera->rotation);
    read_negated(reader, map, "enabled", &camera->is_disabled);
    read_lens(reader, map, camera);
    read_stereo(reader, map, camera);
    read_target(reader, map, camera);
    read_clearing(reader, map, camera);
    read_number(reader, map, "depth", ANY_NUMBER, &camera->depth);
    read_layers(reader, map, "cullingMask", &camera->culling_mask);
    camera->path = yaml_read_choice(reader->diags, path, paths, camera->path);
    read_camera_buffers(reader, map, camera);
    read_flag(reader, map, "allowMSAA", &camera->allows_msaa);
    read_flag(reader, map, "useOcclusionCulling", &camera->culls_occluded);
    read_replacement(reader, map, camera);
    if (!yaml_expect(reader->diags, effects, YAML_LIST, "a list")) return;
    for (size_t i = 0; i < effects->count; i++)
        read_effect(reader, &effects->items[i], NULL, camera);
}

// The index of the listed camera that is the main one, or else the list's length.
static size_t main_camera_in(const YamlNode *list) {
    size_t index = 0;
    while (index < list->count && yaml_find(&list->items[index], "targetTexture"))
        index++;
    return index;
}

void read_cameras(SceneReader *reader, const YamlNode *map) {
    Scene *scene = reader->scene;
    const YamlNode *main = yaml_find(map, "camera"), *list = yaml_find(map, "cameras");
    scene->camera->name = STR("Main Camera");
    read_camera(reader, main, scene->camera);
    if (yaml_expect(reader->diags, list, YAML_LIST, "a list")) {
        size_t main_index = main ? list->count : main_camera_in(list);
        if (main_index < list->count) {
            main = &list->items[main_index];
            scene->cameras.count = 0;
        }
        for (size_t i = 0; i < list->count; i++) {
            Camera *camera = scene_add_camera(scene);
            camera->name = i == main_index ? scene->camera->name : str_format(scene->arena, "Camera %zu", i + 1);
            if (i == main_index) scene->camera = camera;
            read_camera(reader, &list->items[i], camera);
        }
    }
    scene->has_sky = !yaml_find(main, "background") || yaml_find(main, "clearFlags");
    for (size_t i = 0; i < scene->cameras.count; i++)
        scene->has_sky |= scene->cameras.items[i]->clearing == CLEAR_TO_SKY;
}
