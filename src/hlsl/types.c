// Numeric types are rows of one constant table; the others are made in the unit's arena and compared by structure.
#include "hlsl/types.h"

const Type poison_type = {.kind = TYPE_POISON}, void_type = {.kind = TYPE_VOID}, string_type = {.kind = TYPE_STRING};

#define SHAPE(KIND, id, r, c)                                                            \
    {                                                                                    \
        .kind = (KIND), .scalar = (id), .rows = (r), .columns = (c), .words = (r) * (c), \
        .has_doubles = (id) == SCALAR_DOUBLE                                             \
    }
#define WIDTHS(KIND, id, r) SHAPE(KIND, id, r, 1), SHAPE(KIND, id, r, 2), SHAPE(KIND, id, r, 3), SHAPE(KIND, id, r, 4)
#define SHAPES(id, name)                                                                                              \
    {SHAPE(TYPE_SCALAR, SCALAR_##id, 1, 1), WIDTHS(TYPE_VECTOR, SCALAR_##id, 1), WIDTHS(TYPE_MATRIX, SCALAR_##id, 1), \
     WIDTHS(TYPE_MATRIX, SCALAR_##id, 2),   WIDTHS(TYPE_MATRIX, SCALAR_##id, 3), WIDTHS(TYPE_MATRIX, SCALAR_##id, 4)},
static const Type numeric_types[SCALAR_HANDLE][1 + 4 + 16] = {HLSL_SCALARS(SHAPES)};

#define NAME(id, name) {name, sizeof(name) - 1},
static const Str scalar_names[] = {HLSL_SCALARS(NAME)};

const ObjectInfo hlsl_objects[] = {
    {"sampler", OBJECT_SAMPLER},
    {"SamplerState", OBJECT_SAMPLER},
    {"sampler1D", OBJECT_SAMPLER, 1},
    {"sampler2D", OBJECT_SAMPLER, 2},
    {"samplerRECT", OBJECT_SAMPLER, 2},
    {"sampler3D", OBJECT_SAMPLER, 3},
    {"samplerCUBE", OBJECT_SAMPLER, 3, .is_cube = true},
    {"SamplerComparisonState", OBJECT_COMPARISON_SAMPLER},
    {"Texture1D", OBJECT_TEXTURE, 1},
    {"Texture1DArray", OBJECT_TEXTURE, 1, .is_array = true},
    {"Texture2D", OBJECT_TEXTURE, 2},
    {"texture2D", OBJECT_TEXTURE, 2},
    {"Texture2DArray", OBJECT_TEXTURE, 2, .is_array = true},
    {"Texture3D", OBJECT_TEXTURE, 3},
    {"texture3D", OBJECT_TEXTURE, 3},
    {"TextureCube", OBJECT_TEXTURE, 3, .is_cube = true},
    {"textureCUBE", OBJECT_TEXTURE, 3, .is_cube = true},
    {"TextureCubeArray", OBJECT_TEXTURE, 3, .is_cube = true, .is_array = true},
    {"Texture2DMS", OBJECT_MULTISAMPLED, 2},
    {"Texture2DMSArray", OBJECT_MULTISAMPLED, 2, .is_array = true},
    {"RWTexture1D", OBJECT_IMAGE, 1, .is_writable = true},
    {"RWTexture1DArray", OBJECT_IMAGE, 1, .is_array = true, .is_writable = true},
    {"RWTexture2D", OBJECT_IMAGE, 2, .is_writable = true},
    {"RWTexture2DArray", OBJECT_IMAGE, 2, .is_array = true, .is_writable = true},
    {"RWTexture3D", OBJECT_IMAGE, 3, .is_writable = true},
    {"Buffer", OBJECT_TYPED_BUFFER, 1},
    {"RWBuffer", OBJECT_TYPED_BUFFER, 1, .is_writable = true},
    {"StructuredBuffer", OBJECT_STRUCTURED_BUFFER, 1},
    {"RWStructuredBuffer", OBJECT_STRUCTURED_BUFFER, 1, .is_writable = true},
    {"ByteAddressBuffer", OBJECT_BYTE_BUFFER, 1},
    {"RWByteAddressBuffer", OBJECT_BYTE_BUFFER, 1, .is_writable = true},
    {"AppendStructuredBuffer", OBJECT_APPEND_BUFFER, 1, .is_writable = true},
    {"ConsumeStructuredBuffer", OBJECT_CONSUME_BUFFER, 1, .is_writable = true},
    {"PointStream", OBJECT_STREAM, 1},
    {"LineStream", OBJECT_STREAM, 2},
    {"TriangleStream", OBJECT_STREAM, 3},
    {"BlendState", OBJECT_EFFECT},
    {"DepthStencilState", OBJECT_EFFECT},
    {"RasterizerState", OBJECT_EFFECT},
    {"DepthStencilView", OBJECT_EFFECT},
    {"RenderTargetView", OBJECT_EFFECT},
    {"GeometryShader", OBJECT_EFFECT},
    {"HullShader", OBJECT_EFFECT},
    {"DomainShader", OBJECT_EFFECT},
    {"ComputeShader", OBJECT_EFFECT},
};
const size_t hlsl_object_count = COUNT_OF(hlsl_objects);

const ObjectInfo *old_object_named(Str name) {
    static const ObjectInfo objects[] = {{"texture", OBJECT_EFFECT},
                                         {"string", OBJECT_EFFECT},
                                         {"PixelShader", OBJECT_EFFECT},
                                         {"VertexShader", OBJECT_EFFECT}};
    if (!strchr("tspv", ascii_lower(name.data[0]))) return NULL;
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        if (str_is_nocase(name, objects[i].name)) return &objects[i];
    return NULL;
}

const Type *scalar_type(Scalar scalar) {
    return &numeric_types[scalar][0];
}

const Type *vector_type(Scalar scalar, uint32_t columns) {
    return &numeric_types[scalar][columns];
}

const Type *matrix_type(Scalar scalar, uint32_t rows, uint32_t columns) {
    return &numeric_types[scalar][4 * rows + columns];
}

const Type *components_type(Scalar scalar, uint32_t count) {
    return count == 1 ? scalar_type(scalar) : vector_type(scalar, count);
}

const Type *type_with_scalar(const Type *shape, Scalar scalar) {
    if (shape->kind == TYPE_MATRIX) return matrix_type(scalar, shape->rows, shape->columns);
    return shape->kind == TYPE_VECTOR ? vector_type(scalar, shape->columns) : scalar_type(scalar);
}

const Type *array_type(Arena *arena, const Type *element, uint32_t length) {
    Type *type = NEW(arena, Type);
    *type = (Type){.kind = TYPE_ARRAY,
                   .words = element->words * length,
                   .length = length,
                   .depth = element->depth + 1,
                   .has_objects = element->has_objects,
                   .has_doubles = element->has_doubles,
                   .element = element,
                   .innermost = type_innermost(element)};
    return type;
}

const Type *object_type(Arena *arena, const ObjectInfo *object, const Type *element) {
    Type *type = NEW(arena, Type);
    *type = (Type){.kind = TYPE_OBJECT,
                   .scalar = SCALAR_HANDLE,
                   .rows = 1,
                   .columns = 1,
                   .words = 1,
                   .depth = element ? element->depth + 1 : 0,
                   .has_objects = true,
                   .element = element,
                   .object = object};
    return type;
}

static bool is_dimension(char c) {
    return c >= '1' && c <= '4';
}

static const Type *shaped_by_suffix(Scalar scalar, Str suffix) {
    if (!suffix.length) return scalar_type(scalar);
    if (!is_dimension(suffix.data[0])) return NULL;
    if (suffix.length == 1) return vector_type(scalar, suffix.data[0] - '0');
    if (suffix.length != 3 || suffix.data[1] != 'x' || !is_dimension(suffix.data[2])) return NULL;
    return matrix_type(scalar, suffix.data[0] - '0', suffix.data[2] - '0');
}

const Type *numeric_type_named(Str name) {
    for (Scalar scalar = 0; scalar < SCALAR_HANDLE; scalar++) {
        Str prefix = scalar_names[scalar];
        if (name.data[0] != prefix.data[0] || name.length < prefix.length || scalar_is_literal(scalar)) continue;
        if (str_equal(str_slice(name, 0, prefix.length), prefix))
            return shaped_by_suffix(scalar, str_slice(name, prefix.length, name.length));
    }
    // FXC knows these in any letter case.
    if (str_equal_nocase(name, STR("dword"))) return scalar_type(SCALAR_UINT);
    if (str_equal_nocase(name, STR("float"))) return scalar_type(SCALAR_FLOAT);
    if (str_equal_nocase(name, STR("vector"))) return vector_type(SCALAR_FLOAT, 4);
    return str_equal_nocase(name, STR("matrix")) ? matrix_type(SCALAR_FLOAT, 4, 4) : NULL;
}

Scalar scalar_concrete(Scalar scalar) {
    if (scalar == SCALAR_LITERAL_INT) return SCALAR_INT;
    return scalar == SCALAR_LITERAL_FLOAT ? SCALAR_FLOAT : scalar;
}

Variable *struct_member_named(const Type *type, Str name) {
    Variable *member = NULL;
    for (; type && !member; type = type->structure->base)
        member = map_get(&type->structure->own_members, name);
    return member;
}

static const char *array_name(Arena *arena, const Type *type) {
    Text text = {.arena = arena};
    text_append(&text, str_from(type_name(arena, type_innermost(type))));
    for (; type->kind == TYPE_ARRAY; type = type->element) {
        if (type->length)
            text_printf(&text, "[%u]", type->length);
        else
            text_append(&text, STR("[]"));
    }
    return text_str(&text).data;
}

const char *type_name(Arena *arena, const Type *type) {
    switch (type->kind) {
    case TYPE_POISON: return "?";
    case TYPE_VOID: return "void";
    case TYPE_STRING: return "string";
    case TYPE_SCALAR: return scalar_names[type->scalar].data;
    case TYPE_VECTOR: return str_format(arena, "%s%u", scalar_names[type->scalar].data, type->columns).data;
    case TYPE_MATRIX:
        return str_format(arena, "%s%ux%u", scalar_names[type->scalar].data, type->rows, type->columns).data;
    case TYPE_ARRAY: return array_name(arena, type);
    case TYPE_STRUCT: return type->structure->name.length ? str_copy(arena, type->structure->name).data : "struct";
    case TYPE_OBJECT: break;
    }
    if (!type->element) return type->object->name;
    return str_format(arena, "%s<%s>", type->object->name, type_name(arena, type->element)).data;
}

static bool objects_alike(const ObjectInfo *a, const ObjectInfo *b) {
    return a->kind == b->kind && a->axes == b->axes && a->is_cube == b->is_cube && a->is_array == b->is_array &&
           a->is_writable == b->is_writable;
}

bool types_equal(const Type *a, const Type *b) {
    if (a == b) return true;
    if (a->kind != b->kind) return false;
    switch (a->kind) {
    case TYPE_ARRAY: return a->length == b->length && types_equal(a->element, b->element);
    case TYPE_STRUCT: return a->structure == b->structure;
    case TYPE_OBJECT:
        return objects_alike(a->object, b->object) && (!a->element || types_equal(a->element, b->element));
    default: return a->scalar == b->scalar && a->rows == b->rows && a->columns == b->columns;
    }
}

static bool is_line(const Type *type) {
    return type->rows == 1 || type->columns == 1;
}

static bool numeric_converts(const Type *from, const Type *to) {
    if (from->words == 1 || to->words == 1) return true;
    if (from->kind == to->kind) return from->rows >= to->rows && from->columns >= to->columns;
    return from->words == to->words || (is_line(from) && is_line(to) && from->words > to->words);
}

static bool object_converts(const Type *from, const Type *to) {
    const ObjectInfo *a = from->object, *b = to->object;
    if (a->kind == OBJECT_SAMPLER && b->kind == OBJECT_SAMPLER && (!a->axes || !b->axes)) return true;
    if (!objects_alike(a, b)) return false;
    if (!from->element || types_equal(from->element, to->element)) return true;
    return type_is_numeric(from->element) && type_is_numeric(to->element) &&
           from->element->words == to->element->words &&
           scalar_class(from->element->scalar) == scalar_class(to->element->scalar);
}

// Whether the words of `to` and as many of `from` agree: in being handles, and if `strictly`, in their class too.
static bool words_agree(const Type *from, const Type *to, bool strictly) {
    for (uint32_t i = 0; i < to->words; i++) {
        Scalar a = type_scalar_at(from, i), b = type_scalar_at(to, i);
        if ((a == SCALAR_HANDLE) != (b == SCALAR_HANDLE)) return false;
        if (strictly && scalar_class(a) != scalar_class(b)) return false;
    }
    return true;
}

static bool is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

static bool derives_from(const Type *type, const Type *base) {
    for (; type && type->kind == TYPE_STRUCT; type = type->structure->base)
        if (types_equal(type, base)) return true;
    return false;
}

bool type_converts_implicitly(const Type *from, const Type *to) {
    if (type_is_numeric(from) && type_is_numeric(to)) return numeric_converts(from, to);
    if (from->kind == TYPE_POISON || to->kind == TYPE_POISON || types_equal(from, to)) return true;
    if (from->kind == TYPE_OBJECT && to->kind == TYPE_OBJECT) return object_converts(from, to);
    if (!is_aggregate(from) || !is_aggregate(to) || type_is_incomplete(to)) return false;
    if (derives_from(from, to)) return true;
    return from->words == to->words && words_agree(from, to, true);
}

bool type_converts_explicitly(const Type *from, const Type *to) {
    if (to->kind == TYPE_VOID || type_converts_implicitly(from, to)) return true;
    if (type_is_incomplete(to)) return false;
    if (type_is_numeric(from) && from->words == 1) return is_aggregate(to);
    if (!is_aggregate(from) && !is_aggregate(to)) return false;
    if (from->kind < TYPE_SCALAR || to->kind < TYPE_SCALAR || from->words < to->words) return false;
    if (from->kind == TYPE_MATRIX && !is_line(from) && from->words != to->words) return false;
    return words_agree(from, to, false);
}

// What FXC holds against an overload, from the least to the worst. Each outweighs any number of the lesser ones.
typedef enum Flaw {
    FLAW_TIE_BREAK,
    FLAW_TRUNCATED_COMPONENT,
    FLAW_OTHER_SHAPE,
    FLAW_REPEATED,
    FLAW_OTHER_SCALAR,
    FLAW_LESS_PRECISE,
    FLAW_OTHER_CLASS,
    FLAW_TRUNCATED,
} Flaw;

static uint64_t cost_of(Flaw flaw) {
    return 1ull << (8 * flaw);
}

static bool is_less_precise(Scalar from, Scalar to) {
    return scalar_is_float(from) ? to < from : from >= SCALAR_INT && to != SCALAR_INT && to != SCALAR_UINT;
}

static uint64_t scalar_cost(Scalar from, Scalar to) {
    if (scalar_concrete(from) == to) return 0;
    bool crosses = scalar_is_float(from) != scalar_is_float(to) || from == SCALAR_BOOL || to == SCALAR_BOOL;
    if (crosses) {
        bool loses = scalar_is_float(from) || to == SCALAR_BOOL;
        return cost_of(FLAW_OTHER_CLASS) * (1 + loses) + (to != SCALAR_FLOAT && to != SCALAR_INT) +
               (to == SCALAR_FIXED);
    }
    if (scalar_is_literal(from)) return 1 + (to == SCALAR_FIXED);
    if (from == SCALAR_FIXED && to == SCALAR_HALF) return 1;
    return cost_of(is_less_precise(from, to) ? FLAW_LESS_PRECISE : FLAW_OTHER_SCALAR) + (MAX(from, to) - MIN(from, to));
}

uint64_t type_conversion_cost(const Type *from, const Type *to) {
    if (!type_is_numeric(from) || !type_is_numeric(to)) return types_equal(from, to) ? 0 : cost_of(FLAW_OTHER_SCALAR);
    uint64_t cost = scalar_cost(from->scalar, to->scalar);
    if (to->words < from->words)
        return cost + cost_of(FLAW_TRUNCATED) + cost_of(FLAW_TRUNCATED_COMPONENT) * (from->words - to->words);
    if (to->words > from->words) return cost + cost_of(FLAW_REPEATED);
    return cost + (from->kind != to->kind ? cost_of(FLAW_OTHER_SHAPE) : 0);
}

const Type *type_common_shape(const Type *a, const Type *b) {
    if (a->words == 1 && (b->words > 1 || a->kind == TYPE_SCALAR)) return b;
    if (b->words == 1) return a;
    if (a->kind == TYPE_MATRIX && b->kind == TYPE_MATRIX) {
        if (numeric_converts(b, a)) return a;
        return numeric_converts(a, b) ? b : NULL;
    }
    if (a->words != b->words && !(is_line(a) && is_line(b))) return NULL;
    return a->words <= b->words ? a : b;
}
