// Quick fixes: those that diagnostics carry, and those that need a look at the whole file.
#include "hlsl/advice.h"
#include "language/language.h"

static Fix *add_fix(Arena *arena, Finding *finding, Str title, Span span, Str text) {
    Fix *fix = PUSH(arena, finding->fixes, (Fix){title});
    PUSH(arena, fix->edits, (Edit){span, text});
    return fix;
}

// An old name may be reported only once, so it is replaced wherever it stands.
static void replace_others(Snapshot *snapshot, Fix *fix) {
    const Outline *outline = outline_of(snapshot, snapshot->source);
    Edit first = fix->edits.items[0];
    for (size_t i = 0; i < outline->blocks.count; i++)
        for (const Lexeme *at = outline->blocks.items[i].lexemes.items; at->kind != TOKEN_END; at++)
            if (at->offset != first.span.offset && str_equal(lexeme_text(outline->source, at), span_text(first.span)))
                PUSH(snapshot->arena, fix->edits, (Edit){lexeme_span(outline->source, at), first.text});
}

// `respelt` has the old names whose first fix has taken in all their places.
static void add_replacement(Snapshot *snapshot, Finding *finding, Map *respelt) {
    const Diagnostic *diagnostic = finding->diagnostic;
    Str old = span_text(diagnostic->mended), text = diagnostic->replacement;
    Str title = text.length ? str_format(snapshot->arena, "Replace '%.*s' with '%s'", STR_ARG(old), text.data)
                            : str_format(snapshot->arena, "Remove '%.*s'", STR_ARG(old));
    Fix *fix = add_fix(snapshot->arena, finding, title, diagnostic->mended, text);
    if (diagnostic->code != DIAG_OLD_SPELLING || !has_only_name_letters(old) || map_get(respelt, old)) return;
    map_set(snapshot->arena, respelt, old, finding);
    replace_others(snapshot, fix);
}

// Before the first line of the block that is no pragma.
static void add_include(Snapshot *snapshot, Finding *finding, const char *header) {
    const CodeBlock *block = outline_block_at(outline_of(snapshot, snapshot->source), finding->span);
    if (!block) return;
    Str text = snapshot->source->text;
    const Lexeme *at = block->lexemes.items;
    while (at->kind == '#' && str_is(directive_word(snapshot->source, at), "pragma")) {
        do
            at++;
        while (!(at->flags & FLAG_STARTS_LINE));
    }
    size_t indent = at->offset;
    while (indent && (text.data[indent - 1] == ' ' || text.data[indent - 1] == '\t'))
        indent--;
    const char *first_end = text.data + strcspn(text.data, "\r\n");
    const char *line_end = *first_end != '\r' ? "\n" : first_end[1] == '\n' ? "\r\n" : "\r";
    add_fix(snapshot->arena, finding, str_format(snapshot->arena, "Include \"%s\"", header),
            (Span){snapshot->source, at->offset},
            str_format(snapshot->arena, "#include \"%s\"%s%.*s", header, line_end,
                       STR_ARG(str_slice(text, indent, at->offset))));
}

// Unity's importer rewrites `mul(UNITY_MATRIX_MVP, v)`. It still compiles, so this comes with no warning.
static void offer_clip_positions(Snapshot *snapshot, const CodeBlock *block, Findings *findings) {
    const Source *source = snapshot->source;
    for (const Lexeme *at = block->lexemes.items; at + 4 < &LAST(block->lexemes); at++) {
        if (at[1].kind != '(' || at[3].kind != ',' || !str_is(lexeme_text(source, at), "mul") ||
            !str_is(lexeme_text(source, at + 2), "UNITY_MATRIX_MVP"))
            continue;
        Finding *finding =
            PUSH(snapshot->arena, findings->list, (Finding){{source, at->offset, at[4].offset - at->offset}});
        add_fix(snapshot->arena, finding, STR("Replace with 'UnityObjectToClipPos'"), finding->span,
                STR("UnityObjectToClipPos("));
    }
}

void findings_add_fixes(Snapshot *snapshot, Findings *findings) {
    Map respelt = {0};
    for (size_t i = 0; i < findings->list.count; i++) {
        Finding *finding = &findings->list.items[i];
        const Diagnostic *diagnostic = finding->diagnostic;
        if (diagnostic->mended.source == snapshot->source) add_replacement(snapshot, finding, &respelt);
        bool is_missing = diagnostic->code == DIAG_UNDECLARED || diagnostic->code == DIAG_UNKNOWN_TYPE;
        const char *header = is_missing ? advice_header(span_text(finding->span)) : NULL;
        if (header) add_include(snapshot, finding, header);
    }
    const Outline *outline = outline_of(snapshot, snapshot->source);
    for (size_t i = 0; i < outline->blocks.count; i++)
        if (outline->blocks.items[i].language == LANGUAGE_CG)
            offer_clip_positions(snapshot, &outline->blocks.items[i], findings);
}
