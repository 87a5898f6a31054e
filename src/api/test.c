// Runs picture tests: a studio draws each, and then judges it against its reference and writes its pictures.
#include "api/test.h"

#include "api/shard.h"
#include "base/limits.h"
#include "base/path.h"
#include "project/access.h"

typedef struct Testing {
    const char *path;
    pn_test_desc desc;
    Call *call;
    size_t count; // of this shard's tests
    Report report;
} Testing;

// One test, in its studio.
typedef struct Trial {
    const pn_test_desc *desc;
    TestCase *test;
    pn_scene *scene;
    Span file;
    Picture expected, actual;
} Trial;

static void set_keywords(Call *call, void *arguments) {
    const Trial *trial = arguments;
    test_apply_keywords(call, trial->scene->scene, trial->test, trial->file);
}

// False if there is no picture.
static bool draw_frames(const Trial *trial) {
    Scene *scene = trial->scene->scene;
    Tile *tile = &trial->test->tile;
    double start = trial->test->time ? *trial->test->time : scene->time;
    for (uint32_t i = 0; i < trial->test->settings->frames; i++) {
        pn_frame frame;
        scene->time = start + i * scene->frame_time;
        tile_note_status(tile, pn_scene_draw(trial->scene, &frame));
        if (!frame.is_drawn || tile->status == PN_MACHINE_FAILURE) return false;
    }
    return true;
}

// Its verdict is PN_VERDICT_PASSED if `expected` has been set. Faults go to `diags`.
static pn_verdict read_reference(Arena *arena, Trial *trial, Diags *diags) {
    Str path = trial->test->reference, bytes;
    if (system_file_kind(path.data) == FILE_MISSING) {
        diag_report(diags, DIAG_NO_REFERENCE, trial->file, "there is no reference '%s'; --update stores it", path.data);
        return PN_VERDICT_MISSING;
    }
    const char *cause = system_read_file(arena, path.data, &bytes);
    if (!cause && source_is_lfs_pointer(source_create(arena, path, bytes))) {
        diag_report_lfs_pointer(diags, trial->file, path);
        return PN_VERDICT_ERROR;
    }
    if (!cause && !str_starts_with(bytes, "\x89PNG")) cause = bytes.length ? "it is no PNG file" : "it is empty";
    if (!cause && !str_starts_with(bytes, "\x89PNG\r\n\x1A\n"))
        cause = "its line ends were converted as if it were text; mark *.png as binary in .gitattributes";
    Picture picture;
    if (!cause) cause = png_decode(arena, &(PictureFile){bytes}, &picture);
    if (cause)
        diag_report(diags, DIAG_BAD_REFERENCE, trial->file, "cannot read the reference '%s': %s", path.data, cause);
    else
        trial->expected = picture;
    return cause ? PN_VERDICT_ERROR : PN_VERDICT_PASSED;
}

static pn_verdict compare(Trial *trial, Diags *diags) {
    const Picture *expected = &trial->expected, *actual = &trial->actual;
    const TestSettings *settings = trial->test->settings;
    pn_test_result *result = &trial->test->result;
    const char *reference = trial->test->reference.data;
    if (expected->width != actual->width || expected->height != actual->height) {
        diag_report(diags, DIAG_PICTURE_DIFFERS, trial->file, "the picture is %ux%u, but '%s' is %ux%u", actual->width,
                    actual->height, reference, expected->width, expected->height);
        return PN_VERDICT_DIFFERS;
    }
    pictures_compare(expected, actual, settings->tolerance, result);
    double percent = 100.0 * (double)result->differing_pixels / (double)result->compared_pixels;
    if (percent <= settings->max_differing) return PN_VERDICT_PASSED;
    Arena *arena = diags->arena;
    diag_report(diags, DIAG_PICTURE_DIFFERS, trial->file,
                "the picture differs from '%s' in %s (%s%%), by up to %u of 255; %s%% may differ by more than %u",
                reference, counted(arena, result->differing_pixels, "pixel").data,
                str_from_float(arena, (float)(ceil(percent * 100) / 100)).data, result->largest_difference,
                str_from_float(arena, (float)settings->max_differing).data, settings->tolerance);
    return PN_VERDICT_DIFFERS;
}

// The fence has judged the path as one to be read, but for a folder that the caller named, which it follows anywhere.
static bool store_reference(Call *call, const Trial *trial) {
    Str path = trial->test->reference, bytes;
    return output_is_allowed(call, str_from(trial->desc->references)) && output_make_folders_above(call, path) &&
           output_succeeded(call, path, png_encode(call->arena, &trial->actual, &bytes)) &&
           output_succeeded(call, path, system_replace_file(call->arena, path.data, bytes));
}

static bool show_picture(Call *call, const Trial *trial, const char *role, const Picture *picture) {
    Str link = test_picture_link(call->arena, trial->test, role);
    return picture->pixels && report_write_picture(call, str_from(trial->desc->report), link, picture);
}

static void show_pictures(Call *call, Trial *trial) {
    TestCase *test = trial->test;
    // Alpha is not compared, so it is not shown.
    for (size_t i = 0; i < (size_t)trial->expected.width * trial->expected.height; i++)
        ((uint8_t *)trial->expected.pixels)[4 * i + 3] = UINT8_MAX;
    test->shows_expected = show_picture(call, trial, "expected", &trial->expected);
    test->shows_actual = show_picture(call, trial, "actual", &trial->actual);
    if (!test->result.compared_pixels) return;
    Picture difference = pictures_difference(call->arena, &trial->expected, &trial->actual, test->settings->tolerance);
    test->shows_difference = show_picture(call, trial, "difference", &difference);
}

static void judge(Call *call, void *arguments) {
    Trial *trial = arguments;
    TestCase *test = trial->test;
    const char *refusal = files_refusal(call->context->files, test->reference);
    if (refusal) {
        diag_report(&call->diags, DIAG_BAD_REFERENCE, trial->file, "cannot use the reference '%s': %s",
                    test->reference.data, refusal);
        return;
    }
    if (!read_for_file(call, trial->scene, call->arena, test->reference, false, &trial->actual)) return;
    Diags faults = {.arena = call->arena};
    pn_verdict verdict = read_reference(call->arena, trial, &faults);
    if (verdict == PN_VERDICT_PASSED) verdict = compare(trial, &faults);
    if (test->tile.status != PN_OK)
        verdict = PN_VERDICT_ERROR;
    else if (verdict != PN_VERDICT_PASSED && trial->desc->update)
        verdict = store_reference(call, trial) ? PN_VERDICT_STORED : PN_VERDICT_ERROR;
    else
        diags_merge(&call->diags, &faults);
    test->result.verdict = verdict;
    if (verdict != PN_VERDICT_PASSED && trial->desc->report) show_pictures(call, trial);
}

static void draw(Studio *studio, Tile *tile, void *data) {
    const pn_test_desc *desc = &((Testing *)data)->desc;
    TestCase *test = tile->details;
    test->result.verdict = PN_VERDICT_ERROR;
    if (!studio_load(studio, &test->settings->load, 0)) return;
    Trial trial = {desc, test, studio->scene, {source_create(tile->arena, tile->path, STR(""))}};
    pn_status status = desc->prepare ? desc->prepare(studio->scene, desc->user_data) : PN_OK;
    if (status == PN_OK) status = call_run(studio->context, set_keywords, &trial);
    tile_note_status(tile, status);
    if (status == PN_OK && draw_frames(&trial)) tile_note_status(tile, call_run(studio->context, judge, &trial));
}

static void deliver(Tile *tile, size_t done, void *data) {
    Testing *testing = data;
    TestCase *test = tile->details;
    test->result.name = tile->label.data;
    test->result.input = tile->path.data;
    test->result.reference = test->reference.data;
    test->result.number = done;
    test->result.count = testing->count;
    if (testing->desc.report || testing->desc.junit)
        PUSH(testing->call->arena, testing->report.entries, test_entry(testing->call, test));
    if (testing->desc.on_result) testing->desc.on_result(&test->result, testing->desc.user_data);
}

static bool is_sound(Call *call, const char *path, const pn_test_desc *desc) {
    const char *paths[] = {path ? path : "", desc->references, desc->report, desc->junit};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (!call_require(call, !paths[i] || *paths[i], "a path is empty")) return false;
    return call_require(call, !desc->max_differing || (*desc->max_differing >= 0 && *desc->max_differing <= 100),
                        "the share of pixels that may differ is a percentage, from 0 to 100") &&
           call_require(call, desc->frames <= LIMIT_TEST_FRAMES, "a test draws at most 1,000,000 frames") &&
           shard_is_sound(call, desc->shard) && studios_can_load(call, &desc->load);
}

static void run_tests(Call *call, void *arguments) {
    Testing *testing = arguments;
    pn_test_desc *desc = &testing->desc;
    if (!is_sound(call, testing->path, desc)) return;
    if (desc->references) desc->references = input_spelling(call->arena, desc->references).data;
    if (desc->references) access_admit_folder(call->context->files, call->arena, str_from(desc->references));
    Str input = input_spelling(call->arena, testing->path);
    TileList tiles = tests_plan(call, input, desc);
    if (!tiles.count) return;
    tiles_number(call->arena, tiles);
    TileList own = tiles_in_drawing_order(call, tiles, desc->shard);
    testing->call = call;
    testing->count = own.count;
    testing->report = report_create(call->arena, REPORT_OF_TESTS, input, tiles);
    if (!studios_draw(call, own, (Commission){draw, deliver, testing})) return;
    report_sort(&testing->report);
    Str junit = str_from(desc->junit);
    if (desc->junit && output_is_allowed(call, junit) && output_make_folders_above(call, junit))
        output_write(call, junit, test_junit(call, &testing->report));
    if (desc->report) report_publish(call, &testing->report, str_from(desc->report), desc->shard);
}

pn_status pn_test(pn_context *context, const char *path, const pn_test_desc *desc) {
    return call_run(context, run_tests, &(Testing){path, desc ? *desc : (pn_test_desc){0}});
}
