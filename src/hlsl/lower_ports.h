// A walk over the words of parameters and results, which reads them from a stage's ports or writes them there.
#pragma once

#include "base/limits.h"
#include "hlsl/lower.h"

typedef struct Walk {
    Lowering *l;
    bool is_output;
    bool has_new_position; // SV_POSITION is among these, so POSITION is a semantic like any other
    bool has_read_vpos;
    bool checks_writes;
    bool is_per_vertex;
    IrValue vertex;     // that per-vertex inputs are read from
    IrValue invocation; // if given, it stands in for IR_SV_INVOCATION_ID
    bool is_taken[LIMIT_PORTS];
} Walk;

bool has_new_position(Lowering *l, const Type *type, const Token *semantic);
void walk_variable(Walk *walk, const Variable *variable, Value value);
void walk_result(Walk *walk, const Function *function, Value value);
