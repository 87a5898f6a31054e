// Fills in the templates of library/pages. All that comes from a user's files is escaped.
#include "api/report.h"

#include <jansson.h>

static bool is_utf8(Str text) {
    json_t *string = json_stringn(text.length ? text.data : "", text.length);
    json_decref(string);
    return string;
}

// XML has no way to write these two.
static bool starts_with_noncharacter(Str text) {
    return str_starts_with(text, "\xEF\xBF\xBE") || str_starts_with(text, "\xEF\xBF\xBF");
}

// Fit for an element's content and for a quoted attribute, in HTML and in XML.
static void append_escaped(Text *out, Str text) {
    bool keeps_high_bytes = is_utf8(text);
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = text.data[i];
        bool is_noncharacter = byte == 0xEF && starts_with_noncharacter(str_slice(text, i, text.length));
        if (is_noncharacter) i += 2;
        if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F || (byte > 0x7F && !keeps_high_bytes) ||
            is_noncharacter)
            text_append(out, STR("&#xFFFD;"));
        else if (strchr("&<>\"'", byte))
            text_printf(out, "&#%d;", byte);
        else
            text_append(out, str_slice(text, i, i + 1));
    }
}

Str markup_fill(Arena *arena, Files *files, const char *template, const Slot *slots) {
    Text out = {.arena = arena};
    const char *at = files_read(files, str_format(arena, LIBRARY_FOLDER "/pages/%s", template), NULL)->text.data;
    for (const char *open, *close; (open = strstr(at, "{{")) && (close = strstr(open, "}}")); at = close + 2) {
        text_append(&out, (Str){at, open - at});
        const Slot *slot = slots;
        while (slot->name && !str_is((Str){open + 2, close - open - 2}, slot->name))
            slot++;
        (slot->is_markup ? text_append : append_escaped)(&out, slot->value);
    }
    text_append(&out, str_from(at));
    return text_str(&out);
}

Str counted(Arena *arena, size_t count, const char *noun) {
    return str_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

// Errors come first.
void tile_messages(const Tile *tile, Str *first, Str *all) {
    enum { MOST_SHOWN = 20 };
    Text text = {.arena = tile->arena};
    size_t count = 0;
    *first = STR("");
    for (int severity = PN_SEVERITY_ERROR; severity >= PN_SEVERITY_WARNING; severity--)
        for (size_t i = 0; i < tile->diagnostics.count; i++) {
            const pn_diagnostic *diagnostic = &tile->diagnostics.items[i];
            if ((int)diagnostic->severity != severity || count++ >= MOST_SHOWN) continue;
            if (count == 1) *first = str_from(diagnostic->message);
            text_append(&text, str_from(diagnostic->text));
        }
    if (count > MOST_SHOWN) text_printf(&text, "and %zu more\n", count - MOST_SHOWN);
    *all = text_str(&text);
}

Str markup_of_messages(Files *files, const Tile *tile) {
    Str first, all;
    tile_messages(tile, &first, &all);
    if (!all.length) return all;
    return markup_fill(tile->arena, files, "messages.html", (Slot[]){{"first", first}, {"all", all}, {0}});
}

Str markup_of_page(Call *call, const Report *report, const char *style, Str summary, Str tiles) {
    Files *files = call->context->files;
    return markup_fill(call->arena, files, "index.html",
                       (Slot[]){{"title", report->title},
                                {"style", markup_fill(call->arena, files, style, (Slot[]){{0}}), .is_markup = true},
                                {"summary", summary},
                                {"tiles", tiles, .is_markup = true},
                                {0}});
}
