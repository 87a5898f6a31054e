// The HLSL compiler: preprocessed tokens to a checked tree, and entry points of that tree to IR.
#pragma once

#include "base/diag.h"
#include "hlsl/token.h"
#include "ir/ir.h"

typedef struct HlslUnit HlslUnit;

// Parses and checks. It recovers from errors, so there is always a unit. The tokens must outlive it.
HlslUnit *hlsl_parse(Arena *arena, const TokenList *tokens, Diags *diags);

typedef struct HlslEntry {
    IrStage stage;
    Str name;
    Span named_at;     // the pragma, for an error if there is no such function
    bool is_model_4;   // Unity gives FXC a profile such as ps_4_0, and not ps_5_0
    bool leaves_marks; // those of ir/marks.h
} HlslEntry;

// Unoptimised IR that needs nothing of the unit's arena; NULL after an error in the unit or the entry point.
IrProgram *hlsl_lower(Arena *arena, HlslUnit *unit, const HlslEntry *entry, Diags *diags);

// GetRenderTargetSampleCount() reads a uniform of this name, where 0 counts as 1.
#define HLSL_SAMPLE_COUNT_UNIFORM "hlsl_RenderTargetSampleCount"
