// Makes the CPU device, with the widest vectors that the processor has.
#include "device/cpu/cpu.h"

#include "base/system.h"

static const VectorRoutines *widest_routines(void) {
#if defined(__x86_64__)
    const char *setting = system_environment("PENUMBRA_MAX_LANES");
    double most_lanes;
    if (!str_to_double(str_from(setting), &most_lanes)) most_lanes = 16;
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
    bool has_avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512cd");
    if (has_avx512 && most_lanes >= 16) return &vector_routines_16;
    if (has_avx2 && most_lanes >= 8) return &vector_routines_8;
#endif
    return &vector_routines_4;
}

static DeviceBuffer *create_buffer(Device *device, Arena *arena, const Word *words, uint32_t count) {
    (void)device;
    DeviceBuffer *buffer = NEW(arena, DeviceBuffer);
    buffer->words = (KernelBuffer){arena_copy(arena, words, count, sizeof *words), count};
    return buffer;
}

static bool finish(Device *device, Diags *diags) {
    (void)device, (void)diags;
    return true;
}

Device *cpu_device_create(Arena *arena, const DeviceDesc *desc) {
    CpuDevice *cpu = NEW(arena, CpuDevice);
    cpu->device = (Device){cpu_create_texture,
                           create_buffer,
                           cpu_create_mesh,
                           cpu_create_program,
                           cpu_run_pass,
                           cpu_read_texture,
                           cpu_copy_texture,
                           cpu_fill_levels,
                           finish,
                           .sample_counts = 1 | 2 | 4 | 8};
    cpu->routines = widest_routines();
    cpu->pool = desc->pool;
    cpu->jit = (Jit){&cpu->routines->target, desc->pool, str_copy(arena, desc->cache_folder),
                     system_own_file(arena, "kernels/penumbra")};
    cpu->pass_arena = arena_create(arena);
    cpu->workspaces = NEW_ARRAY(arena, Workspace, pool_thread_count(desc->pool));
    for (unsigned i = 0; i < pool_thread_count(desc->pool); i++)
        cpu->workspaces[i] =
            (Workspace){.arena = arena_create(arena), .bins = arena_create(arena), .generating = arena_create(arena)};
    return &cpu->device;
}
