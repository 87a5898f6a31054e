// What an editor needs beyond the tree: the meaning that the parser gave each name, and how far each local is visible.
// Names in statements that had a syntax error are here too, though they are in no tree.
#pragma once

#include "hlsl/parser.h"

typedef struct Mention {
    const Token *token;
    bool declares;
    const Variable *variable;
    const Function *function;
    const Symbol *symbol; // of a type or a namespace
    const Type *owner;    // of what stands before the '.'; the token is whatever follows that
    const Type *result;   // of a selection or a call
} Mention;

typedef struct LocalExtent {
    const Symbol *symbol;
    const Token *end;
} LocalExtent;

struct HlslIndex {
    LIST(Mention) mentions;
    LIST(LocalExtent) locals;
};

// As hlsl_parse, and the unit has an `index`.
HlslUnit *hlsl_parse_indexed(Arena *arena, const TokenList *tokens, bool is_glsl, Diags *diags);

static inline void index_mention(Parser *p, Mention mention) {
    if (p->unit->index) PUSH(p->arena, p->unit->index->mentions, mention);
}

// Of a function or a method. Where no overload fits, the name means the first.
void index_call(Parser *p, const Token *name, const Namespace *space, const Expr *call);
void index_selection(Parser *p, const Token *name, const Expr *base, const Expr *selection);
