// Notes what calls and selections mean, which the parser knows only once it has read them whole.
#include "hlsl/index.h"

#include "hlsl/check.h"

HlslUnit *hlsl_parse_indexed(Arena *arena, const TokenList *tokens, bool is_glsl, Diags *diags) {
    HlslUnit *unit = NEW(arena, HlslUnit);
    *unit = (HlslUnit){.arena = arena, .is_glsl = is_glsl, .glsl_stage = IR_STAGE_FRAGMENT};
    unit->index = NEW(arena, HlslIndex);
    parser_read_unit(unit, tokens, diags);
    return unit;
}

static const Function *called_function(Parser *p, const Token *name, const Namespace *space, const Expr *call) {
    if (call->kind == EXPR_CALL) return call->function;
    const Symbol *first = is_poison(call) ? scope_find(p, parser_name(p, name), SYMBOL_FUNCTION, space) : NULL;
    return first ? first->function : NULL;
}

void index_call(Parser *p, const Token *name, const Namespace *space, const Expr *call) {
    if (p->unit->index)
        index_mention(p, (Mention){name, .function = called_function(p, name, space, call), .result = call->type});
}

void index_selection(Parser *p, const Token *name, const Expr *base, const Expr *selection) {
    if (!p->unit->index || is_poison(base)) return;
    Mention mention = {name, .owner = base->type, .result = selection->type};
    if (base->type->kind == TYPE_STRUCT && name->kind == TOKEN_NAME) {
        mention.variable = struct_member_named(base->type, name->text);
        if (!mention.variable) mention.function = called_function(p, name, base->type->structure->space, selection);
    }
    index_mention(p, mention);
}
