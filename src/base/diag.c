#include "base/diag.h"

enum { MOST_KEPT = 1000, MOST_TRAIL_NOTES = 12, SHOWN_BEFORE_CARET = 100, SHOWN_AFTER_CARET = 80 };

static const struct {
    const char *name;
    Severity severity;
} codes[] = {
#define CODE(id, name, severity) {name, SEVERITY_##severity},
#include "base/codes/all.def"
#undef CODE
};

const char *diag_code_name(DiagCode code) {
    return codes[code].name;
}

Severity diag_severity(DiagCode code) {
    return codes[code].severity;
}

static Span without_trail(Span span) {
    span.trail = NULL;
    return span;
}

static bool is_users(const Source *source) {
    return !source->built_in && !source->origin.source;
}

// Leaves Penumbra's own text for the user's words that led there, if any did.
static Span blame(Span span) {
    for (Span at = span; at.source;) {
        if (is_users(at.source)) return at;
        at = at.trail ? at.trail->at : at.source->origin;
    }
    return span;
}

typedef struct Identity {
    uint64_t code, file, offset, message;
} Identity;

static Identity identity_of(DiagCode code, Span span, Str message) {
    return (Identity){code, span.source ? hash_bytes(span.source->path.data, span.source->path.length) : 0, span.offset,
                      hash_bytes(message.data, message.length)};
}

// Returns NULL where the diagnostic is not to be kept.
static Diagnostic *admit(Diags *diags, DiagCode code, Span span, Str message) {
    // The first error always gets in, so that a failure is never without its cause.
    size_t most = MOST_KEPT + (diag_severity(code) != SEVERITY_WARNING);
    if (diags->list.count >= most) return NULL;
    Identity identity = identity_of(code, span, message);
    Str key = {(const char *)&identity, sizeof identity};
    if (map_get(&diags->seen, key)) return NULL;
    Diagnostic *diagnostic = NEW(diags->arena, Diagnostic);
    *diagnostic = (Diagnostic){.code = code, .span = without_trail(span), .message = message};
    map_set(diags->arena, &diags->seen, str_copy(diags->arena, key), diagnostic);
    PUSH(diags->arena, diags->list, diagnostic);
    return diagnostic;
}

Diagnostic *diag_vreport(Diags *diags, DiagCode code, Span span, const char *format, va_list arguments) {
    diags->error_count += diag_severity(code) != SEVERITY_WARNING;
    if (diags->is_unheard || diags->list.count > MOST_KEPT) return NULL;
    Text message = {.arena = diags->arena};
    text_vprintf(&message, format, arguments);
    Span blamed = blame(span);
    Diagnostic *diagnostic = admit(diags, code, blamed, text_str(&message));
    if (!diagnostic) return NULL;
    if (blamed.source != span.source && span.source->built_in)
        diag_note(diags, diagnostic, span, "the fault shows here, in Penumbra's library");
    const Trail *trail = blamed.trail;
    for (int i = 0; trail && i < MOST_TRAIL_NOTES; i++, trail = trail->at.trail) {
        if (!trail->at.source || !is_users(trail->at.source)) continue;
        if (trail->kind == TRAIL_INCLUDE)
            diag_note(diags, diagnostic, trail->at, "included from here");
        else
            diag_note(diags, diagnostic, trail->at, "in macro '%.*s', used here", STR_ARG(span_text(trail->at)));
    }
    return diagnostic;
}

Diagnostic *diag_report(Diags *diags, DiagCode code, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = diag_vreport(diags, code, span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

void diag_note(Diags *diags, Diagnostic *diagnostic, Span span, const char *format, ...) {
    if (!diagnostic) return;
    Text message = {.arena = diags->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    if (span.source && span.source->origin.source) span = blame(span);
    PUSH(diags->arena, diagnostic->notes, (DiagNote){without_trail(span), text_str(&message)});
}

void diag_fix(Diags *diags, Diagnostic *diagnostic, Span mended, Str replacement) {
    if (!diagnostic || !mended.source) return;
    if (!span_holds(mended, diagnostic->span) && !span_holds(diagnostic->span, mended)) return;
    diagnostic->mended = without_trail(mended);
    diagnostic->replacement = str_copy(diags->arena, replacement);
}

void diag_report_lfs_pointer(Diags *diags, Span span, Str path) {
    diag_report(diags, DIAG_LFS_POINTER, span,
                "'%.*s' is a Git LFS pointer and not the file itself; run 'git lfs pull'", STR_ARG(path));
}

void diag_suggest(Diags *diags, Diagnostic *diagnostic, const Suggestion *suggestion) {
    if (!diagnostic || !suggestion->best.length) return;
    diagnostic->message =
        str_format(diags->arena, "%s; did you mean '%.*s'?", diagnostic->message.data, STR_ARG(suggestion->best));
    Span span = diagnostic->span;
    Str word = suggestion->word;
    for (; span.source && word.length && span.length >= word.length; span.offset++, span.length--) {
        Span part = {span.source, span.offset, word.length};
        if (!str_equal(span_text(part), word)) continue;
        diag_fix(diags, diagnostic, part, suggestion->best);
        break;
    }
}

Severity diags_worst(const Diags *diags) {
    Severity worst = SEVERITY_WARNING;
    for (size_t i = 0; i < diags->list.count; i++)
        worst = MAX(worst, diag_severity(diags->list.items[i]->code));
    return worst;
}

bool diags_have(const Diags *diags, const Diagnostic *diagnostic) {
    Identity identity = identity_of(diagnostic->code, diagnostic->span, diagnostic->message);
    return map_get(&diags->seen, (Str){(const char *)&identity, sizeof identity});
}

bool diags_have_code(const Diags *diags, DiagCode code) {
    for (size_t i = 0; i < diags->list.count; i++)
        if (diags->list.items[i]->code == code) return true;
    return false;
}

void diags_merge(Diags *diags, const Diags *from) {
    diags->error_count += from->error_count;
    for (size_t i = 0; i < from->list.count; i++) {
        const Diagnostic *original = from->list.items[i];
        Diagnostic *copy = admit(diags, original->code, original->span, original->message);
        if (!copy) continue;
        copy->message = str_copy(diags->arena, original->message);
        diag_fix(diags, copy, original->mended, original->replacement);
        for (size_t k = 0; k < original->notes.count; k++)
            diag_note(diags, copy, original->notes.items[k].span, "%s", original->notes.items[k].message.data);
        for (size_t k = 0; k < original->keywords.count; k++)
            PUSH(diags->arena, copy->keywords, str_copy(diags->arena, original->keywords.items[k]));
    }
}

// A stranger's control characters must not reach the terminal.
static void append_printable(Text *out, Str s) {
    for (size_t i = 0; i < s.length; i++) {
        bool control = ((unsigned char)s.data[i] < ' ' && s.data[i] != '\t') || s.data[i] == 0x7F;
        text_append(out, control ? STR("?") : str_slice(s, i, i + 1));
    }
}

static bool continues_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

static void append_marks(Text *out, Str under, Str mark) {
    for (size_t i = 0; i < under.length; i++) {
        unsigned char byte = under.data[i];
        if (continues_character(under.data[i])) continue;
        text_append(out, byte == '\t' ? STR("\t") : mark);
        // These lead bytes start the Chinese, Japanese and Korean scripts, which take two columns.
        if (byte >= 0xE3 && byte <= 0xED) text_append(out, mark);
    }
}

static void render_excerpt(Text *out, Span span, Position position) {
    Str line = position.line_text;
    size_t caret = position.line_offset;
    size_t start = caret - MIN(caret, (size_t)SHOWN_BEFORE_CARET), end = MIN(line.length, caret + SHOWN_AFTER_CARET);
    while (start < caret && continues_character(line.data[start]))
        start++;
    while (end < line.length && end > caret && continues_character(line.data[end]))
        end--;
    text_printf(out, "%5u | ", position.line);
    append_printable(out, str_slice(line, start, end));
    text_append(out, STR("\n      | "));
    append_marks(out, str_slice(line, start, caret), STR(" "));
    text_append(out, STR("^"));
    size_t marked_end = MIN(end, caret + span.length);
    if (marked_end > caret) append_marks(out, str_slice(line, caret + 1, marked_end), STR("~"));
    text_append(out, STR("\n"));
}

static void render_entry(Text *out, Span span, const char *kind, Str message, const char *code) {
    bool has_place = span.source && (span.offset || span.length);
    Position position = has_place ? span_position(span) : (Position){0};
    append_printable(out, span.source ? span.source->path : STR("penumbra"));
    if (has_place) text_printf(out, ":%u:%u", position.line, position.column);
    text_printf(out, ": %s: ", kind);
    append_printable(out, message);
    if (code) text_printf(out, " [%s]", code);
    text_append(out, STR("\n"));
    if (has_place) render_excerpt(out, span, position);
}

void diag_render(Text *out, const Diagnostic *diagnostic) {
    static const char *const kinds[] = {"warning", "unsupported", "error", "error"};
    render_entry(out, diagnostic->span, kinds[diag_severity(diagnostic->code)], diagnostic->message,
                 diag_code_name(diagnostic->code));
    for (size_t i = 0; i < diagnostic->notes.count; i++)
        render_entry(out, diagnostic->notes.items[i].span, "note", diagnostic->notes.items[i].message, NULL);
    for (size_t i = 0; i < diagnostic->keywords.count; i++) {
        text_append(out, i ? STR(" ") : STR("      = with keywords "));
        append_printable(out, diagnostic->keywords.items[i]);
    }
    if (diagnostic->keywords.count) text_append(out, STR("\n"));
}
