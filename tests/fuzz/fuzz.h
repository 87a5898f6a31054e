// A fuzz target gives any bytes to one reader, and takes what comes out as far as it cheaply can. A sanitizer's report
// or a broken promise is a finding. All paths start at the project's root.
#pragma once

#include "assets/assets.h"
#include "device/device.h"
#include "support/test.h"

// What lasts from input to input, since it is slow to make and no input changes it.
typedef struct Workshop {
    Arena *arena;
    Assets assets;  // with the library's headers and its commonest shaders
    Device *device; // NULL until a frame is drawn
} Workshop;

typedef struct Trial {
    Workshop *workshop;
    Arena *arena;
    Str input;
    Diags diags;
} Trial;

typedef struct Seeds {
    Arena *arena;
    StrList inputs;
} Seeds;

typedef struct FuzzTarget {
    const char *name;
    void (*run)(Trial *trial);
    void (*gather)(Seeds *seeds);
    const char *readers; // patterns of the source files whose strings are its dictionary
    unsigned rounds;     // in the tests
} FuzzTarget;

extern const FuzzTarget fuzz_targets[];
extern const size_t fuzz_target_count;

Workshop *workshop_create(Arena *arena);
void fuzz_try(Workshop *workshop, const FuzzTarget *target, Str input);
// Ends the process unless `fault` is NULL.
void fuzz_forbid(const char *fault);
// Of the project around `path`, where the trial's input stands in for that file.
Assets *trial_assets(Trial *trial, Str path);

void fuzz_shaderlab(Trial *trial);
void fuzz_preprocessor(Trial *trial);
void fuzz_hlsl(Trial *trial);
void fuzz_glsl(Trial *trial);
void fuzz_unity_text(Trial *trial);
void fuzz_unity_binary(Trial *trial);
void fuzz_fbx(Trial *trial);
void fuzz_obj(Trial *trial);
void fuzz_psd(Trial *trial);
void fuzz_scene_file(Trial *trial);
void fuzz_frames(Trial *trial);
void fuzz_messages(Trial *trial);
void fuzz_documents(Trial *trial);
