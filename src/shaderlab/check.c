// Compiles the variants that a policy asks for. Small variants go before large ones, so a fault is first met, and so
// reported, with few keywords. Tokens that have been compiled without a fault are not compiled again.
#include "shaderlab/check.h"

#include "shaderlab/cover.h"

enum { STEPS_PER_PARSED_TOKEN = 2 };

typedef struct Checker {
    const ShaderCompiler *compiler;
    Arena *arena;
    Arena *scratch; // of one variant
    Diags *diags;
    const Shader *shader;
    Map settled; // hashes of tokens whose diagnostics have all been reported
    CheckCounts counts;
    size_t steps, earlier_steps; // of this pass, as the compiler counts them, and of those before it
    bool is_past_limit;
} Checker;

// What one variant gave. It lasts until the next is compiled.
typedef struct Outcome {
    Variant variant;
    Diags diags;
    LIST(uint64_t) hashes;
} Outcome;

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 32;
}

// Places count too, so that a fault is reported in each pass that it was pasted into.
static uint64_t hash_tokens(const StageTokens *tokens, const Pragmas *pragmas) {
    uint64_t hash = tokens->stages;
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++) {
        Str name = pragmas->entries[stage].name;
        if (tokens->stages >> stage & 1) hash = mix(hash, hash_bytes(name.data, name.length));
    }
    for (size_t i = 0; i < tokens->tokens.count; i++) {
        const Token *token = &tokens->tokens.items[i];
        bool is_literal = token->kind == TOKEN_NUMBER || token->kind == TOKEN_STRING;
        uint32_t word =
            is_literal ? (uint32_t)hash_bytes(token->text.data, token->text.length) : token->hash + token->kind;
        hash = mix(hash, (uint64_t)token->span.offset << 32 | word);
    }
    return hash;
}

static void compile_stages(Checker *checker, const Pass *pass, const StageTokens *tokens, Outcome *outcome) {
    uint64_t hash = hash_tokens(tokens, pass->pragmas);
    if (map_get(&checker->settled, (Str){(const char *)&hash, sizeof hash})) return;
    PUSH(checker->scratch, outcome->hashes, hash);
    compiler_spend(checker->compiler, tokens->tokens.count * STEPS_PER_PARSED_TOKEN);
    CompiledVariant compiled = {0};
    stages_lower(checker->scratch, checker->scratch, pass->pragmas, tokens, &compiled, &outcome->diags);
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++) {
        if (!compiled.stages[stage]) continue;
        compiler_spend(checker->compiler, compiled.stages[stage]->insts.count * STEPS_PER_OPERATION);
        check_property_types(checker->shader, compiled.stages[stage], &outcome->diags);
    }
}

// Unity's own SHADOW_COORDS and UNITY_LIGHT_ATTENUATION, used as every tutorial uses them, do not compile with a shadow
// mask. Few projects have one, and builds strip those variants from the rest, so this must not fail a check.
static void soften_shadow_mask_faults(const Checker *checker, Outcome *outcome) {
    Diags softened = {.arena = checker->scratch};
    for (size_t i = 0; i < outcome->diags.list.count; i++) {
        const Diagnostic *fault = outcome->diags.list.items[i];
        if (diag_severity(fault->code) == SEVERITY_WARNING || diags_have(checker->diags, fault)) continue;
        Diagnostic *warning = diag_report(&softened, DIAG_FAILS_WITH_SHADOW_MASK, fault->span,
                                          "in scenes with mixed lighting: %s", fault->message.data);
        if (warning) warning->notes = fault->notes;
    }
    outcome->diags = softened;
    outcome->hashes.count = 0;
}

// A shader with many features runs out of samplers when all are on, and no material has them all.
static void soften_sampler_faults(const Checker *checker, const Pragmas *pragmas, Outcome *outcome) {
    bool has_choice = false;
    for (size_t i = 0; i < pragmas->keyword_sets.count; i++)
        has_choice |= outcome->variant.choices[i] != 0;
    for (size_t i = 0; has_choice && i < outcome->diags.list.count; i++) {
        Diagnostic *fault = outcome->diags.list.items[i];
        if (fault->code != DIAG_TOO_MANY_SAMPLERS || diags_have(checker->diags, fault)) continue;
        fault->code = DIAG_NO_SAMPLERS_LEFT;
        outcome->diags.error_count--;
    }
}

// Reaching a limit takes long, and each variant would reach it again.
static bool should_stop(const Checker *checker) {
    return compiler_should_stop(checker->compiler) || checker->is_past_limit;
}

static Outcome compile(Checker *checker, const Pass *pass, Choices choices) {
    Arena *scratch = checker->scratch;
    arena_reset(scratch);
    checker->counts.variants++;
    Outcome outcome = {variant_from_choices(scratch, pass->pragmas, choices), {.arena = scratch}};
    if (should_stop(checker)) return outcome;
    const ProgramText *program =
        pass_variant_program(checker->compiler, scratch, pass, &outcome.variant, &outcome.diags);
    if (!program) return outcome;
    PreprocessInput input = program_input(checker->compiler, scratch, program, pass->pragmas);
    input.watcher = checker->compiler->watcher;
    StageTokensList list = stages_preprocess(scratch, input, pass, &outcome.variant, &outcome.diags);
    for (size_t i = 0; i < list.count; i++)
        compile_stages(checker, pass, &list.items[i], &outcome);
    soften_sampler_faults(checker, pass->pragmas, &outcome);
    if (outcome.diags.error_count && choices_need_shadow_mask(pass->pragmas, outcome.variant.choices))
        soften_shadow_mask_faults(checker, &outcome);
    return outcome;
}

static void report(Checker *checker, const Pass *pass, Outcome *outcome) {
    checker->is_past_limit |= diags_have_code(&outcome->diags, DIAG_LIMIT);
    variant_report(pass->pragmas, &outcome->variant, &outcome->diags, checker->diags);
    for (size_t i = 0; i < outcome->hashes.count; i++) {
        Str key = str_copy(checker->arena, (Str){(const char *)&outcome->hashes.items[i], sizeof(uint64_t)});
        map_set(checker->arena, &checker->settled, key, checker);
    }
}

static void check_variant(Checker *checker, const Pass *pass, Choices choices) {
    Outcome outcome = compile(checker, pass, choices);
    report(checker, pass, &outcome);
}

static bool has_new_error(const Checker *checker, const Outcome *outcome) {
    for (size_t i = 0; i < outcome->diags.list.count; i++) {
        const Diagnostic *diagnostic = outcome->diags.list.items[i];
        bool is_fault =
            diag_severity(diagnostic->code) != SEVERITY_WARNING || diagnostic->code == DIAG_FAILS_WITH_SHADOW_MASK;
        if (is_fault && !diags_have(checker->diags, diagnostic)) return true;
    }
    return false;
}

static bool brings_new_error(Checker *checker, const Pass *pass, Choices choices) {
    Outcome outcome = compile(checker, pass, choices);
    return has_new_error(checker, &outcome);
}

// Takes keywords away, in ever smaller runs of sets, for as long as a new error stays.
static Choices fewest_keywords(Checker *checker, const Pass *pass, Choices faulty) {
    size_t count = pass->pragmas->keyword_sets.count;
    uint32_t *kept = arena_copy(checker->arena, faulty, count, sizeof *kept),
             *trial = NEW_ARRAY(checker->arena, uint32_t, count);
    for (size_t run = count; run > 1;) {
        run = (run + 1) / 2;
        for (size_t first = 0; first < count && !should_stop(checker); first += run) {
            memcpy(trial, kept, count * sizeof *kept);
            memset(trial + first, 0, MIN(run, count - first) * sizeof *kept);
            if (memcmp(trial, kept, count * sizeof *kept) != 0 && brings_new_error(checker, pass, trial))
                memcpy(kept, trial, count * sizeof *kept);
        }
    }
    return kept;
}

// One fault can hide another, so a group with an error is compiled member by member. What the members do not show
// needs keywords of several.
static void check_group(Checker *checker, const Pass *pass, const CoverGroup *group) {
    enum { MOST_NARROWINGS = 4 };
    Outcome outcome = compile(checker, pass, group->merged);
    if (group->members.count > 1 && has_new_error(checker, &outcome)) {
        for (size_t i = 0; i < group->members.count && !should_stop(checker); i++)
            check_variant(checker, pass, group->members.items[i]);
        for (int i = 0; i < MOST_NARROWINGS && brings_new_error(checker, pass, group->merged); i++)
            check_variant(checker, pass, fewest_keywords(checker, pass, group->merged));
        outcome = compile(checker, pass, group->merged);
    }
    report(checker, pass, &outcome);
}

// The project's colour space is not a keyword, but it decides branches as one does.
static Pass with_color_spaces(Arena *arena, Pass pass) {
    Pragmas *pragmas = arena_copy(arena, pass.pragmas, 1, sizeof *pragmas);
    KeywordSet set = {.stages = ~0u};
    PUSH(arena, set.choices, (StrList){0});
    PUSH(arena, set.choices, (StrList){0});
    PUSH(arena, LAST(set.choices), STR("UNITY_COLORSPACE_GAMMA"));
    pragmas->keyword_sets.room = 0;
    PUSH(arena, pragmas->keyword_sets, set);
    pass.pragmas = pragmas;
    return pass;
}

static void check_cover(Checker *checker, const Pass *written) {
    Arena *arena = arena_create(checker->arena);
    Pass pass = with_color_spaces(arena, *written);
    CoverGroups groups = cover_pass(checker->compiler, arena, &pass);
    for (int with_mask = false; with_mask <= true; with_mask++)
        for (size_t i = 0; i < groups.count && !should_stop(checker); i++)
            if (choices_need_shadow_mask(pass.pragmas, groups.items[i].merged) == with_mask)
                check_group(checker, &pass, &groups.items[i]);
    arena_destroy(arena);
}

// Counts upward with a digit for each set; false after the last variant.
static bool next_choices(const Pragmas *pragmas, uint32_t *choices) {
    for (size_t i = 0; i < pragmas->keyword_sets.count; i++) {
        if (++choices[i] < keyword_set_variants(&pragmas->keyword_sets.items[i])) return true;
        choices[i] = 0;
    }
    return false;
}

// The user has asked for them all, so their number is limited and their steps are not.
static void check_all(Checker *checker, const Pass *pass) {
    uint32_t *choices = NEW_ARRAY(checker->arena, uint32_t, pass->pragmas->keyword_sets.count);
    size_t steps_before = checker->steps;
    for (int with_mask = false; with_mask <= true; with_mask++) {
        while (!should_stop(checker) && next_choices(pass->pragmas, choices)) {
            if (choices_need_shadow_mask(pass->pragmas, choices) == with_mask) check_variant(checker, pass, choices);
            checker->steps = steps_before;
        }
    }
}

typedef LIST(const Pass *) PassPointers;

static PassPointers passes_to_compile(const Checker *checker) {
    PassPointers compiled = {0};
    for (size_t i = 0; i < checker->shader->subshaders.count; i++) {
        const PassList *passes = &checker->shader->subshaders.items[i].passes;
        for (size_t k = 0; k < passes->count; k++) {
            const Pass *pass = &passes->items[k];
            if (pass_is_compiled(pass))
                PUSH(checker->arena, compiled, pass);
            else if (pass->kind != PASS_GRAB && pass->pragmas->excluded_by)
                diag_report(checker->diags, DIAG_PASS_EXCLUDED, pass->pragmas->excluded_by->span,
                            "this keeps the program off Direct3D 11, so it is not checked");
        }
    }
    return compiled;
}

// Known before anything is compiled, so that the refusal comes at once.
static bool has_too_many_variants(PassPointers passes, Diags *diags) {
    double total = 0;
    for (size_t i = 0; i < passes.count; i++) {
        double count = variant_count(passes.items[i]->pragmas);
        total += count;
        if (count <= LIMIT_VARIANTS && total <= LIMIT_FILE_VARIANTS) continue;
        bool is_alone = count > LIMIT_VARIANTS;
        diag_report(diags, DIAG_LIMIT, passes.items[i]->span,
                    "this pass %s %.15g variants, and --variants all compiles at most %d; use --variants cover",
                    is_alone ? "has" : "and those before it have", is_alone ? count : total,
                    is_alone ? LIMIT_VARIANTS : LIMIT_FILE_VARIANTS);
        return true;
    }
    return false;
}

static void check_pass(Checker *checker, const Pass *pass, VariantPolicy policy) {
    checker->counts.passes++;
    check_variant(checker, pass, NULL);
    if (policy == VARIANTS_COVER && !should_stop(checker)) check_cover(checker, pass);
    if (policy == VARIANTS_ALL) check_all(checker, pass);
}

// A file's limit takes long to reach. So once the check has been slow, the passes that are left are taken to cost as
// much as the last one.
static void hold_to_step_limits(Checker *checker, const Pass *pass, size_t passes_left, VariantPolicy policy) {
    const char *advice = policy == VARIANTS_COVER ? "; try --variants default" : "";
    size_t spent = checker->earlier_steps + checker->steps;
    if (compiler_is_spent(checker->compiler)) {
        diag_report(checker->diags, DIAG_LIMIT, pass->span,
                    "checking this pass takes more than the limit of %d steps%s", LIMIT_SHADER_STEPS, advice);
    } else if (spent > LIMIT_SHADER_STEPS / 2 && spent + checker->steps * passes_left > LIMIT_CHECK_STEPS) {
        diag_report(checker->diags, DIAG_LIMIT, pass->span,
                    "at the rate of this pass, checking the file takes more than the limit of %d steps%s",
                    LIMIT_CHECK_STEPS, advice);
        checker->is_past_limit = true;
    } else {
        checker->earlier_steps = spent;
        checker->steps = 0;
    }
}

// As much of a shader as following its Fallback needs.
static const Shader *read_link(Arena *arena, const Source *source, const Shader *before) {
    Arena *scratch = arena_create(arena);
    const Shader *whole = shader_parse(scratch, source, &(Diags){scratch, .is_unheard = true});
    Shader link = {source, whole->name, .fallback = whole->fallback, .fallback_span = whole->fallback_span,
                   .fallback_for = before};
    arena_destroy(scratch);
    return arena_copy(arena, &link, 1, sizeof link);
}

// The shaders further down the chain have their own faults reported when they are checked.
static void check_fallbacks(Checker *checker) {
    const Shader *shader = checker->shader;
    const Source *source = shader_find_fallback(checker->compiler, shader, checker->diags);
    while (source && !source->built_in) {
        shader = read_link(checker->arena, source, shader);
        Diags found = {.arena = checker->arena};
        source = shader_find_fallback(checker->compiler, shader, &found);
        if (found.error_count) diags_merge(checker->diags, &found);
    }
}

CheckCounts check_file(const ShaderCompiler *compiler, Arena *scratch, const Source *source, VariantPolicy policy,
                       Diags *diags) {
    Checker checker = {.arena = scratch, .scratch = arena_create(scratch), .diags = diags};
    ShaderCompiler counting = compiler_counting(compiler, &checker.steps);
    counting.only_checks = true;
    checker.compiler = &counting;
    Diags loading = {.arena = scratch};
    checker.shader = checkable_load(&counting, scratch, source, &loading);
    checker.is_past_limit = diags_have_code(&loading, DIAG_LIMIT);
    diags_merge(diags, &loading);
    PassPointers passes = passes_to_compile(&checker);
    if (policy == VARIANTS_ALL && has_too_many_variants(passes, diags)) policy = VARIANTS_DEFAULT;
    for (size_t i = 0; i < passes.count && !should_stop(&checker); i++) {
        check_pass(&checker, passes.items[i], policy);
        hold_to_step_limits(&checker, passes.items[i], passes.count - i - 1, policy);
    }
    check_fallbacks(&checker);
    return checker.counts;
}
