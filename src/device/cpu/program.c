// Links the stages of a program by their streams, and cuts each down to what the next one reads.
#include "device/cpu/program.h"

#include "device/cpu/lower.h"
#include "device/stages.h"
#include "ir/formulas.h"

// Which streams the instructions of kind `op` name.
static const bool *streams_used(Arena *arena, const IrProgram *stage, IrOp op) {
    bool *used = NEW_ARRAY(arena, bool,
                           MAX((size_t)MOST_STREAMS + 1, (size_t)vertex_stride(stage) * stage->layout.input_vertices));
    for (IrValue value = 1; value < stage->insts.count; value++)
        if (ir_inst(stage, value)->op == op) used[ir_inst(stage, value)->imm] = true;
    return used;
}

static StreamNumbers inputs_read(Arena *arena, const IrProgram *stage) {
    const bool *used = streams_used(arena, stage, IR_INPUT);
    StreamNumbers numbers = {0};
    for (size_t stream = 0; stream < 4 * stage->inputs.count; stream++)
        if (used[stream]) PUSH(arena, numbers, stream);
    return numbers;
}

static void check_stage(const IrProgram *stage, Diags *diags) {
    Span start = stage_span(stage);
    if (stage->stage == IR_STAGE_COMPUTE) {
        diag_report(diags, DIAG_UNSUPPORTED, start, "the CPU device draws, and runs no compute stage");
        return;
    }
    if (stage->inputs.count > MOST_PORTS || stage->outputs.count > MOST_PORTS) {
        diag_report(diags, DIAG_LIMIT, start, "a stage may have at most %d inputs and as many outputs", MOST_PORTS);
        return;
    }
    if (stage_operations(stage) > LIMIT_KERNEL_OPERATIONS)
        diag_report(diags, DIAG_LIMIT, start, "this %s program has more than the limit of %d operations for the CPU",
                    ir_stage_name(stage->stage), LIMIT_KERNEL_OPERATIONS);
    if (stage_array_words(stage) > LIMIT_STAGE_ARRAY_WORDS)
        diag_report(diags, DIAG_LIMIT, start, "the arrays of this %s program hold more than the limit of %d numbers",
                    ir_stage_name(stage->stage), LIMIT_STAGE_ARRAY_WORDS);
    if (stage_distances(stage) > MOST_DISTANCES)
        diag_report(diags, DIAG_LIMIT, start, "a stage may have at most %d clip and cull distances", MOST_DISTANCES);
}

static StreamNumber find_output(const IrProgram *stage, const bool *written, const IrPort *like, unsigned component) {
    for (size_t i = 0; i < stage->outputs.count; i++) {
        const IrPort *port = &stage->outputs.items[i];
        bool is_named = like->system == IR_SV_NONE;
        if (stage->stage == IR_STAGE_HULL && port->is_per_vertex != like->is_per_vertex) continue;
        if (port->system == like->system && port->index == like->index && written[4 * i + component] &&
            (!is_named || str_equal(port->semantic, like->semantic)))
            return 4 * i + component;
    }
    return NO_STREAM;
}

// For each output, a bit for each component that something reads.
typedef struct Wanted {
    uint8_t components[MOST_PORTS];
} Wanted;

static void want(Wanted *wanted, StreamNumber stream) {
    if (stream != NO_STREAM) wanted->components[stream / 4] |= 1 << stream % 4;
}

static const IrProgram *kernel_program(Arena *arena, const IrProgram *stage, const Wanted *wanted) {
    Arena *scratch = arena_create(arena);
    const IrProgram *program = ir_expand_formulas(arena, wanted ? ir_prune(scratch, stage, wanted->components) : stage);
    arena_destroy(scratch);
    return lower_for_kernel(arena, program);
}

// Returns how many it adds to `to`.
static uint32_t find_distances(const IrProgram *stage, const bool *written, IrSystemValue kind, StreamNumber *to) {
    uint32_t count = 0;
    for (size_t stream = 0; stream < 4 * stage->outputs.count; stream++)
        if (written[stream] && stage->outputs.items[stream / 4].system == kind) to[count++] = stream;
    return count;
}

static void link_positions(DeviceProgram *program, const bool *written) {
    const IrProgram *stage = program->stages[program->last_before_pixels];
    StreamNumber *streams = program->position_outputs;
    for (unsigned component = 0; component < 4; component++)
        streams[component] = find_output(stage, written, &(IrPort){.system = IR_SV_POSITION}, component);
    program->clip_distances = find_distances(stage, written, IR_SV_CLIP_DISTANCE, streams + 4);
    program->cull_distances =
        find_distances(stage, written, IR_SV_CULL_DISTANCE, streams + 4 + program->clip_distances);
}

static void want_positions(Wanted *wanted, const DeviceProgram *program) {
    for (uint32_t i = 0; i < 4 + program->clip_distances + program->cull_distances; i++)
        want(wanted, program->position_outputs[i]);
}

static void want_varyings(Wanted *wanted, const DeviceProgram *program) {
    for (size_t i = 0; i < program->links.count; i++)
        want(wanted, program->links.items[i].vertex_output);
}

static void split_vertex_stage(DeviceProgram *program) {
    Wanted positions = {0}, varyings = {0};
    want_positions(&positions, program);
    program->positions.program = kernel_program(program->arena, program->stages[IR_STAGE_VERTEX], &positions);
    program->position_reads = inputs_read(program->arena, program->positions.program);
    if (!program->links.count) return;
    want_varyings(&varyings, program);
    program->varyings.program = kernel_program(program->arena, program->stages[IR_STAGE_VERTEX], &varyings);
    program->varying_reads = inputs_read(program->arena, program->varyings.program);
}

// Whole stages

// `before` is NULL for the vertex stage.
static Feed feed_for(const IrProgram *stage, uint32_t stream, const IrProgram *before, const bool *written) {
    Feed feed = {FEED_VERTEX, stream, stream % vertex_stride(stage), stream / vertex_stride(stage)};
    if (feed.source == liveness_stream(stage)) return (Feed){FEED_LIVENESS, stream};
    const IrPort *port = &stage->inputs.items[feed.source / 4];
    switch (port->system) {
    case IR_SV_INSTANCE_ID: return (Feed){FEED_INSTANCE, stream};
    case IR_SV_PRIMITIVE_ID: return (Feed){FEED_PRIMITIVE, stream};
    case IR_SV_INVOCATION_ID: return (Feed){FEED_INVOCATION, stream};
    case IR_SV_DOMAIN_LOCATION: {
        bool exists = feed.source % 4 < 2 + (stage->layout.domain == IR_DOMAIN_TRIANGLE);
        return (Feed){exists ? FEED_U + feed.source % 4 : FEED_ZERO, stream};
    }
    default: break;
    }
    if (!before) return feed;
    feed.source = find_output(before, written, port, feed.source % 4);
    bool is_lacking = before->stage == IR_STAGE_HULL && feed.vertex && feed.vertex >= before->layout.output_vertices;
    return feed.source == NO_STREAM || is_lacking ? (Feed){FEED_ZERO, stream} : feed;
}

// Returns what it wants of the stage before.
static Wanted link_whole_stage(DeviceProgram *program, const IrProgram *stage, const IrProgram *before,
                               const Wanted *wanted) {
    Arena *arena = program->arena;
    WholeStage *whole = &program->whole[stage->stage];
    whole->kernel.program = kernel_program(arena, stage, wanted);
    const bool *gives = streams_used(arena, whole->kernel.program, IR_OUTPUT);
    for (uint32_t stream = 0; stream <= row_count_stream(stage); stream++)
        if (gives[stream]) PUSH(arena, whole->outputs, stream);

    Wanted needs = {0};
    const bool *takes = streams_used(arena, whole->kernel.program, IR_INPUT);
    const bool *written = before ? streams_used(arena, before, IR_OUTPUT) : NULL;
    for (uint32_t stream = 0; stream < vertex_stride(stage) * MAX(stage->layout.input_vertices, 1u); stream++) {
        if (!takes[stream]) continue;
        const Feed *feed = PUSH(arena, whole->feeds, feed_for(stage, stream, before, written));
        if (feed->kind == FEED_VERTEX) want(&needs, feed->source);
    }
    return needs;
}

static void link_factors(DeviceProgram *program, Wanted *wanted) {
    const IrProgram *hull = program->stages[IR_STAGE_HULL];
    const bool *written = streams_used(program->arena, hull, IR_OUTPUT);
    for (uint32_t i = 0; i < COUNT_OF(program->edge_factors); i++) {
        program->edge_factors[i] = find_output(hull, written, &(IrPort){.system = IR_SV_EDGE_FACTOR, .index = i}, 0);
        want(wanted, program->edge_factors[i]);
    }
    for (uint32_t i = 0; i < COUNT_OF(program->inside_factors); i++) {
        program->inside_factors[i] =
            find_output(hull, written, &(IrPort){.system = IR_SV_INSIDE_FACTOR, .index = i}, 0);
        want(wanted, program->inside_factors[i]);
    }
}

// From the last to the first, so that each computes only what the next reads.
static void link_whole_stages(DeviceProgram *program) {
    Wanted wanted = {0};
    want_positions(&wanted, program);
    want_varyings(&wanted, program);
    for (const IrProgram *stage = program->stages[program->last_before_pixels]; stage;) {
        const IrProgram *before = NULL;
        for (IrStage earlier = 0; earlier < stage->stage; earlier++)
            if (program->stages[earlier]) before = program->stages[earlier];
        if (stage->stage == IR_STAGE_HULL) link_factors(program, &wanted);
        wanted = link_whole_stage(program, stage, before, &wanted);
        stage = before;
    }
}

// The fragment stage

static Given given_by(const IrPort *port, unsigned component) {
    switch (port->system) {
    case IR_SV_POSITION: return GIVEN_X + component;
    case IR_SV_FRONT_FACE: return GIVEN_FRONT_FACE;
    case IR_SV_PRIMITIVE_ID: return GIVEN_PRIMITIVE_ID;
    case IR_SV_COVERAGE: return GIVEN_COVERAGE;
    case IR_SV_SAMPLE_INDEX: return GIVEN_SAMPLE_INDEX;
    default: return GIVEN_ZERO;
    }
}

static void add_given(DeviceProgram *program, StreamNumber stream, Given given) {
    PUSH(program->arena, program->given_inputs, (GivenInput){stream, given});
    program->givens |= 1u << given;
}

static void link_fragment_input(DeviceProgram *program, const bool *written, StreamNumber stream) {
    const IrPort *port = &program->stages[IR_STAGE_FRAGMENT]->inputs.items[stream / 4];
    Given given = given_by(port, stream % 4);
    Varying link = {find_output(program->stages[program->last_before_pixels], written, port, stream % 4), stream,
                    port->scalar == IR_SCALAR_FLOAT ? port->interpolation : IR_FLAT};
    if (port->is_centroid && link.interpolation != IR_FLAT) link.location = AT_CENTROID;
    if (port->is_per_sample || given == GIVEN_SAMPLE_INDEX) link.location = AT_SAMPLE;
    program->locations |= 1u << link.location;
    if (port->system == IR_SV_POSITION) program->position_location = link.location;
    if ((given == GIVEN_ZERO || given == GIVEN_PRIMITIVE_ID) && link.vertex_output != NO_STREAM) {
        PUSH(program->arena, program->links, link);
        program->is_all_perspective &= link.interpolation == IR_PERSPECTIVE;
    } else {
        add_given(program, stream, given);
    }
}

static void link_fragment_inputs(DeviceProgram *program, const bool *written) {
    const IrProgram *stage = program->stages[IR_STAGE_FRAGMENT];
    StreamNumbers reads = inputs_read(program->arena, stage);
    for (size_t i = 0; i < reads.count; i++)
        link_fragment_input(program, written, reads.items[i]);
    if (stage_writes_buffers(stage)) add_given(program, liveness_stream(stage), GIVEN_LIVENESS);
}

static void link_fragment_outputs(DeviceProgram *program) {
    const IrProgram *stage = program->stages[IR_STAGE_FRAGMENT];
    const bool *written = streams_used(program->arena, stage, IR_OUTPUT);
    for (uint32_t target = 0; target < DEVICE_MAX_TARGETS; target++)
        for (unsigned component = 0; component < 4; component++)
            program->colors[target][component] =
                find_output(stage, written, &(IrPort){.system = IR_SV_TARGET, .index = target}, component);
    program->depth = find_output(stage, written, &(IrPort){.system = IR_SV_DEPTH}, 0);
    program->coverage = find_output(stage, written, &(IrPort){.system = IR_SV_COVERAGE}, 0);
    program->stencil_reference = find_output(stage, written, &(IrPort){.system = IR_SV_STENCIL_REFERENCE}, 0);
    if (streams_used(program->arena, stage, IR_DISCARD)[0]) program->discarded = 4 * stage->outputs.count;
    program->fragments.program = kernel_program(program->arena, stage, NULL);
}

DeviceProgram *cpu_create_program(Device *device, Arena *arena, const ProgramDesc *desc, Diags *diags) {
    (void)device;
    size_t errors = diags->error_count;
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (desc->stages[stage]) check_stage(desc->stages[stage], diags);
    if (!desc->stages[IR_STAGE_HULL] != !desc->stages[IR_STAGE_DOMAIN])
        diag_report(diags, DIAG_BAD_ENTRY, stage_span(desc->stages[IR_STAGE_VERTEX]),
                    "tessellation needs both a hull program and a domain program");
    if (diags->error_count != errors) return NULL;

    DeviceProgram *program = NEW(arena, DeviceProgram);
    *program = (DeviceProgram){.arena = arena,
                               .is_all_perspective = true,
                               .depth = NO_STREAM,
                               .discarded = NO_STREAM,
                               .coverage = NO_STREAM,
                               .stencil_reference = NO_STREAM};
    memcpy(program->stages, desc->stages, sizeof program->stages);
    memset(program->colors, 0xFF, sizeof program->colors);
    for (IrStage stage = 0; stage < IR_STAGE_FRAGMENT; stage++)
        if (desc->stages[stage]) program->last_before_pixels = stage;
    const IrProgram *last = desc->stages[program->last_before_pixels];
    const bool *written = streams_used(arena, last, IR_OUTPUT);
    link_positions(program, written);
    if (desc->stages[IR_STAGE_FRAGMENT]) {
        link_fragment_inputs(program, written);
        link_fragment_outputs(program);
    }
    if (last->stage != IR_STAGE_VERTEX || stage_writes_buffers(last))
        link_whole_stages(program);
    else
        split_vertex_stage(program);
    return program;
}
