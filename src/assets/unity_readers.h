// The two readers behind unity_file_parse. Each adds the file's objects, and returns false after a diagnostic.
#pragma once

#include "assets/unity_file.h"

bool unity_text_read(Arena *arena, ThreadPool *pool, UnityFile *file, Diags *diags);
bool unity_binary_read(Arena *arena, UnityFile *file, Diags *diags);

bool unity_is_binary(Str bytes);
