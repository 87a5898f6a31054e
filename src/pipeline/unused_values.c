#include "pipeline/unused_values.h"

static bool state_reads(const Program *program, Str name) {
    // A RenderState is made of nothing but StateValues.
    StateValue values[sizeof(RenderState) / sizeof(StateValue)];
    memcpy(values, &program->pass->state, sizeof values);
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (str_equal(values[i].property, name)) return true;
    return false;
}

static void report(const Shader *shader, const Setting *setting, Diags *diags) {
    Diagnostic *diagnostic =
        diag_report(diags, DIAG_UNUSED_VALUE, setting->span, "the shader '%.*s' has no property '%s'",
                    STR_ARG(shader->name), setting->name.data);
    Suggestion nearest = {.word = setting->name};
    for (size_t i = 0; diagnostic && i < shader->properties.count; i++)
        suggestion_offer(&nearest, shader->properties.items[i].name);
    diag_suggest(diags, diagnostic, &nearest);
}

void report_unused_values(const Material *material, ProgramList programs, Diags *diags) {
    for (size_t i = 0; i < material->properties.settings.count; i++) {
        const Setting *setting = material->properties.settings.items[i];
        bool is_used = setting->property || setting->is_saved;
        for (size_t k = 0; k < programs.count && !is_used; k++)
            is_used = program_reads(programs.items[k], setting->name) || state_reads(programs.items[k], setting->name);
        if (!is_used) report(material->shader, setting, diags);
    }
}
