// Control flow, and the inlining of calls.
#include "hlsl/glsl_lower.h"
#include "hlsl/lower.h"

static void lower_statement(Lowering *l, const Stmt *stmt);

void lower_begin_if(Lowering *l, IrValue condition) {
    ir_if(l->builder, condition);
    l->region_depth++;
}

void lower_end_if(Lowering *l) {
    ir_end_if(l->builder);
    l->region_depth--;
    l->has_jumped = false;
}

static IrLabel begin_block(Lowering *l) {
    l->region_depth++;
    return ir_begin_block(l->builder);
}

static void end_region(Lowering *l) {
    ir_end(l->builder);
    l->region_depth--;
    l->has_jumped = false;
}

static void jump(Lowering *l, IrLabel label) {
    ir_leave(l->builder, label);
    l->has_jumped = true;
}

static void jump_unless(Lowering *l, IrValue condition, IrLabel label) {
    Word constant;
    if (ir_is_constant(l->builder, condition, &constant) && constant.u) return;
    lower_begin_if(l, op1(l, IR_NOT, condition));
    jump(l, label);
    lower_end_if(l);
}

// Lowers the statements of a list, up to `end` or a jump.
static void lower_statements(Lowering *l, const Stmt *stmt, const Stmt *end) {
    for (; stmt != end && !l->has_jumped && !l->is_exhausted; stmt = stmt->next)
        lower_statement(l, stmt);
}

void lower_initializer(Lowering *l, const Variable *variable) {
    if (!variable->initializer) return;
    Place place = place_of_storage(storage_of(l, variable));
    bool was_precise = l->is_precise;
    l->is_precise |= (variable->modifiers & MODIFIER_PRECISE) != 0;
    Value value = lower_copy(l, variable->initializer);
    l->is_precise = was_precise;
    lower_at(l, variable->span);
    place_store(l, &place, value);
    if (variable->kind == VARIABLE_LOCAL || !(variable->modifiers & MODIFIER_CONST))
        mark_value(l, variable->span, variable->name, value);
}

static void start_late_static(Lowering *l, const Variable *variable) {
    IrValue flag = variable->starts_late ? storage_started_flag(l, variable) : 0;
    if (!flag) return;
    lower_begin_if(l, op1(l, IR_NOT, ir_load(l->builder, IR_BOOL, flag, integer(l, 0))));
    ir_store(l->builder, flag, integer(l, 0), ir_bool(l->builder, true));
    lower_initializer(l, variable);
    lower_end_if(l);
}

static void lower_declaration(Lowering *l, const Variable *variable) {
    if (variable->kind != VARIABLE_LOCAL) {
        start_late_static(l, variable);
        return;
    }
    if (!variable->is_hoisted) storage_declare(l, variable);
    lower_initializer(l, variable);
}

static IrValue lower_decider(Lowering *l, const Stmt *stmt, Str name) {
    Value value = lower_value(l, stmt->value);
    mark_value(l, stmt->value->span, name, value);
    return value.words[0];
}

static void lower_if(Lowering *l, const Stmt *stmt) {
    IrValue condition = lower_decider(l, stmt, STR("condition"));
    Word constant;
    if (ir_is_constant(l->builder, condition, &constant)) {
        lower_statement(l, constant.u ? stmt->body : stmt->otherwise);
        return;
    }
    lower_at(l, stmt->span);
    lower_begin_if(l, condition);
    lower_statement(l, stmt->body);
    bool both_jump = l->has_jumped && stmt->otherwise;
    if (stmt->otherwise) {
        ir_else(l->builder);
        l->has_jumped = false;
        lower_statement(l, stmt->otherwise);
    }
    both_jump &= l->has_jumped;
    lower_end_if(l);
    l->has_jumped = both_jump;
}

// FXC stops a loop after the turns that `[unroll(n)]` allows.
static void count_turn(Lowering *l, IrValue counter, uint32_t most_turns) {
    IrValue turns = ir_load(l->builder, IR_I32, counter, integer(l, 0));
    jump_unless(l, op2(l, IR_SLT, turns, integer(l, most_turns)), l->frame.on_break);
    ir_store(l->builder, counter, integer(l, 0), op2(l, IR_IADD, turns, integer(l, 1)));
}

// Most loops count up to a constant, and their programs need not be optimised to know that FXC can unroll them.
static bool compares_with_constant(Lowering *l, IrValue condition) {
    const IrInst *inst = ir_inst(l->program, condition);
    return inst->arg_count == 2 && (ir_is_constant(l->builder, ir_arg(l->program, inst, 0), NULL) ||
                                    ir_is_constant(l->builder, ir_arg(l->program, inst, 1), NULL));
}

static void note_open_loop(Lowering *l, const IrOrigin *origin) {
    if (is_librarys(origin->span)) return;
    const char *key = arena_copy(l->scratch, (const void *)&origin, 1, sizeof origin);
    map_set(l->scratch, &l->open_loops, (Str){key, sizeof origin}, l);
}

static void lower_loop(Lowering *l, const Stmt *loop) {
    lower_statement(l, loop->start);
    lower_at(l, loop->span);
    IrValue counter = loop->most_turns ? ir_variable(l->builder, 1) : 0;
    const IrOrigin *origin = l->origin;
    size_t neighbour_uses = l->neighbour_uses;
    Frame outer = l->frame;
    mark_loop(l, loop);
    l->frame.on_break = ir_begin_loop(l->builder, loop->hint);
    l->region_depth++;
    l->loop_depth++;
    if (counter) count_turn(l, counter, loop->most_turns);
    IrValue condition = loop->value && !loop->tests_last ? lower_value(l, loop->value).words[0] : 0;
    bool is_counted = counter || (condition && loop->step && compares_with_constant(l, condition));
    if (condition) jump_unless(l, condition, l->frame.on_break);
    mark_turn(l, loop);
    if (loop->has_continue) l->frame.on_continue = begin_block(l);
    lower_statement(l, loop->body);
    if (loop->has_continue) end_region(l);
    if (loop->step && !l->has_jumped) lower_copy(l, loop->step);
    if (loop->tests_last && !l->has_jumped) jump_unless(l, lower_value(l, loop->value).words[0], l->frame.on_break);
    bool may_need_unrolling =
        loop->hint == IR_LOOP_UNROLL || (loop->hint == IR_LOOP_PLAIN && l->neighbour_uses > neighbour_uses);
    if (may_need_unrolling && !is_counted) note_open_loop(l, origin);
    l->loop_depth--;
    l->mark_depth -= 2;
    end_region(l);
    l->frame = outer;
}

static IrValue case_matches(Lowering *l, const Stmt *label, IrValue selector) {
    return op2(l, IR_IEQ, selector, lower_value(l, label->value).words[0]);
}

static const Stmt *last_statement(Lowering *l, const Stmt *stmt, const Stmt *end) {
    if (stmt == end) return NULL;
    for (; stmt->next != end; stmt = stmt->next)
        l->work++;
    return stmt->kind == STMT_BLOCK ? last_statement(l, stmt->body, NULL) : stmt;
}

// Each run of labels guards the statements after it. Only in GLSL can one fall through.
static void lower_switch(Lowering *l, const Stmt *stmt) {
    IrValue selector = lower_decider(l, stmt, STR("switch")), any_matches = ir_bool(l->builder, false);
    for (size_t i = 0; i < stmt->hoisted.count && lower_descend(l); i++, l->depth--)
        storage_declare(l, stmt->hoisted.items[i]);
    lower_at(l, stmt->span);
    for (const Stmt *item = stmt->body; item; item = item->next, l->work++)
        if (item->kind == STMT_CASE && item->value)
            any_matches = op2(l, IR_OR, any_matches, case_matches(l, item, selector));
    Frame outer = l->frame;
    l->frame.on_break = begin_block(l);
    IrValue is_taken = ir_bool(l->builder, false);
    for (const Stmt *item = stmt->body; item;) {
        for (; item && item->kind == STMT_CASE; item = item->next)
            is_taken =
                op2(l, IR_OR, is_taken, item->value ? case_matches(l, item, selector) : op1(l, IR_NOT, any_matches));
        const Stmt *first = item;
        while (item && item->kind != STMT_CASE)
            item = item->next;
        Word constant;
        if (ir_is_constant(l->builder, is_taken, &constant) && !constant.u) continue;
        const Stmt *last = l->frame.idle_break = last_statement(l, first, item);
        lower_begin_if(l, is_taken);
        lower_statements(l, first, item);
        lower_end_if(l);
        if (!lowers_glsl(l) || (last && last->kind == STMT_BREAK)) is_taken = ir_bool(l->builder, false);
    }
    end_region(l);
    l->frame = outer;
}

static Value lower_result(Lowering *l, const Stmt *stmt) {
    Value value = lower_copy(l, stmt->value);
    mark_value(l, stmt->span, STR("return"), value);
    return value;
}

static void lower_return(Lowering *l, const Stmt *stmt) {
    if (stmt->value) {
        Value value = lower_result(l, stmt);
        Place result = place_of_storage(l->frame.result);
        lower_at(l, stmt->span);
        place_store(l, &result, value);
    }
    jump(l, l->frame.on_return);
}

static void lower_discard(Lowering *l, const Stmt *stmt) {
    lower_at(l, stmt->span);
    lower_needs_neighbours(l, "discard");
    ir_discard(l->builder, ir_bool(l->builder, true));
}

static void lower_statement(Lowering *l, const Stmt *stmt) {
    if (!stmt || !lower_descend(l)) return;
    switch (stmt->kind) {
    case STMT_BLOCK: lower_statements(l, stmt->body, NULL); break;
    case STMT_EXPRESSION: lower_copy(l, stmt->value); break;
    case STMT_DECLARATION: lower_declaration(l, stmt->variable); break;
    case STMT_IF: lower_if(l, stmt); break;
    case STMT_LOOP: lower_loop(l, stmt); break;
    case STMT_SWITCH: lower_switch(l, stmt); break;
    case STMT_RETURN: lower_return(l, stmt); break;
    case STMT_BREAK:
        if (stmt != l->frame.idle_break) jump(l, l->frame.on_break);
        break;
    case STMT_CONTINUE: jump(l, l->frame.on_continue); break;
    case STMT_DISCARD: lower_discard(l, stmt); break;
    case STMT_CASE: break;
    }
    l->depth--;
}

Value lower_body(Lowering *l, const Function *function) {
    const Stmt *first = function->body->body, *last = first;
    for (; last && last->kind != STMT_RETURN; last = last->next)
        l->work++;
    // Most functions return only at their end, and need no jump.
    if (function->return_count == (last != NULL)) {
        lower_statements(l, first, last);
        return last && last->value ? lower_result(l, last) : value_new(l, function->result);
    }
    Frame outer = l->frame;
    l->frame.result = storage_create(l, function->result, function->span, function->name);
    Place result = place_of_storage(l->frame.result);
    l->frame.on_return = begin_block(l);
    lower_statements(l, first, NULL);
    if (function->result->kind != TYPE_VOID && !l->has_jumped && !function->body->seems_to_jump && !lowers_glsl(l))
        lower_report(l, DIAG_MISSING_RETURN, function->span, "'%.*s' can reach its end without returning a value",
                     STR_ARG(function->name));
    end_region(l);
    l->frame = outer;
    return place_load(l, &result);
}

typedef struct Argument {
    const Variable *parameter;
    Value value;
    Place target;
    bool is_output;
} Argument;

static bool names_a_place(const Expr *expr) {
    while (expr->kind == EXPR_MEMBER || expr->kind == EXPR_INDEX)
        expr = expr->operands[0];
    if (expr->kind == EXPR_ELEMENT) return expr->operands[0]->type->object->is_writable;
    return expr->kind == EXPR_VARIABLE && expr->variable->is_written;
}

static void lower_argument(Lowering *l, const Expr *expr, const Function *function, Argument *argument) {
    const Variable *parameter = argument->parameter;
    bool is_self = function->self && parameter == function->self;
    argument->is_output = is_self ? parameter->is_written && names_a_place(expr) : parameter->modifiers & MODIFIER_OUT;
    if (!argument->is_output) {
        argument->value = lower_copy(l, expr);
        return;
    }
    argument->target = lower_place(l, expr, true);
    if (is_self) argument->target.type = parameter->type;
    if (is_self || (parameter->modifiers & MODIFIER_IN))
        argument->value = value_convert(l, place_load(l, &argument->target), is_self ? parameter->type : expr->type);
}

// Arguments are copied in, and outputs copied back after the body, from left to right.
Value lower_call(Lowering *l, const Expr *call) {
    const Function *function = call->function;
    Argument *arguments = NEW_ARRAY(l->scratch, Argument, call->operand_count);
    l->work += call->operand_count * sizeof(Argument) / sizeof(IrValue);
    for (uint32_t i = 0, skipped = function->self != NULL; i < call->operand_count; i++) {
        arguments[i].parameter = i < skipped ? function->self : function->parameters.items[i - skipped];
        lower_argument(l, call->operands[i], function, &arguments[i]);
        // Each parameter gets storage, however little its argument cost.
        l->work += arguments[i].parameter->type->words;
        if (l->is_exhausted) return value_new(l, call->type);
    }
    lower_at(l, call->span);
    mark_call(l, call);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        Place parameter = place_of_storage(storage_declare(l, arguments[i].parameter));
        if (arguments[i].value.words) place_store(l, &parameter, arguments[i].value);
        mark_value(l, arguments[i].parameter->span, arguments[i].parameter->name, arguments[i].value);
    }
    Span call_site = l->call_site;
    Value result = lower_body(l, function);
    l->call_site = call_site;
    l->mark_depth--;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        if (!arguments[i].is_output) continue;
        Place parameter = place_of_storage(storage_of(l, arguments[i].parameter));
        lower_at(l, call->span);
        Value output = place_load(l, &parameter);
        place_store(l, &arguments[i].target,
                    arguments[i].parameter == function->self ? output
                                                             : value_convert(l, output, call->operands[i]->type));
        mark_assignment(l, call->operands[i]->span, call->operands[i], output);
    }
    return result;
}
