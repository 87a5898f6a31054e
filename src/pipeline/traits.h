// What can be proved of a compiled variant, for leaving out draws that would change nothing.
#pragma once

#include "shaderlab/program.h"

typedef struct Traits {
    bool is_rigid; // it lies where its mesh and its matrices put it, with that depth, and writes only to targets
    bool is_whole; // every pixel that it covers is drawn
} Traits;

Traits traits_of(Arena *scratch, const CompiledVariant *variant);
