// Nothing can be uploaded or wait for a barrier inside a pass. So all draws are made ready first, then the pipelines
// that they lack are made together, and only then is the pass recorded.
#include "device/vulkan/pass.h"

#include "base/system.h"
#include "device/vulkan/texture.h"

typedef struct PassPlan {
    Gpu *gpu;
    const RenderPass *pass;
    PipelineKey key; // the part that the attachments decide
    VkExtent3D size;
    VkRenderingAttachmentInfo colors[DEVICE_MAX_TARGETS], depth;
    LIST(ReadyDraw) draws;
    PipelineList wanted;
} PassPlan;

static VkRenderingAttachmentInfo attach(PassPlan *plan, DeviceTexture *device_texture, uint32_t layer, uint32_t level,
                                        bool clears) {
    GpuTexture *texture = gpu_texture(device_texture);
    plan->size = level_extent(&texture->desc, level);
    plan->key.samples = texture->desc.samples;
    VkRenderingAttachmentInfo attachment = attach_texture(texture, layer, level);
    if (clears) attachment.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
    return attachment;
}

static bool needs_stencil(const RenderPass *pass) {
    bool is_used = pass->depth.clear && !pass->depth.discard;
    for (size_t i = 0; i < pass->draw_count && !is_used; i++)
        is_used = pass->draws[i].state->stencil.enabled;
    return is_used;
}

static bool passes_against(const DrawState *state, float depth) {
    return state->depth_bias == 0 && state->depth_slope_bias == 0 &&
           ((state->depth_compare == COMPARE_GREATER_EQUAL && depth == 0) ||
            (state->depth_compare == COMPARE_LESS_EQUAL && depth == 1));
}

// A pass of sprites or blended layers often does not: nothing in it can fail the test, and nothing after it looks.
static bool needs_depth(const RenderPass *pass) {
    if (!pass->depth.clear || !pass->depth.discard || !pass->colors[0].texture) return true;
    bool is_written = false;
    for (size_t i = 0; i < pass->draw_count; i++) {
        const DrawState *state = pass->draws[i].state;
        is_written |= state->depth_write;
        if (state->depth_compare != COMPARE_ALWAYS && (is_written || !passes_against(state, pass->depth.clear_depth)))
            return true;
    }
    return false;
}

static void attach_all(PassPlan *plan) {
    for (uint32_t i = 0; i < DEVICE_MAX_TARGETS; i++) {
        const ColorAttachment *color = &plan->pass->colors[i];
        plan->colors[i].sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO;
        if (!color->texture) continue;
        plan->colors[i] = attach(plan, color->texture, color->layer, color->level, color->clear);
        memcpy(plan->colors[i].clearValue.color.float32, color->clear_color, sizeof color->clear_color);
        plan->key.targets[i] = (struct TargetKey){true, gpu_texture(color->texture)->desc.format};
        plan->key.target_count = i + 1;
    }
    const DepthAttachment *depth = &plan->pass->depth;
    if (!depth->texture) return;
    // A GPU takes time for each of the two that is attached, even unused.
    plan->key.has_stencil = needs_stencil(plan->pass);
    plan->key.has_depth = plan->key.has_stencil || needs_depth(plan->pass);
    if (!plan->key.has_depth) return;
    plan->depth = attach(plan, depth->texture, depth->layer, 0, depth->clear);
    plan->depth.clearValue.depthStencil = (VkClearDepthStencilValue){depth->clear_depth, depth->clear_stencil};
}

static void mark_attached(const RenderPass *pass, bool is_attached) {
    for (uint32_t i = 0; i < DEVICE_MAX_TARGETS; i++)
        if (pass->colors[i].texture) gpu_texture(pass->colors[i].texture)->is_attached = is_attached;
    if (pass->depth.texture) gpu_texture(pass->depth.texture)->is_attached = is_attached;
}

static void describe_equation(uint8_t described[3], BlendEquation equation) {
    described[0] = equation.source;
    described[1] = equation.destination;
    described[2] = equation.op;
}

static void describe_state(PipelineKey *key, const GpuProgram *program, const DrawState *state) {
    key->clamps_depth = state->depth_clamp;
    key->covers_by_alpha = state->alpha_to_coverage && program->written_targets & 1;
    for (uint32_t i = 0; i < key->target_count; i++) {
        struct TargetKey *target = &key->targets[i];
        if (!target->is_attached || !(program->written_targets >> i & 1)) continue;
        target->written_channels = ~state->targets[i].kept_channels & 15;
        target->blends = state->targets[i].blend;
        if (!target->blends) continue;
        describe_equation(target->color, state->targets[i].color);
        describe_equation(target->alpha, state->targets[i].alpha);
    }
}

static ReadyDraw find_pipeline_and_indices(PassPlan *plan, const Draw *draw) {
    static const VkPrimitiveTopology topologies[] = {[1] = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
                                                     [2] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                                                     [3] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                                     [4] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY,
                                                     [6] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY};
    GpuProgram *program = (GpuProgram *)draw->program;
    GpuMesh *mesh = (GpuMesh *)draw->mesh;
    const IrProgram *geometry = program->layout.stages[IR_STAGE_GEOMETRY].program;
    bool has_patches = program->layout.stages[IR_STAGE_HULL].program;
    uint32_t corners = geometry ? geometry->layout.input_vertices : mesh_corners(mesh);
    PipelineKey key = plan->key;
    key.topology = has_patches ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST : topologies[corners];
    describe_state(&key, program, draw->state);
    for (uint32_t i = 0; i < program->input_count; i++)
        key.fetches[i] = find_attribute(mesh, program->input_names[i])->fetch;
    return (ReadyDraw){draw, find_pipeline(program, &key, &plan->wanted),
                       has_patches ? &mesh->as_given : mesh_primitives(mesh, corners)};
}

static bool share_pipeline_and_indices(const Draw *a, const Draw *b) {
    return a->program == b->program && a->mesh == b->mesh && a->state == b->state;
}

static void make_draws_ready(PassPlan *plan) {
    const RenderPass *pass = plan->pass;
    RESERVE(plan->gpu->pass_arena, plan->draws, pass->draw_count);
    ReadyDraw ready = {0};
    for (const Draw *draw = pass->draws; draw < pass->draws + pass->draw_count && !plan->gpu->failure; draw++) {
        if (!ready.draw || !share_pipeline_and_indices(draw, ready.draw)) ready = find_pipeline_and_indices(plan, draw);
        if (!ready.indices->count) continue;
        ready.draw = draw;
        ready.bindings = bind_draw(plan->gpu, draw);
        plan->draws.items[plan->draws.count++] = ready;
    }
}

static Area viewport_of(const PassPlan *plan) {
    return plan->pass->area.width ? plan->pass->area : (Area){0, 0, plan->size.width, plan->size.height};
}

static VkRect2D drawn_area(const PassPlan *plan) {
    Area area = viewport_of(plan);
    uint32_t x = MIN(area.x, plan->size.width), y = MIN(area.y, plan->size.height);
    return (VkRect2D){{(int32_t)x, (int32_t)y},
                      {MIN(area.width, plan->size.width - x), MIN(area.height, plan->size.height - y)}};
}

static void record_part(const PassPlan *plan, const ReadyDraw *draws, size_t count) {
    Gpu *gpu = plan->gpu;
    VkCommandBuffer commands = gpu->batch->commands;
    const VkRenderingAttachmentInfo *depth = plan->key.has_depth ? &plan->depth : NULL;
    VkRenderingInfo info = {VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea = drawn_area(plan),
                            .layerCount = 1,
                            .colorAttachmentCount = plan->key.target_count,
                            .pColorAttachments = plan->colors,
                            .pDepthAttachment = depth,
                            .pStencilAttachment = plan->key.has_stencil ? depth : NULL};
    Area area = viewport_of(plan);
    // Upside down, which puts y = +1 at row 0.
    VkViewport viewport = {(float)area.x, (float)(area.y + area.height), (float)area.width, -(float)area.height, 0, 1};
    gpu->vk.CmdBeginRendering(commands, &info);
    gpu->vk.CmdSetViewport(commands, 0, 1, &viewport);
    gpu->vk.CmdSetScissor(commands, 0, 1, &info.renderArea);
    record_draws(gpu, draws, count);
    gpu->vk.CmdEndRendering(commands);
}

static void wait_for_earlier_draws(Gpu *gpu) {
    batch_barrier(gpu, VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT,
                  VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT, VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT);
}

// Direct3D orders the draws that write buffers with all others, so each of those is a part of its own.
static void record_parts(PassPlan *plan) {
    const ReadyDraw *draws = plan->draws.items;
    size_t first = 0;
    do {
        bool writes = first < plan->draws.count && draws[first].bindings.writes_buffers;
        size_t end = first + writes;
        while (!writes && end < plan->draws.count && !draws[end].bindings.writes_buffers)
            end++;
        if (end == plan->draws.count && plan->pass->depth.discard)
            plan->depth.storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE;
        if (writes) wait_for_earlier_draws(plan->gpu);
        record_part(plan, end > first ? draws + first : NULL, end - first);
        if (writes) wait_for_earlier_draws(plan->gpu);
        for (uint32_t i = 0; i < DEVICE_MAX_TARGETS; i++)
            plan->colors[i].loadOp = plan->depth.loadOp = VK_ATTACHMENT_LOAD_OP_LOAD;
        first = end;
    } while (first < plan->draws.count);
}

static void record_pass(PassPlan *plan) {
    Gpu *gpu = plan->gpu;
    if (gpu->has_fresh_buffers)
        batch_barrier(gpu, VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT,
                      VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT, VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT);
    gpu->has_fresh_buffers = false;
    start_metering(gpu, plan->pass->account, plan->key.samples);
    record_parts(plan);
    end_metering(gpu);
}

bool gpu_run_pass(Device *device, const RenderPass *pass, Diags *diags) {
    Gpu *gpu = (Gpu *)device;
    double start = system_seconds(), compile_before = device->times.compile;
    arena_reset(gpu->pass_arena);
    PassPlan plan = {gpu, pass};
    attach_all(&plan);
    // Code cannot be made ahead for a pass with no attachments, since it depends on their formats.
    VkExtent2D drawn = drawn_area(&plan).extent;
    if (!drawn.width || !drawn.height) return gpu_is_sound(gpu, diags);
    mark_attached(pass, true);
    make_draws_ready(&plan);
    mark_attached(pass, false);
    if (!make_pipelines(gpu, plan.wanted, diags)) return false;
    if (!gpu->failure) record_pass(&plan);
    device->times.geometry += system_seconds() - start - (device->times.compile - compile_before);
    batch_submit_if_full(gpu);
    return gpu_is_sound(gpu, diags);
}
