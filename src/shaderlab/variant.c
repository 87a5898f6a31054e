// A variant is one choice from each keyword set. The sets are independent, so the best one is found set by set.
#include "shaderlab/pragmas.h"

size_t keyword_set_variants(const KeywordSet *set) {
    return set->kind == KEYWORDS_DYNAMIC_BRANCH ? 1 : set->choices.count;
}

double variant_count(const Pragmas *pragmas) {
    double count = 1;
    for (size_t i = 0; i < pragmas->keyword_sets.count; i++)
        count *= (double)keyword_set_variants(&pragmas->keyword_sets.items[i]);
    return count;
}

Variant variant_from_choices(Arena *arena, const Pragmas *pragmas, const uint32_t *choices) {
    size_t count = pragmas->keyword_sets.count;
    uint32_t *own = NEW_ARRAY(arena, uint32_t, count);
    Variant variant = {.choices = own, .key = {(const char *)own, count * sizeof *own}};
    for (size_t i = 0; i < count; i++) {
        const KeywordSet *set = &pragmas->keyword_sets.items[i];
        if (set->kind == KEYWORDS_DYNAMIC_BRANCH) continue;
        own[i] = choices ? choices[i] : 0;
        const StrList *keywords = &set->choices.items[own[i]];
        for (size_t k = 0; k < keywords->count; k++)
            PUSH(arena, variant.keywords, keywords->items[k]);
    }
    return variant;
}

Map keywords_index(Arena *arena, const Str *keywords, size_t count) {
    Map index = {0};
    for (size_t i = 0; i < count; i++)
        map_set(arena, &index, keywords[i], (void *)&keywords[i]);
    return index;
}

// A keyword that is not enabled counts for more than any number that are.
static int match_score(const StrList *choice, const Map *enabled) {
    enum { MISMATCH = -16 };
    int score = 0;
    for (size_t k = 0; k < choice->count; k++)
        score += map_get(enabled, choice->items[k]) ? 1 : MISMATCH;
    return score;
}

Variant variant_choose(Arena *arena, const Pragmas *pragmas, const Str *enabled, size_t enabled_count) {
    Map index = keywords_index(arena, enabled, pragmas->keyword_sets.count ? enabled_count : 0);
    uint32_t *choices = NEW_ARRAY(arena, uint32_t, pragmas->keyword_sets.count);
    for (size_t i = 0; i < pragmas->keyword_sets.count; i++) {
        const KeywordSet *set = &pragmas->keyword_sets.items[i];
        int best = 0;
        for (uint32_t k = 0; k < set->choices.count; k++) {
            int score = match_score(&set->choices.items[k], &index);
            if (k && score <= best) continue;
            best = score;
            choices[i] = k;
        }
    }
    return variant_from_choices(arena, pragmas, choices);
}

StrList variant_stage_keywords(Arena *arena, const Pragmas *pragmas, const Variant *variant, IrStage stage) {
    StrList seen = {0};
    size_t next = 0;
    for (size_t i = 0; i < pragmas->keyword_sets.count; i++) {
        const KeywordSet *set = &pragmas->keyword_sets.items[i];
        size_t count = set->kind == KEYWORDS_DYNAMIC_BRANCH ? 0 : set->choices.items[variant->choices[i]].count;
        for (; count; count--) {
            Str keyword = variant->keywords.items[next++];
            bool is_for_vertices = set->is_shortcut && str_is(keyword, "VERTEXLIGHT_ON");
            if ((set->stages >> stage & 1) && !(is_for_vertices && stage == IR_STAGE_FRAGMENT))
                PUSH(arena, seen, keyword);
        }
    }
    for (; next < variant->keywords.count; next++)
        PUSH(arena, seen, variant->keywords.items[next]);
    return seen;
}

bool choices_need_shadow_mask(const Pragmas *pragmas, const uint32_t *choices) {
    for (size_t i = 0; i < pragmas->keyword_sets.count; i++) {
        const KeywordSet *set = &pragmas->keyword_sets.items[i];
        const StrList *keywords = &set->choices.items[choices[i]];
        if (set->is_shortcut && keywords->count == 1 &&
            (str_is(keywords->items[0], "SHADOWS_SHADOWMASK") || str_is(keywords->items[0], "LIGHTMAP_SHADOW_MIXING")))
            return true;
    }
    return false;
}
