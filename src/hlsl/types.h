// HLSL's types, and which of them convert to which. Any value is a flat run of 32-bit words, row after row.
#pragma once

#include "base/map.h"
#include "ir/ir.h"

// In the order of promotion: an operator's operands become the later of their two.
#define HLSL_SCALARS(X)         \
    X(BOOL, "bool")             \
    X(LITERAL_INT, "int")       \
    X(MIN12INT, "min12int")     \
    X(MIN16INT, "min16int")     \
    X(INT, "int")               \
    X(MIN16UINT, "min16uint")   \
    X(UINT, "uint")             \
    X(LITERAL_FLOAT, "float")   \
    X(MIN10FLOAT, "min10float") \
    X(MIN16FLOAT, "min16float") \
    X(FIXED, "fixed")           \
    X(HALF, "half")             \
    X(FLOAT, "float")           \
    X(DOUBLE, "double")

typedef enum Scalar {
#define X(id, name) SCALAR_##id,
    HLSL_SCALARS(X)
#undef X
        SCALAR_HANDLE, // the one word of a texture, sampler or buffer, which says which one it is
} Scalar;

typedef enum TypeKind {
    TYPE_POISON, // of what was in error: everything is allowed of it, so that one fault gives one message
    TYPE_VOID,
    TYPE_STRING,
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_OBJECT,
} TypeKind;

// Bits, so that a method can name all that have it.
typedef enum ObjectKind {
    OBJECT_SAMPLER = 1 << 0,
    OBJECT_COMPARISON_SAMPLER = 1 << 1,
    OBJECT_TEXTURE = 1 << 2,
    OBJECT_MULTISAMPLED = 1 << 3,
    OBJECT_IMAGE = 1 << 4, // a texture that can be written
    OBJECT_TYPED_BUFFER = 1 << 5,
    OBJECT_STRUCTURED_BUFFER = 1 << 6,
    OBJECT_BYTE_BUFFER = 1 << 7,
    OBJECT_APPEND_BUFFER = 1 << 8,
    OBJECT_CONSUME_BUFFER = 1 << 9,
    OBJECT_STREAM = 1 << 10,
    OBJECT_EFFECT = 1 << 11, // of Direct3D's effect files: it can be declared and no more
} ObjectKind;

typedef struct ObjectInfo {
    const char *name;
    ObjectKind kind;
    uint8_t axes; // of a texture's coordinates, without the layer; for a stream, the vertices of a primitive
    bool is_cube, is_array, is_writable;
} ObjectInfo;

extern const ObjectInfo hlsl_objects[];
extern const size_t hlsl_object_count;
// Those of Direct3D 9, which FXC knows in any letter case. NULL for any other name.
const ObjectInfo *old_object_named(Str name);

typedef struct Type Type;
typedef struct Variable Variable;
typedef struct Namespace Namespace;

typedef struct Structure {
    Str name;
    Span span;
    LIST(Variable *) members; // its base's first
    Map own_members;          // by name
    LIST(uint8_t) scalars;    // of each word
    Namespace *space;         // of its methods
    const Type *base;
    bool is_complete;
    bool is_damaged; // by a syntax error, so members may be missing
} Structure;

enum { MOST_CONTROL_POINTS = 32 };

typedef enum PatchKind { PATCH_NONE, PATCH_INPUT, PATCH_OUTPUT } PatchKind;

struct Type {
    TypeKind kind;
    Scalar scalar;
    uint32_t rows, columns; // a vector is one row
    uint32_t words;
    uint32_t length;   // of an array; 0 until its initialiser gives it
    uint16_t depth;    // of arrays and structs within each other
    bool is_row_major; // how a matrix lies in a buffer or among a stage's inputs
    bool has_order;    // that has been settled, by a modifier or by `#pragma pack_matrix`
    bool has_objects, has_doubles;
    PatchKind patch;       // a patch is an array of control points
    const Type *element;   // of an array, texture, buffer or stream
    const Type *innermost; // of an array
    const ObjectInfo *object;
    Structure *structure;
};

extern const Type poison_type, void_type, string_type;

const Type *scalar_type(Scalar scalar);
const Type *vector_type(Scalar scalar, uint32_t columns);
const Type *matrix_type(Scalar scalar, uint32_t rows, uint32_t columns);
// A scalar for one component, and a vector for more.
const Type *components_type(Scalar scalar, uint32_t count);
const Type *type_with_scalar(const Type *shape, Scalar scalar);
const Type *array_type(Arena *arena, const Type *element, uint32_t length);
const Type *object_type(Arena *arena, const ObjectInfo *object, const Type *element);
// The type that a name such as `half3x3` spells, or NULL.
const Type *numeric_type_named(Str name);

static inline bool type_is_numeric(const Type *type) {
    return type->kind >= TYPE_SCALAR && type->kind <= TYPE_MATRIX;
}

static inline bool type_is_object(const Type *type, unsigned kinds) {
    return type->kind == TYPE_OBJECT && (type->object->kind & kinds);
}

static inline bool scalar_is_float(Scalar scalar) {
    return scalar >= SCALAR_LITERAL_FLOAT && scalar <= SCALAR_DOUBLE;
}

static inline bool scalar_is_literal(Scalar scalar) {
    return scalar == SCALAR_LITERAL_INT || scalar == SCALAR_LITERAL_FLOAT;
}

static inline IrScalar scalar_class(Scalar scalar) {
    if (scalar_is_float(scalar)) return IR_SCALAR_FLOAT;
    if (scalar == SCALAR_BOOL) return IR_SCALAR_BOOL;
    return scalar == SCALAR_UINT || scalar == SCALAR_MIN16UINT ? IR_SCALAR_UINT : IR_SCALAR_INT;
}

// What is left when all array brackets are taken off.
static inline const Type *type_innermost(const Type *type) {
    return type->kind == TYPE_ARRAY ? type->innermost : type;
}

// Its members are still being read, so it has no size yet.
static inline bool type_is_incomplete(const Type *type) {
    return type->kind == TYPE_STRUCT && !type->structure->is_complete;
}

static inline Scalar type_scalar_at(const Type *type, uint32_t word) {
    type = type_innermost(type);
    return type->kind == TYPE_STRUCT ? type->structure->scalars.items[word % type->words] : type->scalar;
}

// `int` or `float` for a literal's.
Scalar scalar_concrete(Scalar scalar);
const char *type_name(Arena *arena, const Type *type);
// Its own, or else its base's; NULL if there is none.
Variable *struct_member_named(const Type *type, Str name);

bool types_equal(const Type *a, const Type *b);
bool type_converts_implicitly(const Type *from, const Type *to);
bool type_converts_explicitly(const Type *from, const Type *to);
// How little an argument suits a parameter that it converts to; 0 is perfect.
uint64_t type_conversion_cost(const Type *from, const Type *to);
// The shape in which an operator takes two numeric values, with either's scalar; NULL if there is none.
const Type *type_common_shape(const Type *a, const Type *b);
