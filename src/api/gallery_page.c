// Fills in the templates of library/gallery. All that comes from a user's files is escaped.
#include "api/gallery.h"

#include "assets/unity_material.h"
#include "base/path.h"

#include <jansson.h>

// What stands for {{name}}. A list of them ends with a nameless one.
typedef struct Slot {
    const char *name;
    Str value;
    bool is_markup;
} Slot;

static bool is_utf8(Str text) {
    json_t *string = json_stringn(text.length ? text.data : "", text.length);
    json_decref(string);
    return string;
}

// Fit for an element's content and for a quoted attribute.
static void append_escaped(Text *out, Str text) {
    bool keeps_high_bytes = is_utf8(text);
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = text.data[i];
        if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F || (byte > 0x7F && !keeps_high_bytes))
            text_append(out, STR("&#xFFFD;"));
        else if (strchr("&<>\"'", byte))
            text_printf(out, "&#%d;", byte);
        else
            text_append(out, str_slice(text, i, i + 1));
    }
}

static void fill(const Page *page, Text *out, const char *template, const Slot *slots) {
    Str path = str_format(out->arena, LIBRARY_FOLDER "/gallery/%s.html", template);
    const char *at = files_read(page->files, path, NULL)->text.data;
    for (const char *open, *close; (open = strstr(at, "{{")) && (close = strstr(open, "}}")); at = close + 2) {
        text_append(out, (Str){at, open - at});
        const Slot *slot = slots;
        while (slot->name && !str_is((Str){open + 2, close - open - 2}, slot->name))
            slot++;
        (slot->is_markup ? text_append : append_escaped)(out, slot->value);
    }
    text_append(out, str_from(at));
}

static Str counted(Arena *arena, size_t count, const char *noun) {
    return str_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

// Errors come first, and the first message stands for them all.
static Str messages_of(const Page *page, const Tile *tile) {
    enum { MOST_SHOWN = 20 };
    Text all = {.arena = tile->arena}, markup = {.arena = tile->arena};
    const pn_diagnostic *first = NULL;
    size_t count = 0;
    for (int severity = PN_SEVERITY_ERROR; severity >= PN_SEVERITY_WARNING; severity--)
        for (size_t i = 0; i < tile->diagnostics.count; i++) {
            const pn_diagnostic *diagnostic = &tile->diagnostics.items[i];
            if ((int)diagnostic->severity != severity || count++ >= MOST_SHOWN) continue;
            if (!first) first = diagnostic;
            text_append(&all, str_from(diagnostic->text));
        }
    if (count > MOST_SHOWN) text_printf(&all, "and %zu more\n", count - MOST_SHOWN);
    if (first)
        fill(page, &markup, "messages", (Slot[]){{"first", str_from(first->message)}, {"all", text_str(&all)}, {0}});
    return text_str(&markup);
}

void page_add_tile(Page *page, Tile *tile) {
    bool is_material = path_is_material(tile->path);
    ++*(is_material ? &page->material_count : &page->shader_count);
    page->faulty_count += tile->status != PN_OK;
    Str name = path_name(tile->label);
    if (is_material) name = path_stem(name);
    Text picture = {.arena = tile->arena}, markup = {.arena = tile->arena};
    fill(page, &picture, tile->has_thumbnail ? "picture" : "no_picture",
         (Slot[]){{"thumbnail", tile->thumbnail}, {"name", name}, {0}});
    const char *state = tile->status != PN_OK ? "error" : tile->diagnostics.count ? "warning" : "fine";
    fill(page, &markup, "tile",
         (Slot[]){{"state", str_from(state)},
                  {"picture", text_str(&picture), .is_markup = true},
                  {"name", name},
                  {"shader", tile->shader_name},
                  {"path", tile->label},
                  {"messages", messages_of(page, tile), .is_markup = true},
                  {0}});
    tile->markup = str_copy(page->arena, text_str(&markup));
}

Str page_finish(const Page *page, Str title, TileList tiles) {
    Arena *arena = page->arena;
    Text summary = {.arena = arena}, markup = {.arena = arena}, whole = {.arena = arena};
    for (size_t i = 0; i < tiles.count; i++)
        text_append(&markup, tiles.items[i]->markup);
    if (page->material_count) text_append(&summary, counted(arena, page->material_count, "material"));
    if (page->material_count && page->shader_count) text_append(&summary, STR(" and "));
    if (page->shader_count) text_append(&summary, counted(arena, page->shader_count, "shader"));
    if (page->faulty_count) text_printf(&summary, ", %zu with errors", page->faulty_count);
    fill(page, &whole, "index",
         (Slot[]){
             {"title", title}, {"summary", text_str(&summary)}, {"tiles", text_str(&markup), .is_markup = true}, {0}});
    return text_str(&whole);
}
