// The table of macros, and their expansion. A macro's replacement is a frame on a stack that is read again for more
// macros, and the macro is switched off until its frame has been read to the end.
#include "base/limits.h"
#include "hlsl/preprocessor.h"

typedef struct Frame {
    const Token *at, *end;
    Symbol *symbol; // whose replacement this is, if any
    struct Frame *below;
} Frame;

typedef struct Expander {
    Preprocessor *pp;
    Frame *frame;
    bool reads_code; // arguments may come from the code that follows the frames
    bool in_condition;
} Expander;

typedef struct Argument {
    TokenList written, expanded;
    bool is_expanded;
} Argument;

// One use of a macro.
typedef struct Use {
    const Macro *macro;
    Token name;
    const Trail *trail;
    LIST(Argument) arguments;
} Use;

static void place_symbol(Preprocessor *pp, SymbolSlot slot) {
    size_t i = slot.hash;
    while (pp->slots[i & pp->slot_mask].symbol)
        i++;
    pp->slots[i & pp->slot_mask] = slot;
}

static void grow_table(Preprocessor *pp) {
    enum { FIRST_SLOT_COUNT = 2048 };
    const SymbolSlot *old = pp->slots;
    size_t old_count = old ? pp->slot_mask + 1 : 0, count = MAX(old_count * 4, (size_t)FIRST_SLOT_COUNT);
    pp->slots = NEW_ARRAY(pp->arena, SymbolSlot, count);
    pp->slot_mask = count - 1;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].symbol) place_symbol(pp, old[i]);
}

static Symbol *symbol_add(Preprocessor *pp, Str name, uint32_t hash) {
    Symbol *symbol = symbol_find(pp, name, hash);
    if (symbol) return symbol;
    if (++pp->symbol_count * 2 > pp->slot_mask) grow_table(pp);
    symbol = NEW(pp->arena, Symbol);
    symbol->name = name;
    place_symbol(pp, (SymbolSlot){hash, symbol});
    return symbol;
}

static Symbol *symbol_named(Preprocessor *pp, const char *name) {
    return symbol_add(pp, str_from(name), (uint32_t)hash_key(str_from(name)));
}

static void watch_macro(const Preprocessor *pp, Span name, const Macro *macro) {
    const PreprocessWatcher *watcher = pp->input->watcher;
    if (watcher && watcher->on_macro) watcher->on_macro(watcher->data, name, macro);
}

void macro_define(Preprocessor *pp, const Macro *macro) {
    watch_macro(pp, lexeme_span(macro->source, macro->name), macro);
    symbol_add(pp, lexeme_text(macro->source, macro->name), macro->name->hash)->macro = macro;
}

static void predefine(Preprocessor *pp, Str define) {
    Text text = {.arena = pp->arena};
    text_append(&text, define);
    if (!memchr(define.data, '=', define.length)) text_append(&text, STR("=1"));
    const Source *source = source_create(pp->arena, STR(""), text_str(&text));
    LexemeList lexemes = lex_bytes(pp->arena, source->text, 0, source->text.length);
    if (lexemes.items[0].kind != TOKEN_NAME || lexemes.items[1].kind != '=') return;
    Macro *macro = NEW(pp->arena, Macro);
    *macro = (Macro){source, lexemes.items, lexemes.items + 2, &LAST(lexemes), .is_predefined = true};
    macro_define(pp, macro);
}

void macros_start(Preprocessor *pp) {
    static const char *const stages[] = {"SHADER_STAGE_VERTEX",   "SHADER_STAGE_HULL",     "SHADER_STAGE_DOMAIN",
                                         "SHADER_STAGE_GEOMETRY", "SHADER_STAGE_FRAGMENT", "SHADER_STAGE_COMPUTE"};
    grow_table(pp);
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        symbol_named(pp, stages[i])->role = SYMBOL_STAGE;
    symbol_named(pp, "__LINE__")->role = SYMBOL_LINE;
    symbol_named(pp, "__FILE__")->role = SYMBOL_FILE;
    for (size_t i = 0; i < pp->input->defines.count; i++)
        if (pp->input->defines.items[i].length) predefine(pp, pp->input->defines.items[i]);
}

// A predefined macro is made anew for each run, so all of those count as one.
static void trace_name(Preprocessor *pp, Str name, const Macro *macro) {
    static const Macro predefined;
    PUSH(pp->arena, pp->input->trace->names, (TracedName){name, macro && macro->is_predefined ? &predefined : macro});
}

static Symbol *consult(Preprocessor *pp, Str name, uint32_t hash) {
    Symbol *symbol = symbol_find(pp, name, hash);
    if (pp->input->trace) trace_name(pp, name, symbol ? symbol->macro : NULL);
    if (symbol && symbol->role == SYMBOL_STAGE) pp->result.consulted_stage = true;
    return symbol;
}

bool macro_is_defined(Preprocessor *pp, Str name, uint32_t hash) {
    const Symbol *symbol = consult(pp, name, hash);
    return symbol && (symbol->macro || symbol->role >= SYMBOL_LINE);
}

static void push_frame(Expander *expander, TokenList tokens, Symbol *symbol) {
    if (!tokens.count) return;
    Frame *frame = NEW(expander->pp->scratch, Frame);
    *frame = (Frame){tokens.items, tokens.items + tokens.count, symbol, expander->frame};
    expander->frame = frame;
    if (symbol) symbol->is_expanding = true;
}

// Drops the frames that have been read to their end, and says whether one is left.
static bool has_frame(Expander *expander) {
    for (; expander->frame && expander->frame->at == expander->frame->end; expander->frame = expander->frame->below)
        if (expander->frame->symbol) expander->frame->symbol->is_expanding = false;
    return expander->frame;
}

static bool take(Expander *expander, Token *token) {
    if (!has_frame(expander)) return expander->reads_code && preprocessor_take(expander->pp, token);
    *token = *expander->frame->at++;
    return true;
}

static bool take_kind(Expander *expander, unsigned kind, Token *token) {
    const Reader *reader = &expander->pp->reader;
    bool is_next = has_frame(expander) ? expander->frame->at->kind == kind
                                       : expander->reads_code && reader->at < reader->end && reader->at->kind == kind;
    return is_next && take(expander, token);
}

static TokenList argument_tokens(Expander *expander, Argument *argument);

// Returns false for the ')' that ends the arguments. `*depth` counts the brackets that are open inside them.
static bool add_to_arguments(Arena *arena, Use *use, Token token, size_t *depth) {
    if (token.kind == ')' && !*depth) return false;
    *depth += (token.kind == '(') - (token.kind == ')');
    bool takes_the_rest = use->macro->is_variadic && use->arguments.count == use->macro->parameter_count;
    if (token.kind == ',' && !*depth && !takes_the_rest)
        PUSH(arena, use->arguments, (Argument){0});
    else
        PUSH(arena, LAST(use->arguments).written, token);
    return true;
}

// In Unity, a macro that stands for `uv, slice` makes two arguments where one would be too few.
static void divide_expanded_arguments(Expander *expander, Use *use) {
    Use divided = {.macro = use->macro};
    for (size_t i = 0; i < use->arguments.count; i++) {
        TokenList tokens = argument_tokens(expander, &use->arguments.items[i]);
        PUSH(expander->pp->scratch, divided.arguments, (Argument){0});
        for (size_t k = 0, depth = 0; k < tokens.count; k++)
            add_to_arguments(expander->pp->scratch, &divided, tokens.items[k], &depth);
    }
    if (divided.arguments.count == use->macro->parameter_count) use->arguments = divided.arguments;
}

static bool count_arguments(Expander *expander, Use *use) {
    Preprocessor *pp = expander->pp;
    if (!use->macro->is_variadic && use->arguments.count < use->macro->parameter_count)
        divide_expanded_arguments(expander, use);
    size_t wanted = use->macro->parameter_count, given = use->arguments.count;
    if (use->macro->is_variadic && given + 1 == wanted) {
        PUSH(pp->scratch, use->arguments, (Argument){0});
        return true;
    }
    if (given == 1 && !use->arguments.items[0].written.count) given = wanted == 1;
    if (given == wanted) return true;
    Diagnostic *diagnostic =
        diag_report(pp->diags, DIAG_MACRO_ARGUMENTS, use->name.span, "macro '%.*s' takes %zu argument%s, but has %zu",
                    STR_ARG(use->name.text), wanted, wanted == 1 ? "" : "s", given);
    diag_note(pp->diags, diagnostic, lexeme_span(use->macro->source, use->macro->name), "it is defined here");
    return false;
}

// arguments: argument {',' argument} ')'
static bool read_arguments(Expander *expander, Use *use) {
    Preprocessor *pp = expander->pp;
    PUSH(pp->scratch, use->arguments, (Argument){0});
    size_t depth = 0;
    for (Token token; take(expander, &token) && preprocessor_spend(pp, 1, use->name.span);)
        if (!add_to_arguments(pp->scratch, use, token, &depth)) return count_arguments(expander, use);
    if (!pp->has_stopped)
        diag_report(pp->diags, DIAG_MACRO_ARGUMENTS, use->name.span, "the arguments of macro '%.*s' have no ')'",
                    STR_ARG(use->name.text));
    return false;
}

static void drain(Expander *expander, Arena *arena, TokenList *out);

static TokenList expand_list(Preprocessor *pp, TokenList tokens, bool in_condition) {
    TokenList out = {0};
    if (pp->depth == LIMIT_NESTING && tokens.count) {
        diag_report(pp->diags, DIAG_LIMIT, tokens.items[0].span, "macro arguments nest more than %d deep",
                    LIMIT_NESTING);
        pp->has_stopped = true;
    }
    Expander expander = {.pp = pp, .in_condition = in_condition};
    push_frame(&expander, tokens, NULL);
    RESERVE(pp->scratch, out, tokens.count);
    pp->depth++;
    drain(&expander, pp->scratch, &out);
    pp->depth--;
    return out;
}

static Token stringize(Preprocessor *pp, TokenList tokens, Token mark) {
    Text text = {.arena = pp->arena};
    text_append(&text, STR("\""));
    for (size_t i = 0; i < tokens.count && preprocessor_spend(pp, tokens.items[i].text.length, mark.span); i++) {
        Str word = tokens.items[i].text;
        if (i && (tokens.items[i].flags & FLAG_AFTER_SPACE)) text_append(&text, STR(" "));
        for (size_t k = 0; k < word.length; k++) {
            if (word.data[k] == '"' || word.data[k] == '\\') text_append(&text, STR("\\"));
            text_append(&text, str_slice(word, k, k + 1));
        }
    }
    text_append(&text, STR("\""));
    return (Token){.kind = TOKEN_STRING, .flags = mark.flags, .text = text_str(&text), .span = mark.span};
}

// Where the two do not make one token, as in `a.##b`, they simply stay two.
static bool paste(Preprocessor *pp, Token *left, const Token *right) {
    if (!preprocessor_spend(pp, left->text.length + right->text.length, left->span)) return false;
    Text joined = {.arena = pp->arena};
    text_append(&joined, left->text);
    text_append(&joined, right->text);
    Str text = text_str(&joined);
    LexemeList lexemes = lex_bytes(pp->scratch, text, 0, text.length);
    if (lexemes.count != 2 || lexemes.items[0].kind == LEXEME_STRAY) return false;
    *left = (Token){lexemes.items[0].kind, left->flags & FLAG_AFTER_SPACE, lexemes.items[0].hash, text, left->span};
    return true;
}

static Token body_token(const Use *use, const Lexeme *lexeme) {
    Token token = lexeme_token(use->macro->source, lexeme, use->trail);
    if (use->macro->is_predefined) token.span = use->name.span;
    return token;
}

// Unlike C's, Unity's preprocessor expands an argument beside `##` too, and its own packages rely on that.
static TokenList argument_tokens(Expander *expander, Argument *argument) {
    if (!argument->is_expanded)
        argument->expanded = expand_list(expander->pp, argument->written, expander->in_condition);
    argument->is_expanded = true;
    return argument->expanded;
}

static Argument *argument_named(Use *use, const Lexeme *parameter) {
    return use->arguments.items + parameter->hash;
}

static TokenList substitute(Expander *expander, Use *use) {
    Preprocessor *pp = expander->pp;
    const Lexeme *end = use->macro->body_end;
    TokenList out = {0};
    RESERVE(pp->scratch, out, (size_t)(end - use->macro->body));
    bool follows_paste = false, has_left_side = false;
    for (const Lexeme *at = use->macro->body; at < end; at++) {
        if (at->kind == TOKEN_PASTE) {
            follows_paste = true;
            continue;
        }
        Token token = body_token(use, at);
        TokenList part = {.items = &token, .count = 1};
        unsigned next_kind = at + 1 < end ? at[1].kind : TOKEN_END;
        if (at->kind == '#' && next_kind == LEXEME_PARAMETER)
            token = stringize(pp, argument_named(use, ++at)->written, token);
        else if (at->kind == LEXEME_PARAMETER)
            part = argument_tokens(expander, argument_named(use, at));
        if (!preprocessor_spend(pp, part.count + 1, use->name.span)) break;
        bool was_pasted = follows_paste && has_left_side && part.count && paste(pp, &LAST(out), part.items);
        for (size_t i = was_pasted; i < part.count; i++)
            PUSH(pp->scratch, out, part.items[i]);
        has_left_side = part.count || (follows_paste && has_left_side);
        follows_paste = false;
    }
    return out;
}

// __LINE__ and __FILE__ speak of the place where the outermost macro is used.
static void replace_with_place(Preprocessor *pp, const Symbol *symbol, Token *token) {
    enum { WORK_OF_FINDING_A_LINE = 8 };
    Span place = span_outside_macros(token->span);
    bool is_line = symbol->role == SYMBOL_LINE;
    token->kind = is_line ? TOKEN_NUMBER : TOKEN_STRING;
    token->text = is_line ? str_format(pp->arena, "%u", span_position(place).line)
                          : str_format(pp->arena, "\"%s\"", place.source->path.data);
    size_t work = WORK_OF_FINDING_A_LINE + token->text.length / BYTES_A_WORK;
    for (const Trail *trail = token->span.trail; trail != place.trail; trail = trail->at.trail)
        work++;
    preprocessor_spend(pp, work, place);
}

// Returns false if the token stands for itself.
static bool expand_name(Expander *expander, Token *name) {
    Preprocessor *pp = expander->pp;
    Symbol *symbol = name->flags & FLAG_NEVER_EXPANDS ? NULL : consult(pp, name->text, name->hash);
    if (symbol && !symbol->macro && symbol->role >= SYMBOL_LINE) replace_with_place(pp, symbol, name);
    if (!symbol || !symbol->macro) return false;
    if (symbol->is_expanding) {
        name->flags |= FLAG_NEVER_EXPANDS;
        return false;
    }
    Use use = {.macro = symbol->macro, .name = *name};
    Token bracket;
    if (use.macro->takes_arguments && !take_kind(expander, '(', &bracket)) return false;
    watch_macro(pp, name->span, use.macro);
    if (use.macro->takes_arguments && !read_arguments(expander, &use)) return true;
    use.trail = arena_copy(pp->arena, &(Trail){TRAIL_MACRO, name->span}, 1, sizeof(Trail));
    push_frame(expander, substitute(expander, &use), symbol);
    return true;
}

// defined: 'defined' (name | '(' name ')'). Where it is malformed, the word stays for the evaluator to refuse.
static void replace_defined(Expander *expander, Token *word) {
    Token bracket, name;
    bool has_bracket = take_kind(expander, '(', &bracket);
    if (!take_kind(expander, TOKEN_NAME, &name) || (has_bracket && !take_kind(expander, ')', &bracket))) return;
    word->kind = TOKEN_NUMBER;
    word->text = macro_is_defined(expander->pp, name.text, name.hash) ? STR("1") : STR("0");
}

static void drain(Expander *expander, Arena *arena, TokenList *out) {
    while (!expander->pp->has_stopped && has_frame(expander)) {
        Token token = *expander->frame->at++;
        if (expander->in_condition && str_equal(token.text, STR("defined"))) replace_defined(expander, &token);
        if (token.kind != TOKEN_NAME || !expand_name(expander, &token)) PUSH(arena, *out, token);
    }
}

void expand_use(Preprocessor *pp, Token name) {
    Frame frame = {&name, &name + 1};
    Expander expander = {.pp = pp, .frame = &frame, .reads_code = true};
    drain(&expander, pp->arena, &pp->result.tokens);
}

TokenList expand_directive(Preprocessor *pp, const Line *line) {
    TokenList tokens = {0};
    RESERVE(pp->scratch, tokens, (size_t)(line->end - line->first));
    for (const Lexeme *at = line->first; at < line->end; at++)
        tokens.items[tokens.count++] = lexeme_token(pp->reader.text->source, at, pp->reader.trail);
    return expand_list(pp, tokens, true);
}
