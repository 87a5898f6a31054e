// penumbra variants: how many variants each pass has, and which pragmas multiply them.
#include "cli.h"

#include <float.h>
#include <penumbra/check.h>
#include <stdio.h>

typedef struct Totals {
    double variants, without_features;
    size_t passes;
} Totals;

static json_t *json_count(double count) {
    const double largest_exact = 0x1p53;
    return count <= largest_exact ? json_integer((json_int_t)count) : json_real(count < DBL_MAX ? count : DBL_MAX);
}

static void print_as_json(const pn_pass_variants *pass, void *user_data) {
    (void)user_data;
    json_t *pragmas = json_array();
    for (size_t i = 0; i < pass->pragma_count; i++) {
        const pn_keyword_pragma *pragma = &pass->pragmas[i];
        json_t *keywords = json_array();
        for (size_t k = 0; k < pragma->keyword_count; k++)
            json_array_append_new(keywords, json_text(pragma->keywords[k]));
        json_array_append_new(pragmas, json_pack("{so so si so so}", "pragma", json_text(pragma->text), "file",
                                                 json_text(pragma->file), "line", (int)pragma->line, "factor",
                                                 json_count(pragma->factor), "keywords", keywords));
    }
    print_json(json_pack("{si si so so so so}", "subshader", (int)pass->subshader, "pass", (int)pass->pass, "name",
                         json_text(pass->name), "light_mode", json_text(pass->light_mode), "variants",
                         json_count(pass->count), "pragmas", pragmas));
}

static void print_as_text(const pn_pass_variants *pass, void *user_data) {
    printf("SubShader %u, pass %u", pass->subshader, pass->pass);
    if (*pass->name) print_plain(stdout, " \"", pass->name, "\"");
    if (*pass->light_mode) print_plain(stdout, " (", pass->light_mode, ")");
    printf(": %.15g variant%s\n", pass->count, pass->count == 1 ? "" : "s");
    double without_features = 1;
    for (size_t i = 0; i < pass->pragma_count; i++) {
        const pn_keyword_pragma *pragma = &pass->pragmas[i];
        if (!pragma->is_feature) without_features *= pragma->factor;
        printf("  x %-4.15g", pragma->factor);
        if (*pragma->text) print_plain(stdout, " ", pragma->text, "");
        print_plain(stdout, "  (", pragma->file, "");
        printf(":%u)\n", pragma->line);
    }
    Totals *totals = user_data;
    *totals = (Totals){totals->variants + pass->count, totals->without_features + without_features, totals->passes + 1};
}

static pn_status run(Arguments *arguments) {
    bool as_json = wants_json(arguments);
    Totals totals = {0};
    pn_context *context;
    // Standard output holds the result alone.
    pn_status status = open_context(arguments, print_diagnostic, NULL, &context);
    if (status == PN_OK)
        status =
            pn_count_variants(context, arguments->inputs.items[0], as_json ? print_as_json : print_as_text, &totals);
    if (totals.passes) printf("Total: %.15g", totals.variants);
    if (totals.without_features < totals.variants)
        printf(", or %.15g for each combination of shader_feature keywords in use", totals.without_features);
    if (totals.passes) putchar('\n');
    pn_context_destroy(context);
    return status;
}

const Command variants_command = {"variants", "SHADER", "Count variants per pass, and show which pragmas multiply them",
                                  COMPILER_OPTIONS, .run = run};
