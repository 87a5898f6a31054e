// Each variant binds some of the places that spell a name to declarations. Declarations that share a place are one
// thing, as when an #if has a function in both its branches. A place that no variant binds, in a macro that is never
// used or in code for another platform, is judged by its spelling and its neighbours.
#include "language/sites.h"

#include "shaderlab/cover.h"

#include <stdlib.h>

// A place that spells the name or a companion. Those that are one thing form a tree.
typedef struct Place {
    Site site;
    struct Place *parent;
    bool is_bound;
} Place;

typedef struct Search {
    Snapshot *snapshot;
    Arena *arena;
    const Meaning *target;
    Map spellings; // to a Companion, or to the search itself for the name
    Map places;    // by file and offset
    LIST(Place *) all;
    Place wanted; // the thing that is looked for
    SourceList hosts, files;
    Span scope; // of a local
} Search;

Str companion_name(Arena *arena, const Companion *companion, Str name) {
    Str whole = str_format(arena, "%s%.*s%.*s", companion->prefix, STR_ARG(name), STR_ARG(companion->suffix));
    return companion->kind == COMPANION_KEYWORD ? str_upper(arena, whole) : whole;
}

bool meaning_has_sites(const Meaning *meaning) {
    return meaning->declared.length;
}

Span meaning_scope(const View *view, const Meaning *meaning) {
    for (size_t i = 0; meaning->variable && i < view->unit->index->locals.count; i++) {
        const LocalExtent *local = &view->unit->index->locals.items[i];
        if (local->symbol->kind != SYMBOL_VARIABLE || local->symbol->variable != meaning->variable) continue;
        Span first = span_outside_macros(meaning->declared), last = span_outside_macros(local->end[-1].span);
        first.trail = last.trail = NULL;
        return span_join(first, last);
    }
    return (Span){0};
}

static Place *place_at(Search *search, Span span) {
    Str key = str_format(search->arena, "%u %s", span.offset, span.source->path.data);
    void **slot = map_slot(search->arena, &search->places, key);
    if (*slot) return *slot;
    Place *place = *slot = NEW(search->arena, Place);
    place->site.span = (Span){span.source, span.offset, span.length};
    PUSH(search->arena, search->all, place);
    return place;
}

static Place *root_of(Place *place) {
    for (; place->parent; place = place->parent)
        if (place->parent->parent) place->parent = place->parent->parent;
    return place;
}

static void unite(Place *a, Place *b) {
    a = root_of(a);
    b = root_of(b);
    if (a != b) a->parent = b;
}

static bool is_uniform(const Meaning *meaning) {
    return meaning->kind == MEANS_PROPERTY || (meaning->variable && meaning->variable->kind == VARIABLE_UNIFORM);
}

static bool is_macro(const Meaning *meaning) {
    return meaning->kind == MEANS_MACRO || meaning->kind == MEANS_KEYWORD;
}

// Uniforms of one name are one thing in all passes, and so are macros.
static bool is_wanted_by_name(const Search *search, const Meaning *meaning, const Companion *companion) {
    if (!companion)
        return (is_uniform(search->target) && is_uniform(meaning)) || (is_macro(search->target) && is_macro(meaning));
    if (companion->kind == COMPANION_KEYWORD) return is_macro(meaning);
    return companion->kind == COMPANION_MEMBER ? meaning->kind == MEANS_MEMBER : is_uniform(meaning);
}

static const Companion *companion_spelt(const Search *search, Str name) {
    const void *spelling = map_get(&search->spellings, name);
    return spelling == search ? NULL : spelling;
}

// Generated text goes with its view, and a name that `##` has made stands nowhere.
static bool is_written(Span span, Str name) {
    if (!name.data || !span.length || span.source->origin.source || !span.source->path.length) return false;
    Str text = span_text(span);
    size_t lead = strlen("Lighting");
    bool is_model = name.length == lead + text.length && str_starts_with(name, "Lighting");
    return str_equal(text, is_model ? (Str){name.data + lead, text.length} : name);
}

static void bind(Search *search, const Meaning *meaning, Span span, bool declares) {
    if (!meaning->kind || !is_written(span, meaning->name)) return;
    Place *place = place_at(search, span);
    place->is_bound = true;
    place->site.declares |= declares;
    place->site.companion = companion_spelt(search, meaning->name);
    if (is_wanted_by_name(search, meaning, place->site.companion))
        unite(place, &search->wanted);
    else if (!place->site.companion && is_written(meaning->declared, meaning->name))
        unite(place, place_at(search, meaning->declared));
    if (meaning->kind == search->target->kind && span_holds(search->target->at, span) && !place->site.companion)
        unite(place, &search->wanted);
}

static void bind_view(Search *search, const Pass *pass, Choices choices) {
    Arena *scratch = arena_create(search->arena);
    const View *view = view_create(search->snapshot, scratch, pass, choices, NULL);
    for (size_t i = 0; i < view->unit->index->mentions.count; i++) {
        const Mention *mention = &view->unit->index->mentions.items[i];
        if (!map_get(&search->spellings, mention->token->text)) continue;
        Meaning meaning = meaning_of_mention(view, mention);
        bind(search, &meaning, mention->token->span, mention->declares);
        if (!search->scope.source && mention->declares && span_holds(search->target->declared, meaning.declared))
            search->scope = meaning_scope(view, &meaning);
    }
    for (size_t i = 0; i < view->macro_mentions.count; i++) {
        const MacroMention *mention = &view->macro_mentions.items[i];
        Meaning meaning = meaning_of_macro(mention->macro);
        if (map_get(&search->spellings, meaning.name))
            bind(search, &meaning, mention->span, span_holds(meaning.declared, mention->span));
    }
    for (size_t i = 0; i < view->inclusions.count; i++)
        sources_add(search->arena, &search->files, view->inclusions.items[i].source);
    arena_destroy(scratch);
}

static void bind_host(Search *search, const Source *host, bool covers_variants) {
    sources_add(search->arena, &search->files, host);
    PassList programs = programs_in(search->snapshot, host);
    size_t all_steps = 0; // past the limit, what other variants would bind is judged by its spelling
    for (size_t i = 0; i < programs.count; i++) {
        const Pass *pass = &programs.items[i];
        bind_view(search, pass, NULL);
        size_t steps = 0;
        ShaderCompiler counting = compiler_counting(search->snapshot->compiler, &steps);
        Arena *scratch = arena_create(search->arena);
        CoverGroups groups =
            covers_variants && all_steps < LIMIT_SHADER_STEPS ? cover_pass(&counting, scratch, pass) : (CoverGroups){0};
        all_steps += steps;
        for (size_t k = 0; k < groups.count; k++)
            bind_view(search, pass, groups.items[k].merged);
        arena_destroy(scratch);
    }
}

static bool is_spelt(const Search *search, const Source *source, const Lexeme *lexeme) {
    return lexeme->kind == TOKEN_NAME && map_get(&search->spellings, lexeme_text(source, lexeme));
}

static bool is_wanted(Search *search, Place *place) {
    return root_of(place) == root_of(&search->wanted);
}

static bool block_has_wanted(Search *search, const CodeBlock *block) {
    const Source *source = block->code.source;
    for (const Lexeme *at = block->lexemes.items; at->kind != TOKEN_END; at++)
        if (is_spelt(search, source, at) && is_wanted(search, place_at(search, lexeme_span(source, at)))) return true;
    return false;
}

// A place that no variant binds, and what stands around it.
typedef struct Unbound {
    const CodeBlock *block;
    const Lexeme *name, *directive; // the second may be NULL
    bool sees_declaration;
} Unbound;

static bool seems_wanted(const Search *search, const Unbound *unbound, const Companion *companion) {
    const Source *source = unbound->block->code.source;
    const Lexeme *name = unbound->name;
    Str directive = directive_word(source, unbound->directive);
    bool follows_dot = name > unbound->block->lexemes.items && name[-1].kind == '.';
    bool is_directives_word = unbound->directive && name == unbound->directive + 1;
    if (is_directives_word || is_macro_parameter(source, unbound->directive, name)) return false;
    if (companion ? companion->kind == COMPANION_KEYWORD : is_macro(search->target)) return true;
    if (directive.length && !str_is(directive, "define")) return false;
    if (companion) return companion->kind == COMPANION_MEMBER || !follows_dot;
    if (search->target->kind == MEANS_MEMBER || search->target->owner) return follows_dot && unbound->sees_declaration;
    if (search->scope.source) return !follows_dot && span_holds(search->scope, lexeme_span(source, name));
    bool is_local = search->target->variable && search->target->variable->kind < VARIABLE_MEMBER;
    return !follows_dot && !is_local && (unbound->sees_declaration || is_uniform(search->target));
}

static void guess_in_block(Search *search, const CodeBlock *block) {
    const Source *source = block->code.source;
    // What one pass declares, another does not see.
    bool is_seen = !block->keyword.length || !str_ends_with_nocase(span_text(block->keyword), "PROGRAM") ||
                   !source_is_shaderlab(search->target->declared.source) || block_has_wanted(search, block);
    const Lexeme *directive = NULL;
    for (const Lexeme *at = block->lexemes.items; at->kind != TOKEN_END; at++) {
        if (at == block->lexemes.items || at->flags & FLAG_STARTS_LINE) directive = at->kind == '#' ? at : NULL;
        if (!is_spelt(search, source, at)) continue;
        Place *place = place_at(search, lexeme_span(source, at));
        if (place->is_bound) continue;
        place->site.companion = companion_spelt(search, lexeme_text(source, at));
        if (seems_wanted(search, &(Unbound){block, at, directive, is_seen}, place->site.companion))
            unite(place, &search->wanted);
    }
}

static void add_properties(Search *search, const Outline *outline) {
    for (size_t i = 0; is_uniform(search->target) && i < outline->words.count; i++) {
        const LabWord *word = &outline->words.items[i];
        if (!str_equal(word->token.text, search->target->name)) continue;
        bool declares = lab_word_declares_property(outline, word);
        if (!declares && !lab_word_refers_to_property(outline, word)) continue;
        Place *place = place_at(search, word->token.span);
        place->site.declares = declares;
        unite(place, &search->wanted);
    }
}

static void read_files(Search *search, size_t first) {
    for (size_t i = first; i < search->files.count; i++) {
        if (search->files.items[i]->built_in) continue;
        const Outline *outline = outline_of(search->snapshot, search->files.items[i]);
        add_properties(search, outline);
        for (size_t k = 0; k < outline->blocks.count; k++)
            guess_in_block(search, &outline->blocks.items[k]);
    }
}

// Those that use a file where the thing is named. Of a shader, others can see only the uniforms, through UsePass.
static void add_other_hosts(Search *search) {
    SourceList named_in = {0};
    for (size_t i = 0; i < search->all.count; i++) {
        Place *place = search->all.items[i];
        const Source *source = place->site.span.source;
        if (is_wanted(search, place) && !snapshot_is_read_only(search->snapshot, source) &&
            (is_uniform(search->target) || !source_stands_alone(source)))
            sources_add(search->arena, &named_in, source);
    }
    SourceList users = named_in.count ? snapshot_users(search->snapshot, &named_in, SIZE_MAX) : (SourceList){0};
    for (size_t i = 0; i < users.count; i++)
        add_with_used_shaders(search->snapshot, &search->hosts, users.items[i]);
}

static int by_place(const void *a, const void *b) {
    Span left = ((const Site *)a)->span, right = ((const Site *)b)->span;
    int order = strcmp(left.source->path.data, right.source->path.data);
    return order ? order : (left.offset > right.offset) - (left.offset < right.offset);
}

Sites sites_find(Snapshot *snapshot, const Meaning *meaning, const Companions *companions, SiteReach reach) {
    Arena *arena = snapshot->arena;
    Search search = {snapshot, arena, meaning};
    map_set(arena, &search.spellings, meaning->name, &search);
    for (size_t i = 0; companions && i < companions->count; i++)
        map_set(arena, &search.spellings, companion_name(arena, &companions->items[i], meaning->name),
                &companions->items[i]);
    bind(&search, meaning, meaning->declared, true);
    bind(&search, meaning, meaning->at, false);
    sources_add(arena, &search.files, snapshot->source);
    add_with_used_shaders(snapshot, &search.hosts, snapshot->host);
    size_t own_hosts = search.hosts.count;
    for (size_t i = 0; i < own_hosts; i++)
        bind_host(&search, search.hosts.items[i], reach == SITES_EVERYWHERE);
    read_files(&search, 0);
    if (reach == SITES_EVERYWHERE && !search.scope.source) add_other_hosts(&search);
    size_t files_read = search.files.count;
    for (size_t i = own_hosts; i < search.hosts.count; i++)
        bind_host(&search, search.hosts.items[i], false);
    read_files(&search, files_read);
    Sites sites = {0};
    for (size_t i = 0; i < search.all.count; i++)
        if (is_wanted(&search, search.all.items[i])) PUSH(arena, sites, search.all.items[i]->site);
    if (sites.count) qsort(sites.items, sites.count, sizeof *sites.items, by_place);
    return sites;
}
