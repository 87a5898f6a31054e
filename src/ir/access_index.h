// Finds a way of reading a texture among those that a program has, however many they are.
#pragma once

#include "base/map.h"
#include "ir/ir.h"

// Zero is the empty one. It serves one program, and catches up with what others add to that.
typedef struct IrAccessIndex {
    Map numbers;
    uint32_t count; // of the accesses that it has seen
} IrAccessIndex;

// Its number among the program's accesses, to which it is added if it is new. The index grows in `scratch`.
uint32_t ir_access_number(Arena *scratch, IrAccessIndex *index, IrProgram *program, IrAccess access);
