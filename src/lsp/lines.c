// Counts lines and characters. All of it walks the text with `step`.
#include "lsp/lines.h"

#include "hlsl/lexer.h"

static size_t character_bytes(Str text, size_t at) {
    unsigned char lead = text.data[at];
    size_t size = lead >= 0xF5 ? 1 : lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC2 ? 2 : 1;
    for (size_t i = 1; i < size; i++)
        if (at + i >= text.length || (text.data[at + i] & 0xC0) != 0x80) return 1;
    return size;
}

static bool ends_line(Str text, size_t at) {
    bool starts_pair = text.data[at] == '\r' && at + 1 < text.length && text.data[at + 1] == '\n';
    return is_line_end(text.data[at]) && !starts_pair;
}

// Over one character. The CR of a pair takes no room.
static LineMark step(Str text, LineMark mark, bool counts_bytes) {
    size_t bytes = character_bytes(text, mark.offset);
    if (ends_line(text, mark.offset))
        mark.place = (LinePlace){mark.place.line + 1};
    else if (text.data[mark.offset] != '\r')
        mark.place.character += counts_bytes ? bytes : 1 + (bytes == 4);
    mark.offset += bytes;
    return mark;
}

size_t place_offset(Str text, LinePlace place, bool counts_bytes) {
    LineMark mark = {0};
    for (; mark.offset < text.length && mark.place.line < place.line; mark.offset++)
        mark.place.line += ends_line(text, mark.offset);
    while (mark.offset < text.length && !is_line_end(text.data[mark.offset])) {
        LineMark next = step(text, mark, counts_bytes);
        if (next.place.character > place.character) break;
        mark = next;
    }
    return mark.offset;
}

enum { BYTES_PER_MARK = 64 };

Lines lines_index(Arena *arena, Str text, bool counts_bytes) {
    Lines lines = {text, counts_bytes};
    RESERVE(arena, lines.marks, text.length / BYTES_PER_MARK + 1);
    for (LineMark mark = {0};; mark = step(text, mark, counts_bytes)) {
        if (mark.offset >= lines.marks.count * BYTES_PER_MARK) PUSH(arena, lines.marks, mark);
        if (mark.offset == text.length) return lines;
    }
}

LinePlace lines_place(const Lines *lines, size_t offset) {
    offset = MIN(offset, lines->text.length);
    LineMark mark = lines->marks.items[offset / BYTES_PER_MARK];
    while (mark.offset < offset)
        mark = step(lines->text, mark, lines->counts_bytes);
    return mark.place;
}

Draft draft_start(Arena *arena, Str text, size_t growth, bool counts_bytes) {
    size_t room = text.length + growth;
    Draft draft = {arena_buffer(arena, room + 1, 1), 0, growth, room, .counts_bytes = counts_bytes};
    memcpy(draft.bytes + growth, text.data, text.length);
    return draft;
}

static Str after_gap(const Draft *draft) {
    return (Str){draft->bytes + draft->gap_end, draft->room - draft->gap_end};
}

static void move_gap(Draft *draft, size_t start) {
    size_t end = start + draft->gap_end - draft->gap_start;
    if (start < draft->gap_start)
        memmove(draft->bytes + end, draft->bytes + start, draft->gap_start - start);
    else
        memmove(draft->bytes + draft->gap_start, draft->bytes + draft->gap_end, start - draft->gap_start);
    draft->gap_start = start;
    draft->gap_end = end;
}

// To the start of that line, or else of the last one that is not empty.
static void move_gap_to_line(Draft *draft, uint32_t line) {
    Str before = {draft->bytes, draft->gap_start}, after = after_gap(draft);
    size_t start = before.length;
    for (; draft->line > line; draft->line--) {
        do
            start--;
        while (start && !ends_line(before, start - 1));
    }
    for (size_t at = 0; draft->line < line && at + 1 < after.length; at++) {
        if (!ends_line(after, at)) continue;
        draft->line++;
        start = before.length + at + 1;
    }
    move_gap(draft, start);
}

static size_t offset_after_gap(const Draft *draft, LinePlace place) {
    place.line -= draft->line;
    return place_offset(after_gap(draft), place, draft->counts_bytes);
}

// The gap stays a line above the edit, which may put an LF after that line's CR.
bool draft_replace(Draft *draft, LinePlace first, LinePlace last, Str inserted) {
    uint32_t upper = MIN(first.line, last.line);
    move_gap_to_line(draft, upper ? upper - 1 : 0);
    size_t start = offset_after_gap(draft, first), end = offset_after_gap(draft, last);
    if (start > end) return false;
    size_t gap_end = draft->gap_end + (end - start) - inserted.length;
    memmove(draft->bytes + gap_end, draft->bytes + draft->gap_end, start);
    memcpy(draft->bytes + gap_end + start, inserted.data, inserted.length);
    draft->gap_end = gap_end;
    return true;
}

Str draft_finish(Draft *draft) {
    move_gap(draft, draft->gap_start + after_gap(draft).length);
    return (Str){draft->bytes, draft->gap_start};
}
