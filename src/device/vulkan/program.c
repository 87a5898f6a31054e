// Lays a program out, and works out once how each draw's bindings reach their places. No code is made yet.
#include "device/vulkan/program.h"

#include "device/vulkan/mesh.h"
#include "ir/rewrite.h"

// The block has a matrix column after column, and each column and element on a boundary of 16 bytes.
static void plan_uniform(Arena *arena, WordCopies *copies, const IrUniform *uniform, const SpirvUniform *member) {
    uint32_t element_words = uniform->rows * uniform->columns;
    for (uint32_t i = 0; i < ir_uniform_words(uniform); i++) {
        uint32_t word = i % element_words, start = member->offset + i / element_words * member->element_stride;
        if (spirv_is_matrix(uniform))
            word = word % uniform->columns * (SPIRV_COLUMN_BYTES / sizeof(Word)) + word / uniform->columns;
        PUSH(arena, *copies, (WordCopy){uniform->offset + i, start / sizeof(Word) + word});
    }
}

static void plan_stage(GpuProgram *program, IrStage number) {
    const SpirvStage *stage = &program->layout.stages[number];
    const IrProgram *code = stage->program;
    for (uint32_t i = 0; i < code->uniforms.count; i++)
        if (stage->uniforms[i])
            plan_uniform(program->resource.arena, &program->copies[number], &code->uniforms.items[i],
                         stage->uniforms[i]);
    for (uint32_t i = 0; i < code->accesses.count; i++) {
        if (stage->textures[i]) program->sources[stage->textures[i]->number] = (BindingSource){FROM_TEXTURE, number, i};
        if (stage->samplers[i]) program->sources[stage->samplers[i]->number] = (BindingSource){FROM_SAMPLER, number, i};
    }
    for (uint32_t i = 0; i < code->buffers.count; i++) {
        bool is_alarm = str_starts_with(code->buffers.items[i].name, ALARM_PREFIX);
        if (stage->buffers[i])
            program->sources[stage->buffers[i]->number] =
                (BindingSource){is_alarm ? FROM_ALARM : FROM_BUFFER, number, i};
    }
}

static void plan_bindings(GpuProgram *program) {
    const SpirvLayout *layout = &program->layout;
    program->block = NEW_ARRAY(program->resource.arena, Word, layout->uniform_bytes / sizeof(Word));
    program->sources = NEW_ARRAY(program->resource.arena, BindingSource, layout->resources.count);
    if (layout->uniform_bytes) program->sources[0].kind = FROM_UNIFORMS;
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (layout->stages[stage].program) plan_stage(program, stage);
    const SpirvSlots *inputs = &layout->stages[IR_STAGE_VERTEX].input_slots;
    program->input_count = inputs->count;
    for (size_t i = 0; i < inputs->count; i++)
        program->input_names[i] = attribute_name(inputs->items[i]->port.semantic, inputs->items[i]->port.index);
}

static void survey_fragment_stage(GpuProgram *program, const IrProgram *stage) {
    program->may_test_early = program->loops.count;
    for (const IrInst *inst = stage->insts.items; inst < stage->insts.items + stage->insts.count; inst++) {
        const IrPort *port = inst->op == IR_OUTPUT ? &stage->outputs.items[inst->imm / 4] : NULL;
        if (port && port->system == IR_SV_TARGET && port->index < DEVICE_MAX_TARGETS)
            program->written_targets |= 1u << port->index;
        else if (port || inst->op == IR_DISCARD || inst->op == IR_BUFFER_STORE || inst->op == IR_BUFFER_ATOMIC)
            program->may_test_early = false;
    }
}

VkDescriptorType descriptor_type(const GpuProgram *program, const SpirvResource *resource) {
    switch (resource->kind) {
    case SPIRV_UNIFORM_BLOCK:
        return program->layout.block_is_buffer ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC
                                               : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    case SPIRV_TEXTURE: return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    case SPIRV_SAMPLER: return VK_DESCRIPTOR_TYPE_SAMPLER;
    case SPIRV_IMAGE: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    default: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    }
}

DeviceProgram *gpu_create_program(Device *device, Arena *arena, const ProgramDesc *desc, Diags *diags) {
    Gpu *gpu = (Gpu *)device;
    GpuProgram *program = create_resource(gpu, arena, sizeof *program, true);
    const IrProgram *stages[IR_STAGE_COUNT] = {0};
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (desc->stages[stage])
            stages[stage] =
                bound_loops(arena, fit_stage(arena, desc->stages[stage]), gpu->loops->most_turns, &program->loops);
    program->layout = *spirv_lay_out(arena, stages, SPIRV_VULKAN);
    program->layout.block_is_buffer = program->layout.uniform_bytes > gpu->limits->maxUniformBufferRange;
    program->layout.keeps_nans = gpu->hardware->keeps_nans;
    size_t errors = diags->error_count;
    check_program(gpu, &program->layout, diags);
    if (diags->error_count != errors) return NULL;
    plan_bindings(program);
    if (desc->stages[IR_STAGE_FRAGMENT]) survey_fragment_stage(program, desc->stages[IR_STAGE_FRAGMENT]);
    return (DeviceProgram *)program;
}
