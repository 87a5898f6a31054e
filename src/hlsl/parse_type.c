// Types as they are written: modifiers, names, template arguments and array brackets.
#include "hlsl/check.h"
#include "hlsl/glsl_dialect.h"
#include "hlsl/index.h"

#include "base/limits.h"

static Namespace *namespace_of(const Symbol *symbol) {
    if (!symbol) return NULL;
    if (symbol->kind == SYMBOL_NAMESPACE) return symbol->inner;
    return symbol->type->kind == TYPE_STRUCT ? symbol->type->structure->space : NULL;
}

// qualifier: ["::"] (name "::")*
Namespace *parse_qualifier(Parser *p) {
    Namespace *space = take(p, TOKEN_SCOPE) ? &p->unit->root : NULL;
    while (looking_at(p, TOKEN_NAME) && peek(p, 1)->kind == TOKEN_SCOPE) {
        const Symbol *symbol = scope_find(p, p->name, SYMBOL_NAMESPACE | SYMBOL_TYPE, space);
        Namespace *inner = namespace_of(symbol);
        if (!inner) break;
        index_mention(p, (Mention){p->token, .symbol = symbol});
        space = inner;
        parser_seek(p, peek(p, 2));
    }
    return space;
}

bool parser_at_modifier(const Parser *p) {
    if (!looking_at(p, TOKEN_NAME) || !p->name->modifiers) return false;
    // Some, such as `precise`, are no keywords, and a typedef can take them.
    if (scope_find(p, p->name, SYMBOL_TYPE, NULL)) return false;
    return peek(p, 1)->kind == TOKEN_NAME || peek(p, 1)->kind == TOKEN_SCOPE;
}

static bool is_type_keyword(Keyword keyword) {
    switch (keyword) {
    case KEYWORD_CLASS:
    case KEYWORD_CONSTANT_BUFFER:
    case KEYWORD_INPUT_PATCH:
    case KEYWORD_INTERFACE:
    case KEYWORD_MATRIX:
    case KEYWORD_OUTPUT_PATCH:
    case KEYWORD_STRING:
    case KEYWORD_STRUCT:
    case KEYWORD_UNSIGNED:
    case KEYWORD_VECTOR:
    case KEYWORD_VOID: return true;
    default: return false;
    }
}

const Token *parser_after_type_name(Parser *p) {
    const Token *start = p->token, *after = NULL;
    const Namespace *space = parse_qualifier(p);
    if (looking_at(p, TOKEN_NAME)) {
        // A variable hides a type of its name, except where another name follows.
        unsigned kinds = peek(p, 1)->kind == TOKEN_NAME ? SYMBOL_TYPE : SYMBOL_TYPE | SYMBOL_VARIABLE;
        const Symbol *symbol = scope_find(p, p->name, kinds, space);
        bool is_built_in = p->name->numeric || p->name->object || is_type_keyword(p->name->keyword);
        if (symbol ? symbol->kind == SYMBOL_TYPE : is_built_in) after = peek(p, 1);
    }
    if (p->token != start) parser_seek(p, start);
    return after;
}

unsigned parse_modifiers(Parser *p) {
    unsigned modifiers = 0;
    for (; parser_at_modifier(p); advance(p))
        modifiers |= p->name->modifiers;
    return modifiers;
}

static const Type *bad_type(Parser *p, const Token *first, const char *message) {
    parser_report(p, DIAG_BAD_DECLARATION, span_since(p, first), "%s", message);
    return &poison_type;
}

// Returns 0 after an error.
static uint32_t parse_template_count(Parser *p, int32_t most) {
    if (!parser_expect(p, ',')) return 0;
    const Expr *expr = parse_template_argument(p);
    int32_t count;
    if (!check_constant_integer(p, expr, "this size", &count)) return 0;
    if (count >= 1 && count <= most) return count;
    parser_report(p, DIAG_BAD_DECLARATION, expr->span, "this size must be from 1 to %d, not %d", most, count);
    return 0;
}

static const Type *parse_template_type(Parser *p) {
    unsigned modifiers = 0;
    return parser_expect(p, '<') ? parse_type(p, &modifiers) : &poison_type;
}

// `StructuredBuffer<vector<float, 4>>` closes two lists with one token.
static void close_template(Parser *p) {
    if (!looking_at(p, TOKEN_SHR))
        parser_expect(p, '>');
    else if (p->half_closed == p->token)
        advance(p);
    else
        p->half_closed = p->token;
}

// "vector" ["<" scalar "," size ">"]  |  "matrix" ["<" scalar "," rows "," columns ">"]
static const Type *parse_shaped(Parser *p, bool is_matrix) {
    const Token *first = advance(p);
    if (!looking_at(p, '<')) return is_matrix ? matrix_type(SCALAR_FLOAT, 4, 4) : vector_type(SCALAR_FLOAT, 4);
    const Type *scalar = parse_template_type(p);
    uint32_t rows = is_matrix ? parse_template_count(p, 4) : 1, columns = parse_template_count(p, 4);
    close_template(p);
    if (!rows || !columns || scalar->kind == TYPE_POISON) return &poison_type;
    if (scalar->kind != TYPE_SCALAR) return bad_type(p, first, "a vector or matrix is made of scalars");
    return is_matrix ? matrix_type(scalar->scalar, rows, columns) : vector_type(scalar->scalar, columns);
}

// ("InputPatch" | "OutputPatch") "<" type "," count ">"
static const Type *parse_patch(Parser *p, PatchKind kind) {
    const Token *first = advance(p);
    const Type *point = parse_template_type(p);
    uint32_t count = parse_template_count(p, MOST_CONTROL_POINTS);
    close_template(p);
    const Type *array = count ? parser_array_of(p, point, count, span_since(p, first)) : &poison_type;
    if (array->kind == TYPE_POISON) return array;
    Type *patch = arena_copy(p->arena, array, 1, sizeof *array);
    patch->patch = kind;
    return patch;
}

// object ["<" type ["," samples] ">"]
static const Type *parse_object(Parser *p) {
    const ObjectInfo *info = p->name->object;
    const Token *first = advance(p);
    if (info->kind & (OBJECT_SAMPLER | OBJECT_COMPARISON_SAMPLER | OBJECT_BYTE_BUFFER | OBJECT_EFFECT))
        return object_type(p->arena, info, NULL);
    bool holds_texels = info->kind & (OBJECT_TEXTURE | OBJECT_MULTISAMPLED | OBJECT_IMAGE | OBJECT_TYPED_BUFFER);
    if (holds_texels && !looking_at(p, '<')) return object_type(p->arena, info, vector_type(SCALAR_FLOAT, 4));
    const Type *element = parse_template_type(p);
    if (info->kind == OBJECT_MULTISAMPLED && take(p, ',')) parse_template_argument(p);
    close_template(p);
    if (element->kind == TYPE_POISON) return element;
    if (type_is_incomplete(element)) return bad_type(p, first, "this cannot hold a struct that is not complete yet");
    if (element->has_objects || element->kind < TYPE_SCALAR)
        return bad_type(p, first, "only numbers can be kept in this");
    if (holds_texels && element->words > 4) return bad_type(p, first, "a texel has at most four components");
    if (holds_texels && !type_is_numeric(element) && info->kind != OBJECT_TYPED_BUFFER) {
        parser_report(p, DIAG_UNSUPPORTED, span_since(p, first), "Penumbra cannot read a texture of structs yet");
        return &poison_type;
    }
    return object_type(p->arena, info, element);
}

static const Type *parse_unsigned(Parser *p) {
    advance(p);
    const Symbol *symbol = p->name && peek(p, 1)->kind == TOKEN_NAME ? scope_find(p, p->name, SYMBOL_TYPE, NULL) : NULL;
    const Type *type = symbol ? symbol->type : p->name ? p->name->numeric : NULL;
    if (!type || !type_is_numeric(type) || scalar_is_float(type->scalar)) return scalar_type(SCALAR_UINT);
    advance(p);
    return type_with_scalar(type, SCALAR_UINT);
}

static const Type *parse_constant_buffer(Parser *p) {
    advance(p);
    const Type *contents = parse_template_type(p);
    close_template(p);
    return contents;
}

// A word that is no type is a misspelt one if a name follows. Otherwise it is something like an undefined macro,
// which may have stood for declarations of its own.
static const Type *after_unknown_word(Parser *p) {
    const Token *after_type = parser_after_type_name(p);
    bool is_stray =
        parser_at_modifier(p) || (after_type && (after_type->kind == TOKEN_NAME || after_type->kind == '<'));
    if (!is_stray && (looking_at(p, TOKEN_NAME) || looking_at(p, '>') || looking_at(p, ','))) return &poison_type;
    p->unit->has_syntax_errors = true;
    if (p->space->structure && !p->function) p->space->structure->structure->is_damaged = true;
    p->is_lost |= !is_stray;
    unsigned modifiers = 0;
    return is_stray ? parse_type(p, &modifiers) : &poison_type;
}

static const Type *parse_type_name(Parser *p) {
    const Namespace *space = parse_qualifier(p);
    switch (keyword_here(p)) {
    case KEYWORD_CLASS:
    case KEYWORD_INTERFACE:
    case KEYWORD_STRUCT: return parse_struct(p);
    case KEYWORD_CONSTANT_BUFFER: return parse_constant_buffer(p);
    case KEYWORD_INPUT_PATCH: return parse_patch(p, PATCH_INPUT);
    case KEYWORD_OUTPUT_PATCH: return parse_patch(p, PATCH_OUTPUT);
    case KEYWORD_MATRIX: return parse_shaped(p, true);
    case KEYWORD_VECTOR: return parse_shaped(p, false);
    case KEYWORD_UNSIGNED: return parse_unsigned(p);
    case KEYWORD_STRING: advance(p); return &string_type;
    case KEYWORD_VOID: advance(p); return &void_type;
    default: break;
    }
    if (!looking_at(p, TOKEN_NAME) || p->name->keyword) {
        parser_expected(p, "a type");
        return &poison_type;
    }
    const Symbol *symbol = scope_find(p, p->name, SYMBOL_TYPE, space);
    if (!symbol && p->name->object) return parse_object(p);
    const Type *type = symbol ? symbol->type : p->name->numeric;
    if (!type) scope_report_missing(p, p->token, SYMBOL_TYPE);
    if (symbol) index_mention(p, (Mention){p->token, .symbol = symbol});
    advance(p);
    return type ? type : after_unknown_word(p);
}

// A modifier decides how a matrix lies in memory; failing that its typedef; failing that `#pragma pack_matrix`.
static const Type *with_order(Parser *p, const Type *type, unsigned modifiers, const Token *first) {
    modifiers &= MODIFIER_ROW_MAJOR | MODIFIER_COLUMN_MAJOR;
    bool follows_pragma = !type->has_order && (first->flags & (TOKEN_PACKS_ROWS | TOKEN_PACKS_COLUMNS));
    if (type->kind != TYPE_MATRIX || (!modifiers && !follows_pragma)) return type;
    Type *copy = arena_copy(p->arena, type, 1, sizeof *type);
    copy->has_order = true;
    copy->is_row_major = modifiers ? modifiers & MODIFIER_ROW_MAJOR : first->flags & TOKEN_PACKS_ROWS;
    return copy;
}

// type: modifier* type-name modifier*
const Type *parse_type(Parser *p, unsigned *modifiers) {
    if (!parser_descend(p, WEIGHT_NESTING)) return &poison_type;
    *modifiers |= parse_modifiers(p);
    const Token *first = p->token;
    const Type *type = parse_type_name(p);
    if (p->unit->is_glsl) type = parse_array_suffix(p, type);
    *modifiers |= parse_modifiers(p);
    p->depth -= WEIGHT_NESTING;
    return with_order(p, type, *modifiers, first);
}

const Type *parser_array_of(Parser *p, const Type *element, uint32_t length, Span span) {
    if (element->kind == TYPE_POISON) return element;
    if (element->kind == TYPE_VOID || type_is_incomplete(element) || (element->kind == TYPE_ARRAY && !element->length))
        parser_report(p, DIAG_BAD_DECLARATION, span, "there can be no array of '%s'", parser_type_name(p, element));
    else if ((uint64_t)MAX(element->words, 1u) * length > LIMIT_ARRAY_WORDS || element->depth >= LIMIT_NESTING)
        parser_report(p, DIAG_LIMIT, span, "an array may hold at most %d numbers, nested at most %d deep",
                      LIMIT_ARRAY_WORDS, LIMIT_NESTING);
    else
        return array_type(p->arena, element, length);
    return &poison_type;
}

// array-suffix: ("[" [expression] "]")*
const Type *parse_array_suffix(Parser *p, const Type *element) {
    const Token *first = p->token;
    if (!looking_at(p, '[') || !parser_descend(p, WEIGHT_NESTING)) return element;
    advance(p);
    int32_t length = 0;
    if (!looking_at(p, ']')) {
        const Expr *expr = parse_expression(p);
        if (!check_constant_integer(p, expr, "the length of an array", &length))
            element = &poison_type;
        else if (length < 1)
            element = bad_type(p, first, "the length of an array must be at least 1");
    }
    parser_expect(p, ']');
    element = parse_array_suffix(p, element);
    p->depth -= WEIGHT_NESTING;
    return parser_array_of(p, element, length, span_since(p, first));
}
