// Reading textures. A texture or sampler is an integer handle. It is nearly always a constant by now; where it is
// not, every candidate is read and the handle selects, which the optimiser undoes if it learns the handle.
#include "hlsl/lower.h"

// One read, in the making.
typedef struct Read {
    ObjectInfo shape;
    const Type *texture_type, *sampler_type; // there may be no sampler
    IrValue texture, sampler;
    IrAccess access;
    IrValue args[IR_TEXTURE_ARG_COUNT];
    IrType result_type;
} Read;

// The resources that a handle may stand for are those from `*first` to `*last` that suit its type.
static void candidates(Lowering *l, IrValue handle, uint32_t *first, uint32_t *last) {
    Word constant;
    bool is_constant = ir_is_constant(l->builder, handle, &constant);
    *first = is_constant ? MAX(constant.u, 1u) : 1;
    *last = is_constant ? MIN(constant.u, (uint32_t)l->resources.count) : l->resources.count;
    l->work += is_constant ? 0 : l->resources.count;
}

static bool suits(Lowering *l, uint32_t handle, const Type *type) {
    return type_converts_implicitly(l->resources.items[handle - 1].type, type);
}

IrTexture texture_described(const Resource *resource, const ObjectInfo *shape) {
    const Type *element = resource->type->element;
    return (IrTexture){.name = resource->name,
                       .dimension = shape->is_cube     ? IR_TEXTURE_CUBE
                                    : shape->axes == 3 ? IR_TEXTURE_3D
                                                       : IR_TEXTURE_2D,
                       .is_array = shape->is_array,
                       .origin = resource->origin,
                       .scalar = element ? scalar_class(element->scalar) : IR_SCALAR_FLOAT,
                       .is_multisampled = shape->kind == OBJECT_MULTISAMPLED};
}

static uint32_t texture_number(Lowering *l, Resource *resource, const ObjectInfo *shape) {
    IrTexture texture = texture_described(resource, shape);
    // A plain `sampler` takes its shape from each use.
    if (!resource->number || l->program->textures.items[resource->number - 1].dimension != texture.dimension) {
        PUSH(l->arena, l->program->textures, texture);
        resource->number = l->program->textures.count;
    }
    return resource->number - 1;
}

// Puts the texel in `words`: at once if it is the first, and otherwise where `is_chosen`.
static void read_texel(Lowering *l, const Read *read, IrValue is_chosen, IrValue words[4]) {
    IrValue texel = ir_texture(l->builder, read->access, read->args);
    for (uint32_t i = 0; i < 4; i++) {
        IrValue word = ir_extract(l->builder, read->result_type, texel, i);
        words[i] = words[i] ? op3(l, IR_SELECT, is_chosen, word, words[i]) : word;
    }
}

static void read_with_each_sampler(Lowering *l, Read *read, IrValue is_chosen, IrValue words[4]) {
    if (!read->sampler) {
        read_texel(l, read, is_chosen, words);
        return;
    }
    uint32_t first, last;
    candidates(l, read->sampler, &first, &last);
    for (uint32_t handle = first; handle <= last && lower_descend(l); handle++, l->depth--) {
        if (!suits(l, handle, read->sampler_type)) continue;
        read->access.sampler = l->resources.items[handle - 1].name;
        read_texel(l, read, op2(l, IR_AND, is_chosen, op2(l, IR_IEQ, read->sampler, integer(l, handle))), words);
    }
}

static Value perform(Lowering *l, Read *read) {
    Value texel = value_new(l, vector_type(read->result_type == IR_F32 ? SCALAR_FLOAT : SCALAR_INT, 4));
    uint32_t first, last;
    candidates(l, read->texture, &first, &last);
    for (uint32_t handle = first; handle <= last && lower_descend(l); handle++, l->depth--) {
        if (!suits(l, handle, read->texture_type)) continue;
        read->access.texture = texture_number(l, &l->resources.items[handle - 1], &read->shape);
        read_with_each_sampler(l, read, op2(l, IR_IEQ, read->texture, integer(l, handle)), texel.words);
    }
    // A texture that was never given a value reads as zero, as one that is not bound does.
    return value_defined(l, texel);
}

static Read start_read(Lowering *l, const Expr *object, IrAccessKind kind) {
    const Type *type = object->type;
    return (Read){.shape = *type->object,
                  .texture_type = type,
                  .texture = lower_value(l, object).words[0],
                  .access.kind = kind,
                  .result_type = type->element ? stored_type(type->element->scalar) : IR_F32};
}

// One value for each axis, from `first` on. A 1D texture is a 2D one with y = 0.
static void set_axes(Lowering *l, Read *read, IrTextureArg first, const IrValue *words) {
    for (uint32_t i = 0; i < read->shape.axes; i++)
        read->args[first + i] = words[i];
    if (read->shape.axes == 1)
        read->args[first + 1] = ir_constant(l->builder, ir_type_of(l->builder, words[0]), (Word){0});
}

static void set_coordinates(Lowering *l, Read *read, const IrValue *words) {
    set_axes(l, read, IR_ARG_X, words);
    if (read->shape.is_array) read->args[IR_ARG_LAYER] = words[read->shape.axes];
}

static void set_argument(Lowering *l, Read *read, char letter, Value value) {
    switch (letter) {
    case 's':
    case 'S':
        read->sampler = value.words[0];
        read->sampler_type = value.type;
        break;
    case 'c':
    case 'i': set_coordinates(l, read, value.words); break;
    case 'd': set_axes(l, read, IR_ARG_X, value.words); break;
    case 'l':
    case 'n': read->args[IR_ARG_LEVEL] = value.words[0]; break;
    case 'r': read->args[IR_ARG_COMPARE] = value.words[0]; break;
    case 'x': set_axes(l, read, IR_ARG_DDX, value.words); break;
    case 'y': set_axes(l, read, IR_ARG_DDY, value.words); break;
    case 'o': set_axes(l, read, IR_ARG_OFFSET, value.words); break;
    case 'L':
    case 'm':
        set_coordinates(l, read, value.words);
        read->args[IR_ARG_LEVEL] = value.words[value.type->words - 1];
        break;
    case 'P':
        for (uint32_t i = 0; i < read->shape.axes; i++)
            value.words[i] = op2(l, IR_FDIV, value.words[i], value.words[3]);
        set_coordinates(l, read, value.words);
        break;
    default: break;
    }
}

// What a kind of access needs and the method has no parameter for is zero.
static void set_defaults(Lowering *l, Read *read) {
    IrAccessKind kind = read->access.kind;
    if (kind == IR_SAMPLE_LOD && !read->args[IR_ARG_LEVEL]) read->args[IR_ARG_LEVEL] = real(l, 0);
    if ((kind == IR_FETCH || kind == IR_SIZE) && !read->args[IR_ARG_LEVEL]) read->args[IR_ARG_LEVEL] = integer(l, 0);
    if (kind == IR_QUERY_LOD && read->shape.is_array) read->args[IR_ARG_LAYER] = real(l, 0);
}

Value texel_as(Lowering *l, Value texel, const Type *type) {
    Value result = value_new(l, type);
    for (uint32_t i = 0; i < type->words; i++)
        result.words[i] = word_convert(l, texel.words[i], texel.type->scalar, type->scalar);
    return result;
}

// With four offsets, each component comes from a gather of its own.
static Value gather_scattered(Lowering *l, Read *read, const Value *offsets) {
    Value result = {0};
    for (int i = 0; i < 4; i++) {
        set_axes(l, read, IR_ARG_OFFSET, offsets[i].words);
        Value texel = perform(l, read);
        if (!result.words) result = value_new(l, texel.type);
        result.words[i] = texel.words[i];
    }
    return result;
}

static void refuse_far_offset(Lowering *l, Value offset, Span span) {
    Word texels;
    for (uint32_t i = 0; i < offset.type->words && !l->unit->is_glsl; i++)
        if (ir_is_constant(l->builder, offset.words[i], &texels) && (texels.i < -8 || texels.i > 7))
            lower_report(l, DIAG_WRONG_ARGUMENTS, span, "an offset must be from -8 to 7 texels");
}

static Value lower_read(Lowering *l, const Expr *call, IrAccessKind kind) {
    const Method *method = call->method;
    Read read = start_read(l, call->operands[0], kind);
    if (method->axes) read.shape = (ObjectInfo){.axes = method->axes, .is_cube = method->is_cube};
    if (kind == IR_GATHER) read.access.component = method->variant;
    if (scalar_is_float(call->type->scalar)) read.result_type = IR_F32;
    Value offsets[4];
    size_t offset_count = 0;
    for (uint32_t i = 1; i < call->operand_count; i++) {
        char letter = method_parameter(method, i - 1);
        Value value = lower_value(l, call->operands[i]);
        if (letter == 'o' && kind != IR_GATHER) refuse_far_offset(l, value, call->operands[i]->span);
        if (letter == 'o') offsets[offset_count++] = value;
        set_argument(l, &read, letter, value);
    }
    lower_at(l, call->span);
    set_defaults(l, &read);
    if (kind == IR_SAMPLE || kind == IR_QUERY_LOD) lower_needs_neighbours(l, method->name);
    Value texel = offset_count == COUNT_OF(offsets) ? gather_scattered(l, &read, offsets) : perform(l, &read);
    if (kind == IR_QUERY_LOD) texel.words[0] = texel.words[method->variant];
    return texel_as(l, texel, call->type);
}

Value give_dimensions(Lowering *l, const Expr *call, uint32_t first, const IrValue sizes[4]) {
    const ObjectInfo *shape = call->operands[0]->type->object;
    uint32_t sides = shape->is_cube ? 2 : shape->axes;
    Value result = value_new(l, call->type);
    for (uint32_t i = 0; i < 4; i++) {
        IrValue size = sizes[i < sides ? i : i < sides + shape->is_array ? 2 : 3];
        if (i < call->type->words) result.words[i] = size;
        if (first + i < call->operand_count)
            lower_write(l, call->operands[first + i], value_of_word(l, SCALAR_UINT, size));
    }
    return result;
}

static Value lower_dimensions(Lowering *l, const Expr *call) {
    Read read = start_read(l, call->operands[0], IR_SIZE);
    bool has_level = call->operand_count == (read.shape.is_cube ? 2u : read.shape.axes) + read.shape.is_array + 3;
    if (has_level) read.args[IR_ARG_LEVEL] = lower_value(l, call->operands[1]).words[0];
    read.result_type = IR_I32;
    lower_at(l, call->span);
    set_defaults(l, &read);
    return give_dimensions(l, call, 1 + has_level, perform(l, &read).words);
}

Value lower_texture_method(Lowering *l, const Expr *call) {
    switch (call->method->id) {
    case METHOD_GATHER: return lower_read(l, call, IR_GATHER);
    case METHOD_LEVEL: return lower_read(l, call, IR_QUERY_LOD);
    case METHOD_DIMENSIONS: return lower_dimensions(l, call);
    default: return lower_read(l, call, call->method->variant);
    }
}

Value lower_texel(Lowering *l, const Expr *element) {
    Read read = start_read(l, element->operands[0], IR_FETCH);
    set_coordinates(l, &read, lower_value(l, element->operands[1]).words);
    if (element->operand_count == 3) read.args[IR_ARG_LEVEL] = lower_value(l, element->operands[2]).words[0];
    lower_at(l, element->span);
    set_defaults(l, &read);
    return texel_as(l, perform(l, &read), element->type);
}
