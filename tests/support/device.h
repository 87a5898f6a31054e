// Devices for tests.
#pragma once

#include "device/cpu/cpu.h"
#include "ir/builder.h"
#include "support/test.h"

// It has no cache, and vectors of `most_lanes` or the widest below that the processor has.
CpuDevice *test_cpu_device(Arena *arena, unsigned most_lanes, unsigned threads);
// Has every Vulkan device of this process and its children run on lavapipe, under the validation layers, whose messages
// then fail its work. False in a build without Vulkan.
bool test_prepare_vulkan(void);
// It has no cache. NULL in a build without Vulkan.
Device *test_vulkan_device(Arena *arena);
void test_finish(Arena *arena, Device *device);

// The meshes of these tests have a POSITION in clip space and a VALUE, both of four floats.
typedef struct TestVertex {
    float position[4], value[4];
} TestVertex;

// Each three vertices are a triangle.
DeviceMesh *test_mesh(Arena *arena, Device *device, const TestVertex *vertices, size_t count);
DeviceMesh *test_mesh_of(Arena *arena, Device *device, Topology topology, const TestVertex *vertices, size_t count);
// Whether a triangle holds a point by the top-left rule. `sign` is 1 if its corners run clockwise, and -1 if not.
bool test_triangle_covers(const int x[3], const int y[3], int sign, int at_x, int at_y);
// A fragment stage that is still to be written, with VALUE as input 0 and as many targets as outputs.
IrBuilder *test_fragment_stage(Arena *arena, IrInterpolation interpolation, unsigned targets);
// Output 0 is the position and 1 is VALUE, both already written.
IrBuilder *test_vertex_stage(Arena *arena);
DeviceProgram *test_link(Arena *arena, Device *device, IrBuilder *vertex_stage, IrBuilder *fragment_stage);
// With a vertex stage that passes both attributes on.
DeviceProgram *test_program(Arena *arena, Device *device, IrBuilder *fragment_stage);
// Draws into new targets, cleared to zero, and returns the pixels of a float one.
const float *test_draw(Arena *arena, Device *device, uint32_t width, uint32_t height, const Draw *draws, size_t count);
