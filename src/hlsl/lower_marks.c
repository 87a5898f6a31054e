// Leaves the marks of ir/marks.h, where the entry point asks for them. They change no result.
#include "hlsl/lower.h"
#include "ir/marks.h"

enum { MOST_MARKED_WORDS = 256 };

static IrMark *add_mark(Lowering *l, IrMark mark, Span span) {
    mark.depth = l->mark_depth;
    if (mark.name.length) mark.name = str_copy(l->arena, mark.name);
    IrMark *added = PUSH(l->arena, l->program->marks, mark);
    ir_set_origin(l->builder, lower_new_origin(l, span, (Str){0}));
    ir_emit(l->builder, IR_NOP, IR_VOID, l->program->marks.count, NULL, 0);
    ir_set_origin(l->builder, l->origin);
    return added;
}

static Str lasting_type_name(Lowering *l, const Type *type) {
    return str_copy(l->arena, str_from(type_name(l->scratch, type)));
}

static Str joined(Arena *arena, Str outer, Str inner) {
    return str_format(arena, "%.*s%s%.*s", STR_ARG(outer), outer.length ? "." : "", STR_ARG(inner));
}

static void add_fields(Lowering *l, IrMark *mark, Str name, Value value) {
    const Type *type = value.type, *innermost = type_innermost(type);
    if (!type->words) return;
    if (type_is_numeric(innermost)) {
        IrValue *words = arena_copy(l->arena, value.words, type->words, sizeof *words);
        for (uint32_t i = 0; i < type->words && type->has_doubles; i++)
            words[i] = word_convert(l, words[i], SCALAR_DOUBLE, SCALAR_FLOAT);
        PUSH(l->arena, mark->fields,
             (IrField){name, lasting_type_name(l, type), scalar_class(innermost->scalar), type->words, words});
    } else if (type->kind == TYPE_STRUCT) {
        for (size_t i = 0; i < type->structure->members.count; i++) {
            const Variable *member = type->structure->members.items[i];
            add_fields(l, mark, joined(l->arena, name, member->name),
                       (Value){member->type, value.words + member->offset});
        }
    } else if (innermost->kind == TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->length; i++)
            add_fields(l, mark, str_format(l->arena, "%.*s[%u]", STR_ARG(name), i),
                       (Value){type->element, value.words + i * type->element->words});
    }
}

void mark_value(Lowering *l, Span span, Str name, Value value) {
    if (!l->leaves_marks || l->has_failed || !value.words || value.type->words > MOST_MARKED_WORDS) return;
    IrMark mark = {IR_MARK_VALUE, .name = name};
    add_fields(l, &mark, (Str){0}, value);
    if (!mark.fields.count) return;
    mark.type = mark.fields.items[0].name.length ? lasting_type_name(l, value.type) : mark.fields.items[0].type;
    add_mark(l, mark, span);
}

void mark_expression(Lowering *l, const Expr *expr, Value value) {
    bool is_told_elsewhere = expr->kind == EXPR_LITERAL || expr->kind == EXPR_CONVERT || expr->kind == EXPR_ASSIGN ||
                             expr->kind == EXPR_POSTFIX || expr->kind == EXPR_COMMA;
    if (!is_told_elsewhere) mark_value(l, expr->span, (Str){0}, value);
}

void mark_product(Lowering *l, const Expr *expr, Value first, Value second) {
    size_t count = l->program->marks.count;
    mark_value(l, expr->span, (Str){0}, first);
    if (l->program->marks.count > count)
        LAST(l->program->marks).fields.items->factors =
            arena_copy(l->arena, second.words, second.type->words, sizeof(IrValue));
}

static Str picked_letters(Arena *arena, const Expr *swizzle) {
    const Type *whole = swizzle->operands[0]->type;
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < swizzle->type->words; i++) {
        unsigned pick = swizzle->picks[i];
        if (whole->kind == TYPE_MATRIX)
            text_printf(&text, "_m%u%u", pick / whole->columns, pick % whole->columns);
        else
            text_printf(&text, "%c", "xyzw"[pick]);
    }
    return text_str(&text);
}

// As it was written, unless a macro put it together.
static Str target_name(Arena *arena, const Expr *target) {
    if (target->kind == EXPR_VARIABLE) return target->variable->name;
    if (!target->operand_count) return STR("?");
    const Expr *whole = target->operands[0];
    if (target->span.source == whole->span.source && target->span.length > whole->span.length &&
        !is_librarys(target->span))
        return span_text(target->span);
    Str outer = target_name(arena, whole);
    if (target->kind == EXPR_MEMBER) return joined(arena, outer, target->variable->name);
    if (target->kind == EXPR_SWIZZLE) return joined(arena, outer, picked_letters(arena, target));
    return target->kind == EXPR_CONVERT ? outer : str_format(arena, "%.*s[]", STR_ARG(outer));
}

void mark_assignment(Lowering *l, Span span, const Expr *target, Value value) {
    if (l->leaves_marks) mark_value(l, span, target_name(l->scratch, target), value);
}

void mark_call(Lowering *l, const Expr *call) {
    if (l->leaves_marks) add_mark(l, (IrMark){IR_MARK_CALL, .name = call->function->name}, call->span);
    l->mark_depth++;
}

void mark_loop(Lowering *l, const Stmt *loop) {
    if (l->leaves_marks) add_mark(l, (IrMark){IR_MARK_LOOP}, loop->span);
    l->mark_depth += 2;
}

void mark_turn(Lowering *l, const Stmt *loop) {
    if (l->leaves_marks) add_mark(l, (IrMark){IR_MARK_TURN}, loop->span)->depth--;
}
