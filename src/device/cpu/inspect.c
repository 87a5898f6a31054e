// The debugger's ways into the CPU device.
#include "device/cpu/inspect.h"

#include "device/cpu/cpu.h"

bool cpu_run_pass_at(Device *device, const RenderPass *pass, uint32_t x, uint32_t y, Diags *diags) {
    CpuDevice *cpu = (CpuDevice *)device;
    cpu->only_pixel = (Area){x - pass->area.x, y - pass->area.y, 1, 1};
    bool has_run = cpu_run_pass(device, pass, diags);
    cpu->only_pixel = (Area){0};
    return has_run;
}

const Word *cpu_texel(const DeviceTexture *texture, uint32_t x, uint32_t y, uint32_t sample) {
    Surface surface = texture_surface(texture, 0, 0, (Area){x, y, 1, 1});
    if (surface.split && !*surface.split) sample = 0;
    return surface.words + sample * surface.sample * words_per_texel(texture->format);
}

void cpu_read_for_quad(Device *device, const IrProgram *stage, uint32_t access, const TextureBinding *binding,
                       const IrLanes *const *args, IrLanes texel[4]) {
    _Alignas(64) Stream streams[IR_TEXTURE_ARG_COUNT], read[4];
    uint32_t given = 0;
    for (unsigned i = 0; i < IR_TEXTURE_ARG_COUNT; i++) {
        given |= (args[i] != NULL) << i;
        for (unsigned lane = 0; lane < KERNEL_MOST_LANES; lane++)
            streams[i][lane] = args[i] ? args[i]->lane[lane % IR_QUAD] : (Word){0};
    }
    BoundTexture bound;
    cpu_bind_texture(((CpuDevice *)device)->routines, stage, access, binding, &bound);
    bound.reader.read(&bound.reader, (const Stream *)streams, read, given, KERNEL_MOST_LANES);
    for (int i = 0; i < 4; i++)
        memcpy(&texel[i], read[i], sizeof texel[i]);
}
