// Textures cross whole. An asset is never changed: its thing is given a texture of its own instead.
#include "scripts/run.h"

#include "pipeline/immediate.h"
#include "pipeline/render_formats.h"

// The first level's layers. The number 0 stands for where the calling camera draws.
void command_read_texture(Run *run, Message *in, Text *out) {
    Message peek = *in;
    const Thing *thing = take_optional(run, &peek, THING_TEXTURE);
    Surface surface = take_surface(run, in);
    const Texture *texture = surface.color ? surface.color : thing ? thing->texture.texture : &(Texture){0};
    put_number(out, texture->width);
    put_number(out, texture->height);
    put_number(out, surface.color ? render_holds_floats(texture->render_format) : texture->is_float);
    if (surface.color)
        put_block(out, immediate_read(run->pipeline, run->scene, &surface, 0));
    else
        put_array(out, texture->texels, texture->texels ? texture_level_start(texture, 1) : 0, 1);
}

static void replace(Run *run, Thing *thing, Texture texture) {
    const Texture *old = thing->texture.texture;
    Texture *own = thing->is_own ? (Texture *)old : NEW(run->scene->arena, Texture);
    texture.revision = own->revision + 1;
    resources_forget(&run->pipeline->resources, own);
    *own = texture;
    if (thing->is_own) return;
    thing->is_own = true;
    thing->texture.texture = own;
    map_set(run->arena, &run->things_by_address, str_copy(run->arena, (Str){(char *)&own, sizeof(void *)}), thing);
    materials_follow_texture(run, old, thing);
}

void texture_release(Run *run, Thing *thing) {
    if (thing_renew_storage(run, thing, 0)) replace(run, thing, (Texture){thing->texture.texture->import});
}

static Texture take_texture(Message *in) {
    Texture texture = {{take_choice(in, SHAPE_COUNT)}};
    texture.render_format = take_choice(in, RENDER_FORMAT_COUNT);
    texture.width = take_number(in);
    texture.height = take_number(in);
    texture.layers = take_number(in);
    texture.import.no_mipmaps = !take_number(in);
    texture.import.is_data = take_number(in);
    texture.lacks_depth = !take_number(in);
    uint32_t samples = take_choice(in, MOST_ANTI_ALIASING + 1);
    texture.samples = nearest_power_of_two(samples);
    texture.is_float = take_number(in);
    return texture;
}

static bool is_sound(const Texture *texture, const Texture *old) {
    TextureShape shape = texture->import.shape;
    bool is_flat_or_cube = shape == SHAPE_2D || (shape == SHAPE_CUBE && texture->render_format != RENDER_DEPTH);
    return texture->width && texture->height && texture->layers &&
           !texture_size_fault(shape, texture->width, texture->height, texture->layers) &&
           (!texture->render_format || is_flat_or_cube) && (!old->width || old->import.shape == shape);
}

// With no texels, it is a render texture.
void command_write_texture(Run *run, Message *in, Text *out) {
    (void)out;
    enum { BYTES_OF_A_RENDERED_TEXEL = 8 };
    Thing *thing = take_thing(run, in, THING_TEXTURE);
    Texture texture = take_texture(in);
    Str texels = take_block(in);
    in->is_bad = !thing || in->is_bad || !is_sound(&texture, thing->texture.texture);
    if (in->is_bad) return;
    size_t count = (size_t)texture.width * texture.height * texture.layers;
    in->is_bad = texels.length != (texture.render_format ? 0 : count * texture_texel_size(&texture));
    if (in->is_bad) return;
    size_t bytes = texture.render_format ? count * texture.samples * BYTES_OF_A_RENDERED_TEXEL : texels.length;
    Arena *arena = thing_renew_storage(run, thing, bytes);
    if (!arena) return;
    if (texels.length) texture.texels = arena_copy(arena, texels.data, texels.length, 1);
    replace(run, thing, texture);
}

void command_set_sampling(Run *run, Message *in, Text *out) {
    (void)out;
    Thing *thing = take_thing(run, in, THING_TEXTURE);
    if (!thing) return;
    TextureUse *use = &thing->texture;
    use->filter = take_choice(in, TEXTURE_TRILINEAR + 1);
    use->wrap[0] = take_choice(in, TEXTURE_MIRROR_ONCE + 1);
    use->wrap[1] = take_choice(in, TEXTURE_MIRROR_ONCE + 1);
    use->anisotropy = take_choice(in, MOST_ANISOTROPY + 1);
    materials_follow_texture(run, use->texture, thing);
}
