// From a mention, a symbol or the word at the cursor to its meaning. The compiler is asked first, then the glossary.
#include "language/meaning.h"

#include "hlsl/check.h"

static Meaning meaning_of_variable(const View *view, const Variable *variable) {
    return (Meaning){variable->kind == VARIABLE_MEMBER ? MEANS_MEMBER : MEANS_VARIABLE,
                     variable->name,
                     .declared = variable->span,
                     .variable = variable,
                     .property =
                         variable->kind == VARIABLE_UNIFORM ? snapshot_property(view->snapshot, variable->name) : NULL,
                     .type = variable->type};
}

static Meaning meaning_of_function(const Function *function) {
    return (Meaning){MEANS_FUNCTION, function->name, .declared = function->span, .function = function};
}

Meaning meaning_of_symbol(const View *view, const Symbol *symbol) {
    if (symbol->kind == SYMBOL_VARIABLE) return meaning_of_variable(view, symbol->variable);
    if (symbol->kind == SYMBOL_FUNCTION) return meaning_of_function(symbol->function);
    bool is_type = symbol->kind == SYMBOL_TYPE;
    return (Meaning){is_type ? MEANS_TYPE : MEANS_NAMESPACE, symbol->name->text, .declared = symbol->declared_at->span,
                     .type = is_type ? symbol->type : NULL};
}

Meaning meaning_of_macro(const Macro *macro) {
    Span name = lexeme_span(macro->source, macro->name);
    return (Meaning){MEANS_MACRO, span_text(name), .declared = macro->is_predefined ? (Span){0} : name, .macro = macro};
}

Meaning meaning_of_property(const Property *property) {
    return (Meaning){MEANS_PROPERTY, property->name, .declared = property->span, .property = property};
}

static Meaning meaning_of_word(MeaningKind kind, const GlossaryWord *word) {
    return word ? (Meaning){kind, word->name, .word = word} : (Meaning){0};
}

static Meaning meaning_of_built_in(const View *view, Str text) {
    const Name *name = map_get(&view->unit->names, text);
    const Type *numeric = numeric_type_named(text);
    if (numeric) return (Meaning){MEANS_TYPE, text, .type = numeric};
    if (name && (name->intrinsic || name->function))
        return (Meaning){MEANS_BUILT_IN, text, .word = glossary_find(view->arena, STR("function"), text, false)};
    return meaning_of_word(MEANS_WORD, glossary_find(view->arena, STR("keyword"), text, false));
}

static Meaning meaning_of_method(const View *view, const Type *owner, Str name) {
    const GlossaryWord *method =
        owner->kind == TYPE_OBJECT ? glossary_find(view->arena, STR("method"), name, false) : NULL;
    return meaning_of_word(MEANS_METHOD, method);
}

static Meaning meaning_of_selection(const View *view, const Mention *mention) {
    Meaning method = meaning_of_method(view, mention->owner, mention->token->text);
    if (method.kind || mention->result->kind == TYPE_POISON) return method;
    return (Meaning){MEANS_COMPONENT, mention->token->text};
}

Meaning meaning_of_mention(const View *view, const Mention *mention) {
    // A method's `this` is declared at the method's name, and an unnamed parameter at a comma.
    if (mention->token->kind != TOKEN_NAME ||
        (mention->variable && !str_equal(mention->variable->name, mention->token->text)))
        return (Meaning){0};
    Meaning meaning = mention->variable   ? meaning_of_variable(view, mention->variable)
                      : mention->function ? meaning_of_function(mention->function)
                      : mention->symbol   ? meaning_of_symbol(view, mention->symbol)
                      : mention->owner    ? meaning_of_selection(view, mention)
                                          : meaning_of_built_in(view, mention->token->text);
    meaning.at = mention->token->span;
    meaning.owner = mention->owner;
    if (!meaning.type && mention->result && mention->result->kind != TYPE_POISON) meaning.type = mention->result;
    return meaning;
}

Meanings view_locals(const View *view) {
    const Token *last = view_token_before(view, view->place);
    Meanings locals = {0};
    for (size_t i = 0; last && i < view->unit->index->locals.count; i++) {
        const LocalExtent *local = &view->unit->index->locals.items[i];
        bool is_over = last >= local->end || (last + 1 == local->end && last->kind == '}');
        if (local->symbol->declared_at <= last && !is_over)
            PUSH(view->arena, locals, meaning_of_symbol(view, local->symbol));
    }
    return locals;
}

Meanings view_keywords(const View *view) {
    Meanings keywords = {0};
    for (size_t i = 0; i < view->pass->pragmas->keyword_sets.count; i++) {
        const KeywordSet *set = &view->pass->pragmas->keyword_sets.items[i];
        for (size_t choice = 0; choice < set->choices.count; choice++)
            for (size_t k = 0; k < set->choices.items[choice].count; k++)
                PUSH(view->arena, keywords,
                     (Meaning){MEANS_KEYWORD, set->choices.items[choice].items[k], .declared = set->pragma->span});
    }
    return keywords;
}

static const Meaning *find_named(Meanings meanings, Str name) {
    for (size_t i = 0; i < meanings.count; i++)
        if (str_equal(meanings.items[i].name, name)) return &meanings.items[i];
    return NULL;
}

Meaning meaning_of_name(const View *view, Str name) {
    const Meaning *near = find_named(view_locals(view), name);
    if (!near) near = find_named(view_keywords(view), name);
    if (near) return *near;
    const Macro *macro = map_get(&view->macros, name);
    if (macro) return meaning_of_macro(macro);
    const Symbol *symbol = hlsl_global_symbol(view->unit, hlsl_symbols_named(view->unit, name), ~0u);
    if (symbol) return meaning_of_symbol(view, symbol);
    const Property *property = snapshot_property(view->snapshot, name);
    return property ? meaning_of_property(property) : meaning_of_built_in(view, name);
}

static bool is_at(Span span, Span word) {
    return span.source == word.source && span.offset == word.offset && span.length == word.length;
}

// The parser has not seen it: it stands after an error, or in an argument that a macro has dropped.
static Meaning meaning_of_unread_member(const View *view, const Spot *spot) {
    const Type *owner = selection_owner(view, spot);
    if (!owner) return (Meaning){0};
    const Variable *member = owner->kind == TYPE_STRUCT ? struct_member_named(owner, span_text(spot->word)) : NULL;
    Meaning meaning =
        member ? meaning_of_variable(view, member) : meaning_of_method(view, owner, span_text(spot->word));
    meaning.owner = owner;
    // The type may come from a mended copy of the file, which differs in length after the spot.
    Span *declared = &meaning.declared;
    const Source *source = spot->word.source;
    if (!member || !str_equal(declared->source->path, source->path)) return meaning;
    if (declared->offset > spot->word.offset) declared->offset += source->text.length - declared->source->text.length;
    declared->source = source;
    return meaning;
}

// A name that `##` has made into another still means what it spells, where it spells anything.
static Meaning compilers_meaning(const View *view, const Spot *spot) {
    Str text = span_text(spot->word);
    for (size_t i = 0; i < view->macro_mentions.count; i++) {
        const MacroMention *mention = &view->macro_mentions.items[i];
        Meaning meaning = meaning_of_macro(mention->macro);
        if (is_at(mention->span, spot->word) && str_equal(meaning.name, text) && !mention->macro->is_predefined)
            return meaning;
    }
    Meaning respelt = {0};
    for (size_t i = 0; i < view->unit->index->mentions.count; i++) {
        const Mention *mention = &view->unit->index->mentions.items[i];
        Meaning meaning = is_at(mention->token->span, spot->word) ? meaning_of_mention(view, mention) : (Meaning){0};
        bool is_in_pragma = str_is(directive_word(spot->word.source, spot->directive), "pragma");
        if (meaning.kind && (is_in_pragma || str_equal(meaning.name, text))) return meaning;
        if (meaning.kind) respelt = meaning;
    }
    if (spot_is_in_string(spot)) return (Meaning){0};
    if (spot_follows(spot, '.')) return meaning_of_unread_member(view, spot);
    if (spot->directive && spot->before[1].kind == TOKEN_NAME &&
        is_macro_parameter(spot->word.source, spot->directive, spot->before + 1))
        return (Meaning){0};
    Meaning named = meaning_of_name(view, text);
    return named.kind ? named : respelt;
}

static Meaning meaning_of_file(const Source *source, Span at) {
    return source ? (Meaning){MEANS_FILE, source->path, at, {source}} : (Meaning){0};
}

// TEXCOORD3 is listed as TEXCOORD0.
static const GlossaryWord *find_in_topics(Arena *arena, const Spot *spot) {
    Topics topics = spot_topics(arena, spot);
    Str text = span_text(spot->word), stem = text;
    while (stem.length && is_digit(stem.data[stem.length - 1]))
        stem.length--;
    const GlossaryWord *word = glossary_find(arena, topics.values, text, true);
    if (!word) word = glossary_find(arena, topics.commands, text, true);
    if (!word) word = glossary_find(arena, topics.values, str_format(arena, "%.*s:", STR_ARG(text)), true);
    if (!word) word = glossary_find(arena, topics.values, str_format(arena, "%.*s0", STR_ARG(stem)), true);
    return word ? word : glossary_find(arena, topics.values, stem, true);
}

static Meaning meaning_in_code(const View *view, const Spot *spot) {
    for (size_t i = 0; i < view->inclusions.count; i++) {
        const Inclusion *inclusion = &view->inclusions.items[i];
        if (span_holds(inclusion->name, spot->cursor)) return meaning_of_file(inclusion->source, inclusion->name);
    }
    if (!spot->word.length) return (Meaning){0};
    const GlossaryWord *word = find_in_topics(view->arena, spot);
    Meaning meaning = compilers_meaning(view, spot);
    bool is_resolved = meaning.at.source;
    if (word && !is_resolved) meaning = meaning_of_word(MEANS_VALUE, word);
    if (meaning.declared.source && meaning.declared.source->built_in)
        meaning.word = glossary_find(view->arena, STR("unity"), meaning.name, false);
    meaning.at = spot->word;
    return meaning;
}

static Meaning meaning_of_shader_name(Snapshot *snapshot, const LabWord *string) {
    Str command = string[-1].token.text, name = string->token.text;
    if (str_is_nocase(command, "UsePass"))
        name = used_pass_named(name).shader;
    else if (!str_is_nocase(command, "Fallback"))
        return (Meaning){0};
    return meaning_of_file(project_find_shader(snapshot->compiler->project, name), string->token.span);
}

static Meaning meaning_in_shaderlab(Snapshot *snapshot, const Spot *spot) {
    const Outline *outline = spot->outline;
    const LabWord *before = spot->word_before;
    if (spot_is_in_string(spot) && before > outline->words.items) {
        Meaning shader = meaning_of_shader_name(snapshot, before);
        if (shader.kind) return shader;
    }
    const LabWord *word = before && before < &LAST(outline->words) ? before + 1 : NULL;
    bool names_property = word && is_at(word->token.span, spot->word) &&
                          (lab_word_declares_property(outline, word) || lab_word_refers_to_property(outline, word));
    const Property *property = names_property ? snapshot_property(snapshot, word->token.text) : NULL;
    Meaning meaning =
        property ? meaning_of_property(property) : meaning_of_word(MEANS_VALUE, find_in_topics(snapshot->arena, spot));
    meaning.at = spot->word;
    return meaning;
}

Meaning meaning_at(Snapshot *snapshot, const Spot *spot, const View **view) {
    *view = NULL;
    if (spot->is_in_comment) return (Meaning){0};
    if (!spot->block) return meaning_in_shaderlab(snapshot, spot);
    *view = view_at(snapshot, spot);
    return meaning_in_code(*view, spot);
}
