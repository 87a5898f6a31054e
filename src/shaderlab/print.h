// A loaded shader as ShaderLab again.
#pragma once

#include "shaderlab/program.h"
#include "shaderlab/scanner.h"

// Every pass stands alone, with a vertex and a fragment program, and draws as it did. What is generated from a surface
// program can depend on keywords; it is written as `keywords` have it.
Str shader_print(const ShaderCompiler *compiler, Arena *arena, const Shader *shader, StrList keywords, Diags *diags);

// A ColorWriteMask, such as "RGB" or "0".
Str channels_print(Arena *arena, float mask);
