// Writing what a call has made. A stranger's project may hold a link or a pipe just where an output is to go, so no
// write passes these rules by: docs/security.md has them. Each function gives false after a diagnostic.
#pragma once

#include "api/call.h"

// Reports `cause`, which is what a system call gave for `path`, unless it is NULL.
bool output_succeeded(Call *call, Str path, const char *cause);

// For a file or a folder that the caller named. The inputs must have been admitted.
bool output_is_allowed(Call *call, Str path);
bool output_write(Call *call, Str path, Str bytes);
bool output_make_folders_above(Call *call, Str path);

// For a path of Penumbra's choosing, inside a folder that the caller named. Both folders are made, and no link is
// followed on the way from the outer one.
bool output_make_folder_in(Call *call, Str folder, Str inner);
bool output_write_in(Call *call, Str folder, Str inner, Str bytes);
