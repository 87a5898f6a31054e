// What a debugger may ask of the CPU device, beyond what every device does.
#pragma once

#include "device/device.h"
#include "ir/interpret.h"

// Runs the pass, but clears and draws only near one pixel.
bool cpu_run_pass_at(Device *device, const RenderPass *pass, uint32_t x, uint32_t y, Diags *diags);
// One sample of a 2D texture of 32-bit floats, or of depth.
const Word *cpu_texel(const DeviceTexture *texture, uint32_t x, uint32_t y, uint32_t sample);
// Reads a texture for the interpreter, just as a kernel of `stage` would.
void cpu_read_for_quad(Device *device, const IrProgram *stage, uint32_t access, const TextureBinding *binding,
                       const IrLanes *const *args, IrLanes texel[4]);
