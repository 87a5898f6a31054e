// Fills in the templates of library/pages. All that comes from a user's files is escaped.
#include "api/report.h"

#include "base/utf8.h"

// XML has no way to write most control codes, or the last two codes of the first plane.
static bool is_writable(Character character) {
    uint32_t code = character.code;
    bool is_control = (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7F && code <= 0x9F);
    return character.is_valid && !is_control && code != 0xFFFE && code != 0xFFFF;
}

// Fit for an element's content and for a quoted attribute, in HTML and in XML.
static void append_escaped(Text *out, Str text) {
    for (size_t at = 0; at < text.length;) {
        Character character = utf8_character_at(text, at);
        if (!is_writable(character))
            text_append(out, STR("&#xFFFD;"));
        else if (strchr("&<>\"'", text.data[at]))
            text_printf(out, "&#%u;", character.code);
        else
            text_append(out, str_slice(text, at, at + character.length));
        at += character.length;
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
