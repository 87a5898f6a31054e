// Surface shaders: from a `#pragma surface` program to the passes that it stands for.
#pragma once

#include "shaderlab/program.h"

// Appends ordinary passes, each with `surface` and the `program` of its first variant. `block` is a
// PASS_SURFACE pass of `shader`, with its `pragmas` read. After an error it appends nothing.
void surface_generate(const ShaderCompiler *compiler, Arena *arena, const Shader *shader, const Pass *block,
                      PassList *passes, Diags *diags);

// The text to compile for one variant of a pass that has a `surface`. Keywords can change the members of `Input`, and
// whether the surface function writes a normal, and so what is generated. NULL after an error.
const ProgramText *surface_variant_program(const ShaderCompiler *compiler, Arena *arena, const Pass *pass,
                                           const Variant *variant, Diags *diags);

// The user's code after the headers that it is given. Unlike the passes, this needs no sound code.
ProgramText surface_user_program(Arena *arena, const ProgramText *program, const Pragmas *pragmas);
// Whether a member of `Input` with this name is filled in, as `worldPos` is.
bool surface_provides(Str name);
