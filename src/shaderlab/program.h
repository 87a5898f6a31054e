// From a .shader file to IR: loading a shader ready for use, and compiling the variants of its passes.
// Any thread may call these functions with an arena and diagnostics of its own, and share what they return.
#pragma once

#include "base/limits.h"
#include "shaderlab/pragmas.h"
#include "shaderlab/shader.h"

// What the shaders of one project share.
typedef struct ShaderCompiler {
    Project *project;
    Headers *headers;
    bool only_checks;            // nothing is drawn, so a pass of Unity's that the library lacks is only a warning
    bool leaves_marks;           // for a debugger: see CompiledVariant
    const LexedText *cg_prelude; // what CGPROGRAM includes by itself
    const LexedText *glsl_prelude;
    const LexedText *export_prelude; // what HLSL has on the other platforms than Direct3D
    Platform platform;               // Direct3D 11, unless it is set before anything is loaded
    size_t *steps;                   // see compiler_counting; NULL where they are not counted
    // For an editor; each may be NULL.
    const PreprocessWatcher *watcher; // of each variant that is compiled
    bool (*should_stop)(void *data);  // asked often during a check, whose diagnostics mean nothing once it says so
    void *stop_data;
} ShaderCompiler;

// Passes, variants and the size of each multiply, so the limits of one program do not bound a whole shader. A copy of
// the compiler, for one thread, therefore counts its steps against LIMIT_SHADER_STEPS. A step is a line or a token that
// the preprocessor goes through; other work is weighed so that it takes about as long.
enum { STEPS_PER_OPERATION = 4, STEPS_PER_PRAGMA_WORD = 64, BYTES_PER_STEP = 4 };

ShaderCompiler compiler_counting(const ShaderCompiler *compiler, size_t *steps);

static inline void compiler_spend(const ShaderCompiler *compiler, size_t steps) {
    if (compiler->steps) *compiler->steps += steps;
}

static inline bool compiler_is_spent(const ShaderCompiler *compiler) {
    return compiler->steps && *compiler->steps > LIMIT_SHADER_STEPS;
}

static inline bool compiler_should_stop(const ShaderCompiler *compiler) {
    return compiler_is_spent(compiler) || (compiler->should_stop && compiler->should_stop(compiler->stop_data));
}

ShaderCompiler *shader_compiler_create(Arena *arena, Project *project);

// Parses, and puts the passes that each UsePass and surface program stands for in its place. Every pass is then a
// PASS_GRAB, or has a `program` and `pragmas`. There is always a shader; `has_errors` says whether it is sound.
// Nothing is cached, and diagnostics may point into `arena`.
const Shader *shader_load(const ShaderCompiler *compiler, Arena *arena, const Source *source, Diags *diags);
// The next shader of the Fallback chain. NULL at its end, with a diagnostic if the name is unknown or closes a cycle.
const Shader *shader_load_fallback(const ShaderCompiler *compiler, Arena *arena, const Shader *shader, Diags *diags);

// The file of that shader, with the same diagnostics.
const Source *shader_find_fallback(const ShaderCompiler *compiler, const Shader *shader, Diags *diags);

// Whether Unity compiles it for the compiler's platform.
bool pass_is_compiled(const Pass *pass);
// Whether Direct3D 11 and the built-in pipeline can run it.
bool subshader_is_supported(const SubShader *subshader);

typedef struct CompiledVariant {
    const IrProgram *stages[IR_STAGE_COUNT]; // optimised; NULL where the pass has no such stage
    // Then each stage is kept unoptimised too, with its marks. The two have the same tables, which hold all that the
    // unoptimised one reads.
    bool has_marks;
    const IrProgram *marked[IR_STAGE_COUNT];
} CompiledVariant;

// For any pass of a loaded shader but a PASS_GRAB. NULL after an error, whose diagnostic has the variant's keywords.
// The variant may have more keywords after its own: UNITY_COLORSPACE_GAMMA is given so.
const CompiledVariant *pass_compile(const ShaderCompiler *compiler, Arena *arena, const Pass *pass,
                                    const Variant *variant, Diags *diags);

// From now on, pass_compile refuses the shader's passes once their first variants together are past the limit of steps.
void shader_open_tally(Arena *arena, Shader *shader);

// The tokens of one or more stages.
typedef struct StageTokens {
    TokenList tokens;
    unsigned stages; // a bit for each IrStage
} StageTokens;

typedef LIST(StageTokens) StageTokensList;

// The steps of pass_compile. After an error the first gives NULL and the second an empty list. The third leaves
// unoptimised IR in `arena`.
const ProgramText *pass_variant_program(const ShaderCompiler *compiler, Arena *arena, const Pass *pass,
                                        const Variant *variant, Diags *diags);
StageTokensList stages_preprocess(Arena *arena, PreprocessInput input, const Pass *pass, const Variant *variant,
                                  Diags *diags);
void stages_lower(Arena *arena, Arena *scratch, const Pragmas *pragmas, const StageTokens *tokens,
                  CompiledVariant *compiled, Diags *diags);
// Adds `found` to `diags`, with the keywords that the variant has from its choices.
void variant_report(const Pragmas *pragmas, const Variant *variant, Diags *found, Diags *diags);

// What the preprocessor is given for a program, but for the defines. `pragmas` may be NULL.
PreprocessInput program_input(const ShaderCompiler *compiler, Arena *arena, const ProgramText *program,
                              const Pragmas *pragmas);

// Fills in `lexed`. `known` keeps the pieces in `arena`, so that an include block is lexed once for all its programs.
void program_lex(Arena *arena, Map *known, ProgramText *program);
// Runs a program's directives under no keywords, and reads its pragmas. Faults are left for the compiling of a variant.
const Pragmas *program_read_pragmas(const ShaderCompiler *compiler, Arena *arena, const ProgramText *program,
                                    Diags *diags);

// Preprocesses and parses with the target's macros, SHADER_TARGET as `pragmas` has it, and `defines`, which are "NAME"
// or "NAME=VALUE". It sets no keyword by itself. NULL if preprocessing failed.
HlslUnit *program_parse(const ShaderCompiler *compiler, Arena *arena, const ProgramText *program,
                        const Pragmas *pragmas, StrList defines, Diags *diags);
