// Scans a file's ShaderLab, lexes its blocks of code, and finds the cursor among their tokens.
#include "language/outline.h"

bool lab_block_is(const LabBlock *block, const char *word) {
    return block && str_is_nocase(span_text(block->word), word);
}

static void add_block(Arena *arena, Outline *outline, Span keyword, Span code, ProgramLanguage language) {
    LexemeList lexemes = lex_bytes(arena, code.source->text, code.offset, (size_t)code.offset + code.length);
    PUSH(arena, outline->blocks, (CodeBlock){keyword, code, language, lexemes});
}

// Of the block that the next token opens: `Pass {`, `Shader "Name" {` or `SetTexture [_Name] {`.
static Span opening_word(const Outline *outline, const LabBlock *outer) {
    size_t count = outline->words.count;
    unsigned last = count ? LAST(outline->words).token.kind : LAB_END;
    size_t back = last == ']' ? 4 : last == LAB_STRING && !outer ? 2 : 1;
    const LabToken *token = count >= back ? &outline->words.items[count - back].token : NULL;
    return token && token->kind == LAB_WORD ? token->span : (Span){outline->source};
}

static LabBlock *open_block(Arena *arena, const Outline *outline, const LabBlock *outer) {
    LabBlock block = {outer, opening_word(outline, outer), STR(""), outline->source->text.length};
    if (!outer && outline->words.count && LAST(outline->words).token.kind == LAB_STRING)
        block.name = LAST(outline->words).token.text;
    return arena_copy(arena, &block, 1, sizeof block);
}

static bool follows_word(const Outline *outline, const char *word) {
    return outline->words.count && str_is_nocase(LAST(outline->words).token.text, word);
}

static void scan_shaderlab(Arena *arena, Outline *outline) {
    enum { MOST_WORDS = 1 << 21 }; // what follows them has no outline
    Diags unheard = {arena, .is_unheard = true};
    Scanner scanner = scanner_start(arena, outline->source, &unheard);
    LabBlock *block = NULL;
    while (scanner.token.kind != LAB_END && outline->words.count < MOST_WORDS) {
        LabToken token = scanner_next(&scanner);
        if (token.kind == '{') {
            block = open_block(arena, outline, block);
        } else if (token.kind == '}' && block) {
            block->end = token.span.offset + 1;
            block = (LabBlock *)block->outer;
        } else if (token.kind == LAB_PROGRAM) {
            add_block(arena, outline, token.span, token.code, token.language);
        } else if (token.kind == LAB_STRING && block && !block->name.length && follows_word(outline, "Name")) {
            block->name = token.text;
        }
        PUSH(arena, outline->words, (LabWord){token, block});
    }
    for (size_t i = 0; i < scanner.includes.count; i++) {
        const LabToken *token = &scanner.includes.items[i];
        add_block(arena, outline, token->span, token->code, token->language);
    }
    // A program whose ENDCG has not been typed yet.
    const LabToken *last = &scanner.token;
    if (last->code.source && (size_t)last->code.offset + last->code.length == outline->source->text.length)
        add_block(arena, outline, last->span, last->code, last->language);
}

const Outline *outline_of(Snapshot *snapshot, const Source *source) {
    Outline *outline = map_get(&snapshot->outlines, source->path);
    if (outline) return outline;
    outline = NEW(snapshot->arena, Outline);
    outline->source = source;
    ProgramLanguage language = str_ends_with_nocase(source->path, ".cginc")     ? LANGUAGE_CG
                               : str_ends_with_nocase(source->path, ".glslinc") ? LANGUAGE_GLSL
                                                                                : LANGUAGE_HLSL;
    bool is_readable = require_plain_source(source, &(Diags){snapshot->arena, .is_unheard = true});
    if (!is_readable)
        add_block(snapshot->arena, outline, (Span){source}, (Span){source}, language);
    else if (source_is_shaderlab(source))
        scan_shaderlab(snapshot->arena, outline);
    else
        add_block(snapshot->arena, outline, (Span){source}, (Span){source, 0, source->text.length}, language);
    map_set(snapshot->arena, &snapshot->outlines, source->path, outline);
    return outline;
}

static unsigned kind_beside(const Outline *outline, const LabWord *word, ptrdiff_t steps) {
    size_t index = word - outline->words.items + steps;
    return index < outline->words.count ? outline->words.items[index].token.kind : LAB_END;
}

bool lab_word_declares_property(const Outline *outline, const LabWord *word) {
    return word->token.kind == LAB_WORD && lab_block_is(word->block, "Properties") &&
           kind_beside(outline, word, -1) != '[' && kind_beside(outline, word, 1) == '(' &&
           kind_beside(outline, word, 2) == LAB_STRING;
}

bool lab_word_refers_to_property(const Outline *outline, const LabWord *word) {
    return word->token.kind == LAB_WORD && !lab_block_is(word->block, "Properties") &&
           kind_beside(outline, word, -1) == '[';
}

const CodeBlock *outline_block_at(const Outline *outline, Span place) {
    for (size_t i = 0; i < outline->blocks.count; i++)
        if (span_holds(outline->blocks.items[i].code, place)) return &outline->blocks.items[i];
    return NULL;
}

const Lexeme *block_directive_of(const CodeBlock *block, const Lexeme *lexeme) {
    while (lexeme > block->lexemes.items && !(lexeme->flags & FLAG_STARTS_LINE))
        lexeme--;
    return lexeme->kind == '#' ? lexeme : NULL;
}

Str directive_word(const Source *source, const Lexeme *directive) {
    return directive && !(directive[1].flags & FLAG_STARTS_LINE) ? lexeme_text(source, directive + 1) : STR("");
}

bool is_macro_parameter(const Source *source, const Lexeme *directive, const Lexeme *name) {
    enum { LONGEST_LIST = 1024 };
    if (!str_is(directive_word(source, directive), "define") || name < directive + 4) return false;
    if (directive[3].kind != '(' || (directive[3].flags & FLAG_AFTER_SPACE)) return false;
    for (const Lexeme *at = directive + 4; at <= name && at->kind != ')' && at - directive < LONGEST_LIST; at++)
        if (str_equal(lexeme_text(source, at), lexeme_text(source, name))) return true;
    return false;
}

const Lexeme *block_opener_of(const CodeBlock *block, const Lexeme *closer) {
    int depth = 0;
    for (size_t i = closer - block->lexemes.items + 1; i-- > 0;) {
        unsigned kind = block->lexemes.items[i].kind;
        if (kind == ';' || kind == '{' || kind == '}') break;
        depth += (kind == ')' || kind == ']') - (kind == '(' || kind == '[');
        if (!depth) return &block->lexemes.items[i];
    }
    return NULL;
}

// Between two tokens there is only white space and comments.
static void read_gap(Spot *spot, size_t at) {
    const char *text = spot->word.source->text.data;
    char comment = 0; // its second character
    for (; at < spot->word.offset; at++) {
        if (!comment && text[at] == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
            comment = text[++at];
        } else if (comment == '*' && text[at] == '*' && text[at + 1] == '/') {
            comment = 0;
            at++;
        } else if (spot->block && text[at] == '\\' && is_line_end(text[at + 1])) {
            at += 1 + (text[at + 1] == '\r' && text[at + 2] == '\n');
        } else if (comment != '*' && is_line_end(text[at])) {
            comment = 0;
            spot->starts_line = true;
        }
    }
    spot->is_in_comment = comment;
}

static void place_in_code(Spot *spot) {
    for (const Lexeme *at = spot->block->lexemes.items; at->kind != TOKEN_END && at->offset < spot->word.offset; at++)
        spot->before = at;
    read_gap(spot, spot->before ? spot->before->offset + spot->before->length : spot->block->code.offset);
    if (spot->before && !spot->starts_line) spot->directive = block_directive_of(spot->block, spot->before);
}

static void place_in_shaderlab(Spot *spot) {
    const Outline *outline = spot->outline;
    for (size_t i = 0; i < outline->words.count && outline->words.items[i].token.span.offset < spot->word.offset; i++)
        spot->word_before = &outline->words.items[i];
    size_t gap = spot->word_before ? spot->word_before->token.span.offset + spot->word_before->token.span.length : 0;
    for (size_t i = 0; i < outline->blocks.count; i++) {
        Span code = outline->blocks.items[i].code;
        if (code.offset < spot->word.offset) gap = MAX(gap, (size_t)code.offset + code.length);
    }
    read_gap(spot, gap);
}

Spot spot_at(Snapshot *snapshot, size_t offset) {
    const Source *source = snapshot->source;
    size_t start = offset = MIN(offset, source->text.length), end = start;
    while (start && continues_name(source->text.data[start - 1]))
        start--;
    while (continues_name(source->text.data[end]))
        end++;
    Spot spot = {outline_of(snapshot, source), {source, offset}, {source, start, end - start}};
    const CodeBlock *block = outline_block_at(spot.outline, spot.word);
    bool is_on_endcg = block && block->keyword.length && end > (size_t)block->code.offset + block->code.length;
    if (!is_on_endcg) spot.block = block;
    if (spot.block)
        place_in_code(&spot);
    else
        place_in_shaderlab(&spot);
    return spot;
}

bool spot_is_in_string(const Spot *spot) {
    if (spot->word_before)
        return spot->word_before->token.kind == LAB_STRING &&
               spot->word.offset < spot->word_before->token.span.offset + spot->word_before->token.span.length;
    if (!spot->before || spot->word.source->text.data[spot->before->offset] != '"') return false;
    return spot->word.offset < spot->before->offset + spot->before->length + (spot->before->kind == LEXEME_STRAY);
}
