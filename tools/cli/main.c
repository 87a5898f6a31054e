// Finds the command, and runs it. Its status is the program's.
#include "cli.h"

#include <errno.h>
#include <penumbra/tooling/host.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Command *const command_table[] = {
#define COMMAND(name) &name##_command,
#ifdef PENUMBRA_WITHOUT_DRAWING
#define DRAWING_COMMAND(name) &(const Command){#name, "", "(Not in this build, which does not draw)"},
#else
#define DRAWING_COMMAND COMMAND
#endif
#include "commands.def"
#undef DRAWING_COMMAND
#undef COMMAND
    NULL,
};

static void print_help(FILE *out) {
    fputs("Penumbra checks, compiles and draws Unity's ShaderLab shaders.\n\n"
          "Usage: penumbra COMMAND [options]\n\nCommands:\n",
          out);
    for (size_t i = 0; command_table[i]; i++)
        fprintf(out, "  %-9s %s\n", command_table[i]->name, command_table[i]->summary);
    fputs("\n'penumbra COMMAND --help' lists a command's options, and 'penumbra --version' gives the version.\n"
          "Exit status: " EXIT_STATUSES "\n",
          out);
}

static pn_status run_command(const Command *command, int count, char **words) {
    if (!command->run) {
        fprintf(
            stderr,
            "penumbra: error: this build does not draw, so it lacks '%s'; the Linux build has it, and runs under WSL\n",
            command->name);
        return PN_MACHINE_FAILURE;
    }
    Arguments arguments = arguments_parse(command, count, words);
    pn_status status = PN_OK;
    if (arguments.options[OPTION_HELP].count)
        print_command_help(command);
    else if (!arguments.is_wrong)
        status = command->run(&arguments);
    if (arguments.is_wrong) {
        fprintf(stderr, "Usage: penumbra %s %s [options]; --help lists them\n", command->name, command->synopsis);
        status = PN_BAD_ARGUMENT;
    }
    arguments_free(&arguments);
    return status;
}

static pn_status run(int count, char **words) {
    const char *first = count ? words[0] : "";
    bool asks_for_help = !strcmp(first, "help") || !strcmp(first, "--help") || !strcmp(first, "-h");
    for (size_t i = 0; command_table[i]; i++) {
        if (!strcmp(first, command_table[i]->name)) return run_command(command_table[i], count - 1, words + 1);
        if (asks_for_help && count > 1 && !strcmp(words[1], command_table[i]->name))
            return run_command(command_table[i], 1, (char *[]){"--help"});
    }
    if (!strcmp(first, "--version")) {
        printf("penumbra %s\n", pn_version());
        return PN_OK;
    }
    if (count && !asks_for_help) fprintf(stderr, "penumbra: unknown command '%s'\n\n", first);
    print_help(asks_for_help ? stdout : stderr);
    return asks_for_help ? PN_OK : PN_BAD_ARGUMENT;
}

// So that no line of JSON lacks a part in silence.
static void *allocate_for_json(size_t size) {
    return allocate(size, 1);
}

// LLVM and the other C++ libraries abort when memory runs out, and offer C no handler. No output is then half written.
static void end_if_out_of_memory(int signal_number) {
    (void)signal_number;
    // NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c): C allows any call in a handler that abort() has run
    if (errno == ENOMEM) end_for_lack_of_memory();
}

int main(int count, char **words) {
    pn_start_program(&count, &words);
    signal(SIGABRT, end_if_out_of_memory);
    json_set_alloc_funcs(allocate_for_json, free);
    pn_status status = run(count - 1, words + 1);
    // Once an earlier write has failed, its cause is no longer known.
    const char *cause = fflush(stdout) ? strerror(errno) : ferror(stdout) ? "a part of it is lost" : NULL;
    if (!cause) return (int)status;
    fprintf(stderr, "penumbra: cannot write to standard output: %s\n", cause);
    return PN_MACHINE_FAILURE;
}
