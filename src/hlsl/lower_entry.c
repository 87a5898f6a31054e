// Running an entry point as a stage: its parameters from the inputs, then its body, then the outputs.
#include "hlsl/lower_ports.h"

// One run of an entry point or of a hull stage's patch function.
typedef struct Run {
    const Function *function;
    IrValue invocation;  // if given, the control point to make
    Value output_points; // for a patch function
} Run;

static bool is_uniform(const Variable *parameter) {
    return (parameter->modifiers & MODIFIER_UNIFORM) || type_innermost(parameter->type)->kind == TYPE_OBJECT;
}

static Walk start_walk(Lowering *l, const Function *function, bool is_output) {
    Walk walk = {.l = l, .is_output = is_output, .checks_writes = is_output};
    walk.has_new_position = is_output && has_new_position(l, function->result, function->semantic);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        if (parameter->modifiers & (is_output ? MODIFIER_OUT : MODIFIER_IN))
            walk.has_new_position |= has_new_position(l, parameter->type, parameter->semantic);
    }
    return walk;
}

static void read_parameter(Walk *walk, const Variable *parameter, Value value) {
    const Type *type = parameter->type;
    if (!parameter_holds_vertices(walk->l->program->stage, parameter)) {
        walk_variable(walk, parameter, value);
        return;
    }
    walk->is_per_vertex = true;
    for (uint32_t i = 0; i < type->length; i++) {
        walk->vertex = integer(walk->l, i);
        walk_variable(walk, parameter, (Value){type->element, value.words + i * type->element->words});
    }
    walk->is_per_vertex = false;
}

// The textures among a struct of inputs are uniforms.
static Value read_as_uniform(Lowering *l, const Variable *parameter) {
    storage_declare_uniform(l, parameter);
    Place place = place_of_storage(storage_of(l, parameter));
    return place_load(l, &place);
}

static Value run_function(Lowering *l, const Run *run) {
    const Function *function = run->function;
    Walk walk = start_walk(l, function, false);
    walk.invocation = run->invocation;
    for (size_t i = 0; i < function->parameters.count && lower_descend(l); i++, l->depth--) {
        const Variable *parameter = function->parameters.items[i];
        if (is_uniform(parameter)) {
            storage_declare_uniform(l, parameter);
            continue;
        }
        Value value = parameter->type->has_objects ? read_as_uniform(l, parameter) : value_new(l, parameter->type);
        if (parameter->type->patch == PATCH_OUTPUT && run->output_points.words)
            value = run->output_points;
        else if (parameter->modifiers & MODIFIER_IN)
            read_parameter(&walk, parameter, value);
        Place place = place_of_storage(storage_declare(l, parameter));
        place_store(l, &place, value);
        if (parameter->modifiers & MODIFIER_IN) mark_value(l, parameter->span, parameter->name, value);
    }
    return l->has_failed ? value_new(l, function->result) : lower_body(l, function);
}

static void write_outputs(Lowering *l, const Function *function, Value result, bool is_per_vertex) {
    Walk walk = start_walk(l, function, true);
    walk.is_per_vertex = is_per_vertex;
    walk_result(&walk, function, result);
    for (size_t i = 0; i < function->parameters.count && lower_descend(l); i++, l->depth--) {
        const Variable *parameter = function->parameters.items[i];
        if (is_uniform(parameter) || !(parameter->modifiers & MODIFIER_OUT)) continue;
        Place place = place_of_storage(storage_of(l, parameter));
        walk_variable(&walk, parameter, place_load(l, &place));
    }
}

// The control points are made again here, so that no run of a hull stage depends on another.
static Value make_output_points(Lowering *l, const Function *function, const Function *patch_function) {
    for (size_t i = 0; i < patch_function->parameters.count; i++) {
        const Variable *parameter = patch_function->parameters.items[i];
        if (parameter->type->patch != PATCH_OUTPUT) continue;
        const Type *point = parameter->type->element;
        Value points = value_new(l, parameter->type);
        if (!type_converts_implicitly(function->result, point) ||
            parameter->type->length != l->program->layout.output_vertices)
            lower_report(l, DIAG_BAD_ENTRY, parameter->span, "this patch must hold what '%.*s' makes: %u of '%s'",
                         STR_ARG(function->name), l->program->layout.output_vertices,
                         type_name(l->scratch, function->result));
        for (uint32_t k = 0; k < parameter->type->length && !l->has_failed; k++)
            memcpy(points.words + k * point->words,
                   value_convert(l, run_function(l, &(Run){function, integer(l, k)}), point).words,
                   point->words * sizeof(IrValue));
        return points;
    }
    return (Value){0};
}

// Whether it has just those of the indices below `wanted`.
static bool has_factors(const IrProgram *program, IrSystemValue kind, uint32_t wanted) {
    uint32_t count = 0;
    for (size_t i = 0; i < program->outputs.count; i++) {
        const IrPort *port = &program->outputs.items[i];
        if (port->system == kind && port->index >= wanted) return false;
        count += port->system == kind;
    }
    return count == wanted;
}

static void check_factors(Lowering *l, const Function *patch_function) {
    static const uint32_t wanted[][2] = {
        [IR_DOMAIN_TRIANGLE] = {3, 1}, [IR_DOMAIN_QUAD] = {4, 2}, [IR_DOMAIN_ISOLINE] = {2, 0}};
    const uint32_t *counts = wanted[l->program->layout.domain];
    if (!l->has_failed && !(has_factors(l->program, IR_SV_EDGE_FACTOR, counts[0]) &&
                            has_factors(l->program, IR_SV_INSIDE_FACTOR, counts[1])))
        lower_report(l, DIAG_BAD_ENTRY, patch_function->span,
                     "for this domain, '%.*s' must give %u of SV_TessFactor and %u of SV_InsideTessFactor",
                     STR_ARG(patch_function->name), counts[0], counts[1]);
}

static IrValue read_control_point_number(Lowering *l, const Function *function) {
    const Token semantic = {.text = STR("SV_OutputControlPointID")};
    const Variable number = {.name = semantic.text, .span = function->span, .semantic = &semantic};
    Value value = value_of_word(l, SCALAR_UINT, integer(l, 0));
    walk_variable(&(Walk){.l = l}, &number, value);
    return value.words[0];
}

static void lower_patch_function(Lowering *l, const Function *function, const Function *patch_function) {
    lower_begin_if(l, op2(l, IR_IEQ, read_control_point_number(l, function), integer(l, 0)));
    Run run = {patch_function, .output_points = make_output_points(l, function, patch_function)};
    write_outputs(l, patch_function, run_function(l, &run), false);
    lower_end_if(l);
    check_factors(l, patch_function);
}

static void write_vertex(Lowering *l, Value vertex) {
    const Variable *stream = l->stream;
    Walk walk = {.l = l, .is_output = true, .has_new_position = has_new_position(l, vertex.type, stream->semantic)};
    walk_variable(&walk, stream, vertex);
}

void lower_stream_method(Lowering *l, const Expr *call) {
    if (!l->stream || !types_equal(l->stream->type, call->operands[0]->type)) {
        lower_report(l, DIAG_WRONG_STAGE, call->span, "'%s' works only on the stream that a geometry program is given",
                     call->method->name);
        return;
    }
    if (call->method->id == METHOD_EMIT) write_vertex(l, lower_value(l, call->operands[1]));
    lower_at(l, call->span);
    ir_emit(l->builder, call->method->id == METHOD_EMIT ? IR_EMIT_VERTEX : IR_END_PRIMITIVE, IR_VOID, 0, NULL, 0);
}

void lower_entry_point(Lowering *l, const Function *function, const Function *patch_function) {
    // A stream's ports exist even if nothing is ever appended.
    if (l->stream) write_vertex(l, value_new(l, l->stream->type->element));
    Value result = run_function(l, &(Run){function});
    IrStage stage = l->program->stage;
    if (stage != IR_STAGE_GEOMETRY && stage != IR_STAGE_COMPUTE)
        write_outputs(l, function, result, stage == IR_STAGE_HULL);
    if (patch_function) lower_patch_function(l, function, patch_function);
}
