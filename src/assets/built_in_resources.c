#include "assets/built_in_resources.h"

#include "scene/color.h"

typedef struct NamedResource {
    int64_t file_id;
    const char *name;
} NamedResource;

static Str name_among(const NamedResource *resources, size_t count, int64_t file_id) {
    for (size_t i = 0; i < count; i++)
        if (resources[i].file_id == file_id) return str_from(resources[i].name);
    return STR("");
}

static const NamedResource shaders[] = {
#include "assets/built_in_shaders.inc"
};

Str built_in_shader_name(int64_t file_id) {
    return name_among(shaders, COUNT_OF(shaders), file_id);
}

int64_t built_in_shader_id(Str name) {
    for (size_t i = 0; i < COUNT_OF(shaders); i++)
        if (str_is(name, shaders[i].name)) return shaders[i].file_id;
    return 0;
}

Str built_in_mesh_name(int64_t file_id) {
    static const NamedResource meshes[] = {{10202, "cube"},    {10206, "cylinder"}, {10207, "sphere"},
                                           {10208, "capsule"}, {10209, "plane"},    {10210, "quad"}};
    return name_among(meshes, COUNT_OF(meshes), file_id);
}

enum { PARTICLE = 10300, CHECKER = 10305, PARTICLE_SYSTEM = 10307, GREY_CHECKER = 10309 };

const BuiltInMaterial *built_in_material(int64_t file_id) {
    static const BuiltInMaterial materials[] = {
        {10301, "Default-Particle", 207, PARTICLE},
        {10302, "Default-Diffuse", 7},
        {10303, "Default-Material", 46},
        {10304, "Default-Skybox", 106},
        {10754, "Sprites-Default", 10753},
    };
    for (size_t i = 0; i < COUNT_OF(materials); i++)
        if (materials[i].file_id == file_id) return &materials[i];
    return NULL;
}

// `x` and `y` run from -1 to 1.
static Vec4 stand_in_color(int64_t file_id, float x, float y) {
    if (file_id == PARTICLE || file_id == PARTICLE_SYSTEM) {
        // Fitted to Unity's previews of particle materials.
        float radius = fminf(sqrtf(x * x + y * y), 1), glow = powf(1 - radius, 0.75f + 1.55f * radius);
        return file_id == PARTICLE ? (Vec4){glow, glow, glow, glow} : (Vec4){1, 1, 1, glow};
    }
    float shade = (x < 0) == (y < 0) ? 1 : file_id == CHECKER ? 0 : 0.75f;
    return (Vec4){shade, shade, shade, 1};
}

TextureUse built_in_texture(Arena *arena, int64_t file_id) {
    enum { SIDE = 64 };
    TextureUse use = DEFAULT_TEXTURE_USE;
    if (file_id != PARTICLE && file_id != PARTICLE_SYSTEM && file_id != CHECKER && file_id != GREY_CHECKER) return use;
    uint8_t pixels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            Vec4 color = stand_in_color(file_id, (float)(2 * x + 1) / SIDE - 1, (float)(2 * y + 1) / SIDE - 1);
            uint8_t bytes[] = {unit_to_byte(color.x), unit_to_byte(color.y), unit_to_byte(color.z),
                               unit_to_byte(color.w)};
            memcpy(pixels[y][x], bytes, sizeof bytes);
        }
    }
    Texture texture = texture_create(arena, (Texture){{0}, SIDE, SIDE, 1}, &(const uint8_t *){pixels[0][0]});
    use.texture = arena_copy(arena, &texture, 1, sizeof texture);
    return use;
}
