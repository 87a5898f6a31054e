// Sorts a command's words into inputs and options, and reads the options' values.
#include "cli.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static bool takes(const Command *command, int option) {
    return command->options >> option & 1;
}

bool lists_option(const Command *command, int option) {
    return takes(command, option) && option_table[option].help;
}

void usage_error(Arguments *arguments, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fprintf(stderr, "penumbra %s: ", arguments->command->name);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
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

// Returns how many words it took.
static int parse_option(Arguments *arguments, int count, char **words) {
    for (OptionId option = 0; option < OPTION_COUNT; option++) {
        char *value;
        if (!takes(arguments->command, option) || !names_option(words[0], option, &value)) continue;
        bool takes_next = option_table[option].value && !value && count > 1;
        if (takes_next) value = words[1];
        Words *values = &arguments->options[option];
        if (!option_table[option].value == !value)
            values->items[values->count++] = value ? value : words[0];
        else if (value)
            usage_error(arguments, "%s takes no value", last_name(option));
        else
            usage_error(arguments, "%s needs a value: %s", words[0], option_table[option].value);
        return 1 + takes_next;
    }
    usage_error(arguments, "unknown option '%s'", words[0]);
    return count;
}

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
    if (arguments.is_wrong || arguments.options[OPTION_HELP].count || arguments.options[OPTION_LIST].count)
        return arguments;
    if (command->takes_no_input) {
        if (arguments.inputs.count)
            usage_error(&arguments, "it takes no input, but '%s' is one", arguments.inputs.items[0]);
        return arguments;
    }
    if (!arguments.inputs.count) usage_error(&arguments, "no input is given");
    if (arguments.inputs.count > 1 && !command->takes_many_inputs)
        usage_error(&arguments, "there is one input, but '%s' is a second", arguments.inputs.items[1]);
    return arguments;
}

Arguments arguments_copy(const Arguments *arguments) {
    Arguments copy = *arguments;
    Words *lists[OPTION_COUNT + 1] = {&copy.inputs};
    for (size_t option = 0; option < OPTION_COUNT; option++)
        lists[option + 1] = &copy.options[option];
    size_t count = 0, bytes = 0;
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; i < lists[list]->count; i++, count++)
            bytes += strlen(lists[list]->items[i]) + 1;
    char **items = allocate(count * sizeof *items + bytes, 1), *text = (char *)(items + count);
    for (size_t list = 0; list < COUNT_OF(lists); items += lists[list++]->count) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            items[i] = text;
            text = stpcpy(text, lists[list]->items[i]) + 1;
        }
        lists[list]->items = items;
    }
    return copy;
}

void arguments_free(Arguments *arguments) {
    free(arguments->inputs.items);
}

void print_command_help(const Command *command) {
    enum { HELP_COLUMN = 30 };
    printf("Usage: penumbra %s %s [options]\n\n%s.\n\nOptions:\n", command->name, command->synopsis, command->summary);
    for (int option = 0; option < OPTION_COUNT; option++) {
        if (!lists_option(command, option)) continue;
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

const char *split_assignment(Arguments *arguments, OptionId option, char *word) {
    char *equals = strchr(word, '=');
    if (!equals || equals == word || !equals[1]) {
        option_error(arguments, option, word, option_table[option].value);
        return "";
    }
    *equals = 0;
    return equals + 1;
}
