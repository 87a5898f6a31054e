// The parts of variables, uniforms and buffers that expressions name, and reading and writing those.
#include "hlsl/glsl_dialect.h"
#include "hlsl/glsl_lower.h"
#include "hlsl/lower.h"

// In a buffer a matrix lies column after column, unless it is declared otherwise.
static void settle_in_buffer(Place *place) {
    const Type *type = place->type;
    if (place->kind != PLACE_BUFFER || type->kind != TYPE_MATRIX || type->is_row_major) return;
    place->has_picks = true;
    for (uint32_t i = 0; i < type->words; i++)
        place->picks[i] = i % type->columns * type->rows + i / type->columns;
}

Place place_in_buffer(uint32_t buffer, const Type *type, IrValue first_word) {
    Place place = {.kind = PLACE_BUFFER, .type = type, .resource = buffer, .dynamic_offset = first_word};
    settle_in_buffer(&place);
    return place;
}

Place place_of_storage(Storage *storage) {
    if (storage->buffer) return place_in_buffer(storage->buffer - 1, storage->type, 0);
    return (Place){.kind = storage->uniform ? PLACE_UNIFORM : PLACE_VARIABLE,
                   .type = storage->type,
                   .storage = storage,
                   .uniform = storage->uniform};
}

Place place_of_value(Lowering *l, Value value) {
    Storage *storage = NEW(l->scratch, Storage);
    *storage = (Storage){.known = value.words, .type = value.type};
    return place_of_storage(storage);
}

static uint32_t component_offset(const Place *place, uint32_t component) {
    return place->has_picks ? place->picks[component] : component;
}

IrValue add_offset(Lowering *l, IrValue a, IrValue b) {
    return a && b ? op2(l, IR_IADD, a, b) : a ? a : b;
}

IrValue scale_offset(Lowering *l, IrValue offset, uint32_t factor) {
    return offset && factor != 1 ? op2(l, IR_IMUL, offset, integer(l, factor)) : offset;
}

static void select_member(Lowering *l, Place *place, const Variable *member) {
    place->type = member->type;
    if (place->kind == PLACE_UNIFORM)
        place->uniform = uniform_member(l, place->uniform, member);
    else
        place->offset += member->offset;
    settle_in_buffer(place);
}

static void select_components(Place *place, const Type *type, const uint8_t *components) {
    uint8_t picks[COUNT_OF(place->picks)] = {0};
    for (uint32_t i = 0; i < type->words; i++)
        picks[i] = component_offset(place, components[i]);
    memcpy(place->picks, picks, sizeof picks);
    place->has_picks = true;
    place->type = type;
}

static void select_element(Lowering *l, Place *place, const Type *element, IrValue index) {
    const Type *whole = place->type;
    uint32_t length = whole->kind == TYPE_ARRAY ? whole->length : whole->words / element->words;
    Word constant;
    bool is_constant = ir_is_constant(l->builder, index, &constant) && constant.u < length;
    if (!is_constant && place->kind == PLACE_VARIABLE) storage_spill(l, place->storage);
    place->type = element;
    if (whole->kind == TYPE_ARRAY && place->kind == PLACE_UNIFORM) {
        place->element = add_offset(l, scale_offset(l, place->element, length), index);
    } else if (is_constant && place->has_picks) {
        memmove(place->picks, place->picks + constant.u * element->words, element->words);
    } else if (is_constant) {
        place->offset += constant.u * element->words;
    } else if (place->has_picks) {
        IrValue shift = integer(l, 0);
        for (uint32_t i = 1; i < length; i++)
            shift = op3(l, IR_SELECT, op2(l, IR_IEQ, index, integer(l, i)),
                        integer(l, place->picks[i * element->words] - place->picks[0]), shift);
        place->dynamic_offset = add_offset(l, place->dynamic_offset, shift);
    } else {
        place->dynamic_offset = add_offset(l, place->dynamic_offset, scale_offset(l, index, element->words));
    }
    settle_in_buffer(place);
}

// Whether it is plainly a uniform or an input, which no unrolling can make constant.
static bool is_given_at_run_time(const Lowering *l, IrValue word) {
    const IrInst *inst = ir_inst(l->program, word);
    while (inst->op == IR_F_TO_S || inst->op == IR_F_TO_U || inst->op == IR_FLOOR || inst->op == IR_ROUND)
        inst = ir_inst(l->program, ir_arg(l->program, inst, 0));
    return inst->op == IR_UNIFORM || inst->op == IR_INPUT;
}

static void refuse_run_time_index(Lowering *l, const Place *place, const Expr *index, bool for_writing) {
    if (for_writing && place->kind == PLACE_VARIABLE && place->storage->type->kind == TYPE_VECTOR)
        lower_report(
            l, DIAG_BAD_INDEX, index->span,
            "a component of a vector can be written only by an index that is known when compiling; use an array");
    else if (place->type->kind == TYPE_ARRAY && place->type->element->kind == TYPE_OBJECT)
        lower_report(l, DIAG_BAD_INDEX, index->span,
                     "an array of '%s' takes only an index that is known when compiling",
                     place->type->element->object->name);
}

static void select_index(Lowering *l, Place *place, const Expr *expr, IrValue position, bool for_writing) {
    const Expr *index = expr->operands[1];
    Word known;
    const Type *whole = place->type;
    uint32_t length = whole->kind == TYPE_ARRAY ? whole->length : whole->words / expr->type->words;
    // For an array, FXC objects only in code that can run.
    if (ir_is_constant(l->builder, position, &known) && known.u >= length && lower_is_written_constant(l, index))
        lower_report(l, DIAG_BAD_INDEX, index->span, OUTSIDE_INDEX_MESSAGE, (double)known.i,
                     (lowers_glsl(l) ? glsl_type_name : type_name)(l->scratch, whole), length - 1);
    if (!lowers_glsl(l) && is_given_at_run_time(l, position)) refuse_run_time_index(l, place, index, for_writing);
    select_element(l, place, whole->kind == TYPE_ARRAY ? expr->type : type_with_scalar(expr->type, whole->scalar),
                   position);
}

static void narrow(Place *place, const Type *type) {
    uint8_t components[COUNT_OF(place->picks)] = {0};
    bool are_matrices = type->kind == TYPE_MATRIX && place->type->kind == TYPE_MATRIX;
    if (!type_is_numeric(type)) {
        place->type = type;
        return;
    }
    for (uint32_t i = 0; i < type->words; i++)
        components[i] = are_matrices ? i / type->columns * place->type->columns + i % type->columns : i;
    select_components(place, type_with_scalar(type, place->type->scalar), components);
}

static void find_place(Lowering *l, const Expr *expr, bool for_writing, Place *place) {
    bool is_part = expr->kind == EXPR_MEMBER || expr->kind == EXPR_SWIZZLE || expr->kind == EXPR_INDEX ||
                   (expr->kind == EXPR_CONVERT && for_writing);
    if (expr->type->kind == TYPE_POISON || !lower_descend(l)) {
        l->has_failed = true;
        *place = place_of_value(l, value_new(l, expr->type));
        return;
    }
    // FXC evaluates an index before what it indexes.
    IrValue position = expr->kind == EXPR_INDEX ? lower_value(l, expr->operands[1]).words[0] : 0;
    if (is_part) find_place(l, expr->operands[0], for_writing, place);
    if (expr->kind == EXPR_VARIABLE)
        *place = place_of_storage(storage_of_mention(l, expr->variable));
    else if (expr->kind == EXPR_ELEMENT)
        *place = lower_element(l, expr);
    else if (!is_part)
        *place = place_of_value(l, lower_copy(l, expr));
    else if (expr->kind == EXPR_MEMBER)
        select_member(l, place, expr->variable);
    else if (expr->kind == EXPR_SWIZZLE)
        select_components(place, type_with_scalar(expr->type, place->type->scalar), expr->picks);
    else if (expr->kind == EXPR_INDEX)
        select_index(l, place, expr, position, for_writing);
    else
        narrow(place, expr->type);
    l->depth--;
}

Place lower_place(Lowering *l, const Expr *expr, bool for_writing) {
    Place place;
    find_place(l, expr, for_writing, &place);
    return place;
}

IrValue place_word_index(Lowering *l, const Place *place, uint32_t component) {
    return add_offset(l, place->dynamic_offset, integer(l, place->offset + component_offset(place, component)));
}

// A later turn of a loop may have changed what was known on the way in.
static IrValue known_word(const Lowering *l, const Place *place, uint32_t component) {
    const Storage *storage = place->storage;
    if (!storage->known || place->dynamic_offset || (storage->is_rewritten && l->loop_depth > storage->loop_depth))
        return UNKNOWN_WORD;
    return storage->known[place->offset + component_offset(place, component)];
}

// A buffer that holds doubles holds nothing else, so they are counted as its words would be.
static IrValue index_in_buffer(Lowering *l, const Place *place, uint32_t component, bool is_high_half) {
    IrValue index = scale_offset(l, place_word_index(l, place, component), 1 + place->type->has_doubles);
    return is_high_half ? add_offset(l, index, integer(l, 1)) : index;
}

static IrValue load_bits(Lowering *l, const Place *place, uint32_t component, bool is_high_half) {
    IrValue index = index_in_buffer(l, place, component, is_high_half);
    return ir_emit(l->builder, IR_BUFFER_LOAD, IR_I32, place->resource, &index, 1);
}

static void store_bits(Lowering *l, const Place *place, uint32_t component, bool is_high_half, IrValue bits) {
    IrValue index = index_in_buffer(l, place, component, is_high_half);
    ir_emit(l->builder, IR_BUFFER_STORE, IR_VOID, place->resource, (IrValue[]){index, bits}, 2);
}

static IrValue load_from_buffer(Lowering *l, const Place *place, uint32_t component) {
    IrValue word = load_bits(l, place, component, false);
    Scalar scalar = place->type->scalar;
    if (scalar == SCALAR_DOUBLE) return double_of_halves(l, (Halves){word, load_bits(l, place, component, true)});
    return scalar_is_float(scalar) ? op1(l, IR_AS_FLOAT, word) : word_convert(l, word, SCALAR_INT, scalar);
}

static void store_to_buffer(Lowering *l, const Place *place, uint32_t component, IrValue word) {
    Scalar scalar = place->type->scalar;
    if (!word) word = word_zero(l, scalar);
    Halves halves =
        scalar == SCALAR_DOUBLE ? double_halves(l, word) : (Halves){word_reinterpret(l, word, scalar, IR_I32)};
    store_bits(l, place, component, false, halves.low);
    if (halves.high) store_bits(l, place, component, true, halves.high);
}

static IrValue load_word(Lowering *l, const Place *place, uint32_t component) {
    if (place->kind == PLACE_BUFFER) return load_from_buffer(l, place, component);
    if (place->kind == PLACE_UNIFORM) return uniform_load(l, place, component);
    IrValue known = known_word(l, place, component);
    if (known != UNKNOWN_WORD) return known;
    const Storage *storage = place->storage;
    IrValue index = place_word_index(l, place, component);
    if (!place->type->has_doubles) return ir_load(l->builder, word_type(place->type->scalar), storage->variable, index);
    IrValue low = ir_load(l->builder, IR_I32, storage->variable, index);
    return double_of_halves(l, (Halves){low, ir_load(l->builder, IR_I32, storage->high_halves, index)});
}

// A result takes the name of the first of the user's variables that it is stored in.
static void name_result(Lowering *l, const Storage *storage, IrValue word) {
    const IrOrigin *variable = ir_inst(l->program, storage->variable)->origin;
    IrInst *inst = &l->program->insts.items[word];
    if (inst->op == IR_EXTRACT) inst = &l->program->insts.items[ir_arg(l->program, inst, 0)];
    if ((!ir_is_pure(inst->op) && inst->op != IR_TEXTURE) || !inst->origin || inst->origin->name.length) return;
    if (!variable->span.source || variable->span.source->built_in || !type_is_numeric(storage->type)) return;
    inst->origin = arena_copy(l->arena, &(IrOrigin){inst->origin->span, variable->name}, 1, sizeof *variable);
}

static void store_word(Lowering *l, const Place *place, uint32_t component, IrValue word) {
    Storage *storage = place->storage;
    if (!storage->variable || (!word && !known_word(l, place, component))) return;
    if (!word) word = word_zero(l, place->type->scalar);
    name_result(l, storage, word);
    storage_write(l, storage, place->type->scalar, place_word_index(l, place, component), word);
    if (place->dynamic_offset) storage->known = NULL;
    if (!storage->known) return;
    IrValue *known = &storage->known[place->offset + component_offset(place, component)];
    *known = l->region_depth == storage->region_depth || *known == word ? word : UNKNOWN_WORD;
}

// Loads each word of the place into `words`, or stores it from there.
static void transfer(Lowering *l, const Place *place, IrValue *words, bool is_store) {
    const Type *type = place->type;
    if (!type->words) return;
    if (type->kind == TYPE_STRUCT) {
        for (size_t i = 0; i < type->structure->members.count && lower_descend(l); i++, l->depth--) {
            Place part = *place;
            select_member(l, &part, type->structure->members.items[i]);
            transfer(l, &part, words + type->structure->members.items[i]->offset, is_store);
        }
    } else if (type->kind == TYPE_ARRAY) {
        l->work += type->length;
        for (uint32_t i = 0; i < type->length; i++) {
            Place part = *place;
            select_element(l, &part, type->element, integer(l, i));
            transfer(l, &part, words + i * type->element->words, is_store);
        }
    } else {
        for (uint32_t i = 0; i < type->words; i++) {
            if (is_store && place->kind == PLACE_BUFFER)
                store_to_buffer(l, place, i, words[i]);
            else if (is_store)
                store_word(l, place, i, words[i]);
            else
                words[i] = load_word(l, place, i);
        }
    }
}

// An image is read and written by whole texels, so this gives the same part of a copy of the texel.
static Place in_copy_of_texel(Lowering *l, const Place *place) {
    Storage *copy = storage_create(l, place->texel_type, l->span, (Str){0});
    Place part = *place, whole = place_of_storage(copy);
    place_store(l, &whole, image_load(l, place));
    part.kind = PLACE_VARIABLE;
    part.storage = copy;
    return part;
}

Value place_load(Lowering *l, const Place *place) {
    if (place->kind == PLACE_IMAGE) {
        Place part = in_copy_of_texel(l, place);
        return place_load(l, &part);
    }
    Value value = value_new(l, place->type);
    transfer(l, place, value.words, false);
    return value;
}

void place_store(Lowering *l, const Place *place, Value value) {
    if (place->kind != PLACE_IMAGE) {
        transfer(l, place, value_convert(l, value, place->type).words, true);
        return;
    }
    Place part = in_copy_of_texel(l, place), whole = place_of_storage(part.storage);
    place_store(l, &part, value);
    image_store(l, place, place_load(l, &whole));
}

void lower_write(Lowering *l, const Expr *target, Value value) {
    Place place = lower_place(l, target, true);
    place_store(l, &place, value);
}
