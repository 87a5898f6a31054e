// Reading textures, and reading and writing images. A size is asked for where one of its components is extracted,
// because GLSL ES has only some of them.
#include "spirv/emitter.h"

enum { OPENGL_TEXTURE_UNITS = 80 };

static uint32_t axis_count(const IrTexture *texture) {
    return texture->dimension == IR_TEXTURE_2D ? 2 : 3;
}

static uint32_t size_count(const IrTexture *texture) {
    return texture->dimension == IR_TEXTURE_3D || texture->is_array ? 3 : 2;
}

static IrScalar texel_scalar(const SpirvResource *resource) {
    return resource->is_comparison ? IR_SCALAR_FLOAT : stored_scalar(resource->texture->scalar);
}

// Atomics need a format, and so does any image in OpenGL.
static SpvImageFormat image_format(const Emitter *emitter, const SpirvResource *resource) {
    static const SpvImageFormat formats[][2] = {[IR_SCALAR_FLOAT] = {SpvImageFormatRgba32f, SpvImageFormatR32f},
                                                [IR_SCALAR_INT] = {SpvImageFormatRgba32i, SpvImageFormatR32i},
                                                [IR_SCALAR_UINT] = {SpvImageFormatRgba32ui, SpvImageFormatR32ui}};
    bool is_atomic = resource->uses & SPIRV_ATOMIC;
    if (resource->kind != SPIRV_IMAGE || (!is_atomic && !spirv_is_for_opengl(emitter->layout->dialect)))
        return SpvImageFormatUnknown;
    return formats[texel_scalar(resource)][is_atomic];
}

static SpirvId image_type(Emitter *emitter, const SpirvResource *resource) {
    static const SpvDim dimensions[] = {SpvDim2D, SpvDim3D, SpvDimCube};
    enum { WITH_SAMPLER = 1, WITHOUT_SAMPLER };
    const IrTexture *texture = resource->texture;
    return spirv_type(emitter->writer, SpvOpTypeImage,
                      OPERANDS(spirv_scalar_type(emitter->writer, texel_scalar(resource)),
                               dimensions[texture->dimension], resource->is_comparison, texture->is_array,
                               texture->is_multisampled, resource->kind == SPIRV_IMAGE ? WITHOUT_SAMPLER : WITH_SAMPLER,
                               image_format(emitter, resource)));
}

static bool has_sampler(const Emitter *emitter, const SpirvResource *resource) {
    return resource->kind == SPIRV_TEXTURE && spirv_is_for_opengl(emitter->layout->dialect);
}

static SpirvId sampled_image_type(Emitter *emitter, const SpirvResource *resource) {
    return spirv_type(emitter->writer, SpvOpTypeSampledImage, OPERANDS(image_type(emitter, resource)));
}

static SpirvId resource_type(Emitter *emitter, const SpirvResource *resource) {
    if (resource->kind == SPIRV_SAMPLER) return spirv_type(emitter->writer, SpvOpTypeSampler, NO_OPERANDS);
    return has_sampler(emitter, resource) ? sampled_image_type(emitter, resource) : image_type(emitter, resource);
}

static void describe_image(Emitter *emitter, const SpirvResource *resource, SpirvId variable) {
    SpirvWriter *writer = emitter->writer;
    bool is_read = resource->uses & SPIRV_READ, is_written = resource->uses & SPIRV_WRITTEN;
    bool has_format = image_format(emitter, resource) != SpvImageFormatUnknown;
    need_level(emitter, resource->uses & SPIRV_ATOMIC ? SPIRV_LEVEL_GEOMETRY : SPIRV_LEVEL_COMPUTE);
    if (!is_read) DECORATE(writer, variable, SpvDecorationNonReadable);
    if (!is_written) DECORATE(writer, variable, SpvDecorationNonWritable);
    if (is_read && !has_format) spirv_require(writer, SpvCapabilityStorageImageReadWithoutFormat, NULL);
    if (is_written && !has_format) spirv_require(writer, SpvCapabilityStorageImageWriteWithoutFormat, NULL);
    if (is_read && is_written && !(resource->uses & SPIRV_ATOMIC) && emits_for(emitter, SPIRV_ESSL))
        emitter->module->lack = "an image of four channels cannot be both read and written";
}

static SpirvId resource_variable(Emitter *emitter, const SpirvResource *resource) {
    if (emitter->resources[resource->number]) return emitter->resources[resource->number];
    SpirvId variable =
        declare_resource(emitter, resource, SpvStorageClassUniformConstant, resource_type(emitter, resource));
    const IrTexture *texture = resource->texture;
    if (has_sampler(emitter, resource) && resource->binding >= OPENGL_TEXTURE_UNITS)
        emitter->module->lack = "each pair of a texture and a sampler takes a unit, and there are 80";
    if (resource->kind == SPIRV_IMAGE) describe_image(emitter, resource, variable);
    if (texture && texture->is_multisampled)
        need_level(emitter, texture->is_array ? SPIRV_LEVEL_GEOMETRY : SPIRV_LEVEL_COMPUTE);
    if (texture && texture->dimension == IR_TEXTURE_CUBE && texture->is_array) {
        spirv_require(emitter->writer, SpvCapabilitySampledCubeArray, NULL);
        need_level(emitter, SPIRV_LEVEL_GEOMETRY);
    }
    return variable;
}

static SpirvId load_resource(Emitter *emitter, const SpirvResource *resource) {
    return spirv_load(emitter->writer, SpvStorageClassUniformConstant, resource_type(emitter, resource),
                      OPERANDS(resource_variable(emitter, resource)));
}

static SpirvId load_image(Emitter *emitter, const SpirvResource *resource) {
    SpirvId loaded = load_resource(emitter, resource);
    if (!has_sampler(emitter, resource)) return loaded;
    return spirv_apply(emitter->writer, SpvOpImage, image_type(emitter, resource), OPERANDS(loaded));
}

static SpirvId load_sampled_image(Emitter *emitter, uint32_t access) {
    const SpirvResource *resource = emitter->stage->textures[access];
    SpirvId loaded = load_resource(emitter, resource);
    if (has_sampler(emitter, resource)) return loaded;
    SpirvId sampler = load_resource(emitter, emitter->stage->samplers[access]);
    return spirv_apply(emitter->writer, SpvOpSampledImage, sampled_image_type(emitter, resource),
                       OPERANDS(loaded, sampler));
}

static SpirvId query_size(Emitter *emitter, const SpirvResource *resource, SpirvId level, uint32_t axis) {
    SpirvWriter *writer = emitter->writer;
    uint32_t count = size_count(resource->texture);
    if (axis >= count) return spirv_int(writer, 1);
    spirv_require(writer, SpvCapabilityImageQuery, NULL);
    bool has_levels = resource->kind == SPIRV_TEXTURE && !resource->texture->is_multisampled;
    SpirvId operands[] = {load_image(emitter, resource), level};
    SpirvId size = spirv_apply(writer, has_levels ? SpvOpImageQuerySizeLod : SpvOpImageQuerySize,
                               spirv_vector_type(writer, IR_SCALAR_INT, count), (Operands){operands, 1 + has_levels});
    return spirv_component(writer, IR_SCALAR_INT, size, count, axis);
}

// Or the samples.
static SpirvId query_levels(Emitter *emitter, const SpirvResource *resource) {
    spirv_require(emitter->writer, SpvCapabilityImageQuery, NULL);
    need_level(emitter, SPIRV_LEVEL_COMPUTE);
    if (emits_for(emitter, SPIRV_ESSL)) emitter->module->lack = "it cannot count a texture's levels or samples";
    return APPLY(emitter->writer, resource->texture->is_multisampled ? SpvOpImageQuerySamples : SpvOpImageQueryLevels,
                 IR_SCALAR_INT, load_image(emitter, resource));
}

// One read, in the making.
typedef struct Read {
    const IrInst *inst;
    const SpirvResource *resource;
    IrAccessKind kind;
    IrScalar scalar; // of the coordinates
    uint32_t axes, coordinate_count;
    SpirvId coordinates[4]; // none where they are just the arguments
    SpirvId constant_offset;
    SpirvId operands[8];
    size_t operand_count;
} Read;

static SpirvId argument_or_zero(Emitter *emitter, const IrInst *inst, unsigned which, IrScalar scalar) {
    SpirvId id = id_of_argument(emitter, inst, which);
    return id ? id : spirv_constant(emitter->writer, scalar, 0);
}

static SpirvId vector_of_arguments(Emitter *emitter, const IrInst *inst, unsigned first, uint32_t count,
                                   IrScalar scalar) {
    uint32_t components[4], given = 0;
    while (given < count && (components[given] = ir_arg(emitter->program, inst, first + given)))
        given++;
    if (given == count && scalar == IR_SCALAR_FLOAT) return gather_floats(emitter, components, count);
    for (uint32_t i = 0; i < count; i++)
        components[i] = argument_or_zero(emitter, inst, first + i, scalar);
    return spirv_vector(emitter->writer, scalar, (Operands){components, count});
}

// An offset that the sampler cannot take moves the coordinates, by texels of the first level.
static void apply_offset(Emitter *emitter, Read *read) {
    enum { LEAST = -8, MOST = 7 };
    SpirvWriter *writer = emitter->writer;
    if (!ir_arg(emitter->program, read->inst, IR_ARG_OFFSET) || read->resource->texture->dimension == IR_TEXTURE_CUBE)
        return;
    SpirvId offsets[3];
    bool fits = read->kind != IR_FETCH;
    for (uint32_t i = 0; i < read->axes; i++) {
        const IrInst *offset = argument_inst(emitter, read->inst, IR_ARG_OFFSET + i);
        offsets[i] = argument_or_zero(emitter, read->inst, IR_ARG_OFFSET + i, IR_SCALAR_INT);
        fits &= offset->op <= IR_CONST && (int32_t)offset->imm >= LEAST && (int32_t)offset->imm <= MOST;
    }
    if (fits)
        read->constant_offset = spirv_composite_constant(writer, spirv_vector_type(writer, IR_SCALAR_INT, read->axes),
                                                         (Operands){offsets, read->axes});
    for (uint32_t i = 0; i < read->axes && !fits; i++) {
        SpirvId step = offsets[i];
        if (read->kind != IR_FETCH) {
            SpirvId size = query_size(emitter, read->resource, spirv_int(writer, 0), i);
            size = APPLY(writer, SpvOpConvertSToF, IR_SCALAR_FLOAT, size);
            step =
                APPLY(writer, SpvOpFDiv, IR_SCALAR_FLOAT, APPLY(writer, SpvOpConvertSToF, IR_SCALAR_FLOAT, step), size);
        }
        read->coordinates[i] =
            APPLY(writer, read->kind == IR_FETCH ? SpvOpIAdd : SpvOpFAdd, read->scalar, read->coordinates[i], step);
    }
}

static Read begin_read(Emitter *emitter, const IrInst *inst) {
    Read read = {inst, emitter->stage->textures[inst->imm], emitter->program->accesses.items[inst->imm].kind};
    read.scalar = read.kind == IR_FETCH ? IR_SCALAR_INT : IR_SCALAR_FLOAT;
    read.axes = read.coordinate_count = axis_count(read.resource->texture);
    if (read.kind != IR_FETCH && !read.resource->texture->is_array && !ir_arg(emitter->program, inst, IR_ARG_OFFSET))
        return read;
    for (uint32_t i = 0; i < read.axes; i++)
        read.coordinates[i] = argument_or_zero(emitter, inst, IR_ARG_X + i, read.scalar);
    if (read.resource->texture->is_array && read.kind != IR_QUERY_LOD)
        read.coordinates[read.coordinate_count++] = argument_or_zero(emitter, inst, IR_ARG_LAYER, read.scalar);
    apply_offset(emitter, &read);
    return read;
}

static SpirvId coordinate_vector(Emitter *emitter, const Read *read) {
    return spirv_vector(emitter->writer, read->scalar, (Operands){read->coordinates, read->coordinate_count});
}

static SpirvId texel_type(Emitter *emitter, const SpirvResource *resource) {
    return spirv_vector_type(emitter->writer, texel_scalar(resource), 4);
}

static SpirvId emit_fetch(Emitter *emitter, Read *read) {
    SpirvWriter *writer = emitter->writer;
    const SpirvResource *resource = read->resource;
    Bounded level = {argument_or_zero(emitter, read->inst, IR_ARG_LEVEL, IR_SCALAR_INT)};
    if (emits_for(emitter, SPIRV_VULKAN)) level = bound_index(emitter, level.index, query_levels(emitter, resource));
    SpirvId is_inside = level.is_inside;
    for (uint32_t i = 0; is_inside && i < read->coordinate_count; i++) {
        Bounded bounded = bound_index(emitter, read->coordinates[i], query_size(emitter, resource, level.index, i));
        read->coordinates[i] = bounded.index;
        is_inside = APPLY(writer, SpvOpLogicalAnd, IR_SCALAR_BOOL, is_inside, bounded.is_inside);
    }
    SpirvId type = texel_type(emitter, resource), place = coordinate_vector(emitter, read);
    uint32_t mask = resource->texture->is_multisampled ? SpvImageOperandsSampleMask : SpvImageOperandsLodMask;
    SpirvId texel =
        spirv_apply(writer, SpvOpImageFetch, type, OPERANDS(load_image(emitter, resource), place, mask, level.index));
    if (!is_inside) return texel;
    is_inside = spirv_vector(writer, IR_SCALAR_BOOL, OPERANDS(is_inside, is_inside, is_inside, is_inside));
    return spirv_apply(writer, SpvOpSelect, type, OPERANDS(is_inside, texel, spirv_zero(writer, type)));
}

static void add_operand(Read *read, uint32_t word) {
    read->operands[read->operand_count++] = word;
}

// They follow a mask that names them, in the order of its bits.
static void add_image_operands(Emitter *emitter, Read *read) {
    SpirvId level = id_of_argument(emitter, read->inst, IR_ARG_LEVEL);
    uint32_t *mask = &read->operands[read->operand_count++];
    if (read->kind == IR_SAMPLE_GRAD) {
        *mask = SpvImageOperandsGradMask;
        add_operand(read, vector_of_arguments(emitter, read->inst, IR_ARG_DDX, read->axes, IR_SCALAR_FLOAT));
        add_operand(read, vector_of_arguments(emitter, read->inst, IR_ARG_DDY, read->axes, IR_SCALAR_FLOAT));
    } else if (read->kind == IR_SAMPLE_LOD || (read->kind == IR_SAMPLE && level)) {
        *mask = read->kind == IR_SAMPLE ? SpvImageOperandsBiasMask : SpvImageOperandsLodMask;
        add_operand(read, level ? level : spirv_float(emitter->writer, 0));
    }
    if (read->constant_offset) {
        *mask |= SpvImageOperandsConstOffsetMask;
        add_operand(read, read->constant_offset);
    }
    if (!*mask) read->operand_count--;
}

// A comparison and a level of detail have fewer components than a texel.
static uint32_t texel_components(IrAccessKind kind, const SpirvResource *resource) {
    return kind == IR_QUERY_LOD ? 2 : resource->is_comparison && kind != IR_GATHER ? 1 : 4;
}

static IrScalar read_scalar(IrAccessKind kind, const SpirvResource *resource) {
    return kind == IR_QUERY_LOD ? IR_SCALAR_FLOAT : texel_scalar(resource);
}

SpirvId emit_texture_read(Emitter *emitter, const IrInst *inst) {
    static const SpvOp instructions[][2] = {
        [IR_SAMPLE] = {SpvOpImageSampleImplicitLod, SpvOpImageSampleDrefImplicitLod},
        [IR_SAMPLE_LOD] = {SpvOpImageSampleExplicitLod, SpvOpImageSampleDrefExplicitLod},
        [IR_SAMPLE_GRAD] = {SpvOpImageSampleExplicitLod, SpvOpImageSampleDrefExplicitLod},
        [IR_GATHER] = {SpvOpImageGather, SpvOpImageDrefGather},
        [IR_QUERY_LOD] = {SpvOpImageQueryLod, SpvOpImageQueryLod}};
    SpirvWriter *writer = emitter->writer;
    const IrAccess *access = &emitter->program->accesses.items[inst->imm];
    if (access->kind == IR_SIZE) return 0;
    Read read = begin_read(emitter, inst);
    if (read.kind == IR_FETCH) return emit_fetch(emitter, &read);
    bool compares = read.resource->is_comparison;
    add_operand(&read, load_sampled_image(emitter, inst->imm));
    add_operand(&read, read.coordinates[0] ? coordinate_vector(emitter, &read)
                                           : vector_of_arguments(emitter, inst, IR_ARG_X, read.axes, IR_SCALAR_FLOAT));
    if (compares)
        add_operand(&read, id_of_argument(emitter, inst, IR_ARG_COMPARE));
    else if (read.kind == IR_GATHER)
        add_operand(&read, spirv_int(writer, access->component));
    add_image_operands(emitter, &read);
    if (read.kind == IR_QUERY_LOD) spirv_require(writer, SpvCapabilityImageQuery, NULL);
    if (read.kind == IR_QUERY_LOD || read.kind == IR_GATHER) need_level(emitter, SPIRV_LEVEL_COMPUTE);
    SpirvId type =
        spirv_vector_type(writer, read_scalar(read.kind, read.resource), texel_components(read.kind, read.resource));
    return spirv_apply(writer, instructions[read.kind][compares], type, (Operands){read.operands, read.operand_count});
}

// Outside an image, Vulkan's robustImageAccess does as the IR says.
SpirvId emit_image_operation(Emitter *emitter, const IrInst *inst) {
    enum { FIRST_WORD = 3 };
    SpirvWriter *writer = emitter->writer;
    const SpirvResource *resource = emitter->stage->images[inst->imm];
    if (inst->op == IR_IMAGE_SIZE) return 0;
    IrScalar scalar = texel_scalar(resource);
    SpirvId place = vector_of_arguments(emitter, inst, 0, size_count(resource->texture), IR_SCALAR_INT);
    if (inst->op == IR_IMAGE_LOAD)
        return spirv_apply(writer, SpvOpImageRead, texel_type(emitter, resource),
                           OPERANDS(load_image(emitter, resource), place));
    if (inst->op == IR_IMAGE_ATOMIC) {
        SpirvId type =
            spirv_type(writer, SpvOpTypePointer, OPERANDS(SpvStorageClassImage, spirv_scalar_type(writer, scalar)));
        SpirvId pointer = spirv_apply(writer, SpvOpImageTexelPointer, type,
                                      OPERANDS(resource_variable(emitter, resource), place, spirv_int(writer, 0)));
        return emit_atomic(emitter, inst, pointer, scalar, SpvScopeDevice);
    }
    SpirvId words[4];
    for (unsigned i = 0; i < 4; i++)
        words[i] = argument_as(emitter, inst, FIRST_WORD + i, scalar);
    SpirvId texel = spirv_vector(writer, scalar, (Operands){words, 4});
    EMIT(writer, SpvOpImageWrite, load_image(emitter, resource), place, texel);
    return 0;
}

Lane emit_extract(Emitter *emitter, const IrInst *inst) {
    SpirvWriter *writer = emitter->writer;
    const IrInst *read = argument_inst(emitter, inst, 0);
    bool is_texture = read->op == IR_TEXTURE;
    const SpirvResource *resource = (is_texture ? emitter->stage->textures : emitter->stage->images)[read->imm];
    IrAccessKind kind = is_texture                  ? emitter->program->accesses.items[read->imm].kind
                        : read->op == IR_IMAGE_SIZE ? IR_SIZE
                                                    : IR_FETCH;
    if (kind == IR_SIZE) {
        SpirvId level = argument_or_zero(emitter, read, IR_ARG_LEVEL, IR_SCALAR_INT);
        SpirvId size = is_texture && inst->imm == 3 ? query_levels(emitter, resource)
                                                    : query_size(emitter, resource, level, inst->imm);
        return (Lane){spirv_reinterpret(writer, size, IR_SCALAR_INT, scalar_of_type(inst->type))};
    }
    uint32_t count = texel_components(kind, resource);
    IrScalar scalar = read_scalar(kind, resource);
    Lane lane = {id_of_argument(emitter, inst, 0), count, MIN(inst->imm, count - 1)};
    if (scalar == IR_SCALAR_FLOAT && inst->type == IR_F32) return lane;
    SpirvId word = spirv_component(writer, scalar, lane.id, count, lane.index);
    return (Lane){spirv_reinterpret(writer, word, scalar, scalar_of_type(inst->type))};
}
