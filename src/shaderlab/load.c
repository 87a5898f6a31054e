// Makes a parsed shader ready for use: reads each program's pragmas, writes the programs of fixed-function and surface
// passes, and follows UsePass and Fallback to other shaders.
#include "base/limits.h"
#include "base/path.h"
#include "shaderlab/fixed_function.h"
#include "shaderlab/program.h"
#include "shaderlab/surface.h"
#include "shaderlab/target.h"

typedef struct Loading {
    Shader *shader;
    size_t ready_count; // of its SubShaders
    bool is_done;
} Loading;

typedef struct Loader {
    const ShaderCompiler *compiler;
    Arena *arena;
    Diags *diags;
    Map by_path; // to a Loading
    Map lexed;   // a piece's text, by its address and length, to its LexedText
    unsigned depth;
    size_t pass_count; // of all its shaders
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

// An include block is lexed once for all the programs that it belongs to.
static void read_program(Loader *loader, Pass *pass) {
    ProgramText *program = &pass->program;
    memset(&program->lexed, 0, sizeof program->lexed);
    for (size_t i = 0; i < program->pieces.count; i++) {
        Span piece = program->pieces.items[i];
        Str text = span_text(piece), key = str_copy(loader->arena, (Str){(const char *)&text, sizeof text});
        void **lexed = map_slot(loader->arena, &loader->lexed, key);
        if (!*lexed) *lexed = (void *)lex_text(loader->arena, piece);
        PUSH(loader->arena, program->lexed, (LexedPiece){piece, *lexed});
    }
    pass->pragmas = program_read_pragmas(loader->compiler, loader->arena, program, loader->diags);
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

// The passes of that name in the first SubShader that has any and can run.
static bool take_named_passes(Loader *loader, const Loading *from, Str name, PassList *passes) {
    size_t count_before = passes->count;
    for (size_t i = 0; i < from->ready_count && passes->count == count_before; i++) {
        const SubShader *subshader = &from->shader->subshaders.items[i];
        if (!all_passes_run(subshader)) continue;
        for (size_t k = 0; k < subshader->passes.count; k++)
            if (str_equal_nocase(subshader->passes.items[k].name, name))
                PUSH(loader->arena, *passes, subshader->passes.items[k]);
    }
    return passes->count > count_before;
}

static void report_unknown_shader(const ShaderCompiler *compiler, DiagCode code, Span span, Str name, Diags *diags) {
    Suggestion suggestion = {.word = name};
    Diagnostic *diagnostic = diag_report(diags, code, span, "there is no shader named '%.*s'", STR_ARG(name));
    if (diagnostic) project_suggest_shader(compiler->project, &suggestion);
    diag_suggest(diags, diagnostic, &suggestion);
}

static void report_unknown_pass(Loader *loader, const Pass *use, const Loading *from, Str name) {
    const Shader *shader = from->shader;
    if (!from->is_done) {
        diag_report(loader->diags, DIAG_SHADER_CYCLE, use->span,
                    "this UsePass leads back to '%.*s', which has no such pass before it", STR_ARG(shader->name));
        return;
    }
    Suggestion suggestion = {.word = name, .however_far = true};
    for (size_t i = 0; i < shader->subshaders.count; i++)
        for (size_t k = 0; k < shader->subshaders.items[i].passes.count; k++)
            suggestion_offer(&suggestion, shader->subshaders.items[i].passes.items[k].name);
    Diagnostic *diagnostic =
        diag_report(loader->diags, DIAG_PASS_NOT_FOUND, use->span, "'%.*s' has no pass named '%.*s'%s",
                    STR_ARG(shader->name), STR_ARG(name), shader->has_errors ? ", or none without errors" : "");
    diag_suggest(loader->diags, diagnostic, &suggestion);
}

static void add_used_passes(Loader *loader, const Shader *user, const Pass *use, PassList *passes) {
    Project *project = loader->compiler->project;
    Str shader_name = path_folder(use->target), pass_name = path_name(use->target);
    const Source *source =
        str_equal(shader_name, user->name) ? user->source : project_find_shader(project, shader_name);
    if (!source) {
        if (project_is_unity_shader(shader_name))
            diag_report(loader->diags, loader->compiler->only_checks ? DIAG_BUILT_IN_MISSING : DIAG_UNSUPPORTED,
                        use->span, "Penumbra's library lacks Unity's '%.*s'", STR_ARG(shader_name));
        else
            report_unknown_shader(loader->compiler, DIAG_PASS_NOT_FOUND, use->span, shader_name, loader->diags);
        return;
    }
    if (loader->depth == LIMIT_INCLUDE_DEPTH) {
        diag_report(loader->diags, DIAG_LIMIT, use->span, "UsePass leads through more than %d shaders",
                    LIMIT_INCLUDE_DEPTH);
        return;
    }
    // A shader's passes include those of its Fallback.
    const Loading *named = load(loader, source), *from = named;
    for (int hops = 0; from && hops < LIMIT_INCLUDE_DEPTH; hops++) {
        if (take_named_passes(loader, from, pass_name, passes)) return;
        source = from->shader->fallback.length ? project_find_shader(project, from->shader->fallback) : NULL;
        from = source ? load(loader, source) : NULL;
    }
    report_unknown_pass(loader, use, named, pass_name);
}

static PassList ready_passes(Loader *loader, Loading *loading, PassList written) {
    PassList passes = {0};
    for (size_t i = 0; i < written.count; i++) {
        const Pass *pass = &written.items[i];
        size_t count_before = passes.count;
        if (loader->pass_count > LIMIT_PASSES) {
            diag_report(loader->diags, DIAG_LIMIT, pass->span,
                        "the shader and those that it uses have more than %d passes", LIMIT_PASSES);
            break;
        }
        if (!has_packages(loader, pass->required_packages)) continue;
        switch (pass->kind) {
        case PASS_PROGRAM: add_program_pass(loader, *pass, &passes); break;
        case PASS_FIXED_FUNCTION: add_fixed_function_pass(loader, loading->shader, *pass, &passes); break;
        case PASS_SURFACE: add_surface_passes(loader, loading->shader, *pass, &passes); break;
        case PASS_USE: add_used_passes(loader, loading->shader, pass, &passes); break;
        case PASS_GRAB: PUSH(loader->arena, passes, *pass); break;
        }
        loader->pass_count += passes.count - count_before;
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
    loader->depth++;
    for (size_t i = 0; i < shader->subshaders.count; i++) {
        SubShader subshader = shader->subshaders.items[i];
        if (!has_packages(loader, subshader.required_packages)) continue;
        subshader.passes = ready_passes(loader, loading, subshader.passes);
        shader->subshaders.items[loading->ready_count++] = subshader;
    }
    loader->depth--;
    shader->subshaders.count = loading->ready_count;
    if (loader->diags->error_count == errors_before) report_lacking_stages(shader, loader->diags);
    shader->has_errors = loader->diags->error_count != errors_before;
    loading->is_done = true;
    return loading;
}

const Shader *shader_load(const ShaderCompiler *compiler, Arena *arena, const Source *source, Diags *diags) {
    return load(&(Loader){compiler, arena, diags}, source)->shader;
}

const Source *shader_find_fallback(const ShaderCompiler *compiler, const Shader *shader, Diags *diags) {
    if (!shader->fallback.length) return NULL;
    const Source *source = project_find_shader(compiler->project, shader->fallback);
    if (!source && !project_is_unity_shader(shader->fallback))
        report_unknown_shader(compiler, DIAG_FALLBACK_NOT_FOUND, shader->fallback_span, shader->fallback, diags);
    for (const Shader *earlier = shader; source && earlier; earlier = earlier->fallback_for) {
        if (earlier->source != source) continue;
        diag_report(diags, DIAG_SHADER_CYCLE, shader->fallback_span, "this Fallback leads back to '%.*s'",
                    STR_ARG(earlier->name));
        return NULL;
    }
    return source;
}

const Shader *shader_load_fallback(const ShaderCompiler *compiler, Arena *arena, const Shader *shader, Diags *diags) {
    size_t errors_before = diags->error_count;
    const Source *source = shader_find_fallback(compiler, shader, diags);
    if (!source && diags->error_count == errors_before && project_is_unity_shader(shader->fallback))
        diag_report(diags, DIAG_BUILT_IN_MISSING, shader->fallback_span, "Penumbra's library lacks Unity's '%.*s'",
                    STR_ARG(shader->fallback));
    if (!source) return NULL;
    Shader *fallback = load(&(Loader){compiler, arena, diags}, source)->shader;
    fallback->fallback_for = shader;
    return fallback;
}
