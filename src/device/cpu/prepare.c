// What can be decided once for a draw, so that no tile has to.
#include "device/cpu/prepare.h"

#include "device/cpu/cpu.h"
#include "device/cpu/lower.h"

typedef struct Preparer {
    Arena *arena;
    const VectorRoutines *routines;
    Frame *frame;
    Map matched_inputs;
} Preparer;

void cpu_bind_texture(const VectorRoutines *routines, const IrProgram *stage, uint32_t access,
                      const TextureBinding *binding, BoundTexture *bound) {
    const IrAccess *way = &stage->accesses.items[access];
    const DeviceTexture *texture = binding->texture;
    bool fits = texture && texture->dimension == stage->textures.items[way->texture].dimension;
    if (fits) texture_refresh_borders((DeviceTexture *)texture);
    *bound = (BoundTexture){.texture = fits ? texture : NULL, .sampler = binding->sampler, .access = way};
    routines->choose_reader(bound);
}

static BoundStage bind_stage(Preparer *preparer, const IrProgram *stage, const StageBindings *bindings) {
    BoundStage bound = {bindings->uniforms};
    if (!stage || (!stage->accesses.count && !stage->buffers.count)) return bound;
    bound.buffers = NEW_ARRAY(preparer->arena, KernelBuffer, stage->buffers.count);
    for (size_t i = 0; i < stage->buffers.count; i++) {
        const DeviceBuffer *buffer = bindings->buffers ? bindings->buffers[i] : NULL;
        bound.buffers[i] = buffer && buffer->words.count ? buffer->words : (KernelBuffer){stream_of_zeros};
    }
    bound.textures = NEW_ARRAY(preparer->arena, const TextureReader *, stage->accesses.count);
    BoundTexture *textures = NEW_ARRAY(preparer->arena, BoundTexture, stage->accesses.count);
    for (size_t i = 0; i < stage->accesses.count; i++) {
        cpu_bind_texture(preparer->routines, stage, i, &bindings->textures[i], &textures[i]);
        bound.textures[i] = &textures[i].reader;
    }
    return bound;
}

// Matching names is slow, so draws of one mesh with one program share the result.
static const MeshStream *match_inputs(Preparer *preparer, const Draw *draw) {
    const void *pair[] = {draw->program, draw->mesh};
    Str key = {(const char *)pair, sizeof pair};
    MeshStream *streams = map_get(&preparer->matched_inputs, key);
    if (streams) return streams;
    const IrProgram *stage = draw->program->stages[IR_STAGE_VERTEX];
    streams = NEW_ARRAY(preparer->arena, MeshStream, 4 * stage->inputs.count);
    for (size_t i = 0; i < 4 * stage->inputs.count; i++)
        streams[i] = mesh_stream(draw->mesh, &stage->inputs.items[i / 4], i % 4);
    map_set(preparer->arena, &preparer->matched_inputs, str_copy(preparer->arena, key), streams);
    return streams;
}

static void choose_path(PreparedDraw *draw, const Frame *frame, bool writes_from_pixels) {
    const DeviceProgram *program = draw->program;
    bool replaces_all = true;
    for (unsigned i = 0; i < DEVICE_MAX_TARGETS; i++) {
        const TargetState *target = &draw->state->targets[i];
        if (!frame->colors[i].words) continue;
        bool is_written = program->colors[i][0] != NO_STREAM && (target->kept_channels & 15) != 15;
        draw->targets |= is_written << i;
        replaces_all &= is_written && !target->blend && !target->kept_channels;
    }
    draw->drops_samples = program->discarded != NO_STREAM || program->coverage != NO_STREAM || covers_by_alpha(draw);
    bool decides_tests = draw->drops_samples || program->depth != NO_STREAM || program->stencil_reference != NO_STREAM;
    // Direct3D shades these before any test has dropped a sample or a pixel.
    bool sees_coverage =
        frame->samples > 1 && (program->givens >> GIVEN_COVERAGE & 1 || program->locations >> AT_CENTROID & 1);
    if (!decides_tests && !writes_from_pixels && !draw->targets)
        draw->path = PATH_DEPTH_ONLY;
    else if (!decides_tests && !writes_from_pixels && !sees_coverage)
        draw->path = replaces_all ? PATH_DEFERRED : PATH_ORDERED;
    else
        draw->path = program->stages[IR_STAGE_FRAGMENT]->layout.tests_depth_first ? PATH_ORDERED : PATH_LATE;
}

static bool changes_stencil(const StencilFace *face) {
    return face->pass != STENCIL_KEEP || face->fail != STENCIL_KEEP || face->depth_fail != STENCIL_KEEP;
}

static Uses uses_of(const PreparedDraw *draw) {
    const StencilState *stencil = &draw->state->stencil;
    bool writes_stencil = draw->uses_stencil && (changes_stencil(&stencil->front) || changes_stencil(&stencil->back));
    return draw->targets | (draw->depth_write || draw->depth_compare != COMPARE_ALWAYS ? USES_DEPTH : 0) |
           (draw->depth_write ? WRITES_DEPTH : 0) | (draw->uses_stencil ? USES_STENCIL : 0) |
           (writes_stencil ? WRITES_STENCIL : 0);
}

static void make_room_for(Frame *frame, DeviceProgram *program) {
    for (size_t i = 0; i < PROGRAM_KERNELS; i++)
        frame->most_scratch_bytes = MAX(frame->most_scratch_bytes, program_kernel(program, i)->scratch_bytes);
    frame->most_vertex_reads = MAX(frame->most_vertex_reads, program->varying_reads.count);
    frame->most_links = MAX(frame->most_links, program->links.count);
    const IrProgram *fragment_stage = program->stages[IR_STAGE_FRAGMENT];
    if (fragment_stage) frame->most_outputs = MAX(frame->most_outputs, 4 * fragment_stage->outputs.count + 1);
}

static bool writes_bound_buffer(const IrProgram *stage, const BoundStage *bound) {
    for (size_t i = 0; stage && i < stage->buffers.count; i++)
        if (stage->buffers.items[i].kind != IR_BUFFER_READ_ONLY && bound->buffers[i].count)
            return stage_writes_buffers(stage);
    return false;
}

static void bind_whole_stages(Preparer *preparer, const Draw *draw, PreparedDraw *prepared) {
    BoundStage *bound = NEW_ARRAY(preparer->arena, BoundStage, IR_STAGE_FRAGMENT);
    for (IrStage stage = 0; stage < IR_STAGE_FRAGMENT; stage++) {
        bound[stage] = stage == IR_STAGE_VERTEX
                           ? prepared->vertex
                           : bind_stage(preparer, draw->program->stages[stage], &draw->stages[stage]);
        prepared->writes_buffers |= writes_bound_buffer(draw->program->stages[stage], &bound[stage]);
    }
    prepared->whole = bound;
}

static void prepare_draw(Preparer *preparer, const Draw *draw, PreparedDraw *prepared) {
    Frame *frame = preparer->frame;
    const IrProgram *const *stages = draw->program->stages;
    bool has_depth = frame->pass->depth.texture;
    *prepared = (PreparedDraw){
        .program = draw->program,
        .mesh = draw->mesh,
        .inputs = match_inputs(preparer, draw),
        .state = draw->state,
        .vertex = bind_stage(preparer, stages[IR_STAGE_VERTEX], &draw->stages[IR_STAGE_VERTEX]),
        .fragment = bind_stage(preparer, stages[IR_STAGE_FRAGMENT], &draw->stages[IR_STAGE_FRAGMENT]),
        .depth_compare = has_depth ? draw->state->depth_compare : COMPARE_ALWAYS,
        .depth_write = has_depth && draw->state->depth_write,
        .uses_stencil = has_depth && draw->state->stencil.enabled,
    };
    prepared->writes_buffers = writes_bound_buffer(stages[IR_STAGE_FRAGMENT], &prepared->fragment);
    choose_path(prepared, frame, prepared->writes_buffers);
    if (generates_chunks(draw->program)) bind_whole_stages(preparer, draw, prepared);
    frame->uses |= prepared->uses = uses_of(prepared);
}

PreparedDraw *prepare_draws(Arena *arena, const VectorRoutines *routines, Frame *frame) {
    Preparer preparer = {arena, routines, frame};
    const Draw *draws = frame->pass->draws;
    PreparedDraw *prepared = arena_buffer(arena, frame->pass->draw_count, sizeof *prepared);
    for (size_t i = 0; i < frame->pass->draw_count; i++) {
        prepare_draw(&preparer, &draws[i], &prepared[i]);
        if (!i || draws[i].program != draws[i - 1].program) make_room_for(frame, draws[i].program);
    }
    return prepared;
}
