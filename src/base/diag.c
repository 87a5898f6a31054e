// Gathers diagnostics: each once, at the user's own words, and no more of them than anyone would read.
#include "base/diag.h"

#include <stdio.h>

enum { MOST_KEPT = 1000, MOST_TRAIL_NOTES = 12, LONGEST_MESSAGE = 8192 };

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

// Leaves Penumbra's own text for the user's words that led there, if any did.
static Span blame(Span span) {
    for (Span at = span; at.source;) {
        if (source_is_users(at.source)) return at;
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

// The first error always gets in, and after it the machine's first failure, so that a status is never without its
// cause.
static bool has_room(const Diags *diags, DiagCode code) {
    Severity severity = diag_severity(code);
    return diags->list.count < (size_t)MOST_KEPT + (severity != SEVERITY_WARNING) + (severity == SEVERITY_FAILURE);
}

// A message may quote a name of any length, and be reported any number of times.
PRINTF_LIKE(2, 0) static Str format_message(char buffer[LONGEST_MESSAGE], const char *format, va_list arguments) {
    static const char ellipsis[] = "...";
    int length = vsnprintf(buffer, LONGEST_MESSAGE, format, arguments);
    if (length < 0) out_of_memory();
    if (length >= LONGEST_MESSAGE) memcpy(buffer + LONGEST_MESSAGE - sizeof ellipsis, ellipsis, sizeof ellipsis);
    return (Str){buffer, MIN(length, LONGEST_MESSAGE - 1)};
}

// Copies the message. Returns NULL where the diagnostic is not to be kept.
static Diagnostic *admit(Diags *diags, DiagCode code, Span span, Str message) {
    if (!has_room(diags, code)) return NULL;
    Identity identity = identity_of(code, span, message);
    Str key = {(const char *)&identity, sizeof identity};
    if (map_get(&diags->seen, key)) return NULL;
    Diagnostic *diagnostic = NEW(diags->arena, Diagnostic);
    *diagnostic = (Diagnostic){.code = code, .span = without_trail(span), .message = str_copy(diags->arena, message)};
    map_set(diags->arena, &diags->seen, str_copy(diags->arena, key), diagnostic);
    PUSH(diags->arena, diags->list, diagnostic);
    return diagnostic;
}

Diagnostic *diag_vreport(Diags *diags, DiagCode code, Span span, const char *format, va_list arguments) {
    diags->error_count += diag_severity(code) != SEVERITY_WARNING;
    if (diags->is_unheard || !has_room(diags, code)) return NULL;
    char buffer[LONGEST_MESSAGE];
    Span blamed = blame(span);
    Diagnostic *diagnostic = admit(diags, code, blamed, format_message(buffer, format, arguments));
    if (!diagnostic) return NULL;
    if (blamed.source != span.source && span.source->built_in)
        diag_note(diags, diagnostic, span, "the fault shows here, in Penumbra's library");
    const Trail *trail = blamed.trail;
    for (int i = 0; trail && i < MOST_TRAIL_NOTES; i++, trail = trail->at.trail) {
        if (!trail->at.source || !source_is_users(trail->at.source)) continue;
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
    char buffer[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    Str message = str_copy(diags->arena, format_message(buffer, format, arguments));
    va_end(arguments);
    if (span.source && span.source->origin.source) span = blame(span);
    PUSH(diags->arena, diagnostic->notes, (DiagNote){without_trail(span), message});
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
    Str word = suggestion->word, marked = span.source ? span_text(span) : STR("");
    const char *found =
        word.length && marked.length ? memmem(marked.data, marked.length, word.data, word.length) : NULL;
    if (found)
        diag_fix(diags, diagnostic, (Span){span.source, found - span.source->text.data, word.length}, suggestion->best);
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
        diag_fix(diags, copy, original->mended, original->replacement);
        for (size_t k = 0; k < original->notes.count; k++)
            diag_note(diags, copy, original->notes.items[k].span, "%s", original->notes.items[k].message.data);
        for (size_t k = 0; k < original->keywords.count; k++)
            PUSH(diags->arena, copy->keywords, str_copy(diags->arena, original->keywords.items[k]));
    }
}
