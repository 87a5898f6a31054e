// Penumbra's library is inside the program, so an editor is shown copies of its files.
#pragma once

#include "base/source.h"

// Writes a file of the library under the cache folder, read-only, and gives that path; empty if it cannot.
Str library_copy_path(Arena *arena, Str cache_folder, const Source *source);
// The library's own path for such a copy; otherwise `path`.
Str library_original_path(Arena *arena, Str cache_folder, Str path);
