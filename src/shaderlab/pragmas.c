// Reads the pragmas that Unity itself acts on. Any other is passed over, as it is there.
#include "shaderlab/pragmas.h"

#include "hlsl/lexer.h"
#include "shaderlab/target.h"

enum { ALL_STAGES = (1 << IR_STAGE_COUNT) - 1 };

// In a shortcut, ';' divides sets and '|' choices, and a choice is keywords with spaces between them.
#define LIGHTMAPS                                                                                     \
    "LIGHTMAP_ON|DYNAMICLIGHTMAP_ON|LIGHTMAP_ON DYNAMICLIGHTMAP_ON|LIGHTMAP_ON DIRLIGHTMAP_COMBINED|" \
    "DYNAMICLIGHTMAP_ON DIRLIGHTMAP_COMBINED|LIGHTMAP_ON DYNAMICLIGHTMAP_ON DIRLIGHTMAP_COMBINED"
#define SHADOW_MASKS "_|SHADOWS_SHADOWMASK;_|LIGHTMAP_SHADOW_MIXING"
#define FORWARD_BASE "DIRECTIONAL;_|LIGHTPROBE_SH;_|SHADOWS_SCREEN;_|VERTEXLIGHT_ON|" LIGHTMAPS ";" SHADOW_MASKS
#define LIGHTS "POINT|DIRECTIONAL|SPOT|POINT_COOKIE|DIRECTIONAL_COOKIE"
#define SHADOWED_LIGHTS                                                                                              \
    LIGHTS "|SPOT SHADOWS_DEPTH|SPOT SHADOWS_DEPTH SHADOWS_SOFT|DIRECTIONAL SHADOWS_SCREEN|DIRECTIONAL_COOKIE "      \
           "SHADOWS_SCREEN|"                                                                                         \
           "POINT SHADOWS_CUBE|POINT SHADOWS_CUBE SHADOWS_SOFT|POINT_COOKIE SHADOWS_CUBE|POINT_COOKIE SHADOWS_CUBE " \
           "SHADOWS_SOFT"

static const struct {
    const char *name, *sets;
} shortcuts[] = {
    {"multi_compile_fog", "_|FOG_LINEAR|FOG_EXP|FOG_EXP2"},
    {"multi_compile_instancing", "_|INSTANCING_ON"},
    {"multi_compile_fwdbase", FORWARD_BASE},
    {"multi_compile_fwdbase_fullshadows", FORWARD_BASE},
    {"multi_compile_fwdbasealpha", "DIRECTIONAL;_|LIGHTPROBE_SH;_|VERTEXLIGHT_ON|" LIGHTMAPS ";" SHADOW_MASKS},
    {"multi_compile_fwdadd", LIGHTS},
    {"multi_compile_fwdadd_fullshadows", SHADOWED_LIGHTS ";" SHADOW_MASKS},
    {"multi_compile_lightpass", SHADOWED_LIGHTS ";_|SHADOWS_SHADOWMASK"},
    {"multi_compile_shadowcaster", "SHADOWS_DEPTH|SHADOWS_CUBE"},
    {"multi_compile_shadowcollector", "_|SHADOWS_SPLIT_SPHERES;_|SHADOWS_SINGLE_CASCADE"},
    {"multi_compile_prepassfinal", "_|LIGHTPROBE_SH;_|" LIGHTMAPS ";_|SHADOWS_SHADOWMASK;_|UNITY_HDR_ON"},
    {"multi_compile_particles", "_|SOFTPARTICLES_ON"},
};

static const char *const stage_words[IR_STAGE_COUNT] = {"vertex", "hull", "domain", "geometry", "fragment", "kernel"};

typedef struct PragmaReader {
    Arena *arena;
    Diags *diags;
    Pragmas *pragmas;
    Map skipped;
    bool is_procedural;
    const Pragma *kept_off_by; // the last word on renderers, unless it lets the platform in
    bool used_shortcuts[COUNT_OF(shortcuts)];
} PragmaReader;

const Pragma *pragmas_find(const Pragmas *pragmas, const char *word) {
    for (size_t i = 0; i < pragmas->all.count; i++)
        if (str_is(pragmas->all.items[i].words.items[0], word)) return &pragmas->all.items[i];
    return NULL;
}

Span pragma_word_span(const Pragma *pragma, Str word) {
    return (Span){pragma->span.source, word.data - pragma->span.source->text.data, word.length};
}

bool has_only_name_letters(Str word) {
    for (size_t i = 0; i < word.length; i++)
        if (!continues_name(word.data[i])) return false;
    return true;
}

static bool take_prefix(Str *text, const char *prefix) {
    if (!str_starts_with(*text, prefix)) return false;
    *text = str_slice(*text, strlen(prefix), text->length);
    return true;
}

static bool means_no_keyword(Str word) {
    for (size_t i = 0; i < word.length; i++)
        if (word.data[i] != '_') return false;
    return true;
}

static void add_choice(PragmaReader *reader, KeywordSet *set, Str words) {
    StrList keywords = {0};
    while (words.length) {
        Str word = str_take_part(&words, ' ');
        if (set->kind != KEYWORDS_DYNAMIC_BRANCH && map_get(&reader->skipped, word)) return;
        if (!means_no_keyword(word)) PUSH(reader->arena, keywords, word);
    }
    PUSH(reader->arena, set->choices, keywords);
}

static void add_set(PragmaReader *reader, const KeywordSet *set) {
    if (set->choices.count) PUSH(reader->arena, reader->pragmas->keyword_sets, *set);
}

static bool read_shortcut(PragmaReader *reader, const Pragma *pragma) {
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++) {
        if (!str_is(pragma->words.items[0], shortcuts[i].name)) continue;
        for (Str sets = str_from(shortcuts[i].sets); sets.length && !reader->used_shortcuts[i];) {
            KeywordSet set = {.is_shortcut = true, .stages = ALL_STAGES, .pragma = pragma};
            for (Str choices = str_take_part(&sets, ';'); choices.length;)
                add_choice(reader, &set, str_take_part(&choices, '|'));
            if (reader->is_procedural && str_is(pragma->words.items[0], "multi_compile_instancing"))
                add_choice(reader, &set, STR("PROCEDURAL_INSTANCING_ON"));
            add_set(reader, &set);
        }
        reader->used_shortcuts[i] = true;
        return true;
    }
    return false;
}

// form: ('multi_compile' | 'shader_feature' | 'dynamic_branch') ['_local'] ['_' stage]
static bool read_set_form(Str word, KeywordSet *set) {
    if (take_prefix(&word, "shader_feature"))
        set->kind = KEYWORDS_SHADER_FEATURE;
    else if (take_prefix(&word, "dynamic_branch"))
        set->kind = KEYWORDS_DYNAMIC_BRANCH;
    else if (!take_prefix(&word, "multi_compile"))
        return false;
    set->is_local = take_prefix(&word, "_local");
    set->stages = word.length ? 0 : ALL_STAGES;
    if (!take_prefix(&word, "_")) return !word.length;
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (str_is(word, stage_words[stage])) set->stages = 1u << stage;
    return set->stages || str_is(word, "raytracing");
}

static bool read_keyword_set(PragmaReader *reader, const Pragma *pragma) {
    KeywordSet set = {.pragma = pragma};
    if (!read_set_form(pragma->words.items[0], &set)) return false;
    if (set.kind != KEYWORDS_MULTI_COMPILE && pragma->words.count == 2) add_choice(reader, &set, STR(""));
    for (size_t i = 1; i < pragma->words.count; i++) {
        Str word = pragma->words.items[i];
        if (starts_name(word.data[0]) && has_only_name_letters(word))
            add_choice(reader, &set, word);
        else
            diag_report(reader->diags, DIAG_BAD_PRAGMA, pragma_word_span(pragma, word), "'%.*s' cannot be a keyword",
                        STR_ARG(word));
    }
    add_set(reader, &set);
    return true;
}

static void read_target(PragmaReader *reader, const Pragma *pragma) {
    static const struct {
        const char *name;
        int target;
    } targets[] = {{"2.0", 20}, {"2.5", 25},   {"3.0", 30}, {"3.5", 35},   {"es3.0", 35}, {"4.0", 40},
                   {"4.5", 45}, {"es3.1", 45}, {"4.6", 46}, {"gl4.1", 46}, {"5.0", 50},   {"default", DEFAULT_TARGET}};
    for (size_t i = 0; i < COUNT_OF(targets) && pragma->words.count > 1; i++) {
        if (!str_is_nocase(pragma->words.items[1], targets[i].name)) continue;
        if (pragma->words.count == 2) reader->pragmas->target = targets[i].target;
        for (size_t k = 2; k < pragma->words.count; k++)
            PUSH(reader->arena, reader->pragmas->keyword_targets,
                 (KeywordTarget){pragma->words.items[k], targets[i].target});
        return;
    }
    diag_report(reader->diags, DIAG_BAD_PRAGMA, pragma->span,
                "the targets are 2.0, 2.5, 3.0, 3.5, 4.0, 4.5, 4.6 and 5.0");
}

static void read_instancing_options(PragmaReader *reader, const Pragma *pragma) {
    static const char *const options[][2] = {{"assumeuniformscaling", "UNITY_ASSUME_UNIFORM_SCALING"},
                                             {"lodfade", "UNITY_INSTANCED_LOD_FADE"},
                                             {"maxcount:", "UNITY_MAX_INSTANCE_COUNT="},
                                             {"forcemaxcount:", "UNITY_FORCE_MAX_INSTANCE_COUNT="},
                                             {"procedural:", "UNITY_INSTANCING_PROCEDURAL_FUNC="}};
    for (size_t i = 1; i < pragma->words.count; i++) {
        Str word = pragma->words.items[i];
        reader->is_procedural |= str_starts_with(word, "procedural:");
        for (size_t k = 0; k < COUNT_OF(options); k++)
            if (take_prefix(&word, options[k][0]))
                PUSH(reader->arena, reader->pragmas->defines,
                     str_format(reader->arena, "%s%.*s", options[k][1], STR_ARG(word)));
    }
}

static bool names_platform(const Pragma *pragma, Platform platform) {
    for (size_t i = 1; i < pragma->words.count; i++) {
        Str word = pragma->words.items[i];
        if (str_is_nocase(word, platform_name(platform)) || (platform == PLATFORM_D3D11 && str_is_nocase(word, "dx11")))
            return true;
    }
    return false;
}

// require: feature {feature} [':' keyword {keyword}]
static void read_requirements(PragmaReader *reader, const Pragma *pragma) {
    static const char *const beyond_shader_model_5[] = {"native16bit", "int64",        "wave",
                                                        "quadshuffle", "barycentrics", "inlineraytracing"};
    bool is_for_some_variants = memchr(span_text(pragma->span).data, ':', pragma->span.length);
    for (size_t i = 1; i < pragma->words.count && !is_for_some_variants; i++) {
        PUSH(reader->arena, reader->pragmas->required, pragma->words.items[i]);
        for (size_t k = 0; k < COUNT_OF(beyond_shader_model_5); k++)
            if (str_starts_with_nocase(pragma->words.items[i], beyond_shader_model_5[k]))
                reader->pragmas->excluded_by = pragma;
    }
}

static bool read_entry(PragmaReader *reader, const Pragma *pragma) {
    for (IrStage stage = 0; stage < IR_STAGE_COMPUTE; stage++) {
        if (!str_is(pragma->words.items[0], stage_words[stage])) continue;
        if (pragma->words.count > 1)
            reader->pragmas->entries[stage] =
                (HlslEntry){stage, pragma->words.items[1], pragma_word_span(pragma, pragma->words.items[1])};
        else
            diag_report(reader->diags, DIAG_BAD_PRAGMA, pragma->span, "expected a function's name");
        return true;
    }
    return false;
}

// Unity passes over a misspelt pragma in silence.
static void warn_of_near_miss(PragmaReader *reader, const Pragma *pragma) {
    static const char *const others[] = {"surface",           "target",
                                         "multi_compile",     "multi_compile_local",
                                         "shader_feature",    "shader_feature_local",
                                         "skip_variants",     "only_renderers",
                                         "exclude_renderers", "instancing_options"};
    Suggestion suggestion = {.word = pragma->words.items[0]};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        suggestion_offer(&suggestion, str_from(others[i]));
    for (size_t i = 0; i < COUNT_OF(stage_words); i++)
        suggestion_offer(&suggestion, str_from(stage_words[i]));
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++)
        suggestion_offer(&suggestion, str_from(shortcuts[i].name));
    if (!suggestion.best.length || str_equal(suggestion.best, suggestion.word)) return;
    Diagnostic *diagnostic = diag_report(reader->diags, DIAG_BAD_PRAGMA, pragma_word_span(pragma, suggestion.word),
                                         "'%.*s' is no pragma of Unity's, and does nothing", STR_ARG(suggestion.word));
    diag_suggest(reader->diags, diagnostic, &suggestion);
}

static void read_pragma(PragmaReader *reader, const Pragma *pragma) {
    Pragmas *pragmas = reader->pragmas;
    Str word = pragma->words.items[0];
    if (str_is(word, "surface")) {
        pragmas->surface = pragma;
    } else if (str_is(word, "target")) {
        read_target(reader, pragma);
    } else if (str_is(word, "require")) {
        read_requirements(reader, pragma);
    } else if (str_is(word, "only_renderers")) {
        reader->kept_off_by = names_platform(pragma, pragmas->platform) ? NULL : pragma;
    } else if (str_is(word, "exclude_renderers")) {
        if (names_platform(pragma, pragmas->platform)) reader->kept_off_by = pragma;
    } else if (str_is(word, "raytracing")) {
        pragmas->excluded_by = pragma;
    } else if (!read_entry(reader, pragma) && !read_shortcut(reader, pragma) && !read_keyword_set(reader, pragma)) {
        warn_of_near_miss(reader, pragma);
    }
}

// Only where that is sure: a target that is unknown or depends on keywords may be a higher one.
static bool is_model_4(const Pragmas *pragmas) {
    for (size_t i = 0; i < pragmas->all.count; i++) {
        StrList words = pragmas->all.items[i].words;
        if (!str_is(words.items[0], "target") || words.count < 2) continue;
        if (!strchr("23", words.items[1].data[0]) && !str_is(words.items[1], "4.0")) return false;
    }
    return pragmas->platform == PLATFORM_D3D11 && pragmas->target <= GEOMETRY_TARGET && !pragmas->required.count;
}

Pragmas *pragmas_read(Arena *arena, Platform platform, PragmaList all, Diags *diags) {
    Pragmas *pragmas = NEW(arena, Pragmas);
    *pragmas = (Pragmas){.platform = platform, .all = all, .target = DEFAULT_TARGET};
    PragmaReader reader = {arena, diags, pragmas};
    // These two change what other pragmas mean, wherever they stand.
    for (size_t i = 0; i < all.count; i++) {
        const Pragma *pragma = &all.items[i];
        if (str_is(pragma->words.items[0], "instancing_options")) read_instancing_options(&reader, pragma);
        for (size_t k = 1; k < pragma->words.count && str_is(pragma->words.items[0], "skip_variants"); k++)
            map_set(arena, &reader.skipped, pragma->words.items[k], pragmas);
    }
    for (size_t i = 0; i < all.count; i++)
        read_pragma(&reader, &all.items[i]);
    if (!pragmas->excluded_by) pragmas->excluded_by = reader.kept_off_by;
    if (pragmas->entries[IR_STAGE_GEOMETRY].name.length) pragmas->target = MAX(pragmas->target, GEOMETRY_TARGET);
    if (pragmas->entries[IR_STAGE_HULL].name.length) pragmas->target = MAX(pragmas->target, TESSELLATION_TARGET);
    bool is_older = is_model_4(pragmas);
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        pragmas->entries[stage].is_model_4 = is_older;
    return pragmas;
}
