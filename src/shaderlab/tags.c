// Tags: reading them, finding one, and the meaning of `Queue`.
#include "base/limits.h"
#include "shaderlab/parser.h"

enum { DEFAULT_QUEUE = 2000, LAST_QUEUE = 5000 };

static const Choice queues[] = {{"Background", 1000},  {"Geometry", DEFAULT_QUEUE}, {"AlphaTest", 2450},
                                {"Transparent", 3000}, {"Overlay", 4000},           {0}};

const Tag *tags_find(const TagList *tags, const char *name) {
    for (size_t i = tags->count; i--;)
        if (str_is_nocase(tags->items[i].name, name)) return &tags->items[i];
    return NULL;
}

TagList tags_join(Scanner *scanner, TagList outer, TagList inner) {
    Arena *arena = scanner->arena;
    if (outer.count + inner.count > LIMIT_TAGS) {
        diag_report(scanner->diags, DIAG_LIMIT, LAST(inner).span,
                    "with those that it inherits, this block has more than %d tags", LIMIT_TAGS);
        return inner;
    }
    TagList joined = {0};
    RESERVE(arena, joined, outer.count + inner.count);
    for (size_t i = 0; i < outer.count + inner.count; i++)
        PUSH(arena, joined, i < outer.count ? outer.items[i] : inner.items[i - outer.count]);
    return joined;
}

static Str queue_name(Str value) {
    size_t end = 0;
    while (end < value.length && value.data[end] != '+' && value.data[end] != '-')
        end++;
    return str_slice(value, 0, end);
}

// queue: (name | number) [('+' | '-') number]
static bool read_queue(Str value, int *queue) {
    Str name = queue_name(value);
    double base = -1, offset = 0;
    for (const Choice *known = queues; known->word; known++)
        if (str_is_nocase(str_trim(name), known->word)) base = known->value;
    if (base < 0 && !str_to_double(str_trim(name), &base)) return false;
    if (name.length < value.length) {
        if (!str_to_double(str_trim(str_slice(value, name.length + 1, value.length)), &offset)) return false;
        if (value.data[name.length] == '-') offset = -offset;
    }
    *queue = (int)CLAMP(base + offset, 0, LAST_QUEUE);
    return true;
}

int tags_queue(const TagList *tags) {
    const Tag *tag = tags_find(tags, "Queue");
    int queue = DEFAULT_QUEUE;
    if (tag) read_queue(tag->value, &queue);
    return queue;
}

// Other pipelines have light modes of their own, so only a near miss of a built-in one is worth a warning.
static void check_light_mode(Scanner *scanner, const Tag *tag) {
    static const char *const modes[] = {
        "Always", "ForwardBase", "ForwardAdd",   "Deferred", "ShadowCaster", "ShadowCollector", "MotionVectors",
        "Vertex", "VertexLM",    "VertexLMRGBM", "Meta",     "Never",        "PrePassBase",     "PrePassFinal"};
    Suggestion suggestion = {.word = tag->value};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (str_is_nocase(tag->value, modes[i])) return;
        suggestion_offer(&suggestion, str_from(modes[i]));
    }
    if (!suggestion.best.length) return;
    diag_suggest(scanner->diags,
                 diag_report(scanner->diags, DIAG_UNKNOWN_TAG_VALUE, tag->span,
                             "the built-in pipeline never draws a pass whose LightMode is '%.*s'", STR_ARG(tag->value)),
                 &suggestion);
}

static void check_tag(Scanner *scanner, const Tag *tag) {
    if (str_is_nocase(tag->name, "LightMode")) check_light_mode(scanner, tag);
    int queue;
    if (!str_is_nocase(tag->name, "Queue") || read_queue(tag->value, &queue)) return;
    Suggestion suggestion = {.word = queue_name(tag->value)};
    choices_offer(queues, &suggestion);
    diag_suggest(scanner->diags,
                 diag_report(scanner->diags, DIAG_UNKNOWN_TAG_VALUE, tag->span,
                             "'%.*s' is no queue, so the shader is drawn in Geometry", STR_ARG(tag->value)),
                 &suggestion);
}

static bool is_tag_text(unsigned kind) {
    return kind == LAB_STRING || kind == LAB_WORD || kind == LAB_NUMBER;
}

// tags: 'Tags' '{' {text '=' text} '}'
void parse_tags(Scanner *scanner, TagList *tags) {
    for (Span open = block_open(scanner); block_continues(scanner, open);) {
        bool is_command = scanner->token.kind == LAB_WORD && scanner->token.starts_line && scanner_peek(scanner) != '=';
        if (is_command || scanner->token.kind == LAB_PROGRAM) {
            scanner_expected(scanner, "'}'");
            return;
        }
        if (!is_tag_text(scanner->token.kind)) {
            scanner_unknown_command(scanner, &(Suggestion){0}, "Tags");
            continue;
        }
        Tag tag = {.name = scanner_next(scanner).text};
        if (!scanner_expect(scanner, '=')) continue;
        if (!is_tag_text(scanner->token.kind)) {
            scanner_expected(scanner, "the tag's value");
        } else if (scanner_has_room(scanner, tags->count, LIMIT_TAGS, "tags in a block")) {
            tag.span = scanner->token.span;
            tag.value = scanner_next(scanner).text;
            check_tag(scanner, &tag);
            PUSH(scanner->arena, *tags, tag);
        }
    }
}
