// Every public function runs its work through here, so none can lose a diagnostic or meet a lack of memory unguarded.
#include "api/call.h"

#include "base/path.h"
#include "project/access.h"

pn_status status_of(const Diags *diags) {
    if (diags_worst(diags) == SEVERITY_FAILURE) return PN_MACHINE_FAILURE;
    if (diags_have_code(diags, DIAG_BAD_ARGUMENT)) return PN_BAD_ARGUMENT;
    return diags->error_count ? PN_BAD_INPUT : PN_OK;
}

static void deliver_one(const Call *call, const Diagnostic *diagnostic) {
    static const pn_severity severities[] = {[SEVERITY_WARNING] = PN_SEVERITY_WARNING,
                                             [SEVERITY_UNSUPPORTED] = PN_SEVERITY_UNSUPPORTED,
                                             [SEVERITY_ERROR] = PN_SEVERITY_ERROR,
                                             [SEVERITY_FAILURE] = PN_SEVERITY_ERROR};
    Span span = diagnostic->span;
    Position position = span_has_place(span) ? span_position(span) : (Position){0};
    const char **keywords = NEW_ARRAY(call->arena, const char *, diagnostic->keywords.count);
    for (size_t i = 0; i < diagnostic->keywords.count; i++)
        keywords[i] = str_copy(call->arena, diagnostic->keywords.items[i]).data;
    Text text = {.arena = call->arena};
    diag_render(&text, diagnostic);
    pn_diagnostic delivered = {.severity = severities[diag_severity(diagnostic->code)],
                               .code = diag_code_name(diagnostic->code),
                               .message = diagnostic->message.data,
                               .input = call->input,
                               .file = span.source ? span.source->path.data : NULL,
                               .line = position.line,
                               .column = position.column,
                               .keywords = keywords,
                               .keyword_count = diagnostic->keywords.count,
                               .text = text_str(&text).data};
    call->context->on_diagnostic(&delivered, call->context->user_data);
}

void call_deliver(Call *call, const Diags *diags, size_t first) {
    for (size_t i = first; call->context->on_diagnostic && i < diags->list.count; i++)
        deliver_one(call, diags->list.items[i]);
}

pn_status report_lack_of_memory(pn_diagnostic_callback *on_diagnostic, void *user_data) {
    pn_diagnostic diagnostic = {.severity = PN_SEVERITY_ERROR,
                                .code = diag_code_name(DIAG_OUT_OF_MEMORY),
                                .message = "memory ran out",
                                .text = "penumbra: error: memory ran out [out-of-memory]\n"};
    if (on_diagnostic) on_diagnostic(&diagnostic, user_data);
    return PN_MACHINE_FAILURE;
}

typedef struct GuardedCall {
    Call call;
    CallWork *work;
    void *arguments;
} GuardedCall;

static void work_and_deliver(void *data) {
    GuardedCall *guarded = data;
    guarded->work(&guarded->call, guarded->arguments);
    call_deliver(&guarded->call, &guarded->call.diags, 0);
}

pn_status call_run(pn_context *context, CallWork *work, void *arguments) {
    GuardedCall guarded = {{context, context->call_arena, {.arena = context->call_arena}}, work, arguments};
    pn_status status = guard_run(work_and_deliver, &guarded)
                           ? MAX(status_of(&guarded.call.diags), guarded.call.least_status)
                           : report_lack_of_memory(context->on_diagnostic, context->user_data);
    arena_reset(context->call_arena);
    return status;
}

Str input_spelling(Arena *arena, const char *given) {
    Str input = path_join(arena, STR(""), str_from(given));
    return input.length ? input : STR(".");
}

void admit_input(Call *call, Str path) {
    access_admit_input(call->context->files, call->arena, path);
}

void admit_asset(Call *call, Str path) {
    access_admit_asset(call->context->files, call->arena, path);
}

void admit_place(Call *call, Str path) {
    if (system_file_kind(str_copy(call->arena, path).data) == FILE_FOLDER)
        access_admit_place(call->context->files, call->arena, path);
    else
        admit_input(call, path);
}
