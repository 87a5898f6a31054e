// Runs a pass: compiles what it lacks, and then bins and draws in waves.
#include "base/system.h"
#include "device/cpu/cpu.h"
#include "device/cpu/generate.h"
#include "device/cpu/prepare.h"
#include "device/stages.h"

enum { MOST_BIN_BYTES = 48 << 20, MOST_GENERATED_BYTES = 24 << 20 };

typedef struct PassRun {
    CpuDevice *cpu;
    Arena *arena;
    Frame frame;
    LIST(BinnedChunk) chunks;
    atomic_size_t next_chunk, bin_bytes;
    size_t end_of_shared;                  // the next chunk that one thread must bin alone
    LIST(const BinnedChunk *) ready;       // in order, for this wave
    uint64_t made_triangles, boxed_pixels; // of all waves
    bool draws_alone;
    double pixel_seconds;
    SegmentList *tiles;
    uint32_t *busy_tiles, busy_count; // those that this wave draws in or clears
} PassRun;

static bool compile_programs(CpuDevice *cpu, const RenderPass *pass, Diags *diags) {
    LIST(JitRequest) requests = {0};
    Map requested = {0};
    for (size_t i = 0; i < pass->draw_count; i++) {
        DeviceProgram *program = pass->draws[i].program;
        for (size_t k = 0; k < PROGRAM_KERNELS; k++) {
            Kernel *kernel = program_kernel(program, k);
            if (!kernel->program || kernel->run) continue;
            void **seen = map_slot(cpu->pass_arena, &requested, (Str){(const char *)&kernel->program, sizeof(void *)});
            if (!*seen) PUSH(cpu->pass_arena, requests, (JitRequest){kernel, program->arena});
            *seen = kernel;
        }
    }
    return !requests.count || jit_compile(&cpu->jit, cpu->pass_arena, requests.items, requests.count, diags);
}

static void blame_geometry(PassRun *run, Excess excess, const DeviceProgram *program) {
    frame_stop(&run->frame, excess, stage_span(program->stages[program->last_before_pixels]));
}

static void list_chunks(PassRun *run, const PreparedDraw *prepared) {
    const RenderPass *pass = run->frame.pass;
    uint64_t sources = 0;
    RESERVE(run->arena, run->chunks, pass->draw_count + 1);
    for (size_t i = 0; i < pass->draw_count; i++) {
        sources += (uint64_t)count_sources(&pass->draws[i]) * MAX(pass->draws[i].instances, 1u);
        if (sources > LIMIT_MADE_TRIANGLES) {
            blame_geometry(run, EXCESS_MADE_TRIANGLES, pass->draws[i].program);
            return;
        }
        size_t count;
        const Chunk *chunks = plan_generation(run->arena, &pass->draws[i], &count);
        for (uint32_t instance = 0; instance < MAX(pass->draws[i].instances, 1u); instance++)
            for (size_t k = 0; k < count; k++)
                PUSH(run->arena, run->chunks, (BinnedChunk){&prepared[i], &chunks[k], instance});
    }
}

// Drawing what is in the bins

static void list_segments(PassRun *run) {
    SegmentList *tiles = memset(run->tiles, 0, run->frame.tile_count * sizeof *run->tiles);
    const BinnedChunk *const *ready = run->ready.items;
    for (size_t k = 0; k < run->ready.count; k++)
        for (uint32_t i = 0; i < ready[k]->segment_count; i++)
            tiles[ready[k]->segments[i].tile].count++;
    const Frame *frame = &run->frame;
    bool clears = frame->clears_colors && frame->is_first_wave;
    run->busy_count = 0;
    for (uint32_t tile = 0; tile < run->frame.tile_count; tile++) {
        if (!tiles[tile].count && !clears &&
            !contents_to_clear(frame, tile % frame->tiles_across, tile / frame->tiles_across))
            continue;
        run->busy_tiles[run->busy_count++] = tile;
        tiles[tile] = (SegmentList){arena_buffer(run->cpu->workspaces[0].bins, tiles[tile].count, sizeof(Segment *))};
    }
    for (size_t k = 0; k < run->ready.count; k++) {
        const BinnedChunk *binned = ready[k];
        for (uint32_t i = 0; i < binned->segment_count; i++) {
            SegmentList *list = &tiles[binned->segments[i].tile];
            list->items[list->count++] = &binned->segments[i];
        }
    }
}

static void draw_tile(void *data, size_t index, unsigned thread) {
    PassRun *run = data;
    uint32_t tile = run->busy_tiles[index];
    Area only = run->cpu->only_pixel;
    if (run->frame.excess) return;
    if (only.width && tile != only.y / TILE_SIDE * run->frame.tiles_across + only.x / TILE_SIDE) return;
    run->cpu->routines->draw_tile(&run->frame, &run->cpu->workspaces[thread], tile, run->tiles[tile]);
}

static void empty_bins(PassRun *run) {
    run->bin_bytes = run->ready.count = 0;
    for (unsigned i = 0; i < pool_thread_count(run->cpu->pool); i++)
        arena_reset(run->cpu->workspaces[i].bins);
}

static void draw_wave(PassRun *run) {
    list_segments(run);
    double started = system_seconds();
    if (run->draws_alone)
        for (uint32_t i = 0; i < run->busy_count; i++)
            draw_tile(run, i, 0);
    else
        pool_run(run->cpu->pool, run->busy_count, draw_tile, run);
    run->pixel_seconds += system_seconds() - started;
    run->frame.is_first_wave = false;
    empty_bins(run);
}

// Filling the bins

// Chunks come here once each and in order, however many threads binned them.
static void add_to_wave(PassRun *run, const BinnedChunk *binned) {
    PUSH(run->arena, run->ready, binned);
    run->made_triangles += binned->made_triangles;
    run->boxed_pixels += binned->boxed_pixels;
    if (run->made_triangles > LIMIT_MADE_TRIANGLES) blame_geometry(run, EXCESS_MADE_TRIANGLES, binned->draw->program);
    if (run->boxed_pixels > MOST_BOXED_PIXELS) blame_geometry(run, EXCESS_BOXED_PIXELS, binned->draw->program);
}

// Hands `source`, or each chunk that is generated from it, to `take`.
static void bin_source(PassRun *run, unsigned thread, BinnedChunk *source, ChunkTaker *take, void *data) {
    Generation generation = {run->cpu->routines, &run->frame, &run->cpu->workspaces[thread], take, data};
    if (generates_chunks(source->draw->program))
        generate_chunks(&generation, source);
    else
        take(data, source, generation.routines->bin_chunk(&run->frame, generation.workspace, source, NULL));
}

typedef struct Chain {
    BinnedChunk *last;
    size_t bytes;
} Chain;

static bool add_to_chain(void *data, BinnedChunk *made, size_t bytes) {
    Chain *chain = data;
    if (made != chain->last) chain->last->next = made;
    chain->last = made;
    return (chain->bytes += bytes) <= MOST_GENERATED_BYTES;
}

// Chunks are claimed in order, so those binned when the bins fill are the first of those that were left.
static void bin_shared_chunks(void *data, size_t index, unsigned thread) {
    (void)index;
    PassRun *run = data;
    while (run->bin_bytes < MOST_BIN_BYTES && !run->frame.excess) {
        size_t chunk = atomic_fetch_add(&run->next_chunk, 1);
        if (chunk >= run->end_of_shared) return;
        BinnedChunk *source = &run->chunks.items[chunk];
        Chain chain = {source};
        source->next = NULL;
        bin_source(run, thread, source, add_to_chain, &chain);
        source->is_oversized = source->next && chain.bytes > MOST_GENERATED_BYTES;
        run->bin_bytes += source->is_oversized ? MOST_BIN_BYTES : chain.bytes;
    }
}

static bool is_binned_alone(const BinnedChunk *source) {
    return source->is_oversized || source->draw->writes_buffers;
}

// What was binned from an oversized chunk on is thrown away, and binned again in a later wave.
static void bin_together(PassRun *run) {
    size_t first = run->next_chunk, threads = pool_thread_count(run->cpu->pool);
    run->end_of_shared = MAX(run->end_of_shared, first);
    while (run->end_of_shared < run->chunks.count && !run->chunks.items[run->end_of_shared].draw->writes_buffers)
        run->end_of_shared++;
    pool_run(run->cpu->pool, MIN(threads, run->end_of_shared - first), bin_shared_chunks, run);
    size_t end = MIN(run->next_chunk, run->end_of_shared);
    for (; first < end && !run->chunks.items[first].is_oversized; first++)
        for (const BinnedChunk *binned = &run->chunks.items[first]; binned; binned = binned->next)
            add_to_wave(run, binned);
    run->next_chunk = first;
}

static bool draw_when_full(void *data, BinnedChunk *made, size_t bytes) {
    PassRun *run = data;
    add_to_wave(run, made);
    run->bin_bytes += bytes;
    if (run->bin_bytes >= MOST_BIN_BYTES) draw_wave(run);
    return !run->frame.excess;
}

// On one thread, the bins can be drawn in the middle of a chunk, and buffers are written in one order.
static void bin_alone(PassRun *run) {
    const PreparedDraw *draw = run->chunks.items[run->next_chunk].draw;
    run->draws_alone = draw->writes_buffers;
    while (run->next_chunk < run->chunks.count && !run->frame.excess) {
        BinnedChunk *source = &run->chunks.items[run->next_chunk];
        if (source->draw != draw || !is_binned_alone(source)) return;
        bin_source(run, 0, source, draw_when_full, run);
        run->next_chunk++;
    }
}

static void run_waves(PassRun *run) {
    empty_bins(run);
    while (run->frame.tile_count && !run->frame.is_last_wave && !run->frame.excess) {
        run->draws_alone = false;
        if (run->chunks.count && is_binned_alone(&run->chunks.items[run->next_chunk]))
            bin_alone(run);
        else
            bin_together(run);
        run->frame.is_last_wave = run->next_chunk == run->chunks.count;
        draw_wave(run);
    }
}

static Surface attach(Frame *frame, DeviceTexture *texture, uint32_t level, uint32_t layer) {
    if (!texture) return (Surface){0};
    texture_mark_changed(texture, level);
    Surface surface = texture_surface(texture, level, layer, frame->pass->area);
    frame->width = surface.width;
    frame->height = surface.height;
    frame->samples = surface.samples;
    return surface;
}

static Frame frame_of(const RenderPass *pass) {
    Frame frame = {.pass = pass, .is_first_wave = true, .spare_turns = (int64_t)LIMIT_SPARE_MEGATURNS << 20};
    frame.depth = attach(&frame, pass->depth.texture, 0, pass->depth.layer);
    if (pass->depth.texture)
        frame.depth_contents = texture_contents(pass->depth.texture, pass->depth.layer, pass->area);
    for (unsigned i = 0; i < DEVICE_MAX_TARGETS; i++) {
        const ColorAttachment *color = &pass->colors[i];
        frame.colors[i] = attach(&frame, color->texture, color->level, color->layer);
        frame.clears_colors |= color->texture && color->clear;
    }
    frame.tiles_across = tiles_along(frame.width);
    frame.tile_count = frame.tiles_across * tiles_along(frame.height);
    return frame;
}

static void reset_workspaces(CpuDevice *cpu, size_t scratch_bytes) {
    for (unsigned i = 0; i < pool_thread_count(cpu->pool); i++) {
        Workspace *workspace = &cpu->workspaces[i];
        arena_reset(workspace->arena);
        *workspace = (Workspace){workspace->arena, workspace->bins, workspace->generating,
                                 arena_buffer(workspace->arena, scratch_bytes, 1),
                                 arena_buffer(workspace->arena, CHUNK_VERTICES, sizeof(Word))};
    }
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
    started = system_seconds();
    list_chunks(&run, prepare_draws(run.arena, cpu->routines, &run.frame));
    reset_workspaces(cpu, run.frame.most_scratch_bytes);
    run_waves(&run);
    device->times.pixels += run.pixel_seconds;
    double seconds = system_seconds() - started;
    device->times.geometry += seconds - run.pixel_seconds;
    PassCost *cost = &device->times.accounts[pass->account];
    cost->seconds += seconds;
    for (unsigned i = 0; i < pool_thread_count(cpu->pool); i++)
        cost->fragments += cpu->workspaces[i].fragments;
    return frame_check(&run.frame, diags);
}
