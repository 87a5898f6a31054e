// The render textures that the pipeline makes for itself. Cameras of one size share them, and each is kept for as long
// as every frame asks for it.
#pragma once

#include "pipeline/resources.h"

// Equal keys give the same texture.
typedef struct TargetKey {
    const char *purpose; // a literal that only one place in the code uses
    const void *owner;   // of what it holds from frame to frame; NULL if no later camera needs that
    size_t number;
    uint32_t width, height;
    RenderFormat format;
    bool is_data, is_cube;
} TargetKey;

typedef struct PooledTarget PooledTarget;

// Start one by setting the first member.
typedef struct Targets {
    Resources *resources;
    Map by_key;
    LIST(PooledTarget *) held;
    uint64_t frame, camera; // counted up
    uint32_t nesting;       // of cameras that draw in the middle of others, and so need targets of their own
} Targets;

const Texture *targets_get(Targets *targets, TargetKey key);
// Whether the frame before did not ask for it, so that it holds nothing yet.
bool targets_is_new(const Targets *targets, const Texture *texture);
// Call it between cameras. Where targets take much memory, it frees those without an owner that the last camera did not
// ask for and that are not `published`.
void targets_end_camera(Targets *targets, const Sheet *published);
void targets_end_frame(Targets *targets);

static inline TargetKey target_like(const char *purpose, const Texture *model) {
    return (TargetKey){purpose, .width = model->width, .height = model->height, model->render_format,
                       model->import.is_data};
}
