// The parser's state. It reads by recursive descent and checks each construct as soon as it has read it, since in
// HLSL everything is declared before its use.
//
// After a syntax error the parser is "lost": it says nothing and consumes nothing until the enclosing list of
// statements or declarations has skipped to the start of the next one.
#pragma once

#include "hlsl/tree.h"

#define HLSL_KEYWORDS(X)                 \
    X(BREAK, "break")                    \
    X(CASE, "case")                      \
    X(CBUFFER, "cbuffer")                \
    X(CLASS, "class")                    \
    X(CONSTANT_BUFFER, "ConstantBuffer") \
    X(CONTINUE, "continue")              \
    X(DEFAULT, "default")                \
    X(DISCARD, "discard")                \
    X(DO, "do")                          \
    X(ELSE, "else")                      \
    X(FALSE, "false")                    \
    X(FOR, "for")                        \
    X(IF, "if")                          \
    X(INPUT_PATCH, "InputPatch")         \
    X(INTERFACE, "interface")            \
    X(MATRIX, "matrix")                  \
    X(NAMESPACE, "namespace")            \
    X(OUTPUT_PATCH, "OutputPatch")       \
    X(PACKOFFSET, "packoffset")          \
    X(REGISTER, "register")              \
    X(RETURN, "return")                  \
    X(SAMPLER_STATE, "sampler_state")    \
    X(STRING, "string")                  \
    X(STRUCT, "struct")                  \
    X(SWITCH, "switch")                  \
    X(TBUFFER, "tbuffer")                \
    X(TECHNIQUE, "technique")            \
    X(TECHNIQUE10, "technique10")        \
    X(TECHNIQUE11, "technique11")        \
    X(TRUE, "true")                      \
    X(TYPEDEF, "typedef")                \
    X(UNSIGNED, "unsigned")              \
    X(VECTOR, "vector")                  \
    X(VOID, "void")                      \
    X(WHILE, "while")

typedef enum Keyword {
    KEYWORD_NONE,
#define X(id, spelling) KEYWORD_##id,
    HLSL_KEYWORDS(X)
#undef X
} Keyword;

typedef LIST(const Expr *) Exprs;

typedef struct Parser {
    HlslUnit *unit;
    Arena *arena;
    Diags *diags;
    const Token *token; // the next to be read
    Name *name;         // that token's, if it is a name
    bool is_lost;
    unsigned depth; // of recursion

    Namespace *space;
    LIST(Symbol *) locals;
    unsigned level; // of the innermost scope; 0 outside functions
    Function *function;
    Uses *uses;
    bool is_unclosed;             // the body lacks a closing brace
    bool has_left_body;           // and that has been reported
    const Token *likely_unclosed; // the first '{' in it whose '}' stands too far left
    size_t local_mentions;        // how many times variables of a function have been named
    Stmt *loop, *breakable;       // the innermost of each
    const Token *buffer_name;     // of the cbuffer being read
    const Token *half_closed;     // a ">>" that has closed one template
} Parser;

// parser.c: tokens, messages and recovery.
// Fills a unit that has only its arena and its language.
void parser_read_unit(HlslUnit *unit, const TokenList *tokens, Diags *diags);
Name *parser_name(Parser *p, const Token *token);
void parser_seek(Parser *p, const Token *token);
Diagnostic *parser_report(Parser *p, DiagCode code, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
// Reports that `what` should stand here, and is then lost.
void parser_expected(Parser *p, const char *what);
bool parser_expect(Parser *p, char kind);
// The name in a declaration; NULL if there is none.
const Token *parser_expect_name(Parser *p, const char *what);
// If lost, skips the rest of the statement or declaration that began at `start`.
void parser_recover(Parser *p, const Token *start);
// The token after the brace that closes `open`; NULL if there is none.
const Token *parser_after_braces(const HlslUnit *unit, const Token *open);
// A '}' that nothing opens, before the next function: the sign that a body has ended too soon. NULL if there is none.
const Token *parser_stray_brace(Parser *p);
// Passes over the braces that open here; false if they never close.
bool parser_skip_braces(Parser *p);
// Each that returns true is paired with a `p->depth -= weight`. A link of a chain weighs less than a nesting.
enum { WEIGHT_LINK = 1, WEIGHT_NESTING = 10 };
bool parser_descend(Parser *p, unsigned weight);
// Past the limit of steps or of faults it reports that, gives up the rest of the unit, and returns false.
bool parser_may_go_on(Parser *p);
Evaluation parser_evaluate(Parser *p, const Expr *expr);

// For work that one token can bring on without bound, such as a look at each overload.
static inline void parser_spend(const Parser *p, size_t steps) {
    p->unit->steps += steps;
}

static inline const Token *peek(const Parser *p, size_t ahead) {
    return (size_t)(p->unit->end - p->token) > ahead ? p->token + ahead : p->unit->end;
}

static inline const Token *advance(Parser *p) {
    const Token *token = p->token;
    parser_seek(p, peek(p, 1));
    return token;
}

static inline bool looking_at(const Parser *p, int kind) {
    return p->token->kind == kind && !p->is_lost;
}

static inline bool take(Parser *p, int kind) {
    return looking_at(p, kind) && advance(p);
}

static inline Keyword keyword_here(const Parser *p) {
    return p->name && !p->is_lost ? p->name->keyword : KEYWORD_NONE;
}

static inline bool take_keyword(Parser *p, Keyword keyword) {
    return keyword_here(p) == keyword && advance(p);
}

// From `first` to the last token read.
static inline Span span_since(const Parser *p, const Token *first) {
    return p->token > first ? span_join(first->span, p->token[-1].span) : first->span;
}

// scope.c: names and what they are declared as.
void scope_add_built_ins(HlslUnit *unit);
Name *scope_name(HlslUnit *unit, Str text);
void scope_open(Parser *p);
void scope_close(Parser *p);
// In the innermost scope, or outside functions in the current namespace.
Symbol *scope_declare(Parser *p, SymbolKind kind, const Token *token);
void scope_declare_function(Parser *p, Function *function, Name *name, const Token *visible_from);
// Whether anything, anywhere, has been declared under it.
static inline bool name_is_declared(const Name *name) {
    return name->symbols || name->local;
}
// Visible or not; the others follow by `shadowed`.
Symbol *scope_newest(const Parser *p, const Name *name, const Namespace *space);
Variable *scope_new_variable(Parser *p, VariableKind kind, const Token *name, const Type *type);
void scope_declare_variable(Parser *p, Variable *variable);
// The visible symbol of one of these kinds: in `space` alone, or if that is NULL from the innermost scope outward.
Symbol *scope_find(const Parser *p, const Name *name, unsigned kinds, const Namespace *space);
// The next function that shares a name and a namespace with this one.
Symbol *scope_next_overload(const Parser *p, const Symbol *symbol);
// Reports a name that is not declared as one of these kinds, once, with the nearest that is.
void scope_report_missing(Parser *p, const Token *token, unsigned kinds);
void scope_report_redefinition(Parser *p, const Token *name, Span earlier);

// parse_type.c
// Reads `a::b::` and returns that namespace; NULL if there is no such prefix.
Namespace *parse_qualifier(Parser *p);
bool parser_at_modifier(const Parser *p);
// The token after the name of a type, or after its first word, if one starts here; otherwise NULL.
const Token *parser_after_type_name(Parser *p);
unsigned parse_modifiers(Parser *p);
// Reads modifiers too, and adds them to `*modifiers`.
const Type *parse_type(Parser *p, unsigned *modifiers);
const Type *parse_array_suffix(Parser *p, const Type *element);
const Type *parser_array_of(Parser *p, const Type *element, uint32_t length, Span span);

// parse_declaration.c
void parse_declarations(Parser *p, int closer);
Attributes parse_attributes(Parser *p);
const Type *parse_struct(Parser *p);
void parser_require_length(Parser *p, Variable *variable);
Stmt *parse_local_declaration(Parser *p, bool is_loop_counter);

// parse_effect.c: what FXC passes over, of Direct3D's effect files. Each that returns a bool says whether it did.
void effect_skip_annotations(Parser *p);
// After the declarator of a variable.
bool effect_skip_value(Parser *p, const Type *type);
bool effect_skip_declaration(Parser *p);

// parse_statement.c
Stmt *parser_new_stmt(Parser *p, StmtKind kind, Span span);
void parse_function_body(Parser *p, Function *function);

// parse_expression.c
const Expr *parse_expression(Parser *p);
const Expr *parse_assignment(Parser *p);
// An expression that stops before a '>'.
const Expr *parse_template_argument(Parser *p);
// An expression or a list in braces. It gives an array of no length its length.
const Expr *parse_initializer(Parser *p, const Type **type);
