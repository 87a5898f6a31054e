// IR to LLVM's assembly language. The text is the whole of what decides the machine code, so it keys the cache too.
#pragma once

#include "device/cpu/jit/kernel.h"

// Takes `kernel->program`, and sets `width` and `scratch_bytes`.
Str codegen_kernel(Arena *arena, const KernelTarget *target, Kernel *kernel);
