// The targets that read shaders. Whatever compiles must be valid IR, before the optimiser and after it.
#include "fuzz/seeds.h"
#include "hlsl/glsl.h"
#include "shaderlab/check.h"
#include "shaderlab/print.h"
#include "support/hlsl.h"

static const Source *input_source(const Trial *trial, const char *path) {
    return source_create(trial->arena, str_from(path), trial->input);
}

static void check_program(Trial *trial, const IrProgram *program) {
    if (!program) return;
    fuzz_forbid(ir_validate(trial->arena, program));
    fuzz_forbid(ir_validate(trial->arena, ir_optimize(trial->arena, program)));
}

void fuzz_shaderlab(Trial *trial) {
    const char *path = FUZZ_PROJECT "Assets/input.shader";
    const ShaderCompiler *compiler = trial_assets(trial, str_from(path))->compiler;
    const Source *source = input_source(trial, path);
    const Shader *shader = shader_load(compiler, trial->arena, source, &trial->diags);
    if (shader->has_errors) return;
    shader_print(compiler, trial->arena, shader, (StrList){0}, &trial->diags);
    check_file(compiler, arena_create(trial->arena), source, VARIANTS_DEFAULT, &trial->diags);
}

void fuzz_preprocessor(Trial *trial) {
    const Source *source = input_source(trial, "tests/fuzz/seeds/input.cginc");
    const LexedText *text = lex_text(trial->arena, (Span){source, 0, source->text.length});
    PreprocessInput input = {trial->workshop->assets.compiler->headers, source, &text, 1};
    preprocess(trial->arena, &input, &trial->diags);
    input.directives_only = true;
    input.trace = NEW(trial->arena, ConditionTrace);
    preprocess(trial->arena, &input, &trial->diags);
    for (size_t i = 0; i < input.trace->conditions.count; i++)
        condition_guarded_macros(trial->arena, &input.trace->conditions.items[i]);
}

void fuzz_hlsl(Trial *trial) {
    const Source *source = input_source(trial, "input.hlsl");
    TokenList tokens = preprocess_source(trial->arena, NULL, source, &trial->diags);
    HlslUnit *unit = hlsl_parse(trial->arena, &tokens, &trial->diags);
    HlslEntry entry = {stage_of_case(trial->input),
                       STR("main"),
                       {source},
                       .is_model_4 = trial->input.length % 2,
                       .leaves_marks = trial->input.length % 3 == 0};
    check_program(trial, hlsl_lower(trial->arena, unit, &entry, &trial->diags));
}

void fuzz_glsl(Trial *trial) {
    const ShaderCompiler *compiler = trial->workshop->assets.compiler;
    const Source *source = input_source(trial, "tests/fuzz/seeds/input.glsl");
    const LexedText *texts[] = {compiler->glsl_prelude, lex_text(trial->arena, (Span){source, 0, source->text.length})};
    PreprocessInput input = {compiler->headers, source, texts, COUNT_OF(texts)};
    bool is_vertex = stage_of_case(trial->input) == IR_STAGE_VERTEX;
    PUSH(trial->arena, input.defines, str_from(is_vertex ? "VERTEX" : "FRAGMENT"));
    TokenList tokens = preprocess(trial->arena, &input, &trial->diags).tokens;
    glsl_tidy_tokens(&tokens);
    HlslEntry entry = {is_vertex ? IR_STAGE_VERTEX : IR_STAGE_FRAGMENT, STR("main"), {source}};
    check_program(trial, glsl_compile(trial->arena, &tokens, &entry, &trial->diags));
}
