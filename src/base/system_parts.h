// What system_common.c and the file of one operating system give each other.
#pragma once

#include "base/system.h"

// In any order, with "." and ".." among them.
StrList system_folder_entries(Arena *arena, const char *path);
// Its parent exists. NULL, or the cause of failure; one that is there already is none.
const char *system_make_folder(const char *path);
// The folder of the program or shared library that this code is part of; empty if the system does not say.
Str system_code_folder(Arena *arena);
// Where the running program's shared libraries are looked for.
StrList system_library_folders(Arena *arena);

// Why system_read_file takes no such file, or NULL.
const char *system_refusal_to_read(FileKind kind, uint64_t size);
