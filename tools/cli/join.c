// penumbra join: makes one result of those that shards gave on several machines.
#include "cli.h"

#include <stdio.h>

static pn_status join_logs(Arguments *arguments) {
    json_t *log = sarif_create(), *seen = json_object();
    pn_status status = PN_OK;
    for (size_t i = 0; i < arguments->inputs.count; i++) {
        json_error_t error;
        json_t *part = json_load_file(arguments->inputs.items[i], 0, &error);
        if (!part || !sarif_merge(log, part, seen)) {
            const char *cause = part ? "it is not one of Penumbra's SARIF logs" : error.text;
            print_plain(stderr, "penumbra: error: cannot join '", arguments->inputs.items[i], "': ");
            print_plain(stderr, "", cause, " [cannot-join]\n");
            status = PN_BAD_INPUT;
        }
        json_decref(part);
    }
    if (status == PN_OK) print_json(json_incref(log));
    json_decref(log);
    json_decref(seen);
    return status;
}

static pn_status run(Arguments *arguments) {
    const char *first = arguments->inputs.items[0];
    if (arguments->inputs.count > 1 || has_extension(first, ".sarif")) return join_logs(arguments);
    pn_context *context;
    pn_status status = open_context(arguments, NULL, NULL, &context);
    if (status == PN_OK) status = pn_join(context, first);
    if (status == PN_OK) print_report_place(first, (pn_shard){0});
    pn_context_destroy(context);
    return status;
}

const Command join_command = {
    "join",      "FOLDER | LOG.sarif...",   "Join the galleries, test reports or SARIF logs of shards",
    TAKES(HELP), .takes_many_inputs = true, .run = run};
