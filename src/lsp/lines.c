#include "lsp/lines.h"

#include "hlsl/lexer.h"

Lines lines_index(Arena *arena, Str text, bool counts_bytes) {
    Lines lines = {text, counts_bytes};
    PUSH(arena, lines.starts, 0);
    for (size_t i = 0; i < text.length; i++) {
        bool starts_pair = text.data[i] == '\r' && i + 1 < text.length && text.data[i + 1] == '\n';
        if (is_line_end(text.data[i]) && !starts_pair) PUSH(arena, lines.starts, i + 1);
    }
    return lines;
}

static size_t character_bytes(Str text, size_t at) {
    unsigned char lead = text.data[at];
    size_t size = lead >= 0xF5 ? 1 : lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC2 ? 2 : 1;
    for (size_t i = 1; i < size; i++)
        if (at + i >= text.length || (text.data[at + i] & 0xC0) != 0x80) return 1;
    return size;
}

static uint32_t units_of(const Lines *lines, size_t bytes) {
    return lines->counts_bytes ? bytes : 1 + (bytes == 4);
}

size_t lines_offset(const Lines *lines, LinePlace place) {
    if (place.line >= lines->starts.count) return lines->text.length;
    size_t at = lines->starts.items[place.line];
    while (at < lines->text.length && !is_line_end(lines->text.data[at])) {
        size_t bytes = character_bytes(lines->text, at);
        if (units_of(lines, bytes) > place.character) break;
        place.character -= units_of(lines, bytes);
        at += bytes;
    }
    return at;
}

LinePlace lines_place(const Lines *lines, size_t offset) {
    size_t low = 0, high = lines->starts.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(lines->starts.items[middle] <= offset ? &low : &high) = middle;
    }
    LinePlace place = {low};
    for (size_t at = lines->starts.items[low], bytes; at < MIN(offset, lines->text.length); at += bytes) {
        bytes = character_bytes(lines->text, at);
        place.character += is_line_end(lines->text.data[at]) ? 0 : units_of(lines, bytes);
    }
    return place;
}
