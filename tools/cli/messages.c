// Prints the diagnostics of a command that works through many files, in the format that --format names.
#include "cli.h"

#include <penumbra/tooling/host.h>
#include <stdio.h>
#include <string.h>

Messages messages_create(Arguments *arguments) {
    static const char *const formats[] = {"text", "json", "sarif", "github", NULL};
    return (Messages){option_choice(arguments, OPTION_FORMAT, formats, FORMAT_TEXT), sarif_create(), tally_create()};
}

// The runner reads a command from one line, and parts its properties at colons and commas.
static void print_for_github(const char *text, bool is_property) {
    for (size_t at = 0, size = strlen(text); at < size;) {
        pn_character character = pn_character_at(text, size, at);
        if (strchr(is_property ? "%\r\n:," : "%\r\n", text[at]))
            printf("%%%02X", character.code);
        else if (character.is_printable)
            fwrite(text + at, 1, character.length, stdout);
        else
            putchar('?');
        at += character.length;
    }
}

// A workflow command, which GitHub Actions shows beside the line.
static void print_annotation(const pn_diagnostic *diagnostic) {
    printf("::%s ", diagnostic->severity == PN_SEVERITY_WARNING ? "warning" : "error");
    if (diagnostic->file) {
        fputs("file=", stdout);
        print_for_github(diagnostic->file, true);
        if (diagnostic->line) printf(",line=%u,col=%u", diagnostic->line, diagnostic->column);
        putchar(',');
    }
    printf("title=%s::", diagnostic->code);
    print_for_github(diagnostic->text, false);
    putchar('\n');
}

void messages_take(const pn_diagnostic *diagnostic, void *user_data) {
    Messages *messages = user_data;
    tally_clear_bar(&messages->tally);
    if (messages->format != FORMAT_JSON && !tally_add(&messages->tally, diagnostic)) return;
    switch (messages->format) {
    case FORMAT_TEXT: print_diagnostic(diagnostic, NULL); break;
    case FORMAT_JSON: print_diagnostic_as_json(diagnostic, NULL); break;
    case FORMAT_SARIF: sarif_add(messages->sarif, diagnostic); break;
    case FORMAT_GITHUB: print_annotation(diagnostic); break;
    }
}

void messages_finish(Messages *messages, const Arguments *arguments) {
    if (messages->format == FORMAT_SARIF && !arguments->is_wrong) print_json(json_incref(messages->sarif));
    json_decref(messages->sarif);
    json_decref(messages->tally.seen);
}
