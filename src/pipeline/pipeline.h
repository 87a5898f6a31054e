// All that the parts of the pipeline share: what lasts from frame to frame, and the frame that is being drawn.
#pragma once

#include "pipeline/hooks.h"
#include "pipeline/joined_meshes.h"
#include "pipeline/renderer.h"
#include "pipeline/skybox.h"
#include "pipeline/targets.h"
#include "pipeline/technique.h"

// The library's shaders that the pipeline draws with by itself.
typedef enum OwnMaterial {
    OWN_ERROR,
    OWN_SKY,
    OWN_COPY,
    OWN_TINT,
    OWN_DEPTH_NORMALS,
    OWN_G_BUFFER_NORMALS,
    OWN_SCREEN_SHADOWS,
    OWN_DEFERRED,
    OWN_COUNT
} OwnMaterial;

typedef enum OwnMesh { OWN_SCREEN, OWN_BALL, OWN_BOX, OWN_ZONE, OWN_MESH_COUNT } OwnMesh;

// What the sky gives. Each is made only once a program reads it, and is kept until the sky or its sun changes.
typedef struct SkyProbes {
    Arena *arena;
    uint64_t fingerprint; // of all that they were made from
    unsigned made;        // READS_AMBIENT and READS_REFLECTIONS
    Harmonics ambient;
    const DeviceTexture *reflections; // NULL for black
} SkyProbes;

// What one of the scene's reflection probes saw.
typedef struct Capture {
    Arena *arena;
    const DeviceTexture *cube;
    bool is_linear;
} Capture;

typedef struct Pipeline {
    Arena *arena;
    Device *device;
    Map built_ins;
    Techniques techniques;
    Programs programs;
    Resources resources;
    Targets targets;
    JoinedMeshes joined;
    Skybox skybox;
    ProbeFilters filters;
    SkyProbes sky;
    LIST(Capture) captures; // by the probe's number
    Material *own_materials[OWN_COUNT];
    Mesh *own_meshes[OWN_MESH_COUNT];

    LIST(Arena *) round_arenas; // for recordings, of which one may begin while another is open
    size_t open_recordings;

    Arena *frame_arena;
    Allowance allowance;
    Diags *diags;
    Sheet screen_textures; // such as _CameraDepthTexture and _GrabTexture, by name
    FrameReport report;
    const Hooks *hooks; // NULL unless scripts run
} Pipeline;

Pipeline *pipeline_create(Arena *arena, Device *device, ThreadPool *pool, const ShaderCompiler *compiler);
Material *pipeline_material(Pipeline *pipeline, OwnMaterial which);
// The screen is a square from 0 to 1. The ball holds a sphere of radius 1, and the box has sides of 1.
// The zone is six vertices, for a shader that places them by their numbers.
DrawnMesh pipeline_mesh(Pipeline *pipeline, OwnMesh which);
// Makes a render texture that outlasts its camera before anything is drawn, so that a frame with too many is refused
// before they have filled the memory.
void pipeline_reserve(Pipeline *pipeline, const Scene *scene, const Texture *texture);
// From now until the frame ends, shaders read `texture`, which is one of `targets`, by that name.
void pipeline_publish(Pipeline *pipeline, Str name, const Texture *texture, TextureFilter filter);

static inline TextureUse clamped_use(const Texture *texture, TextureFilter filter) {
    return (TextureUse){texture, filter, {TEXTURE_CLAMP, TEXTURE_CLAMP}, {1, 1}};
}
