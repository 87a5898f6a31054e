// Instructions are appended to their section as words, and types and constants are found again by their own words.
#include "spirv/writer.h"

enum { VERSION_1_0 = 0x10000, HEADER_WORDS = 5 };

// Room for an instruction of `count` words after its first.
static uint32_t *open_instruction(SpirvWriter *writer, Section section, SpvOp op, size_t count) {
    size_t start = writer->sections[section].count;
    RESERVE(writer->arena, writer->sections[section], start + 1 + count);
    writer->sections[section].count += 1 + count;
    uint32_t *words = writer->sections[section].items + start;
    *words = (uint32_t)(1 + count) << SpvWordCountShift | op;
    return words + 1;
}

static uint32_t *put(uint32_t *at, Operands operands) {
    for (size_t i = 0; i < operands.count; i++)
        *at++ = operands.words[i];
    return at;
}

static void write_joined(SpirvWriter *writer, Section section, SpvOp op, Operands first, Operands second) {
    put(put(open_instruction(writer, section, op, first.count + second.count), first), second);
}

void spirv_write(SpirvWriter *writer, Section section, SpvOp op, Operands operands) {
    put(open_instruction(writer, section, op, operands.count), operands);
}

static void write_with_text(SpirvWriter *writer, Section section, SpvOp op, Operands before, Str text, Operands after) {
    size_t text_words = text.length / 4 + 1;
    uint32_t *at = put(open_instruction(writer, section, op, before.count + text_words + after.count), before);
    memset(at, 0, text_words * sizeof *at);
    for (size_t i = 0; i < text.length; i++)
        at[i / 4] |= (uint32_t)(unsigned char)text.data[i] << i % 4 * 8;
    put(at + text_words, after);
}

// Gives the id of what the operation and its operands declare, and says whether it has yet to be written.
static bool is_new(SpirvWriter *writer, SpvOp op, SpirvId type, Operands operands, SpirvId *id) {
    uint32_t nearby[12];
    size_t count = 3 + operands.count;
    uint32_t *entry = count <= COUNT_OF(nearby) ? nearby : NEW_ARRAY(writer->arena, uint32_t, count);
    put(put(entry, OPERANDS(0, op, type)), operands);
    Str key = {(const char *)(entry + 1), (count - 1) * sizeof *entry};
    const SpirvId *known = map_get(&writer->declared, key);
    *id = entry[0] = known ? *known : spirv_new_id(writer);
    if (known) return false;
    entry = arena_copy(writer->arena, entry, count, sizeof *entry);
    map_set(writer->arena, &writer->declared, (Str){(const char *)(entry + 1), key.length}, entry);
    return true;
}

void spirv_require(SpirvWriter *writer, SpvCapability capability, const char *extension) {
    SpirvId unused;
    if (!is_new(writer, SpvOpCapability, capability, NO_OPERANDS, &unused)) return;
    spirv_write(writer, SECTION_CAPABILITIES, SpvOpCapability, OPERANDS(capability));
    if (extension)
        write_with_text(writer, SECTION_EXTENSIONS, SpvOpExtension, NO_OPERANDS, str_from(extension), NO_OPERANDS);
}

void spirv_name(SpirvWriter *writer, SpirvId id, Str name) {
    if (name.length) write_with_text(writer, SECTION_NAMES, SpvOpName, OPERANDS(id), name, NO_OPERANDS);
}

void spirv_name_member(SpirvWriter *writer, SpirvId structure, uint32_t member, Str name) {
    write_with_text(writer, SECTION_NAMES, SpvOpMemberName, OPERANDS(structure, member), name, NO_OPERANDS);
}

SpirvId spirv_type(SpirvWriter *writer, SpvOp op, Operands operands) {
    SpirvId id;
    if (is_new(writer, op, 0, operands, &id)) write_joined(writer, SECTION_GLOBALS, op, OPERANDS(id), operands);
    return id;
}

SpirvId spirv_new_type(SpirvWriter *writer, SpvOp op, Operands operands) {
    SpirvId id = spirv_new_id(writer);
    write_joined(writer, SECTION_GLOBALS, op, OPERANDS(id), operands);
    return id;
}

SpirvId spirv_vector_type(SpirvWriter *writer, IrScalar scalar, uint32_t count) {
    SpirvId *types = writer->numeric_types[scalar];
    if (!types[0])
        types[0] = scalar == IR_SCALAR_BOOL ? spirv_new_type(writer, SpvOpTypeBool, NO_OPERANDS)
                   : scalar == IR_SCALAR_FLOAT
                       ? spirv_new_type(writer, SpvOpTypeFloat, OPERANDS(32))
                       : spirv_new_type(writer, SpvOpTypeInt, OPERANDS(32, scalar == IR_SCALAR_INT));
    if (!types[count - 1]) types[count - 1] = spirv_new_type(writer, SpvOpTypeVector, OPERANDS(types[0], count));
    return types[count - 1];
}

SpirvId spirv_array_type(SpirvWriter *writer, SpirvId element, uint32_t length) {
    return spirv_type(writer, SpvOpTypeArray, OPERANDS(element, spirv_int(writer, length)));
}

static SpirvId declare_value(SpirvWriter *writer, SpvOp op, SpirvId type, Operands operands) {
    SpirvId id;
    if (is_new(writer, op, type, operands, &id))
        write_joined(writer, SECTION_GLOBALS, op, OPERANDS(type, id), operands);
    return id;
}

SpirvId spirv_constant(SpirvWriter *writer, IrScalar scalar, uint32_t bits) {
    SpirvId type = spirv_scalar_type(writer, scalar);
    if (scalar != IR_SCALAR_BOOL) return declare_value(writer, SpvOpConstant, type, OPERANDS(bits));
    return declare_value(writer, bits ? SpvOpConstantTrue : SpvOpConstantFalse, type, NO_OPERANDS);
}

SpirvId spirv_composite_constant(SpirvWriter *writer, SpirvId type, Operands parts) {
    return declare_value(writer, SpvOpConstantComposite, type, parts);
}

SpirvId spirv_zero(SpirvWriter *writer, SpirvId type) {
    return declare_value(writer, SpvOpConstantNull, type, NO_OPERANDS);
}

SpirvId spirv_variable(SpirvWriter *writer, SpvStorageClass storage, SpirvId type, Str name) {
    SpirvId pointer = spirv_type(writer, SpvOpTypePointer, OPERANDS(storage, type)), id = spirv_new_id(writer);
    spirv_write(writer, storage == SpvStorageClassFunction ? SECTION_LOCALS : SECTION_GLOBALS, SpvOpVariable,
                OPERANDS(pointer, id, storage));
    spirv_name(writer, id, name);
    if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput) PUSH(writer->arena, writer->interface, id);
    return id;
}

SpirvId spirv_apply(SpirvWriter *writer, SpvOp op, SpirvId type, Operands operands) {
    SpirvId id = spirv_new_id(writer);
    write_joined(writer, SECTION_CODE, op, OPERANDS(type, id), operands);
    return id;
}

SpirvId spirv_call(SpirvWriter *writer, enum GLSLstd450 function, SpirvId type, Operands operands) {
    SpirvId id = spirv_new_id(writer);
    write_joined(writer, SECTION_CODE, SpvOpExtInst, OPERANDS(type, id, writer->extended_set, function), operands);
    return id;
}

SpirvId spirv_pointer(SpirvWriter *writer, SpvStorageClass storage, SpirvId type, Operands path) {
    if (path.count == 1) return path.words[0];
    return spirv_apply(writer, SpvOpAccessChain, spirv_type(writer, SpvOpTypePointer, OPERANDS(storage, type)), path);
}

SpirvId spirv_load(SpirvWriter *writer, SpvStorageClass storage, SpirvId type, Operands path) {
    return spirv_apply(writer, SpvOpLoad, type, OPERANDS(spirv_pointer(writer, storage, type, path)));
}

void spirv_store(SpirvWriter *writer, SpirvId pointer, SpirvId value) {
    EMIT(writer, SpvOpStore, pointer, value);
}

SpirvId spirv_vector(SpirvWriter *writer, IrScalar scalar, Operands components) {
    if (components.count == 1) return components.words[0];
    return spirv_apply(writer, SpvOpCompositeConstruct, spirv_vector_type(writer, scalar, components.count),
                       components);
}

SpirvId spirv_component(SpirvWriter *writer, IrScalar scalar, SpirvId vector, uint32_t count, uint32_t which) {
    return count == 1 ? vector : APPLY(writer, SpvOpCompositeExtract, scalar, vector, which);
}

SpirvId spirv_select(SpirvWriter *writer, IrScalar scalar, SpirvId condition, SpirvId chosen, SpirvId otherwise) {
    return APPLY(writer, SpvOpSelect, scalar, condition, chosen, otherwise);
}

SpirvId spirv_reinterpret(SpirvWriter *writer, SpirvId value, IrScalar from, IrScalar to) {
    if (from == to) return value;
    if (from == IR_SCALAR_BOOL)
        return spirv_select(writer, to, value, spirv_constant(writer, to, 1), spirv_constant(writer, to, 0));
    if (to != IR_SCALAR_BOOL) return APPLY(writer, SpvOpBitcast, to, value);
    if (from != IR_SCALAR_INT) value = APPLY(writer, SpvOpBitcast, IR_SCALAR_INT, value);
    return APPLY(writer, SpvOpINotEqual, to, value, spirv_int(writer, 0));
}

void spirv_label(SpirvWriter *writer, SpirvId label) {
    EMIT(writer, SpvOpLabel, label);
    writer->block_count++;
}

void spirv_jump(SpirvWriter *writer, SpirvId target, SpirvId next) {
    EMIT(writer, SpvOpBranch, target);
    spirv_label(writer, next);
}

SpirvId spirv_begin_if(SpirvWriter *writer, SpirvId condition, SpirvId otherwise) {
    SpirvId arm = spirv_new_id(writer), merge = spirv_new_id(writer);
    EMIT(writer, SpvOpSelectionMerge, merge, SpvSelectionControlMaskNone);
    EMIT(writer, SpvOpBranchConditional, condition, arm, otherwise ? otherwise : merge);
    spirv_label(writer, arm);
    return merge;
}

void spirv_begin(SpirvWriter *writer, Arena *arena) {
    *writer = (SpirvWriter){arena, .last_id = 2, .extended_set = 1, .function = 2};
    spirv_require(writer, SpvCapabilityShader, NULL);
    write_with_text(writer, SECTION_HEADER, SpvOpExtInstImport, OPERANDS(writer->extended_set), STR("GLSL.std.450"),
                    NO_OPERANDS);
    spirv_write(writer, SECTION_HEADER, SpvOpMemoryModel, OPERANDS(SpvAddressingModelLogical, SpvMemoryModelGLSL450));
    spirv_name(writer, writer->function, STR("main"));
    SpirvId nothing = spirv_type(writer, SpvOpTypeVoid, NO_OPERANDS);
    spirv_write(writer, SECTION_LOCALS, SpvOpFunction,
                OPERANDS(nothing, writer->function, SpvFunctionControlMaskNone,
                         spirv_type(writer, SpvOpTypeFunction, OPERANDS(nothing))));
    spirv_write(writer, SECTION_LOCALS, SpvOpLabel, OPERANDS(spirv_new_id(writer)));
}

Operands spirv_finish(SpirvWriter *writer, Arena *arena, SpvExecutionModel model) {
    spirv_write(writer, SECTION_CODE, SpvOpReturn, NO_OPERANDS);
    spirv_write(writer, SECTION_CODE, SpvOpFunctionEnd, NO_OPERANDS);
    write_with_text(writer, SECTION_HEADER, SpvOpEntryPoint, OPERANDS(model, writer->function), STR("main"),
                    (Operands){writer->interface.items, writer->interface.count});
    size_t count = HEADER_WORDS;
    for (Section section = 0; section < SECTION_COUNT; section++)
        count += writer->sections[section].count;
    uint32_t *words = arena_buffer(arena, count, sizeof *words);
    uint32_t *at = put(words, OPERANDS(SpvMagicNumber, VERSION_1_0, 0, writer->last_id + 1, 0));
    for (Section section = 0; section < SECTION_COUNT; section++)
        at = put(at, (Operands){writer->sections[section].items, writer->sections[section].count});
    return (Operands){words, count};
}
