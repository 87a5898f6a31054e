// The questions about one word: what it is, where it is declared, and how it is called.
#include "language/language.h"
#include "language/sites.h"

Hover language_hover(Snapshot *snapshot, size_t offset) {
    Arena *arena = snapshot->arena;
    Spot spot = spot_at(snapshot, offset);
    const View *view;
    Meaning meaning = meaning_at(snapshot, &spot, &view);
    if (!meaning.kind) return (Hover){0};
    Text help = {.arena = arena};
    text_append(&help, meaning_help(arena, &meaning));
    if ((meaning.kind == MEANS_BUILT_IN || meaning.kind == MEANS_METHOD) && meaning.type &&
        meaning.type->kind != TYPE_VOID)
        text_printf(&help, "\nHere it gives a %s.", type_name(arena, meaning.type));
    return (Hover){meaning.at, meaning_declaration(arena, &meaning, true), text_str(&help),
                   .is_shaderlab = !spot.block || meaning.kind == MEANS_PROPERTY};
}

// From a uniform's declaration it leads to the property, and from a property's to the uniforms.
Spans language_definition(Snapshot *snapshot, size_t offset) {
    Spot spot = spot_at(snapshot, offset);
    const View *view;
    Meaning meaning = meaning_at(snapshot, &spot, &view);
    Spans found = {0};
    bool is_there = meaning.declared.length && span_holds(meaning.declared, meaning.at);
    if (is_there && meaning.kind == MEANS_PROPERTY) {
        Sites sites = sites_find(snapshot, &meaning, NULL, SITES_NEARBY);
        for (size_t i = 0; i < sites.count; i++)
            if (sites.items[i].declares && !span_holds(meaning.declared, sites.items[i].span))
                PUSH(snapshot->arena, found, sites.items[i].span);
    }
    Span declared = is_there && meaning.property ? meaning.property->span : meaning.declared;
    // A name that a macro has pasted together is declared where that macro is used.
    if (declared.length && meaning.kind != MEANS_KEYWORD && !str_equal(span_text(declared), meaning.name))
        declared = span_outside_macros(declared);
    if (declared.source && declared.source->origin.source) declared = declared.source->origin;
    if (declared.source && !found.count) PUSH(snapshot->arena, found, declared);
    return found;
}

References language_references(Snapshot *snapshot, size_t offset) {
    Spot spot = spot_at(snapshot, offset);
    const View *view;
    Meaning meaning = meaning_at(snapshot, &spot, &view);
    References references = {0};
    Sites sites = meaning_has_sites(&meaning) ? sites_find(snapshot, &meaning, NULL, SITES_EVERYWHERE) : (Sites){0};
    for (size_t i = 0; i < sites.count; i++) {
        const Site *site = &sites.items[i];
        if (site->declares || !site->span.source->built_in)
            PUSH(snapshot->arena, references, (Reference){site->span, site->declares});
    }
    return references;
}

// The name before the innermost open bracket that has one; NULL if the statement has none.
static const Lexeme *enclosing_call(const Spot *spot, size_t *argument) {
    const Lexeme *first = spot->block->lexemes.items;
    *argument = 0;
    for (const Lexeme *at = spot->before; at && at > first; at--) {
        if (at->kind == ';' || at->kind == '{' || at->kind == '}') break;
        if (at->kind == '(' && at[-1].kind == TOKEN_NAME) return at - 1;
        *argument = at->kind == '(' || at->kind == '[' ? 0 : *argument + (at->kind == ',');
        if (at->kind == ')' || at->kind == ']') at = block_opener_of(spot->block, at);
        if (!at || at == first) break;
    }
    return NULL;
}

CallHelp language_call_help(Snapshot *snapshot, size_t offset) {
    Spot spot = spot_at(snapshot, offset);
    CallHelp help = {0};
    const Lexeme *name = spot.block && !spot.is_in_comment ? enclosing_call(&spot, &help.argument) : NULL;
    if (!name) return help;
    Spot callee = spot_at(snapshot, name->offset);
    const View *view;
    Meaning meaning = meaning_at(snapshot, &callee, &view);
    help.signatures = meaning_signatures(snapshot->arena, view, &meaning);
    for (size_t i = help.signatures.count; i-- > 0;)
        if (help.signatures.items[i].parameters.count > help.argument) help.signature = i;
    return help;
}
