// One tile while it is being drawn. Its pixels lie in blocks of one vector each, row after row of blocks; a block is
// whole quads, so any quad is four words in a row and quads from anywhere can be packed into one vector.
#pragma once

#include "device/cpu/lanes/color.h"
#include "device/cpu/lanes/triangle.h"

enum {
    BLOCK_WIDTH = LANES == 4 ? 2 : 4,
    BLOCK_HEIGHT = LANES / BLOCK_WIDTH,
    BLOCKS_ACROSS = TILE_SIDE / BLOCK_WIDTH,
    PLANE_WORDS = TILE_PIXELS + 16, // a line more, or one pixel's planes would all share a set of the cache
    TILE_QUADS = TILE_PIXELS / 4,
    MOST_TRIANGLES = 1 << 14,                   // that wait to be shaded
    MOST_FRAGMENTS = TILE_PIXELS,               // in order; and the most triangles that have records at once
    FRAGMENT_ROOM = MOST_SAMPLES * TILE_PIXELS, // each sample may show a deferred triangle of its own
    BATCH_QUADS = BATCH_LANES / 4,
};

// The position in the tile of each lane's pixel, from the numbers of the quads, which start at bit `shift`.
INLINE Ints column_of(Ints quad, int shift) {
    Ints in_tile = BLOCK_HEIGHT == 2 ? quad >> (shift - 1) & (TILE_SIDE - 2)
                                     : (quad >> shift & (TILE_SIDE - 4)) | (quad >> (shift - 1) & 2);
    return in_tile | (LANE_NUMBERS & 1);
}

INLINE Ints row_of(Ints quad, int shift) {
    int rows_shift = shift + TILE_SHIFT - 2;
    Ints in_tile = BLOCK_HEIGHT == 2 ? quad >> rows_shift & (TILE_SIDE - 2)
                                     : (quad >> rows_shift & (TILE_SIDE - 4)) | (quad >> shift & 2);
    return in_tile | (LANE_NUMBERS >> 1 & 1);
}

// The place of a quad's first pixel, whose column and row are even.
INLINE uint32_t place_of(uint32_t column, uint32_t row) {
    return (row / BLOCK_HEIGHT * BLOCKS_ACROSS + column / BLOCK_WIDTH) * LANES + row % BLOCK_HEIGHT * 4 +
           column % BLOCK_WIDTH * 2;
}

// The part of one triangle in one quad: from the lowest bits up, its covered pixels, its quad, and its triangle.
typedef uint32_t Fragment;
enum { FRAGMENT_QUAD_SHIFT = 4, FRAGMENT_TRIANGLE_SHIFT = 14, FRAGMENT_COVERAGE = 15 };

INLINE uint32_t fragment_place(Fragment fragment) {
    return (fragment >> FRAGMENT_QUAD_SHIFT) % TILE_QUADS * 4;
}

// With several samples, each fragment also has these: four bits for each sample, as the fragment's own are for pixels.
typedef uint32_t SampleMask;
enum { EVERY_SAMPLE = 0x11111111 };

// Those of a quad's first pixel.
INLINE SampleMask first_samples(uint32_t count) {
    return EVERY_SAMPLE & ((UINT64_C(1) << 4 * count) - 1);
}

// For each lane, from the masks of a vector's quads: bit 4 * N is whether it covers sample N.
INLINE Ints samples_of_lanes(const SampleMask *masks) {
    return (Ints)((Bits)load_by_quad(masks) >> (Bits)(LANE_NUMBERS & 3)) & EVERY_SAMPLE;
}

INLINE Mask has_bit(Ints x, uint32_t bit) {
    return ints_below((Ints)((Bits)x << (31 - bit)), ints(0));
}

#define NO_PIXELS ((PixelBox){TILE_SIDE, TILE_SIDE, -1, -1})

INLINE PixelBox joined_boxes(PixelBox a, PixelBox b) {
    return (PixelBox){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right), MAX(a.bottom, b.bottom)};
}

typedef struct TileTriangle {
    const BinnedChunk *binned;
    TriangleNumber number;
    uint16_t run;    // of triangles from one draw
    uint32_t record; // its place in `records`; until then, how many fragments name it
} TileTriangle;

// What shading needs of a triangle, in groups of four words. The links follow: for each four, their values at the
// first vertex, and how those of the second and third differ.
typedef struct Record {
    float first_x, first_y; // in the tile, less half a pixel
    int32_t is_front, primitive;
    // The terms of four Planes: 1/w, the weights of the second and third vertices over w, and depth.
    float terms[3][4];
    float whole_w[2], least_depth, most_depth;
} Record;

enum { RECORD_WORDS = sizeof(Record) / sizeof(Word) };

// Fragments on their way through the shader, a lane for each pixel.
typedef struct Batch {
    _Alignas(64) Word given[GIVEN_ZERO][BATCH_LANES];
    Word sample_depths[MOST_SAMPLES][BATCH_LANES]; // for a late test of several samples
    Fragment fragments[BATCH_QUADS + KERNEL_MOST_LANES / 4];
    SampleMask masks[BATCH_QUADS + KERNEL_MOST_LANES / 4];
    uint32_t count;
    Word *links, *outputs; // streams of BATCH_LANES
} Batch;

// What the draws of one tile may do to it.
typedef struct Touched {
    PixelBox box; // from a column that 4 divides, and an even row
    Uses uses;
} Touched;

// Each sample has planes of its own, after those of the one before.
typedef struct Tile {
    _Alignas(64) Word depth[MOST_SAMPLES * PLANE_WORDS];
    Word stencil[MOST_SAMPLES * PLANE_WORDS];
    Word visible[MOST_SAMPLES * PLANE_WORDS]; // the deferred triangle at each pixel; all zero once they are shaded
    Batch batch;
    Word *colors[DEVICE_MAX_TARGETS]; // a plane for each word of a texel
    Word *split[DEVICE_MAX_TARGETS];  // a plane, as DeviceTexture has it

    Frame *frame;
    Workspace *workspace;
    int32_t left, top, last_column, last_row;
    Touched touched;
    uint32_t passed_pixels;

    // Either deferred triangles wait, within `deferred_box`, or the fragments of the draw `ordered`.
    TileTriangle triangles[MOST_TRIANGLES]; // from 1
    uint32_t triangle_count;
    PixelBox deferred_box;
    const PreparedDraw *ordered;
    // Vectors and batches are copied whole, so each list has room to spare.
    Fragment fragments[FRAGMENT_ROOM + BATCH_QUADS], sorted_fragments[FRAGMENT_ROOM + BATCH_QUADS];
    SampleMask masks[FRAGMENT_ROOM + BATCH_QUADS], sorted_masks[FRAGMENT_ROOM + BATCH_QUADS];
    uint32_t fragment_count;

    TileTriangle *marked[MOST_FRAGMENTS + 1]; // of one chunk
    Word *records, *vertex_inputs, *vertex_outputs, *vertex_rows;
    uint16_t row_of_vertex[CHUNK_VERTICES]; // plus one; all zero between chunks
} Tile;

#define load_tile AT_WIDTH(load_tile)
#define store_tile AT_WIDTH(store_tile)
#define write_records AT_WIDTH(write_records)
#define shade_waiting AT_WIDTH(shade_waiting)
#define interpolate_batch AT_WIDTH(interpolate_batch)
#define test_batch AT_WIDTH(test_batch)
#define merge_batch AT_WIDTH(merge_batch)
#define test_with_stencil AT_WIDTH(test_with_stencil)

void load_tile(Tile *tile);
void store_tile(Tile *tile);
// Shades the vertices of the marked triangles from `first` to before `end`, all of one draw, and writes their records.
void write_records(Tile *tile, uint32_t first, uint32_t end);
// Shades whatever waits.
void shade_waiting(Tile *tile);
// `sample` is the one that is shaded, where the draw shades each apart.
void interpolate_batch(Tile *tile, const PreparedDraw *draw, uint32_t quads, uint32_t sample);
// Takes the samples that the shader drops, or that fail a late test, out of the shaded batch.
void test_batch(Tile *tile, const PreparedDraw *draw);
void merge_batch(Tile *tile, const PreparedDraw *draw);
// Returns the covered lanes that pass both tests, and updates `stencil` for all covered lanes.
Mask test_with_stencil(const PreparedDraw *draw, Mask covered, Mask is_front, Mask depth_passes, Ints reference,
                       Ints *stencil);
