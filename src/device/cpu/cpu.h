// The CPU device itself.
#pragma once

#include "device/cpu/frame.h"
#include "device/cpu/jit/jit.h"

struct DeviceBuffer {
    KernelBuffer words;
};

typedef struct CpuDevice {
    Device device;
    const VectorRoutines *routines;
    ThreadPool *pool;
    Jit jit;
    Arena *pass_arena;
    Workspace *workspaces; // one for each thread of the pool
    Area only_pixel;       // if it has a width, tiles without it are left alone
} CpuDevice;

void cpu_bind_texture(const VectorRoutines *routines, const IrProgram *stage, uint32_t access,
                      const TextureBinding *binding, BoundTexture *bound);
bool cpu_run_pass(Device *device, const RenderPass *pass, Diags *diags);
