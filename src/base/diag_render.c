// A diagnostic as a terminal shows it. Paths, messages and source lines are a stranger's, so all are made printable.
#include "base/diag.h"

#include "base/utf8.h"

enum { SHOWN_BEFORE_CARET = 100, SHOWN_AFTER_CARET = 80 }; // bytes of a long line

// The Chinese, Japanese and Korean scripts take two columns.
static bool is_wide(uint32_t code) {
    return code >= 0x3000 && code < 0xE000;
}

// One for each column that `under` takes.
static void append_marks(Text *out, Str under, Str mark) {
    for (size_t at = 0; at < under.length;) {
        Character character = utf8_character_at(under, at);
        text_append(out, character.code == '\t' ? STR("\t") : mark);
        if (is_wide(character.code)) text_append(out, mark);
        at += character.length;
    }
}

static void append_line(Text *out, Str line) {
    text_append(out, utf8_printable(out->arena, line));
    text_append(out, STR("\n"));
}

static void render_excerpt(Text *out, Span span, Position position) {
    Str line = position.line_text;
    size_t caret = position.line_offset;
    size_t start = caret - MIN(caret, (size_t)SHOWN_BEFORE_CARET), end = MIN(line.length, caret + SHOWN_AFTER_CARET);
    while (start && start < caret && utf8_continues(line.data[start]))
        start++;
    while (end < line.length && end > caret && utf8_continues(line.data[end]))
        end--;
    Text excerpt = {.arena = out->arena};
    text_printf(&excerpt, "%5u | ", position.line);
    text_append(&excerpt, str_slice(line, start, end));
    append_line(out, text_str(&excerpt));
    text_append(out, STR("      | "));
    append_marks(out, str_slice(line, start, caret), STR(" "));
    size_t first_mark = out->bytes.count;
    append_marks(out, str_slice(line, caret, MIN(end, caret + span.length)), STR("~"));
    if (out->bytes.count == first_mark) text_append(out, STR("~"));
    out->bytes.items[first_mark] = '^';
    text_append(out, STR("\n"));
}

static void render_entry(Text *out, Span span, const char *kind, Str message, const char *code) {
    Position position = span_has_place(span) ? span_position(span) : (Position){0};
    Text heading = {.arena = out->arena};
    text_append(&heading, span.source ? span.source->path : STR("penumbra"));
    if (position.line) text_printf(&heading, ":%u:%u", position.line, position.column);
    text_printf(&heading, ": %s: ", kind);
    text_append(&heading, message);
    if (code) text_printf(&heading, " [%s]", code);
    append_line(out, text_str(&heading));
    if (position.line) render_excerpt(out, span, position);
}

void diag_render(Text *out, const Diagnostic *diagnostic) {
    static const char *const kinds[] = {[SEVERITY_WARNING] = "warning",
                                        [SEVERITY_UNSUPPORTED] = "unsupported",
                                        [SEVERITY_ERROR] = "error",
                                        [SEVERITY_FAILURE] = "error"};
    render_entry(out, diagnostic->span, kinds[diag_severity(diagnostic->code)], diagnostic->message,
                 diag_code_name(diagnostic->code));
    for (size_t i = 0; i < diagnostic->notes.count; i++)
        render_entry(out, diagnostic->notes.items[i].span, "note", diagnostic->notes.items[i].message, NULL);
    Text keywords = {.arena = out->arena};
    for (size_t i = 0; i < diagnostic->keywords.count; i++)
        text_printf(&keywords, "%s %.*s", i ? "" : "      = with keywords", STR_ARG(diagnostic->keywords.items[i]));
    if (keywords.bytes.count) append_line(out, text_str(&keywords));
}
