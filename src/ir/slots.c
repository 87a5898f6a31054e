// A slot that a construct stores to must be merged at the construct's end, and at each break of a loop. Many slots
// under deep nesting or many breaks would multiply the program, so merges are paid from an allowance that grows in step
// with its length, and a variable that cannot pay stays in memory.
#include "ir/slots.h"

enum {
    LARGEST_TRACKED_VARIABLE = 1024,
    FREE_SLOTS = 1 << 16, // and SLOTS_AN_INSTRUCTION more
    SLOTS_AN_INSTRUCTION = 4,
    FREE_MERGES = 1 << 17, // and one more for each instruction
};

typedef struct Finder {
    Arena *arena;
    const IrProgram *program;
    IrSlots slots;
    LIST(IrValue) open;  // the IFs and LOOPs around the current instruction
    uint32_t *breaks;    // by LOOP
    IrValue *last_store; // by slot; 0 before the first
    size_t allowance;
} Finder;

static bool has_constant_index(const IrProgram *program, const IrInst *inst) {
    const IrInst *index = ir_inst(program, ir_arg(program, inst, 1));
    return index->op == IR_CONST && index->imm < ir_inst(program, ir_arg(program, inst, 0))->imm;
}

static const bool *find_trackable(Arena *arena, const IrProgram *program) {
    bool *trackable = NEW_ARRAY(arena, bool, program->insts.count);
    for (IrValue value = 1; value < program->insts.count; value++) {
        const IrInst *inst = ir_inst(program, value);
        if (inst->op == IR_VAR) trackable[value] = inst->imm <= LARGEST_TRACKED_VARIABLE;
        if (ir_accesses_variable(inst) && !has_constant_index(program, inst))
            trackable[ir_arg(program, inst, 0)] = false;
    }
    return trackable;
}

bool ir_has_trackable_array(Arena *arena, const IrProgram *program) {
    const bool *trackable = find_trackable(arena, program);
    for (IrValue value = 1; value < program->insts.count; value++)
        if (trackable[value] && ir_inst(program, value)->imm > 1) return true;
    return false;
}

static void number_slots(Arena *arena, const IrProgram *program, IrSlots *slots) {
    const bool *trackable = find_trackable(arena, program);
    size_t most = FREE_SLOTS + SLOTS_AN_INSTRUCTION * program->insts.count;
    PUSH(arena, slots->list, (IrSlot){0});
    for (IrValue value = 1; value < program->insts.count && slots->list.count < most; value++) {
        if (!trackable[value]) continue;
        slots->first[value] = slots->list.count;
        for (uint32_t i = 0; i < ir_inst(program, value)->imm; i++)
            PUSH(arena, slots->list, (IrSlot){value});
    }
}

static uint32_t *count_breaks(Arena *arena, const IrProgram *program) {
    uint32_t *breaks = NEW_ARRAY(arena, uint32_t, program->insts.count);
    IrValue *loop = NEW_ARRAY(arena, IrValue, program->depth + 1);
    for (IrValue value = 1; value < program->insts.count; value++) {
        IrOp op = ir_inst(program, value)->op;
        if (op == IR_LOOP) *++loop = value;
        if (op == IR_END_LOOP) loop--;
        if (op == IR_BREAK) breaks[*loop]++;
    }
    return breaks;
}

// The constructs that were open at the slot's last store, or at its declaration, need not hear of it.
static void note_store(Finder *finder, IrValue value) {
    const IrInst *store = ir_inst(finder->program, value);
    uint32_t number = ir_slot_of(&finder->slots, finder->program, store);
    if (!number) return;
    IrSlot *slot = &finder->slots.list.items[number];
    slot->type = ir_inst(finder->program, ir_arg(finder->program, store, 2))->type;
    IrValue since = MAX(slot->variable, finder->last_store[number]);
    finder->last_store[number] = value;
    for (size_t i = finder->open.count; i-- > 0 && finder->open.items[i] > since;) {
        IrValue construct = finder->open.items[i];
        size_t cost = 1 + finder->breaks[construct];
        if (cost > finder->allowance) {
            finder->slots.first[slot->variable] = 0;
            return;
        }
        finder->allowance -= cost;
        IrSlotNumbers **merged = &finder->slots.merged[construct];
        if (!*merged) *merged = NEW(finder->arena, IrSlotNumbers);
        PUSH(finder->arena, **merged, number);
    }
}

IrSlots ir_find_slots(Arena *arena, const IrProgram *program) {
    size_t count = program->insts.count;
    Finder finder = {arena, program, .breaks = count_breaks(arena, program), .allowance = FREE_MERGES + count};
    finder.slots.first = NEW_ARRAY(arena, uint32_t, count);
    finder.slots.merged = NEW_ARRAY(arena, IrSlotNumbers *, count);
    number_slots(arena, program, &finder.slots);
    finder.last_store = NEW_ARRAY(arena, IrValue, finder.slots.list.count);
    for (IrValue value = 1; value < count; value++) {
        IrOp op = ir_inst(program, value)->op;
        if (op == IR_IF || op == IR_LOOP) PUSH(arena, finder.open, value);
        if (op == IR_END_IF || op == IR_END_LOOP) finder.open.count--;
        if (op == IR_STORE) note_store(&finder, value);
    }
    return finder.slots;
}
