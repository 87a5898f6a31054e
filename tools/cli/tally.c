// For commands that work through many files: a progress bar on a terminal, and each fault told once.
#include "cli.h"

#include <penumbra/tooling/host.h>
#include <stdio.h>
#include <stdlib.h>

Tally tally_create(void) {
    return (Tally){json_object(), .shows_bar = pn_is_terminal(PN_STANDARD_ERROR), .noun = "files"};
}

void tally_clear_bar(const Tally *tally) {
    if (tally->shows_bar) fputs("\r\033[K", stderr);
}

void tally_show_bar(const Tally *tally, size_t done, size_t count) {
    static const char full[] = "##############################";
    if (!tally->shows_bar || count < 2) return;
    int width = sizeof full - 1, filled = (int)(width * done / count);
    fprintf(stderr, "\r[%-*.*s] %zu of %zu %s", width, filled, full, done, count, tally->noun);
}

bool set_add(json_t *set, json_t *value) {
    char *key = json_dumps(value, JSON_COMPACT);
    bool is_first = !json_object_get(set, key);
    json_object_set_new(set, key, json_true());
    free(key);
    json_decref(value);
    return is_first;
}

bool tally_add(Tally *tally, const pn_diagnostic *diagnostic) {
    json_t *fault = json_pack("[o i i o]", json_text(diagnostic->file), (int)diagnostic->line, (int)diagnostic->column,
                              json_text(diagnostic->message));
    bool is_first = set_add(tally->seen, fault);
    *(diagnostic->severity == PN_SEVERITY_WARNING ? &tally->warnings : &tally->errors) += is_first;
    return is_first;
}

void print_count(size_t count, const char *noun, const char *plural_ending, const char *after) {
    fprintf(stderr, "%zu %s%s%s", count, noun, count == 1 ? "" : plural_ending, after);
}

void tally_print(const Tally *tally, size_t file_count, size_t faulty_files, const char *after) {
    fprintf(stderr, "%zu of ", file_count - faulty_files);
    print_count(file_count, "file", "s", " clean: ");
    print_count(tally->errors, "error", "s", ", ");
    print_count(tally->warnings, "warning", "s", after);
}
