// Diagnostics: what is wrong, where, and under which stable code.
#pragma once

#include "base/map.h"
#include "base/source.h"

typedef enum Severity {
    SEVERITY_WARNING,
    SEVERITY_UNSUPPORTED, // valid in Unity, but beyond Penumbra
    SEVERITY_ERROR,       // the input is at fault
    SEVERITY_FAILURE,     // the machine is at fault
} Severity;

typedef enum DiagCode {
#define CODE(id, name, severity) DIAG_##id,
#include "base/codes/all.def"
#undef CODE
    DIAG_CODE_COUNT
} DiagCode;

typedef struct DiagNote {
    Span span;
    Str message;
} DiagNote;

typedef struct Diagnostic {
    DiagCode code;
    Span span; // in the user's text wherever that led to the fault; its trail has become notes
    Str message;
    LIST(DiagNote) notes;
    LIST(Str) keywords; // of the shader variant that brought it on
    Span mended;        // an editor may put `replacement` here; nowhere if no fix is known
    Str replacement;
} Diagnostic;

// Start one as `Diags diags = {.arena = arena}`. It belongs to one thread. Sources must outlive it; trails need not.
typedef struct Diags {
    Arena *arena;
    LIST(Diagnostic *) list;
    size_t error_count; // of reports above a warning, repeats too: compare it before and after a step
    Map seen;
    bool is_unheard; // reports are only counted, which spares the searches for what was meant
} Diags;

const char *diag_code_name(DiagCode code);
Severity diag_severity(DiagCode code);

// Messages start in lower case, quote names as 'name', and have no full stop.
// Returns NULL for a repeat of an earlier report, or past the most that are kept; the functions below take that too.
Diagnostic *diag_report(Diags *diags, DiagCode code, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
Diagnostic *diag_vreport(Diags *diags, DiagCode code, Span span, const char *format, va_list arguments)
    PRINTF_LIKE(4, 0);
void diag_note(Diags *diags, Diagnostic *diagnostic, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
// It is dropped unless `mended` is in the diagnostic's file, and reaches its place.
void diag_fix(Diags *diags, Diagnostic *diagnostic, Span mended, Str replacement);
void diag_report_lfs_pointer(Diags *diags, Span span, Str path);
// Adds "; did you mean 'x'?" where the suggestion found something.
void diag_suggest(Diags *diags, Diagnostic *diagnostic, const Suggestion *suggestion);

// SEVERITY_WARNING where there is nothing worse, or nothing at all.
Severity diags_worst(const Diags *diags);
// Whether `diags` holds one with the same code, place and message.
bool diags_have(const Diags *diags, const Diagnostic *diagnostic);
bool diags_have_code(const Diags *diags, DiagCode code);
// Copies what `from` holds and `diags` does not.
void diags_merge(Diags *diags, const Diags *from);

// `file:line:column: severity: message [code]`, the source line with a caret, and the notes likewise.
void diag_render(Text *out, const Diagnostic *diagnostic);
