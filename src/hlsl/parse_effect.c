// The syntax of Direct3D's effect files. It reaches Unity in ported shaders, and FXC reads it and makes nothing of it.
#include "hlsl/parser.h"

void effect_skip_annotations(Parser *p) {
    // In a function, a '<' after a name is more likely a loop's condition, with a ',' for the ';' before it.
    if ((p->function && peek(p, 2)->kind != TOKEN_NAME && peek(p, 1)->kind != '>') || !take(p, '<')) return;
    while (p->token->kind != '>' && p->token->kind != TOKEN_END)
        advance(p);
    parser_expect(p, '>');
}

// On a number, anything else in braces is more likely a list that lacks its '=', or a function that lacks its "()".
static bool at_state_block(const Parser *p, const Type *type) {
    if (!looking_at(p, '{')) return false;
    if (type->has_objects || type->kind == TYPE_POISON) return true;
    const Token *first = peek(p, 1);
    if (first->kind == '{') first = peek(p, 2);
    return first->kind == '}' || (first->kind == TOKEN_NAME && first[1].kind == '=');
}

static bool is_effect_word(const Token *token) {
    static const char *const words[] = {"sampler_state", "NULL", "compile", "CompileShader", "ConstructGSWithSO"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (str_is(token->text, words[i])) return true;
    return false;
}

// The ',' or ';' after the initialiser that follows, if only an effect can use that value; otherwise NULL.
static const Token *end_of_effect_value(const Parser *p, const Type *type) {
    const Type *innermost = type_innermost(type);
    bool is_effect = innermost->kind == TYPE_STRING || type_is_object(innermost, OBJECT_EFFECT);
    if (!is_effect && !type->has_objects && type->kind != TYPE_POISON) return NULL;
    int depth = 0;
    for (const Token *token = p->token; token->kind != TOKEN_END && depth >= 0; token++) {
        if (!depth && (token->kind == ',' || token->kind == ';')) return is_effect ? token : NULL;
        depth += (token->kind == '{' || token->kind == '(') - (token->kind == '}' || token->kind == ')');
        is_effect |= token->kind == TOKEN_NAME && is_effect_word(token);
        parser_spend(p, 1);
    }
    return NULL;
}

bool effect_skip_value(Parser *p, const Type *type) {
    if (p->unit->is_glsl) return false;
    if (at_state_block(p, type)) return parser_skip_braces(p);
    const Token *end = looking_at(p, '=') ? end_of_effect_value(p, type) : NULL;
    if (end) parser_seek(p, end);
    return end;
}

static bool at_technique(const Parser *p) {
    Keyword keyword = keyword_here(p);
    if (keyword == KEYWORD_TECHNIQUE || keyword == KEYWORD_TECHNIQUE10 || keyword == KEYWORD_TECHNIQUE11) return true;
    return looking_at(p, TOKEN_NAME) && !name_is_declared(p->name) &&
           (str_is(p->token->text, "fxgroup") || str_is_nocase(p->token->text, "technique"));
}

// "single", before "cbuffer"  |  ("technique" | "fxgroup") [name] [annotations] "{" ... "}"
bool effect_skip_declaration(Parser *p) {
    if (p->unit->is_glsl) return false;
    if (str_is(p->token->text, "single") && str_is(peek(p, 1)->text, "cbuffer")) return take(p, TOKEN_NAME);
    if (!at_technique(p)) return false;
    advance(p);
    take(p, TOKEN_NAME);
    effect_skip_annotations(p);
    if (looking_at(p, '{'))
        parser_skip_braces(p);
    else
        parser_expect(p, '{');
    return true;
}
