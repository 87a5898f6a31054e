// Places in files, from the protocol's lines and characters and back.
#include "lsp/library_copies.h"
#include "lsp/server.h"
#include "lsp/uri.h"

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
    size_t offset = place_offset(buffer->bytes, place, exchange->server->client.counts_bytes);
    size_t mark = buffer->bytes.length - source_create(exchange->arena, buffer->path, buffer->bytes)->text.length;
    return offset - MIN(offset, mark);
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
    const Document *document = server_document_at(exchange->server, source->path);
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
