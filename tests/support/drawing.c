#include "support/drawing.h"

#include "support/hlsl.h"

int test_create_rig_arena(void **state) {
    return test_create_arena(&((RigTest *)*state)->arena);
}

int test_destroy_rig_arena(void **state) {
    return test_destroy_arena(&((RigTest *)*state)->arena);
}

static void run_on(const RigTest *test, Device *device, bool is_vulkan) {
    Arena *arena = arena_create(test->arena);
    test->run((Rig){arena, device, is_vulkan});
    test_finish(arena, device);
    arena_destroy(arena);
}

void test_on_each_rig(void **state) {
    static const unsigned lanes_and_threads[][2] = {{4, 2}, {8, 7}, {16, 1}};
    const RigTest *test = *state;
    for (size_t i = 0; i < COUNT_OF(lanes_and_threads); i++) {
        Device *device = &test_cpu_device(test->arena, lanes_and_threads[i][0], lanes_and_threads[i][1])->device;
        run_on(test, device, false);
    }
    Device *vulkan = test_vulkan_device(test->arena);
    if (vulkan) run_on(test, vulkan, true);
}

DeviceProgram *rig_try_program(Rig rig, StageTexts texts, Diags *diags) {
    if (!texts.vertex) texts.vertex = "V main(float4 p : POSITION, float4 v : VALUE) { V o = {p, v}; return o; }";
    if (!texts.fragment) texts.fragment = "float4 main(V i) : SV_Target { return i.value; }";
    const char *by_stage[] = {texts.vertex, texts.hull, texts.domain, texts.geometry, texts.fragment};
    ProgramDesc desc = {0};
    for (IrStage stage = 0; stage < COUNT_OF(by_stage); stage++) {
        if (!by_stage[stage]) continue;
        Str text =
            str_format(rig.arena, "struct V { float4 position : SV_Position, value : VALUE; };\n%s", by_stage[stage]);
        desc.stages[stage] = ir_optimize(rig.arena, test_hlsl(rig.arena, stage, text.data));
    }
    return rig.device->create_program(rig.device, rig.arena, &desc, diags);
}

DeviceProgram *rig_program(Rig rig, StageTexts texts) {
    Diags diags = {.arena = rig.arena};
    DeviceProgram *program = rig_try_program(rig, texts, &diags);
    if (!program) fail_msg("%s", test_diags_text(rig.arena, &diags));
    return program;
}

DeviceMesh *rig_mesh(Rig rig, Topology topology, const TestVertex *vertices, size_t count) {
    return test_mesh_of(rig.arena, rig.device, topology, vertices, count);
}

DeviceMesh *rig_cover(Rig rig, float z, const float value[4]) {
    TestVertex vertices[] = {{{-1, 1, z, 1}}, {{3, 1, z, 1}}, {{-1, -3, z, 1}}};
    for (size_t i = 0; i < COUNT_OF(vertices); i++)
        memcpy(vertices[i].value, value, sizeof vertices[i].value);
    return rig_mesh(rig, TOPOLOGY_TRIANGLES, vertices, COUNT_OF(vertices));
}

DeviceTexture *rig_texture(Rig rig, TextureDesc desc) {
    desc.is_attachment = true;
    return rig.device->create_texture(rig.device, rig.arena, &desc);
}

void rig_run(Rig rig, RenderPass pass) {
    Diags diags = {.arena = rig.arena};
    if (!rig.device->run_pass(rig.device, &pass, &diags)) fail_msg("%s", test_diags_text(rig.arena, &diags));
}

const float *rig_show(Rig rig, const char *fragment, TextureBinding texture, uint32_t width, uint32_t height) {
    Draw draw = {rig_program(rig, (StageTexts){.fragment = fragment}),
                 rig_cover(rig, 0, (float[4]){0}),
                 &(DrawState){0},
                 {[IR_STAGE_FRAGMENT].textures = &texture}};
    return test_draw(rig.arena, rig.device, width, height, &draw, 1);
}
