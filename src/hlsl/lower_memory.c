// Buffers and images. Every kind of buffer is an array of words in the IR.
#include "hlsl/lower.h"

enum { WORD_BYTES = 4, READ_BY_SAMPLING = OBJECT_SAMPLER | OBJECT_TEXTURE | OBJECT_MULTISAMPLED };

uint32_t words_in_buffer(Lowering *l, const Type *type, Span declared_at) {
    l->work += type->has_doubles ? type->words : 0;
    for (uint32_t i = 0; type->has_doubles && i < type->words; i++) {
        if (type_scalar_at(type, i) == SCALAR_DOUBLE) continue;
        lower_report(l, DIAG_UNSUPPORTED, declared_at,
                     "Penumbra cannot keep a struct that mixes 'double' with other types in a buffer yet");
        break;
    }
    return MAX(type->words, 1u) << type->has_doubles;
}

static void add_to_program(Lowering *l, Resource *resource) {
    const Type *type = resource->type;
    if (type->object->kind == OBJECT_IMAGE) {
        PUSH(l->arena, l->program->images, texture_described(resource, type->object));
        resource->number = l->program->images.count;
        return;
    }
    uint32_t words = type->element ? words_in_buffer(l, type->element, resource->origin->span) : 1;
    IrBufferKind kind = type->object->is_writable ? IR_BUFFER_WRITABLE : IR_BUFFER_READ_ONLY;
    PUSH(l->arena, l->program->buffers, (IrBuffer){resource->name, kind, words, resource->origin});
    resource->number = l->program->buffers.count;
}

// The resource's handle, once it is in the program; 0 after an error.
static uint32_t resolve(Lowering *l, const Expr *object) {
    Word handle;
    if (!ir_is_constant(l->builder, lower_value(l, object).words[0], &handle) || handle.u - 1 >= l->resources.count ||
        !type_converts_implicitly(l->resources.items[handle.u - 1].type, object->type)) {
        lower_report(l, DIAG_UNSUPPORTED, object->span, "Penumbra cannot tell which '%s' this is",
                     object->type->object->name);
        return 0;
    }
    if (!l->resources.items[handle.u - 1].number) add_to_program(l, &l->resources.items[handle.u - 1]);
    return handle.u;
}

static uint32_t number_of(const Lowering *l, uint32_t handle) {
    return l->resources.items[handle - 1].number - 1;
}

// An index that is far out of range must not wrap around into the buffer when it is multiplied.
static IrValue first_word_of_element(Lowering *l, const Type *buffer, IrValue index) {
    enum { PAST_ANY_BUFFER = 1 << 30 };
    uint32_t words = MAX(buffer->element->words, 1u);
    if (words == 1 && !buffer->element->has_doubles) return index;
    IrValue furthest = integer(l, PAST_ANY_BUFFER / words);
    index = op3(l, IR_SELECT, op2(l, IR_ULT, index, furthest), index, furthest);
    return op2(l, IR_IMUL, index, integer(l, words));
}

static Place element_at(Lowering *l, const Type *type, uint32_t handle, const IrValue *coordinates) {
    const ObjectInfo *info = type->object;
    if (!handle) return place_of_value(l, value_new(l, type->element));
    if (info->kind != OBJECT_IMAGE)
        return place_in_buffer(number_of(l, handle), type->element, first_word_of_element(l, type, coordinates[0]));
    Place place = {
        .kind = PLACE_IMAGE, .type = type->element, .texel_type = type->element, .resource = number_of(l, handle)};
    for (uint32_t i = 0; i < 3; i++)
        place.coordinates[i] = i < info->axes ? coordinates[i] : integer(l, 0);
    if (info->is_array) place.coordinates[2] = coordinates[info->axes];
    return place;
}

Place lower_element(Lowering *l, const Expr *element) {
    const Expr *object = element->operands[0];
    if (type_is_object(object->type, READ_BY_SAMPLING)) return place_of_value(l, lower_texel(l, element));
    uint32_t handle = resolve(l, object);
    Value coordinates = lower_value(l, element->operands[1]);
    lower_at(l, element->span);
    return element_at(l, object->type, handle, coordinates.words);
}

static Value extract_all(Lowering *l, Scalar scalar, IrValue texel) {
    Value value = value_new(l, vector_type(scalar, 4));
    for (uint32_t i = 0; i < 4; i++)
        value.words[i] = ir_extract(l->builder, stored_type(scalar), texel, i);
    return value;
}

static Scalar image_scalar(const Place *place) {
    return scalar_is_float(place->texel_type->scalar) ? SCALAR_FLOAT : SCALAR_INT;
}

Value image_load(Lowering *l, const Place *place) {
    IrValue texel = ir_emit(l->builder, IR_IMAGE_LOAD, IR_TEXEL, place->resource, place->coordinates, 3);
    return texel_as(l, extract_all(l, image_scalar(place), texel), place->texel_type);
}

// Components that the type lacks repeat its first, as in FXC.
void image_store(Lowering *l, const Place *place, Value texel) {
    IrValue args[3 + 4] = {place->coordinates[0], place->coordinates[1], place->coordinates[2]};
    texel = value_defined(l, texel);
    for (uint32_t i = 0; i < 4; i++)
        args[3 + i] =
            word_convert(l, texel.words[i < texel.type->words ? i : 0], texel.type->scalar, image_scalar(place));
    ir_emit(l->builder, IR_IMAGE_STORE, IR_VOID, place->resource, args, COUNT_OF(args));
}

// Returns the word from before.
static IrValue atomic(Lowering *l, const Place *place, IrAtomic kind, IrValue value, IrValue comparand) {
    if (place->kind == PLACE_BUFFER) {
        IrValue index = place_word_index(l, place, 0);
        return ir_emit(l->builder, IR_BUFFER_ATOMIC, IR_I32, place->resource,
                       (IrValue[]){index, value, comparand, integer(l, kind)}, 4);
    }
    if (place->kind != PLACE_IMAGE || place->texel_type->words != 1 || image_scalar(place) != SCALAR_INT) {
        if (!l->has_failed)
            lower_report(l, DIAG_UNSUPPORTED, l->span, "Penumbra cannot do an interlocked operation on this yet");
        return integer(l, 0);
    }
    const IrValue *at = place->coordinates;
    return ir_emit(l->builder, IR_IMAGE_ATOMIC, IR_I32, place->resource,
                   (IrValue[]){at[0], at[1], at[2], value, comparand, integer(l, kind)}, 6);
}

// The words of a byte-address buffer, at the call's first argument.
static Place addressed_words(Lowering *l, const Expr *call, uint32_t count) {
    const Type *type = components_type(SCALAR_UINT, count);
    uint32_t handle = resolve(l, call->operands[0]);
    IrValue address = lower_value(l, call->operands[1]).words[0];
    lower_at(l, call->span);
    if (!handle) return place_of_value(l, value_new(l, type));
    return place_in_buffer(number_of(l, handle), type, op2(l, IR_USHR, address, integer(l, 2)));
}

static void lower_atomic(Lowering *l, const Expr *call) {
    uint32_t next = call->method->objects ? 2 : 1;
    Place place = call->method->objects ? addressed_words(l, call, 1) : lower_place(l, call->operands[0], true);
    Scalar scalar = place.type->scalar;
    IrAtomic kind = call->method->variant;
    if (scalar_class(scalar) != IR_SCALAR_INT && kind == IR_ATOMIC_SMIN) kind = IR_ATOMIC_UMIN;
    if (scalar_class(scalar) != IR_SCALAR_INT && kind == IR_ATOMIC_SMAX) kind = IR_ATOMIC_UMAX;
    IrValue comparand = kind == IR_ATOMIC_COMPARE_EXCHANGE
                            ? word_reinterpret(l, lower_value(l, call->operands[next++]).words[0], scalar, IR_I32)
                            : 0;
    IrValue value = word_reinterpret(l, lower_value(l, call->operands[next++]).words[0], scalar, IR_I32);
    lower_at(l, call->span);
    IrValue before = word_reinterpret(l, atomic(l, &place, kind, value, comparand), SCALAR_INT, stored_type(scalar));
    if (next < call->operand_count)
        lower_write(l, call->operands[next], value_of_word(l, scalar == SCALAR_BOOL ? SCALAR_INT : scalar, before));
}

// Gives the count from before it rises, or from after it falls.
static IrValue step_counter(Lowering *l, uint32_t handle, bool rises) {
    if (!handle) return integer(l, 0);
    Resource *resource = &l->resources.items[handle - 1];
    if (!resource->counter) {
        PUSH(l->arena, l->program->buffers, (IrBuffer){resource->name, IR_BUFFER_COUNTER, 1, resource->origin});
        resource->counter = l->program->buffers.count;
    }
    Place counter = place_in_buffer(resource->counter - 1, scalar_type(SCALAR_UINT), 0);
    IrValue before = atomic(l, &counter, IR_ATOMIC_ADD, integer(l, rises ? 1 : UINT32_MAX), 0);
    return rises ? before : op2(l, IR_ISUB, before, integer(l, 1));
}

static Place counted_element(Lowering *l, const Expr *call, bool rises) {
    uint32_t handle = resolve(l, call->operands[0]);
    lower_at(l, call->span);
    IrValue index[3] = {step_counter(l, handle, rises)};
    return element_at(l, call->operands[0]->type, handle, index);
}

static Value lower_dimensions(Lowering *l, const Expr *call) {
    const Type *type = call->operands[0]->type;
    uint32_t handle = resolve(l, call->operands[0]);
    if (!handle) return value_new(l, call->type);
    lower_at(l, call->span);
    if (type->object->kind == OBJECT_IMAGE) {
        IrValue size = ir_emit(l->builder, IR_IMAGE_SIZE, IR_TEXEL, number_of(l, handle), NULL, 0);
        return give_dimensions(l, call, 1, extract_all(l, SCALAR_INT, size).words);
    }
    IrValue words = ir_emit(l->builder, IR_BUFFER_SIZE, IR_I32, number_of(l, handle), NULL, 0);
    uint32_t stride = l->program->buffers.items[number_of(l, handle)].words;
    IrValue count =
        type->element ? op2(l, IR_UDIV, words, integer(l, stride)) : op2(l, IR_IMUL, words, integer(l, WORD_BYTES));
    return give_dimensions(l, call, 1, (IrValue[4]){count, [3] = integer(l, stride * WORD_BYTES)});
}

static Place place_of_method(Lowering *l, const Expr *call) {
    switch (call->method->id) {
    case METHOD_APPEND: return counted_element(l, call, true);
    case METHOD_CONSUME: return counted_element(l, call, false);
    case METHOD_LOAD: return lower_element(l, call);
    default: return addressed_words(l, call, call->method->variant);
    }
}

static bool is_supported(const Expr *call) {
    char last = call->operand_count > 1 ? method_parameter(call->method, call->operand_count - 2) : 0;
    return call->method->id != METHOD_UNSUPPORTED && last != 'k' && last != 'T';
}

Value lower_method(Lowering *l, const Expr *call) {
    const Method *method = call->method;
    if (!is_supported(call)) {
        lower_report(l, DIAG_UNSUPPORTED, call->span, "Penumbra cannot compile this form of '%s' yet", method->name);
        return value_new(l, call->type);
    }
    if (type_is_object(call->operands[0]->type, READ_BY_SAMPLING)) return lower_texture_method(l, call);
    switch (method->id) {
    case METHOD_EMIT:
    case METHOD_RESTART: lower_stream_method(l, call); break;
    case METHOD_DIMENSIONS: return lower_dimensions(l, call);
    case METHOD_ATOMIC: lower_atomic(l, call); break;
    case METHOD_COUNT:
        return value_of_word(l, SCALAR_UINT, step_counter(l, resolve(l, call->operands[0]), method->variant));
    default: {
        Place place = place_of_method(l, call);
        if (method->result != 'v') return place_load(l, &place);
        place_store(l, &place, lower_copy(l, call->operands[call->operand_count - 1]));
    }
    }
    return value_new(l, call->type);
}

void lower_barrier(Lowering *l, const Expr *call) {
    static const unsigned scopes[] = {IR_BARRIER_SHARED | IR_BARRIER_DEVICE, IR_BARRIER_DEVICE, IR_BARRIER_SHARED};
    unsigned row = call->intrinsic->id - INTRINSIC_ALL_BARRIER,
             bits = scopes[row / 2] | (row % 2 ? IR_BARRIER_WAIT : 0);
    if (bits != IR_BARRIER_DEVICE && l->program->stage != IR_STAGE_COMPUTE)
        lower_report(l, DIAG_WRONG_STAGE, call->span, "'%s' works only in a compute program", call->intrinsic->name);
    ir_emit(l->builder, IR_BARRIER, IR_VOID, bits, NULL, 0);
}
