// The checked tree. Every name in it is resolved, every expression has a type and a span, and every implicit
// conversion is a node of its own.
#pragma once

#include "hlsl/hlsl.h"
#include "hlsl/methods.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Function Function;
typedef struct Symbol Symbol;
typedef struct HlslIndex HlslIndex;

enum { MOST_TARGETS = 8 }; // of a fragment stage

typedef enum IntrinsicId {
#define INTRINSIC(id, name, signature) INTRINSIC_##id,
#include "hlsl/intrinsics.def"
#undef INTRINSIC
} IntrinsicId;

typedef struct Intrinsic {
    IntrinsicId id;
    const char *name, *signature;
} Intrinsic;

typedef enum Modifier {
    MODIFIER_CONST = 1 << 0,
    MODIFIER_STATIC = 1 << 1,
    MODIFIER_UNIFORM = 1 << 2,
    MODIFIER_GROUPSHARED = 1 << 3,
    MODIFIER_IN = 1 << 4,
    MODIFIER_OUT = 1 << 5,
    MODIFIER_ROW_MAJOR = 1 << 6,
    MODIFIER_COLUMN_MAJOR = 1 << 7,
    MODIFIER_NOINTERPOLATION = 1 << 8,
    MODIFIER_NOPERSPECTIVE = 1 << 9,
    MODIFIER_CENTROID = 1 << 10,
    MODIFIER_SAMPLE = 1 << 11,
    MODIFIER_POINT = 1 << 12,
    MODIFIER_LINE = 1 << 13,
    MODIFIER_TRIANGLE = 1 << 14,
    MODIFIER_LINE_ADJACENCY = 1 << 15,
    MODIFIER_TRIANGLE_ADJACENCY = 1 << 16,
    MODIFIER_PRECISE = 1 << 17,
    MODIFIER_IGNORED = 1 << 18, // `inline`, `linear` and the like, which change nothing
} Modifier;

// The calls, and the mentions of variables that outlive a call, in a body or an initialiser.
typedef LIST(const Expr *) Uses;

typedef enum VariableKind {
    VARIABLE_LOCAL,
    VARIABLE_PARAMETER,
    VARIABLE_MEMBER,
    VARIABLE_UNIFORM, // any global that is not static, textures and buffers too
    VARIABLE_STATIC,
    VARIABLE_SHARED,
} VariableKind;

struct Variable {
    VariableKind kind;
    Str name;
    Span span;
    const Token *declared_at;
    const Type *type;
    unsigned modifiers;
    const Token *semantic;
    const Token *register_name; // `u1` of `register(u1)`, or `c1` of `packoffset(c1)`
    const Token *buffer_name;   // of the cbuffer that holds it
    const Expr *initializer;    // or a parameter's default
    Uses uses;                  // by the initialiser of a static
    uint32_t id;                // unique in the unit
    uint32_t offset;            // of a member's first word
    struct {
        bool is_known;
        Word word;
    } constant;           // of a const of one word, once a constant expression has needed it
    bool is_written;      // other than by its initialiser
    bool is_loop_counter; // declared by a `for`
    bool is_hoisted;      // declared under one case of a switch, and so visible under the later ones
    bool starts_late;     // a static local whose initialiser needs its function's variables
};

typedef LIST(Variable *) Variables;

typedef struct Attribute {
    const Token *name;
    LIST(const Expr *) arguments;
} Attribute;

typedef LIST(Attribute) Attributes;

struct Namespace {
    Namespace *parent;
    const Type *structure; // if it is a struct's
    Map symbols;           // the newest of each name; the root's are in their Names, where they are found sooner
};

struct Function {
    Str name;
    Span span;
    const Type *result;
    const Token *semantic;
    unsigned modifiers;
    Variables parameters;
    Variable *self; // of a method
    Attributes attributes;
    Namespace *space;
    const Token *body_start; // its opening brace; NULL for a prototype
    const Stmt *body;        // NULL until hlsl_check_body, for one of the library's
    Uses uses;
    uint32_t return_count;
};

typedef enum ExprKind {
    EXPR_POISON,
    EXPR_LITERAL,   // `number`
    EXPR_STRING,    // `text`
    EXPR_VARIABLE,  // `variable`
    EXPR_MEMBER,    // (struct), `variable`
    EXPR_SWIZZLE,   // (number), `picks`
    EXPR_INDEX,     // (array, matrix or vector, index)
    EXPR_ELEMENT,   // (texture or buffer, coordinates, and perhaps a level or sample)
    EXPR_CONVERT,   // (value)
    EXPR_CONSTRUCT, // (values whose words, each converted, make this one's)
    EXPR_UNARY,     // `op` (value)
    EXPR_BINARY,    // `op` (left, right), both of one type
    EXPR_ASSIGN,    // (target, value); with an `op`, that is done in the value's type first
    EXPR_POSTFIX,   // an EXPR_ASSIGN that gives the value from before
    EXPR_SELECT,    // (condition, if true, if false)
    EXPR_COMMA,     // (dropped, value)
    EXPR_CALL,      // `function` (its object if it has a `self`, then every argument). Outputs are not converted
    EXPR_INTRINSIC, // `intrinsic` (arguments)
    EXPR_METHOD,    // `method` (object or, for tex2D and its kin, sampler; arguments)
    EXPR_GLSL,      // `op` (operands), as glsl_dialect.h lists them
} ExprKind;

struct Expr {
    ExprKind kind;
    uint16_t op; // a token's kind
    uint32_t operand_count;
    const Type *type;
    Span span;
    union {
        double number;
        Str text;
        Variable *variable;
        uint8_t picks[4]; // which word of the operand each component is
        Function *function;
        const Intrinsic *intrinsic;
        const Method *method;
    };
    const Expr *operands[];
};

typedef enum StmtKind {
    STMT_BLOCK,       // `body` is the first of a list
    STMT_EXPRESSION,  // `value`
    STMT_DECLARATION, // `variable`
    STMT_IF,          // `value`, `body`, `otherwise`
    STMT_LOOP,        // `start`, `value`, `step`, `body`
    STMT_SWITCH,      // `value`; `body` is the first of a list that holds its cases
    STMT_CASE,        // `value`, a literal, or none for `default`
    STMT_RETURN,      // `value`
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_DISCARD,
} StmtKind;

struct Stmt {
    StmtKind kind;
    Span span;
    const Stmt *next;
    const Expr *value, *step;
    const Stmt *start, *body, *otherwise;
    Variable *variable;
    Variables hoisted; // of a switch
    IrLoopHint hint;
    uint32_t most_turns; // of `[unroll(n)]`
    bool tests_last;     // do ... while
    bool has_continue;
    bool seems_to_jump; // control does not reach its end, as far as FXC looks
};

typedef enum SymbolKind {
    SYMBOL_VARIABLE = 1 << 0,
    SYMBOL_FUNCTION = 1 << 1,
    SYMBOL_TYPE = 1 << 2,
    SYMBOL_NAMESPACE = 1 << 3,
} SymbolKind;

// All that one identifier means.
typedef struct Name {
    Str text;
    uint8_t keyword;
    unsigned modifiers;
    bool is_reserved;
    bool was_missed; // it has been reported as undeclared
    const Type *numeric;
    const ObjectInfo *object;
    const Intrinsic *intrinsic;
    const Method *function; // the first that is called as a function of this name
    Symbol *symbols;        // of all namespaces, newest first
    Symbol *local, *global; // the newest in the open scopes, and in the root namespace
} Name;

struct Symbol {
    SymbolKind kind;
    Name *name;
    Symbol *older;            // in its name's `symbols`
    Symbol *shadowed;         // the one before it in its namespace, or among the locals
    const Token *declared_at; // it is not visible before
    Namespace *space;         // NULL for a local
    unsigned level;           // of a local's scope
    union {
        Variable *variable;
        Function *function;
        const Type *type;
        Namespace *inner;
    };
};

struct HlslUnit {
    Arena *arena;
    Map names; // to Name
    Namespace root;
    Variables globals;
    const Token *start, *end;
    uint32_t *closers; // by token: for a '{', the number of its '}'; 0 if it has none
    uint32_t variable_count;
    size_t steps, faults; // toward LIMIT_CHECKING_STEPS and LIMIT_PROGRAM_FAULTS
    bool is_glsl;
    IrStage glsl_stage; // a unit of GLSL has only one
    bool has_errors, has_syntax_errors;
    HlslIndex *index; // only for an editor
};

static inline bool is_librarys(Span span) {
    return span.source && span.source->built_in;
}

static inline const char *unit_language(const HlslUnit *unit) {
    return unit->is_glsl ? "GLSL" : "HLSL";
}

// The newest symbol of these kinds in the outermost namespace, at or after `symbol` in its name's list.
const Symbol *hlsl_global_symbol(const HlslUnit *unit, const Symbol *symbol, unsigned kinds);
const Symbol *hlsl_symbols_named(const HlslUnit *unit, Str name);
// The last of this name, in any letter case; NULL if there is none.
const Attribute *attribute_named(const Attributes *attributes, const char *name);
// Parses and checks a body that was passed over.
void hlsl_check_body(HlslUnit *unit, Function *function, Diags *diags);

typedef struct Evaluation {
    bool is_constant;  // whether the first component is known when compiling
    bool is_too_large; // to tell
    Word word;
    size_t steps; // that it took
} Evaluation;

Evaluation hlsl_evaluate(Arena *arena, const Expr *expr);

#define OUTSIDE_INDEX_MESSAGE "index %g is outside a '%s', whose indices are 0 to %u"
