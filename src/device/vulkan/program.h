// Programs: the stages as Vulkan wants them, where their uniforms and resources go, and their pipelines.
#pragma once

#include "device/vulkan/loops.h"
#include "spirv/spirv.h"

enum { MOST_VERTEX_INPUTS = 32 };

// From a word of a stage's uniforms to one of the block.
typedef struct WordCopy {
    uint32_t from, to;
} WordCopy;

typedef LIST(WordCopy) WordCopies;

// Where a draw holds what is bound to one of the layout's resources.
typedef struct BindingSource {
    enum { FROM_NOWHERE, FROM_UNIFORMS, FROM_ALARM, FROM_TEXTURE, FROM_SAMPLER, FROM_BUFFER } kind;
    IrStage stage;
    uint32_t index; // among the stage's accesses or buffers
} BindingSource;

typedef struct GpuProgram {
    Resource resource;
    SpirvLayout layout;
    WordCopies copies[IR_STAGE_COUNT];
    Word *block;            // where a draw's uniforms are put together
    BindingSource *sources; // by resource
    uint64_t input_names[MOST_VERTEX_INPUTS];
    uint32_t input_count;
    uint8_t written_targets; // a bit for each
    bool may_test_early;     // though it could raise the alarm, which would keep a driver from that
    LoopSites loops;
    uint64_t loop_round;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    Map pipelines; // by PipelineKey
} GpuProgram;

// The IR and the layout have the same enumerators as Vulkan has bits, in the same order.
static inline VkShaderStageFlags stage_flags(unsigned stages) {
    return stages;
}

// program.c

DeviceProgram *gpu_create_program(Device *device, Arena *arena, const ProgramDesc *desc, Diags *diags);
VkDescriptorType descriptor_type(const GpuProgram *program, const SpirvResource *resource);

// fitting.c

// The stage as Vulkan can run it with Direct3D's results. It shares its tables' numbers with the one given.
const IrProgram *fit_stage(Arena *arena, const IrProgram *stage);
// Reports what the device cannot run.
void check_program(const Gpu *gpu, const SpirvLayout *layout, Diags *diags);

// pipeline.c

// All that a pipeline depends on, but for its program; the rest of a DrawState is set by commands. It has no padding.
typedef struct PipelineKey {
    struct TargetKey {
        uint8_t is_attached, format, written_channels, blends;
        uint8_t color[3], alpha[3]; // source, destination and operation
    } targets[DEVICE_MAX_TARGETS];
    uint8_t fetches[MOST_VERTEX_INPUTS];
    uint8_t topology; // Vulkan's
    uint8_t target_count, samples, has_depth, has_stencil, clamps_depth, covers_by_alpha;
} PipelineKey;

typedef struct Pipeline {
    GpuProgram *program;
    PipelineKey key;
    Owned *object;
    bool is_wanted; // by the pass that is being prepared
    VkResult result;
    const char *lack; // why a stage is too large for SPIR-V
    Span culprit;
} Pipeline;

typedef LIST(Pipeline *) PipelineList;

// One that has not been made yet is added to `wanted`, which grows in the pass's arena.
const Pipeline *find_pipeline(GpuProgram *program, const PipelineKey *key, PipelineList *wanted);
// On all threads. False, with a diagnostic, if a program is too large for SPIR-V.
bool make_pipelines(Gpu *gpu, PipelineList wanted, Diags *diags);
