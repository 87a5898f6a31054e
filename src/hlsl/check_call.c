// Calls: choosing among a function's overloads and the intrinsic of its name, and fitting the arguments.
#include "hlsl/check.h"
#include "hlsl/glsl_dialect.h"

const Expr *check_argument_count(Parser *p, const Call *call, size_t least, size_t most) {
    Str wanted = least == most ? str_format(p->arena, "%zu", most) : str_format(p->arena, "%zu to %zu", least, most);
    parser_report(p, DIAG_WRONG_ARGUMENTS, call->span, "'%.*s' takes %s argument%s, not %zu", STR_ARG(call->name->text),
                  wanted.data, most == 1 ? "" : "s", call->arguments.count);
    return expr_poison(p, call->span);
}

static const Expr *wrong_argument(Parser *p, const Call *call, size_t index, const Type *type, const char *relation) {
    const Expr *argument = call->arguments.items[index];
    parser_report(p, DIAG_WRONG_ARGUMENTS, argument->span, "argument %zu of '%.*s' %s a '%s', but this is a '%s'",
                  index + 1, STR_ARG(call->name->text), relation, parser_type_name(p, type),
                  parser_type_name(p, argument->type));
    return expr_poison(p, argument->span);
}

const Expr *check_argument(Parser *p, const Call *call, size_t index, const Type *type) {
    const Expr *argument = call->arguments.items[index];
    if (!parser_converts(p, argument->type, type)) return wrong_argument(p, call, index, type, "must be");
    return expr_converted(p, argument, type);
}

// An output may be cut down on its way back, but not repeated.
static bool can_receive(Parser *p, const Type *target, const Type *output) {
    return parser_converts(p, output, target) && (output->words >= target->words || output->kind == TYPE_POISON);
}

const Expr *check_output_argument(Parser *p, const Call *call, size_t index, const Type *type) {
    const Expr *argument = call->arguments.items[index];
    if (!can_receive(p, argument->type, type)) return wrong_argument(p, call, index, type, "receives");
    return check_writable(p, argument) ? argument : expr_poison(p, argument->span);
}

static size_t required_arguments(const Function *function) {
    size_t count = function->parameters.count;
    while (count && function->parameters.items[count - 1]->initializer)
        count--;
    return count;
}

static const uint64_t no_match = UINT64_MAX;

static uint64_t call_cost(Parser *p, const Function *function, const Exprs *arguments) {
    parser_spend(p, 1 + function->parameters.count);
    if (arguments->count > function->parameters.count || arguments->count < required_arguments(function))
        return no_match;
    uint64_t total = 0;
    for (size_t i = 0; i < arguments->count; i++) {
        const Variable *parameter = function->parameters.items[i];
        const Type *given = arguments->items[i]->type;
        bool is_in = parameter->modifiers & MODIFIER_IN, is_out = parameter->modifiers & MODIFIER_OUT;
        if (is_in && !parser_converts(p, given, parameter->type)) return no_match;
        if (is_out && !can_receive(p, given, parameter->type)) return no_match;
        total += is_in ? type_conversion_cost(given, parameter->type) : type_conversion_cost(parameter->type, given);
    }
    return total;
}

typedef struct Choice {
    Function *best, *rival; // a rival fits just as well
    uint64_t cost;
    size_t candidates;
} Choice;

static Choice choose_overload(Parser *p, const Symbol *first, const Exprs *arguments) {
    Choice choice = {.cost = no_match};
    for (const Symbol *symbol = first; symbol; symbol = scope_next_overload(p, symbol)) {
        uint64_t cost = call_cost(p, symbol->function, arguments);
        choice.candidates++;
        if (cost < choice.cost)
            choice = (Choice){symbol->function, NULL, cost, choice.candidates};
        else if (cost == choice.cost && choice.best && !glsl_is_librarys(p, symbol->function->span))
            choice.rival = symbol->function;
    }
    return choice;
}

static void note_candidate(Parser *p, Diagnostic *diagnostic, const Function *function) {
    if (!diagnostic) return;
    Text text = {.arena = p->arena};
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        const char *direction = parameter->modifiers & MODIFIER_IN ? "inout " : "out ";
        text_printf(&text, "%s%s%s", i ? ", " : "", parameter->modifiers & MODIFIER_OUT ? direction : "",
                    parser_type_name(p, parameter->type));
    }
    diag_note(p->diags, diagnostic, function->span, "there is '%.*s(%s)'", STR_ARG(function->name),
              text_str(&text).data);
}

static const char *argument_types(Parser *p, const Call *call) {
    Text text = {.arena = p->arena};
    for (size_t i = 0; i < call->arguments.count; i++)
        text_printf(&text, "%s%s", i ? ", " : "", parser_type_name(p, call->arguments.items[i]->type));
    return text_str(&text).data;
}

static const Expr *build_call(Parser *p, Function *function, const Expr *object, const Call *call) {
    enum { STEPS_AN_OPERAND = 4 }; // defaults take memory, but no tokens
    size_t given = call->arguments.count;
    parser_spend(p, STEPS_AN_OPERAND * function->parameters.count);
    if (given > function->parameters.count || given < required_arguments(function))
        return check_argument_count(p, call, required_arguments(function), function->parameters.count);
    Exprs operands = {0};
    if (function->self && !object) {
        parser_report(p, DIAG_WRONG_ARGUMENTS, call->span, "the method '%.*s' needs an object",
                      STR_ARG(function->name));
        return expr_poison(p, call->span);
    }
    if (function->self) {
        Variable *root = expr_root_variable(object);
        if (root && (!function->body || function->self->is_written)) root->is_written = true;
        PUSH(p->arena, operands, object);
    }
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        const Expr *argument = i < given ? call->arguments.items[i] : parameter->initializer;
        if (i < given && (parameter->modifiers & MODIFIER_IN)) argument = check_argument(p, call, i, parameter->type);
        if (i < given && (parameter->modifiers & MODIFIER_OUT) && !is_poison(argument))
            argument = check_output_argument(p, call, i, parameter->type);
        if (is_poison(argument)) return argument;
        PUSH(p->arena, operands, argument);
    }
    Expr *expr = expr_new(p, EXPR_CALL, function->result, call->span, operands.items, operands.count);
    expr->function = function;
    if (p->uses) PUSH(p->arena, *p->uses, expr);
    return expr;
}

static const Expr *call_choice(Parser *p, const Symbol *first, Choice choice, const Expr *object, const Call *call) {
    enum { MOST_NOTES = 8 };
    if (choice.candidates == 1) return build_call(p, first->function, object, call);
    if (choice.best && !choice.rival) return build_call(p, choice.best, object, call);
    if (choice.best) {
        Diagnostic *diagnostic =
            parser_report(p, DIAG_AMBIGUOUS_CALL, call->span, "two overloads of '%.*s' fit (%s) equally well",
                          STR_ARG(call->name->text), argument_types(p, call));
        note_candidate(p, diagnostic, choice.rival);
        note_candidate(p, diagnostic, choice.best);
        return expr_poison(p, call->span);
    }
    Diagnostic *diagnostic = parser_report(p, DIAG_WRONG_ARGUMENTS, call->span, "no overload of '%.*s' takes (%s)",
                                           STR_ARG(call->name->text), argument_types(p, call));
    for (int i = 0; first && i < MOST_NOTES; i++, first = scope_next_overload(p, first))
        note_candidate(p, diagnostic, first->function);
    return expr_poison(p, call->span);
}

static const Expr *call_built_in(Parser *p, const Name *name, const Call *call) {
    if (p->unit->is_glsl) return glsl_call_built_in(p, name, call);
    return name->intrinsic ? check_intrinsic(p, name->intrinsic, call) : check_object_function(p, name->function, call);
}

static bool truncates(const Function *function, const Exprs *arguments) {
    for (size_t i = 0; i < arguments->count; i++)
        if (arguments->items[i]->type->words > function->parameters.items[i]->type->words) return true;
    return false;
}

// A function of the user's hides the intrinsic of its name only for the arguments that it can take whole.
static const Expr *try_built_in(Parser *p, const Name *name, Choice choice, const Call *call) {
    if (!name->intrinsic && !name->function) return NULL;
    if (choice.best && choice.best != p->function && !truncates(choice.best, &call->arguments)) return NULL;
    bool was_lost = p->is_lost;
    p->is_lost = true;
    const Expr *expr = call_built_in(p, name, call);
    p->is_lost = was_lost;
    return is_poison(expr) ? NULL : expr;
}

const Expr *check_call(Parser *p, const Call *call, const Namespace *space) {
    const Name *name = parser_name(p, call->name);
    const Symbol *first = scope_find(p, name, SYMBOL_FUNCTION, space);
    if (!first && !name->intrinsic && !name->function) {
        scope_report_missing(p, call->name, SYMBOL_FUNCTION);
        return expr_poison(p, call->span);
    }
    if (exprs_have_poison(&call->arguments) || name->was_missed) return expr_poison(p, call->span);
    if (!first) return call_built_in(p, name, call);
    Choice choice = choose_overload(p, first, &call->arguments);
    // Where nothing in one namespace fits, FXC goes on to those around it.
    for (const Namespace *outer = first->space; !choice.best && !space && outer && outer->parent;) {
        outer = outer->parent;
        const Symbol *other = scope_find(p, name, SYMBOL_FUNCTION, outer);
        Choice second = choose_overload(p, other, &call->arguments);
        if (!second.best) continue;
        first = other;
        choice = second;
    }
    const Expr *built_in = try_built_in(p, name, choice, call);
    if (built_in) return built_in;
    bool is_on_self = first->space && first->space->structure && p->function && p->function->self;
    return call_choice(p, first, choice, is_on_self ? expr_variable(p, p->function->self, call->span) : NULL, call);
}

const Expr *check_method_call(Parser *p, const Expr *object, const Call *call) {
    if (is_poison(object) || exprs_have_poison(&call->arguments)) return expr_poison(p, call->span);
    if (object->type->kind == TYPE_OBJECT) return check_object_method(p, object, call);
    const Structure *structure = object->type->structure;
    const Symbol *first =
        structure ? scope_find(p, parser_name(p, call->name), SYMBOL_FUNCTION, structure->space) : NULL;
    if (first) return call_choice(p, first, choose_overload(p, first, &call->arguments), object, call);
    if (!structure || !structure->is_damaged)
        parser_report(p, DIAG_NO_SUCH_MEMBER, call->name->span, "'%s' has no method '%.*s'",
                      parser_type_name(p, object->type), STR_ARG(call->name->text));
    return expr_poison(p, call->span);
}
