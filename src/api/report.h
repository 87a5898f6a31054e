// The pages of a gallery or of tests. Each tile gives an entry, and pages are made of entries alone, so it makes no
// difference which run drew them.
#pragma once

#include "api/output.h"
#include "api/studio.h"

typedef enum ReportKind { REPORT_OF_GALLERY, REPORT_OF_TESTS } ReportKind;

typedef struct Entry {
    size_t number;  // its tile's
    unsigned marks; // what the page counts it as
    Str html, xml;
} Entry;

typedef struct Report {
    ReportKind kind;
    Str title;
    Str fingerprint; // of all shards' tiles
    LIST(Entry) entries;
} Report;

// report.c

// `tiles` are those of all shards.
Report report_create(Arena *arena, ReportKind kind, Str input, TileList tiles);
void report_sort(Report *report);
// Writes the pages; or a shard's part, and the pages if the other parts are there.
void report_publish(Call *call, Report *report, Str folder, pn_shard shard);
// `link` is its path within the report's folder. False after a diagnostic.
bool report_write_picture(Call *call, Str folder, Str link, const Picture *picture);

// report_markup.c

// What stands for {{name}}. A list of them ends with a nameless one.
typedef struct Slot {
    const char *name;
    Str value;
    bool is_markup; // otherwise it is escaped
} Slot;

// Fills in a file of library/pages.
Str markup_fill(Arena *arena, Files *files, const char *template, const Slot *slots);
// The message that stands for a tile's diagnostics, and their text. Both are empty without any.
void tile_messages(const Tile *tile, Str *first, Str *all);
Str markup_of_messages(Files *files, const Tile *tile);
// The frame that both kinds of page have. `style` names a template, and `tiles` is markup.
Str markup_of_page(Call *call, const Report *report, const char *style, Str summary, Str tiles);
Str counted(Arena *arena, size_t count, const char *noun);

// gallery.c and test_report.c. The entries are sorted.

Str gallery_page(Call *call, const Report *report);
Str test_page(Call *call, const Report *report);
Str test_junit(Call *call, const Report *report);
