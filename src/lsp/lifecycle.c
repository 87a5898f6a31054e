// The start and the end of a session: what each side can do, and which folders are open.
#include "lsp/server.h"
#include "lsp/uri.h"

static bool list_has(const json_t *list, const char *word) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (str_is(json_str(json_array_get(list, i)), word)) return true;
    return false;
}

static Client read_client(const json_t *capabilities) {
    const json_t *text = json_at(capabilities, "textDocument");
    return (Client){
        .counts_bytes = list_has(json_at(capabilities, "general.positionEncodings"), "utf-8"),
        .takes_markdown = list_has(json_at(text, "hover.contentFormat"), "markdown"),
        .takes_nested_symbols = json_is_true(json_at(text, "documentSymbol.hierarchicalDocumentSymbolSupport")),
        .takes_inactive_regions = json_is_true(json_at(text, "inactiveRegionsCapabilities.inactiveRegions")),
        .fades_diagnostics = json_is_object(json_at(text, "publishDiagnostics.tagSupport")),
        .takes_label_offsets =
            json_is_true(json_at(text, "signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport")),
        .watches_files = json_is_true(json_at(capabilities, "workspace.didChangeWatchedFiles.dynamicRegistration")),
    };
}

static void add_folder(Exchange *exchange, const json_t *uri) {
    Server *server = exchange->server;
    Str path = uri_to_path(exchange->arena, json_str(uri));
    if (path.length) PUSH(server->arena, server->workspace.folders, str_copy(server->arena, path));
}

static void add_folders(Exchange *exchange, const json_t *folders) {
    for (size_t i = 0; i < json_array_size(folders); i++)
        add_folder(exchange, json_at(json_array_get(folders, i), "uri"));
}

json_t *on_initialize(Exchange *exchange) {
    static const char capabilities[] =
        "{\"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": {\"includeText\": false}},"
        " \"completionProvider\": {\"triggerCharacters\": [\".\", \"#\", \"\\\"\", \"[\", \":\", \"/\"]},"
        " \"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\"]},"
        " \"hoverProvider\": true, \"definitionProvider\": true, \"referencesProvider\": true,"
        " \"renameProvider\": {\"prepareProvider\": true}, \"documentSymbolProvider\": true,"
        " \"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\"]}, \"inactiveRegionsProvider\": true,"
        " \"workspace\": {\"workspaceFolders\": {\"supported\": true, \"changeNotifications\": true}}}";
    Server *server = exchange->server;
    if (server->state != SERVER_NEW)
        return exchange_fail(exchange, ERROR_INVALID_REQUEST, STR("'initialize' has come before"));
    if (!json_is_object(exchange->params))
        return exchange_fail(exchange, ERROR_INVALID_PARAMS, STR("'params' is no object"));
    server->state = SERVER_RUNNING;
    server->client = read_client(json_at(exchange->params, "capabilities"));
    add_folders(exchange, json_at(exchange->params, "workspaceFolders"));
    if (!server->workspace.folders.count) add_folder(exchange, json_at(exchange->params, "rootUri"));
    json_t *offered = json_loads(capabilities, 0, NULL);
    json_put(offered, "positionEncoding", json_string(server->client.counts_bytes ? "utf-8" : "utf-16"));
    return json_pack("{so s{ss ss}}", "capabilities", offered, "serverInfo", "name", "penumbra", "version",
                     pn_version());
}

json_t *on_initialized(Exchange *exchange) {
    if (exchange->server->client.watches_files)
        server_ask(exchange->server, exchange->arena, "client/registerCapability",
                   json_pack("{s[{ss ss s{s[{ss}]}}]}", "registrations", "id", "shaders", "method",
                             "workspace/didChangeWatchedFiles", "registerOptions", "watchers", "globPattern",
                             "**/*.{shader,cginc,hlsl,glslinc,compute}"));
    return NULL;
}

json_t *on_folders_changed(Exchange *exchange) {
    StrList *folders = &exchange->server->workspace.folders;
    const json_t *removed = json_at(exchange->params, "event.removed");
    for (size_t i = 0; i < json_array_size(removed); i++) {
        Str path = uri_to_path(exchange->arena, json_str(json_at(json_array_get(removed, i), "uri")));
        for (size_t k = folders->count; k-- > 0;)
            if (str_equal(folders->items[k], path)) folders->items[k] = folders->items[--folders->count];
    }
    add_folders(exchange, json_at(exchange->params, "event.added"));
    return on_files_changed(exchange);
}

// A script that sends all its messages at once still gets its diagnostics.
json_t *on_shutdown(Exchange *exchange) {
    Server *server = exchange->server;
    for (size_t i = 0; i < server->documents.count; i++)
        server_catch_up(server, exchange->arena, server->documents.items[i]);
    server->state = SERVER_SHUT_DOWN;
    server->changes++;
    return NULL;
}
