// The inputs that fuzzing starts from, which are cut from the files of the other tests.
#pragma once

#include "fuzz/fuzz.h"

// Inputs that name assets lie in it: outside a project, a missing asset is sought in the whole checkout, which is slow.
#define FUZZ_PROJECT "tests/fuzz/project/"

// `patterns` are a shell's, with spaces between them.
StrList paths_matching(Arena *arena, const char *patterns);
Str file_bytes(Arena *arena, Str path);
// The parts of `text` that start with a line that starts with `opening`.
StrList sections_of(Arena *arena, Str text, const char *opening);
// What tests/fuzz/findings holds for the target.
StrList findings_of(Arena *arena, const FuzzTarget *target);
StrList seeds_of(Arena *arena, const FuzzTarget *target);

void gather_shaders(Seeds *seeds);
void gather_directives(Seeds *seeds);
void gather_hlsl(Seeds *seeds);
void gather_glsl(Seeds *seeds);
void gather_unity_text(Seeds *seeds);
void gather_unity_binary(Seeds *seeds);
void gather_fbx(Seeds *seeds);
void gather_obj(Seeds *seeds);
void gather_psd(Seeds *seeds);
void gather_scenes(Seeds *seeds);
void gather_messages(Seeds *seeds);
