#include "assets/texture_object.h"

#include "assets/texel_formats.h"

typedef struct Reader {
    Arena *arena, *scratch;
    const UnityValue *fields;
    Texture texture;
    DiagCode fault;
} Reader;

static uint32_t count_of(const Reader *reader, const char *key, uint32_t fallback) {
    int64_t value = unity_integer_at(reader->fields, key, fallback);
    return CLAMP(value, 0, INT32_MAX);
}

static const char *read_size(Reader *reader, TextureShape shape, const char *depth_key) {
    Texture *texture = &reader->texture;
    texture->import.shape = shape;
    texture->width = count_of(reader, "m_Width", 0);
    texture->height = count_of(reader, "m_Height", texture->width);
    size_t depth = shape == SHAPE_2D || shape == SHAPE_CUBE ? 1 : count_of(reader, depth_key, 1);
    size_t layers = shape_is_cube(shape) ? depth * CUBE_FACES : depth;
    texture->layers = layers;
    return texture_size_fault(shape, texture->width, texture->height, layers);
}

// By Unity's RenderTextureFormat. Formats of whole numbers and of 16 bits a channel are held in floats.
static RenderFormat render_format_of_old(uint32_t number) {
    static const uint8_t formats[] = {RENDER_ARGB32,      RENDER_DEPTH,
                                      RENDER_ARGB_HALF,   RENDER_DEPTH,
                                      RENDER_RGB565,      RENDER_ARGB32,
                                      RENDER_ARGB32,      RENDER_ARGB32,
                                      RENDER_ARGB2101010, RENDER_ARGB_HALF,
                                      RENDER_ARGB_FLOAT,  RENDER_ARGB_FLOAT,
                                      RENDER_RG_FLOAT,    RENDER_RG_HALF,
                                      RENDER_R_FLOAT,     RENDER_R_HALF,
                                      RENDER_R8,          RENDER_ARGB_FLOAT,
                                      RENDER_RG_FLOAT,    RENDER_R_FLOAT,
                                      RENDER_ARGB32,      [22] = RENDER_RGB111110_FLOAT,
                                      RENDER_RG_FLOAT,    RENDER_ARGB_FLOAT,
                                      RENDER_RG16,        RENDER_ARGB2101010,
                                      RENDER_ARGB2101010, RENDER_R_FLOAT};
    return number < COUNT_OF(formats) ? formats[number] : RENDER_NONE;
}

// By Unity's GraphicsFormat, which starts with runs of four: of one, two, three and four channels.
static RenderFormat render_format_of(uint32_t number, bool *is_srgb) {
    enum {
        LAST_SRGB = 4,
        LAST_UNORM = 8,
        FIRST_HALF = 45,
        LAST_HALF = 48,
        LAST_FLOAT = 52,
        BGR_SRGB = 56,
        BGRA_SRGB = 57
    };
    static const uint8_t bytes[] = {RENDER_ARGB32, RENDER_R8, RENDER_RG16, RENDER_ARGB32};
    static const uint8_t halves[] = {RENDER_ARGB_HALF, RENDER_R_HALF, RENDER_RG_HALF, RENDER_ARGB_HALF};
    static const uint8_t floats[] = {RENDER_ARGB_FLOAT, RENDER_R_FLOAT, RENDER_RG_FLOAT, RENDER_ARGB_FLOAT};
    static const struct {
        uint8_t first, last, format;
    } others[] = {{0, 0, RENDER_DEPTH},         {56, 59, RENDER_ARGB32}, {66, 67, RENDER_ARGB32},
                  {68, 69, RENDER_RGB565},      {70, 72, RENDER_ARGB32}, {73, 74, RENDER_RGB111110_FLOAT},
                  {75, 84, RENDER_ARGB2101010}, {90, 95, RENDER_DEPTH},  {142, 143, RENDER_DEPTH}};
    *is_srgb = number <= LAST_SRGB || number == BGR_SRGB || number == BGRA_SRGB;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (number >= others[i].first && number <= others[i].last) return others[i].format;
    if (number > LAST_FLOAT) return RENDER_NONE;
    return (number <= LAST_UNORM ? bytes : number >= FIRST_HALF && number <= LAST_HALF ? halves : floats)[number % 4];
}

static const char *read_render_texture(Reader *reader) {
    static const TextureShape shapes[] = {[3] = SHAPE_3D, SHAPE_CUBE, SHAPE_2D_ARRAY, SHAPE_CUBE_ARRAY};
    uint32_t dimension = count_of(reader, "m_Dimension", count_of(reader, "m_IsCubemap", 0) ? 4 : 2);
    const char *cause = read_size(reader, dimension < COUNT_OF(shapes) ? shapes[dimension] : SHAPE_2D, "m_VolumeDepth");
    if (cause) return cause;
    Texture *texture = &reader->texture;
    uint32_t number = count_of(reader, "m_ColorFormat", 0), samples = count_of(reader, "m_AntiAliasing", 1);
    bool is_srgb = count_of(reader, "m_SRGB", 0);
    // The two came together, in Unity 2019.
    bool is_graphics_format = unity_field(reader->fields, "m_EnableCompatibleFormat");
    texture->render_format = is_graphics_format ? render_format_of(number, &is_srgb) : render_format_of_old(number);
    if (!texture->render_format) {
        reader->fault = DIAG_UNSUPPORTED;
        return str_format(reader->scratch, "its format, number %u, cannot be drawn into", number).data;
    }
    texture->import.is_data = !is_srgb || texture->render_format != RENDER_ARGB32;
    texture->import.no_mipmaps = !count_of(reader, "m_MipMap", 0);
    texture->samples = samples == 2 || samples == 4 || samples == 8 ? samples : 1;
    texture->lacks_depth = texture->render_format != RENDER_DEPTH &&
                           !count_of(reader, "m_DepthStencilFormat", count_of(reader, "m_DepthFormat", 1));
    return NULL;
}

// NULL for a format that cannot be decoded.
static const TexelFormat *read_format(Reader *reader, uint32_t *number) {
    Texture *texture = &reader->texture;
    bool is_srgb = count_of(reader, "m_ColorSpace", 0) == 1;
    *number = count_of(reader, "m_TextureFormat", count_of(reader, "m_Format", 0));
    // Arrays and 3D textures have had a GraphicsFormat since they have had a colour space before it.
    bool is_graphics_format = false;
    for (size_t i = 1; i < unity_count(reader->fields); i++)
        is_graphics_format |= str_is(unity_key(reader->fields, i), "m_Format") &&
                              str_is(unity_key(reader->fields, i - 1), "m_ColorSpace");
    const TexelFormat *format = is_graphics_format ? graphics_format(*number, &is_srgb) : texture_format(*number);
    texture->is_float = format && format->is_float;
    texture->import.is_data = !is_srgb || texture->is_float;
    return format;
}

static size_t stored_size(const Texture *texture, const TexelFormat *format) {
    size_t size = 0;
    for (uint32_t index = 0; index < texture->level_count; index++) {
        TextureLevel level = texture_level(texture, index);
        size += texel_format_size(format, level.width, level.height) * level.layers;
    }
    return size;
}

// A 3D texture is stored level after level, but the others layer after layer, each with all its levels.
static void decode_levels(Texture *texture, const TexelFormat *format, ByteCursor *data, uint8_t *texels) {
    bool is_3d = texture->import.shape == SHAPE_3D;
    for (uint32_t image = 0; image < (is_3d ? 1 : texture->layers); image++) {
        for (uint32_t index = 0; index < texture->level_count; index++) {
            TextureLevel level = texture_level(texture, index);
            size_t layer_size = (size_t)level.width * level.height * texture_texel_size(texture);
            uint8_t *out = texels + texture_level_start(texture, index) + image * layer_size;
            for (uint32_t slice = 0; slice < (is_3d ? level.layers : 1); slice++)
                texel_format_decode(format, data, level.width, level.height, out + slice * layer_size);
        }
    }
    texture->texels = texels;
}

static const char *read_texture(Reader *reader, TextureShape shape) {
    Texture *texture = &reader->texture;
    const char *cause = read_size(reader, shape, shape == SHAPE_CUBE_ARRAY ? "m_CubemapCount" : "m_Depth");
    if (cause) return cause;
    uint32_t number, most_levels = texture_full_level_count(texture);
    const TexelFormat *format = read_format(reader, &number);
    if (!format || count_of(reader, "m_StreamData/size", 0)) {
        reader->fault = DIAG_UNSUPPORTED;
        return format ? "its texels are streamed from another file"
                      : str_format(reader->scratch, "its format, number %u, cannot be decoded", number).data;
    }
    uint32_t level_count = count_of(reader, "m_MipCount", count_of(reader, "m_MipMap", 0) ? most_levels : 1);
    texture->level_count = CLAMP(level_count, 1, most_levels);
    ByteCursor data = {unity_typeless_data(reader->scratch, reader->fields, "image data")};
    size_t needed = stored_size(texture, format);
    if (data.bytes.length < needed)
        return str_format(reader->scratch, "its texels end at offset %zu of %zu", data.bytes.length, needed).data;
    decode_levels(texture, format, &data,
                  arena_buffer(reader->arena, texture_level_start(texture, texture->level_count), 1));
    return NULL;
}

static const char *read_object(Reader *reader, Str class_name) {
    static const char *const classes[SHAPE_COUNT] = {"Texture2D", "Cubemap", "Texture3D", "Texture2DArray",
                                                     "CubemapArray"};
    if (str_ends_with_nocase(class_name, "RenderTexture")) return read_render_texture(reader);
    for (TextureShape shape = 0; shape < SHAPE_COUNT; shape++)
        if (str_is(class_name, classes[shape])) return read_texture(reader, shape);
    return "it is not a texture";
}

Texture *texture_of_object(Arena *arena, const UnityFile *file, const UnityObject *object, Diags *diags) {
    Reader reader = {arena, arena_create(arena), object->fields, .fault = DIAG_BAD_PICTURE};
    // The atlas of a dynamic font is saved empty.
    bool is_empty = !count_of(&reader, "m_Width", 1);
    const char *cause = is_empty ? "it has no texels" : read_object(&reader, object->class_name);
    if (cause)
        diag_report(diags, is_empty ? DIAG_MISSING_ASSET : reader.fault, unity_span(object->fields),
                    "cannot use the %.*s '%.*s' in '%s': %s", STR_ARG(object->class_name),
                    STR_ARG(unity_text_at(object->fields, "m_Name")), file->source->path.data, cause);
    arena_destroy(reader.scratch);
    return cause ? NULL : arena_copy(arena, &reader.texture, 1, sizeof reader.texture);
}
