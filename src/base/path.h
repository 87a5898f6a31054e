// Paths as text, with '/' between names.
#pragma once

#include "base/str.h"

// `relative` may use '\', '.' and '..'; an absolute one replaces `folder`. The result is a C string too.
Str path_join(Arena *arena, Str folder, Str relative);
// The length of the "/" that an absolute path starts with, or on Windows of its "c:/" or "//server/share/".
size_t path_root_length(Str path);
bool path_is_absolute(Str path);
// Empty for a bare name.
Str path_folder(Str path);
Str path_name(Str path);
// The name without its ending.
Str path_stem(Str path);
// What a stranger's words may give to a file's name: ASCII letters, digits, and '-' but not first. The rest become '_'.
Str path_plain_name(Arena *arena, Str words, size_t longest);
// In any letter case. The list ends in NULL.
bool path_ends_with_any(Str path, const char *const *endings);
// Whether `path` names something inside `folder`, at any depth, by their spelling alone.
bool path_is_under(Str path, Str folder);
