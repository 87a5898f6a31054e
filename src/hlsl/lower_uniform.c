// A uniform of the source becomes one of the IR's for each of its members that is read, and a texture, sampler or
// buffer becomes a handle.
#include "base/limits.h"
#include "hlsl/glsl_lower.h"

struct UniformPart {
    Str name;
    const Type *type; // without its arrays
    uint32_t elements;
    const IrOrigin *origin;
    uint32_t number;       // from 1, once it has been read: of the IR's uniform, or of the first resource
    UniformPart **members; // by the offset of each
};

static UniformPart *new_uniform_part(Lowering *l, Str name, const Type *type, uint32_t elements, Span span) {
    UniformPart *part = NEW(l->scratch, UniformPart);
    for (; type->kind == TYPE_ARRAY; type = type->element)
        elements *= type->length;
    const IrOrigin *origin = lower_new_origin(l, span, name);
    *part = (UniformPart){.name = origin->name, .type = type, .elements = elements, .origin = origin};
    return part;
}

UniformPart *uniform_of(Lowering *l, const Variable *variable) {
    return new_uniform_part(l, variable->name, variable->type, 1, variable->span);
}

UniformPart *uniform_member(Lowering *l, UniformPart *outer, const Variable *member) {
    if (!member->type->words) return outer;
    if (!outer->members) {
        l->work += outer->type->words;
        outer->members = NEW_ARRAY(l->scratch, UniformPart *, outer->type->words);
    }
    UniformPart **part = &outer->members[member->offset];
    if (!*part) {
        // A member of a base that a later one hides still needs a name of its own.
        bool is_hidden = struct_member_named(outer->type, member->name) != member;
        Str name = str_format(l->scratch, "%.*s.%.*s", STR_ARG(outer->name), STR_ARG(member->name));
        if (is_hidden) name = str_format(l->scratch, "%s.hidden%u", name.data, member->offset);
        *part = new_uniform_part(l, name, member->type, outer->elements, outer->origin->span);
    }
    return *part;
}

// Each element of an array is a resource of its own.
static void add_resources(Lowering *l, UniformPart *part) {
    part->number = l->resources.count + 1;
    for (uint32_t i = 0; i < part->elements; i++) {
        Str name = part->elements > 1 ? str_format(l->arena, "%s[%u]", part->name.data, i) : part->name;
        l->work += (sizeof(Resource) + name.length) / sizeof(Word);
        PUSH(l->scratch, l->resources, (Resource){name, part->type, part->origin});
    }
}

static IrValue load_handle(Lowering *l, const Place *place) {
    if (!place->uniform->number) add_resources(l, place->uniform);
    return add_offset(l, place->element, integer(l, place->uniform->number));
}

static uint32_t add_uniform(Lowering *l, IrUniform uniform) {
    uint32_t number = ir_add_uniform(l->builder, uniform);
    if (l->program->uniform_words > LIMIT_UNIFORM_WORDS) {
        lower_report(l, DIAG_LIMIT, uniform.origin->span,
                     "with '%s', the uniforms of this stage hold more than the limit of %d numbers", uniform.name.data,
                     LIMIT_UNIFORM_WORDS);
        l->is_exhausted = true;
    }
    return number;
}

// It is two uniforms, one for each half. The number of the second is that of the first, counted from 1.
static IrValue load_double(Lowering *l, const Place *place, uint32_t component) {
    UniformPart *part = place->uniform;
    const Type *type = part->type;
    for (int i = part->number ? 2 : 0; i < 2; i++) {
        Str name = str_format(l->arena, "%s.%s", part->name.data, i ? "high" : "low");
        part->number = add_uniform(
            l, (IrUniform){name, IR_SCALAR_UINT, type->rows, type->columns, part->elements, .origin = part->origin});
    }
    IrValue index = place_word_index(l, place, component);
    index = add_offset(l, scale_offset(l, place->element, type->words), index);
    IrValue low = ir_uniform(l->builder, part->number - 1, index);
    return double_of_halves(l, (Halves){low, ir_uniform(l->builder, part->number, index)});
}

IrValue uniform_load(Lowering *l, const Place *place, uint32_t component) {
    UniformPart *part = place->uniform;
    const Type *type = part->type;
    if (type->kind == TYPE_OBJECT) return load_handle(l, place);
    if (type->has_doubles) return load_double(l, place, component);
    bool is_transposed = type->kind == TYPE_MATRIX && lowers_glsl(l);
    if (!part->number)
        part->number = 1 + add_uniform(l, (IrUniform){.name = part->name,
                                                      .scalar = scalar_class(type->scalar),
                                                      .rows = is_transposed ? type->columns : type->rows,
                                                      .columns = is_transposed ? type->rows : type->columns,
                                                      .elements = part->elements,
                                                      .origin = part->origin});
    IrValue index = place_word_index(l, place, component);
    if (is_transposed) index = glsl_uniform_word(l, type, index);
    index = add_offset(l, scale_offset(l, place->element, type->words), index);
    IrValue word = ir_uniform(l->builder, part->number - 1, index);
    return type->scalar == SCALAR_BOOL ? word_convert(l, word, SCALAR_INT, SCALAR_BOOL) : word;
}
