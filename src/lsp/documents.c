// The open documents, kept in step with the editor's, and places in files as the editor counts them.
#include "base/limits.h"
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

static Document *document_at(const Server *server, Str path) {
    for (size_t i = 0; i < server->documents.count; i++)
        if (str_equal(server->documents.items[i]->buffer.path, path)) return server->documents.items[i];
    return NULL;
}

Document *server_find_document(Server *server, Arena *arena, Str uri) {
    return document_at(server, path_of(server, arena, uri));
}

bool read_place(const json_t *position, LinePlace *place) {
    const json_t *line = json_at(position, "line"), *character = json_at(position, "character");
    if (!json_is_number(line) || !json_is_number(character) || json_number_value(line) < 0 ||
        json_number_value(character) < 0)
        return false;
    *place = (LinePlace){(uint32_t)MIN(json_number_value(line), UINT32_MAX),
                         (uint32_t)MIN(json_number_value(character), UINT32_MAX)};
    return true;
}

size_t document_offset(const Exchange *exchange, LinePlace place) {
    const Buffer *buffer = &exchange->document->buffer;
    Lines lines = lines_index(exchange->arena, buffer->bytes, exchange->server->client.counts_bytes);
    size_t offset = lines_offset(&lines, place),
           mark = buffer->bytes.length - source_create(exchange->arena, buffer->path, buffer->bytes)->text.length;
    return offset - MIN(offset, mark);
}

Snapshot *exchange_snapshot(const Exchange *exchange) {
    return snapshot_create(exchange->arena, &exchange->server->workspace, &exchange->document->buffer, false);
}

typedef struct KnownFile {
    Str uri;
    Lines lines;
} KnownFile;

// An editor drops the byte-order mark of a file that it reads. One that it has sent, it counts.
static const KnownFile *known_file(Exchange *exchange, const Source *source) {
    Arena *arena = exchange->arena;
    KnownFile *file = map_get(&exchange->files, source->path);
    if (file) return file;
    const Document *document = document_at(exchange->server, source->path);
    Str path =
        source->built_in && !document ? library_copy_path(arena, exchange->server->cache_folder, source) : source->path;
    file = NEW(arena, KnownFile);
    file->uri = document ? document->uri : path.length ? uri_from_path(arena, path) : path;
    file->lines = lines_index(arena, document ? source->bytes : source->text, exchange->server->client.counts_bytes);
    map_set(arena, &exchange->files, source->path, file);
    return file;
}

json_t *json_of_range(Exchange *exchange, Span span) {
    const Lines *lines = &known_file(exchange, span.source)->lines;
    size_t offset = span.offset + lines->text.length - span.source->text.length;
    LinePlace start = lines_place(lines, offset), end = lines_place(lines, offset + span.length);
    return json_pack("{s{si si} s{si si}}", "start", "line", start.line, "character", start.character, "end", "line",
                     end.line, "character", end.character);
}

Str exchange_uri(Exchange *exchange, const Source *source) {
    return source->origin.source ? STR("") : known_file(exchange, source)->uri;
}

json_t *json_of_location(Exchange *exchange, Span span) {
    Str uri = span.source ? exchange_uri(exchange, span.source) : STR("");
    return uri.length
               ? json_pack("{so so}", "uri", json_of_text(exchange->arena, uri), "range", json_of_range(exchange, span))
               : NULL;
}

json_t *json_of_edits(Exchange *exchange, const Edits *edits) {
    json_t *changes = json_object();
    for (size_t i = 0; i < edits->count; i++) {
        const Edit *edit = &edits->items[i];
        const char *uri = exchange_uri(exchange, edit->span.source).data;
        json_t *list = json_object_get(changes, uri);
        json_push(list ? list : json_child(changes, uri, json_array()),
                  json_pack("{so so}", "range", json_of_range(exchange, edit->span), "newText",
                            json_of_text(exchange->arena, edit->text)));
    }
    return json_pack("{so}", "changes", changes);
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
    Document *document = document_at(server, path);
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

static bool apply_change(Exchange *exchange, Text *text, const json_t *change) {
    const json_t *range = json_at(change, "range"), *inserted = json_at(change, "text");
    LinePlace first = {0}, last = {UINT32_MAX};
    if (!json_is_string(inserted)) return false;
    if (range && !json_is_null(range) &&
        (!read_place(json_at(range, "start"), &first) || !read_place(json_at(range, "end"), &last)))
        return false;
    Arena *scratch = arena_create(exchange->arena);
    Lines lines = lines_index(scratch, text_str(text), exchange->server->client.counts_bytes);
    size_t start = lines_offset(&lines, first), end = lines_offset(&lines, last);
    bool is_sound =
        start <= end && lines.text.length - (end - start) + json_string_length(inserted) <= LIMIT_MESSAGE_BYTES;
    if (is_sound) {
        Str tail = str_copy(scratch, str_slice(lines.text, end, lines.text.length));
        text->bytes.count = start;
        text_append(text, json_str(inserted));
        text_append(text, tail);
    }
    arena_destroy(scratch);
    return is_sound;
}

json_t *on_change(Exchange *exchange) {
    const json_t *changes = json_at(exchange->params, "contentChanges");
    Text text = {.arena = exchange->arena};
    text_append(&text, exchange->document->buffer.bytes);
    bool is_sound = json_is_array(changes);
    for (size_t i = 0; is_sound && i < json_array_size(changes); i++)
        is_sound = apply_change(exchange, &text, json_array_get(changes, i));
    if (!is_sound)
        return exchange_fail(exchange, ERROR_INVALID_PARAMS,
                             STR("'contentChanges' is malformed, so the document is left as it was"));
    set_text(exchange, exchange->document, text_str(&text));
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
