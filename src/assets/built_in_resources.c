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
        {10306, "Default-Line", 207},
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

enum { STAND_IN_SIDE = 64 };

static TextureUse paint(Arena *arena, int64_t file_id, Vec4 (*color_at)(int64_t file_id, float x, float y)) {
    enum { SIDE = STAND_IN_SIDE };
    uint8_t pixels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            Vec4 color = color_at(file_id, (float)(2 * x + 1) / SIDE - 1, (float)(2 * y + 1) / SIDE - 1);
            uint8_t bytes[] = {unit_to_byte(color.x), unit_to_byte(color.y), unit_to_byte(color.z),
                               unit_to_byte(color.w)};
            memcpy(pixels[y][x], bytes, sizeof bytes);
        }
    }
    Texture texture = texture_create(arena, (Texture){{0}, SIDE, SIDE, 1}, &(const uint8_t *){pixels[0][0]});
    TextureUse use = DEFAULT_TEXTURE_USE;
    use.texture = arena_copy(arena, &texture, 1, sizeof texture);
    return use;
}

TextureUse built_in_texture(Arena *arena, int64_t file_id) {
    bool is_known = file_id == PARTICLE || file_id == PARTICLE_SYSTEM || file_id == CHECKER || file_id == GREY_CHECKER;
    return is_known ? paint(arena, file_id, stand_in_color) : DEFAULT_TEXTURE_USE;
}

enum {
    CHECKMARK = 10901,
    BUTTON = 10905,
    BACKGROUND = 10907,
    FIELD = 10911,
    KNOB = 10913,
    ARROW = 10915,
    MASK = 10917
};

// A tick or a chevron in dark strokes, or a white box with round corners. `y` runs downwards.
static Vec4 sprite_color(int64_t file_id, float x, float y) {
    const float texel = 2.0f / STAND_IN_SIDE;
    if (file_id == CHECKMARK || file_id == ARROW) {
        float tip = file_id == CHECKMARK ? -0.15f : 0, low = file_id == CHECKMARK ? 0.35f : 0.2f;
        float outside = fmaxf(fabsf(y - low + fabsf(x - tip)) - 0.15f, fabsf(x) - 0.5f);
        return (Vec4){0.2f, 0.2f, 0.2f, 0.5f - outside / texel};
    }
    float reach = 0.88f, radius = file_id == KNOB ? reach : 0.4f;
    float outside = hypotf(fmaxf(fabsf(x) - reach + radius, 0), fmaxf(fabsf(y) - reach + radius, 0)) - radius;
    float shade = file_id == BACKGROUND ? 0.87f : 1;
    return (Vec4){shade, shade, shade, 0.5f - outside / texel};
}

TextureUse built_in_sprite(Arena *arena, int64_t file_id, Sprite *sprite) {
    bool is_box = file_id == BUTTON || file_id == BACKGROUND || file_id == FIELD || file_id == MASK;
    if (!is_box && file_id != CHECKMARK && file_id != KNOB && file_id != ARROW) return DEFAULT_TEXTURE_USE;
    float border = is_box ? STAND_IN_SIDE * 10 / 32.0f : 0;
    *sprite = (Sprite){.border = {border, border, border, border},
                       .pivot = {0.5f, 0.5f},
                       .pixels_per_unit = STAND_IN_SIDE / (is_box ? 0.16f : 0.2f)};
    TextureUse use = paint(arena, file_id, sprite_color);
    use.wrap[0] = use.wrap[1] = TEXTURE_CLAMP;
    return use;
}
