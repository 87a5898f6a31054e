// JSON-RPC: reads a message, finds its handler, and sends the answer.
#include "lsp/server.h"

#include "api/call.h"

typedef enum Needs { NEEDS_NOTHING, NEEDS_DOCUMENT, NEEDS_POSITION } Needs;

static const struct Route {
    const char *method;
    Handler *handler;
    bool is_request;
    Needs needs;
} routes[] = {
    {"initialize", on_initialize, true},
    {"initialized", on_initialized},
    {"shutdown", on_shutdown, true},
    {"workspace/didChangeWorkspaceFolders", on_folders_changed},
    {"workspace/didChangeWatchedFiles", on_files_changed},
    {"textDocument/didOpen", on_open},
    {"textDocument/didChange", on_change, false, NEEDS_DOCUMENT},
    {"textDocument/didSave", on_files_changed},
    {"textDocument/didClose", on_close, false, NEEDS_DOCUMENT},
    {"textDocument/completion", on_completion, true, NEEDS_POSITION},
    {"textDocument/hover", on_hover, true, NEEDS_POSITION},
    {"textDocument/signatureHelp", on_signature_help, true, NEEDS_POSITION},
    {"textDocument/definition", on_definition, true, NEEDS_POSITION},
    {"textDocument/references", on_references, true, NEEDS_POSITION},
    {"textDocument/prepareRename", on_prepare_rename, true, NEEDS_POSITION},
    {"textDocument/rename", on_rename, true, NEEDS_POSITION},
    {"textDocument/documentSymbol", on_symbols, true, NEEDS_DOCUMENT},
    {"textDocument/codeAction", on_code_action, true, NEEDS_DOCUMENT},
};

json_t *json_at(const json_t *root, const char *path) {
    json_t *value = (json_t *)root;
    for (Str rest = str_from(path); rest.length;) {
        Str key = str_take_part(&rest, '.');
        value = json_object_getn(value, key.data, key.length);
    }
    return value;
}

Str json_str(const json_t *value) {
    return json_is_string(value) ? (Str){json_string_value(value), json_string_length(value)} : STR("");
}

static void send_message(Server *server, Arena *arena, json_t *message) {
    json_put(json_owned(arena, message), "jsonrpc", json_string("2.0"));
    const char *text = json_write(arena, message, JSON_COMPACT);
    server->desc.on_send(text, strlen(text), server->desc.user_data);
}

void server_notify(Server *server, Arena *arena, const char *method, json_t *params) {
    send_message(server, arena, json_pack("{ss so}", "method", method, "params", params));
}

void server_ask(Server *server, Arena *arena, const char *method, json_t *params) {
    send_message(server, arena, json_pack("{ss ss so}", "id", method, "method", method, "params", params));
}

static void send_error(Server *server, Arena *arena, json_t *id, ErrorCode error, Str complaint) {
    send_message(
        server, arena,
        json_pack("{sO? s{si so}}", "id", id, "error", "code", error, "message", json_of_text(arena, complaint)));
}

typedef struct Incoming {
    Server *server;
    Str text;
    json_t *id; // of a request
    ErrorCode error;
    const char *complaint;
} Incoming;

static void send_incomings_error(void *data) {
    Incoming *incoming = data;
    send_error(incoming->server, incoming->server->message_arena, incoming->id, incoming->error,
               str_from(incoming->complaint));
}

void server_send_error(Server *server, ErrorCode error, const char *complaint) {
    guard_run(send_incomings_error, &(Incoming){server, .error = error, .complaint = complaint});
    arena_reset(server->message_arena);
}

static json_t *follow_route(Exchange *exchange, const struct Route *route) {
    if (route->needs == NEEDS_NOTHING) return route->handler(exchange);
    Str uri = json_str(json_at(exchange->params, "textDocument.uri"));
    exchange->document = server_find_document(exchange->server, exchange->arena, uri);
    if (!exchange->document)
        return exchange_fail(exchange, ERROR_INVALID_PARAMS, STR("'textDocument' names no open document"));
    if (route->needs == NEEDS_DOCUMENT) return route->handler(exchange);
    LinePlace place;
    if (!read_place(json_at(exchange->params, "position"), &place))
        return exchange_fail(exchange, ERROR_INVALID_PARAMS, STR("'position' needs a line and a character"));
    exchange->offset = document_offset(exchange, place);
    return route->handler(exchange);
}

static json_t *dispatch(Exchange *exchange, Str method, bool is_request) {
    Server *server = exchange->server;
    if (server->state == SERVER_NEW && !str_is(method, "initialize"))
        return exchange_fail(exchange, ERROR_NOT_INITIALIZED, STR("'initialize' comes first"));
    if (server->state == SERVER_SHUT_DOWN)
        return exchange_fail(exchange, ERROR_INVALID_REQUEST, STR("the server has been shut down"));
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        if (str_is(method, routes[i].method) && routes[i].is_request == is_request)
            return follow_route(exchange, &routes[i]);
    return exchange_fail(exchange, ERROR_METHOD_NOT_FOUND,
                         str_format(exchange->arena, "there is no method '%.*s'", STR_ARG(method)));
}

// A notification has no answer, so its fault goes to the client's log.
static void answer(Exchange *exchange, json_t *id, Str method, json_t *result) {
    enum { LOG_ERROR = 1 };
    Arena *arena = exchange->arena;
    if (id && exchange->error)
        send_error(exchange->server, arena, id, exchange->error, exchange->complaint);
    else if (id)
        send_message(exchange->server, arena, json_pack("{sO so?}", "id", id, "result", result));
    else if (exchange->error == ERROR_INVALID_PARAMS)
        server_notify(
            exchange->server, arena, "window/logMessage",
            json_pack("{si so}", "type", LOG_ERROR, "message",
                      json_of_text(arena, str_format(arena, "%s: %s", method.data, exchange->complaint.data))));
}

static void handle(void *data) {
    Incoming *incoming = data;
    Server *server = incoming->server;
    Arena *arena = server->message_arena;
    json_error_t fault;
    json_t *message = json_parse(arena, incoming->text, JSON_DECODE_ANY | JSON_ALLOW_NUL, &fault);
    if (!message) {
        send_error(server, arena, NULL, ERROR_PARSE, str_from(fault.text));
        return;
    }
    json_t *id = json_at(message, "id"), *method = json_at(message, "method");
    if (id && !method && (json_at(message, "result") || json_at(message, "error"))) return;
    bool has_sound_id = json_is_string(id) || json_is_number(id);
    if (!json_is_string(method) || (id && !has_sound_id)) {
        send_error(server, arena, has_sound_id ? id : NULL, ERROR_INVALID_REQUEST,
                   STR("a message is an object with a method, and its id a number or a string"));
    } else if (str_is(json_str(method), "exit")) {
        server->has_ended = true;
    } else {
        incoming->id = id;
        Exchange exchange = {server, arena, json_at(message, "params")};
        answer(&exchange, id, json_str(method), dispatch(&exchange, json_str(method), id));
    }
}

void pn_language_server_handle(pn_language_server *server, const char *message, size_t size) {
    Incoming incoming = {server, {size ? message : "", size}, .error = ERROR_INTERNAL, .complaint = "memory ran out"};
    if (!server->has_ended && !guard_run(handle, &incoming)) guard_run(send_incomings_error, &incoming);
    arena_reset(server->message_arena);
}

bool pn_language_server_has_ended(const pn_language_server *server, pn_status *status) {
    *status = server->state == SERVER_SHUT_DOWN ? PN_OK : PN_BAD_INPUT;
    return server->has_ended;
}

typedef struct Creation {
    const pn_language_server_desc *desc;
    Server *server;
} Creation;

static void create(Call *call, void *arguments) {
    Creation *creation = arguments;
    if (!call_require(call, creation->desc && creation->desc->on_send, "a language server needs on_send")) return;
    Arena *arena = arena_create(call->context->arena);
    Server *server = NEW(arena, Server);
    *server = (Server){arena,
                       arena_create(arena),
                       arena_create(arena),
                       *creation->desc,
                       call->context->cache_folder,
                       .workspace = {files_create(arena), call->context->project_options},
                       .inbox.waiting.arena = arena};
    files_confine(server->workspace.library, files_fence(call->context->files));
    creation->server = server;
}

pn_status pn_language_server_create(pn_context *context, const pn_language_server_desc *desc,
                                    pn_language_server **server) {
    Creation creation = {desc};
    pn_status status = call_run(context, create, &creation);
    *server = creation.server;
    return status;
}
