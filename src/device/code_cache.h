// Compiled code on disk. An entry is named by the hash of what it was made from, and ends in a checksum of both, so
// that one that was damaged or renamed is made afresh. A folder's name is followed by a NUL, and if it is empty there
// is no cache.
#pragma once

#include "base/str.h"

typedef struct CodeName {
    uint64_t high, low;
    const char *extension;
} CodeName;

CodeName code_name(Str source, const char *extension);
// Empty unless there is a sound entry, and both it and the folder are the user's own.
Str code_cache_read(Arena *arena, Str folder, CodeName name);
// The same, but that the entry may be another user's.
Str code_cache_read_shipped(Arena *arena, Str folder, CodeName name);
// A cache that cannot be written costs only time.
void code_cache_write(Arena *arena, Str folder, CodeName name, Str code);
