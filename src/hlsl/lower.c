// Lowering one entry point: find it, check all that it reaches, start the statics, and inline it.
#include "hlsl/lower.h"

#include "base/limits.h"
#include "hlsl/glsl_lower.h"
#include "hlsl/reflect.h"
#include "hlsl/refusals.h"

#include <stdlib.h>

enum { WORK_A_NODE = 4, NAME_BYTES_A_WORK = 16, MOST_WORK = WORK_A_NODE * LIMIT_IR_INSTRUCTIONS };

// The use of a library macro stands for its body.
static Span outside_library_macros(Span span) {
    while (is_librarys(span) && span.trail && span.trail->kind == TRAIL_MACRO)
        span = span.trail->at;
    return span;
}

static Span blamed(const Lowering *l, Span span) {
    return is_librarys(outside_library_macros(span)) && l->call_site.source ? l->call_site : span;
}

Diagnostic *lower_report(Lowering *l, DiagCode code, Span span, const char *format, ...) {
    l->has_failed |= diag_severity(code) != SEVERITY_WARNING;
    if (!l->diags || l->is_exhausted) return NULL;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = diag_vreport(l->diags, code, blamed(l, span), format, arguments);
    va_end(arguments);
    return diagnostic;
}

const IrOrigin *lower_new_origin(Lowering *l, Span span, Str name) {
    IrOrigin *origin = NEW(l->arena, IrOrigin);
    origin->span = outside_library_macros(span);
    origin->span.trail = NULL;
    l->work += name.length / NAME_BYTES_A_WORK;
    if (name.length) origin->name = str_copy(l->arena, name);
    return origin;
}

void lower_at(Lowering *l, Span span) {
    l->span = span;
    l->origin = lower_new_origin(l, span, (Str){0});
    ir_set_origin(l->builder, l->origin);
    if (!is_librarys(l->origin->span)) l->call_site = span;
}

bool lower_descend(Lowering *l) {
    l->work += WORK_A_NODE;
    if (l->depth >= LIMIT_INLINED_DEPTH)
        lower_report(l, DIAG_LIMIT, l->span,
                     "with its calls inlined, this code is nested more than %d deep, where each operator of a chain is "
                     "one deeper",
                     LIMIT_INLINED_DEPTH);
    else if (l->program->depth >= LIMIT_IR_DEPTH)
        lower_report(l, DIAG_LIMIT, l->span, "with its calls inlined, this code has branches more than %d deep",
                     LIMIT_IR_DEPTH);
    else if (l->work > MOST_WORK || l->program->insts.count > LIMIT_IR_INSTRUCTIONS)
        lower_report(l, DIAG_LIMIT, l->span,
                     "with its calls inlined, this program is too large: the limit is %d operations",
                     LIMIT_IR_INSTRUCTIONS);
    else if (!l->is_exhausted)
        return ++l->depth;
    l->is_exhausted = true;
    return false;
}

void lower_needs_neighbours(Lowering *l, const char *name) {
    l->neighbour_uses++;
    if (l->program->stage != IR_STAGE_FRAGMENT)
        PUSH(l->scratch, l->misplaced, (Misplaced){l->origin, blamed(l, l->span), name});
}

// What an entry point reaches.
typedef struct Reach {
    Lowering *l;
    Map visited; // functions and variables, by where they are declared
    Variables globals;
    unsigned depth;
} Reach;

static void reach_uses(Reach *reach, const Uses *uses);

static void reach_function(Reach *reach, Function *function, Span called_at) {
    static const char entered = 0, left = 0;
    Lowering *l = reach->l;
    if (!function->body_start) {
        lower_report(l, DIAG_MISSING_BODY, called_at, "'%.*s' is declared but has no body", STR_ARG(function->name));
        return;
    }
    Str key = {(const char *)&function->body_start, sizeof function->body_start};
    const char *state = map_get(&reach->visited, key);
    if (state == &entered)
        lower_report(l, DIAG_RECURSION, called_at, "'%.*s' calls itself, and %s has no recursion",
                     STR_ARG(function->name), unit_language(l->unit));
    if (state) return;
    if (!function->body) hlsl_check_body(l->unit, function, l->diags);

    map_set(l->scratch, &reach->visited, key, (void *)&entered);
    reach_uses(reach, &function->uses);
    map_set(l->scratch, &reach->visited, key, (void *)&left);
}

static void reach_variable(Reach *reach, Variable *variable) {
    void **slot = map_slot(reach->l->scratch, &reach->visited, (Str){(const char *)&variable->id, sizeof variable->id});
    if (*slot) return;
    *slot = variable;
    PUSH(reach->l->scratch, reach->globals, variable);
    if (variable->starts_late) reach_uses(reach, &variable->uses);
}

static void reach_uses(Reach *reach, const Uses *uses) {
    if (!uses->count) return;
    if (reach->depth == LIMIT_NESTED_CALLS) {
        lower_report(reach->l, DIAG_LIMIT, uses->items[0]->span, "calls are nested more than %d deep",
                     LIMIT_NESTED_CALLS);
        reach->l->is_exhausted = true;
        return;
    }
    reach->depth++;
    for (size_t i = 0; i < uses->count; i++) {
        const Expr *use = uses->items[i];
        if (use->kind == EXPR_CALL)
            reach_function(reach, use->function, use->span);
        else
            reach_variable(reach, use->variable);
    }
    reach->depth--;
}

// Other statics start before any call is made, so a long chain of them is no deep nesting. The list grows meanwhile.
static void reach_initializers(Reach *reach) {
    for (size_t i = 0; i < reach->globals.count; i++) {
        const Variable *variable = reach->globals.items[i];
        if (variable->kind == VARIABLE_STATIC && !variable->starts_late) reach_uses(reach, &variable->uses);
    }
}

static int compare_declarations(const void *a, const void *b) {
    const Token *left = (*(Variable *const *)a)->declared_at, *right = (*(Variable *const *)b)->declared_at;
    return (left > right) - (left < right);
}

static void start_globals(Lowering *l, Variables *globals) {
    if (globals->count) qsort((void *)globals->items, globals->count, sizeof *globals->items, compare_declarations);
    for (size_t i = 0; i < globals->count && lower_descend(l); i++, l->depth--) {
        const Variable *variable = globals->items[i];
        if (variable->kind == VARIABLE_UNIFORM) {
            storage_declare_uniform(l, variable);
            continue;
        }
        if (glsl_start_port(l, variable)) continue;
        Storage *storage = storage_declare(l, variable);
        if (variable->starts_late) storage->has_started = ir_variable(l->builder, 1);
        if (variable->starts_late || !variable->initializer) storage->known = NULL;
    }
    for (size_t i = 0; i < globals->count && !l->is_exhausted; i++)
        if (globals->items[i]->kind == VARIABLE_STATIC && !globals->items[i]->starts_late)
            lower_initializer(l, globals->items[i]);
}

Function *lower_find_function(Lowering *l, Str name, Span named_at) {
    const Symbol *first = hlsl_global_symbol(l->unit, hlsl_symbols_named(l->unit, name), SYMBOL_FUNCTION);
    for (const Symbol *symbol = first; symbol; symbol = hlsl_global_symbol(l->unit, symbol->older, SYMBOL_FUNCTION))
        if (symbol->function->body_start) return symbol->function;
    if (first) return first->function;

    Diagnostic *diagnostic =
        lower_report(l, DIAG_ENTRY_NOT_FOUND, named_at, "there is no function '%.*s'", STR_ARG(name));
    Suggestion suggestion = {.word = name};
    hlsl_suggest_function(l->unit, &suggestion);
    diag_suggest(l->diags, diagnostic, &suggestion);
    return NULL;
}

bool needs_neighbours(const IrProgram *program, const IrInst *inst) {
    if (inst->op != IR_TEXTURE) return inst->op == IR_DDX || inst->op == IR_DDY || inst->op == IR_DISCARD;
    return program->accesses.items[inst->imm].kind == IR_SAMPLE ||
           program->accesses.items[inst->imm].kind == IR_QUERY_LOD;
}

// FXC objects to a pixel's operation in another stage only if it survives optimisation.
static IrProgram *without_misplaced(Lowering *l) {
    IrProgram *program = ir_optimize(l->arena, l->program);
    Map by_origin = {0};
    for (Misplaced *item = l->misplaced.items; item < l->misplaced.items + l->misplaced.count; item++)
        map_set(l->scratch, &by_origin, (Str){(const char *)&item->origin, sizeof item->origin}, item);
    l->call_site = (Span){0};
    for (const IrInst *inst = program->insts.items; inst < program->insts.items + program->insts.count; inst++) {
        if (!needs_neighbours(program, inst)) continue;
        const Misplaced *found = map_get(&by_origin, (Str){(const char *)&inst->origin, sizeof inst->origin});
        if (!found) found = &l->misplaced.items[0];
        const char *advice = found->name[0] == 't' ? "; give the level of detail, as tex2Dlod() does"
                                                   : "; give the level of detail with SampleLevel()";
        lower_report(l, DIAG_WRONG_STAGE, found->span,
                     "'%s' works only in a fragment program, and this is a %s program%s", found->name,
                     ir_stage_name(program->stage), inst->op == IR_TEXTURE ? advice : "");
    }
    return program;
}

static Lowering start_lowering(Arena *arena, Arena *scratch, IrStage stage) {
    IrBuilder *builder = ir_builder_create(arena, scratch, stage);
    return (Lowering){.arena = arena, .scratch = scratch, .builder = builder, .program = ir_program(builder)};
}

static IrProgram *lower_function(Lowering *l, Function *function, const HlslEntry *entry) {
    Reach reach = {.l = l};
    Function *patch_function = lower_layout(l, function);
    reach_function(&reach, function, entry->named_at);
    if (patch_function) reach_function(&reach, patch_function, function->span);
    reach_initializers(&reach);
    l->has_failed |= l->unit->has_errors;
    lower_at(l, function->span);
    if (!l->has_failed) start_globals(l, &reach.globals);
    lower_entry_point(l, function, patch_function);
    if (lowers_glsl(l)) glsl_write_outputs(l, function, &reach.globals);
    if (lower_descend(l)) l->depth--;
    IrProgram *program = l->misplaced.count && !l->has_failed ? without_misplaced(l) : l->program;
    if (!l->has_failed && !lowers_glsl(l)) {
        l->call_site = (Span){0};
        refuse_resources(l, entry, &reach.globals);
        refuse_loops(l);
    }
    return l->has_failed ? NULL : l->leaves_marks ? l->program : program;
}

IrProgram *hlsl_lower(Arena *arena, HlslUnit *unit, const HlslEntry *entry, Diags *diags) {
    // After other errors an entry point's own faults are still worth telling, but after these it may be misread.
    if (unit->has_syntax_errors) return NULL;
    Lowering lowering = start_lowering(arena, arena_create(arena), entry->stage);
    lowering.unit = unit;
    lowering.diags = diags;
    lowering.leaves_marks = entry->leaves_marks;
    Function *function = lower_find_function(&lowering, entry->name, entry->named_at);
    IrProgram *program = function ? lower_function(&lowering, function, entry) : NULL;
    arena_destroy(lowering.scratch);
    return program;
}

// The builder folds constants, so to evaluate an expression is to lower it and see what is left.
Evaluation hlsl_evaluate(Arena *arena, const Expr *expr) {
    const Expr *bare = expr->kind == EXPR_CONVERT ? expr->operands[0] : expr;
    if (bare->kind == EXPR_LITERAL && bare->type->scalar == SCALAR_LITERAL_INT && expr->type->scalar == SCALAR_INT)
        return (Evaluation){.is_constant = true, .word.u = (uint32_t)(int64_t)bare->number};
    Arena *scratch = arena_create(arena);
    Lowering lowering = start_lowering(scratch, scratch, IR_STAGE_FRAGMENT);
    lower_at(&lowering, expr->span);
    Value value = lower_value(&lowering, expr);
    Evaluation evaluation = {.is_too_large = lowering.is_exhausted,
                             .steps = lowering.work + lowering.program->insts.count};
    evaluation.is_constant =
        !lowering.has_failed && value.type->words && ir_is_constant(lowering.builder, value.words[0], &evaluation.word);
    arena_destroy(scratch);
    return evaluation;
}

Evaluation lower_evaluate(Lowering *l, const Expr *expr) {
    Evaluation evaluation = hlsl_evaluate(l->scratch, expr);
    l->work += evaluation.steps;
    return evaluation;
}

bool lower_is_written_constant(Lowering *l, const Expr *expr) {
    return l->diags && !l->is_exhausted && lower_evaluate(l, expr).is_constant;
}
