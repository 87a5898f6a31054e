// penumbra new: starts a shader from a template.
#include "cli.h"

#include <penumbra/template.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *word;
    pn_template kind;
} kinds[] = {{"surface", PN_TEMPLATE_SURFACE},
             {"unlit", PN_TEMPLATE_UNLIT},
             {"fixed-function", PN_TEMPLATE_FIXED_FUNCTION},
             {"fixed", PN_TEMPLATE_FIXED_FUNCTION},
             {"image-effect", PN_TEMPLATE_IMAGE_EFFECT},
             {"effect", PN_TEMPLATE_IMAGE_EFFECT}};

static pn_status run(Arguments *arguments) {
    const Words *words = &arguments->inputs;
    size_t row = 0;
    while (row < COUNT_OF(kinds) && strcmp(words->items[0], kinds[row].word) != 0)
        row++;
    if (row == COUNT_OF(kinds))
        usage_error(arguments, "the kinds are surface, unlit, fixed-function and image-effect, not '%s'",
                    words->items[0]);
    else if (words->count != 2)
        usage_error(arguments, "it takes a kind and one file");
    if (arguments->is_wrong) return PN_BAD_ARGUMENT;
    pn_context *context;
    pn_status status = open_context(arguments, NULL, NULL, &context);
    if (status == PN_OK) status = pn_new_shader(context, kinds[row].kind, words->items[1]);
    if (status == PN_OK && !wants_json(arguments)) fprintf(stderr, "Wrote %s\n", words->items[1]);
    pn_context_destroy(context);
    return status;
}

const Command new_command = {"new",
                             "KIND FILE",
                             "Start a surface, unlit, fixed-function or image-effect shader",
                             TAKES(FORMAT) | TAKES(HELP),
                             .takes_many_inputs = true,
                             .run = run,
                             .kinds = "surface|unlit|fixed-function|image-effect"};
