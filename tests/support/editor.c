#include "support/editor.h"

#include "base/path.h"
#include "lsp/uri.h"

static void keep_message(const char *message, size_t size, void *user_data) {
    json_t *value = json_loadb(message, size, JSON_ALLOW_NUL, NULL);
    assert_non_null(value);
    json_push(((Editor *)user_data)->received, value);
}

static void pause_editor(pn_language_server *server, void *user_data) {
    Editor *editor = user_data;
    (void)server;
    if (editor->on_pause) editor->on_pause(editor);
}

static void destroy_context(void *context) {
    pn_context_destroy(context);
}

Editor *editor_start(Arena *arena, const char *capabilities) {
    Editor *editor = NEW(arena, Editor);
    *editor = (Editor){arena, workplace_create(arena), .received = json_owned(arena, json_array())};
    pn_context *context;
    const char *cache = path_join(arena, editor->place.folder, STR(".cache")).data;
    assert_int_equal(pn_context_create(&(pn_context_desc){.threads = 1, .cache_folder = cache}, &context), PN_OK);
    arena_defer(arena, destroy_context, context);
    pn_language_server_desc desc = {keep_message, pause_editor, editor};
    assert_int_equal(pn_language_server_create(context, &desc, &editor->server), PN_OK);
    if (capabilities)
        editor_request(
            editor, "initialize",
            json_pack("{ss so}", "rootUri", editor_uri(editor, ""), "capabilities", json_loads(capabilities, 0, NULL)));
    return editor;
}

const char *editor_uri(const Editor *editor, const char *name) {
    if (strchr(name, ':')) return name;
    return uri_from_path(editor->arena, path_join(editor->arena, editor->place.folder, str_from(name))).data;
}

static void send_message(Editor *editor, json_t *message) {
    assert_non_null(message);
    Arena *scratch = arena_create(editor->arena);
    const char *text = json_write(scratch, json_owned(scratch, message), 0);
    pn_language_server_handle(editor->server, text, strlen(text));
    arena_destroy(scratch);
}

void editor_notify(Editor *editor, const char *method, json_t *params) {
    send_message(editor, json_pack("{ss so*}", "method", method, "params", params));
}

json_t *editor_request(Editor *editor, const char *method, json_t *params) {
    int id = (int)json_array_size(editor->received);
    send_message(editor, json_pack("{si ss so*}", "id", id, "method", method, "params", params));
    json_t *response = json_array_get(editor->received, json_array_size(editor->received) - 1);
    assert_true(json_is_integer(json_at(response, "id")));
    assert_int_equal(json_integer_value(json_at(response, "id")), id);
    return response;
}

static void keep_text(Editor *editor, const char *name, Str text) {
    map_set(editor->arena, &editor->texts, str_from(name), arena_copy(editor->arena, &text, 1, sizeof text));
}

Str editor_text(const Editor *editor, const char *name) {
    const Str *text = map_get(&editor->texts, str_from(name));
    return text ? *text : workplace_read(&editor->place, name);
}

void editor_open(Editor *editor, const char *name, const char *text) {
    keep_text(editor, name, str_from(text));
    editor_notify(editor, "textDocument/didOpen",
                  json_pack("{s{ss si ss}}", "textDocument", "uri", editor_uri(editor, name), "version",
                            ++editor->version, "text", text));
}

static size_t find(Str text, const char *part) {
    const char *at = strstr(text.data, part);
    if (!at) fail_msg("'%s' is not in the document", part);
    return at - text.data;
}

static json_t *position_of(const Editor *editor, Str text, size_t offset) {
    Lines lines = lines_index(editor->arena, text, false);
    LinePlace place = lines_place(&lines, offset);
    return json_pack("{si si}", "line", place.line, "character", place.character);
}

void editor_replace(Editor *editor, const char *name, const char *old, const char *text) {
    Str before = editor_text(editor, name);
    size_t start = find(before, old), end = start + strlen(old);
    keep_text(editor, name, str_format(editor->arena, "%.*s%s%s", (int)start, before.data, text, before.data + end));
    editor_notify(editor, "textDocument/didChange",
                  json_pack("{s{ss si} s[{s{so so} ss}]}", "textDocument", "uri", editor_uri(editor, name), "version",
                            ++editor->version, "contentChanges", "range", "start", position_of(editor, before, start),
                            "end", position_of(editor, before, end), "text", text));
}

json_t *editor_last(const Editor *editor, const char *method, const char *name) {
    for (size_t i = json_array_size(editor->received); i-- > 0;) {
        json_t *message = json_array_get(editor->received, i), *uri = json_at(message, "params.uri");
        if (str_is(json_str(json_at(message, "method")), method) &&
            str_is(json_str(uri ? uri : json_at(message, "params.textDocument.uri")), editor_uri(editor, name)))
            return json_at(message, "params");
    }
    return NULL;
}

json_t *editor_diagnostics(Editor *editor, const char *name) {
    while (pn_language_server_work(editor->server)) {
    }
    json_t *diagnostics = json_at(editor_last(editor, "textDocument/publishDiagnostics", name), "diagnostics");
    assert_true(json_is_array(diagnostics));
    return diagnostics;
}

json_t *editor_params_at(Editor *editor, const char *name, size_t offset) {
    return json_pack("{s{ss} so s{sb}}", "textDocument", "uri", editor_uri(editor, name), "position",
                     position_of(editor, editor_text(editor, name), offset), "context", "includeDeclaration", true);
}

json_t *editor_params(Editor *editor, const char *name, const char *place) {
    Str after = str_from(place), before = str_take_part(&after, '|');
    const char *whole = str_format(editor->arena, "%.*s%.*s", STR_ARG(before), STR_ARG(after)).data;
    return editor_params_at(editor, name, find(editor_text(editor, name), whole) + before.length);
}

json_t *editor_ask(Editor *editor, const char *method, const char *name, const char *place) {
    json_t *response = editor_request(editor, str_format(editor->arena, "textDocument/%s", method).data,
                                      editor_params(editor, name, place));
    assert_non_null(json_at(response, "result"));
    return json_at(response, "result");
}

static size_t offset_of(Str text, const json_t *position) {
    LinePlace place = {0};
    assert_true(read_place(position, &place));
    return place_offset(text, place, false);
}

const char *editor_covered(Editor *editor, Str text, const json_t *range) {
    return str_copy(editor->arena,
                    str_slice(text, offset_of(text, json_at(range, "start")), offset_of(text, json_at(range, "end"))))
        .data;
}

const char *editor_edited(Editor *editor, const char *name, const json_t *edit) {
    Str text = editor_text(editor, name);
    const json_t *edits = json_object_get(json_at(edit, "changes"), editor_uri(editor, name));
    Text edited = {.arena = editor->arena};
    size_t done = 0;
    for (size_t i = 0; i < json_array_size(edits); i++) {
        const json_t *one = json_array_get(edits, i);
        size_t start = offset_of(text, json_at(one, "range.start"));
        assert_true(start >= done);
        text_append(&edited, str_slice(text, done, start));
        text_append(&edited, json_str(json_at(one, "newText")));
        done = offset_of(text, json_at(one, "range.end"));
    }
    text_append(&edited, str_slice(text, done, text.length));
    return text_str(&edited).data;
}
