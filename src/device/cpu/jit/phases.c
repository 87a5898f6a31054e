// Chooses where to cut, and then gives each value that crosses a cut a stream to wait in.
#include "device/cpu/jit/phases.h"

// Keeping more values than this in memory costs more than a cut saves.
enum { MOST_VALUES_ACROSS_A_CUT = 48 };

typedef LIST(uint32_t) Streams;

typedef struct Cutter {
    Arena *arena;
    const IrProgram *program;
    const Variance *variance;
    Phasing *phasing;
    IrValue *last_use; // a texel's counts the uses of its components
    Streams spare[2];  // of single streams, and of fours
    uint32_t stream_count;
} Cutter;

static void find_last_uses(Cutter *cutter) {
    const IrProgram *program = cutter->program;
    for (IrValue value = 1; value < program->insts.count; value++) {
        const IrInst *inst = ir_inst(program, value);
        for (unsigned i = 0; i < inst->arg_count; i++) {
            const IrInst *used = ir_inst(program, ir_arg(program, inst, i));
            cutter->last_use[ir_arg(program, inst, i)] = value;
            if (used->op == IR_EXTRACT) cutter->last_use[ir_arg(program, used, 0)] = value;
        }
    }
}

// A cut cannot fall inside a branch or a loop, or while a variable is in use.
static void choose_cuts(Cutter *cutter) {
    const IrProgram *program = cutter->program;
    uint32_t *dying = NEW_ARRAY(cutter->arena, uint32_t, program->insts.count), live = 0, depth = 0, phase = 0;
    IrValue last_variable_use = 0;
    for (IrValue value = 1; value < program->insts.count; value++) {
        IrOp op = ir_inst(program, value)->op;
        depth += ir_depth_change(op);
        if (op == IR_VAR) last_variable_use = MAX(last_variable_use, cutter->last_use[value]);
        live -= dying[value];
        bool cuts = op == IR_TEXTURE && !depth && last_variable_use < value && live <= MOST_VALUES_ACROSS_A_CUT;
        phase += cuts;
        cutter->phasing[value] = (Phasing){phase, cuts};
        if (cutter->variance[value].varies && cutter->last_use[value] && op != IR_INPUT) {
            live++;
            dying[cutter->last_use[value]]++;
        }
    }
}

// Inputs, and the components of a texel that has a home, are in memory already.
static bool needs_home(const Cutter *cutter, IrValue value) {
    const IrInst *inst = ir_inst(cutter->program, value);
    IrValue last = cutter->last_use[value];
    if (cutter->phasing[value].ends_phase) return true;
    if (inst->op == IR_INPUT ||
        (inst->op == IR_EXTRACT && cutter->phasing[ir_arg(cutter->program, inst, 0)].ends_phase))
        return false;
    return cutter->variance[value].varies &&
           cutter->phasing[last].phase - cutter->phasing[last].ends_phase > cutter->phasing[value].phase;
}

// A home is used again from the phase after its value's last use, which keeps the streams in the nearest cache.
static void assign_homes(Cutter *cutter) {
    size_t count = cutter->program->insts.count;
    Streams *freed_after = NEW_ARRAY(cutter->arena, Streams, cutter->phasing[count - 1].phase + 1);
    for (IrValue value = 1; value < count; value++) {
        Phasing *phasing = &cutter->phasing[value];
        for (size_t i = 0; phasing->ends_phase && i < freed_after[phasing->phase - 1].count; i++) {
            const Phasing *dead = &cutter->phasing[freed_after[phasing->phase - 1].items[i]];
            PUSH(cutter->arena, cutter->spare[dead->ends_phase], dead->home);
        }
        if (!needs_home(cutter, value)) continue;
        Streams *spare = &cutter->spare[phasing->ends_phase];
        phasing->home = spare->count ? spare->items[--spare->count] : cutter->stream_count + 1;
        cutter->stream_count = MAX(cutter->stream_count, phasing->home + (phasing->ends_phase ? 3 : 0));
        PUSH(cutter->arena, freed_after[cutter->phasing[MAX(value, cutter->last_use[value])].phase], value);
    }
}

const Phasing *find_phases(Arena *arena, const IrProgram *program, const Variance *variance, uint32_t *stream_count) {
    Cutter cutter = {arena, program, variance, NEW_ARRAY(arena, Phasing, program->insts.count),
                     NEW_ARRAY(arena, IrValue, program->insts.count)};
    if (program->stage == IR_STAGE_FRAGMENT) {
        find_last_uses(&cutter);
        choose_cuts(&cutter);
        assign_homes(&cutter);
    }
    *stream_count = cutter.stream_count;
    return cutter.phasing;
}
