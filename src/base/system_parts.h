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

// Writes into a pipe or a device. These two return NULL, or the cause of failure.
const char *system_write_stream(const char *path, Str bytes);
// Writes a draft, and renames it to `path`. Unless `was_there` is NULL, only where nothing is yet.
const char *system_put_file(Arena *arena, const char *path, Str bytes, bool *was_there);
// Beside `path`. Its name is short whatever that of `path` is, and hidden, so that Unity imports none.
const char *system_draft_path(Arena *arena, const char *path, unsigned long process, unsigned attempt);

// Why system_read_file takes no such file, or NULL.
const char *system_refusal_to_read(FileKind kind, uint64_t size);
