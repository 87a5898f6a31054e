// Inputs and outputs. Each is read and written as a whole vector, which reads better than its components would.
#include "spirv/emitter.h"

enum { SYSTEM_VALUE_COUNT = IR_SV_GROUP_INDEX + 1, MOST_PATCH_VERTICES = 32 };

static const struct BuiltIn {
    SpvBuiltIn name;
    IrScalar scalar;
    uint32_t components, elements; // no elements where it is no array
    SpirvLevel level;
} built_ins[SYSTEM_VALUE_COUNT] = {
    [IR_SV_POSITION] = {SpvBuiltInPosition, IR_SCALAR_FLOAT, 4},
    [IR_SV_DEPTH] = {SpvBuiltInFragDepth, IR_SCALAR_FLOAT, 1},
    [IR_SV_FRONT_FACE] = {SpvBuiltInFrontFacing, IR_SCALAR_BOOL, 1},
    [IR_SV_VERTEX_ID] = {SpvBuiltInVertexIndex, IR_SCALAR_INT, 1},
    [IR_SV_INSTANCE_ID] = {SpvBuiltInInstanceIndex, IR_SCALAR_INT, 1},
    [IR_SV_PRIMITIVE_ID] = {SpvBuiltInPrimitiveId, IR_SCALAR_INT, 1, 0, SPIRV_LEVEL_GEOMETRY},
    [IR_SV_CLIP_DISTANCE] = {SpvBuiltInClipDistance, IR_SCALAR_FLOAT, 1},
    [IR_SV_CULL_DISTANCE] = {SpvBuiltInCullDistance, IR_SCALAR_FLOAT, 1, 0, SPIRV_LEVEL_COMPUTE},
    [IR_SV_LAYER] = {SpvBuiltInLayer, IR_SCALAR_INT, 1, 0, SPIRV_LEVEL_GEOMETRY},
    [IR_SV_VIEWPORT] = {SpvBuiltInViewportIndex, IR_SCALAR_INT, 1, 0, SPIRV_LEVEL_GEOMETRY},
    [IR_SV_COVERAGE] = {SpvBuiltInSampleMask, IR_SCALAR_INT, 1, 1, SPIRV_LEVEL_GEOMETRY},
    [IR_SV_SAMPLE_INDEX] = {SpvBuiltInSampleId, IR_SCALAR_INT, 1, 0, SPIRV_LEVEL_GEOMETRY},
    [IR_SV_STENCIL_REFERENCE] = {SpvBuiltInFragStencilRefEXT, IR_SCALAR_INT, 1},
    [IR_SV_INVOCATION_ID] = {SpvBuiltInInvocationId, IR_SCALAR_INT, 1},
    [IR_SV_DOMAIN_LOCATION] = {SpvBuiltInTessCoord, IR_SCALAR_FLOAT, 3},
    [IR_SV_EDGE_FACTOR] = {SpvBuiltInTessLevelOuter, IR_SCALAR_FLOAT, 1, 4},
    [IR_SV_INSIDE_FACTOR] = {SpvBuiltInTessLevelInner, IR_SCALAR_FLOAT, 1, 2},
    [IR_SV_THREAD_ID] = {SpvBuiltInGlobalInvocationId, IR_SCALAR_UINT, 3},
    [IR_SV_GROUP_ID] = {SpvBuiltInWorkgroupId, IR_SCALAR_UINT, 3},
    [IR_SV_GROUP_THREAD_ID] = {SpvBuiltInLocalInvocationId, IR_SCALAR_UINT, 3},
    [IR_SV_GROUP_INDEX] = {SpvBuiltInLocalInvocationIndex, IR_SCALAR_UINT, 1},
};

typedef struct Input {
    uint32_t read_vertices; // a bit for each that is named by a constant; the first stands for a plain read too
    IrScalar scalar;
    uint32_t components; // none where nothing supplies it
    SpirvId variable;
    SpirvId values[MOST_PATCH_VERTICES]; // of those
} Input;

typedef struct Output {
    SpirvId variable;  // of its location, if it has one
    bool is_scattered; // over several blocks, so that it is gathered in `draft`
    SpirvId draft;
    const IrInst *writes[4]; // otherwise, of each component
} Output;

struct Ports {
    Input *inputs;
    Output *outputs;
    SpirvId built_in_inputs[SYSTEM_VALUE_COUNT], built_in_outputs[SYSTEM_VALUE_COUNT];
    SpirvId invocation; // of a hull stage
};

static bool is_distance(IrSystemValue system) {
    return system == IR_SV_CLIP_DISTANCE || system == IR_SV_CULL_DISTANCE;
}

// How many clip or cull distances come before the port of that index.
static uint32_t distances_before(const IrProgram *program, IrSystemValue system, uint32_t index) {
    uint32_t count = 0;
    for (size_t i = 0; i < program->outputs.count; i++)
        if (program->outputs.items[i].system == system && program->outputs.items[i].index < index)
            count += program->outputs.items[i].components;
    return count;
}

static void require_built_in(Emitter *emitter, IrSystemValue system) {
    SpirvWriter *writer = emitter->writer;
    IrStage stage = emitter->program->stage;
    bool routes = system == IR_SV_LAYER || system == IR_SV_VIEWPORT;
    need_level(emitter, built_ins[system].level);
    if (system == IR_SV_CLIP_DISTANCE) spirv_require(writer, SpvCapabilityClipDistance, NULL);
    if (system == IR_SV_CULL_DISTANCE) spirv_require(writer, SpvCapabilityCullDistance, NULL);
    if (system == IR_SV_SAMPLE_INDEX) spirv_require(writer, SpvCapabilitySampleRateShading, NULL);
    if (system == IR_SV_VIEWPORT) spirv_require(writer, SpvCapabilityMultiViewport, NULL);
    if (system == IR_SV_STENCIL_REFERENCE)
        spirv_require(writer, SpvCapabilityStencilExportEXT, "SPV_EXT_shader_stencil_export");
    if (system == IR_SV_PRIMITIVE_ID && stage == IR_STAGE_FRAGMENT) spirv_require(writer, SpvCapabilityGeometry, NULL);
    if (routes && stage != IR_STAGE_GEOMETRY) {
        spirv_require(writer, SpvCapabilityShaderViewportIndexLayerEXT, "SPV_EXT_shader_viewport_index_layer");
        emitter->module->glsl_extension = "GL_ARB_shader_viewport_layer_array";
    }
    if (emits_for(emitter, SPIRV_ESSL) && routes && (stage != IR_STAGE_GEOMETRY || system == IR_SV_VIEWPORT))
        emitter->module->lack = "it sets a layer only in a geometry stage, and never a viewport";
}

static SpirvId built_in_variable(Emitter *emitter, SpvStorageClass storage, IrSystemValue system) {
    SpirvWriter *writer = emitter->writer;
    bool is_input = storage == SpvStorageClassInput;
    SpirvId *variable = &(is_input ? emitter->ports->built_in_inputs : emitter->ports->built_in_outputs)[system];
    if (*variable) return *variable;
    const struct BuiltIn *row = &built_ins[system];
    uint32_t elements = is_distance(system) ? distances_before(emitter->program, system, UINT32_MAX) : row->elements;
    SpirvId type = spirv_vector_type(writer, row->scalar, row->components);
    *variable = spirv_variable(writer, storage, elements ? spirv_array_type(writer, type, elements) : type, (Str){0});
    DECORATE(writer, *variable, SpvDecorationBuiltIn,
             is_input && system == IR_SV_POSITION ? SpvBuiltInFragCoord : row->name);
    if (spirv_is_factor(system)) DECORATE(writer, *variable, SpvDecorationPatch);
    // Later passes must meet the depth of earlier ones exactly.
    if (!is_input && system == IR_SV_POSITION) DECORATE(writer, *variable, SpvDecorationInvariant);
    if (is_input && row->scalar == IR_SCALAR_INT && emitter->program->stage == IR_STAGE_FRAGMENT)
        DECORATE(writer, *variable, SpvDecorationFlat);
    require_built_in(emitter, system);
    return *variable;
}

static SpirvId load_built_in(Emitter *emitter, IrSystemValue system, uint32_t index) {
    const struct BuiltIn *row = &built_ins[system];
    SpirvId path[] = {built_in_variable(emitter, SpvStorageClassInput, system),
                      row->elements ? spirv_int(emitter->writer, MIN(index, row->elements - 1)) : 0};
    return spirv_load(emitter->writer, SpvStorageClassInput,
                      spirv_vector_type(emitter->writer, row->scalar, row->components),
                      (Operands){path, row->elements ? 2 : 1});
}

static void decorate_interpolation(Emitter *emitter, SpirvId variable, const IrPort *port) {
    SpirvWriter *writer = emitter->writer;
    if (port->interpolation == IR_FLAT) {
        DECORATE(writer, variable, SpvDecorationFlat);
        return;
    }
    if (port->interpolation == IR_SCREEN_LINEAR) DECORATE(writer, variable, SpvDecorationNoPerspective);
    if (port->is_per_sample) {
        spirv_require(writer, SpvCapabilitySampleRateShading, NULL);
        need_level(emitter, SPIRV_LEVEL_GEOMETRY);
        DECORATE(writer, variable, SpvDecorationSample);
    } else if (port->is_centroid) {
        DECORATE(writer, variable, SpvDecorationCentroid);
    }
}

static SpirvId slot_variable(Emitter *emitter, SpvStorageClass storage, const SpirvSlot *slot, uint32_t vertices) {
    SpirvWriter *writer = emitter->writer;
    SpirvId type = spirv_vector_type(writer, stored_scalar(slot->port.scalar), slot->port.components);
    SpirvId variable =
        spirv_variable(writer, storage, vertices ? spirv_array_type(writer, type, vertices) : type, slot->name);
    DECORATE(writer, variable, SpvDecorationLocation, slot->location);
    if (slot->is_of_patch) DECORATE(writer, variable, SpvDecorationPatch);
    if (storage == SpvStorageClassInput ? emitter->program->stage == IR_STAGE_FRAGMENT
                                        : emitter->stage->feeds_rasteriser)
        decorate_interpolation(emitter, variable, &slot->port);
    return variable;
}

static SpirvId load_slot(Emitter *emitter, const Input *input, SpirvId vertex) {
    return spirv_load(emitter->writer, SpvStorageClassInput,
                      spirv_vector_type(emitter->writer, input->scalar, input->components),
                      vertex ? OPERANDS(input->variable, vertex) : OPERANDS(input->variable));
}

static void begin_input(Emitter *emitter, size_t number) {
    const IrPort *port = &emitter->program->inputs.items[number];
    const SpirvSlot *slot = emitter->stage->inputs[number];
    Input *input = &emitter->ports->inputs[number];
    if (slot) {
        input->scalar = stored_scalar(slot->port.scalar);
        input->components = slot->port.components;
        input->variable = slot_variable(emitter, SpvStorageClassInput, slot,
                                        port->is_per_vertex ? emitter->program->layout.input_vertices : 0);
        for (uint32_t i = 0; i < MOST_PATCH_VERTICES; i++)
            if (input->read_vertices >> i & 1)
                input->values[i] = load_slot(emitter, input, port->is_per_vertex ? spirv_int(emitter->writer, i) : 0);
    } else if (input->read_vertices && spirv_input_is_built_in(emitter->program->stage, port)) {
        input->scalar = built_ins[port->system].scalar;
        input->components = built_ins[port->system].components;
        input->values[0] = load_built_in(emitter, port->system, port->index);
    }
}

// False where the vertex that an input is read from is not known now.
static bool find_vertex(const IrProgram *program, const IrInst *inst, uint32_t *vertex) {
    const IrInst *number = ir_inst(program, ir_arg(program, inst, 0));
    *vertex = number->imm;
    return number->op == IR_NOP ||
           (number->op == IR_CONST && *vertex < MIN(program->layout.input_vertices, (uint32_t)MOST_PATCH_VERTICES));
}

static SpirvId output_type(Emitter *emitter, const IrPort *port) {
    return spirv_vector_type(emitter->writer, stored_scalar(port->scalar), port->components);
}

static void begin_output(Emitter *emitter, size_t number) {
    const IrPort *port = &emitter->program->outputs.items[number];
    const SpirvSlot *slot = emitter->stage->outputs[number];
    Output *output = &emitter->ports->outputs[number];
    if (slot)
        output->variable = slot_variable(emitter, SpvStorageClassOutput, slot,
                                         port->is_per_vertex ? emitter->program->layout.output_vertices : 0);
    if (!output->is_scattered) return;
    SpirvId type = output_type(emitter, port);
    output->draft =
        spirv_variable(emitter->writer, SpvStorageClassFunction, type,
                       spirv_identifier(emitter->arena, port->origin ? port->origin->name : port->semantic));
    spirv_store(emitter->writer, output->draft, spirv_zero(emitter->writer, type));
}

static void survey_ports(const IrProgram *program, Ports *ports) {
    bool is_geometry = program->stage == IR_STAGE_GEOMETRY, awaits_vertex = false, all_are_scattered = false;
    int depth = 0;
    for (const IrInst *inst = program->insts.items; inst < program->insts.items + program->insts.count; inst++) {
        depth += ir_depth_change(inst->op);
        uint32_t vertex;
        if (inst->op == IR_INPUT && find_vertex(program, inst, &vertex))
            ports->inputs[inst->imm / 4].read_vertices |= 1u << vertex;
        if (inst->op == IR_OUTPUT && depth && !is_geometry) ports->outputs[inst->imm / 4].is_scattered = true;
        if (inst->op == IR_OUTPUT || inst->op == IR_EMIT_VERTEX) awaits_vertex = is_geometry && inst->op == IR_OUTPUT;
        all_are_scattered |= awaits_vertex && ir_is_control(inst->op);
    }
    for (size_t i = 0; all_are_scattered && i < program->outputs.count; i++)
        ports->outputs[i].is_scattered = true;
}

void begin_ports(Emitter *emitter) {
    const IrProgram *program = emitter->program;
    Ports *ports = emitter->ports = NEW(emitter->arena, Ports);
    ports->inputs = NEW_ARRAY(emitter->arena, Input, program->inputs.count);
    ports->outputs = NEW_ARRAY(emitter->arena, Output, program->outputs.count);
    survey_ports(program, ports);
    if (program->stage == IR_STAGE_HULL) ports->invocation = load_built_in(emitter, IR_SV_INVOCATION_ID, 0);
    for (size_t i = 0; i < program->inputs.count; i++)
        begin_input(emitter, i);
    for (size_t i = 0; i < program->outputs.count; i++)
        begin_output(emitter, i);
}

Lane emit_input(Emitter *emitter, const IrInst *inst) {
    SpirvWriter *writer = emitter->writer;
    const IrPort *port = &emitter->program->inputs.items[inst->imm / 4];
    const Input *input = &emitter->ports->inputs[inst->imm / 4];
    uint32_t component = inst->imm % 4;
    if (component >= input->components) return (Lane){spirv_constant(writer, scalar_of_type(inst->type), 0)};
    uint32_t vertex;
    SpirvId vector = find_vertex(emitter->program, inst, &vertex)
                         ? input->values[vertex]
                         : load_slot(emitter, input,
                                     bound_argument(emitter, inst, 0, emitter->program->layout.input_vertices).index);
    // FragCoord has the reciprocal of Direct3D's w.
    bool is_inverted = port->system == IR_SV_POSITION && component == 3 && emitter->program->stage == IR_STAGE_FRAGMENT;
    if (input->scalar == IR_SCALAR_FLOAT && inst->type == IR_F32 && !is_inverted)
        return (Lane){vector, input->components, component};
    SpirvId word = spirv_component(writer, input->scalar, vector, input->components, component);
    if (is_inverted) word = APPLY(writer, SpvOpFDiv, IR_SCALAR_FLOAT, spirv_float(writer, 1), word);
    return (Lane){spirv_reinterpret(writer, word, input->scalar, scalar_of_type(inst->type))};
}

void emit_output(Emitter *emitter, const IrInst *inst) {
    SpirvWriter *writer = emitter->writer;
    const IrPort *port = &emitter->program->outputs.items[inst->imm / 4];
    Output *output = &emitter->ports->outputs[inst->imm / 4];
    IrScalar scalar = stored_scalar(port->scalar);
    output->writes[inst->imm % 4] = inst;
    if (!output->draft) return;
    SpirvId word = argument_as(emitter, inst, 0, scalar);
    SpirvId path[] = {output->draft, spirv_int(writer, inst->imm % 4)};
    spirv_store(writer,
                spirv_pointer(writer, SpvStorageClassFunction, spirv_scalar_type(writer, scalar),
                              (Operands){path, port->components > 1 ? 2 : 1}),
                word);
}

static SpirvId output_value(Emitter *emitter, const IrPort *port, const Output *output) {
    SpirvWriter *writer = emitter->writer;
    IrScalar scalar = stored_scalar(port->scalar);
    if (output->draft)
        return spirv_load(writer, SpvStorageClassFunction, output_type(emitter, port), OPERANDS(output->draft));
    uint32_t words[4], floats = 0;
    for (; floats < port->components && output->writes[floats]; floats++) {
        if (scalar != IR_SCALAR_FLOAT || argument_inst(emitter, output->writes[floats], 0)->type != IR_F32) break;
        words[floats] = ir_arg(emitter->program, output->writes[floats], 0);
    }
    if (floats == port->components) return gather_floats(emitter, words, floats);
    for (uint32_t i = 0; i < port->components; i++)
        words[i] =
            output->writes[i] ? argument_as(emitter, output->writes[i], 0, scalar) : spirv_constant(writer, scalar, 0);
    return spirv_vector(writer, scalar, (Operands){words, port->components});
}

static void store_built_in(Emitter *emitter, const IrPort *port, SpirvId value) {
    SpirvWriter *writer = emitter->writer;
    const struct BuiltIn *row = &built_ins[port->system];
    IrScalar scalar = stored_scalar(port->scalar);
    SpirvId variable = built_in_variable(emitter, SpvStorageClassOutput, port->system);
    if (port->system == IR_SV_POSITION) {
        SpirvId words[4];
        for (uint32_t i = 0; i < 4 && port->components < 4; i++)
            words[i] = i < port->components ? spirv_component(writer, scalar, value, port->components, i)
                                            : spirv_float(writer, 0);
        spirv_store(writer, variable,
                    port->components < 4 ? spirv_vector(writer, scalar, (Operands){words, 4}) : value);
        return;
    }
    uint32_t first = is_distance(port->system)     ? distances_before(emitter->program, port->system, port->index)
                     : port->index < row->elements ? port->index
                                                   : 0;
    for (uint32_t i = 0; i < port->components; i++) {
        SpirvId path[] = {variable, spirv_int(writer, first + i)};
        SpirvId pointer = spirv_pointer(writer, SpvStorageClassOutput, spirv_scalar_type(writer, row->scalar),
                                        (Operands){path, row->elements || is_distance(port->system) ? 2 : 1});
        SpirvId word = spirv_component(writer, scalar, value, port->components, i);
        spirv_store(writer, pointer, spirv_reinterpret(writer, word, scalar, row->scalar));
    }
}

static void flush_output(Emitter *emitter, const IrPort *port, Output *output) {
    SpirvWriter *writer = emitter->writer;
    bool is_built_in = spirv_output_is_built_in(emitter->stage, port);
    SpirvId value = is_built_in || output->variable ? output_value(emitter, port, output) : 0;
    if (is_built_in) store_built_in(emitter, port, value);
    if (output->variable) {
        SpirvId path[] = {output->variable, emitter->ports->invocation};
        SpirvId pointer = spirv_pointer(writer, SpvStorageClassOutput, output_type(emitter, port),
                                        (Operands){path, port->is_per_vertex ? 2 : 1});
        spirv_store(writer, pointer, value);
    }
    *output = (Output){output->variable, output->is_scattered, output->draft};
}

static void flush_some_outputs(Emitter *emitter, bool are_per_vertex) {
    for (size_t i = 0; i < emitter->program->outputs.count; i++)
        if (emitter->program->outputs.items[i].is_per_vertex == are_per_vertex)
            flush_output(emitter, &emitter->program->outputs.items[i], &emitter->ports->outputs[i]);
}

static void store_point_size(SpirvWriter *writer) {
    SpirvId size = spirv_variable(writer, SpvStorageClassOutput, spirv_scalar_type(writer, IR_SCALAR_FLOAT), (Str){0});
    DECORATE(writer, size, SpvDecorationBuiltIn, SpvBuiltInPointSize);
    spirv_store(writer, size, spirv_float(writer, 1));
}

void flush_outputs(Emitter *emitter) {
    SpirvWriter *writer = emitter->writer;
    SpirvId invocation = emitter->ports->invocation;
    if (emitter->layout->draws_points && emitter->program->stage == IR_STAGE_VERTEX && emitter->stage->feeds_rasteriser)
        store_point_size(writer);
    flush_some_outputs(emitter, true);
    SpirvId is_first = invocation ? APPLY(writer, SpvOpIEqual, IR_SCALAR_BOOL, invocation, spirv_int(writer, 0)) : 0;
    SpirvId guard = begin_guard(emitter, is_first);
    flush_some_outputs(emitter, false);
    end_guard(emitter, guard);
}
