// Decides which passes a surface program stands for, and gives each its name, tags and render state.
#include "shaderlab/scanner.h"
#include "shaderlab/surface_parts.h"

struct SurfacePass {
    const SurfaceBlock *block;
    SurfacePassKind kind;
    StrList keywords; // the user's, in the variant that the pass's own program was generated for
};

static bool is_wanted(const SurfaceOptions *options, const SurfaceFacts *facts, SurfacePassKind kind) {
    unsigned flags = options->flags;
    switch (kind) {
    case SURFACE_FORWARD_BASE: return facts->forward && !(flags & SURFACE_NO_FORWARD);
    case SURFACE_FORWARD_ADD: return facts->forward && !(flags & (SURFACE_NO_FORWARD | SURFACE_NO_FORWARD_ADD));
    case SURFACE_DEFERRED:
        // The G-buffer's alphas hold other things than coverage, unless a finalgbuffer function changes that.
        if (flags & SURFACE_DECAL_BLEND && !surface_names(options, ROLE_FINAL_GBUFFER)) return false;
        return facts->deferred && !options->blending && !(flags & SURFACE_NO_DEFERRED);
    case SURFACE_SHADOW_CASTER: return flags & SURFACE_ADD_SHADOW;
    default: return !(flags & SURFACE_NO_META);
    }
}

static StateValue fixed_value(int number) {
    return (StateValue){.number = (float)number};
}

static void blend_without_depth(RenderState *state, int source, int destination) {
    state->depth_write = fixed_value(false);
    for (size_t i = 0; i < SHADER_MAX_TARGETS; i++) {
        BlendState *blend = &state->blend[i];
        blend->source = blend->alpha_source = fixed_value(source);
        blend->destination = blend->alpha_destination = fixed_value(destination);
    }
}

static void set_lit_state(RenderState *state, const SurfaceOptions *options, SurfacePassKind kind) {
    bool is_added = kind == SURFACE_FORWARD_ADD || options->flags & SURFACE_DECAL_ADD;
    bool is_see_through = options->blending || options->flags & SURFACE_DECAL_BLEND;
    bool scales_by_alpha = is_see_through && options->blending != SURFACE_ALPHA_PREMULTIPLIED;
    if (is_added || is_see_through)
        blend_without_depth(state, scales_by_alpha ? LAB_SOURCE_ALPHA : LAB_ONE,
                            is_added ? LAB_ONE : LAB_ONE_MINUS_SOURCE_ALPHA);
    bool keeps_target_alpha =
        is_see_through || options->flags & SURFACE_DECAL_ADD || surface_names(options, ROLE_CUTOFF);
    if (keeps_target_alpha && kind != SURFACE_DEFERRED) state->blend[0].color_mask = fixed_value(LAB_MASK_RGB);
}

static void set_state(RenderState *state, const SurfaceOptions *options, SurfacePassKind kind) {
    if (kind == SURFACE_META) {
        state->cull = fixed_value(LAB_CULL_OFF);
    } else if (kind == SURFACE_SHADOW_CASTER) {
        state->depth_write = fixed_value(true);
        state->depth_test = fixed_value(LAB_LESS_EQUAL);
    } else {
        set_lit_state(state, options, kind);
    }
}

static TagList pass_tags(Arena *arena, const Pass *block, const SurfaceOptions *options, const char *light_mode) {
    TagList tags = {0};
    PUSH(arena, tags, (Tag){STR("LightMode"), str_from(light_mode), options->span});
    if (options->flags & SURFACE_SOFT_VEGETATION)
        PUSH(arena, tags, (Tag){STR("RequireOptions"), STR("SoftVegetation"), options->span});
    for (size_t i = 0; i < block->tags.count; i++)
        if (!str_is_nocase(block->tags.items[i].name, "LightMode")) PUSH(arena, tags, block->tags.items[i]);
    return tags;
}

void surface_generate(const ShaderCompiler *compiler, Arena *arena, const Shader *shader, const Pass *block,
                      PassList *passes, Diags *diags) {
    static const struct {
        const char *name, *light_mode;
    } labels[SURFACE_PASS_KIND_COUNT] = {
        [SURFACE_FORWARD_BASE] = {"FORWARD", "ForwardBase"},
        [SURFACE_FORWARD_ADD] = {"FORWARD", "ForwardAdd"},
        [SURFACE_DEFERRED] = {"DEFERRED", "Deferred"},
        [SURFACE_SHADOW_CASTER] = {"SHADOWCASTER", "ShadowCaster"},
        [SURFACE_META] = {"META", "Meta"},
    };
    SurfaceBlock *surface = NEW(arena, SurfaceBlock);
    *surface = (SurfaceBlock){shader, block->program, block->pragmas};
    if (!surface_read_options(block->pragmas->surface, &surface->options, diags)) return;

    // The parsed code is large and the facts point into it, so both go once the text has been written.
    Arena *scratch = arena_create(arena);
    StrList keywords = variant_from_choices(arena, block->pragmas, NULL).keywords;
    const SurfaceFacts *facts = surface_analyse(compiler, scratch, surface, keywords, diags);
    for (SurfacePassKind kind = 0; facts && kind < SURFACE_PASS_KIND_COUNT; kind++) {
        if (!is_wanted(&surface->options, facts, kind)) continue;
        Pass pass = {.kind = PASS_PROGRAM,
                     .name = str_from(labels[kind].name),
                     .tags = pass_tags(arena, block, &surface->options, labels[kind].light_mode),
                     .state = block->state,
                     .program = surface_pass_text(arena, surface, facts, kind),
                     .surface = arena_copy(arena, &(SurfacePass){surface, kind, keywords}, 1, sizeof(SurfacePass)),
                     .span = block->span};
        set_state(&pass.state, &surface->options, kind);
        PUSH(arena, *passes, pass);
    }
    arena_destroy(scratch);
}

// The variant's keywords but those that the generator added, for lights and fog. Instancing adds members to structs.
static StrList users_keywords(Arena *arena, const SurfaceBlock *block, const Variant *variant) {
    Map declared = {0};
    for (size_t i = 0; i < block->pragmas->keyword_sets.count; i++) {
        const KeywordSet *set = &block->pragmas->keyword_sets.items[i];
        for (size_t choice = 0; choice < set->choices.count; choice++) {
            StrList *keywords = &set->choices.items[choice];
            for (size_t k = 0; k < keywords->count; k++)
                map_set(arena, &declared, keywords->items[k], keywords);
        }
    }
    StrList keywords = {0};
    for (size_t i = 0; i < variant->keywords.count; i++) {
        Str keyword = variant->keywords.items[i];
        if (map_get(&declared, keyword) || str_ends_with_nocase(keyword, "INSTANCING_ON"))
            PUSH(arena, keywords, keyword);
    }
    return keywords;
}

const ProgramText *surface_variant_program(const ShaderCompiler *compiler, Arena *arena, const Pass *pass,
                                           const Variant *variant, Diags *diags) {
    const SurfacePass *surface = pass->surface;
    StrList keywords = users_keywords(arena, surface->block, variant);
    if (str_lists_equal(keywords, surface->keywords)) return &pass->program;
    Arena *scratch = arena_create(arena);
    const SurfaceFacts *facts = surface_analyse(compiler, scratch, surface->block, keywords, diags);
    ProgramText *text = facts ? NEW(arena, ProgramText) : NULL;
    if (text) *text = surface_pass_text(arena, surface->block, facts, surface->kind);
    arena_destroy(scratch);
    return text;
}

ProgramText surface_user_program(Arena *arena, const ProgramText *program, const Pragmas *pragmas) {
    SurfaceBlock block = {.program = *program, .pragmas = pragmas};
    surface_read_options(pragmas->surface, &block.options, &(Diags){.arena = arena});
    return surface_bare_text(arena, &block);
}
