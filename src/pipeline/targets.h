// The render textures that the pipeline makes for itself. Each is kept for as long as every frame asks for it.
#pragma once

#include "pipeline/resources.h"

// Equal keys give the same texture.
typedef struct TargetKey {
    const char *purpose; // a literal that only one place in the code uses
    const void *owner;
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
    uint64_t frame;
    uint32_t nesting; // of cameras that draw in the middle of others, and so need targets of their own
} Targets;

const Texture *targets_get(Targets *targets, TargetKey key);
// Whether the frame before did not ask for it, so that it holds nothing yet.
bool targets_is_new(const Targets *targets, const Texture *texture);
void targets_end_frame(Targets *targets);

static inline TargetKey target_like(const char *purpose, const Texture *model) {
    return (TargetKey){purpose, .width = model->width, .height = model->height, model->render_format,
                       model->import.is_data};
}
