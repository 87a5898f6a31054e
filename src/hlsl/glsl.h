// GLSL, as a dialect of the HLSL compiler. Its tokens must begin with those of GLSL_PRELUDE.
#pragma once

#include "hlsl/hlsl.h"

#define GLSL_PRELUDE                            \
    "#include \"Penumbra/Functions.glslinc\"\n" \
    "#include \"Penumbra/Variables.glslinc\"\n" \
    "#include \"GLSLSupport.glslinc\"\n"

// Drops all that is said of precision or of where a block's members lie, and joins each "^^". It comes first.
void glsl_tidy_tokens(TokenList *tokens);
// Unoptimised IR of the `main` of a vertex or fragment stage; NULL after an error. `program` is where to say that
// there is no `main`.
IrProgram *glsl_compile(Arena *arena, const TokenList *tokens, const HlslEntry *entry, Diags *diags);
// Reports each varying that the fragment stage reads and the vertex stage does not give it.
void glsl_link(const IrProgram *vertex, const IrProgram *fragment, Diags *diags);
