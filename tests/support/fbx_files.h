// Small FBX files, as text and as binary.
#pragma once

#include "base/str.h"

// One scene in both versions: z is up, a unit is 2 m, and a square with a pivot hangs under a turned parent.
extern const char fbx_6[], fbx_7[];

Str binary_fbx(Arena *arena, const char *text, bool is_big_endian);
void append_number(Text *file, uint64_t number, size_t size, bool is_big_endian);
