// Drawing with stages that are written in HLSL, on CPU devices of each width of vector, and on Vulkan.
#pragma once

#include "support/device.h"

typedef struct Rig {
    Arena *arena;
    Device *device;
    bool is_vulkan; // which leaves some of Direct3D's rules to the driver
} Rig;

// A test that runs `function(Rig)` once on each of those devices.
#define RIG_TEST(function)                                                                       \
    {                                                                                            \
#function, test_on_each_rig, test_create_rig_arena, test_destroy_rig_arena, &(RigTest) { \
            function                                                                             \
        }                                                                                        \
    }

typedef struct RigTest {
    void (*run)(Rig rig);
    void *arena;
} RigTest;

int test_create_rig_arena(void **state);
int test_destroy_rig_arena(void **state);
void test_on_each_rig(void **state);

// Each stage's entry is `main`, and can use `struct V { float4 position : SV_Position, value : VALUE; }`. The vertex
// stage by default passes on a TestVertex as a V, and the fragment stage shows `value`.
typedef struct StageTexts {
    const char *vertex, *hull, *domain, *geometry, *fragment;
} StageTexts;

DeviceProgram *rig_program(Rig rig, StageTexts texts);
// The same, but NULL if the device refuses it.
DeviceProgram *rig_try_program(Rig rig, StageTexts texts, Diags *diags);
// The vertices in their order, as faces of any kind.
DeviceMesh *rig_mesh(Rig rig, Topology topology, const TestVertex *vertices, size_t count);
// One triangle over the whole target, at that depth and with one value.
DeviceMesh *rig_cover(Rig rig, float z, const float value[4]);
// It is an attachment.
DeviceTexture *rig_texture(Rig rig, TextureDesc desc);
void rig_run(Rig rig, RenderPass pass);
// The floats that a fragment stage, with at most one texture access, gives over a new target.
const float *rig_show(Rig rig, const char *fragment, TextureBinding texture, uint32_t width, uint32_t height);
