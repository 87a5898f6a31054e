// Where each variable of the source lives while it is lowered: in IR variables, a uniform or groupshared memory.
#include "hlsl/lower.h"

static Str key_of(const Variable *variable) {
    return (Str){(const char *)&variable->id, sizeof variable->id};
}

static void create_variables(Lowering *l, Storage *storage) {
    if (storage->type->words) storage->variable = ir_variable(l->builder, storage->type->words);
    if (storage->type->has_doubles) storage->high_halves = ir_variable(l->builder, storage->type->words);
}

void storage_write(Lowering *l, const Storage *storage, Scalar scalar, IrValue index, IrValue word) {
    Halves halves = scalar == SCALAR_DOUBLE ? double_halves(l, word) : (Halves){word};
    ir_store(l->builder, storage->variable, index, halves.low);
    if (halves.high) ir_store(l->builder, storage->high_halves, index, halves.high);
}

Storage *storage_create(Lowering *l, const Type *type, Span span, Str name) {
    Storage *storage = NEW(l->scratch, Storage);
    *storage = (Storage){.known = value_new(l, type).words,
                         .type = type,
                         .region_depth = l->region_depth,
                         .loop_depth = l->loop_depth,
                         .is_rewritten = true};
    l->origin = lower_new_origin(l, span, name);
    ir_set_origin(l->builder, l->origin);
    create_variables(l, storage);
    return storage;
}

static Storage *shared_storage(Lowering *l, const Variable *variable) {
    if (l->program->stage != IR_STAGE_COMPUTE)
        lower_report(l, DIAG_WRONG_STAGE, variable->span, "'%.*s' is groupshared, so only a compute program can use it",
                     STR_ARG(variable->name));
    const IrOrigin *origin = lower_new_origin(l, variable->span, variable->name);
    uint32_t words = words_in_buffer(l, variable->type, variable->span);
    PUSH(l->arena, l->program->buffers, (IrBuffer){origin->name, IR_BUFFER_SHARED, words, origin});
    Storage *storage = NEW(l->scratch, Storage);
    *storage = (Storage){.type = variable->type, .buffer = l->program->buffers.count};
    return storage;
}

Storage *storage_declare(Lowering *l, const Variable *variable) {
    Storage *storage = variable->kind == VARIABLE_SHARED
                           ? shared_storage(l, variable)
                           : storage_create(l, variable->type, variable->span, variable->name);
    storage->is_rewritten = variable->is_written || variable->is_hoisted;
    map_set(l->scratch, &l->storages, key_of(variable), storage);
    return storage;
}

void storage_declare_uniform(Lowering *l, const Variable *variable) {
    Storage *storage = NEW(l->scratch, Storage);
    storage->type = variable->type;
    storage->uniform = uniform_of(l, variable);
    map_set(l->scratch, &l->storages, key_of(variable), storage);
    if (!variable->is_written) return;
    Place uniform = place_of_storage(storage), copy = place_of_storage(storage_declare(l, variable));
    place_store(l, &copy, place_load(l, &uniform));
}

Storage *storage_of(Lowering *l, const Variable *variable) {
    Storage *storage = map_get(&l->storages, key_of(variable));
    if (storage) return storage;
    // Only a constant that is being evaluated, or a program that is too large, meets a variable that has no storage.
    lower_report(l, DIAG_NOT_CONSTANT, l->span, "'%.*s' has no value here", STR_ARG(variable->name));
    return storage_declare(l, variable);
}

// The value of a single word is kept, since each of a list of constants is often the one before plus one.
Storage *storage_of_mention(Lowering *l, Variable *variable) {
    bool is_constant = (variable->modifiers & MODIFIER_CONST) && variable->initializer &&
                       (variable->kind == VARIABLE_LOCAL || variable->kind == VARIABLE_STATIC);
    if (!is_constant || map_get(&l->storages, key_of(variable))) return storage_of(l, variable);
    Storage *storage = storage_declare(l, variable);
    if (variable->constant.is_known) {
        Place place = place_of_storage(storage);
        Scalar scalar = variable->type->scalar;
        place_store(l, &place,
                    value_of_word(l, scalar, ir_constant(l->builder, word_type(scalar), variable->constant.word)));
        return storage;
    }
    lower_initializer(l, variable);
    IrValue word = variable->type->kind == TYPE_SCALAR && storage->known ? storage->known[0] : UNKNOWN_WORD;
    if (!l->has_failed && word != UNKNOWN_WORD)
        variable->constant.is_known = ir_is_constant(l->builder, word, &variable->constant.word);
    return storage;
}

IrValue storage_started_flag(Lowering *l, const Variable *variable) {
    const Storage *storage = map_get(&l->storages, key_of(variable));
    return storage ? storage->has_started : 0;
}

void storage_spill(Lowering *l, Storage *storage) {
    if (storage->variable || !storage->type->words) return;
    create_variables(l, storage);
    for (uint32_t i = 0; i < storage->type->words; i++)
        if (storage->known[i])
            storage_write(l, storage, type_scalar_at(storage->type, i), integer(l, i), storage->known[i]);
}
