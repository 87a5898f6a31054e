// Each identifier has one Name, which lists its declarations. A declaration is visible only to the tokens after it,
// so a body that was passed over can be checked later and still see just what it would have seen in its place.
#include "hlsl/advice.h"
#include "hlsl/glsl_dialect.h"
#include "hlsl/index.h"

// Each search for what was meant reads every name, or every token.
enum { MOST_SEARCHES = 100 };

static const Intrinsic intrinsics[] = {
#define INTRINSIC(id, name, signature) {INTRINSIC_##id, name, signature},
#include "hlsl/intrinsics.def"
#undef INTRINSIC
};

static const char *const keywords[] = {
#define X(id, spelling) [KEYWORD_##id] = (spelling),
    HLSL_KEYWORDS(X)
#undef X
};

static const struct {
    const char *spelling;
    unsigned modifiers;
    bool is_also_a_name;
} modifier_words[] = {
    {"const", MODIFIER_CONST},
    {"static", MODIFIER_STATIC},
    {"uniform", MODIFIER_UNIFORM},
    {"extern", MODIFIER_UNIFORM},
    {"groupshared", MODIFIER_GROUPSHARED},
    {"in", MODIFIER_IN},
    {"out", MODIFIER_OUT},
    {"inout", MODIFIER_IN | MODIFIER_OUT},
    {"row_major", MODIFIER_ROW_MAJOR},
    {"column_major", MODIFIER_COLUMN_MAJOR},
    {"nointerpolation", MODIFIER_NOINTERPOLATION},
    {"noperspective", MODIFIER_NOPERSPECTIVE},
    {"centroid", MODIFIER_CENTROID, true},
    {"sample", MODIFIER_SAMPLE, true},
    {"point", MODIFIER_POINT},
    {"line", MODIFIER_LINE},
    {"triangle", MODIFIER_TRIANGLE},
    {"lineadj", MODIFIER_LINE_ADJACENCY},
    {"triangleadj", MODIFIER_TRIANGLE_ADJACENCY},
    {"precise", MODIFIER_PRECISE, true},
    {"inline", MODIFIER_IGNORED},
    {"linear", MODIFIER_IGNORED},
    {"shared", MODIFIER_IGNORED},
    {"volatile", MODIFIER_IGNORED},
    {"export", MODIFIER_IGNORED, true},
    {"globallycoherent", MODIFIER_IGNORED, true},
    {"snorm", MODIFIER_IGNORED},
    {"unorm", MODIFIER_IGNORED},
};

static const char *const other_reserved_words[] = {"bool",   "int",     "float",   "half",
                                                   "double", "texture", "sampler", "pass"};

Name *scope_name(HlslUnit *unit, Str text) {
    void **slot = map_slot(unit->arena, &unit->names, text);
    if (!*slot) {
        Name *name = NEW(unit->arena, Name);
        name->text = text;
        name->numeric = unit->is_glsl ? NULL : numeric_type_named(text);
        name->object = unit->is_glsl ? NULL : old_object_named(text);
        *slot = name;
    }
    return *slot;
}

void scope_add_built_ins(HlslUnit *unit) {
    for (size_t i = 1; i < COUNT_OF(keywords); i++) {
        Name *name = scope_name(unit, str_from(keywords[i]));
        name->keyword = i;
        name->is_reserved = true;
    }
    for (size_t i = 0; i < COUNT_OF(modifier_words); i++) {
        Name *name = scope_name(unit, str_from(modifier_words[i].spelling));
        name->modifiers = modifier_words[i].modifiers;
        name->is_reserved = !modifier_words[i].is_also_a_name;
    }
    for (size_t i = 0; i < COUNT_OF(other_reserved_words); i++)
        scope_name(unit, str_from(other_reserved_words[i]))->is_reserved = true;
    for (size_t i = COUNT_OF(intrinsics); i-- > 0;)
        scope_name(unit, str_from(intrinsics[i].name))->intrinsic = &intrinsics[i];
    for (size_t i = 0; i < hlsl_object_count; i++)
        scope_name(unit, str_from(hlsl_objects[i].name))->object = &hlsl_objects[i];
    for (size_t i = hlsl_method_count; i-- > 0;)
        if (!hlsl_methods[i].objects) scope_name(unit, str_from(hlsl_methods[i].name))->function = &hlsl_methods[i];
}

void scope_open(Parser *p) {
    p->level++;
}

void scope_close(Parser *p) {
    for (; p->locals.count && LAST(p->locals)->level == p->level; p->locals.count--) {
        Symbol *symbol = LAST(p->locals);
        symbol->name->local = symbol->shadowed;
        if (p->unit->index) PUSH(p->arena, p->unit->index->locals, (LocalExtent){symbol, p->token});
    }
    p->level--;
}

Symbol *scope_newest(const Parser *p, const Name *name, const Namespace *space) {
    if (!space) return name->local;
    return space == &p->unit->root ? name->global : map_get(&space->symbols, name->text);
}

static Symbol *add_symbol(Parser *p, Symbol model) {
    Symbol *symbol = arena_copy(p->arena, &model, 1, sizeof model);
    Name *name = symbol->name;
    symbol->shadowed = scope_newest(p, name, symbol->space);
    if (!symbol->space) {
        PUSH(p->arena, p->locals, symbol);
        return name->local = symbol;
    }
    if (symbol->space == &p->unit->root)
        name->global = symbol;
    else
        map_set(p->arena, &symbol->space->symbols, name->text, symbol);
    symbol->older = name->symbols;
    return name->symbols = symbol;
}

Symbol *scope_declare(Parser *p, SymbolKind kind, const Token *token) {
    Symbol *symbol = add_symbol(p, (Symbol){kind, parser_name(p, token), .declared_at = token,
                                            .space = p->level ? NULL : p->space, .level = p->level});
    if (kind != SYMBOL_VARIABLE) index_mention(p, (Mention){token, .declares = true, .symbol = symbol});
    return symbol;
}

void scope_declare_function(Parser *p, Function *function, Name *name, const Token *visible_from) {
    add_symbol(p, (Symbol){SYMBOL_FUNCTION, name, .declared_at = visible_from, .space = function->space,
                           .function = function});
}

Variable *scope_new_variable(Parser *p, VariableKind kind, const Token *name, const Type *type) {
    Variable *variable = NEW(p->arena, Variable);
    variable->kind = kind;
    variable->name = name->text;
    variable->span = name->span;
    variable->declared_at = name;
    variable->type = type;
    variable->id = p->unit->variable_count++;
    index_mention(p, (Mention){name, .declares = true, .variable = variable});
    return variable;
}

void scope_report_redefinition(Parser *p, const Token *name, Span earlier) {
    Diagnostic *diagnostic =
        parser_report(p, DIAG_REDEFINITION, name->span, "'%.*s' is already defined%s", STR_ARG(name->text),
                      is_librarys(earlier) ? " by one of Unity's headers" : "");
    diag_note(p->diags, diagnostic, earlier, "the other definition is here");
}

// The first that is visible and of one of these kinds, from `symbol` on through those that it shadows.
static Symbol *find_from(const Parser *p, Symbol *symbol, unsigned kinds) {
    for (; symbol && !((symbol->kind & kinds) && symbol->declared_at <= p->token); symbol = symbol->shadowed)
        parser_spend(p, 1);
    return symbol;
}

void scope_declare_variable(Parser *p, Variable *variable) {
    Symbol *symbol = scope_declare(p, SYMBOL_VARIABLE, variable->declared_at);
    symbol->variable = variable;
    const Symbol *other = find_from(p, symbol->shadowed, SYMBOL_VARIABLE);
    if (!other || other->level != symbol->level || glsl_is_librarys(p, other->variable->span)) return;
    // A `for` declares into the scope around it, where FXC lets the newest of a name win.
    if (!variable->is_loop_counter && !other->variable->is_loop_counter)
        scope_report_redefinition(p, variable->declared_at, other->variable->span);
    // The two go out of scope together, so no search need pass every counter of a long function.
    if (symbol->level && other == symbol->shadowed) symbol->shadowed = other->shadowed;
}

static Symbol *find_with_bases(const Parser *p, const Name *name, unsigned kinds, const Namespace *space) {
    for (;; space = space->structure->structure->base->structure->space) {
        parser_spend(p, 1);
        Symbol *symbol = find_from(p, scope_newest(p, name, space), kinds);
        if (symbol || !space->structure || !space->structure->structure->base) return symbol;
    }
}

Symbol *scope_find(const Parser *p, const Name *name, unsigned kinds, const Namespace *space) {
    if (!name_is_declared(name)) return NULL;
    if (space) return find_with_bases(p, name, kinds, space);
    Symbol *symbol = find_from(p, name->local, kinds);
    for (space = p->space; space && !symbol; space = space->parent)
        symbol = find_with_bases(p, name, kinds, space);
    return symbol;
}

Symbol *scope_next_overload(const Parser *p, const Symbol *symbol) {
    return find_from(p, symbol->shadowed, SYMBOL_FUNCTION);
}

const Symbol *hlsl_symbols_named(const HlslUnit *unit, Str name) {
    const Name *found = map_get(&unit->names, name);
    return found ? found->symbols : NULL;
}

const Symbol *hlsl_global_symbol(const HlslUnit *unit, const Symbol *symbol, unsigned kinds) {
    while (symbol && !((symbol->kind & kinds) && symbol->space == &unit->root))
        symbol = symbol->older;
    return symbol;
}

static bool means_one_of(const Parser *p, const Name *name, unsigned kinds) {
    if ((kinds & SYMBOL_FUNCTION) && (name->intrinsic || name->function || name->numeric)) return true;
    if ((kinds & SYMBOL_TYPE) && (name->numeric || name->object || name->modifiers)) return true;
    return scope_find(p, name, kinds, NULL);
}

static bool is_past_shader_model_5(Str word) {
    static const char *const prefixes[] = {
        "RasterizerOrdered", "int16_t",     "uint16_t",        "float16_t",  "int64_t",      "uint64_t",
        "WaveActive",        "WaveGetLane", "WaveIsFirstLane", "WavePrefix", "WaveReadLane", "QuadRead",
        "pack_u8",           "pack_s8",     "unpack_u8",       "unpack_s8",  "RayQuery"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (str_starts_with(word, prefixes[i])) return true;
    return false;
}

static Suggestion nearest_name(Parser *p, Str word, unsigned kinds) {
    static const char *const common_types[] = {"float2", "float3", "float4",   "half2",    "half3", "half4", "fixed2",
                                               "fixed3", "fixed4", "float3x3", "float4x4", "fixed", "uint"};
    bool wants_variable = kinds == SYMBOL_VARIABLE;
    Suggestion suggestion = {.word = word, .best = advice_spelling(word, p->unit->is_glsl)};
    for (size_t i = 0; !wants_variable && !p->unit->is_glsl && i < COUNT_OF(common_types); i++)
        suggestion_offer(&suggestion, str_from(common_types[i]));
    for (size_t i = 0; i < p->unit->names.count; i++) {
        const Name *other = p->unit->names.entries[i].value;
        if (other && ((other->keyword && !wants_variable) || means_one_of(p, other, kinds)))
            suggestion_offer(&suggestion, other->text);
    }
    return suggestion;
}

static bool is_filled_in_for_texture(Str name) {
    return str_ends_with_nocase(name, "_ST") || str_ends_with_nocase(name, "_TexelSize") ||
           str_ends_with_nocase(name, "_HDR");
}

static bool is_defined_further_down(Parser *p, const Name *name) {
    int depth = p->level > 0;
    for (const Token *token = p->token; token->kind != TOKEN_END; token++) {
        depth = MAX(depth + (token->kind == '{') - (token->kind == '}'), 0);
        if (!depth && token[-1].kind == TOKEN_NAME && str_equal(token->text, name->text) && token[1].kind == '(')
            return true;
    }
    return false;
}

// Returns NULL if the name is no candidate for a misspelling.
static Diagnostic *report_missing(Parser *p, const Name *name, Span span, unsigned kinds) {
    const char *text = str_copy(p->arena, name->text).data;
    const char *header = p->unit->is_glsl ? NULL : advice_header(name->text);
    if (kinds != SYMBOL_VARIABLE && is_past_shader_model_5(name->text))
        parser_report(p, DIAG_UNSUPPORTED, span, "'%s' is newer than Shader Model 5.0, which is what Penumbra compiles",
                      text);
    else if (header)
        parser_report(p, kinds == SYMBOL_TYPE ? DIAG_UNKNOWN_TYPE : DIAG_UNDECLARED, span,
                      "'%s' is not declared; it needs #include \"%s\"", text, header);
    else if (kinds == SYMBOL_TYPE)
        return parser_report(p, DIAG_UNKNOWN_TYPE, span, "there is no type '%s'", text);
    else if (kinds == SYMBOL_FUNCTION && means_one_of(p, name, SYMBOL_VARIABLE))
        parser_report(p, DIAG_UNDECLARED, span, "'%s' is a variable, not a function", text);
    else if (kinds == SYMBOL_FUNCTION && p->diags->error_count <= MOST_SEARCHES && is_defined_further_down(p, name))
        parser_report(p, DIAG_UNDECLARED, span,
                      "the function '%s' is defined further down; move it above its first use", text);
    else if (kinds == SYMBOL_FUNCTION)
        return parser_report(p, DIAG_UNDECLARED, span, "the function '%s' is not declared", text);
    else if (means_one_of(p, name, SYMBOL_FUNCTION | SYMBOL_TYPE))
        parser_report(p, DIAG_UNDECLARED, span, "'%s' is a function or a type, not a variable", text);
    else if (is_filled_in_for_texture(name->text))
        parser_report(p, DIAG_UNDECLARED, span,
                      "'%s' is not declared; write '%s %s;' beside its texture, and Unity fills it in", text,
                      p->unit->is_glsl ? "uniform vec4" : "float4", text);
    else
        return parser_report(p, DIAG_UNDECLARED, span, "'%s' is not declared", text);
    return NULL;
}

void scope_report_missing(Parser *p, const Token *token, unsigned kinds) {
    Name *name = parser_name(p, token);
    if (name->was_missed || p->is_lost) return;
    name->was_missed = true;
    if (p->unit->is_glsl && glsl_report_unsupported(p, token)) return;
    Diagnostic *diagnostic = report_missing(p, name, token->span, kinds);
    if (!diagnostic || p->diags->error_count > MOST_SEARCHES) return;
    Suggestion suggestion = nearest_name(p, name->text, kinds);
    diag_suggest(p->diags, diagnostic, &suggestion);
    // What follows a misspelt keyword cannot be read as if it were a type or a function.
    if (suggestion.best.length && scope_name(p->unit, suggestion.best)->keyword)
        p->is_lost = p->unit->has_syntax_errors = true;
}
