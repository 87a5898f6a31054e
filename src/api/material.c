// Materials, and the values and keywords that they and the scene's globals hold.
#include "api/scene.h"

#include "assets/unity_custom_textures.h"
#include "assets/unity_material.h"
#include "assets/values.h"
#include "scene/inspector.h"

_Static_assert((int)PN_FILTER_TRILINEAR == TEXTURE_TRILINEAR && (int)PN_WRAP_MIRROR_ONCE == TEXTURE_MIRROR_ONCE,
               "the public enums have the scene's numbers");

typedef struct MaterialRequest {
    pn_scene *scene;
    AssetName origin; // a shader or a material's file
    pn_material **material;
} MaterialRequest;

static void create(Call *call, void *arguments) {
    const MaterialRequest *request = arguments;
    if (str_ends_with_nocase(request->origin.text, ".shader")) admit_input(call, request->origin.text);
    assets_announce_shader(&request->scene->assets, request->origin);
    const Shader *shader = assets_shader(&request->scene->assets, request->origin, &call->diags);
    if (shader && shader->has_errors) call->least_status = PN_BAD_INPUT;
    *request->material = (pn_material *)scene_add_material(request->scene->scene, STR(""), shader);
}

pn_status pn_material_create(pn_scene *scene, const char *shader, pn_material **material) {
    *material = NULL;
    return call_run(scene->context, create, &(MaterialRequest){scene, {.text = str_from(shader)}, material});
}

static void load(Call *call, void *arguments) {
    const MaterialRequest *request = arguments;
    pn_scene *scene = request->scene;
    if (!call_require(call, request->origin.text.length, "the material's path is empty")) return;
    admit_input(call, request->origin.text);
    Material *material =
        unity_material_load(scene->scene, &scene->assets, (UnityAsset){request->origin.text}, STR(""), &call->diags);
    assets_finish(&scene->assets, &call->diags);
    if (material && material->shader && material->shader->has_errors) call->least_status = PN_BAD_INPUT;
    *request->material = (pn_material *)material;
}

pn_status pn_material_load(pn_scene *scene, const char *path, pn_material **material) {
    *material = NULL;
    return call_run(scene->context, load, &(MaterialRequest){scene, {.text = str_from(path)}, material});
}

pn_material *pn_scene_material(pn_scene *scene, size_t index) {
    return index < scene->scene->materials.count ? (pn_material *)scene->scene->materials.items[index] : NULL;
}

pn_material *pn_scene_find_material(pn_scene *scene, const char *name) {
    return map_get(&scene->scene->materials_by_name, str_from(name));
}

bool pn_material_has_property(const pn_material *material, const char *name) {
    const Setting *setting = sheet_find(&((const Material *)material)->properties, str_from(name));
    return setting && setting->property;
}

typedef struct Assignment {
    pn_scene *scene;
    Material *material;
    Str name;
    union {
        int queue;
        Numbers numbers;
        pn_texture_use use;
        Str text;
        bool enabled;
    };
} Assignment;

static pn_status assign(CallWork *work, pn_scene *scene, pn_material *material, const char *name, Assignment value) {
    value.scene = scene;
    value.material = (Material *)material;
    value.name = str_from(name);
    return call_run(scene->context, work, &value);
}

static Sheet *sheet_of(const Assignment *assignment) {
    return assignment->material ? &assignment->material->properties : &assignment->scene->scene->globals;
}

static void follow_edit(const Call *call, const Assignment *assignment) {
    if (!call->diags.error_count)
        inspector_follow_edit(assignment->scene->arena, assignment->material, assignment->name);
}

static void set_queue(Call *call, void *arguments) {
    const Assignment *assignment = arguments;
    if (call_require(call,
                     assignment->material && assignment->queue >= QUEUE_FROM_SHADER && assignment->queue <= QUEUE_LAST,
                     "a material's queue is from 0 to 5000, or -1"))
        assignment->material->queue = assignment->queue;
}

pn_status pn_material_set_queue(pn_scene *scene, pn_material *material, int queue) {
    return assign(set_queue, scene, material, NULL, (Assignment){.queue = queue});
}

static void set_numbers(Call *call, void *arguments) {
    const Assignment *assignment = arguments;
    if (call_require(call, assignment->numbers.items && assignment->numbers.count, "a value needs at least one number"))
        sheet_set_numbers(assignment->scene->arena, sheet_of(assignment), assignment->name, assignment->numbers,
                          (Span){0}, &call->diags);
    follow_edit(call, assignment);
}

pn_status pn_set_numbers(pn_scene *scene, pn_material *material, const char *name, const float *numbers, size_t count) {
    return assign(set_numbers, scene, material, name, (Assignment){.numbers = {numbers, count}});
}

static void set_buffer(Call *call, void *arguments) {
    Assignment *assignment = arguments;
    Str bytes = assignment->text;
    if (!call_require(call, bytes.data && bytes.length % sizeof(float) == 0, "a buffer is made of 32-bit words"))
        return;
    assignment->numbers = (Numbers){arena_copy(call->arena, bytes.data, bytes.length, 1), bytes.length / sizeof(float)};
    set_numbers(call, assignment);
}

pn_status pn_set_buffer(pn_scene *scene, pn_material *material, const char *name, const void *bytes, size_t size) {
    return assign(set_buffer, scene, material, name, (Assignment){.text = {bytes, size}});
}

static void set_texture(Call *call, void *arguments) {
    const Assignment *assignment = arguments;
    const pn_texture_use *given = &assignment->use;
    if (!call_require(call,
                      (unsigned)given->filter <= PN_FILTER_TRILINEAR &&
                          MAX((unsigned)given->wrap_u, (unsigned)given->wrap_v) <= PN_WRAP_MIRROR_ONCE,
                      "there is no such filter or wrap mode"))
        return;
    TextureUse use = {(const Texture *)given->texture,
                      (TextureFilter)given->filter,
                      {(TextureWrap)given->wrap_u, (TextureWrap)given->wrap_v},
                      {1, 1},
                      {given->offset[0], given->offset[1]}};
    if (given->tiling[0] != 0 || given->tiling[1] != 0) memcpy(use.tiling, given->tiling, sizeof use.tiling);
    sheet_set_texture(assignment->scene->arena, sheet_of(assignment), assignment->name, &use, (Span){0}, &call->diags);
    follow_edit(call, assignment);
}

pn_status pn_set_texture(pn_scene *scene, pn_material *material, const char *name, const pn_texture_use *use) {
    return assign(set_texture, scene, material, name, (Assignment){.use = use ? *use : (pn_texture_use){0}});
}

static void set_text(Call *call, void *arguments) {
    const Assignment *assignment = arguments;
    ValueReader reader = {&assignment->scene->assets, call->arena, STR(""), &call->diags};
    read_value_text(&reader, sheet_of(assignment), assignment->name, assignment->text);
    unity_custom_textures_load(assignment->scene->scene, reader.assets, &call->diags);
    assets_finish(reader.assets, &call->diags);
    follow_edit(call, assignment);
}

pn_status pn_set_text(pn_scene *scene, pn_material *material, const char *name, const char *value) {
    return assign(set_text, scene, material, name, (Assignment){.text = str_from(value)});
}

static void set_keyword(Call *call, void *arguments) {
    const Assignment *assignment = arguments;
    Scene *scene = assignment->scene->scene;
    if (call_require(call, assignment->name.length, "a keyword needs a name"))
        keywords_set(scene->arena, assignment->material ? &assignment->material->keywords : &scene->keywords,
                     assignment->name, assignment->enabled);
}

pn_status pn_set_keyword(pn_scene *scene, pn_material *material, const char *keyword, bool enabled) {
    return assign(set_keyword, scene, material, keyword, (Assignment){.enabled = enabled});
}
