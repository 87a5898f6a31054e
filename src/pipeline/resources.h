// The scene's meshes and textures on the device, each uploaded when it is first drawn, and again after it changes.
#pragma once

#include "pipeline/allowance.h"
#include "pipeline/probe_filters.h"
#include "scene/mesh.h"
#include "scene/texture.h"

typedef enum StockTexture { STOCK_FALLOFF, STOCK_SPOT, STOCK_DITHER, STOCK_DITHER_VOLUME, STOCK_COUNT } StockTexture;

// A mesh that has changed this often is taken to change in every frame.
enum { BRIEF_REVISION = 2 };

typedef struct DrawnMesh {
    const DeviceMesh *uploaded;
    size_t triangle_count, face_count; // faces may be lines or points too
    const Mesh *source;                // or NULL
    Bounds bounds;                     // of its vertices, whatever the mesh says
} DrawnMesh;

// Start one by setting the first four members.
typedef struct Resources {
    Arena *arena;
    Device *device;
    ProbeFilters *filters;
    Allowance *allowance;
    Map uploads;
    LIST(Arena *) retired;
    const DeviceTexture *stock[STOCK_COUNT];
    uint64_t target_bytes; // of those that are not retired
} Resources;

DrawnMesh resources_mesh(Resources *resources, const Mesh *mesh);
// Into an arena of the caller's, and not remembered.
DrawnMesh resources_upload_mesh(Resources *resources, Arena *arena, const Mesh *mesh);
const DeviceTexture *resources_texture(Resources *resources, const Texture *texture, bool is_linear, Diags *diags);
// Of a render texture. Shaders read the one with one sample.
DeviceTexture *resources_target(Resources *resources, const Texture *texture, bool is_linear, uint32_t samples);
// What a mesh or a texture has on the device is retired, as is what a change outdates.
void resources_forget(Resources *resources, const void *asset);
// The same for an arena that such an asset lay in.
void resources_retire(Resources *resources, Arena *arena);
// Call it only while nothing is recorded that has yet to run.
void resources_free_retired(Resources *resources);
