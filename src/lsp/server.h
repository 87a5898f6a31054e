// The Language Server Protocol over src/language: the server's state, and what its parts share.
#pragma once

#include "base/json.h"
#include "language/language.h"
#include "lsp/lines.h"
#include "penumbra/tooling/language.h"

// What a document waits for, by rising urgency.
typedef enum Pending { PENDING_NOTHING, PENDING_THOROUGH_CHECK, PENDING_QUICK_CHECK } Pending;

typedef struct Document {
    Buffer buffer;
    Str uri;
    json_int_t version;
    Arena *arena, *text_arena, *recollection_arena, *report_arena;
    Pending pending;
    uint64_t changed_at; // the server's count of changes
    json_t *published;   // the last parameters of publishDiagnostics; may be NULL
    json_t *actions;     // each quick fix, as {"range", "action"}; may be NULL
} Document;

// What the client has said that it can take.
typedef struct Client {
    bool counts_bytes, takes_markdown, takes_nested_symbols, takes_inactive_regions, fades_diagnostics;
    bool watches_files, takes_label_offsets;
} Client;

// A stream that is being cut into messages.
typedef struct Inbox {
    Text waiting;
    size_t searched;  // bytes of it, for the end of a header
    bool has_header;  // which has been taken off
    size_t announced; // bytes of the message; past the limit, those still to pass over
    bool is_skipping;
} Inbox;

struct pn_language_server {
    Arena *arena, *message_arena, *work_arena;
    pn_language_server_desc desc;
    Str cache_folder;
    Workspace workspace;
    LIST(Document *) documents; // in the order of the workspace's buffers
    Client client;
    Inbox inbox;
    enum { SERVER_NEW, SERVER_RUNNING, SERVER_SHUT_DOWN } state;
    bool has_ended;
    uint64_t changes;
};

typedef pn_language_server Server;

typedef enum ErrorCode {
    ERROR_NONE,
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_METHOD_NOT_FOUND = -32601,
    ERROR_INVALID_PARAMS = -32602,
    ERROR_INTERNAL = -32603,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_REQUEST_FAILED = -32803,
} ErrorCode;

// One message that is being handled, or one check.
typedef struct Exchange {
    Server *server;
    Arena *arena;
    json_t *params;
    Document *document; // that the parameters name, for the methods that need one
    size_t offset;      // of their position in the source's text, likewise
    Map files;          // by path, what locations in each need
    ErrorCode error;
    Str complaint;
} Exchange;

// Returns the result, which the caller takes over; NULL for null.
typedef json_t *Handler(Exchange *exchange);

static inline json_t *exchange_fail(Exchange *exchange, ErrorCode error, Str complaint) {
    exchange->error = error;
    exchange->complaint = complaint;
    return NULL;
}

// server.c
// `path` is keys with '.' between them. NULL if any is missing.
json_t *json_at(const json_t *root, const char *path);
// Empty unless it is a string.
Str json_str(const json_t *value);
// These take `params` over. The answer to a request is not waited for.
void server_ask(Server *server, Arena *arena, const char *method, json_t *params);
void server_notify(Server *server, Arena *arena, const char *method, json_t *params);
// For a message whose id cannot be known.
void server_send_error(Server *server, ErrorCode error, const char *complaint);

// lifecycle.c
Handler on_initialize, on_initialized, on_shutdown, on_folders_changed;

// documents.c
Document *server_find_document(Server *server, Arena *arena, Str uri);
Document *server_document_at(const Server *server, Str path);
Snapshot *exchange_snapshot(const Exchange *exchange);
Handler on_open, on_change, on_close, on_files_changed;

// locations.c
bool read_place(const json_t *position, LinePlace *place);
// Of a position in the document's source.
size_t document_offset(const Exchange *exchange, LinePlace place);
json_t *json_of_range(Exchange *exchange, Span span);
// Empty if an editor could not open it.
Str exchange_uri(Exchange *exchange, const Source *source);
// NULL if an editor could not open it.
json_t *json_of_location(Exchange *exchange, Span span);
json_t *json_of_edits(Exchange *exchange, const Edits *edits);

// checks.c
// Makes the document's quick check now, if it waits for one.
void server_catch_up(Server *server, Arena *arena, Document *document);
Handler on_code_action;

// requests.c
Handler on_completion, on_hover, on_signature_help, on_definition, on_references, on_prepare_rename, on_rename,
    on_symbols;
