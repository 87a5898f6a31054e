// Writes a report's pages, and joins those of shards. Each shard leaves its entries in shards/I-of-N.json and then
// looks for the others' parts, so the last to finish finds them all, and none waits or locks.
#include "api/report.h"

#include "base/json.h"
#include "base/path.h"

#include <stdlib.h>

#define PARTS_FOLDER "shards"

Report report_create(Arena *arena, ReportKind kind, Str input, TileList tiles) {
    Text labels = {.arena = arena};
    for (size_t i = 0; i < tiles.count; i++)
        text_printf(&labels, "%.*s\n", STR_ARG(tiles.items[i]->label));
    uint64_t hash = hash_bytes(text_str(&labels).data, labels.bytes.count);
    bool is_unnamed = str_is(path_name(input), ".") || str_is(path_name(input), "..");
    return (Report){kind, path_name(is_unnamed ? system_real_path(arena, input.data) : input),
                    str_format(arena, "%d-%016llx", kind, (unsigned long long)hash)};
}

static int by_number(const void *a, const void *b) {
    size_t first = ((const Entry *)a)->number, second = ((const Entry *)b)->number;
    return (first > second) - (first < second);
}

void report_sort(Report *report) {
    if (report->entries.count) qsort(report->entries.items, report->entries.count, sizeof(Entry), by_number);
}

bool report_write_picture(Call *call, Str folder, Str link, const Picture *picture) {
    Str bytes;
    return output_succeeded(call, link, png_encode(call->arena, picture, &bytes)) &&
           output_write_in(call, folder, link, bytes);
}

static bool write_pages(Call *call, Report *report, Str folder) {
    report_sort(report);
    Str index = STR("index.html");
    if (report->kind == REPORT_OF_GALLERY) return output_write_in(call, folder, index, gallery_page(call, report));
    return output_write_in(call, folder, STR("junit.xml"), test_junit(call, report)) &&
           output_write_in(call, folder, index, test_page(call, report));
}

static Str part_name(Arena *arena, pn_shard shard) {
    return str_format(arena, PARTS_FOLDER "/%u-of-%u.json", shard.index + 1, shard.count);
}

static Str part_text(Arena *arena, const Report *report) {
    json_t *part = json_owned(arena, json_object());
    json_put(part, "tests", json_boolean(report->kind == REPORT_OF_TESTS));
    json_put(part, "title", json_of_text(arena, report->title));
    json_put(part, "fingerprint", json_of_text(arena, report->fingerprint));
    json_t *entries = json_child(part, "entries", json_array());
    for (size_t i = 0; i < report->entries.count; i++) {
        const Entry *entry = &report->entries.items[i];
        json_push(entries, json_pack("[I i o o]", (json_int_t)entry->number, (int)entry->marks,
                                     json_of_text(arena, entry->html), json_of_text(arena, entry->xml)));
    }
    return str_from(json_write(arena, part, JSON_COMPACT));
}

// Returns NULL, or what is wrong with the part.
static const char *add_part(Arena *arena, Report *report, Str text) {
    json_t *part = json_parse(arena, text, 0, NULL), *entries;
    const char *title, *fingerprint, *html, *xml;
    int is_of_tests, number, marks;
    if (json_unpack(part, "{sb ss ss so}", "tests", &is_of_tests, "title", &title, "fingerprint", &fingerprint,
                    "entries", &entries))
        return "it is damaged";
    if (!report->fingerprint.length)
        *report = (Report){is_of_tests ? REPORT_OF_TESTS : REPORT_OF_GALLERY, str_from(title), str_from(fingerprint)};
    if (!str_is(report->fingerprint, fingerprint)) return "its run had other files than the first shard's";
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (json_unpack(json_array_get(entries, i), "[i i s s]", &number, &marks, &html, &xml)) return "it is damaged";
        PUSH(arena, report->entries, (Entry){number, marks, str_from(html), str_from(xml)});
    }
    return NULL;
}

// Their texts; none after a diagnostic.
static StrList read_parts(Arena *arena, Str folder, uint32_t count, Report *report, Diags *diags) {
    StrList texts = {0};
    for (uint32_t i = 0; i < count; i++) {
        Str path = path_join(arena, folder, part_name(arena, (pn_shard){i, count})), text;
        const char *cause = system_read_file(arena, path.data, &text);
        if (!cause) cause = add_part(arena, report, text);
        if (cause) {
            diag_report(diags, DIAG_CANNOT_JOIN, (Span){0}, "cannot join '%s': %s", path.data, cause);
            return (StrList){0};
        }
        PUSH(arena, texts, text);
    }
    return texts;
}

// A shard may replace an earlier run's part meanwhile, and write its pages before ours. So look again after writing.
static void join_parts(Call *call, Str folder, uint32_t count, Diags *diags) {
    for (StrList written = {0};;) {
        Report report = {0};
        StrList texts = read_parts(call->arena, folder, count, &report, diags);
        if (!texts.count || str_lists_equal(texts, written) || !write_pages(call, &report, folder)) return;
        written = texts;
    }
}

void report_publish(Call *call, Report *report, Str folder, pn_shard shard) {
    Diags others_are_unfinished = {.arena = call->arena};
    if (shard.count <= 1)
        write_pages(call, report, folder);
    else if (output_write_in(call, folder, part_name(call->arena, shard), part_text(call->arena, report)))
        join_parts(call, folder, shard.count, &others_are_unfinished);
}

// 0 for a file that is no part.
static uint32_t shard_count_in(Str name) {
    char *end;
    const char *middle = strstr(name.data, "-of-");
    unsigned long count = middle ? strtoul(middle + strlen("-of-"), &end, 10) : 0;
    return middle && count <= UINT32_MAX && !strcmp(end, ".json") ? count : 0;
}

static void join(Call *call, void *arguments) {
    Str folder = *(Str *)arguments;
    if (!call_require(call, folder.length, "the folder's path is empty")) return;
    Str parts = path_join(call->arena, folder, STR(PARTS_FOLDER));
    StrList names = system_list_folder(call->arena, parts.data);
    uint32_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        uint32_t own = shard_count_in(names.items[i]);
        if (own && count && own != count) {
            diag_report(&call->diags, DIAG_CANNOT_JOIN, (Span){0}, "'%s' mixes a run of %u shards with one of %u",
                        parts.data, count, own);
            return;
        }
        count = MAX(count, own);
    }
    if (count)
        join_parts(call, folder, count, &call->diags);
    else
        diag_report(&call->diags, DIAG_CANNOT_JOIN, (Span){0}, "no shard has written to '%s'", folder.data);
}

pn_status pn_join(pn_context *context, const char *folder) {
    Str path = str_from(folder);
    return call_run(context, join, &path);
}
