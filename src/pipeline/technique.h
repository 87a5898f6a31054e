// How a shader is drawn: the SubShader that Unity would choose, and those of its passes that the path runs.
#pragma once

#include "pipeline/lighting.h"
#include "shaderlab/program.h"

typedef enum LightMode {
    MODE_UNUSED,
    MODE_ALWAYS,
    MODE_VERTEX,
    MODE_VERTEX_LIGHTMAPPED,
    MODE_FORWARD_BASE,
    MODE_FORWARD_ADD,
    MODE_DEFERRED,
    MODE_CASTER,
    MODE_GRAB
} LightMode;

typedef struct TechniquePass {
    const Pass *pass;
    LightMode mode;
} TechniquePass;

// What a technique is chosen for.
typedef struct TechniqueKey {
    const Shader *shader; // may be NULL, which is broken
    int maximum_lod;
    RenderingPath path;
    Str tag, tag_value; // if there is a tag, only a SubShader that has it with this value serves, and none need
} TechniqueKey;

typedef struct Technique {
    TechniqueKey key;
    bool is_broken;             // so the object is magenta
    const Shader *shader;       // the first, or a Fallback
    const SubShader *subshader; // NULL if there is none
    int queue;
    LIST(TechniquePass) passes; // that draw it without a G-buffer
    const Pass *deferred;       // only on the deferred path
    bool has_vertex_passes;     // or others that see the lights as those do
    bool has_lightmapped_passes;
    LightNeeds needs;
    bool knows_caster;
    const Pass *caster;
    Diags diags;
} Technique;

// Start one by setting the first two members.
typedef struct Techniques {
    Arena *arena;
    const ShaderCompiler *compiler;
    Map chosen;
} Techniques;

// Goes down the Fallback chain as far as it must.
Technique *techniques_choose(Techniques *techniques, Arena *scratch, TechniqueKey key);
// The first ShadowCaster pass of its SubShader, of a later one or of a Fallback's; or NULL. It may add to its `diags`.
const Pass *techniques_caster(const Techniques *techniques, Technique *technique);
