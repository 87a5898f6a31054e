// What a draw reads: its uniforms, in the batch's chunks, and a descriptor set for all the rest.
#pragma once

#include "device/vulkan/program.h"

typedef struct Bindings {
    VkDescriptorSet set; // none if the program has no resources
    uint32_t uniform_offset;
    bool writes_buffers;
} Bindings;

SetCache *create_set_cache(Gpu *gpu);
// Sets are found by the addresses of what they hold, so all are dropped once any of that goes. It allocates nothing.
void forget_sets(Gpu *gpu);
// Records barriers for the draw's textures, so comes before its pass begins.
Bindings bind_draw(Gpu *gpu, const Draw *draw);
VkCompareOp vulkan_compare(Compare compare);
