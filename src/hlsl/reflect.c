// Describes parts of the tree to those who need not know it.
#include "hlsl/reflect.h"

#include "hlsl/tree.h"

static HlslShape shape_of(Arena *arena, const Type *type) {
    const Type *element = type_innermost(type);
    HlslShape shape = {.text = str_from(type_name(arena, element))};
    for (; type != element; type = type->element)
        shape.elements = MAX(shape.elements, 1u) * type->length;
    if (element->kind == TYPE_VOID) shape.kind = HLSL_SHAPE_VOID;
    if (element->kind == TYPE_STRUCT) shape.kind = HLSL_SHAPE_STRUCT;
    if (type_is_numeric(element)) {
        shape.kind = HLSL_SHAPE_NUMERIC;
        shape.scalar = scalar_class(element->scalar);
        shape.rows = element->rows;
        shape.columns = element->columns;
    }
    return shape;
}

static HlslField field_of(Arena *arena, const Variable *variable) {
    return (HlslField){.name = variable->name,
                       .type = shape_of(arena, variable->type),
                       .semantic = variable->semantic ? variable->semantic->text : (Str){0},
                       .span = variable->span,
                       .is_in = variable->modifiers & MODIFIER_IN,
                       .is_out = variable->modifiers & MODIFIER_OUT,
                       .has_default = variable->initializer};
}

static HlslFields fields_of(Arena *arena, Variable *const *variables, size_t count) {
    HlslFields fields = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(arena, fields, field_of(arena, variables[i]));
    return fields;
}

static const Symbol *find_global(const HlslUnit *unit, Str name, SymbolKind kind) {
    return hlsl_global_symbol(unit, hlsl_symbols_named(unit, name), kind);
}

bool hlsl_struct_members(Arena *arena, const HlslUnit *unit, Str name, HlslFields *members, Span *span) {
    const Symbol *symbol = find_global(unit, name, SYMBOL_TYPE);
    if (!symbol || symbol->type->kind != TYPE_STRUCT) return false;
    const Structure *structure = symbol->type->structure;
    *members = fields_of(arena, structure->members.items, structure->members.count);
    if (span) *span = structure->span;
    return true;
}

HlslSignatures hlsl_overloads(Arena *arena, const HlslUnit *unit, Str name) {
    HlslSignatures signatures = {0};
    for (const Symbol *symbol = find_global(unit, name, SYMBOL_FUNCTION); symbol;
         symbol = hlsl_global_symbol(unit, symbol->older, SYMBOL_FUNCTION)) {
        const Function *function = symbol->function;
        PUSH(arena, signatures,
             (HlslSignature){shape_of(arena, function->result),
                             fields_of(arena, function->parameters.items, function->parameters.count), function->span});
    }
    for (size_t i = 0; i < signatures.count / 2; i++) {
        HlslSignature *early = &signatures.items[i], *late = &signatures.items[signatures.count - 1 - i], held = *early;
        *early = *late;
        *late = held;
    }
    return signatures;
}

bool hlsl_global(Arena *arena, const HlslUnit *unit, Str name, HlslField *global) {
    const Symbol *symbol = find_global(unit, name, SYMBOL_VARIABLE);
    if (symbol && global) *global = field_of(arena, symbol->variable);
    return symbol;
}

void hlsl_suggest_function(const HlslUnit *unit, Suggestion *suggestion) {
    for (size_t i = 0; i < unit->names.count; i++) {
        const Name *name = unit->names.entries[i].value;
        const Symbol *symbol = name ? hlsl_global_symbol(unit, name->symbols, SYMBOL_FUNCTION) : NULL;
        const Source *source = symbol ? symbol->function->span.source : NULL;
        if (source && !source->built_in) suggestion_offer(suggestion, name->text);
    }
}
