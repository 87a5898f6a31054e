// Makes pipelines. Each has an entry of its own in the cache on disk, named by its SPIR-V, its state and the driver,
// so threads and processes share no file, and a run reads only what it needs.
#include "device/vulkan/program.h"

#include "base/system.h"
#include "device/code_cache.h"
#include "device/stages.h"
#include "device/vulkan/mesh.h"

// One pipeline in the making, on one thread.
typedef struct Making {
    const Gpu *gpu;
    Arena *arena;
    Pipeline *pipeline;
    const PipelineKey *key;
    const SpirvLayout *layout;
    VkPipelineShaderStageCreateInfo stages[IR_STAGE_COUNT];
    uint32_t stage_count;
    VkPipelineCache cache;
    Text identity;
} Making;

// The layout as this pipeline needs it: with no outputs for targets that are not there.
static const SpirvLayout *specialise(Arena *arena, const GpuProgram *program, const PipelineKey *key) {
    SpirvLayout *layout = arena_copy(arena, &program->layout, 1, sizeof *layout);
    layout->draws_points = key->topology == VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
    SpirvStage *stage = &layout->stages[IR_STAGE_FRAGMENT];
    if (!stage->program) return layout;
    IrProgram *code = arena_copy(arena, stage->program, 1, sizeof *code);
    code->layout.tests_depth_first |= program->may_test_early && !key->covers_by_alpha;
    stage->program = code;
    stage->outputs = arena_copy(arena, stage->outputs, code->outputs.count, sizeof *stage->outputs);
    for (size_t i = 0; i < code->outputs.count; i++) {
        uint32_t target = code->outputs.items[i].index;
        bool is_used = target < key->target_count && key->targets[target].is_attached;
        if (!is_used && !(target == 0 && key->covers_by_alpha)) stage->outputs[i] = NULL;
    }
    return layout;
}

static VkResult add_stage(Making *making, IrStage stage) {
    SpirvModule module = spirv_emit(making->arena, making->layout, stage);
    if (module.lack) {
        making->pipeline->lack = module.lack;
        making->pipeline->culprit = stage_span(making->layout->stages[stage].program);
        return VK_INCOMPLETE;
    }
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = module.word_count * sizeof *module.words, .pCode = module.words};
    text_append(&making->identity, (Str){(const char *)module.words, info.codeSize});
    VkPipelineShaderStageCreateInfo *made = &making->stages[making->stage_count++];
    *made = (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                              .stage = stage_flags(1u << stage), .pName = "main"};
    return making->gpu->vk.CreateShaderModule(making->gpu->handle, &info, NULL, &made->module);
}

static VkPipelineVertexInputStateCreateInfo vertex_input(const Making *making) {
    static const VkFormat formats[] = {VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32B32_SFLOAT,
                                       VK_FORMAT_R32G32B32A32_SFLOAT};
    uint32_t count = making->pipeline->program->input_count;
    VkVertexInputBindingDescription *bindings = NEW_ARRAY(making->arena, VkVertexInputBindingDescription, count);
    VkVertexInputAttributeDescription *attributes = NEW_ARRAY(making->arena, VkVertexInputAttributeDescription, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t fetch = making->key->fetches[i], components = fetch & FETCH_COMPONENTS;
        bindings[i] = (VkVertexInputBindingDescription){i, fetch & FETCH_EACH_VERTEX ? components * sizeof(float) : 0};
        attributes[i] = (VkVertexInputAttributeDescription){i, i, formats[components - 1]};
    }
    return (VkPipelineVertexInputStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, NULL, 0, count, bindings, count, attributes};
}

static VkPipelineColorBlendAttachmentState target_blend(const struct TargetKey *target) {
    static const VkBlendFactor factors[] = {[BLEND_ZERO] = VK_BLEND_FACTOR_ZERO,
                                            [BLEND_ONE] = VK_BLEND_FACTOR_ONE,
                                            [BLEND_SRC_COLOR] = VK_BLEND_FACTOR_SRC_COLOR,
                                            [BLEND_ONE_MINUS_SRC_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
                                            [BLEND_SRC_ALPHA] = VK_BLEND_FACTOR_SRC_ALPHA,
                                            [BLEND_ONE_MINUS_SRC_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                            [BLEND_DST_COLOR] = VK_BLEND_FACTOR_DST_COLOR,
                                            [BLEND_ONE_MINUS_DST_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
                                            [BLEND_DST_ALPHA] = VK_BLEND_FACTOR_DST_ALPHA,
                                            [BLEND_ONE_MINUS_DST_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
                                            [BLEND_SRC_ALPHA_SATURATE] = VK_BLEND_FACTOR_SRC_ALPHA_SATURATE};
    _Static_assert((int)BLEND_OP_MAX == VK_BLEND_OP_MAX, "the operations are in Vulkan's order");
    return (VkPipelineColorBlendAttachmentState){target->blends,   factors[target->color[0]], factors[target->color[1]],
                                                 target->color[2], factors[target->alpha[0]], factors[target->alpha[1]],
                                                 target->alpha[2], target->written_channels};
}

// Direct3D's lines are Bresenham's, unless there are several samples.
static bool draws_thin_lines(const Making *making) {
    const SpirvStage *stages = making->layout->stages;
    const IrProgram *maker = stages[stages[IR_STAGE_GEOMETRY].program ? IR_STAGE_GEOMETRY : IR_STAGE_HULL].program;
    return making->gpu->hardware->features.lines.bresenhamLines && making->key->samples == 1 &&
           !making->key->covers_by_alpha &&
           (maker ? maker->layout.output == IR_LINES : making->key->topology == VK_PRIMITIVE_TOPOLOGY_LINE_LIST);
}

static const VkDynamicState dynamic_states[] = {
    VK_DYNAMIC_STATE_VIEWPORT,           VK_DYNAMIC_STATE_SCISSOR,
    VK_DYNAMIC_STATE_CULL_MODE,          VK_DYNAMIC_STATE_FRONT_FACE,
    VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE, VK_DYNAMIC_STATE_DEPTH_COMPARE_OP,
    VK_DYNAMIC_STATE_DEPTH_BIAS_ENABLE,  VK_DYNAMIC_STATE_DEPTH_BIAS,
    VK_DYNAMIC_STATE_STENCIL_OP,         VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE,
    VK_DYNAMIC_STATE_STENCIL_WRITE_MASK, VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK,
    VK_DYNAMIC_STATE_STENCIL_REFERENCE};

#define STATE(Name, NAME, ...)                                             \
    &(VkPipeline##Name##StateCreateInfo) {                                 \
        VK_STRUCTURE_TYPE_PIPELINE_##NAME##_STATE_CREATE_INFO, __VA_ARGS__ \
    }

static VkResult create_pipeline(const Making *making) {
    const PipelineKey *key = making->key;
    VkFormat formats[DEVICE_MAX_TARGETS];
    VkPipelineColorBlendAttachmentState blends[DEVICE_MAX_TARGETS];
    for (uint32_t i = 0; i < DEVICE_MAX_TARGETS; i++) {
        formats[i] = key->targets[i].is_attached ? vulkan_format(key->targets[i].format) : VK_FORMAT_UNDEFINED;
        blends[i] = target_blend(&key->targets[i]);
    }
    VkFormat depth = key->has_depth ? vulkan_format(FORMAT_DEPTH_STENCIL) : VK_FORMAT_UNDEFINED;
    VkFormat stencil = key->has_stencil ? depth : VK_FORMAT_UNDEFINED;
    VkPipelineRenderingCreateInfo targets = {
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, NULL, 0, key->target_count, formats, depth, stencil};
    VkPipelineRasterizationLineStateCreateInfoEXT lines = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_LINE_STATE_CREATE_INFO_EXT,
        .lineRasterizationMode = VK_LINE_RASTERIZATION_MODE_BRESENHAM_EXT};
    VkPipelineVertexInputStateCreateInfo inputs = vertex_input(making);
    const IrProgram *hull = making->layout->stages[IR_STAGE_HULL].program;
    VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        &targets,
        .stageCount = making->stage_count,
        .pStages = making->stages,
        .pVertexInputState = &inputs,
        .pInputAssemblyState = STATE(InputAssembly, INPUT_ASSEMBLY, .topology = key->topology),
        .pTessellationState =
            hull ? STATE(Tessellation, TESSELLATION, .patchControlPoints = hull->layout.input_vertices) : NULL,
        .pViewportState = STATE(Viewport, VIEWPORT, .viewportCount = 1, .scissorCount = 1),
        .pRasterizationState = STATE(Rasterization, RASTERIZATION, draws_thin_lines(making) ? &lines : NULL,
                                     .depthClampEnable = key->clamps_depth, .lineWidth = 1),
        .pMultisampleState = STATE(Multisample, MULTISAMPLE, .rasterizationSamples = key->samples,
                                   .alphaToCoverageEnable = key->covers_by_alpha),
        .pDepthStencilState = STATE(DepthStencil, DEPTH_STENCIL, .depthTestEnable = key->has_depth),
        .pColorBlendState =
            STATE(ColorBlend, COLOR_BLEND, .attachmentCount = key->target_count, .pAttachments = blends),
        .pDynamicState =
            STATE(Dynamic, DYNAMIC, .dynamicStateCount = COUNT_OF(dynamic_states), .pDynamicStates = dynamic_states),
        .layout = making->pipeline->program->pipeline_layout};
    return making->gpu->vk.CreateGraphicsPipelines(making->gpu->handle, making->cache, 1, &info, NULL,
                                                   &making->pipeline->object->pipeline);
}

static Str cache_contents(const Making *making) {
    const Gpu *gpu = making->gpu;
    size_t size;
    if (gpu->vk.GetPipelineCacheData(gpu->handle, making->cache, &size, NULL) != VK_SUCCESS) return (Str){0};
    char *bytes = arena_buffer(making->arena, size, 1);
    if (gpu->vk.GetPipelineCacheData(gpu->handle, making->cache, &size, bytes) != VK_SUCCESS) return (Str){0};
    return (Str){bytes, size};
}

static VkResult create_through_cache(Making *making) {
    const Gpu *gpu = making->gpu;
    const VkPhysicalDeviceProperties *about = &gpu->hardware->properties;
    text_append(&making->identity, (Str){(const char *)making->key, sizeof *making->key});
    text_append(&making->identity, (Str){(const char *)about->pipelineCacheUUID, VK_UUID_SIZE});
    text_printf(&making->identity, "%x %x %x", about->vendorID, about->deviceID, about->driverVersion);
    CodeName name = code_name(text_str(&making->identity), "pipeline");
    Str entry = code_cache_read(making->arena, gpu->cache_folder, name);
    VkPipelineCacheCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO, .initialDataSize = entry.length,
                                      .pInitialData = entry.data};
    VkResult result = gpu->vk.CreatePipelineCache(gpu->handle, &info, NULL, &making->cache);
    if (result == VK_SUCCESS) result = create_pipeline(making);
    if (result == VK_SUCCESS && !entry.length)
        code_cache_write(making->arena, gpu->cache_folder, name, cache_contents(making));
    return result;
}

static void end_making(void *data) {
    const Making *making = data;
    const Gpu *gpu = making->gpu;
    gpu->vk.DestroyPipelineCache(gpu->handle, making->cache, NULL);
    for (uint32_t i = 0; i < making->stage_count; i++)
        gpu->vk.DestroyShaderModule(gpu->handle, making->stages[i].module, NULL);
}

static void make_pipeline(void *data, size_t index, unsigned thread) {
    (void)thread;
    Pipeline *pipeline = ((Pipeline **)data)[index];
    const Gpu *gpu = pipeline->program->resource.gpu;
    Arena *arena = arena_create(gpu->pass_arena);
    Making *making = NEW(arena, Making);
    *making = (Making){gpu,
                       arena,
                       pipeline,
                       &pipeline->key,
                       specialise(arena, pipeline->program, &pipeline->key),
                       .identity = {arena}};
    arena_defer(arena, end_making, making);
    VkResult result = VK_SUCCESS;
    for (IrStage stage = 0; stage < IR_STAGE_COUNT && result == VK_SUCCESS; stage++)
        if (making->layout->stages[stage].program) result = add_stage(making, stage);
    pipeline->result = result == VK_SUCCESS ? create_through_cache(making) : result;
    arena_destroy(arena);
}

bool make_pipelines(Gpu *gpu, PipelineList wanted, Diags *diags) {
    if (!wanted.count || gpu->failure) return true;
    double start = system_seconds();
    pool_run(gpu->pool, wanted.count, make_pipeline, wanted.items);
    bool all_fit = true;
    for (size_t i = 0; i < wanted.count; i++) {
        Pipeline *pipeline = wanted.items[i];
        pipeline->is_wanted = false;
        gpu_check(gpu, pipeline->result, "compile a shader");
        if (pipeline->lack)
            diag_report(diags, DIAG_LIMIT, pipeline->culprit, "this stage is too large: %s", pipeline->lack);
        all_fit &= !pipeline->lack;
    }
    gpu->device.times.compile += system_seconds() - start;
    return all_fit;
}

static void create_layouts(Gpu *gpu, GpuProgram *program) {
    uint32_t count = program->layout.resources.count;
    VkDescriptorSetLayoutBinding *bindings = NEW_ARRAY(gpu->pass_arena, VkDescriptorSetLayoutBinding, count);
    for (uint32_t i = 0; i < count; i++) {
        const SpirvResource *resource = program->layout.resources.items[i];
        bindings[i] = (VkDescriptorSetLayoutBinding){resource->binding, descriptor_type(program, resource), 1,
                                                     stage_flags(resource->stages)};
    }
    VkDescriptorSetLayoutCreateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = count,
                                           .pBindings = bindings};
    Owned *record = own(gpu, &program->resource.owned, VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT);
    if (!gpu_check(gpu, gpu->vk.CreateDescriptorSetLayout(gpu->handle, &set, NULL, &record->set_layout),
                   "compile a shader"))
        return;
    program->set_layout = record->set_layout;
    VkPipelineLayoutCreateInfo whole = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
                                        .pSetLayouts = &program->set_layout};
    record = own(gpu, &program->resource.owned, VK_OBJECT_TYPE_PIPELINE_LAYOUT);
    gpu_check(gpu, gpu->vk.CreatePipelineLayout(gpu->handle, &whole, NULL, &record->pipeline_layout),
              "compile a shader");
    program->pipeline_layout = record->pipeline_layout;
}

const Pipeline *find_pipeline(GpuProgram *program, const PipelineKey *key, PipelineList *wanted) {
    Resource *owner = &program->resource;
    Pipeline *pipeline = map_get(&program->pipelines, (Str){(const char *)key, sizeof *key});
    if (!pipeline) {
        if (!program->pipeline_layout) create_layouts(owner->gpu, program);
        pipeline = NEW(owner->arena, Pipeline);
        *pipeline = (Pipeline){program, *key, own(owner->gpu, &owner->owned, VK_OBJECT_TYPE_PIPELINE)};
        map_set(owner->arena, &program->pipelines, (Str){(const char *)&pipeline->key, sizeof *key}, pipeline);
    }
    if (!pipeline->object->pipeline && !pipeline->is_wanted) {
        PUSH(owner->gpu->pass_arena, *wanted, pipeline);
        pipeline->is_wanted = true;
    }
    return pipeline;
}
