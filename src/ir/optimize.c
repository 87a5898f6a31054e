// The optimiser replays a program into a new one, knowing what each word of each variable holds. On the way it folds
// branches, turns small ones into selects and unrolls loops. Where paths still meet, a fresh one-word variable stands
// for the phi, so that pruning afterwards keeps exactly the values that are used.
#include "ir/rewrite.h"
#include "ir/simplify.h"
#include "ir/slots.h"

enum {
    LARGEST_FLATTENED_BRANCH = 24, // operations; a larger one is worth the test that skips it
    OPERATIONS_A_FORMULA = 8,
    MOST_UNROLLED_TURNS = 256,
    UNROLLED_SIZE = 400,          // instructions; compile time grows with them
    EAGERLY_UNROLLED_SIZE = 2500, // where the source asks, or an array could become plain values
    FREE_REPLAYS = 100000,        // instructions that trying to unroll may read, beyond REPLAYS_AN_INSTRUCTION for each
    REPLAYS_AN_INSTRUCTION = 6,
    MOST_ROUNDS = 3,
};

// A slot that a construct stores to.
typedef struct Merge {
    const IrSlot *slot;
    IrValue *current;
    IrValue before, after_then;
    IrValue variable, exit_variable;
} Merge;

typedef LIST(Merge) MergeList;

typedef struct Loop {
    MergeList merges;
    bool unrolling;
    unsigned branch_depth; // at its start
} Loop;

typedef struct Optimizer {
    Arena *arena;
    IrRewrite rewrite;
    const IrProgram *from;
    IrBuilder *builder;
    IrSimplifier *simplifier;
    const IrValue *ends;
    IrSlots slots;
    IrValue *current; // by slot: its value in the new program; 0 while it is still zero
    bool *stays_a_loop;
    size_t unrolling_allowance;

    Loop *loop;
    unsigned branch_depth; // of the branches, flattened or not, whose condition is unknown
    IrValue predicate;     // of the flattened ones
    bool unrolling_failed;
} Optimizer;

// Whether control reaches the end of a range.
typedef bool Reaches;

static Reaches replay(Optimizer *optimizer, IrValue first, IrValue end);

static uint32_t slot_of(const Optimizer *optimizer, const IrInst *access) {
    return ir_slot_of(&optimizer->slots, optimizer->from, access);
}

static IrValue or_zero(Optimizer *optimizer, IrValue value, IrType type) {
    return value ? value : ir_constant(optimizer->builder, type, (Word){0});
}

static MergeList find_merges(Optimizer *optimizer, IrValue construct) {
    const IrSlotNumbers *numbers = optimizer->slots.merged[construct];
    MergeList merges = {0};
    for (size_t i = 0; numbers && i < numbers->count; i++) {
        const IrSlot *slot = &optimizer->slots.list.items[numbers->items[i]];
        IrValue *current = &optimizer->current[numbers->items[i]];
        if (optimizer->slots.first[slot->variable]) PUSH(optimizer->arena, merges, (Merge){slot, current, *current});
    }
    return merges;
}

static IrValue new_variable(Optimizer *optimizer, const Merge *merge, IrValue initial) {
    ir_set_origin(optimizer->builder, ir_inst(optimizer->from, merge->slot->variable)->origin);
    IrValue variable = ir_variable(optimizer->builder, 1);
    if (initial) ir_store(optimizer->builder, variable, ir_int(optimizer->builder, 0), initial);
    return variable;
}

static void store_current(Optimizer *optimizer, const Merge *merge, IrValue variable) {
    IrValue value = or_zero(optimizer, *merge->current, merge->slot->type);
    ir_store(optimizer->builder, variable, ir_int(optimizer->builder, 0), value);
}

static void load_current(Optimizer *optimizer, const Merge *merge, IrValue variable) {
    *merge->current = ir_load(optimizer->builder, merge->slot->type, variable, ir_int(optimizer->builder, 0));
}

static IrValue next_value(Optimizer *optimizer) {
    return ir_program(optimizer->builder)->insts.count;
}

static IrValue both(Optimizer *optimizer, IrValue predicate, IrValue condition) {
    return predicate ? ir_simplified_op(optimizer->simplifier, IR_AND, predicate, condition, 0) : condition;
}

static void emit_mark(Optimizer *optimizer, IrOp op) {
    ir_emit(optimizer->builder, op, IR_VOID, 0, NULL, 0);
}

// Branches

typedef struct Branch {
    IrValue start, middle, end; // `middle` is the ELSE, or `end`
    IrValue condition;
    MergeList merges;
} Branch;

static bool can_flatten(const Optimizer *optimizer, const Branch *branch) {
    unsigned size = 0;
    for (IrValue value = branch->start + 1; value < branch->end && size <= LARGEST_FLATTENED_BRANCH; value++) {
        const IrInst *inst = ir_inst(optimizer->from, value);
        if (inst->op == IR_LOOP || inst->op == IR_TEXTURE || (ir_has_effect(inst->op) && inst->op != IR_DISCARD))
            return false;
        if (inst->op == IR_STORE && !slot_of(optimizer, inst)) return false;
        if (ir_is_pure(inst->op)) size += ir_op_info(inst->op)->traits == IR_FORMULA ? OPERATIONS_A_FORMULA : 1;
        size += inst->op == IR_IF;
    }
    return size <= LARGEST_FLATTENED_BRANCH;
}

static void turn_to_else(Branch *branch) {
    for (size_t i = 0; i < branch->merges.count; i++) {
        Merge *merge = &branch->merges.items[i];
        merge->after_then = *merge->current;
        *merge->current = merge->before;
    }
}

static Reaches flatten_branch(Optimizer *optimizer, Branch *branch) {
    IrValue outer = optimizer->predicate;
    optimizer->predicate = both(optimizer, outer, branch->condition);
    Reaches from_then = replay(optimizer, branch->start + 1, branch->middle);
    turn_to_else(branch);
    IrValue opposite = ir_simplified_op(optimizer->simplifier, IR_NOT, branch->condition, 0, 0);
    optimizer->predicate = both(optimizer, outer, opposite);
    Reaches from_else = replay(optimizer, branch->middle + 1, branch->end);
    optimizer->predicate = outer;
    for (size_t i = 0; i < branch->merges.count && from_then; i++) {
        const Merge *merge = &branch->merges.items[i];
        IrValue yes = or_zero(optimizer, merge->after_then, merge->slot->type);
        IrValue no = from_else ? or_zero(optimizer, *merge->current, merge->slot->type) : yes;
        *merge->current = ir_simplified_op(optimizer->simplifier, IR_SELECT, branch->condition, yes, no);
    }
    return from_then || from_else;
}

static Reaches replay_arm(Optimizer *optimizer, const Branch *branch, IrValue first, IrValue end) {
    IrValue opened = next_value(optimizer);
    Reaches reaches = replay(optimizer, first, end);
    for (size_t i = 0; i < branch->merges.count; i++) {
        const Merge *merge = &branch->merges.items[i];
        if (!reaches) *merge->current = merge->before;
        if (*merge->current != merge->before) store_current(optimizer, merge, merge->variable);
    }
    ir_simplifier_forget(optimizer->simplifier, opened);
    return reaches;
}

static Reaches keep_branch(Optimizer *optimizer, Branch *branch) {
    for (size_t i = 0; i < branch->merges.count; i++)
        branch->merges.items[i].variable =
            new_variable(optimizer, &branch->merges.items[i], branch->merges.items[i].before);
    ir_set_origin(optimizer->builder, ir_inst(optimizer->from, branch->start)->origin);
    ir_emit(optimizer->builder, IR_IF, IR_VOID, 0, &branch->condition, 1);
    Reaches from_then = replay_arm(optimizer, branch, branch->start + 1, branch->middle);
    turn_to_else(branch);
    emit_mark(optimizer, IR_ELSE);
    Reaches from_else = replay_arm(optimizer, branch, branch->middle + 1, branch->end);
    emit_mark(optimizer, IR_END_IF);
    for (size_t i = 0; i < branch->merges.count; i++) {
        const Merge *merge = &branch->merges.items[i];
        if (merge->after_then != *merge->current) load_current(optimizer, merge, merge->variable);
    }
    return from_then || from_else;
}

static Reaches replay_branch(Optimizer *optimizer, Branch *branch) {
    Word known;
    if (ir_is_constant(optimizer->builder, branch->condition, &known))
        return known.u ? replay(optimizer, branch->start + 1, branch->middle)
                       : replay(optimizer, branch->middle + 1, branch->end);
    branch->merges = find_merges(optimizer, branch->start);
    optimizer->branch_depth++;
    Reaches reaches = optimizer->predicate || can_flatten(optimizer, branch) ? flatten_branch(optimizer, branch)
                                                                             : keep_branch(optimizer, branch);
    optimizer->branch_depth--;
    return reaches;
}

// Loops

static Reaches replay_break(Optimizer *optimizer, IrValue condition) {
    const Loop *loop = optimizer->loop;
    Word known;
    bool is_known = ir_is_constant(optimizer->builder, condition, &known);
    if (is_known && !known.u) return true;
    if (loop->unrolling) {
        optimizer->unrolling_failed |= !is_known || optimizer->branch_depth != loop->branch_depth;
        return false;
    }
    for (size_t i = 0; i < loop->merges.count; i++)
        store_current(optimizer, &loop->merges.items[i], loop->merges.items[i].exit_variable);
    condition = both(optimizer, optimizer->predicate, condition);
    ir_emit(optimizer->builder, IR_BREAK, IR_VOID, 0, &condition, 1);
    return !is_known;
}

static size_t unrolled_size_limit(const Optimizer *optimizer, IrValue start) {
    bool eager = ir_inst(optimizer->from, start)->imm == IR_LOOP_UNROLL;
    for (IrValue value = start; value < optimizer->ends[start] && !eager; value++) {
        const IrInst *inst = ir_inst(optimizer->from, value);
        eager = ir_accesses_variable(inst) && !slot_of(optimizer, inst);
    }
    return eager ? EAGERLY_UNROLLED_SIZE : UNROLLED_SIZE;
}

static void undo_unrolling(Optimizer *optimizer, const Loop *loop, IrValue first) {
    IrProgram *to = ir_program(optimizer->builder);
    ir_simplifier_forget(optimizer->simplifier, first);
    for (IrValue value = first; value < to->insts.count; value++)
        if (to->insts.items[value].op != IR_CONST) to->insts.items[value] = (IrInst){IR_NOP};
    for (size_t i = 0; i < loop->merges.count; i++)
        *loop->merges.items[i].current = loop->merges.items[i].before;
}

static void pay_for_unrolling(Optimizer *optimizer, size_t instructions) {
    optimizer->unrolling_allowance -= MIN(optimizer->unrolling_allowance, instructions);
}

// Succeeds if every break turns out to be certain, one way or the other.
static bool try_unrolling(Optimizer *optimizer, Loop *loop, IrValue start) {
    IrValue first = next_value(optimizer), end = optimizer->ends[start];
    size_t limit = unrolled_size_limit(optimizer, start);
    loop->unrolling = true;
    // The last turn is paid for too, or else loops within loops would each read all that the innermost holds.
    pay_for_unrolling(optimizer, end - start);
    for (unsigned turn = 0; replay(optimizer, start + 1, end) && !optimizer->unrolling_failed; turn++) {
        pay_for_unrolling(optimizer, end - start);
        if (turn == MOST_UNROLLED_TURNS || next_value(optimizer) - first > limit || !optimizer->unrolling_allowance)
            optimizer->unrolling_failed = true;
    }
    loop->unrolling = false;
    if (!optimizer->unrolling_failed) return true;
    optimizer->unrolling_failed = false;
    optimizer->stays_a_loop[start] = true;
    pay_for_unrolling(optimizer, next_value(optimizer) - first);
    undo_unrolling(optimizer, loop, first);
    return false;
}

// One variable carries a slot from turn to turn and another out of the loop, so that lanes which have left do not
// make the first, often a counter, differ between lanes.
static void keep_loop(Optimizer *optimizer, Loop *loop, IrValue start) {
    Merge *merges = loop->merges.items;
    size_t count = loop->merges.count;
    for (size_t i = 0; i < count; i++) {
        merges[i].variable = new_variable(optimizer, &merges[i], merges[i].before);
        merges[i].exit_variable = new_variable(optimizer, &merges[i], 0);
    }
    IrValue opened = ir_rewrite_copy(&optimizer->rewrite, start);
    for (size_t i = 0; i < count; i++)
        load_current(optimizer, &merges[i], merges[i].variable);
    Reaches reaches = replay(optimizer, start + 1, optimizer->ends[start]);
    for (size_t i = 0; i < count && reaches; i++)
        store_current(optimizer, &merges[i], merges[i].variable);
    emit_mark(optimizer, IR_END_LOOP);
    ir_simplifier_forget(optimizer->simplifier, opened);
    for (size_t i = 0; i < count; i++)
        load_current(optimizer, &merges[i], merges[i].exit_variable);
}

static void replay_loop(Optimizer *optimizer, IrValue start) {
    Loop loop = {find_merges(optimizer, start), .branch_depth = optimizer->branch_depth};
    Loop *outer = optimizer->loop;
    optimizer->loop = &loop;
    bool may_unroll = optimizer->unrolling_allowance && !optimizer->stays_a_loop[start] &&
                      ir_inst(optimizer->from, start)->imm != IR_LOOP_KEEP;
    if (!may_unroll || !try_unrolling(optimizer, &loop, start)) keep_loop(optimizer, &loop, start);
    optimizer->loop = outer;
}

// Everything else

// False, having done nothing, for a variable that stays in memory.
static bool replay_tracked(Optimizer *optimizer, IrValue value) {
    const IrInst *inst = ir_inst(optimizer->from, value);
    uint32_t slot = inst->op == IR_VAR ? optimizer->slots.first[value] : slot_of(optimizer, inst);
    if (!slot) return false;
    IrValue *current = &optimizer->current[slot];
    if (inst->op == IR_VAR)
        memset(current, 0, inst->imm * sizeof *current);
    else if (inst->op == IR_LOAD)
        optimizer->rewrite.renamed[value] = or_zero(optimizer, *current, inst->type);
    else
        *current = ir_rewrite_value(&optimizer->rewrite, ir_arg(optimizer->from, inst, 2));
    return true;
}

static void replay_discard(Optimizer *optimizer, IrValue condition) {
    Word known;
    condition = both(optimizer, optimizer->predicate, condition);
    if (!ir_is_constant(optimizer->builder, condition, &known) || known.u) ir_discard(optimizer->builder, condition);
}

static Reaches replay(Optimizer *optimizer, IrValue first, IrValue end) {
    for (IrValue value = first; value < end; value++) {
        const IrInst *inst = ir_inst(optimizer->from, value);
        if (optimizer->unrolling_failed) return false;
        if (inst->op == IR_NOP || inst->op == IR_CONST) continue;
        if ((inst->op == IR_VAR || ir_accesses_variable(inst)) && replay_tracked(optimizer, value)) continue;
        IrValue args[IR_MOST_ARGS];
        args[0] = 0;
        ir_rewrite_args(&optimizer->rewrite, inst, args);
        ir_set_origin(optimizer->builder, inst->origin);
        if (ir_is_repeatable(inst->op)) {
            optimizer->rewrite.renamed[value] =
                ir_simplified(optimizer->simplifier, inst->op, inst->type, inst->imm, args, inst->arg_count);
        } else if (inst->op == IR_IF) {
            Branch branch = {value, optimizer->ends[value], optimizer->ends[value], args[0]};
            if (ir_inst(optimizer->from, branch.middle)->op == IR_ELSE) branch.end = optimizer->ends[branch.middle];
            if (!replay_branch(optimizer, &branch)) return false;
            value = branch.end;
        } else if (inst->op == IR_LOOP) {
            replay_loop(optimizer, value);
            value = optimizer->ends[value];
        } else if (inst->op == IR_BREAK) {
            if (!replay_break(optimizer, args[0])) return false;
        } else if (inst->op == IR_DISCARD) {
            replay_discard(optimizer, args[0]);
        } else {
            ir_rewrite_copy(&optimizer->rewrite, value);
        }
    }
    return true;
}

static IrProgram *run_round(Arena *arena, const IrProgram *program) {
    size_t count = program->insts.count;
    Optimizer optimizer = {.arena = arena,
                           .rewrite = ir_rewrite_begin(arena, arena, program),
                           .from = program,
                           .ends = ir_find_ends(arena, program),
                           .slots = ir_find_slots(arena, program),
                           .stays_a_loop = NEW_ARRAY(arena, bool, count),
                           .loop = NEW(arena, Loop),
                           .unrolling_allowance = FREE_REPLAYS + REPLAYS_AN_INSTRUCTION * count};
    optimizer.builder = optimizer.rewrite.builder;
    optimizer.simplifier = ir_simplifier_create(arena, optimizer.builder, count);
    optimizer.current = NEW_ARRAY(arena, IrValue, optimizer.slots.list.count);
    replay(&optimizer, 1, count);
    return ir_program(optimizer.builder);
}

IrProgram *ir_optimize(Arena *arena, const IrProgram *program) {
    Arena *scratch = arena_create(arena);
    program = run_round(scratch, program);
    // Folding and unrolling may have made all of an array's indices constant.
    for (int round = 1; round < MOST_ROUNDS && ir_has_trackable_array(scratch, program); round++)
        program = run_round(scratch, ir_prune(scratch, program, NULL));
    IrProgram *optimized = ir_prune(arena, program, NULL);
    arena_destroy(scratch);
    return optimized;
}
