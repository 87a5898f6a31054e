// Exports a shader. Every file is made in memory first, so that a fault in one pass leaves the folder as it was.
#include "api/export.h"

#include "api/output.h"
#include "base/limits.h"
#include "base/path.h"
#include "shaderlab/check.h"
#include "shaderlab/print.h"

static const struct Target {
    const char *name, *title;
    const char *before_stage, *ending; // in a file's name
    Platform platform;
    SpirvDialect dialect;
} targets[] = {
    [PN_TARGET_SPIRV] = {"spirv", "SPIR-V", "", "spv", PLATFORM_VULKAN, SPIRV_VULKAN},
    [PN_TARGET_GLSL] = {"glsl", "GLSL", "", "glsl", PLATFORM_GLCORE, SPIRV_GLSL},
    [PN_TARGET_ESSL] = {"essl", "GLSL ES", "es.", "glsl", PLATFORM_GLES3, SPIRV_ESSL},
    [PN_TARGET_MSL] = {"msl", "Metal", "", "metal", PLATFORM_METAL, SPIRV_METAL},
    [PN_TARGET_HLSL] = {"hlsl", "HLSL", "", "hlsl", PLATFORM_D3D11, SPIRV_HLSL},
    [PN_TARGET_SHADERLAB] = {"shaderlab", "ShaderLab", "", "shader", PLATFORM_D3D11},
};

typedef LIST(ExportedFile) ExportedFiles;

// Names that differ only in what cannot be kept, as Chinese ones do, must not share their files.
static Str stem_of(Arena *arena, Str path) {
    enum { LONGEST = 100 };
    Str name = path_stem(path), stem = path_plain_name(arena, name, LONGEST);
    bool is_plain = name.length && name.length <= LONGEST;
    for (size_t i = 0; i < name.length; i++)
        is_plain &= (unsigned char)name.data[i] <= '~';
    return is_plain ? stem : str_format(arena, "%s_%08x", stem.data, (uint32_t)hash_bytes(name.data, name.length));
}

static Str stage_file_name(Arena *arena, const Export *export, const ExportedPass *exported, IrStage stage) {
    enum { LONGEST = 40 };
    static const char *const stages[IR_STAGE_COUNT] = {"vert", "tesc", "tese", "geom", "frag", "comp"};
    const struct Target *target = &targets[export->desc.target];
    const Tag *light_mode = tags_find(&exported->pass->tags, "LightMode");
    Str label = path_plain_name(arena, light_mode ? light_mode->value : exported->pass->name, LONGEST);
    return str_format(arena, "%s.%u.%u.%s%s%s%s.%s", export->stem.data, exported->subshader, exported->number,
                      label.data, label.length ? "." : "", target->before_stage, stages[stage], target->ending);
}

static void report_lack(const Export *export, ExportedPass *exported, IrStage stage, Str cause) {
    diag_report(&exported->diags, DIAG_UNSUPPORTED, exported->pass->pragmas->entries[stage].named_at,
                "this stage cannot be written in %s: %.*s", targets[export->desc.target].title, STR_ARG(cause));
}

static void export_stages(const Export *export, ExportedPass *exported) {
    Arena *arena = exported->diags.arena;
    const SpirvLayout *layout = exported->layout;
    SpirvModule modules[IR_STAGE_COUNT] = {0};
    SpirvLevel level = SPIRV_LEVEL_BASE;
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++) {
        if (layout->stages[stage].program) modules[stage] = spirv_emit(arena, layout, stage);
        level = MAX(level, modules[stage].level);
    }
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++) {
        if (!layout->stages[stage].program) continue;
        const SpirvModule *module = &modules[stage];
        Str bytes = {(const char *)module->words, module->word_count * sizeof *module->words};
        if (module->lack)
            report_lack(export, exported, stage, str_from(module->lack));
        else if (export->cross && module->block_count > LIMIT_TRANSLATED_BLOCKS)
            diag_report(&exported->diags, DIAG_LIMIT, exported->pass->pragmas->entries[stage].named_at,
                        "this stage branches into more than %d blocks, which only SPIR-V can hold",
                        LIMIT_TRANSLATED_BLOCKS);
        else if (export->cross && !spirv_translate(export->cross, arena, layout, stage, module, level, &bytes))
            report_lack(export, exported, stage, bytes);
        exported->stages[stage] = (ExportedFile){stage_file_name(arena, export, exported, stage), bytes};
    }
}

static void export_pass(void *data, size_t index, unsigned thread) {
    (void)thread;
    const Export *export = data;
    ExportedPass *exported = &export->passes.items[index];
    const Pass *pass = exported->pass;
    if (!pass_is_compiled(pass)) return;
    const HlslEntry *geometry = &pass->pragmas->entries[IR_STAGE_GEOMETRY];
    if (export->desc.target == PN_TARGET_MSL && geometry->name.length) {
        diag_report(&exported->diags, DIAG_PASS_EXCLUDED, geometry->named_at,
                    "Metal has no geometry stage, so this pass is left out");
        return;
    }
    Arena *arena = exported->diags.arena;
    const CompiledVariant *compiled = pass_compile(export->compiler, arena, pass, &exported->variant, &exported->diags);
    if (!compiled) return;
    exported->layout = spirv_lay_out(arena, compiled->stages, targets[export->desc.target].dialect);
    export_stages(export, exported);
}

static void choose_variants(Call *call, Export *export, StrList keywords) {
    for (uint32_t i = 0; i < export->shader->subshaders.count; i++) {
        const PassList *passes = &export->shader->subshaders.items[i].passes;
        for (uint32_t k = 0; k < passes->count; k++) {
            ExportedPass exported = {&passes->items[k], i, k, .diags.arena = arena_create(call->arena)};
            if (exported.pass->kind != PASS_GRAB)
                exported.variant = variant_choose(call->arena, exported.pass->pragmas, keywords.items, keywords.count);
            if (export->desc.color_space == PN_COLOR_SPACE_GAMMA)
                PUSH(call->arena, exported.variant.keywords, STR("UNITY_COLORSPACE_GAMMA"));
            PUSH(call->arena, export->passes, exported);
        }
    }
}

static void offer_keywords(const Pragmas *pragmas, Suggestion *suggestion) {
    for (size_t i = 0; pragmas && i < pragmas->keyword_sets.count; i++) {
        const KeywordSet *set = &pragmas->keyword_sets.items[i];
        for (const StrList *choice = set->choices.items; choice < set->choices.items + set->choices.count; choice++)
            for (size_t k = 0; k < choice->count; k++)
                suggestion_offer(suggestion, choice->items[k]);
    }
}

static void warn_if_unused(Call *call, const Export *export, Str keyword) {
    Suggestion suggestion = {.word = keyword};
    for (const ExportedPass *pass = export->passes.items; pass < export->passes.items + export->passes.count; pass++) {
        for (size_t i = 0; i < pass->variant.keywords.count; i++)
            if (str_equal(pass->variant.keywords.items[i], keyword)) return;
        offer_keywords(pass->pass->pragmas, &suggestion);
    }
    Diagnostic *diagnostic = diag_report(&call->diags, DIAG_UNUSED_VALUE, (Span){export->shader->source},
                                         "no exported variant has the keyword '%.*s'", STR_ARG(keyword));
    if (!str_equal(suggestion.best, keyword)) diag_suggest(&call->diags, diagnostic, &suggestion);
}

static ExportedFiles compile_passes(Call *call, Export *export) {
    const struct Target *target = &targets[export->desc.target];
    ExportedFiles files = {0};
    Str cause;
    if (target->dialect != SPIRV_VULKAN && !(export->cross = spirv_cross_open(call->arena, &cause))) {
        diag_report(&call->diags, DIAG_LIBRARY_MISSING, (Span){0}, "%s needs SPIRV-Cross to be installed (%s)",
                    target->title, cause.data);
        return files;
    }
    pool_run(call->context->pool, export->passes.count, export_pass, export);
    for (const ExportedPass *pass = export->passes.items; pass < export->passes.items + export->passes.count; pass++) {
        diags_merge(&call->diags, &pass->diags);
        for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
            if (pass->stages[stage].name.length) PUSH(call->arena, files, pass->stages[stage]);
    }
    if (!files.count && !call->diags.error_count)
        diag_report(&call->diags, DIAG_NO_SUBSHADER, (Span){export->shader->source},
                    "no pass of this file is compiled for %s", target->title);
    Str name = str_format(call->arena, "%s.%s.json", export->stem.data, target->name);
    PUSH(call->arena, files, (ExportedFile){name, export_describe(call->arena, export, target->name)});
    return files;
}

static ExportedFiles write_out_passes(Call *call, const Export *export, StrList keywords) {
    ExportedFiles files = {0};
    Str text = shader_print(export->compiler, call->arena, export->shader, keywords, &call->diags);
    PUSH(call->arena, files, (ExportedFile){str_format(call->arena, "%s.generated.shader", export->stem.data), text});
    return files;
}

static void hand_over(Call *call, const pn_compile_desc *desc, ExportedFiles files) {
    Str folder = str_from(desc->folder);
    for (const ExportedFile *file = files.items; file < files.items + files.count; file++) {
        Str path = desc->folder ? path_join(call->arena, folder, file->name) : (Str){0};
        if (desc->folder && !output_write_in(call, folder, file->name, file->bytes)) return;
        if (desc->on_file)
            desc->on_file(&(pn_exported_file){file->name.data, path.data, file->bytes.data, file->bytes.length},
                          desc->user_data);
    }
}

static bool is_sound_request(Call *call, const pn_compile_desc *desc, Str path) {
    return call_require(call, (unsigned)desc->target < COUNT_OF(targets), "there is no such target") &&
           call_require(call, (unsigned)desc->color_space <= PN_COLOR_SPACE_LINEAR, "there is no such colour space") &&
           call_require(call, desc->keywords || !desc->keyword_count, "the keywords are NULL") &&
           call_require(call, !desc->folder || *desc->folder, "the folder's path is empty") &&
           call_require(call, is_checkable(path), "only a .shader or a .compute file can be compiled") &&
           call_require(call, desc->target != PN_TARGET_SHADERLAB || str_ends_with_nocase(path, ".shader"),
                        "only a .shader file can be written as ShaderLab");
}

static void compile(Call *call, void *arguments) {
    Export *export = arguments;
    Arena *arena = call->arena;
    Str path = path_join(arena, STR(""), str_from(export->path));
    if (!is_sound_request(call, &export->desc, path)) return;
    call->input = path.data;
    admit_input(call, path);
    const Source *source = checkable_read(call->context->files, path, &call->diags);
    if (!source) return;
    ShaderCompiler *compiler =
        shader_compiler_create(arena, project_open(arena, call->context->files, path, &call->context->project_options));
    compiler->platform = targets[export->desc.target].platform;
    export->compiler = compiler;
    export->shader = checkable_load(compiler, arena, source, &call->diags);
    export->stem = stem_of(arena, path);
    if (export->shader->has_errors) return;
    StrList keywords = {0};
    for (size_t i = 0; i < export->desc.keyword_count; i++)
        PUSH(arena, keywords, str_from(export->desc.keywords[i]));
    choose_variants(call, export, keywords);
    for (size_t i = 0; i < keywords.count; i++)
        warn_if_unused(call, export, keywords.items[i]);
    ExportedFiles files = export->desc.target == PN_TARGET_SHADERLAB ? write_out_passes(call, export, keywords)
                                                                     : compile_passes(call, export);
    if (!call->diags.error_count) hand_over(call, &export->desc, files);
}

pn_status pn_compile(pn_context *context, const char *path, const pn_compile_desc *desc) {
    return call_run(context, compile, &(Export){path, desc ? *desc : (pn_compile_desc){0}});
}
