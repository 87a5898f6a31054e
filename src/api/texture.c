// Textures, from files and from memory.
#include "api/scene.h"
#include "assets/texture_assets.h"

_Static_assert((int)PN_SHAPE_CUBE_ARRAY == SHAPE_CUBE_ARRAY, "the public enum has the scene's numbers");

enum { DEFAULT_RENDER_SIDE = 256 };

typedef struct TextureRequest {
    pn_scene *scene;
    pn_texture_desc desc;
    const pn_texture **texture;
    pn_render_texture_desc render_desc;
} TextureRequest;

static const Texture *from_file(Call *call, pn_scene *scene, const char *path, TextureImport import) {
    AssetName name = {.text = str_from(path)};
    admit_asset(call, name.text);
    PictureSettings settings = assets_picture_settings(&scene->assets, name, &call->diags, &(TextureUse){0});
    if (import.shape != SHAPE_2D) settings.import.shape = import.shape;
    settings.import.is_data |= import.is_data;
    settings.import.is_normal_map |= import.is_normal_map;
    settings.import.no_mipmaps |= import.no_mipmaps;
    const Texture *texture = assets_texture(&scene->assets, &name, 1, &settings, &call->diags);
    assets_finish(&scene->assets, &call->diags);
    if (texture && texture->texels) return texture;
    call->least_status = PN_BAD_INPUT;
    return NULL;
}

static const Texture *from_pixels(Call *call, pn_scene *scene, const pn_texture_desc *desc, TextureImport import) {
    uint32_t layer_count = desc->layers ? desc->layers : shape_is_cube(import.shape) ? CUBE_FACES : 1;
    const char *fault = texture_size_fault(import.shape, desc->width, desc->height, layer_count);
    if (!call_require(call, !fault, fault)) return NULL;
    const uint8_t **layers = NEW_ARRAY(call->arena, const uint8_t *, layer_count);
    for (size_t i = 0; i < layer_count; i++)
        layers[i] = desc->pixels + i * desc->width * desc->height * 4;
    Texture *texture = NEW(scene->arena, Texture);
    *texture = texture_create(scene->arena, (Texture){import, desc->width, desc->height, layer_count}, layers);
    return texture;
}

static void create(Call *call, void *arguments) {
    const TextureRequest *request = arguments;
    const pn_texture_desc *desc = &request->desc;
    if (!call_require(call, !desc->path != !desc->pixels && (unsigned)desc->shape < SHAPE_COUNT,
                      "a texture needs a known shape, and either a path or pixels"))
        return;
    TextureImport import = {(TextureShape)desc->shape, desc->is_data, desc->is_normal_map, desc->no_mipmaps};
    *request->texture = (const pn_texture *)(desc->path ? from_file(call, request->scene, desc->path, import)
                                                        : from_pixels(call, request->scene, desc, import));
}

static void create_render_texture(Call *call, void *arguments) {
    static const RenderFormat formats[] = {RENDER_ARGB32,  RENDER_ARGB_HALF, RENDER_ARGB_FLOAT,
                                           RENDER_R8,      RENDER_R_HALF,    RENDER_R_FLOAT,
                                           RENDER_RG_HALF, RENDER_RG_FLOAT,  RENDER_DEPTH};
    const TextureRequest *request = arguments;
    const pn_render_texture_desc *desc = &request->render_desc;
    uint32_t width = desc->width ? desc->width : DEFAULT_RENDER_SIDE,
             height = desc->height ? desc->height : DEFAULT_RENDER_SIDE;
    const char *fault = texture_size_fault(SHAPE_2D, width, height, 1);
    if (!call_require(call, !fault, fault) ||
        !call_require(call,
                      (unsigned)desc->format < COUNT_OF(formats) &&
                          is_power_of_two_up_to(MAX(desc->samples, 1), MOST_ANTI_ALIASING),
                      "a render texture needs a known format, and 1, 2, 4 or 8 samples"))
        return;
    Texture texture = {{.is_data = desc->is_data, .no_mipmaps = !desc->has_mipmaps},
                       width,
                       height,
                       1,
                       .render_format = formats[desc->format],
                       .samples = desc->samples,
                       .lacks_depth = desc->lacks_depth};
    *request->texture = arena_copy(request->scene->arena, &texture, 1, sizeof texture);
}

pn_status pn_render_texture_create(pn_scene *scene, const pn_render_texture_desc *desc, const pn_texture **texture) {
    *texture = NULL;
    TextureRequest request = {scene, .texture = texture, .render_desc = desc ? *desc : (pn_render_texture_desc){0}};
    return call_run(scene->context, create_render_texture, &request);
}

pn_status pn_texture_create(pn_scene *scene, const pn_texture_desc *desc, const pn_texture **texture) {
    *texture = NULL;
    return call_run(scene->context, create, &(TextureRequest){scene, desc ? *desc : (pn_texture_desc){0}, texture});
}
