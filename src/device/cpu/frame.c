// Holds a pass to its limits. They count work and not time, so whether a pass is stopped does not depend on the
// machine's load or on the number of threads.
#include "device/cpu/frame.h"

void frame_stop(Frame *frame, Excess excess, Span culprit) {
    Excess none = EXCESS_NONE;
    if (atomic_compare_exchange_strong(&frame->excess, &none, excess)) frame->culprit = culprit;
}

bool frame_check(const Frame *frame, Diags *diags) {
    switch (atomic_load(&frame->excess)) {
    case EXCESS_NONE: return true;
    case EXCESS_LOOP_TURNS:
        diag_report(diags, DIAG_ENDLESS_LOOP, frame->culprit,
                    "this loop was stopped after the work of %d short turns for one vertex or pixel", LIMIT_LOOP_TURNS);
        break;
    case EXCESS_SPARE_TURNS:
        diag_report(diags, DIAG_LIMIT, frame->culprit,
                    "this loop was stopped: too many vertices or pixels take more than the limit of %d short turns",
                    LIMIT_FREE_TURNS);
        break;
    case EXCESS_MADE_TRIANGLES:
        diag_report(diags, DIAG_LIMIT, frame->culprit,
                    "tessellation and geometry stages make more than the limit of %d triangles in one pass",
                    LIMIT_MADE_TRIANGLES);
        break;
    case EXCESS_BOXED_PIXELS:
        diag_report(diags, DIAG_LIMIT, frame->culprit,
                    "the triangles of one pass reach over more than the limit of %d million pixels",
                    LIMIT_BOXED_MEGAPIXELS);
        break;
    }
    return false;
}

// `number` counts from 1.
static Span span_of_loop(const Kernel *kernel, uint32_t number) {
    const IrInst *inst = kernel->program->insts.items;
    for (; number; number -= inst->op == IR_LOOP)
        inst++;
    return ir_origin_span(inst->origin);
}

// Each lane has some turns free, and pays for the rest from what the pass has to spare. So a pass costs no more than a
// fixed time for each pixel, and one that would cost more is stopped within its first few tiles.
void run_kernel(Frame *frame, const Workspace *workspace, const Kernel *kernel, const BoundStage *bound,
                const Word *const *inputs, Word *const *outputs, uint32_t lanes) {
    if (atomic_load_explicit(&frame->excess, memory_order_relaxed)) return;
    int64_t spare = atomic_load_explicit(&frame->spare_turns, memory_order_relaxed);
    int64_t turns_left = spare + (int64_t)LIMIT_FREE_TURNS * (lanes + (-lanes & (kernel->width - 1)));
    uint32_t loop = kernel->run(inputs, outputs, bound->uniforms, bound->textures, bound->buffers,
                                workspace->kernel_scratch, lanes, &turns_left);
    if (loop) {
        bool had_all_turns = turns_left >= (int64_t)LIMIT_LOOP_TURNS * kernel->width;
        frame_stop(frame, had_all_turns ? EXCESS_LOOP_TURNS : EXCESS_SPARE_TURNS, span_of_loop(kernel, loop));
        return;
    }
    int64_t charge = spare - turns_left;
    // Other threads may have spent the same turns meanwhile.
    if (charge > 0 && atomic_fetch_sub(&frame->spare_turns, charge) < charge)
        frame_stop(frame, EXCESS_SPARE_TURNS, span_of_loop(kernel, 1));
}
