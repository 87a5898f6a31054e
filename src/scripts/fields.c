// The plain members of cameras, lights, renderers and the scene, which the host gets and sets by name.
#include "scripts/run.h"

#include <limits.h>

typedef enum FieldType { FLOATS, WHOLE, BYTE, FLAG, NEGATED, MATERIAL, SHADER, TARGET, COOKIE } FieldType;

typedef struct Field {
    ThingKind kind;
    FieldType type;
    const char *name;
    size_t offset, size;
    double least, most; // what is set is held to these
} Field;

#define FIELD(kind, Type, member, type, ...) \
    { kind, type, #member, offsetof(Type, member), sizeof(__typeof__(((Type *)0)->member)), __VA_ARGS__ }
#define OF_SCENE(...) FIELD(THING_SCENE, Scene, __VA_ARGS__)
#define OF_CAMERA(...) FIELD(THING_CAMERA, Camera, __VA_ARGS__)
#define OF_LIGHT(...) FIELD(THING_LIGHT, Light, __VA_ARGS__)
#define OF_PROJECTOR(...) FIELD(THING_PROJECTOR, Projector, __VA_ARGS__)
#define OF_RENDERER(...) FIELD(THING_RENDERER, Object, __VA_ARGS__)
#define ANY -1e30, 1e30
#define POSITIVE 0, 1e30
#define BITS 0, UINT32_MAX

static const Field fields[] = {
    OF_SCENE(maximum_lod, WHOLE, 0, INT_MAX),
    OF_SCENE(pixel_light_count, WHOLE, 0, INT_MAX),
    OF_SCENE(samples, WHOLE, 1, MOST_ANTI_ALIASING),
    OF_SCENE(anisotropy, WHOLE, 0, ANISOTROPY_FORCED),
    OF_SCENE(lod_bias, FLOATS, POSITIVE),
    OF_SCENE(shadows.best, WHOLE, 0, SHADOWS_SOFT),
    OF_SCENE(shadows.distance, FLOATS, POSITIVE),
    OF_SCENE(fog.mode, WHOLE, 0, FOG_EXPONENTIAL_SQUARED),
    OF_SCENE(fog.color, FLOATS, ANY),
    OF_SCENE(fog.density, FLOATS, ANY),
    OF_SCENE(fog.start, FLOATS, ANY),
    OF_SCENE(fog.end, FLOATS, ANY),
    OF_SCENE(ambient.sky, FLOATS, ANY),
    OF_SCENE(ambient.intensity, FLOATS, POSITIVE),
    OF_SCENE(reflections.intensity, FLOATS, POSITIVE),
    OF_SCENE(has_sky, FLAG, 0, 1),
    OF_SCENE(skybox, MATERIAL, BITS),
    OF_CAMERA(is_disabled, NEGATED, 0, 1),
    OF_CAMERA(field_of_view, FLOATS, 1e-5, 179),
    OF_CAMERA(orthographic_size, FLOATS, POSITIVE),
    OF_CAMERA(near, FLOATS, ANY),
    OF_CAMERA(far, FLOATS, ANY),
    OF_CAMERA(depth, FLOATS, ANY),
    OF_CAMERA(lens_shift, FLOATS, ANY),
    OF_CAMERA(clearing, WHOLE, 0, CLEAR_NOTHING),
    OF_CAMERA(background, FLOATS, ANY),
    OF_CAMERA(viewport, FLOATS, ANY),
    OF_CAMERA(culling_mask, WHOLE, BITS),
    OF_CAMERA(target, TARGET, BITS),
    OF_CAMERA(skybox, MATERIAL, BITS),
    OF_CAMERA(path, WHOLE, 0, PATH_DEFERRED),
    OF_CAMERA(is_hdr, FLAG, 0, 1),
    OF_CAMERA(allows_msaa, FLAG, 0, 1),
    OF_CAMERA(culls_occluded, FLAG, 0, 1),
    OF_CAMERA(draws_depth, FLAG, 0, 1),
    OF_CAMERA(draws_depth_normals, FLAG, 0, 1),
    OF_LIGHT(is_disabled, NEGATED, 0, 1),
    OF_LIGHT(type, WHOLE, 0, LIGHT_SPOT),
    OF_LIGHT(importance, WHOLE, 0, IMPORTANCE_LOW),
    OF_LIGHT(color, FLOATS, ANY),
    OF_LIGHT(intensity, FLOATS, POSITIVE),
    OF_LIGHT(range, FLOATS, 1e-5, 1e30),
    OF_LIGHT(spot_angle, FLOATS, 1, 179),
    OF_LIGHT(cookie, COOKIE, BITS),
    OF_LIGHT(cookie_size, FLOATS, 1e-5, 1e30),
    OF_LIGHT(culling_mask, WHOLE, BITS),
    OF_LIGHT(shadows, WHOLE, 0, SHADOWS_SOFT),
    OF_LIGHT(shadow_strength, FLOATS, 0, 1),
    OF_LIGHT(shadow_bias, FLOATS, 0, 2),
    OF_LIGHT(shadow_normal_bias, FLOATS, 0, 3),
    OF_PROJECTOR(is_disabled, NEGATED, 0, 1),
    OF_PROJECTOR(material, MATERIAL, 1, UINT32_MAX),
    OF_PROJECTOR(field_of_view, FLOATS, 1e-5, 179),
    OF_PROJECTOR(orthographic_size, FLOATS, POSITIVE),
    OF_PROJECTOR(aspect, FLOATS, 1e-5, 1e30),
    OF_PROJECTOR(near, FLOATS, ANY),
    OF_PROJECTOR(far, FLOATS, ANY),
    OF_RENDERER(is_disabled, NEGATED, 0, 1),
    OF_RENDERER(ignores_shadows, NEGATED, 0, 1),
    OF_RENDERER(ignores_light_probes, NEGATED, 0, 1),
    OF_RENDERER(casting, BYTE, 0, CASTS_AND_IS_UNSEEN),
    OF_RENDERER(sorting, WHOLE, INT32_MIN, INT32_MAX),
    FIELD(THING_MATERIAL, Material, queue, WHOLE, QUEUE_FROM_SHADER, QUEUE_LAST),
    FIELD(THING_MATERIAL, Material, enables_instancing, FLAG, 0, 1),
    FIELD(THING_MATERIAL, Material, shader, SHADER, BITS),
};

static void *struct_of(const Run *run, const Thing *thing) {
    switch (thing->kind) {
    case THING_CAMERA: return thing->camera;
    case THING_LIGHT: return &run->scene->lights.items[thing->index];
    case THING_PROJECTOR: return &run->scene->projectors.items[thing->index];
    case THING_RENDERER: return &thing->renderer->shared;
    case THING_MATERIAL: return thing->material;
    default: return run->scene;
    }
}

static const Field *take_field(Run *run, Message *in, const Thing *thing) {
    Str name = take_name(run, in);
    for (const Field *field = fields; field < fields + COUNT_OF(fields) && !in->is_bad; field++)
        if (field->kind == thing->kind && str_is(name, field->name)) return field;
    in->is_bad = true;
    return NULL;
}

static size_t count_of(const Field *field) {
    return field->type == FLOATS ? field->size / sizeof(float) : 1;
}

static double get(Run *run, const Field *field, const void *at, size_t index) {
    switch (field->type) {
    case FLOATS: return ((const float *)at)[index];
    case WHOLE: return field->least < 0 ? (double)*(const int32_t *)at : (double)*(const uint32_t *)at;
    case BYTE: return *(const uint8_t *)at;
    case FLAG: return *(const bool *)at;
    case NEGATED: return !*(const bool *)at;
    case MATERIAL: return thing_id(thing_of_material(run, *(const Material *const *)at));
    case SHADER: return thing_id(thing_of_shader(run, *(const Shader *const *)at));
    case TARGET: return thing_id(thing_of_texture(run, &(TextureUse){*(const Texture *const *)at, .tiling = {1, 1}}));
    default: return thing_id(thing_of_texture(run, at));
    }
}

void command_get_field(Run *run, Message *in, Text *out) {
    const Thing *thing = take_any(run, in);
    const Field *field = take_field(run, in, thing);
    if (!field) return;
    put_number(out, count_of(field));
    for (size_t i = 0; i < count_of(field); i++)
        put_double(out, get(run, field, (char *)struct_of(run, thing) + field->offset, i));
}

static void set_link(Run *run, Message *in, const Field *field, void *at, uint32_t id) {
    Thing *thing = thing_numbered(run, in, id, field->type == MATERIAL ? THING_MATERIAL : THING_TEXTURE);
    in->is_bad |= field->type == SHADER;
    if (in->is_bad) return;
    if (field->type == MATERIAL) *(const Material **)at = thing ? thing->material : NULL;
    if (field->type == TARGET) *(const Texture **)at = thing ? thing->texture.texture : NULL;
    if (field->type == COOKIE) *(TextureUse *)at = thing ? thing->texture : DEFAULT_TEXTURE_USE;
}

static void set(Run *run, Message *in, const Field *field, void *at, size_t index, double value) {
    switch (field->type) {
    case FLOATS: ((float *)at)[index] = (float)value; break;
    case WHOLE: *(uint32_t *)at = (uint32_t)(int64_t)value; break;
    case BYTE: *(uint8_t *)at = (uint8_t)value; break;
    case FLAG: *(bool *)at = value != 0; break;
    case NEGATED: *(bool *)at = value == 0; break;
    default: set_link(run, in, field, at, (uint32_t)value);
    }
}

void command_set_field(Run *run, Message *in, Text *out) {
    (void)out;
    Thing *thing = take_any(run, in);
    const Field *field = take_field(run, in, thing);
    if (!field) return;
    Scene *scene = run->scene;
    void *at = (char *)struct_of(run, thing) + field->offset;
    for (size_t i = 0; i < count_of(field); i++) {
        double value;
        take_into(in, &value, sizeof value);
        if (!isnan(value)) set(run, in, field, at, i, CLAMP(value, field->least, field->most));
    }
    if (thing->kind == THING_RENDERER) renderer_update(run, thing);
    if (thing->kind == THING_CAMERA) thing->camera->more_targets.count *= field->type != TARGET;
    if (at == &scene->ambient.sky) scene->ambient = ambient_flat(scene->ambient.sky);
    if (at == &scene->samples) scene->samples = nearest_power_of_two(scene->samples);
}
