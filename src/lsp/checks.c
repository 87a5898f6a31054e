// Checks documents between messages, and publishes what is found. A change gets a quick check and then a thorough one.
// A check pauses for the client's messages, and is dropped if one of them changes anything.
#include "lsp/server.h"

enum { LSP_ERROR = 1, LSP_WARNING, LSP_INFORMATION, LSP_HINT };
enum { TAG_UNNECESSARY = 1 };

static void add_related(Exchange *exchange, json_t *related, Span span, Str message) {
    json_t *location = json_of_location(exchange, span);
    if (location)
        json_push(related,
                  json_pack("{so so}", "location", location, "message", json_of_text(exchange->arena, message)));
}

static json_t *json_of_finding(Exchange *exchange, const Finding *finding) {
    const Diagnostic *diagnostic = finding->diagnostic;
    Text message = {.arena = exchange->arena};
    text_append(&message, finding->message);
    json_t *related = json_array();
    if (diagnostic->span.source != finding->span.source)
        add_related(exchange, related, diagnostic->span, diagnostic->message);
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        const DiagNote *note = &diagnostic->notes.items[i];
        if (!note->span.source) text_printf(&message, "\n%s", note->message.data);
        add_related(exchange, related, note->span, note->message);
    }
    int severity = finding->severity >= SEVERITY_ERROR ? LSP_ERROR : LSP_WARNING;
    return json_pack("{so si ss ss so so}", "range", json_of_range(exchange, finding->span), "severity", severity,
                     "code", diag_code_name(diagnostic->code), "source", "penumbra", "message",
                     json_of_text(exchange->arena, text_str(&message)), "relatedInformation", related);
}

static void add_findings(Exchange *exchange, const Findings *findings, json_t *diagnostics, json_t *actions) {
    for (size_t i = 0; i < findings->list.count; i++) {
        const Finding *finding = &findings->list.items[i];
        json_t *diagnostic = finding->diagnostic ? json_push(diagnostics, json_of_finding(exchange, finding)) : NULL;
        for (size_t k = 0; k < finding->fixes.count; k++) {
            const Fix *fix = &finding->fixes.items[k];
            json_push(actions, json_pack("{so s{so ss s[O*] sb so}}", "range", json_of_range(exchange, finding->span),
                                         "action", "title", json_of_text(exchange->arena, fix->title), "kind",
                                         "quickfix", "diagnostics", diagnostic, "isPreferred", diagnostic != NULL,
                                         "edit", json_of_edits(exchange, &fix->edits)));
        }
    }
}

// By the notification that clangd made usual, or else as hints that the client shows faded.
static void publish_inactive(Exchange *exchange, const Spans *inactive, json_t *diagnostics) {
    const Client *client = &exchange->server->client;
    json_t *regions = json_owned(exchange->arena, json_array());
    for (size_t i = 0; i < inactive->count; i++) {
        json_t *range = json_push(regions, json_of_range(exchange, inactive->items[i]));
        if (client->fades_diagnostics && !client->takes_inactive_regions)
            json_push(diagnostics, json_pack("{sO si ss ss ss s[i]}", "range", range, "severity", LSP_HINT, "code",
                                             "inactive-code", "source", "penumbra", "message",
                                             "no variant compiles this code", "tags", TAG_UNNECESSARY));
    }
    if (client->takes_inactive_regions)
        server_notify(exchange->server, exchange->arena, "textDocument/inactiveRegions",
                      json_pack("{s{so} sO}", "textDocument", "uri",
                                json_of_text(exchange->arena, exchange->document->uri), "regions", regions));
}

static void publish(Exchange *exchange, const Findings *findings, bool is_thorough) {
    Arena *arena = exchange->arena;
    Document *document = exchange->document;
    json_t *params = json_owned(
        arena, json_pack("{so sI}", "uri", json_of_text(arena, document->uri), "version", document->version));
    json_t *diagnostics = json_child(params, "diagnostics", json_array()), *actions = json_owned(arena, json_array());
    add_findings(exchange, findings, diagnostics, actions);
    publish_inactive(exchange, &findings->inactive, diagnostics);
    if (!is_thorough || !json_equal(params, document->published))
        server_notify(exchange->server, arena, "textDocument/publishDiagnostics", json_incref(params));
    document->published = document->actions = NULL;
    arena_reset(document->report_arena);
    document->published = json_owned(document->report_arena, json_incref(params));
    document->actions = json_owned(document->report_arena, json_incref(actions));
}

static void remember(Document *document, const Snapshot *snapshot, const Findings *findings) {
    Arena *arena = document->recollection_arena;
    document->buffer.recollection = (Recollection){0};
    arena_reset(arena);
    bool has_host = source_stands_alone(snapshot->host);
    Recollection known = {true, has_host ? str_copy(arena, snapshot->host->path) : STR("")};
    for (size_t i = 0; i < findings->named_shaders.count; i++)
        PUSH(arena, known.named_shaders, str_copy(arena, findings->named_shaders.items[i]->path));
    for (size_t i = 0; i < findings->dependencies.count; i++)
        map_set(arena, &known.dependencies, str_copy(arena, findings->dependencies.items[i]->path), document);
    for (size_t i = 0; i < findings->inactive_branches.count; i++)
        map_set(arena, &known.inactive_branches, str_copy(arena, findings->inactive_branches.items[i]), document);
    known.is_reached = has_host && map_get(&known.dependencies, document->buffer.path);
    document->buffer.recollection = known;
}

typedef struct Check {
    Server *server;
    Arena *arena;
    Document *document;
    bool pauses;
    uint64_t changes; // the server's, at the start
} Check;

static bool is_outdated(void *data) {
    const Check *check = data;
    Server *server = check->server;
    if (check->pauses && server->desc.on_pause && server->changes == check->changes)
        server->desc.on_pause(server, server->desc.user_data);
    return server->changes != check->changes || server->has_ended;
}

// Once the check is outdated, the document may be gone.
static void run_check(void *data) {
    Check *check = data;
    Document *document = check->document;
    bool is_thorough = document->pending == PENDING_THOROUGH_CHECK;
    Snapshot *snapshot = snapshot_create(check->arena, &check->server->workspace, &document->buffer, is_thorough);
    // A request that is answered in a pause may replace the recollection.
    Map inactive_branches = {0};
    const Map *known = &document->buffer.recollection.inactive_branches;
    for (size_t i = 0; i < known->count; i++)
        if (known->entries[i].value)
            map_set(check->arena, &inactive_branches, str_copy(check->arena, known->entries[i].key), check);
    snapshot->compiler->should_stop = is_outdated;
    snapshot->compiler->stop_data = check;
    Findings findings = language_check(snapshot, &inactive_branches, is_thorough);
    if (is_outdated(check)) return;
    publish(&(Exchange){check->server, check->arena, .document = document}, &findings, is_thorough);
    Recollection *recollection = &document->buffer.recollection;
    bool was_reached = recollection->is_reached;
    remember(document, snapshot, &findings);
    // Its host has dropped the #include, so another is looked for.
    if (is_thorough && was_reached && !recollection->is_reached) recollection->knows_host = false;
    document->pending = is_thorough && recollection->knows_host ? PENDING_NOTHING : PENDING_THOROUGH_CHECK;
}

void server_catch_up(Server *server, Arena *arena, Document *document) {
    if (document->pending != PENDING_QUICK_CHECK) return;
    Arena *scratch = arena_create(arena);
    run_check(&(Check){server, scratch, document, false, server->changes});
    arena_destroy(scratch);
}

static Document *most_urgent(const Server *server) {
    Document *urgent = NULL;
    for (size_t i = 0; i < server->documents.count; i++) {
        Document *document = server->documents.items[i];
        if (!document->pending || (urgent && document->pending < urgent->pending)) continue;
        if (!urgent || document->pending > urgent->pending || document->changed_at > urgent->changed_at)
            urgent = document;
    }
    return urgent;
}

bool pn_language_server_work(pn_language_server *server) {
    Check check = {server, server->work_arena, most_urgent(server), true, server->changes};
    if (!check.document || server->state != SERVER_RUNNING || server->has_ended) return false;
    bool has_finished = guard_run(run_check, &check);
    arena_reset(server->work_arena);
    if (has_finished) return true;
    if (server->changes == check.changes) check.document->pending = PENDING_NOTHING;
    server_send_error(server, ERROR_INTERNAL, "memory ran out while a file was checked");
    return true;
}

json_t *on_code_action(Exchange *exchange) {
    LinePlace first, last;
    if (!read_place(json_at(exchange->params, "range.start"), &first) ||
        !read_place(json_at(exchange->params, "range.end"), &last))
        return exchange_fail(exchange, ERROR_INVALID_PARAMS, STR("'range' needs a start and an end"));
    server_catch_up(exchange->server, exchange->arena, exchange->document);
    json_t *actions = json_array();
    for (size_t i = 0; i < json_array_size(exchange->document->actions); i++) {
        const json_t *offer = json_array_get(exchange->document->actions, i);
        if (json_integer_value(json_at(offer, "range.start.line")) <= last.line &&
            json_integer_value(json_at(offer, "range.end.line")) >= first.line)
            json_push(actions, json_incref(json_at(offer, "action")));
    }
    return actions;
}
