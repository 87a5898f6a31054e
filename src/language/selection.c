// The type before a '.', in code that is still being typed. The parser usually gets as far as the '.'. Where it does
// not, the rest of the statement is blanked out, which moves no other word, and the file is read again.
#include "language/meaning.h"

static const Type *owner_in(const View *view, Span dot) {
    for (size_t i = 0; i < view->unit->index->mentions.count; i++) {
        const Mention *mention = &view->unit->index->mentions.items[i];
        const Span *before = mention->owner ? &mention->token[-1].span : NULL;
        if (before && before->source == dot.source && before->offset == dot.offset) return mention->owner;
    }
    return NULL;
}

// Of `a.b[i].c(x)`, which ends before `dot`; NULL if nothing does.
static const Lexeme *operand_start(const CodeBlock *block, const Lexeme *dot) {
    const Lexeme *first = block->lexemes.items, *start = dot;
    while (start && start > first) {
        unsigned kind = start[-1].kind;
        if (start->kind == TOKEN_NAME ? kind != '.' && kind != TOKEN_SCOPE
                                      : kind != TOKEN_NAME && kind != ')' && kind != ']')
            break;
        if (str_is(lexeme_text(block->code.source, start - 1), "return")) break;
        start = kind == ')' || kind == ']' ? block_opener_of(block, start - 1) : start - 1;
    }
    return start == dot ? NULL : start;
}

static const Lexeme *statement_start(const CodeBlock *block, const Lexeme *start) {
    for (; start > block->lexemes.items; start--) {
        unsigned kind = start[-1].kind;
        if (kind == ';' || kind == '{' || kind == '}' || block_directive_of(block, start - 1)) break;
    }
    return start;
}

static Str with_operand_alone(Arena *arena, const Spot *spot, const Lexeme *operand) {
    Str text = spot->word.source->text;
    size_t start = statement_start(spot->block, operand)->offset, after = spot->before->offset + 1;
    size_t end = after + strcspn(text.data + after, "\r\n;}");
    Text mended = {.arena = arena};
    text_append(&mended, str_slice(text, 0, start));
    text_printf(&mended, "%*s", (int)(operand->offset - start), "");
    text_append(&mended, str_slice(text, operand->offset, after));
    text_append(&mended, STR("x;"));
    text_append(&mended, str_slice(text, end, text.length));
    return text_str(&mended);
}

const Type *selection_owner(const View *view, const Spot *spot) {
    Span dot = lexeme_span(spot->word.source, spot->before);
    const Type *owner = owner_in(view, dot);
    const Lexeme *operand = owner || spot->directive ? NULL : operand_start(spot->block, spot->before);
    if (!operand) return owner;
    Snapshot *mended = snapshot_with_text(view->snapshot, with_operand_alone(view->arena, spot, operand));
    Spot again = spot_at(mended, dot.offset + 1);
    return again.block ? owner_in(view_at(mended, &again), (Span){mended->source, dot.offset}) : NULL;
}
