// Opens the library as the common options say, and prints what it reports.
#include "cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 1024 };

void end_for_lack_of_memory(void) {
    fflush(stdout);
    fputs("penumbra: error: memory ran out [out-of-memory]\n", stderr);
    _Exit(PN_MACHINE_FAILURE);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) end_for_lack_of_memory();
    return memory;
}

bool wants_json(Arguments *arguments) {
    return !arguments->is_wrong && option_choice(arguments, OPTION_FORMAT, (const char *[]){"text", "json", NULL}, 0);
}

void print_diagnostic(const pn_diagnostic *diagnostic, void *user_data) {
    (void)user_data;
    fputs(diagnostic->text, stderr);
}

json_t *diagnostic_json(const pn_diagnostic *diagnostic) {
    static const char *const severities[] = {"warning", "unsupported", "error"};
    json_t *keywords = json_array();
    for (size_t i = 0; i < diagnostic->keyword_count; i++)
        json_array_append_new(keywords, json_text(diagnostic->keywords[i]));
    return json_pack("{so so si si ss ss so so}", "shader", json_text(diagnostic->input), "file",
                     json_text(diagnostic->file), "line", (int)diagnostic->line, "column", (int)diagnostic->column,
                     "severity", severities[diagnostic->severity], "code", diagnostic->code, "message",
                     json_text(diagnostic->message), "keywords", keywords);
}

void print_diagnostic_as_json(const pn_diagnostic *diagnostic, void *user_data) {
    (void)user_data;
    print_json(diagnostic_json(diagnostic));
}

pn_status report_unsupported(Arguments *arguments, const char *message) {
    if (wants_json(arguments))
        print_diagnostic_as_json(&(pn_diagnostic){PN_SEVERITY_UNSUPPORTED, "unsupported", message}, NULL);
    else
        fprintf(stderr, "penumbra: unsupported: %s [unsupported]\n", message);
    return PN_BAD_INPUT;
}

static pn_package *read_packages(const Arguments *arguments) {
    const Words *words = &arguments->options[OPTION_PACKAGE];
    pn_package *packages = allocate(words->count, sizeof *packages);
    for (size_t i = 0; i < words->count; i++)
        packages[i] = (pn_package){words->items[i], assigned_value(words->items[i])};
    return packages;
}

static void read_device(Arguments *arguments, pn_context_desc *desc) {
    static const char prefix[] = "vulkan:";
    const char *text = option_text(arguments, OPTION_DEVICE);
    if (text && !strncmp(text, prefix, strlen(prefix))) desc->vulkan_device = text + strlen(prefix);
    desc->device = desc->vulkan_device ? PN_DEVICE_VULKAN
                                       : option_choice(arguments, OPTION_DEVICE,
                                                       (const char *[]){"cpu", "vulkan", NULL}, PN_DEVICE_CPU);
}

pn_status open_context(Arguments *arguments, pn_diagnostic_callback *callback, void *user_data, pn_context **context) {
    if (!callback) callback = wants_json(arguments) ? print_diagnostic_as_json : print_diagnostic;
    pn_package *packages = read_packages(arguments);
    pn_context_desc desc = {
        .on_diagnostic = callback,
        .user_data = user_data,
        .threads = option_count(arguments, OPTION_THREADS, MOST_THREADS, 0),
        .include_folders = (const char *const *)arguments->options[OPTION_INCLUDE].items,
        .include_folder_count = arguments->options[OPTION_INCLUDE].count,
        .packages = packages,
        .package_count = arguments->options[OPTION_PACKAGE].count,
        .unity_includes = option_text(arguments, OPTION_UNITY_INCLUDES),
        .allowed_folders = (const char *const *)arguments->options[OPTION_ALLOW].items,
        .allowed_folder_count = arguments->options[OPTION_ALLOW].count,
    };
    read_device(arguments, &desc);
    *context = NULL;
    pn_status status = arguments->is_wrong ? PN_BAD_ARGUMENT : pn_context_create(&desc, context);
    free(packages);
    return status;
}
