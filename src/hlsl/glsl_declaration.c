// The globals through which a GLSL stage meets the world: uniforms, attributes, varyings and colour outputs. Each
// input and output is given the semantic that its HLSL twin would have.
#include "hlsl/glsl_dialect.h"

enum { NO_LOCATION = -1, STORAGE_MODIFIERS = MODIFIER_UNIFORM | MODIFIER_IN | MODIFIER_OUT };

typedef struct Qualifiers {
    unsigned modifiers;
    int32_t location;
} Qualifiers;

static bool at_word(const Parser *p, const char *word) {
    return looking_at(p, TOKEN_NAME) && str_is(p->token->text, word);
}

// These say where things lie in memory or in a driver's tables, or allow an optimisation.
static bool changes_no_picture(Str word) {
    for (Str rest = STR("location binding offset align std140 std430 shared packed row_major column_major num_views "
                        "early_fragment_tests depth_any depth_greater depth_less depth_unchanged");
         rest.length;)
        if (str_equal_nocase(word, str_take_part(&rest, ' '))) return true;
    return false;
}

// layout: "layout" "(" name ["=" assignment] ("," name ["=" assignment])* ")"
static void parse_layout(Parser *p, Qualifiers *qualifiers) {
    parser_seek(p, peek(p, 2));
    do {
        const Token *name = parser_expect_name(p, "a layout qualifier");
        if (!name) return;
        int32_t value = 0;
        if (take(p, '=')) check_constant_integer(p, parse_assignment(p), "the value of a layout qualifier", &value);
        if (str_is_nocase(name->text, "location")) qualifiers->location = MAX(value, 0);
        if (!changes_no_picture(name->text) && !(str_is(name->text, "index") && !value))
            parser_report(p, DIAG_UNSUPPORTED, name->span, "Penumbra cannot compile the layout '%.*s' yet",
                          STR_ARG(name->text));
    } while (take(p, ','));
    parser_expect(p, ')');
}

// qualifiers: (layout | qualifier)*
static Qualifiers parse_qualifiers(Parser *p) {
    Qualifiers qualifiers = {.location = NO_LOCATION};
    bool is_vertex = p->unit->glsl_stage == IR_STAGE_VERTEX;
    for (;;) {
        if (at_word(p, "layout") && peek(p, 1)->kind == '(') {
            parse_layout(p, &qualifiers);
            continue;
        }
        if (!looking_at(p, TOKEN_NAME) || !p->name->modifiers) return qualifiers;
        if (at_word(p, "inout") || (at_word(p, "attribute") && !is_vertex))
            parser_report(p, DIAG_BAD_DECLARATION, p->token->span, "only %s can be '%.*s'",
                          at_word(p, "inout") ? "a parameter" : "an input under '#ifdef VERTEX'",
                          STR_ARG(p->token->text));
        qualifiers.modifiers |= !at_word(p, "varying") ? p->name->modifiers : is_vertex ? MODIFIER_OUT : MODIFIER_IN;
        advance(p);
    }
}

// Unity gives a mesh's channels to attributes by their names. The result is empty for any other name.
static Str attribute_semantic(Arena *arena, Str name) {
    static const char *const pairs[][2] = {
        {"gl_Vertex", "POSITION"},
        {"_glesVertex", "POSITION"},
        {"in_POSITION", "POSITION"},
        {"gl_Normal", "NORMAL"},
        {"_glesNormal", "NORMAL"},
        {"in_NORMAL", "NORMAL"},
        {"gl_Color", "COLOR"},
        {"_glesColor", "COLOR"},
        {"in_COLOR", "COLOR"},
        {"Tangent", "TANGENT"},
        {"_glesTANGENT", "TANGENT"},
        {"in_TANGENT", "TANGENT"},
        {"gl_MultiTexCoord", "TEXCOORD"},
        {"_glesMultiTexCoord", "TEXCOORD"},
        {"in_TEXCOORD", "TEXCOORD"},
    };
    char last = name.data[name.length - 1];
    bool has_index = last >= '0' && last <= '7';
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (str_is(str_slice(name, 0, name.length - has_index), pairs[i][0]))
            return str_format(arena, "%s%c", pairs[i][1], has_index ? last : '0');
    return (Str){0};
}

// A semantic has no letter case and ends in its index, so capitals are marked and a last letter is added.
static Str varying_semantic(Arena *arena, Str name) {
    Text text = {.arena = arena};
    text_append(&text, STR("VARYING_"));
    for (size_t i = 0; i < name.length; i++) {
        char letter = name.data[i];
        text_printf(&text, "%s%c", letter == '_' || letter != ascii_lower(letter) ? "_" : "", letter);
    }
    text_append(&text, STR("_V"));
    return text_str(&text);
}

// Colour outputs without a location take the targets in order.
static uint32_t next_target(const HlslUnit *unit) {
    uint32_t target = 0;
    for (size_t i = unit->globals.count; i-- > 0 && target < MOST_TARGETS;) {
        const Variable *other = unit->globals.items[i];
        if ((other->modifiers & MODIFIER_OUT) && !other->span.source->built_in) target += MAX(other->type->length, 1u);
    }
    return target;
}

// Stages agree on a varying by its location if it has one, and otherwise by `link_name`.
static const Token *implied_semantic(Parser *p, const Variable *variable, int32_t location, Str link_name) {
    bool is_input = variable->modifiers & MODIFIER_IN, is_vertex = p->unit->glsl_stage == IR_STAGE_VERTEX;
    Token semantic = {.kind = TOKEN_NAME, .span = variable->span};
    if (is_input && is_vertex)
        semantic.text = attribute_semantic(p->arena, variable->name);
    else if (!is_input && !is_vertex)
        semantic.text =
            str_format(p->arena, "SV_Target%u", location == NO_LOCATION ? next_target(p->unit) : (uint32_t)location);
    else if (location != NO_LOCATION)
        semantic.text = str_format(p->arena, "LOCATION%d", location);
    else
        semantic.text = varying_semantic(p->arena, link_name);
    return semantic.text.length ? arena_copy(p->arena, &semantic, 1, sizeof semantic) : NULL;
}

// Programs often declare what Unity or OpenGL has declared already.
static bool repeats_the_library(Parser *p, const Variable *variable) {
    const Symbol *other = scope_find(p, parser_name(p, variable->declared_at), SYMBOL_VARIABLE, NULL);
    return other && glsl_is_librarys(p, other->variable->span) &&
           (str_starts_with(variable->name, "gl_") || types_equal(other->variable->type, variable->type));
}

static void declare(Parser *p, Variable *variable, const Qualifiers *qualifiers, Str link_name) {
    if (repeats_the_library(p, variable)) return;
    parser_require_length(p, variable);
    if (variable->type->kind == TYPE_VOID) {
        parser_report(p, DIAG_BAD_DECLARATION, variable->span, "'%.*s' cannot be void", STR_ARG(variable->name));
        variable->type = &poison_type;
    }
    // Unity's own translations of Cg spell a matrix so.
    if (str_starts_with(variable->name, "hlslcc_mtx") && !glsl_is_librarys(p, variable->span))
        parser_report(p, DIAG_UNSUPPORTED, variable->span,
                      "Penumbra cannot give a matrix to '%.*s' yet; declare a mat4", STR_ARG(variable->name));
    variable->modifiers |= qualifiers->modifiers;
    variable->kind = qualifiers->modifiers & MODIFIER_UNIFORM ? VARIABLE_UNIFORM : VARIABLE_STATIC;
    if (variable->kind == VARIABLE_STATIC && !variable->semantic)
        variable->semantic = implied_semantic(p, variable, qualifiers->location, link_name);
    scope_declare_variable(p, variable);
    PUSH(p->arena, p->unit->globals, variable);
}

static void parse_unused_value(Parser *p, Variable *variable, const Qualifiers *qualifiers) {
    parse_initializer(p, &variable->type);
    if (qualifiers->modifiers & MODIFIER_UNIFORM)
        parser_report(p, DIAG_UNIFORM_VALUE_IGNORED, variable->span,
                      "'%.*s' is a uniform, so this value is not used; make it a property or 'const'",
                      STR_ARG(variable->name));
    else
        parser_report(p, DIAG_BAD_DECLARATION, variable->span,
                      "'%.*s' is an input or an output, so it cannot be given a value here", STR_ARG(variable->name));
}

// variables: name array-suffix ["=" initializer] ("," ...)*. The library may write ":" semantic before the "=".
static void parse_variables(Parser *p, const Qualifiers *qualifiers, const Type *type, const Token *block_name) {
    do {
        const Token *name = parser_expect_name(p, "the name of a variable");
        if (!name) return;
        Variable *variable = scope_new_variable(p, VARIABLE_STATIC, name, parse_array_suffix(p, type));
        if (glsl_is_librarys(p, name->span) && take(p, ':')) variable->semantic = advance(p);
        if (take(p, '=')) parse_unused_value(p, variable, qualifiers);
        declare(p, variable, qualifiers, (block_name ? block_name : name)->text);
    } while (take(p, ','));
}

// block: name "{" member* "}" [variables]
static void parse_block(Parser *p, const Qualifiers *qualifiers) {
    const Token *name = p->token;
    // The last qualifier stands in for "struct".
    parser_seek(p, name - 1);
    const Type *type = parse_struct(p);
    if (looking_at(p, TOKEN_NAME)) {
        parse_variables(p, qualifiers, type, name);
        return;
    }
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->structure->members.count; i++) {
        Variable *member = type->structure->members.items[i];
        declare(p, member, &(Qualifiers){qualifiers->modifiers, NO_LOCATION}, member->name);
    }
}

static bool at_block(const Parser *p) {
    return looking_at(p, TOKEN_NAME) && !p->name->keyword && peek(p, 1)->kind == '{';
}

// What follows may need the members, so the rest of the program is not judged.
static void refuse_buffer(Parser *p) {
    parser_report(p, DIAG_UNSUPPORTED, p->token->span, "Penumbra cannot compile a GLSL storage buffer yet");
    p->unit->has_syntax_errors = p->is_lost = true;
    parser_seek(p, p->unit->end);
}

// interface: qualifiers [block | type variables] ";"  |  "invariant" name ("," name)* ";"
bool glsl_parse_interface(Parser *p) {
    const Token *start = p->token;
    Qualifiers qualifiers = parse_qualifiers(p);
    if (at_word(p, "buffer") && peek(p, 2)->kind == '{') {
        refuse_buffer(p);
        return true;
    }
    if (str_is(start->text, "invariant") && (peek(p, 1)->kind == ';' || peek(p, 1)->kind == ',')) {
        parse_expression(p);
    } else if (!(qualifiers.modifiers & STORAGE_MODIFIERS) && !p->is_lost) {
        parser_seek(p, start);
        return false;
    } else if (at_block(p)) {
        parse_block(p, &qualifiers);
    } else if (!looking_at(p, ';')) {
        parse_variables(p, &qualifiers, parse_type(p, &qualifiers.modifiers), NULL);
    }
    parser_expect(p, ';');
    return true;
}

void glsl_refuse_declared_condition(Parser *p) {
    if (!str_is(peek(p, 1)->text, "bool") || peek(p, 2)->kind != TOKEN_NAME) return;
    parser_report(p, DIAG_UNSUPPORTED, peek(p, 2)->span, "Penumbra cannot compile a declaration in a condition yet");
    p->is_lost = true;
}
