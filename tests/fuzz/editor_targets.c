// The targets of the language server. All that it sends must be JSON, which the editor checks.
#include "fuzz/fuzz.h"
#include "support/editor.h"

static void finish_checks(Editor *editor) {
    while (pn_language_server_work(editor->server)) {
    }
}

// A message may name only the editor's own folder, as '@', so that no server searches the whole machine.
static bool stays_inside(Str input) {
    for (Str rest = input; rest.length; rest = str_slice(rest, 1, rest.length))
        if (str_starts_with_nocase(rest, "file:") || str_starts_with(rest, "..") || str_starts_with_nocase(rest, "%2e"))
            return false;
    return true;
}

// Each line is a message, unless it starts with '!': the rest of that one is sent as it is.
void fuzz_messages(Trial *trial) {
    if (!stays_inside(trial->input)) return;
    Editor *editor = editor_start(trial->arena, NULL);
    for (Str rest = trial->input; rest.length;) {
        Text message = {.arena = trial->arena}, stream = {.arena = trial->arena};
        for (Str line = str_take_part(&rest, '\n'); line.length;) {
            text_append(&message, str_take_part(&line, '@'));
            if (line.length) text_printf(&message, "%s/", editor_uri(editor, "Assets"));
        }
        Str body = text_str(&message);
        if (str_starts_with(body, "!")) {
            text_printf(&stream, "%s\r\n", body.data + 1);
        } else {
            text_printf(&stream, "Content-Length: %zu\r\n\r\n", body.length);
            text_append(&stream, body);
        }
        size_t half = stream.bytes.count / 2;
        pn_language_server_receive(editor->server, stream.bytes.items, half);
        pn_language_server_receive(editor->server, stream.bytes.items + half, stream.bytes.count - half);
        if (!body.length) finish_checks(editor);
    }
}

// The input is a document, and every question is asked at places all over it.
void fuzz_documents(Trial *trial) {
    enum { QUESTIONS = 24 };
    static const char *const methods[] = {"completion",    "hover",  "signatureHelp", "definition",
                                          "prepareRename", "rename", "references",    "documentSymbol"};
    const char *name = "Input.shader",
               *text = json_string_value(json_owned(trial->arena, json_string(trial->input.data)));
    if (!text) return;
    Editor *editor = editor_start(trial->arena, "{}");
    editor_open(editor, name, text);
    Dice dice = {hash_bytes(text, strlen(text))};
    for (size_t i = 0; i < QUESTIONS; i++) {
        json_t *params = editor_params_at(editor, name, dice_below(&dice, strlen(text) + 1));
        json_object_set_new(params, "newName", json_string("renamed"));
        editor_request(editor, str_format(trial->arena, "textDocument/%s", methods[i % COUNT_OF(methods)]).data,
                       params);
    }
}
