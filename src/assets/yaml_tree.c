// Builds the tree from libyaml's events. An alias shares its anchor's items, so it costs a reader and not memory.
#include "assets/yaml_tree.h"

#include "base/limits.h"
#include "base/path.h"

#include <yaml.h>

enum { MOST_FAULTS = 50, BYTES_PER_WEIGHT = 64 };

typedef struct Anchor {
    YamlNode node;
    size_t weight; // as yaml_weight gives it
    int height;    // of the collections under it
} Anchor;

typedef struct Builder {
    Arena *arena, *own_arena, *scratch;
    const Source *source;
    Str text;
    uint32_t start;          // of `text` in the source
    bool is_machine_written; // so its keys are not checked, and a fault is damage
    Diags *diags;
    yaml_parser_t parser;
    yaml_event_t event;
    size_t character, byte; // one place in the text, counted as libyaml counts and as spans do
    LIST(YamlNode) open_items;
    Map anchors;
    Map small_maps; // from their text to their items
    size_t weight, aliased_weight;
    int deepest; // of the collections in the node that is being read
} Builder;

static const char *lookalike_in(Str line) {
    static const struct {
        const char *bytes, *remark;
    } lookalikes[] = {
        {"\xC2\xA0", "holds a no-break space; type a plain space"},
        {"\xE3\x80\x80", "holds a full-width space; type a plain space"},
        {"\xE2\x80\x8B", "holds a zero-width space; delete it"},
        {"\xE2\x80\x9C", "holds curly quotes; type straight ones"},
        {"\xE2\x80\x98", "holds curly quotes; type straight ones"},
        {"\xEF\xBC\x9A", "holds a full-width colon; type ':'"},
        {"\xEF\xBC\x8C", "holds a full-width comma; type ','"},
        {"\xEF\xBD", "holds full-width letters; type plain ones"},
        {"```", "holds a Markdown fence; delete it"},
        {"\xE2\x88\x92", "holds a typeset minus sign; type '-'"},
    };
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++)
        if (memmem(line.data, line.length, lookalikes[i].bytes, strlen(lookalikes[i].bytes)))
            return lookalikes[i].remark;
    return memchr(line.data, '\t', strspn(line.data, " \t")) ? "is indented by a tab; use spaces" : NULL;
}

static void note_lookalike(Diags *diags, Diagnostic *diagnostic, Span span) {
    if (!diagnostic || !span.source) return;
    Position position = span_position(span);
    const char *remark = lookalike_in(position.line_text);
    if (remark) diag_note(diags, diagnostic, (Span){span.source}, "line %u %s", position.line, remark);
}

bool yaml_has_given_up(const Diags *diags) {
    return diags->error_count >= MOST_FAULTS && diags_worst(diags) >= SEVERITY_ERROR;
}

Diagnostic *yaml_report(Diags *diags, DiagCode code, Span span, const char *format, ...) {
    if (yaml_has_given_up(diags)) return NULL;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = diag_vreport(diags, code, span, format, arguments);
    va_end(arguments);
    note_lookalike(diags, diagnostic, span);
    return diagnostic;
}

static uint32_t offset_of(Builder *builder, yaml_mark_t mark) {
    Str text = builder->text;
    for (; builder->character < mark.index && builder->byte < text.length; builder->character++)
        while ((text.data[++builder->byte] & 0xC0) == 0x80) {
        }
    for (; builder->character > mark.index; builder->character--)
        while ((text.data[--builder->byte] & 0xC0) == 0x80) {
        }
    return builder->start + builder->byte;
}

// One byte, or none at the end of the file.
static Span place_at(const Builder *builder, uint32_t offset) {
    return (Span){builder->source, offset, offset < builder->source->text.length};
}

static Span event_span(Builder *builder) {
    uint32_t start = offset_of(builder, builder->event.start_mark), end = offset_of(builder, builder->event.end_mark);
    return end > start ? (Span){builder->source, start, end - start} : place_at(builder, start);
}

static void report_syntax(Builder *builder) {
    const yaml_parser_t *parser = &builder->parser;
    if (parser->error == YAML_MEMORY_ERROR) out_of_memory();
    if (parser->error == YAML_READER_ERROR && !builder->is_machine_written) {
        if (source_is_utf16(builder->source))
            yaml_report(builder->diags, DIAG_YAML_SYNTAX, (Span){builder->source}, UTF16_FAULT);
        else
            yaml_report(builder->diags, DIAG_YAML_SYNTAX, place_at(builder, parser->problem_offset),
                        "%s; save the file as UTF-8", parser->problem);
        return;
    }
    Span at = place_at(builder, offset_of(builder, parser->problem_mark));
    if (parser->error == YAML_READER_ERROR) at = place_at(builder, builder->start + parser->problem_offset);
    Diagnostic *diagnostic =
        builder->is_machine_written
            ? diag_report(builder->diags, DIAG_BAD_UNITY_FILE, at, "the file is cut short or corrupt at offset %u: %s",
                          at.offset, parser->problem)
            : yaml_report(builder->diags, DIAG_YAML_SYNTAX, at, "%s", parser->problem);
    if (builder->is_machine_written) note_lookalike(builder->diags, diagnostic, at);
    // A key whose colon is not followed by a plain space runs on, and the fault shows a line later.
    uint32_t line_start = at.offset - span_position(at).line_offset;
    if (!parser->context && line_start > 1)
        note_lookalike(builder->diags, diagnostic, place_at(builder, line_start - 2));
    if (!parser->context || parser->context_mark.index == parser->problem_mark.index) return;
    Span start = place_at(builder, offset_of(builder, parser->context_mark));
    diag_note(builder->diags, diagnostic, start, "%s that starts here", parser->context);
    if (parser->context_mark.line != parser->problem_mark.line) note_lookalike(builder->diags, diagnostic, start);
}

static bool advance(Builder *builder) {
    yaml_event_delete(&builder->event);
    if (yaml_parser_parse(&builder->parser, &builder->event)) return true;
    report_syntax(builder);
    return false;
}

static bool refuse(Builder *builder, DiagCode code, Span span, const char *message) {
    yaml_report(builder->diags, code, span, "%s", message);
    return false;
}

size_t yaml_weight(const YamlNode *node) {
    size_t weight = 1 + yaml_text(node).length / BYTES_PER_WEIGHT;
    for (size_t i = 0; i < yaml_item_count(node); i++)
        weight += yaml_weight(&node->items[i]);
    return weight;
}

// Readers recurse into the tree, so the depth that aliases bring counts too.
static bool reach_depth(Builder *builder, int depth, Span span) {
    builder->deepest = MAX(builder->deepest, depth);
    if (depth <= LIMIT_NESTING) return true;
    diag_report(builder->diags, DIAG_LIMIT, span, "values nest deeper than the limit of %d", LIMIT_NESTING);
    return false;
}

static void read_scalar(Builder *builder, YamlNode *node) {
    Str text = {(const char *)builder->event.data.scalar.value, builder->event.data.scalar.length};
    bool is_plain = builder->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (is_plain && (!text.length || str_is(text, "~") || str_is(text, "null"))) return;
    Str written = span_text(node->span);
    node->kind = YAML_TEXT;
    node->count = text.length;
    node->text = str_equal(written, text) ? written.data : str_copy(builder->arena, text).data;
    builder->weight += text.length / BYTES_PER_WEIGHT;
}

static bool read_alias(Builder *builder, int depth, YamlNode *node) {
    const Anchor *anchor = map_get(&builder->anchors, str_from((const char *)builder->event.data.alias.anchor));
    if (!anchor) return refuse(builder, DIAG_YAML_SYNTAX, node->span, "no anchor of this name ends before here");
    if (!reach_depth(builder, depth + anchor->height, node->span)) return false;
    builder->weight += anchor->weight;
    builder->aliased_weight += anchor->weight;
    if (builder->aliased_weight > LIMIT_YAML_ALIASED_NODES) {
        diag_report(builder->diags, DIAG_LIMIT, node->span, "aliases stand for more than the limit of %d values",
                    LIMIT_YAML_ALIASED_NODES);
        return false;
    }
    *node = anchor->node;
    return true;
}

static bool check_map_keys(Builder *builder, const YamlNode *map) {
    Map seen = {0};
    arena_reset(builder->scratch);
    for (size_t i = 0; i < map->count; i++) {
        const YamlNode *key = &map->items[2 * i];
        if (key->kind != YAML_TEXT) return refuse(builder, DIAG_YAML_SYNTAX, key->span, "a key must be a name");
        void **first = map_slot(builder->scratch, &seen, yaml_text(key));
        if (*first) {
            Diagnostic *diagnostic = yaml_report(builder->diags, DIAG_YAML_SYNTAX, key->span,
                                                 "the key '%.*s' is given twice", STR_ARG(yaml_text(key)));
            diag_note(builder->diags, diagnostic, ((const YamlNode *)*first)->span, "it is first given here");
            return false;
        }
        *first = (void *)key;
    }
    return true;
}

static bool read_node(Builder *builder, int depth, YamlNode *node);

// Vectors and references are the bulk of a Unity scene, and most are the same few, so those that are written alike
// share their items. Only the span of the whole is then its own.
static const YamlNode *keep_items(Builder *builder, const YamlNode *collection, size_t first) {
    enum { LONGEST_SHARED = 100 };
    static const YamlNode no_items;
    size_t count = yaml_item_count(collection);
    if (!count) return &no_items;
    const YamlNode *items = builder->open_items.items + first;
    size_t start = collection->span.offset - builder->start;
    Str written = str_slice(builder->text, start, MIN(start + collection->span.length, builder->text.length));
    bool is_shared = builder->is_machine_written && !builder->anchors.count && written.length <= LONGEST_SHARED &&
                     (str_starts_with(written, "{x: ") || str_starts_with(written, "{fileID: "));
    if (!is_shared) return arena_copy(builder->arena, items, count, sizeof *items);
    void **kept = map_slot(builder->own_arena, &builder->small_maps, written);
    if (!*kept) *kept = arena_copy(builder->arena, items, count, sizeof *items);
    return *kept;
}

static bool read_collection(Builder *builder, int depth, YamlNode *node) {
    if (!reach_depth(builder, depth, node->span)) return false;
    bool is_map = builder->event.type == YAML_MAPPING_START_EVENT;
    size_t first = builder->open_items.count;
    for (;;) {
        if (!advance(builder)) return false;
        if (builder->event.type == (is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) break;
        YamlNode item;
        if (!read_node(builder, depth + 1, &item)) return false;
        PUSH(builder->own_arena, builder->open_items, item);
        if (builder->open_items.count < LIMIT_YAML_ITEMS) continue;
        diag_report(builder->diags, DIAG_LIMIT, node->span, "this and the lists around it reach the limit of %d items",
                    LIMIT_YAML_ITEMS);
        return false;
    }
    size_t count = builder->open_items.count - first;
    node->kind = is_map ? YAML_MAP : YAML_LIST;
    node->count = is_map ? count / 2 : count;
    if (builder->event.end_mark.index > builder->event.start_mark.index)
        node->span = span_join(node->span, event_span(builder));
    node->items = keep_items(builder, node, first);
    builder->open_items.count = first;
    return !is_map || builder->is_machine_written || check_map_keys(builder, node);
}

static const char *anchor_of(const yaml_event_t *event) {
    return (const char *)(event->type == YAML_SCALAR_EVENT          ? event->data.scalar.anchor
                          : event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                                    : event->data.sequence_start.anchor);
}

static bool read_node(Builder *builder, int depth, YamlNode *node) {
    *node = (YamlNode){.span = event_span(builder)};
    if (builder->event.type == YAML_ALIAS_EVENT) return read_alias(builder, depth, node);
    const char *anchor_name = anchor_of(&builder->event);
    Str name = anchor_name ? str_copy(builder->arena, str_from(anchor_name)) : (Str){0};
    size_t weight_before = builder->weight++;
    int deepest_before = builder->deepest;
    builder->deepest = 0;
    if (builder->event.type == YAML_SCALAR_EVENT)
        read_scalar(builder, node);
    else if (!read_collection(builder, depth, node))
        return false;
    if (anchor_name) {
        Anchor anchor = {*node, builder->weight - weight_before, MAX(builder->deepest - depth, 0)};
        map_set(builder->arena, &builder->anchors, name, arena_copy(builder->arena, &anchor, 1, sizeof anchor));
    }
    builder->deepest = MAX(builder->deepest, deepest_before);
    return true;
}

static bool read_document(Builder *builder, YamlNode *root) {
    for (bool has_root = false; advance(builder);) {
        switch (builder->event.type) {
        case YAML_STREAM_END_EVENT: return true;
        case YAML_STREAM_START_EVENT:
        case YAML_DOCUMENT_START_EVENT:
        case YAML_DOCUMENT_END_EVENT: break;
        default:
            if (has_root && builder->event.type == YAML_SCALAR_EVENT && !builder->event.data.scalar.length) break;
            if (has_root)
                return refuse(builder, DIAG_YAML_SYNTAX, event_span(builder), "a second document starts here");
            if (!read_node(builder, 0, root)) return false;
            has_root = true;
        }
    }
    return false;
}

static void close_parser(void *resource) {
    Builder *builder = resource;
    yaml_event_delete(&builder->event);
    yaml_parser_delete(&builder->parser);
}

static bool read_documents(Builder *builder, YamlNode *root) {
    LIST(YamlNode) items = {0};
    while (builder->event.type != YAML_STREAM_END_EVENT) {
        if (!advance(builder)) return false;
        if (builder->event.type != YAML_DOCUMENT_START_EVENT) continue;
        PUSH(builder->own_arena, items, (YamlNode){.span = event_span(builder)});
        if (!advance(builder) || !read_node(builder, 0, PUSH(builder->own_arena, items, (YamlNode){0}))) return false;
    }
    const YamlNode *kept = arena_copy(builder->arena, items.items, items.count, sizeof *kept);
    *root = (YamlNode){YAML_MAP, items.count / 2, .items = kept, root->span};
    return true;
}

static const YamlNode *parse(Builder start, bool (*read)(Builder *, YamlNode *)) {
    start.own_arena = arena_create(start.arena);
    start.scratch = arena_create(start.own_arena);
    Builder *builder = arena_copy(start.own_arena, &start, 1, sizeof start);
    if (!yaml_parser_initialize(&builder->parser)) out_of_memory();
    arena_defer(start.own_arena, close_parser, builder);
    yaml_parser_set_encoding(&builder->parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&builder->parser, (const unsigned char *)start.text.data, start.text.length);
    YamlNode *root = NEW(start.arena, YamlNode);
    root->span.source = start.source;
    bool is_read = read(builder, root);
    arena_destroy(start.own_arena);
    return is_read ? root : NULL;
}

size_t yaml_character_length(const unsigned char *text) {
    if (*text < 0x80) return (*text >= ' ' && *text != 0x7F) || *text == '\t' || *text == '\n' || *text == '\r';
    static const uint32_t least[] = {0, 0, 0xA0, 0x800, 0x10000};
    size_t length = *text >= 0xF8 ? 0 : *text >= 0xF0 ? 4 : *text >= 0xE0 ? 3 : *text >= 0xC0 ? 2 : 0;
    uint32_t code = *text & (0x7F >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    bool is_barred = code >> 11 == 0xD800 >> 11 || code >> 1 == 0xFFFE >> 1 || code >> 1 == 0x2028 >> 1;
    return code < least[length] || code > 0x10FFFF || is_barred ? 0 : length;
}

// Comments may be in GBK, Big5 or Shift-JIS. What libyaml would refuse in them is replaced byte for byte, in a copy.
static Str with_plain_comments(Arena *arena, Str text) {
    char *mended = NULL;
    bool is_comment = false;
    for (size_t i = 0, step; i < text.length; i += MAX(step, 1)) {
        const unsigned char *at = (const unsigned char *)text.data + i;
        is_comment = *at != '\n' && *at != '\r' && (is_comment || (*at == '#' && (!i || at[-1] <= ' ')));
        step = is_comment && *at >= 0x80 ? yaml_character_length(at) : 1;
        if (!step && !mended) mended = (char *)str_copy(arena, text).data;
        if (!step) mended[i] = '?';
    }
    return mended ? (Str){mended, text.length} : text;
}

// Each value comes with a mark, so counting those refuses a file in a fraction of the time that parsing would take.
bool yaml_check_size(const Source *source, Diags *diags) {
    static const bool is_mark[UINT8_MAX + 1] = {[','] = true, [':'] = true,  ['['] = true,  ['{'] = true,
                                                ['?'] = true, ['\n'] = true, ['\r'] = true, ['-'] = true};
    Str text = source->text;
    size_t marks = 0;
    for (size_t i = 0; text.length > LIMIT_FILE_VALUES && i < text.length; i++)
        marks += is_mark[(uint8_t)text.data[i]];
    if (marks <= LIMIT_FILE_VALUES) return true;
    diag_report(diags, DIAG_LIMIT, (Span){source}, "the file holds more than the limit of %d values",
                LIMIT_FILE_VALUES);
    return false;
}

bool path_is_yaml(Str path) {
    return path_ends_with_any(path, (const char *[]){".yaml", ".yml", ".json", NULL});
}

const YamlNode *yaml_tree_parse(Arena *arena, const Source *source, Diags *diags) {
    if (!yaml_check_size(source, diags)) return NULL;
    Str text = with_plain_comments(arena, source->text);
    return parse((Builder){.arena = arena, .source = source, .text = text, .diags = diags}, read_document);
}

const YamlNode *yaml_tree_parse_documents(Arena *arena, const Source *source, Str text, uint32_t start, Diags *diags) {
    return parse(
        (Builder){
            .arena = arena, .source = source, .text = text, .start = start, .is_machine_written = true, .diags = diags},
        read_documents);
}
