// Walks a program's instructions once, in order. Its `if` and loop are SPIR-V's, and its variables stay variables.
#include "spirv/emitter.h"

#include <math.h>

// SPIR-V's own limits.
enum { MOST_IDS = 0x3fffff, MOST_MEMBERS = 0x3fff, MOST_INITIAL_WORDS = 0x4000 };

typedef struct Construct {
    SpirvId merge;
    SpirvId header, repeat; // of a loop
    SpirvId otherwise;      // of an `if` with two arms
    SpirvId loop_exit;      // of the innermost loop
} Construct;

typedef struct Walk {
    Emitter *emitter;
    const IrValue *ends;
    uint8_t *held_types; // for each variable, the IrType of all its words, or IR_ANY
    LIST(Construct) open;
    bool has_left_block;
} Walk;

SpirvId id_of_value(Emitter *emitter, IrValue value) {
    const IrInst *inst = ir_inst(emitter->program, value);
    Lane *lane = &emitter->values[value].lane;
    if (!lane->id && inst->op == IR_CONST)
        lane->id = spirv_constant(emitter->writer, scalar_of_type(inst->type), inst->imm);
    if (is_fixed_uniform(emitter, inst)) return emit_uniform(emitter, inst);
    return spirv_component(emitter->writer, IR_SCALAR_FLOAT, lane->id, MAX(lane->width, 1u), lane->index);
}

SpirvId id_of_argument(Emitter *emitter, const IrInst *inst, unsigned which) {
    return which < inst->arg_count ? id_of_value(emitter, ir_arg(emitter->program, inst, which)) : 0;
}

SpirvId argument_as(Emitter *emitter, const IrInst *inst, unsigned which, IrScalar scalar) {
    const IrInst *argument = argument_inst(emitter, inst, which);
    if (argument->op == IR_CONST) return spirv_constant(emitter->writer, scalar, argument->imm);
    return spirv_reinterpret(emitter->writer, id_of_argument(emitter, inst, which), scalar_of_type(argument->type),
                             scalar);
}

Bounded bound_index(Emitter *emitter, SpirvId index, SpirvId length) {
    SpirvWriter *writer = emitter->writer;
    SpirvId is_inside = APPLY(writer, SpvOpULessThan, IR_SCALAR_BOOL, index, length);
    return (Bounded){spirv_select(writer, IR_SCALAR_INT, is_inside, index, spirv_int(writer, 0)), is_inside};
}

Bounded bound_argument(Emitter *emitter, const IrInst *inst, unsigned which, uint32_t length) {
    const IrInst *index = argument_inst(emitter, inst, which);
    SpirvId id = id_of_argument(emitter, inst, which);
    if (index->op != IR_CONST) return bound_index(emitter, id, spirv_constant(emitter->writer, IR_SCALAR_UINT, length));
    if (index->imm < length) return (Bounded){id};
    return (Bounded){spirv_int(emitter->writer, 0), spirv_constant(emitter->writer, IR_SCALAR_BOOL, false)};
}

SpirvId zero_unless(Emitter *emitter, SpirvId is_inside, IrScalar scalar, SpirvId value) {
    if (!is_inside) return value;
    return spirv_select(emitter->writer, scalar, is_inside, value, spirv_constant(emitter->writer, scalar, 0));
}

SpirvId begin_guard(Emitter *emitter, SpirvId is_inside) {
    return is_inside ? spirv_begin_if(emitter->writer, is_inside, 0) : 0;
}

void end_guard(Emitter *emitter, SpirvId guard) {
    if (guard) spirv_jump(emitter->writer, guard, guard);
}

static uint8_t *find_held_types(Arena *arena, const IrProgram *program) {
    uint8_t *types = NEW_ARRAY(arena, uint8_t, program->insts.count);
    for (const IrInst *inst = program->insts.items; inst < program->insts.items + program->insts.count; inst++) {
        if (inst->op != IR_LOAD && inst->op != IR_STORE) continue;
        uint8_t *held = &types[ir_arg(program, inst, 0)];
        IrType type = inst->op == IR_LOAD ? inst->type : ir_inst(program, ir_arg(program, inst, 2))->type;
        *held = *held == IR_VOID || *held == type ? type : IR_ANY;
    }
    return types;
}

static bool stores_constant(const Emitter *emitter, const IrInst *inst, IrValue variable) {
    return inst->op == IR_STORE && ir_arg(emitter->program, inst, 0) == variable &&
           argument_inst(emitter, inst, 1)->op == IR_CONST && argument_inst(emitter, inst, 2)->op == IR_CONST &&
           argument_inst(emitter, inst, 1)->imm < ir_inst(emitter->program, variable)->imm;
}

// GLSL spells infinity and NaN by a call, which glslang does not take in a constant array.
static bool can_be_initial(const Emitter *emitter, const IrInst *store, IrScalar scalar) {
    Word word = {argument_inst(emitter, store, 2)->imm};
    return scalar != IR_SCALAR_FLOAT || isfinite(word.f) || !spirv_is_for_opengl(emitter->layout->dialect);
}

// Constants that are stored at once become its first value, so that a table reads as one. Returns the last of those.
static IrValue emit_variable(Walk *walk, IrValue variable) {
    Emitter *emitter = walk->emitter;
    SpirvWriter *writer = emitter->writer;
    const IrInst *inst = ir_inst(emitter->program, variable);
    IrScalar scalar = scalar_of_type(walk->held_types[variable]);
    uint32_t length = MAX(inst->imm, 1u);
    SpirvId type = spirv_scalar_type(writer, scalar);
    if (length > 1) type = spirv_array_type(writer, type, length);
    Str name = inst->origin ? spirv_identifier(emitter->arena, inst->origin->name) : (Str){0};
    SpirvId id = emitter->values[variable].lane.id = spirv_variable(writer, SpvStorageClassFunction, type, name);
    if (length > MOST_INITIAL_WORDS) {
        spirv_store(writer, id, spirv_zero(writer, type));
        return variable;
    }
    SpirvId *words = NEW_ARRAY(emitter->arena, SpirvId, length), zero = spirv_constant(writer, scalar, 0);
    for (uint32_t i = 0; i < length; i++)
        words[i] = zero;
    IrValue last = variable;
    for (; last + 1 < emitter->program->insts.count; last++) {
        const IrInst *next = ir_inst(emitter->program, last + 1);
        if (stores_constant(emitter, next, variable) && can_be_initial(emitter, next, scalar))
            words[argument_inst(emitter, next, 1)->imm] = argument_as(emitter, next, 2, scalar);
        else if (next->op != IR_CONST)
            break;
    }
    spirv_store(writer, id, length > 1 ? spirv_composite_constant(writer, type, (Operands){words, length}) : words[0]);
    return last;
}

static SpirvId emit_load_or_store(Walk *walk, const IrInst *inst) {
    Emitter *emitter = walk->emitter;
    SpirvWriter *writer = emitter->writer;
    IrScalar held = scalar_of_type(walk->held_types[ir_arg(emitter->program, inst, 0)]);
    uint32_t length = argument_inst(emitter, inst, 0)->imm;
    Bounded place = bound_argument(emitter, inst, 1, length);
    SpirvId type = spirv_scalar_type(writer, held), path[] = {id_of_argument(emitter, inst, 0), place.index};
    SpirvId pointer = spirv_pointer(writer, SpvStorageClassFunction, type, (Operands){path, length > 1 ? 2 : 1});
    if (inst->op == IR_LOAD) {
        SpirvId word = zero_unless(emitter, place.is_inside, held, APPLY(writer, SpvOpLoad, held, pointer));
        return spirv_reinterpret(writer, word, held, scalar_of_type(inst->type));
    }
    SpirvId guard = begin_guard(emitter, place.is_inside);
    spirv_store(writer, pointer, argument_as(emitter, inst, 2, held));
    end_guard(emitter, guard);
    return 0;
}

// A demoted invocation runs on for its neighbours' derivatives. GLSL and Metal have only the other kind.
static void emit_discard(Emitter *emitter, const IrInst *inst) {
    SpirvWriter *writer = emitter->writer;
    SpirvId merge = spirv_begin_if(writer, id_of_argument(emitter, inst, 0), 0);
    if (emits_for(emitter, SPIRV_VULKAN) || emits_for(emitter, SPIRV_HLSL)) {
        spirv_require(writer, SpvCapabilityDemoteToHelperInvocationEXT, "SPV_EXT_demote_to_helper_invocation");
        spirv_write(writer, SECTION_CODE, SpvOpDemoteToHelperInvocationEXT, NO_OPERANDS);
        spirv_jump(writer, merge, merge);
    } else {
        spirv_write(writer, SECTION_CODE, SpvOpKill, NO_OPERANDS);
        spirv_label(writer, merge);
    }
}

static void begin_if(Walk *walk, IrValue value) {
    Emitter *emitter = walk->emitter;
    Construct branch = {.loop_exit = LAST(walk->open).loop_exit};
    if (ir_inst(emitter->program, walk->ends[value])->op == IR_ELSE) branch.otherwise = spirv_new_id(emitter->writer);
    SpirvId condition = id_of_argument(emitter, ir_inst(emitter->program, value), 0);
    branch.merge = spirv_begin_if(emitter->writer, condition, branch.otherwise);
    PUSH(emitter->arena, walk->open, branch);
}

static void begin_loop(Walk *walk, IrLoopHint hint) {
    SpirvWriter *writer = walk->emitter->writer;
    Construct loop = {.header = spirv_new_id(writer)};
    SpirvId body = spirv_new_id(writer);
    loop.repeat = spirv_new_id(writer);
    loop.merge = loop.loop_exit = spirv_new_id(writer);
    spirv_jump(writer, loop.header, loop.header);
    // GLSL has these hints only in an extension.
    bool keeps = hint == IR_LOOP_KEEP && !spirv_is_for_opengl(walk->emitter->layout->dialect);
    EMIT(writer, SpvOpLoopMerge, loop.merge, loop.repeat,
         keeps ? SpvLoopControlDontUnrollMask : SpvLoopControlMaskNone);
    spirv_jump(writer, body, body);
    PUSH(walk->emitter->arena, walk->open, loop);
}

static void emit_break(Walk *walk, const IrInst *inst) {
    Emitter *emitter = walk->emitter;
    const Construct *inner = &LAST(walk->open);
    const IrInst *condition = argument_inst(emitter, inst, 0);
    // Only where that leaves no block that cannot be reached.
    walk->has_left_block = condition->op == IR_CONST && condition->imm && inst[1].op == IR_END_IF && !inner->otherwise;
    if (walk->has_left_block) {
        EMIT(emitter->writer, SpvOpBranch, inner->loop_exit);
        return;
    }
    SpirvId next = spirv_new_id(emitter->writer);
    EMIT(emitter->writer, SpvOpBranchConditional, id_of_argument(emitter, inst, 0), inner->loop_exit, next);
    spirv_label(emitter->writer, next);
}

static void end_construct(Walk *walk) {
    SpirvWriter *writer = walk->emitter->writer;
    Construct construct = walk->open.items[--walk->open.count];
    if (construct.header) spirv_jump(writer, construct.repeat, construct.repeat);
    if (walk->has_left_block)
        spirv_label(writer, construct.merge);
    else
        spirv_jump(writer, construct.header ? construct.header : construct.merge, construct.merge);
    walk->has_left_block = false;
}

static SpirvId emit_instruction(Walk *walk, IrValue value) {
    Emitter *emitter = walk->emitter;
    const IrInst *inst = ir_inst(emitter->program, value);
    if (ir_uses_buffer(inst->op)) return emit_buffer_operation(emitter, inst);
    if (ir_uses_image(inst->op)) return emit_image_operation(emitter, inst);
    switch (inst->op) {
    case IR_LOAD:
    case IR_STORE: return emit_load_or_store(walk, inst);
    case IR_UNIFORM: return is_fixed_uniform(emitter, inst) ? 0 : emit_uniform(emitter, inst);
    case IR_TEXTURE: return emit_texture_read(emitter, inst);
    case IR_DOUBLE: return emit_double(emitter, inst);
    case IR_DDX:
    case IR_DDY: return emit_derivative(emitter, inst);
    case IR_OUTPUT: emit_output(emitter, inst); break;
    case IR_DISCARD: emit_discard(emitter, inst); break;
    case IR_EMIT_VERTEX:
        flush_outputs(emitter);
        spirv_write(emitter->writer, SECTION_CODE, SpvOpEmitVertex, NO_OPERANDS);
        break;
    case IR_END_PRIMITIVE: spirv_write(emitter->writer, SECTION_CODE, SpvOpEndPrimitive, NO_OPERANDS); break;
    case IR_BARRIER: emit_barrier(emitter, inst->imm); break;
    case IR_IF: begin_if(walk, value); break;
    case IR_ELSE: spirv_jump(emitter->writer, LAST(walk->open).merge, LAST(walk->open).otherwise); break;
    case IR_LOOP: begin_loop(walk, inst->imm); break;
    case IR_BREAK: emit_break(walk, inst); break;
    case IR_END_IF:
    case IR_END_LOOP: end_construct(walk); break;
    default: break; // a constant is declared when it is used
    }
    return 0;
}

static void emit_body(Emitter *emitter) {
    const IrProgram *program = emitter->program;
    Walk walk = {emitter, ir_find_ends(emitter->arena, program), find_held_types(emitter->arena, program)};
    PUSH(emitter->arena, walk.open, (Construct){0});
    for (size_t i = 0; i < program->args.count; i++) {
        uint8_t *uses = &emitter->values[program->args.items[i]].uses;
        *uses += *uses < 2;
    }
    begin_ports(emitter);
    for (IrValue value = 1; value < program->insts.count; value++) {
        const IrInst *inst = ir_inst(program, value);
        Lane *lane = &emitter->values[value].lane;
        if (ir_is_pure(inst->op))
            value = emit_arithmetic(emitter, value);
        else if (inst->op == IR_VAR)
            value = emit_variable(&walk, value);
        else if (inst->op == IR_INPUT || inst->op == IR_EXTRACT)
            *lane = inst->op == IR_INPUT ? emit_input(emitter, inst) : emit_extract(emitter, inst);
        else
            lane->id = emit_instruction(&walk, value);
        if (inst->op == IR_TEXTURE) name_result(emitter, inst, lane->id);
    }
    if (program->stage != IR_STAGE_GEOMETRY) flush_outputs(emitter);
}

SpirvModule spirv_emit(Arena *arena, const SpirvLayout *layout, IrStage stage) {
    static const SpvExecutionModel models[IR_STAGE_COUNT] = {SpvExecutionModelVertex,
                                                             SpvExecutionModelTessellationControl,
                                                             SpvExecutionModelTessellationEvaluation,
                                                             SpvExecutionModelGeometry,
                                                             SpvExecutionModelFragment,
                                                             SpvExecutionModelGLCompute};
    if (layout->uniforms.count > MOST_MEMBERS)
        return (SpirvModule){.lack = "SPIR-V has at most 16383 uniforms in a block"};
    Arena *scratch = arena_create(arena);
    const IrProgram *program = layout->stages[stage].program;
    SpirvModule module = {0};
    SpirvWriter writer;
    spirv_begin(&writer, scratch);
    Emitter emitter = {.writer = &writer,
                       .arena = scratch,
                       .layout = layout,
                       .stage = &layout->stages[stage],
                       .program = program,
                       .values = NEW_ARRAY(scratch, ValueState, program->insts.count),
                       .resources = NEW_ARRAY(scratch, SpirvId, layout->resources.count),
                       .shared = NEW_ARRAY(scratch, SpirvId, program->buffers.count),
                       .module = &module};
    declare_modes(&emitter);
    emit_body(&emitter);
    Operands words = spirv_finish(&writer, arena, models[stage]);
    module.words = words.words;
    module.word_count = words.count;
    module.block_count = writer.block_count;
    if (writer.last_id >= MOST_IDS) module.lack = "SPIR-V has at most 4194303 values in a module";
    arena_destroy(scratch);
    return module;
}
