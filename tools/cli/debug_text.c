// Prints a pixel's history from its JSON: each event, and under a fragment its source lines with their values.
#include "cli.h"

#include <penumbra/tooling/debug.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALUE_COLUMN = 72, MOST_LINE_BYTES = 160, MOST_TURNS = 4, MOST_NUMBERS = 16 };

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static int number_at(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

static bool is_kind(const json_t *object, const char *kind) {
    return strcmp(text_at(object, "kind"), kind) == 0;
}

static void print_member(const char *before, const json_t *object, const char *key) {
    const char *text = text_at(object, key);
    if (text && *text) print_plain(stdout, before, text, "");
}

static void print_numbers(const char *before, const json_t *numbers) {
    size_t count = json_array_size(numbers);
    printf("%s%s", before, count > 1 ? "(" : "");
    for (size_t i = 0; i < count && i < MOST_NUMBERS; i++) {
        const json_t *number = json_array_get(numbers, i);
        if (i) fputs(", ", stdout);
        if (json_is_integer(number))
            printf("%" JSON_INTEGER_FORMAT, json_integer_value(number));
        else if (json_is_real(number))
            printf("%.4g", json_real_value(number));
        else
            fputs(json_is_string(number) ? json_string_value(number) : json_is_true(number) ? "true" : "false", stdout);
    }
    if (count > 1) fputs(count > MOST_NUMBERS ? ", ...)" : ")", stdout);
}

static const json_t *file_of(const json_t *answer, const json_t *place) {
    return json_array_get(json_object_get(answer, "files"), (size_t)number_at(place, "file"));
}

static void print_place(const char *before, const json_t *answer, const json_t *place) {
    if (!place) return;
    print_member(before, file_of(answer, place), "path");
    printf(":%d:%d", number_at(place, "line"), number_at(place, "column"));
}

static void print_fault(const char *indent, const json_t *answer, const json_t *fault) {
    if (!fault) return;
    const json_t *own = json_object_get(fault, "place"), *users = json_object_get(fault, "user_place");
    printf("%s%s first arose", indent, text_at(fault, "kind"));
    print_place(" at ", answer, users ? users : own);
    printf(", in the %s stage", text_at(fault, "stage"));
    print_member(": ", fault, "operation");
    if (users && own && !json_equal(users, own)) print_place(", inside ", answer, own);
    if (text_at(fault, "text")) printf("\n%s  ", indent);
    print_member("  ", fault, "text");
    if (json_is_true(json_object_get(fault, "is_hidden")))
        printf("\n%s    It does not reach the output: something such as saturate() or max() replaces it.", indent);
    putchar('\n');
}

// ---- Traces

typedef struct Listing {
    pn_capture *capture;
    const json_t *trace;
    json_t *lines;  // of each file that has been read, by its id as text
    int file, line; // the last that were printed
    int column;     // where that line ended; 0 once a value stands beside it
} Listing;

static const char *source_line(Listing *listing, const json_t *place) {
    int id = number_at(file_of(listing->trace, place), "id");
    char key[16];
    snprintf(key, sizeof key, "%d", id);
    const char *text = NULL;
    if (!json_object_get(listing->lines, key) && pn_capture_source(listing->capture, (uint32_t)id, &text) == PN_OK)
        json_object_set_new(listing->lines, key, json_array());
    json_t *lines = json_object_get(listing->lines, key);
    while (text && *text) {
        text += strspn(text, " \t");
        size_t length = strcspn(text, "\r\n");
        json_array_append_new(lines, json_stringn(text, length));
        text += length + (text[length] != 0) + (text[length] == '\r' && text[length + 1] == '\n');
    }
    const char *line = json_string_value(json_array_get(lines, (size_t)number_at(place, "line") - 1));
    return line ? line : "";
}

static void show_line(Listing *listing, const json_t *place, int indent) {
    int file = number_at(place, "file"), line = number_at(place, "line");
    if (file == listing->file && line == listing->line) return;
    if (file != listing->file) {
        printf("\n%*s", indent, "");
        print_member("", file_of(listing->trace, place), "path");
    }
    const char *text = source_line(listing, place);
    size_t length = strnlen(text, MOST_LINE_BYTES);
    while ((text[length] & 0xC0) == 0x80)
        length--;
    listing->column = printf("\n%*s%4d  ", indent, "", line) - 1;
    listing->column += print_plain_part(stdout, text, length);
    listing->file = file;
    listing->line = line;
}

static void begin_note(Listing *listing) {
    if (!listing->column || listing->column + 2 > VALUE_COLUMN) {
        putchar('\n');
        listing->column = 0;
    }
    printf("%*s", VALUE_COLUMN - listing->column, "");
    listing->column = 0;
}

static void print_value(Listing *listing, const json_t *step) {
    const json_t *members = json_object_get(step, "members");
    for (size_t i = 0; i < json_array_size(members) || !i; i++) {
        const json_t *member = json_array_get(members, i);
        begin_note(listing);
        print_member("", step, "name");
        print_member(".", member, "name");
        print_numbers(" = ", json_object_get(member ? member : step, "value"));
    }
}

static void print_steps(Listing *listing, const json_t *steps, int indent);

static void print_inner_steps(Listing *listing, const json_t *steps, int indent) {
    listing->line = 0;
    print_steps(listing, steps, indent);
    listing->line = 0;
}

static void print_loop(Listing *listing, const json_t *loop, int indent) {
    const json_t *turns = json_object_get(loop, "turns");
    size_t count = (size_t)number_at(loop, "turn_count"), shown = 0;
    show_line(listing, json_object_get(loop, "place"), indent);
    begin_note(listing);
    printf("%zu turn%s", count, count == 1 ? "" : "s");
    for (size_t i = 0; i < json_array_size(turns); i++) {
        if (i + 1 >= MOST_TURNS && i + 1 < count) continue;
        printf("\n%*s      turn %zu", indent, "", i + 1);
        print_inner_steps(listing, json_array_get(turns, i), indent + 4);
        shown++;
    }
    if (shown < count) printf("\n%*s      %zu of the turns are not shown", indent, "", count - shown);
}

static void print_steps(Listing *listing, const json_t *steps, int indent) {
    size_t i;
    const json_t *step;
    json_array_foreach(steps, i, step) {
        const json_t *place = json_object_get(step, "place");
        if (is_kind(step, "loop")) {
            print_loop(listing, step, indent);
        } else if (is_kind(step, "call")) {
            printf("\n%*s", indent, "");
            print_member("      in ", step, "name");
            print_inner_steps(listing, json_object_get(step, "steps"), indent + 4);
        } else if (is_kind(step, "discard")) {
            show_line(listing, place, indent);
            begin_note(listing);
            fputs("discarded", stdout);
        } else if (text_at(step, "name")) {
            show_line(listing, place, indent);
            print_value(listing, step);
        }
    }
}

static void print_trace(Listing *listing, const json_t *trace, bool shows_vertices) {
    size_t i;
    const json_t *run;
    json_array_foreach(json_object_get(trace, "runs"), i, run) {
        const json_t *steps = json_object_get(run, "steps");
        if (!json_array_size(steps) || (!shows_vertices && strcmp(text_at(run, "stage"), "fragment") != 0)) continue;
        printf("  %s stage", text_at(run, "stage"));
        if (json_object_get(run, "vertex")) printf(", vertex %d", number_at(run, "vertex"));
        *listing = (Listing){listing->capture, trace, listing->lines, .file = -1};
        print_steps(listing, steps, 4);
        puts(json_is_true(json_object_get(run, "is_cut_short")) ? "\n    The trace is cut short here." : "");
    }
}

// ---- Events

static void print_targets(const json_t *event) {
    const json_t *targets = json_object_get(event, "targets");
    for (size_t i = 0; i < json_array_size(targets); i++) {
        const json_t *target = json_array_get(targets, i);
        if (!json_object_get(target, "output")) continue;
        if (json_array_size(targets) > 1) printf("  target %zu:", i);
        print_numbers("  output ", json_object_get(target, "output"));
        if (strcmp(text_at(event, "verdict"), "kept") == 0) {
            print_numbers(" turns ", json_object_get(target, "before"));
            print_numbers(" into ", json_object_get(target, "after"));
        }
        putchar('\n');
    }
}

static void print_fragment(const json_t *history, const json_t *event) {
    const char *verdict = text_at(event, "verdict");
    printf("draw %d", number_at(event, "draw"));
    print_member(", ", event, "object");
    print_member(", material ", event, "material");
    print_member(", shader ", event, "shader");
    print_member(", pass ", event, "shader_pass");
    print_member(", for ", event, "light");
    printf(", face %d", number_at(event, "primitive"));
    if (number_at(event, "instances") > 1) printf(" of instance %d", number_at(event, "instance"));
    printf("\n  %s: %s", strcmp(verdict, "kept") == 0 || strcmp(verdict, "masked") == 0 ? "kept" : "rejected",
           text_at(event, "reason"));
    print_place(" See ", history, json_object_get(event, "discard"));
    if (number_at(event, "stencil_before") != number_at(event, "stencil_after"))
        printf(" The stencil goes from %d to %d.", number_at(event, "stencil_before"),
               number_at(event, "stencil_after"));
    putchar('\n');
    print_targets(event);
    print_fault("  ", history, json_object_get(event, "fault"));
}

static void print_event(const json_t *history, const json_t *event) {
    putchar('\n');
    print_member("", event, "pass_name");
    if (!is_kind(event, "copy")) fputs(": ", stdout);
    if (is_kind(event, "fragment")) {
        print_fragment(history, event);
        return;
    }
    fputs(is_kind(event, "copy") ? "Copied" : "cleared", stdout);
    if (json_object_get(event, "after"))
        print_numbers(is_kind(event, "copy") ? ": " : " to ", json_object_get(event, "after"));
    putchar('\n');
}

void print_history(pn_capture *capture, const json_t *history, bool shows_vertices) {
    Listing listing = {capture, .lines = json_object()};
    printf("Pixel %d,%d", number_at(history, "x"), number_at(history, "y"));
    print_numbers(" is ", json_object_get(history, "color"));
    putchar('\n');
    size_t i;
    const json_t *event;
    json_array_foreach(json_object_get(history, "events"), i, event) {
        print_event(history, event);
        print_trace(&listing, json_object_get(event, "trace"), shows_vertices);
    }
    if (json_is_true(json_object_get(history, "is_cut_short")))
        puts("\nThere are more fragments than the limit, so the colour may not be the picture's.");
    json_decref(listing.lines);
}
