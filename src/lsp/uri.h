// File URIs, and the copies of Penumbra's library that editors can open.
#pragma once

#include "base/source.h"

// "file:///C%3A/a" gives "c:/a", and "file://server/a" "//server/a". Empty unless it is a sound URI of a file.
Str uri_to_path(Arena *arena, Str uri);
Str uri_from_path(Arena *arena, Str path);

// Writes a file of the library under the cache folder, read-only, and gives that path; empty if it cannot.
Str library_copy_path(Arena *arena, Str cache_folder, const Source *source);
// The library's own path for such a copy; otherwise `path`.
Str library_original_path(Arena *arena, Str cache_folder, Str path);
