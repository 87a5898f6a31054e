// One frame, recorded by a device that stands between the pipeline and the CPU device, and replayed on demand.
#pragma once

#include "device/device.h"
#include "scene/scene.h"
#include "shaderlab/program.h"

typedef struct CapturedTexture {
    DeviceTexture *on_device;
    DeviceTexture *pristine; // an attachment as it was made
    TextureDesc desc;        // with its defaults written out, and no pixels
    uint32_t number;
    Str name;
    bool was_uploaded, was_written, was_read;
    bool starts_cleared;
    bool is_replayed;  // otherwise it keeps what the frame left in it, which is what every draw read
    size_t last_write; // the number of a command
} CapturedTexture;

typedef struct CapturedBuffer {
    DeviceBuffer *on_device;
    Word *words;
    uint32_t count;
} CapturedBuffer;

typedef struct CapturedMesh {
    DeviceMesh *on_device;
    MeshDesc desc;
} CapturedMesh;

typedef enum Probe { PROBE_PRESENCE, PROBE_INPUTS, PROBE_NORMALS, PROBE_FAULTS, PROBE_COUNT } Probe;

typedef struct CapturedProgram {
    DeviceProgram *on_device;
    const IrProgram *stages[IR_STAGE_COUNT], *marked[IR_STAGE_COUNT];
    Str pass_name, light_mode;
    StrList keywords;
    DeviceProgram *probes[PROBE_COUNT]; // see probes.h
} CapturedProgram;

typedef struct CapturedDraw {
    Draw draw;
    uint32_t number;
    size_t command;
    CapturedProgram *program;
    const MeshDesc *mesh;
    Str object, material, shader, light;
    Mat4 to_world;
    bool shows_object; // as a camera sees it, and not for a shadow map or a depth texture
} CapturedDraw;

typedef struct Command {
    enum { COMMAND_PASS, COMMAND_COPY, COMMAND_FILL_LEVELS } kind;
    RenderPass pass;
    uint32_t pass_number, first_draw;
    bool is_seen_by_light;
    // What it writes. A pass's colours come first, with NULL for those that it lacks, and then its depth.
    CapturedTexture *targets[DEVICE_MAX_TARGETS + 1];
    CapturedTexture *source; // of a copy
} Command;

enum { DEPTH_TARGET = DEVICE_MAX_TARGETS };

typedef struct Capture {
    Device watcher;
    Device *device;
    Arena *arena;
    Map by_handle;
    LIST(CapturedTexture *) textures;
    LIST(Command) commands;
    LIST(CapturedDraw) draws;
    uint32_t pass_count;
    CapturedTexture *picture; // supersampling makes it larger than the next two say
    uint32_t width, height;
    bool is_linear, has_magenta;
    size_t replayed; // how many commands the replayed textures have had; SIZE_MAX where they are in no such state
    const struct Filler *filler;
} Capture;

// NULL, with a diagnostic, if there is no picture. `device` is a CPU device, and outlives `arena`.
Capture *capture_frame(Arena *arena, Device *device, ThreadPool *pool, const ShaderCompiler *compiler,
                       const Scene *scene, Diags *diags);

// NULL for NULL.
CapturedTexture *capture_texture(const Capture *capture, const DeviceTexture *handle);
const CapturedBuffer *capture_buffer(const Capture *capture, const DeviceBuffer *handle);

typedef LIST(CapturedTexture *) CapturedTextures;
// Those that it is given, in any stage.
CapturedTextures draw_textures(const Capture *capture, Arena *arena, const CapturedDraw *draw);
size_t mesh_face_count(const MeshDesc *mesh);
// Any of its targets, which all have one size.
const CapturedTexture *command_any_target(const Command *command);
// For a target that the command has.
uint32_t command_layer(const Command *command, unsigned target);
bool command_clears(const Command *command, unsigned target);

// replay.c

// Gives the draw's textures what they held for it.
void replay_inputs(Capture *capture, Arena *scratch, const CapturedDraw *draw, Diags *diags);
// Gives the texture what it held just after `draw`, or for NULL at the end of the frame.
void replay_texture(Capture *capture, CapturedTexture *texture, const CapturedDraw *draw, Diags *diags);
// For each command, whether it leads to the layer as the frame leaves it, through targets of the same size.
const bool *commands_leading_to(const Capture *capture, Arena *arena, const CapturedTexture *texture, uint32_t layer);

// Texel `index` of what a device reads back, as a shader sees it. Depth is in every colour channel.
Vec4 texel_decode(PixelFormat format, const void *texels, size_t index);
// A whole layer of the size of `like`, with its rows as a picture has them.
void texels_decode(const CapturedTexture *like, PixelFormat format, const void *texels, Vec4 *values);
// Between the rows of a picture, from the top, and those of a texture.
uint32_t texture_row(const CapturedTexture *texture, uint32_t row);
