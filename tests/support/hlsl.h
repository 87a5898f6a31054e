// HLSL text to IR, for tests. The entry point is called `main`, and no headers are included.
#pragma once

#include "hlsl/hlsl.h"

// NULL after an error. What it returns has passed the validator.
IrProgram *test_try_hlsl(Arena *arena, IrStage stage, Str text, Diags *diags);
// The same for GLSL, which has its prelude and can include the library's headers.
IrProgram *test_try_glsl(Arena *arena, IrStage stage, Str text, Diags *diags);
// Fails the test on an error.
IrProgram *test_hlsl(Arena *arena, IrStage stage, const char *text);
// The stage that the title of a case in tests/hlsl names.
IrStage stage_of_case(Str text);
