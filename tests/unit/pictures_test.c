// Runs the files of tests/pictures, whose README gives their form.
#include "assets/picture.h"
#include "base/system.h"
#include "penumbra/penumbra.h"
#include "support/device.h"

#include <math.h>
#include <stdlib.h>

#define FOLDER "tests/pictures"

typedef struct Run {
    Arena *arena;
    const char *path;
    bool is_on_cpu;
    int line_number, fault_count;
    pn_context *context;
    pn_scene *scene;
    LIST(pn_diagnostic) diagnostics;
    size_t diagnostics_met;
    pn_frame frame; // not drawn since the last change
    uint8_t *bytes;
    float *floats;
    LIST(uint64_t) frame_hashes;
} Run;

PRINTF_LIKE(2, 3) static void fault(Run *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error("%s:%d: ", run->path, run->line_number);
    vprint_error(format, arguments);
    print_error("\n");
    va_end(arguments);
    run->fault_count++;
}

static void keep_diagnostic(const pn_diagnostic *diagnostic, void *data) {
    Run *run = data;
    PUSH(run->arena, run->diagnostics,
         (pn_diagnostic){.code = diagnostic->code, .text = str_copy(run->arena, str_from(diagnostic->text)).data});
}

static const char *take_word(Run *run, Str *rest) {
    *rest = str_trim(*rest);
    return str_copy(run->arena, str_take_part(rest, ' ')).data;
}

static void add_picture(Run *run, const char *name, Str rows) {
    LIST(uint8_t) texels = {0};
    Picture picture = {.channels = 4};
    for (rows = str_trim(rows); rows.length; picture.height++) {
        for (Str row = str_take_part(&rows, '\n'); row.length;) {
            const char *word = take_word(run, &row);
            unsigned long bits = strlen(word) == 6 ? strtoul(word, NULL, 16) << 8 | 255 : strtoul(word, NULL, 16);
            for (int shift = 24; shift >= 0; shift -= 8)
                PUSH(run->arena, texels, bits >> shift & 255);
        }
        if (!picture.width) picture.width = texels.count / 4;
    }
    assert_int_equal(texels.count, picture.width * picture.height * 4);
    picture.pixels = texels.items;
    Str file;
    assert_null(picture_encode(run->arena, &picture, PICTURE_PNG, &file));
    pn_context_add_file(run->context, name, file.data, file.length);
}

static void close_scene(Run *run) {
    for (; run->diagnostics_met < run->diagnostics.count; run->diagnostics_met++)
        fault(run, "unexpected %s", run->diagnostics.items[run->diagnostics_met].text);
    pn_scene_destroy(run->scene);
    run->frame.is_drawn = false;
}

static bool draw(Run *run) {
    if (run->frame.is_drawn || !run->scene) return run->frame.is_drawn;
    pn_scene_draw(run->scene, &run->frame);
    if (!run->frame.is_drawn) return false;
    size_t count = (size_t)run->frame.width * run->frame.height * 4;
    run->bytes = arena_buffer(run->arena, count, 1);
    run->floats = arena_buffer(run->arena, count, sizeof(float));
    assert_int_equal(pn_scene_read_pixels(run->scene, PN_PIXELS_RGBA8, run->bytes, count), PN_OK);
    assert_int_equal(pn_scene_read_pixels(run->scene, PN_PIXELS_RGBA32F, run->floats, count * sizeof(float)), PN_OK);
    PUSH(run->arena, run->frame_hashes, hash_bytes(run->floats, count * sizeof(float)));
    return true;
}

static size_t take_numbers(Run *run, Str *rest, size_t most, double *numbers) {
    size_t count = 0;
    for (Str after = *rest; count < most && str_to_double(str_from(take_word(run, &after)), &numbers[count]); count++)
        *rest = after;
    return count;
}

static void probe(Run *run, Str line, bool as_floats) {
    double place[2], wanted[4], got[4], within = 1;
    Str rest = line;
    assert_int_equal(take_numbers(run, &rest, 2, place), 2);
    assert_string_equal(take_word(run, &rest), "=");
    size_t count = take_numbers(run, &rest, 4, wanted);
    if (strcmp(take_word(run, &rest), "within") == 0) take_numbers(run, &rest, 1, &within);
    assert_true(count >= 3 && place[0] < run->frame.width && place[1] < run->frame.height);
    size_t at = ((size_t)place[1] * run->frame.width + (size_t)place[0]) * 4;
    double float_error = run->is_on_cpu ? 2e-3 : 5e-3; // as a part of the value
    bool agrees = true;
    for (size_t c = 0; c < 4; c++) {
        got[c] = as_floats ? run->floats[at + c] : (double)run->bytes[at + c];
        if (c < count)
            agrees &= fabs(got[c] - wanted[c]) <= (as_floats ? 1e-4 + float_error * fabs(wanted[c]) : within);
    }
    if (!agrees) fault(run, "wanted %.*s, but got %g %g %g %g", STR_ARG(line), got[0], got[1], got[2], got[3]);
}

static void expect_diagnostic(Run *run, const char *code) {
    draw(run);
    if (run->diagnostics_met < run->diagnostics.count &&
        strcmp(run->diagnostics.items[run->diagnostics_met].code, code) == 0)
        run->diagnostics_met++;
    else
        fault(run, "the next diagnostic is not '%s'", code);
}

static void set_value(Run *run, Str rest) {
    const char *material_name = take_word(run, &rest), *name = take_word(run, &rest);
    pn_material *material = pn_scene_find_material(run->scene, material_name);
    assert_true(material || strcmp(material_name, "*") == 0);
    pn_set_text(run->scene, material, name, str_copy(run->arena, rest).data);
}

static void set_time(Run *run, Str rest) {
    pn_settings settings;
    pn_scene_get_settings(run->scene, &settings);
    assert_int_equal(take_numbers(run, &rest, 1, &settings.time), 1);
    assert_int_equal(pn_scene_set_settings(run->scene, &settings), PN_OK);
    run->frame.is_drawn = false;
}

static void run_command(Run *run, Str rest) {
    Str command = str_from(take_word(run, &rest));
    if (!command.length || command.data[0] == '#') return;
    if (str_is(command, "cpu")) {
        if (run->is_on_cpu) run_command(run, rest);
    } else if (str_is(command, "diagnostic")) {
        expect_diagnostic(run, take_word(run, &rest));
    } else if (run->scene && str_is(command, "set")) {
        set_value(run, rest);
        run->frame.is_drawn = false;
    } else if (run->scene && str_is(command, "keyword")) {
        pn_set_keyword(run->scene, NULL, take_word(run, &rest), true);
        run->frame.is_drawn = false;
    } else if (run->scene && str_is(command, "time")) {
        set_time(run, rest);
    } else if (!draw(run)) {
        fault(run, "there is no picture");
    } else if (str_is(command, "draws")) {
        if (run->frame.draws != strtoul(rest.data, NULL, 10)) fault(run, "there are %zu draws", run->frame.draws);
    } else {
        assert_true(str_is(command, "pixel") || str_is(command, "float"));
        probe(run, rest, str_is(command, "float"));
    }
}

static void run_section(Run *run, Str heading, Str body) {
    Str kind = str_from(take_word(run, &heading));
    const char *name = take_word(run, &heading);
    if (str_is(kind, "file")) {
        pn_context_add_file(run->context, name, body.data, body.length);
    } else if (str_is(kind, "picture")) {
        add_picture(run, name, body);
    } else if (str_is(kind, "run")) {
        for (run->line_number++; body.length; run->line_number++)
            run_command(run, str_take_part(&body, '\n'));
    } else if (str_is(kind, "preview")) {
        close_scene(run);
        pn_scene_load(run->context, name, &(pn_load_desc){.width = 64, .height = 64}, &run->scene);
    } else {
        close_scene(run);
        pn_context_add_file(run->context, "scene.yaml", body.data, body.length);
        pn_scene_load(run->context, "scene.yaml", NULL, &run->scene);
    }
}

// Other lines in brackets are HLSL's attributes.
static bool is_heading(Str line) {
    return str_starts_with(line, "[file ") || str_starts_with(line, "[picture ") ||
           str_starts_with(line, "[preview ") || str_is(line, "[scene]") || str_is(line, "[run]");
}

static void run_sections(Run *run, Str rest) {
    Str heading = {0}, body = {0};
    for (int line_number = 1, heading_line = 0;; line_number++) {
        bool has_ended = !rest.length;
        Str line = str_take_part(&rest, '\n');
        if (!has_ended && !is_heading(line)) continue;
        run->line_number = heading_line;
        if (heading.length) run_section(run, heading, str_slice(body, 0, line.data - body.data));
        if (has_ended) break;
        heading = str_slice(line, 1, line.length - 1);
        heading_line = line_number;
        body = rest;
    }
}

static Run run_file(Arena *arena, const char *path, uint32_t threads, pn_device device) {
    Run run = {arena, path, device == PN_DEVICE_CPU};
    Str text;
    assert_null(system_read_file(arena, path, &text));
    pn_context_desc desc = {keep_diagnostic, &run, device, threads};
    assert_int_equal(pn_context_create(&desc, &run.context), PN_OK);
    run_sections(&run, text);
    close_scene(&run);
    pn_context_destroy(run.context);
    return run;
}

static void test_file(void **state) {
    static const uint32_t more_threads[] = {2, 7};
    Arena *arena = arena_create(NULL);
    Run first = run_file(arena, *state, 1, PN_DEVICE_CPU);
    size_t size = first.frame_hashes.count * sizeof(uint64_t);
    if (!size) fault(&first, "nothing was drawn");
    for (size_t i = 0; i < COUNT_OF(more_threads) && !first.fault_count; i++) {
        Run again = run_file(arena, *state, more_threads[i], PN_DEVICE_CPU);
        if (again.fault_count || memcmp(again.frame_hashes.items, first.frame_hashes.items, size) != 0)
            fault(&first, "the pictures differ at %u threads", more_threads[i]);
    }
    if (!first.fault_count && test_prepare_vulkan() && run_file(arena, *state, 2, PN_DEVICE_VULKAN).fault_count)
        fault(&first, "those faults are the Vulkan device's");
    arena_destroy(arena);
    assert_int_equal(first.fault_count, 0);
}

int main(int count, char **words) {
    Arena *arena = arena_create(NULL);
    StrList names = system_list_folder(arena, FOLDER);
    LIST(struct CMUnitTest) tests = {0};
    for (size_t i = 0; i < names.count; i++) {
        if (!str_ends_with_nocase(names.items[i], ".txt") || (count > 1 && !str_is(names.items[i], words[1]))) continue;
        void *path = (void *)str_format(arena, FOLDER "/%s", names.items[i].data).data;
        PUSH(arena, tests, (struct CMUnitTest){names.items[i].data, test_file, .initial_state = path});
    }
    int failures = tests.count ? _cmocka_run_group_tests("pictures", tests.items, tests.count, NULL, NULL) : 1;
    arena_destroy(arena);
    return failures != 0;
}
