// Finds each kernel's object in the cache, under the name of its assembly, or has LLVM make it.
#include "device/cpu/jit/jit.h"

#include "base/limits.h"
#include "base/system.h"
#include "device/code_cache.h"
#include "device/cpu/jit/codegen.h"
#include "device/cpu/jit/link.h"
#include "device/cpu/llvm/backend.h"
#include "device/stages.h"

#include <stdlib.h>

typedef struct Job {
    JitRequest request;
    Arena *arena;
    Str assembly;
    const struct Job *twin; // an earlier job with the same assembly
    Str object, failure;
    bool needs_too_much_stack;
} Job;

typedef struct Batch {
    const Jit *jit;
    Job *jobs;
} Batch;

static void run_llvm(Job *job) {
    Str cause = STR("it lacks " BACKEND_FUNCTION), path = system_own_file(job->arena, BACKEND_MODULE);
    if (!path.length) {
        job->failure = STR("drawing on the CPU needs " BACKEND_MODULE ", which is not with this Penumbra; install "
                           "LLVM 16 or later (llvm-16-dev), and build with -DPENUMBRA_LLVM=ON");
        return;
    }
    void *module = system_open_library(job->arena, path.data, &cause);
    BackendFunction *compile = module ? (BackendFunction *)system_library_function(module, BACKEND_FUNCTION) : NULL;
    if (!compile) {
        job->failure = str_format(job->arena, "cannot load the code generator: %s", cause.data);
        return;
    }
    BackendResult result = compile(job->assembly.data, job->assembly.length);
    arena_defer(job->arena, result.release, result.owner);
    Str bytes = {result.bytes, result.size};
    if (result.needs_too_much_stack)
        job->needs_too_much_stack = true;
    else if (result.succeeded)
        job->object = bytes;
    else
        job->failure = str_format(job->arena, "LLVM refused a shader: %.*s", STR_ARG(bytes));
}

static void write_assembly(void *data, size_t index, unsigned thread) {
    (void)thread;
    Batch *batch = data;
    Job *job = &batch->jobs[index];
    job->assembly = codegen_kernel(job->arena, batch->jit->target, job->request.kernel);
}

static void find_object(void *data, size_t index, unsigned thread) {
    (void)thread;
    const Jit *jit = ((Batch *)data)->jit;
    Job *job = &((Batch *)data)->jobs[index];
    if (job->twin) return;
    CodeName name = code_name(job->assembly, "kernel");
    job->object = code_cache_read(job->arena, jit->cache_folder, name);
    if (!job->object.length) job->object = code_cache_read_shipped(job->arena, jit->shipped_folder, name);
    if (job->object.length) return;
    run_llvm(job);
    code_cache_write(job->arena, jit->cache_folder, name, job->object);
}

static bool install(const Job *job, Diags *diags) {
    const Job *made = job->twin ? job->twin : job;
    if (made->needs_too_much_stack) {
        diag_report(diags, DIAG_LIMIT, stage_span(job->request.kernel->program),
                    "this stage holds more values at once than fit the limit of %d MiB", LIMIT_KERNEL_STACK_MEBIBYTES);
        return false;
    }
    Str code = made->object.length ? link_kernel(job->arena, made->object) : STR("");
    union {
        const void *address;
        KernelFunction *function;
    } start = {code.length ? system_executable_copy(job->request.arena, code) : NULL};
    job->request.kernel->run = start.function;
    if (!start.address)
        diag_report(diags, DIAG_DEVICE_FAILED, (Span){0}, "%s",
                    made->failure.length ? made->failure.data
                    : code.length        ? "the system refuses to run generated code"
                                         : "LLVM wrote an object that cannot be linked");
    return start.address;
}

static int longest_first(const void *a, const void *b) {
    size_t first = ((const Job *)a)->assembly.length, second = ((const Job *)b)->assembly.length;
    return (first < second) - (first > second);
}

bool jit_compile(const Jit *jit, Arena *scratch, const JitRequest *requests, size_t count, Diags *diags) {
    Arena *arena = arena_create(scratch);
    Batch batch = {jit, NEW_ARRAY(arena, Job, count)};
    for (size_t i = 0; i < count; i++)
        batch.jobs[i] = (Job){requests[i], arena_create(arena)};
    pool_run(jit->pool, count, write_assembly, &batch);
    qsort(batch.jobs, count, sizeof *batch.jobs, longest_first);
    Map by_assembly = {0};
    for (size_t i = 0; i < count; i++) {
        void **first = map_slot(arena, &by_assembly, batch.jobs[i].assembly);
        batch.jobs[i].twin = *first;
        if (!*first) *first = &batch.jobs[i];
    }
    pool_run(jit->pool, count, find_object, &batch);
    bool all_installed = true;
    for (size_t i = 0; i < count; i++)
        all_installed &= install(&batch.jobs[i], diags);
    arena_destroy(arena);
    return all_installed;
}
