#include "assets/unity_edit.h"

#include <stdlib.h>

static const UnityValue *key_of(const UnityValue *value) {
    return value - 1;
}

static uint32_t after_colon(const UnityEdit *edit, const UnityValue *value) {
    Span key = key_of(value)->span;
    const char *text = edit->source->text.data;
    size_t colon = key.offset + key.length + strspn(text + key.offset + key.length, " ");
    return text[colon] == ':' ? colon + 1 : key.offset + key.length;
}

// The span of a list or a mapping without brackets is only its start.
static uint32_t end_of(const UnityEdit *edit, const UnityValue *value, bool is_field) {
    if (value->kind == YAML_NOTHING && is_field) {
        uint32_t start = after_colon(edit, value);
        return value->span.length > 1 ? value->span.offset + value->span.length
                                      : start + strspn(edit->source->text.data + start, " ~");
    }
    size_t count = unity_count(value);
    uint32_t end = value->span.offset + value->span.length;
    if (!count) return end;
    uint32_t last_end = end_of(edit, unity_item(value, count - 1), value->kind == YAML_MAP);
    return MAX(end, last_end);
}

static int column_of(const UnityEdit *edit, const UnityValue *node) {
    const char *text = edit->source->text.data;
    uint32_t start = node->span.offset;
    while (start && text[start - 1] != '\n' && text[start - 1] != '\r')
        start--;
    return (int)(node->span.offset - start);
}

static Str line_end(const UnityEdit *edit) {
    const char *end = strpbrk(edit->source->text.data, "\r\n");
    return end && *end == '\r' ? (Str){end, end[1] == '\n' ? 2 : 1} : STR("\n");
}

static void splice(UnityEdit *edit, uint32_t start, uint32_t end, int indent, Str lines) {
    Text text = {.arena = edit->arena};
    text_append(&text, str_take_part(&lines, '\n'));
    while (lines.length) {
        Str line = str_take_part(&lines, '\n'), ending = line_end(edit);
        text_printf(&text, "%.*s%*s%.*s", STR_ARG(ending), indent, "", STR_ARG(line));
    }
    size_t order = edit->splices.count;
    PUSH(edit->arena, edit->splices, (Splice){start, end, order, text_str(&text)});
}

void unity_edit_replace(UnityEdit *edit, const UnityValue *value, Str text) {
    splice(edit, after_colon(edit, value), end_of(edit, value, true), column_of(edit, key_of(value)), text);
}

void unity_edit_append(UnityEdit *edit, const UnityValue *value, Str lines) {
    if (!unity_count(value)) {
        unity_edit_replace(edit, value, lines);
        return;
    }
    uint32_t end = end_of(edit, value, true);
    end += strcspn(edit->source->text.data + end, "\r\n");
    splice(edit, end, end, column_of(edit, key_of(value)), lines);
}

void unity_edit_set(UnityEdit *edit, const UnityValue *map, const char *key, Str text) {
    const UnityValue *value = unity_field(map, key);
    if (value) {
        unity_edit_replace(edit, value, text);
        return;
    }
    Text lines = {.arena = edit->arena};
    for (Str rest = str_format(edit->arena, "%s:%.*s", key, STR_ARG(text)); rest.length;) {
        Str line = str_take_part(&rest, '\n');
        text_printf(&lines, "\n  %.*s", STR_ARG(line));
    }
    unity_edit_append(edit, map, text_str(&lines));
}

static int by_place(const void *left, const void *right) {
    const Splice *a = left, *b = right;
    return a->start != b->start ? (a->start < b->start ? -1 : 1) : a->order < b->order ? -1 : 1;
}

Str unity_edit_result(UnityEdit *edit) {
    const Source *source = edit->source;
    if (edit->splices.count) qsort(edit->splices.items, edit->splices.count, sizeof(Splice), by_place);
    Text file = {.arena = edit->arena};
    text_append(&file, str_slice(source->bytes, 0, source->text.data - source->bytes.data));
    size_t done = 0;
    for (size_t i = 0; i < edit->splices.count; i++) {
        const Splice *next = &edit->splices.items[i];
        if (next->start < done || next->end < next->start || next->end > source->text.length) return STR("");
        text_append(&file, str_slice(source->text, done, next->start));
        text_append(&file, next->text);
        done = next->end;
    }
    text_append(&file, str_slice(source->text, done, source->text.length));
    return text_str(&file);
}

Str unity_quoted(Arena *arena, Str name) {
    bool is_plain = name.length && !str_is(name, "null") && str_trim(name).length == name.length;
    Text quoted = {.arena = arena};
    for (size_t i = 0; i < name.length; i++) {
        unsigned char c = name.data[i];
        is_plain &= c >= ' ' && !strchr(i ? ":#,[]{}" : ":#,[]{}-?&*!|>'\"%@`~", c);
        if (c < ' ' || c == '"' || c == '\\')
            text_printf(&quoted, "\\x%02x", c);
        else
            text_append(&quoted, str_slice(name, i, i + 1));
    }
    return is_plain ? str_copy(arena, name) : str_format(arena, "\"%s\"", text_str(&quoted).data);
}
