// Finds files whatever the letter case of their paths, as Unity does on Windows and macOS. Any thread may call it.
#pragma once

#include "base/str.h"

typedef struct CaseFinder CaseFinder;

CaseFinder *case_finder_create(Arena *arena);
// The path of the file on disk that `path` names when letter case is ignored; empty if there is none.
Str find_file_in_any_case(CaseFinder *finder, Arena *arena, Str path);
