// The commands of draws. Each binds and sets only what differs from the draw before.
#include "device/vulkan/pass.h"

static void set_stencil_face(const Gpu *gpu, VkStencilFaceFlags side, const StencilFace *face) {
    _Static_assert((int)STENCIL_DECREMENT_WRAP == VK_STENCIL_OP_DECREMENT_AND_WRAP, "they are in Vulkan's order");
    gpu->vk.CmdSetStencilOp(gpu->batch->commands, side, (VkStencilOp)face->fail, (VkStencilOp)face->pass,
                            (VkStencilOp)face->depth_fail, vulkan_compare(face->compare));
}

static void set_stencil(const Gpu *gpu, const StencilState *stencil) {
    VkCommandBuffer commands = gpu->batch->commands;
    gpu->vk.CmdSetStencilTestEnable(commands, stencil->enabled);
    gpu->vk.CmdSetStencilReference(commands, VK_STENCIL_FACE_FRONT_AND_BACK, stencil->reference);
    gpu->vk.CmdSetStencilCompareMask(commands, VK_STENCIL_FACE_FRONT_AND_BACK, stencil->read_mask);
    gpu->vk.CmdSetStencilWriteMask(commands, VK_STENCIL_FACE_FRONT_AND_BACK, stencil->write_mask);
    set_stencil_face(gpu, VK_STENCIL_FACE_FRONT_BIT, &stencil->front);
    set_stencil_face(gpu, VK_STENCIL_FACE_BACK_BIT, &stencil->back);
}

// `old` is NULL for the first draw.
static void set_state(const Gpu *gpu, const DrawState *state, const DrawState *old) {
    static const VkCullModeFlags culls[] = {
        [CULL_NONE] = VK_CULL_MODE_NONE, [CULL_BACK] = VK_CULL_MODE_BACK_BIT, [CULL_FRONT] = VK_CULL_MODE_FRONT_BIT};
    const VulkanFunctions *vk = &gpu->vk;
    VkCommandBuffer commands = gpu->batch->commands;
    if (!old || state->cull != old->cull) vk->CmdSetCullMode(commands, culls[state->cull]);
    if (!old || state->front_is_counter_clockwise != old->front_is_counter_clockwise)
        vk->CmdSetFrontFace(commands, state->front_is_counter_clockwise ? VK_FRONT_FACE_COUNTER_CLOCKWISE
                                                                        : VK_FRONT_FACE_CLOCKWISE);
    if (!old || state->depth_write != old->depth_write) vk->CmdSetDepthWriteEnable(commands, state->depth_write);
    if (!old || state->depth_compare != old->depth_compare)
        vk->CmdSetDepthCompareOp(commands, vulkan_compare(state->depth_compare));
    if (!old || state->depth_bias != old->depth_bias || state->depth_slope_bias != old->depth_slope_bias) {
        vk->CmdSetDepthBiasEnable(commands, state->depth_bias != 0 || state->depth_slope_bias != 0);
        vk->CmdSetDepthBias(commands, state->depth_bias, 0, state->depth_slope_bias);
    }
    if (!old || state->stencil.enabled || old->stencil.enabled) set_stencil(gpu, &state->stencil);
}

static void bind_vertices(const Gpu *gpu, const GpuProgram *program, const GpuMesh *mesh) {
    VkBuffer buffers[MOST_VERTEX_INPUTS];
    VkDeviceSize offsets[MOST_VERTEX_INPUTS];
    for (uint32_t i = 0; i < program->input_count; i++) {
        buffers[i] = mesh->buffer;
        offsets[i] = find_attribute(mesh, program->input_names[i])->offset;
    }
    if (program->input_count)
        gpu->vk.CmdBindVertexBuffers(gpu->batch->commands, 0, program->input_count, buffers, offsets);
}

void record_draws(const Gpu *gpu, const ReadyDraw *draws, size_t count) {
    const VulkanFunctions *vk = &gpu->vk;
    VkCommandBuffer commands = gpu->batch->commands;
    const ReadyDraw *last = &(ReadyDraw){&(Draw){0}};
    for (const ReadyDraw *ready = draws; ready < draws + count; last = ready++) {
        const Draw *draw = ready->draw;
        const GpuProgram *program = ready->pipeline->program;
        const Bindings *bindings = &ready->bindings;
        bool is_first = ready == draws;
        if (ready->pipeline != last->pipeline)
            vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, ready->pipeline->object->pipeline);
        if (draw->state != last->draw->state) set_state(gpu, draw->state, last->draw->state);
        if (is_first || draw->mesh != last->draw->mesh || draw->program != last->draw->program)
            bind_vertices(gpu, program, (const GpuMesh *)draw->mesh);
        if (is_first || ready->indices != last->indices)
            vk->CmdBindIndexBuffer(commands, ready->indices->buffer, ready->indices->offset, VK_INDEX_TYPE_UINT32);
        if (bindings->set &&
            (bindings->set != last->bindings.set || bindings->uniform_offset != last->bindings.uniform_offset))
            vk->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, program->pipeline_layout, 0, 1,
                                      &bindings->set, program->layout.uniform_bytes != 0, &bindings->uniform_offset);
        vk->CmdDrawIndexed(commands, ready->indices->count, MAX(draw->instances, 1u), 0, 0, 0);
    }
}
