#include "pipeline/bindings.h"

#include "pipeline/samplers.h"
#include "pipeline/stock_textures.h"
#include "scene/color.h"

static const Setting *own_setting(const Scope *scope, Str name) {
    const Setting *setting = scope->overrides ? sheet_find(scope->overrides, name) : NULL;
    return setting ? setting : sheet_find(&scope->material->properties, name);
}

const Setting *scope_setting(const Scope *scope, Str name) {
    const Setting *setting = own_setting(scope, name);
    if (!setting) setting = sheet_find(scope->screen_textures, name);
    return setting ? setting : sheet_find(&scope->scene->globals, name);
}

static const BuiltIn *find_built_in(const Scope *scope, Str name, bool is_texture) {
    const BuiltIn *built_in = map_get(scope->built_ins, name);
    return built_in && built_in->is_texture == is_texture && !own_setting(scope, name) ? built_in : NULL;
}

// An override is of the kind that the material's property is.
static const Property *declaration_of(const Scope *scope, const Setting *setting) {
    const Setting *declared = setting->property ? setting : sheet_find(&scope->material->properties, setting->name);
    return declared ? declared->property : NULL;
}

static Word to_word(float value, IrScalar scalar) {
    if (scalar == IR_SCALAR_FLOAT) return (Word){.f = value};
    if (scalar == IR_SCALAR_BOOL) return (Word){.u = value != 0};
    return (Word){.u = fabsf(value) < 0x1p32f ? (uint32_t)(int64_t)value : 0};
}

// Words for which there is no number are left alone.
static void write_uniform(Word *block, const IrUniform *uniform, Numbers numbers) {
    Word *words = block + uniform->offset;
    size_t row_length = numbers.row_length ? numbers.row_length : uniform->columns;
    if (uniform->scalar == IR_SCALAR_FLOAT && row_length == uniform->columns) {
        memcpy(words, numbers.items, MIN(numbers.count, ir_uniform_words(uniform)) * sizeof *words);
        return;
    }
    for (size_t row = 0; row < (size_t)uniform->rows * uniform->elements; row++)
        for (size_t column = 0; column < uniform->columns && row * row_length + column < numbers.count; column++)
            words[row * uniform->columns + column] = to_word(numbers.items[row * row_length + column], uniform->scalar);
}

static Numbers built_in_numbers(const BuiltIn *built_in, const void *block) {
    return (Numbers){(const float *)block + built_in->offset / sizeof(float), built_in->size / sizeof(float), 4};
}

static void write_setting(Word *block, const IrUniform *uniform, const Setting *setting, const Scope *scope) {
    Numbers numbers = {setting->numbers.items, setting->numbers.count, setting->row_length};
    float decoded[4];
    const Property *property = scope->scene->is_linear ? declaration_of(scope, setting) : NULL;
    if (property && property_is_gamma(property) && numbers.count <= COUNT_OF(decoded)) {
        for (size_t i = 0; i < numbers.count; i++)
            decoded[i] = i < 3 ? gamma_to_linear(numbers.items[i]) : numbers.items[i];
        numbers.items = decoded;
    }
    write_uniform(block, uniform, numbers);
}

// Empty if `name` does not end so.
static Str without_suffix(Str name, const char *suffix) {
    size_t length = name.length - MIN(strlen(suffix), name.length);
    return str_slice(name, 0, str_is(str_slice(name, length, name.length), suffix) ? length : 0);
}

// The setting of the texture that a uniform such as _MainTex_ST tells about.
static const Setting *described_texture(const Scope *scope, Str name, const char *suffix) {
    name = without_suffix(name, suffix);
    const Setting *setting = name.length ? scope_setting(scope, name) : NULL;
    return setting && !setting->numbers.count ? setting : NULL;
}

Vec4 texel_size_of(const Texture *texture) {
    enum { SIDE_OF_DEFAULTS = 4 };
    float width = texture_is_usable(texture) ? (float)texture->width : SIDE_OF_DEFAULTS;
    float height = texture_is_usable(texture) ? (float)texture->height : SIDE_OF_DEFAULTS;
    return (Vec4){1 / width, 1 / height, width, height};
}

static Vec4 derived_value(const Scope *scope, Str name) {
    const Setting *tiled = described_texture(scope, name, "_ST"), *sized = described_texture(scope, name, "_TexelSize");
    if (tiled) {
        const TextureUse *use = &tiled->texture;
        return (Vec4){use->tiling[0], use->tiling[1], use->offset[0], use->offset[1]};
    }
    if (sized) return texel_size_of(sized->texture.texture);
    if (described_texture(scope, name, "_HDR")) return scope->frame->plain_scale;
    return (Vec4){keywords_have(scope->keywords, name)};
}

void uniform_write(Word *block, const IrUniform *uniform, const Scope *scope, const DrawValues *values) {
    const BuiltIn *built_in = find_built_in(scope, uniform->name, false);
    if (built_in) {
        const void *source = built_in->block == BLOCK_FRAME ? scope->frame : values->blocks[built_in->block];
        if (source) write_uniform(block, uniform, built_in_numbers(built_in, source));
        return;
    }
    const Setting *setting = scope_setting(scope, uniform->name);
    if (setting && setting->numbers.count) {
        write_setting(block, uniform, setting, scope);
    } else {
        Vec4 value = derived_value(scope, uniform->name);
        write_uniform(block, uniform, (Numbers){(const float *)&value, 4, 4});
    }
}

static void bind_uniform(Arena *arena, const Scope *scope, const IrUniform *uniform, Word *block, BoundStage *stage) {
    const BuiltIn *built_in = find_built_in(scope, uniform->name, false);
    if (built_in && built_in->block != BLOCK_FRAME)
        PUSH(arena, stage->patches, (UniformPatch){uniform, built_in});
    else
        uniform_write(block, uniform, scope, &(DrawValues){0});
}

static TextureShape declared_shape(const IrTexture *texture) {
    if (texture->dimension == IR_TEXTURE_3D) return SHAPE_3D;
    if (texture->dimension == IR_TEXTURE_CUBE) return texture->is_array ? SHAPE_CUBE_ARRAY : SHAPE_CUBE;
    return texture->is_array ? SHAPE_2D_ARRAY : SHAPE_2D;
}

static const Texture *choose_texture(const Scope *scope, const Setting *setting, const IrTexture *declared) {
    TextureShape shape = declared_shape(declared);
    const Texture *given = setting ? setting->texture.texture : NULL;
    if (texture_is_usable(given) && given->import.shape == shape) return given;
    if (!setting && shape == SHAPE_CUBE && str_starts_with(declared->name, "unity_SpecCube"))
        return black_cube_texture();
    const Property *property = setting ? declaration_of(scope, setting) : NULL;
    return default_texture(property ? property->default_texture : (Str){0}, shape);
}

// `sampler_MainTex` is the sampler of _MainTex, whichever texture it is used on; other names spell out their state.
static Str lender_of(Str sampler_name) {
    size_t prefix = str_starts_with(sampler_name, "sampler") ? strlen("sampler") : sampler_name.length;
    return str_slice(sampler_name, prefix, sampler_name.length);
}

static Sampler choose_sampler(const Scope *scope, Str sampler_name, const Setting *own) {
    if (!sampler_name.length) return own ? sampler_of_texture(&own->texture, scope->scene->anisotropy) : (Sampler){0};
    const Setting *lender = scope_setting(scope, lender_of(sampler_name));
    return lender ? sampler_of_texture(&lender->texture, scope->scene->anisotropy) : sampler_from_name(sampler_name);
}

static TextureBinding bind_texture(const Scope *scope, const IrTexture *declared, Str sampler_name) {
    const Setting *setting = scope_setting(scope, declared->name);
    if (!setting && str_is(declared->name, "_DitherMaskLOD"))
        return stock_binding(scope->resources, STOCK_DITHER_VOLUME);
    if (!setting && str_is(declared->name, "unity_DitherMask")) return stock_binding(scope->resources, STOCK_DITHER);
    const Texture *texture = choose_texture(scope, setting, declared);
    return (TextureBinding){resources_texture(scope->resources, texture, scope->scene->is_linear, scope->diags),
                            choose_sampler(scope, sampler_name, setting)};
}

static const DeviceBuffer *bind_buffer(Arena *arena, const Scope *scope, const IrBuffer *declared) {
    const Setting *setting = declared->kind == IR_BUFFER_COUNTER ? NULL : scope_setting(scope, declared->name);
    if (!setting || !setting->numbers.count) return NULL;
    Device *device = scope->resources->device;
    return device->create_buffer(device, arena, (const Word *)setting->numbers.items, setting->numbers.count);
}

BoundStage stage_bind(Arena *arena, const Scope *scope, const IrProgram *program) {
    Word *block = NEW_ARRAY(arena, Word, program->uniform_words);
    TextureBinding *textures = NEW_ARRAY(arena, TextureBinding, program->accesses.count);
    const DeviceBuffer **buffers = NEW_ARRAY(arena, const DeviceBuffer *, program->buffers.count);
    BoundStage stage = {
        {block, textures, buffers}, program->uniform_words, program->accesses.count, .latest_textures = textures};
    for (size_t i = 0; i < program->uniforms.count; i++)
        bind_uniform(arena, scope, &program->uniforms.items[i], block, &stage);
    for (size_t i = 0; i < program->accesses.count; i++) {
        const IrAccess *access = &program->accesses.items[i];
        const IrTexture *declared = &program->textures.items[access->texture];
        const BuiltIn *built_in = find_built_in(scope, declared->name, true);
        textures[i] = bind_texture(scope, declared, access->sampler);
        bool takes_sampler = !access->sampler.length || find_built_in(scope, lender_of(access->sampler), true);
        if (built_in) PUSH(arena, stage.texture_patches, (TexturePatch){i, built_in, takes_sampler});
    }
    for (size_t i = 0; i < program->buffers.count; i++)
        buffers[i] = bind_buffer(arena, scope, &program->buffers.items[i]);
    return stage;
}

static TextureBinding patched_texture(const BoundStage *stage, const TexturePatch *patch, const DrawValues *values) {
    const char *block = values->blocks[patch->built_in->block];
    const TextureBinding *given = block ? (const void *)(block + patch->built_in->offset) : NULL;
    const TextureBinding *plain = &stage->shared.textures[patch->access];
    if (!given) return *plain;
    // Textures that share a sampler must agree on it, even where one of them is lacking.
    return (TextureBinding){given->texture ? given->texture : plain->texture,
                            patch->takes_sampler ? given->sampler : plain->sampler};
}

static const TextureBinding *textures_for_draw(Arena *arena, BoundStage *stage, const DrawValues *values) {
    TextureBinding *changed = NULL;
    for (size_t i = 0; i < stage->texture_patches.count; i++) {
        const TexturePatch *patch = &stage->texture_patches.items[i];
        TextureBinding binding = patched_texture(stage, patch, values);
        const TextureBinding *latest = &stage->latest_textures[patch->access];
        if (binding.texture == latest->texture && memcmp(&binding.sampler, &latest->sampler, sizeof(Sampler)) == 0)
            continue;
        if (!changed) changed = arena_copy(arena, stage->latest_textures, stage->access_count, sizeof *changed);
        changed[patch->access] = binding;
    }
    if (changed) stage->latest_textures = changed;
    return stage->latest_textures;
}

StageBindings stage_for_draw(Arena *arena, BoundStage *stage, const DrawValues *values) {
    StageBindings bindings = {stage->shared.uniforms, textures_for_draw(arena, stage, values), stage->shared.buffers};
    if (!stage->patches.count) return bindings;
    Word *block = arena_copy(arena, stage->shared.uniforms, stage->word_count, sizeof *block);
    for (size_t i = 0; i < stage->patches.count; i++) {
        const UniformPatch *patch = &stage->patches.items[i];
        const void *source = values->blocks[patch->built_in->block];
        if (source) write_uniform(block, patch->uniform, built_in_numbers(patch->built_in, source));
    }
    bindings.uniforms = block;
    return bindings;
}
