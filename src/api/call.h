// What the public functions share: the context, and the guard that each runs under.
#pragma once

#include "device/device.h"
#include "penumbra/penumbra.h"
#include "project/project.h"

struct pn_context {
    Arena *arena, *call_arena;
    Arena *scenes_arena; // goes before the device does
    pn_diagnostic_callback *on_diagnostic;
    void *user_data;
    Files *files;
    ProjectOptions project_options;
    Str cache_folder;
    ThreadPool *pool;
    pn_device device_kind;
    Str vulkan_choice;
    Device *device; // NULL until context_device makes it
};

// One call of a public function.
typedef struct Call {
    pn_context *context;
    Arena *arena; // until the call returns
    Diags diags;  // delivered when the work ends
    const char *input;
    pn_status least_status; // for a fault whose diagnostic is not in `diags`
} Call;

typedef void CallWork(Call *call, void *arguments);

// Runs `work`, turns a lack of memory into a diagnostic, and gives the status of the worst diagnostic.
pn_status call_run(pn_context *context, CallWork *work, void *arguments);
// Hands the callback the diagnostics from the `first` on.
void call_deliver(Call *call, const Diags *diags, size_t first);
pn_status status_of(const Diags *diags);
// Tells the callback, for where there is no context to run a call in.
pn_status report_lack_of_memory(pn_diagnostic_callback *on_diagnostic, void *user_data);

// The context's device, which is started if need be. NULL after a diagnostic.
Device *context_device(Call *call);

// Without "./" or a closing '/', and never empty.
Str input_spelling(Arena *arena, const char *given);
// These pass paths that the caller gave to project/access.h.
void admit_input(Call *call, Str path);
void admit_asset(Call *call, Str path);
// A file is taken as an input, and a folder as one that an input would lie in.
void admit_place(Call *call, Str path);

// Reports a mistake of the caller's unless `condition` holds, and returns it.
static inline bool call_require(Call *call, bool condition, const char *complaint) {
    if (!condition) diag_report(&call->diags, DIAG_BAD_ARGUMENT, (Span){0}, "%s", complaint);
    return condition;
}
