// A shader on its way to another language.
#pragma once

#include "base/json.h"
#include "penumbra/compile.h"
#include "shaderlab/program.h"
#include "spirv/spirv.h"

typedef struct ExportedFile {
    Str name, bytes;
} ExportedFile;

typedef struct ExportedPass {
    const Pass *pass;
    uint32_t subshader, number;
    Variant variant;
    const SpirvLayout *layout; // NULL for a GrabPass, and for one that the platform leaves out
    ExportedFile stages[IR_STAGE_COUNT];
    Diags diags;
} ExportedPass;

typedef struct Export {
    const char *path;
    pn_compile_desc desc;
    const ShaderCompiler *compiler;
    const SpirvCross *cross;
    const Shader *shader;
    Str stem; // of every file's name
    LIST(ExportedPass) passes;
} Export;

// The JSON description. `target` is the name that the command line knows it by.
Str export_describe(Arena *arena, const Export *export, const char *target);
// Adds its name, label, type, default, range and attributes to a JSON object.
void export_describe_property(Arena *arena, json_t *object, const Property *property);
