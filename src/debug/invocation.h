// One run of one stage in the interpreter, with the draw's own uniforms and textures.
#pragma once

#include "debug/fragments.h"
#include "ir/marks.h"

// Where a NaN or an infinity first arose.
typedef struct Fault {
    bool is_nan;
    bool is_hidden; // something such as saturate() made a number of it again
    IrStage stage;
    uint32_t vertex;
    Str operation;
    Span span, user_span; // the second is the first, or else the nearest call that the user wrote
    const IrPort *input;  // through which it came, if it did
    uint32_t component;
} Fault;

typedef struct Step Step;
typedef LIST(Step *) Steps;

struct Step {
    const IrMark *mark; // NULL for a discard
    Span span;
    Word *words; // of the mark's fields, one after another
    Steps steps; // a call's, a turn's, or a loop's turns
    uint32_t turn_count;
};

typedef enum Tracing { TRACE_NOTHING, TRACE_USER_CODE, TRACE_ALL } Tracing;

typedef struct Invocation {
    const CapturedDraw *draw;
    IrStage stage;
    uint32_t vertex; // of the mesh, for a vertex stage; a hull stage's control point
    IrLanes *inputs;
    unsigned lane; // the one that is watched

    IrLanes *outputs;
    const Fault **output_faults;
    const Fault *fault; // the one most worth telling, or NULL
    bool is_discarded;
    Span discard;
    Steps steps;
    bool is_cut_short;  // some steps are left out
    bool is_unfinished; // it was stopped at a limit, so its outputs mean nothing
} Invocation;

typedef LIST(Invocation) Invocations;

static inline const IrProgram *invocation_program(const Invocation *invocation) {
    return invocation->draw->program->marked[invocation->stage];
}

// Whether the user wrote it, rather than the library or a generator.
static inline bool is_users(const Source *source) {
    return source && source_is_users(source);
}

// Fills in the members after `lane`.
void invocation_run(PixelSearch *search, Invocation *invocation, Tracing tracing);

// primitive.c

// The runs that made the fragment's primitive, stage after stage. After tessellation, they lead to its first corner.
Invocations run_primitive(PixelSearch *search, const PixelFragment *fragment, Tracing tracing);
// For a fragment that has inputs and a fragment stage. A fault in an input is followed back to where it arose.
Invocation run_fragment(PixelSearch *search, const PixelFragment *fragment, Tracing tracing);
