// Picks a few variants of a pass that between them take every #if branch that its keywords can reach.
#pragma once

#include "shaderlab/program.h"

// The choices of one variant, as variant_from_choices takes them.
typedef const uint32_t *Choices;

// A variant that does the work of several smaller ones, each of which has only the keywords that its branches need.
typedef struct CoverGroup {
    Choices merged;
    LIST(Choices) members;
} CoverGroup;

typedef LIST(CoverGroup) CoverGroups;

// Leaves out the variant of every set's first choice, and the branches that it takes. In a group, all members or
// none need a shadow mask. Only the compiler's count of steps bounds the search, which is cut short once it should
// stop.
CoverGroups cover_pass(const ShaderCompiler *compiler, Arena *arena, const Pass *pass);
