// Draws a scene's frames into a target of its own, and reads them back.
#pragma once

#include "device/device.h"
#include "pipeline/phases.h"
#include "pipeline/read_back.h"
#include "scene/scene.h"
#include "shaderlab/program.h"

typedef struct Renderer Renderer;

typedef struct FrameCounts {
    size_t objects, draws, triangles;
    size_t batches; // the draws that hold several objects
} FrameCounts;

typedef struct FrameReport {
    bool is_drawn;
    bool has_magenta; // some object's shader is broken
    FrameCounts counts;
    PassCost phases[PHASE_COUNT];
    double overdraw; // how often the cameras' passes drew each pixel of the picture
    // Wall time in seconds. Compiling is the shader compiler's time and the device's.
    double total, compile, record, geometry, pixels;
} FrameReport;

// `arena` must go before the device does.
Renderer *renderer_create(Arena *arena, Device *device, ThreadPool *pool, const ShaderCompiler *compiler);
// renderer_draw does this itself. It is for the immediate drawing that comes before a frame.
struct Pipeline *renderer_begin_frame(Renderer *renderer, Diags *diags);
FrameReport renderer_draw(Renderer *renderer, const Scene *scene, Diags *diags);

// Of the last frame; false if there is none.
bool renderer_picture_size(const Renderer *renderer, uint32_t *width, uint32_t *height);
// The last frame, top row first, with 3 or 4 channels. Bytes are as a screen shows them; floats as shaders gave them.
void renderer_read_picture(Renderer *renderer, uint32_t channels, bool as_floats, void *pixels);
// On a device that has start_read. The last frame's pixels come into `arena` while the next is drawn.
DrawnPicture renderer_start_read(Renderer *renderer, Arena *arena);
