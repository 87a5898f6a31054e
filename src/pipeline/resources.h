// The scene's meshes and textures on the device, each uploaded when it is first drawn, and again after it changes.
#pragma once

#include "pipeline/probe_filters.h"
#include "scene/mesh.h"
#include "scene/texture.h"

typedef enum StockTexture { STOCK_FALLOFF, STOCK_SPOT, STOCK_DITHER, STOCK_DITHER_VOLUME, STOCK_COUNT } StockTexture;

typedef struct DrawnMesh {
    const DeviceMesh *uploaded;
    size_t triangle_count;
    const Mesh *source; // or NULL
    Bounds bounds;      // of its vertices, whatever the mesh says
} DrawnMesh;

// Start one by setting the first three members.
typedef struct Resources {
    Arena *arena;
    Device *device;
    ProbeFilters *filters;
    Map uploads;
    LIST(Arena *) retired;
    const DeviceTexture *stock[STOCK_COUNT];
    uint64_t target_bytes; // of those that are not retired
    const char *refusal;   // see resources_refuse
} Resources;

DrawnMesh resources_mesh(Resources *resources, const Mesh *mesh);
// Into an arena of the caller's, and not remembered.
DrawnMesh resources_upload_mesh(Resources *resources, Arena *arena, const Mesh *mesh);
const DeviceTexture *resources_texture(Resources *resources, const Texture *texture, bool is_linear, Diags *diags);
// Of a render texture. Shaders read the one with one sample.
DeviceTexture *resources_target(Resources *resources, const Texture *texture, bool is_linear, uint32_t samples);
// What a mesh or a texture has on the device is retired, as is what a change outdates.
void resources_forget(Resources *resources, const void *asset);
void resources_free_retired(Resources *resources);

// Gives up the frame, as a lack of memory would, and has renderer_draw report "the frame needs more than
// the limit of `limit` `things`".
_Noreturn void resources_refuse(Resources *resources, int limit, const char *things);
