// The shader variants that have been asked for. Requests gather, and are then compiled together on all threads.
#pragma once

#include "device/device.h"
#include "pipeline/traits.h"

// What the pipeline makes only for programs that read it.
enum { READS_AMBIENT = 1 << 0, READS_REFLECTIONS = 1 << 1, READS_SHADOWS = 1 << 2, READS_DEPTH = 1 << 3 };

typedef struct Program {
    const Pass *pass;
    Variant variant;
    bool is_waiting;
    const CompiledVariant *compiled;
    DeviceProgram *on_device; // NULL while it waits, and after an error
    Map names_read;           // of its uniforms, textures and buffers
    unsigned reads;
    Traits traits;
    Diags diags;
} Program;

// Start one by setting the first four members.
typedef struct Programs {
    Arena *arena;
    const ShaderCompiler *compiler;
    ThreadPool *pool;
    Device *device;
    Map by_variant;
    LIST(Program *) waiting;
    bool has_new; // whose code the device may not have made
} Programs;

// A built-in shader, by its file's name in the library, which nothing in a project can replace. It is not cached.
const Shader *programs_load_from_library(const Programs *programs, const char *file, Diags *diags);

// The keywords that no pragma declares.
enum { DEFINE_GAMMA = 1 << 0, DEFINE_STEREO = 1 << 1 };

const Program *programs_request(Programs *programs, Arena *scratch, const Pass *pass, StrList keywords,
                                unsigned defines);
void programs_compile_waiting(Programs *programs);

// Whether a compiled program reads a uniform, a texture or a buffer of that name.
bool program_reads(const Program *program, Str name);
