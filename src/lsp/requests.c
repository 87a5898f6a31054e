// Puts the editor's questions to src/language, and the answers into the protocol's words.
#include "lsp/server.h"

// The protocol's CompletionItemKind and SymbolKind.
static const struct {
    uint8_t completion, symbol;
} kind_numbers[] = {
    [MEANS_VARIABLE] = {6, 13}, [MEANS_MEMBER] = {5, 8},  [MEANS_FUNCTION] = {3, 12}, [MEANS_TYPE] = {22, 23},
    [MEANS_NAMESPACE] = {9, 3}, [MEANS_MACRO] = {21, 14}, [MEANS_PROPERTY] = {10, 7}, [MEANS_KEYWORD] = {21},
    [MEANS_BUILT_IN] = {3},     [MEANS_METHOD] = {2},     [MEANS_COMPONENT] = {5},    [MEANS_FILE] = {17},
    [MEANS_WORD] = {14},        [MEANS_VALUE] = {20},     [MEANS_BLOCK] = {9, 2},
};

static void put_unless_empty(Arena *arena, json_t *object, const char *key, Str text) {
    if (text.length) json_put(object, key, json_of_text(arena, text));
}

json_t *on_completion(Exchange *exchange) {
    Arena *arena = exchange->arena;
    Completions completions = language_complete(exchange_snapshot(exchange), exchange->offset);
    json_t *items = json_array(), *range = json_owned(arena, json_of_range(exchange, completions.replaced));
    for (size_t i = 0; i < completions.list.count; i++) {
        const Completion *completion = &completions.list.items[i];
        json_t *item = json_push(items, json_pack("{so si so}", "label", json_of_text(arena, completion->label), "kind",
                                                  kind_numbers[completion->kind].completion, "sortText",
                                                  json_sprintf("%05zu", i)));
        put_unless_empty(arena, item, "detail", completion->detail);
        put_unless_empty(arena, item, "documentation", completion->help);
        put_unless_empty(arena, item, "insertText", completion->text);
        if (completions.replaces_more)
            json_put(item, "textEdit",
                     json_pack("{sO so}", "range", range, "newText", json_of_text(arena, completion->label)));
    }
    // The swizzles that are offered depend on the letters so far.
    bool is_incomplete = completions.list.count && completions.list.items[0].kind == MEANS_COMPONENT;
    return json_pack("{sb so}", "isIncomplete", is_incomplete, "items", items);
}

// A comment from a stranger's file stays text: it makes no link and fetches no picture.
static Str hover_markdown(Arena *arena, const Hover *hover) {
    Text text = {.arena = arena};
    text_printf(&text, "```%s\n", hover->is_shaderlab ? "shaderlab" : "hlsl");
    for (size_t i = 0; i < hover->code.length; i++) {
        char c = hover->code.data[i];
        if (c != '\r') text_append(&text, c == '`' ? STR("'") : (Str){&c, 1});
    }
    text_append(&text, hover->help.length ? STR("\n```\n") : STR("\n```"));
    for (size_t i = 0; i < hover->help.length; i++) {
        char c = hover->help.data[i];
        text_printf(&text, "%s%c", c == '\n' ? "\n" : strchr("\\`*_[]<>#|~&", c) ? "\\" : "", c);
    }
    return text_str(&text);
}

json_t *on_hover(Exchange *exchange) {
    Arena *arena = exchange->arena;
    Hover hover = language_hover(exchange_snapshot(exchange), exchange->offset);
    if (!hover.at.source) return NULL;
    bool is_markdown = exchange->server->client.takes_markdown;
    Str text = is_markdown ? hover_markdown(arena, &hover)
                           : str_format(arena, "%.*s%s%.*s", STR_ARG(hover.code), hover.help.length ? "\n\n" : "",
                                        STR_ARG(hover.help));
    return json_pack("{s{ss so} so}", "contents", "kind", is_markdown ? "markdown" : "plaintext", "value",
                     json_of_text(arena, text), "range", json_of_range(exchange, hover.at));
}

static json_t *json_of_parameters(const Exchange *exchange, const Signature *signature) {
    Lines label = lines_index(exchange->arena, signature->label, false);
    bool as_offsets = exchange->server->client.takes_label_offsets && !lines_place(&label, label.text.length).line;
    json_t *parameters = json_array();
    for (size_t i = 0; i < signature->parameters.count; i++) {
        size_t start = signature->parameters.items[i].offset, end = start + signature->parameters.items[i].length;
        json_t *part = as_offsets
                           ? json_pack("[ii]", lines_place(&label, start).character, lines_place(&label, end).character)
                           : json_of_text(exchange->arena, str_slice(label.text, start, end));
        json_push(parameters, json_pack("{so}", "label", part));
    }
    return parameters;
}

json_t *on_signature_help(Exchange *exchange) {
    Arena *arena = exchange->arena;
    CallHelp help = language_call_help(exchange_snapshot(exchange), exchange->offset);
    if (!help.signatures.count) return NULL;
    json_t *signatures = json_array();
    for (size_t i = 0; i < help.signatures.count; i++) {
        const Signature *signature = &help.signatures.items[i];
        json_t *entry = json_push(signatures, json_pack("{so}", "label", json_of_text(arena, signature->label)));
        put_unless_empty(arena, entry, "documentation", signature->help);
        json_put(entry, "parameters", json_of_parameters(exchange, signature));
    }
    return json_pack("{so si si}", "signatures", signatures, "activeSignature", (int)help.signature, "activeParameter",
                     (int)help.argument);
}

static void add_location(Exchange *exchange, json_t *locations, Span span) {
    json_t *location = json_of_location(exchange, span);
    if (location) json_push(locations, location);
}

json_t *on_definition(Exchange *exchange) {
    Spans spans = language_definition(exchange_snapshot(exchange), exchange->offset);
    json_t *locations = json_array();
    for (size_t i = 0; i < spans.count; i++)
        add_location(exchange, locations, spans.items[i]);
    return locations;
}

json_t *on_references(Exchange *exchange) {
    References references = language_references(exchange_snapshot(exchange), exchange->offset);
    bool wants_declarations = json_is_true(json_at(exchange->params, "context.includeDeclaration"));
    json_t *locations = json_array();
    for (size_t i = 0; i < references.count; i++)
        if (wants_declarations || !references.items[i].declares)
            add_location(exchange, locations, references.items[i].span);
    return locations;
}

json_t *on_prepare_rename(Exchange *exchange) {
    Renaming renaming = language_prepare_rename(exchange_snapshot(exchange), exchange->offset);
    if (renaming.refusal.length) return exchange_fail(exchange, ERROR_REQUEST_FAILED, renaming.refusal);
    return json_pack("{so so}", "range", json_of_range(exchange, renaming.old), "placeholder",
                     json_of_text(exchange->arena, span_text(renaming.old)));
}

json_t *on_rename(Exchange *exchange) {
    const json_t *name = json_at(exchange->params, "newName");
    if (!json_is_string(name)) return exchange_fail(exchange, ERROR_INVALID_PARAMS, STR("'newName' is no string"));
    Renaming renaming = language_rename(exchange_snapshot(exchange), exchange->offset, json_str(name));
    if (renaming.refusal.length) return exchange_fail(exchange, ERROR_REQUEST_FAILED, renaming.refusal);
    return json_of_edits(exchange, &renaming.edits);
}

static void add_symbols(Exchange *exchange, json_t *list, const OutlineSymbol *parent) {
    Arena *arena = exchange->arena;
    for (size_t i = 0; i < parent->children.count; i++) {
        const OutlineSymbol *symbol = parent->children.items[i];
        json_t *entry = json_push(list, json_pack("{so si}", "name", json_of_text(arena, symbol->name), "kind",
                                                  kind_numbers[symbol->kind].symbol));
        if (exchange->server->client.takes_nested_symbols) {
            put_unless_empty(arena, entry, "detail", symbol->detail);
            json_put(entry, "range", json_of_range(exchange, symbol->whole));
            json_put(entry, "selectionRange", json_of_range(exchange, symbol->at));
            add_symbols(exchange, json_child(entry, "children", json_array()), symbol);
        } else {
            put_unless_empty(arena, entry, "containerName", parent->name);
            json_put(entry, "location", json_of_location(exchange, symbol->whole));
            add_symbols(exchange, list, symbol);
        }
    }
}

json_t *on_symbols(Exchange *exchange) {
    const OutlineSymbol *file = language_symbols(exchange_snapshot(exchange));
    json_t *list = json_array();
    add_symbols(exchange, list, file);
    return list;
}
