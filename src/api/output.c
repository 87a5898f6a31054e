// The fence judges the paths that the caller gave. Below those, a path must really be what it is spelt as.
#include "api/output.h"

#include "base/path.h"

bool output_succeeded(Call *call, Str path, const char *cause) {
    if (cause) diag_report(&call->diags, DIAG_CANNOT_WRITE, (Span){0}, "cannot write '%.*s': %s", STR_ARG(path), cause);
    return !cause;
}

bool output_is_allowed(Call *call, Str path) {
    return output_succeeded(call, path, fence_refusal_to_write(files_fence(call->context->files), call->arena, path));
}

bool output_write(Call *call, Str path, Str bytes) {
    return output_is_allowed(call, path) &&
           output_succeeded(call, path, system_write_file(call->arena, path.data, bytes));
}

bool output_make_folders_above(Call *call, Str path) {
    return output_succeeded(call, path,
                            system_make_folders(call->arena, str_copy(call->arena, path_folder(path)).data));
}

static const char *make_own_folder(Arena *arena, Str folder, Str inner) {
    Str path = path_join(arena, folder, inner);
    const char *cause = system_make_folders(arena, path.data);
    if (cause) return cause;
    Str real = system_real_path(arena, path.data), as_spelt = path_join(arena, real_destination(arena, folder), inner);
    if (system_file_kind(path.data) != FILE_FOLDER) return "it is not a folder";
    return str_equal_nocase(real, as_spelt) ? NULL : "it is a link, and only a link that you name is followed";
}

bool output_make_folder_in(Call *call, Str folder, Str inner) {
    return output_is_allowed(call, folder) &&
           output_succeeded(call, path_join(call->arena, folder, inner), make_own_folder(call->arena, folder, inner));
}

bool output_write_in(Call *call, Str folder, Str inner, Str bytes) {
    Str path = path_join(call->arena, folder, inner);
    return output_make_folder_in(call, folder, path_folder(inner)) &&
           output_succeeded(call, path, system_replace_file(call->arena, path.data, bytes));
}
