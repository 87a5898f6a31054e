// LLVM's optimising passes take quadratic time and more, and recurse once for each loop. So a huge kernel is translated
// without them and in short blocks, which takes linear time and gives slower code.
#pragma once

#include "device/cpu/jit/phases.h"

bool is_huge_kernel(Arena *arena, const IrProgram *program, const Phasing *phasing);
