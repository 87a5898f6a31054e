// Which of the glossary's sections hold the words that may stand at a spot.
#include "language/glossary.h"
#include "language/outline.h"

// The word before it, in the same block; NULL for the first.
static const LabWord *earlier(const Spot *spot, const LabWord *word) {
    return word && word > spot->outline->words.items && word->token.kind != '{' ? word - 1 : NULL;
}

static bool is_kind(const LabWord *word, unsigned kind) {
    return word && word->token.kind == kind;
}

static Str property_topic(const Spot *spot, const LabWord *last) {
    if (is_kind(last, '[')) return STR("attribute");
    if (is_kind(last, ',') && is_kind(earlier(spot, last), LAB_STRING)) return STR("type");
    return is_kind(last, '=') ? STR("texture") : STR("");
}

static Str tag_topic(Arena *arena, const Spot *spot, const LabWord *last) {
    const LabWord *name = is_kind(last, '=') ? earlier(spot, last) : NULL;
    return name ? str_format(arena, "tag:%.*s", STR_ARG(name->token.text)) : STR("{Tags}");
}

// The command whose values are being written: the last one on the line, as several may share it.
static Topics command_topics(Arena *arena, const Spot *spot, const LabWord *last) {
    Str block = last->block ? span_text(last->block->word) : STR("");
    Topics topics = {.commands = str_format(arena, "{%.*s}", STR_ARG(block))};
    Words commands = glossary_section(arena, topics.commands);
    for (const LabWord *word = spot->starts_line ? NULL : last; word; word = earlier(spot, word)) {
        if (word->token.kind == LAB_WORD && words_find(&commands, word->token.text, true)) {
            bool has_own_values = lab_block_is(last->block, "Stencil") || lab_block_is(last->block, "Fog");
            topics.values = str_format(arena, "%.*s%s%.*s", has_own_values ? (int)block.length : 0, block.data,
                                       has_own_values ? ":" : "", STR_ARG(word->token.text));
            if (word == last) topics.commands = STR("");
            break;
        }
        if (word->token.starts_line || word->token.kind == '}') break;
    }
    return topics;
}

static Topics shaderlab_topics(Arena *arena, const Spot *spot) {
    const LabWord *last = spot->word_before;
    if (spot_is_in_string(spot)) last = earlier(spot, last);
    if (!last) return (Topics){.commands = STR("{}")};
    if (lab_block_is(last->block, "Properties")) return (Topics){property_topic(spot, last)};
    if (lab_block_is(last->block, "Tags")) return (Topics){tag_topic(arena, spot, last)};
    return is_kind(last, '[') ? (Topics){STR("reference")} : command_topics(arena, spot, last);
}

static Str directive_topic(Arena *arena, const Spot *spot) {
    const Source *source = spot->word.source;
    ptrdiff_t words_before = spot->before - spot->directive;
    if (!words_before) return STR("directive");
    if (!str_is(directive_word(source, spot->directive), "pragma")) return STR("");
    if (words_before == 1) return STR("pragma");
    Str pragma = lexeme_text(source, spot->directive + 2);
    if (str_is(pragma, "surface") && words_before < 4) return words_before == 2 ? STR("") : STR("lighting");
    return str_format(arena, "pragma:%.*s", STR_ARG(pragma));
}

// A ':' brings a semantic unless it belongs to a '?' or a case.
static bool wants_semantic(const Spot *spot) {
    for (size_t i = spot->before - spot->block->lexemes.items; i-- > 0;) {
        const Lexeme *at = &spot->block->lexemes.items[i];
        Str word = lexeme_text(spot->word.source, at);
        if (at->kind == '?' || str_is(word, "case") || str_is(word, "default") || str_is(word, "struct")) return false;
        if (at->kind == ';' || at->kind == '{' || at->kind == '}') break;
    }
    return true;
}

// A '[' opens an attribute unless it indexes a value.
static bool wants_attribute(const Spot *spot) {
    const Lexeme *open = spot->before;
    if (open == spot->block->lexemes.items || (open->flags & FLAG_STARTS_LINE)) return true;
    return open[-1].kind == ';' || open[-1].kind == '{' || open[-1].kind == '}';
}

Topics spot_topics(Arena *arena, const Spot *spot) {
    if (!spot->block) return shaderlab_topics(arena, spot);
    if (spot->directive) return (Topics){directive_topic(arena, spot)};
    if (spot_follows(spot, ':') && wants_semantic(spot)) return (Topics){STR("semantic")};
    return (Topics){spot_follows(spot, '[') && wants_attribute(spot) ? STR("annotation") : STR("")};
}
