// Drawing that happens at once, between cameras or in the middle of one: what scripts ask for.
#pragma once

#include "pipeline/blits.h"

// One pass of a material over a mesh, as GL and Graphics.DrawMeshNow draw.
typedef struct LooseDraw {
    const Mesh *mesh;
    const Material *material;
    uint32_t pass;
    Mat4 to_world, view;
    Mat4 projection; // as Camera.projectionMatrix has it
} LooseDraw;

// Without a material, copies the part of `from` that its tiling and offset pick.
void immediate_blit(Pipeline *pipeline, const Scene *scene, const Surface *to, TextureUse from, const Blit *blit);
void immediate_draw(Pipeline *pipeline, const Scene *scene, const Surface *to, const LooseDraw *draw);
// `color` is NULL to leave it.
void immediate_clear(Pipeline *pipeline, const Scene *scene, const Surface *to, const Vec4 *color, bool clears_depth);
// Into its target, which it must have. It disturbs no camera that is drawing.
void immediate_camera(Pipeline *pipeline, const Scene *scene, const Camera *camera);
// A layer's RGBA texels: floats if the format holds them, and otherwise bytes. Empty for a format that is neither.
Str immediate_read(Pipeline *pipeline, const Scene *scene, const Surface *from, uint32_t layer);
