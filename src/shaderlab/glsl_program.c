// A GLSL program is preprocessed once for each stage, with VERTEX or FRAGMENT defined, and its stages are linked.
#include "shaderlab/glsl_program.h"

#include "hlsl/glsl.h"
#include "hlsl/lexer.h"
#include "shaderlab/target.h"
#include "shaderlab/upgrade.h"

// The number of the first `#version`, in whichever stage; NULL if there is none.
static const Lexeme *find_version(Arena *arena, Span piece) {
    LexemeList lexemes = lex_bytes(arena, piece.source->text, piece.offset, (size_t)piece.offset + piece.length);
    for (const Lexeme *at = lexemes.items; at->kind != TOKEN_END; at++)
        if (at->kind == '#' && str_is(lexeme_text(piece.source, at + 1), "version") && at[2].kind == TOKEN_NUMBER)
            return at + 2;
    return NULL;
}

static void define_version(Arena *arena, const ProgramText *program, StrList *defines) {
    Arena *scratch = arena_create(arena);
    Str version = STR("150");
    for (size_t i = 0; i < program->pieces.count; i++) {
        Span piece = program->pieces.items[i];
        const Lexeme *number = find_version(scratch, piece);
        if (!number) continue;
        version = lexeme_text(piece.source, number);
        if (str_is(version, "100") || str_is(lexeme_text(piece.source, number + 1), "es"))
            PUSH(arena, *defines, STR("GL_ES"));
        break;
    }
    arena_destroy(scratch);
    PUSH(arena, *defines, str_format(arena, "__VERSION__=%.*s", STR_ARG(version)));
}

void glsl_complete_pragmas(Arena *arena, const ProgramText *program, Pragmas *pragmas) {
    pragmas->is_glsl = true;
    // Its `only_renderers` names some OpenGL, and Penumbra stands in for them all.
    pragmas->excluded_by = NULL;
    memset(pragmas->entries, 0, sizeof pragmas->entries);
    pragmas->entries[IR_STAGE_VERTEX] = (HlslEntry){IR_STAGE_VERTEX, STR("main"), program->keyword};
    pragmas->entries[IR_STAGE_FRAGMENT] = (HlslEntry){IR_STAGE_FRAGMENT, STR("main"), program->keyword};
    define_version(arena, program, &pragmas->defines);
}

static TokenList preprocess_stage(Arena *arena, PreprocessInput input, const Pass *pass, const Variant *variant,
                                  IrStage stage, Diags *diags) {
    StrList keywords = variant_stage_keywords(arena, pass->pragmas, variant, stage);
    input.defines = target_defines(arena, pass->pragmas, &pass->tags, keywords);
    if (stage == IR_STAGE_GEOMETRY) {
        for (Str rest = STR("GEOMETRY HULL DOMAIN"); rest.length;)
            PUSH(arena, input.defines, str_take_part(&rest, ' '));
    } else {
        PUSH(arena, input.defines, str_from(stage == IR_STAGE_VERTEX ? "VERTEX" : "FRAGMENT"));
    }
    return preprocess(arena, &input, diags).tokens;
}

static const Token *find_main(const TokenList *tokens) {
    for (size_t i = 1; i < tokens->count; i++)
        if (str_is(tokens->items[i].text, "main") && str_is(tokens->items[i - 1].text, "void"))
            return &tokens->items[i];
    return NULL;
}

static bool are_at_one_place(const Token *a, const Token *b) {
    return a && a->span.source == b->span.source && a->span.offset == b->span.offset;
}

// One `main` may serve every stage, so only a `main` of their own shows that there are others.
static void refuse_other_stages(const TokenList *others, const TokenList *vertex, const TokenList *fragment,
                                Diags *diags) {
    const Token *entry = find_main(others);
    if (entry && !are_at_one_place(find_main(vertex), entry) && !are_at_one_place(find_main(fragment), entry))
        diag_report(diags, DIAG_UNSUPPORTED, entry->span,
                    "Penumbra cannot compile a geometry or tessellation stage in GLSL yet");
}

static void modernize(Arena *arena, TokenList *tokens, Diags *diags) {
    glsl_tidy_tokens(tokens);
    upgrade_tokens(arena, tokens, diags);
}

StageTokensList glsl_stages_preprocess(Arena *arena, PreprocessInput input, const Pass *pass, const Variant *variant,
                                       Diags *diags) {
    size_t errors_before = diags->error_count;
    TokenList tokens = preprocess_stage(arena, input, pass, variant, IR_STAGE_VERTEX, diags);
    TokenList fragment = preprocess_stage(arena, input, pass, variant, IR_STAGE_FRAGMENT, diags);
    input.trace = NULL;
    TokenList others = preprocess_stage(arena, input, pass, variant, IR_STAGE_GEOMETRY, &(Diags){.arena = arena});
    if (diags->error_count == errors_before) refuse_other_stages(&others, &tokens, &fragment, diags);
    StageTokensList list = {0};
    if (diags->error_count != errors_before) return list;
    modernize(arena, &tokens, diags);
    modernize(arena, &fragment, diags);
    for (size_t i = 0; i < fragment.count; i++)
        PUSH(arena, tokens, fragment.items[i]);
    PUSH(arena, list, (StageTokens){tokens, 1u << IR_STAGE_VERTEX | 1u << IR_STAGE_FRAGMENT});
    return list;
}

void glsl_stages_lower(Arena *arena, const Pragmas *pragmas, const StageTokens *tokens, CompiledVariant *compiled,
                       Diags *diags) {
    TokenList vertex = {.items = tokens->tokens.items, .count = 1};
    while (LAST(vertex).kind != TOKEN_END)
        vertex.count++;
    TokenList fragment = {.items = vertex.items + vertex.count, .count = tokens->tokens.count - vertex.count};
    HlslEntry entry = {IR_STAGE_VERTEX, STR("main"), pragmas->entries[IR_STAGE_VERTEX].named_at,
                       .leaves_marks = compiled->has_marks};
    const IrProgram **stages = compiled->stages;
    stages[IR_STAGE_VERTEX] = glsl_compile(arena, &vertex, &entry, diags);
    entry.stage = IR_STAGE_FRAGMENT;
    stages[IR_STAGE_FRAGMENT] = glsl_compile(arena, &fragment, &entry, diags);
    if (stages[IR_STAGE_VERTEX] && stages[IR_STAGE_FRAGMENT])
        glsl_link(stages[IR_STAGE_VERTEX], stages[IR_STAGE_FRAGMENT], diags);
}
