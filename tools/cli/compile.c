// penumbra compile: exports a shader, and lists the files that it wrote.
#include "cli.h"

#include <penumbra/compile.h>
#include <stdio.h>

static void print_path(const pn_exported_file *file, void *user_data) {
    (void)user_data;
    puts(file->path);
}

static pn_status run(Arguments *arguments) {
    static const char *const targets[] = {"spirv", "glsl", "essl", "msl", "hlsl", "shaderlab", NULL};
    pn_compile_desc desc = {
        .target = option_choice(arguments, OPTION_TARGET, targets, PN_TARGET_SPIRV),
        .keywords = (const char *const *)arguments->options[OPTION_KEYWORD].items,
        .keyword_count = arguments->options[OPTION_KEYWORD].count,
        .color_space = option_choice(arguments, OPTION_COLOR_SPACE, color_space_names, PN_COLOR_SPACE_GAMMA),
        .folder = option_text(arguments, OPTION_OUTPUT),
        .on_file = wants_json(arguments) ? NULL : print_path, // then standard output is for diagnostics
    };
    if (!desc.folder) usage_error(arguments, "no output is given; add -o FOLDER");
    pn_context *context;
    pn_status status = open_context(arguments, NULL, NULL, &context);
    if (status == PN_OK) status = pn_compile(context, arguments->inputs.items[0], &desc);
    pn_context_destroy(context);
    return status;
}

const Command compile_command = {
    "compile", "SHADER --target TARGET -o DIR", "Export a shader to SPIR-V, GLSL, GLSL ES, Metal or HLSL",
    COMPILER_OPTIONS | TAKES(OUTPUT) | TAKES(TARGET) | TAKES(KEYWORD) | TAKES(COLOR_SPACE), .run = run};
