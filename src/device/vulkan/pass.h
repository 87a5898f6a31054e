// Render passes.
#pragma once

#include "device/vulkan/bindings.h"
#include "device/vulkan/mesh.h"

// A draw, with all that it needs found.
typedef struct ReadyDraw {
    const Draw *draw;
    const Pipeline *pipeline;
    const Indices *indices;
    Bindings bindings;
} ReadyDraw;

// pass.c

bool gpu_run_pass(Device *device, const RenderPass *pass, Diags *diags);

// draws.c

// Inside a pass that has begun.
void record_draws(const Gpu *gpu, const ReadyDraw *draws, size_t count);
