// Puts a scene's materials into one combination of a keyword matrix, whatever their own keywords and toggles say.
#include "api/test.h"

#include "shaderlab/pragmas.h"

static bool set_has(const KeywordSet *set, Str keyword) {
    for (size_t i = 0; i < set->choices.count; i++)
        if (keywords_have(set->choices.items[i], keyword)) return true;
    return false;
}

static void disable(Scene *scene, Material *material, StrList keywords) {
    for (size_t i = 0; i < keywords.count; i++)
        while (keywords_have(material->keywords, keywords.items[i]))
            keywords_set(scene->arena, &material->keywords, keywords.items[i], false);
}

// A variant takes one keyword of a pragma, so another that the material has could win. Returns whether a pragma has it.
static bool disable_rivals(Scene *scene, Material *material, const PassList *passes, Str keyword) {
    bool is_declared = false;
    for (size_t i = 0; i < passes->count; i++) {
        const Pragmas *pragmas = passes->items[i].pragmas;
        for (size_t k = 0; pragmas && k < pragmas->keyword_sets.count; k++) {
            const KeywordSet *set = &pragmas->keyword_sets.items[k];
            if (!set_has(set, keyword)) continue;
            is_declared = true;
            for (size_t choice = 0; choice < set->choices.count; choice++)
                disable(scene, material, set->choices.items[choice]);
        }
    }
    return is_declared;
}

static bool enable(Scene *scene, Str keyword) {
    bool is_declared = false;
    for (size_t i = 0; i < scene->materials.count; i++) {
        Material *material = scene->materials.items[i];
        for (size_t k = 0; material->shader && k < material->shader->subshaders.count; k++)
            is_declared |= disable_rivals(scene, material, &material->shader->subshaders.items[k].passes, keyword);
        keywords_set(scene->arena, &material->keywords, keyword, true);
    }
    return is_declared;
}

void test_apply_keywords(Call *call, Scene *scene, const TestCase *test, Span file) {
    const Matrix *matrix = &test->settings->matrix;
    if (!matrix->count) return;
    for (size_t i = 0; i < scene->materials.count; i++) {
        Material *material = scene->materials.items[i];
        material->keywords = material_keywords(scene->arena, material, scene->keywords);
        material_mark_as_saved(material);
        for (size_t row = 0; row < matrix->count; row++)
            disable(scene, material, matrix->items[row]);
    }
    for (size_t row = 0; row < matrix->count; row++)
        for (size_t i = 0; i < matrix->items[row].count; i++)
            keywords_set(scene->arena, &scene->keywords, matrix->items[row].items[i], false);
    for (size_t i = 0; i < test->keywords.count; i++)
        if (!enable(scene, test->keywords.items[i]))
            diag_report(&call->diags, DIAG_UNUSED_KEYWORD, file, "no shader here declares the keyword '%s'",
                        test->keywords.items[i].data);
}
