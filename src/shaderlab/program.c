// Compiles one variant of a pass: its text goes through the preprocessor, the importer's upgrades and the compiler.
#include "shaderlab/program.h"

#include "hlsl/glsl.h"
#include "ir/marks.h"
#include "shaderlab/glsl_program.h"
#include "shaderlab/surface.h"
#include "shaderlab/target.h"
#include "shaderlab/upgrade.h"

#include <stdatomic.h>

static const LexedText *lex_prelude(Arena *arena, const char *path, const char *text) {
    Source *source = source_create(arena, str_from(path), str_from(text));
    source->built_in = true;
    return lex_text(arena, (Span){source, 0, source->text.length});
}

ShaderCompiler *shader_compiler_create(Arena *arena, Project *project) {
    ShaderCompiler *compiler = NEW(arena, ShaderCompiler);
    *compiler = (ShaderCompiler){project, headers_create(arena, project)};
    compiler->cg_prelude = lex_prelude(arena, LIBRARY_INCLUDE_FOLDER "/CGPROGRAM",
                                       "#include \"HLSLSupport.cginc\"\n"
                                       "#include \"UnityShaderVariables.cginc\"\n"
                                       "#include \"UnityShaderUtilities.cginc\"\n");
    compiler->glsl_prelude = lex_prelude(arena, LIBRARY_INCLUDE_FOLDER "/GLSLPROGRAM", GLSL_PRELUDE);
    compiler->export_prelude =
        lex_prelude(arena, LIBRARY_INCLUDE_FOLDER "/HLSLPROGRAM", "#include \"Penumbra/PrecisionTypes.cginc\"\n");
    return compiler;
}

ShaderCompiler compiler_counting(const ShaderCompiler *compiler, size_t *steps) {
    ShaderCompiler counting = *compiler;
    counting.steps = steps;
    return counting;
}

void program_lex(Arena *arena, Map *known, ProgramText *program) {
    memset(&program->lexed, 0, sizeof program->lexed);
    RESERVE(arena, program->lexed, program->pieces.count);
    for (size_t i = 0; i < program->pieces.count; i++) {
        Span piece = program->pieces.items[i];
        Str text = span_text(piece), address = {(const char *)&text, sizeof text};
        const LexedText *lexed = map_get(known, address);
        if (!lexed) {
            lexed = lex_text(arena, piece);
            map_set(arena, known, str_copy(arena, address), (void *)lexed);
        }
        PUSH(arena, program->lexed, (LexedPiece){piece, lexed});
    }
}

// A generator puts at most one piece before those that have been lexed.
static const LexedText *lexed_piece(Arena *arena, const ProgramText *program, size_t index) {
    Span piece = program->pieces.items[index];
    for (size_t i = index ? index - 1 : 0; i <= index && i < program->lexed.count; i++) {
        Span other = program->lexed.items[i].piece;
        if (other.source == piece.source && other.offset == piece.offset && other.length == piece.length)
            return program->lexed.items[i].text;
    }
    return lex_text(arena, piece);
}

// Each dynamic_branch keyword is a uniform.
static const LexedText *branch_declarations(Arena *arena, const Pragmas *pragmas) {
    Text text = {.arena = arena};
    Map declared = {0};
    Span origin = {0};
    for (size_t i = 0; i < pragmas->keyword_sets.count; i++) {
        const KeywordSet *set = &pragmas->keyword_sets.items[i];
        for (size_t k = 0; set->kind == KEYWORDS_DYNAMIC_BRANCH && k < set->choices.count; k++) {
            StrList *choice = &set->choices.items[k];
            if (!choice->count || map_get(&declared, choice->items[0])) continue;
            map_set(arena, &declared, choice->items[0], choice);
            text_printf(&text, "uniform bool %.*s;\n", STR_ARG(choice->items[0]));
            origin = set->pragma->span;
        }
    }
    if (!origin.source) return NULL;
    Source *source = source_create(arena, origin.source->path, text_str(&text));
    source->origin = origin;
    return lex_text(arena, (Span){source, 0, source->text.length});
}

PreprocessInput program_input(const ShaderCompiler *compiler, Arena *arena, const ProgramText *program,
                              const Pragmas *pragmas) {
    LIST(const LexedText *) texts = {0};
    if (program->language != LANGUAGE_GLSL && compiler->platform != PLATFORM_D3D11)
        PUSH(arena, texts, compiler->export_prelude);
    if (program->language == LANGUAGE_CG) PUSH(arena, texts, compiler->cg_prelude);
    if (program->language == LANGUAGE_GLSL) PUSH(arena, texts, compiler->glsl_prelude);
    if (pragmas && pragmas->declarations) PUSH(arena, texts, pragmas->declarations);
    for (size_t i = 0; i < program->pieces.count; i++)
        PUSH(arena, texts, lexed_piece(arena, program, i));
    return (PreprocessInput){compiler->headers, program->keyword.source, texts.items, texts.count,
                             .steps = compiler->steps};
}

// A copy of those that are within the limit.
static PragmaList keep_pragmas(const ShaderCompiler *compiler, Arena *arena, PragmaList all, Diags *diags) {
    size_t count = 0, words = 0;
    while (count < all.count && (words += all.items[count].words.count) <= LIMIT_PRAGMA_WORDS)
        count++;
    if (count < all.count)
        diag_report(diags, DIAG_LIMIT, all.items[count].span, "the program's pragmas have more than %d words",
                    LIMIT_PRAGMA_WORDS);
    compiler_spend(compiler, words * STEPS_PER_PRAGMA_WORD);
    return (PragmaList){arena_copy(arena, all.items, count, sizeof *all.items), count, count};
}

static bool lacks_entry_points(const Pragmas *pragmas) {
    bool has_stages = pragmas->entries[IR_STAGE_VERTEX].name.length && pragmas->entries[IR_STAGE_FRAGMENT].name.length;
    return !has_stages && !pragmas->surface && !pragmas->excluded_by && !pragmas_find(pragmas, "kernel");
}

// Such a program is never compiled, and a fault may be what has kept its pragmas from being read. A pasted character
// before a '#' makes the line code, which only a whole run looks at.
static void explain_lacking_pragmas(PreprocessInput input, const Diags *of_directives, Diags *diags) {
    Diags of_code = {.arena = of_directives->arena};
    input.directives_only = false;
    if (!of_directives->error_count) preprocess(of_code.arena, &input, &of_code);
    diags_merge(diags, diags_have_code(&of_code, DIAG_BAD_CHARACTER) ? &of_code : of_directives);
}

const Pragmas *program_read_pragmas(const ShaderCompiler *compiler, Arena *arena, const ProgramText *program,
                                    Diags *diags) {
    // The pragmas point into the lexed text, so what is lexed here has to stay.
    PreprocessInput input = program_input(compiler, arena, program, NULL);
    Arena *scratch = arena_create(arena);
    input.defines = target_defines(scratch, &(Pragmas){compiler->platform}, NULL, (StrList){0});
    if (program->language == LANGUAGE_GLSL) {
        PUSH(scratch, input.defines, STR("VERTEX"));
        PUSH(scratch, input.defines, STR("FRAGMENT"));
    }
    // The code is passed over here, but whoever reads the pragmas goes on to compile it.
    for (size_t i = 0; i < program->pieces.count; i++)
        compiler_spend(compiler, 1 + program->pieces.items[i].length / BYTES_PER_STEP);
    input.directives_only = true;
    Diags found = {.arena = scratch};
    PragmaList all = keep_pragmas(compiler, arena, preprocess(scratch, &input, &found).pragmas, diags);
    Pragmas *pragmas = pragmas_read(arena, compiler->platform, all, diags);
    pragmas->declarations = branch_declarations(arena, pragmas);
    if (program->language == LANGUAGE_GLSL) glsl_complete_pragmas(arena, program, pragmas);
    if (lacks_entry_points(pragmas)) explain_lacking_pragmas(input, &found, diags);
    arena_destroy(scratch);
    return pragmas;
}

// False after an error.
static bool preprocess_and_upgrade(Arena *arena, const PreprocessInput *input, Preprocessed *result, Diags *diags) {
    size_t errors_before = diags->error_count;
    *result = preprocess(arena, input, diags);
    if (diags->error_count != errors_before) return false;
    upgrade_tokens(arena, &result->tokens, diags);
    return true;
}

HlslUnit *program_parse(const ShaderCompiler *compiler, Arena *arena, const ProgramText *program,
                        const Pragmas *pragmas, StrList defines, Diags *diags) {
    PreprocessInput input = program_input(compiler, arena, program, pragmas);
    input.defines = target_defines(arena, pragmas, NULL, defines);
    input.watcher = compiler->watcher;
    Preprocessed *result = NEW(arena, Preprocessed);
    return preprocess_and_upgrade(arena, &input, result, diags) ? hlsl_parse(arena, &result->tokens, diags) : NULL;
}

StageTokensList stages_preprocess(Arena *arena, PreprocessInput input, const Pass *pass, const Variant *variant,
                                  Diags *diags) {
    if (pass->pragmas->is_glsl) return glsl_stages_preprocess(arena, input, pass, variant, diags);
    StageTokensList list = {0};
    Preprocessed last = {0};
    StrList last_keywords = {0};
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++) {
        if (!pass->pragmas->entries[stage].name.length) continue;
        StrList keywords = variant_stage_keywords(arena, pass->pragmas, variant, stage);
        if (!list.count || last.consulted_stage || !str_lists_equal(keywords, last_keywords)) {
            input.defines = target_defines(arena, pass->pragmas, &pass->tags, keywords);
            PUSH(arena, input.defines, target_stage_define(stage));
            if (!preprocess_and_upgrade(arena, &input, &last, diags)) return (StageTokensList){0};
            last_keywords = keywords;
            PUSH(arena, list, (StageTokens){last.tokens});
        }
        LAST(list).stages |= 1u << stage;
    }
    return list;
}

const ProgramText *pass_variant_program(const ShaderCompiler *compiler, Arena *arena, const Pass *pass,
                                        const Variant *variant, Diags *diags) {
    if (!pass->surface) return &pass->program;
    const ProgramText *generated = surface_variant_program(compiler, arena, pass, variant, diags);
    if (!generated) return NULL;
    ProgramText *program = arena_copy(arena, generated, 1, sizeof *generated);
    program->lexed = pass->program.lexed;
    return program;
}

void stages_lower(Arena *arena, Arena *scratch, const Pragmas *pragmas, const StageTokens *tokens,
                  CompiledVariant *compiled, Diags *diags) {
    if (pragmas->is_glsl) {
        glsl_stages_lower(arena, pragmas, tokens, compiled, diags);
        return;
    }
    HlslUnit *unit = hlsl_parse(scratch, &tokens->tokens, diags);
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++) {
        HlslEntry entry = pragmas->entries[stage];
        entry.leaves_marks = compiled->has_marks;
        if (tokens->stages >> stage & 1) compiled->stages[stage] = hlsl_lower(arena, unit, &entry, diags);
    }
}

void variant_report(const Pragmas *pragmas, const Variant *variant, Diags *found, Diags *diags) {
    StrList keywords = variant_from_choices(found->arena, pragmas, variant->choices).keywords;
    Map listed = {0};
    for (size_t k = 0; k < keywords.count && found->list.count; k++) {
        void **is_listed = map_slot(found->arena, &listed, keywords.items[k]);
        for (size_t i = 0; i < found->list.count && !*is_listed; i++)
            PUSH(found->arena, found->list.items[i]->keywords, keywords.items[k]);
        *is_listed = found;
    }
    diags_merge(diags, found);
}

static void optimize_stage(const ShaderCompiler *compiler, Arena *arena, CompiledVariant *compiled, IrStage stage) {
    IrProgram *lowered = (IrProgram *)compiled->stages[stage], *optimized = ir_optimize(arena, lowered);
    compiler_spend(compiler, lowered->insts.count * STEPS_PER_OPERATION);
    compiled->stages[stage] = optimized;
    if (!compiled->has_marks) return;
    ir_share_tables(lowered, optimized);
    compiled->marked[stage] = lowered;
}

static const CompiledVariant *compile_variant(const ShaderCompiler *compiler, Arena *arena, const Pass *pass,
                                              const Variant *variant, Diags *diags) {
    Arena *scratch = arena_create(arena);
    Diags found = {.arena = scratch};
    CompiledVariant *compiled = NEW(arena, CompiledVariant);
    compiled->has_marks = compiler->leaves_marks;
    // The IR's origins point into the program's text, so that stays.
    const ProgramText *program = pass_variant_program(compiler, arena, pass, variant, &found);
    StageTokensList list = {0};
    if (program)
        list =
            stages_preprocess(scratch, program_input(compiler, scratch, program, pass->pragmas), pass, variant, &found);
    for (size_t i = 0; i < list.count; i++)
        stages_lower(arena, scratch, pass->pragmas, &list.items[i], compiled, &found);
    variant_report(pass->pragmas, variant, &found, diags);
    arena_destroy(scratch);
    if (found.error_count || !list.count) return NULL;
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (compiled->stages[stage]) optimize_stage(compiler, arena, compiled, stage);
    return compiled;
}

// Only a pass's first variant counts: how many more are compiled depends on the scene, not on the shader.
struct PassTally {
    atomic_bool is_counted;
    atomic_size_t *shaders_steps;
    Span first_pass; // where the refusal stands, whichever pass meets it
};

void shader_open_tally(Arena *arena, Shader *shader) {
    PassTally tally = {.shaders_steps = NEW(arena, atomic_size_t)};
    for (size_t i = 0; i < shader->subshaders.count; i++) {
        PassList *passes = &shader->subshaders.items[i].passes;
        for (size_t k = 0; k < passes->count; k++) {
            if (!tally.first_pass.source) tally.first_pass = passes->items[k].span;
            passes->items[k].tally = arena_copy(arena, &tally, 1, sizeof tally);
        }
    }
}

const CompiledVariant *pass_compile(const ShaderCompiler *compiler, Arena *arena, const Pass *pass,
                                    const Variant *variant, Diags *diags) {
    PassTally *tally = pass->tally;
    if (!tally->is_counted && *tally->shaders_steps > LIMIT_SHADER_STEPS) {
        diag_report(diags, DIAG_LIMIT, tally->first_pass,
                    "together, the shader's passes take more than the limit of %d steps to compile",
                    LIMIT_SHADER_STEPS);
        return NULL;
    }
    size_t steps = 0, errors_before = diags->error_count, bytes_before = arena_size(arena);
    ShaderCompiler counting = compiler_counting(compiler, &steps);
    const CompiledVariant *compiled = compile_variant(&counting, arena, pass, variant, diags);
    steps += (arena_size(arena) - bytes_before) / BYTES_PER_STEP; // what is kept adds up too
    // What has reached a limit of its own has taken long, and left nothing to count.
    if (diags->error_count != errors_before && diags_have_code(diags, DIAG_LIMIT)) steps += LIMIT_SHADER_STEPS / 2;
    if (!atomic_exchange(&tally->is_counted, true)) *tally->shaders_steps += steps;
    return compiled;
}
