// A lane is one run of a stage: a vertex, a control point, a point of a domain, or an instance of a geometry stage.
// Each stage gathers its inputs from the streams of the one before, and passes its work on whenever a chunk is full, so
// memory does not grow with how much the stages multiply.
#include "device/cpu/generate.h"

#include "device/cpu/lower.h"
#include "device/cpu/tessellate.h"

// With at most 32 control points or 6 vertices to each, their vertices fit in a chunk.
enum { PATCHES_AT_ONCE = 16, PRIMITIVES_AT_ONCE = 128, MOST_GEOMETRY_INPUTS = 6 };

typedef struct Invocation {
    uint32_t first_vertex; // in the source's streams, or in its `corners`
    uint32_t primitive, number;
    DomainPoint point;
} Invocation;

// What a stage reads its vertices from.
typedef struct VertexSource {
    const MeshStream *mesh;  // for the vertex stage
    Word *const *streams;    // for any other
    const uint16_t *corners; // NULL where a primitive's vertices follow one another
} VertexSource;

// A stage with room for its streams.
typedef struct Runner {
    const WholeStage *whole;
    const BoundStage *bound;
    Word *fed;           // BATCH_LANES for each feed
    const Word **inputs; // which point there
    Word **outputs;
} Runner;

// A chunk that is being filled.
typedef struct Faces {
    uint16_t indices[CHUNK_TRIANGLES][3];
    uint32_t primitives[CHUNK_TRIANGLES];
    uint32_t count, vertex_count, corners;
} Faces;

typedef struct Generator {
    Generation generation;
    const BinnedChunk *source;
    const DeviceProgram *program;
    Arena *arena;
    bool is_stopped;
    uint32_t idle_runs; // of the geometry stage, that made no face, since the last chunk
    Runner runners[IR_STAGE_FRAGMENT];
    Invocation invocations[CHUNK_VERTICES]; // of the vertex, hull or domain stage, whichever is next to run
    Faces tessellated, emitted;
    Word **emitted_streams;
} Generator;

// Running a stage

static Word **allocate_streams(Arena *arena, const WholeStage *whole, size_t length) {
    Word **streams = NEW_ARRAY(arena, Word *, row_count_stream(whole->kernel.program) + 1);
    for (size_t i = 0; i < whole->outputs.count; i++)
        streams[whole->outputs.items[i]] = arena_buffer(arena, length, sizeof(Word));
    return streams;
}

static Runner create_runner(Arena *arena, const WholeStage *whole, const BoundStage *bound) {
    const IrProgram *stage = whole->kernel.program;
    size_t length =
        stage->stage == IR_STAGE_GEOMETRY ? (stage->layout.output_vertices + 1) * KERNEL_MOST_LANES : CHUNK_VERTICES;
    Runner runner = {whole, bound, arena_buffer(arena, whole->feeds.count, sizeof(Stream)),
                     NEW_ARRAY(arena, const Word *, whole->feeds.count ? LAST(whole->feeds).stream + 1 : 1),
                     allocate_streams(arena, whole, length)};
    for (size_t i = 0; i < whole->feeds.count; i++)
        runner.inputs[whole->feeds.items[i].stream] = runner.fed + i * BATCH_LANES;
    return runner;
}

static void feed_vertices(const Feed *feed, VertexSource source, const Invocation *invocations, uint32_t count,
                          Word *to) {
    MeshStream from = source.streams ? (MeshStream){source.streams[feed->source]} : source.mesh[feed->source];
    uint32_t vertex = feed->vertex;
    if (from.is_constant)
        for (uint32_t lane = 0; lane < count; lane++)
            to[lane] = from.words[0];
    else if (source.corners)
        for (uint32_t lane = 0; lane < count; lane++)
            to[lane] = from.words[source.corners[invocations[lane].first_vertex + vertex]];
    else
        for (uint32_t lane = 0; lane < count; lane++)
            to[lane] = from.words[invocations[lane].first_vertex + vertex];
}

static Word fed_value(const Generator *generator, const Feed *feed, const Invocation *invocation) {
    switch (feed->kind) {
    case FEED_INSTANCE: return (Word){generator->source->instance};
    case FEED_PRIMITIVE: return (Word){invocation->primitive};
    case FEED_INVOCATION: return (Word){invocation->number};
    case FEED_LIVENESS: return (Word){1};
    case FEED_U: return (Word){.f = invocation->point.u};
    case FEED_V: return (Word){.f = invocation->point.v};
    case FEED_W: return (Word){.f = 1 - invocation->point.u - invocation->point.v};
    default: return (Word){0};
    }
}

// The lanes that pad a vector repeat the last, so that they loop no longer than it does, but are not live.
static void feed_batch(const Generator *generator, const Runner *runner, VertexSource source,
                       const Invocation *invocations, uint32_t count) {
    for (size_t i = 0; i < runner->whole->feeds.count; i++) {
        const Feed *feed = &runner->whole->feeds.items[i];
        Word *to = runner->fed + i * BATCH_LANES;
        if (feed->kind == FEED_VERTEX) feed_vertices(feed, source, invocations, count, to);
        for (uint32_t lane = 0; lane < count && feed->kind != FEED_VERTEX; lane++)
            to[lane] = fed_value(generator, feed, &invocations[lane]);
        for (uint32_t lane = count; lane & (runner->whole->kernel.width - 1); lane++)
            to[lane] = feed->kind == FEED_LIVENESS ? (Word){0} : to[count - 1];
    }
}

static Word *const *run_stage(Generator *generator, IrStage stage, VertexSource source, const Invocation *invocations,
                              uint32_t count) {
    const Runner *runner = &generator->runners[stage];
    const WholeStage *whole = runner->whole;
    Word *outputs[MOST_STREAMS + 1];
    for (uint32_t first = 0; first < count; first += BATCH_LANES) {
        uint32_t lanes = MIN(count - first, (uint32_t)BATCH_LANES);
        feed_batch(generator, runner, source, invocations + first, lanes);
        for (size_t i = 0; i < whole->outputs.count; i++)
            outputs[whole->outputs.items[i]] = runner->outputs[whole->outputs.items[i]] + first;
        run_kernel(generator->generation.frame, generator->generation.workspace, &whole->kernel, runner->bound,
                   runner->inputs, outputs, lanes);
    }
    generator->is_stopped |= generator->generation.frame->excess != EXCESS_NONE;
    return runner->outputs;
}

// Binning what was made

static const Word *keep_links(Arena *bins, const DeviceProgram *program, Word *const *streams, uint32_t vertex_count) {
    size_t row_words = link_row_words(program);
    Word *rows = arena_buffer(bins, vertex_count * row_words, sizeof *rows);
    for (size_t link = 0; link < row_words; link++) {
        const Word *from =
            link < program->links.count ? streams[program->links.items[link].vertex_output] : stream_of_zeros;
        for (uint32_t vertex = 0; vertex < vertex_count; vertex++)
            rows[vertex * row_words + link] = from[vertex];
    }
    return rows;
}

// Only a chunk that reaches some tile is copied to the bins.
static void bin_made_chunk(Generator *generator, Chunk chunk, Word *const *streams) {
    uint32_t idle_runs = generator->idle_runs;
    if (generator->is_stopped || (!chunk.triangle_count && !idle_runs)) return;
    generator->idle_runs = 0;
    const Generation *generation = &generator->generation;
    Arena *bins = generation->workspace->bins;
    BinnedChunk *made = NEW(bins, BinnedChunk);
    Chunk *kept = arena_copy(bins, &chunk, 1, sizeof chunk);
    *made = (BinnedChunk){generator->source->draw, kept, .made_triangles = chunk.triangle_count + idle_runs};
    // Limits are checked when the bins fill, so idle runs must fill them too.
    size_t bytes = idle_runs + generation->routines->bin_chunk(generation->frame, generation->workspace, made, streams);
    if (made->segment_count) {
        kept->indices = arena_copy(bins, chunk.indices, chunk.triangle_count, sizeof(uint16_t[3]));
        if (chunk.primitives)
            kept->primitives = arena_copy(bins, chunk.primitives, chunk.triangle_count, sizeof *chunk.primitives);
        made->link_rows = keep_links(bins, generator->program, streams, chunk.vertex_count);
        bytes += chunk.triangle_count * (sizeof(uint16_t[3]) + sizeof *chunk.primitives) +
                 chunk.vertex_count * link_row_words(generator->program) * sizeof(Word);
    }
    generator->is_stopped = !generation->take(generation->data, made, bytes + sizeof *made + sizeof chunk);
}

static void bin_faces(Generator *generator, Faces *faces, Word *const *streams) {
    Chunk chunk = {.triangle_count = faces->count,
                   .vertex_count = faces->vertex_count,
                   .indices = faces->indices[0],
                   .corners = faces->corners,
                   .primitives = faces->primitives};
    bin_made_chunk(generator, chunk, streams);
    faces->count = faces->vertex_count = 0;
}

static void begin_faces(Faces *faces, IrPrimitive kind) {
    faces->count = faces->vertex_count = 0;
    faces->corners = kind == IR_POINTS ? 1 : kind == IR_LINES ? 2 : 3;
}

static void add_face(Faces *faces, const uint16_t corners[3], uint32_t primitive) {
    memcpy(faces->indices[faces->count], corners, sizeof faces->indices[0]);
    faces->primitives[faces->count++] = primitive;
}

// The geometry stage

// Every other triangle of a strip is turned over, and keeps its first vertex, which gives the flat values.
static void join_strips(Generator *generator, Word *const *rows, uint32_t lane, uint32_t count, uint32_t primitive) {
    Faces *faces = &generator->emitted;
    const Word *starts = rows[strip_start_stream(generator->program->stages[IR_STAGE_GEOMETRY])];
    for (uint32_t row = 0, length = 0; row < count; row++) {
        length = starts[row * KERNEL_MOST_LANES + lane].u ? 1 : length + 1;
        if (length < faces->corners) continue;
        uint16_t last = faces->vertex_count + row, first = last + 1 - faces->corners;
        uint16_t corners[3] = {first, last, last};
        if (faces->corners == 3) corners[length % 2 ? 1 : 2] = first + 1;
        add_face(faces, corners, primitive);
    }
    faces->vertex_count += count;
}

static void collect_emitted(Generator *generator, Word *const *rows, uint32_t lane, uint32_t primitive) {
    const WholeStage *whole = &generator->program->whole[IR_STAGE_GEOMETRY];
    Faces *faces = &generator->emitted;
    uint32_t count = rows[row_count_stream(whole->kernel.program)][lane].u;
    if (count < faces->corners) {
        generator->idle_runs++;
        return;
    }
    if (faces->vertex_count + count > CHUNK_VERTICES) bin_faces(generator, faces, generator->emitted_streams);
    for (size_t i = 0; whole->outputs.items[i] < strip_start_stream(whole->kernel.program); i++) {
        const Word *from = rows[whole->outputs.items[i]] + lane;
        Word *to = generator->emitted_streams[whole->outputs.items[i]] + faces->vertex_count;
        for (uint32_t row = 0; row < count; row++)
            to[row] = from[row * KERNEL_MOST_LANES];
    }
    join_strips(generator, rows, lane, count, primitive);
}

// What the stage leaves unwritten in a vertex is zero.
static void clear_rows(const Runner *runner, uint32_t count) {
    for (size_t i = 0; i < runner->whole->outputs.count; i++)
        memset(runner->outputs[runner->whole->outputs.items[i]], 0, count * sizeof(Word[KERNEL_MOST_LANES]));
}

// Each of `count` primitives has `input_vertices` of the source's in a row.
static void run_geometry(Generator *generator, VertexSource source, const uint32_t *primitives, uint32_t count) {
    const IrProgram *stage = generator->program->stages[IR_STAGE_GEOMETRY];
    uint32_t instances = MAX(stage->layout.instances, 1u);
    for (uint32_t first = 0; first < count * instances && !generator->is_stopped; first += KERNEL_MOST_LANES) {
        uint32_t lanes = MIN(count * instances - first, (uint32_t)KERNEL_MOST_LANES), most_rows = 0;
        Invocation invocations[KERNEL_MOST_LANES];
        for (uint32_t lane = 0; lane < lanes; lane++) {
            uint32_t which = (first + lane) / instances;
            invocations[lane] =
                (Invocation){which * stage->layout.input_vertices, primitives[which], (first + lane) % instances};
        }
        Word *const *rows = run_stage(generator, IR_STAGE_GEOMETRY, source, invocations, lanes);
        for (uint32_t lane = 0; lane < lanes && !generator->is_stopped; lane++) {
            collect_emitted(generator, rows, lane, invocations[lane].primitive);
            most_rows = MAX(most_rows, rows[row_count_stream(stage)][lane].u);
        }
        clear_rows(&generator->runners[IR_STAGE_GEOMETRY], most_rows + 1);
    }
}

// Tessellation

static void run_domain(Generator *generator) {
    Faces *faces = &generator->tessellated;
    Word *const *streams =
        run_stage(generator, IR_STAGE_DOMAIN, (VertexSource){.streams = generator->runners[IR_STAGE_HULL].outputs},
                  generator->invocations, faces->vertex_count);
    const IrProgram *geometry = generator->program->stages[IR_STAGE_GEOMETRY];
    if (!geometry) {
        bin_faces(generator, faces, streams);
        return;
    }
    uint16_t corners[CHUNK_TRIANGLES * MOST_GEOMETRY_INPUTS], *next = corners;
    for (uint32_t face = 0; face < faces->count; face++)
        for (uint32_t i = 0; i < geometry->layout.input_vertices; i++)
            *next++ = faces->indices[face][MIN(i, 2u)];
    run_geometry(generator, (VertexSource){.streams = streams, .corners = corners}, faces->primitives, faces->count);
    faces->count = faces->vertex_count = 0;
}

// A point is shaded once for each chunk that has it.
static void queue_patch(Generator *generator, const Tessellation *tessellation, Invocation patch) {
    Faces *faces = &generator->tessellated;
    uint16_t lane_of_point[MOST_PATCH_POINTS]; // plus one
    for (uint32_t face = 0; face < tessellation->face_count && !generator->is_stopped; face++) {
        bool is_full = faces->count == CHUNK_TRIANGLES || faces->vertex_count + 3 > CHUNK_VERTICES;
        if (is_full) run_domain(generator);
        if (is_full || !face) memset(lane_of_point, 0, tessellation->point_count * sizeof *lane_of_point);
        uint16_t corners[3];
        for (int i = 0; i < 3; i++) {
            uint16_t point = tessellation->faces[face][i];
            if (!lane_of_point[point]) {
                patch.point = tessellation->points[point];
                generator->invocations[faces->vertex_count++] = patch;
                lane_of_point[point] = faces->vertex_count;
            }
            corners[i] = lane_of_point[point] - 1;
        }
        add_face(faces, corners, patch.primitive);
    }
}

static PatchFactors factors_of(const DeviceProgram *program, Word *const *streams, uint32_t lane) {
    PatchFactors factors = {0};
    for (size_t i = 0; i < COUNT_OF(factors.edges); i++)
        if (program->edge_factors[i] != NO_STREAM) factors.edges[i] = streams[program->edge_factors[i]][lane].f;
    for (size_t i = 0; i < COUNT_OF(factors.insides); i++)
        if (program->inside_factors[i] != NO_STREAM) factors.insides[i] = streams[program->inside_factors[i]][lane].f;
    return factors;
}

static uint32_t patch_size(const DeviceProgram *program) {
    return MAX(program->stages[IR_STAGE_HULL]->layout.input_vertices, 1u);
}

static void run_patches(Generator *generator, Word *const *vertices) {
    const IrLayout *layout = &generator->program->stages[IR_STAGE_HULL]->layout;
    const Chunk *patches = generator->source->chunk;
    uint32_t points = MAX(layout->output_vertices, 1u), lanes = patches->triangle_count * points;
    for (uint32_t lane = 0; lane < lanes; lane++)
        generator->invocations[lane] = (Invocation){lane / points * patch_size(generator->program),
                                                    patches->first_triangle + lane / points, lane % points};
    Word *const *streams =
        run_stage(generator, IR_STAGE_HULL, (VertexSource){.streams = vertices}, generator->invocations, lanes);

    Tessellation *tessellation = arena_buffer(generator->arena, 1, sizeof *tessellation);
    begin_faces(&generator->tessellated, layout->output);
    for (uint32_t patch = 0; patch < patches->triangle_count && !generator->is_stopped; patch++) {
        PatchFactors factors = factors_of(generator->program, streams, patch * points);
        tessellate(layout, &factors, tessellation);
        queue_patch(generator, tessellation, (Invocation){patch * points, patches->first_triangle + patch});
    }
    run_domain(generator);
}

// The vertex stage

// Before a hull or geometry stage, each primitive has lanes of its own for its vertices.
static Word *const *run_vertices(Generator *generator) {
    const DeviceProgram *program = generator->program;
    const IrProgram *hull = program->stages[IR_STAGE_HULL], *geometry = program->stages[IR_STAGE_GEOMETRY];
    const Chunk *chunk = generator->source->chunk;
    const PreparedDraw *draw = generator->source->draw;
    uint32_t size = hull ? patch_size(program) : geometry ? geometry->layout.input_vertices : 0;
    uint32_t lanes = size ? chunk->triangle_count * size : chunk->vertex_count;
    for (uint32_t lane = 0; lane < lanes; lane++)
        generator->invocations[lane] = (Invocation){
            hull   ? mesh_place_of_index(draw->mesh, chunk->first_triangle * size + lane)
            : size ? mesh_place_of_corner(draw->mesh, chunk->first_triangle + lane / size, MIN(lane % size, 2u))
                   : chunk->first_vertex + lane};
    return run_stage(generator, IR_STAGE_VERTEX, (VertexSource){draw->inputs}, generator->invocations, lanes);
}

static Generator *create_generator(const Generation *generation, const BinnedChunk *source) {
    Arena *arena = generation->workspace->generating;
    arena_reset(arena);
    Generator *generator = arena_buffer(arena, 1, sizeof *generator);
    const DeviceProgram *program = generator->program = source->draw->program;
    generator->generation = *generation;
    generator->source = source;
    generator->arena = arena;
    generator->is_stopped = false;
    generator->idle_runs = 0;
    for (IrStage stage = 0; stage < IR_STAGE_FRAGMENT; stage++)
        if (program->stages[stage])
            generator->runners[stage] = create_runner(arena, &program->whole[stage], &source->draw->whole[stage]);
    const IrProgram *geometry = program->stages[IR_STAGE_GEOMETRY];
    if (!geometry) return generator;
    clear_rows(&generator->runners[IR_STAGE_GEOMETRY], geometry->layout.output_vertices);
    generator->emitted_streams = allocate_streams(arena, &program->whole[IR_STAGE_GEOMETRY], CHUNK_VERTICES);
    begin_faces(&generator->emitted, geometry->layout.output);
    return generator;
}

void generate_chunks(const Generation *generation, const BinnedChunk *source) {
    Generator *generator = create_generator(generation, source);
    const IrProgram *const *stages = generator->program->stages;
    Word *const *vertices = run_vertices(generator);
    if (stages[IR_STAGE_HULL]) {
        run_patches(generator, vertices);
    } else if (stages[IR_STAGE_GEOMETRY]) {
        uint32_t primitives[PRIMITIVES_AT_ONCE];
        for (uint32_t i = 0; i < PRIMITIVES_AT_ONCE; i++)
            primitives[i] = source->chunk->first_triangle + i;
        run_geometry(generator, (VertexSource){.streams = vertices}, primitives, source->chunk->triangle_count);
    } else {
        bin_made_chunk(generator, *source->chunk, vertices);
    }
    if (stages[IR_STAGE_GEOMETRY]) bin_faces(generator, &generator->emitted, generator->emitted_streams);
}

uint32_t count_sources(const Draw *draw) {
    if (draw->program->last_before_pixels == IR_STAGE_VERTEX) return 0;
    bool has_patches = draw->program->stages[IR_STAGE_HULL];
    return has_patches ? draw->mesh->index_count / patch_size(draw->program) : draw->mesh->triangle_count;
}

Chunk *plan_generation(Arena *arena, const Draw *draw, size_t *count) {
    const DeviceMesh *mesh = draw->mesh;
    *count = mesh->chunks.count;
    if (draw->program->last_before_pixels == IR_STAGE_VERTEX) return mesh->chunks.items;
    uint32_t total = count_sources(draw);
    uint32_t at_once = draw->program->stages[IR_STAGE_HULL] ? PATCHES_AT_ONCE : PRIMITIVES_AT_ONCE;
    *count = (total + at_once - 1) / at_once;
    Chunk *chunks = NEW_ARRAY(arena, Chunk, *count);
    for (uint32_t i = 0; i < *count; i++)
        chunks[i] = (Chunk){i * at_once, MIN(at_once, total - i * at_once)};
    return chunks;
}
