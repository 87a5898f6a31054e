// A client of the language server, in the test's own process. A place is given as some text of the document with a '|'
// at the cursor, such as "o.po|s =".
#pragma once

#include "lsp/server.h"
#include "support/program.h"

typedef struct Editor {
    Arena *arena;
    Workplace place; // is the workspace
    pn_language_server *server;
    json_t *received; // every message, in order
    Map texts;        // by name, to a Str
    int version;
    void (*on_pause)(struct Editor *editor);
} Editor;

// `capabilities` is JSON; with NULL the server is not initialised.
Editor *editor_start(Arena *arena, const char *capabilities);
const char *editor_uri(const Editor *editor, const char *name);
// These two take `params` over. The second gives the whole response.
void editor_notify(Editor *editor, const char *method, json_t *params);
json_t *editor_request(Editor *editor, const char *method, json_t *params);

void editor_open(Editor *editor, const char *name, const char *text);
// Replaces the first `old` by a change of that range.
void editor_replace(Editor *editor, const char *name, const char *old, const char *text);
Str editor_text(const Editor *editor, const char *name);
// Lets the server finish its checks, and gives the document's last diagnostics.
json_t *editor_diagnostics(Editor *editor, const char *name);
// The parameters of the last such notification about the document; NULL if there has been none.
json_t *editor_last(const Editor *editor, const char *method, const char *name);

json_t *editor_params_at(Editor *editor, const char *name, size_t offset);
json_t *editor_params(Editor *editor, const char *name, const char *place);
// The result of "textDocument/METHOD".
json_t *editor_ask(Editor *editor, const char *method, const char *name, const char *place);
// The text that a range covers.
const char *editor_covered(Editor *editor, Str text, const json_t *range);
// The document's text after a WorkspaceEdit. It need not be open.
const char *editor_edited(Editor *editor, const char *name, const json_t *edit);
