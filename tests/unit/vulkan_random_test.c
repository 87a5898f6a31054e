// Random programs drawn by the devices, against the interpreter: as SPIR-V on a Vulkan driver, and on the CPU with its
// real samplers and buffers. Each shades one quad.
#include "ir/rewrite.h"
#include "support/drawing.h"
#include "support/random_program.h"

enum { VULKAN_PROGRAMS = 40, CPU_PROGRAMS = 8, HALVES = 2 * RANDOM_WORDS, TARGETS = HALVES / 4 };

static IrValue lane_number(IrBuilder *builder) {
    IrValue x = ir_op1(builder, IR_F_TO_S, ir_input(builder, 0, 0, 0));
    IrValue y = ir_op1(builder, IR_F_TO_S, ir_input(builder, 0, 1, 0));
    return ir_op2(builder, IR_IADD, x, ir_op2(builder, IR_IADD, y, y));
}

static IrValue load_input(IrBuilder *builder, uint32_t number, IrValue lane) {
    IrValue index = ir_op2(builder, IR_IADD, lane, ir_int(builder, (int32_t)number * IR_QUAD));
    IrValue word = ir_emit(builder, IR_BUFFER_LOAD, IR_I32, 0, &index, 1);
    return number < 4 ? ir_op1(builder, IR_AS_FLOAT, word) : word;
}

// A target of floats keeps sixteen bits as they are.
static void write_halves(IrBuilder *builder, uint32_t word, IrValue value) {
    if (ir_type_of(builder, value) == IR_F32) value = ir_op1(builder, IR_AS_INT, value);
    IrValue halves[] = {ir_op2(builder, IR_IAND, value, ir_int(builder, 0xffff)),
                        ir_op2(builder, IR_USHR, value, ir_int(builder, 16))};
    for (uint32_t i = 0; i < 2; i++)
        ir_output(builder, word / 2, word % 2 * 2 + i, ir_op1(builder, IR_U_TO_F, halves[i]));
}

// Vulkan may round, reorder and lose NaNs as it likes, so each float is brought back to a coarse grid.
static IrValue tamed(IrBuilder *builder, IrValue x) {
    x = ir_op2(builder, IR_FMIN, ir_op2(builder, IR_FMAX, x, ir_float(builder, -20)), ir_float(builder, 20));
    IrValue steps = ir_op1(builder, IR_F_TO_S, ir_op2(builder, IR_FMUL, x, ir_float(builder, 16.01f)));
    return ir_op2(builder, IR_FMUL, ir_op1(builder, IR_S_TO_F, ir_op2(builder, IR_IOR, steps, ir_int(builder, 1))),
                  ir_float(builder, 0.0625f));
}

// A NaN passes, for the operations that say what they do with one.
static IrValue tamed_or_nan(IrBuilder *builder, IrValue x) {
    return ir_op3(builder, IR_SELECT, ir_op2(builder, IR_FNE, x, x), x, tamed(builder, x));
}

static bool takes_nan(const IrInst *inst) {
    return inst->op != IR_TEXTURE && inst->op != IR_OUTPUT && ir_op_info(inst->op)->traits != IR_FORMULA;
}

// Its inputs come from its read-only buffer, and the discard comes last. A derivative is its operand, since
// the lavapipe of Mesa 22 gets some of these wrong; the pictures' tests cover derivatives.
static const IrProgram *drawable(Arena *arena, const IrProgram *from) {
    IrRewrite rewrite = ir_rewrite_begin(arena, arena, from);
    IrBuilder *builder = rewrite.builder;
    IrProgram *program = ir_program(builder);
    program->inputs.count = program->outputs.count = 0;
    PUSH(arena, program->inputs, (IrPort){STR("SV_POSITION"), 0, IR_SV_POSITION, .components = 4});
    for (uint32_t i = 0; i < TARGETS; i++)
        PUSH(arena, program->outputs, (IrPort){STR("SV_TARGET"), i, IR_SV_TARGET, .components = 4});
    IrValue zero = ir_int(builder, 0), discarded = ir_variable(builder, 1);
    IrValue lane = lane_number(builder), inputs[RANDOM_WORDS];
    for (uint32_t i = 0; i < RANDOM_WORDS; i++)
        inputs[i] = load_input(builder, i, lane);
    for (IrValue value = 1; value < from->insts.count; value++) {
        const IrInst *inst = ir_inst(from, value);
        IrValue args[IR_MOST_ARGS] = {0}, *result = &rewrite.renamed[value];
        ir_rewrite_args(&rewrite, inst, args);
        for (unsigned i = 0; i < inst->arg_count && !takes_nan(inst); i++)
            if (ir_type_of(builder, args[i]) == IR_F32) args[i] = tamed(builder, args[i]);
        switch (inst->op) {
        case IR_INPUT: *result = inputs[inst->imm]; break;
        case IR_OUTPUT: write_halves(builder, inst->imm, args[0]); break;
        case IR_DISCARD:
            ir_store(builder, discarded, zero,
                     ir_op2(builder, IR_OR, args[0], ir_load(builder, IR_BOOL, discarded, zero)));
            break;
        case IR_DDX:
        case IR_DDY: *result = args[0]; break;
        case IR_NOP:
        case IR_CONST: break;
        default: *result = ir_emit(builder, inst->op, inst->type, inst->imm, args, inst->arg_count);
        }
        if (inst->type == IR_F32 && inst->op != IR_CONST) *result = tamed_or_nan(builder, *result);
    }
    ir_discard(builder, ir_load(builder, IR_BOOL, discarded, zero));
    assert_null(ir_validate(arena, program));
    return program;
}

static Word joined(float low, float high) {
    return (Word){(uint32_t)low | (uint32_t)high << 16};
}

static TextureBinding bound_texture(Rig rig) {
    enum { SIDE = RANDOM_TEXTURE_SIDE };
    float texels[SIDE * SIDE * 4];
    for (unsigned i = 0; i < COUNT_OF(texels); i++)
        texels[i] = random_texel(i / 4 % SIDE, i / 4 / SIDE, i % 4);
    TextureDesc desc = {.format = FORMAT_RGBA32F, SIDE, SIDE, .pixels = texels};
    return (TextureBinding){rig.device->create_texture(rig.device, rig.arena, &desc), {FILTER_POINT}};
}

static RenderPass draw_quad(Rig rig, const IrProgram *program, const Word *uniforms, const IrMemory *memories) {
    ProgramDesc desc = {{[IR_STAGE_VERTEX] = ir_program(test_vertex_stage(rig.arena)), [IR_STAGE_FRAGMENT] = program}};
    const DeviceBuffer *buffers[RANDOM_BUFFERS];
    for (size_t i = 0; i < program->buffers.count; i++)
        buffers[i] = rig.device->create_buffer(rig.device, rig.arena, memories[i].words, memories[i].size[0]);
    TextureBinding texture = bound_texture(rig), textures[] = {texture, texture}; // to sample and to fetch
    Draw draw = {rig.device->create_program(rig.device, rig.arena, &desc, &(Diags){.arena = rig.arena}),
                 rig_cover(rig, 0, (float[4]){0}),
                 &(DrawState){0},
                 {[IR_STAGE_FRAGMENT] = {uniforms, textures, buffers}}};
    RenderPass pass = {.draws = &draw, .draw_count = 1};
    for (uint32_t i = 0; i < TARGETS; i++)
        pass.colors[i] = (ColorAttachment){rig_texture(rig, (TextureDesc){.format = FORMAT_RGBA32F, 2, 2}), true, {-1}};
    rig_run(rig, pass);
    pass.draws = NULL;
    return pass;
}

static bool agrees_with_interpreter(Rig rig, uint64_t seed) {
    const IrProgram *program = ir_optimize(rig.arena, drawable(rig.arena, random_program(rig.arena, &(Dice){seed})));
    IrLanes inputs[RANDOM_WORDS], expected[HALVES];
    const IrLanes position[4] = {{{{.f = 0.5f}, {.f = 1.5f}, {.f = 0.5f}, {.f = 1.5f}}},
                                 {{{.f = 0.5f}, {.f = 0.5f}, {.f = 1.5f}, {.f = 1.5f}}}};
    Word uniforms[RANDOM_UNIFORM_WORDS];
    random_inputs(&(Dice){seed}, 0, inputs);
    seeded_uniforms(seed, program, uniforms);
    IrMemory *buffers = random_buffers(rig.arena, program);
    for (size_t i = 0; i < program->buffers.count; i++)
        if (program->buffers.items[i].kind == IR_BUFFER_READ_ONLY)
            buffers[i] = (IrMemory){inputs->lane, {RANDOM_WORDS * IR_QUAD}};
    RenderPass pass = draw_quad(rig, program, uniforms, buffers);
    IrRun run = {uniforms, position, expected, buffers, .texture = random_read_quad, .host = (void *)program};
    ir_interpret(rig.arena, program, &run);
    bool agrees = true;
    for (uint32_t word = 0; word < RANDOM_WORDS; word++) {
        const float *pixels = rig.device->read_texture(rig.device, pass.colors[word / 2].texture, 0);
        for (uint32_t lane = 0; lane < IR_QUAD; lane++) {
            const float *halves = pixels + 4 * lane + word % 2 * 2;
            bool is_discarded = pixels[4 * lane] < 0;
            Word wanted = joined(expected[2 * word].lane[lane].f, expected[2 * word + 1].lane[lane].f);
            if (is_discarded == (run.discarded >> lane & 1) &&
                (is_discarded || joined(halves[0], halves[1]).u == wanted.u))
                continue;
            print_message("seed %d, word %u, lane %u: %g and %g are not %08x\n", (int)seed, word, lane, halves[0],
                          halves[1], wanted.u);
            agrees = false;
        }
    }
    return agrees;
}

static void devices_equal_the_interpreter(Rig rig) {
    int differing = 0;
    for (uint64_t seed = 0; seed < test_rounds(rig.is_vulkan ? VULKAN_PROGRAMS : CPU_PROGRAMS); seed++) {
        Arena *arena = arena_create(rig.arena);
        differing += !agrees_with_interpreter((Rig){arena, rig.device, rig.is_vulkan}, seed);
        test_finish(arena, rig.device);
        arena_destroy(arena);
    }
    assert_int_equal(differing, 0);
}

static void a_float_divided_by_a_constant_zero_is_infinite(Rig rig) {
    const char *text = "float4 main(V i) : SV_Target { float2 q = float2(1, -1) * i.position.x / 0.0; return float4(q "
                       "> 1e38, q < -1e38); }";
    assert_memory_equal(rig_show(rig, text, (TextureBinding){0}, 1, 1), ((float[]){1, 0, 0, 1}), 4 * sizeof(float));
}

int main(void) {
    const struct CMUnitTest tests[] = {RIG_TEST(devices_equal_the_interpreter),
                                       RIG_TEST(a_float_divided_by_a_constant_zero_is_infinite)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
