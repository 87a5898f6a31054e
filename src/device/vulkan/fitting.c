// Where Direct3D defines what Vulkan leaves open, a stage is changed to fit; where a device has limits, it is checked.
#include "device/vulkan/program.h"

#include "base/limits.h"
#include "device/stages.h"
#include "ir/rewrite.h"

static void fit_tables(IrProgram *stage) {
    for (size_t i = 0; i < stage->inputs.count; i++) {
        IrPort *port = &stage->inputs.items[i];
        // Meshes hold floats, whose bits an integer input gets.
        if (stage->stage == IR_STAGE_VERTEX && port->system == IR_SV_NONE) port->scalar = IR_SCALAR_FLOAT;
    }
    for (size_t i = 0; i < stage->outputs.count; i++) {
        IrPort *port = &stage->outputs.items[i];
        // A pass has one layer and one viewport, which Direct3D takes for any other number.
        if (port->system == IR_SV_LAYER || port->system == IR_SV_VIEWPORT) port->system = IR_SV_NONE;
        if (port->system == IR_SV_TARGET) port->scalar = IR_SCALAR_FLOAT;
    }
}

static void give_targets_alpha(IrBuilder *builder) {
    IrProgram *stage = ir_program(builder);
    for (uint32_t i = 0; i < stage->outputs.count; i++) {
        IrPort *port = &stage->outputs.items[i];
        if (port->system != IR_SV_TARGET || port->components == 4) continue;
        port->components = 4;
        ir_output(builder, i, 3, ir_float(builder, 1));
    }
}

// Vertices past the most that the stage declares are dropped. `count` is a variable.
static void emit_if_room(IrRewrite *rewrite, IrValue emit, IrValue count) {
    IrBuilder *builder = rewrite->builder;
    IrValue zero = ir_int(builder, 0), emitted = ir_load(builder, IR_I32, count, zero);
    ir_if(builder, ir_op2(builder, IR_ULT, emitted, ir_int(builder, (int32_t)rewrite->from->layout.output_vertices)));
    ir_store(builder, count, zero, ir_op2(builder, IR_IADD, emitted, ir_int(builder, 1)));
    ir_rewrite_copy(rewrite, emit);
    ir_end_if(builder);
}

const IrProgram *fit_stage(Arena *arena, const IrProgram *stage) {
    Arena *scratch = arena_create(arena);
    IrRewrite rewrite = ir_rewrite_begin(arena, scratch, stage);
    IrBuilder *builder = rewrite.builder;
    IrProgram *fitted = ir_program(builder);
    fit_tables(fitted);
    give_targets_alpha(builder);
    IrValue vertex_count = stage->stage == IR_STAGE_GEOMETRY ? ir_variable(builder, 1) : 0;
    for (IrValue value = 1; value < stage->insts.count; value++) {
        const IrInst *inst = ir_inst(stage, value);
        if (inst->op == IR_OUTPUT && stage->outputs.items[inst->imm / 4].system == IR_SV_DEPTH)
            ir_output(builder, inst->imm / 4, inst->imm % 4,
                      ir_op1(builder, IR_SATURATE, ir_rewrite_value(&rewrite, ir_arg(stage, inst, 0))));
        else if (inst->op == IR_EMIT_VERTEX)
            emit_if_room(&rewrite, value, vertex_count);
        else
            ir_rewrite_copy(&rewrite, value);
    }
    arena_destroy(scratch);
    return fitted;
}

typedef struct Checking {
    const Gpu *gpu;
    const SpirvLayout *layout;
    const SpirvStage *stage;
    Diags *diags;
} Checking;

static void refuse(const Checking *checking, const char *what) {
    diag_report(checking->diags, DIAG_UNSUPPORTED, stage_span(checking->stage->program),
                "the Vulkan device '%s' cannot run %s", checking->gpu->hardware->adapter.name.data, what);
}

static void hold_to(const Checking *checking, size_t count, uint32_t most, const char *what) {
    if (count <= most) return;
    diag_report(checking->diags, DIAG_LIMIT, stage_span(checking->stage->program),
                "this stage has %zu %s, and the Vulkan device '%s' allows %u", count, what,
                checking->gpu->hardware->adapter.name.data, most);
}

static void check_resources(const Checking *checking) {
    const VkPhysicalDeviceLimits *limits = checking->gpu->limits;
    size_t counts[SPIRV_RESOURCE_KIND_COUNT] = {0};
    for (size_t i = 0; i < checking->layout->resources.count; i++) {
        const SpirvResource *resource = checking->layout->resources.items[i];
        counts[resource->kind] += resource->stages >> checking->stage->program->stage & 1;
    }
    hold_to(checking, counts[SPIRV_TEXTURE], limits->maxPerStageDescriptorSampledImages, "textures");
    hold_to(checking, counts[SPIRV_SAMPLER], limits->maxPerStageDescriptorSamplers, "samplers");
    hold_to(checking, counts[SPIRV_IMAGE], limits->maxPerStageDescriptorStorageImages, "writable textures");
    hold_to(checking, counts[SPIRV_READ_ONLY_BUFFER] + counts[SPIRV_WRITABLE_BUFFER],
            limits->maxPerStageDescriptorStorageBuffers - 1, "buffers");
    hold_to(checking, stage_array_words(checking->stage->program),
            is_lavapipe(checking->gpu->hardware) ? LIMIT_LAVAPIPE_ARRAY_WORDS : LIMIT_STAGE_ARRAY_WORDS,
            "numbers in its arrays");
    if (counts[SPIRV_UNIFORM_BLOCK])
        hold_to(checking, checking->layout->uniform_bytes, UNIFORM_CHUNK_BYTES, "bytes of uniforms");
}

static void check_ports(const Checking *checking) {
    const VkPhysicalDeviceLimits *limits = checking->gpu->limits;
    const IrProgram *program = checking->stage->program;
    uint32_t attributes = MIN(limits->maxVertexInputAttributes, limits->maxVertexInputBindings);
    const uint32_t most[][2] = {
        {4 * MIN(attributes, (uint32_t)MOST_VERTEX_INPUTS), limits->maxVertexOutputComponents},
        {limits->maxTessellationControlPerVertexInputComponents,
         limits->maxTessellationControlPerVertexOutputComponents},
        {limits->maxTessellationEvaluationInputComponents, limits->maxTessellationEvaluationOutputComponents},
        {limits->maxGeometryInputComponents, limits->maxGeometryOutputComponents},
        {limits->maxFragmentInputComponents, 4 * DEVICE_MAX_TARGETS}};
    hold_to(checking, checking->stage->input_slots.count, most[program->stage][0] / 4, "inputs");
    hold_to(checking, checking->stage->output_slots.count, most[program->stage][1] / 4, "outputs");
    for (size_t i = 0; i < program->outputs.count; i++)
        if (program->outputs.items[i].system == IR_SV_STENCIL_REFERENCE && !checking->gpu->hardware->exports_stencil)
            refuse(checking, "a stage that sets SV_StencilRef");
    hold_to(checking, stage_distances(program), limits->maxCombinedClipAndCullDistances, "clip and cull distances");
}

static void check_geometry(const Checking *checking) {
    const VkPhysicalDeviceLimits *limits = checking->gpu->limits;
    const IrLayout *layout = &checking->stage->program->layout;
    hold_to(checking, layout->output_vertices, limits->maxGeometryOutputVertices, "vertices to emit");
    hold_to(checking, layout->instances, limits->maxGeometryShaderInvocations, "instances");
    const IrProgram *hull = checking->layout->stages[IR_STAGE_HULL].program;
    if (hull && layout->input_vertices != MIN(hull->layout.output, (IrPrimitive)IR_TRIANGLES) + 1u)
        refuse(checking, "a geometry stage that takes other primitives than the tessellator makes");
}

void check_program(const Gpu *gpu, const SpirvLayout *layout, Diags *diags) {
    for (IrStage number = 0; number < IR_STAGE_COUNT; number++) {
        const IrProgram *program = layout->stages[number].program;
        if (!program) continue;
        Checking checking = {gpu, layout, &layout->stages[number], diags};
        if (number == IR_STAGE_COMPUTE) {
            refuse(&checking, "a compute stage in a draw");
            continue;
        }
        check_resources(&checking);
        check_ports(&checking);
        hold_to(&checking, stage_operations(program), LIMIT_KERNEL_OPERATIONS, "operations");
        if (number == IR_STAGE_GEOMETRY) check_geometry(&checking);
        if ((number == IR_STAGE_HULL || number == IR_STAGE_DOMAIN) &&
            !(layout->stages[IR_STAGE_HULL].program && layout->stages[IR_STAGE_DOMAIN].program))
            refuse(&checking, "a hull stage or a domain stage without the other");
        if (!gpu->hardware->features.core.features.shaderFloat64 && ir_has_op(program, IR_DOUBLE))
            refuse(&checking, "a stage that computes with doubles");
    }
}
