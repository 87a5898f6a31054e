// Finds the functions that a surface pragma names, and tells from their parameters how to call them.
#include "shaderlab/surface_parts.h"

typedef struct Search {
    Arena *arena;
    const HlslUnit *unit;
    const SurfaceOptions *options;
    SurfaceFacts *facts;
    Diags *diags;
} Search;

// A pattern has a letter for each parameter: o the output struct, s any struct, n a number, g a UnityGI and
// i a UnityGIInput.
static bool fits(const Search *search, const HlslShape *type, char letter) {
    switch (letter) {
    case 'o': return str_equal(type->text, search->facts->output_type);
    case 's': return type->kind == HLSL_SHAPE_STRUCT;
    case 'n': return type->kind == HLSL_SHAPE_NUMERIC;
    case 'g': return str_is(type->text, "UnityGI");
    default: return str_is(type->text, "UnityGIInput");
    }
}

static bool matches(const Search *search, const HlslSignature *signature, const char *pattern) {
    const HlslFields *parameters = &signature->parameters;
    size_t count = strlen(pattern);
    if (parameters->count < count || (parameters->count > count && !parameters->items[count].has_default)) return false;
    for (size_t i = 0; i < count; i++)
        if (!fits(search, &parameters->items[i].type, pattern[i])) return false;
    return true;
}

typedef struct Wanted {
    const char *what, *example;
    const char *patterns[5]; // up to a NULL
} Wanted;

typedef struct Match {
    const HlslSignature *signature; // NULL if none fits
    const char *pattern;
} Match;

// The last that fits, so that the user's overload wins over a header's.
static Match best_overload(const Search *search, HlslSignatures overloads, const Wanted *wanted) {
    for (size_t i = overloads.count; i-- > 0;)
        for (const char *const *pattern = wanted->patterns; *pattern; pattern++)
            if (matches(search, &overloads.items[i], *pattern)) return (Match){&overloads.items[i], *pattern};
    return (Match){0};
}

static void report_not_found(const Search *search, Str name, Span named_at, const Wanted *wanted) {
    static const char *const models[] = {"LightingLambert", "LightingBlinnPhong", "LightingStandard",
                                         "LightingStandardSpecular"};
    Suggestion suggestion = {.word = name};
    hlsl_suggest_function(search->unit, &suggestion);
    for (size_t i = 0; i < COUNT_OF(models); i++)
        suggestion_offer(&suggestion, str_from(models[i]));
    Diagnostic *report = diag_report(search->diags, DIAG_SURFACE_FUNCTION_NOT_FOUND, named_at,
                                     "cannot find the %s '%.*s'", wanted->what, STR_ARG(name));
    diag_suggest(search->diags, report, &suggestion);
}

static void report_mismatch(const Search *search, Str name, const HlslSignature *signature, const Wanted *wanted) {
    Diags *diags = search->diags;
    if (signature->span.source->built_in && signature->parameters.count) {
        diag_report(diags, DIAG_SURFACE_SIGNATURE, search->options->names[ROLE_MODEL].span,
                    "'%.*s' takes a '%.*s', but the surface function fills in a '%.*s'", STR_ARG(name),
                    STR_ARG(signature->parameters.items[0].type.text), STR_ARG(search->facts->output_type));
        return;
    }
    diag_report(diags, DIAG_SURFACE_SIGNATURE, signature->span, "the %s '%.*s' must take %s", wanted->what,
                STR_ARG(name), wanted->example);
}

static Match require(const Search *search, Str name, Span named_at, const Wanted *wanted) {
    HlslSignatures overloads = hlsl_overloads(search->arena, search->unit, name);
    Match match = best_overload(search, overloads, wanted);
    if (!overloads.items)
        report_not_found(search, name, named_at, wanted);
    else if (!match.signature)
        report_mismatch(search, name, &LAST(overloads), wanted);
    return match;
}

static const HlslFields *parameters_of(const Search *search, SurfaceRole role) {
    static const Wanted wanted[ROLE_COUNT] = {
        [ROLE_SURFACE] = {"surface function", "(Input IN, inout SurfaceOutput o)", {"ss"}},
        [ROLE_VERTEX] = {"vertex function",
                         "(inout appdata_full v) or (inout appdata_full v, out Input o)",
                         {"ss", "s"}},
        [ROLE_FINAL_COLOR] = {"finalcolor function", "(Input IN, SurfaceOutput o, inout fixed4 color)", {"ssn"}},
        [ROLE_FINAL_GBUFFER] = {"finalgbuffer function",
                                "(Input IN, SurfaceOutput o) and four 'inout half4'",
                                {"ssnnnn"}},
        [ROLE_TESSELLATE] = {"tessellation function", "nothing, or the three vertices of a triangle", {"sss", ""}},
    };
    if (!surface_names(search->options, role)) return NULL;
    const SurfaceName *name = &search->options->names[role];
    const HlslSignature *signature = require(search, name->text, name->span, &wanted[role]).signature;
    return signature ? &signature->parameters : NULL;
}

static Str lighting_name(const Search *search, const char *suffix) {
    return str_format(search->arena, "Lighting%.*s%s", STR_ARG(search->options->names[ROLE_MODEL].text), suffix);
}

static bool has_lighting(const Search *search, const char *suffix) {
    return hlsl_overloads(search->arena, search->unit, lighting_name(search, suffix)).count > 0;
}

static const char *require_lighting(const Search *search, const char *suffix, const Wanted *wanted) {
    return require(search, lighting_name(search, suffix), search->options->names[ROLE_MODEL].span, wanted).pattern;
}

static void find_forward_lighting(const Search *search) {
    static const Wanted forward = {
        "lighting function",
        "the surface function's output, and then (lightDir, atten), (lightDir, viewDir, atten), "
        "(UnityGI gi) or (viewDir, UnityGI gi)",
        {"onnn", "onn", "ong", "og"}};
    const char *pattern = require_lighting(search, "", &forward);
    if (!pattern) return;
    search->facts->takes_gi = strchr(pattern, 'g') != NULL;
    bool has_view = strlen(pattern) == (search->facts->takes_gi ? 3 : 4);
    search->facts->forward = has_view ? LIGHTING_WITH_VIEW : LIGHTING_PLAIN;
}

// Unity 4's way for a model to decode its lightmap.
static void find_lightmap_decoding(const Search *search) {
    static const Wanted decoding = {.patterns = {"onn", "on"}};
    HlslSignatures overloads = hlsl_overloads(search->arena, search->unit, lighting_name(search, "_SingleLightmap"));
    const char *pattern = best_overload(search, overloads, &decoding).pattern;
    if (pattern) search->facts->lightmap = pattern[2] ? LIGHTING_WITH_VIEW : LIGHTING_PLAIN;
}

static void find_lighting(const Search *search) {
    static const Wanted deferred = {
        "deferred lighting function",
        "the surface function's output, an optional viewDir, a UnityGI and three 'out half4'",
        {"ongnnn", "ognnn"}};
    static const Wanted gathering = {"global illumination function",
                                     "the surface function's output, a UnityGIInput and an 'inout UnityGI'",
                                     {"oig"}};
    SurfaceFacts *facts = search->facts;
    bool has_deferred = has_lighting(search, "_Deferred"), has_prepass = has_lighting(search, "_PrePass");
    if (has_lighting(search, "") || !(has_deferred || has_prepass))
        find_forward_lighting(search);
    else if (!has_deferred)
        diag_report(search->diags, DIAG_SURFACE_PREPASS_ONLY, search->options->names[ROLE_MODEL].span,
                    "nothing is drawn: only '%s' exists, and Unity 2022 has no light pre-pass",
                    lighting_name(search, "_PrePass").data);

    // A header's other forms do not count for an overload of its forward form that takes another struct.
    HlslSignatures overloads = hlsl_overloads(search->arena, search->unit, lighting_name(search, "_Deferred"));
    const char *pattern = best_overload(search, overloads, &deferred).pattern;
    if (has_deferred && !pattern && !LAST(overloads).span.source->built_in)
        require_lighting(search, "_Deferred", &deferred);
    if (pattern) facts->deferred = pattern[1] == 'n' ? LIGHTING_WITH_VIEW : LIGHTING_PLAIN;
    if (facts->takes_gi || (facts->deferred && has_lighting(search, "_GI")))
        facts->has_gi_function = require_lighting(search, "_GI", &gathering) != NULL;
}

static void find_vertex_functions(const Search *search) {
    SurfaceFacts *facts = search->facts;
    const HlslFields *tessellate = parameters_of(search, ROLE_TESSELLATE), *vertex = parameters_of(search, ROLE_VERTEX);
    facts->vertex_type = STR("appdata_full");
    facts->tessellate_takes_vertices = tessellate && tessellate->count >= 3;
    if (facts->tessellate_takes_vertices) facts->vertex_type = tessellate->items[0].type.text;
    if (vertex) {
        facts->vertex_type = vertex->items[0].type.text;
        facts->vertex_writes_input = vertex->count > 1 && vertex->items[1].type.kind == HLSL_SHAPE_STRUCT;
    }
}

bool surface_find_functions(Arena *arena, const HlslUnit *unit, const SurfaceOptions *options, SurfaceFacts *facts,
                            Diags *diags) {
    Search search = {arena, unit, options, facts, diags};
    size_t errors_before = diags->error_count;
    const HlslFields *surface = parameters_of(&search, ROLE_SURFACE);
    if (surface) {
        facts->input_type = surface->items[0].type.text;
        facts->output_type = surface->items[1].type.text;
        if (!surface->items[1].is_out)
            diag_report(diags, DIAG_SURFACE_SIGNATURE, surface->items[1].span,
                        "'%.*s' must be 'inout', or what the surface function writes is lost",
                        STR_ARG(surface->items[1].name));
        find_lighting(&search);
        find_lightmap_decoding(&search);
    }
    find_vertex_functions(&search);
    parameters_of(&search, ROLE_FINAL_COLOR);
    parameters_of(&search, ROLE_FINAL_GBUFFER);
    facts->cutoff_is_declared = hlsl_global(arena, unit, options->names[ROLE_CUTOFF].text, NULL);
    return diags->error_count == errors_before;
}
