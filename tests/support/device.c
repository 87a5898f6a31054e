#include "support/device.h"

#include "device/vulkan/vulkan.h"

#include <stdlib.h>

CpuDevice *test_cpu_device(Arena *arena, unsigned most_lanes, unsigned threads) {
    assert_int_equal(setenv("PENUMBRA_MAX_LANES", str_format(arena, "%u", most_lanes).data, 1), 0);
    return (CpuDevice *)cpu_device_create(arena, &(DeviceDesc){.pool = pool_create(arena, threads)});
}

bool test_prepare_vulkan(void) {
#ifdef PENUMBRA_HAS_VULKAN
    assert_int_equal(setenv("PENUMBRA_VULKAN_VALIDATE", "1", 1), 0);
    assert_int_equal(setenv("VK_LOADER_DRIVERS_SELECT", "*lvp*", 0), 0);
    return true;
#else
    return false;
#endif
}

Device *test_vulkan_device(Arena *arena) {
    if (!test_prepare_vulkan()) return NULL;
    Diags diags = {.arena = arena};
    Device *device = vulkan_device_create(arena, &(DeviceDesc){.pool = pool_create(arena, 2)}, (Str){0}, &diags);
    if (!device) fail_msg("%s", test_diags_text(arena, &diags));
    return device;
}

void test_finish(Arena *arena, Device *device) {
    Diags diags = {.arena = arena};
    if (!device->finish(device, &diags)) fail_msg("%s", test_diags_text(arena, &diags));
}

DeviceMesh *test_mesh_of(Arena *arena, Device *device, Topology topology, const TestVertex *vertices, size_t count) {
    float *positions = NEW_ARRAY(arena, float, 4 * count), *values = NEW_ARRAY(arena, float, 4 * count);
    uint32_t *indices = NEW_ARRAY(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        memcpy(positions + 4 * i, vertices[i].position, sizeof vertices[i].position);
        memcpy(values + 4 * i, vertices[i].value, sizeof vertices[i].value);
        indices[i] = i;
    }
    MeshAttribute attributes[] = {{STR("POSITION"), 0, 4, positions}, {STR("VALUE"), 0, 4, values}};
    return device->create_mesh(device, arena,
                               &(MeshDesc){count, attributes, COUNT_OF(attributes), indices, count, topology});
}

DeviceMesh *test_mesh(Arena *arena, Device *device, const TestVertex *vertices, size_t count) {
    return test_mesh_of(arena, device, TOPOLOGY_TRIANGLES, vertices, count);
}

bool test_triangle_covers(const int x[3], const int y[3], int sign, int at_x, int at_y) {
    for (int i = 0; i < 3; i++) {
        int dx = sign * (x[(i + 1) % 3] - x[i]), dy = sign * (y[(i + 1) % 3] - y[i]);
        int side = dx * (at_y - y[i]) - dy * (at_x - x[i]);
        bool is_top_or_left = dy < 0 || (dy == 0 && dx > 0);
        if (side < 0 || (side == 0 && !is_top_or_left)) return false;
    }
    return true;
}

IrBuilder *test_fragment_stage(Arena *arena, IrInterpolation interpolation, unsigned targets) {
    IrBuilder *builder = ir_builder_create(arena, arena, IR_STAGE_FRAGMENT);
    PUSH(arena, ir_program(builder)->inputs, (IrPort){STR("VALUE"), .components = 4, .interpolation = interpolation});
    for (unsigned i = 0; i < targets; i++)
        PUSH(arena, ir_program(builder)->outputs, (IrPort){STR("SV_TARGET"), i, IR_SV_TARGET, .components = 4});
    return builder;
}

IrBuilder *test_vertex_stage(Arena *arena) {
    IrBuilder *builder = ir_builder_create(arena, arena, IR_STAGE_VERTEX);
    IrProgram *vertex_stage = ir_program(builder);
    for (uint32_t i = 0; i < 2; i++) {
        IrPort port = {i ? STR("VALUE") : STR("POSITION"), .components = 4};
        PUSH(arena, vertex_stage->inputs, port);
        port.system = i ? IR_SV_NONE : IR_SV_POSITION;
        PUSH(arena, vertex_stage->outputs, port);
        for (uint32_t component = 0; component < 4; component++)
            ir_output(builder, i, component, ir_input(builder, i, component, 0));
    }
    return builder;
}

DeviceProgram *test_link(Arena *arena, Device *device, IrBuilder *vertex_stage, IrBuilder *fragment_stage) {
    ProgramDesc desc = {
        {[IR_STAGE_VERTEX] = ir_program(vertex_stage), [IR_STAGE_FRAGMENT] = ir_program(fragment_stage)}};
    DeviceProgram *program = device->create_program(device, arena, &desc, &(Diags){.arena = arena});
    assert_non_null(program);
    return program;
}

DeviceProgram *test_program(Arena *arena, Device *device, IrBuilder *fragment_stage) {
    return test_link(arena, device, test_vertex_stage(arena), fragment_stage);
}

const float *test_draw(Arena *arena, Device *device, uint32_t width, uint32_t height, const Draw *draws, size_t count) {
    TextureDesc color = {.format = FORMAT_RGBA32F, .width = width, .height = height, .is_attachment = true};
    TextureDesc depth = color;
    depth.format = FORMAT_DEPTH_STENCIL;
    RenderPass pass = {.colors = {{device->create_texture(device, arena, &color), true}},
                       .depth = {device->create_texture(device, arena, &depth), true, .discard = true},
                       .draws = draws,
                       .draw_count = count};
    Diags diags = {.arena = arena};
    if (!device->run_pass(device, &pass, &diags)) fail_msg("%s", test_diags_text(arena, &diags));
    return device->read_texture(device, pass.colors[0].texture, 0);
}
