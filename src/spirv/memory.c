// The uniform block, buffers, atomics and barriers. The IR counts in words; the block has its members' own types.
#include "spirv/emitter.h"

SpirvId declare_resource(Emitter *emitter, const SpirvResource *resource, SpvStorageClass storage, SpirvId type) {
    Str name = resource->kind == SPIRV_UNIFORM_BLOCK ? STR(SPIRV_BLOCK_VARIABLE) : resource->name;
    SpirvId variable = emitter->resources[resource->number] = spirv_variable(emitter->writer, storage, type, name);
    DECORATE(emitter->writer, variable, SpvDecorationDescriptorSet, 0);
    DECORATE(emitter->writer, variable, SpvDecorationBinding, resource->binding);
    return variable;
}

// SPIR-V has matrices only of floats; the others are arrays of columns, which lie the same way.
static SpirvId member_type(SpirvWriter *writer, const SpirvUniform *member) {
    const IrUniform *source = member->source;
    bool is_matrix = spirv_is_matrix(source);
    SpirvId type = spirv_vector_type(writer, stored_scalar(source->scalar),
                                     is_matrix ? source->rows : source->rows * source->columns);
    if (is_matrix && source->scalar == IR_SCALAR_FLOAT) {
        type = spirv_type(writer, SpvOpTypeMatrix, OPERANDS(type, source->columns));
    } else if (is_matrix) {
        type = spirv_new_type(writer, SpvOpTypeArray, OPERANDS(type, spirv_int(writer, source->columns)));
        DECORATE(writer, type, SpvDecorationArrayStride, SPIRV_COLUMN_BYTES);
    }
    if (source->elements == 1) return type;
    type = spirv_new_type(writer, SpvOpTypeArray, OPERANDS(type, spirv_int(writer, source->elements)));
    DECORATE(writer, type, SpvDecorationArrayStride, member->element_stride);
    return type;
}

static SpirvId block_variable(Emitter *emitter) {
    if (emitter->resources[0]) return emitter->resources[0];
    SpirvWriter *writer = emitter->writer;
    const SpirvLayout *layout = emitter->layout;
    SpirvId *types = NEW_ARRAY(emitter->arena, SpirvId, layout->uniforms.count);
    for (size_t i = 0; i < layout->uniforms.count; i++)
        types[i] = member_type(writer, layout->uniforms.items[i]);
    SpirvId block = spirv_new_type(writer, SpvOpTypeStruct, (Operands){types, layout->uniforms.count});
    spirv_name(writer, block, layout->resources.items[0]->name);
    DECORATE(writer, block, layout->block_is_buffer ? SpvDecorationBufferBlock : SpvDecorationBlock);
    for (uint32_t i = 0; i < layout->uniforms.count; i++) {
        const SpirvUniform *member = layout->uniforms.items[i];
        spirv_name_member(writer, block, i, member->name);
        DECORATE_MEMBER(writer, block, i, SpvDecorationOffset, member->offset);
        if (layout->block_is_buffer) DECORATE_MEMBER(writer, block, i, SpvDecorationNonWritable);
        if (!spirv_is_matrix(member->source) || member->source->scalar != IR_SCALAR_FLOAT) continue;
        DECORATE_MEMBER(writer, block, i, SpvDecorationColMajor);
        DECORATE_MEMBER(writer, block, i, SpvDecorationMatrixStride, SPIRV_COLUMN_BYTES);
    }
    return declare_resource(emitter, layout->resources.items[0], SpvStorageClassUniform, block);
}

// A number that is known now unless it has an id.
typedef struct Index {
    SpirvId id;
    uint32_t known;
} Index;

static SpirvId id_of_index(SpirvWriter *writer, Index index) {
    return index.id ? index.id : spirv_int(writer, index.known);
}

// Returns the quotient, and leaves the remainder. The index is not negative.
static Index divide_index(SpirvWriter *writer, Index *index, uint32_t divisor) {
    Index whole = *index;
    *index = (Index){.known = whole.known % divisor};
    if (!whole.id) return (Index){.known = whole.known / divisor};
    if (divisor == 1) return whole;
    index->id = APPLY(writer, SpvOpSMod, IR_SCALAR_INT, whole.id, spirv_int(writer, divisor));
    return (Index){APPLY(writer, SpvOpSDiv, IR_SCALAR_INT, whole.id, spirv_int(writer, divisor))};
}

// If one operand of the instruction is a constant, gives that and the other.
static bool has_constant(const Emitter *emitter, const IrInst *inst, uint32_t *constant, IrValue *other) {
    for (unsigned side = 2; side-- > (inst->op == IR_SHL);) {
        if (argument_inst(emitter, inst, side)->op != IR_CONST) continue;
        *constant = argument_inst(emitter, inst, side)->imm;
        *other = ir_arg(emitter->program, inst, !side);
        return true;
    }
    return false;
}

// Sees `element * words + word` in an index, which is how the source's `array[element].x` has come here.
static IrValue find_element(const Emitter *emitter, IrValue index, uint32_t words, uint32_t *word) {
    const IrInst *inst = ir_inst(emitter->program, index);
    uint32_t factor;
    *word = 0;
    if (inst->op == IR_IADD && has_constant(emitter, inst, word, &index)) inst = ir_inst(emitter->program, index);
    if (*word >= words || (inst->op != IR_IMUL && inst->op != IR_SHL) || !has_constant(emitter, inst, &factor, &index))
        return 0;
    return (inst->op == IR_SHL ? 1u << (factor & 31) : factor) == words ? index : 0;
}

typedef struct UniformPlace {
    Index element, word;
    SpirvId is_inside;
} UniformPlace;

static UniformPlace find_uniform_word(Emitter *emitter, const IrInst *inst, const IrUniform *uniform) {
    uint32_t words = uniform->rows * uniform->columns;
    UniformPlace place = {0};
    IrValue element = find_element(emitter, ir_arg(emitter->program, inst, 0), words, &place.word.known);
    if (element) {
        Bounded bounded = bound_index(emitter, id_of_value(emitter, element),
                                      spirv_constant(emitter->writer, IR_SCALAR_UINT, uniform->elements));
        return (UniformPlace){{bounded.index}, place.word, bounded.is_inside};
    }
    Bounded bounded = bound_argument(emitter, inst, 0, ir_uniform_words(uniform));
    place.is_inside = bounded.is_inside;
    place.word = bounded.is_inside ? (Index){bounded.index} : (Index){.known = argument_inst(emitter, inst, 0)->imm};
    if (uniform->elements > 1) place.element = divide_index(emitter->writer, &place.word, words);
    return place;
}

// The way to a word: to its vector or scalar in the block, and on to its component.
typedef struct UniformPath {
    SpirvId ids[5];
    size_t length;
    uint32_t width;
    Index component;
} UniformPath;

static UniformPath uniform_path(Emitter *emitter, uint32_t number, UniformPlace place) {
    SpirvWriter *writer = emitter->writer;
    const IrUniform *uniform = &emitter->program->uniforms.items[number];
    UniformPath path = {{block_variable(emitter)}, 1, uniform->rows * uniform->columns, place.word};
    path.ids[path.length++] = spirv_int(writer, emitter->stage->uniforms[number]->member);
    if (uniform->elements > 1) path.ids[path.length++] = id_of_index(writer, place.element);
    if (!spirv_is_matrix(uniform)) return path;
    path.width = uniform->rows;
    path.component = divide_index(writer, &place.word, uniform->columns);
    path.ids[path.length++] = id_of_index(writer, place.word);
    return path;
}

SpirvId emit_uniform(Emitter *emitter, const IrInst *inst) {
    SpirvWriter *writer = emitter->writer;
    const IrUniform *uniform = &emitter->program->uniforms.items[inst->imm];
    UniformPlace place = find_uniform_word(emitter, inst, uniform);
    UniformPath path = uniform_path(emitter, inst->imm, place);
    if (path.width > 1) path.ids[path.length++] = id_of_index(writer, path.component);
    IrScalar scalar = stored_scalar(uniform->scalar);
    SpirvId word = spirv_load(writer, SpvStorageClassUniform, spirv_scalar_type(writer, scalar),
                              (Operands){path.ids, path.length});
    return spirv_reinterpret(writer, zero_unless(emitter, place.is_inside, scalar, word), scalar,
                             scalar_of_type(inst->type));
}

bool is_fixed_uniform(const Emitter *emitter, const IrInst *inst) {
    return inst->op == IR_UNIFORM && argument_inst(emitter, inst, 0)->op == IR_CONST &&
           argument_inst(emitter, inst, 0)->imm < ir_uniform_words(&emitter->program->uniforms.items[inst->imm]);
}

bool load_uniform_lanes(Emitter *emitter, const IrValue *values, uint32_t count, Lane *lanes) {
    UniformPath first = {0};
    for (uint32_t i = 0; i < count; i++) {
        const IrInst *inst = ir_inst(emitter->program, values[i]);
        if (!is_fixed_uniform(emitter, inst)) return false;
        const IrUniform *uniform = &emitter->program->uniforms.items[inst->imm];
        UniformPath path = uniform_path(emitter, inst->imm, find_uniform_word(emitter, inst, uniform));
        if (!i) first = path;
        if (path.width < 2 || uniform->scalar != IR_SCALAR_FLOAT || memcmp(path.ids, first.ids, sizeof path.ids) != 0)
            return false;
        lanes[i] = (Lane){0, path.width, path.component.known};
    }
    SpirvId vector = spirv_load(emitter->writer, SpvStorageClassUniform,
                                spirv_vector_type(emitter->writer, IR_SCALAR_FLOAT, first.width),
                                (Operands){first.ids, first.length});
    for (uint32_t i = 0; i < count; i++)
        lanes[i].id = vector;
    return true;
}

// Outside SPIR-V, the type of the memory decides how an atomic minimum compares.
static IrScalar buffer_scalar(const SpirvResource *resource) {
    return resource->uses & SPIRV_UNSIGNED_ORDER ? IR_SCALAR_UINT : IR_SCALAR_INT;
}

static SpirvId buffer_variable(Emitter *emitter, uint32_t number) {
    SpirvWriter *writer = emitter->writer;
    const SpirvResource *resource = emitter->stage->buffers[number];
    bool is_shared = resource->buffer->kind == IR_BUFFER_SHARED;
    SpirvId *variable = is_shared ? &emitter->shared[number] : &emitter->resources[resource->number];
    if (*variable) return *variable;
    need_level(emitter, SPIRV_LEVEL_COMPUTE);
    if (resource->uses & SPIRV_SIGNED_ORDER && resource->uses & SPIRV_UNSIGNED_ORDER &&
        !emits_for(emitter, SPIRV_VULKAN))
        emitter->module->lack = "one buffer cannot take both signed and unsigned atomic minima or maxima";
    SpirvId word = spirv_scalar_type(writer, buffer_scalar(resource));
    if (is_shared)
        return *variable =
                   spirv_variable(writer, SpvStorageClassWorkgroup,
                                  spirv_array_type(writer, word, MAX(resource->buffer->words, 1u)), resource->name);
    SpirvId words = spirv_new_type(writer, SpvOpTypeRuntimeArray, OPERANDS(word));
    SpirvId block = spirv_new_type(writer, SpvOpTypeStruct, OPERANDS(words));
    spirv_name(writer, block,
               spirv_identifier(emitter->arena, str_format(emitter->arena, "%s_block", resource->name.data)));
    spirv_name_member(writer, block, 0, STR("words"));
    DECORATE(writer, words, SpvDecorationArrayStride, sizeof(Word));
    DECORATE(writer, block, SpvDecorationBufferBlock);
    DECORATE_MEMBER(writer, block, 0, SpvDecorationOffset, 0);
    if (resource->kind == SPIRV_READ_ONLY_BUFFER) DECORATE_MEMBER(writer, block, 0, SpvDecorationNonWritable);
    // So that an invocation of a draw sees what earlier ones wrote, and not a copy in its own cache.
    if (emits_for(emitter, SPIRV_VULKAN) && emitter->program->stage != IR_STAGE_COMPUTE &&
        resource->uses == (SPIRV_READ | SPIRV_WRITTEN))
        DECORATE_MEMBER(writer, block, 0, SpvDecorationCoherent);
    return declare_resource(emitter, resource, SpvStorageClassUniform, block);
}

SpirvId emit_atomic(Emitter *emitter, const IrInst *inst, SpirvId pointer, IrScalar scalar, SpvScope scope) {
    static const SpvOp atomics[IR_ATOMIC_COUNT] = {SpvOpAtomicIAdd, SpvOpAtomicAnd,  SpvOpAtomicOr,
                                                   SpvOpAtomicXor,  SpvOpAtomicSMin, SpvOpAtomicUMin,
                                                   SpvOpAtomicSMax, SpvOpAtomicUMax, SpvOpAtomicExchange};
    SpirvWriter *writer = emitter->writer;
    unsigned first = inst->arg_count - 3;
    IrAtomic kind = argument_inst(emitter, inst, first + 2)->imm;
    SpirvId value = argument_as(emitter, inst, first, scalar), where = spirv_constant(writer, IR_SCALAR_UINT, scope);
    SpirvId relaxed = spirv_constant(writer, IR_SCALAR_UINT, SpvMemorySemanticsMaskNone);
    SpirvId before = kind == IR_ATOMIC_COMPARE_EXCHANGE
                         ? APPLY(writer, SpvOpAtomicCompareExchange, scalar, pointer, where, relaxed, relaxed, value,
                                 argument_as(emitter, inst, first + 1, scalar))
                         : APPLY(writer, atomics[kind], scalar, pointer, where, relaxed, value);
    return spirv_reinterpret(writer, before, scalar, IR_SCALAR_INT);
}

static SpirvId emit_guarded_atomic(Emitter *emitter, const IrInst *inst, SpirvId pointer, SpirvId is_inside) {
    SpirvWriter *writer = emitter->writer;
    const SpirvResource *resource = emitter->stage->buffers[inst->imm];
    SpvScope scope = resource->buffer->kind == IR_BUFFER_SHARED ? SpvScopeWorkgroup : SpvScopeDevice;
    if (!is_inside) return emit_atomic(emitter, inst, pointer, buffer_scalar(resource), scope);
    SpirvId before =
        spirv_variable(writer, SpvStorageClassFunction, spirv_scalar_type(writer, IR_SCALAR_INT), STR("before"));
    spirv_store(writer, before, spirv_int(writer, 0));
    SpirvId guard = begin_guard(emitter, is_inside);
    spirv_store(writer, before, emit_atomic(emitter, inst, pointer, buffer_scalar(resource), scope));
    end_guard(emitter, guard);
    return APPLY(writer, SpvOpLoad, IR_SCALAR_INT, before);
}

static Bounded bound_buffer_index(Emitter *emitter, const IrInst *inst, SpirvId variable) {
    const IrBuffer *buffer = &emitter->program->buffers.items[inst->imm];
    if (buffer->kind == IR_BUFFER_SHARED) return bound_argument(emitter, inst, 0, buffer->words);
    // GLSL refuses a constant index that is negative.
    const IrInst *given = argument_inst(emitter, inst, 0);
    if (given->op == IR_CONST && given->imm >= INT32_MAX) return bound_argument(emitter, inst, 0, INT32_MAX);
    SpirvId index = id_of_argument(emitter, inst, 0);
    if (!emits_for(emitter, SPIRV_VULKAN)) return (Bounded){index};
    return bound_index(emitter, index, APPLY(emitter->writer, SpvOpArrayLength, IR_SCALAR_UINT, variable, 0));
}

SpirvId emit_buffer_operation(Emitter *emitter, const IrInst *inst) {
    SpirvWriter *writer = emitter->writer;
    const SpirvResource *resource = emitter->stage->buffers[inst->imm];
    bool is_shared = resource->buffer->kind == IR_BUFFER_SHARED;
    SpirvId variable = buffer_variable(emitter, inst->imm);
    if (inst->op == IR_BUFFER_SIZE && is_shared) return spirv_int(writer, resource->buffer->words);
    if (inst->op == IR_BUFFER_SIZE)
        return APPLY(writer, SpvOpBitcast, IR_SCALAR_INT, APPLY(writer, SpvOpArrayLength, IR_SCALAR_UINT, variable, 0));
    Bounded place = bound_buffer_index(emitter, inst, variable);
    IrScalar scalar = buffer_scalar(resource);
    SpirvId type = spirv_scalar_type(writer, scalar);
    SpirvId pointer = is_shared ? spirv_pointer(writer, SpvStorageClassWorkgroup, type, OPERANDS(variable, place.index))
                                : spirv_pointer(writer, SpvStorageClassUniform, type,
                                                OPERANDS(variable, spirv_int(writer, 0), place.index));
    if (inst->op == IR_BUFFER_ATOMIC) return emit_guarded_atomic(emitter, inst, pointer, place.is_inside);
    if (inst->op == IR_BUFFER_LOAD) {
        SpirvId word = zero_unless(emitter, place.is_inside, scalar, APPLY(writer, SpvOpLoad, scalar, pointer));
        return spirv_reinterpret(writer, word, scalar, IR_SCALAR_INT);
    }
    SpirvId guard = begin_guard(emitter, place.is_inside);
    spirv_store(writer, pointer, argument_as(emitter, inst, 1, scalar));
    end_guard(emitter, guard);
    return 0;
}

void emit_barrier(Emitter *emitter, IrBarrier barrier) {
    SpirvWriter *writer = emitter->writer;
    bool is_compute = emitter->program->stage == IR_STAGE_COMPUTE;
    uint32_t memory = 0;
    if (barrier & IR_BARRIER_SHARED && is_compute) memory |= SpvMemorySemanticsWorkgroupMemoryMask;
    if (barrier & IR_BARRIER_DEVICE) memory |= SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask;
    SpirvId scope =
        spirv_constant(writer, IR_SCALAR_UINT, barrier & IR_BARRIER_DEVICE ? SpvScopeDevice : SpvScopeWorkgroup);
    SpirvId order = spirv_constant(writer, IR_SCALAR_UINT, memory ? memory | SpvMemorySemanticsAcquireReleaseMask : 0);
    need_level(emitter, SPIRV_LEVEL_COMPUTE);
    if (barrier & IR_BARRIER_WAIT && is_compute)
        EMIT(writer, SpvOpControlBarrier, spirv_constant(writer, IR_SCALAR_UINT, SpvScopeWorkgroup), scope, order);
    else if (memory)
        EMIT(writer, SpvOpMemoryBarrier, scope, order);
}
