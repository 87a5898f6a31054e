// Contexts: the files, threads and device that scenes share.
#include "api/call.h"

#include "base/limits.h"
#include "base/path.h"
#include "device/vulkan/vulkan.h"
#include "project/access.h"

enum { MOST_THREADS = 1024 };
_Static_assert(PN_MAX_PICTURE_SIDE == LIMIT_PICTURE_SIDE, "the public header states the limit");

const char *pn_version(void) {
    return PENUMBRA_VERSION;
}

static Str keep_folder(Call *call, const char *path) {
    Str folder = str_copy(call->context->arena, str_from(path));
    if (system_file_kind(folder.data) != FILE_FOLDER)
        diag_report(&call->diags, DIAG_BAD_ARGUMENT, (Span){0}, "'%s' is not a folder", folder.data);
    access_admit_folder(call->context->files, call->arena, folder);
    return folder;
}

static void keep_project_options(Call *call, const pn_context_desc *desc) {
    Arena *arena = call->context->arena;
    ProjectOptions *options = &call->context->project_options;
    for (size_t i = 0; i < desc->include_folder_count; i++)
        PUSH(arena, options->include_folders, keep_folder(call, desc->include_folders[i]));
    for (size_t i = 0; i < desc->package_count; i++)
        PUSH(arena, options->packages,
             (Package){str_copy(arena, str_from(desc->packages[i].name)), keep_folder(call, desc->packages[i].folder)});
    if (desc->unity_includes) options->unity_includes = keep_folder(call, desc->unity_includes);
    for (size_t i = 0; i < desc->allowed_folder_count; i++)
        access_allow(call->context->files, call->arena, keep_folder(call, desc->allowed_folders[i]));
}

Device *context_device(Call *call) {
    pn_context *context = call->context;
#ifdef PENUMBRA_WITHOUT_DRAWING
    diag_report(&call->diags, DIAG_DEVICE_FAILED, (Span){0}, "this build does not draw");
#else
    DeviceDesc desc = {context->pool, context->cache_folder};
    if (!context->device)
        context->device = context->device_kind == PN_DEVICE_VULKAN
                              ? vulkan_device_create(context->arena, &desc, context->vulkan_choice, &call->diags)
                              : cpu_device_create(context->arena, &desc);
#endif
    return context->device;
}

static void set_up(Call *call, void *arguments) {
    const pn_context_desc *desc = arguments;
    pn_context *context = call->context;
    context->files = files_create(context->arena);
    files_confine(context->files, NULL);
    keep_project_options(call, desc);
    if (!call_require(call, desc->threads <= MOST_THREADS, "there can be at most 1024 threads") ||
        !call_require(call, (unsigned)desc->device <= PN_DEVICE_VULKAN, "there is no such device"))
        return;
    context->cache_folder = desc->cache_folder ? str_copy(context->arena, str_from(desc->cache_folder))
                                               : system_cache_folder(context->arena);
    context->project_options.cache_folder = context->cache_folder;
    context->pool = pool_create(context->arena, desc->threads);
    context->scenes_arena = arena_create(context->arena);
    context->device_kind = desc->device;
    context->vulkan_choice = str_copy(context->arena, str_from(desc->vulkan_device));
    // A machine without it is told so before any input is read.
    if (desc->device == PN_DEVICE_VULKAN) context_device(call);
}

typedef struct Birth {
    Arena *arena;
    pn_context *context;
} Birth;

static void allocate_context(void *data) {
    Birth *birth = data;
    birth->arena = arena_create(NULL);
    birth->context = NEW(birth->arena, pn_context);
    *birth->context = (pn_context){birth->arena, arena_create(birth->arena)};
}

pn_status pn_context_create(const pn_context_desc *desc, pn_context **context) {
    pn_context_desc given = desc ? *desc : (pn_context_desc){0};
    Birth birth = {0};
    pn_status status;
    if (guard_run(allocate_context, &birth)) {
        birth.context->on_diagnostic = given.on_diagnostic;
        birth.context->user_data = given.user_data;
        status = call_run(birth.context, set_up, &given);
    } else {
        status = report_lack_of_memory(given.on_diagnostic, given.user_data);
    }
    if (status != PN_OK) arena_destroy(birth.arena);
    *context = status == PN_OK ? birth.context : NULL;
    return status;
}

void pn_context_destroy(pn_context *context) {
    if (!context) return;
    arena_destroy(context->scenes_arena);
    arena_destroy(context->arena);
}

typedef struct AddedFile {
    Str path, bytes;
} AddedFile;

static void add_file(Call *call, void *arguments) {
    const AddedFile *file = arguments;
    if (call_require(call, file->path.length && file->bytes.length <= LIMIT_FILE_BYTES,
                     "an added file needs a path, and at most 1 GiB"))
        files_add_buffer(call->context->files, path_join(call->arena, STR(""), file->path), file->bytes);
}

pn_status pn_context_add_file(pn_context *context, const char *path, const void *bytes, size_t size) {
    return call_run(context, add_file, &(AddedFile){str_from(path), {bytes, size}});
}
