#include "pipeline/technique.h"

static LightMode light_mode_of(const Pass *pass) {
    static const struct {
        const char *name;
        LightMode mode;
    } modes[] = {{"Always", MODE_ALWAYS},
                 {"", MODE_ALWAYS},
                 {"Vertex", MODE_VERTEX},
                 {"VertexLM", MODE_VERTEX_LIGHTMAPPED},
                 {"Deferred", MODE_DEFERRED},
                 {"ShadowCaster", MODE_CASTER},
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
static void take_passes(Technique *technique, const SubShader *subshader) {
    RenderingPath path = technique->key.path;
    bool lights_by_pixel = false;
    for (size_t i = 0; path != PATH_VERTEX_LIT && i < subshader->passes.count; i++)
        lights_by_pixel |= is_forward(light_mode_of(&subshader->passes.items[i]));
    technique->queue = tags_queue(&subshader->tags);
    for (size_t i = 0; i < subshader->passes.count; i++) {
        const Pass *pass = &subshader->passes.items[i];
        LightMode mode = light_mode_of(pass);
        if (mode == MODE_DEFERRED && path == PATH_DEFERRED && !technique->deferred) technique->deferred = pass;
        if (mode == MODE_UNUSED || mode == MODE_DEFERRED || mode == MODE_CASTER) continue;
        if (mode != MODE_ALWAYS && is_forward(mode) != lights_by_pixel) continue;
        if (pass->kind == PASS_GRAB) mode = MODE_GRAB;
        PUSH(technique->diags.arena, technique->passes, (TechniquePass){pass, mode});
        const Tag *flags = mode == MODE_FORWARD_BASE ? tags_find(&pass->tags, "PassFlags") : NULL;
        technique->needs.ignores_left_overs |= flags && str_is_nocase(flags->value, "OnlyDirectional");
        technique->has_vertex_passes |= !is_forward(mode);
        technique->has_lightmapped_passes |= mode == MODE_VERTEX_LIGHTMAPPED;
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

static bool can_run(const Technique *technique, const SubShader *subshader) {
    return subshader->lod <= technique->key.maximum_lod && subshader_is_supported(subshader);
}

static bool has_wanted_tag(const Technique *technique, const SubShader *subshader) {
    const Tag *tag = technique->key.tag.length ? tags_find(&subshader->tags, technique->key.tag.data) : NULL;
    return !technique->key.tag.length || (tag && str_equal_nocase(tag->value, technique->key.tag_value));
}

static bool draws(const Technique *technique) {
    return technique->passes.count || technique->deferred;
}

// Whether any SubShader could run, even if it has no pass for the path. The first of those may still cast shadows.
static bool take_first_subshader(Technique *technique, const Shader *shader) {
    bool any_runs = false;
    for (size_t i = 0; i < shader->subshaders.count && !draws(technique); i++) {
        const SubShader *subshader = &shader->subshaders.items[i];
        if (!can_run(technique, subshader)) continue;
        any_runs = true;
        if (!has_wanted_tag(technique, subshader)) continue;
        take_passes(technique, subshader);
        if (technique->subshader && !draws(technique)) continue;
        technique->shader = shader;
        technique->subshader = subshader;
    }
    return any_runs;
}

static void choose(Technique *technique, const ShaderCompiler *compiler) {
    Diags *diags = &technique->diags;
    const Shader *first = technique->key.shader;
    bool any_runs = take_first_subshader(technique, first);
    const Tag *foreign = draws(technique) ? NULL : foreign_pipeline_tag(first);
    if (foreign)
        diag_report(diags, DIAG_UNSUPPORTED, foreign->span, "only Unity's built-in pipeline is drawn, not '%.*s'",
                    STR_ARG(foreign->value));
    for (const Shader *shader = first; !draws(technique);) {
        shader = shader_load_fallback(compiler, diags->arena, shader, diags);
        if (!shader || shader->has_errors) {
            technique->is_broken = shader || !any_runs;
            break;
        }
        any_runs |= take_first_subshader(technique, shader);
    }
    if (technique->is_broken && !diags->error_count)
        diag_report(diags, DIAG_NO_SUBSHADER,
                    first->subshaders.count ? first->subshaders.items->span : (Span){first->source},
                    "no SubShader runs on Direct3D 11 within the maximum LOD, and no Fallback does");
}

Technique *techniques_choose(Techniques *techniques, Arena *scratch, TechniqueKey key) {
    Str name = str_format(scratch, "%p %d %d %.*s=%.*s", (const void *)key.shader, key.maximum_lod, key.path,
                          STR_ARG(key.tag), STR_ARG(key.tag_value));
    Technique *technique = map_get(&techniques->chosen, name);
    if (technique) return technique;
    key.tag = str_copy(techniques->arena, key.tag);
    key.tag_value = str_copy(techniques->arena, key.tag_value);
    technique = NEW(techniques->arena, Technique);
    *technique = (Technique){key, .is_broken = !key.shader || key.shader->has_errors, .diags.arena = techniques->arena};
    if (!technique->is_broken) choose(technique, techniques->compiler);
    map_set(techniques->arena, &techniques->chosen, str_copy(techniques->arena, name), technique);
    return technique;
}

static const Pass *first_caster(const Technique *technique, const Shader *shader, size_t first_subshader) {
    for (size_t i = first_subshader; i < shader->subshaders.count; i++) {
        const SubShader *subshader = &shader->subshaders.items[i];
        for (size_t k = 0; k < subshader->passes.count; k++) {
            const Pass *pass = &subshader->passes.items[k];
            if (pass->kind != PASS_GRAB && light_mode_of(pass) == MODE_CASTER && can_run(technique, subshader))
                return pass;
        }
    }
    return NULL;
}

const Pass *techniques_caster(const Techniques *techniques, Technique *technique) {
    if (technique->knows_caster || !technique->subshader) return technique->caster;
    technique->knows_caster = true;
    const Shader *shader = technique->shader;
    technique->caster = first_caster(technique, shader, technique->subshader - shader->subshaders.items);
    while (!technique->caster) {
        shader = shader_load_fallback(techniques->compiler, techniques->arena, shader, &technique->diags);
        if (!shader || shader->has_errors) break;
        technique->caster = first_caster(technique, shader, 0);
    }
    return technique->caster;
}
