// Unity's importer edits the file on disk. Here the file stays as it is, and a warning says what to write in it.
#include "shaderlab/upgrade.h"

#define NAME(text) \
    { text, sizeof(text) - 1 }

static const struct {
    Str old, modern;
    const char *sampler; // of a texture that was once a sampler2D
} names[] = {
    {NAME("_Object2World"), NAME("unity_ObjectToWorld")},
    {NAME("_World2Object"), NAME("unity_WorldToObject")},
    {NAME("_World2Shadow"), NAME("unity_WorldToShadow")},
    {NAME("_LightMatrix0"), NAME("unity_WorldToLight")},
    {NAME("_CameraToWorld"), NAME("unity_CameraToWorld")},
    {NAME("_WorldToCamera"), NAME("unity_WorldToCamera")},
    {NAME("_Projector"), NAME("unity_Projector")},
    {NAME("_ProjectorClip"), NAME("unity_ProjectorClip")},
    {NAME("_ProjectorDistance"), NAME("unity_ProjectorDistance")},
    {NAME("_GUIClipTextureMatrix"), NAME("unity_GUIClipTextureMatrix")},
    // Shaders once had to declare these themselves.
    {NAME("_WorldSpaceCameraPos")},
    {NAME("unity_Lightmap"), .sampler = "samplerunity_Lightmap"},
    {NAME("unity_LightmapInd"), .sampler = "samplerunity_Lightmap"},
    {NAME("unity_DynamicLightmap"), .sampler = "samplerunity_DynamicLightmap"},
    {NAME("unity_LightmapST")},
    {NAME("unity_DynamicLightmapST")},
    {NAME("unity_ShadowFadeCenterAndType")},
};

// The library still defines these.
static const struct {
    Str old;
    const char *modern;
} macros[] = {
    {NAME("UNITY_INSTANCING_CBUFFER_START"), "UNITY_INSTANCING_BUFFER_START"},
    {NAME("UNITY_INSTANCE_ID"), "UNITY_VERTEX_INPUT_INSTANCE_ID"},
};

// Most programs need no change, so tokens are copied only from the first one on.
typedef struct Upgrader {
    Arena *arena;
    Diags *diags;
    TokenList out;
    const Token *copied_to; // all before it are in `out`, or were dropped
    const Token *at;
    bool is_built_in[COUNT_OF(names)]; // a header of Unity's has named it
    bool was_reported[COUNT_OF(names)];
    bool has_clip_function;
    Map marks; // by a file's path: where it forbids upgrades, or else the end of its text
} Upgrader;

static bool is_unitys(const Token *token) {
    const Source *source = token->span.source;
    return source->built_in || str_ends_with_nocase(source->path, "/UnityShaderVariables.cginc") ||
           str_ends_with_nocase(source->path, "/GLSLSupport.glslinc");
}

static bool is_users(const Token *token) {
    return !is_unitys(token) && !token->span.source->origin.source;
}

static Token name_token(Str name, Span span) {
    return (Token){.kind = TOKEN_NAME, .hash = (uint32_t)hash_key(name), .text = name, .span = span};
}

// Puts `tokens` in the place of those from `first` to `end`.
static void replace(Upgrader *upgrader, const Token *first, const Token *end, const Token *tokens, size_t count) {
    for (; upgrader->copied_to < first; upgrader->copied_to++)
        PUSH(upgrader->arena, upgrader->out, *upgrader->copied_to);
    for (size_t i = 0; i < count; i++)
        PUSH(upgrader->arena, upgrader->out, tokens[i]);
    upgrader->copied_to = end;
}

// An empty token where there is none, or where it has been replaced.
static const Token *behind(const Upgrader *upgrader, ptrdiff_t steps) {
    static const Token none;
    return upgrader->at - upgrader->copied_to >= steps ? upgrader->at - steps : &none;
}

// declaration: ['uniform'] type name ';'
static bool drop_declaration(Upgrader *upgrader) {
    const Token *name = upgrader->at, *type = behind(upgrader, 1);
    if (type->kind != TOKEN_NAME || str_is(type->text, "return") || name[1].kind != ';') return false;
    const Token *first = type - str_is(behind(upgrader, 2)->text, "uniform");
    Diagnostic *warning = diag_report(upgrader->diags, DIAG_OLD_SPELLING, name->span,
                                      "'%.*s' is built in now; remove this declaration", STR_ARG(name->text));
    diag_fix(upgrader->diags, warning, span_join(span_outside_macros(first->span), name[1].span), STR(""));
    replace(upgrader, first, name + 2, NULL, 0);
    return true;
}

// `tex2D(name,` becomes `name.Sample(sampler,`.
static void upgrade_sampling(Upgrader *upgrader, const char *sampler) {
    const Token *name = upgrader->at, *function = behind(upgrader, 2);
    if (!str_is(function->text, "tex2D") || name[-1].kind != '(') return;
    bool borrows_sampler = str_ends_with_nocase(name->text, "Ind");
    const char *macro = borrows_sampler ? "UNITY_SAMPLE_TEX2D_SAMPLER" : "UNITY_SAMPLE_TEX2D";
    Diagnostic *warning = diag_report(upgrader->diags, DIAG_OLD_SPELLING, function->span,
                                      "'%.*s' is now read with '%s'", STR_ARG(name->text), macro);
    diag_fix(upgrader->diags, warning, span_join(function->span, name->span),
             str_format(upgrader->arena, "%s(%.*s%s", macro, STR_ARG(name->text),
                        borrows_sampler ? ", unity_Lightmap" : ""));
    Token call[] = {*name,
                    {.kind = '.', .text = STR("."), .span = name->span},
                    name_token(STR("Sample"), function->span),
                    name[-1],
                    name_token(str_from(sampler), name->span)};
    replace(upgrader, function, name + 1, call, COUNT_OF(call));
}

static void report_respelt(Diags *diags, Span span, Str old, Str modern) {
    Diagnostic *warning =
        diag_report(diags, DIAG_OLD_SPELLING, span, "'%.*s' is now spelt '%.*s'", STR_ARG(old), STR_ARG(modern));
    if (str_equal(span_text(span), old)) diag_fix(diags, warning, span, modern);
}

static void upgrade_name(Upgrader *upgrader) {
    const Token *token = upgrader->at;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Str modern = names[i].modern.length ? names[i].modern : names[i].old;
        bool is_modern = str_equal(token->text, modern);
        if (!is_modern && !str_equal(token->text, names[i].old)) continue;
        upgrader->is_built_in[i] |= is_modern && is_unitys(token);
        if (!is_users(token) || (upgrader->is_built_in[i] && drop_declaration(upgrader))) return;
        if (upgrader->is_built_in[i] && names[i].sampler) upgrade_sampling(upgrader, names[i].sampler);
        if (is_modern) return;
        if (!upgrader->was_reported[i]) report_respelt(upgrader->diags, token->span, token->text, modern);
        upgrader->was_reported[i] = true;
        Token renamed = name_token(modern, token->span);
        replace(upgrader, token, token + 1, &renamed, 1);
    }
}

// Meshes are no longer scaled before they reach the shader, so `unity_Scale.w` is 1.
static void upgrade_scale(Upgrader *upgrader) {
    const Token *at = upgrader->at;
    if (!str_equal(at->text, STR("unity_Scale")) || at[1].kind != '.' || !str_is(at[2].text, "w")) return;
    Diagnostic *warning =
        diag_report(upgrader->diags, DIAG_OLD_SPELLING, at->span, "'unity_Scale.w' is now always 1.0");
    diag_fix(upgrader->diags, warning, span_join(at->span, at[2].span), STR("1.0"));
    replace(upgrader, at, at + 3, &(Token){.kind = TOKEN_NUMBER, .text = STR("1.0"), .span = at->span}, 1);
}

static bool forbids_upgrades(Upgrader *upgrader, const Source *source) {
    static const char mark[] = "UNITY_SHADER_NO_UPGRADE";
    char *end = (char *)source->text.data + source->text.length;
    void **found = map_slot(upgrader->arena, &upgrader->marks, source->path);
    if (!*found) *found = memmem(source->text.data, source->text.length, mark, strlen(mark));
    if (!*found) *found = end;
    return *found != end;
}

// `mul(UNITY_MATRIX_MVP,` becomes `UnityObjectToClipPos(`. They round differently, and a pass must give the very depth
// that a built-in pass before it wrote. Both still compile, so there is no warning.
static void upgrade_clip_position(Upgrader *upgrader) {
    const Token *matrix = upgrader->at, *function = behind(upgrader, 2);
    if (!upgrader->has_clip_function || !str_starts_with(matrix->text, "unity_MatrixMVP") ||
        !str_is(function->text, "mul") || matrix[-1].kind != '(' || matrix[1].kind != ',' || !is_users(function))
        return;
    Token call[] = {name_token(STR("UnityObjectToClipPos"), function->span), matrix[-1]};
    if (!forbids_upgrades(upgrader, function->span.source))
        replace(upgrader, function, matrix + 2, call, COUNT_OF(call));
}

static void warn_of_old_macros(const Trail *trail, Diags *diags) {
    enum { DEEPEST = 4 };
    for (int depth = 0; depth < DEEPEST && trail && trail->kind == TRAIL_MACRO; depth++, trail = trail->at.trail)
        for (size_t i = 0; i < COUNT_OF(macros); i++)
            if (trail->at.length == macros[i].old.length && str_equal(span_text(trail->at), macros[i].old))
                report_respelt(diags, trail->at, macros[i].old, str_from(macros[i].modern));
}

void upgrade_tokens(Arena *arena, TokenList *tokens, Diags *diags) {
    enum { SHORTEST_NAME = sizeof "_Projector" - 1 };
    Upgrader upgrader = {arena, diags, .copied_to = tokens->items};
    const Token *end = tokens->items + tokens->count;
    const Trail *last_trail = NULL;
    for (const Token *token = tokens->items; token < end; token++) {
        if (token->span.trail != last_trail) warn_of_old_macros(last_trail = token->span.trail, diags);
        upgrader.has_clip_function |= str_equal(token->text, STR("UnityObjectToClipPos"));
        if (token->text.length < SHORTEST_NAME || (token->text.data[0] != '_' && token->text.data[0] != 'u')) continue;
        upgrader.at = token;
        upgrade_name(&upgrader);
        upgrade_scale(&upgrader);
        upgrade_clip_position(&upgrader);
    }
    if (upgrader.copied_to == tokens->items) return;
    replace(&upgrader, end, end, NULL, 0);
    *tokens = upgrader.out;
}
