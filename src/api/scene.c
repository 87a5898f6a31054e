// Loading and building scenes.
#include "api/scene.h"

#include "assets/project_settings.h"

_Static_assert((int)PN_PATH_DEFERRED == PATH_DEFERRED && (int)PN_PATH_VERTEX_LIT == PATH_VERTEX_LIT &&
                   (int)PN_LIGHT_POINT == LIGHT_POINT,
               "the public enums have the scene's numbers");

pn_scene *create_scene(pn_context *context, Str place) {
    Arena *arena = arena_create(context->scenes_arena);
    Project *project = project_open(arena, context->files, str_copy(arena, place), &context->project_options);
    pn_scene *scene = NEW(arena, pn_scene);
    *scene = (pn_scene){.context = context,
                        .arena = arena,
                        .scene = scene_create(arena),
                        .assets = {arena, shader_compiler_create(arena, project), context->pool},
                        .told_of_frames.arena = arena};
    return scene;
}

typedef struct Opening {
    Str path;
    pn_load_desc desc;
    pn_scene **scene;
} Opening;

static void discard_scene(void *scene) {
    pn_scene_destroy(scene);
}

bool load_desc_is_sound(Call *call, const pn_load_desc *desc) {
    return call_require(call, (unsigned)desc->preset <= PN_PRESET_UNITY_PREVIEW, "there is no such preset") &&
           call_require(call, MAX(desc->width, desc->height) <= PN_MAX_PICTURE_SIDE,
                        "a picture is at most 16384 pixels a side");
}

InputOptions input_options_of(const pn_load_desc *desc) {
    return (InputOptions){str_from(desc->mesh), desc->width, desc->height, desc->preset == PN_PRESET_UNITY_PREVIEW};
}

static void load(Call *call, void *arguments) {
    const Opening *opening = arguments;
    const pn_load_desc *desc = &opening->desc;
    call->input = opening->path.data;
    if (!call_require(call, opening->path.length, "the input's path is empty") || !load_desc_is_sound(call, desc))
        return;
    pn_scene *scene = create_scene(call->context, opening->path);
    scene->input = str_copy(scene->arena, opening->path).data;
    InputOptions options = input_options_of(desc);
    if (input_load(scene->scene, &scene->assets, opening->path, &options, &call->diags))
        *opening->scene = scene;
    else // its diagnostics point into it, so it must last until they are delivered
        arena_defer(call->arena, discard_scene, scene);
}

pn_status pn_scene_load(pn_context *context, const char *path, const pn_load_desc *desc, pn_scene **scene) {
    *scene = NULL;
    return call_run(context, load, &(Opening){str_from(path), desc ? *desc : (pn_load_desc){0}, scene});
}

static void create(Call *call, void *arguments) {
    const Opening *opening = arguments;
    pn_scene *scene = *opening->scene = create_scene(call->context, opening->path);
    project_settings_apply(scene->scene, &scene->assets, &call->diags);
}

pn_status pn_scene_create(pn_context *context, const char *folder, pn_scene **scene) {
    *scene = NULL;
    return call_run(context, create, &(Opening){str_from(folder ? folder : "."), .scene = scene});
}

void pn_scene_destroy(pn_scene *scene) {
    if (scene) arena_destroy(scene->arena);
}

void pn_scene_get_settings(const pn_scene *scene, pn_settings *settings) {
    const Scene *own = scene->scene;
    const Camera *camera = own->camera;
    *settings = (pn_settings){.width = own->width,
                              .height = own->height,
                              .color_space = own->is_linear ? PN_COLOR_SPACE_LINEAR : PN_COLOR_SPACE_GAMMA,
                              .time = own->time,
                              .frame_time = own->frame_time,
                              .maximum_lod = own->maximum_lod,
                              .pixel_light_count = own->pixel_light_count,
                              .camera = {.field_of_view = camera->field_of_view,
                                         .orthographic_size = camera->orthographic_size,
                                         .near_plane = camera->near,
                                         .far_plane = camera->far,
                                         .shows_sky = own->has_sky,
                                         .hdr = camera->is_hdr,
                                         .path = (pn_path)camera->path}};
    memcpy(settings->camera.position, &camera->position, sizeof camera->position);
    memcpy(settings->camera.rotation, &camera->rotation, sizeof camera->rotation);
    memcpy(settings->camera.background, &camera->background, sizeof camera->background);
}

static const char *settings_fault(const pn_settings *settings, const Camera *camera) {
    if (!settings->width || !settings->height || MAX(settings->width, settings->height) > PN_MAX_PICTURE_SIDE)
        return "a picture is from 1 to 16384 pixels a side";
    if (!isfinite((float)settings->time) || !(settings->frame_time > 0))
        return "the time must be finite, and a frame's time above 0";
    if (settings->maximum_lod < 0 || settings->pixel_light_count < 0)
        return "the maximum LOD and the pixel light count may not be negative";
    return (unsigned)camera->path > PATH_DEFERRED ? "there is no such rendering path" : camera_fault(camera);
}

typedef struct Change {
    Scene *scene;
    const void *desc;
    const pn_mesh *mesh;
    const pn_material *material;
    size_t object;
} Change;

static void set_settings(Call *call, void *arguments) {
    const Change *change = arguments;
    const pn_settings *settings = change->desc;
    const pn_camera *given = &settings->camera;
    Scene *scene = change->scene;
    Camera camera = *scene->camera;
    camera.position = vec3_of(given->position);
    camera.rotation = vec3_of(given->rotation);
    camera.field_of_view = given->field_of_view;
    camera.orthographic_size = given->orthographic_size;
    camera.near = given->near_plane;
    camera.far = given->far_plane;
    camera.background = vec4_from(vec3_of(given->background), given->background[3]);
    camera.is_hdr = given->hdr;
    camera.path = (RenderingPath)given->path;
    const char *fault = settings_fault(settings, &camera);
    if (!call_require(call, !fault, fault)) return;
    scene->width = settings->width;
    scene->height = settings->height;
    scene->is_linear = settings->color_space == PN_COLOR_SPACE_LINEAR;
    scene->time = settings->time;
    scene->frame_time = settings->frame_time;
    scene->maximum_lod = settings->maximum_lod;
    scene->pixel_light_count = settings->pixel_light_count;
    *scene->camera = camera;
    scene->has_sky = given->shows_sky;
}

pn_status pn_scene_set_settings(pn_scene *scene, const pn_settings *settings) {
    return call_run(scene->context, set_settings, &(Change){scene->scene, settings});
}

void pn_scene_set_ambient(pn_scene *scene, const float rgb[3]) {
    scene->scene->ambient = ambient_flat(vec4_from(vec3_of(rgb), 1));
}

// For a vector whose default is all ones.
static Vec3 ones_if_zero(const float numbers[3]) {
    return numbers[0] == 0 && numbers[1] == 0 && numbers[2] == 0 ? (Vec3){1, 1, 1} : vec3_of(numbers);
}

static void add_light(Call *call, void *arguments) {
    const Change *change = arguments;
    const pn_light_desc *desc = change->desc;
    if (!call_require(call, (unsigned)desc->type <= PN_LIGHT_POINT && desc->range >= 0,
                      "a light needs a known type, and a range that is not negative"))
        return;
    Light *light = PUSH(change->scene->arena, change->scene->lights, DEFAULT_LIGHT);
    light->type = (LightType)desc->type;
    light->position = vec3_of(desc->position);
    light->rotation = vec3_of(desc->rotation);
    light->color = vec4_from(ones_if_zero(desc->color), 1);
    if (desc->intensity != 0) light->intensity = desc->intensity;
    if (desc->range != 0) light->range = desc->range;
}

pn_status pn_scene_add_light(pn_scene *scene, const pn_light_desc *desc) {
    return call_run(scene->context, add_light, &(Change){scene->scene, desc ? desc : &(pn_light_desc){0}});
}

static Mat4 matrix_of(const pn_transform *given) {
    pn_transform transform = given ? *given : (pn_transform){0};
    return mat4_place(vec3_of(transform.position), vec3_of(transform.rotation), ones_if_zero(transform.scale));
}

static bool is_own(const Scene *scene, const Material *material) {
    return material && material->index < scene->materials.count && scene->materials.items[material->index] == material;
}

static void set_skybox(Call *call, void *arguments) {
    const Change *change = arguments;
    const Material *material = (const Material *)change->material;
    if (call_require(call, !material || is_own(change->scene, material), "a skybox needs a material of its scene"))
        change->scene->skybox = material;
}

pn_status pn_scene_set_skybox(pn_scene *scene, const pn_material *material) {
    return call_run(scene->context, set_skybox, &(Change){scene->scene, .material = material});
}

static void add_object(Call *call, void *arguments) {
    const Change *change = arguments;
    Scene *scene = change->scene;
    const Material *material = (const Material *)change->material;
    if (call_require(call, change->mesh && is_own(scene, material),
                     "an object needs a mesh and a material of its scene"))
        PUSH(scene->arena, scene->objects, (Object){(const Mesh *)change->mesh, material, matrix_of(change->desc)});
}

pn_status pn_scene_add_object(pn_scene *scene, const pn_mesh *mesh, const pn_material *material,
                              const pn_transform *transform) {
    return call_run(scene->context, add_object, &(Change){scene->scene, transform, mesh, material});
}

static void move_object(Call *call, void *arguments) {
    const Change *change = arguments;
    if (call_require(call, change->object < change->scene->objects.count, "the scene has no object of that number"))
        change->scene->objects.items[change->object].to_world = matrix_of(change->desc);
}

pn_status pn_scene_move_object(pn_scene *scene, size_t object, const pn_transform *transform) {
    return call_run(scene->context, move_object, &(Change){scene->scene, transform, .object = object});
}
