// The words of variables whose values the optimiser follows. Each is a slot; a variable has them for all its words,
// or else stays in memory.
#pragma once

#include "ir/ir.h"

typedef struct IrSlot {
    IrValue variable;
    IrType type; // of what is stored in it
} IrSlot;

typedef LIST(uint32_t) IrSlotNumbers;

typedef struct IrSlots {
    LIST(IrSlot) list;      // number 0 stands for none
    uint32_t *first;        // by variable: the slot of its first word
    IrSlotNumbers **merged; // by IF or LOOP: the slots from outside it that it stores to; NULL for none
} IrSlots;

// `merged` may also list slots of variables that turned out to have none.
IrSlots ir_find_slots(Arena *arena, const IrProgram *program);
// Whether a variable of several words is small, and only constants index it.
bool ir_has_trackable_array(Arena *arena, const IrProgram *program);

static inline bool ir_accesses_variable(const IrInst *inst) {
    return inst->op == IR_LOAD || inst->op == IR_STORE;
}

// Of a LOAD or a STORE.
static inline uint32_t ir_slot_of(const IrSlots *slots, const IrProgram *program, const IrInst *access) {
    uint32_t first = slots->first[ir_arg(program, access, 0)];
    return first ? first + ir_inst(program, ir_arg(program, access, 1))->imm : 0;
}
