#include "support/hlsl.h"

#include "hlsl/glsl.h"
#include "hlsl/preprocess.h"
#include "support/test.h"

static IrProgram *validated(Arena *arena, IrProgram *program, Str text) {
    const char *fault = program ? ir_validate(arena, program) : NULL;
    if (fault) fail_msg("%.*s\n%s", STR_ARG(text), fault);
    return program;
}

IrProgram *test_try_hlsl(Arena *arena, IrStage stage, Str text, Diags *diags) {
    const Source *source = source_create(arena, STR("test.hlsl"), str_copy(arena, text));
    // The unit goes before the program is looked at, so a sanitizer sees if the program still needs it.
    Arena *scratch = arena_create(arena);
    TokenList tokens = preprocess_source(scratch, NULL, source, diags);
    HlslUnit *unit = hlsl_parse(scratch, &tokens, diags);
    IrProgram *program = hlsl_lower(arena, unit, &(HlslEntry){stage, STR("main"), {.source = source}}, diags);
    arena_destroy(scratch);
    return validated(arena, program, text);
}

IrProgram *test_try_glsl(Arena *arena, IrStage stage, Str text, Diags *diags) {
    Source *prelude = source_create(arena, STR(LIBRARY_INCLUDE_FOLDER "/prelude"), STR(GLSL_PRELUDE));
    prelude->built_in = true;
    const Source *source = source_create(arena, STR("tests/hlsl/test.glsl"), str_copy(arena, text));
    const LexedText *texts[] = {lex_text(arena, (Span){prelude, 0, prelude->text.length}),
                                lex_text(arena, (Span){source, 0, source->text.length})};
    Project *project = project_open(arena, files_create(arena), source->path, NULL);
    PreprocessInput input = {headers_create(arena, project), source, texts, COUNT_OF(texts)};
    PUSH(arena, input.defines, str_from(stage == IR_STAGE_VERTEX ? "VERTEX" : "FRAGMENT"));
    TokenList tokens = preprocess(arena, &input, diags).tokens;
    glsl_tidy_tokens(&tokens);
    return validated(arena, glsl_compile(arena, &tokens, &(HlslEntry){stage, STR("main"), {source}}, diags), text);
}

IrProgram *test_hlsl(Arena *arena, IrStage stage, const char *text) {
    Diags diags = {.arena = arena};
    IrProgram *program = test_try_hlsl(arena, stage, str_from(text), &diags);
    if (!program || diags.error_count) fail_msg("%s\n%s", text, test_diags_text(arena, &diags));
    return program;
}

IrStage stage_of_case(Str text) {
    static const char *const titles[IR_STAGE_COUNT] = {
        "//// vertex:", "//// hull:", "//// domain:", "//// geometry:", "//// fragment:", "//// compute:"};
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (str_starts_with(text, titles[stage])) return stage;
    return IR_STAGE_FRAGMENT;
}
