// Offers what may stand at the cursor: the glossary's words where the place has a topic, and otherwise the names that
// the compiler knows there.
#include "base/path.h"
#include "language/language.h"

typedef struct Completer {
    Snapshot *snapshot;
    Arena *arena;
    const Spot *spot;
    Completions result;
    Map offered;
    Words unitys_names;
} Completer;

// Returns NULL if the label has been offered.
static Completion *offer(Completer *completer, Completion completion) {
    void **offered = map_slot(completer->arena, &completer->offered, completion.label);
    if (*offered || !completion.label.length) return NULL;
    *offered = completer;
    return PUSH(completer->arena, completer->result.list, completion);
}

// The library's own helpers are none of Unity's names.
static void offer_meaning(Completer *completer, Meaning meaning) {
    const Source *source = meaning.declared.source;
    bool is_private =
        source && (source->built_in || source->origin.source) && str_starts_with_nocase(meaning.name, "Penumbra");
    Completion *completion = is_private ? NULL : offer(completer, (Completion){meaning.kind, meaning.name});
    if (!completion) return;
    if (source && source->built_in) meaning.word = words_find(&completer->unitys_names, meaning.name, false);
    completion->detail = meaning_declaration(completer->arena, &meaning, false);
    completion->help = meaning_help(completer->arena, &meaning);
}

static void offer_meanings(Completer *completer, Meanings meanings) {
    for (size_t i = 0; i < meanings.count; i++)
        offer_meaning(completer, meanings.items[i]);
}

static void offer_section(Completer *completer, Str topic, MeaningKind kind) {
    Words words = glossary_section(completer->arena, topic);
    for (size_t i = 0; i < words.count; i++)
        offer_meaning(completer, (Meaning){kind, words.items[i].name, .word = &words.items[i]});
}

static void offer_properties(Completer *completer) {
    const Shader *shader = snapshot_shader(completer->snapshot, completer->snapshot->host);
    for (size_t i = 0; shader && i < shader->properties.count; i++)
        offer_meaning(completer, meaning_of_property(&shader->properties.items[i]));
}

// What is being typed may hold more than letters, as `alpha:fade` and `3.0` do. It starts after one of `stops`.
static void replace_back_to(Completer *completer, const char *stops) {
    Span *replaced = &completer->result.replaced;
    for (; replaced->offset && !strchr(stops, replaced->source->text.data[replaced->offset - 1]); replaced->length++)
        replaced->offset--;
    completer->result.replaces_more = true;
}

static void offer_shader_names(Completer *completer) {
    StrList names = project_shader_names(completer->snapshot->compiler->project, completer->arena);
    replace_back_to(completer, "\"\r\n");
    for (size_t i = 0; i < names.count; i++)
        offer(completer, (Completion){MEANS_FILE, names.items[i]});
}

static void complete_shaderlab(Completer *completer) {
    const Spot *spot = completer->spot;
    Topics topics = spot_topics(completer->arena, spot);
    // A string that is not closed yet is no token.
    bool is_quoted =
        spot_is_in_string(spot) || (spot->word.offset && spot->word.source->text.data[spot->word.offset - 1] == '"');
    if (is_quoted && (str_is_nocase(topics.values, "Fallback") || str_is_nocase(topics.values, "UsePass"))) {
        offer_shader_names(completer);
        return;
    }
    bool takes_quotes =
        str_starts_with(topics.values, "tag:") || str_is(topics.values, "{Tags}") || str_is(topics.values, "texture");
    if (is_quoted && !takes_quotes) return;
    if (str_is(topics.values, "reference")) offer_properties(completer);
    offer_section(completer, topics.values, MEANS_VALUE);
    for (size_t i = 0; takes_quotes && !is_quoted && i < completer->result.list.count; i++) {
        Completion *completion = &completer->result.list.items[i];
        completion->text = str_format(completer->arena, "\"%.*s\"", STR_ARG(completion->label));
    }
    offer_section(completer, topics.commands, MEANS_WORD);
}

static bool is_include_file(Str name) {
    return path_ends_with_any(name, (const char *[]){".cginc", ".hlsl", ".glslinc", ".cg", ".inc", ".h", NULL});
}

static void offer_files_in(Completer *completer, Str folder) {
    if (files_refusal(completer->snapshot->files, folder)) return;
    StrList names = system_list_folder(completer->arena, folder.data);
    for (size_t i = 0; i < names.count; i++) {
        Str name = names.items[i];
        if (is_include_file(name))
            offer(completer, (Completion){MEANS_FILE, name});
        else if (name.data[0] != '.' && system_file_kind(path_join(completer->arena, folder, name).data) == FILE_FOLDER)
            offer(completer, (Completion){MEANS_FILE, str_format(completer->arena, "%s/", name.data)});
    }
}

static void complete_include(Completer *completer) {
    Arena *arena = completer->arena;
    const Snapshot *snapshot = completer->snapshot;
    if (!spot_is_in_string(completer->spot)) return;
    replace_back_to(completer, "\"/\\");
    Str typed =
        str_slice(snapshot->source->text, completer->spot->before->offset + 1, completer->result.replaced.offset);
    Str root = project_root(snapshot->compiler->project);
    offer_files_in(completer, path_join(arena, path_folder(snapshot->source->path), typed));
    if (root.length && typed.length) offer_files_in(completer, path_join(arena, root, typed));
    for (size_t i = 0; i < snapshot->options->include_folders.count; i++)
        offer_files_in(completer, path_join(arena, snapshot->options->include_folders.items[i], typed));
    for (size_t i = 0; !typed.length && i < library_file_count; i++) {
        Str path = str_from(library_files[i].path), name = path_name(path);
        if (str_is(path_folder(path), LIBRARY_INCLUDE_FOLDER) && !str_starts_with(name, "Penumbra"))
            offer(completer, (Completion){MEANS_FILE, name});
    }
}

static void offer_component(Completer *completer, const Type *owner, Str name, uint32_t count) {
    offer_meaning(completer, (Meaning){MEANS_COMPONENT, name, .type = components_type(owner->scalar, count)});
}

// The usual ones, and each way to go on from the letters so far.
static void offer_swizzles(Completer *completer, const Type *owner) {
    static const char *const alphabets[] = {"xyzw", "rgba"};
    Str typed = span_text(completer->result.replaced);
    for (size_t i = 0; i < COUNT_OF(alphabets); i++) {
        Str letters = {alphabets[i], owner->columns};
        for (uint32_t k = 0; k < letters.length; k++)
            offer_component(completer, owner, str_slice(letters, k, k + 1), 1);
        for (uint32_t count = 2; count <= letters.length; count++)
            offer_component(completer, owner, str_slice(letters, 0, count), count);
        if (!typed.length || typed.length > 4 ||
            strspn(typed.data, str_copy(completer->arena, letters).data) < typed.length)
            continue;
        offer_component(completer, owner, typed, typed.length);
        for (uint32_t k = 0; typed.length < 4 && k < letters.length; k++)
            offer_component(completer, owner, str_format(completer->arena, "%.*s%c", STR_ARG(typed), letters.data[k]),
                            typed.length + 1);
    }
}

typedef enum Ownership { THE_USERS, THE_LIBRARYS } Ownership;

static void offer_symbols(Completer *completer, const View *view, const Namespace *space, unsigned kinds,
                          Ownership whose) {
    // A pragma or a macro may name what is declared further down.
    const Token *last = space->structure || completer->spot->directive ? NULL : view_token_before(view, view->place);
    for (size_t i = 0; i < view->unit->names.count; i++) {
        const Name *name = view->unit->names.entries[i].value;
        for (const Symbol *symbol = name ? name->symbols : NULL; symbol; symbol = symbol->older) {
            Span declared = span_outside_macros(symbol->declared_at->span);
            bool comes_later = last && symbol->declared_at > last && declared.source == view->place.source &&
                               declared.offset >= view->place.offset;
            if (symbol->space == space && (symbol->kind & kinds) && !comes_later &&
                declared.source->built_in == (whose == THE_LIBRARYS))
                offer_meaning(completer, meaning_of_symbol(view, symbol));
        }
    }
}

// What the namespace or the struct of this name declares.
static void offer_inside(Completer *completer, const View *view, Str name, unsigned kinds) {
    for (const Symbol *symbol = hlsl_symbols_named(view->unit, name); symbol; symbol = symbol->older) {
        if (symbol->kind == SYMBOL_NAMESPACE) offer_symbols(completer, view, symbol->inner, kinds, THE_USERS);
        if (symbol->kind == SYMBOL_TYPE && symbol->type->kind == TYPE_STRUCT)
            offer_symbols(completer, view, symbol->type->structure->space, kinds, THE_USERS);
    }
}

// The type may be of another view, so its methods are found by their struct's name.
static void offer_members(Completer *completer, const View *view, const Type *owner) {
    for (size_t i = 0; i < owner->structure->members.count; i++) {
        const Variable *member = owner->structure->members.items[i];
        offer_meaning(completer, meaning_of_mention(view, &(Mention){member->declared_at, .variable = member}));
    }
    for (const Type *type = owner; type; type = type->structure->base)
        offer_inside(completer, view, type->structure->name, SYMBOL_FUNCTION);
}

static void complete_selection(Completer *completer) {
    const View *view = view_at(completer->snapshot, completer->spot);
    const Type *owner = selection_owner(view, completer->spot);
    if (!owner) return;
    if (owner->kind == TYPE_STRUCT) offer_members(completer, view, owner);
    if (owner->kind == TYPE_SCALAR || owner->kind == TYPE_VECTOR) offer_swizzles(completer, owner);
    if (owner->kind == TYPE_ARRAY) offer_component(completer, scalar_type(SCALAR_UINT), STR("Length"), 1);
    for (uint32_t i = 0; owner->kind == TYPE_MATRIX && i < owner->rows * owner->columns; i++)
        offer_component(completer, owner,
                        str_format(completer->arena, "_m%u%u", i / owner->columns, i % owner->columns), 1);
    Words methods = glossary_section(completer->arena, STR("method"));
    for (size_t i = 0; i < hlsl_method_count; i++) {
        Str name = str_from(hlsl_methods[i].name);
        if (type_is_object(owner, hlsl_methods[i].objects))
            offer_meaning(completer,
                          (Meaning){MEANS_METHOD, name, .word = words_find(&methods, name, false), .owner = owner});
    }
}

static void complete_qualified(Completer *completer, const View *view) {
    const Spot *spot = completer->spot;
    if (spot->before > spot->block->lexemes.items)
        offer_inside(completer, view, lexeme_text(spot->word.source, spot->before - 1), ~0u);
}

static void offer_macros(Completer *completer, const View *view, Ownership whose) {
    for (size_t i = 0; i < view->macros.count; i++) {
        const Macro *macro = view->macros.entries[i].value;
        if (macro && (macro->source->built_in || macro->is_predefined) == (whose == THE_LIBRARYS))
            offer_meaning(completer, meaning_of_macro(macro));
    }
}

static void offer_numeric_types(Completer *completer) {
    static const char *const scalars[] = {"float", "half", "fixed", "int", "uint", "bool"};
    static const char *const shapes[] = {"", "2", "3", "4", "2x2", "3x3", "3x4", "4x4"};
    for (size_t i = 0; i < COUNT_OF(scalars); i++)
        for (size_t k = 0; k < COUNT_OF(shapes); k++)
            offer(completer, (Completion){MEANS_TYPE, str_format(completer->arena, "%s%s", scalars[i], shapes[k])});
}

static void complete_name(Completer *completer, const View *view) {
    offer_meanings(completer, view_locals(view));
    offer_symbols(completer, view, &view->unit->root, ~0u, THE_USERS);
    offer_macros(completer, view, THE_USERS);
    offer_properties(completer);
    if (!view->unit->is_glsl) {
        offer_numeric_types(completer);
        offer_section(completer, STR("function"), MEANS_BUILT_IN);
        offer_section(completer, STR("keyword"), MEANS_WORD);
    }
    offer_symbols(completer, view, &view->unit->root, ~0u, THE_LIBRARYS);
    offer_macros(completer, view, THE_LIBRARYS);
}

// The NAME of each function that is called LightingNAME.
static void offer_lighting_models(Completer *completer, const View *view) {
    for (size_t i = 0; i < view->unit->index->mentions.count; i++) {
        const Mention *mention = &view->unit->index->mentions.items[i];
        Str name = mention->token->text;
        if (!mention->declares || !mention->function || !str_starts_with(name, "Lighting") ||
            memchr(name.data, '_', name.length))
            continue;
        offer(completer, (Completion){MEANS_VALUE, str_slice(name, strlen("Lighting"), name.length), name});
    }
}

static void complete_pragma(Completer *completer, Str topic) {
    const Spot *spot = completer->spot;
    Str typed = str_slice(spot->word.source->text, spot->before->offset, spot->word.offset);
    bool follows_option =
        spot_follows(spot, ':') && typed.length == 1 && spot->before - spot->directive > 2 &&
        glossary_find(completer->arena, topic,
                      str_format(completer->arena, "%.*s:", STR_ARG(lexeme_text(spot->word.source, spot->before - 1))),
                      false);
    if (!follows_option) {
        replace_back_to(completer, " \t#");
        offer_section(completer, topic, MEANS_VALUE);
    }
    bool is_model = str_is(topic, "lighting");
    if (completer->result.list.count && !is_model) return;
    const View *view = view_at(completer->snapshot, spot);
    if (is_model)
        offer_lighting_models(completer, view);
    else if (strstr(topic.data, "multi_compile") || strstr(topic.data, "shader_feature") ||
             strstr(topic.data, "skip_variants"))
        offer_meanings(completer, view_keywords(view));
    else
        offer_symbols(completer, view, &view->unit->root,
                      follows_option ? SYMBOL_FUNCTION | SYMBOL_VARIABLE : SYMBOL_FUNCTION, THE_USERS);
}

static void complete_condition(Completer *completer) {
    const View *view = view_at(completer->snapshot, completer->spot);
    offer_meanings(completer, view_keywords(view));
    offer(completer, (Completion){MEANS_WORD, STR("defined")});
    offer_macros(completer, view, THE_USERS);
    offer_macros(completer, view, THE_LIBRARYS);
}

static void complete_code(Completer *completer) {
    const Spot *spot = completer->spot;
    Str topic = spot_topics(completer->arena, spot).values;
    Str directive = spot->before == spot->directive ? STR("") : directive_word(spot->word.source, spot->directive);
    if (str_starts_with(directive, "include"))
        complete_include(completer);
    else if (str_is(directive, "pragma"))
        complete_pragma(completer, topic);
    else if (topic.length)
        offer_section(completer, topic, MEANS_VALUE);
    else if (directive.length && !str_is(directive, "define"))
        complete_condition(completer);
    else if (spot_follows(spot, '.'))
        complete_selection(completer);
    else if (spot_follows(spot, TOKEN_SCOPE))
        complete_qualified(completer, view_at(completer->snapshot, spot));
    else if (!spot_is_in_string(spot) && !is_digit(span_text(spot->word).data[0]) &&
             !(spot_follows(spot, TOKEN_NUMBER) && spot->before->offset + spot->before->length >= spot->word.offset))
        complete_name(completer, view_at(completer->snapshot, spot));
}

Completions language_complete(Snapshot *snapshot, size_t offset) {
    Spot spot = spot_at(snapshot, offset);
    Completer completer = {snapshot, snapshot->arena, &spot,
                           .unitys_names = glossary_section(snapshot->arena, STR("unity"))};
    completer.result.replaced = (Span){snapshot->source, spot.word.offset, spot.cursor.offset - spot.word.offset};
    if (!spot.is_in_comment) (spot.block ? complete_code : complete_shaderlab)(&completer);
    return completer.result;
}
