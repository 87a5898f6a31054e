// penumbra manual: prints the manual page or a completion script, from the tables of commands and options.
#include "cli.h"

#include <stdio.h>
#include <string.h>

static void print_roff(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    for (; *text; text++)
        printf(*text == '-' ? "\\-" : *text == '\\' ? "\\e" : *text == '\'' ? "\\(aq" : "%c", *text);
    fputs(after, stdout);
}

static void print_command_section(const Command *command) {
    printf(".SS penumbra %s", command->name);
    print_roff(" ", command->synopsis, "\n");
    print_roff("\\&", command->summary, ".\n");
    for (int option = 0; option < OPTION_COUNT; option++) {
        if (!takes_option(command, option) || option == OPTION_HELP) continue;
        print_roff(".TP\n\\fB", option_table[option].names, "\\fR");
        if (option_table[option].value) print_roff(" \\fI", option_table[option].value, "\\fR");
        print_roff("\n\\&", option_table[option].help, "\n");
    }
}

static void print_manual_page(void) {
    printf(".TH PENUMBRA 1 \"\" \"Penumbra %s\" \"User Commands\"\n"
           ".SH NAME\npenumbra \\- check, compile and draw Unity's ShaderLab shaders\n"
           ".SH SYNOPSIS\n.B penumbra\n.I COMMAND\n.RI [ options ]\n.br\n.B penumbra \\-\\-version\n"
           ".SH DESCRIPTION\n"
           "Penumbra takes unmodified shaders, materials and scenes, and draws what Unity's built-in pipeline would.\n"
           "It needs no editor, licence or GPU.\n.PP\n"
           "Every command takes \\fB\\-\\-help\\fR. An option's value follows a space or \\fB=\\fR.\n"
           "After \\fB\\-\\-\\fR, every word is an input.\n"
           ".SH COMMANDS\n",
           pn_version());
    for (size_t i = 0; command_table[i]; i++)
        print_command_section(command_table[i]);
    fputs(".SH EXIT STATUS\n" EXIT_STATUSES "\n"
          ".SH FILES\n.TP\n.I $XDG_CACHE_HOME/penumbra\n"
          "Compiled code and indexes of projects, by default under \\fI\\(ti/.cache\\fR. It is safe to delete.\n"
          ".SH SEE ALSO\nThe whole manual is in \\fIshare/doc/penumbra\\fR, under the prefix that holds this page.\n",
          stdout);
}

static pn_status run(Arguments *arguments) {
    static const struct {
        const char *word;
        void (*print)(void);
    } kinds[] = {{"man", print_manual_page},
                 {"bash", print_bash_completion},
                 {"zsh", print_zsh_completion},
                 {"fish", print_fish_completion}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(arguments->inputs.items[0], kinds[i].word) != 0) continue;
        kinds[i].print();
        return PN_OK;
    }
    usage_error(arguments, "the kinds are man, bash, zsh and fish, not '%s'", arguments->inputs.items[0]);
    return PN_BAD_ARGUMENT;
}

const Command manual_command = {
    "manual",    "KIND",     "Print the manual page (man), or completion for bash, zsh or fish",
    TAKES(HELP), .run = run, .kinds = "man|bash|zsh|fish"};
