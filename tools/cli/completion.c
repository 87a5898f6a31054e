// Completion scripts for three shells. What follows an option is told by its value as the help spells it.
#include "cli.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef enum ValueKind { VALUE_NONE, VALUE_FREE, VALUE_CHOICE, VALUE_FILE, VALUE_FOLDER } ValueKind;

static ValueKind kind_of(const Option *option) {
    const char *value = option->value;
    if (!value) return VALUE_NONE;
    if (!isupper((unsigned char)*value)) return VALUE_CHOICE;
    if (strcmp(value, "DIR") == 0) return VALUE_FOLDER;
    return strstr(value, "PATH") || strstr(value, "FILE") ? VALUE_FILE : VALUE_FREE;
}

// "a|b[:C]" becomes "a b".
static void print_choices(const char *before, const char *choices, const char *after) {
    fputs(before, stdout);
    for (; *choices && *choices != '['; choices++)
        putchar(*choices == '|' ? ' ' : *choices);
    fputs(after, stdout);
}

// For the inside of single quotes. Each of `special` gets a backslash.
static void print_quoted(const char *text, const char *special) {
    for (; *text; text++)
        printf(*text == '\'' ? "'\\''" : strchr(special, *text) ? "\\%c" : "%c", *text);
}

// Steps through "-o, --output". Returns the length of the name at `*names`, and 0 after the last.
static int next_name(const char **names, int length_before) {
    *names += length_before;
    *names += strspn(*names, ", ");
    return (int)strcspn(*names, ",");
}

static void print_names(const Option *option, const char *separator) {
    const char *name = option->names;
    for (int length = 0; (length = next_name(&name, length));)
        printf("%s%.*s", name == option->names ? "" : separator, length, name);
}

static void print_bash_value(const Option *option) {
    ValueKind kind = kind_of(option);
    if (kind == VALUE_NONE) return;
    fputs("    ", stdout);
    print_names(option, " | ");
    if (kind == VALUE_CHOICE)
        print_choices(") words='", option->value, "' ;;\n");
    else
        puts(kind == VALUE_FREE     ? ") words= ;;"
             : kind == VALUE_FOLDER ? ") words= paths=dirnames ;;"
                                    : ") words= paths=default ;;");
}

static void print_bash_command(const Command *command) {
    printf("    %s) names='", command->name);
    for (int option = 0; option < OPTION_COUNT; option++) {
        if (!takes_option(command, option)) continue;
        print_names(&option_table[option], " ");
        putchar(' ');
    }
    if (command->kinds) print_choices("' kinds='", command->kinds, "");
    puts("' ;;");
}

void print_bash_completion(void) {
    fputs("_penumbra() {\n"
          "    local word=$2 before=$3 names='' kinds='' words='' paths=''\n"
          "    # Bash cuts --name=value into three words.\n"
          "    if [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi\n"
          "    case ${COMP_WORDS[1]} in\n",
          stdout);
    for (size_t i = 0; command_table[i]; i++)
        print_bash_command(command_table[i]);
    fputs("    esac\n    case $before in\n", stdout);
    for (int option = 0; option < OPTION_COUNT; option++)
        print_bash_value(&option_table[option]);
    fputs("    *)\n        if ((COMP_CWORD == 1)) || [[ $before == help ]]; then\n            words='", stdout);
    for (size_t i = 0; command_table[i]; i++)
        printf("%s ", command_table[i]->name);
    fputs("--help --version'\n"
          "        elif [[ $word == -* ]]; then\n            words=$names\n"
          "        elif ((COMP_CWORD == 2)) && [[ $kinds ]]; then\n            words=$kinds\n"
          "        else\n            paths=default\n        fi\n        ;;\n    esac\n"
          "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
          "    if [[ $paths ]]; then compopt -o \"$paths\"; fi\n"
          "}\ncomplete -F _penumbra penumbra\n",
          stdout);
}

static void print_zsh_option(const Option *option) {
    ValueKind kind = kind_of(option);
    const char *name = option->names;
    for (int length = 0; (length = next_name(&name, length));) {
        printf(" \\\n        '*%.*s%s[", length, name, kind == VALUE_NONE ? "" : name[1] == '-' ? "=" : "+");
        print_quoted(option->help, "[]:\\");
        putchar(']');
        if (kind != VALUE_NONE) {
            putchar(':');
            print_quoted(option->value, ":");
            fputs(kind == VALUE_FILE ? ":_files" : kind == VALUE_FOLDER ? ":_files -/" : ":", stdout);
        }
        if (kind == VALUE_CHOICE) print_choices("(", option->value, ")");
        putchar('\'');
    }
}

void print_zsh_completion(void) {
    fputs("#compdef penumbra\n\nif ((CURRENT == 2)); then\n    local -a summaries=(\n", stdout);
    for (size_t i = 0; command_table[i]; i++) {
        printf("        '%s:", command_table[i]->name);
        print_quoted(command_table[i]->summary, "");
        puts("'");
    }
    fputs("    )\n    _describe command summaries\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n",
          stdout);
    for (size_t i = 0; command_table[i]; i++) {
        const Command *command = command_table[i];
        printf("%s)\n    _arguments -S", command->name);
        for (int option = 0; option < OPTION_COUNT; option++)
            if (takes_option(command, option)) print_zsh_option(&option_table[option]);
        if (command->kinds) print_choices(" '1:kind:(", command->kinds, ")'");
        puts(command->takes_no_input ? "\n    ;;" : " '*:input:_files'\n    ;;");
    }
    puts("esac");
}

static void print_fish_option(const Command *command, const Option *option) {
    static const char *const values[] = {[VALUE_NONE] = "",
                                         [VALUE_FREE] = " -x",
                                         [VALUE_CHOICE] = " -x",
                                         [VALUE_FILE] = " -r",
                                         [VALUE_FOLDER] = " -x -a '(__fish_complete_directories)'"};
    printf("complete -c penumbra -n '__fish_seen_subcommand_from %s'%s", command->name, values[kind_of(option)]);
    if (kind_of(option) == VALUE_CHOICE) print_choices(" -a '", option->value, "'");
    const char *name = option->names;
    for (int length = 0; (length = next_name(&name, length));) {
        int dashes = (int)strspn(name, "-");
        printf(" -%c %.*s", dashes == 1 ? 's' : 'l', length - dashes, name + dashes);
    }
    fputs(" -d '", stdout);
    print_quoted(option->help, "\\");
    puts("'");
}

void print_fish_completion(void) {
    for (size_t i = 0; command_table[i]; i++) {
        const Command *command = command_table[i];
        printf("complete -c penumbra -n __fish_use_subcommand -f -a %s -d '", command->name);
        print_quoted(command->summary, "\\");
        puts("'");
        if (command->kinds) {
            printf("complete -c penumbra -n 'contains -- %s (commandline -opc)[-1]' -f", command->name);
            print_choices(" -a '", command->kinds, "'\n");
        }
        for (int option = 0; option < OPTION_COUNT; option++)
            if (takes_option(command, option)) print_fish_option(command, &option_table[option]);
    }
}
