// Runs the stages before a fragment, for the one primitive that it belongs to.
#include "debug/invocation.h"

typedef struct Lineage {
    PixelSearch *search;
    const PixelFragment *fragment;
    Tracing tracing;
    Invocations runs;
    size_t first_feeder, end_feeder; // the runs of the stage before
} Lineage;

// As device.h says that a stage is given them. A quad is two triangles.
static uint32_t vertex_of(const CapturedDraw *draw, uint32_t primitive, uint32_t corner) {
    const MeshDesc *mesh = draw->mesh;
    const IrProgram *hull = draw->program->stages[IR_STAGE_HULL];
    size_t corners = hull ? hull->layout.input_vertices : topology_corners(mesh->topology);
    size_t index = primitive * corners + corner;
    if (!hull && mesh->topology == TOPOLOGY_QUADS) index = primitive / 2 * corners + corner + (corner && primitive % 2);
    return mesh->indices[MIN(index, mesh->index_count - 1)];
}

static Word attribute_word(const MeshDesc *mesh, const IrPort *port, uint32_t vertex, uint32_t component) {
    for (const MeshAttribute *at = mesh->attributes; at < mesh->attributes + mesh->attribute_count; at++)
        if (at->index == port->index && str_equal(at->semantic, port->semantic) && component < at->components)
            return (Word){.f = at->values[(at->is_constant ? 0 : (size_t)vertex * at->components) + component]};
    return (Word){.f = component == 3};
}

// The stream of the run's outputs that feeds a component of a later stage's port; SIZE_MAX if there is none.
static size_t feeding_stream(const Invocation *feeder, const IrPort *input, uint32_t component) {
    const IrProgram *program = invocation_program(feeder);
    for (size_t i = 0; i < program->outputs.count; i++) {
        const IrPort *output = &program->outputs.items[i];
        if (feeder->stage == IR_STAGE_HULL && output->is_per_vertex != input->is_per_vertex) continue;
        if (output->index == input->index &&
            ((input->system && output->system == input->system) || str_equal(output->semantic, input->semantic)))
            return 4 * i + component;
    }
    return SIZE_MAX;
}

static Word input_word(const Lineage *lineage, const Invocation *run, const IrPort *port, uint32_t vertex,
                       uint32_t component) {
    const PixelFragment *fragment = lineage->fragment;
    if (run->stage == IR_STAGE_VERTEX) {
        if (port->system == IR_SV_VERTEX_ID) return (Word){run->vertex};
        if (port->system == IR_SV_INSTANCE_ID) return (Word){fragment->instance};
        return attribute_word(run->draw->mesh, port, run->vertex, component);
    }
    if (!port->is_per_vertex) {
        if (port->system == IR_SV_PRIMITIVE_ID) return (Word){fragment->primitive};
        if (port->system == IR_SV_DOMAIN_LOCATION)
            return (Word){.f = component < 3 ? fragment->location[component] : 0};
        if (port->system == IR_SV_INVOCATION_ID)
            return (Word){run->stage == IR_STAGE_HULL ? run->vertex : fragment->invocation};
    }
    if (!lineage->runs.items) return (Word){0};
    size_t which = MIN(lineage->first_feeder + (port->is_per_vertex ? vertex : 0), lineage->end_feeder - 1);
    const Invocation *feeder = &lineage->runs.items[which];
    size_t stream = feeding_stream(feeder, port, component);
    return stream == SIZE_MAX ? (Word){0} : feeder->outputs[stream].lane[0];
}

static void run_stage(Lineage *lineage, IrStage stage, uint32_t vertex) {
    Invocation run = {lineage->fragment->draw, stage, vertex};
    const IrProgram *program = invocation_program(&run);
    size_t streams = 4 * program->inputs.count, count = streams * MAX(program->layout.input_vertices, 1u);
    run.inputs = NEW_ARRAY(lineage->search->arena, IrLanes, count);
    for (size_t i = 0; i < count; i++) {
        Word word = input_word(lineage, &run, &program->inputs.items[i % streams / 4], i / streams, i % 4);
        run.inputs[i] = (IrLanes){{word, word, word, word}};
    }
    invocation_run(lineage->search, &run, lineage->tracing);
    PUSH(lineage->search->arena, lineage->runs, run);
}

static void begin_stage(Lineage *lineage) {
    lineage->first_feeder = lineage->end_feeder;
    lineage->end_feeder = lineage->runs.count;
}

Invocations run_primitive(PixelSearch *search, const PixelFragment *fragment, Tracing tracing) {
    const CapturedDraw *draw = fragment->draw;
    const IrProgram *hull = draw->program->stages[IR_STAGE_HULL];
    Lineage lineage = {search, fragment, tracing};
    uint32_t corners = hull ? hull->layout.input_vertices : MIN(topology_corners(draw->mesh->topology), 3u);
    for (uint32_t i = 0; i < corners; i++)
        run_stage(&lineage, IR_STAGE_VERTEX, vertex_of(draw, fragment->primitive, i));
    begin_stage(&lineage);
    if (hull) {
        for (uint32_t i = 0; i < hull->layout.output_vertices; i++)
            run_stage(&lineage, IR_STAGE_HULL, i);
        begin_stage(&lineage);
        run_stage(&lineage, IR_STAGE_DOMAIN, 0);
    } else if (draw->program->stages[IR_STAGE_GEOMETRY]) {
        run_stage(&lineage, IR_STAGE_GEOMETRY, 0);
    }
    return lineage.runs;
}

// Each step goes to a run of an earlier stage that wrote a fault to the port in question.
static const Fault *follow_back(const Invocations *runs, const Fault *fault) {
    for (size_t i = runs->count; i-- > 0 && fault->input;) {
        const Invocation *run = &runs->items[i];
        size_t stream = run->stage < fault->stage ? feeding_stream(run, fault->input, fault->component) : SIZE_MAX;
        if (stream != SIZE_MAX && run->output_faults[stream]) fault = run->output_faults[stream];
    }
    return fault;
}

Invocation run_fragment(PixelSearch *search, const PixelFragment *fragment, Tracing tracing) {
    Invocation run = {fragment->draw, IR_STAGE_FRAGMENT, .inputs = fragment->inputs, .lane = fragment->lane};
    invocation_run(search, &run, tracing);
    if (!run.fault || !run.fault->input) return run;
    Invocations before = run_primitive(search, fragment, TRACE_NOTHING);
    Fault *first = arena_copy(search->arena, follow_back(&before, run.fault), 1, sizeof *first);
    first->is_hidden = run.fault->is_hidden;
    run.fault = first->is_hidden && !is_users(first->span.source) ? NULL : first;
    return run;
}
