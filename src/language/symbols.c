// The outline of a file: ShaderLab's blocks and properties, and what its code declares. They nest as their text does.
#include "language/language.h"

#include <stdlib.h>

typedef struct Collector {
    Snapshot *snapshot;
    Arena *arena;
    LIST(OutlineSymbol) symbols;
    Map seen;      // by offset and name
    size_t tokens; // that have been parsed
} Collector;

static void add(Collector *collector, MeaningKind kind, Str name, Str detail, Span at, uint32_t end) {
    Arena *arena = collector->arena;
    uint64_t identity[] = {at.offset, hash_bytes(name.data, name.length)};
    Str key = {(const char *)identity, sizeof identity};
    if (map_get(&collector->seen, key) || !str_trim(name).length) return;
    map_set(arena, &collector->seen, str_copy(arena, key), collector);
    at.trail = NULL;
    Span whole = {at.source, at.offset, MAX(end, at.offset + at.length) - at.offset};
    PUSH(arena, collector->symbols, (OutlineSymbol){kind, str_copy(arena, name), str_copy(arena, detail), at, whole});
}

static void add_shaderlab(Collector *collector, const Outline *outline) {
    static const char *const shown[] = {"Shader", "Properties", "Category", "SubShader", "Pass", "GrabPass"};
    for (size_t i = 0; i < outline->words.count; i++) {
        const LabWord *word = &outline->words.items[i];
        const Property *property =
            lab_word_declares_property(outline, word) ? snapshot_property(collector->snapshot, word->token.text) : NULL;
        if (property) add(collector, MEANS_PROPERTY, property->name, property->label, word->token.span, 0);
        for (size_t k = 0; word->token.kind == '{' && k < COUNT_OF(shown); k++) {
            if (!lab_block_is(word->block, shown[k])) continue;
            Str label = word->block->name, kind = str_from(shown[k]);
            add(collector, MEANS_BLOCK, label.length ? label : kind, label.length ? kind : STR(""), word->block->word,
                word->block->end);
        }
    }
}

// The offset after the braces of a function or a struct; 0 if it has none.
static uint32_t end_of_braces(const HlslUnit *unit, const Mention *mention) {
    const Token *open = mention->token;
    while (open->kind != '{' && open->kind != ';' && open->kind != TOKEN_END)
        open++;
    const Token *after = open->kind == '{' && !mention->variable ? parser_after_braces(unit, open) : NULL;
    Span last = after ? span_outside_macros(after[-1].span) : (Span){0};
    return last.source == span_outside_macros(mention->token->span).source ? last.offset + last.length : 0;
}

static void add_declarations(Collector *collector, const Pass *pass, const uint32_t *choices) {
    const Source *source = collector->snapshot->source;
    Arena *scratch = arena_create(collector->arena);
    const View *view = view_create(collector->snapshot, scratch, pass, choices, NULL);
    collector->tokens += view->tokens.count;
    for (size_t i = 0; i < view->unit->index->mentions.count; i++) {
        const Mention *mention = &view->unit->index->mentions.items[i];
        Span at = span_outside_macros(mention->token->span);
        if (!mention->declares || at.source != source ||
            (mention->variable && mention->variable->kind < VARIABLE_MEMBER))
            continue;
        Meaning meaning = meaning_of_mention(view, mention);
        if (meaning.kind)
            add(collector, meaning.kind, meaning.name, meaning_declaration(scratch, &meaning, false), at,
                mention->variable ? 0 : end_of_braces(view->unit, mention));
    }
    for (size_t i = 0; i < view->macro_mentions.count; i++) {
        Meaning meaning = meaning_of_macro(view->macro_mentions.items[i].macro);
        if (meaning.declared.source == source) add(collector, MEANS_MACRO, meaning.name, STR(""), meaning.declared, 0);
    }
    arena_destroy(scratch);
}

// With no keyword on, and with the last of each set. An editor asks after each change, so of a vast file only the first
// programs are read.
static void add_programs(Collector *collector, const Source *host) {
    enum { MOST_TOKENS = 32 << 20 };
    PassList programs = (host == collector->snapshot->source ? programs_in : programs_of)(collector->snapshot, host);
    for (size_t i = 0; i < programs.count && collector->tokens < MOST_TOKENS; i++) {
        const Pass *pass = &programs.items[i];
        size_t set_count = pass->pragmas->keyword_sets.count;
        uint32_t *choices = NEW_ARRAY(collector->arena, uint32_t, set_count);
        for (size_t k = 0; k < set_count; k++)
            choices[k] = keyword_set_variants(&pass->pragmas->keyword_sets.items[k]) - 1;
        add_declarations(collector, pass, NULL);
        if (set_count) add_declarations(collector, pass, choices);
    }
}

static int by_start(const void *a, const void *b) {
    const OutlineSymbol *left = a, *right = b;
    if (left->whole.offset != right->whole.offset) return left->whole.offset < right->whole.offset ? -1 : 1;
    if (left->whole.length != right->whole.length) return left->whole.length > right->whole.length ? -1 : 1;
    return strcmp(left->name.data, right->name.data);
}

const OutlineSymbol *language_symbols(Snapshot *snapshot) {
    enum { DEEPEST = 16 };
    Collector collector = {snapshot, snapshot->arena};
    add_shaderlab(&collector, outline_of(snapshot, snapshot->source));
    add_programs(&collector, snapshot->host);
    if (!collector.symbols.count && snapshot->host != snapshot->source) add_programs(&collector, snapshot->source);
    if (collector.symbols.count)
        qsort(collector.symbols.items, collector.symbols.count, sizeof(OutlineSymbol), by_start);
    OutlineSymbol *open[DEEPEST] = {NEW(snapshot->arena, OutlineSymbol)};
    for (size_t i = 0, depth = 0; i < collector.symbols.count; i++) {
        OutlineSymbol *symbol = &collector.symbols.items[i];
        while (depth &&
               symbol->whole.offset + symbol->whole.length > open[depth]->whole.offset + open[depth]->whole.length)
            depth--;
        PUSH(snapshot->arena, open[depth]->children, symbol);
        if (symbol->whole.length > symbol->at.length && depth + 1 < DEEPEST) open[++depth] = symbol;
    }
    return open[0];
}
