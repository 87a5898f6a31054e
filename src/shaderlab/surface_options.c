// Reads `#pragma surface FUNCTION MODEL OPTION...`, and writes the pragmas that its options ask for in each pass.
#include "shaderlab/surface_parts.h"

static const struct {
    const char *word;
    unsigned flags;
    SurfaceBlending blending;
} plain_options[] = {
    {"addshadow", SURFACE_ADD_SHADOW},
    {"alpha", 0, SURFACE_ALPHA_AUTO},
    {"alpha:auto", 0, SURFACE_ALPHA_AUTO},
    {"alpha:blend", 0, SURFACE_ALPHA_BLEND},
    {"alpha:fade", 0, SURFACE_ALPHA_FADE},
    {"alpha:premul", 0, SURFACE_ALPHA_PREMULTIPLIED},
    {"decal:add", SURFACE_DECAL_ADD},
    {"decal:blend", SURFACE_DECAL_BLEND},
    {"dithercrossfade", SURFACE_DITHER_CROSSFADE},
    {"exclude_path:deferred", SURFACE_NO_DEFERRED},
    {"exclude_path:forward", SURFACE_NO_FORWARD},
    {"fullforwardshadows", SURFACE_FULL_FORWARD_SHADOWS},
    {"halfasview", SURFACE_HALF_AS_VIEW},
    {"interpolateview", SURFACE_INTERPOLATE_VIEW},
    {"keepalpha", SURFACE_KEEP_ALPHA},
    {"noambient", SURFACE_NO_AMBIENT},
    {"nodirlightmap", SURFACE_NO_DIRECTIONAL_LIGHTMAP},
    {"nodynlightmap", SURFACE_NO_DYNAMIC_LIGHTMAP},
    {"nofog", SURFACE_NO_FOG},
    {"noforwardadd", SURFACE_NO_FORWARD_ADD},
    {"noinstancing", SURFACE_NO_INSTANCING},
    {"nolightmap", SURFACE_NO_LIGHTMAP},
    {"nolppv", SURFACE_NO_PROBE_VOLUME},
    {"nometa", SURFACE_NO_META},
    {"noshadow", SURFACE_NO_SHADOW},
    {"noshadowmask", SURFACE_NO_SHADOW_MASK},
    {"novertexlights", SURFACE_NO_VERTEX_LIGHTS},
    {"softvegetation", SURFACE_SOFT_VEGETATION},
    // These meant something to older versions of Unity.
    {"approxview"},
    {"dualforward"},
    {"exclude_path:prepass"},
};

static const char *const naming_options[ROLE_COUNT] = {
    [ROLE_VERTEX] = "vertex:",
    [ROLE_FINAL_COLOR] = "finalcolor:",
    [ROLE_FINAL_GBUFFER] = "finalgbuffer:",
    [ROLE_FINAL_PREPASS] = "finalprepass:",
    [ROLE_TESSELLATE] = "tessellate:",
    [ROLE_PHONG] = "tessphong:",
    [ROLE_CUTOFF] = "alphatest:",
};

static SurfaceName name_in(const Pragma *pragma, Str word) {
    return (SurfaceName){word, pragma_word_span(pragma, word)};
}

static bool read_option(const Pragma *pragma, Str word, SurfaceOptions *options) {
    for (size_t i = 0; i < COUNT_OF(plain_options); i++) {
        if (!str_is(word, plain_options[i].word)) continue;
        options->flags |= plain_options[i].flags;
        if (plain_options[i].blending) options->blending = plain_options[i].blending;
        return true;
    }
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        const char *prefix = naming_options[role];
        if (prefix && str_starts_with(word, prefix) && word.length > strlen(prefix)) {
            options->names[role] = name_in(pragma, str_slice(word, strlen(prefix), word.length));
            return true;
        }
    }
    return false;
}

static void report_unknown_option(const Pragma *pragma, Str word, Diags *diags) {
    Span span = pragma_word_span(pragma, word);
    const char *colon = memchr(word.data, ':', word.length);
    Suggestion whole = {.word = word};
    Suggestion head = {.word = str_slice(word, 0, colon ? (size_t)(colon - word.data) + 1 : word.length)};
    for (size_t i = 0; i < COUNT_OF(plain_options); i++)
        suggestion_offer(&whole, str_from(plain_options[i].word));
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        if (!naming_options[role]) continue;
        if (str_is(word, naming_options[role])) {
            diag_report(diags, DIAG_SURFACE_OPTION, span, "'%.*s' is ignored: the name must follow it with no space",
                        STR_ARG(word));
            return;
        }
        suggestion_offer(&head, str_from(naming_options[role]));
    }
    Diagnostic *report = diag_report(diags, DIAG_SURFACE_OPTION, span, "unknown surface option '%.*s'", STR_ARG(word));
    diag_suggest(diags, report, whole.best.length ? &whole : &head);
}

bool surface_read_options(const Pragma *pragma, SurfaceOptions *options, Diags *diags) {
    *options = (SurfaceOptions){.span = pragma->span};
    if (pragma->words.count < 3) {
        diag_report(diags, DIAG_SURFACE_PRAGMA, pragma->span,
                    "'#pragma surface' needs a function and a lighting model, as in 'surface surf Lambert'");
        return false;
    }
    options->names[ROLE_SURFACE] = name_in(pragma, pragma->words.items[1]);
    options->names[ROLE_MODEL] = name_in(pragma, pragma->words.items[2]);
    for (size_t i = 3; i < pragma->words.count; i++)
        if (!read_option(pragma, pragma->words.items[i], options))
            report_unknown_option(pragma, pragma->words.items[i], diags);

    for (size_t role = 0; role < ROLE_COUNT; role++) {
        const SurfaceName *name = &options->names[role];
        if (!has_only_name_letters(name->text)) {
            diag_report(diags, DIAG_SURFACE_PRAGMA, name->span, "'%.*s' is not a name", STR_ARG(name->text));
            return false;
        }
    }
    if (options->blending == SURFACE_ALPHA_AUTO) {
        bool is_physical = str_starts_with(options->names[ROLE_MODEL].text, "Standard");
        options->blending = is_physical ? SURFACE_ALPHA_PREMULTIPLIED : SURFACE_ALPHA_FADE;
    }
    if (options->blending) options->flags |= SURFACE_NO_SHADOW;
    return true;
}

static void write_entry_points(Text *out, const SurfaceBlock *block) {
    if (surface_names(&block->options, ROLE_TESSELLATE)) {
        text_printf(out, "#pragma vertex PenumbraControlPointProgram\n#pragma hull PenumbraHullProgram\n"
                         "#pragma domain PenumbraDomainProgram\n");
        if (block->pragmas->target < TESSELLATION_TARGET) text_printf(out, "#pragma target 4.6\n");
    } else {
        text_printf(out, "#pragma vertex PenumbraVertexProgram\n");
    }
    text_printf(out, "#pragma fragment PenumbraFragmentProgram\n");
}

static void write_unless_given(Text *out, const SurfaceBlock *block, const char *shortcut) {
    if (!pragmas_find(block->pragmas, shortcut)) text_printf(out, "#pragma %s\n", shortcut);
}

static void write_skipped_keywords(Text *out, unsigned flags) {
    static const struct {
        SurfaceFlag flag;
        const char *keywords;
    } skipped[] = {
        {SURFACE_NO_SHADOW, "SHADOWS_SCREEN SHADOWS_DEPTH SHADOWS_CUBE SHADOWS_SOFT"},
        {SURFACE_NO_SHADOW_MASK, "SHADOWS_SHADOWMASK"},
        {SURFACE_NO_LIGHTMAP, "LIGHTMAP_ON DYNAMICLIGHTMAP_ON DIRLIGHTMAP_COMBINED"},
        {SURFACE_NO_DYNAMIC_LIGHTMAP, "DYNAMICLIGHTMAP_ON"},
        {SURFACE_NO_DIRECTIONAL_LIGHTMAP, "DIRLIGHTMAP_COMBINED"},
        {SURFACE_NO_VERTEX_LIGHTS, "VERTEXLIGHT_ON"},
    };
    for (size_t i = 0; i < COUNT_OF(skipped); i++)
        if (flags & skipped[i].flag) text_printf(out, "#pragma skip_variants %s\n", skipped[i].keywords);
}

void surface_write_pragmas(Text *out, const SurfaceBlock *block, SurfacePassKind kind) {
    static const char *const shortcuts[SURFACE_PASS_KIND_COUNT] = {
        [SURFACE_FORWARD_BASE] = "multi_compile_fwdbase",
        [SURFACE_FORWARD_ADD] = "multi_compile_fwdadd",
        [SURFACE_DEFERRED] = "multi_compile_prepassfinal",
        [SURFACE_SHADOW_CASTER] = "multi_compile_shadowcaster",
    };
    const SurfaceOptions *options = &block->options;
    bool has_all_shadows = kind == SURFACE_FORWARD_ADD && options->flags & SURFACE_FULL_FORWARD_SHADOWS;
    write_entry_points(out, block);
    if (shortcuts[kind])
        write_unless_given(out, block, has_all_shadows ? "multi_compile_fwdadd_fullshadows" : shortcuts[kind]);
    if (kind <= SURFACE_DEFERRED) write_skipped_keywords(out, options->flags);

    if (kind > SURFACE_FORWARD_ADD)
        text_printf(out, "#pragma skip_variants FOG_LINEAR FOG_EXP FOG_EXP2\n");
    else if (!(options->flags & SURFACE_NO_FOG))
        write_unless_given(out, block, "multi_compile_fog");

    if (kind == SURFACE_FORWARD_ADD || kind == SURFACE_META)
        text_printf(out, "#pragma skip_variants INSTANCING_ON\n");
    else if (!(options->flags & SURFACE_NO_INSTANCING) && !surface_names(options, ROLE_TESSELLATE))
        write_unless_given(out, block, "multi_compile_instancing");

    if (options->flags & SURFACE_DITHER_CROSSFADE && kind != SURFACE_META)
        text_printf(out, "#pragma multi_compile _ LOD_FADE_CROSSFADE\n");
}
