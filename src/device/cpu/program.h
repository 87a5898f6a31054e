// A program as three kernels. Positions are shaded for every vertex, but the other outputs, the varyings, only for
// the triangles that turn out to be visible. A program that makes geometry, or whose vertex stage writes to buffers,
// instead has a kernel for each stage before the fragment one, which gives all its outputs at once.
#pragma once

#include "base/limits.h"
#include "device/cpu/jit/kernel.h"
#include "device/device.h"

enum { MOST_PORTS = LIMIT_PORTS, MOST_STREAMS = 4 * MOST_PORTS + 1, NO_STREAM = UINT16_MAX, MOST_DISTANCES = 8 };

// A stream's number is 4 * port + component.
typedef uint16_t StreamNumber;
typedef LIST(StreamNumber) StreamNumbers;

// Where in a pixel of several samples an input is taken.
typedef enum Location { AT_CENTRE, AT_CENTROID, AT_SAMPLE } Location;

typedef struct Varying {
    StreamNumber vertex_output, fragment_input;
    IrInterpolation interpolation;
    Location location;
} Varying;

// A fragment input that is no varying. ZERO is one that nothing feeds.
typedef enum Given {
    GIVEN_X,
    GIVEN_Y,
    GIVEN_Z,
    GIVEN_W,
    GIVEN_FRONT_FACE,
    GIVEN_PRIMITIVE_ID,
    GIVEN_COVERAGE,
    GIVEN_SAMPLE_INDEX,
    GIVEN_LIVENESS,
    GIVEN_ZERO,
} Given;

typedef struct GivenInput {
    StreamNumber stream;
    Given given;
} GivenInput;

// Where one input stream of a whole stage comes from.
typedef struct Feed {
    enum {
        FEED_ZERO,
        FEED_VERTEX,
        FEED_INSTANCE,
        FEED_PRIMITIVE,
        FEED_INVOCATION,
        FEED_LIVENESS,
        FEED_U,
        FEED_V,
        FEED_W
    } kind;
    uint32_t stream;
    StreamNumber source; // an output of the stage before, or for the vertex stage one of its inputs
    uint16_t vertex;     // of the primitive; a patch's own values are with its first
} Feed;

typedef struct WholeStage {
    Kernel kernel;
    LIST(Feed) feeds;
    StreamNumbers outputs;
} WholeStage;

struct DeviceProgram {
    Arena *arena;
    const IrProgram *stages[IR_STAGE_COUNT];
    // A kernel has no `program` where there is nothing to compute.
    Kernel positions, varyings, fragments;
    WholeStage whole[IR_STAGE_FRAGMENT];
    IrStage last_before_pixels;
    StreamNumber edge_factors[4], inside_factors[2];

    StreamNumbers position_reads, varying_reads; // of the vertex stage's inputs
    // The position, the clip distances and then the cull distances.
    StreamNumber position_outputs[4 + MOST_DISTANCES];
    uint32_t clip_distances, cull_distances;
    LIST(Varying) links;
    bool is_all_perspective;

    LIST(GivenInput) given_inputs;
    unsigned givens; // a bit for each that is read
    Location position_location;
    unsigned locations; // a bit for each at which something is read

    // The fragment stage's outputs; NO_STREAM where it does not write one.
    StreamNumber colors[DEVICE_MAX_TARGETS][4], depth, discarded, coverage, stencil_reference;
};

static inline bool generates_chunks(const DeviceProgram *program) {
    return program->whole[IR_STAGE_VERTEX].kernel.program;
}

// Of the links of one vertex, which are padded to whole groups of four.
static inline size_t link_row_words(const DeviceProgram *program) {
    return (program->links.count + 3) & ~(size_t)3;
}

enum { PROGRAM_KERNELS = 3 + IR_STAGE_FRAGMENT };

static inline Kernel *program_kernel(DeviceProgram *program, size_t which) {
    return which < 3 ? (Kernel *[]){&program->positions, &program->varyings, &program->fragments}[which]
                     : &program->whole[which - 3].kernel;
}

DeviceProgram *cpu_create_program(Device *device, Arena *arena, const ProgramDesc *desc, Diags *diags);
