// Each probe is a rewrite of a draw's stages, which carry what it wants to know down to a new fragment stage.
#include "debug/probes.h"

#include "ir/marks.h"
#include "ir/rewrite.h"

#include <math.h>

// Values travel from the vertex stage to the fragment stage in two more ports.
enum { CARRIED_WORDS = 8, CARRIED_PORTS = CARRIED_WORDS / 4 };

typedef struct Making {
    Arena *arena, *scratch;
    const CapturedProgram *from;
    IrInterpolation carrying;
    ProgramDesc desc;
} Making;

static uint32_t add_input(IrBuilder *builder, IrPort port) {
    IrProgram *program = ir_program(builder);
    PUSH(program->arena, program->inputs, port);
    return program->inputs.count - 1;
}

static uint32_t add_output(IrBuilder *builder, IrPort port) {
    IrProgram *program = ir_program(builder);
    PUSH(program->arena, program->outputs, port);
    return program->outputs.count - 1;
}

static void read_port(IrBuilder *builder, IrPort port, IrValue *words) {
    uint32_t number = add_input(builder, port);
    for (uint32_t i = 0; i < port.components; i++)
        words[i] = ir_input(builder, number, i, port.is_per_vertex ? ir_int(builder, 0) : 0);
}

static IrValue read_count(IrBuilder *builder, IrSystemValue system) {
    IrValue count;
    read_port(builder, (IrPort){STR("COUNT"), .system = system, IR_SCALAR_UINT, 1, IR_FLAT}, &count);
    return ir_op1(builder, IR_U_TO_F, count);
}

static void write_port(IrBuilder *builder, uint32_t port, const IrValue words[4]) {
    for (uint32_t i = 0; i < 4; i++)
        ir_output(builder, port, i, words[i]);
}

static void write_target(IrBuilder *builder, uint32_t index, const IrValue words[4]) {
    write_port(builder, add_output(builder, (IrPort){STR("SV_TARGET"), index, IR_SV_TARGET, .components = 4}), words);
}

static void read_uniforms(IrBuilder *builder, uint32_t count, IrValue *words) {
    uint32_t uniform = ir_add_uniform(builder, (IrUniform){STR("the probe's"), IR_SCALAR_FLOAT, 1, 1, count});
    for (uint32_t i = 0; i < count; i++)
        words[i] = ir_uniform(builder, uniform, ir_int(builder, (int32_t)i));
}

static void add_stage(Making *making, IrBuilder *builder) {
    IrProgram *program = ir_program(builder), *optimized = ir_optimize(making->arena, program);
    ir_share_tables(optimized, program);
    making->desc.stages[program->stage] = optimized;
}

// ---- Carrying values down the stages

static IrPort carried_port(const Making *making, uint32_t index, bool is_per_vertex) {
    return (IrPort){STR("PENUMBRA_PROBE"), index, .components = 4, making->carrying, .is_per_vertex = is_per_vertex};
}

static void read_carried(const Making *making, IrBuilder *builder, IrValue words[CARRIED_WORDS]) {
    for (uint32_t i = 0; i < CARRIED_PORTS; i++)
        read_port(builder, carried_port(making, i, ir_program(builder)->stage != IR_STAGE_FRAGMENT), words + 4 * i);
}

static uint32_t add_carried_outputs(const Making *making, IrBuilder *builder) {
    bool is_per_vertex = ir_program(builder)->stage == IR_STAGE_HULL;
    uint32_t first = add_output(builder, carried_port(making, 0, is_per_vertex));
    add_output(builder, carried_port(making, 1, is_per_vertex));
    return first;
}

static void write_carried(IrBuilder *builder, uint32_t first_port, const IrValue words[CARRIED_WORDS]) {
    for (uint32_t i = 0; i < CARRIED_PORTS; i++)
        write_port(builder, first_port + i, words + 4 * i);
}

// Sets those of the carried words that this stage knows.
typedef void Loader(const Making *making, IrBuilder *builder, IrValue words[CARRIED_WORDS]);

// After the vertex stage, what is carried on is the first vertex's.
static void carry_through(Making *making, IrStage stage, Loader *load) {
    const IrProgram *from = making->from->stages[stage];
    IrRewrite rewrite = ir_rewrite_begin(making->arena, making->scratch, from);
    IrValue words[CARRIED_WORDS];
    for (int i = 0; i < CARRIED_WORDS; i++)
        words[i] = ir_float(rewrite.builder, 0);
    if (stage != IR_STAGE_VERTEX) read_carried(making, rewrite.builder, words);
    if (load) load(making, rewrite.builder, words);
    uint32_t port = add_carried_outputs(making, rewrite.builder);
    for (IrValue value = 1; value < from->insts.count; value++) {
        if (ir_inst(from, value)->op == IR_EMIT_VERTEX) write_carried(rewrite.builder, port, words);
        ir_rewrite_copy(&rewrite, value);
    }
    if (stage != IR_STAGE_GEOMETRY) write_carried(rewrite.builder, port, words);
    making->desc.stages[stage] = ir_program(rewrite.builder);
}

static void carry_from(Making *making, IrStage first, Loader *load) {
    for (IrStage stage = first; stage < IR_STAGE_FRAGMENT; stage++)
        if (making->from->stages[stage]) carry_through(making, stage, load);
}

// ---- Fragment stages

static IrBuilder *new_fragment_stage(const Making *making) {
    return ir_builder_create(making->arena, making->scratch, IR_STAGE_FRAGMENT);
}

static void make_presence(Making *making) {
    IrBuilder *builder = new_fragment_stage(making);
    IrValue color[4];
    read_uniforms(builder, 4, color);
    for (uint32_t i = 0; i < DEVICE_MAX_TARGETS; i++)
        write_target(builder, i, color);
    add_stage(making, builder);
}

static bool reads_stream(const IrProgram *program, uint32_t stream) {
    for (IrValue value = 1; value < program->insts.count; value++)
        if (ir_inst(program, value)->op == IR_INPUT && ir_inst(program, value)->imm == stream) return true;
    return false;
}

Streams probed_streams(Arena *arena, const CapturedProgram *program) {
    const IrProgram *stage = program->stages[IR_STAGE_FRAGMENT];
    Streams streams = {0};
    for (uint32_t stream = 0; stage && stream < 4 * stage->inputs.count; stream++) {
        const IrPort *port = &stage->inputs.items[stream / 4];
        // To read one of the rarer system values may change how the device draws.
        if (stream % 4 < port->components && (port->system <= IR_SV_CULL_DISTANCE || reads_stream(stage, stream)))
            PUSH(arena, streams, stream);
    }
    return streams;
}

// The stage that first sees whole primitives numbers them.
static IrStage numbering_stage(const CapturedProgram *program) {
    return program->stages[IR_STAGE_HULL]       ? IR_STAGE_HULL
           : program->stages[IR_STAGE_GEOMETRY] ? IR_STAGE_GEOMETRY
                                                : IR_STAGE_FRAGMENT;
}

static void load_source(const Making *making, IrBuilder *builder, IrValue words[CARRIED_WORDS]) {
    const IrProgram *program = ir_program(builder);
    IrPort location = {STR("SV_DOMAINLOCATION"), .system = IR_SV_DOMAIN_LOCATION,
                       .components = program->layout.domain == IR_DOMAIN_TRIANGLE ? 3 : 2};
    if (program->stage == numbering_stage(making->from))
        words[SOURCE_PRIMITIVE] = read_count(builder, IR_SV_PRIMITIVE_ID);
    if (program->stage == IR_STAGE_VERTEX) words[SOURCE_INSTANCE] = read_count(builder, IR_SV_INSTANCE_ID);
    if (program->stage == IR_STAGE_DOMAIN) read_port(builder, location, words + SOURCE_LOCATION);
    if (program->stage == IR_STAGE_GEOMETRY) words[SOURCE_INVOCATION] = read_count(builder, IR_SV_INVOCATION_ID);
    if (program->stage != IR_STAGE_FRAGMENT) return;
    words[SOURCE_IS_THERE] = ir_float(builder, 1);
    words[SOURCE_IS_FRONT] = read_count(builder, IR_SV_FRONT_FACE);
}

// A difference from zero is exact, so a derivative can fetch a neighbour's word bit for bit.
static IrValue neighbour(IrBuilder *builder, IrOp derivative, IrValue is_own, IrValue word) {
    return ir_derivative(builder, derivative, true, ir_op3(builder, IR_SELECT, is_own, ir_float(builder, 0), word));
}

static void make_inputs(Making *making) {
    making->carrying = IR_FLAT;
    carry_from(making, IR_STAGE_VERTEX, load_source);
    IrBuilder *builder = new_fragment_stage(making);
    const IrProgram *original = making->from->stages[IR_STAGE_FRAGMENT];
    for (size_t i = 0; original && i < original->inputs.count; i++)
        add_input(builder, original->inputs.items[i]);
    IrValue page[CARRIED_WORDS], asked[3], position[4], is_own[2];
    read_carried(making, builder, page);
    load_source(making, builder, page);
    read_uniforms(builder, COUNT_OF(asked), asked);
    read_port(builder, (IrPort){STR("SV_POSITION"), .system = IR_SV_POSITION, .components = 4}, position);
    for (int axis = 0; axis < 2; axis++)
        is_own[axis] = ir_op2(builder, IR_FEQ, ir_op1(builder, IR_FLOOR, position[axis]), asked[axis]);

    Streams streams = probed_streams(making->scratch, making->from);
    for (uint32_t i = 0; i < streams.count; i++) {
        uint32_t page_number = 1 + i / DEVICE_MAX_TARGETS;
        IrValue word = ir_input(builder, streams.items[i] / 4, streams.items[i] % 4, 0);
        if (ir_type_of(builder, word) != IR_F32) word = ir_op1(builder, IR_AS_FLOAT, word);
        IrValue is_asked = ir_op2(builder, IR_FEQ, asked[2], ir_float(builder, (float)page_number));
        page[i % DEVICE_MAX_TARGETS] = ir_op3(builder, IR_SELECT, is_asked, word, page[i % DEVICE_MAX_TARGETS]);
    }
    for (uint32_t i = 0; i < DEVICE_MAX_TARGETS; i++) {
        IrValue beside = neighbour(builder, IR_DDX, is_own[0], page[i]);
        IrValue across = neighbour(builder, IR_DDY, is_own[1], page[i]);
        write_target(builder, i, (IrValue[]){page[i], beside, across, neighbour(builder, IR_DDY, is_own[1], beside)});
    }
    add_stage(making, builder);
}

static void raise_flag(IrBuilder *builder, IrValue flags, int32_t which, IrValue condition) {
    IrValue index = ir_int(builder, which), before = ir_load(builder, IR_F32, flags, index);
    ir_store(builder, flags, index, ir_op3(builder, IR_SELECT, condition, ir_float(builder, 1), before));
}

static void load_words(IrBuilder *builder, IrValue variable, int32_t count, IrValue *words) {
    for (int32_t i = 0; i < count; i++)
        words[i] = ir_load(builder, IR_F32, variable, ir_int(builder, i));
}

// The fragment stage with its discards and its depth, but no colours. `faults` says which of those were not finite.
static IrBuilder *colorless_fragment_stage(const Making *making, IrValue faults[4]) {
    const IrProgram *from = making->from->stages[IR_STAGE_FRAGMENT];
    if (!from) from = ir_program(new_fragment_stage(making));
    IrRewrite rewrite = ir_rewrite_begin(making->arena, making->scratch, from);
    IrBuilder *builder = rewrite.builder;
    IrValue flags = ir_variable(builder, 4);
    for (IrValue value = 1; value < from->insts.count; value++) {
        const IrInst *inst = ir_inst(from, value);
        if (inst->op != IR_OUTPUT || from->outputs.items[inst->imm / 4].system != IR_SV_TARGET) {
            ir_rewrite_copy(&rewrite, value);
            continue;
        }
        IrValue word = ir_rewrite_value(&rewrite, ir_arg(from, inst, 0));
        if (ir_type_of(builder, word) != IR_F32) continue;
        IrValue size = ir_op1(builder, IR_FABS, word);
        raise_flag(builder, flags, 0, ir_op2(builder, IR_FNE, word, word));
        raise_flag(builder, flags, 1, ir_op2(builder, IR_FEQ, size, ir_float(builder, INFINITY)));
    }
    load_words(builder, flags, 4, faults);
    return builder;
}

static void make_faults(Making *making) {
    IrValue faults[4];
    IrBuilder *builder = colorless_fragment_stage(making, faults);
    write_target(builder, 0, faults);
    add_stage(making, builder);
}

static void load_normal(const Making *making, IrBuilder *builder, IrValue words[CARRIED_WORDS]) {
    (void)making;
    if (ir_program(builder)->stage != IR_STAGE_VERTEX) return;
    read_port(builder, (IrPort){STR("NORMAL"), .components = 3}, words);
    words[3] = read_count(builder, IR_SV_INSTANCE_ID);
}

const IrUniform *probed_matrices(const CapturedProgram *program) {
    const IrProgram *stage = program->stages[IR_STAGE_VERTEX];
    for (const IrUniform *at = stage->uniforms.items; at < stage->uniforms.items + stage->uniforms.count; at++)
        if ((str_is(at->name, "unity_ObjectToWorld") || str_ends_with_nocase(at->name, ".unity_ObjectToWorldArray")) &&
            at->rows == 4 && at->columns == 4)
            return at;
    return NULL;
}

static void read_normal_matrix(const Making *making, IrBuilder *builder, IrValue instance, IrValue matrix[9]) {
    const IrUniform *matrices = probed_matrices(making->from);
    uint32_t count = matrices ? matrices->elements : 1;
    uint32_t uniform = ir_add_uniform(builder, (IrUniform){STR("the probe's"), IR_SCALAR_FLOAT, 3, 3, count});
    IrValue which = count > 1 ? ir_op1(builder, IR_F_TO_S, ir_op1(builder, IR_ROUND, instance)) : ir_int(builder, 0);
    IrValue first = ir_op2(builder, IR_IMUL, which, ir_int(builder, 9));
    for (int32_t i = 0; i < 9; i++)
        matrix[i] = ir_uniform(builder, uniform, ir_op2(builder, IR_IADD, first, ir_int(builder, i)));
}

static void make_normals(Making *making) {
    carry_from(making, IR_STAGE_VERTEX, load_normal);
    IrValue color[4], normal[CARRIED_WORDS], matrix[9];
    IrBuilder *builder = colorless_fragment_stage(making, color);
    read_carried(making, builder, normal);
    read_normal_matrix(making, builder, normal[3], matrix);
    for (int row = 0; row < 3; row++) {
        color[row] = ir_float(builder, 0);
        for (int column = 0; column < 3; column++)
            color[row] = ir_op3(builder, IR_FMA, matrix[3 * row + column], normal[column], color[row]);
    }
    color[3] = ir_float(builder, 1);
    write_target(builder, 0, color);
    add_stage(making, builder);
}

// ---- Marks

static IrValue shown_word(IrRewrite *rewrite, const IrField *field, uint32_t which) {
    IrBuilder *builder = rewrite->builder;
    if (field->count == 1 && which < 3) which = 0;
    IrValue word = which < field->count ? ir_rewrite_value(rewrite, field->words[which]) : 0;
    if (!word) return ir_float(builder, which == 3 ? 1.0f : 0.0f);
    if (field->factors) return ir_op2(builder, IR_FMUL, word, ir_rewrite_value(rewrite, field->factors[which]));
    if (ir_type_of(builder, word) == IR_BOOL)
        return ir_op3(builder, IR_SELECT, word, ir_float(builder, 1), ir_float(builder, 0));
    if (ir_type_of(builder, word) == IR_F32) return word;
    return ir_op1(builder, field->scalar == IR_SCALAR_UINT ? IR_U_TO_F : IR_S_TO_F, word);
}

// Gives the mark's four words, and four ones if it was reached. A fragment stage loses its outputs and its discards.
static IrBuilder *stage_with_mark(const Making *making, IrStage stage, uint32_t mark, IrValue words[CARRIED_WORDS]) {
    const IrProgram *from = making->from->marked[stage];
    IrRewrite rewrite = ir_rewrite_begin(making->arena, making->scratch, from);
    IrBuilder *builder = rewrite.builder;
    IrValue kept = ir_variable(builder, CARRIED_WORDS);
    for (IrValue value = 1; value < from->insts.count; value++) {
        const IrInst *inst = ir_inst(from, value);
        if (stage != IR_STAGE_FRAGMENT || (inst->op != IR_OUTPUT && inst->op != IR_DISCARD))
            ir_rewrite_copy(&rewrite, value);
        for (uint32_t i = 0; i < CARRIED_WORDS && inst->op == IR_NOP && inst->imm == mark; i++)
            ir_store(builder, kept, ir_int(builder, (int32_t)i),
                     i < 4 ? shown_word(&rewrite, ir_mark_of(from, inst)->fields.items, i) : ir_float(builder, 1));
    }
    load_words(builder, kept, CARRIED_WORDS, words);
    return builder;
}

static Making begin_making(Arena *arena, const CapturedProgram *from) {
    Making making = {arena, arena_create(arena), from};
    memcpy((void *)making.desc.stages, (const void *)from->stages, sizeof from->stages);
    return making;
}

static DeviceProgram *finish_making(Capture *capture, const Making *making, Diags *diags) {
    arena_destroy(making->scratch);
    return capture->device->create_program(capture->device, making->arena, &making->desc, diags);
}

DeviceProgram *probe_mark(Capture *capture, Arena *arena, const CapturedProgram *program, IrStage stage, uint32_t mark,
                          Diags *diags) {
    Making making = begin_making(arena, program);
    IrValue words[CARRIED_WORDS];
    IrBuilder *builder = stage_with_mark(&making, stage, mark, words);
    if (stage == IR_STAGE_VERTEX) {
        write_carried(builder, add_carried_outputs(&making, builder), words);
        add_stage(&making, builder);
        carry_from(&making, IR_STAGE_HULL, NULL);
        builder = new_fragment_stage(&making);
        read_carried(&making, builder, words);
    }
    write_target(builder, 0, words);
    write_target(builder, 1, words + 4);
    add_stage(&making, builder);
    return finish_making(capture, &making, diags);
}

DeviceProgram *probe_program(Capture *capture, CapturedProgram *program, Probe probe, Diags *diags) {
    static void (*const makers[PROBE_COUNT])(Making *) = {make_presence, make_inputs, make_normals, make_faults};
    if (program->probes[probe]) return program->probes[probe];
    Making making = begin_making(arena_create(capture->arena), program);
    makers[probe](&making);
    return program->probes[probe] = finish_making(capture, &making, diags);
}

const Filler *probe_filler(Capture *capture, Diags *diags) {
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    static const uint32_t indices[] = {0, 1, 2};
    if (capture->filler) return capture->filler;
    Making making = begin_making(arena_create(capture->arena), &(CapturedProgram){0});
    IrBuilder *builder = ir_builder_create(making.arena, making.scratch, IR_STAGE_VERTEX);
    IrValue position[4];
    read_port(builder, (IrPort){STR("POSITION"), .components = 4}, position);
    write_port(builder, add_output(builder, (IrPort){STR("SV_POSITION"), .system = IR_SV_POSITION, .components = 4}),
               position);
    add_stage(&making, builder);
    make_presence(&making);
    MeshDesc mesh = {3, &(MeshAttribute){STR("POSITION"), 0, 2, corners}, 1, indices, COUNT_OF(indices)};
    Filler *filler = NEW(capture->arena, Filler);
    *filler = (Filler){finish_making(capture, &making, diags),
                       capture->device->create_mesh(capture->device, capture->arena, &mesh)};
    return capture->filler = filler;
}
