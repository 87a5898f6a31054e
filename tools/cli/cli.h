// The command line: a table of commands, a table of options, and what the commands share.
// To add a command, write its file and give it a line in commands.def.
#pragma once

#include <jansson.h>
#include <penumbra/pipeline.h>
#include <penumbra/shard.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum OptionId {
#define OPTION(id, names, value, help) OPTION_##id,
#include "options.def"
#undef OPTION
    OPTION_COUNT
} OptionId;

typedef struct Option {
    const char *names, *value, *help;
} Option;

extern const Option option_table[OPTION_COUNT];

// Sets of options.
#define TAKES(id) (UINT64_C(1) << OPTION_##id)
#define COMPILER_OPTIONS                                                                                       \
    (TAKES(INCLUDE) | TAKES(PACKAGE) | TAKES(UNITY_INCLUDES) | TAKES(ALLOW) | TAKES(THREADS) | TAKES(FORMAT) | \
     TAKES(HELP))
#define SCENE_OPTIONS                                                                                                 \
    (COMPILER_OPTIONS | TAKES(SIZE) | TAKES(MESH) | TAKES(SET) | TAKES(GLOBAL) | TAKES(KEYWORD) | TAKES(TIME) |       \
     TAKES(FRAMES) | TAKES(FPS) | TAKES(COLOR_SPACE) | TAKES(PATH) | TAKES(HDR) | TAKES(BACKGROUND) | TAKES(DEVICE) | \
     TAKES(PRESET) | TAKES(RUN_SCRIPTS) | TAKES(CAMERA) | TAKES(MSAA) | TAKES(NO_CULLING) | TAKES(NO_BATCHING))
#define OUTPUT_OPTIONS (TAKES(OUTPUT) | TAKES(ALPHA) | TAKES(WEBP_QUALITY) | TAKES(SHARD))

#define EXIT_STATUSES "0 fine, 1 the input has errors, 2 wrong usage, 3 the machine failed."

enum { MOST_FRAMES = 1000000 };

// They point into argv.
typedef struct Words {
    char **items;
    size_t count;
} Words;

typedef struct Command Command;

typedef struct Arguments {
    const Command *command;
    Words inputs;
    Words options[OPTION_COUNT]; // each one's values, in order; a switch has its own name
    bool is_wrong;               // a mistake has been printed
} Arguments;

struct Command {
    const char *name, *synopsis, *summary;
    uint64_t options;
    bool takes_many_inputs; // otherwise exactly one
    pn_status (*run)(Arguments *arguments);
    bool takes_no_input;
    const char *kinds; // as "a|b", where the first input is such a word and not a file
};

#define COMMAND(name) extern const Command name##_command;
#define DRAWING_COMMAND COMMAND
#include "commands.def"
#undef DRAWING_COMMAND
#undef COMMAND

// It ends in NULL.
extern const Command *const command_table[];

static inline pn_status worse(pn_status a, pn_status b) {
    return a > b ? a : b;
}

// arguments.c

Arguments arguments_parse(const Command *command, int count, char **words);
void arguments_free(Arguments *arguments);
bool takes_option(const Command *command, int option);
void print_command_help(const Command *command);
// Prints a mistake in the use of the command, and sets `is_wrong`.
void usage_error(Arguments *arguments, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Says that the option's value is not the `expected` kind.
void option_error(Arguments *arguments, OptionId option, const char *value, const char *expected);

// An option that takes NAME=VALUE has the names as its values. This gives the VALUE of one.
const char *assigned_value(const char *name);

// These give the option's last value, or else NULL or `fallback`.
const char *option_text(const Arguments *arguments, OptionId option);
double option_number(Arguments *arguments, OptionId option, double least, double most, double fallback);
uint32_t option_whole(Arguments *arguments, OptionId option, uint32_t least, uint32_t most, uint32_t fallback);
uint32_t option_count(Arguments *arguments, OptionId option, uint32_t most, uint32_t fallback);
// The index among `names`, which ends in NULL.
int option_choice(Arguments *arguments, OptionId option, const char *const *names, int fallback);
// In the order of its enum, and ending in NULL.
extern const char *const color_space_names[];

// context.c

// With the `out-of-memory` message and status 3, whatever other threads are doing.
_Noreturn void end_for_lack_of_memory(void);
// Zeroed. Ends the program if there is no memory.
void *allocate(size_t count, size_t size);
// Whether --format says json.
bool wants_json(Arguments *arguments);
// As --format json shows it.
json_t *diagnostic_json(const pn_diagnostic *diagnostic);
// To standard error, and as a line of JSON to standard output.
pn_diagnostic_callback print_diagnostic, print_diagnostic_as_json;
// For an option or a command of Penumbra's interface that it cannot carry out.
pn_status report_unsupported(Arguments *arguments, const char *message);
// From the common options. Without a callback of its own, diagnostics are printed as --format says.
pn_status open_context(Arguments *arguments, pn_diagnostic_callback *callback, void *user_data, pn_context **context);

// print.c

// With '?' for what could be taken for a command, and a space for a tab. Returns how many characters it printed.
int print_plain_part(FILE *out, const char *text, size_t size);
// The same, between two texts of our own.
void print_plain(FILE *out, const char *before, const char *text, const char *after);
// Each byte that is not UTF-8 becomes '?', and NULL becomes null.
json_t *json_text(const char *text);
// As one line of standard output. These free `value`.
void print_json(json_t *value);
void print_json_to_digits(json_t *value, int digits);

// completion.c

void print_bash_completion(void);
void print_zsh_completion(void);
void print_fish_completion(void);

// tally.c

typedef struct Tally {
    json_t *seen; // a set of the faults so far; its holder frees it
    size_t errors, warnings;
    bool shows_bar;
    const char *noun; // of what the bar counts
} Tally;

// The set is an object. False if it has the value, which is freed.
bool set_add(json_t *set, json_t *value);
Tally tally_create(void);
void tally_show_bar(const Tally *tally, size_t done, size_t count);
void tally_clear_bar(const Tally *tally);
// False for a fault that it has counted before: one in a shared file comes once for each that uses the file.
bool tally_add(Tally *tally, const pn_diagnostic *diagnostic);
// These two write to standard error.
void tally_print(const Tally *tally, size_t file_count, size_t faulty_files, const char *after);
void print_count(size_t count, const char *noun, const char *plural_ending, const char *after);

// debug_text.c

struct pn_capture;
// From the JSON of pn_capture_pixel, whose events may each have a "trace".
void print_history(struct pn_capture *capture, const json_t *history, bool shows_vertices);

// sarif.c

// A log of no results, in SARIF 2.1.0.
json_t *sarif_create(void);
void sarif_add(json_t *log, const pn_diagnostic *diagnostic);
// Adds the results of `part` that are not in the set `seen`. False if it is no such log.
bool sarif_merge(json_t *log, json_t *part, json_t *seen);

// messages.c

typedef enum Format { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF, FORMAT_GITHUB } Format;

typedef struct Messages {
    Format format;
    json_t *sarif;
    Tally tally;
} Messages;

Messages messages_create(Arguments *arguments);
// Its `user_data` is the Messages.
pn_diagnostic_callback messages_take;
// Prints what had to wait, and frees them.
void messages_finish(Messages *messages, const Arguments *arguments);

// shard.c

// Without --shard, the only one.
pn_shard read_shard(Arguments *arguments);
// Says where the pages of a gallery or of tests are.
void print_report_place(const char *folder, pn_shard shard);

// scene.c

typedef struct OpenScene {
    pn_context *context;
    pn_scene *scene; // NULL where there is nothing to draw
    pn_settings settings;
    pn_status status;
} OpenScene;

// In the order of its enum, and ending in NULL.
extern const char *const path_names[];

pn_load_desc read_load_options(Arguments *arguments);
// Changes those that an option gives.
void read_settings(Arguments *arguments, pn_settings *settings);
// Tells of wrong usage in them before anything is loaded.
void check_scene_options(Arguments *arguments);
// --set, on one material or for NULL on the scene's; and --global with --keyword.
pn_status apply_properties(Arguments *arguments, pn_scene *scene, pn_material *material);
pn_status apply_globals(Arguments *arguments, pn_scene *scene);
// Those, and the options that pick the camera and the quality. Get the settings afterwards.
pn_status apply_values(Arguments *arguments, pn_scene *scene);
// Loads the input and applies the scene options. Destroy the context afterwards.
OpenScene open_scene(Arguments *arguments, pn_diagnostic_callback *callback);
// Draws the frame that many after the first; false if there is no picture.
bool draw_frame(OpenScene *open, uint32_t number, pn_frame *frame);

// frames.c

typedef struct Output {
    const char *path, *after_number; // the second follows the path's `%d` or `%04d`, and is NULL without one
    int prefix_length, digits;
    uint32_t frame_count, quality;
    pn_shard shard;
    bool is_animation, keeps_alpha, turns;
} Output;

// In any letter case, and with its dot.
bool has_extension(const char *path, const char *extension);
pn_status read_output(Arguments *arguments, Output *output);
// Draws and writes the frames, if there is a scene, and destroys the context.
pn_status write_output(OpenScene *open, const Output *output);
