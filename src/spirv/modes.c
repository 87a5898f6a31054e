// Execution modes: what a stage says of itself, such as its primitives, its tessellation or the size of its groups.
#include "spirv/emitter.h"

#define MODE(emitter, ...)                                            \
    spirv_write((emitter)->writer, SECTION_MODES, SpvOpExecutionMode, \
                OPERANDS((emitter)->writer->function, __VA_ARGS__))

// Both stages say it all, because each language wants it of another.
static void declare_tessellation(Emitter *emitter) {
    static const SpvExecutionMode domains[] = {SpvExecutionModeTriangles, SpvExecutionModeQuads,
                                               SpvExecutionModeIsolines};
    static const SpvExecutionMode spacings[] = {SpvExecutionModeSpacingEqual, SpvExecutionModeSpacingFractionalEven,
                                                SpvExecutionModeSpacingFractionalOdd};
    const IrProgram *hull = emitter->layout->stages[IR_STAGE_HULL].program;
    const IrLayout *layout = hull ? &hull->layout : &emitter->program->layout;
    spirv_require(emitter->writer, SpvCapabilityTessellation, NULL);
    MODE(emitter, domains[layout->domain]);
    MODE(emitter, spacings[layout->spacing]);
    if (!hull) return;
    MODE(emitter, SpvExecutionModeOutputVertices, layout->output_vertices);
    // OpenGL's domain is the mirror image of Direct3D's and Vulkan's.
    bool is_clockwise = (layout->output == IR_TRIANGLES) != spirv_is_for_opengl(emitter->layout->dialect);
    if (layout->output == IR_POINTS) MODE(emitter, SpvExecutionModePointMode);
    MODE(emitter, is_clockwise ? SpvExecutionModeVertexOrderCw : SpvExecutionModeVertexOrderCcw);
}

static void declare_geometry(Emitter *emitter) {
    static const SpvExecutionMode inputs[] = {[1] = SpvExecutionModeInputPoints,
                                              [2] = SpvExecutionModeInputLines,
                                              [3] = SpvExecutionModeTriangles,
                                              [4] = SpvExecutionModeInputLinesAdjacency,
                                              [6] = SpvExecutionModeInputTrianglesAdjacency};
    static const SpvExecutionMode outputs[] = {SpvExecutionModeOutputPoints, SpvExecutionModeOutputLineStrip,
                                               SpvExecutionModeOutputTriangleStrip};
    const IrLayout *layout = &emitter->program->layout;
    spirv_require(emitter->writer, SpvCapabilityGeometry, NULL);
    MODE(emitter, inputs[layout->input_vertices]);
    MODE(emitter, outputs[layout->output]);
    MODE(emitter, SpvExecutionModeOutputVertices, layout->output_vertices);
    MODE(emitter, SpvExecutionModeInvocations, MAX(layout->instances, 1u));
}

static void declare_fragment(Emitter *emitter) {
    const IrProgram *program = emitter->program;
    bool writes_depth = false;
    for (size_t i = 0; i < program->outputs.count; i++)
        writes_depth |= program->outputs.items[i].system == IR_SV_DEPTH;
    MODE(emitter, SpvExecutionModeOriginUpperLeft);
    if (writes_depth) MODE(emitter, SpvExecutionModeDepthReplacing);
    if (!program->layout.tests_depth_first) return;
    MODE(emitter, SpvExecutionModeEarlyFragmentTests);
    need_level(emitter, SPIRV_LEVEL_COMPUTE);
}

void declare_modes(Emitter *emitter) {
    const IrLayout *layout = &emitter->program->layout;
    if (emitter->layout->keeps_nans) {
        spirv_require(emitter->writer, SpvCapabilitySignedZeroInfNanPreserve, "SPV_KHR_float_controls");
        MODE(emitter, SpvExecutionModeSignedZeroInfNanPreserve, 32);
    }
    switch (emitter->program->stage) {
    case IR_STAGE_VERTEX: return;
    case IR_STAGE_FRAGMENT: declare_fragment(emitter); return;
    case IR_STAGE_COMPUTE:
        MODE(emitter, SpvExecutionModeLocalSize, layout->group_size[0], layout->group_size[1], layout->group_size[2]);
        need_level(emitter, SPIRV_LEVEL_COMPUTE);
        return;
    case IR_STAGE_GEOMETRY: declare_geometry(emitter); break;
    default: declare_tessellation(emitter); break;
    }
    if (emits_for(emitter, SPIRV_ESSL)) need_level(emitter, SPIRV_LEVEL_GEOMETRY);
}
