// Checks many files on the context's threads. The calling thread delivers finished files in order between jobs of its
// own, and frees each project's headers after the project's last file.
#include "penumbra/check.h"

#include "api/shard.h"
#include "base/path.h"
#include "project/survey.h"
#include "shaderlab/check.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct OpenProject {
    Arena *arena;
    const ShaderCompiler *compiler;
    size_t waiting_files;
} OpenProject;

typedef struct FileJob {
    Str path, input; // the second led to the first
    Str absolute_path;
    bool is_of_other_shard;
    OpenProject *project;
    Diags diags;
    CheckCounts counts;
    atomic_bool is_done;
} FileJob;

typedef struct Check {
    const char *const *paths;
    size_t path_count;
    pn_check_desc desc;
    Call *call;
    Map roots, projects, listed; // by the paths of folders, of projects, and of files
    LIST(FileJob *) jobs;
    Arena **scratch; // for each thread
    pn_check_progress progress;
} Check;

// A folder may hold several projects. Its files that are in none count as one.
static OpenProject *project_of(Check *check, Str path, Str input) {
    Call *call = check->call;
    Str root = project_find_root_of_file(call->arena, &check->roots, path);
    bool is_loose_file = !root.length && str_equal(path, input);
    Str home = root.length ? root : is_loose_file ? path_folder(path) : input;
    Str key = str_format(call->arena, "%d%.*s", is_loose_file, STR_ARG(home));
    OpenProject *project = map_get(&check->projects, key);
    if (!project) {
        project = NEW(call->arena, OpenProject);
        project->arena = arena_create(call->arena);
        Project *opened = project_open(project->arena, call->context->files, root.length ? path : input,
                                       &call->context->project_options);
        project->compiler = shader_compiler_create(project->arena, opened);
        map_set(call->arena, &check->projects, key, project);
    }
    return project;
}

static void add_job(Check *check, Str path, Str input) {
    Arena *arena = check->call->arena;
    void **listed = map_slot(arena, &check->listed, path);
    if (*listed) return;
    FileJob *job = *listed = NEW(arena, FileJob);
    job->path = path;
    job->input = input;
    PUSH(arena, check->jobs, job);
}

static void add_input(Check *check, const char *written) {
    Call *call = check->call;
    Str input = input_spelling(call->arena, written);
    admit_input(call, input);
    FileKind kind = system_file_kind(input.data);
    bool is_packed = files_package_of(input).length && !is_checkable(input);
    if (kind == FILE_FOLDER || is_packed) {
        size_t errors_before = call->diags.error_count;
        StrList paths = is_packed ? survey_package(call->arena, call->context->files, input, is_checkable, &call->diags)
                                  : survey_files(call->arena, call->context->files, input, is_checkable, &call->diags);
        for (size_t i = 0; i < paths.count; i++)
            add_job(check, paths.items[i], input);
        if (!paths.count && call->diags.error_count == errors_before)
            diag_report(&call->diags, DIAG_BAD_ARGUMENT, (Span){0}, "there is no .shader or .compute file under '%s'",
                        written);
    } else if (is_checkable(input) || kind == FILE_MISSING) {
        add_job(check, input, input);
    } else {
        diag_report(&call->diags, DIAG_BAD_ARGUMENT, (Span){0},
                    "'%s' is no .shader or .compute file; an include file is checked through the shaders that use it",
                    written);
    }
}

static int rank_of(char c) {
    return c == '/' ? 1 : 2 * (unsigned char)c;
}

// As a walk of folders meets them: '/' comes before every other character, and after the end.
static int by_absolute_path(const void *a, const void *b) {
    const char *first = (*(FileJob *const *)a)->absolute_path.data,
               *second = (*(FileJob *const *)b)->absolute_path.data;
    while (*first && *first == *second)
        first++, second++;
    return rank_of(*first) - rank_of(*second);
}

// Neither the order of the inputs nor their spelling changes which files those are.
static void keep_jobs_of_shard(Check *check) {
    Arena *arena = check->call->arena;
    size_t count = check->jobs.count;
    if (check->desc.shard.count <= 1 || !count) return;
    Str working_folder = system_real_path(arena, ".");
    FileJob **sorted = arena_copy(arena, check->jobs.items, count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i]->absolute_path = path_join(arena, working_folder, sorted[i]->path);
    qsort(sorted, count, sizeof *sorted, by_absolute_path);
    size_t start = pn_shard_start(check->desc.shard, count), end = pn_shard_end(check->desc.shard, count);
    for (size_t i = 0; i < count; i++)
        sorted[i]->is_of_other_shard = i < start || i >= end;
    check->jobs.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!check->jobs.items[i]->is_of_other_shard) check->jobs.items[check->jobs.count++] = check->jobs.items[i];
}

static void deliver_finished(Check *check) {
    Call *call = check->call;
    pn_check_progress *progress = &check->progress;
    while (progress->files_done < check->jobs.count && check->jobs.items[progress->files_done]->is_done) {
        FileJob *job = check->jobs.items[progress->files_done++];
        Call delivery = {call->context, job->diags.arena, .input = job->path.data};
        call_deliver(&delivery, &job->diags, 0);
        call->least_status = MAX(call->least_status, status_of(&job->diags));
        progress->faulty_files += job->diags.error_count != 0;
        progress->passes += job->counts.passes;
        progress->variants += job->counts.variants;
        arena_destroy(job->diags.arena);
        if (!--job->project->waiting_files) arena_destroy(job->project->arena);
        if (check->desc.on_progress) check->desc.on_progress(progress, check->desc.user_data);
    }
}

static void run_job(void *data, size_t index, unsigned thread) {
    static const VariantPolicy policies[] = {[PN_VARIANTS_COVER] = VARIANTS_COVER,
                                             [PN_VARIANTS_DEFAULT] = VARIANTS_DEFAULT,
                                             [PN_VARIANTS_ALL] = VARIANTS_ALL};
    Check *check = data;
    FileJob *job = check->jobs.items[index];
    job->diags.arena = arena_create(check->call->arena);
    const Source *source = checkable_read(check->call->context->files, job->path, &job->diags);
    if (source)
        job->counts = check_file(job->project->compiler, check->scratch[thread], source, policies[check->desc.variants],
                                 &job->diags);
    arena_reset(check->scratch[thread]);
    job->is_done = true;
    if (thread == 0) deliver_finished(check);
}

static void check_paths(Call *call, void *arguments) {
    Check *check = arguments;
    check->call = call;
    if (!call_require(call, (unsigned)check->desc.variants <= PN_VARIANTS_ALL, "there is no such variant policy") ||
        !shard_is_sound(call, check->desc.shard))
        return;
    for (size_t i = 0; i < check->path_count; i++)
        if (call_require(call, check->paths && check->paths[i] && *check->paths[i], "a path is empty"))
            add_input(check, check->paths[i]);
    keep_jobs_of_shard(check);
    for (size_t i = 0; i < check->jobs.count; i++) {
        FileJob *job = check->jobs.items[i];
        job->project = project_of(check, job->path, job->input);
        job->project->waiting_files++;
    }
    ThreadPool *pool = call->context->pool;
    check->scratch = NEW_ARRAY(call->arena, Arena *, pool_thread_count(pool));
    for (unsigned i = 0; i < pool_thread_count(pool); i++)
        check->scratch[i] = arena_create(call->arena);
    check->progress.file_count = check->jobs.count;
    pool_run(pool, check->jobs.count, run_job, check);
    deliver_finished(check);
}

pn_status pn_check(pn_context *context, const char *const *paths, size_t path_count, const pn_check_desc *desc) {
    return call_run(context, check_paths, &(Check){paths, path_count, desc ? *desc : (pn_check_desc){0}});
}
