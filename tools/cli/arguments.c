// Sorts a command's words into inputs and options, and reads the options' values.
#include "cli.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_COMPLAINT = 8192 };

const Option option_table[] = {
#define OPTION(id, names, value, help) {names, value, help},
#include "options.def"
#undef OPTION
};

const char *const color_space_names[] = {"gamma", "linear", NULL};

_Static_assert(OPTION_COUNT <= 64, "a set of options is 64 bits");

static const char *last_name(OptionId option) {
    const char *space = strrchr(option_table[option].names, ' ');
    return space ? space + 1 : option_table[option].names;
}

bool takes_option(const Command *command, int option) {
    return command->options >> option & 1;
}

void usage_error(Arguments *arguments, const char *format, ...) {
    char message[LONGEST_COMPLAINT];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    // The shell's * may have made a stranger's names into words.
    fprintf(stderr, "penumbra %s: ", arguments->command->name);
    print_plain(stderr, "", message, "\n");
    arguments->is_wrong = true;
}

void option_error(Arguments *arguments, OptionId option, const char *value, const char *expected) {
    usage_error(arguments, "%s takes %s, not '%s'", last_name(option), expected, value);
}

// Sets `*attached` to the value in `--name=value` or `-Ivalue`.
static bool names_option(char *word, OptionId option, char **attached) {
    const char *name = word[1] == '-' ? last_name(option) : option_table[option].names;
    size_t length = strcspn(name, ",");
    if (strncmp(word, name, length) != 0 || (word[1] == '-' && word[length] && word[length] != '=')) return false;
    *attached = !word[length] ? NULL : word + length + (word[1] == '-');
    return true;
}

static void add_value(Arguments *arguments, OptionId option, char *value) {
    const char *form = option_table[option].value;
    if (form && strchr(form, '=')) {
        char *equals = strchr(value, '=');
        if (!equals || equals == value || !equals[1]) {
            option_error(arguments, option, value, form);
            return;
        }
        *equals = 0;
    }
    Words *values = &arguments->options[option];
    values->items[values->count++] = value;
}

// Returns how many words it took.
static int parse_option(Arguments *arguments, int count, char **words) {
    for (OptionId option = 0; option < OPTION_COUNT; option++) {
        char *value;
        if (!takes_option(arguments->command, option) || !names_option(words[0], option, &value)) continue;
        bool takes_next = option_table[option].value && !value && count > 1;
        if (takes_next) value = words[1];
        if (!option_table[option].value == !value)
            add_value(arguments, option, value ? value : words[0]);
        else if (value)
            usage_error(arguments, "%s takes no value", last_name(option));
        else
            usage_error(arguments, "%s needs a value: %s", words[0], option_table[option].value);
        return 1 + takes_next;
    }
    usage_error(arguments, "unknown option '%s'", words[0]);
    return count;
}

static void check_inputs(Arguments *arguments) {
    const Words *inputs = &arguments->inputs;
    if (arguments->command->takes_no_input) {
        if (inputs->count) usage_error(arguments, "it takes no input, but '%s' is one", inputs->items[0]);
    } else if (!inputs->count) {
        usage_error(arguments, "no input is given");
    } else if (inputs->count > 1 && !arguments->command->takes_many_inputs) {
        usage_error(arguments, "there is one input, but '%s' is a second", inputs->items[1]);
    }
}

// One block holds all lists, each with room for every word.
Arguments arguments_parse(const Command *command, int count, char **words) {
    Arguments arguments = {command, {allocate((size_t)count * (OPTION_COUNT + 1) + 1, sizeof *words)}};
    for (size_t option = 0; option < OPTION_COUNT; option++)
        arguments.options[option].items = arguments.inputs.items + (option + 1) * count;
    bool options_have_ended = false;
    for (int i = 0; i < count;) {
        if (options_have_ended || words[i][0] != '-' || !words[i][1]) {
            arguments.inputs.items[arguments.inputs.count++] = words[i++];
        } else if (strcmp(words[i], "--") == 0) {
            options_have_ended = true;
            i++;
        } else {
            i += parse_option(&arguments, count - i, words + i);
        }
    }
    if (!arguments.is_wrong && !arguments.options[OPTION_HELP].count && !arguments.options[OPTION_LIST].count)
        check_inputs(&arguments);
    return arguments;
}

void arguments_free(Arguments *arguments) {
    free(arguments->inputs.items);
}

void print_command_help(const Command *command) {
    enum { HELP_COLUMN = 30 };
    printf("Usage: penumbra %s %s [options]\n\n%s.\n\nOptions:\n", command->name, command->synopsis, command->summary);
    for (int option = 0; option < OPTION_COUNT; option++) {
        if (!takes_option(command, option)) continue;
        int width =
            printf("  %s %s", option_table[option].names, option_table[option].value ? option_table[option].value : "");
        printf("%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option_table[option].help);
    }
}

const char *option_text(const Arguments *arguments, OptionId option) {
    const Words *values = &arguments->options[option];
    return values->count ? values->items[values->count - 1] : NULL;
}

static double read_number(Arguments *arguments, OptionId option, double least, double most, bool is_whole,
                          double fallback) {
    const char *text = option_text(arguments, option);
    if (!text) return fallback;
    char *end, expected[80];
    double number = strtod(text, &end);
    if (end != text && !*end && number >= least && number <= most && (!is_whole || number == floor(number)))
        return number;
    snprintf(expected, sizeof expected, "a %snumber from %.10g to %.10g", is_whole ? "whole " : "", least, most);
    option_error(arguments, option, text, expected);
    return fallback;
}

double option_number(Arguments *arguments, OptionId option, double least, double most, double fallback) {
    return read_number(arguments, option, least, most, false, fallback);
}

uint32_t option_whole(Arguments *arguments, OptionId option, uint32_t least, uint32_t most, uint32_t fallback) {
    return (uint32_t)read_number(arguments, option, least, most, true, fallback);
}

uint32_t option_count(Arguments *arguments, OptionId option, uint32_t most, uint32_t fallback) {
    return option_whole(arguments, option, 1, most, fallback);
}

int option_choice(Arguments *arguments, OptionId option, const char *const *names, int fallback) {
    const char *text = option_text(arguments, option);
    if (!text) return fallback;
    char expected[200] = "";
    for (int i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0) return i;
        size_t length = strlen(expected);
        snprintf(expected + length, sizeof expected - length, "%s%s", !i ? "" : names[i + 1] ? ", " : " or ", names[i]);
    }
    option_error(arguments, option, text, expected);
    return fallback;
}

const char *assigned_value(const char *name) {
    return name + strlen(name) + 1;
}
