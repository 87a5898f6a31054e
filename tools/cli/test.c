// penumbra test: compares pictures with stored ones, or stores them.
#include "cli.h"

#include <penumbra/test.h>
#include <stdio.h>

typedef struct Report {
    Arguments *arguments;
    Messages messages;
    size_t count, passed, stored;
} Report;

// Several threads are here at once. The options have been checked, so reading them changes nothing.
static pn_status prepare(pn_scene *scene, void *user_data) {
    Arguments *arguments = ((const Report *)user_data)->arguments;
    pn_status status = apply_values(arguments, scene);
    pn_settings settings;
    pn_scene_get_settings(scene, &settings);
    read_settings(arguments, &settings);
    return status == PN_OK ? pn_scene_set_settings(scene, &settings) : status;
}

static json_t *result_json(const pn_test_result *result) {
    return json_pack("{so so so ss sI sI si}", "test", json_text(result->name), "input", json_text(result->input),
                     "reference", json_text(result->reference), "verdict", pn_verdict_name(result->verdict),
                     "compared_pixels", (json_int_t)result->compared_pixels, "differing_pixels",
                     (json_int_t)result->differing_pixels, "largest_difference", (int)result->largest_difference);
}

static void take_result(const pn_test_result *result, void *user_data) {
    Report *report = user_data;
    report->count++;
    report->passed += result->verdict == PN_VERDICT_PASSED;
    report->stored += result->verdict == PN_VERDICT_STORED;
    tally_clear_bar(&report->messages.tally);
    if (report->messages.format == FORMAT_JSON)
        print_json(result_json(result));
    else if (result->verdict == PN_VERDICT_STORED)
        print_plain(stderr, "Stored ", result->reference, "\n");
    else if (result->verdict == PN_VERDICT_ERROR && report->messages.format == FORMAT_TEXT)
        print_plain(stderr, "Could not test ", result->name, "\n"); // its fault may have been told for another
    tally_show_bar(&report->messages.tally, result->number, result->count);
}

static void print_summary(const Report *report, const pn_test_desc *desc) {
    size_t failed = report->count - report->passed - report->stored;
    print_count(report->count, "test", "s", ": ");
    fprintf(stderr, "%zu passed, %zu failed", report->passed, failed);
    if (desc->update) fprintf(stderr, ", %zu stored", report->stored);
    fputs(failed && !desc->report ? "; --report FOLDER shows the pictures\n" : "\n", stderr);
    if (desc->report) print_report_place(desc->report, desc->shard);
}

static pn_status run(Arguments *arguments) {
    Report report = {arguments, messages_create(arguments)};
    report.messages.tally.noun = "tests";
    uint32_t tolerance = option_whole(arguments, OPTION_TOLERANCE, 0, UINT8_MAX, 0);
    double max_differing = option_number(arguments, OPTION_MAX_DIFFERING, 0, 100, 0);
    pn_test_desc desc = {.update = option_text(arguments, OPTION_UPDATE),
                         .with_shaders = option_text(arguments, OPTION_SHADERS),
                         .references = option_text(arguments, OPTION_REFERENCES),
                         .report = option_text(arguments, OPTION_REPORT),
                         .junit = option_text(arguments, OPTION_JUNIT),
                         .load = read_load_options(arguments),
                         .matrix = (const char *const *)arguments->options[OPTION_MATRIX].items,
                         .matrix_count = arguments->options[OPTION_MATRIX].count,
                         .frames = option_count(arguments, OPTION_FRAMES, MOST_FRAMES, 0),
                         .tolerance = option_text(arguments, OPTION_TOLERANCE) ? &tolerance : NULL,
                         .max_differing = option_text(arguments, OPTION_MAX_DIFFERING) ? &max_differing : NULL,
                         .shard = read_shard(arguments),
                         .prepare = prepare,
                         .on_result = take_result,
                         .user_data = &report};
    check_scene_options(arguments);
    pn_context *context;
    pn_status status = open_context(arguments, messages_take, &report.messages, &context);
    if (status == PN_OK) status = pn_test(context, arguments->inputs.items[0], &desc);
    tally_clear_bar(&report.messages.tally);
    if (report.messages.format != FORMAT_JSON && (report.count || status == PN_OK) && status != PN_MACHINE_FAILURE)
        print_summary(&report, &desc);
    messages_finish(&report.messages, arguments);
    pn_context_destroy(context);
    return status;
}

const Command test_command = {"test", "PATH", "Compare the pictures of scenes and materials with stored ones",
                              SCENE_OPTIONS | TAKES(UPDATE) | TAKES(REFERENCES) | TAKES(TOLERANCE) |
                                  TAKES(MAX_DIFFERING) | TAKES(MATRIX) | TAKES(REPORT) | TAKES(JUNIT) | TAKES(SHADERS) |
                                  TAKES(SHARD),
                              .run = run};
