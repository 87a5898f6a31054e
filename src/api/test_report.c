// The results of tests as a page and as JUnit XML. Neither holds a time, so equal runs give equal files.
#include "api/test.h"

#include "base/path.h"

const char *pn_verdict_name(pn_verdict verdict) {
    static const char *const names[] = {"passed", "stored", "differs", "missing", "error"};
    return (unsigned)verdict < COUNT_OF(names) ? names[verdict] : "";
}

static bool has_failed(unsigned verdict) {
    return verdict > PN_VERDICT_STORED;
}

Str test_picture_link(Arena *arena, const TestCase *test, const char *role) {
    return str_format(arena, "pictures/%s.%s.png", test->tile.file_stem.data, role);
}

static Str pictures_of(Files *files, const TestCase *test) {
    static const char *const roles[] = {"expected", "actual", "difference"};
    bool is_shown[] = {test->shows_expected, test->shows_actual, test->shows_difference};
    Text markup = {.arena = test->tile.arena};
    for (size_t i = 0; test->shows_actual && i < COUNT_OF(roles); i++)
        text_append(&markup,
                    markup_fill(markup.arena, files, is_shown[i] ? "test_picture.html" : "test_no_picture.html",
                                (Slot[]){{"link", test_picture_link(markup.arena, test, roles[i])},
                                         {"role", str_from(roles[i])},
                                         {0}}));
    return text_str(&markup);
}

static Str html_of(Files *files, const TestCase *test) {
    const Tile *tile = &test->tile;
    const char *state = has_failed(test->result.verdict) ? "error" : tile->diagnostics.count ? "warning" : "fine";
    return markup_fill(tile->arena, files, "test_case.html",
                       (Slot[]){{"state", str_from(state)},
                                {"verdict", str_from(pn_verdict_name(test->result.verdict))},
                                {"name", tile->label},
                                {"messages", markup_of_messages(files, tile), .is_markup = true},
                                {"pictures", pictures_of(files, test), .is_markup = true},
                                {0}});
}

static Str xml_of(Files *files, const TestCase *test) {
    const Tile *tile = &test->tile;
    pn_verdict verdict = test->result.verdict;
    Str first, all, folder = path_folder(tile->label);
    tile_messages(tile, &first, &all);
    return markup_fill(tile->arena, files, has_failed(verdict) ? "junit_failure.xml" : "junit_success.xml",
                       (Slot[]){{"folder", folder.length ? folder : STR(".")},
                                {"name", path_name(tile->label)},
                                {"file", tile->path},
                                {"element", verdict == PN_VERDICT_ERROR ? STR("error") : STR("failure")},
                                {"verdict", str_from(pn_verdict_name(verdict))},
                                {"first", first},
                                {"all", all},
                                {0}});
}

Entry test_entry(Call *call, const TestCase *test) {
    Files *files = call->context->files;
    return (Entry){test->tile.number, test->result.verdict, str_copy(call->arena, html_of(files, test)),
                   str_copy(call->arena, xml_of(files, test))};
}

static size_t count_of(const Report *report, pn_verdict verdict) {
    size_t count = 0;
    for (size_t i = 0; i < report->entries.count; i++)
        count += report->entries.items[i].marks == verdict;
    return count;
}

// Failures come first.
Str test_page(Call *call, const Report *report) {
    Text failed = {.arena = call->arena}, others = {.arena = call->arena}, summary = {.arena = call->arena};
    for (size_t i = 0; i < report->entries.count; i++)
        text_append(has_failed(report->entries.items[i].marks) ? &failed : &others, report->entries.items[i].html);
    text_append(&failed, text_str(&others));
    size_t passed = count_of(report, PN_VERDICT_PASSED), stored = count_of(report, PN_VERDICT_STORED);
    text_printf(&summary, "%s: %zu passed, %zu failed", counted(call->arena, report->entries.count, "test").data,
                passed, report->entries.count - passed - stored);
    if (stored) text_printf(&summary, ", %zu stored", stored);
    return markup_of_page(call, report, "test.css", text_str(&summary), text_str(&failed));
}

Str test_junit(Call *call, const Report *report) {
    Arena *arena = call->arena;
    Text cases = {.arena = arena};
    for (size_t i = 0; i < report->entries.count; i++)
        text_append(&cases, report->entries.items[i].xml);
    Str counts = str_format(arena, "tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", report->entries.count,
                            count_of(report, PN_VERDICT_DIFFERS) + count_of(report, PN_VERDICT_MISSING),
                            count_of(report, PN_VERDICT_ERROR));
    return markup_fill(arena, call->context->files, "junit.xml",
                       (Slot[]){{"title", report->title},
                                {"counts", counts, .is_markup = true},
                                {"cases", text_str(&cases), .is_markup = true},
                                {0}});
}
