// What to say of text that looks right in an editor or on a web page, and is no code.
#include "base/limits.h"
#include "hlsl/lexer.h"

// The characters from `first` to `last`.
typedef struct Lookalike {
    const char *first, *last;
    const char *name, *remedy;
    bool is_space;
} Lookalike;

static const Lookalike lookalikes[] = {
    {"\xC2\xA0", "\xC2\xA0", "a no-break space", "an ordinary space", true},
    {"\xE2\x80\xAF", "\xE2\x80\xAF", "a no-break space", "an ordinary space", true},
    {"\xE2\x80\x80", "\xE2\x80\x8A", "a typeset space", "an ordinary space", true},
    {"\xE3\x80\x80", "\xE3\x80\x80", "a full-width space", "an ordinary space", true},
    {"\xE2\x80\x8B", "\xE2\x80\x8B", "a zero-width space", "nothing", true},
    {"\xE2\x80\x8C", "\xE2\x80\x8F", "an invisible character", "nothing", true},
    {"\xE2\x81\xA0", "\xE2\x81\xA0", "an invisible character", "nothing", true},
    {"\xC2\xAD", "\xC2\xAD", "a soft hyphen", "nothing"},
    {"\xE2\x80\x9C", "\xE2\x80\x9F", "a curly quote", "a straight quote (\")"},
    {"\xE2\x80\x98", "\xE2\x80\x9B", "a curly quote", "a straight quote (')"},
    {"\xE2\x80\x90", "\xE2\x80\x95", "a dash", "a minus sign (-)"},
    {"\xE2\x88\x92", "\xE2\x88\x92", "a typeset minus", "a minus sign (-)"},
    {"\xC3\x97", "\xC3\x97", "a multiplication sign", "an asterisk (*)"},
    {"\xE3\x80\x81", "\xE3\x80\x91", "a full-width character", "its ASCII form"},
    {"\xEF\xBC\x81", "\xEF\xBD\x9E", "a full-width character", "its ASCII form"},
    // No UTF-8 starts as these do. They are what editors save as "ANSI": first Windows-1252, then GBK.
    {"\xA0", "\xA0", "a no-break space", "an ordinary space", true},
    {"\x93", "\x94", "a curly quote", "a straight quote (\")"},
    {"\x91", "\x92", "a curly quote", "a straight quote (')"},
    {"\x96", "\x97", "a dash", "a minus sign (-)"},
    {"\xA1\xA1", "\xA1\xA1", "a full-width space", "an ordinary space", true},
    {"\xA1\xB0", "\xA1\xB1", "a curly quote", "a straight quote (\")"},
    {"\xA3\xA1", "\xA3\xFE", "a full-width character", "its ASCII form"},
};

// Of the first character; NULL if it is none.
static const Lookalike *find_lookalike(Str text) {
    for (const Lookalike *row = lookalikes; row < lookalikes + COUNT_OF(lookalikes); row++) {
        size_t length = strlen(row->first);
        if (text.length >= length && memcmp(text.data, row->first, length) >= 0 &&
            memcmp(text.data, row->last, length) <= 0)
            return row;
    }
    return NULL;
}

bool is_wide_space(Str text) {
    const Lookalike *lookalike = text.length && !is_ascii(text.data[0]) ? find_lookalike(text) : NULL;
    return lookalike && lookalike->is_space;
}

Str stray_kind(Str text) {
    const Lookalike *lookalike = find_lookalike(text);
    if (lookalike) return str_from(lookalike->name);
    return is_ascii(text.data[0]) ? str_slice(text, 0, 1) : STR("not ASCII");
}

void report_stray_text(Diags *diags, Span span) {
    Str text = span_text(span);
    const Lookalike *lookalike = find_lookalike(text);
    char first = text.data[0];
    if (str_starts_with(text, "/*") || first == '"') {
        span.length = first == '/' ? 2 : 1;
        diag_report(diags, DIAG_UNTERMINATED, span, "this %s is never closed", first == '/' ? "comment" : "string");
    } else if (lookalike) {
        diag_report(diags, DIAG_BAD_CHARACTER, span, "this is %s; replace it, and any others, with %s", lookalike->name,
                    lookalike->remedy);
    } else if (!is_ascii(first)) {
        diag_report(diags, DIAG_BAD_CHARACTER, span, "text that is not ASCII may stand only in comments and strings");
    } else if (first < ' ' || first == '\x7F') {
        diag_report(diags, DIAG_BAD_CHARACTER, span, "stray control character 0x%02X", first);
    } else if (text.length > LIMIT_WORD_BYTES && (continues_name(first) || first == '.')) {
        diag_report(diags, DIAG_LIMIT, span, "this word is longer than the limit of %d characters", LIMIT_WORD_BYTES);
    } else {
        diag_report(diags, DIAG_BAD_CHARACTER, span, "stray '%c'", first);
    }
}

bool require_plain_source(const Source *source, Diags *diags) {
    Str text = source->text;
    if (text.length > (size_t)LIMIT_SOURCE_MEBIBYTES << 20) {
        diag_report(diags, DIAG_LIMIT, (Span){source}, "the file is larger than the limit of %d MiB for source text",
                    LIMIT_SOURCE_MEBIBYTES);
        return false;
    }
    if (!source_is_utf16(source)) return true;
    diag_report(diags, DIAG_BAD_ENCODING, (Span){source}, UTF16_FAULT);
    return false;
}
