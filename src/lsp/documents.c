// The open documents, kept in step with the editor's.
#include "base/limits.h"
#include "lsp/library_copies.h"
#include "lsp/server.h"
#include "lsp/uri.h"
#include "shaderlab/check.h"

// A document that is no file, such as "untitled:1", gets a path in a folder that does not exist.
static Str path_of(const Server *server, Arena *arena, Str uri) {
    Str path = uri_to_path(arena, uri);
    if (!path.length)
        return str_format(arena, "/<unsaved>/%016llx", (unsigned long long)hash_bytes(uri.data, uri.length));
    Str original = library_original_path(arena, server->cache_folder, path);
    for (size_t i = 0; i < library_file_count; i++)
        if (str_is(original, library_files[i].path)) return original;
    return path;
}

Document *server_document_at(const Server *server, Str path) {
    for (size_t i = 0; i < server->documents.count; i++)
        if (str_equal(server->documents.items[i]->buffer.path, path)) return server->documents.items[i];
    return NULL;
}

Document *server_find_document(Server *server, Arena *arena, Str uri) {
    return server_document_at(server, path_of(server, arena, uri));
}

Snapshot *exchange_snapshot(const Exchange *exchange) {
    return snapshot_create(exchange->arena, &exchange->server->workspace, &exchange->document->buffer, false);
}

static void check_again(Document *document) {
    document->pending = MAX(document->pending, PENDING_THOROUGH_CHECK);
}

// An empty path stands for any file.
// The search for a host is slow, so it is made again only for a file that its host does not reach.
static void note_change(Server *server, Str path) {
    server->changes++;
    for (size_t i = 0; i < server->documents.count; i++) {
        Document *other = server->documents.items[i];
        Recollection *known = &other->buffer.recollection;
        if (str_equal(other->buffer.path, path)) continue;
        known->knows_host &= known->is_reached;
        if (!path.length || !known->is_reached || map_get(&known->dependencies, path)) check_again(other);
    }
}

json_t *on_files_changed(Exchange *exchange) {
    note_change(exchange->server, STR(""));
    return NULL;
}

static void set_text(Exchange *exchange, Document *document, Str text) {
    arena_reset(document->text_arena);
    document->buffer.bytes = STR("");
    document->buffer.bytes = str_copy(document->text_arena, text);
    document->version = json_integer_value(json_at(exchange->params, "textDocument.version"));
    document->pending = PENDING_QUICK_CHECK;
    note_change(exchange->server, document->buffer.path);
    document->changed_at = exchange->server->changes;
}

static Document *add_document(Server *server, Str uri, Str path) {
    Arena *arena = arena_create(server->arena);
    Document *document = NEW(arena, Document);
    *document = (Document){{str_copy(arena, path), STR("")},
                           str_copy(arena, uri),
                           0,
                           arena,
                           arena_create(arena),
                           arena_create(arena),
                           arena_create(arena)};
    RESERVE(server->arena, server->documents, server->documents.count + 1);
    PUSH(server->arena, server->workspace.buffers, &document->buffer);
    PUSH(server->arena, server->documents, document);
    return document;
}

json_t *on_open(Exchange *exchange) {
    Server *server = exchange->server;
    Str uri = json_str(json_at(exchange->params, "textDocument.uri"));
    const json_t *text = json_at(exchange->params, "textDocument.text");
    if (!uri.length || strlen(uri.data) != uri.length || !json_is_string(text))
        return exchange_fail(exchange, ERROR_INVALID_PARAMS, STR("'textDocument' needs a uri and a text"));
    Str path = path_of(server, exchange->arena, uri);
    Document *document = server_document_at(server, path);
    set_text(exchange, document ? document : add_document(server, uri, path), json_str(text));
    // It may be the include file that another has been lacking, or a better host.
    bool may_be_host = is_checkable(path);
    for (size_t i = 0; i < server->documents.count; i++) {
        Document *other = server->documents.items[i];
        bool looks_for_host = may_be_host && !is_checkable(other->buffer.path);
        other->buffer.recollection.knows_host &= !looks_for_host;
        if (looks_for_host || json_array_size(json_at(other->published, "diagnostics"))) check_again(other);
    }
    return NULL;
}

// Without a range, it replaces the whole text.
static bool apply_change(Draft *draft, const json_t *change) {
    const json_t *range = json_at(change, "range"), *inserted = json_at(change, "text");
    LinePlace first = {0}, last = {UINT32_MAX};
    if (range && !json_is_null(range) &&
        (!read_place(json_at(range, "start"), &first) || !read_place(json_at(range, "end"), &last)))
        return false;
    return json_is_string(inserted) && draft_replace(draft, first, last, json_str(inserted));
}

json_t *on_change(Exchange *exchange) {
    const json_t *changes = json_at(exchange->params, "contentChanges");
    size_t growth = 0;
    for (size_t i = 0; i < json_array_size(changes); i++)
        growth += json_str(json_at(json_array_get(changes, i), "text")).length;
    Draft draft =
        draft_start(exchange->arena, exchange->document->buffer.bytes, growth, exchange->server->client.counts_bytes);
    bool is_sound = json_is_array(changes);
    for (size_t i = 0; is_sound && i < json_array_size(changes); i++)
        is_sound = apply_change(&draft, json_array_get(changes, i));
    if (!is_sound)
        return exchange_fail(exchange, ERROR_INVALID_PARAMS,
                             STR("'contentChanges' is malformed, so the document is left as it was"));
    Str text = draft_finish(&draft);
    if (text.length > LIMIT_MESSAGE_BYTES)
        return exchange_fail(exchange, ERROR_INVALID_PARAMS,
                             str_format(exchange->arena,
                                        "the document would pass the limit of %d MiB, so it is left as it was",
                                        LIMIT_MESSAGE_BYTES >> 20));
    set_text(exchange, exchange->document, text);
    return NULL;
}

json_t *on_close(Exchange *exchange) {
    Server *server = exchange->server;
    Document *document = exchange->document;
    server_notify(server, exchange->arena, "textDocument/publishDiagnostics",
                  json_pack("{so s[]}", "uri", json_of_text(exchange->arena, document->uri), "diagnostics"));
    size_t index = 0;
    while (server->documents.items[index] != document)
        index++;
    server->documents.items[index] = server->documents.items[--server->documents.count];
    server->workspace.buffers.items[index] = server->workspace.buffers.items[--server->workspace.buffers.count];
    note_change(server, document->buffer.path);
    arena_destroy(document->arena);
    return NULL;
}
