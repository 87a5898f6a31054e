// Declarations of variables, functions, structs, typedefs, cbuffers and namespaces.
#include "hlsl/check.h"
#include "hlsl/glsl_dialect.h"
#include "hlsl/index.h"

#include "base/limits.h"

// attributes: ("[" name ["(" assignment ("," assignment)* ")"] "]")*
Attributes parse_attributes(Parser *p) {
    Attributes attributes = {0};
    while (take(p, '[')) {
        Attribute attribute = {.name = parser_expect_name(p, "the name of an attribute")};
        if (take(p, '(') && !take(p, ')')) {
            do {
                const Expr *argument = parse_assignment(p);
                PUSH(p->arena, attribute.arguments, argument);
            } while (take(p, ','));
            parser_expect(p, ')');
        }
        if (parser_expect(p, ']')) PUSH(p->arena, attributes, attribute);
    }
    return attributes;
}

const Attribute *attribute_named(const Attributes *attributes, const char *name) {
    for (size_t i = attributes->count; i-- > 0;)
        if (str_is_nocase(attributes->items[i].name->text, name)) return &attributes->items[i];
    return NULL;
}

// Returns the last name before any '.' or '['.
static const Token *parse_register(Parser *p) {
    const Token *name = NULL;
    if (!parser_expect(p, '(')) return NULL;
    for (; p->token->kind != ')' && p->token->kind != ';' && p->token->kind != TOKEN_END; advance(p))
        if (p->name && p->token[-1].kind != '.' && !str_starts_with(p->token->text, "space")) name = p->token;
    parser_expect(p, ')');
    return name;
}

// bindings: (":" (semantic | ("register" | "packoffset") "(" ... ")"))* ["<" annotations ">"]
static void parse_bindings(Parser *p, const Token **semantic, const Token **register_name) {
    while (take(p, ':')) {
        if (take_keyword(p, KEYWORD_REGISTER) || take_keyword(p, KEYWORD_PACKOFFSET))
            *register_name = parse_register(p);
        else if (looking_at(p, TOKEN_NAME))
            *semantic = advance(p);
        else
            parser_expected(p, "a semantic");
    }
    effect_skip_annotations(p);
}

// What stands before the first name of a declaration.
typedef struct Specifiers {
    Attributes attributes;
    unsigned modifiers;
    const Type *type;
} Specifiers;

static Specifiers parse_specifiers(Parser *p) {
    Specifiers specifiers = {.attributes = parse_attributes(p)};
    specifiers.type = parse_type(p, &specifiers.modifiers);
    if (looking_at(p, '[') && peek(p, 1)->kind != TOKEN_NAME) {
        parser_report(p, DIAG_HLSL_SYNTAX, p->token->span, "an array's brackets go after the name, as in 'float x[3]'");
        parse_array_suffix(p, specifiers.type);
        specifiers.type = &poison_type;
    }
    return specifiers;
}

static void reject_variable(Parser *p, Variable *variable, const char *fault) {
    parser_report(p, DIAG_BAD_DECLARATION, variable->span, "'%.*s' %s", STR_ARG(variable->name), fault);
    variable->type = &poison_type;
}

static const char *fault_of_modifiers(VariableKind kind, unsigned modifiers) {
    if (kind != VARIABLE_PARAMETER && (modifiers & (MODIFIER_IN | MODIFIER_OUT)))
        return "is not a parameter, so it cannot be 'in' or 'out'";
    unsigned unwritable = modifiers & MODIFIER_IN ? MODIFIER_UNIFORM : MODIFIER_CONST | MODIFIER_UNIFORM;
    if ((modifiers & MODIFIER_OUT) && (modifiers & unwritable))
        return "is an output, so it cannot be 'const' or 'uniform'";
    if (kind == VARIABLE_LOCAL && (modifiers & MODIFIER_UNIFORM))
        return "is inside a function, so it cannot be 'uniform'";
    return kind == VARIABLE_STATIC && (modifiers & MODIFIER_UNIFORM) ? "cannot be both 'static' and 'uniform'" : NULL;
}

// declarator: name array-suffix bindings
static Variable *parse_declarator(Parser *p, VariableKind kind, const Specifiers *specifiers, const Token *name) {
    Variable *variable = scope_new_variable(p, kind, name, parse_array_suffix(p, specifiers->type));
    variable->modifiers = specifiers->modifiers;
    parse_bindings(p, &variable->semantic, &variable->register_name);
    const Type *innermost = type_innermost(variable->type);
    if (innermost->kind == TYPE_VOID) reject_variable(p, variable, "cannot be void");
    if (type_is_incomplete(innermost)) reject_variable(p, variable, "cannot be of a struct that is not complete yet");
    const char *fault = fault_of_modifiers(kind, variable->modifiers);
    if (fault) reject_variable(p, variable, fault);
    return variable;
}

void parser_require_length(Parser *p, Variable *variable) {
    if (variable->type->kind != TYPE_ARRAY || variable->type->length) return;
    if (p->unit->is_glsl && variable->kind != VARIABLE_PARAMETER) {
        parser_report(p, DIAG_UNSUPPORTED, variable->span,
                      "Penumbra cannot take the length of '%.*s' from its uses yet; write one",
                      STR_ARG(variable->name));
        variable->type = &poison_type;
    } else {
        reject_variable(p, variable, "needs a length");
    }
}

// Returns whether it did.
static bool refuse_uniform_value(Parser *p, const Variable *variable) {
    for (size_t i = 0; variable->kind == VARIABLE_UNIFORM && i < variable->uses.count; i++) {
        const Expr *use = variable->uses.items[i];
        if (use->kind != EXPR_VARIABLE || use->variable->kind != VARIABLE_UNIFORM || is_poison(variable->initializer))
            continue;
        parser_report(p, DIAG_NOT_CONSTANT, use->span,
                      "'%.*s' is a uniform, so its value cannot come from '%.*s'; declare it 'static'",
                      STR_ARG(variable->name), STR_ARG(use->variable->name));
        return true;
    }
    return false;
}

static void parse_initial_value(Parser *p, Variable *variable) {
    Uses *outer_uses = p->uses;
    size_t mentions = p->local_mentions;
    if (variable->kind != VARIABLE_LOCAL) p->uses = &variable->uses;
    if (!effect_skip_value(p, variable->type) && take(p, '='))
        variable->initializer = parse_initializer(p, &variable->type);
    p->uses = outer_uses;
    variable->starts_late = variable->kind == VARIABLE_STATIC && p->local_mentions > mentions;
    parser_require_length(p, variable);
    if (refuse_uniform_value(p, variable) || !(variable->modifiers & MODIFIER_CONST)) return;
    if (variable->kind == VARIABLE_UNIFORM && variable->initializer && !is_poison(variable->initializer))
        parser_report(p, DIAG_CONST_WITHOUT_STATIC, variable->span,
                      "'%.*s' is a uniform, so Unity ignores this value and it is zero; write 'static const'",
                      STR_ARG(variable->name));
    if (variable->kind == VARIABLE_LOCAL && !variable->initializer)
        reject_variable(p, variable, "is const, so it needs a value");
}

static VariableKind variable_kind(const Parser *p, unsigned modifiers) {
    if (modifiers & MODIFIER_GROUPSHARED) return VARIABLE_SHARED;
    if (modifiers & MODIFIER_STATIC) return VARIABLE_STATIC;
    if (p->level) return VARIABLE_LOCAL;
    return p->unit->is_glsl ? VARIABLE_STATIC : VARIABLE_UNIFORM;
}

static Variable *parse_variable(Parser *p, const Specifiers *specifiers, const Token *name, bool is_loop_counter) {
    Variable *variable = parse_declarator(p, variable_kind(p, specifiers->modifiers), specifiers, name);
    variable->is_loop_counter = is_loop_counter && !p->unit->is_glsl;
    variable->buffer_name = p->buffer_name;
    // In GLSL a name is not yet visible in its own initialiser.
    if (!p->unit->is_glsl) scope_declare_variable(p, variable);
    parse_initial_value(p, variable);
    if (p->unit->is_glsl) scope_declare_variable(p, variable);
    if (!p->level) PUSH(p->arena, p->unit->globals, variable);
    return variable;
}

static void declare_type(Parser *p, const Token *name, const Type *type) {
    const Symbol *other = scope_find(p, parser_name(p, name), SYMBOL_TYPE, p->level ? NULL : p->space);
    if (other && other->level == p->level && !types_equal(other->type, type))
        scope_report_redefinition(p, name, other->declared_at->span);
    else
        scope_declare(p, SYMBOL_TYPE, name)->type = type;
}

// typedef: "typedef" type name array-suffix ("," name array-suffix)* ";"
static void parse_typedef(Parser *p) {
    Specifiers specifiers = parse_specifiers(p);
    do {
        // Unity's headers may define a name such as `half` anew.
        const Token *name =
            p->name && p->name->numeric && !p->is_lost ? advance(p) : parser_expect_name(p, "the name of a type");
        if (name) declare_type(p, name, parse_array_suffix(p, specifiers.type));
    } while (take(p, ','));
    parser_expect(p, ';');
}

// local-declaration: typedef | type [declarator ["=" initializer] ("," declarator ["=" initializer])*] ";"
Stmt *parse_local_declaration(Parser *p, bool is_loop_counter) {
    Stmt *block = parser_new_stmt(p, STMT_BLOCK, p->token->span);
    if (take_keyword(p, KEYWORD_TYPEDEF)) {
        parse_typedef(p);
        return block;
    }
    Specifiers specifiers = parse_specifiers(p);
    if (take(p, ';')) return block;
    const Stmt **link = &block->body;
    do {
        const Token *name = parser_expect_name(p, "the name of a variable");
        if (!name) break;
        Stmt *stmt = parser_new_stmt(p, STMT_DECLARATION, name->span);
        stmt->variable = parse_variable(p, &specifiers, name, is_loop_counter);
        *link = stmt;
        link = &stmt->next;
    } while (take(p, ','));
    parser_expect(p, ';');
    return block;
}

// parameter: type [declarator] ["=" initializer]
static Variable *parse_parameter(Parser *p) {
    Specifiers specifiers = parse_specifiers(p);
    if (!(specifiers.modifiers & MODIFIER_OUT)) specifiers.modifiers |= MODIFIER_IN;
    bool is_unnamed = looking_at(p, ',') || looking_at(p, ')');
    const Token *name = is_unnamed ? p->token : parser_expect_name(p, "the name of a parameter");
    if (!name) return NULL;
    Variable *parameter = parse_declarator(p, VARIABLE_PARAMETER, &specifiers, name);
    if (is_unnamed) parameter->name = (Str){0};
    if (take(p, '=')) parameter->initializer = parse_initializer(p, &parameter->type);
    if (parameter->initializer && (parameter->modifiers & MODIFIER_OUT))
        reject_variable(p, parameter, "is an output, so it cannot have a default");
    parser_require_length(p, parameter);
    return parameter;
}

// parameters: "(" ["void" | parameter ("," parameter)*] ")"
static void parse_parameters(Parser *p, Function *function) {
    advance(p);
    if (keyword_here(p) == KEYWORD_VOID && peek(p, 1)->kind == ')') advance(p);
    if (take(p, ')')) return;
    Uses *outer_uses = p->uses;
    p->uses = &function->uses;
    do {
        Variable *parameter = parse_parameter(p);
        if (parameter && !parameter->initializer && function->parameters.count &&
            LAST(function->parameters)->initializer)
            reject_variable(p, parameter, "follows a parameter with a default, so it needs one too");
        if (parameter) PUSH(p->arena, function->parameters, parameter);
    } while (take(p, ','));
    p->uses = outer_uses;
    parser_expect(p, ')');
}

static bool same_parameters(const Function *a, const Function *b) {
    if (a->parameters.count != b->parameters.count) return false;
    for (size_t i = 0; i < a->parameters.count; i++) {
        const Variable *left = a->parameters.items[i], *right = b->parameters.items[i];
        if (!types_equal(left->type, right->type) || left->type->kind == TYPE_POISON) return false;
    }
    return true;
}

// Calls that were read before a definition point at its prototype, which therefore takes the definition's place.
static void complete_prototype(Parser *p, Function *prototype, Function *definition) {
    for (size_t i = 0; i < prototype->parameters.count; i++) {
        const Variable *declared = prototype->parameters.items[i];
        Variable *parameter = definition->parameters.items[i];
        if (!parameter->initializer) parameter->initializer = declared->initializer;
        if ((parameter->modifiers ^ declared->modifiers) & MODIFIER_OUT)
            parser_report(p, DIAG_BAD_DECLARATION, parameter->span,
                          "this parameter is an output in only one of the function's declarations");
    }
    for (size_t i = 0; i < prototype->uses.count; i++)
        PUSH(p->arena, definition->uses, prototype->uses.items[i]);
    definition->self = prototype->self;
    if (!definition->attributes.count) definition->attributes = prototype->attributes;
    *prototype = *definition;
}

static Function *declare_function(Parser *p, Function *function, const Token *name, const Token *visible_from) {
    Name *entry = parser_name(p, name);
    for (const Symbol *other = scope_newest(p, entry, function->space); other; other = other->shadowed) {
        parser_spend(p, 1 + function->parameters.count);
        if (other->kind != SYMBOL_FUNCTION) continue;
        if (!same_parameters(other->function, function) || glsl_is_librarys(p, other->function->span)) continue;
        bool results_differ = !types_equal(other->function->result, function->result) &&
                              function->result->kind != TYPE_POISON && other->function->result->kind != TYPE_POISON;
        if (results_differ || (other->function->body_start && function->body_start)) {
            scope_report_redefinition(p, name, other->function->span);
            return function;
        }
        if (function->body_start) complete_prototype(p, other->function, function);
        return other->function;
    }
    scope_declare_function(p, function, entry, visible_from);
    return function;
}

// function-head: name parameters bindings. It stops before the body or the ';', and returns NULL after an error.
static Function *parse_function_head(Parser *p, const Specifiers *specifiers, const Token *name, Namespace *space,
                                     const Token *visible_from) {
    Function *function = NEW(p->arena, Function);
    *function = (Function){.name = name->text,
                           .span = name->span,
                           .result = specifiers->type,
                           .modifiers = specifiers->modifiers,
                           .attributes = specifiers->attributes,
                           .space = space};
    if (space->structure && !(specifiers->modifiers & MODIFIER_STATIC)) {
        function->self = scope_new_variable(p, VARIABLE_PARAMETER, name, space->structure);
        function->self->name = STR("this");
    }
    parse_parameters(p, function);
    const Token *register_name;
    parse_bindings(p, &function->semantic, &register_name);
    if (looking_at(p, '{'))
        function->body_start = p->token;
    else if (!looking_at(p, ';'))
        parser_expected(p, "'{' or ';'");
    if (p->is_lost) {
        parser_name(p, name)->was_missed = true;
        return NULL;
    }
    function = declare_function(p, function, name, visible_from);
    index_mention(p, (Mention){name, .declares = true, .function = function});
    return function;
}

typedef struct StructBuilder {
    Type *type;
    const Token *start;
    LIST(Function *) methods; // whose bodies wait until every member is known
} StructBuilder;

// A struct's words and members take memory for each struct that holds or extends it.
static void append_words(Parser *p, Type *type, const Type *part) {
    enum { STEPS_A_WORD = 2 };
    parser_spend(p, STEPS_A_WORD * part->words);
    for (uint32_t i = 0; i < part->words; i++)
        PUSH(p->arena, type->structure->scalars, type_scalar_at(part, i));
    type->words += part->words;
    type->depth = MAX(type->depth, part->depth + 1);
    type->has_objects |= part->has_objects;
    type->has_doubles |= part->has_doubles;
}

static void add_member(Parser *p, Type *type, Variable *member) {
    if (type->kind == TYPE_POISON) return;
    parser_require_length(p, member);
    const Variable *other = map_get(&type->structure->own_members, member->name);
    if (other) {
        scope_report_redefinition(p, member->declared_at, other->span);
        return;
    }
    if (type->words + member->type->words > LIMIT_ARRAY_WORDS || member->type->depth >= LIMIT_NESTING ||
        type->structure->members.count == LIMIT_STRUCT_MEMBERS) {
        parser_report(p, DIAG_LIMIT, member->span,
                      "a struct may hold at most %d members and %d numbers, nested at most %d deep",
                      LIMIT_STRUCT_MEMBERS, LIMIT_ARRAY_WORDS, LIMIT_NESTING);
        *type = (Type){.kind = TYPE_POISON, .structure = type->structure};
        return;
    }
    member->offset = type->words;
    append_words(p, type, member->type);
    map_set(p->arena, &type->structure->own_members, member->name, member);
    type->structure->is_damaged |= member->type->kind == TYPE_POISON;
    PUSH(p->arena, type->structure->members, member);
}

// member: type declarator ("," declarator)* ";" | type function-head (body | ";")
static void parse_member(Parser *p, StructBuilder *builder) {
    Specifiers specifiers = parse_specifiers(p);
    if (take(p, ';')) return;
    do {
        const Token *name = parser_expect_name(p, "the name of a member");
        if (!name) return;
        if (looking_at(p, '(')) {
            Function *method = parse_function_head(p, &specifiers, name, p->space, builder->start);
            if (looking_at(p, '{') && parser_skip_braces(p)) PUSH(p->arena, builder->methods, method);
            return;
        }
        if (specifiers.modifiers & MODIFIER_STATIC)
            parse_variable(p, &specifiers, name, false);
        else
            add_member(p, builder->type, parse_declarator(p, VARIABLE_MEMBER, &specifiers, name));
    } while (take(p, ','));
    parser_expect(p, ';');
}

static void parse_base(Parser *p, Type *type) {
    const Token *first = p->token;
    unsigned modifiers = 0;
    const Type *base = parse_type(p, &modifiers);
    if (base->kind != TYPE_STRUCT || !base->structure->is_complete || base->depth >= LIMIT_NESTING) {
        if (base->kind != TYPE_POISON)
            parser_report(p, DIAG_BAD_DECLARATION, span_since(p, first), "a struct can only extend another struct");
        type->structure->is_damaged = true;
        return;
    }
    type->structure->base = base;
    append_words(p, type, base);
    parser_spend(p, sizeof(Variable *) * base->structure->members.count);
    for (size_t i = 0; i < base->structure->members.count; i++)
        PUSH(p->arena, type->structure->members, base->structure->members.items[i]);
}

static void parse_members(Parser *p, Type *type) {
    StructBuilder builder = {type, p->token};
    if (looking_at(p, '{') && !parser_after_braces(p->unit, p->token)) p->is_lost = !parser_skip_braces(p);
    if (!parser_expect(p, '{')) return;
    Namespace *outer = p->space;
    p->space = type->structure->space;
    while (p->token->kind != '}' && p->token->kind != TOKEN_END) {
        const Token *start = p->token;
        if (take_keyword(p, KEYWORD_TYPEDEF))
            parse_typedef(p);
        else if (!take(p, ';'))
            parse_member(p, &builder);
        type->structure->is_damaged |= p->is_lost;
        parser_recover(p, start);
    }
    p->space = outer;
    type->structure->is_complete = true;
    if (!parser_expect(p, '}')) return;
    const Token *after = p->token;
    for (size_t i = 0; i < builder.methods.count && !p->is_lost; i++)
        parse_function_body(p, builder.methods.items[i]);
    if (!p->is_lost) parser_seek(p, after);
}

// struct: ("struct" | "class" | "interface") [name] [":" type] ["{" member* "}"]
const Type *parse_struct(Parser *p) {
    const Token *keyword = advance(p);
    const Token *name = looking_at(p, TOKEN_NAME) ? parser_expect_name(p, "the name of a struct") : NULL;
    if (name && !looking_at(p, '{') && !looking_at(p, ':')) {
        const Symbol *symbol = scope_find(p, parser_name(p, name), SYMBOL_TYPE, NULL);
        if (!symbol && !looking_at(p, ';')) scope_report_missing(p, name, SYMBOL_TYPE);
        index_mention(p, (Mention){name, .symbol = symbol});
        return symbol ? symbol->type : &poison_type;
    }
    Type *type = NEW(p->arena, Type);
    Structure *structure = NEW(p->arena, Structure);
    *type = (Type){.kind = TYPE_STRUCT, .structure = structure};
    *structure = (Structure){.name = name ? name->text : (Str){0}, .span = (name ? name : keyword)->span};
    structure->space = NEW(p->arena, Namespace);
    *structure->space = (Namespace){p->space, type};
    if (name) declare_type(p, name, type);
    if (take(p, ':')) parse_base(p, type);
    parse_members(p, type);
    structure->is_damaged |= !structure->is_complete;
    structure->is_complete = true;
    return type;
}

// The ';' after a struct is easily forgotten, and what follows would then be read as its variables.
static bool ends_after_struct(Parser *p) {
    if (p->is_lost || p->token[-1].kind != '}') return false;
    bool starts_another = !p->name || parser_at_modifier(p) || peek(p, 1)->kind == TOKEN_NAME;
    return starts_another && parser_expect(p, ';');
}

static void parse_function(Parser *p, const Specifiers *specifiers, const Token *name, Namespace *space) {
    Function *function = parse_function_head(p, specifiers, name, space, name);
    if (!function || take(p, ';')) return;
    if (is_librarys(name->span))
        parser_skip_braces(p);
    else
        parse_function_body(p, function);
}

// A static member is declared in its struct and given its value outside.
static bool define_static_member(Parser *p, const Specifiers *specifiers, const Token *name, const Namespace *space) {
    const Symbol *symbol = space ? scope_find(p, parser_name(p, name), SYMBOL_VARIABLE, space) : NULL;
    if (!symbol) return false;
    index_mention(p, (Mention){name, .variable = symbol->variable});
    parse_array_suffix(p, specifiers->type);
    parse_initial_value(p, symbol->variable);
    return true;
}

// global: type [declarator ["=" initializer] ("," ...)*] ";" | type function-head (body | ";")
static void parse_global(Parser *p) {
    Specifiers specifiers = parse_specifiers(p);
    if (take(p, ';') || ends_after_struct(p)) return;
    do {
        Namespace *space = parse_qualifier(p);
        const Token *name = parser_expect_name(p, "the name of a variable or function");
        if (!name) return;
        if (looking_at(p, '(')) {
            parse_function(p, &specifiers, name, space ? space : p->space);
            return;
        }
        if (!define_static_member(p, &specifiers, name, space)) parse_variable(p, &specifiers, name, false);
    } while (take(p, ','));
    parser_expect(p, ';');
}

static void parse_nested_declarations(Parser *p) {
    if (!parser_expect(p, '{') || !parser_descend(p, WEIGHT_NESTING)) return;
    parse_declarations(p, '}');
    p->depth -= WEIGHT_NESTING;
    parser_expect(p, '}');
}

// cbuffer: ("cbuffer" | "tbuffer") name bindings "{" declaration* "}"
static void parse_cbuffer(Parser *p) {
    const Token *outer = p->buffer_name, *semantic, *register_name;
    p->buffer_name = parser_expect_name(p, "the name of a buffer");
    parse_bindings(p, &semantic, &register_name);
    parse_nested_declarations(p);
    p->buffer_name = outer;
}

// namespace: "namespace" name "{" declaration* "}"
static void parse_namespace(Parser *p) {
    const Token *name = parser_expect_name(p, "the name of a namespace");
    if (!name) return;
    Symbol *symbol = scope_find(p, parser_name(p, name), SYMBOL_NAMESPACE, p->space);
    if (symbol) {
        index_mention(p, (Mention){name, .declares = true, .symbol = symbol});
    } else {
        symbol = scope_declare(p, SYMBOL_NAMESPACE, name);
        symbol->inner = NEW(p->arena, Namespace);
        symbol->inner->parent = p->space;
    }
    p->space = symbol->inner;
    parse_nested_declarations(p);
    p->space = p->space->parent;
}

static bool at_statement(const Parser *p) {
    Keyword keyword = keyword_here(p);
    if (keyword == KEYWORD_IF || keyword == KEYWORD_ELSE || keyword == KEYWORD_FOR || keyword == KEYWORD_WHILE ||
        keyword == KEYWORD_RETURN)
        return true;
    return looking_at(p, TOKEN_NAME) && (peek(p, 1)->kind == '.' || peek(p, 1)->kind == '=');
}

static void reject_statement(Parser *p) {
    parser_report(p, DIAG_HLSL_SYNTAX, p->token->span, "this statement is outside any function%s",
                  parser_stray_brace(p) ? "; is a '{' missing before it?" : "");
    p->is_lost = true;
}

// declaration: ";" | typedef | cbuffer | namespace | technique | global
static void parse_declaration(Parser *p) {
    if (take(p, ';') || (p->unit->is_glsl && glsl_parse_interface(p)) || effect_skip_declaration(p)) return;
    if (take_keyword(p, KEYWORD_TYPEDEF))
        parse_typedef(p);
    else if (take_keyword(p, KEYWORD_CBUFFER) || take_keyword(p, KEYWORD_TBUFFER))
        parse_cbuffer(p);
    else if (take_keyword(p, KEYWORD_NAMESPACE))
        parse_namespace(p);
    else if (looking_at(p, '}'))
        parser_report(p, DIAG_HLSL_SYNTAX, advance(p)->span, "this '}' closes nothing");
    else if (at_statement(p))
        reject_statement(p);
    else
        parse_global(p);
}

void parse_declarations(Parser *p, int closer) {
    while (p->token->kind != closer && p->token->kind != TOKEN_END) {
        const Token *start = p->token;
        parse_declaration(p);
        const Token *stray = p->is_lost && closer == TOKEN_END ? parser_stray_brace(p) : NULL;
        if (stray) {
            parser_seek(p, stray + 1);
            p->is_lost = false;
        }
        parser_recover(p, start);
    }
}
