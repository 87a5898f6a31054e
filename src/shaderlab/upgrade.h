// What Unity's importer rewrites in old shaders, done to their tokens.
#pragma once

#include "base/diag.h"
#include "hlsl/token.h"

// Renames variables, and drops the user's declarations of what is now built in. What would not compile gets a warning.
void upgrade_tokens(Arena *arena, TokenList *tokens, Diags *diags);
