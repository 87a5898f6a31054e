#include "pipeline/technique.h"

static LightMode light_mode_of(const Pass *pass) {
    static const struct {
        const char *name;
        LightMode mode;
    } modes[] = {{"Always", MODE_ALWAYS},
                 {"", MODE_ALWAYS},
                 {"Vertex", MODE_VERTEX},
                 {"ForwardBase", MODE_FORWARD_BASE},
                 {"ForwardAdd", MODE_FORWARD_ADD}};
    const Tag *tag = tags_find(&pass->tags, "LightMode");
    if (tag && pass->kind == PASS_GRAB && str_is_nocase(tag->value, "GrabPass")) return MODE_ALWAYS;
    for (size_t i = 0; tag && i < COUNT_OF(modes); i++)
        if (str_is_nocase(tag->value, modes[i].name)) return modes[i].mode;
    return tag ? MODE_UNUSED : MODE_ALWAYS;
}

static bool is_forward(LightMode mode) {
    return mode == MODE_FORWARD_BASE || mode == MODE_FORWARD_ADD;
}

// The forward path runs Vertex passes only in a SubShader that has no forward ones.
static void take_passes(Technique *technique, const SubShader *subshader, RenderingPath path) {
    bool lights_by_pixel = false;
    for (size_t i = 0; path != PATH_VERTEX_LIT && i < subshader->passes.count; i++)
        lights_by_pixel |= is_forward(light_mode_of(&subshader->passes.items[i]));
    technique->queue = tags_queue(&subshader->tags);
    for (size_t i = 0; i < subshader->passes.count; i++) {
        const Pass *pass = &subshader->passes.items[i];
        LightMode mode = light_mode_of(pass);
        if (mode == MODE_UNUSED || (mode != MODE_ALWAYS && is_forward(mode) != lights_by_pixel)) continue;
        if (pass->kind == PASS_GRAB) mode = MODE_GRAB;
        PUSH(technique->diags.arena, technique->passes, (TechniquePass){pass, mode});
        const Tag *flags = mode == MODE_FORWARD_BASE ? tags_find(&pass->tags, "PassFlags") : NULL;
        technique->needs.ignores_left_overs |= flags && str_is_nocase(flags->value, "OnlyDirectional");
        technique->needs.adds_lights |= mode == MODE_FORWARD_ADD;
    }
}

static const Tag *foreign_pipeline_tag(const Shader *shader) {
    for (size_t i = 0; i < shader->subshaders.count; i++) {
        const Tag *tag = tags_find(&shader->subshaders.items[i].tags, "RenderPipeline");
        if (tag && tag->value.length) return tag;
    }
    return NULL;
}

// Whether any SubShader could run, even if it has no pass for the path.
static bool take_first_subshader(Technique *technique, const Shader *shader, const Scene *scene) {
    bool any_runs = false;
    for (size_t i = 0; i < shader->subshaders.count && !technique->passes.count; i++) {
        const SubShader *subshader = &shader->subshaders.items[i];
        if (subshader->lod > scene->maximum_lod || !subshader_is_supported(subshader)) continue;
        any_runs = true;
        take_passes(technique, subshader, scene->camera->path);
    }
    return any_runs;
}

static void choose(Technique *technique, const ShaderCompiler *compiler, const Shader *first, const Scene *scene) {
    Diags *diags = &technique->diags;
    bool any_runs = take_first_subshader(technique, first, scene);
    const Tag *foreign = technique->passes.count ? NULL : foreign_pipeline_tag(first);
    if (foreign)
        diag_report(diags, DIAG_UNSUPPORTED, foreign->span, "only Unity's built-in pipeline is drawn, not '%.*s'",
                    STR_ARG(foreign->value));
    for (const Shader *shader = first; !technique->passes.count;) {
        shader = shader_load_fallback(compiler, diags->arena, shader, diags);
        if (!shader || shader->has_errors) {
            technique->is_broken = shader || !any_runs;
            break;
        }
        any_runs |= take_first_subshader(technique, shader, scene);
    }
    if (technique->is_broken && !diags->error_count)
        diag_report(diags, DIAG_NO_SUBSHADER,
                    first->subshaders.count ? first->subshaders.items->span : (Span){first->source},
                    "no SubShader runs on Direct3D 11 within the maximum LOD, and no Fallback does");
}

const Technique *techniques_choose(Techniques *techniques, const Shader *shader, const Scene *scene) {
    uintptr_t identity[] = {(uintptr_t)shader, scene->maximum_lod, scene->camera->path};
    Str key = {(const char *)identity, sizeof identity};
    Technique *technique = map_get(&techniques->chosen, key);
    if (technique) return technique;
    technique = NEW(techniques->arena, Technique);
    *technique = (Technique){.is_broken = !shader || shader->has_errors, .diags.arena = techniques->arena};
    if (!technique->is_broken) choose(technique, techniques->compiler, shader, scene);
    map_set(techniques->arena, &techniques->chosen, str_copy(techniques->arena, key), technique);
    return technique;
}

const Technique *techniques_for_errors(Techniques *techniques, const Scene *scene, Diags *diags) {
    if (!techniques->error_shader) {
        const Source *source = project_find_shader(techniques->compiler->project, STR("Hidden/InternalErrorShader"));
        techniques->error_shader = shader_load(techniques->compiler, techniques->arena, source, diags);
    }
    return techniques_choose(techniques, techniques->error_shader, scene);
}
