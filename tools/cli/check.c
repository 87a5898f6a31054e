// penumbra check: compiles files and folders, and prints what is wrong.
#include "cli.h"

#include <penumbra/check.h>

typedef struct Report {
    Messages messages;
    pn_check_progress progress;
} Report;

static void show_progress(const pn_check_progress *progress, void *user_data) {
    Report *report = user_data;
    report->progress = *progress;
    tally_show_bar(&report->messages.tally, progress->files_done, progress->file_count);
}

static void print_summary(const Report *report) {
    const pn_check_progress *progress = &report->progress;
    tally_print(&report->messages.tally, progress->files_done, progress->faulty_files, " (");
    print_count(progress->variants, "variant", "s", " of ");
    print_count(progress->passes, "pass", "es", ")\n");
}

static pn_status run(Arguments *arguments) {
    Report report = {messages_create(arguments)};
    pn_check_desc desc = {
        option_choice(arguments, OPTION_VARIANTS, (const char *[]){"cover", "default", "all", NULL}, PN_VARIANTS_COVER),
        show_progress, &report, read_shard(arguments)};
    pn_context *context;
    pn_status status = open_context(arguments, messages_take, &report.messages, &context);
    if (status == PN_OK)
        status = pn_check(context, (const char *const *)arguments->inputs.items, arguments->inputs.count, &desc);
    tally_clear_bar(&report.messages.tally);
    if (report.messages.format != FORMAT_JSON && (report.progress.files_done || status == PN_OK))
        print_summary(&report);
    messages_finish(&report.messages, arguments);
    pn_context_destroy(context);
    return status;
}

const Command check_command = {"check",
                               "PATH...",
                               "Compile files or folders and report what is wrong",
                               COMPILER_OPTIONS | TAKES(VARIANTS) | TAKES(SHARD),
                               .takes_many_inputs = true,
                               .run = run};
