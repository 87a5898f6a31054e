// Makes a parsed shader ready for use: reads each program's pragmas, writes the programs of fixed-function and surface
// passes, and follows UsePass and Fallback to other shaders.
#include "shaderlab/fixed_function.h"
#include "shaderlab/program.h"
#include "shaderlab/surface.h"
#include "shaderlab/target.h"

typedef struct Loading {
    Shader *shader;
    Map named_passes; // by name, to a NamedPasses; of the SubShaders that are ready
    bool is_done;
} Loading;

// Those of one name, in the first SubShader that has any and can run.
typedef struct NamedPasses {
    size_t subshader;
    LIST(const Pass *) passes;
} NamedPasses;

typedef struct Loader {
    const ShaderCompiler *compiler;
    Arena *arena;
    Diags *diags;
    LoadCost cost; // of all its shaders
    Map by_path;   // to a Loading
    Map lexed;     // for program_lex
    unsigned depth;
    bool is_past_limit;
} Loader;

static bool has_stage(const Pass *pass, IrStage stage) {
    return pass->pragmas->entries[stage].name.length;
}

static bool lacks_a_stage(const Pass *pass) {
    return pass->kind == PASS_PROGRAM && !has_stage(pass, IR_STAGE_COMPUTE) && !pass->pragmas->excluded_by &&
           !(has_stage(pass, IR_STAGE_VERTEX) && has_stage(pass, IR_STAGE_FRAGMENT));
}

bool pass_is_compiled(const Pass *pass) {
    return pass->kind != PASS_GRAB && !pass->pragmas->excluded_by && !lacks_a_stage(pass);
}

static bool all_passes_run(const SubShader *subshader) {
    for (size_t i = 0; i < subshader->passes.count; i++) {
        const Pass *pass = &subshader->passes.items[i];
        if (pass->kind != PASS_GRAB && !pass_is_compiled(pass) && !pragmas_find(pass->pragmas, "raytracing"))
            return false;
    }
    return true;
}

bool subshader_is_supported(const SubShader *subshader) {
    const Tag *pipeline = tags_find(&subshader->tags, "RenderPipeline");
    return !(pipeline && pipeline->value.length) && all_passes_run(subshader);
}

static bool has_packages(const Loader *loader, TagList required) {
    for (size_t i = 0; i < required.count; i++) {
        const Tag *package = &required.items[i];
        bool is_met = str_is(package->name, "unity") ? target_is_in_versions(package->value)
                                                     : project_has_package(loader->compiler->project, package->name);
        if (!is_met) return false;
    }
    return true;
}

static void read_program(Loader *loader, Pass *pass) {
    program_lex(loader->arena, &loader->lexed, &pass->program);
    pass->pragmas = program_read_pragmas(loader->compiler, loader->arena, &pass->program, loader->diags);
}

static void add_fixed_function_pass(Loader *loader, const Shader *shader, Pass pass, PassList *passes) {
    pass.program = fixed_function_program(loader->arena, shader, &pass, loader->diags);
    if (may_be_on(pass.fixed_function->lighting) && !tags_find(&pass.tags, "LightMode"))
        PUSH(loader->arena, pass.tags, (Tag){STR("LightMode"), STR("Vertex"), pass.span});
    read_program(loader, &pass);
    PUSH(loader->arena, *passes, pass);
}

static void add_program_pass(Loader *loader, Pass pass, PassList *passes) {
    read_program(loader, &pass);
    if (pragmas_find(pass.pragmas, "raytracing") && !tags_find(&pass.tags, "LightMode"))
        PUSH(loader->arena, pass.tags, (Tag){STR("LightMode"), STR("Never"), pass.span});
    if (pass.pragmas->surface && lacks_a_stage(&pass))
        diag_report(loader->diags, DIAG_MISPLACED_PROGRAM, pass.pragmas->surface->span,
                    "a surface shader makes its own passes; move the program out of the Pass, into the SubShader");
    else
        PUSH(loader->arena, *passes, pass);
}

static void add_surface_passes(Loader *loader, const Shader *shader, Pass block, PassList *passes) {
    size_t first = passes->count, errors_before = loader->diags->error_count;
    read_program(loader, &block);
    if (block.pragmas->surface && !block.pragmas->excluded_by) {
        surface_generate(loader->compiler, loader->arena, shader, &block, passes, loader->diags);
        for (size_t i = first; i < passes->count; i++)
            read_program(loader, &passes->items[i]);
        return;
    }
    if (!block.pragmas->excluded_by && loader->diags->error_count == errors_before)
        diag_report(loader->diags, DIAG_MISPLACED_PROGRAM, block.span,
                    "a program without '#pragma surface' belongs in a Pass");
    block.kind = PASS_PROGRAM;
    PUSH(loader->arena, *passes, block);
}

static Loading *load(Loader *loader, const Source *source);

// Reports the first time that it is not.
static bool is_within_limits(Loader *loader, Span span) {
    if (loader->is_past_limit) return false;
    if (loader->cost.passes > LIMIT_PASSES)
        diag_report(loader->diags, DIAG_LIMIT, span, "the shader and those that it uses have more than %d passes",
                    LIMIT_PASSES);
    else if (compiler_is_spent(loader->compiler))
        diag_report(loader->diags, DIAG_LIMIT, span,
                    "with the text that they share, the shader's passes take more than the limit of %d steps to load",
                    LIMIT_SHADER_STEPS);
    else
        return true;
    loader->is_past_limit = true;
    return false;
}

static void index_passes(Loader *loader, Loading *loading, size_t number) {
    const SubShader *subshader = &loading->shader->subshaders.items[number];
    if (!all_passes_run(subshader)) return;
    for (size_t i = 0; i < subshader->passes.count; i++) {
        const Pass *pass = &subshader->passes.items[i];
        void **slot = map_slot(loader->arena, &loading->named_passes, str_upper(loader->arena, pass->name));
        if (!*slot) *slot = arena_copy(loader->arena, &(NamedPasses){number}, 1, sizeof(NamedPasses));
        NamedPasses *named = *slot;
        if (named->subshader == number) PUSH(loader->arena, named->passes, pass);
    }
}

static void report_unknown_shader(const ShaderCompiler *compiler, DiagCode code, Span span, Str name, Diags *diags) {
    Suggestion suggestion = {.word = name};
    Diagnostic *diagnostic = diag_report(diags, code, span, "there is no shader named '%.*s'", STR_ARG(name));
    if (is_worth_a_suggestion(diags, diagnostic)) project_suggest_shader(compiler->project, &suggestion);
    diag_suggest(diags, diagnostic, &suggestion);
}

static void report_fallback_cycle(const Shader *last, const Shader *earlier, Diags *diags) {
    diag_report(diags, DIAG_SHADER_CYCLE, last->fallback_span, "this Fallback leads back to '%.*s'",
                STR_ARG(earlier->name));
}

static void report_unknown_pass(Loader *loader, const Pass *use, const Loading *from, Str name) {
    const Shader *shader = from->shader;
    if (!from->is_done) {
        diag_report(loader->diags, DIAG_SHADER_CYCLE, use->span,
                    "this UsePass leads back to '%.*s', which has no such pass in an earlier SubShader",
                    STR_ARG(shader->name));
        return;
    }
    if (shader->has_errors) return; // they have been reported, and may be why it lacks the pass
    Diagnostic *diagnostic = diag_report(loader->diags, DIAG_PASS_NOT_FOUND, use->span,
                                         "'%.*s' has no pass named '%.*s'", STR_ARG(shader->name), STR_ARG(name));
    if (!is_worth_a_suggestion(loader->diags, diagnostic)) return;
    Suggestion suggestion = {.word = name, .however_far = true};
    for (size_t i = 0; i < shader->subshaders.count; i++)
        for (size_t k = 0; k < shader->subshaders.items[i].passes.count; k++)
            suggestion_offer(&suggestion, shader->subshaders.items[i].passes.items[k].name);
    diag_suggest(loader->diags, diagnostic, &suggestion);
}

// NULL, with a diagnostic, if there is none.
static const Source *find_used_shader(Loader *loader, const Shader *user, Str name, Span span) {
    const Source *source =
        str_equal_nocase(name, user->name) ? user->source : project_find_shader(loader->compiler->project, name);
    if (!source && project_is_unity_shader(name))
        diag_report(loader->diags, loader->compiler->only_checks ? DIAG_BUILT_IN_MISSING : DIAG_UNSUPPORTED, span,
                    "Penumbra's library lacks Unity's '%.*s'", STR_ARG(name));
    else if (!source)
        report_unknown_shader(loader->compiler, DIAG_PASS_NOT_FOUND, span, name, loader->diags);
    return source;
}

// A shader's passes include those of its Fallback. NULL after a diagnostic.
static const NamedPasses *find_named_passes(Loader *loader, const Loading *first, const Pass *use, Str name) {
    Str key = str_upper(loader->arena, name);
    const Loading *chain[LIMIT_SHADER_CHAIN + 1] = {first};
    for (size_t length = 1; !loader->is_past_limit; length++) {
        const Loading *last = chain[length - 1];
        const NamedPasses *named = map_get(&last->named_passes, key);
        if (named) return named;
        Str fallback = last->shader->fallback;
        const Source *source = fallback.length ? project_find_shader(loader->compiler->project, fallback) : NULL;
        if (!source || length == COUNT_OF(chain)) {
            report_unknown_pass(loader, use, first->is_done && !last->is_done ? last : first, name);
            break;
        }
        chain[length] = load(loader, source);
        for (size_t i = 0; i < length; i++) {
            if (chain[i] != chain[length]) continue;
            report_fallback_cycle(last->shader, chain[i]->shader, loader->diags);
            return NULL;
        }
    }
    return NULL;
}

static void add_used_passes(Loader *loader, const Shader *user, const Pass *use, PassList *passes) {
    UsedPass wanted = used_pass_named(use->target);
    const Source *source = find_used_shader(loader, user, wanted.shader, use->span);
    if (!source) return;
    if (loader->depth > LIMIT_SHADER_CHAIN) {
        diag_report(loader->diags, DIAG_LIMIT, use->span, "UsePass leads through more than %d shaders",
                    LIMIT_SHADER_CHAIN);
        loader->is_past_limit = true;
        return;
    }
    const NamedPasses *named = find_named_passes(loader, load(loader, source), use, wanted.pass);
    for (size_t i = 0; named && i < named->passes.count; i++)
        PUSH(loader->arena, *passes, *named->passes.items[i]);
}

// A pass inherits its name and its tags, and whatever describes the shader writes them out for each.
static size_t label_bytes(const Pass *pass) {
    size_t bytes = pass->name.length + pass->target.length + pass->tags.count * sizeof(Tag);
    for (size_t i = 0; i < pass->tags.count; i++)
        bytes += pass->tags.items[i].name.length + pass->tags.items[i].value.length;
    return bytes;
}

static void add_ready_passes(Loader *loader, const Shader *shader, const Pass *pass, PassList *passes) {
    switch (pass->kind) {
    case PASS_PROGRAM: add_program_pass(loader, *pass, passes); break;
    case PASS_FIXED_FUNCTION: add_fixed_function_pass(loader, shader, *pass, passes); break;
    case PASS_SURFACE: add_surface_passes(loader, shader, *pass, passes); break;
    case PASS_USE: add_used_passes(loader, shader, pass, passes); break;
    case PASS_GRAB: PUSH(loader->arena, *passes, *pass); break;
    }
}

static PassList ready_passes(Loader *loader, const Shader *shader, PassList written) {
    PassList passes = {0};
    for (size_t i = 0; i < written.count && is_within_limits(loader, written.items[i].span); i++) {
        const Pass *pass = &written.items[i];
        if (!has_packages(loader, pass->required_packages)) continue;
        size_t first = passes.count;
        add_ready_passes(loader, shader, pass, &passes);
        for (size_t k = first; k < passes.count; k++) {
            loader->cost.passes += k > first; // the written one has been counted
            loader->cost.steps += label_bytes(&passes.items[k]);
        }
        is_within_limits(loader, pass->span);
    }
    return passes;
}

// Unity leaves such a pass out, and its SubShader with it. That is an error where nothing else could be drawn.
static void report_lacking_stages(const Shader *shader, Diags *diags) {
    bool has_other_way = shader->fallback.length;
    for (size_t i = 0; i < shader->subshaders.count; i++)
        has_other_way |= all_passes_run(&shader->subshaders.items[i]);
    for (size_t i = 0; i < shader->subshaders.count; i++) {
        for (size_t k = 0; k < shader->subshaders.items[i].passes.count; k++) {
            const Pass *pass = &shader->subshaders.items[i].passes.items[k];
            if (!lacks_a_stage(pass)) continue;
            diag_report(diags, has_other_way ? DIAG_PASS_EXCLUDED : DIAG_MISSING_STAGE, pass->program.keyword,
                        "this program has no '#pragma %s', so its SubShader is never drawn",
                        has_stage(pass, IR_STAGE_VERTEX) ? "fragment" : "vertex");
        }
    }
}

static Loading *load(Loader *loader, const Source *source) {
    Loading *loading = map_get(&loader->by_path, source->path);
    if (loading) return loading;
    size_t errors_before = loader->diags->error_count;
    loading = NEW(loader->arena, Loading);
    Shader *shader = loading->shader = shader_parse(loader->arena, source, loader->diags);
    map_set(loader->arena, &loader->by_path, source->path, loading);
    loader->is_past_limit |= shader->has_errors && diags_have_code(loader->diags, DIAG_LIMIT);
    loader->cost.passes += shader->cost.passes;
    loader->depth++;
    size_t ready_count = 0;
    for (size_t i = 0; i < shader->subshaders.count; i++) {
        SubShader subshader = shader->subshaders.items[i];
        if (!has_packages(loader, subshader.required_packages)) continue;
        subshader.passes = ready_passes(loader, shader, subshader.passes);
        shader->subshaders.items[ready_count] = subshader;
        index_passes(loader, loading, ready_count++);
    }
    loader->depth--;
    shader->subshaders.count = ready_count;
    if (loader->diags->error_count == errors_before) report_lacking_stages(shader, loader->diags);
    shader->has_errors = loader->diags->error_count != errors_before;
    loading->is_done = true;
    return loading;
}

static Shader *load_after(const ShaderCompiler *compiler, Arena *arena, const Source *source, LoadCost spent,
                          Diags *diags) {
    Loader loader = {.arena = arena, .diags = diags, .cost = spent};
    ShaderCompiler counting = compiler_counting(compiler, &loader.cost.steps);
    loader.compiler = &counting;
    Shader *shader = load(&loader, source)->shader;
    shader->cost = loader.cost;
    shader_open_tally(arena, shader);
    return shader;
}

const Shader *shader_load(const ShaderCompiler *compiler, Arena *arena, const Source *source, Diags *diags) {
    return load_after(compiler, arena, source, (LoadCost){0}, diags);
}

const Source *shader_find_fallback(const ShaderCompiler *compiler, const Shader *shader, Diags *diags) {
    if (!shader->fallback.length) return NULL;
    const Source *source = project_find_shader(compiler->project, shader->fallback);
    if (!source && !project_is_unity_shader(shader->fallback))
        report_unknown_shader(compiler, DIAG_FALLBACK_NOT_FOUND, shader->fallback_span, shader->fallback, diags);
    int length = 0;
    for (const Shader *earlier = shader; source && earlier; earlier = earlier->fallback_for, length++) {
        if (earlier->source != source) continue;
        report_fallback_cycle(shader, earlier, diags);
        return NULL;
    }
    if (length <= LIMIT_SHADER_CHAIN) return source;
    diag_report(diags, DIAG_LIMIT, shader->fallback_span, "Fallback leads through more than %d shaders",
                LIMIT_SHADER_CHAIN);
    return NULL;
}

const Shader *shader_load_fallback(const ShaderCompiler *compiler, Arena *arena, const Shader *shader, Diags *diags) {
    size_t errors_before = diags->error_count;
    const Source *source = shader_find_fallback(compiler, shader, diags);
    if (!source && diags->error_count == errors_before && project_is_unity_shader(shader->fallback))
        diag_report(diags, DIAG_BUILT_IN_MISSING, shader->fallback_span, "Penumbra's library lacks Unity's '%.*s'",
                    STR_ARG(shader->fallback));
    if (!source) return NULL;
    Shader *fallback = load_after(compiler, arena, source, shader->cost, diags);
    fallback->fallback_for = shader;
    return fallback;
}
