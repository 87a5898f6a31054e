// File URIs.
#pragma once

#include "base/str.h"

// "file:///C%3A/a" gives "c:/a", and "file://server/a" "//server/a". Empty unless it is a sound URI of a file.
Str uri_to_path(Arena *arena, Str uri);
Str uri_from_path(Arena *arena, Str path);
