// What the two phases of a pass share. First, chunks of triangles are shaded for position and binned to tiles, on any
// thread. Then each tile is drawn by one thread, in the order of the draws, so thread order never reaches the picture.
#pragma once

#include "base/limits.h"
#include "device/cpu/mesh.h"
#include "device/cpu/program.h"
#include "device/cpu/texture.h"

#include <stdatomic.h>

enum {
    TILE_PIXELS = TILE_SIDE * TILE_SIDE,
    SUBPIXEL_BITS = 8,
    SUBPIXELS = 1 << SUBPIXEL_BITS,
    // Pixels from the target's centre. Within it, an edge function changes by less than 2^30 across a tile.
    GUARD_BAND = 16000,
};

typedef struct BoundStage {
    const Word *uniforms;
    const TextureReader **textures;
    KernelBuffer *buffers;
} BoundStage;

// Of the attachments: a bit for each colour that is written, and these.
typedef unsigned Uses;
enum {
    USES_DEPTH = 1 << DEVICE_MAX_TARGETS,
    WRITES_DEPTH = USES_DEPTH << 1,
    USES_STENCIL = USES_DEPTH << 2,
    WRITES_STENCIL = USES_DEPTH << 3
};

typedef struct PreparedDraw {
    const DeviceProgram *program;
    const DeviceMesh *mesh;
    const MeshStream *inputs; // for each of the vertex stage's
    const DrawState *state;
    BoundStage vertex, fragment;
    const BoundStage *whole; // by stage, where the program generates chunks
    enum {
        PATH_DEPTH_ONLY, // nothing to shade
        PATH_DEFERRED,   // it replaces every colour, so only the last triangle at each pixel is shaded
        PATH_ORDERED,    // tested first, then shaded and blended in order
        PATH_LATE,       // the shader has a say in the depth and stencil tests
    } path;
    Compare depth_compare; // with `depth_write` and `uses_stencil`, the state as the attachments leave it
    bool depth_write, uses_stencil;
    bool drops_samples;  // by discarding, by alpha or by SV_Coverage
    bool writes_buffers; // that are bound, so one thread draws it, apart from all other draws
    unsigned targets;    // a bit for each that it writes
    Uses uses;
} PreparedDraw;

// Direct3D turns it off for a shader that gives its own coverage.
static inline bool covers_by_alpha(const PreparedDraw *draw) {
    return draw->state->alpha_to_coverage && draw->program->colors[0][3] != NO_STREAM &&
           draw->program->coverage == NO_STREAM;
}

typedef struct ScreenVertex {
    int32_t x, y; // in subpixels
    float z, inverse_w;
} ScreenVertex;

// A piece of a triangle that crossed a clipping plane, or half of the outline of a line or a point.
typedef struct ClippedTriangle {
    ScreenVertex corners[3];
    float weights[3][2]; // of the whole triangle's second and third vertices, at each corner
    float whole_w[2];    // those vertices' w
    uint16_t whole;
} ClippedTriangle;

// Below CHUNK_TRIANGLES, a triangle of the chunk; from there on, one of the clipped pieces.
typedef uint16_t TriangleNumber;

// Corners of a rectangle of pixels, both inside it.
typedef struct PixelBox {
    int32_t left, top, right, bottom;
} PixelBox;

// The triangles of one chunk that may touch one tile.
typedef struct Segment {
    const struct BinnedChunk *binned;
    TriangleNumber *triangles;
    uint32_t count, tile;
    PixelBox box; // in the target
    float least_z, most_z;
} Segment;

// Those of one tile, in the order of their draws.
typedef struct SegmentList {
    const Segment **items;
    size_t count;
} SegmentList;

typedef struct BinnedChunk {
    const PreparedDraw *draw;
    const Chunk *chunk;
    uint32_t instance;
    ScreenVertex *vertices;
    const ClippedTriangle *clipped;
    Segment *segments;
    uint32_t segment_count;
    uint32_t made_triangles; // these two count toward the pass's limits
    uint64_t boxed_pixels;
    bool is_oversized;        // it generates more than one thread's share of the bins
    struct BinnedChunk *next; // the chunks that were generated from it follow it
    const Word *link_rows;    // of a generated chunk: the links of each vertex
} BinnedChunk;

// The limit that a pass was stopped at.
typedef enum Excess {
    EXCESS_NONE,
    EXCESS_LOOP_TURNS,
    EXCESS_SPARE_TURNS,
    EXCESS_MADE_TRIANGLES,
    EXCESS_BOXED_PIXELS,
} Excess;

#define MOST_BOXED_PIXELS ((uint64_t)LIMIT_BOXED_MEGAPIXELS << 20)

typedef struct Frame {
    const RenderPass *pass;
    // All of the pass's area, from whose corner pixels and tiles are counted.
    Surface colors[DEVICE_MAX_TARGETS], depth;
    uint32_t width, height, samples, tiles_across, tile_count;
    size_t most_vertex_reads, most_links, most_outputs, most_scratch_bytes; // over its programs
    Uses uses;                                                              // by any draw
    bool clears_colors;
    Contents *depth_contents; // may be NULL
    // When the bins fill, the tiles are drawn and binning starts again, so a pass may take several waves.
    bool is_first_wave, is_last_wave;
    _Atomic int64_t spare_turns; // what is left of LIMIT_SPARE_MEGATURNS
    _Atomic Excess excess;       // once there is one, no more is shaded
    Span culprit;
} Frame;

// Any thread may call it, and the first is heard.
void frame_stop(Frame *frame, Excess excess, Span culprit);
// Once all threads are done. False, with a diagnostic, if the frame was stopped.
bool frame_check(const Frame *frame, Diags *diags);

static inline Contents *tile_contents(const Frame *frame, uint32_t column, uint32_t row) {
    return frame->depth_contents ? frame->depth_contents + row * tiles_along(frame->pass->depth.texture->width) + column
                                 : NULL;
}

static inline Contents contents_of_clear(const DepthAttachment *depth) {
    return ((Word){.f = depth->clear_depth}.u ? HOLDS_DEPTH : 0) | (depth->clear_stencil ? HOLDS_STENCIL : 0);
}

// What this wave must write all over one tile of the depth texture.
static inline Contents contents_to_clear(const Frame *frame, uint32_t column, uint32_t row) {
    const DepthAttachment *depth = &frame->pass->depth;
    if (!depth->texture || !depth->clear || !frame->is_first_wave) return 0;
    const Contents *contents = tile_contents(frame, column, row);
    return contents ? *contents | contents_of_clear(depth) : HOLDS_ANYTHING;
}

// One thread's memory.
typedef struct Workspace {
    Arena *arena;      // for the pass
    Arena *bins;       // for the wave
    Arena *generating; // for one call of generate_chunks
    void *kernel_scratch;
    Word *instance_ids; // room for a chunk
    struct Binner *binner;
    struct Tile *tile;
    uint64_t fragments; // as PassCost counts them
} Workspace;

// One of the vertex stage's inputs, for all of a chunk's vertices.
static inline const Word *vertex_input(const Workspace *workspace, const BinnedChunk *binned, StreamNumber number) {
    MeshStream stream = binned->draw->inputs[number];
    if (stream.words) return stream.words + (stream.is_constant ? 0 : binned->chunk->first_vertex);
    for (uint32_t i = 0; i < MIN(binned->chunk->vertex_count + KERNEL_MOST_LANES, (uint32_t)CHUNK_VERTICES); i++)
        workspace->instance_ids[i].u = binned->instance;
    return workspace->instance_ids;
}

// Stops the frame if the kernel loops for too long. Its outputs are then unknown.
void run_kernel(Frame *frame, const Workspace *workspace, const Kernel *kernel, const BoundStage *bound,
                const Word *const *inputs, Word *const *outputs, uint32_t lanes);

// Writes row `y` of `to`.
typedef void RowTransfer(const Surface *to, const Surface *from, uint32_t y);

// The code under lanes/ is compiled once for each width of vector, and gives the same pixels at all of them.
typedef struct VectorRoutines {
    KernelTarget target;
    // Fills in `binned` from its `draw` and `chunk`, and returns the bytes that it took from the bins. `shaded` is
    // NULL, or for a generated chunk the outputs of its vertices.
    size_t (*bin_chunk)(Frame *frame, Workspace *workspace, BinnedChunk *binned, Word *const *shaded);
    void (*draw_tile)(Frame *frame, Workspace *workspace, uint32_t tile, SegmentList segments);
    void (*choose_reader)(BoundTexture *bound);
    RowTransfer *resolve_row; // the mean of the samples, in any colour format
    RowTransfer *shrink_row;  // by bilinear filtering
} VectorRoutines;

extern const VectorRoutines vector_routines_4, vector_routines_8, vector_routines_16;
