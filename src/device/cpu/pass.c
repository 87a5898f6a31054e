// Runs a pass: compiles what it lacks, decides each draw's path, and then bins and draws in waves.
#include "base/limits.h"
#include "base/system.h"
#include "device/cpu/cpu.h"

enum { MOST_BIN_BYTES = 48 << 20, MOST_SCRATCH_BYTES = 64 << 20 };

typedef struct PassRun {
    CpuDevice *cpu;
    Arena *arena;
    Frame frame;
    Map matched_inputs;
    LIST(BinnedChunk) chunks;
    atomic_size_t next_chunk, bin_bytes;
    SegmentList *tiles;
    uint32_t *busy_tiles, busy_count; // those that this wave draws in or clears
} PassRun;

static bool compile_programs(CpuDevice *cpu, const RenderPass *pass, Diags *diags) {
    LIST(JitRequest) requests = {0};
    Map requested = {0};
    for (size_t i = 0; i < pass->draw_count; i++) {
        DeviceProgram *program = pass->draws[i].program;
        Kernel *kernels[] = {&program->positions, &program->varyings, &program->fragments};
        for (size_t k = 0; k < COUNT_OF(kernels); k++) {
            if (!kernels[k]->program || kernels[k]->run) continue;
            void **seen =
                map_slot(cpu->pass_arena, &requested, (Str){(const char *)&kernels[k]->program, sizeof(void *)});
            if (!*seen) PUSH(cpu->pass_arena, requests, (JitRequest){kernels[k], program->arena});
            *seen = kernels[k];
        }
    }
    return !requests.count || jit_compile(&cpu->jit, cpu->pass_arena, requests.items, requests.count, diags);
}

static BoundStage bind_stage(PassRun *run, const IrProgram *stage, const StageBindings *bindings) {
    BoundStage bound = {bindings->uniforms};
    if (!stage || (!stage->accesses.count && !stage->buffers.count)) return bound;
    bound.buffers = NEW_ARRAY(run->arena, KernelBuffer, stage->buffers.count);
    for (size_t i = 0; i < stage->buffers.count; i++) {
        const DeviceBuffer *buffer = bindings->buffers ? bindings->buffers[i] : NULL;
        bound.buffers[i] = buffer && buffer->words.count ? buffer->words : (KernelBuffer){stream_of_zeros};
    }
    bound.textures = NEW_ARRAY(run->arena, const TextureReader *, stage->accesses.count);
    BoundTexture *textures = NEW_ARRAY(run->arena, BoundTexture, stage->accesses.count);
    for (size_t i = 0; i < stage->accesses.count; i++) {
        const IrAccess *access = &stage->accesses.items[i];
        const DeviceTexture *texture = bindings->textures[i].texture;
        bool fits = texture && texture->dimension == stage->textures.items[access->texture].dimension;
        if (fits) texture_refresh_borders((DeviceTexture *)texture);
        textures[i] = (BoundTexture){
            .texture = fits ? texture : NULL, .sampler = bindings->textures[i].sampler, .access = access};
        run->cpu->routines->choose_reader(&textures[i]);
        bound.textures[i] = &textures[i].reader;
    }
    return bound;
}

// Matching names is slow, so draws of one mesh with one program share the result.
static const MeshStream *match_inputs(PassRun *run, const Draw *draw) {
    const void *pair[] = {draw->program, draw->mesh};
    Str key = {(const char *)pair, sizeof pair};
    MeshStream *streams = map_get(&run->matched_inputs, key);
    if (streams) return streams;
    const IrProgram *stage = draw->program->vertex_stage;
    streams = NEW_ARRAY(run->arena, MeshStream, 4 * stage->inputs.count);
    for (size_t i = 0; i < 4 * stage->inputs.count; i++)
        streams[i] = mesh_stream(draw->mesh, &stage->inputs.items[i / 4], i % 4);
    map_set(run->arena, &run->matched_inputs, str_copy(run->arena, key), streams);
    return streams;
}

static void choose_path(PreparedDraw *draw, const RenderPass *pass) {
    const DeviceProgram *program = draw->program;
    bool replaces_all = true;
    for (unsigned i = 0; i < DEVICE_MAX_TARGETS; i++) {
        const TargetState *target = &draw->state->targets[i];
        if (!pass->colors[i].texture) continue;
        bool is_written = program->colors[i][0] != NO_STREAM && (target->kept_channels & 15) != 15;
        draw->targets |= is_written << i;
        replaces_all &= is_written && !target->blend && !target->kept_channels;
    }
    bool covers_by_alpha = draw->state->alpha_to_coverage && program->colors[0][3] != NO_STREAM;
    if (program->discarded != NO_STREAM || program->depth != NO_STREAM || covers_by_alpha)
        draw->path = PATH_LATE;
    else
        draw->path = !draw->targets ? PATH_DEPTH_ONLY : replaces_all ? PATH_DEFERRED : PATH_ORDERED;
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

static void make_room_for(Frame *frame, const DeviceProgram *program) {
    const Kernel *kernels[] = {&program->positions, &program->varyings, &program->fragments};
    for (size_t i = 0; i < COUNT_OF(kernels); i++)
        frame->most_scratch_bytes = MAX(frame->most_scratch_bytes, kernels[i]->scratch_bytes);
    frame->most_vertex_reads = MAX(frame->most_vertex_reads, program->varying_reads.count);
    frame->most_links = MAX(frame->most_links, program->links.count);
    if (program->fragment_stage)
        frame->most_outputs = MAX(frame->most_outputs, 4 * program->fragment_stage->outputs.count + 1);
}

static void prepare_draws(PassRun *run) {
    const RenderPass *pass = run->frame.pass;
    PreparedDraw *prepared = NEW_ARRAY(run->arena, PreparedDraw, pass->draw_count);
    size_t chunk_count = 0;
    for (size_t i = 0; i < pass->draw_count; i++)
        chunk_count += pass->draws[i].mesh->chunks.count * MAX(pass->draws[i].instances, 1u);
    RESERVE(run->arena, run->chunks, chunk_count + 1);
    bool has_depth = pass->depth.texture;
    for (size_t i = 0; i < pass->draw_count; i++) {
        const Draw *draw = &pass->draws[i];
        prepared[i] = (PreparedDraw){
            .program = draw->program,
            .inputs = match_inputs(run, draw),
            .state = draw->state,
            .vertex = bind_stage(run, draw->program->vertex_stage, &draw->stages[IR_STAGE_VERTEX]),
            .fragment = bind_stage(run, draw->program->fragment_stage, &draw->stages[IR_STAGE_FRAGMENT]),
            .depth_compare = has_depth ? draw->state->depth_compare : COMPARE_ALWAYS,
            .depth_write = has_depth && draw->state->depth_write,
            .uses_stencil = has_depth && draw->state->stencil.enabled,
        };
        choose_path(&prepared[i], pass);
        make_room_for(&run->frame, draw->program);
        run->frame.uses |= prepared[i].uses = uses_of(&prepared[i]);
        for (uint32_t instance = 0; instance < MAX(draw->instances, 1u); instance++)
            for (size_t k = 0; k < draw->mesh->chunks.count; k++)
                PUSH(run->arena, run->chunks, (BinnedChunk){&prepared[i], &draw->mesh->chunks.items[k], instance});
    }
}

// Chunks are claimed in order, so those binned when the bins fill are the first of those that were left.
static void bin_chunks(void *data, size_t index, unsigned thread) {
    (void)index;
    PassRun *run = data;
    while (run->bin_bytes < MOST_BIN_BYTES && !run->frame.endless_loop) {
        size_t chunk = atomic_fetch_add(&run->next_chunk, 1);
        if (chunk >= run->chunks.count) return;
        run->bin_bytes +=
            run->cpu->routines->bin_chunk(&run->frame, &run->cpu->workspaces[thread], &run->chunks.items[chunk]);
    }
}

static void list_segments(PassRun *run, const BinnedChunk *first, const BinnedChunk *end) {
    SegmentList *tiles = memset(run->tiles, 0, run->frame.tile_count * sizeof *run->tiles);
    for (const BinnedChunk *binned = first; binned != end; binned++)
        for (uint32_t i = 0; i < binned->segment_count; i++)
            tiles[binned->segments[i].tile].count++;
    bool clears = run->frame.clears && run->frame.is_first_wave;
    run->busy_count = 0;
    for (uint32_t tile = 0; tile < run->frame.tile_count; tile++) {
        if (!tiles[tile].count && !clears) continue;
        run->busy_tiles[run->busy_count++] = tile;
        tiles[tile] = (SegmentList){arena_buffer(run->cpu->workspaces[0].bins, tiles[tile].count, sizeof(Segment *))};
    }
    for (const BinnedChunk *binned = first; binned != end; binned++) {
        for (uint32_t i = 0; i < binned->segment_count; i++) {
            SegmentList *list = &tiles[binned->segments[i].tile];
            list->items[list->count++] = &binned->segments[i];
        }
    }
}

static void draw_tile(void *data, size_t index, unsigned thread) {
    PassRun *run = data;
    uint32_t tile = run->busy_tiles[index];
    if (run->frame.endless_loop) return;
    run->cpu->routines->draw_tile(&run->frame, &run->cpu->workspaces[thread], tile, run->tiles[tile]);
}

static void run_wave(PassRun *run) {
    CpuDevice *cpu = run->cpu;
    unsigned threads = pool_thread_count(cpu->jit.pool);
    double started = system_seconds();
    size_t first = run->next_chunk;
    run->bin_bytes = 0;
    for (unsigned i = 0; i < threads; i++)
        arena_reset(cpu->workspaces[i].bins);
    pool_run(cpu->jit.pool, MIN((size_t)threads, run->chunks.count - first), bin_chunks, run);
    run->next_chunk = MIN(run->next_chunk, run->chunks.count);
    run->frame.is_last_wave = run->next_chunk == run->chunks.count;
    list_segments(run, run->chunks.items + first, run->chunks.items + run->next_chunk);
    double binned = system_seconds();
    pool_run(cpu->jit.pool, run->busy_count, draw_tile, run);
    run->frame.is_first_wave = false;
    cpu->device.times.geometry += binned - started;
    cpu->device.times.pixels += system_seconds() - binned;
}

static Surface attach(Frame *frame, DeviceTexture *texture, uint32_t level, uint32_t layer, bool clears) {
    if (!texture) return (Surface){0};
    texture_mark_changed(texture, level);
    Surface surface = texture_surface(texture, level, layer, frame->pass->area);
    frame->width = surface.width;
    frame->height = surface.height;
    frame->samples = surface.samples;
    frame->clears |= clears;
    return surface;
}

static Frame frame_of(const RenderPass *pass) {
    Frame frame = {.pass = pass, .is_first_wave = true};
    frame.depth = attach(&frame, pass->depth.texture, 0, pass->depth.layer, pass->depth.clear);
    for (unsigned i = 0; i < DEVICE_MAX_TARGETS; i++) {
        const ColorAttachment *color = &pass->colors[i];
        frame.colors[i] = attach(&frame, color->texture, color->level, color->layer, color->clear);
    }
    frame.tiles_across = (frame.width + TILE_SIDE - 1) / TILE_SIDE;
    frame.tile_count = frame.tiles_across * ((frame.height + TILE_SIDE - 1) / TILE_SIDE);
    return frame;
}

bool cpu_run_pass(Device *device, const RenderPass *pass, Diags *diags) {
    CpuDevice *cpu = (CpuDevice *)device;
    arena_reset(cpu->pass_arena);
    double started = system_seconds();
    bool compiled = compile_programs(cpu, pass, diags);
    device->times.compile += system_seconds() - started;
    if (!compiled) return false;

    PassRun run = {.cpu = cpu, .arena = cpu->pass_arena, .frame = frame_of(pass)};
    run.tiles = NEW_ARRAY(run.arena, SegmentList, run.frame.tile_count);
    run.busy_tiles = NEW_ARRAY(run.arena, uint32_t, run.frame.tile_count);
    prepare_draws(&run);
    if (run.frame.most_scratch_bytes > MOST_SCRATCH_BYTES) {
        diag_report(diags, DIAG_LIMIT, (Span){0}, "a shader's arrays need more than the limit of %d MiB",
                    MOST_SCRATCH_BYTES >> 20);
        return false;
    }
    for (unsigned i = 0; i < pool_thread_count(cpu->jit.pool); i++) {
        Workspace *workspace = &cpu->workspaces[i];
        arena_reset(workspace->arena);
        *workspace = (Workspace){workspace->arena, workspace->bins,
                                 arena_buffer(workspace->arena, run.frame.most_scratch_bytes, 1),
                                 arena_buffer(workspace->arena, CHUNK_VERTICES, sizeof(Word))};
    }
    while (run.frame.tile_count && !run.frame.is_last_wave && !run.frame.endless_loop)
        run_wave(&run);
    for (unsigned i = 0; i < pool_thread_count(cpu->jit.pool); i++)
        device->times.fragments += cpu->workspaces[i].fragments;
    const IrInst *loop = run.frame.endless_loop;
    if (loop)
        diag_report(diags, DIAG_ENDLESS_LOOP, ir_origin_span(loop->origin),
                    "this loop was stopped after %d turns for one vertex or pixel", LIMIT_LOOP_TURNS);
    return !loop;
}
